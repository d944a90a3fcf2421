//! Play: the computer against brute force, moves as people type and touch them, and the review.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bouton::matchbox::Opponent;
use bouton::matchbox::{Design, Machine, Side};
use bouton::play::{Match, MoveBasis, Touch};
use bouton::scene::{InputMode, Spot, State};
use bouton::{Board, Context, Convention, Score, Wanted, Working};

const GAMES: [&str; 27] = [
    "nim 3 4 5",
    "nim 1 1 2",
    "mnim level=4",
    "mnim:2 3 6",
    "bachet:3 14",
    "bachet:3 5 6",
    "fibonacci 20",
    "bachet:turn 15",
    "bachet:last+1 4 5",
    "subtract:1,3,4 15",
    "subtract:squares 21",
    "subtract:primes 9 12",
    "allbut:2,3 11",
    "kayles 9",
    "dawsons-chess 12",
    "officers 9",
    "grundy 11",
    "0.3F 8",
    "treblecross 11",
    "wythoff 5 7",
    "moore:2 2 3 3",
    "staircase 0 2 1 2",
    "sylver 5 7",
    "sylver 6 7 16",
    "nim 2 + mnim 3 2 + kayles 3",
    "noughts",
    "hexapawn",
];

fn board(text: &str) -> Board {
    Board::read(text, Convention::Normal).unwrap()
}

fn boards() -> impl Iterator<Item = Board> {
    let both = itertools::iproduct!(GAMES, [Convention::Normal, Convention::Misere]);
    both.filter_map(|(text, convention)| Board::read(text, convention).ok())
        .chain([board("bachet:4 17").counting_up().unwrap(), board("fibonacci 12").counting_up().unwrap()])
}

/// Ample, so that no test depends on the machine's speed.
fn patient() -> Context {
    Context::default().with_time(Duration::from_secs(600))
}

fn played(start: &str, moves: &[&str]) -> Match {
    let mut game = Match::new(board(start));
    for text in moves {
        game.play(text).unwrap();
    }
    game
}

fn brute(board: &Board, known: &mut HashMap<Board, Score>) -> Score {
    if !known.contains_key(board) {
        let best = board.moves().map(|(_, to)| brute(&to, known).opposite()).max();
        known.insert(board.clone(), best.or_else(|| board.ending()).unwrap());
    }
    known[board]
}

fn touch(table: usize, spots: &[(usize, usize)]) -> Touch {
    Touch::new(table, spots.iter().map(|&(row, column)| Spot { row, column }).collect())
}

#[test]
fn the_perfect_player_wins_every_won_position() {
    for start in boards() {
        let (mut known, mut wins) = (HashMap::new(), 0);
        for seed in 0..24 {
            let (mut game, seat) = (Match::new(start.clone()), seed as usize % 2);
            let mut owed = Score::Loss;
            while game.result().is_none() {
                // The first moves are random, so that the games start from many positions.
                let is_perfect = game.mover() == seat && game.turns().len() as u64 >= seed / 8;
                let (before, other) = (brute(game.board(), &mut known), Opponent::Slips(0.5));
                let player = if is_perfect { &Opponent::Perfect } else { &other };
                let reply = player.reply(&mut game, seed, &patient()).unwrap();
                if is_perfect {
                    assert_eq!(
                        (brute(game.board(), &mut known).opposite(), reply.basis),
                        (before, MoveBasis::Proof),
                        "{start}"
                    );
                    owed = owed.max(before);
                }
            }
            let winner = game.result().unwrap().winner;
            assert!(
                owed == Score::Loss || winner == Some(seat) || (owed == Score::Draw && winner.is_none()),
                "{start}"
            );
            wins += usize::from(owed == Score::Win);
        }
        assert!(wins > 0, "{start}");
    }
}

#[test]
fn hints_prospects_touches_and_reviews_agree_with_brute_force() {
    for (start, seed) in itertools::iproduct!(boards(), 0..3) {
        let (mut game, mut known) = (Match::new(start), HashMap::new());
        while game.result().is_none() {
            let board = game.board().clone();
            let (appraisal, score) = (board.appraise(Wanted::All, &patient()), brute(&board, &mut known));
            let scores: Vec<_> =
                board.moves().map(|(name, to)| (name, Some(brute(&to, &mut known).opposite()))).collect();
            let best = scores.iter().filter(|(_, after)| *after == Some(score) && score != Score::Loss);
            assert_eq!((appraisal.score, appraisal.complete), (Some(score), true), "{board}");
            assert!(appraisal.best.iter().map(|best| &best.name).eq(best.map(|(name, _)| name)), "{board}");
            let prospects = board.prospects(&appraisal, 1_000, &patient());
            assert!(
                prospects.into_iter().map(|prospect| (prospect.name, prospect.score)).eq(scores),
                "{board}"
            );
            for (name, to) in board.moves() {
                assert_eq!(board.play(&name).unwrap().1, to, "{board}: {name}");
                // Only words tell apart the moves that leave three heaps.
                if let Some(touch) = board.touch_of(&name).filter(|touch| !touch.spots.is_empty()) {
                    assert_eq!(board.play(&board.touched(&touch).unwrap()).unwrap().1, to, "{board}: {name}");
                    let Spot { row, column } = touch.spots[0];
                    assert_eq!(board.views()[touch.table].scene.rows[row][column].state, State::Live);
                }
            }
            Opponent::Random.reply(&mut game, seed, &patient()).unwrap();
        }
        let (review, winner) = (game.review(&patient()), game.result().unwrap().winner);
        let scores: Vec<Score> = game.boards().iter().map(|board| brute(board, &mut known)).collect();
        assert!(
            review
                .moves
                .iter()
                .map(|judged| judged.mistake)
                .eq(scores.windows(2).map(|pair| pair[1].opposite() < pair[0]))
        );
        let last_chance =
            (0..review.moves.len()).rfind(|at| winner == Some(1 - at % 2) && scores[*at] != Score::Loss);
        assert_eq!(review.decisive, last_chance.map(|at| at + 1));
        assert!(review.moves.iter().all(|judged| judged.mistake == judged.better.is_some()));
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let cases = [
        (
            "nim 3 5 7",
            &[
                "take 2 from heap 3",
                "2 from 3",
                "2 3",
                "2,3",
                "Heap 3: take 2.",
                "remove 2 counters from pile 3",
            ][..],
            "nim 3 5 5",
        ),
        ("nim 0 5 0", &["2"], "nim 0 3 0"),
        (
            "nim 10^30 1",
            &["take 10^30-1 from heap 1", "999_999_999_999_999_999_999_999_999_999 1"],
            "nim 1 1",
        ),
        (
            "mnim 1 5",
            &["cross 2-4 in row 2", "2-4 2", "row 2: 2..4", "cross out bars 4 to 2 in row 2", "2–4 2"],
            "mnim 1 1 1",
        ),
        ("mnim 5", &["2-3", "cross 2-3"], "mnim 1 2"),
        ("mnim 10^18", &["cross 2-10^18"], "mnim 1"),
        ("kayles 7", &["take 2 leaving 2+3", "2 leaving 3 and 2", "2 leaving 2"], "kayles 2 3"),
        ("grundy 7", &["split into 2+5", "split 2", "split 5+2"], "grundy 2 5"),
        ("0.[1] 10^30", &["10^30"], "0.[1] 0"),
        ("subtract:primes 10^20", &["10^9+7"], "subtract:primes 99999999998999999993"),
        ("wythoff 3 5", &["2 from both", "take 2 from heap 1 and 2 from heap 2"], "wythoff 1 3"),
        ("moore:2 3 4 5", &["1 from 3 and 2 from 1", "2 1 1 3"], "moore:2 1 4 4"),
        ("sylver 5 7", &["8", "name 8"], "sylver 5 7 8"),
        ("sylver", &["1e25"], "sylver 10000000000000000000000000"),
        ("nim 3 + sylver 4 6", &["part 2: 9", "2: name 9", "Part 2 9"], "nim 3 + sylver 4 6 9"),
        ("hexapawn", &["b1-b2", "B1b2", "b1 to b2"], "hexapawn BBB/.W./W.W black"),
    ];
    for (start, texts, to) in cases {
        texts.iter().for_each(|text| assert_eq!(played(start, &[text]).board().notation(), to, "{text}"));
    }
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    let cases = [
        ("sylver 5 7", &[][..], "17", "17 = 5+5+7"),
        ("sylver 5 7", &[], "1000", "1000 = 200×5"),
        ("sylver 6 9 20", &[], "44", "44 = 6+"),
        ("sylver 5", &["7"], "7", "7 has been named already"),
        ("sylver 4 6", &[], "1", "whoever names 1 loses"),
        ("nim 3 5", &[], "4 1", "heap 1 has only 3"),
        ("nim 3 5", &[], "4", "which heap"),
        ("nim 3 5", &[], "1 3", "there is no heap 3"),
        ("nim 3 5", &[], "1 from both", "one heap only"),
        ("nim 3 5", &[], "heap 2 to 1", "`to` is out of place"),
        ("nim 3", &[], "-1", "negative"),
        ("nim 3", &[], "1.5", "not a whole number"),
        ("nim 3", &[], "0", "at least 1"),
        ("nim 3", &[], "1 leaving 1+1", "splits no heap"),
        ("nim 3", &[], "banana", "`banana` is no part of a move; one legal move is `1`"),
        ("bachet:3 21", &[], "4", "at most 3 may be taken"),
        ("fibonacci 20", &["2"], "5", "at most 4 may be taken now"),
        ("subtract:squares 20", &[], "8", "take a square number"),
        ("mnim 5", &["3"], "2-4", "bar 3 of that row is crossed out already"),
        ("mnim:2 5", &[], "2-4", "at most 2 may be crossed out"),
        ("grundy 6", &[], "split 3+3", "two heaps of different sizes"),
        ("kayles 7", &[], "2 leaving 1+1", "add up to 2, but 5"),
        ("wythoff 3 5", &[], "4 both", "heap 1 has only 3"),
        ("moore:2 1 2 3", &[], "1 1 1 2 1 3", "at most 2 of the heaps"),
        ("staircase 2 1", &[], "1 from 1", "lowest stair"),
        ("nim 1 + nim 2", &[], "1", "which part"),
        ("nim 1 + nim 2", &[], "1: 2", "in part 1, the heap has only 1"),
        ("noughts", &["5"], "5", "cell 5 is taken"),
        ("nim 1", &["1"], "1", "the game is over"),
    ];
    for (start, moves, text, cause) in cases {
        let mut game = played(start, moves);
        let error = game.play(text).unwrap_err().to_string();
        assert!(error.contains(cause) && game.turns().len() == moves.len(), "{start}: {error}");
    }
}

#[test]
fn a_race_is_played_by_its_totals() {
    let mut game = Match::new(board("bachet:10 100").counting_up().unwrap());
    assert_eq!(game.board().appraise(Wanted::All, &patient()).best[0].phrase, "counting to 1");
    game.play("7").unwrap();
    assert!(game.play("18").unwrap_err().to_string().contains("a step of 11") && game.play("7").is_err());
    assert_eq!(game.board().appraise(Wanted::All, &patient()).best[0].name, "12");
    assert_eq!(
        ["+3", "take 2", "count to 20"].map(|text| game.play(text).unwrap().name.clone()),
        ["10", "12", "20"]
    );
    assert!(
        ["kayles 9", "nim 1 2", "mnim 3", "noughts"].iter().all(|text| board(text).counting_up().is_err())
    );
}

#[test]
fn a_hand_may_work_from_either_end_and_is_told_what_is_wrong() {
    let after = |start: &str, touch: Touch| {
        let board = board(start);
        board
            .touched(&touch)
            .and_then(|text| board.play(&text))
            .map_or_else(|error| error.to_string(), |(_, to)| to.notation())
    };
    assert_eq!(after("kayles 7", touch(0, &[(0, 5), (0, 4)])), "kayles 1 4");
    assert_eq!(after("grundy 7", touch(0, &[(0, 5)])), "grundy 2 5");
    assert!(after("grundy 6", touch(0, &[(0, 3)])).contains("different sizes"));
    assert!(after("bachet:2 3", touch(0, &[(0, 0), (0, 1), (0, 2)])).contains("at most 2"));
    assert!(after("wythoff 2 2", touch(0, &[(0, 1), (1, 0), (1, 1)])).contains("the same number"));
    assert!(after("nim 1 + sylver 5 7", touch(1, &[(0, 16)])).contains("17 = 5+5+7"));
    assert!(
        [touch(0, &[]), touch(0, &[(0, 3)]), touch(1, &[(0, 0)])]
            .into_iter()
            .all(|touch| after("nim 3", touch).contains("no move"))
    );
    assert!(board("kayles 11").views()[0].scene.rows[0].iter().all(|cell| cell.state == State::Live));
    let grips = ["nim 3", "mnim 1", "kayles 4", "noughts", "hexapawn", "nim 999"]
        .map(|text| board(text).views()[0].input);
    assert_eq!(
        grips,
        [
            InputMode::End,
            InputMode::Span,
            InputMode::Span,
            InputMode::Mark,
            InputMode::Step,
            InputMode::Words
        ]
    );
}

#[test]
fn the_strip_shows_what_a_number_removes() {
    let strip = &board("sylver 5 7").views()[0].scene.rows[0];
    assert_eq!(
        strip[7].reach.iter().flatten().map(|spot| spot.column + 1).collect::<Vec<_>>(),
        [13, 16, 18, 23]
    );
    assert_eq!([0, 1, 4, 9].map(|at| strip[at].state), [State::Idle, State::Live, State::Named, State::Gone]);
}

#[test]
fn from_a_lost_position_the_win_is_made_hard_to_find() {
    let reply = |start: &str, seed| {
        let mut game = Match::new(board(start));
        Opponent::Perfect.reply(&mut game, seed, &patient()).unwrap();
        game.board().notation()
    };
    for seed in 0..5 {
        // Taking more would end the game sooner, and the other takes of 1 invite the mirror 4 4.
        assert_eq!(
            ["bachet:3 20", "nim 1 4 5", "nim 2 2"].map(|start| reply(start, seed))[..2],
            ["bachet:3 19", "nim 1 3 5"]
        );
        assert!(!reply("nim 2 2", seed).contains('0'));
    }
}

#[test]
fn an_open_position_gets_a_guess_that_says_so() {
    for start in ["sylver 16", "sylver 1000 1001", "sylver 10^30+1 10^30+2"] {
        let mut game = Match::new(board(start));
        let reply = Opponent::Perfect
            .reply(&mut game, 1, &Context::default().with_time(Duration::from_millis(300)))
            .unwrap();
        assert!(
            reply.basis == MoveBasis::Guess
                && reply.remark.unwrap().contains("guessing")
                && game.turns().len() == 1
        );
    }
}

#[test]
fn sylver_coinage_is_won_from_the_opening() {
    let mut game = Match::new(board("sylver"));
    assert_eq!(Opponent::Perfect.reply(&mut game, 1, &patient()).unwrap().basis, MoveBasis::Proof);
    let opening: u64 = game.turns()[0].name.parse().unwrap();
    assert!(opening >= 5 && (2..opening).all(|divisor| !opening.is_multiple_of(divisor)));
}

#[test]
fn a_review_is_honest_about_what_it_does_not_know() {
    let review = |game: &Match| game.review(&Context::default().with_time(Duration::from_millis(500)));
    let mut open = played("sylver", &["16"]);
    open.resign().unwrap();
    assert!(review(&open).verdict.contains("not known") && review(&open).decisive.is_none());
    let mut won = played("nim 1 2", &[]);
    won.resign().unwrap();
    assert!(
        review(&won).verdict.starts_with("Resigning") && won.undo() && won.result().is_none() && !won.undo()
    );
    let thrown = played("nim 1 2", &["1 1", "2"]).review(&patient());
    assert_eq!(
        thrown.verdict,
        "Move 1, taking 1 from heap 1, lost the game. It could have been won by taking 1 from heap 2."
    );
}

#[test]
fn the_working_is_the_one_that_decides() {
    let working =
        |text, convention| Board::read(text, convention).unwrap().appraise(Wanted::None, &patient()).working;
    assert!(matches!(working("nim 3 5 7", Convention::Normal), Some(Working::NimSum { sum: 1, .. })));
    assert_eq!(working("nim 1 1", Convention::Misere), None);
    assert_eq!(
        working("bachet:3 21", Convention::Misere),
        Some(Working::Residue { heap: 21, modulus: 4, remainder: 1, lost: 1 })
    );
    assert_eq!(
        working("fibonacci 17", Convention::Normal),
        Some(Working::Terms { heap: 17, terms: vec![13, 3, 1] })
    );
}

#[test]
fn a_machine_learns_from_the_games_that_it_plays() {
    for text in ["mnim 2 3", "bachet:3 7", "nim 1 + kayles 4", "fibonacci 2 4", "moore:2 1 2 2", "sylver 4 5"]
    {
        let mut machine = Machine::new(&Design::new(board(text)), &patient()).unwrap();
        let (seat, mut lost) = (machine.usual_seat(), 0);
        for seed in 0..200 {
            let (mut game, computer) =
                (Match::new(board(text)), Opponent::Machine(Arc::new(machine.clone())));
            while game.result().is_none() {
                let player = if game.mover() == seat { &computer } else { &Opponent::Slips(0.3) };
                player.reply(&mut game, seed, &patient()).unwrap();
            }
            lost += u64::from(game.result().unwrap().winner != Some(seat));
            machine.learn_from(&game, seat).unwrap();
        }
        assert!(lost > 0 && machine.record().losses == lost && machine.loss_chance() < 0.3, "{text}");
    }
    let second = Machine::new(&Design::new(board("nim 2 2")).with_side(Side::Second), &patient()).unwrap();
    assert!(
        second.check_seat(&board("nim 2 2"), 0).is_err() && second.check_seat(&board("nim 2 1"), 1).is_err()
    );
}
