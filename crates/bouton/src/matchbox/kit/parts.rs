//! The parts of a kit other than its labels.

use itertools::Itertools;

use super::{Command, Kit};
use crate::matchbox::{Boxes, Colour, Empty, Lesson, Machine, Matchbox, Side, label};
use crate::model::scene::{Gesture, Layout, Token};
use crate::render::pages::{BODY, Pages};
use crate::render::tokens::badge;
use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};
use crate::two_player::Score;
use crate::util::words::{count, counted, percent};

pub(super) fn can_draw(machine: &Machine) -> bool {
    machine.graph.scores.contains(&Score::Draw)
}

/// How the picture on a label may differ from the game on the table.
fn how_alike(machine: &Machine) -> &'static str {
    let Some(scene) = machine.graph.boards[0].scene() else {
        return "Its label has the position in writing, with heaps and parts perhaps in another order.";
    };
    match (scene.layout, scene.first_token(), scene.gestures.first()) {
        (_, Some(Token::Number(_)), _) => "Its picture shows the numbers that can still be named.",
        _ if machine.design.boxes == Boxes::Drawings => "Its picture looks just like the game.",
        (Layout::Grid, _, Some(Gesture::Step(..)))
        | (Layout::Stacked, Some(Token::Empty | Token::Cross), _) => {
            "Its picture may be mirrored, and then so is the move."
        }
        (Layout::Graph, ..) => {
            "If no picture looks just like the game, use the one that has the same graph in another arrangement."
        }
        (Layout::Grid, ..) => "Its picture may be turned or mirrored, and then so is the move.",
        (Layout::Loose, Some(Token::Counter), _) => {
            "Its picture shows the heaps that are left, smallest first. A move is drawn on one heap, and any heap of that size will do."
        }
        (Layout::Loose, ..) => {
            "Its picture shows the unbroken runs that are left, shortest first, whichever rows they lie in. A move is drawn on one run, and any run of that length will do."
        }
        _ => {
            "Its picture shows only the counters that can still be moved. Where the order of the heaps does not matter, the smallest is first."
        }
    }
}

pub(super) fn instructions(pages: &mut Pages, kit: &Kit, machine: &Machine) {
    let design = &machine.design;
    pages.text("", "A machine of matchboxes that learns a game", TextStyle::of(6.4).bold());
    pages.text("", &kit.about.title(), TextStyle::of(4.2).colour(Rgb::GREY));
    if !machine.is_untrained() {
        let trained = format!(
            "This kit is for a machine that has been trained already, for {}. Its boxes are filled with the beads that \
             it has now, and its chance of losing to best play is {}.",
            counted(machine.record.games(), "game"),
            percent(machine.loss_chance())
        );
        pages.text("", &trained, TextStyle::of(BODY).bold());
    }
    pages.heading("The game");
    if let Some(scene) = design.board.scene() {
        let mut strip = Picture::new(pages.width(), 18.0);
        let frame = Rect::new(0.0, 0.0, strip.width, 16.0);
        let drawn = crate::render::tokens::fitted(&scene, frame, None);
        strip.place(&drawn, frame, drawn.scale_in(frame).min(5.5), Anchor::Start);
        pages.row(&[strip]);
    }
    let score = machine.starter_score();
    let side = match design.side {
        Side::Both if score != Score::Draw => format!(
            "The machine can take either side, but can become unbeatable only if {} starts.",
            if score == Score::Win { "it" } else { "the visitor" }
        ),
        side => side.warning(score).unwrap_or_else(|| format!("The machine moves {}.", side.words())),
    };
    pages.paragraph(&format!("{} {} {side}", design.board.rules(), Side::outlook(score)));

    pages.heading("Building it");
    pages.steps(&[
        format!("Get {}, and the beads of the list. Any small things that feel alike will do.", counted(kit.boxes as u64, "matchbox")),
        format!("Print at actual size: a label should measure {} × {} mm. Cut out the labels, and stick one on each box.", kit.label[0], kit.label[1]),
        "Fill the boxes as the list says, and stack them in the order of their numbers.".to_owned(),
    ]);

    pages.heading("Making its move");
    let alike = how_alike(machine);
    let mut steps = vec![
        format!("Find the box for the position in the index. {alike}"),
        "Shake it, and draw one bead without looking. Make the move that has the bead's colour and number on the label.".to_owned(),
        "Leave the box open with the bead on top until the game is over.".to_owned(),
    ];
    if design.boxes == Boxes::Positions && machine.graph.boards.iter().any(|board| board.plays_itself()) {
        steps.push("The very last move has no box: there is only one way to make it.".to_owned());
    }
    pages.steps(&steps);

    pages.heading("After each game");
    let mut steps = design.learning.instructions(can_draw(machine));
    if design.learning.empty == Empty::Resign && design.learning.lesson != Lesson::RemoveLast {
        steps.push(
            "If a box for its first move runs empty, the machine is dead: fill all boxes afresh.".to_owned(),
        );
    }
    steps.push("Write the game on the score sheet, and watch the losses thin out.".to_owned());
    pages.steps(&steps);
    if design.learning.lesson == Lesson::RemoveLast {
        pages.paragraph("It learns only by losing, so it learns fastest from good players.");
    }
}

pub(super) fn on_a_computer(pages: &mut Pages, machine: &Machine, commands: &[Command]) {
    pages.heading("Keeping it on a computer too");
    pages.paragraph(
        "This is optional. The computer says which beads to change, and how much the machine has learnt. For each \
         game, type “won”, “drew” or “lost”, and then the beads as they are written on the score sheet. Type \
         “undo” to take one game back.",
    );
    if !machine.is_untrained() {
        pages.paragraph("First give the file of the saved machine the name that these commands use.");
    }
    for command in commands {
        for (index, line) in command.iter().enumerate() {
            pages.text(if index == 0 { "$" } else { " " }, line, TextStyle::of(3.0));
        }
    }
}

pub(super) fn beads(pages: &mut Pages, kit: &Kit, machine: &Machine, matchboxes: &[Matchbox]) {
    pages.turn();
    pages.heading("The beads");
    let spare = match machine.design.learning.lesson {
        Lesson::RemoveLast => "It never needs more.",
        _ => "Rewards need spare beads: keep as many again in reserve, most of the first colours.",
    };
    pages.paragraph(&format!(
        "The machine starts with {}, and its labels have {}. {spare}",
        counted(kit.beads as u64, "bead"),
        counted(kit.colours as u64, "colour")
    ));
    pages.paragraph("Each colour has a number, so numbered counters or slips of paper do just as well.");
    let width = pages.width() / 4.0;
    pages.gallery((0..kit.colours).map(Colour).map(|colour| {
        let beads = matchboxes
            .iter()
            .filter_map(|matchbox| matchbox.moves.get(colour.0))
            .fold(0u64, |sum, choice| sum.saturating_add(choice.beads));
        let mut item = Picture::new(width, 8.0);
        badge(&mut item, [3.0, 4.0], 2.9, colour.rgb(), colour.number());
        item.text([8.0, 4.0], TextStyle::of(BODY), &format!("{colour} × {}", count(beads)));
        item
    }));

    pages.heading("Filling the boxes");
    let filling =
        |matchbox: &Matchbox| match matchbox.moves.iter().map(|choice| choice.beads).all_equal_value() {
            Err(None) | Ok(0) => "no beads".to_owned(),
            Ok(each) => format!("{} of each colour on the label", counted(each, "bead")),
            Err(_) => matchbox
                .moves
                .iter()
                .filter(|choice| choice.beads > 0)
                .map(|choice| format!("{} {}", count(choice.beads), choice.colour))
                .join(", "),
        };
    // Finished drawings have no colours, so they fit in any run of boxes.
    let filled = matchboxes.iter().filter(|matchbox| !matchbox.moves.is_empty());
    for (filling, run) in &filled.chunk_by(|matchbox| filling(matchbox)) {
        let boxes = match run.map(|matchbox| matchbox.number).minmax().into_option() {
            Some((first, last)) if first < last => format!("Boxes {first} to {last}"),
            only => format!("Box {}", only.unwrap_or_default().0),
        };
        pages.text("", &format!("{boxes}: {filling}."), TextStyle::of(3.2));
    }
}

pub(super) fn index(pages: &mut Pages, machine: &Machine, matchboxes: &[Matchbox]) {
    pages.heading("Finding a box");
    let shelf =
        |matchbox: &&Matchbox| machine.graph.boards[machine.box_nodes[matchbox.number - 1]].sort_key();
    let mut shelves = matchboxes.iter().into_group_map_by(shelf).into_iter().collect::<Vec<_>>();
    shelves.sort_by_key(|(_, matchboxes)| matchboxes[0].number);
    let is_grid = matchboxes
        .iter()
        .any(|matchbox| matchbox.scene.as_ref().is_some_and(|scene| scene.layout.is_fixed()));
    let frame = if is_grid { Rect::new(0.0, 0.0, 10.5, 10.5) } else { Rect::new(0.0, 0.0, 34.0, 11.0) };
    let entry = |matchbox: &Matchbox| {
        let drawn = label::position(matchbox, frame);
        let scale = drawn.scale_in(frame).min(3.6);
        let number = Picture::of_text(&[matchbox.number.to_string()], TextStyle::of(3.2).bold());
        let caption = matchbox
            .scene
            .as_ref()
            .filter(|_| !is_grid)
            .map(label::caption)
            .filter(|caption| !caption.is_empty());
        let caption = Picture::of_text(&Vec::from_iter(caption), TextStyle::of(2.4).colour(Rgb::GREY));
        let width = (scale * drawn.width).max(number.width).max(caption.width);
        let height = scale * drawn.height;
        let mut entry = Picture::new(width + 5.0, height + caption.height + 7.0);
        entry.place(&number, Rect::new(2.0, 0.7, width, 4.0), 1.0, Anchor::Middle);
        entry.place(&drawn, Rect::new(2.0, 4.7, width, height), scale, Anchor::Middle);
        entry.place(&caption, Rect::new(2.0, 5.0 + height, width, caption.height), 1.0, Anchor::Middle);
        entry.rectangle(
            Rect::new(0.0, 0.3, width + 4.0, entry.height - 1.3),
            None,
            Some(Rgb::FAINT.pen(0.15)),
        );
        entry
    };
    // Small shelves share a line, each under its own heading.
    let (width, mut blocks) = (pages.width(), Vec::new());
    for (name, matchboxes) in shelves {
        let start =
            |name: &str| Picture::of_text(&[name.to_owned()], TextStyle::of(2.9).bold().colour(Rgb::GREY));
        let (mut block, mut x) = (start(&name), 0.0);
        let top = block.height + 0.4;
        for entry in matchboxes.into_iter().map(entry) {
            if x + entry.width > width {
                blocks.push(Picture {
                    width,
                    ..std::mem::replace(&mut block, start(&format!("{name}, continued")))
                });
                x = 0.0;
            }
            block.put(&entry, [x, top]);
            x += entry.width;
            (block.width, block.height) = (block.width.max(x), block.height.max(top + entry.height + 1.5));
        }
        blocks.push(Picture { width: (block.width + 4.0).min(width), ..block });
    }
    pages.gallery(blocks);
}
