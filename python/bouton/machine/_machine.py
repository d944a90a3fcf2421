"""Designing, training and keeping a machine."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from .. import _display, _native
from .._arguments import Limits, Number, Path, Words, number, optional, text
from .._requests import send
from .._result import received, warn
from ._results import Boxes, Contents, Empty, Entry, Kit, Reach, Report, Side, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Design(Limits, total=False):
    """The keywords that describe a machine, beside those that bound the work."""

    misere: bool
    boxes: Boxes
    side: Side | Literal["winning"] | None
    preset: Literal["gardner", "menace"] | None
    rewards: Words | None
    """Beads added after a win, a draw and a loss, as (3, 1, -1), or "remove-last"."""
    beads: Words | None
    """Starting beads of each colour, as 2, or by turn, as (4, 3, 2, 1)."""
    empty: Empty | None


def _planned(game: tuple[Words, ...], design: Design) -> tuple[dict[str, object], dict[str, Any]]:
    """The request for a design, and the keywords that are left, which are limits."""
    rest: dict[str, Any] = dict(design)
    plan: dict[str, object] = {
        "game": text(game),
        "misere": bool(rest.pop("misere", False)),
        "boxes_for": rest.pop("boxes", None),
    }
    plan |= {name: rest.pop(name, None) for name in ("side", "preset", "empty")}
    for name in ("rewards", "beads"):
        given = rest.pop(name, None)
        plan[name] = None if given is None else text([given], ",")
    return plan, rest


def size(*game: Words, **design: Unpack[Design]) -> Size:
    """Counts the boxes, colours and beads of a machine: for both sides, unless `side` says otherwise."""
    return received(Size, send("size", *_planned(game, design)))


def reach(have: Number, *, boxes: Boxes = "positions", side: Side = "both", **limits: Unpack[Limits]) -> Reach:
    """Finds the highest level of mNIM that so many boxes can play."""
    return received(Reach, send("reach", {"have": number(have), "boxes_for": boxes, "side": side}, limits))


class Machine:
    """A machine for a position, "noughts" or "hexapawn". It plays both sides, unless `side` is given."""

    def __init__(self, *game: Words, **design: Unpack[Design]) -> None:
        plan, limits = _planned(game, design)
        self._hold(_native.Machine(_native.Limits(**limits), json.dumps(plan)))
        warn(self._machine.warning(), depth=2)

    def _hold(self, machine: _native.Machine) -> Machine:
        self._machine, self._lock = machine, threading.Lock()
        # The texts that this machine was read from or has written, by their fingerprints.
        self._own: list[int] = []
        self._source: str | None = None
        return self

    @classmethod
    def load(cls, file: Path, **limits: Unpack[Limits]) -> Machine:
        """Reads a machine that `save` or the `bouton` command wrote."""
        saved, fingerprint = _native.Machine.load(_native.Limits(**limits), file)
        machine = cls.__new__(cls)._hold(saved)
        machine._own.append(fingerprint)
        machine._source = os.path.abspath(file)
        return machine

    def save(self, file: Path, *, overwrite: bool = False) -> None:
        """Writes the machine. Without `overwrite`, it replaces no other machine that has learnt anything."""
        self._own.append(self._machine.save(file, self._own, overwrite))

    def __getstate__(self) -> str:
        return self._machine.to_json()

    def __setstate__(self, saved: str) -> None:
        self._hold(_native.Machine.from_json(_native.Limits(), saved))

    @property
    def boxes(self) -> int:
        """How many boxes it has."""
        return self._machine.boxes()

    def show(self, *boxes: Number) -> Contents:
        """The machine as it stands, with these boxes, counted from 1, or else with all. The first 60 are drawn."""
        return received(Contents, self._machine.contents([number(box) for box in boxes or range(1, self.boxes + 1)]))

    def _change(self, by: Callable[[_native.Machine], tuple[_native.Machine, _native.Reply]]) -> _native.Reply:
        with self._lock:
            self._machine, reply = by(self._machine)
        return reply

    def train(
        self,
        opponent: str | Machine = "perfect",
        *,
        games: Number | None = None,
        runs: Number | None = None,
        seed: Number | None = None,
        threshold: float | str | None = None,
        **limits: Unpack[Limits],
    ) -> Report:
        """Trains `runs` copies of the machine, by default 100 with seed 1, and becomes the first of them.

        The opponent is "perfect", "random", "slips:10%", "machine" (a fresh one that learns too) or a `Machine`.
        Without `games`, a run lasts until its machine is perfect or dead, or seems stuck.
        """
        bounds, other = _native.Limits(**limits), opponent._machine if isinstance(opponent, Machine) else None
        request = {
            "opponent": None if other else opponent,
            "games": optional(games),
            "runs": optional(runs),
            "seed": optional(seed),
            "threshold": None if threshold is None else str(threshold),
        }
        return received(Report, self._change(lambda machine: machine.train(bounds, json.dumps(request), other)))

    def record(self, game: str) -> Entry:
        """Enters a game that the real machine played, as "lost 3:blue 11:red" or as the moves of both players."""
        return received(Entry, self._change(lambda machine: machine.enter(game)))

    def undo(self) -> Entry:
        """Takes back the last game that was entered."""
        return received(Entry, self._change(lambda machine: machine.undo()))

    def kit(
        self,
        file: Path,
        *,
        paper: Literal["a4", "letter"] = "a4",
        label: tuple[float, float] | None = None,
        overwrite: bool = False,
        **limits: Unpack[Limits],
    ) -> Kit:
        """Writes a PDF with labels, a list of beads, an index, instructions and a score sheet."""
        return received(Kit, self._machine.kit(_native.Limits(**limits), file, paper, label, self._source, overwrite))

    def __repr__(self) -> str:
        now = self.show(1) if self.boxes else self.show()
        return f"<Machine for {now.game!r}, side {now.side!r}: {self.boxes:,} boxes, loss_chance {now.loss_chance:.4g}>"

    def _first_boxes(self) -> Contents:
        return self.show(*range(1, min(self.boxes, _display.MAX_ITEMS) + 1))

    def svg(self) -> str | None:
        """The first 60 boxes with their beads."""
        return self._first_boxes().svg()

    def _repr_html_(self) -> str:
        first = self._first_boxes()
        facts = {**first, "matchboxes": None, "boxes": self.boxes}
        return _display.fields(facts) + _display.image(first.svg())
