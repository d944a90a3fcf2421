//! Rules in one line: against a brute force that never sees their text, and against the built-in games.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use bouton::{
    Board, Cache, Context, Convention, Game, Outcome, Position, Quantity, Question, Ruleset, Stop, Wanted,
    conformance,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::support::{ask, names, solve};

const KAYLES: &str = "rule:{n -> a & n-k-a for k in 1..2 for a in 0..n-k}";
const WYTHOFF: &str = "rule:{a,b -> a-k,b for k in 1..a; a,b-k for k in 1..b; a-k,b-k for k in 1..min(a,b)}";
const FIBONACCI: &str = "rule:{n,most -> n-k,2*k for k in 1..min(n,most)}";

/// A random expression. It is written out with full brackets, and evaluated here from the definitions.
#[derive(Clone, Debug)]
enum Formula {
    Number(i64),
    Variable(usize),
    Call(&'static str, Box<Formula>),
    Apply(&'static str, Box<Formula>, Box<Formula>),
}

impl Formula {
    fn text(&self, names: &[&str]) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(index) => names[index % names.len()].to_owned(),
            Self::Call(name, a) => format!("({name}({}))", a.text(names)),
            Self::Apply(name @ ("min" | "max" | "gcd" | "xor"), a, b) => {
                format!("{name}({}, {})", a.text(names), b.text(names))
            }
            Self::Apply(sign, a, b) => format!("({} {sign} ({}))", a.text(names), b.text(names)),
        }
    }

    /// There is no value after a division by 0, or the root of a negative number.
    fn value(&self, values: &[i64]) -> Option<i64> {
        let floor = |a: i64, b: i64| (b != 0).then(|| (a as f64 / b as f64).floor() as i64);
        let root = |a: i64| (0..).take_while(|root| root * root <= a).last();
        Some(match self {
            Self::Number(number) => *number,
            Self::Variable(index) => values[index % values.len()],
            Self::Call(name, a) => match (*name, a.value(values)?) {
                ("abs", a) => a.abs(),
                ("isqrt", a) => root(a)?,
                ("prime", a) => (a > 1 && (2..=root(a)?).all(|d| a % d != 0)).into(),
                ("square", a) => root(a).is_some_and(|root| root * root == a).into(),
                (_, a) => (a == 0).into(),
            },
            Self::Apply("and", a, b) => (a.value(values)? != 0 && b.value(values)? != 0).into(),
            Self::Apply("or", a, b) => (a.value(values)? != 0 || b.value(values)? != 0).into(),
            Self::Apply(sign, a, b) => match (*sign, a.value(values)?, b.value(values)?) {
                ("+", a, b) => a + b,
                ("-", a, b) => a - b,
                ("*", a, b) => a * b,
                ("/", a, b) => floor(a, b)?,
                ("%", a, b) => a - floor(a, b)? * b,
                ("min", a, b) => a.min(b),
                ("max", a, b) => a.max(b),
                ("gcd", a, b) => {
                    (1..=a.abs().max(b.abs())).rev().find(|d| a % d == 0 && b % d == 0).unwrap_or(0)
                }
                ("xor", a, b) => a ^ b,
                ("<", a, b) => (a < b).into(),
                (">=", a, b) => (a >= b).into(),
                ("==", a, b) => (a == b).into(),
                (_, a, b) => (a != b).into(),
            },
        })
    }
}

fn formula() -> impl Strategy<Value = Formula> {
    let signs = vec!["+", "-", "*", "/", "%", "min", "max", "gcd", "xor", "<", ">=", "==", "!=", "and", "or"];
    let leaf = prop_oneof![(1..5i64).prop_map(Formula::Number), (0..6usize).prop_map(Formula::Variable)];
    leaf.prop_recursive(2, 4, 2, move |inner| {
        prop_oneof![
            1 => (select(vec!["abs", "isqrt", "prime", "square", "not"]), inner.clone())
                .prop_map(|(name, a)| Formula::Call(name, Box::new(a))),
            4 => (select(signs.clone()), inner.clone(), inner)
                .prop_map(|(sign, a, b)| Formula::Apply(sign, Box::new(a), Box::new(b))),
        ]
    })
}

/// `PART & PART for k in 1..x if CONDITION`. Each part lowers the first variable, by `k` and the size of a formula.
#[derive(Clone, Debug)]
struct MoveRule {
    parts: Vec<[Formula; 2]>,
    has_loop: bool,
    condition: Option<Formula>,
}

type Part = Vec<i64>;

#[derive(Debug)]
struct Rule {
    arity: usize,
    moves: Vec<MoveRule>,
}

impl Rule {
    fn text(&self) -> String {
        let variables = &["x", "y"][..self.arity];
        let write = |rule: &MoveRule| {
            let names = [variables, if rule.has_loop { &["k"] } else { &[] }].concat();
            let part = |[first, second]: &[Formula; 2]| {
                let first =
                    format!("x - {} - abs({})", if rule.has_loop { "k" } else { "1" }, first.text(&names));
                if self.arity == 1 { first } else { format!("{first}, {} % 4", second.text(&names)) }
            };
            let condition = rule.condition.iter().map(|condition| format!(" if {}", condition.text(&names)));
            let result = rule.parts.iter().map(part).collect::<Vec<_>>().join(" & ");
            format!(
                "{result}{}{}",
                if rule.has_loop { " for k in 1..x" } else { "" },
                condition.collect::<String>()
            )
        };
        format!(
            "rule:{{{} -> {}}}",
            variables.join(","),
            self.moves.iter().map(write).collect::<Vec<_>>().join("; ")
        )
    }

    fn options(&self, part: &Part) -> Option<BTreeSet<Vec<Part>>> {
        let mut options = BTreeSet::new();
        for rule in &self.moves {
            for k in 1..=if rule.has_loop { part[0] } else { 1 } {
                let values = [&part[..], if rule.has_loop { std::slice::from_ref(&k) } else { &[] }].concat();
                if rule.condition.as_ref().map_or(Some(1), |condition| condition.value(&values))? == 0 {
                    continue;
                }
                let mut left = Vec::new();
                for [first, second] in &rule.parts {
                    left.push(vec![part[0] - k - first.value(&values)?.abs()]);
                    if self.arity == 2 {
                        left.last_mut()?.push(second.value(&values)?.rem_euclid(4));
                    }
                }
                left.sort();
                options.extend(left.iter().all(|part| part[0] >= 0).then_some(left));
            }
        }
        Some(options)
    }

    /// What each move leaves of a whole sum.
    fn after(&self, sum: &[Part]) -> Option<Vec<Vec<Part>>> {
        let mut after = Vec::new();
        for (index, part) in sum.iter().enumerate() {
            after.extend(
                self.options(part)?.iter().map(|left| [&sum[..index], left, &sum[index + 1..]].concat()),
            );
        }
        Some(after)
    }

    /// Normal values add by the theorem of Sprague and Grundy. Misère values come from whole sums.
    fn value(&self, sum: &[Part], misere: bool, known: &mut HashMap<Vec<Part>, u64>) -> Option<u64> {
        if !misere && sum.len() > 1 {
            return sum.iter().try_fold(0, |total, part| {
                Some(total ^ self.value(std::slice::from_ref(part), misere, known)?)
            });
        }
        let mut sum = sum.to_vec();
        sum.sort();
        if let Some(&value) = known.get(&sum) {
            return Some(value);
        }
        let after = self.after(&sum)?;
        let values: BTreeSet<u64> =
            after.iter().map(|left| self.value(left, misere, known)).collect::<Option<_>>()?;
        let value =
            if misere && after.is_empty() { 1 } else { (0..).find(|value| !values.contains(value))? };
        known.insert(sum, value);
        Some(value)
    }
}

#[test]
fn random_rules_agree_with_brute_force() {
    let parts = prop_oneof![3 => Just(1), 1 => Just(2)]
        .prop_flat_map(|parts| prop::collection::vec([formula(), formula()], parts));
    let moves = (parts, any::<bool>(), prop::option::of(formula()))
        .prop_map(|(parts, has_loop, condition)| MoveRule { parts, has_loop, condition });
    let rules =
        (1..3usize, prop::collection::vec(moves, 1..4)).prop_map(|(arity, moves)| Rule { arity, moves });
    let cases = (rules, prop::collection::vec([0..60i64, 0..4i64], 1..3), any::<bool>());
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 1_200,
        failure_persistence: None,
        ..Default::default()
    };
    let (solved, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    // One cache serves all the cases, so that no table can be taken for another's.
    let context = Context::default().with_cache(Cache::default());
    let check = |(rule, numbers, misere): (Rule, Vec<[i64; 2]>, bool)| {
        let has_sums = numbers.len() > 1 || rule.moves.iter().any(|rule| rule.parts.len() > 1);
        let most = if misere && has_sums { 6 } else { 60 };
        let sum: Vec<Part> =
            numbers.iter().map(|part| [part[0] % most, part[1]][..rule.arity].to_vec()).collect();
        let write = |sum: &[Part]| sum.concat().iter().map(|number| format!(" {number}")).collect::<String>();
        let position = match format!("{}{}", rule.text(), write(&sum)).parse::<Position>() {
            Ok(position) => position,
            // A fault among constants is refused wherever it stands.
            Err(error) if error.message().contains("divides by 0") || error.message().contains("root") => {
                return Ok(());
            }
            Err(error) => panic!("{}: {error}", rule.text()),
        };
        let question = Question::default().with_convention(Convention::from_misere(misere));
        let answer = position.solve(&question.with_moves(Wanted::All).with_grundy(true), &context);
        let known = &mut HashMap::new();
        let Some(value) = rule.value(&sum, misere, known) else {
            prop_assert!(answer.is_err(), "{position}: {answer:?}");
            refused.set(refused.get() + 1);
            return Ok(());
        };
        let answer = answer.unwrap();
        prop_assert_eq!((&answer.grundy, answer.complete), (&Some(value.into()), true), "{}", position);
        let after = rule.after(&sum).unwrap();
        prop_assert_eq!(answer.legal_moves, Some(after.len().into()));
        let wins = after.iter().filter(|left| rule.value(left, misere, known) == Some(0));
        let mut expected: Vec<String> = wins.map(|left| write(left)).collect();
        let mut found: Vec<&str> =
            answer.winning_moves.iter().map(|win| win.to.rsplit('}').next().unwrap()).collect();
        expected.sort();
        found.sort_unstable();
        prop_assert_eq!(found, expected, "{}", position);
        solved.set(solved.get() + u32::from(after.len() > 1));
        Ok(())
    };
    TestRunner::new(config).run(&cases, check).unwrap();
    assert!(solved.get() > 500 && refused.get() > 20, "{solved:?} solved and {refused:?} refused");
}

#[test]
fn known_games_as_rules_agree_with_the_built_in_ones() {
    let mut pairs: Vec<[String; 2]> = Vec::new();
    for (a, b) in (1..14).flat_map(|a| (0..14).map(move |b| (a, b))) {
        pairs.push([format!("{KAYLES} {a} {b}"), format!("kayles {a} {b}")]);
        pairs.push([format!("{WYTHOFF} {} {}", 3 * a, 2 * b), format!("wythoff {} {}", 3 * a, 2 * b)]);
        pairs.push([
            format!("{FIBONACCI} {} {}", 4 * a + b, b + 1),
            format!("fibonacci {} first={}", 4 * a + b, b + 1),
        ]);
    }
    for (pair, misere) in pairs.iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        let question = Question::default().with_convention(Convention::from_misere(misere));
        let [ours, theirs] =
            pair.each_ref().map(|text| ask(text, question.with_moves(Wanted::All).with_grundy(true)));
        let summary = |answer: &bouton::Answer| {
            (answer.grundy.clone(), answer.winning_moves.len(), answer.legal_moves.clone())
        };
        assert!(ours.grundy.is_some());
        assert_eq!(summary(&ours), summary(&theirs), "{pair:?}, misère: {misere}");
    }
    let [rule, kayles] = [KAYLES, "kayles"].map(|text| text.parse::<Ruleset>().unwrap());
    for (convention, to) in [(Convention::Normal, 3_000), (Convention::Misere, 20)] {
        let compared = rule.compare(&kayles, Quantity::Values, convention, Some(to), &Context::default());
        assert_eq!(
            (compared.agreed, compared.first_difference, compared.proved_equal),
            (to + 1, None, false)
        );
    }
}

#[test]
fn rules_keep_to_what_every_game_promises() {
    for text in [
        &format!("{KAYLES} 4 3"),
        &format!("{WYTHOFF} 2 3 1 1"),
        "rule:{n -> n-2; n-3} 7 4 + nim 2",
        "rule:{n -> k for k in 0..n-1; k & n-k for k in 1..n-1} 5",
        "rule:{n -> n+1 if n < 6; n+2 if n < 5} 0 3",
        "rule:{n -> n-1 if n%2 == 1; n/2 if n > 0} 12 + rule:{n -> n-1} 2 + kayles 3",
    ] {
        let position: Position = text.parse().unwrap();
        conformance::check(&position).and_then(|()| conformance::check_notation(&position)).unwrap();
    }
}

#[test]
fn a_rule_has_one_spelling() {
    let canonical = "rule:{n,last -> n-k,k for k in 1..4 if k != last and not (k >= 1000 or 0 < k < 0)} 23 0";
    for text in [
        canonical,
        "RULE {N, Last->N - k, k  FOR k IN 1 .. 4 IF k!=last AND NOT(k>=1_000 or 0<k<0);} (23, 0)",
        "rule:{n,last → n−k,k for k in 1..4 if k ≠ last and not (k ≥ 1e3 or 0 < k < 0)}23 0",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), canonical);
    }
}

#[test]
fn a_move_may_be_typed_in_several_ways() {
    for (position, spellings, name) in [
        ("rule:{n -> n-k for k in 1..n/2} 9", &["3", "take 3", "to 6", "Move to 6."][..], "take 3"),
        ("rule:{n -> n-k for k in 1..n/2} 9 8", &["3 2", "heap 2 to 5"], "take 3 from heap 2"),
        (&format!("{KAYLES} 9"), &["to 5 & 2", "leave 2+5", "to 2 and 5"], "to 2 & 5"),
        (&format!("{WYTHOFF} 4 6"), &["3,5", "3 5", "to (3, 5)"], "to 3,5"),
        (&format!("{WYTHOFF} 4 6 1 1"), &["group 2 to 0 0"], "group 2 to 0,0"),
    ] {
        let position: Position = position.parse().unwrap();
        spellings
            .iter()
            .for_each(|text| assert_eq!(position.read_move(text).unwrap().0.name, name, "{text}"));
        for illegal in ["take 5", "to 9", "to 3,5,7", "group 3 to 0,0", "", "to 6 please"] {
            assert!(position.read_move(illegal).is_err(), "{position}: {illegal}");
        }
    }
}

#[test]
fn a_mistake_is_pointed_at_with_its_cure() {
    for (rule, at, cure) in [
        ("{n -> m-1}", "m", "the only variable here is `n`"),
        ("{n -> n-2k for k in 1..3}", "2k", "`2*k`"),
        ("{n -> n-k if k > 0 for k in 1..3}", "k", "put `for k in …` first"),
        ("{n -> n-k for k in range(1,n)}", "range", "`1..n`"),
        ("{n -> n-k for k in 1,3,4}", ",", "two dots"),
        ("{n -> n-k for k in 1...4}", "...", "two dots"),
        ("{n -> n-1, n-2}", "n-1, n-2", "`;` parts"),
        ("{n -> n-2 or n-3 if n >= 2}", "n-2 or n-3", "`;` parts"),
        ("{x,y -> x-1,y or x,y-1}", "x-1,y or x,y-1", "`;` parts"),
        ("{n -> n-k for k in 1..4 if k == 1 or 3}", "3", "`k == 1 or k == 3`"),
        ("{x,y -> x-1}", "x-1", "even if it stays the same"),
        ("{n -> n-1 if n mod 2 == 0}", "mod", "`n%3`"),
        ("{n -> n-1 if n%2 = 0}", "=", "`==`"),
        ("{n -> n-1 if n > 1 && n < 9}", "&&", "`and`"),
        ("{n -> n-k**2 for k in 1..n}", "**", "`^`"),
        ("{n -> n//2}", "//", "rounds down"),
        ("{n -> n-sqrt(n)}", "sqrt", "`isqrt`"),
        ("{n -> n-1 if prme(n)}", "prme", "`prime`"),
        ("{n -> n-1 for n in 1..3}", "n", "another name"),
        ("{max -> max-1}", "max", "another name"),
        ("{n => n-1}", "=>", "an arrow"),
        ("{n -> n-1", "{", "add `}`"),
    ] {
        let text = format!("rule:{rule} 4 4");
        let error = text.parse::<Position>().unwrap_err();
        assert_eq!(&text[error.span().unwrap()], at, "{text}: {error}");
        assert!(error.help().unwrap().contains(cure), "{text}: {error}");
    }
}

#[test]
fn a_fault_is_bad_input_only_where_play_can_reach_it() {
    let refusal = |text: &str, misere| {
        let question = Question::default().with_convention(Convention::from_misere(misere));
        text.parse::<Position>().unwrap().solve(&question, &Context::default()).unwrap_err().to_string()
    };
    let rule = "rule:{n -> n-2; n-9-1/(n-3)}";
    for misere in [false, true] {
        for text in [format!("{rule} 7"), format!("{rule} 7 4"), format!("kayles 5 + {rule} 2 + {rule} 7")] {
            assert!(refusal(&text, misere).contains("at n = 3, the rule divides by 0"), "{text}");
        }
    }
    assert_eq!(solve(&format!("{rule} 6"), Wanted::All).outcome, Outcome::N);
    assert!(refusal("rule:{n -> 2*n} 1", false).contains("at n = 4611686018427387904, the rule overflows"));
    // A step beyond 64 bits is no fault, and neither is one that `and` leaves out.
    assert_eq!(names(&solve("rule:{n -> n-2^k for k in 0..n} 1201", Wanted::Least)), ["take 1"]);
    assert_eq!(
        names(&solve("rule:{n -> n-k for k in 0..n if not (k == 0 or n%k > 0)} 40", Wanted::All)),
        ["take 40"]
    );

    let (_, before) = Board::read(&format!("{rule} 7"), Convention::Normal).unwrap().play("2").unwrap();
    assert!(before.play("2").unwrap_err().to_string().contains("divides by 0"));
    assert!(Board::read("rule:{n -> n-k for k in 1..n} 10^18", Convention::Normal).is_err());
}

#[test]
fn play_that_need_not_end_is_unknown() {
    for misere in [false, true] {
        let question = Question::default().with_convention(Convention::from_misere(misere));
        for text in ["rule:{n -> n-1 if n > 2; (n+1)%3 if n <= 2} 9", "nim 2 + rule:{n -> (n+1)%3} 2"] {
            let answer = ask(text, question);
            assert_eq!(
                answer.stopped,
                Some(Stop::Cycle(["2", "0", "1"].map(String::from).to_vec())),
                "{text}"
            );
            assert_eq!(answer.outcome, Outcome::Unknown);
        }
    }
    let rising: Position = "rule:{n -> n+1} 0".parse().unwrap();
    let long = Context::default().with_time(Duration::from_secs(600));
    for context in [Context::default(), long.with_memory(1 << 20)] {
        let answer = rising.solve(&Question::default(), &context).unwrap();
        assert!(answer.outcome == Outcome::Unknown && answer.reason.contains("grow for ever"), "{answer:?}");
    }
}

#[test]
fn a_question_that_was_stopped_spoils_no_later_one() {
    let (cache, position) = (Cache::default(), format!("{WYTHOFF} 300 500").parse::<Position>().unwrap());
    let context = Context::default().with_cache(cache);
    let stopped =
        position.solve(&Question::default(), &context.clone().with_time(Duration::from_millis(2))).unwrap();
    assert_eq!(stopped.stopped, Some(Stop::Time));
    let grundy = ask("wythoff 300 500", Question::default().with_grundy(true)).grundy;
    assert_eq!(position.solve(&Question::default(), &context).unwrap().grundy, grundy);
}

#[test]
fn only_a_theorem_proves_the_period_of_a_rule() {
    let period = |text: &str, to| {
        text.parse::<Ruleset>().unwrap().period(Quantity::Values, Some(to), &Context::default())
    };
    // The exceptions of Kayles are from Guy and Smith (1956).
    let kayles = period(KAYLES, 500);
    assert_eq!((kayles.proved, kayles.period), (false, None));
    assert_eq!(kayles.observed.map(|seen| (seen.period, seen.preperiod)), Some((12, 71)));
    for found in [kayles, period("kayles", 500)] {
        let repeating = found.repeating.unwrap();
        assert_eq!(repeating.values, [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]);
        let heaps: Vec<u64> = repeating.exceptions.iter().map(|&(heap, _)| heap).collect();
        assert_eq!(heaps, [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]);
    }
    // This one seems to have the period 2, until the heap 1,000 shows that it has not.
    let late = "rule:{n -> n-1; n-2 if n >= 1000}";
    assert_eq!([900, 3_000].map(|to| period(late, to).observed.unwrap().period), [2, 3]);
    assert!(!period(late, 900).proved);

    let [rule, set] =
        ["rule:{n -> n-1; n-k for k in 3..9 if k < 5}", "subtract:1,3,4"].map(|text| period(text, 99));
    assert_eq!((rule.proved, rule.period, rule.preperiod), (true, set.period, set.preperiod));
    assert_eq!(solve("rule:{n -> n-1; n-3; n-4} 7*10^17", Wanted::All).outcome, Outcome::P);
}

#[test]
fn a_formula_has_the_whole_language() {
    for (formula, plain) in
        [("abs(last-9)*0+last%1+2*gcd(last,0)", "2*last"), ("(1+(turn > 2 and not 0))", "min(2,1+turn/3)")]
    {
        for heap in 0..40 {
            let [ours, theirs] =
                [formula, plain].map(|formula| solve(&format!("bachet:{formula} {heap}"), Wanted::All));
            assert_eq!((ours.outcome, names(&ours)), (theirs.outcome, names(&theirs)), "{formula} {heap}");
            conformance::check_notation(&ours.position.parse().unwrap()).unwrap();
        }
    }
    assert!(
        "bachet:9%(last-2) 9".parse::<Position>().unwrap_err().to_string().contains("divides by 0 at last=2")
    );
}
