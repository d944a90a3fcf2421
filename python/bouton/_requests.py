"""Requests of the JSON API, which the command and the server answer in the same way."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Limits, Path
from ._result import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


def send(
    route: str,
    request: Mapping[str, object],
    limits: Mapping[str, Any],
    *,
    picture: bool = False,
    certificate: Path | None = None,
    overwrite: bool = False,
) -> _native.Reply:
    return _native.ask(_native.Limits(**limits), route, json.dumps(request), picture, certificate, overwrite)


def ask(route: str, request: Mapping[str, object] | None = None, **limits: Unpack[Limits]) -> dict[str, Any]:
    """Answers any request of the JSON API, without a server: `ask("appraise", {"game": {"position": "noughts"}})`."""
    reply = send(route, request or {}, limits)
    warn(reply["warning"], depth=2)
    return dict(json.loads(reply["json"]))
