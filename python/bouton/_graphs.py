"""Graphs as text of the notation."""

import operator
import os
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, SupportsIndex, runtime_checkable

from . import _native
from ._errors import InputError


@runtime_checkable
class Graph(Protocol):
    """What is used of a NetworkX graph."""

    @property
    def nodes(self) -> Iterable[Hashable]: ...

    @property
    def edges(self) -> Iterable[Sequence[Hashable]]: ...

    def is_directed(self) -> bool: ...


def _name(vertex: Hashable) -> str:
    if isinstance(vertex, SupportsIndex):
        return str(operator.index(vertex)).replace("-", "minus")
    if isinstance(vertex, tuple):
        return "_".join(map(_name, vertex))
    word = re.sub(r"\W+", "_", str(vertex)) or "_"
    # The notation reads digits as a number.
    return str(int(word)) if word.isascii() and word.isdigit() else word


def graph(given: Graph | Iterable[Sequence[Hashable]] | str | os.PathLike[str]) -> str:
    """A NetworkX graph, a list of edges or the path of a file, as a position writes it.

    >>> graph([(1, 2), (2, "top left"), ((0, 1), 1)])
    '1-2 2-top_left 0_1-1'
    """
    if isinstance(given, str | os.PathLike):
        return _native.graph_file(given)
    if isinstance(given, Graph):
        # The edges of a multigraph have their keys as a third item.
        vertices, edges = list(given.nodes), [edge[:2] for edge in given.edges]
    else:
        vertices, edges = [], list(given)
    if any(isinstance(edge, str) or len(edge) != 2 for edge in edges):
        raise TypeError("an edge is a pair of vertices")
    ends = dict.fromkeys(end for edge in edges for end in edge)
    names = {vertex: _name(vertex) for vertex in [*ends, *vertices]}
    owners = {name: vertex for vertex, name in names.items()}
    for vertex, name in names.items():
        if owners[name] is not vertex:
            raise InputError(f"the vertices {vertex!r} and {owners[name]!r} would both be called `{name}`")
    link = "->" if isinstance(given, Graph) and given.is_directed() else "-"
    lone = (names[vertex] for vertex in vertices if vertex not in ends)
    return " ".join([*(f"{names[edge[0]]}{link}{names[edge[1]]}" for edge in edges), *lone]) or "empty"
