//! Version 2 of the certificate: sets that prove themselves, and proofs in parts.

use bouton::{Answer, Context, Position, Question, Wanted, sylver};
use bouton_check::{Checked, Checker, Fault, Limits, check};

use crate::support::{Brute, big};

fn certified(numbers: &str, context: &Context) -> (Answer, String) {
    let position: Position = format!("sylver {numbers}").parse().unwrap();
    let (answer, proof) =
        position.solve_certified(&Question::default().with_moves(Wanted::One), context).unwrap();
    (answer, proof.unwrap_or_else(|stop| panic!("{numbers}: {stop}")).into_text())
}

fn proof(numbers: &str) -> String {
    certified(numbers, &Context::default()).1
}

fn check_within(limits: Limits<'_>, parts: &[&str]) -> Result<Checked, Fault> {
    let mut checker = Checker::new(limits);
    for part in parts {
        checker = checker.with_part((1..).zip(part.lines()).map(Ok))?;
    }
    checker.finish()
}

fn check_parts(parts: &[&str]) -> Result<Checked, Fault> {
    check_within(Limits::default(), parts)
}

fn framed(lines: &str) -> String {
    format!("bouton-certificate 2\n{}\nend\n", lines.replace("; ", "\n"))
}

/// The positions of the `set` lines, read as the manual describes them.
fn listed(text: &str) -> Vec<Vec<u64>> {
    let mut positions = Vec::new();
    for (modulus, data) in text.lines().filter_map(|line| line.strip_prefix("set ")?.split_once(" : ")) {
        let (mut line, mut last): (Vec<Vec<u64>>, u64) = (Vec::new(), 0);
        for word in data.split_inclusive(char::is_alphabetic) {
            let (digits, letter) = word.split_at(word.len() - 1);
            let value = 26 * digits.parse().unwrap_or(0) + u64::from_str_radix(letter, 36).unwrap() - 10;
            if letter.to_lowercase() == letter {
                let before = line.last().cloned().unwrap_or_default();
                last = before.get(value as usize).or(before.last()).copied().unwrap_or(0);
                line.push(before[..value as usize].to_vec());
            } else {
                last += value + 1;
                line.last_mut().unwrap().push(last);
            }
        }
        positions.extend(line.into_iter().map(|named| [named, vec![modulus.parse().unwrap()]].concat()));
    }
    positions
}

#[test]
fn version_2_stays_valid() {
    let [whole, part] =
        [include_str!("../formats/certificate-2.txt"), include_str!("../formats/certificate-2-part.txt")];
    assert_eq!(check_parts(&[whole, part]).unwrap().claims.len(), 6);
}

#[test]
fn every_listed_position_is_lost_by_the_rules() {
    let (positions, mut brute) = (listed(&proof("9 11")), Brute::default());
    assert!(positions.len() > 30);
    assert!(positions.iter().all(|named| brute.is_lost(&Brute::gaps(named))));
}

#[test]
fn each_width_of_key_has_a_proof() {
    for modulus in [8, 16, 17, 32, 33, 64, 65, 1000] {
        let set = |data| check(&framed(&format!("claim sylver 4 5 11 : P; set {modulus} : {data}")));
        assert!(set("aBAaBAAAcE").is_ok() && set("aBAaBAF").is_err(), "{modulus}");
    }
    let cases = [("19..24", "set 19 "), ("37..73", "set 24 "), ("4 1102 1103", "deep 4 ")];
    for (numbers, kind) in cases {
        for context in [Context::default(), Context::default().with_portable_kernel()] {
            let (answer, text) = certified(numbers, &context);
            let claim = &check(&text).unwrap_or_else(|fault| panic!("{numbers}: {fault}")).claims[0];
            assert!(claim.contains(&format!(" is {:?}", answer.outcome)), "{claim}");
            assert!(text.contains(kind), "{text:.200}");
        }
    }
}

#[test]
fn a_proof_is_small_and_whole_on_any_threads_and_in_little_memory() {
    let limits = Limits { threads: 3, ..Limits::default() };
    for context in [Context::default().with_threads(3), Context::default().with_memory(2_000_000)] {
        let text = certified("16 23 36", &context).1;
        assert!(text.len() < 6 * listed(&text).len());
        assert_eq!(check_within(limits, &[&text]).unwrap().claims, ["sylver 16 23 36 is P"]);
        let cramped = check_within(Limits { memory: 1 << 20, ..limits }, &[&text]);
        assert!(matches!(cramped, Err(Fault::Unfinished(cause)) if cause.contains("memory")));
    }
}

#[test]
fn a_set_with_any_character_changed_is_refused() {
    let text = proof("7 10");
    let (start, end) = (text.find("set ").unwrap(), text.rfind("\nend").unwrap());
    assert!(end - start > 40);
    for at in start..end {
        for other in ["", "a", "b", "c", "d", "A", "B", "C", "K", "1", "7", "é", "AA", "aB"] {
            let mutant = [&text[..at], other, &text[at + 1..]].concat();
            // What is left may still be a proof, where the change only drops or adds a true P-position.
            if mutant.split_whitespace().ne(text.split_whitespace()) && check(&mutant).is_ok() {
                let mut brute = Brute::default();
                assert!(listed(&mutant).iter().all(|named| brute.is_lost(&Brute::gaps(named))), "{mutant}");
            }
        }
        assert!(check(&format!("{}\nend\n", &text[..at])).is_err() || at + 12 > end);
    }
}

#[test]
fn false_sets_are_rejected() {
    assert!(check(&framed("claim sylver 2 3 : P; set 2 : aC")).is_ok());
    let cases = [
        // {2,5} has the winning move 3, with or without {2,3} beside it.
        "claim sylver 2 5 : P; set 2 : aE",
        "claim sylver 2 5 : P; set 2 : aCaB",
        "claim sylver 2 3 : P; set 2 : aC; set 2 : aE",
        "claim sylver 2 3 : P; set 2 : aC; deep 2 : aE",
        // Each set stands alone.
        "claim sylver 4 5 6 7 : P; set 4 : aEAA; set 2 : aC",
        // A position that does not hold the set's number is not in it.
        "claim sylver 3 4 5 : P; set 2 : aC",
        // 1 and sums are no moves, and the gcd is 1.
        "claim sylver 2 3 : P; set 2 : aC; set 3 : aA",
        "claim sylver 2 3 : P; set 2 : aCB",
        "claim sylver 2 3 : P; set 2 : aC; set 4 : aF",
        "claim sylver 2 3 : P; set 2 : aC; set 1 : aC",
        "claim sylver 2 3 : P; set 2 : aC; set 2 : a19S",
        // The words are malformed.
        "claim sylver 2 3 : P; set 2 :",
        "claim sylver 2 3 : P; set 2 : C",
        "claim sylver 2 3 : P; set 2 : a0C",
        "claim sylver 2 3 : P; set 2 : aCa",
        "claim sylver 2 3 : P; set 2 : aCcB",
        "claim sylver 2 3 : P; set 2 : aaC",
        // The least odd win of {8,30,34} is 49337, and {8,10,22} has none.
        "claim sylver 8 30 34 : odd none",
        "claim sylver 8 10 22 : odd 3",
        "claim sylver 6 8 : odd 9",
        "claim sylver 5 7 : odd none",
    ];
    for lines in cases {
        assert!(
            matches!(check(&framed(lines)), Err(Fault::Invalid(_))),
            "{lines}: {:?}",
            check(&framed(lines))
        );
    }
    assert!(check("bouton-certificate 1\nclaim sylver 2 3 : P\nset 2 : aC\nend").is_err());
}

#[test]
fn a_proof_cites_the_parts_that_were_made_before_it() {
    for (part, whole) in
        [("8 14", "8"), ("4 6", "8 14"), ("5 7 8", "5 7"), ("4 5 6 7", "4 5 11"), ("4 5 11", "4 5 11")]
    {
        let part = proof(part);
        let lemmas = check(&part).unwrap().lemmas.into_iter().map(|lemma| lemma.parse().unwrap());
        let (answer, top) = certified(whole, &Context::default().with_lemmas(lemmas));
        assert_eq!(answer.outcome, certified(whole, &Context::default()).0.outcome);
        assert!(check(&top).unwrap_err().to_string().contains("is cited"), "{top}");
        assert!(check_parts(&[&top, &part]).is_ok() && check_parts(&[&part, &top]).is_ok());
    }
}

#[test]
fn parts_cannot_prove_each_other() {
    let circular = framed("claim sylver 2 5 : P; cite 2 5");
    let through_a_move = framed("claim sylver 2 7 : wins 5; cite 2 5");
    assert!(matches!(check_parts(&[&circular, &circular, &through_a_move]), Err(Fault::Invalid(_))));
    assert!(check_parts(&[]).is_err());
}

#[test]
fn what_the_automaton_finds_has_a_proof() {
    // Sicherman.
    let cases = [
        (&[8, 30, 34][..], "wins sylver 8 30 34 is 49337"),
        (&[8, 10, 22], "no odd move"),
        (&[4, 6], "no odd move"),
    ];
    for (numbers, claim) in cases {
        let proof = sylver::certified_odd(big(numbers), &Context::default()).unwrap().1;
        assert!(check(&proof.unwrap().into_text()).unwrap().claims[0].contains(claim));
    }
}
