//! The winning replies to coprime pairs: as a table, and against each pair's Frobenius number.

use itertools::Itertools;

use crate::games::sylver::{Pair, Pairs};
use crate::render::axis::{label, ticks};
use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};

const TOP: f64 = 104.0;
const LINE: f64 = 13.0;
/// Each kind of reply with its strong colour, from Okabe and Ito's, and its pale one.
const KINDS: [(&str, u32, u32); 3] = [
    ("the Frobenius number", 0xd55e00, 0xfbdcc4),
    ("2 or 3", 0x009e73, 0xc9eee2),
    ("another number", 0x0072b2, 0xd8e9f5),
];

fn kind(row: &Pair, win: u64) -> usize {
    if win == row.frobenius {
        0
    } else if win <= 3 {
        1
    } else {
        2
    }
}

impl Pairs {
    /// An SVG image of the pairs that were finished.
    pub fn picture(&self) -> String {
        winning_replies(self)
    }
}

fn winning_replies(pairs: &Pairs) -> String {
    let title = "Sylver Coinage: the winning replies to each coprime pair";
    let table = table(&pairs.pairs);
    let frame = Rect::new(table.width + 100.0, TOP, 360.0, 320.0);
    let bottom = (TOP + table.height).max(frame.y + frame.height + 46.0);
    let mut picture = Picture::new(frame.x + frame.width + 36.0, bottom + 48.0);
    picture.text([20.0, 26.0], TextStyle::of(17.0), title);
    picture.text([20.0, 62.0], TextStyle::of(13.0).bold(), "By the two numbers");
    picture.put(&table, [20.0, TOP - 24.0]);
    picture.text([frame.x - 40.0, 62.0], TextStyle::of(13.0).bold(), "By the largest legal move");
    scatter(&mut picture, frame, &pairs.pairs);
    let (small, mut x) = (TextStyle::of(12.0), 20.0);
    for (index, (name, _, pale)) in KINDS.into_iter().enumerate() {
        picture.rectangle(Rect::new(x, bottom + 10.0, 26.0, 20.0), Some(Rgb::of(pale)), None);
        mark(&mut picture, [x + 13.0, bottom + 20.0], index);
        picture.text([x + 32.0, bottom + 20.0], small, &format!("won by {name}"));
        x += 100.0 + small.width(name);
    }
    picture.svg(title, 1.0)
}

fn table(rows: &[Pair]) -> Picture {
    let [lowest, highest] = [0, 1].map(|side| rows.iter().map(|row| row.pair[side]).max().unwrap_or(3));
    let (heading, width, mut y) = (TextStyle::of(12.0).bold().anchor(Anchor::Middle), 36.0, 24.0);
    let x = |high: u64| width * (high - 2) as f64;
    let mut picture = Picture::new(x(highest + 1).max(220.0), 0.0);
    (3..=highest).for_each(|high| picture.text([x(high) + width / 2.0, 10.0], heading, &high.to_string()));
    for low in 2..=lowest {
        let line = rows.iter().filter(|row| row.pair[0] == low).collect_vec();
        let height =
            17.0 + LINE * line.iter().map(|row| row.winning_moves.len()).max().unwrap_or(0).max(1) as f64;
        picture.text([width / 2.0, y + height / 2.0], heading, &low.to_string());
        for row in line {
            let cell = Rect::new(x(row.pair[1]), y, width, height);
            let fill = row
                .winning_moves
                .iter()
                .map(|&win| kind(row, win))
                .min()
                .map_or(0xe8e8e8, |kind| KINDS[kind].2);
            picture.rectangle(cell.inset(1.0), Some(Rgb::of(fill)), None);
            let texts =
                row.winning_moves.iter().map(u64::to_string).pad_using(1, |_| "P".to_owned()).collect_vec();
            for (index, text) in texts.iter().enumerate() {
                let offset = LINE * (index as f64 - (texts.len() - 1) as f64 / 2.0);
                picture.text(
                    [cell.x + width / 2.0, y + height / 2.0 + offset],
                    TextStyle::of(11.5).anchor(Anchor::Middle),
                    text,
                );
            }
        }
        y += height;
    }
    Picture { height: y - 24.0, ..picture }
}

fn scatter(picture: &mut Picture, frame: Rect, rows: &[Pair]) {
    let largest = rows.iter().map(|row| row.frobenius).max().unwrap_or(1);
    let share = |number: u64| number as f64 / largest as f64;
    let at = |frobenius: u64, win: u64| {
        [frame.x + frame.width * share(frobenius), frame.y + frame.height * (1.0 - share(win))]
    };
    let small = TextStyle::of(12.0).colour(Rgb::GREY);
    for tick in ticks(0, largest, 6) {
        let ([left, y], [x, bottom]) = (at(0, tick), at(tick, 0));
        picture.line([left, y], [left + frame.width, y], Rgb::of(0xe2e2e2).pen(1.0));
        picture.text([left - 10.0, y], small.anchor(Anchor::End), &label(tick));
        picture.line([x, bottom], [x, bottom + 6.0], Rgb::GREY.pen(1.0));
        picture.text([x, bottom + 17.0], small.anchor(Anchor::Middle), &label(tick));
    }
    picture.line(at(0, 0), at(largest, largest), Rgb::FAINT.pen(1.0));
    picture.text([frame.x - 40.0, frame.y - 16.0], small, "winning reply");
    picture.text(
        [frame.x + frame.width / 2.0, frame.y + frame.height + 38.0],
        small.anchor(Anchor::Middle),
        "Frobenius number",
    );
    for row in rows {
        row.winning_moves.iter().for_each(|&win| mark(picture, at(row.frobenius, win), kind(row, win)));
    }
}

fn mark(picture: &mut Picture, [x, y]: [f64; 2], kind: usize) {
    let colour = Rgb::of(KINDS[kind].1);
    match kind {
        0 => picture.rectangle(Rect::new(x - 3.5, y - 3.5, 7.0, 7.0), Some(colour), None),
        1 => picture.disc([x, y], 3.2, None, Some(colour.pen(1.6))),
        _ => picture.disc([x, y], 3.2, Some(colour), None),
    }
}
