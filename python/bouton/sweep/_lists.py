"""Sweeps over a list of positions or of rules."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator

from .. import _native
from .._arguments import Number, Path, number
from .._errors import InputError
from .._positions import Moves
from .._requests import send
from ._jobs import Job, Question, Row
from ._run import MAX_JOBS, Run, Settings


def _listed(subjects: Iterable[str] | str) -> Iterator[str]:
    for subject in [subjects] if isinstance(subjects, str) else subjects:
        if not isinstance(subject, str):
            raise TypeError(f"each job is text, not {type(subject).__name__}")
        yield subject.encode(errors="replace").decode()


def _with_digits(rules: str) -> Iterator[str]:
    """Each `?` stands for every octal digit, and `\\?` for the mark that a code has for unequal heaps."""
    head, *rest = (piece.replace("\\?", "?") for piece in re.split(r"(?<!\\)\?", rules))
    if 8 ** len(rest) > MAX_JOBS:
        raise InputError(f"a sweep may have at most {MAX_JOBS:,} jobs")
    for digits in itertools.product("01234567", repeat=len(rest)):
        yield head + "".join(map(str.__add__, digits, rest))


def _job(question: Question, text: str, options: dict[str, object]) -> Job:
    if question == "period":
        return Job.of(question, _native.canonical_rules(text), **options)
    position, is_misere = _native.canonical_position(text)
    return Job.of(question, position, **options | {"misere": is_misere or options["misere"]})


def _sweep(question: Question, subjects: Iterator[str], file: Path, settings: Settings, **options: object) -> list[Row]:
    texts, jobs, refused = list(itertools.islice(subjects, MAX_JOBS + 1)), [], []
    if len(texts) > MAX_JOBS:
        raise InputError(f"a sweep may have at most {MAX_JOBS:,} jobs")
    with contextlib.closing(Run(file, settings)) as run:
        for text in texts:
            try:
                jobs.append(_job(question, text, options))
            except InputError as error:
                jobs.append(Job.of(question, text, **options))
                refused.append(Row.failure(jobs[-1], run.allowance, str(error)))
        run.file.save(refused)
        return run.complete(jobs, needless=[row.job for row in refused])


def solve(
    positions: Iterable[str], file: Path, settings: Settings, misere: bool, moves: Moves | None, grundy: bool
) -> list[Row]:
    # Options that no job would take are refused once, and not recorded for each.
    send("solve", {"position": "nim 0", "misere": misere, "moves": moves, "grundy": grundy}, {})
    return _sweep(
        "solve",
        _listed(positions),
        file,
        settings,
        misere=bool(misere),
        moves=moves and moves.strip().lower(),
        grundy=bool(grundy),
    )


def period(
    rules: Iterable[str], file: Path, settings: Settings, to: Number | None, misere: bool, outcomes: bool
) -> list[Row]:
    last = None if to is None else str(_native.heap_size("to", number(to)))
    subjects = (code for pattern in _listed(rules) for code in _with_digits(pattern))
    # The options name a job in the file, where normal play is not spelt out.
    convention = {"misere": True} if misere else {}
    return _sweep("period", subjects, file, settings, to=last, outcomes=bool(outcomes), **convention)
