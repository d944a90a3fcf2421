"""The tables of Sylver Coinage. Single positions go to `bouton.solve`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._arguments import Limits, Number, Path, Words, number, optional, text
from ._positions import Published
from ._requests import send
from ._result import Outcome, Result, Stop, received

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Breakdown",
    "Census",
    "GenusRow",
    "Listed",
    "Odd",
    "Opening",
    "Openings",
    "Pair",
    "PairSummary",
    "Pairs",
    "Replies",
    "Reply",
    "Settled",
    "Share",
    "census",
    "odd",
    "openings",
    "pairs",
    "replies",
]


@dataclass(frozen=True, repr=False)
class Odd(Result):
    """The `least` odd winning move. None means that there is none, unless the work was `stopped`."""

    position: str
    least: int | None
    period: int | None
    period_from: int | None
    lost_below: int | None
    reason: str
    stopped: Stop | None


def odd(*numbers: Words, certificate: Path | None = None, overwrite: bool = False, **limits: Unpack[Limits]) -> Odd:
    """Finds the least odd winning move where the gcd is 2. Without `time` it stops after 60 seconds."""
    return received(Odd, send("odd", {"numbers": text(numbers)}, limits, certificate=certificate, overwrite=overwrite))


@dataclass(frozen=True, repr=False)
class Opening(Result):
    """How one first move fares."""

    opening: int
    verdict: Literal["wins", "loses", "open"]
    reply: int | None
    reason: str


@dataclass(frozen=True, repr=False)
class Settled(Result):
    """The openings that the pattern covers, and those that proofs do."""

    primes: int
    smooth: int
    by_pattern: float
    known: int
    by_proof: float


@dataclass(frozen=True, repr=False)
class Openings(Result):
    """The first moves from 1."""

    openings: list[Opening]
    settled: Settled


def openings(to: Number | None = None) -> Openings:
    """Says how each first move up to `to`, by default 36, fares, with a reply and the reason."""
    return received(Openings, send("openings", {"to": optional(to)}, {}))


@dataclass(frozen=True, repr=False)
class Reply(Result):
    """A second move, the outcome of what it leaves, and a third move that beats it."""

    reply: int
    outcome: Outcome
    answer: int | None
    ender: bool


@dataclass(frozen=True, repr=False)
class Replies(Result):
    """The legal replies to one opening."""

    opening: int
    replies: list[Reply]
    stopped: Stop | None
    published: list[Published]


def replies(
    opening: Number, to: Number, *, certificate: Path | None = None, overwrite: bool = False, **limits: Unpack[Limits]
) -> Replies:
    """Says how each reply up to `to` fares. Without `time` it stops after 60 seconds."""
    request = {"opening": number(opening), "to": number(to)}
    return received(Replies, send("replies", request, limits, certificate=certificate, overwrite=overwrite))


@dataclass(frozen=True, repr=False)
class Pair(Result):
    """Two coprime numbers, and every winning move after them."""

    pair: tuple[int, int]
    frobenius: int
    winning_moves: list[int]


@dataclass(frozen=True, repr=False)
class PairSummary(Result):
    """Counts over the pairs that were finished."""

    pairs: int
    n_positions: int
    one_reply: int
    least_reply: int | None
    largest_reply: int | None
    won_by_frobenius: int
    won_by_at_most_3: int


@dataclass(frozen=True, repr=False)
class Pairs(Result):
    """The coprime pairs up to some number."""

    pairs: list[Pair]
    summary: PairSummary
    unfinished: list[tuple[int, int]]
    stopped: Stop | None


def pairs(to: Number | None = None, **limits: Unpack[Limits]) -> Pairs:
    """Lists every winning move after each pair of coprime numbers up to `to`, by default 12."""
    return received(Pairs, send("pairs", {"to": optional(to)}, limits, picture=True))


@dataclass(frozen=True, repr=False)
class Share(Result):
    """The semigroups of one genus that have one `value` of an invariant."""

    value: int
    semigroups: int
    p_positions: int


@dataclass(frozen=True, repr=False)
class Breakdown(Result):
    """One genus by each invariant."""

    multiplicity: list[Share]
    frobenius: list[Share]
    embedding_dimension: list[Share]
    type: list[Share]


@dataclass(frozen=True, repr=False)
class GenusRow(Result):
    """The semigroups of one genus."""

    genus: int
    semigroups: int
    p_positions: int
    by: Breakdown


@dataclass(frozen=True, repr=False)
class Listed(Result):
    """One P-position."""

    genus: int
    frobenius: int
    type: int
    generators: list[int]


@dataclass(frozen=True, repr=False)
class Census(Result):
    """A row for each genus from 1, and the P-positions themselves if they were asked for."""

    rows: list[GenusRow]
    stopped: Stop | None
    positions: list[Listed] | None


def census(genus: Number | None = None, *, positions: bool = False, **limits: Unpack[Limits]) -> Census:
    """Counts the P-positions among all semigroups of each genus, by default to 20, and with `positions` lists them."""
    return received(Census, send("census", {"to": optional(genus), "positions": bool(positions)}, limits, picture=True))
