"""Does the jobs that the file lacks, and saves each as it arrives."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from .. import _native
from .._arguments import Path
from .._errors import InputError
from ._file import SweepFile
from ._jobs import Allowance, Job, Known, Row

MAX_JOBS = 1_000_000
MAX_WORKERS = 1_024
USUAL_MEMORY = 1 << 30
MIN_MEMORY = 16 << 20
# About what Python and Dask take in each worker, and in the scheduler.
PROCESS_BYTES = 150 << 20


def _room() -> int:
    """The memory that the workers of a local cluster may take together."""
    return _native.free_memory() * 3 // 4 - PROCESS_BYTES


class Options(TypedDict, total=False):
    """The keywords that every sweep takes."""

    time: float
    """Seconds for each job: 60 unless given."""
    memory: int | str
    """For each job: "1G" unless given, or less if this machine is to do the work and has less."""
    threads: int
    """For each job: 1 unless given."""
    scheduler: object
    """A scheduler's address or file, a Dask cluster, or a Dask client. Without one, a local cluster is started."""
    workers: int | None
    """The size of the local cluster: unless given, as many as there are cores and memory for."""
    store: Path | None
    """A store that results and checkpoints are merged into, and that jobs take them from."""
    hints: Path | None
    """A file of positions that someone believes to be P. They order the work of each job, and are never trusted."""
    retry: bool
    """Try undecided and failed jobs again, even without more time or memory."""
    progress: bool
    """Show a progress bar."""


@dataclass(frozen=True)
class Settings:
    time: float = 60
    memory: int | str | None = None
    threads: int = 1
    scheduler: object = None
    workers: int | None = None
    store: Path | None = None
    hints: Path | None = None
    retry: bool = False
    progress: bool = False

    def allowance(self) -> Allowance:
        limits = _native.Limits(time=self.time, memory=self.memory, threads=self.threads)
        if limits.time is None or limits.threads is None:
            raise InputError("each job needs its `time` and `threads`", "leave one out for its default")
        memory = limits.memory or self._usual_memory()
        return Allowance(min(limits.time, 1e12), min(memory, 2**62), limits.threads)

    def _usual_memory(self) -> int:
        if self.scheduler is not None:
            return USUAL_MEMORY
        each = _room() // (self.workers or 1) - PROCESS_BYTES
        # A power of two stays the same from run to run, so that a rerun does not seem to give more.
        return min(USUAL_MEMORY, 1 << (max(each, MIN_MEMORY).bit_length() - 1))

    def local_workers(self, allowance: Allowance, jobs: int) -> int:
        """Unless it is given, the most that have a job each, cores and their memory."""
        fitting = _room() // (allowance.memory + PROCESS_BYTES)
        return self.workers or max(1, min(_native.cores() // allowance.threads, fitting, jobs))

    def check(self, file: Path) -> None:
        if self.workers is not None and self.scheduler is not None:
            raise InputError("`workers` is the size of the local cluster", "leave it out when you give a scheduler")
        if self.workers is not None and self.workers not in range(1, MAX_WORKERS + 1):
            raise InputError(f"`workers` is a whole number from 1 to {MAX_WORKERS:,}")
        if self.store is not None and _native.is_same_file(self.store, file):
            raise InputError("the sweep and the store need a file each")


class Run:
    """One sweep with its files open."""

    def __init__(self, file: Path, settings: Settings) -> None:
        settings.check(file)
        self.settings, self.allowance = settings, settings.allowance()
        self.hints = [] if settings.hints is None else _native.read_hints(settings.hints)
        self.file = SweepFile(file, to_write=True)
        try:
            self.store = None if settings.store is None else _native.Store(settings.store)
        except BaseException:
            self.file.close()
            raise

    def close(self) -> None:
        self.file.close()
        self.store = None

    def complete(
        self,
        jobs: Sequence[Job],
        settles: Callable[[Row], Iterable[Job]] = lambda _: (),
        *,
        needless: Iterable[Job],
    ) -> list[Row]:
        """The rows of these jobs. Those that are `needless`, or that a row `settles`, are not run."""
        saved = self.file.rows()
        earlier = [saved[job] for job in jobs if job in saved]
        # A kill may have come between the file and the store.
        self._merge(earlier)
        spared = {*needless, *(job for row in earlier for job in settles(row))}
        missing = [job for job in dict.fromkeys(jobs) if job not in spared and self._is_missing(saved.get(job))]
        if missing:
            self._dispatch(missing, saved, settles, len(set(jobs)))
            saved = self.file.rows()
        return [saved[job] for job in jobs if job in saved]

    def _is_missing(self, row: Row | None) -> bool:
        return row is None or row.could_gain(self.allowance) or (self.settings.retry and row.status != "done")

    def _merge(self, rows: Sequence[Row]) -> None:
        if self.store:
            checkpoints = [checkpoint for row in rows for checkpoint in row.checkpoints]
            self.store.add([row.findings for row in rows if row.findings], checkpoints)

    def _dispatch(
        self, jobs: list[Job], saved: dict[Job, Row], settles: Callable[[Row], Iterable[Job]], total: int
    ) -> None:
        # These come with the extra, and the first says so if it is missing.
        from ._cluster import Dispatcher, connected

        # isort: split
        from tqdm.auto import tqdm

        # Checkpoints wait in a job's memory until it ends. Without a store they would have nowhere to go.
        room = min(self.allowance.memory // 4, self.allowance.memory - (1 << 20)) if self.store else 0

        def known(job: Job) -> Known:
            tried = saved[job].findings if job in saved else None
            findings = [found for found in (tried, self.store and self.store.about(job.subject)) if found]
            checkpoints = self.store.checkpoints_for(job.subject, room) if self.store and job in saved else []
            return Known(findings, checkpoints, room, self.hints)

        workers = self.settings.local_workers(self.allowance, len(jobs))
        counts: Counter[str] = Counter()
        with (
            connected(self.settings.scheduler, workers) as client,
            contextlib.closing(Dispatcher(client, jobs, self.allowance, known)) as dispatcher,
            tqdm(total=total, initial=total - len(jobs), unit="job", disable=not self.settings.progress) as bar,
        ):
            bar.set_postfix_str("" if client.nthreads() else "waiting for workers")
            for rows in dispatcher.batches():
                self.file.save(rows)
                self._merge(rows)
                for job in (job for row in rows for job in settles(row)):
                    dispatcher.drop(job)
                counts.update(row.status for row in rows)
                bar.set_postfix(dict(counts), refresh=False)
                bar.update(total - dispatcher.left() - bar.n)
