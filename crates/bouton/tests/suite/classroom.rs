//! Boards, score sheets and worksheets.

use std::collections::{HashMap, HashSet};

use bouton::classroom::Printout;
use bouton::render::{Paper, Shape};
use bouton::{Board, Context, Convention, Score};

fn board(text: &str) -> Board {
    Board::read(text, Convention::Normal).unwrap()
}

fn worksheet(game: &str, count: u64, seed: u64) -> Printout {
    Printout::worksheet(&board(game), count, seed, Paper::A4, &Context::default()).unwrap()
}

fn texts(page: &bouton::render::Picture) -> Vec<&str> {
    page.shapes
        .iter()
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(&**text) } else { None })
        .collect()
}

fn brute_force(board: &Board, known: &mut HashMap<Board, Score>) -> Score {
    if let Some(&score) = known.get(board) {
        return score;
    }
    let best = board.moves().map(|(_, to)| brute_force(&to, known).opposite()).max();
    let score = best.or(board.ending()).unwrap();
    known.insert(board.clone(), score);
    score
}

#[test]
fn the_answer_key_agrees_with_brute_force() {
    for (game, ending) in [
        ("nim 3 5 7", ""),
        ("nim 1 3 5 7", " misère"),
        ("subtract:1,3,4 30", ""),
        ("chomp 3x5", ""),
        ("sylver 6 7", ""),
        ("noughts", ""),
        ("hexapawn", ""),
    ] {
        let (sheet, mut known) = (worksheet(&format!("{game}{ending}"), 9, 3), HashMap::new());
        let positions: HashSet<&String> = sheet.exercises.iter().map(|exercise| &exercise.position).collect();
        let lost = sheet.exercises.iter().filter(|exercise| exercise.score == Score::Loss).count();
        assert_eq!((positions.len(), lost), (9, 3), "{game}");
        for exercise in &sheet.exercises {
            let board = board(&format!("{}{ending}", exercise.position));
            let score = brute_force(&board, &mut known);
            let keeps = |to: &Board| score != Score::Loss && brute_force(to, &mut known).opposite() == score;
            let best: HashSet<Board> = board.moves().map(|(_, to)| to).filter(keeps).collect();
            let given = exercise.best.iter().map(|turn| board.play(&turn.name).unwrap().1).collect();
            assert_eq!((exercise.score, &best), (score, &given), "{}", exercise.position);
        }
        let (key, questions) = sheet.pages.split_last().unwrap();
        assert!(texts(key).contains(&"Answer key"));
        assert!(questions.iter().flat_map(texts).all(|text| !text.contains("You win")));
    }
}

#[test]
fn the_seed_decides_a_worksheet_and_a_small_game_gives_all_it_has() {
    assert_eq!(worksheet("mnim level=4", 8, 1), worksheet("mnim level=4", 8, 1));
    assert_ne!(worksheet("mnim level=4", 8, 1).exercises, worksheet("mnim level=4", 8, 2).exercises);
    assert_eq!(worksheet("bachet:2 4", 20, 1).exercises.len(), 4);
}

#[test]
fn every_game_is_printed_within_the_margins() {
    let games =
        bouton::games().map(|entry| entry.example()).chain(["nim 3 + kayles 5", "nim 150 3", "nim 10^30"]);
    for (game, paper) in games.zip([Paper::A4, Paper::Letter].into_iter().cycle()) {
        let board = board(game);
        let boards = Printout::boards(&board, None, paper).ok();
        assert_eq!(boards.is_some(), board.views().iter().all(|part| part.scene.is_drawn()), "{game}");
        assert!(boards.iter().all(|boards| boards.pages.len() == 1), "{game}");
        let others = [
            Printout::scores(&board, 60, paper).unwrap(),
            Printout::worksheet(&board, 3, 1, paper, &Context::default()).unwrap(),
        ];
        for page in boards.iter().chain(&others).flat_map(|printout| &printout.pages) {
            for shape in &page.shapes {
                let points = match shape {
                    Shape::Line { points, .. } | Shape::Polygon { points, .. } => points.clone(),
                    Shape::Disc { centre: at, .. } | Shape::Text { at, .. } => vec![*at],
                };
                let is_inside = |&[x, y]: &[f64; 2]| {
                    x > 11.0 && y > 11.0 && x < page.width - 11.0 && y < page.height - 11.0
                };
                assert!(points.iter().all(is_inside), "{game}: {shape:?}");
            }
        }
    }
}

#[test]
fn a_score_sheet_numbers_each_game_of_the_day() {
    for paper in [Paper::A4, Paper::Letter] {
        let sheet = Printout::scores(&board("noughts"), 200, paper).unwrap();
        let numbers: Vec<u64> =
            sheet.pages[1..].iter().flat_map(texts).filter_map(|text| text.parse().ok()).collect();
        assert_eq!((sheet.pages.len(), numbers), (8, (1..=210).collect()));
        assert!(texts(&sheet.pages[1]).contains(&"Drew"));
    }
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let (nim, context) = (board("nim 3"), Context::default());
    assert!(
        Printout::boards(&nim, Some(0), Paper::A4).is_err()
            && Printout::scores(&nim, 601, Paper::A4).is_err()
    );
    assert!(Printout::worksheet(&nim, 61, 1, Paper::A4, &context).is_err());
    assert!(Printout::worksheet(&board("nim 0"), 1, 1, Paper::A4, &context).is_err());
}
