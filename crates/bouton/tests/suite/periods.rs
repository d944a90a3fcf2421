//! Values, periods and comparisons, against published figures.

use bouton::{Context, Convention, Quantity, Ruleset, Series};

fn rules(text: &str) -> Ruleset {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn context() -> Context {
    Context::default().with_threads(2)
}

fn series(text: &str, quantity: Quantity, convention: Convention, to: u64) -> Series {
    let mut series = rules(text).series(quantity, convention, to, &context());
    series.reach(to, &context()).unwrap();
    series
}

fn values(text: &str, convention: Convention, to: u64) -> Vec<u64> {
    let series = series(text, Quantity::Values, convention, to);
    (0..=to).map(|heap| series.get(heap).unwrap()).collect()
}

fn assert_periods(codes: &[(&str, u64, u64)]) {
    for &(code, period, preperiod) in codes {
        let found = rules(code).period(Quantity::Values, None, &context());
        assert_eq!(
            (found.period, found.preperiod, found.saltus),
            (Some(period), Some(preperiod), Some(0)),
            "{code}"
        );
    }
}

/// OEIS A002186, A071430 to A071504, A125829 and A125920.
#[test]
fn periods_from_the_oeis() {
    assert_periods(&[
        ("0.16", 149459, 105351),
        ("0.1377", 24, 141),
        ("0.11377", 32, 187),
        ("0.152", 48, 2),
        ("0.165", 1550, 5181),
        ("0.356", 142, 7315),
        ("0.77", 12, 71),
        ("0.115", 14, 1),
        ("0.176", 8, 24),
    ]);
}

/// tczajka/octal-games and sen-ltd/octal-games.
#[test]
fn periods_from_other_solvers() {
    assert_periods(&[
        ("4.0", 2, 1),
        ("0.4", 34, 54),
        ("0.11", 1, 3),
        ("0.15", 10, 1),
        ("0.22", 3, 1),
        ("0.31", 2, 3),
        ("0.34", 8, 7),
        ("0.44", 24, 143),
        ("0.52", 4, 4),
        ("0.54", 7, 3),
        ("0.71", 2, 3),
        ("0.75", 2, 1),
        ("4.3", 2, 2),
        ("0.017", 60, 15),
        ("0.044", 36, 214),
        ("0.051", 48, 48),
        ("0.101", 1, 4),
        ("0.111", 1, 4),
        ("0.121", 4, 4),
        ("0.123", 5, 5),
        ("0.131", 4, 4),
        ("0.134", 62, 60),
        ("0.144", 10, 4),
        ("0.147", 8, 3),
        ("0.153", 14, 16),
        ("0.157", 6, 1),
        ("0.173", 40, 21),
        ("0.226", 5, 21),
        ("0.316", 12, 4),
        ("0.332", 4, 1),
        ("0.353", 2, 4),
        ("0.524", 52, 1),
        ("0.536", 5, 1),
        ("4.12", 7, 6),
        ("4.005", 79, 31),
        ("4.102", 10, 8),
        ("4.304", 21, 25),
        ("4.444", 24, 143),
        ("0.45", 20, 498),
        ("0.56", 144, 326640),
        ("4.364", 62, 11687),
        ("4.406", 44, 294097),
    ]);
}

/// OEIS A071496 and A071504; ogsolve and tczajka/octal-games; OEIS A036685.
#[test]
#[ignore = "slow"]
fn long_periods_and_large_tables() {
    assert_periods(&[("0.354", 1180, 10_061_916), ("0.376", 4, 2_268_248)]);
    for (code, to, largest, at) in [
        ("0.6", 1_048_575, 302, 671_288),
        ("grundy", 1_048_575, 231, 763_622),
        ("0.007", 131_071, 1024, 109_362),
    ] {
        let summary = series(code, Quantity::Values, Convention::Normal, to).summary(0..=to, None);
        assert_eq!((summary.largest, summary.largest_at), (Some(largest), Some(at)), "{code}");
    }
}

#[test]
fn published_values() {
    // OEIS A046695 and A014586; the rest as CGSuite gives them.
    assert_eq!(values("officers", Convention::Normal, 15), [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0, 3, 4, 2]);
    assert_eq!(values("subtract:squares", Convention::Normal, 29)[20..], [0, 1, 0, 1, 2, 3, 2, 3, 4, 5]);
    assert_eq!(values("allbut:2,3,7", Convention::Normal, 12), [0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6]);
    assert_eq!(values("0.3F", Convention::Normal, 15), [0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8, 6]);
    assert_eq!(
        values("kayles", Convention::Misere, 20),
        [1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4, 0, 1, 2, 5, 1, 6, 3, 2, 0]
    );
}

/// Althöfer and Bültermann; Nowakowski; Austin.
#[test]
fn periods_of_outcomes_and_with_a_saltus() {
    for (set, period) in [("1,4,13,17", 118), ("4,16,49,65", 4453), ("26,104,313,417", 1_019_643)] {
        assert_eq!(
            rules(&format!("subtract:{set}")).period(Quantity::Outcomes, None, &context()).period,
            Some(period)
        );
    }
    for (text, period, saltus) in
        [("allbut:4,9,26,30", 13_014, 4702), ("0.28", 53, 16), ("nim", 1, 1), ("0.[7]", 1, 1)]
    {
        let found = rules(text).period(Quantity::Values, None, &context());
        assert_eq!((found.period, found.saltus), (Some(period), Some(saltus)), "{text}");
    }
    // Every row of Kayles is won but the empty one, and so is every heap of Nim.
    for text in ["kayles", "nim"] {
        let found = rules(text).period(Quantity::Outcomes, None, &context());
        assert_eq!((found.period, found.preperiod, found.saltus), (Some(1), Some(1), Some(0)), "{text}");
    }
}

#[test]
fn nothing_is_claimed_without_a_proof() {
    for (text, to) in [
        ("0.4", 2),
        ("0.007", 20_000),
        ("kayles", 150),
        ("0.F6", 1500),
        ("subtract:squares", 100),
        ("fibonacci", 50),
    ] {
        let found = rules(text).period(Quantity::Values, Some(to), &context());
        assert_eq!((found.proved, found.period, found.stopped.is_some()), (false, None, true), "{text}");
    }
}

/// *Winning Ways*, chapter 13.
#[test]
fn genus_symbols_of_kayles() {
    let symbols: Vec<String> = rules("kayles").genus(0, &context()).take(13).map(Result::unwrap).collect();
    let expected = [
        "0^120", "1^031", "2^20", "3^31", "1^031", "4^146", "3^31", "2^20", "1^13", "4^046", "2^20", "6^46",
        "4^046",
    ];
    assert_eq!(symbols, expected);
}

#[test]
fn tables_agree_with_solving_each_heap() {
    let texts = [
        "treblecross",
        "mnim:2",
        "0.15",
        "4.7",
        "0.[3]",
        "bachet:4",
        "subtract:2,5",
        "fibonacci",
        "bachet:turn first=2",
        "bachet:last-1",
    ];
    for (text, convention) in
        texts.into_iter().flat_map(|text| [(text, Convention::Normal), (text, Convention::Misere)])
    {
        let outcomes = series(text, Quantity::Outcomes, convention, 18);
        for (heap, value) in (0..).zip(values(text, convention, 18)) {
            let question = bouton::Question::default().with_convention(convention).with_grundy(true);
            let answer = format!("{text} {heap}")
                .parse::<bouton::Position>()
                .unwrap()
                .solve(&question, &context())
                .unwrap();
            assert_eq!(
                (answer.grundy, outcomes.get(heap)),
                (Some(value.into()), Some(value.min(1))),
                "{text} {heap} {convention:?}"
            );
        }
    }
}

#[test]
fn a_summary_by_period_equals_one_by_counting() {
    for text in ["0.07", "nim", "allbut:1,4", "bachet:6", "treblecross", "subtract:1,4,10"] {
        for (convention, quantity) in
            [(Convention::Normal, Quantity::Values), (Convention::Normal, Quantity::Outcomes)]
        {
            let series = series(text, quantity, convention, 1000);
            for (from, to) in [(0, 1000), (3, 5), (20, 777), (900, 900)] {
                let all: Vec<u64> = (from..=to).map(|heap| series.get(heap).unwrap()).collect();
                let largest = all.iter().copied().max();
                let at = all.iter().position(|&value| Some(value) == largest).map(|at| from + at as u64);
                let zeros = all.iter().filter(|&&value| value == 0).count() as u64;
                let summary = series.summary(from..=to, None);
                assert_eq!(
                    (summary.largest, summary.largest_at, summary.zeros),
                    (largest, at, zeros),
                    "{text} {from}..={to}"
                );
            }
        }
    }
}

#[test]
fn comparisons_find_a_difference_or_a_proof_or_neither() {
    let compare = |a, b, to| {
        let found = rules(a).compare(&rules(b), Quantity::Values, Convention::Normal, to, &context());
        assert_eq!(found.stopped.is_some(), found.first_difference.is_none() && !found.proved_equal);
        (found.first_difference, found.proved_equal)
    };
    // tczajka/octal-games.
    assert_eq!(compare("0.161", "0.36", None), (Some(519), false));
    assert_eq!(compare("0.161", "0.36", Some(518)), (None, false));
    assert_eq!(compare("0.161", "0.36", Some(519)), (Some(519), false));
    assert_eq!(compare("subtract:powers-of-2", "bachet:2", None), (None, true));
    assert_eq!(compare("subtract:1,3,4", "subtract:1,3,4,8", None), (None, true));
    assert_eq!(compare("mnim", "nim", None), (None, true));
    assert_eq!(compare("officers", "0.6", None), (None, true));
    assert_eq!(compare("nim", "bachet:100000", None), (Some(100_001), false));
    assert_eq!(compare("treblecross", "0.007", None), (Some(1), false));
    assert_eq!(compare("fibonacci", "bachet:2*last", None), (None, true));
    assert_eq!(compare("fibonacci", "bachet:last+last", Some(40)), (None, false));
    assert_eq!(compare("bachet:turn", "bachet:turn+1", Some(1_000_000)), (Some(2), false));
}

#[test]
fn a_vast_maximum_still_has_its_first_values() {
    for text in ["bachet:10^10", "bachet:10^30"] {
        assert_eq!(values(text, Convention::Normal, 3), [0, 1, 2, 3]);
    }
    let found = rules("bachet:10^18").period(Quantity::Values, None, &context());
    assert_eq!(found.period, Some(1_000_000_000_000_000_001));
}
