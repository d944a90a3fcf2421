"""The exceptions. Each keeps its arguments in `args`, so that it survives the trip from a worker."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """Anything that Bouton refuses or cannot finish."""

    __module__ = "bouton"

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""


class InputError(Error, ValueError):
    """Bad input. `help` may say how to mend it, and `span` which characters of the text are at fault."""

    __module__ = "bouton"

    def __init__(self, message: str, help: str | None = None, span: tuple[int, int] | None = None) -> None:
        super().__init__(message, help, span)
        self.message, self.help, self.span = message, help, span

    def __str__(self) -> str:
        return f"{self.message}; {self.help}" if self.help else self.message


class CycleError(InputError):
    """Play in a `Game` need not end. `cycle` lists positions that lead each to the next, back to the first."""

    __module__ = "bouton"
    cycle: Sequence[Any] = ()


class OverwriteError(InputError, FileExistsError):
    """An output would replace a file of another kind, or a trained machine. `overwrite=True` lets it."""

    __module__ = "bouton"

    def __new__(cls, *_: object) -> "OverwriteError":
        # Its layout is that of OSError, whose constructor would otherwise be passed over in unpickling.
        return FileExistsError.__new__(cls)


class Stopped(Error):
    """The work ended early, and its result has no way to say so.

    `stopped` is "time", "memory", "interrupted" or "limit", and `partial` is what was found, if anything.
    """

    __module__ = "bouton"

    def __init__(self, message: str, stopped: str, partial: Any = None) -> None:
        super().__init__(message, stopped)
        self.stopped, self.partial = stopped, partial


class StoreError(Error):
    """A store, or the file of a sweep, is refused or cannot be written. What it held is still there."""

    __module__ = "bouton"


class BoutonWarning(UserWarning):
    """Something beside the result, such as a certificate that could not be written."""

    __module__ = "bouton"
