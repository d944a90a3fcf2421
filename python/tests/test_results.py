"""Each call says what the command says, under the same names."""

import base64
import copy
import html.parser
import json
import os
import pickle
import shlex
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest

import bouton
from bouton import machine, sylver

ROOT = Path(__file__).parents[2]
COMMAND = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "bouton"


def command(words):
    return json.loads(subprocess.run([COMMAND, *shlex.split(words), "--json"], capture_output=True).stdout)


def assert_says(result, printed):
    if isinstance(printed, dict):
        assert {name for name, value in result.items() if value is not None} <= set(printed)
        # Advice is worded for Python, and so is no field.
        for name in printed.keys() - {"advice"}:
            assert_says(result[name], printed[name])
    elif isinstance(printed, list):
        for ours, theirs in zip(result, printed, strict=True):
            assert_says(ours, theirs)
    else:
        assert (str(result) if isinstance(printed, str) else result) == printed


CALLS = {
    "solve nim 3 5 7": lambda: bouton.solve("nim", 3, [5, np.int8(7)]),
    "solve bachet:3 22 --misere --grundy": lambda: bouton.solve("bachet:3 22", misere=True, grundy=True),
    "solve sylver 5 7 --moves all --threads 1": lambda: bouton.solve("sylver", {7, 5}, moves="all", threads=1),
    "solve kayles 10^30 --moves one": lambda: bouton.solve("kayles", 10**30, moves="one"),
    "period kayles": lambda: bouton.period("kayles"),
    "period 0.007 --to 100": lambda: bouton.period("0.007", to=100),
    "period subtract:1,4,13,17 --outcomes": lambda: bouton.period("subtract:1,4,13,17", outcomes=True),
    "values 0.6 --from 5 --to 1000 --summary": lambda: bouton.summary("0.6", "10^3", from_=5),
    "values kayles --to 12 --genus": lambda: bouton.genus("kayles", 12),
    "compare 0.161 0.36": lambda: bouton.compare("0.161", "0.36"),
    "semigroup 6 9 20 --sum 43 --sum 44": lambda: bouton.semigroup(6, 9, 20, sums=[43, 44]),
    "semigroup 5 7 --apery": lambda: bouton.semigroup(5, 7, apery=True),
    "semigroup 5 7 --apery 12": lambda: bouton.semigroup(5, 7, apery=12),
    "semigroup 1": lambda: bouton.semigroup(1),
    "sylver odd 8 30 34": lambda: sylver.odd(8, 30, 34),
    "sylver odd 8 10 22": lambda: sylver.odd("8,10,22"),
    "sylver openings": sylver.openings,
    "sylver pairs --to 8": lambda: sylver.pairs(8),
    "sylver replies 8 --to 14 --threads 1": lambda: sylver.replies(8, 14, threads=1),
    "sylver census --genus 8": lambda: sylver.census(8),
    "machine size mnim level=4": lambda: machine.size("mnim level=4"),
    "machine size noughts --side first --preset menace": lambda: machine.size("noughts", side="first", preset="menace"),
    "machine reach mnim --have 300": lambda: machine.reach(300),
    "machine show hexapawn": lambda: machine.Machine("hexapawn").show(),
    "machine train nim 2 3 --rewards 3,1,-1 --beads 4,3 --runs 9 --seed 5 --opponent random": lambda: machine.Machine(
        "nim 2 3", rewards=(3, 1, -1), beads=(4, 3)
    ).train("random", runs=9, seed=5),
    "machine kit mnim level=2 --out kit.pdf": lambda: machine.Machine("mnim level=2", side="both").kit("ours.pdf"),
}


@pytest.mark.parametrize("words", CALLS)
def test_a_result_has_the_fields_of_the_json(words):
    result = CALLS[words]()
    assert_says(result.to_dict(), command(words))
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result).startswith(type(result).__name__)
    assert Page(result).tags <= {"table", "tr", "th", "td", "img", "p"}


class Page(html.parser.HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.pictures, self.text = set(), [], ""
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(ET.fromstring(base64.b64decode(dict(attributes)["src"].split(",")[1])))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "make",
    [
        lambda: bouton.solve("sylver 5 7"),
        lambda: bouton.solve("mnim level=4", misere=True),
        lambda: bouton.values("kayles", 200),
        lambda: bouton.semigroup(6, 9, 20),
        lambda: sylver.pairs(7),
        lambda: machine.Machine("hexapawn"),
        lambda: machine.Machine("nim 2 3").train(runs=3),
    ],
)
def test_results_draw_themselves(make):
    [picture] = Page(make()).pictures
    assert picture.tag.endswith("svg")
    assert len(picture) > 5


def test_text_stays_text_in_a_notebook():
    markup = "<script>alert(1)</script>"
    page = Page(bouton.Game(lambda position: {markup: 0} if position else {}).solve(markup))
    assert "script" not in page.tags
    assert markup in page.text


def test_integers_of_any_size_go_in_and_out():
    large = 7**20_000
    answer = bouton.solve("nim", large, 5)
    assert (answer.grundy, answer.legal_moves) == (large ^ 5, large + 5)
    assert "16,902 digits" in repr(answer)
    assert "16,902 digits" in Page(answer).text
    assert int(bouton.solve("nim", large).winning_moves[0]) == large
    # Sylvester's formula.
    assert bouton.semigroup(large, large + 1).frobenius == large * (large + 1) - 2 * large - 1
    assert bouton.semigroup(1).frobenius == -1


def test_an_undecided_position_has_its_ledger():
    answer = bouton.solve("sylver 16", time=0.3)
    assert (answer.outcome, answer.stopped) == ("unknown", "time")
    assert bouton.Refuted(2, 3) in answer.ledger.refuted


def test_values_are_an_array():
    # OEIS A002186.
    kayles = bouton.values("kayles", 11)
    assert isinstance(kayles, np.ndarray)
    assert kayles.dtype == np.int64
    assert kayles.tolist() == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    assert (kayles.rules, kayles.from_, kayles.to, kayles.misere) == ("kayles", 0, 11, False)
    assert {type(kayles[2:]), type(kayles ^ 1), type(kayles == 0)} == {np.ndarray}
    assert type(kayles.max()) is np.int64
    assert pickle.loads(pickle.dumps(kayles)).svg() == kayles.svg()
    changed = kayles.copy()
    changed[0] = 9
    assert type(changed) is np.ndarray
    assert copy.deepcopy(kayles).to == 11


@pytest.mark.parametrize("first", [0, 250, 65_530, 2**32 - 5, 10**18 - 10])
def test_values_of_every_width(first):
    assert bouton.values("nim", first + 10, from_=first).tolist() == list(range(first, first + 11))


def test_outcomes_and_comparisons_with_lists():
    # OEIS A030193.
    wins = bouton.outcomes("subtract:squares", 40)
    assert np.flatnonzero(~wins).tolist() == [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]
    assert bouton.compare("subtract:squares", wins, outcomes=True).agreed == 41
    assert bouton.compare("kayles", bouton.values("kayles", 30, from_=20)).agreed == 11
    assert bouton.compare("kayles", [0, 1, 2, 4]).first_difference == 3
    assert bouton.compare("kayles", {11: 5, 5: 4}).values == [6, 5]


def test_a_short_list_of_values_is_never_passed_off_as_whole():
    with pytest.raises(bouton.Stopped, match="the time ran out") as caught:
        bouton.values("0.007", 10**7, time=0.2)
    reached = caught.value.partial
    assert caught.value.stopped == "time"
    assert reached.to == len(reached) - 1
    assert reached[:9].tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 0][: len(reached)]


def test_the_census_lists_its_positions():
    found = sylver.census(6, positions=True)
    assert len(found.positions) == sum(row.p_positions for row in found.rows)
    assert {bouton.solve("sylver", listed.generators).outcome for listed in found.positions} == {"P"}


def test_certificates_are_written_and_checked():
    bouton.solve("sylver 8 14", certificate="proof.txt")
    assert bouton.check(Path("proof.txt")).claims == ["sylver 8 14 is P"]
    assert_says(bouton.check("proof.txt").to_dict(), command("check proof.txt"))
    Path("false.txt").write_text(Path("proof.txt").read_text().replace("claim sylver 8 14", "claim sylver 8 10"))
    assert not bouton.check("false.txt")
    bouton.period("kayles", certificate="kayles.txt")
    sylver.replies(6, 10, certificate="six.txt")
    assert all(map(bouton.check, ["kayles.txt", "six.txt"]))
    with pytest.warns(bouton.BoutonWarning, match="no certificate was written"):
        bouton.period("0.007", to=50, certificate="none.txt")
    assert not Path("none.txt").exists()


def test_a_store_is_shared_with_the_command():
    bouton.solve("sylver 12 13 20", moves="all", store="kept.db")
    assert "from the store" in command("solve sylver 12 13 20 --store kept.db")["reason"]


def test_a_machine_is_saved_played_and_taken_back():
    cups = machine.Machine("bachet:2 4", side="first")
    fresh = cups.show()
    [change] = cups.record("take 2, take 2").changes
    assert (change.box, change.add) == (1, -1)
    cups.save("cups.json")
    assert_says(machine.Machine.load("cups.json").show().to_dict(), command("machine show cups.json"))
    assert pickle.loads(pickle.dumps(cups)).show() == cups.show()
    assert cups.undo().undone
    assert cups.show() == fresh
    with pytest.raises(FileExistsError):
        machine.Machine("bachet:2 5").save("cups.json")
    cups.save("cups.json")
    assert cups.train(machine.Machine("bachet:2 4", side="both"), games=5).games_played == 500


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: bouton.solve("nimm 3"), bouton.InputError, "did you mean `nim`"),
        (lambda: bouton.solve("nim", -3), ValueError, "negative"),
        (lambda: bouton.solve("nim", 10**300_000), bouton.InputError, "250,000"),
        (lambda: bouton.solve("nim", 2.0), TypeError, "not float"),
        (
            lambda: bouton.solve("nim 3", moves="some"),
            bouton.InputError,
            "`moves` is not valid: .* `some`, expected one of `all`",
        ),
        (lambda: bouton.solve("nim 3", time=-1), bouton.InputError, "seconds above 0"),
        (lambda: bouton.solve("nim 3", memory="lots"), bouton.InputError, "500M"),
        (lambda: bouton.solve("nim 3", tiem=1), TypeError, "tiem"),
        (lambda: bouton.solve("nim 3", store=__file__), bouton.StoreError, "is not a store"),
        (lambda: bouton.solve("sylver 5 7", store="a", certificate="a"), bouton.InputError, "is the store"),
        (lambda: bouton.solve("sylver 5 7", certificate="no/such"), OSError, "cannot write"),
        (
            lambda: [bouton.solve("nim 1", store="a"), bouton.period("0.7", certificate="a")],
            ValueError,
            "no certificate",
        ),
        (lambda: bouton.compare("kayles", bouton.outcomes("kayles", 5)), bouton.InputError, "outcomes=True"),
        (lambda: bouton.compare("kayles", bouton.values("kayles", 5, misere=True)), bouton.InputError, "misere=True"),
        (lambda: list(bouton.solve("nim 3")), TypeError, "no list"),
        (lambda: bouton.values(0.77, 5), TypeError, "rules are text"),
        (lambda: bouton.values("kayles", 10**15), bouton.InputError, "the memory holds"),
        (lambda: bouton.values("kayles", 3, from_=4), bouton.InputError, "beyond the last"),
        (lambda: bouton.check(__file__), bouton.InputError, "cannot check"),
        (lambda: machine.Machine.load(__file__), bouton.InputError, "cannot use"),
        (lambda: machine.Machine("nim 3").show(9), bouton.InputError, "box"),
        (lambda: machine.size("nim 3", side="third"), bouton.InputError, "`first`"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_error_points_at_characters():
    text = "nim\N{NO-BREAK SPACE}3 x"
    with pytest.raises(bouton.InputError) as caught:
        bouton.solve(text)
    assert text[slice(*caught.value.span)] == "x"


def test_the_stubs_match_the_compiled_module():
    # PyO3 adds this list of the very names that are compared.
    Path("allowed").write_text("bouton._native.__all__")
    stubtest = [sys.executable, "-m", "mypy.stubtest", "bouton._native", "--allowlist", "allowed"]
    found = subprocess.run(stubtest, capture_output=True, text=True)
    assert found.returncode == 0, found.stdout
    assert (Path(bouton.__file__).parent / "py.typed").exists()
