"""Tables over whole families of positions or of rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ._arguments import Limits, Number, optional
from ._positions import Answer, Moves
from ._requests import send
from ._result import Outcome, Result, Stop, reader, received
from ._rules import Period

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class PositionRow(Answer):
    """The answer for one position, with the values of the variables. A set is a list."""

    variables: dict[str, Any]


@dataclass(frozen=True, repr=False)
class BriefRow(Result):
    """Who wins one position, and its Grundy value if that was asked for."""

    variables: dict[str, Any]
    position: str
    outcome: Outcome
    grundy: int | None


@dataclass(frozen=True, repr=False)
class RulesRow(Period):
    """The period of some rules, with the values of the variables."""

    variables: dict[str, Any]


@dataclass(frozen=True, repr=False)
class Extreme(Result):
    """The largest or the least value of an expression, and the first row that it is `at`."""

    value: int
    at: str


@dataclass(frozen=True, repr=False)
class Group(Result):
    """The totals of the rows in which an expression has the value `by`."""

    by: int
    count: int
    sum: int | None
    max: Extreme | None
    min: Extreme | None


@dataclass(frozen=True, repr=False)
class Table(Result):
    """The rows that were kept, or their grid, and their totals. The first row of a grid holds its headings."""

    pattern: str
    misere: bool
    variables: list[str]
    rows: list[Any] | None
    grid: list[list[Any]] | None
    count: int
    sum: int | None
    max: Extreme | None
    min: Extreme | None
    groups: list[Group] | None
    visited: int
    undecided: int
    complete: bool
    reason: str
    stopped: Stop | None


def table(
    text: str,
    *,
    only: Literal["P", "N"] | None = None,
    where: str | None = None,
    grundy: bool = False,
    misere: bool = False,
    moves: Moves | None = None,
    brief: bool = False,
    count: bool = False,
    sum: str | None = None,
    max: str | None = None,
    min: str | None = None,
    by: str | None = None,
    grid: bool = False,
    outcomes: bool = False,
    to: Number | None = None,
    row_time: float | None = None,
    **limits: Unpack[Limits],
) -> Table:
    """Solves a family of positions, or finds the periods of rules: `table("nim n 2*n 3*n for n in 1..99", only="P")`.

    `where`, `sum`, `max`, `min` and `by` are expressions in the variables and the results. A `grid` comes with a
    heat map. `brief` gives each row only its outcome and value, which is much faster.
    """
    flags = {"grundy": grundy, "misere": misere, "brief": brief, "count": count, "grid": grid, "outcomes": outcomes}
    request = {
        "table": text,
        "only": only,
        "where": where,
        "moves": moves,
        "sum": sum,
        "max": max,
        "min": min,
        "by": by,
        "to": optional(to),
        "row_time": row_time,
        **{name: bool(flag) for name, flag in flags.items()},
    }
    found = received(Table, send("table", request, limits, picture=bool(grid)))
    if found.rows:
        first = found.rows[0]
        kind = RulesRow if "rules" in first else PositionRow if "reason" in first else BriefRow
        found.rows[:] = map(reader(kind), found.rows)
    return found
