//! Learning curves: the chance of losing, and the share of machines that are perfect, by games played.

use crate::matchbox::{Point, Report};
use crate::render::axis::{label, ticks};
use crate::render::tokens::badge;
use crate::render::{Anchor, Picture, Rect, Rgb, Shape, TextStyle};
use crate::util::words::shortened;

const WIDTH: f64 = 960.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x222222];
/// Beyond this many games the axis is logarithmic.
const LONGEST_LINEAR: u64 = 600;

type Reading = fn(&Point) -> f64;

/// An SVG image of the curves of some trainings, each with its name.
pub fn learning_curves(title: &str, reports: &[(String, &Report)]) -> String {
    let last = reports
        .iter()
        .filter_map(|(_, report)| report.curve.last())
        .map(|point| point.games)
        .max()
        .unwrap_or(0)
        .max(1);
    let is_linear = last <= LONGEST_LINEAR;
    let share = |games: u64| {
        if is_linear { games as f64 / last as f64 } else { (games.max(1) as f64).ln() / (last as f64).ln() }
    };
    let marks: Vec<u64> = if is_linear {
        ticks(0, last, 6).collect()
    } else {
        (0..=last.ilog10()).step_by(1 + last.ilog10() as usize / 6).map(|tens| 10u64.pow(tens)).collect()
    };
    let colour = |index: usize| Rgb::of(COLOURS[index % COLOURS.len()]);
    let mut picture = Picture::new(WIDTH, 450.0 + 20.0 * reports.len() as f64);
    picture.text([20.0, 26.0], TextStyle::of(17.0), &shortened(title, 90));
    let panels: [(&str, Reading); 2] = [
        ("Mean chance of losing to best play", |point| point.loss_chance),
        ("Machines that have become perfect", |point| point.perfect),
    ];
    let mut spots = Vec::new();
    for ((heading, height_of), left) in panels.into_iter().zip([64.0, 540.0]) {
        let frame = Rect::new(left, 84.0, 390.0, 290.0);
        let at = |games: u64, value: f64| {
            [frame.x + frame.width * share(games), frame.y + frame.height * (1.0 - value)]
        };
        let small = TextStyle::of(12.0).colour(Rgb::GREY);
        picture.text([frame.x, 64.0], TextStyle::of(13.0).bold(), heading);
        for quarter in 0..=4 {
            let [x, y] = at(0, f64::from(quarter) / 4.0);
            picture.line([x, y], [x + frame.width, y], Rgb::of(0xe2e2e2).pen(1.0));
            picture.text([x - 8.0, y], small.anchor(Anchor::End), &format!("{}%", 25 * quarter));
        }
        for &games in &marks {
            let [x, y] = at(games, 0.0);
            picture.line([x, y], [x, y + 6.0], Rgb::GREY.pen(1.0));
            picture.text([x, y + 17.0], small.anchor(Anchor::Middle), &label(games));
        }
        let axis = if is_linear { "games" } else { "games (logarithmic)" };
        picture.text(
            [frame.x + frame.width / 2.0, frame.y + frame.height + 38.0],
            small.anchor(Anchor::Middle),
            axis,
        );
        for (index, (_, report)) in reports.iter().enumerate() {
            let mut points: Vec<[f64; 2]> =
                report.curve.iter().map(|point| at(point.games, height_of(point))).collect();
            points.extend(report.curve.last().map(|point| at(last, height_of(point))));
            // Each curve carries its number too, at its own share of the way up or down, or else along.
            let own = (index + 1) as f64 / (reports.len() + 1) as f64;
            let [first, end] =
                [points.first(), points.last()].map(|point| point.map_or(0.0, |point| point[1]));
            let is_far_enough = |point: &&[f64; 2]| match (end - first).abs() > 40.0 {
                true => (point[1] - first) / (end - first) >= own,
                false => point[0] >= frame.x + own * frame.width,
            };
            spots.extend(
                points.iter().find(is_far_enough).filter(|_| reports.len() > 1).map(|&spot| (index, spot)),
            );
            picture.shapes.push(Shape::Line { points, pen: colour(index).pen(2.2) });
        }
    }
    spots.into_iter().for_each(|(index, spot)| badge(&mut picture, spot, 8.0, colour(index), index + 1));
    for (index, (name, _)) in reports.iter().enumerate() {
        let y = 442.0 + 20.0 * index as f64;
        picture.line([64.0, y], [104.0, y], colour(index).pen(2.2));
        if reports.len() > 1 {
            badge(&mut picture, [84.0, y], 8.0, colour(index), index + 1);
        }
        picture.text([114.0, y], TextStyle::of(12.0), &shortened(name, 130));
    }
    picture.svg(title, 1.0)
}
