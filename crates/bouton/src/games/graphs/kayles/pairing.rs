//! Pairing: a symmetry that swaps the vertices in pairs, so that every move can be answered by its image.
//!
//! That works if no vertex is its own image or next to it. The image of a move is then still there after the move, and
//! both together leave a graph with the same symmetry.

use itertools::Itertools;

use super::super::symmetry::automorphisms;
use super::{Rule, Simple};

/// More finds pairings in graphs with very many symmetries, and delays each search a little.
const MAX_AUTOMORPHISMS: usize = 256;

pub(super) struct Pairing {
    /// The move that must be made first, which removes all that spoils the pairing.
    pub opening: Option<[u32; 2]>,
    is_reversal: bool,
}

impl Pairing {
    /// One that needs no opening, if there is one.
    pub(super) fn find(simple: &Simple) -> Option<Self> {
        let count = simple.vertices();
        // Turning a board by half a circle reverses the order of its cells. Large graphs get only these first two.
        let reversal = (0..count).rev().collect_vec();
        let (ring, half) = ((count / 2).max(1), count / 4);
        let two_rings = count
            .is_multiple_of(4)
            .then(|| (0..count).map(|it| it / ring * ring + (it + half) % ring).collect());
        let mut edges = simple.edges().collect_vec();
        edges.sort_unstable();
        let others =
            std::iter::once_with(|| automorphisms(&vec![0; count as usize], &edges, MAX_AUTOMORPHISMS))
                .flatten();
        let mut with_opening = None;
        for (index, images) in [reversal].into_iter().chain(two_rings).chain(others).enumerate() {
            match opening(simple, &edges, &images) {
                Some(None) => return Some(Self { opening: None, is_reversal: index == 0 }),
                Some(opening) => _ = with_opening.get_or_insert(Self { opening, is_reversal: index == 0 }),
                None => {}
            }
        }
        with_opening
    }

    pub(super) fn explain(&self, [vertex, whole]: [&str; 2], opening: Option<&str>) -> String {
        let symmetry = match self.is_reversal {
            true if whole == "board" => "Turning the board by half a circle".to_owned(),
            true => format!(
                "Matching the first {vertex} with the last, the second with the last but one, and so on,"
            ),
            false => format!("A symmetry of the {whole}"),
        };
        let pairs = format!("{symmetry} pairs each {vertex} with another that is not next to it.");
        match opening {
            None => format!("{pairs} The second player wins by answering every move with its image."),
            Some(opening) => format!(
                "After {opening}, what is left is symmetric. {pairs} The first player then wins by answering every move with its image."
            ),
        }
    }
}

/// Whether a permutation gives a pairing, and after which move. The edges are sorted, each with its lower end first.
fn opening(simple: &Simple, edges: &[[u32; 2]], images: &[u32]) -> Option<Option<[u32; 2]>> {
    let image = |vertex: u32| images[vertex as usize];
    let is_edge = |one: u32, other: u32| edges.binary_search(&[one.min(other), one.max(other)]).is_ok();
    let is_involution = (0..simple.vertices()).all(|vertex| image(image(vertex)) == vertex);
    if !is_involution {
        return None;
    }
    let spoilers =
        (0..simple.vertices()).filter(|&it| image(it) == it || is_edge(it, image(it))).collect_vec();
    let opening = match (simple.rule, &spoilers[..]) {
        (_, []) => Some(None),
        (Rule::Arc, &[one, other]) => is_edge(one, other).then_some(Some([one, other])),
        (Rule::Arc, _) => None,
        (Rule::Node, _) => {
            let removes_all = |&&fixed: &&u32| {
                image(fixed) == fixed && spoilers.iter().all(|&it| it == fixed || is_edge(it, fixed))
            };
            spoilers.iter().find(removes_all).map(|&fixed| Some([fixed; 2]))
        }
    };
    opening.filter(|_| edges.iter().all(|&[one, other]| is_edge(image(one), image(other))))
}
