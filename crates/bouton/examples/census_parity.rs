//! Measures why Sylver Coinage has more P-positions of odd genus than of even genus. `docs/sylver-census.md` explains
//! the columns.
//!
//! `cargo run --release --example census_parity 30`

use std::collections::HashSet;

use bouton::{Context, sylver};

/// A semigroup as the mask of its members. Up to this genus, all its gaps fit.
type Members = u64;
const LARGEST_GENUS: u32 = 31;

fn ones(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        least
    })
}

fn after(members: Members, named: u32) -> Members {
    (0..6).fold(members, |members, doublings| members | members.unbounded_shl(named << doublings))
}

/// Those whose Frobenius number is one of this one's generators.
fn children(members: Members) -> impl Iterator<Item = Members> {
    let (positive, frobenius) = (members & !1, (!members).ilog2());
    let generators = ones(positive).fold(positive, |generators, member| generators & !(positive << member));
    ones(generators >> frobenius << frobenius).map(move |removed| members ^ 1 << removed)
}

/// The semigroups of one genus and one depth.
#[derive(Clone, Copy, Default)]
struct Tally {
    semigroups: f64,
    lost: f64,
    /// Those that no move wins which removes several gaps.
    calm: f64,
    small_moves: f64,
    /// How many would be P, if each move that removes one gap won by chance.
    expected: f64,
}

impl Tally {
    fn add(self, other: Self) -> Self {
        Self {
            semigroups: self.semigroups + other.semigroups,
            lost: self.lost + other.lost,
            calm: self.calm + other.calm,
            small_moves: self.small_moves + other.small_moves,
            expected: self.expected + other.expected,
        }
    }

    /// One semigroup. `chance` is the share of P-positions in the genus before.
    fn of(members: Members, losing: &HashSet<Members>, chance: f64) -> Self {
        let options = ones(!members & !0b10).map(|named| after(members, named));
        let (small, large): (Vec<_>, Vec<_>) =
            options.partition(|option| (option ^ members).is_power_of_two());
        let calm = f64::from(!large.iter().any(|option| losing.contains(option)));
        let expected = calm * (1.0 - chance).powi(small.len() as i32);
        Self {
            semigroups: 1.0,
            lost: losing.contains(&members).into(),
            calm,
            small_moves: small.len() as f64,
            expected,
        }
    }

    fn print(&self, genus: u32, depth: &str) {
        let [lost, calm, expected] =
            [self.lost, self.calm, self.expected].map(|part| 100.0 * part / self.semigroups);
        let (count, small_moves) = (self.semigroups, self.small_moves / self.semigroups);
        println!(
            "| {genus} | {depth} | {count} | {lost:.1}% | {calm:.1}% | {small_moves:.1} | {expected:.1}% |"
        );
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let last: u32 = std::env::args().nth(1).map_or(Ok(24), |genus| genus.parse())?;
    if !(8..=LARGEST_GENUS).contains(&last) {
        return Err(format!("give a genus from 8 to {LARGEST_GENUS}").into());
    }
    let census = sylver::census(last.into(), true, &Context::default())?;
    if let Some(stop) = &census.stopped {
        return Err(stop.to_string().into());
    }
    let losing: HashSet<Members> =
        census.positions().map(|listed| listed.generators.into_iter().fold(1, after)).collect();
    println!(
        "| Genus | Depth | Semigroups | P | Calm | Small moves | P by chance |\n|--:|---|--:|--:|--:|--:|--:|"
    );
    let (mut level, mut before) = (vec![!0b10], [Tally::default(); 3]);
    for genus in 2..=last {
        level = level.into_iter().flat_map(children).collect();
        let mut tallies = [Tally::default(); 3];
        for &members in &level {
            let depth = ((!members).ilog2() / (members & !1).trailing_zeros()).clamp(1, 3) as usize - 1;
            let chance = before[depth].lost / before[depth].semigroups.max(1.0);
            tallies[depth] = tallies[depth].add(Tally::of(members, &losing, chance));
        }
        if genus + 1 >= last {
            tallies
                .iter()
                .zip(["up to 2", "3", "4 or more"])
                .for_each(|(tally, depth)| tally.print(genus, depth));
            tallies.into_iter().fold(Tally::default(), Tally::add).print(genus, "any");
        }
        before = tallies;
    }
    Ok(())
}
