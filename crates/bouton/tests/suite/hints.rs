//! Hints in steps, and moves told in the past tense.

use bouton::play::Match;
use bouton::{Board, Context, Convention, Score, Wanted};

fn hints(position: &str) -> (Vec<String>, Board, bouton::play::Appraisal) {
    let board = Board::read(position, Convention::Normal).unwrap();
    let appraisal = board.appraise(Wanted::All, &Context::default());
    (board.hints(&appraisal), board, appraisal)
}

#[test]
fn the_first_step_fits_the_game() {
    for (position, idea) in [
        ("bachet:3 10", "into groups of 4"),
        ("bachet:3 10 misère", "Save the very last one"),
        ("bachet:3 3", "win right now"),
        ("bachet:3 8", "a bad spot"),
        ("nim 3 5", "match in pairs"),
        ("nim 3 5 7", "bundles of 1, 2, 4, 8"),
        ("nim 1 1 5 misère", "single"),
        ("mnim 3 5", "runs of bars that match"),
        ("fibonacci 20", "start on 13 counters"),
        ("subtract:1,3,4 17", "Start from the end"),
        ("sylver 5 7", "best answer"),
        ("noughts", "Nobody can force a win"),
    ] {
        let (steps, ..) = hints(position);
        assert!(steps[0].contains(idea), "{position}: {steps:?}");
    }
    assert_eq!(hints("nim 0").0, [""; 0]);
}

#[test]
fn only_the_last_step_names_a_move_and_the_arithmetic_leads_to_it() {
    let games = ["nim", "mnim", "bachet:3", "kayles", "subtract:1,3,4", "wythoff", "fibonacci"];
    let mut checked = 0;
    for (game, a, b, ending) in itertools::iproduct!(games, 0..4, 1..9, ["", " misère"]) {
        let heaps = if a == 0 && game != "wythoff" { b.to_string() } else { format!("{a} {b}") };
        let position = format!("{game} {heaps}{ending}");
        let (steps, board, appraisal) = hints(&position);
        let (Some(best), Some(Score::Win)) = (appraisal.best.first(), appraisal.score) else { continue };
        let (last, earlier) = steps.split_last().unwrap();
        assert!(last.contains(&best.phrase) && earlier.iter().all(|step| !step.contains(&best.phrase)));
        let after = board.play(&best.name).unwrap().1.notation();
        let left = after.split(' ').filter_map(|word| word.parse::<u64>().ok());
        if steps[0].contains("partner") || steps[0].contains("in pairs") {
            assert_eq!(left.fold(0, |sum, heap| sum ^ heap), 0, "{position}");
            checked += 1;
        } else if steps[0].contains("groups of") {
            let taken = best.name.trim_start_matches("take ");
            assert!(steps[1].starts_with(&format!("You have {taken} left over")), "{position}: {steps:?}");
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_move_is_told_with_what_it_left() {
    for (position, typed, told) in [
        ("bachet:3 21", "2", "took 2, leaving 19"),
        ("nim 3 5 7", "3 1", "took 3 from heap 1, leaving 5 and 7"),
        ("nim 2", "2", "took 2, leaving nothing"),
        ("mnim 5", "2-3", "crossed out bars 2-3, leaving 1 and 2"),
        ("sylver 5 7", "8", "named 8"),
        ("hexapawn", "b1-b2", "played b1-b2"),
    ] {
        let mut game = Match::new(Board::read(position, Convention::Normal).unwrap());
        game.play(typed).unwrap();
        assert_eq!(game.story(), [told]);
    }
    for entry in bouton::games() {
        let mut game = Match::new(Board::read(entry.example(), Convention::Normal).unwrap());
        game.play(&game.example().unwrap()).unwrap();
        assert!(!game.story()[0].starts_with("moved by"), "{:?}", game.story());
    }
}
