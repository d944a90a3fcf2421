"""The command, the server and Python give the same answer to the same question."""

import json
import re
import subprocess
import urllib.error
import urllib.request
from functools import partial

import pytest

import bouton
from bouton import machine, sylver
from test_results import COMMAND, assert_says, command

GAME = {"position": "mnim level=3", "moves": ["cross 2 in row 3"]}
MENACE = {"game": "noughts", "side": "first", "preset": "menace"}

# Each question as a request, and in the command's and Python's own words where they have any.
QUESTIONS = [
    ("solve", {"position": "nim 3 5 7 misère"}, "solve nim 3 5 7 misère", lambda: bouton.solve("nim 3 5 7 misère")),
    (
        "solve",
        {"position": "sylver 5 7", "moves": "all", "grundy": True},
        "solve sylver 5 7 --moves all --grundy",
        lambda: bouton.solve("sylver 5 7", moves="all", grundy=True),
    ),
    (
        "summary",
        {"rules": "kayles", "from": 3, "to": "10^9"},
        "values kayles --from 3 --to 10^9 --summary",
        lambda: bouton.summary("kayles", 10**9, from_=3),
    ),
    ("genus", {"rules": "0.07", "to": 9}, "values 0.07 --to 9 --genus", lambda: bouton.genus("0.07", 9)),
    ("period", {"rules": "0.6", "to": 100}, "period 0.6 --to 100", lambda: bouton.period("0.6", to=100)),
    (
        "period",
        {"rules": "0.123", "misere": True},
        "period 0.123 --misere",
        lambda: bouton.period("0.123", misere=True),
    ),
    ("quotient", {"rules": "0.07", "to": 20}, "quotient 0.07 --to 20", lambda: bouton.quotient("0.07", to=20)),
    ("form", {"position": "kayles 9"}, "form kayles 9", lambda: bouton.form("kayles 9")),
    ("born", {"day": 4}, "form --born-by 4", lambda: bouton.born_by(4)),
    ("compare", {"rules": "0.161", "other": "0.36"}, "compare 0.161 0.36", lambda: bouton.compare("0.161", "0.36")),
    (
        "semigroup",
        {"numbers": "6 9 20", "sums": "44"},
        "semigroup 6 9 20 --sum 44",
        lambda: bouton.semigroup(6, 9, 20, sums=44),
    ),
    ("odd", {"numbers": "8 10 22"}, "sylver odd 8 10 22", lambda: sylver.odd(8, 10, 22)),
    ("openings", {}, "sylver openings", sylver.openings),
    ("replies", {"opening": 12, "to": 9}, "sylver replies 12 --to 9", lambda: sylver.replies(12, 9)),
    ("pairs", {"to": 7}, "sylver pairs --to 7", lambda: sylver.pairs(7)),
    ("census", {"to": 8}, "sylver census --genus 8", lambda: sylver.census(8)),
    ("size", {"game": "mnim level=3"}, "machine size mnim level=3", lambda: machine.size("mnim level=3")),
    (
        "size",
        MENACE,
        "machine size noughts --side first --preset menace",
        lambda: machine.size("noughts", side="first", preset="menace"),
    ),
    ("reach", {"have": 300}, "machine reach mnim --have 300", lambda: machine.reach(300)),
    (
        "train",
        {"design": {"game": "bachet:3 8", "rewards": "3,-1"}, "training": {"opponent": "slips"}},
        "machine train bachet:3 8 --rewards 3,-1 --opponent slips",
        lambda: machine.Machine("bachet:3 8", rewards=(3, -1)).train("slips"),
    ),
    *(
        ("table", {"table": text, **fields}, f"table {text}{options}", partial(bouton.table, text, **fields))
        for text, fields, options in [
            ("wythoff a b for a in 0..5 for b in a..5", {"only": "N", "moves": "all"}, " --only N --moves all"),
            ("nim a b for a in 0..2 for b in 0..2", {"brief": True, "grundy": True}, " --brief --grundy"),
            ("nim a b for a in 0..2 for b in 0..a", {"grid": True}, " --grid"),
            ("subtract:s,4 for s in subsets(1..3)", {"where": "period>4"}, " --where period>4"),
            ("kayles n for n in 0..99", {"sum": "n", "max": "n", "by": "grundy"}, " --sum n --max n --by grundy"),
        ]
    ),
    ("list", {"rules": "kayles", "from": 2, "to": 20}, "values kayles --from 2 --to 20", None),
    ("list", {"rules": "0.07", "to": 40, "only": "P"}, "values 0.07 --to 40 --only P", None),
    ("export", {"route": "pairs", "request": {"to": 5}, "format": "latex"}, None, None),
    ("report", {"route": "pairs", "request": {"to": 5}, "picture": True}, None, None),
    ("rows", {"headings": ["n", "name"], "rows": [[1, "=one"]]}, None, None),
    ("picture", {"game": GAME, "marked": ["cross 1 in row 1"]}, None, None),
    ("print", {"what": "worksheet", "game": GAME, "count": 3}, None, None),
    ("games", {}, None, None),
    ("values", {"rules": "kayles", "to": 99}, None, None),
    ("play", {"game": GAME, "then": {"computer": "perfect"}, "seed": 7}, None, None),
    ("appraise", {"game": GAME, "prospects": 9}, None, None),
    ("review", {"game": GAME}, None, None),
    ("machine", {"design": MENACE, "shown": 2}, None, None),
    ("kit", {"design": {"game": "nim 1 2"}}, None, None),
]


@pytest.fixture(scope="module")
def post():
    with subprocess.Popen([COMMAND, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        address = json.loads(server.stdout.readline())["address"]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def post(route, request):
            try:
                return json.load(direct.open(f"{address}/api/{route}", json.dumps(request).encode()))
            except urllib.error.HTTPError as refusal:
                return json.load(refusal)

        yield post
        server.terminate()


@pytest.mark.parametrize(("route", "fields", "words", "call"), QUESTIONS, ids=[row[0] for row in QUESTIONS])
def test_one_question_has_one_answer(post, route, fields, words, call):
    served = post(route, fields)
    assert "error" not in served
    # An answer counts the heaps that were computed, and the other two start with none.
    bouton.clear_cache()
    assert bouton.ask(route, fields) == served
    assert json.loads(subprocess.run([COMMAND, "ask", route, json.dumps(fields)], capture_output=True).stdout) == served
    if words:
        assert command(words) == served
    if call:
        assert_says(call().to_dict(), served)


def test_every_request_is_among_the_questions():
    with pytest.raises(bouton.InputError) as refused:
        bouton.ask("none")
    routes = set(re.split(", | and ", refused.value.help.removeprefix("there are ")))
    assert routes == {route for route, *_ in QUESTIONS}


def test_each_words_the_same_advice_in_its_own_way(post):
    assert post("period", {"rules": "0.6", "to": 100})["advice"] == [{"kind": "raise-last-heap", "to": None}]
    assert bouton.period("0.6", to=100).advice == ["give a larger to= to look further"]
    printed = subprocess.run([COMMAND, "period", "0.6", "--to", "100"], capture_output=True, text=True).stdout
    assert "Give a larger `--to`" in printed

    assert post("period", {"rules": "kayles 9"})["advice"] == [{"kind": "give-last-heap"}]
    with pytest.raises(bouton.InputError, match="as to="):
        bouton.period("kayles 9")
    assert "after `--to`" in subprocess.run([COMMAND, "period", "kayles", "9"], capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("route", "fields", "words", "call"),
    [
        *(
            row
            for row in QUESTIONS
            if row[0] in {"table", "period", "genus", "openings", "replies", "pairs", "census", "size"}
        ),
        (
            "list",
            {"rules": "kayles", "from": 2, "to": 9},
            "values kayles --from 2 --to 9",
            lambda: bouton.values("kayles", 9, from_=2),
        ),
        (
            "list",
            {"rules": "0.07", "to": 9, "outcomes": True},
            "values 0.07 --to 9 --outcomes",
            lambda: bouton.outcomes("0.07", 9),
        ),
    ],
)
def test_one_table_is_written_in_one_way(post, route, fields, words, call):
    for name in ("csv", "markdown", "latex", "bfile"):
        served = post("export", {"route": route, "request": fields, "format": name})
        printed = subprocess.run([COMMAND, *words.split(), "--format", name], capture_output=True, text=True)
        if "error" in served:
            assert (name, printed.returncode, printed.stdout) == ("bfile", 2, "")
            with pytest.raises(bouton.InputError, match="b-file"):
                call().export(name)
        else:
            assert served["text"] == printed.stdout == call().export(name) != ""
