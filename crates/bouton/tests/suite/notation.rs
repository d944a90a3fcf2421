//! The notation: what reads as what, and what is refused with which words.

use bouton::notation::{MAX_DIGITS, MAX_NUMBERS, MAX_PARTS};
use bouton::{Error, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn canonical(text: &str) -> String {
    text.parse::<Position>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

fn refusal(text: &str) -> Error {
    text.parse::<Position>().expect_err(text)
}

#[test]
fn lists_read_as_people_paste_them() {
    let lists = [
        "3,5,7",
        "3/5/7",
        "(3, 5, 7)",
        "[3,5,7]",
        "{3,5,7}",
        r"\{3,5,7\}",
        "<3,5,7>",
        "⟨3, 5, 7⟩",
        "3\t5\u{a0}7",
        "3;5;7;;",
    ];
    for list in lists {
        assert_eq!(canonical(&format!("NIM {list}")), "nim 3 5 7");
    }
    assert_eq!(canonical("nim(3,5) 10..12"), "nim 3 5 10 11 12");
}

#[test]
fn numbers_read_in_every_form() {
    for number in [
        "1000", "1_000", "10^3", "10^{3}", "10^(3)", "1e3", "1E+03", "0.1e4", "10*10^2", "2^10-24", "1e2+900",
    ] {
        assert_eq!(canonical(&format!("nim {{{number}}}")), "nim 1000", "{number}");
    }
    assert_eq!(canonical("nim 2^3^2 0^0 1^99999999999"), "nim 512 1 1");
}

#[test]
fn each_game_has_one_canonical_form() {
    for (text, expected) in [
        ("mnim level=3", "mnim 1 2 3"),
        ("mnim LEVEL = 0", "mnim 0"),
        ("mnim |||-|| -|- 0 4", "mnim 3 2 1 4"),
        ("mnim ---", "mnim 0"),
        ("Bachet:1e1 21", "bachet:10 21"),
        ("sylver", "sylver"),
        ("·007 30", "0.007 30"),
        ("0.3f00 9", "0.3F 9"),
        ("0.13[7373] 5", "0.1[37] 5"),
        ("4!.00 7", "4!.0 7"),
        ("Dawson's-Chess 9", "dawsons-chess 9"),
        ("subtract:{4, 1..3, 1} 10", "subtract:1,2,3,4 10"),
        ("subtract:1, 3, 4 10", "subtract:1,3,4 10"),
        ("bachet:2+1 5", "bachet:3 5"),
        ("bachet:2 * LAST 17 turn=4 last=3", "bachet:2*last 17 last=3"),
        ("bachet:min(turn, 1e1) first=ALL 9 turn=1", "bachet:min(turn,10) 9 first=all"),
        ("nim 0 3\t+ sylver {7,5}", "nim 0 3 + sylver 5 7"),
    ] {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn errors_point_at_the_spot_and_name_the_cause() {
    for (text, spot, words) in [
        ("nimm 3", "nimm", "did you mean `nim`"),
        ("silver 5 7", "silver", "did you mean `sylver`"),
        ("3 5 7", "3", "starts with its game"),
        ("nim 3 -5", "-5", "negative"),
        ("nim 3 five", "five", "a word, where a number should be"),
        ("nim 2.5", "2.5", "not a whole number"),
        ("nim 1.25e1", "1.25e1", "not a whole number"),
        ("nim 5-3", "5-3", "range"),
        ("nim 1,000", "000", "ambiguous"),
        ("nim 3,,5", ",", "missing"),
        ("nim (3 5", "(", "never closed"),
        ("nim [3 5)", ")", "closes no bracket"),
        ("nim 7..3", "7..3", "downward"),
        ("nim 1...3", "1...3", "not a range"),
        ("nim", "nim", "at least one heap"),
        ("nim:3 5", "3", "nothing after a colon"),
        ("nim 3 +", "+", "each side"),
        ("nim 3+nim 4", "3+nim", "space on each side"),
        ("nim 3 level=2", "level", "no setting"),
        ("mnim level=2 level=3", "level", "twice"),
        ("mnim levle=2", "levle", "did you mean `level`"),
        ("mnim level=", "=", "needs a value"),
        ("mnim 1 level=2", "1", "already gives"),
        ("mnim ||x|", "x|", "drawn row"),
        ("bachet 21", "bachet", "maximum"),
        ("bachet:0 5", "0", "at least 1"),
        ("0.7x 5", "x", "not a digit"),
        ("1.7 5", "1", "before the point"),
        ("0.[3 5", "3", "repeating tail"),
        ("subtract:0,2 5", "0,2", "at least 1"),
        ("subtract:sqares 5", "sqares", "did you mean `squares`"),
        ("subtract 5", "subtract", "needs its set"),
        ("bachet:last/0 9", "/", "divides by 0"),
        ("bachet:9/(last-3) 9", "9/(last-3)", "divides by 0 at last=3"),
        ("bachet:2last 9", "2last", "needs a `*`"),
        ("bachet:2*lsat 9", "lsat", "did you mean `last`"),
        ("bachet:last+ 9", "", "the formula ends"),
        ("fibonacci 9 first=2 last=1", "1", "cannot both"),
        ("fibonacci 9 last=0", "0", "at least 1"),
        ("wythoff 1 2 3", "wythoff", "exactly two"),
        ("moore 1 2", "moore", "most heaps"),
        ("sylver 5 0", "0", "cannot be named"),
        ("sylver 1..5", "1..5", "never a move"),
        ("nim 10^10^10", "10^10^10", "at most 250,000 digits"),
        ("nim 1e99999999999", "1e99999999999", "too large"),
        ("nim 1..10^18", "1..10^18", "at most 5,000,000 numbers"),
        ("mnim level=10^9", "10^9", "at most 5,000,000 numbers"),
        ("nim 10^9999..10^9999+9999", "10^9999..10^9999+9999", "digits in all"),
    ] {
        let error = refusal(text);
        assert_eq!(&text[error.span().unwrap()], spot, "{text}");
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    assert!(refusal(" ").message().contains("no position"));
}

#[test]
fn limits_hold_from_both_sides() {
    let reads = |text: String| text.parse::<Position>().is_ok();
    assert!(reads(format!("nim 10^{MAX_DIGITS}-1")) && !reads(format!("nim 10^{MAX_DIGITS}")));
    assert!(reads(format!("nim 1..{MAX_NUMBERS}")) && !reads(format!("nim 1..{MAX_NUMBERS} + nim 1")));
    let sum = |parts| vec!["nim 1"; parts].join(" + ");
    assert!(reads(sum(MAX_PARTS)) && !reads(sum(MAX_PARTS + 1)));
}

const PIECES: &[&str] = &[
    "nim", "mnim", "bachet", "sylver", "level", " ", " ", " ", " + ", ":", "=", ",", "/", "..", ".", "^",
    "e", "_", "-", "+", "*", "|", "(", ")", "{", "}", "\\", "⟨", "⟩", "0", "1", "2", "7", "é", "\u{feff}",
    "\0",
];

#[test]
fn a_formula_may_nest_as_deep_as_stated() {
    let nested =
        |depth| format!("bachet:{}last{} 9", "(".repeat(depth), ")".repeat(depth)).parse::<Position>();
    assert!(nested(64).is_ok());
    assert!(nested(65).unwrap_err().to_string().contains("at most 64 deep"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 20_000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_at_a_spot_or_round_trips(
        start in prop::sample::select(&["nim", "mnim", "sylver", "bachet:", "subtract:", "0.", "moore:2 ", "fibonacci 9 "][..]),
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..8),
    ) {
        let text = format!("{start}{}", pieces.concat());
        match text.parse::<Position>() {
            Ok(position) => prop_assert_eq!(position.to_string().parse(), Ok(position)),
            Err(error) => prop_assert!(error.span().is_some_and(|span| text.get(span).is_some())),
        }
    }
}
