"""A job, what comes of it, and how a worker does it."""

from __future__ import annotations

import dataclasses
import json
import time
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from .. import _native
from .._errors import Error
from .._requests import send

Question: TypeAlias = Literal["solve", "period"]
Status: TypeAlias = Literal["done", "undecided", "failed"]
# A topic, and the contents of one of its checkpoints.
Checkpoint: TypeAlias = tuple[str, bytes]


@dataclass(frozen=True)
class Job:
    """Equal jobs are done once, so the subject is in canonical notation and the options are sorted JSON."""

    question: Question
    subject: str
    options: str

    @classmethod
    def of(cls, question: Question, subject: str, **options: object) -> Job:
        return cls(question, subject, json.dumps(options, sort_keys=True))


@dataclass(frozen=True)
class Allowance:
    """What each job may use."""

    time: float
    memory: int
    threads: int


@dataclass(frozen=True)
class Known:
    """What a job starts with. Its checkpoints, old and new, may take `room` bytes of its memory."""

    findings: list[str]
    checkpoints: list[Checkpoint]
    room: int
    hints: list[str]


@dataclass(frozen=True)
class Row:
    """A job's last try, as the file has it. `result` and `findings` are JSON.

    Its checkpoints are there only on the way from the worker to the store.
    """

    job: Job
    status: Status
    time: float
    memory: int
    result: str | None = None
    findings: str | None = None
    error: str | None = None
    seconds: float = 0.0
    worker: str | None = None
    checkpoints: list[Checkpoint] = field(default_factory=list, repr=False)

    @classmethod
    def failure(cls, job: Job, allowance: Allowance, error: str) -> Row:
        return cls(job, "failed", allowance.time, allowance.memory, error=error)

    def fields(self) -> dict[str, Any]:
        """Those of its result."""
        return dict(json.loads(self.result or "{}"))

    def could_gain(self, allowance: Allowance) -> bool:
        """Whether another try would have more of what this one lacked."""
        more = {"time": allowance.time > self.time, "memory": allowance.memory > self.memory}
        return any(more.values()) if self.status == "failed" else more.get(self.fields()["stopped"], False)


class Unwanted:
    """Set once nobody waits for the running task: it was cancelled, or its client is gone.

    Dask cannot stop a task that has started, and only marks it. Made within the task.
    """

    def __init__(self) -> None:
        from distributed import get_worker

        self.worker = get_worker()
        self.key = self.worker.get_current_task()

    def is_set(self) -> bool:
        task = self.worker.state.tasks.get(self.key)
        return task is None or task.state == "cancelled" or self.worker.status.name in ("closing", "closed")


def do(job: Job, allowance: Allowance, known: Known, version: str) -> Row:
    """Runs on a worker, which needs no file."""
    if version != _native.VERSION:
        raise Error(f"the worker has Bouton {_native.VERSION}, and the sweep {version}")
    findings, unwanted = _native.Findings(known.findings, known.checkpoints, known.room), Unwanted()
    limits = dataclasses.asdict(allowance) | {"store": findings, "hints": known.hints, "cancel": unwanted}
    limits["memory"] = allowance.memory - known.room
    request = json.loads(job.options) | {"position" if job.question == "solve" else "rules": job.subject}
    started = time.monotonic()
    reply = send(job.question, request, limits)
    is_done = not json.loads(reply["json"])["stopped"]
    return Row(
        job,
        "done" if is_done else "undecided",
        allowance.time,
        allowance.memory,
        result=reply["json"],
        findings=findings.to_json(),
        seconds=time.monotonic() - started,
        worker=unwanted.worker.address,
        # Those of a position are parts of its proof, but a period that is proved needs its values no more.
        checkpoints=[] if is_done and job.question == "period" else findings.take_checkpoints(),
    )
