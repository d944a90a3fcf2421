use std::collections::HashSet;

use itertools::Itertools;

use super::super::{BOUNDARY_END, LAND_END, REGION_END, Sprouts};
use super::Sheet;
use super::paper::{Point, turn};
use crate::engine::Game;
use crate::util::rng::SeededRng;

fn start(spots: usize) -> Sprouts {
    Sprouts([[0, BOUNDARY_END].repeat(spots), vec![REGION_END, LAND_END]].concat().into())
}

/// No two segments cross, and the lines lie round each spot and each boundary lies in each region as the map says.
fn assert_is_drawn(sheet: &Sheet) {
    let paper = sheet.paper().unwrap_or_else(|| panic!("{sheet} is not drawn"));
    let segments =
        paper.lines.iter().flat_map(|line| paper.path(line).into_iter().tuple_windows()).collect_vec();
    for (&(a, b), &(c, d)) in segments.iter().tuple_combinations() {
        assert!(
            turn(a, b, c) * turn(a, b, d) >= 0.0 || turn(c, d, a) * turn(c, d, b) >= 0.0,
            "lines cross in {sheet}"
        );
    }
    let angle = |from: Point, to: Point| (to[1] - from[1]).atan2(to[0] - from[0]);
    let heading = |dart: usize| angle(paper.dart(dart)[0], paper.dart(dart)[1]);
    for region in &sheet.0.map.regions {
        for boundary in region {
            let darts = boundary.iter().filter_map(|corner| corner.leaving).collect_vec();
            for (&arriving, &leaving) in darts.iter().circular_tuple_windows() {
                let there =
                    (0..2 * paper.lines.len()).filter(|&dart| paper.dart(dart)[0] == paper.dart(leaving)[0]);
                let gap = |dart: &usize| {
                    (heading(*dart) - heading(leaving) - 1e-12).rem_euclid(std::f64::consts::TAU)
                };
                assert_eq!(there.min_by(|a, b| gap(a).total_cmp(&gap(b))), Some(arriving ^ 1), "{sheet}");
            }
            // A point on the left of a walk is wound round once if the walk encloses its left, and else not at all.
            let walk = darts.iter().flat_map(|&dart| paper.dart(dart)).collect_vec();
            let area: f64 = walk.iter().circular_tuple_windows().map(|(&a, &b)| turn([0.0; 2], a, b)).sum();
            for other in region.iter().filter(|&other| other != boundary) {
                let at = paper.spots[other[0].spot];
                let step = |(&a, &b)| {
                    turn(at, a, b).atan2((a[0] - at[0]) * (b[0] - at[0]) + (a[1] - at[1]) * (b[1] - at[1]))
                };
                let winding = walk.iter().circular_tuple_windows::<(&Point, &Point)>().map(step).sum::<f64>()
                    / std::f64::consts::TAU;
                assert_eq!(winding.round(), if area > 1e-6 { 1.0 } else { 0.0 }, "{sheet}");
            }
        }
    }
}

fn leaves<G: Game>(game: &G) -> HashSet<String> {
    game.moves().map(|(_, to)| to.to_string()).collect()
}

#[test]
fn random_games_are_drawn_as_their_maps_say() {
    for seed in 0..std::env::var("FUZZ_CASES").map_or(16, |cases| cases.parse().unwrap()) {
        let (mut rng, mut sheet) =
            (SeededRng::of(seed, 0), Sheet::new(&start(1 + seed as usize % 8)).unwrap());
        while let moves @ [_, ..] = &sheet.moves().collect_vec()[..] {
            assert_eq!(leaves(&sheet), leaves(&sheet.0.position));
            sheet = moves[rng.index(moves.len())].1.clone();
            assert_is_drawn(&sheet);
        }
    }
}

#[test]
fn every_position_of_three_spots_unfolds_with_the_same_moves() {
    let (mut seen, mut waiting) = (HashSet::new(), vec![start(3)]);
    while let Some(position) = waiting.pop() {
        if let Some(sheet) = Sheet::new(&position) {
            assert!(
                sheet.0.map.position(|form| (*form == position).then(|| form.clone())) == position
                    && leaves(&sheet) == leaves(&position),
                "{position}"
            );
            assert_is_drawn(&sheet);
        } else {
            assert!(position.moves().next().is_none(), "{position}");
        }
        waiting.extend(position.moves().map(|(_, to)| to).filter(|to| seen.insert(to.clone())));
    }
    assert!(seen.len() > 100);
}

#[test]
fn larger_positions_unfold_and_can_be_played_on() {
    for seed in 0..16 {
        let (mut rng, mut position) = (SeededRng::of(seed, 1), start(7));
        for _ in 0..2 + seed % 12 {
            let moves = position.moves().collect_vec();
            position = moves[rng.index(moves.len())].1.clone();
        }
        let sheet = Sheet::new(&position).unwrap();
        assert_is_drawn(&sheet);
        assert_is_drawn(&sheet.moves().last().unwrap().1);
    }
}
