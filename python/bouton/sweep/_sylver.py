"""Shares out the open moves of one position of Sylver Coinage, and finishes its proof from their results."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import pathlib
from collections.abc import Iterable

from .. import _native
from .._arguments import Number, Path, optional
from .._errors import InputError
from .._requests import send
from ._jobs import Job, Row
from ._run import Run, Settings


def store_beside(file: Path) -> pathlib.Path:
    path = pathlib.Path(file)
    return path.with_name(f"{path.stem}-store{path.suffix}")


def _won(subject: str, move: str, reason: str, asked: bool) -> str:
    """A result in the store's format."""
    verdict = {"kind": "verdict", "misere": False, "outcome": "N", "grundy": None, "winning_moves": [move]}
    extent = {"least": False, "complete": False, "method": "search", "reason": reason, "asked": asked}
    return json.dumps([{"subject": subject, **verdict, **extent}])


def sweep(text: str, file: Path, settings: Settings, to: Number | None) -> tuple[list[Row], _native.Reply]:
    position, is_misere = _native.canonical_position(text if "sylver" in text.lower() else f"sylver {text}")
    if is_misere:
        raise InputError("Sylver Coinage has no misère form here")
    moves = _native.open_moves(position, optional(to))
    jobs = {move: Job.of("solve", left, misere=False, moves="one", grundy=False) for move, left in moves}
    named = {job: move for move, job in jobs.items()}
    store = store_beside(file) if settings.store is None else settings.store
    with contextlib.closing(Run(file, dataclasses.replace(settings, store=store))) as run:

        def settles(row: Row) -> Iterable[Job]:
            assert run.store
            move, result = named[row.job], row.fields()
            if result.get("outcome") == "P":
                run.store.add([_won(position, move, f"Naming {move} leaves {row.job.subject}, which is P.", True)])
                return named
            # A larger reply leaves this move legal, and both orders give the same P-position.
            replies = (winning["move"] for winning in result.get("winning_moves", []))
            answered = [jobs[reply] for reply in replies if reply in jobs and int(reply) > int(move)]
            run.store.add([_won(job.subject, move, "", False) for job in answered])
            return answered

        assert run.store
        is_decided = any(found["winning_moves"] or found["complete"] for found in json.loads(run.store.about(position)))
        hinted = set(run.hints)
        rows = run.complete(
            sorted(named, key=lambda job: job.subject not in hinted), settles, needless=named if is_decided else ()
        )
    limits = dataclasses.asdict(run.allowance) | {"store": store, "hints": run.hints}
    return rows, send("solve", {"position": position, "moves": "one"}, limits)
