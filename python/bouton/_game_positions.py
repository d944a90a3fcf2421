"""The positions of a `Game` as the engine knows them: by number, and by a text of the notation."""

from __future__ import annotations

import ast
import re
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from ._display import brief, shortened
from ._errors import InputError, Stopped

P = TypeVar("P", bound=Hashable)

MAX_TEXT = 200
NUMBERS = re.compile(r"[0-9]+([ ,]+[0-9]+)*")
# In the notation, these would end a position or a part of it.
SEPARATORS = re.compile(r"&|(?<![^ ,;])\+(?![^ ,;])|mis[eè]re|^[:#]|^nothing$", re.IGNORECASE)


class Sum(Generic[P]):
    """Positions side by side, of which a move changes one. Their order does not matter."""

    __module__ = "bouton"
    __slots__ = ("parts",)

    def __init__(self, *parts: P | Sum[P]) -> None:
        self.parts: tuple[P, ...] = tuple(piece for part in parts for piece in parts_of(part))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and Counter(self.parts) == Counter(other.parts)

    def __hash__(self) -> int:
        return hash(frozenset(Counter(self.parts).items()))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def parts_of(position: P | Sum[P]) -> tuple[P, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


class Positions(Generic[P]):
    """Numbers the positions as they are met. The engine calls `options`, `move_name`, `write` and `read`."""

    def __init__(
        self, function: Callable[[P], Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]], most_positions: int
    ) -> None:
        self.function, self.most_positions = function, most_positions
        self.values: list[P] = []
        self._numbers: dict[P, int] = {}
        self._asked = 0
        self._move_names: dict[int, list[Any]] = {}
        self._texts: dict[int, str] = {}
        self._by_text: dict[str, int] = {}
        # The rows of a table are solved on several threads.
        self._lock = threading.RLock()

    def number(self, part: P) -> int:
        try:
            known = self._numbers.get(part)
        except TypeError:
            cause = f"the position {brief(part)} cannot be remembered, since it is not hashable"
            raise InputError(cause, "use a tuple for a list, and a frozenset for a set") from None
        if known is not None:
            return known
        with self._lock:
            self.values.append(part)
            return self._numbers.setdefault(part, len(self.values) - 1)

    def numbers(self, position: P | Sum[P]) -> list[int]:
        return [self.number(part) for part in parts_of(position)]

    def listed(self, part: P) -> Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]:
        options = self.function(part)
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            cause = f"the options of {brief(part)} are {brief(options)}"
            raise InputError(cause, "give a list of positions, which is empty when no move is left")
        return options

    def options(self, number: int) -> list[int | tuple[int, ...]]:
        if self._asked >= self.most_positions:
            cause = f"the game has more than {self.most_positions:,} positions, or play need not end"
            raise Stopped(f"{cause}; raise its `most_positions` to go on", "limit")
        options = self.listed(self.values[number])
        found = [
            tuple(sorted(self.numbers(option))) if isinstance(option, Sum) else self.number(option)
            for option in (options.values() if isinstance(options, Mapping) else options)
        ]
        self._asked += 1
        if isinstance(options, Mapping):
            self._move_names[number] = list(options)
            return found
        return list(dict.fromkeys(sum_[0] if type(sum_) is tuple and len(sum_) == 1 else sum_ for sum_ in found))

    def move_name(self, number: int, place: int) -> str | None:
        names = self._move_names.get(number)
        return None if names is None else " ".join(str(names[place]).split())

    def write(self, number: int) -> str:
        with self._lock:
            if number not in self._texts:
                text = _text(self.values[number])
                is_free = text is not None and text not in self._by_text
                self._texts[number] = text if text and is_free else f"#{number}"
                self._by_text[self._texts[number]] = number
            return self._texts[number]

    def read(self, text: str) -> int:
        if text in self._by_text:
            return self._by_text[text]
        try:
            value = ast.literal_eval(",".join(text.replace(",", " ").split()) if NUMBERS.fullmatch(text) else text)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            cure = "write it as Python would, or get its text from the game's `position`"
            raise InputError(f"`{shortened(text, 60)}` is no position of this game", cure) from None
        return self.number(value)


def _text(value: object) -> str | None:
    """Whole numbers as the notation has them, and anything else as `repr` does, unless that would be misread."""
    numbers = value if type(value) is tuple and len(value) > 1 else (value,)
    if all(type(number) is int and 0 <= number < 10**MAX_TEXT for number in numbers):
        return " ".join(map(str, numbers))
    text = brief(value)
    brackets = re.sub(r"[^()\[\]{}]", "", text)
    while brackets != (brackets := re.sub(r"\(\)|\[\]|\{\}", "", brackets)):
        pass
    is_plain = text.isprintable() and text == text.strip(" ,;") and not NUMBERS.fullmatch(text)
    return text if is_plain and len(text) <= MAX_TEXT and not brackets and not SEPARATORS.search(text) else None
