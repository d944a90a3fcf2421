"""Numerical semigroups."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from . import _native
from ._arguments import Number, Words, number, text
from ._requests import send
from ._result import Result, Stop, received


@dataclass(frozen=True, repr=False)
class Term(Result):
    """So many `times` a generator."""

    times: int
    generator: int


@dataclass(frozen=True, repr=False)
class Membership(Result):
    """Whether a number is a sum, and of what. `is_sum` is None if that was not decided."""

    number: int
    is_sum: bool | None
    terms: list[Term]


@dataclass(frozen=True, repr=False)
class Semigroup(Result):
    """The sums of some numbers. A list is None if it is long and was not asked for."""

    generators: list[int]
    gcd: int
    frobenius: int | None
    genus: int | None
    type: int | None
    symmetric: bool | None
    pseudo_symmetric: bool | None
    ender: bool | None
    gaps: list[int] | None
    apery: list[int] | None
    pseudo_frobenius: list[int] | None
    sums: list[Membership]
    reason: str
    stopped: Stop | None

    def svg(self) -> str:
        """The number strip."""
        return _native.draw_semigroup(self.generators)


def semigroup(*numbers: Words, sums: Words = (), gaps: bool = False, apery: bool | Number = False) -> Semigroup:
    """Describes the sums of some numbers, and writes each of `sums` as one if it is one.

    `gaps` and `apery` ask for those lists, and the pseudo-Frobenius numbers, however long they are. With a member
    of the semigroup, as in `apery=12`, the Apéry set is taken with respect to it and not to the least generator.
    """
    which = bool(apery) if apery is None or isinstance(apery, bool | np.bool_) else number(apery)
    request = {"numbers": text(numbers), "sums": text([sums]), "gaps": bool(gaps), "apery": which}
    return received(Semigroup, send("semigroup", request, {}))
