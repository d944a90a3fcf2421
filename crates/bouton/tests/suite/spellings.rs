//! Positions and rules as people ordinarily write them, and answers that say what they are about.

use bouton::{
    Board, Context, Convention, Game, Monitor, Position, Quantity, Ruleset, Stop, Wanted, notation, sylver,
};

use crate::support::{big, solve, solve_misere};

#[test]
fn ordinary_spellings_are_understood() {
    for (text, canonical) in [
        ("Sylver Coinage 5 7", "sylver 5 7"),
        ("fibonacci nim 17", "fibonacci 17"),
        ("Fibonacci Nim 17 first all", "fibonacci 17 first=all"),
        ("mnim level 4", "mnim 1 2 3 4"),
        ("Dawson's chess 9 + Wythoff’s game 3 5", "dawsons-chess 9 + wythoff 3 5"),
        ("subtract 1,3,4 10", "subtract:1,3,4 10"),
        ("subtract squares 10", "subtract:squares 10"),
        ("nim,3,+,nim,5", "nim 3 + nim 5"),
        ("nim 3/5/7", "nim 3 5 7"),
        ("nim 3\u{a0}5", "nim 3 5"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), canonical);
    }
    for (text, canonical) in [
        ("subtract 1,3,4", "subtract:1,3,4"),
        ("subtract 1 3 4", "subtract:1,3,4"),
        ("{1,3,4}", "subtract:1,3,4"),
        ("dawson's chess", "dawsons-chess"),
    ] {
        assert_eq!(text.parse::<Ruleset>().unwrap().to_string(), canonical);
    }
    let board = |text| Board::read(text, Convention::Normal).unwrap();
    assert_eq!(board("Noughts and Crosses"), board("noughts"));
    for text in ["nim 3 5 7 misere", "Misère nim 3 5 7", "nim 3 5 7  (misère play)", "nim,3,5,7,misere"] {
        assert_eq!(board(text), Board::read("nim 3 5 7", Convention::Misere).unwrap(), "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused_at_its_place() {
    for (text, place, cause) in [
        ("nim 1\u{a0}234", "1\u{a0}234", "one number or two"),
        ("nim 1\u{200b}2", "1\u{200b}2", "invisible"),
        ("sylver [13/10,7/5]", "[13/10", "fraction"),
        ("{1,3,4}", "{1,3,4}", "does not name its game"),
        ("g.json", "g.json", "name of a file"),
        ("nim 3 misere 5", "misere", "first or last"),
        ("nim 3 five", "five", "is a word"),
        ("subtract 1 3 4 10", "subtract", "needs its set"),
        ("mnim level", "level", "needs a value"),
    ] {
        let error = text.parse::<Position>().unwrap_err();
        assert!(
            &text[error.span().unwrap()] == place && error.to_string().contains(cause),
            "{text}: {error}"
        );
    }
    assert!(notation::numbers("[13/10,7/5]").is_err());
    for (text, cause) in [("0.77 0.07", "one game at a time"), ("kayles 12", "without heaps")] {
        assert!(text.parse::<Ruleset>().err().unwrap().to_string().contains(cause), "{text}");
    }
}

#[test]
fn an_answer_says_which_game_it_is_about() {
    assert!(
        solve_misere("treblecross 6", Wanted::None)
            .reason
            .contains("not the game in which three in a row loses")
    );
    assert!(!solve("treblecross 6", Wanted::None).reason.contains("0.007:"));
    for text in ["staircase 3", "nim 1 + staircase 3 + staircase 0 1"] {
        assert_eq!(solve(text, Wanted::None).reason.matches("is the ground").count(), 1);
    }
}

#[test]
fn only_an_open_opening_is_called_an_open_problem() {
    let monitor = std::sync::Arc::new(Monitor::default());
    monitor.cancel();
    let reason = |text: &str| {
        let context = Context::default().with_monitor(monitor.clone());
        let answer = text.parse::<Position>().unwrap().solve(&Default::default(), &context).unwrap();
        assert_eq!(answer.stopped, Some(Stop::Interrupted));
        answer.reason
    };
    assert!(reason("sylver 16").contains("open problem") && !reason("sylver 12").contains("open problem"));
}

#[test]
fn the_moves_of_a_code_are_counted() {
    assert_eq!(solve("grundy 9", Wanted::None).legal_moves, Some(4u8.into()));
    for code in ["kayles", "grundy", "0.6", "0.F", "C.F?F!", "8!.8?", "4?.[3C]", "0.0[1]"] {
        for heap in 0..24 {
            let position: Position = format!("{code} {heap} 5").parse().unwrap();
            assert_eq!(position.count_moves(), Some(position.moves().count().into()), "{position}");
        }
    }
}

#[test]
fn edge_values_are_given() {
    let context = Context::default();
    let period =
        |text: &str| text.parse::<Ruleset>().unwrap().period(Quantity::Values, None, &context).period;
    assert_eq!([period("bachet:2^62-1"), period("bachet:2^62")], [Some(1 << 62), None]);
    // Sicherman, "Theory and Practice of Sylver Coinage", as rudi-cilibrasi/sylver-coinage reproduces it.
    let odd = sylver::odd(big(&[8, 10, 22]), &context).unwrap();
    assert_eq!((odd.period, odd.period_from), (Some(8), Some(49)));
    let whole = sylver::invariants(big(&[1]), &Default::default()).unwrap();
    assert_eq!(serde_json::to_value(whole).unwrap()["pseudo_frobenius"], serde_json::json!([-1]));
}

#[test]
fn a_summary_agrees_with_its_values() {
    let context = Context::default();
    for rules in
        ["kayles", "treblecross", "subtract:squares", "subtract:2,5,7", "bachet:100", "nim", "0.3F", "0.6"]
    {
        for (quantity, convention) in [
            (Quantity::Values, Convention::Normal),
            (Quantity::Outcomes, Convention::Normal),
            (Quantity::Outcomes, Convention::Misere),
        ] {
            let to = if convention == Convention::Misere { 16 } else { 900 };
            let mut series = rules.parse::<Ruleset>().unwrap().series(quantity, convention, to, &context);
            series.reach(to, &context).unwrap();
            for heaps in [0..=to, 3..=3, to / 3..=to - 5, to / 2..=to / 2 + 7] {
                let (summary, value) =
                    (series.summary(heaps.clone(), None), |heap| series.get(heap).unwrap());
                let largest = heaps.clone().map(value).max();
                let first = heaps.clone().find(|&heap| Some(value(heap)) == largest);
                let zeros = heaps.filter(|&heap| value(heap) == 0).count() as u64;
                assert_eq!(
                    (summary.largest, summary.largest_at, summary.zeros),
                    (largest, first, zeros),
                    "{rules}"
                );
            }
        }
    }
}
