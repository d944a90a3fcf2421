"""Many jobs on a Dask cluster. Each result is saved as it arrives, so a rerun does only what is missing.

Running a sweep needs the extra `bouton[cluster]`; reading one does not.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._arguments import Number, Path, Words, text
from .._positions import Answer, Moves
from .._result import received
from . import _lists, _sylver
from ._file import SweepFile
from ._report import Record, Sweep, report
from ._run import Options, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Options", "Record", "Sweep", "period", "read", "solve", "sylver"]


def solve(
    positions: Iterable[str],
    file: Path,
    *,
    misere: bool = False,
    moves: Moves | None = None,
    grundy: bool = False,
    **options: Unpack[Options],
) -> Sweep:
    """Solves each position, as `bouton.solve` does."""
    return report(_lists.solve(positions, file, Settings(**options), misere, moves, grundy))


def period(
    rules: Iterable[str],
    file: Path,
    *,
    to: Number | None = None,
    misere: bool = False,
    outcomes: bool = False,
    **options: Unpack[Options],
) -> Sweep:
    """Looks for the period of each of the rules, as `bouton.period` does.

    A `?` stands for every octal digit. The mark `?` of a code is written with a backslash before it.
    """
    return report(_lists.period(rules, file, Settings(**options), to, misere, outcomes))


def sylver(position: Words, file: Path, *, to: Number | None = None, **options: Unpack[Options]) -> Sweep:
    """Solves one position of Sylver Coinage, with a job for each open move. The first that wins ends the others.

    The results merge into `store`, or one beside the file, from which `bouton.solve` then gives the `answer`.
    `to` is the last move that gets a job, and is needed unless the gcd is 1, 2 or 3.
    """
    rows, reply = _sylver.sweep(text([position]), file, Settings(**options), to)
    return report(rows, received(Answer, reply))


def read(file: Path) -> Sweep:
    """All that a file holds, in the order in which it arrived."""
    with contextlib.closing(SweepFile(file, to_write=False)) as saved:
        return report(saved.rows().values())
