//! The value of any green Hackenbush picture, and of all its moves, in time n log n (*Winning Ways*, ch. 7).
//!
//! By the fusion principle the vertices of a cycle may be fused into one, and each edge between them is then a loop
//! worth 1. That leaves a tree of *blocks*, joined by bridges. By the colon principle a bridge is worth one more than
//! the nim-sum of what it carries.
//!
//! Cutting an edge within a block changes its value by 1, unless that makes other edges bridges. Edges that do that to
//! each other form a *ring*, which the cut opens into two stalks.

use hashbrown::HashMap;
use num_traits::ToPrimitive;
use petgraph::unionfind::UnionFind;

use super::{GROUND, Hackenbush, stalks};
use crate::engine::{Context, Game, Meter, Moves, Valuation};
use crate::model::{Convention, Goal, Stats, Stop, Temper, Value};
use crate::util::words::{counted, shortened};

const NONE: u32 = u32::MAX;
/// About what the search, the rings and a list of moves need for each vertex and each edge.
const BYTES_EACH: usize = 64;

/// A vertex in a depth-first search from the ground.
#[derive(Clone, Copy)]
struct Visit {
    parent: u32,
    /// The edge from its parent.
    edge: u32,
    /// How many edges outside the tree lead from it or its descendants to above it. With none, its edge is a bridge.
    covers: i32,
    /// The nim-sum of all that it and its descendants in its block carry, with 1 for each edge there but its own.
    load: u32,
}

pub(super) struct Fused<'a> {
    game: &'a Hackenbush,
    /// In preorder, by which vertices are known here.
    visits: Vec<Visit>,
    /// The edges outside the tree, each with its ancestor and its descendant.
    back_edges: Vec<(u32, [u32; 2])>,
    /// Whether it is only stalks, which are Nim heaps in misère play too.
    is_bamboo: bool,
}

impl<'a> Fused<'a> {
    pub(super) fn new(game: &'a Hackenbush, context: &Context) -> Result<Self, Stop> {
        let (graph, mut meter) = (&*game.graph, Meter::new(context));
        context.check_memory(BYTES_EACH.saturating_mul(graph.vertices() + graph.edges().len()))?;
        let (mut visits, mut numbers) = (Vec::<Visit>::new(), vec![NONE; graph.vertices()]);
        let (mut stack, mut is_in_tree) =
            (vec![(GROUND as u32, NONE, NONE)], vec![false; graph.edges().len()]);
        let mut is_bamboo = true;
        while let Some((vertex, parent, edge)) = stack.pop() {
            meter.spend(16)?;
            if numbers[vertex as usize] == NONE {
                let number = visits.len() as u32;
                numbers[vertex as usize] = number;
                visits.push(Visit { parent, edge, covers: 0, load: 0 });
                is_in_tree.get_mut(edge as usize).into_iter().for_each(|mark| *mark = true);
                let before = stack.len();
                let onward = graph
                    .around(vertex as usize)
                    .filter(|&(edge, to)| game.standing[edge] && numbers[to] == NONE);
                stack.extend(onward.map(|(edge, to)| (to as u32, number, edge as u32)));
                is_bamboo &= number == 0 || stack.len() <= before + 1;
            }
        }
        let outside = game.standing.ones().filter(|&edge| !is_in_tree[edge]);
        let ends = |edge: usize| graph.ends(edge).map(|end| numbers[end]);
        let back_edges: Vec<_> = outside
            .map(|edge| (edge as u32, ends(edge)))
            .map(|(edge, [a, b])| (edge, [a.min(b), a.max(b)]))
            .collect();
        for &(_, [ancestor, descendant]) in &back_edges {
            visits[ancestor as usize].covers -= 1;
            visits[descendant as usize].covers += 1;
            visits[descendant as usize].load ^= 1;
        }
        for vertex in (1..visits.len()).rev() {
            let visit = visits[vertex];
            visits[visit.parent as usize].covers += visit.covers;
            visits[visit.parent as usize].load ^= visit.worth();
        }
        Ok(Self { game, visits, is_bamboo: is_bamboo && back_edges.is_empty(), back_edges })
    }

    /// The edges whose cut leaves this Grundy value.
    fn cuts_to(&self, value: u32, meter: &mut Meter) -> Result<Vec<bool>, Stop> {
        let (visits, mut is_cut) = (&self.visits, vec![false; self.game.standing.len()]);
        // For each vertex, the change in the value of its block that would leave the whole so, if any would.
        let mut changes = vec![Some(visits[0].load ^ value); visits.len()];
        for (vertex, visit) in visits.iter().enumerate().skip(1) {
            changes[vertex] = changes[visit.parent as usize];
            if visit.covers == 0 {
                let wanted = changes[vertex].map(|change| change ^ visit.worth());
                is_cut[visit.edge as usize] = wanted == Some(0);
                changes[vertex] = wanted.and_then(|worth| Some(worth.checked_sub(1)? ^ visit.load));
            }
        }
        for &(edge, [_, vertex]) in &self.back_edges {
            is_cut[edge as usize] = changes[vertex as usize] == Some(1);
        }
        for ((back_edge, covers), ring) in self.rings(meter)? {
            meter.spend(64 * ring.len() as u64)?;
            let mut edges: Vec<u32> = ring.iter().map(|&vertex| visits[vertex as usize].edge).collect();
            // The pieces between the edges of the ring, and below the last if the ring is closed from there.
            let mut below: Vec<u32> = ring.iter().map(|&vertex| visits[vertex as usize].load).collect();
            if covers == 1 {
                edges.push(self.back_edges[back_edge as usize].0);
                below.push(0);
            }
            let mut pieces: Vec<u32> = below.windows(2).map(|pair| pair[0] ^ pair[1] ^ 1).collect();
            let fused = pieces.iter().fold(edges.len() as u32 & 1, |sum, piece| sum ^ piece);
            let forward = stalks::values(&pieces);
            pieces.reverse();
            let opened = forward.into_iter().zip(stalks::values(&pieces).into_iter().rev());
            for (edge, (one, other)) in edges.into_iter().zip(opened) {
                is_cut[edge as usize] = changes[ring[0] as usize] == Some(fused ^ one ^ other);
            }
        }
        Ok(is_cut)
    }

    /// The vertices whose edges lie within blocks, from the ground outwards, by the ring of their edge. Two tree edges
    /// are of one ring just if the same edges cover them, and so if as many do and the one that ends deepest is the same.
    fn rings(&self, meter: &mut Meter) -> Result<HashMap<(u32, i32), Vec<u32>>, Stop> {
        let mut order: Vec<u32> = (0..self.back_edges.len() as u32).collect();
        order.sort_unstable_by_key(|&index| std::cmp::Reverse(self.back_edges[index as usize].1[0]));
        let mut deepest = vec![NONE; self.visits.len()];
        // Each set is a vertex whose edge is not yet covered, with those below it whose edges are.
        let (mut sets, mut tops) =
            (UnionFind::<u32>::new(self.visits.len()), Vec::from_iter(0..self.visits.len() as u32));
        for index in order {
            let [ancestor, descendant] = self.back_edges[index as usize].1;
            let mut top = tops[sets.find_mut(descendant) as usize];
            while top > ancestor {
                meter.spend(16)?;
                deepest[top as usize] = index;
                let parent = self.visits[top as usize].parent;
                let above = tops[sets.find_mut(parent) as usize];
                sets.union(top, parent);
                (tops[sets.find_mut(top) as usize], top) = (above, above);
            }
        }
        let mut rings = HashMap::<_, Vec<u32>>::new();
        for (vertex, visit) in (0..).zip(&self.visits).filter(|(_, visit)| visit.covers > 0) {
            rings.entry((deepest[vertex as usize], visit.covers)).or_default().push(vertex);
        }
        Ok(rings)
    }

    /// The values of the branches that meet only at the ground.
    fn branches(&self) -> impl Iterator<Item = u32> {
        let loops = self.back_edges.iter().filter(|(_, [_, descendant])| *descendant == 0).map(|_| 1);
        loops.chain(self.visits.iter().filter(|visit| visit.parent == 0).map(Visit::worth))
    }

    /// The edges of stalks whose cut meets a misère goal. Where no tall stalk is left, the values 0 and 1 change places.
    fn misere_cuts(&self, goal: &Goal, meter: &mut Meter) -> Result<Vec<bool>, Stop> {
        let value = goal.value.to_u32().unwrap_or(NONE);
        let (firm, fickle) = (self.cuts_to(value, meter)?, self.cuts_to(value ^ 1, meter)?);
        let tall = self.branches().filter(|&height| height > 1).count();
        let (mut is_cut, mut height, mut left) = (firm, 0, 0);
        // In preorder, the edges of each stalk follow each other from the ground.
        for visit in &self.visits[1..] {
            (height, left) = if visit.parent == 0 { (visit.worth(), 0) } else { (height, left + 1) };
            if left <= 1 && tall == usize::from(height > 1) {
                is_cut[visit.edge as usize] = fickle[visit.edge as usize];
            }
        }
        Ok(is_cut)
    }
}

impl Visit {
    /// What it adds to the load of its parent.
    fn worth(&self) -> u32 {
        if self.covers == 0 { self.load + 1 } else { self.load ^ 1 }
    }
}

impl Valuation for Fused<'_> {
    fn value(&self) -> Value {
        let temper = match self.is_bamboo {
            true if self.branches().any(|height| height > 1) => Temper::Firm,
            true => Temper::Fickle,
            false => Temper::Wild,
        };
        Value { grundy: self.visits[0].load.into(), temper }
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let mut meter = Meter::new(context);
        let is_cut = match goal.convention {
            Convention::Normal => self.cuts_to(goal.value.to_u32().unwrap_or(NONE), &mut meter),
            Convention::Misere => self.misere_cuts(&goal, &mut meter),
        };
        let is_cut = match is_cut {
            Ok(is_cut) => is_cut,
            Err(stop) => return Box::new(std::iter::once(Err(stop))),
        };
        Box::new(self.game.cuttable().filter(move |&edge| is_cut[edge]).map(move |edge| {
            meter.spend(16 * self.game.standing.len() as u64).map(|()| self.game.made(self.game.cut(edge)).0)
        }))
    }

    fn explain(&self, convention: Convention) -> String {
        let values = shortened(&itertools::join(self.branches().take(60), ", "), 100);
        let sum = match self.branches().count() {
            0 => return "No edge is left.".to_owned(),
            1 => format!("The one branch on the ground has the value {values}."),
            _ => format!(
                "The branches on the ground have the values {values}, whose nim-sum is {}.",
                self.visits[0].load
            ),
        };
        if self.is_bamboo {
            let misere = " In misère play the player to move loses where that is 0, unless no stalk is taller than 1: then \
                          they lose where it is 1.";
            return format!(
                "Each stalk is a Nim heap of its height. {sum}{}",
                if convention == Convention::Misere { misere } else { "" }
            );
        }
        let colon = "By the colon principle, an edge that is on no cycle is worth one more than the nim-sum of what it carries.";
        let on_cycles = self.back_edges.len() + self.visits.iter().filter(|visit| visit.covers > 0).count();
        match on_cycles as u64 {
            0 => format!("{colon} {sum}"),
            edges => format!(
                "By the fusion principle, the vertices of a cycle may be fused into one, which turns {} here into loops \
                 that are worth 1 each. {colon} {sum}",
                counted(edges, "edge")
            ),
        }
    }

    fn stats(&self) -> Stats {
        Stats::default()
    }

    fn held_bytes(&self) -> usize {
        size_of_val(&*self.visits) + size_of_val(&*self.back_edges)
    }
}
