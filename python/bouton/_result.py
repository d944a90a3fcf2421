"""What all results share: they are made from the library's JSON, and show themselves."""

from __future__ import annotations

import dataclasses
import functools
import json
import types
import typing
import warnings
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeAlias, TypeVar

from . import _display, _native
from ._errors import BoutonWarning, InputError

T = TypeVar("T")
R = TypeVar("R", bound="Result")

Outcome: TypeAlias = Literal["N", "P", "unknown"]
# Why something that was asked for is missing.
Stop: TypeAlias = Literal["time", "memory", "interrupted", "limit"]
Format: TypeAlias = Literal["csv", "markdown", "latex", "bfile"]


def _for_each_type(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """`functools.cache`, for which mypy does not take a dataclass as a key."""
    return functools.cache(function)


@dataclasses.dataclass(frozen=True, repr=False)
class Result:
    """Has the fields of the JSON, as attributes and by `result["name"]`. The attribute for `from` is `from_`."""

    def __getitem__(self, name: str) -> Any:
        try:
            return getattr(self, _attributes(type(self))[name])
        except KeyError:
            raise KeyError(name) from None

    def keys(self) -> list[str]:
        """The names of the fields, as the JSON has them."""
        return list(_attributes(type(self)))

    def __iter__(self) -> Iterator[Any]:
        raise TypeError(f"{type(self).__name__} is no list; its fields are {', '.join(self.keys())}")

    def __contains__(self, name: object) -> bool:
        return name in _attributes(type(self))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dictionaries and lists. Numbers that the JSON has as text are integers here."""
        return {name: _plain(self[name]) for name in self.keys()}

    @property
    def advice(self) -> list[str]:
        """What to change in the call to find more, where the result lacks something."""
        return list(self.__dict__.get("_advice", ()))

    def svg(self) -> str | None:
        """The picture that a notebook shows, if there is one."""
        return typing.cast("str | None", self.__dict__.get("_svg"))

    def export(self, format: Format) -> str:
        """The result as "csv", "markdown", "latex" or "bfile", if it has rows and columns."""
        if "_sheet" not in self.__dict__:
            raise InputError(f"this {type(self).__name__} has no rows and columns", "to_dict() gives its fields")
        return _native.export(self.__dict__["_sheet"], format)

    def __repr__(self) -> str:
        fields = (f"{name}={_display.brief(getattr(self, name))}" for name in _attributes(type(self)).values())
        return f"{type(self).__name__}({', '.join(fields)})"

    def _repr_html_(self) -> str:
        return _display.fields(self) + _display.image(self.svg())


@_for_each_type
def _attributes(kind: Any) -> dict[str, str]:
    return {field.name.rstrip("_"): field.name for field in dataclasses.fields(kind)}


def _plain(value: Any) -> Any:
    if isinstance(value, Result):
        return value.to_dict()
    return [_plain(item) for item in value] if isinstance(value, list) else value


@_for_each_type
def reader(kind: Any) -> Callable[[Any], Any]:
    """Makes a value of this type from its JSON. A field that the JSON leaves out is None."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is int:
        return lambda value: _native.integer(value) if isinstance(value, str) else value
    if origin in (typing.Union, types.UnionType):
        present = reader(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin in (list, tuple):
        item = reader(arguments[0])
        return lambda value: origin(map(item, value))
    if origin is None and isinstance(kind, type) and issubclass(kind, Result):
        hints = typing.get_type_hints(kind)
        fields = [(name, reader(hints[attribute])) for name, attribute in _attributes(kind).items()]
        return lambda value: kind(*(read(value.get(name)) for name, read in fields))
    return lambda value: value


def warn(warning: str | None, depth: int) -> None:
    if warning:
        warnings.warn(warning, BoutonWarning, stacklevel=depth + 1)


def received(kind: type[R], reply: _native.Reply) -> R:
    result: R = reader(kind)(json.loads(reply["json"]))
    result.__dict__["_advice"] = reply["advice"]
    if reply["svg"]:
        result.__dict__["_svg"] = reply["svg"]
    if reply["sheet"]:
        result.__dict__["_sheet"] = reply["sheet"]
    warn(reply["warning"], depth=3)
    return result
