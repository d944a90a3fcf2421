"""What is said of machines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .._result import Result, Stop

Boxes: TypeAlias = Literal["positions", "drawings"]
Side: TypeAlias = Literal["first", "second", "both"]
Empty: TypeAlias = Literal["resign", "refill", "keep"]
Score: TypeAlias = Literal["win", "draw", "loss"]


@dataclass(frozen=True, repr=False)
class Learning(Result):
    """The starting beads by turn, what a game changes, and what an empty box does."""

    beads: list[int]
    lesson: Literal["remove-last"] | dict[str, dict[str, int]]
    empty: Empty


@dataclass(frozen=True, repr=False)
class About(Result):
    """The design of a machine."""

    game: str
    misere: bool
    boxes_for: Boxes
    side: Side
    learning: Learning


@dataclass(frozen=True, repr=False)
class Lot(Result):
    """The beads of one colour, which has a number and a name."""

    colour: int
    name: str
    beads: int


@dataclass(frozen=True, repr=False)
class Level(Result):
    """The counts for one level of mNIM."""

    level: int
    row_drawings: int
    drawings: int
    golden_estimate: str
    positions: int | None


@dataclass(frozen=True, repr=False)
class Size(About):
    """What a machine needs. `starter` is how the first player fares with best play."""

    boxes: int | None
    colours: int | None
    beads: int | None
    beads_by_colour: list[Lot]
    starter: Score | None
    levels: list[Level]
    stopped: Stop | None


@dataclass(frozen=True, repr=False)
class Reach(Result):
    """The highest level of mNIM for the boxes at hand."""

    have: int
    boxes_for: Boxes
    side: Side
    level: int | None
    at_least: int
    boxes: int
    next_boxes: int | None
    stopped: Stop | None


@dataclass(frozen=True, repr=False)
class Spread(Result):
    """A number over the runs."""

    min: int
    p10: int
    median: int
    p90: int
    max: int


@dataclass(frozen=True, repr=False)
class Point(Result):
    """After so many games: the mean chance of losing to best play, and the share of perfect machines."""

    games: int
    loss_chance: float
    perfect: float


@dataclass(frozen=True, repr=False)
class Report(About):
    """How the runs of a training went."""

    outlook: str
    starter: Score
    opponent: str
    seed: int
    threshold: float
    runs: int
    perfect: int
    dead: int
    median_games: int | None
    games_to_perfect: Spread | None
    most_beads: Spread | None
    games_played: int
    curve: list[Point]
    stopped: Stop | None


@dataclass(frozen=True, repr=False)
class Record(Result):
    """The games that a machine has played."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, repr=False)
class Choice(Result):
    """A move in a box, with its colour, its beads, and how it fares with best play."""

    colour: int
    name: str
    move: str
    beads: int
    score: Score


@dataclass(frozen=True, repr=False)
class Matchbox(Result):
    """One box."""

    box: int
    position: str
    score: Score
    moves: list[Choice]


@dataclass(frozen=True, repr=False)
class Contents(About):
    """A machine as it stands, with some of its boxes."""

    record: Record
    loss_chance: float
    judged_on: Side
    loss_chance_against_anyone: float
    dead: bool
    matchboxes: list[Matchbox]


@dataclass(frozen=True, repr=False)
class Change(Result):
    """Beads to `add` to a box, or to take out, and how many of that colour it then has."""

    box: int
    colour: int
    name: str
    add: int
    beads: int


@dataclass(frozen=True, repr=False)
class Entry(Result):
    """A game that was entered or taken back."""

    game: int
    result: Score
    resigned_at: int | None
    undone: bool
    changes: list[Change]
    loss_chance: float


@dataclass(frozen=True, repr=False)
class Kit(About):
    """What was printed. `label` is in millimetres."""

    boxes: int
    colours: int
    beads: int
    label: tuple[float, float]
    pages: int
