//! The tables of Sylver Coinage and the invariants of semigroups, against published values and brute force.

use std::collections::BTreeSet;
use std::time::Duration;

use bouton::sylver::{self, Inquiry, OpeningVerdict};
use bouton::{BigUint, Context, Outcome, Stop, Wanted};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Brute, big, solve};

#[test]
fn pairs_agree_with_brute_force() {
    let (table, mut brute) = (sylver::pairs(12, &Context::default()).unwrap(), Brute::default());
    for row in table.pairs.iter().filter(|row| row.frobenius < 70) {
        let gaps = Brute::gaps(&row.pair);
        let wins = gaps[1..].iter().filter(|&&named| brute.is_lost(&Brute::after(&gaps, named)));
        assert_eq!(row.winning_moves, wins.map(|&win| win as u64).collect::<Vec<_>>(), "{:?}", row.pair);
    }
    let summary = table.summary;
    let counts = [
        summary.pairs,
        summary.n_positions,
        summary.one_reply,
        summary.won_by_frobenius,
        summary.won_by_at_most_3,
    ];
    assert_eq!(
        (counts, summary.least_reply, summary.largest_reply),
        ([34, 33, 29, 4, 10], Some(2), Some(49))
    );
}

#[test]
fn an_unfinished_pair_is_not_listed_as_without_wins() {
    let table = sylver::pairs(40, &Context::default().with_time(Duration::from_millis(100))).unwrap();
    assert!(table.stopped == Some(Stop::Time) && table.unfinished.contains(&[39, 40]));
    assert!(table.pairs.iter().all(|row| row.winning_moves.is_empty() == (row.pair == [2, 3])));
}

/// The semigroups are counted in OEIS A007323.
#[test]
fn the_census_counts_every_semigroup() {
    let census = sylver::census(24, false, &Context::default()).unwrap();
    let counts: Vec<u64> = census.rows.iter().map(|row| row.semigroups).collect();
    assert_eq!(counts[..16], [1, 2, 4, 7, 12, 23, 39, 67, 118, 204, 343, 592, 1001, 1693, 2857, 4806]);
    assert_eq!(counts[23], 282_828);
    assert_eq!(sylver::census(24, false, &Context::default().with_threads(3)).unwrap(), census);
}

/// The same source. From genus 33 on, some gaps lie beyond 64.
#[test]
#[ignore = "slow"]
fn the_census_reaches_genus_35() {
    let census = sylver::census(35, true, &Context::default().with_memory(4 << 30)).unwrap();
    assert_eq!(census.rows[34].semigroups, 66_687_201);
    let mut brute = Brute::default();
    for position in census.positions().filter(|position| position.frobenius > 63).take(50) {
        assert!(
            brute.is_lost(&Brute::gaps(&position.generators.into_iter().map(u64::from).collect::<Vec<_>>()))
        );
    }
}

#[test]
fn the_census_lists_just_the_p_positions_with_their_invariants() {
    let (census, mut brute) = (sylver::census(13, true, &Context::default()).unwrap(), Brute::default());
    let mut level = BTreeSet::from([vec![1usize]]);
    for row in &census.rows {
        let lost: BTreeSet<Vec<usize>> = level.iter().filter(|gaps| brute.is_lost(gaps)).cloned().collect();
        let listed: Vec<_> = census.positions().filter(|position| position.genus == row.genus).collect();
        let numbers = |position: &sylver::Listed| {
            position.generators.iter().map(|&number| number.into()).collect::<Vec<u64>>()
        };
        assert_eq!(
            listed.iter().map(|position| Brute::gaps(&numbers(position))).collect::<BTreeSet<_>>(),
            lost
        );
        assert_eq!(row.p_positions, lost.len() as u64);
        let values = listed.iter().map(|position| {
            let found = sylver::invariants(big(&numbers(position)), &Inquiry::default()).unwrap();
            assert_eq!(
                (found.generators.len(), found.kind),
                (position.generators.len(), Some(position.kind as usize))
            );
            [position.generators[0], position.frobenius, position.generators.len() as u32, position.kind]
        });
        let values: Vec<[u32; 4]> = values.collect();
        for (index, shares) in
            [&row.by.multiplicity, &row.by.frobenius, &row.by.embedding_dimension, &row.by.kind]
                .into_iter()
                .enumerate()
        {
            let count = |value| values.iter().filter(|values| values[index] == value).count() as u64;
            assert!(shares.iter().all(|share| share.p_positions == count(share.value)));
            assert_eq!(shares.iter().map(|share| share.semigroups).sum::<u64>(), level.len() as u64);
        }
        let children = |gaps: &Vec<usize>| {
            let is_generator = |number: usize| {
                (1..number).all(|part| gaps.contains(&part) || gaps.contains(&(number - part)))
            };
            (gaps[gaps.len() - 1] + 1..64)
                .filter(|&number| is_generator(number))
                .map(|number| [&gaps[..], &[number]].concat())
                .collect::<Vec<_>>()
        };
        level = level.iter().flat_map(children).collect();
    }
}

#[test]
fn a_census_out_of_memory_keeps_its_first_rows() {
    let census = sylver::census(40, false, &Context::default().with_memory(1 << 20)).unwrap();
    assert_eq!((census.stopped, census.rows[14].p_positions), (Some(Stop::Memory), 615));
}

/// *Winning Ways*, and OEIS A248380.
#[test]
fn openings() {
    let table = sylver::openings(36).unwrap();
    let those = |verdict| {
        table.rows().filter(|row| row.verdict == verdict).map(|row| row.opening).collect::<Vec<_>>()
    };
    assert_eq!(those(OpeningVerdict::Wins), [5, 7, 11, 13, 17, 19, 23, 29, 31]);
    assert_eq!(those(OpeningVerdict::Open), [16, 18, 24, 27, 32, 36]);
    for row in table.rows().skip(1).filter(|row| row.verdict == OpeningVerdict::Loses) {
        assert_eq!(
            solve(&format!("sylver {} {}", row.opening, row.reply.unwrap()), Wanted::None).outcome,
            Outcome::P
        );
    }
    let settled = [100, 1_000, 10_000].map(|to| sylver::openings(to).unwrap().settled);
    assert_eq!(settled.map(|settled| (settled.smooth, settled.primes)), [(20, 23), (40, 166), (67, 1_227)]);
    assert_eq!((settled[0].by_pattern, settled[0].by_proof), (0.43, 0.88));
}

#[test]
fn replies_are_answered_or_left_unknown() {
    let table = sylver::replies(8, 16, &Context::default()).unwrap();
    let wins: Vec<u64> =
        table.replies.iter().filter(|row| row.outcome == Outcome::P).map(|row| row.reply).collect();
    assert_eq!((wins, table.replies.len(), table.stopped), (vec![12, 14], 13, None));
    for row in table.replies.iter().filter(|row| row.outcome == Outcome::N) {
        assert_eq!(
            solve(&format!("sylver 8 {} {}", row.reply, row.answer.unwrap()), Wanted::None).outcome,
            Outcome::P
        );
    }
    let open = sylver::replies(16, 40, &Context::default().with_time(Duration::from_millis(200))).unwrap();
    assert_eq!((open.replies.last().unwrap().outcome, open.stopped), (Outcome::Unknown, Some(Stop::Time)));
}

#[test]
fn semigroups_at_the_edges() {
    let of = |numbers: &[u64]| {
        serde_json::to_value(sylver::invariants(big(numbers), &Inquiry::default()).unwrap()).unwrap()
    };
    assert_eq!((&of(&[0, 1, 5])["frobenius"], &of(&[1])["type"]), (&"-1".into(), &1.into()));
    assert!(
        of(&[4, 6])["frobenius"].is_null()
            && of(&[4, 6]).get("gaps").is_none()
            && of(&[4, 6])["stopped"].is_null()
    );
    assert_eq!(of(&(20_000..=21_000).collect::<Vec<_>>())["frobenius"], "399999");
    assert_eq!(of(&[3, u64::MAX - 1])["generators"], serde_json::json!([3, "18446744073709551614"]));
    let mut inquiry = Inquiry::default();
    inquiry.sums = big(&[1_000_000_014_000_000_047, 1_000_000_014_000_000_048]);
    let pair = sylver::invariants(big(&[1_000_000_007, 1_000_000_009]), &inquiry).unwrap();
    assert_eq!((pair.kind, pair.sums[0].is_sum, pair.sums[1].is_sum), (Some(1), Some(false), Some(true)));
    assert_eq!(
        pair.sums[1].terms.iter().map(|term| &term.times * &term.generator).sum::<BigUint>(),
        inquiry.sums[1]
    );
    let vast = sylver::invariants(big(&[10_000_000_019, 10_000_000_033, 30_000_000_061]), &inquiry).unwrap();
    assert!(vast.frobenius.is_none() && vast.stopped.is_some());
}

fn apery_of(numbers: Vec<BigUint>, member: u64) -> Result<sylver::Invariants, bouton::Error> {
    let mut inquiry = Inquiry::default();
    inquiry.apery_of = Some(member.into());
    sylver::invariants(numbers, &inquiry)
}

#[test]
fn apery_sets_of_other_members_at_the_edges() {
    assert_eq!(apery_of(big(&[1]), 3).unwrap().apery, Some(big(&[0, 1, 2])));
    // Selmer's formulas give the Frobenius number and the genus from the set of any member.
    let member = 100_003u64;
    let found =
        apery_of(vec![member.into(), 1_009u32.into(), BigUint::from(10u8).pow(7)], 2 * member).unwrap();
    let (set, n) = (found.apery.unwrap(), 2 * member);
    assert_eq!(Some((set.iter().max().unwrap() - n).into()), found.frobenius);
    assert_eq!(Some((set.iter().sum::<BigUint>() - n * (n - 1) / 2) / n), found.genus);
    let vast = BigUint::from(10u8).pow(1_000) + 1u8;
    let pair = || vec![2u8.into(), vast.clone()];
    assert_eq!(
        apery_of(pair(), 4).unwrap().apery.unwrap(),
        [0u8.into(), vast.clone(), 2u8.into(), &vast + 2u8]
    );
    for (numbers, member, cause) in [
        (big(&[5, 7]), 0, "above 0"),
        (big(&[5, 7]), 10_000_001, "at most 10,000,000"),
        (big(&[4, 6]), 10, "gcd is 1"),
        (big(&[10_000_000_019, 10_000_000_033, 30_000_000_061]), 12, "not in the semigroup"),
        (pair(), 1_000_000, "160 MiB"),
    ] {
        let error = apery_of(numbers, member).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_strip_marks_the_winning_moves() {
    use bouton::scene::State::{Gone, Live, Named};
    let position: bouton::Position = "sylver 5 7".parse().unwrap();
    let states: Vec<_> = position.figure().unwrap().rows[0][5..11].iter().map(|cell| cell.state).collect();
    assert_eq!(states, [Named, Live, Named, Live, Live, Gone]);
    let picture = position.picture(&solve("sylver 5 7", Wanted::All)).unwrap();
    // The winning move is filled in its own colour, and its number comes next.
    let after_fill = picture.split_once("#ffd166").unwrap().1;
    assert!(after_fill.lines().nth(1).unwrap().ends_with(">8</text>"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn the_apery_set_of_any_member_follows_its_definition(mut numbers in prop::collection::vec(2..16u64, 1..4), member in 1..70usize) {
        numbers.push(17);
        let (found, gaps) = (apery_of(big(&numbers), member as u64), Brute::gaps(&numbers));
        if gaps.contains(&member) {
            prop_assert!(found.unwrap_err().message().contains("not in the semigroup"));
        } else {
            let least = (0..member).map(|class| (class..).step_by(member).find(|number| !gaps.contains(number)).unwrap().into());
            prop_assert_eq!(found.unwrap().apery, Some(least.collect::<Vec<BigUint>>()));
        }
    }

    #[test]
    fn invariants_follow_their_definitions(numbers in prop::collection::vec(2..16u64, 1..5)) {
        let mut inquiry = Inquiry::default();
        inquiry.sums = big(&(0..100).collect::<Vec<_>>());
        let (found, gaps) = (sylver::invariants(big(&numbers), &inquiry).unwrap(), Brute::gaps(&numbers));
        for (number, sum) in found.sums.iter().enumerate() {
            prop_assert_eq!(sum.is_sum, Some(!gaps.contains(&number)));
            let total: BigUint = sum.terms.iter().map(|term| &term.times * &term.generator).sum();
            prop_assert_eq!(total, if gaps.contains(&number) { 0 } else { number }.into());
        }
        if found.gcd == 1u8.into() {
            let listed = |numbers: Vec<usize>| Some(numbers.into_iter().map(BigUint::from).collect::<Vec<_>>());
            let (largest, least) = (gaps[gaps.len() - 1], *numbers.iter().min().unwrap() as usize);
            let pseudo: Vec<usize> = gaps.iter().copied().filter(|gap| numbers.iter().all(|&number| !gaps.contains(&(gap + number as usize)))).collect();
            let apery = (0..least).map(|class| (class..).step_by(least).find(|number| !gaps.contains(number)).unwrap());
            prop_assert_eq!((found.symmetric, found.pseudo_symmetric), (Some(pseudo == [largest]), Some(largest % 2 == 0 && pseudo == [largest / 2, largest])));
            let positive = found.pseudo_frobenius.map(|all| all.iter().map(|one| one.to_biguint().unwrap()).collect());
            prop_assert_eq!((found.kind, positive), (Some(pseudo.len()), listed(pseudo)));
            prop_assert_eq!((found.apery, found.gaps), (listed(apery.collect()), listed(gaps)));
        }
    }
}
