"""Results as short text and as HTML. Everything in them is escaped, and a picture is an image, never markup."""

from __future__ import annotations

import base64
import html
from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from . import _native

MAX_ITEMS = 60
MAX_CHARACTERS = 2_000
CELL = 'style="text-align:left;vertical-align:top;white-space:pre-wrap"'


@runtime_checkable
class Fields(Protocol):
    def keys(self) -> Any: ...
    def __getitem__(self, name: str, /) -> Any: ...


def shortened(text: str, most: int = MAX_CHARACTERS) -> str:
    return text if len(text) <= most else f"{text[: most - 20]}…{text[-19:]}"


def brief(value: object) -> str:
    """As `repr`, but of bounded length, and for integers that `repr` refuses."""
    if type(value) is int and value.bit_length() > 256:
        digits = _native.decimal(value) if value.bit_length() < 10**6 else None
        return f"{digits[:12]}…({len(digits):,} digits)" if digits else f"({value.bit_length():,} bits)"
    if type(value) is list:
        more = [f"…{len(value):,} in all"] * (len(value) > MAX_ITEMS)
        return f"[{', '.join([*map(brief, value[:MAX_ITEMS]), *more])}]"
    try:
        return shortened(repr(value))
    except ValueError:
        return f"({type(value).__name__} with a number that is too long to show)"


def image(svg: str | None) -> str:
    if svg is None:
        return ""
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="A picture of the result" style="max-width:100%" src="data:image/svg+xml;base64,{data}">'


def fields(result: Fields) -> str:
    """A row for each field that says something."""
    pairs = ((name, cell(result[name])) for name in result.keys())  # noqa: SIM118
    rows = (
        f"<tr><th {CELL}>{html.escape(str(name))}</th><td {CELL}>{shown}</td></tr>" for name, shown in pairs if shown
    )
    return f"<table>{''.join(rows)}</table>"


def table(rows: Sequence[Fields]) -> str:
    """A column for each field that is no table itself."""
    shown = rows[:MAX_ITEMS]
    names = [name for name in shown[0].keys() if not hasattr(shown[0][name], "to_dict")]  # noqa: SIM118
    head = "".join(f"<th {CELL}>{html.escape(name)}</th>" for name in names)
    body = "".join(f"<tr>{''.join(f'<td {CELL}>{cell(row[name])}</td>' for name in names)}</tr>" for row in shown)
    more = f"<p>The first {len(shown)} of {len(rows):,}.</p>" * (len(rows) > len(shown))
    return f"<table><tr>{head}</tr>{body}</table>{more}"


def cell(value: object) -> str:
    if value is None or (isinstance(value, list) and not value):
        return ""
    if isinstance(value, list) and isinstance(value[0], Fields):
        return table(value)
    if isinstance(value, Fields):
        return fields(value)
    # A notebook would set what stands between two dollar signs as mathematics.
    return html.escape(shortened(value) if isinstance(value, str) else brief(value)).replace("$", "<span>$</span>")
