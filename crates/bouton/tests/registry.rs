//! Every game of the registry works everywhere, as shown on its example and on the positions that follow it.

use bouton::matchbox::{Design, Kit, Machine, MachineError, Opponent, Print};
use bouton::play::Match;
use bouton::{Board, Context, Convention, Position, conformance};

#[test]
fn each_game_keeps_to_its_rules_and_can_be_played_by_hand() {
    let context = Context::default();
    for entry in bouton::games() {
        assert!(entry.example().starts_with(entry.name()));
        assert_eq!(entry.example().parse::<Position>().is_ok(), entry.is_impartial());
        for seed in 0..3 {
            let mut game = Match::new(Board::read(entry.example(), Convention::Normal).unwrap());
            while game.result().is_none() {
                let board = game.board();
                if let Some(position) = board.position() {
                    conformance::check_notation(&position)
                        .and_then(|()| conformance::check(&position))
                        .unwrap();
                }
                for (name, to) in board.moves() {
                    match board.touch_of(&name).filter(|touch| !touch.spots.is_empty()) {
                        Some(_) if board.views()[0].ties.iter().any(|tie| tie.moves.contains(&name)) => {
                            assert_eq!(board.play(&name).unwrap().1, to);
                        }
                        Some(touch) => assert_eq!(board.play(&board.touched(&touch).unwrap()).unwrap().1, to),
                        None => assert!(
                            board.views()[0].choices.iter().any(|listed| listed.name == name),
                            "{board}"
                        ),
                    }
                }
                Opponent::Random.reply(&mut game, seed, &context).unwrap();
            }
        }
    }
}

#[test]
fn each_game_can_be_taught_saved_and_printed() {
    let context = Context::default();
    for entry in bouton::games() {
        let design = Design::new(Board::read(entry.example(), Convention::Normal).unwrap());
        let machine = Machine::new(&design, &context).unwrap();
        assert!(Machine::from_json(&machine.to_json(), &context).unwrap().is_same_as(&machine));
        let kit: Result<Kit, MachineError> = Kit::new(&machine, Print::default(), &[], &context);
        assert_eq!(kit.map(|kit| kit.boxes), Ok(machine.boxes()), "{}", entry.name());
    }
}
