"""A workbench for impartial games: who wins a position, with which moves, and why.

>>> import bouton
>>> bouton.solve("sylver 5 7").winning_moves[0].move
'8'

Positions and rules are written as for the `bouton` command, and results have the fields of its JSON.
"""

from . import machine, sweep, sylver
from ._arguments import Limits
from ._errors import BoutonWarning, CycleError, Error, InputError, OverwriteError, Stopped, StoreError
from ._game import Game, GameAnswer, GameMove
from ._game_positions import Sum
from ._graphs import graph
from ._misere import Born, Form, Forms, Quotient, born_by, form, quotient
from ._native import VERSION, clear_cache
from ._positions import Answer, Checked, Ledger, Move, Published, Refuted, Stats, Strategy, check, solve
from ._requests import ask
from ._result import Result
from ._rules import Comparison, Cycle, Genera, Period, Repeating, Summary, compare, genus, period, summary
from ._semigroup import Membership, Semigroup, Term, semigroup
from ._table import BriefRow, Extreme, Group, PositionRow, RulesRow, Table, table
from ._values import Values, outcomes, values

__version__ = VERSION

__all__ = [
    "Answer",
    "Born",
    "BoutonWarning",
    "BriefRow",
    "Checked",
    "Comparison",
    "Cycle",
    "CycleError",
    "Error",
    "Extreme",
    "Form",
    "Forms",
    "Game",
    "GameAnswer",
    "GameMove",
    "Genera",
    "Group",
    "InputError",
    "Ledger",
    "Limits",
    "Membership",
    "Move",
    "OverwriteError",
    "Period",
    "PositionRow",
    "Published",
    "Quotient",
    "Refuted",
    "Repeating",
    "Result",
    "RulesRow",
    "Semigroup",
    "Stats",
    "Stopped",
    "StoreError",
    "Strategy",
    "Sum",
    "Summary",
    "Table",
    "Term",
    "Values",
    "ask",
    "born_by",
    "check",
    "clear_cache",
    "compare",
    "form",
    "genus",
    "graph",
    "machine",
    "outcomes",
    "period",
    "quotient",
    "semigroup",
    "solve",
    "summary",
    "sweep",
    "sylver",
    "table",
    "values",
]
