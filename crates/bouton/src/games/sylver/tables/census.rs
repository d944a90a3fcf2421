//! The P-positions among all semigroups of each genus.
//!
//! Each semigroup is the child of the one that also holds its Frobenius number. Walking that tree depth
//! first, with the largest generator removed first, meets every semigroup after all that contain it. So one
//! walk and one set of P-positions decide them all. Sets are masks of their members.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::super::automaton::{gaps, with_multiples};
use super::check_range;
use crate::engine::archive::{Journal, Reader};
use crate::engine::{Context, Meter};
use crate::games::sylver::checkpoint::CENSUS;
use crate::model::{Error, Stop};

/// A walk is done first for each genus that is a multiple of this less, so that a stop leaves a table.
const STAGE: usize = 5;

/// The semigroups of one genus that have one value of an invariant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Share {
    /// That value.
    pub value: u32,
    /// How many there are.
    pub semigroups: u64,
    /// How many of them are P.
    pub p_positions: u64,
}

/// The semigroups of one genus by each invariant, in ascending order of its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Breakdown {
    /// By the least generator.
    pub multiplicity: Vec<Share>,
    /// By the largest gap.
    pub frobenius: Vec<Share>,
    /// By the number of minimal generators.
    pub embedding_dimension: Vec<Share>,
    /// By the number of pseudo-Frobenius numbers.
    #[serde(rename = "type")]
    pub kind: Vec<Share>,
}

/// The semigroups of one genus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct GenusRow {
    /// Their number of gaps.
    pub genus: u32,
    /// How many there are.
    pub semigroups: u64,
    /// How many of them are P.
    pub p_positions: u64,
    /// The same by each invariant.
    pub by: Breakdown,
}

/// One P-position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Listed {
    /// Its number of gaps.
    pub genus: u32,
    /// Its largest gap.
    pub frobenius: u32,
    /// Its number of pseudo-Frobenius numbers.
    #[serde(rename = "type")]
    pub kind: u32,
    /// Its minimal generators, in ascending order.
    pub generators: Vec<u32>,
}

/// The P-positions of each genus from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Census {
    /// As far as they were finished.
    pub rows: Vec<GenusRow>,
    /// Why not all were, if so.
    pub stopped: Option<Stop>,
    #[serde(skip)]
    losing: Vec<u128>,
}

/// A row as the stored format has it: the genus, its two counts, and those by each invariant.
#[derive(Serialize, Deserialize)]
pub(crate) struct RowV1(u32, u64, u64, [Vec<(u32, u64, u64)>; 4]);

impl RowV1 {
    fn of(row: &GenusRow) -> Self {
        let Breakdown { multiplicity, frobenius, embedding_dimension, kind } = &row.by;
        let stored = |share: &Share| (share.value, share.semigroups, share.p_positions);
        let by = [multiplicity, frobenius, embedding_dimension, kind]
            .map(|shares| shares.iter().map(stored).collect());
        Self(row.genus, row.semigroups, row.p_positions, by)
    }

    fn into_row(self) -> GenusRow {
        let Self(genus, semigroups, p_positions, by) = self;
        let share = |(value, semigroups, p_positions)| Share { value, semigroups, p_positions };
        let [multiplicity, frobenius, embedding_dimension, kind] =
            by.map(|shares| shares.into_iter().map(share).collect());
        GenusRow {
            genus,
            semigroups,
            p_positions,
            by: Breakdown { multiplicity, frobenius, embedding_dimension, kind },
        }
    }
}

pub(crate) fn stored_tables(reader: &mut Reader<Vec<RowV1>>) -> impl Iterator<Item = Vec<GenusRow>> {
    reader.map(|table| table.into_iter().map(RowV1::into_row).collect())
}

impl Census {
    /// The largest genus whose generators fit the masks.
    pub(crate) const LARGEST_GENUS: u64 = 42;

    /// The P-positions, if they were asked for: by genus, and then by their smallest members.
    pub fn positions(&self) -> impl Iterator<Item = Listed> {
        self.losing.iter().map(|&members| {
            let positive = members & !1;
            let generators =
                gaps(!positive).fold(positive, |generators, member| generators & !(positive << member));
            let Node { frobenius, kind, .. } = Node::new(members, generators);
            Listed { genus: members.count_zeros(), frobenius, kind, generators: gaps(!generators).collect() }
        })
    }
}

/// Counts the P-positions of each genus up to this one, and with `list` keeps them too.
pub fn census(genus: u64, list: bool, context: &Context) -> Result<Census, Error> {
    check_range("the genus", genus, 1..=Census::LARGEST_GENUS)?;
    let mut census = Census { rows: Vec::new(), stopped: None, losing: Vec::new() };
    // A walk cannot be taken up in the middle, so only finished tables are kept.
    let mut journal = Journal::<Vec<RowV1>>::open(context, || Some(CENSUS.on("sylver")));
    let stored = journal
        .as_mut()
        .filter(|_| !list)
        .and_then(|journal| stored_tables(&mut journal.earlier).max_by_key(Vec::len));
    census.rows.extend(stored.into_iter().flatten().take(genus as usize));
    for last in
        (census.rows.len() + 1..=genus as usize).filter(|last| (genus as usize - last).is_multiple_of(STAGE))
    {
        context.report(format!("to genus {last}"));
        let context = context.without_memory(16 * census.losing.len());
        let mut walk = Walk {
            last,
            list,
            losing: HashSet::new(),
            counts: vec![[[[0; 2]; 128]; 4]; last],
            meter: Meter::new(&context),
            context,
        };
        // {2,3} is the root: without a move, and so P.
        if let Err(stop) = walk.visit(Node::new(!0b10, 0b1100), 1, Known { win: None, lost: 0 }) {
            census.stopped = Some(stop);
            break;
        }
        census.rows = (1..).zip(&walk.counts).map(row).collect();
        journal.iter_mut().for_each(|journal| journal.add(&census.rows.iter().map(RowV1::of).collect()));
        if list {
            census.losing = walk.losing.into_iter().collect();
            census.losing.sort_unstable_by_key(|members| (members.count_zeros(), !members.reverse_bits()));
        }
    }
    Ok(census)
}

/// For each invariant and each value of it, the N-positions and the P-positions.
type Counts = [[[u64; 2]; 128]; 4];

fn row((genus, counts): (u32, &Counts)) -> GenusRow {
    let [multiplicity, frobenius, embedding_dimension, kind] = counts.map(|counts| {
        let shares = (0..).zip(counts).map(|(value, [won, lost])| Share {
            value,
            semigroups: won + lost,
            p_positions: lost,
        });
        shares.filter(|share| share.semigroups > 0).collect::<Vec<Share>>()
    });
    GenusRow {
        genus,
        semigroups: kind.iter().map(|share| share.semigroups).sum(),
        p_positions: kind.iter().map(|share| share.p_positions).sum(),
        by: Breakdown { multiplicity, frobenius, embedding_dimension, kind },
    }
}

#[derive(Clone, Copy)]
struct Node {
    members: u128,
    generators: u128,
    frobenius: u32,
    kind: u32,
}

impl Node {
    fn new(members: u128, generators: u128) -> Self {
        let pseudo = gaps(!generators).fold(!members, |pseudo, generator| pseudo & !(!members >> generator));
        Self { members, generators, frobenius: (!members).ilog2(), kind: pseudo.count_ones() }
    }

    /// The members once a gap is named. Most semigroups have all their gaps in one word, which is far quicker.
    #[inline(always)]
    fn after(self, named: u32) -> u128 {
        if self.frobenius >= 64 {
            return with_multiples(self.members, named);
        }
        let add = |members: u64, doublings: u32| members | members.unbounded_shl(named << doublings);
        u128::MAX << 64 | u128::from((0..5).fold(self.members as u64, add))
    }

    /// Without a generator above its Frobenius number.
    fn without(self, removed: u32) -> Self {
        let (members, least) = (self.members & !(1 << removed), self.generators.trailing_zeros());
        let generators = if removed == least {
            ((1 << (least + 1)) - 1) << (least + 1)
        } else {
            // No generator exceeds the Frobenius number plus the least, so only that one can be new.
            let (new, positive) = (removed + least, members & !1);
            let is_sum = positive.reverse_bits() >> (127 - new) & positive != 0;
            self.generators & !(1 << removed) | u128::from(!is_sum) << new
        };
        Self::new(members, generators)
    }
}

/// What is known of a semigroup's moves.
#[derive(Clone, Copy)]
struct Known {
    win: Option<u32>,
    /// Moves that lose.
    lost: u128,
}

struct Walk {
    last: usize,
    list: bool,
    losing: HashSet<u128>,
    counts: Vec<Counts>,
    meter: Meter,
    context: Context,
}

impl Walk {
    /// A move that rules out the Frobenius number leaves what it left in the parent, and fares as it did there.
    fn decide(&self, node: Node, parent: Known) -> Known {
        let ruling_out = node.members.reverse_bits() >> (127 - node.frobenius);
        let lost = parent.lost & ruling_out;
        let win = match parent.win {
            None => Some(node.frobenius).filter(|&named| named > 1),
            Some(win) if node.after(win) >> node.frobenius & 1 == 1 => Some(win),
            _ => {
                let win =
                    gaps(node.members | lost | 0b10).find(|&named| self.losing.contains(&node.after(named)));
                return Known { win, lost: lost | win.map_or(u128::MAX, |win| (1 << win) - 1) };
            }
        };
        Known { win, lost: lost & !(1 << node.frobenius) }
    }

    fn visit(&mut self, node: Node, genus: usize, parent: Known) -> Result<(), Stop> {
        self.meter.spend(30)?;
        let known = self.decide(node, parent);
        let is_losing = known.win.is_none();
        let values =
            [node.generators.trailing_zeros(), node.frobenius, node.generators.count_ones(), node.kind];
        for (counts, value) in self.counts[genus - 1].iter_mut().zip(values) {
            counts[value as usize][usize::from(is_losing)] += 1;
        }
        if is_losing && (genus < self.last || self.list) {
            if self.losing.len() == self.losing.capacity() {
                // The set and its successor, twice as large, are both held for a moment.
                self.context.check_memory(60 * self.losing.len())?;
            }
            self.losing.insert(node.members);
        }
        let mut removable =
            if genus < self.last { node.generators >> node.frobenius << node.frobenius } else { 0 };
        while let Some(removed) = removable.checked_ilog2() {
            removable ^= 1 << removed;
            self.visit(node.without(removed), genus + 1, known)?;
        }
        Ok(())
    }
}
