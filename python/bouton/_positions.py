"""Who wins a position, and whether a certificate holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._arguments import Flag, Limits, Path, Words, text
from ._requests import send
from ._result import Outcome, Result, Stop, received

if TYPE_CHECKING:
    from typing_extensions import Unpack

Moves: TypeAlias = Literal["all", "least", "one", "none"]


@dataclass(frozen=True, repr=False)
class Move(Result):
    """A move's name, and the position that it leaves. `int(move)` is the number, where the name is one."""

    move: str
    to: str

    def __int__(self) -> int:
        return _native.integer(self.move)


@dataclass(frozen=True, repr=False)
class Stats(Result):
    """The kind of argument behind an answer, and the positions that were evaluated."""

    method: Literal["theorem", "period", "table", "search"]
    positions: int


@dataclass(frozen=True, repr=False)
class Refuted(Result):
    """A move that loses, and its answer unless it leaves an ender."""

    move: int
    answer: int | None


@dataclass(frozen=True, repr=False)
class Ledger(Result):
    """How far an undecided position of Sylver Coinage has got."""

    refuted: list[Refuted]
    left: list[int]
    coprime_from: int | None
    others_from: int | None


@dataclass(frozen=True, repr=False)
class Strategy(Result):
    """How a P-position of Sylver Coinage is won: moves with their answers, and why any `others` lose."""

    refuted: list[Refuted]
    others: str | None


@dataclass(frozen=True, repr=False)
class Published(Result):
    """What others have said of an undecided position. No verdict rests on it."""

    claim: str
    source: str


@dataclass(frozen=True, repr=False)
class Answer(Result):
    """What is known of a position. The outcome is "N" if the player to move wins, "P" if not, or "unknown"."""

    position: str
    misere: bool
    outcome: Outcome
    grundy: int | None
    winning_moves: list[Move]
    complete: bool
    legal_moves: int | None
    reason: str
    stopped: Stop | None
    stats: Stats
    ledger: Ledger | None
    strategy: Strategy | None
    published: list[Published] | None

    def svg(self) -> str | None:
        """The position with a winning move, unless it is too large to draw."""
        wins = [winning.move for winning in self.winning_moves]
        return _native.draw_answer(self.position, self.outcome, wins, self.complete)


def solve(
    *position: Words,
    misere: bool = False,
    moves: Moves | None = None,
    grundy: bool = False,
    certificate: Path | None = None,
    overwrite: bool = False,
    **limits: Unpack[Limits],
) -> Answer:
    """Says who wins, with which moves, and why: `solve("nim 3 5 7")`, or `solve("nim", [3, 5], 10**100)`.

    Without `moves`, it lists those that a little work finds. `grundy` asks for the value even where that costs
    extra. For Sylver Coinage, `certificate` names a file for a proof that `check` can verify. It replaces only
    another certificate, unless `overwrite` is set.
    """
    request = {"position": text(position), "misere": bool(misere), "moves": moves, "grundy": bool(grundy)}
    return received(Answer, send("solve", request, limits, certificate=certificate, overwrite=overwrite))


@dataclass(frozen=True, repr=False)
class Checked(Result):
    """The verdict on a certificate. It is true only if the certificate is valid."""

    valid: bool
    claim: str | None
    claims: list[str]
    trusted: list[str]
    fault: str | None
    stopped: Stop | None

    def __bool__(self) -> bool:
        return self.valid


def check(
    file: Path,
    *parts: Path,
    time: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    cancel: Flag | None = None,
) -> Checked:
    """Verifies a certificate, together with any further parts of its proof, by code that the solvers do not share."""
    limits = _native.Limits(time=time, threads=threads, memory=memory, cancel=cancel)
    return received(Checked, _native.check(limits, [file, *parts]))
