"""Misère quotients and canonical forms."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from ._arguments import Limits, Number, Path, optional, rules_text
from ._requests import send
from ._result import Outcome, Result, Stop, received

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Quotient(Result):
    """A sum of heaps up to `to` is lost in misère play just if the product of their `images` is in the `p_portion`.

    If it is `complete`, the images repeat with the `period` from the `preperiod` on, and cover every heap.
    """

    rules: str
    order: int
    p_size: int
    to: int | None
    complete: bool
    period: int | None
    preperiod: int | None
    generators: list[str]
    relations: list[list[str]]
    p_portion: list[str]
    images: list[str]
    reason: str
    stopped: Stop | None


def quotient(
    rules: str,
    *,
    to: Number | None = None,
    certificate: Path | None = None,
    overwrite: bool = False,
    **limits: Unpack[Limits],
) -> Quotient:
    """The misère quotient of the heaps up to `to`, or else of all heaps.

    With neither `to` nor `time`, it gives what it has finished after about half a minute's work.
    """
    request = {"rules": rules_text(rules), "to": optional(to)}
    return received(Quotient, send("quotient", request, limits, certificate=certificate, overwrite=overwrite))


@dataclass(frozen=True, repr=False)
class Form(Result):
    """The simplest game that can take the place of a position in every misère sum."""

    position: str
    form: str | None
    definitions: list[list[str]]
    birthday: int
    size: int
    outcome: Outcome
    value: int


@dataclass(frozen=True, repr=False)
class Forms(Result):
    """The form of each position, and if there are two, whether they are `equal`."""

    forms: list[Form]
    equal: bool | None


def form(position: object, other: object = None, **limits: Unpack[Limits]) -> Forms:
    """The misère canonical form of a position, and of any other that it is to be compared with."""
    request = {"position": str(position), "other": None if other is None else str(other)}
    return received(Forms, send("form", request, limits))


@dataclass(frozen=True, repr=False)
class Born(Result):
    """The misère canonical forms whose longest game has at most `day` moves."""

    day: int
    count: int
    forms: list[str]


def born_by(day: SupportsIndex, **limits: Unpack[Limits]) -> Born:
    """Counts the forms that are born by a day from 0 to 5, and lists them up to day 4."""
    return received(Born, send("born", {"day": operator.index(day)}, limits))
