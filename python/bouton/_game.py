"""An impartial game from a function that lists the options of a position."""

from __future__ import annotations

import time as clock
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from ._display import brief, shortened
from ._errors import CycleError, InputError, Stopped
from ._result import Result

P = TypeVar("P", bound=Hashable)
Node = TypeVar("Node", bound=Hashable)
# The unfinished parts of a sum, each with how often it occurs.
Parts: TypeAlias = frozenset[tuple[Any, int]]


class Sum(Generic[P]):
    """Positions side by side, of which a move changes one. Their order does not matter."""

    __slots__ = ("parts",)

    def __init__(self, *parts: P | Sum[P]) -> None:
        self.parts: tuple[P, ...] = tuple(piece for part in parts for piece in _parts(part))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and Counter(self.parts) == Counter(other.parts)

    def __hash__(self) -> int:
        return hash(frozenset(Counter(self.parts).items()))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def _parts(position: P | Sum[P]) -> tuple[P, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


@dataclass(frozen=True, repr=False)
class GameMove(Result):
    """A move's name, and the position that it leaves. A move without a name is called by what it leaves."""

    move: Any
    to: Any


@dataclass(frozen=True, repr=False)
class GameAnswer(Result):
    """Who wins a position of a `Game`, and with which moves. `grundy` is None in misère play."""

    position: Any
    misere: bool
    outcome: Literal["N", "P"]
    grundy: int | None
    winning_moves: list[GameMove]
    complete: bool
    legal_moves: int


class Game(Generic[P]):
    """The game in which `options(position)` gives the positions that one move can leave.

    A position is any hashable value, or a `Sum` of them. To name the moves, let `options` return a dictionary
    from each name to what it leaves. All that is found is remembered, also when a question is interrupted.
    A question raises `Stopped` after `time` seconds, or when the game holds `most_positions`.
    """

    def __init__(
        self,
        options: Callable[[P], Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]],
        *,
        time: float | None = None,
        most_positions: int = 5_000_000,
    ) -> None:
        self.options, self.time, self.most_positions = options, time, most_positions
        self._values: dict[P, int] = {}
        self._finished: set[P] = set()
        self._misere_wins: dict[Parts, bool] = {}
        # The way down of a walk that a limit has stopped, by its work and its root.
        self._paused: dict[object, tuple[dict[Any, None], list[Iterator[Any]]]] = {}

    def grundy(self, position: P | Sum[P]) -> int:
        """The Grundy value in normal play."""
        return self._value(position, self._deadline())

    def outcome(self, position: P | Sum[P], *, misere: bool = False) -> Literal["N", "P"]:
        """Who wins: "N" for the player to move, and "P" for the other. In misère play, whoever cannot move wins."""
        return "N" if self._is_won(position, misere, self._deadline()) else "P"

    def winning_moves(self, position: P | Sum[P], *, misere: bool = False) -> list[Any]:
        """The names of all winning moves, or the positions that they leave if they have no names."""
        return [winning.move for winning in self.solve(position, misere=misere).winning_moves]

    def solve(self, position: P | Sum[P], *, misere: bool = False) -> GameAnswer:
        """All of that together. A named move in a `Sum` is a pair: the index of its part, and its name."""
        deadline = self._deadline()
        is_won, moves = self._is_won(position, misere, deadline), list(self._moves(position))
        wins = [move for move in moves if is_won and not self._is_won(move.to, misere, deadline)]
        grundy = None if misere else self._value(position, deadline)
        return GameAnswer(position, misere, "N" if is_won else "P", grundy, wins, True, len(moves))

    def _deadline(self) -> float:
        return float("inf") if self.time is None else clock.monotonic() + self.time

    def _listed(self, part: P) -> Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]:
        options = self.options(part)
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            cause = f"the options of {brief(part)} are {brief(options)}"
            raise InputError(cause, "give a list of positions, which is empty when no move is left")
        return options

    def _options(self, part: P) -> Iterable[P | Sum[P]]:
        options = self._listed(part)
        return options.values() if isinstance(options, Mapping) else options

    def _moves(self, position: P | Sum[P]) -> Iterator[GameMove]:
        parts, is_sum = _parts(position), isinstance(position, Sum)
        for index, part in enumerate(parts):
            options = self._listed(part)
            is_named = isinstance(options, Mapping)
            named = options.items() if isinstance(options, Mapping) else dict.fromkeys(options).items()
            for name, option in named:
                left = option if is_named else name
                to = Sum(*parts[:index], left, *parts[index + 1 :]) if is_sum else left
                yield GameMove(((index, name) if is_sum else name) if is_named else to, to)

    def _is_valued(self, part: P) -> bool:
        try:
            return part in self._values
        except TypeError:
            cause = f"the position {brief(part)} cannot be remembered, since it is not hashable"
            raise InputError(cause, "use a tuple for a list, and a frozenset for a set") from None

    def _value(self, position: P | Sum[P], deadline: float) -> int:
        value = 0
        for part in _parts(position):
            if not self._is_valued(part):
                self._walk(part, self._valuing, deadline)
            value ^= self._values[part]
        return value

    def _valuing(self, position: P) -> Iterator[P]:
        values, reached = self._values, set()
        for option in self._options(position):
            value = 0
            for part in _parts(option):
                if not self._is_valued(part):
                    yield part
                value ^= values[part]
            reached.add(value)
        if not reached:
            self._finished.add(position)
        values[position] = next(value for value in range(len(reached) + 1) if value not in reached)

    def _is_won(self, position: P | Sum[P], misere: bool, deadline: float) -> bool:
        # Values come first in misère play too. They show that play ends, which a sum that grows would hide.
        value = self._value(position, deadline)
        if not misere:
            return value != 0
        whole = self._whole(Counter(), position)
        if whole not in self._misere_wins:
            self._walk(whole, self._deciding, deadline)
        return self._misere_wins[whole]

    def _whole(self, others: Counter[P], position: P | Sum[P]) -> Parts:
        return frozenset((others + Counter(part for part in _parts(position) if part not in self._finished)).items())

    def _deciding(self, whole: Parts) -> Iterator[Parts]:
        for part, _ in whole:
            others = Counter(dict(whole)) - Counter([part])
            for option in self._options(part):
                after = self._whole(others, option)
                if after not in self._misere_wins:
                    yield after
                if not self._misere_wins[after]:
                    self._misere_wins[whole] = True
                    return
        self._misere_wins[whole] = not whole

    def _walk(self, root: Node, work: Callable[[Node], Iterator[Node]], deadline: float) -> None:
        """Recursion without Python's stack: `work` yields each node that it needs to have worked on first."""
        path, stack = self._paused.pop((work, root), ({root: None}, [work(root)]))
        done = object()
        while stack:
            needed: Any = next(stack[-1], done)
            if needed is done:
                stack.pop()
                path.popitem()
                continue
            if needed in path:
                raise _cycle([*path][[*path].index(needed) :])
            path[needed] = None
            stack.append(work(needed))
            is_full = len(self._values) + len(self._misere_wins) + len(stack) > self.most_positions
            if is_full or clock.monotonic() > deadline:
                self._paused = {(work, root): (path, stack)}
                cause = f"the game has more than {self.most_positions:,} positions, or play need not end"
                if is_full:
                    raise Stopped(f"{cause}; raise its `most_positions` to go on", "limit")
                raise Stopped("the time ran out; ask again to go on", "time")


def _cycle(positions: list[Any]) -> CycleError:
    shown = [*map(brief, positions[:20]), *["…"] * (len(positions) > 20), brief(positions[0])]
    error = CycleError(f"play need not end, since it can go round: {shortened(' → '.join(shown), 500)}")
    error.cycle = [*positions, positions[0]]
    return error
