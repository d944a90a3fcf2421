//! A graph in characters: its lines in Braille patterns, which have eight dots each, and its vertices as text.

use bouton::scene::{Cell, Scene, Token};

/// The most characters across for one unit of a scene, and the most lines for the whole. A character is about twice as
/// tall as it is wide.
const COLUMNS_A_UNIT: f64 = 4.7;
const MAX_LINES: f64 = 36.0;
/// The bit of each dot of a pattern, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_PATTERN: u32 = 0x2800;

struct Canvas {
    /// Columns for each unit.
    scale: f64,
    dots: Vec<Vec<u8>>,
    letters: Vec<Vec<Option<char>>>,
}

impl Canvas {
    /// The line and the column of a point, counted in dots.
    fn place(&self, [x, y]: [f64; 2]) -> [usize; 2] {
        [(2.0 * self.scale * y) as usize, (2.0 * self.scale * x) as usize]
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2]) {
        let steps = (4.0 * self.scale * (to[0] - from[0]).hypot(to[1] - from[1])) as u32 + 1;
        for share in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
            let [down, across] = self.place([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            self.dots[down / 4][across / 2] |= DOTS[down % 4][across % 2];
        }
    }

    fn write(&mut self, at: [f64; 2], text: &str) {
        let [down, across] = self.place(at);
        let places =
            self.letters[down / 4].iter_mut().skip((across / 2).saturating_sub(text.chars().count() / 2));
        places.zip(text.chars()).for_each(|(place, letter)| *place = Some(letter));
    }
}

/// The arrow that points most nearly as an arrowhead does, and the middle of that.
fn arrow([tip, left, right]: [[f64; 2]; 3]) -> (&'static str, [f64; 2]) {
    let base = [0, 1].map(|axis| f64::midpoint(left[axis], right[axis]));
    let eighths =
        ((tip[1] - base[1]).atan2(tip[0] - base[0]) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
    (["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighths as usize], base)
}

fn text(vertex: &Cell) -> String {
    match (&vertex.label, vertex.token) {
        (Some(label), Token::Piece) => format!("[{label}]"),
        (Some(label), _) => label.clone(),
        (None, token) => token.glyph().trim().to_owned(),
    }
}

/// In at most so many columns.
pub fn graph(scene: &Scene, columns: usize) -> Vec<String> {
    let [width, height] = scene.size;
    let scale = COLUMNS_A_UNIT.min(columns as f64 / width).min(2.0 * MAX_LINES / height);
    let (lines, columns) = ((scale * height / 2.0) as usize + 1, (scale * width) as usize + 1);
    let mut canvas =
        Canvas { scale, dots: vec![vec![0; columns]; lines], letters: vec![vec![None; columns]; lines] };
    for cell in scene.rows.iter().flatten() {
        cell.path.iter().flat_map(|path| path.windows(2)).for_each(|ends| canvas.line(ends[0], ends[1]));
        cell.head.map(arrow).into_iter().for_each(|(sign, at)| canvas.write(at, sign));
    }
    scene.rows[0].iter().for_each(|vertex| canvas.write(vertex.at, &text(vertex)));
    let pattern =
        |dots: u8| char::from_u32(BLANK_PATTERN + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ');
    let line = |(dots, letters): (Vec<u8>, Vec<Option<char>>)| {
        dots.into_iter()
            .zip(letters)
            .map(|(dots, letter)| letter.unwrap_or(pattern(dots)))
            .collect::<String>()
    };
    let lines = canvas.dots.into_iter().zip(canvas.letters).map(line);
    let mut lines: Vec<String> = lines.skip_while(|line| line.trim().is_empty()).collect();
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    lines
}
