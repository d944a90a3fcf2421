"""Questions about rules: periods, summaries, genus symbols and comparisons."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from ._arguments import Limits, Number, Path, optional, rules_text
from ._errors import InputError
from ._requests import send
from ._result import Result, Stop, received
from ._values import heaps

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Cycle(Result):
    """The numbers of a period."""

    period: int
    preperiod: int
    saltus: int


@dataclass(frozen=True, repr=False)
class Repeating(Result):
    """Apart from the exceptions (heaps with their values), G(n) = values[n % period] + n // period * saltus."""

    values: list[int]
    exceptions: list[list[int]]
    exception_count: int


@dataclass(frozen=True, repr=False)
class Period(Result):
    """If it is `proved`, then G(n + period) = G(n) + saltus for every n from the preperiod on.

    Otherwise `observed` has any period that the computed heaps seem to have, which proves nothing.
    """

    rules: str
    misere: bool
    outcomes: bool
    proved: bool
    period: int | None
    preperiod: int | None
    saltus: int | None
    observed: Cycle | None
    repeating: Repeating | None
    computed: int
    reason: str
    stopped: Stop | None


def period(
    rules: str,
    *,
    to: Number | None = None,
    misere: bool = False,
    outcomes: bool = False,
    certificate: Path | None = None,
    overwrite: bool = False,
    **limits: Unpack[Limits],
) -> Period:
    """Finds and proves the period of one heap's values, or with `outcomes` of who wins.

    It computes heaps up to `to`. With neither that nor `time`, it gives up after about half a minute's work.
    """
    request = {"rules": rules_text(rules), "to": optional(to), "misere": bool(misere), "outcomes": bool(outcomes)}
    return received(Period, send("period", request, limits, certificate=certificate, overwrite=overwrite))


@dataclass(frozen=True, repr=False)
class Summary(Result):
    """A stretch of values in a few numbers. `to` is the last heap that was reached."""

    rules: str
    misere: bool
    from_: int
    to: int | None
    largest: int | None
    largest_at: int | None
    zeros: int
    last: int | None
    stopped: Stop | None


def summary(
    rules: str,
    to: Number,
    *,
    from_: Number = 0,
    misere: bool = False,
    outcomes: bool = False,
    **limits: Unpack[Limits],
) -> Summary:
    """The largest value, the number of zeros and the last value, for more heaps than an array could hold."""
    return received(Summary, send("summary", heaps(rules, to, from_, misere, outcomes), limits, picture=True))


@dataclass(frozen=True, repr=False)
class Genera(Result):
    """Genus symbols, such as "4^146", of the heaps from `from_` on."""

    rules: str
    from_: int
    genus: list[str]
    stopped: Stop | None


def genus(rules: str, to: Number, *, from_: Number = 0, **limits: Unpack[Limits]) -> Genera:
    """Conway's genus symbols, which describe misère play."""
    return received(Genera, send("genus", heaps(rules, to, from_, misere=True, outcomes=False), limits))


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Where two lists of values first differ, with both `values` there, or a proof that they never do."""

    first_difference: int | None
    values: list[int]
    proved_equal: bool
    agreed: int
    reason: str
    stopped: Stop | None


def _entry(heap: SupportsIndex, value: SupportsIndex) -> tuple[int, int]:
    size, found = operator.index(heap), int(value) if isinstance(value, np.bool_) else operator.index(value)
    if not (0 <= size <= 10**18 and 0 <= found < 2**64):
        raise InputError("a heap is from 0 to 10^18, and a value from 0 to 2^64 - 1")
    return size, found


def compare(
    rules: str,
    other: str | Iterable[SupportsIndex] | Mapping[int, int],
    *,
    to: Number | None = None,
    misere: bool = False,
    outcomes: bool = False,
    **limits: Unpack[Limits],
) -> Comparison:
    """Compares rules with other rules, with a list of values from heap 0, or with a dictionary by heap."""
    against: str | list[tuple[int, int]]
    if isinstance(other, str):
        against = other
    elif getattr(other, "misere", misere) != misere:
        raise InputError("those values are for the other convention", f"give misere={not misere}")
    elif getattr(other, "dtype", None) == np.bool_ and not outcomes:
        raise InputError("those are outcomes, and no values", "give outcomes=True")
    else:
        pairs = other.items() if isinstance(other, Mapping) else enumerate(other, getattr(other, "from_", 0))
        against = [_entry(heap, value) for heap, value in pairs]
    request = {
        "rules": rules_text(rules),
        "other": against,
        "to": optional(to),
        "misere": bool(misere),
        "outcomes": bool(outcomes),
    }
    return received(Comparison, send("compare", request, limits))
