//! The moves of a sheet, with their names and the positions that they leave.

use std::collections::HashMap;

use itertools::Itertools;

use super::super::{BOUNDARY_END, LAND_END, OUTER, REGION_END, Sprouts, lands};
use super::Sheet;
use super::map::Stroke;
use crate::engine::Game;

#[derive(Clone)]
pub(super) struct Choice {
    pub name: String,
    pub spots: [usize; 2],
    pub stroke: Stroke,
    pub leaves: Sprouts,
}

/// A *ring* is the land `AB.}AB.}`. It has one move, as `22.}` has, and forms do not always keep the two apart.
pub(super) fn without_rings(position: &Sprouts) -> Sprouts {
    const PAIR: [u8; 5] = [2, 2, BOUNDARY_END, REGION_END, LAND_END];
    const REGION: [u8; 4] = [OUTER.start, OUTER.start + 1, BOUNDARY_END, REGION_END];
    let is_ring = |land: &[u8]| land.len() == 9 && land.chunks_exact(4).all(|region| region == REGION);
    Sprouts::of_lands(lands(&position.0).map(|land| if is_ring(land) { &PAIR } else { land }))
}

impl Sheet {
    /// The forms that the position's own moves leave, by which hints and matchboxes know those moves.
    pub(super) fn known_options(&self) -> HashMap<Sprouts, Vec<Sprouts>> {
        self.0.position.moves().map(|(_, to)| (without_rings(&to), to)).into_group_map()
    }

    /// The known form of what a line leaves.
    pub(super) fn leaves(&self, stroke: &Stroke, known: &HashMap<Sprouts, Vec<Sprouts>>) -> Sprouts {
        self.0
            .map
            .after(stroke)
            .position(|form| known.get(&without_rings(form))?.iter().min_by_key(|&it| it != form).cloned())
    }

    /// For each two spots, one line to each position that joining them can leave.
    pub(super) fn choices(&self) -> &[Choice] {
        self.0.choices.get_or_init(|| {
            let (map, known) = (&self.0.map, self.known_options());
            let choice = |stroke: Stroke| {
                let [from, to] = map.corners(&stroke).map(|corner| corner.spot);
                let fewer = map
                    .sides(&stroke)
                    .into_iter()
                    .flatten()
                    .min_by_key(|side| (side.len(), side.clone()))
                    .unwrap_or_default();
                let leaves = self.leaves(&stroke, &known);
                (
                    (fewer.len(), fewer),
                    Choice { name: String::new(), spots: [from.min(to), from.max(to)], stroke, leaves },
                )
            };
            let all = map
                .strokes()
                .into_iter()
                .map(choice)
                .sorted_by(|a, b| (a.1.spots, &a.0).cmp(&(b.1.spots, &b.0)));
            let mut choices =
                all.unique_by(|(_, choice)| (choice.spots, choice.leaves.clone())).collect_vec();
            // Each known form needs a line of its own, though it may differ from another only by a ring.
            for (plain, form) in known
                .iter()
                .flat_map(|(plain, forms)| forms.iter().map(move |form| (plain, form)))
                .sorted_by_key(|(_, form)| &form.0)
            {
                if choices.iter().all(|(_, choice)| choice.leaves != *form)
                    && let Some(twin) =
                        choices.iter().position(|(_, choice)| without_rings(&choice.leaves) == *plain)
                {
                    let leaves = choices[twin].1.leaves.clone();
                    match choices
                        .iter()
                        .rposition(|(_, choice)| choice.leaves == leaves)
                        .filter(|&last| last != twin)
                    {
                        Some(spare) => choices[spare].1.leaves = form.clone(),
                        None => choices.insert(
                            twin + 1,
                            (
                                choices[twin].0.clone(),
                                Choice { leaves: form.clone(), ..choices[twin].1.clone() },
                            ),
                        ),
                    }
                }
            }
            for same_ends in choices.chunk_by_mut(|a, b| a.1.spots == b.1.spots) {
                let is_alone = same_ends.len() == 1;
                for alike in same_ends.chunk_by_mut(|a, b| a.0 == b.0) {
                    for (way, ((_, around), choice)) in (1..).zip(alike) {
                        let name = self.name(choice.spots, if is_alone { &[] } else { around });
                        choice.name = if way == 1 { name } else { format!("{name} way {way}") };
                    }
                }
            }
            choices.into_iter().map(|(_, choice)| choice).collect()
        })
    }

    pub(super) fn name(&self, spots: [usize; 2], inside: &[usize]) -> String {
        let ends = self.numbers(&spots).join("-");
        if inside.is_empty() { ends } else { format!("{ends} around {}", self.numbers(inside).join(" ")) }
    }
}
