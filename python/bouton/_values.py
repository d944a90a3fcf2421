"""One heap's values as a NumPy array."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _display, _native
from ._arguments import Limits, Number, number, rules_text
from ._errors import Stopped
from ._result import Format

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Values(np.ndarray[Any, np.dtype[Any]]):
    """An array whose entry i belongs to the heap `from_ + i`. Whatever is computed from it is a plain array.

    It is read-only, so that it always is what its fields and its picture say. `copy()` can be changed.
    """

    rules: str
    misere: bool
    from_: int
    to: int | None
    _svg: str

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain

    def copy(self, order: Any = "C") -> Any:
        return np.asarray(self).copy(order)

    def __deepcopy__(self, memo: object) -> Values:
        return _described(self.copy(), self.__dict__)

    def __reduce__(self) -> Any:
        return _described, (np.asarray(self), self.__dict__)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def svg(self) -> str | None:
        """The plot that a notebook shows."""
        return self.__dict__.get("_svg")

    def export(self, format: Format) -> str:
        """The heaps with their entries, as "csv", "markdown", "latex" or "bfile"."""
        return _native.export_heaps(self.from_, self.tolist(), bool(self.dtype == np.bool_), format)

    def _repr_html_(self) -> str | None:
        return f"<pre>{self!r}</pre>{_display.image(self._svg)}" if self.svg() else None


def _described(array: np.ndarray[Any, Any], fields: dict[str, Any]) -> Values:
    described = array.view(Values)
    described.__dict__.update(fields)
    described.flags.writeable = not fields
    return described


def heaps(rules: str, to: Number, from_: Number, misere: bool, outcomes: bool) -> dict[str, object]:
    return {
        "rules": rules_text(rules),
        "from": number(from_),
        "to": number(to),
        "misere": bool(misere),
        "outcomes": bool(outcomes),
    }


def _array(numbers: _native.Numbers, kind: type) -> Values:
    array: np.ndarray[Any, Any] = np.frombuffer(numbers["bytes"], f"<u{numbers['width']}").astype(kind)
    first, end = numbers["first"], numbers["first"] + len(array)
    last = end - 1 if len(array) else None
    fields = {
        "rules": numbers["rules"],
        "misere": numbers["misere"],
        "from_": first,
        "to": last,
        "_svg": numbers["svg"],
    }
    found = _described(array, fields)
    if numbers["stopped"]:
        word, cause = numbers["stopped"]
        raise Stopped(f"the list ends before heap {end}: {cause}", word, found)
    return found


def values(rules: str, to: Number, *, from_: Number = 0, misere: bool = False, **limits: Unpack[Limits]) -> Values:
    """The Grundy values of the heaps from `from_` to `to`, both included, as 64-bit integers.

    If the work ends early it raises `Stopped`, whose `partial` has the values that were reached.
    """
    numbers = _native.series(_native.Limits(**limits), json.dumps(heaps(rules, to, from_, misere, outcomes=False)))
    return _array(numbers, np.int64)


def outcomes(rules: str, to: Number, *, from_: Number = 0, misere: bool = False, **limits: Unpack[Limits]) -> Values:
    """As `values`, but only whether the player to move wins each heap. That may reach much further."""
    numbers = _native.series(_native.Limits(**limits), json.dumps(heaps(rules, to, from_, misere, outcomes=True)))
    return _array(numbers, np.bool_)
