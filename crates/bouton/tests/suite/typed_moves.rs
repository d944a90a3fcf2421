//! A typed move is the move that its words say, or it is refused.

use bouton::{Board, Convention};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

fn board(text: &str) -> Board {
    Board::read(text, Convention::Normal).unwrap()
}

fn played(position: &str, text: &str) -> Result<String, String> {
    board(position).play(text).map(|(made, _)| made.name).map_err(|error| error.to_string())
}

#[test]
fn ordinary_spellings_mean_what_they_say() {
    for (position, text, name) in [
        ("mnim level=4", "3 3-4", None),
        ("mnim level=4", "4 3-4", Some("cross 3-4 in row 4")),
        ("mnim level=4", "3 1-2", Some("cross 1-2 in row 3")),
        ("mnim level=4", "1 2-3", None),
        ("mnim level=4", "2-3 4", Some("cross 2-3 in row 4")),
        ("mnim level=4", "row 4: 2 to 3", Some("cross 2-3 in row 4")),
        ("mnim level=4", "Cross out bars 2, 3 and 4 in row 4.", Some("cross 2-4 in row 4")),
        ("mnim level=4", "take bar 2 from row 3", Some("cross 2 in row 3")),
        ("mnim level=4", "take 3 bars from row 3", Some("cross 1-3 in row 3")),
        ("mnim 5", "2 1", Some("cross 2")),
        ("nim 3 4 5", "2: 3", Some("take 3 from heap 2")),
        ("nim 3 4 5", "(2, 3)", Some("take 2 from heap 3")),
        ("nim 3 4 5", "from pile 2 take 3 stones", Some("take 3 from heap 2")),
        ("nim 3 + nim 4 5", "2: 1: 3", Some("part 2: take 3 from heap 1")),
        ("wythoff 4 5", "take 2 from heaps 1 and 2", Some("take 2 from both")),
        ("moore:2 3 4 5", "heap 1 take 2, heap 3 take 1", Some("take 2 from heap 1 and 1 from heap 3")),
        ("grundy 9 7", "split 2 into 2+5", Some("split heap 2 into 2+5")),
        ("kayles 9", "take 1 and split into 2 and 6", Some("take 1 leaving 2+6")),
        ("hexapawn", "B1 to b2", Some("b1-b2")),
    ] {
        assert_eq!(played(position, text).ok().as_deref(), name, "{position}: {text}");
    }
}

#[test]
fn what_would_be_passed_over_is_refused_with_its_cause() {
    for (position, text, cause) in [
        ("mnim level=4", "cross 2 bars in row 3", "2 says how many bars, and not which"),
        ("mnim level=4", "take 3 from row 4", "3 says how many bars"),
        ("mnim level=4", "cross out 2 from row 4", "2 says how many bars"),
        ("mnim level=4", "cross 2 and 4 in row 4", "bar 4 does not follow bar 2"),
        ("mnim level=4", "cross 2- in row 4", "`-` needs a number"),
        ("nim 3 4 5", "3 1-2", "how many are taken, and not which"),
        ("nim 3 4 5", "take 2 and 3", "not said which heap"),
        ("nim 3 4 5", "take counter 2 from heap 3", "how many are taken"),
        ("nim 0 0 5", "take 2 from heap", "`heap` needs a number"),
        ("nim 2000 4", "1,002", "one number or two"),
        ("nim 5", "2 to", "`to` needs a number"),
        ("staircase 0 2 3", "move 2 to stair 3", "`to` needs a number"),
        ("kayles 9", "take 1 leaving 0", "add up to 0, but 8"),
        ("kayles 9", "take 1 leaving 0+3", "add up to 3, but 8"),
        ("kayles 9", "take 1 leaving", "`leaving` needs a number"),
        ("treblecross 9", "mark 3 cells", "marks one cell"),
        ("wythoff 4 5", "take 2 from both from heap 1", "named twice"),
        ("noughts", "2 in row 3", "without a heap or a row"),
        ("sylver 5 7", "8 counters", "just the number"),
        ("sprouts 3", "join 1", "no move of Sprouts"),
        ("sprouts 3", "join 1 around 2", "no move of Sprouts"),
        ("sprouts 3", "join 1 to 1 to 2", "no move of Sprouts"),
        ("hexapawn", "-b1b2", "no move"),
        ("hexapawn", "b1xb2", "no move"),
    ] {
        let refusal = played(position, text).expect_err(text);
        assert!(refusal.contains(cause), "{position}: {text}: {refusal}");
    }
    let race = board("bachet:10 100").counting_up().unwrap().play("7").unwrap().1;
    assert_eq!(race.play("remove 9").unwrap().0.name, "16");
    assert!(race.play("9 in row 2").is_err());
}

/// What a move does, from its canonical name.
#[derive(Debug, Default)]
struct Deed {
    places: Vec<u64>,
    /// The counters taken from each place, or the number of bars that are crossed out.
    counts: Vec<u64>,
    /// The bars or the cell.
    touched: Vec<u64>,
    left: Vec<u64>,
}

impl Deed {
    fn of(name: &str) -> Self {
        let (mut deed, mut before) = (Self::default(), "take");
        for word in name.split(' ') {
            let numbers: Vec<u64> = word.split(['-', '+']).filter_map(|number| number.parse().ok()).collect();
            match (before, &numbers[..]) {
                (_, []) if word == "both" => deed.places = vec![1, 2],
                (_, []) => {}
                ("heap" | "row" | "strip" | "stair", _) => deed.places.extend(numbers),
                ("leaving" | "into", _) => deed.left.extend(numbers),
                ("cross" | "mark", [first, ..]) => deed.touched.extend(*first..=numbers[numbers.len() - 1]),
                _ => deed.counts.extend(numbers),
            }
            before = word;
        }
        if name.starts_with("cross") {
            deed.counts.push(deed.touched.len() as u64);
        }
        deed
    }

    /// The first thing that these tokens say and this move does not do, or that it does and they do not say.
    fn differs_from(&self, tokens: &[&str]) -> Option<String> {
        let number = |at: usize| tokens.get(at)?.parse::<u64>().ok();
        let word = |at: usize| tokens.get(at).copied().unwrap_or_default();
        let mut mentioned = Vec::new();
        for (at, &token) in tokens.iter().enumerate() {
            let (before, after) = (at.checked_sub(1).map_or("", word), word(at + 1));
            let is_kept = match (token, number(at)) {
                ("-" | "to", _) => {
                    let ends = at.checked_sub(1).and_then(number).zip(number(at + 1));
                    let bars = ends.map(|(one, other)| one.min(other)..=one.max(other));
                    mentioned.extend(bars.clone().into_iter().flatten());
                    bars.is_some_and(|mut bars| bars.all(|bar| self.touched.contains(&bar)))
                }
                ("both", _) => self.places == [1, 2],
                ("heap" | "row" | "stair" | "strip" | "leaving" | "into", _) => number(at + 1).is_some(),
                ("banana" | "!", _) => false,
                (_, None) => true,
                (_, Some(said)) => {
                    mentioned.push(said);
                    let is_in_range = [before, after].iter().any(|word| ["-", "to"].contains(word));
                    match (before, after) {
                        ("heap" | "row" | "stair" | "strip" | "from" | "in", _) => {
                            self.places.contains(&said)
                        }
                        ("", ":") => self.places.contains(&said),
                        _ if is_in_range => true,
                        (_, "bars" | "counters") => self.counts.contains(&said),
                        ("bar" | "bars", _) => self.touched.contains(&said),
                        ("take" | "move", _) if self.touched.is_empty() => self.counts.contains(&said),
                        ("take", _) => self.counts.contains(&said) || self.touched.contains(&said),
                        ("leaving" | "into" | "+", _) => {
                            self.left.is_empty() || said == 0 || self.left.contains(&said)
                        }
                        // An empty heap may be listed among those that are left.
                        _ if said == 0 => {
                            tokens[..at].iter().any(|word| ["leaving", "into", "split"].contains(word))
                        }
                        _ => [&self.places, &self.counts, &self.touched, &self.left]
                            .iter()
                            .any(|it| it.contains(&said)),
                    }
                }
            };
            if !is_kept {
                return Some(format!("`{token}` is not kept"));
            }
        }
        let is_said = |numbers: &[u64]| numbers.iter().all(|number| mentioned.contains(number));
        let is_counted = is_said(&self.counts)
            && (self.touched.is_empty() || self.touched[0] == 1 && !self.counts.is_empty());
        let is_whole_said = (is_counted || (!self.touched.is_empty() && is_said(&self.touched)))
            && (is_said(&self.places) || tokens.contains(&"both"));
        (!is_whole_said).then(|| "it does more than is said".to_owned())
    }
}

/// Accepted moves, with a space between all tokens. Each position has several heaps in play.
const SAMPLES: &[(&str, &str)] = &[
    ("nim 3 4 5", "take 3 from heap 2"),
    ("nim 3 4 5", "take 2 counters from the heap 3"),
    ("nim 3 4 5", "2 : 3"),
    ("nim 3 4 5", "3 2"),
    ("fibonacci 9 8", "heap 2 take 4"),
    ("mnim level=5", "cross 2 - 4 in row 5"),
    ("mnim level=5", "cross out bars 2 and 3 in row 4"),
    ("mnim level=5", "cross bar 2 in row 3"),
    ("mnim level=5", "take 3 bars from row 3"),
    ("mnim level=5", "4 2 - 3"),
    ("mnim level=5", "1 to 2 3"),
    ("kayles 9 8", "take 2 from heap 1 leaving 3 + 4"),
    ("kayles 9 8", "1 2 leaving 3"),
    ("grundy 9 7", "split heap 2 into 2 + 5"),
    ("treblecross 7 8", "mark 4 in strip 2"),
    ("wythoff 4 5", "take 2 from both"),
    ("wythoff 4 5", "take 2 from heap 1 and 2 from heap 2"),
    ("moore:2 3 4 5", "take 1 from heap 1 and 2 from heap 3"),
    ("moore:2 3 4 5", "1 1 2 3"),
    ("staircase 1 4 5", "move 2 down from stair 3"),
];
const TOKENS: &[&str] = &[
    "0", "1", "2", "3", "4", "5", "-", "+", ":", ",", "to", "and", "from", "in", "heap", "row", "bar",
    "bars", "counters", "take", "cross", "split", "leaving", "into", "both", "banana", "!",
];

#[test]
fn dropping_or_altering_a_token_never_gives_a_move_that_the_words_do_not_say() {
    const CASES: u32 = 40_000;
    for (position, text) in SAMPLES {
        let deed = Deed::of(&played(position, text).unwrap());
        assert_eq!(deed.differs_from(&text.split(' ').collect::<Vec<_>>()), None, "{text}");
    }
    // Each slip drops, replaces or adds a token.
    let slips = prop::collection::vec((any::<Index>(), 0..2usize, prop::option::of(select(TOKENS))), 1..3);
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: CASES,
        failure_persistence: None,
        ..Default::default()
    };
    let accepted = std::cell::Cell::new(0);
    let checked = TestRunner::new(config).run(&(select(SAMPLES), slips), |((position, text), slips)| {
        let mut tokens: Vec<&str> = text.split(' ').collect();
        for (at, dropped, added) in slips {
            let at = at.index(tokens.len() + 1);
            tokens.splice(at..tokens.len().min(at + dropped.max(usize::from(added.is_none()))), added);
        }
        if let Ok(name) = played(position, &tokens.join(" ")) {
            accepted.set(accepted.get() + 1);
            prop_assert_eq!(
                Deed::of(&name).differs_from(&tokens),
                None,
                "`{}` gave `{}`",
                tokens.join(" "),
                name
            );
        }
        Ok(())
    });
    checked.unwrap();
    assert!(accepted.get() > CASES / 20, "only {} were accepted", accepted.get());
}
