//! Boxes, colours and beads, against published counts and direct enumeration.

use std::collections::{BTreeSet, HashSet};

use bouton::matchbox::{Boxes, Design, Kit, Learning, Machine, MachineError, Print, Reach, Side, Size};
use bouton::render::Paper;
use bouton::render::Shape;
use bouton::{Advice, BigUint, Board, Context, Convention, Score};

const SIDES: [Side; 3] = [Side::First, Side::Second, Side::Both];

fn design(game: &str, boxes: Boxes, side: Side) -> Design {
    Design::new(Board::read(game, Convention::Normal).unwrap()).with_boxes(boxes).with_side(side)
}

fn size(game: &str, boxes: Boxes, side: Side) -> Size {
    design(game, boxes, side).size(&Context::default()).unwrap()
}

fn boxes(game: &str, boxes: Boxes, side: Side) -> u64 {
    size(game, boxes, side).boxes.unwrap().try_into().unwrap()
}

#[test]
fn published_machines_have_their_boxes() {
    // Scroggs, "MENACE", Chalkdust 3.
    assert_eq!(boxes("noughts", Boxes::Positions, Side::First), 304);
    // Gardner's 24 boxes, with mirror images merged.
    assert_eq!(boxes("hexapawn", Boxes::Positions, Side::Second), 19);
    // The well-known number of legal boards.
    assert_eq!(boxes("noughts", Boxes::Drawings, Side::Both), 5_478);
    assert_eq!(boxes("nim 1 3 5 7", Boxes::Drawings, Side::Both), 2 * 4 * 6 * 8);
}

#[test]
fn levels_of_mnim_have_their_counts() {
    let expected = [
        (2, 10, 4, 3),
        (3, 130, 15, 7),
        (4, 4_420, 53, 13),
        (5, 393_380, 211, 22),
        (6, 91_657_540, 833, 34),
        (7, 55_911_099_400, 3_557, 50),
    ];
    for (level, drawings, positions, colours) in expected {
        let game = format!("mnim level={level}");
        let merged = size(&game, Boxes::Positions, Side::Both);
        assert_eq!((merged.boxes, merged.colours), (Some(BigUint::from(positions as u32)), Some(colours)));
        assert_eq!(boxes(&game, Boxes::Drawings, Side::Both), drawings);
        assert_eq!(merged.levels.last().unwrap().drawings, BigUint::from(drawings));
        assert_eq!(merged.starter == Some(Score::Loss), level % 4 == 3);
    }
}

/// Every set of strokes that play can leave on a row.
fn drawings_of(row: u32) -> usize {
    let (mut seen, mut waiting) = (HashSet::new(), vec![BTreeSet::<(u32, u32)>::new()]);
    while let Some(strokes) = waiting.pop() {
        if seen.insert(strokes.clone()) {
            let all = (0..row).flat_map(|first| (first..row).map(move |last| (first, last)));
            let free = all.filter(|&(first, last)| strokes.iter().all(|&(a, b)| b < first || last < a));
            waiting.extend(free.map(|stroke| strokes.iter().copied().chain([stroke]).collect()));
        }
    }
    seen.len()
}

#[test]
fn drawings_of_a_row_are_those_of_direct_enumeration() {
    for row in 1..=9 {
        assert_eq!(boxes(&format!("mnim {row}"), Boxes::Drawings, Side::Both), drawings_of(row) as u64);
    }
}

#[test]
fn drawings_of_a_high_level_are_a_product_of_fibonacci_numbers() {
    let fibonacci =
        std::iter::successors(Some((BigUint::ZERO, BigUint::from(1u8))), |(a, b)| Some((b.clone(), a + b)));
    let product: BigUint = fibonacci.map(|(number, _)| number).skip(3).step_by(2).take(100).product();
    assert_eq!(size("mnim level=100", Boxes::Drawings, Side::Both).boxes, Some(product));
}

#[test]
fn formulas_agree_with_following_every_move() {
    // Beads by turn need the turn of each box, so no formula is used for them.
    let mut by_turn = Learning::gardner();
    by_turn.beads = vec![3, 3];
    let mut flat = by_turn.clone();
    flat.beads.pop();
    let games = [
        "mnim level=4",
        "mnim 7",
        "mnim 2 2 5",
        "mnim 0",
        "mnim:2 3 4",
        "nim 0 1 3 4",
        "bachet:2 5 3",
        "subtract:2,4 7 6",
        "subtract:1,3 5 4",
    ];
    for (game, boxes, side) in itertools::iproduct!(games, [Boxes::Positions, Boxes::Drawings], SIDES) {
        let [fast, plain] = [&flat, &by_turn].map(|learning| {
            let size =
                design(game, boxes, side).with_learning(learning.clone()).size(&Context::default()).unwrap();
            (size.boxes, size.colours, size.beads, size.beads_by_colour, size.starter)
        });
        assert_eq!(fast, plain, "{game} {boxes:?} {side}");
        assert_eq!(Some(fast.3.iter().map(|lot| &lot.beads).sum()), fast.2);
    }
}

#[test]
fn alike_positions_share_a_box() {
    let count = |game| boxes(game, Boxes::Positions, Side::Both);
    assert_eq!(count("nim 2 1 + nim 3"), count("nim 1 2 3"));
    // The pairs a ≤ b ≤ 3 other than 0, 0.
    assert_eq!([count("wythoff 3 3"), count("moore:2 3 3"), count("nim 3 3")], [9; 3]);
}

#[test]
fn reach_is_the_inverse_of_size() {
    for (kind, level) in itertools::iproduct!([Boxes::Positions, Boxes::Drawings], 1..=7u64) {
        let needed = BigUint::from(boxes(&format!("mnim level={level}"), kind, Side::Both));
        let reach = |have| Reach::of("mnim", have, kind, Side::Both, &Context::default()).unwrap().level;
        assert_eq!([reach(&needed - 1u8), reach(needed)], [Some(level - 1), Some(level)]);
    }
}

#[test]
fn a_game_that_cannot_be_counted_is_unknown() {
    for game in ["sylver 4 6", "bachet:3 10^18"] {
        let size = size(game, Boxes::Positions, Side::Both);
        assert!(size.boxes.is_none() && size.stopped.is_some(), "{game}");
    }
}

#[test]
fn a_kit_stays_on_its_paper_and_labels_every_box() {
    let games = [
        "mnim level=3",
        "hexapawn",
        "sylver 4 7",
        "nim 2 + kayles 3",
        "fibonacci 9",
        "grundy 8",
        "treblecross 7",
        "staircase 0 1 2",
        "0.F 5",
    ];
    for (game, boxes, sheet) in
        itertools::iproduct!(games, [Boxes::Positions, Boxes::Drawings], [Paper::A4, Paper::Letter])
    {
        let (context, mut print) = (Context::default(), Print::default());
        print.paper = sheet;
        let machine = Machine::new(&design(game, boxes, Side::Both), &context).unwrap();
        let kit = Kit::new(&machine, print, &[], &context).unwrap();
        let mut outlines = 0;
        for (page, shape) in
            kit.pages.iter().flat_map(|page| page.shapes.iter().map(move |shape| (page, shape)))
        {
            let points = match shape {
                Shape::Line { points, .. } | Shape::Polygon { points, .. } => points.clone(),
                Shape::Disc { centre: at, .. } | Shape::Text { at, .. } => vec![*at],
            };
            let inside =
                |&[x, y]: &[f64; 2]| x > 11.0 && y > 11.0 && x < page.width - 11.0 && y < page.height - 11.0;
            assert!(points.iter().all(inside), "{game}: {shape:?}");
            let is_label = points.len() == 4
                && [0, 1]
                    .iter()
                    .all(|&axis| (points[2][axis] - points[0][axis] - kit.label[axis]).abs() < 1e-6);
            outlines += usize::from(is_label);
        }
        assert_eq!(outlines, machine.boxes(), "{game}");
    }
}

#[test]
fn a_kit_that_is_too_large_is_refused_with_one_that_is_not() {
    let cases = [
        ("mnim level=5", Boxes::Drawings, "393,380 boxes", "`mnim level=3` (130 boxes)"),
        ("mnim level=7", Boxes::Positions, "3,557 boxes", "`mnim level=6` (833 boxes)"),
        ("nim 100", Boxes::Positions, "100 colours", "`nim 40` (40 boxes)"),
    ];
    for (game, boxes, size, smaller) in cases {
        let refusal =
            Kit::admit(&design(game, boxes, Side::Both), &Context::default()).unwrap_err().to_string();
        assert!(refusal.contains(size) && refusal.contains(smaller), "{refusal}");
    }
    let drawn = design("mnim level=5", Boxes::Drawings, Side::Both);
    let Err(MachineError::Input(error)) = Kit::admit(&drawn, &Context::default()) else { panic!("admitted") };
    let by_positions = Advice::SmallerMachine { setting: "boxes", value: "positions".to_owned(), boxes: 211 };
    assert_eq!(error.advice(), [by_positions]);
}
