"""A sweep as its user sees it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .._display import shortened
from .._positions import Answer
from .._result import Result, reader
from .._rules import Period
from ._jobs import Question, Row, Status

LACKING = {"time": "out of time", "memory": "out of memory", "limit": "beyond a limit"}


@dataclass(frozen=True, repr=False)
class Record(Result):
    """What came of one job. A job that is "undecided" has a result that says what is known."""

    question: Question
    subject: str
    options: dict[str, Any]
    status: Status
    summary: str
    result: Answer | Period | None
    error: str | None
    seconds: float
    worker: str | None


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """The jobs in the order given, and how many have each status. `answer` is for a Sylver position."""

    done: int
    undecided: int
    failed: int
    answer: Answer | None
    jobs: list[Record]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.jobs)


def summary(row: Row) -> str:
    result = row.fields()
    if row.status == "failed":
        return f"failed: {row.error}"
    if row.job.question == "period":
        found = "period {period}, preperiod {preperiod}, saltus {saltus}" if result["proved"] else "unknown"
        words = [found.format(**result), *[f"{result['computed']:,} heaps"] * (not result["proved"])]
    else:
        wins = shortened(", ".join(winning["move"] for winning in result["winning_moves"]), 200)
        value = result["grundy"] if result["outcome"] == "N" else None
        words = [result["outcome"] + f" by {wins}" * bool(wins), *[f"value {value}"] * bool(value)]
    return ", ".join(words + ([LACKING.get(result["stopped"], "stopped")] if result["stopped"] else []))


def as_json(row: Row) -> dict[str, Any]:
    """The fields of its `Record`, with the result as the command prints it."""
    return {
        "question": row.job.question,
        "subject": row.job.subject,
        "options": json.loads(row.job.options),
        "status": row.status,
        "summary": summary(row),
        "result": row.fields() or None,
        "error": row.error,
        "seconds": row.seconds,
        "worker": row.worker,
    }


# A period that was saved without its convention is one of normal play.
NORMAL_PLAY = {"misere": False}


def report(rows: Iterable[Row], answer: Answer | None = None) -> Sweep:
    jobs = []
    for fields in map(as_json, rows):
        kind = Answer if fields["question"] == "solve" else Period
        jobs.append(Record(**fields | {"result": fields["result"] and reader(kind)(NORMAL_PLAY | fields["result"])}))
    counts = Counter(job.status for job in jobs)
    return Sweep(counts["done"], counts["undecided"], counts["failed"], answer, jobs)
