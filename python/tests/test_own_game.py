"""A game from a function, against published values and the compiled solver."""

import contextlib
import csv
import io
import itertools
import pickle

import pytest

import bouton
from bouton import Game, Sum


def kayles(pins):
    return [Sum(left, pins - taken - left) for taken in (1, 2) for left in range(pins - taken + 1)]


def wythoff(heaps):
    a, b = heaps
    return [
        (x, y) for x in range(a + 1) for y in range(b + 1) if (x, y) != heaps and (x == a or y == b or a - x == b - y)
    ]


def test_published_values():
    game = Game(kayles)
    # OEIS A002186; and Sibert and Conway, for misère play.
    assert [game.grundy(pins) for pins in range(12)] == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    assert [pins for pins in range(21) if game.outcome(pins, misere=True) == "P"] == [1, 4, 9, 12, 20]
    # OEIS A000201 and A001950.
    lost = [heaps for heaps in itertools.combinations(range(14), 2) if Game(wythoff).outcome(heaps) == "P"]
    assert lost == [(1, 2), (3, 5), (4, 7), (6, 10), (8, 13)]


@pytest.mark.parametrize("misere", [False, True])
def test_sums_agree_with_the_compiled_solver(misere):
    game = Game(kayles)
    for rows in itertools.combinations_with_replacement(range(7), 3):
        ours, theirs = (
            game.solve(Sum(*rows), misere=misere),
            bouton.solve("kayles", rows, misere=misere, moves="all"),
        )
        assert ours.outcome == theirs.outcome
        left = {tuple(sorted(filter(None, move.to.parts))) for move in ours.winning_moves}
        assert left == {tuple(sorted(filter(None, map(int, move.to.split()[1:])))) for move in theirs.winning_moves}


def test_moves_may_have_names():
    game = Game(lambda n: {f"take {k}": n - k for k in (1, 2, 3) if k <= n})
    assert game.winning_moves(10) == ["take 2"]
    assert game.winning_moves(10, misere=True) == ["take 1"]
    assert game.winning_moves(Sum(1, 2)) == [(1, "take 1")]
    assert (game.outcome(0), game.outcome(0, misere=True), game.winning_moves(0, misere=True)) == (
        "P",
        "N",
        [],
    )


def test_each_position_is_valued_once():
    asked = []
    game = Game(lambda n: asked.append(n) or range(n))
    assert (game.grundy(50), game.grundy(40)) == (50, 40)
    assert sorted(asked) == list(range(51))


def test_depth_does_not_overflow_the_stack():
    game = Game(lambda n: (n - k for k in (1, 2) if k <= n))
    assert game.grundy(100_000) == 1
    assert game.outcome(30_001, misere=True) == "P"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("moves", "cycle"),
    [({1: [2], 2: [0, 3], 3: [4], 4: [2]}, [2, 3, 4, 2]), ({1: [1]}, [1, 1]), ({1: [Sum(1, 0, 1)]}, [1, 1])],
)
def test_a_cycle_is_reported(moves, cycle, misere):
    game = Game(lambda position: moves.get(position, []))
    with pytest.raises(bouton.CycleError, match=" → ".join(map(str, cycle))) as caught:
        game.outcome(1, misere=misere)
    assert caught.value.cycle == cycle
    assert game.grundy(0) == 0


def test_play_without_end_meets_a_limit():
    with pytest.raises(bouton.Stopped, match="1,000 positions"):
        Game(lambda n: [n + 1], most_positions=1_000).grundy(0)
    with pytest.raises(bouton.Stopped, match="time"):
        Game(lambda n: [n + 1], time=0.01).grundy(0)


def test_asking_again_goes_on_however_little_the_time():
    game, stops = Game(lambda n: [n - 1] if n else [], time=0), 0
    while stops < 1_000:
        try:
            assert game.grundy(301) == 1
            break
        except bouton.Stopped:
            stops += 1
    assert 0 < stops <= 301


def test_another_question_is_not_misled_by_one_that_was_stopped():
    game = Game(lambda n: [n - 1] if n else [], time=0)
    for heap in [50] * 10 + [45, 60, 47]:
        with pytest.raises(bouton.Stopped):
            game.grundy(heap)
    for _ in range(100):
        with contextlib.suppress(bouton.Stopped):
            game.grundy(48)
    assert [game.grundy(heap) for heap in (48, 47)] == [0, 1]


def test_a_fault_in_the_function_spoils_nothing():
    faults = [ZeroDivisionError()]

    def options(n):
        if n == 3 and faults:
            raise faults.pop()
        return range(n)

    game = Game(options)
    with pytest.raises(ZeroDivisionError):
        game.grundy(6)
    assert game.grundy(6) == 6


@pytest.mark.parametrize(("options", "words"), [(lambda _: None, "are None"), (lambda _: [[1]], "use a tuple")])
def test_bad_options_name_their_cause(options, words):
    with pytest.raises(bouton.InputError, match=words):
        Game(options).grundy(1)


@pytest.mark.parametrize("misere", [False, True])
def test_a_game_is_added_to_others_and_put_in_a_table(misere):
    game = Game(kayles)
    for pins, heap in itertools.product(range(9), range(4)):
        ours, theirs = (
            bouton.solve(text, "+ nim", heap, misere=misere, grundy=True)
            for text in (game.position(Sum(pins, 2)), f"kayles {pins} 2")
        )
        assert ours.grundy == theirs.grundy is not None
    pairs = Game(wythoff)
    ours, theirs = (
        bouton.table(f"{name} a b for a in 0..9 for b in 0..9", grid=True, grundy=True, misere=misere).grid
        for name in (pairs.name, "wythoff")
    )
    assert ours == theirs


def test_a_game_is_played_and_taught(tmp_path):
    game = Game(lambda n: {f"take {k}": n - k for k in (1, 2) if k <= n}, name="cups")
    played = bouton.ask(
        "play", {"game": {"position": game.position(7), "moves": ["take 2"]}, "then": {"computer": "perfect"}}
    )
    assert played["position"] == "cups 3"
    machine = bouton.machine.Machine(game.position(7), side="first")
    assert machine.boxes == bouton.machine.size("bachet:2 7", side="first").boxes
    assert machine.train("perfect", runs=5).perfect == 5
    machine.save(tmp_path / "cups.json")
    assert bouton.machine.Machine.load(tmp_path / "cups.json").show().loss_chance == 0
    assert machine.kit(tmp_path / "cups.pdf").boxes == machine.boxes
    assert pickle.loads(pickle.dumps(Game(kayles))).grundy(11) == 6


ODD = [
    "a & b",
    "x + y",
    "(",
    "misère",
    "nothing",
    "#0",
    7,
    "7",
    (1, 2),
    "1 2",
    (3,),
    -1,
    2.5,
    frozenset([1]),
    10**5000,
    "",
]


def test_any_position_has_a_text_of_its_own():
    game = Game(lambda position: ODD[: ODD.index(position)])
    for size, position in enumerate(ODD):
        assert bouton.solve(game.position(position), "+ nim", size).outcome == "P"
    assert len({game.position(position) for position in ODD}) == len(ODD)
    assert bouton.solve(game.position(Sum()), misere=True).outcome == "N"


def test_a_name_means_the_game_that_last_gave_it_and_no_store_keeps_it(tmp_path):
    ones, twos = (Game(lambda n, take=take: [n - take] * (n >= take), name="steps") for take in (1, 2))
    outcomes = [bouton.solve(game.position(2), store=tmp_path / "kept.db").outcome for game in (ones, twos, ones)]
    assert outcomes == ["P", "N", "P"]
    for name in ("nim", "tictactoe", "Mine", "a b", "misere"):
        with pytest.raises(bouton.InputError):
            Game(kayles, name=name)


def test_other_calls_report_a_fault_or_a_cycle():
    faulty, round_ = Game(lambda n: [n - 1 + 0 // (n - 2)]), Game(lambda n: [(n + 1) % 2])
    with pytest.raises(bouton.InputError, match="at 2, the game's function raised ZeroDivisionError"):
        bouton.solve(faulty.position(5))
    assert "0 → 1 → 0" in bouton.solve(round_.position(0)).reason


def test_the_function_may_ask_its_own_game():
    game = Game(lambda n: [k for k in range(n) if game.grundy(k) < 2])
    assert [game.grundy(n) for n in range(5)] == [0, 1, 2, 2, 2]


def test_names_of_moves_stay_text_in_a_table():
    names = ['=1+1, "x"', "a|b <i>", "50% \\ $x_1$ & {#}"]
    game = Game(lambda n: {names[n - 1]: 0} if n else {})
    found = bouton.table(f"{game.name} n for n in 1..3", moves="all")
    assert [row[-1] for row in csv.reader(io.StringIO(found.export("csv")))][1:] == ["'" + names[0], *names[1:]]
    assert "| a\\|b \\<i> |" in found.export("markdown")
    assert r"50\% \textbackslash{} \$x\_1\$ \& \{\#\} \\" in found.export("latex")


def test_calls_share_their_work():
    bouton.clear_cache()
    rule = "rule:{n -> n-k for k in 1..n/2}"
    bouton.solve(rule, 3_000)
    assert bouton.solve(rule, 5).stats.positions == 3_000
    bouton.clear_cache()
    assert bouton.solve(rule, 5).stats.positions == 5
