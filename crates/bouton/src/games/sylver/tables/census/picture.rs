//! The share of P-positions: by genus, and within each genus by three invariants.

use super::{Census, GenusRow, Share};
use crate::render::axis::{label, ticks};
use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};

const TITLE: &str = "Sylver Coinage: the share of semigroups that are P-positions";
/// The size of a panel, and the room beside and above it.
const PANEL: [f64; 2] = [360.0, 260.0];
const MARGIN: [f64; 2] = [64.0, 84.0];
/// Odd and even genera, in Okabe and Ito's colours.
const PARITIES: [(&str, u32); 2] = [("even genus", 0xd55e00), ("odd genus", 0x0072b2)];
/// The least share in percent that gets each colour. Cells with no P-position are grey.
const SHADES: [(f64, u32); 6] =
    [(0.0, 0xd6e6f4), (2.0, 0xa6cbe6), (5.0, 0x6baed6), (10.0, 0x3585c0), (20.0, 0x0f5aa3), (40.0, 0x08306b)];
const NONE: u32 = 0xeeeae4;

fn percent(p_positions: u64, semigroups: u64) -> f64 {
    100.0 * p_positions as f64 / semigroups as f64
}

impl Census {
    /// An SVG image of the rows that were finished.
    pub fn picture(&self) -> String {
        let frame = |at: usize| {
            let [x, y] = [0, 1]
                .map(|axis| MARGIN[axis] + (MARGIN[axis] + PANEL[axis]) * [at % 2, at / 2][axis] as f64);
            Rect::new(x, y, PANEL[0], PANEL[1])
        };
        let bottom = frame(3).y + PANEL[1] + 64.0;
        let mut picture = Picture::new(frame(3).x + PANEL[0] + 28.0, bottom + 28.0);
        picture.text([20.0, 26.0], TextStyle::of(17.0), TITLE);
        by_genus(&mut picture, frame(0), &self.rows);
        by_invariant(&mut picture, frame(1), "multiplicity", &self.rows, |row| &row.by.multiplicity);
        by_invariant(&mut picture, frame(2), "Frobenius number", &self.rows, |row| &row.by.frobenius);
        by_invariant(&mut picture, frame(3), "number of generators", &self.rows, |row| {
            &row.by.embedding_dimension
        });
        let shades = SHADES.map(|(least, colour)| {
            (if least > 0.0 { format!("from {least}%") } else { "some".to_owned() }, colour)
        });
        let (small, mut x) = (TextStyle::of(12.0), MARGIN[0]);
        for (name, colour) in [("none is P".to_owned(), NONE)].into_iter().chain(shades) {
            picture.rectangle(Rect::new(x, bottom - 8.0, 16.0, 16.0), Some(Rgb::of(colour)), None);
            picture.text([x + 22.0, bottom], small, &name);
            x += 46.0 + small.width(&name);
        }
        picture.svg(TITLE, 1.0)
    }
}

/// Draws the heading and the axis of genera, and gives the middle of each genus's column.
fn panel(picture: &mut Picture, frame: Rect, heading: &str, genera: usize) -> impl Fn(u32) -> f64 + use<> {
    let x = move |genus: u32| frame.x + frame.width * (f64::from(genus) - 0.5) / genera.max(1) as f64;
    let (small, bottom) =
        (TextStyle::of(12.0).colour(Rgb::GREY).anchor(Anchor::Middle), frame.y + frame.height);
    picture.text([frame.x - 40.0, frame.y - 20.0], TextStyle::of(13.0).bold(), heading);
    for tick in ticks(0, genera as u64, 8).filter(|&tick| tick > 0) {
        picture.line([x(tick as u32), bottom], [x(tick as u32), bottom + 5.0], Rgb::GREY.pen(1.0));
        picture.text([x(tick as u32), bottom + 15.0], small, &label(tick));
    }
    picture.text([frame.x + frame.width / 2.0, bottom + 34.0], small, "genus");
    x
}

fn add_level(picture: &mut Picture, frame: Rect, y: f64, text: &str) {
    picture.line([frame.x, y], [frame.x + frame.width, y], Rgb::of(0xe2e2e2).pen(1.0));
    picture.text([frame.x - 8.0, y], TextStyle::of(12.0).colour(Rgb::GREY).anchor(Anchor::End), text);
}

fn by_genus(picture: &mut Picture, frame: Rect, rows: &[GenusRow]) {
    let x = panel(picture, frame, "By genus", rows.len());
    // Genus 1 has one semigroup, which is P, and would squash the rest.
    let shown = if rows.len() > 1 { &rows[1..] } else { rows };
    let share = |row: &GenusRow| percent(row.p_positions, row.semigroups);
    let most = shown.iter().map(share).fold(1.0, f64::max).ceil();
    let y = |share: f64| frame.y + frame.height * (1.0 - share / most);
    for tick in ticks(0, most as u64, 6) {
        add_level(picture, frame, y(tick as f64), &format!("{tick}%"));
    }
    for (parity, (name, colour)) in (0..).zip(PARITIES) {
        let (colour, rows) = (Rgb::of(colour), shown.iter().filter(|row| row.genus % 2 == parity));
        let points: Vec<[f64; 2]> = rows.map(|row| [x(row.genus), y(share(row))]).collect();
        points.array_windows().for_each(|&[from, to]| picture.line(from, to, colour.pen(1.4)));
        let key = [frame.x + frame.width - 96.0, frame.y + 34.0 - 18.0 * f64::from(parity)];
        for point in points.into_iter().chain([key]) {
            picture.disc(
                point,
                3.0,
                Some(if parity == 1 { colour } else { Rgb::of(0xffffff) }),
                Some(colour.pen(1.4)),
            );
        }
        picture.text([key[0] + 10.0, key[1]], TextStyle::of(12.0), name);
    }
}

fn by_invariant(
    picture: &mut Picture,
    frame: Rect,
    name: &str,
    rows: &[GenusRow],
    shares: fn(&GenusRow) -> &[Share],
) {
    let x = panel(picture, frame, &format!("By {name}"), rows.len());
    let most = rows.iter().flat_map(shares).map(|share| share.value).max().unwrap_or(1);
    let [width, height] = [frame.width / rows.len().max(1) as f64, frame.height / f64::from(most)];
    let y = |value: u32| frame.y + frame.height - height * (f64::from(value) - 0.5);
    for tick in ticks(0, most.into(), 7).filter(|&tick| tick > 0) {
        add_level(picture, frame, y(tick as u32), &label(tick));
    }
    for row in rows {
        for &Share { value, semigroups, p_positions } in shares(row) {
            let shade = SHADES
                .iter()
                .rfind(|&&(least, _)| p_positions > 0 && percent(p_positions, semigroups) >= least);
            let cell = Rect::new(x(row.genus) - width / 2.0, y(value) - height / 2.0, width, height);
            picture.rectangle(cell, Some(Rgb::of(shade.map_or(NONE, |&(_, colour)| colour))), None);
        }
    }
}
