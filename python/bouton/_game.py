"""An impartial game from a function that lists the options of a position."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal

from . import _native
from ._display import brief, shortened
from ._errors import CycleError
from ._game_positions import P, Positions, Sum, parts_of
from ._result import Result

_serials = itertools.count(1)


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

    The notation knows the game by its `name`, so `position` gives text that every other call takes.
    """

    def __init__(
        self,
        options: Callable[[P], Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]],
        *,
        name: str | None = None,
        time: float | None = None,
        most_positions: int = 5_000_000,
    ) -> None:
        self.name = f"game{next(_serials)}" if name is None else name
        self.time = time
        self._positions = Positions(options, most_positions)
        self._engine = _native.Game(self.name, self._positions)

    @property
    def options(self) -> Callable[[P], Iterable[P | Sum[P]] | Mapping[Any, P | Sum[P]]]:
        """The function that lists the options."""
        return self._positions.function

    @property
    def most_positions(self) -> int:
        """The most positions whose options are asked for. It may be raised after a question has stopped."""
        return self._positions.most_positions

    @most_positions.setter
    def most_positions(self, most: int) -> None:
        self._positions.most_positions = most

    def __reduce__(self) -> Any:
        return functools.partial(Game, name=self.name, time=self.time, most_positions=self.most_positions), (
            self.options,
        )

    def position(self, position: P | Sum[P]) -> str:
        """The position in the notation, for `bouton.solve`, a sum with other games, play or a machine."""
        return self._engine.notation(self._positions.numbers(position))

    def grundy(self, position: P | Sum[P]) -> int:
        """The Grundy value in normal play."""
        return self._values([position], misere=False)[0]

    def outcome(self, position: P | Sum[P], *, misere: bool = False) -> Literal["N", "P"]:
        """Who wins: "N" for the player to move, and "P" for the other. In misère play, whoever cannot move wins."""
        return "N" if self._values([position], misere)[0] else "P"

    def winning_moves(self, position: P | Sum[P], *, misere: bool = False) -> list[Any]:
        """The names of all winning moves, or the positions that they leave if they have no names."""
        return [winning.move for winning in self.solve(position, misere=misere).winning_moves]

    def solve(self, position: P | Sum[P], *, misere: bool = False) -> GameAnswer:
        """All of that together. A named move in a `Sum` is a pair: the index of its part, and its name."""
        [value] = self._values([position], misere)
        moves = list(self._moves(position))
        after = self._values([move.to for move in moves], misere) if value else []
        wins = [move for move, left in zip(moves, after, strict=False) if left == 0]
        return GameAnswer(position, misere, "N" if value else "P", None if misere else value, wins, True, len(moves))

    def _values(self, positions: list[P | Sum[P]], misere: bool) -> list[int]:
        """Numbers that are 0 just at the lost positions: in normal play, the Grundy values."""
        sums = [self._positions.numbers(position) for position in positions]
        values, cycle = self._engine.values(sums, bool(misere), self.time)
        if cycle:
            raise _cycle([self._positions.values[self._positions.read(text)] for text in cycle])
        return values

    def _moves(self, position: P | Sum[P]) -> Iterator[GameMove]:
        parts, is_sum = parts_of(position), isinstance(position, Sum)
        for index, part in enumerate(parts):
            options = self._positions.listed(part)
            is_named = isinstance(options, Mapping)
            named = options.items() if isinstance(options, Mapping) else dict.fromkeys(options).items()
            for name, option in named:
                left = option if is_named else name
                to = Sum(*parts[:index], left, *parts[index + 1 :]) if is_sum else left
                yield GameMove(((index, name) if is_sum else name) if is_named else to, to)


def _cycle(positions: list[Any]) -> CycleError:
    shown = [*map(brief, positions[:20]), *["…"] * (len(positions) > 20), brief(positions[0])]
    error = CycleError(f"play need not end, since it can go round: {shortened(' → '.join(shown), 500)}")
    error.cycle = [*positions, positions[0]]
    return error
