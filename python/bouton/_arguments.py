"""Turns arguments into the text of the notation."""

import operator
import os
from collections.abc import Iterable, Sequence, Set
from typing import Protocol, SupportsIndex, TypeAlias, TypedDict

from . import _native
from ._errors import InputError
from ._graphs import Graph, graph

Path: TypeAlias = str | os.PathLike[str]
# A whole number of Python, NumPy or Sage, or text such as "10^18".
Number: TypeAlias = SupportsIndex | str
Words: TypeAlias = Number | Iterable[Number] | Graph

# As in the notation, so that `range(10**18)` is refused and not written out.
MAX_NUMBERS = 5_000_000


class Flag(Protocol):
    def is_set(self) -> bool: ...


class Limits(TypedDict, total=False):
    """The keywords that bound a search."""

    time: float | None
    """Seconds, after which the result holds what is known."""
    threads: int | None
    """By default, all cores."""
    memory: int | str | None
    """Bytes, or text such as "2G". By default, half of what is free."""
    store: Path | None
    """A file that keeps results and checkpoints, and lets a later call go on from them."""
    hints: Path | Sequence[str] | None
    """A file or a list of positions that someone believes to be P. They order the work, and are never trusted."""
    parts: Sequence[Path] | None
    """Certificates, which are checked and then cited in place of proving their positions again."""
    cancel: Flag | None
    """A `threading.Event`, which ends the work as the time limit would."""


def number(given: Number) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, bool) or not isinstance(given, SupportsIndex):
        raise TypeError(f"expected a whole number or text, not {type(given).__name__}")
    return _native.decimal(operator.index(given))


def rules_text(rules: str) -> str:
    if not isinstance(rules, str):
        raise TypeError(f'rules are text, such as "0.77", not {type(rules).__name__}')
    return rules


def optional(given: Number | None) -> str | None:
    return None if given is None else number(given)


def text(words: Iterable[Words], separator: str = " ") -> str:
    """Joins words, numbers, lists of them, and graphs."""
    pieces: list[str] = []
    for word in words:
        if isinstance(word, bytes | bytearray):
            raise TypeError("expected a whole number or text, not bytes")
        if isinstance(word, Graph):
            pieces.append(graph(word))
            continue
        # An array of no dimensions claims to be iterable, and is a number.
        if isinstance(word, str) or not isinstance(word, Iterable) or getattr(word, "ndim", 1) == 0:
            pieces.append(number(word))  # type: ignore[arg-type]
            continue
        for item in sorted(word) if isinstance(word, Set) else word:
            pieces.append(number(item))
            if len(pieces) > MAX_NUMBERS:
                raise InputError(f"a position may have at most {MAX_NUMBERS:,} numbers")
    return separator.join(pieces)
