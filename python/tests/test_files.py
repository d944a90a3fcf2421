"""Python keeps to the command's rule for outputs, and never loses an answer to a store."""

import subprocess
import sys
from pathlib import Path

import pytest

import bouton
from bouton import machine, sylver

WRITERS = {
    "solve": lambda file, **options: bouton.solve("sylver 4 5", certificate=file, **options),
    "period": lambda file, **options: bouton.period("kayles", certificate=file, **options),
    "replies": lambda file, **options: sylver.replies(6, 10, certificate=file, **options),
    "kit": lambda file, **options: machine.Machine("nim 1 2").kit(file, **options),
    "save": lambda file, **options: machine.Machine("nim 1 2").save(file, **options),
}


def trained(file):
    cups = machine.Machine("bachet:2 4", side="first")
    cups.record("take 2, take 2")
    cups.save(file)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("make", [trained, lambda file: Path(file).write_text("My thesis")])
def test_an_output_replaces_only_its_own_kind(writer, make):
    make("out")
    before = Path("out").read_bytes()
    with pytest.raises(bouton.OverwriteError, match="overwrite=True"):
        WRITERS[writer]("out")
    assert Path("out").read_bytes() == before
    WRITERS[writer]("out", overwrite=True)
    assert Path("out").read_bytes() != before
    WRITERS[writer]("out")


def test_nothing_replaces_an_input():
    trained("cups")
    with pytest.raises(bouton.InputError, match="cannot be written over"):
        machine.Machine.load("cups").kit("./cups", overwrite=True)
    with pytest.raises(bouton.InputError, match="is the store"):
        bouton.solve("sylver 4 5", store="kept", certificate="./kept", overwrite=True)


def test_a_run_that_is_cut_short_leaves_the_fuller_certificate():
    sylver.replies(16, 14, certificate="proof")
    full = Path("proof").read_bytes()
    with pytest.warns(bouton.BoutonWarning):
        sylver.replies(16, 14, certificate="proof", time=1e-6)
    assert Path("proof").read_bytes() == full


def test_a_store_that_cannot_be_written_costs_no_answer():
    bouton.solve("nim 1", store="kept.db")
    # The locks of one process do not bind itself.
    reader = "import sqlite3; c = sqlite3.connect('kept.db'); c.execute('BEGIN'); c.execute('SELECT * FROM results')"
    words = [sys.executable, "-c", f"import sys; {reader}; print(flush=True); sys.stdin.read()"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reading:
        reading.stdout.readline()
        with pytest.warns(bouton.BoutonWarning, match="kept.db"):
            assert bouton.solve("sylver 5 7 8", store="kept.db", time=1).outcome == "P"


def test_the_default_machine_is_that_of_the_kit():
    assert machine.Machine("mnim level=3").show().side == machine.size("mnim level=3").side == "both"
    assert machine.Machine("mnim level=3", side="winning").show().side == "second"
