"""Starts the `bouton` command. It stands outside the package, whose imports take far longer than most commands."""

import os
import signal
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def load_native() -> ModuleType:
    """Loads the compiled module without running the package's `__init__`."""
    package = find_spec("bouton")
    spec = package and PathFinder.find_spec("bouton._native", package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise ImportError("the compiled part of bouton is missing, so install the package again")
    native = module_from_spec(spec)
    spec.loader.exec_module(native)
    return native


def fill_closed_streams() -> None:
    """Does as a Rust program does, so that no file is opened in the place of a closed standard stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)


def main() -> None:
    # Python's handler would only note a Ctrl-C for later. One that the caller has ignored stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    fill_closed_streams()
    load_native().run_command(["bouton", *sys.argv[1:]])
