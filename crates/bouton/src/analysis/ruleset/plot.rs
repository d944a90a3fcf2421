//! A scatter plot of one heap's values. Points are gathered into a grid, so its size does not grow with them.

use std::ops::{Range, RangeInclusive};

use crate::analysis::Series;
use crate::render::axis::{label, ticks};
use crate::render::{Rect, escaped};
use crate::util::words::{count, shortened};

/// The side of a cell of the grid.
const CELL: f64 = 2.0;
/// Up to this many points, each gets a dot of its own.
const MAX_DOTS: u64 = 1_500;
/// Of a periodic column, this many heaps and one period are looked at.
const SAMPLE: u64 = 1 << 12;
/// Of a longer period, about this many heaps are looked at. More would show rarer values, and take seconds.
const LONGEST_SAMPLED: u64 = 1 << 16;

impl Series {
    /// The known numbers of these heaps as an SVG image, with a proved period marked.
    pub fn plot(&self, heaps: RangeInclusive<u64>) -> String {
        drawn(self, heaps, Rect::new(76.0, 64.0, 840.0, 360.0), true)
    }

    /// The same without its heading and caption, for a page that has its own and is from 300 to 2,000 pixels wide.
    pub fn bare_plot(&self, heaps: RangeInclusive<u64>, pixels: u32) -> String {
        let width = f64::from(pixels.clamp(300, 2_000) / 2 * 2) - 100.0;
        let height = if width < 400.0 { 220.0 } else { 320.0 };
        drawn(self, heaps, Rect::new(56.0, 12.0, width, height), false)
    }
}

fn drawn(series: &Series, heaps: RangeInclusive<u64>, frame: Rect, is_headed: bool) -> String {
    let Rect { x: left, y: top, width, height } = frame;
    let largest = series.summary(heaps.clone(), None).largest.unwrap_or(0).max(1);
    let heaps = series.known_of(heaps);
    let last = heaps.end.saturating_sub(1).max(heaps.start + 1);
    let x = |heap: u64| left + width * ((heap - heaps.start) as f64 / (last - heaps.start) as f64);
    let y = |value: u64| top + height * (1.0 - value as f64 / largest as f64);
    let (right, bottom) = (left + width, top + height);

    let (across, down) = (right + 44.0, bottom + 56.0);
    let title = escaped(&shortened(&series.title(), 80));
    let mut svg = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}" width="{across}" height="{down}" font-family="sans-serif" font-size="12" fill="#333">"##
        ),
        format!(r##"<title>{title}</title><rect width="{across}" height="{down}" fill="#fff"/>"##),
    ];
    svg.extend(is_headed.then(|| format!(r#"<text x="{left}" y="28" font-size="17">{title}</text>"#)));
    if let Some((preperiod, period, _)) = series.cycle().filter(|&(preperiod, ..)| preperiod <= last) {
        let (from, to) = (x(preperiod.max(heaps.start)), x((preperiod.max(heaps.start) + period).min(last)));
        svg.push(format!(
            r##"<rect x="{from:.1}" y="{top}" width="{:.1}" height="{height}" fill="#ffe3b3"/>"##,
            (to - from).max(1.0)
        ));
        let caption =
            format!("Proved: period {} from heap {}. One period is shaded.", count(period), count(preperiod));
        svg.extend(is_headed.then(|| format!(r#"<text x="{left}" y="48">{caption}</text>"#)));
    }
    for value in ticks(0, largest, 6) {
        let (y, label) = (y(value), label(value));
        svg.push(format!(r##"<path d="M{left} {y:.1}H{right}" stroke="#e2e2e2"/><text x="{}" y="{:.1}" text-anchor="end">{label}</text>"##, left - 10.0, y + 4.0));
    }
    for heap in ticks(heaps.start, last, if heaps.start > 1 << 30 { 3 } else { (width as u64 / 100).max(3) })
    {
        let (x, label) = (x(heap), label(heap));
        svg.push(format!(r##"<path d="M{x:.1} {bottom}v8" stroke="#888"/><text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"##, bottom + 22.0));
    }
    svg.push(format!(
        r#"<text x="{}" y="{}" text-anchor="middle">heap</text>"#,
        left + width / 2.0,
        bottom + 46.0
    ));

    let (marks, style) = if heaps.end - heaps.start <= MAX_DOTS {
        let dots = heaps.clone().map(|heap| format!("M{:.1} {:.1}h0", x(heap), y(series.at(heap))));
        let size = if (heaps.end - heaps.start) as f64 * 2.8 <= width { 5 } else { 3 };
        (dots.collect::<String>(), format!(r#"stroke-width="{size}" stroke-linecap="round""#))
    } else {
        (
            grid(series, &heaps, largest, frame),
            format!(r#"transform="translate({left} {top}) scale({CELL})""#),
        )
    };
    svg.push(format!(r##"<path d="{marks}" stroke="#1f5fa8" {style}/></svg>"##));
    svg.join("\n") + "\n"
}

/// A stroke for each run of occupied cells in a column.
fn grid(series: &Series, heaps: &Range<u64>, largest: u64, frame: Rect) -> String {
    let (columns, rows) = ((frame.width / CELL) as u64, (frame.height / CELL) as usize);
    let edge = |column: u64| {
        heaps.start + (u128::from(heaps.end - heaps.start) * u128::from(column) / u128::from(columns)) as u64
    };
    let mut path = String::new();
    for column in 0..columns {
        let (start, end) = (edge(column), edge(column + 1));
        let (repeating, seen) = series.cycle().map_or((end, end), |(preperiod, period, _)| {
            let repeating = preperiod.clamp(start, end);
            (repeating, end.min(repeating.saturating_add(period + SAMPLE)))
        });
        let stride = ((seen - repeating) / LONGEST_SAMPLED) | 1;
        let sampled = (0..(seen - repeating).div_ceil(stride)).map(|sample| repeating + sample * stride);
        let mut occupied = vec![false; rows];
        for heap in (start..repeating).chain(sampled).chain(end - 1..end) {
            occupied[rows
                - 1
                - ((series.at(heap) as f64 / largest as f64 * rows as f64) as usize).min(rows - 1)] = true;
            if largest == 1 && occupied[0] && occupied[rows - 1] {
                break;
            }
        }
        let mut row = 0;
        for run in occupied.chunk_by(|a, b| a == b) {
            if run[0] {
                path += &format!("M{column}.5 {row}v{}", run.len());
            }
            row += run.len();
        }
    }
    path
}
