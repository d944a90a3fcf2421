//! Bridg-It, whose perfect player rests on Lehman's theorem.

use std::collections::HashMap;

use bouton::matchbox::{Design, Machine, Opponent, Training};
use bouton::play::Match;
use bouton::{Board, Context, Convention, Score, Wanted};

fn board(text: &str) -> Board {
    Board::read(text, Convention::Normal).unwrap()
}

fn is_won(board: &Board, known: &mut HashMap<Board, bool>) -> bool {
    if let Some(&is_won) = known.get(board) {
        return is_won;
    }
    let wins = board.moves().any(|(_, to)| !is_won(&to, known));
    known.insert(board.clone(), wins);
    wins
}

#[test]
fn the_theorem_agrees_with_brute_force() {
    let (context, mut known) = (Context::default(), HashMap::new());
    for (text, skipped, seed) in
        (0..30).map(|seed| if seed < 8 { ("bridgit 2", 0, seed) } else { ("bridgit 3", 3, seed) })
    {
        let mut game = Match::new(board(text));
        while game.result().is_none() {
            let now = game.board().clone();
            if game.turns().len() >= skipped {
                let wins: Vec<String> =
                    now.moves().filter(|(_, to)| !is_won(to, &mut known)).map(|(name, _)| name).collect();
                let appraisal = now.appraise(Wanted::All, &context);
                assert_eq!(appraisal.score == Some(Score::Win), !wins.is_empty(), "{now}");
                assert_eq!(
                    appraisal.best.into_iter().map(|turn| turn.name).collect::<Vec<_>>(),
                    wins,
                    "{now}"
                );
            }
            assert_eq!(board(&now.to_string()), now);
            Opponent::Random.reply(&mut game, seed, &context).unwrap();
        }
    }
}

#[test]
fn the_perfect_player_never_loses_as_red() {
    for seed in 0..24 {
        let mut game = Match::new(board(&format!("bridgit {}", 2 + seed % 4)));
        for player in [Opponent::Perfect, Opponent::Random].iter().cycle() {
            if game.result().is_some() {
                break;
            }
            player.reply(&mut game, seed, &Context::default()).unwrap();
        }
        assert_eq!(game.result().unwrap().winner, Some(0), "{}", game.board());
    }
}

#[test]
fn a_game_ends_with_a_link_and_matchboxes_learn_the_smallest() {
    assert_eq!(board("bridgit 2 red 1 2 blue 3").ending(), Some(Score::Loss));
    assert_eq!(board("bridgit 2 red 1 4 blue 3").ending(), None);
    for text in [
        "bridgit 1",
        "bridgit 2 red 1 2",
        "bridgit 2 red 1 blue 1",
        "bridgit 2 red 6",
        "bridgit 2 red 1 2 blue 3 4",
    ] {
        assert!(Board::read(text, Convention::Normal).is_err(), "{text}");
    }
    let context = Context::default();
    let mut machine = Machine::new(&Design::new(board("bridgit 2")), &context).unwrap();
    assert!(machine.train(&Training::default(), &context).unwrap().median_games.is_some());
}
