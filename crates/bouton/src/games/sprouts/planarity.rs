//! Whether regions with given boundaries can be drawn on paper.
//!
//! Take each boundary and each spot as a vertex, and each corner as an edge between the two. The order of the edges at
//! a vertex is given, up to its mirror image. Walk round a spanning tree: the graph is plane just if no two of the other
//! edges are met in alternation. Whether two alternate is an affine function of which vertices are mirrored, so the
//! question is a set of linear equations modulo 2.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

/// Each boundary is its region and its spots in order. Gives the boundaries to reverse for a drawing, if there is one.
pub(super) fn reversals(boundaries: &[(usize, Vec<usize>)]) -> Option<Vec<bool>> {
    let spots = boundaries.iter().flat_map(|(_, spots)| spots).max().map_or(0, |last| last + 1);
    // The edges at each vertex. Edge 2n leaves a boundary, and edge 2n + 1 is the way back.
    let mut around = vec![Vec::new(); boundaries.len() + spots];
    let (mut starts, mut joined, mut is_in_tree) =
        (Vec::new(), UnionFind::<usize>::new(2 * boundaries.len() + spots), Vec::new());
    for (boundary, (_, corners)) in boundaries.iter().enumerate() {
        for spot in corners {
            let ends = [boundary, boundaries.len() + spot];
            for end in ends {
                around[end].push(starts.len());
                starts.push(end);
            }
            is_in_tree.push(joined.union(ends[0], ends[1]));
        }
    }
    // The boundaries of a region belong to different drawings, and drawings lie within each other as a tree branches.
    let first_of = |region| boundaries.iter().position(|(own, _)| *own == region).unwrap_or(0);
    let mut within = boundaries
        .iter()
        .enumerate()
        .map(|(boundary, &(region, _))| (boundary, around.len() + first_of(region)));
    if !within.all(|(boundary, region)| joined.union(boundary, region)) {
        return None;
    }
    let chords = is_in_tree.iter().positions(|is_in_tree| !is_in_tree).collect_vec();
    let alternations = |mirrored: Option<usize>| {
        let times = tour(&around, &starts, &is_in_tree, mirrored);
        let is_between = |chord: usize, edge: usize| {
            (times[2 * chord] < times[edge]) != (times[2 * chord + 1] < times[edge])
        };
        chords
            .iter()
            .tuple_combinations()
            .map(|(&one, &other)| is_between(one, 2 * other) != is_between(one, 2 * other + 1))
            .collect_vec()
    };
    let (plain, unknowns) = (alternations(None), around.len());
    let mut equations = vec![FixedBitSet::with_capacity(unknowns + 1); plain.len()];
    for vertex in (0..unknowns).filter(|&vertex| around[vertex].len() > 2) {
        let changes =
            alternations(Some(vertex)).into_iter().zip(&plain).map(|(after, &before)| after != before);
        equations.iter_mut().zip(changes).for_each(|(equation, changes)| equation.set(vertex, changes));
    }
    equations.iter_mut().zip(plain).for_each(|(equation, alternates)| equation.set(unknowns, alternates));
    solve(equations, unknowns)
        .map(|mirrored| (0..boundaries.len()).map(|boundary| mirrored[boundary]).collect())
}

/// When each edge is met on a walk round the trees, with one vertex mirrored.
fn tour(around: &[Vec<usize>], starts: &[usize], is_in_tree: &[bool], mirrored: Option<usize>) -> Vec<usize> {
    let next = |edge: usize| {
        let last = if is_in_tree[edge / 2] { edge ^ 1 } else { edge };
        let edges = &around[starts[last]];
        let step = if mirrored == Some(starts[last]) { edges.len() - 1 } else { 1 };
        edges[(edges.iter().position(|&it| it == last).unwrap_or(0) + step) % edges.len()]
    };
    let (mut times, mut clock) = (vec![0; starts.len()], 0);
    for first in 0..starts.len() {
        let mut edge = first;
        while times[edge] == 0 {
            clock += 1;
            times[edge] = clock;
            edge = next(edge);
        }
    }
    times
}

/// By Gaussian elimination. The last bit of an equation is its constant.
fn solve(equations: Vec<FixedBitSet>, unknowns: usize) -> Option<FixedBitSet> {
    let mut pivots: Vec<Option<FixedBitSet>> = vec![None; unknowns];
    for mut equation in equations {
        while let Some(first) = equation.minimum() {
            match pivots.get_mut(first)? {
                Some(pivot) => equation.symmetric_difference_with(pivot),
                free => {
                    *free = Some(equation);
                    break;
                }
            }
        }
    }
    let mut solution = FixedBitSet::with_capacity(unknowns + 1);
    solution.insert(unknowns);
    for (unknown, pivot) in pivots.iter().enumerate().rev() {
        let is_set = pivot.as_ref().is_some_and(|pivot| pivot.intersection_count(&solution) % 2 == 1);
        solution.set(unknown, is_set);
    }
    Some(solution)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::util::rng::SeededRng;

    /// By Euler's formula, for boundaries that hang together and spots that each have two corners.
    fn is_plane(rings: &[Vec<usize>]) -> bool {
        let corners = rings
            .iter()
            .enumerate()
            .flat_map(|(ring, spots)| (0..spots.len()).map(move |at| (ring, at)))
            .collect_vec();
        let next = |&(ring, at): &(usize, usize)| {
            let is_twin = |&&(other, place): &&(usize, usize)| {
                (other, place) != (ring, at) && rings[other][place] == rings[ring][at]
            };
            corners.iter().find(is_twin).map(|&(ring, at)| (ring, (at + 1) % rings[ring].len()))
        };
        let least =
            |&corner: &(usize, usize)| std::iter::successors(Some(corner), next).take(corners.len()).min();
        rings.len() + corners.iter().map(least).unique().count() == corners.len() / 2 + 2
    }

    #[test]
    fn it_agrees_with_trying_every_mirror_image() {
        let (mut rng, mut verdicts) = (SeededRng::of(7, 0), [0; 2]);
        for _ in 0..1500 {
            let count = 2 + rng.index(5);
            let mut rings = vec![Vec::new(); count];
            for spot in 0..count - 1 + rng.index(7) {
                let ends = if spot + 1 < count {
                    [spot + 1, rng.index(spot + 1)]
                } else {
                    [rng.index(count), rng.index(count)]
                };
                ends.into_iter().for_each(|ring| rings[ring].push(spot));
            }
            rings.iter_mut().for_each(|ring| rng.shuffle(ring));
            let mirrored = |is_reversed: &dyn Fn(usize) -> bool| {
                let ring = |at: usize| {
                    if is_reversed(at) {
                        rings[at].iter().rev().copied().collect()
                    } else {
                        rings[at].clone()
                    }
                };
                (0..count).map(ring).collect_vec()
            };
            let can_be_drawn = (0..1 << count).any(|choice| is_plane(&mirrored(&|at| choice >> at & 1 == 1)));
            let found = super::reversals(&rings.iter().cloned().enumerate().collect_vec());
            assert_eq!(found.is_some(), can_be_drawn, "{rings:?}");
            assert!(found.is_none_or(|found| is_plane(&mirrored(&|at| found[at]))), "{rings:?}");
            verdicts[usize::from(can_be_drawn)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
    }
}
