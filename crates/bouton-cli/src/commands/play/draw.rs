//! A board in characters, with the numbers that its moves are written in.

use bouton::Board;
use bouton::play::PartView;
use bouton::scene::{Cell, Layout, Rulers, Scene, State, Token};

use crate::show;

/// Indented lines, which [`show::paragraphs`] leaves as they are.
pub fn board(board: &Board) -> String {
    let views = board.views();
    let titled = |(number, view): (usize, &PartView)| {
        let part = if views.len() > 1 { format!("Part {number}: ") } else { String::new() };
        // Rows show a position in full. A strip of numbers may end too soon, and a list shows only the moves.
        let is_shown = view.scene.is_drawn() && view.scene.layout != Layout::Numbers;
        let title = (views.len() > 1 || !is_shown).then(|| format!("{part}{}", view.position));
        let note =
            view.scene.note.iter().flat_map(|note| textwrap::wrap(note, show::width() - 2)).map(String::from);
        let lines = title.into_iter().chain(picture(view)).chain(note);
        lines.map(|line| format!("  {}\n", line.trim_end())).collect::<String>()
    };
    (1..).zip(&views).map(titled).collect::<Vec<_>>().join("\n")
}

fn picture(view: &PartView) -> Vec<String> {
    let scene = &view.scene;
    match scene.layout {
        _ if !scene.is_drawn() => listed(view),
        Layout::Graph => super::dots::graph(scene, show::width() - 4),
        Layout::Numbers => numbers(&scene.rows[0]),
        Layout::Grid if scene.rulers != Rulers::Numbered => grid(scene),
        Layout::Loose | Layout::Stacked if matches!(scene.first_token(), Some(Token::Counter) | None) => {
            heaps(scene)
        }
        _ => ruled(scene),
    }
}

/// Any lines that describe the position, and its moves. A game with such lines takes a move by its number too.
fn listed(view: &PartView) -> Vec<String> {
    let number =
        |number: usize| if view.scene.lines.is_empty() { String::new() } else { format!("{number}.") };
    let rows = (1..)
        .zip(&view.choices)
        .map(|(at, choice)| [number(at), choice.name.clone(), format!("→  {}", choice.to)]);
    let list = show::table("><<", &rows.collect::<Vec<_>>());
    let mut lines: Vec<String> = view.scene.lines.iter().map(|line| format!("  {line}")).collect();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.extend(list.lines().map(str::to_owned));
    lines
}

fn label(scene: &Scene, row: usize) -> String {
    let width = scene.rows.len().to_string().len();
    if scene.rows.len() > 1 { format!("{:>width$}: ", row + 1) } else { String::new() }
}

/// Counters in fives, with their number.
fn heaps(scene: &Scene) -> Vec<String> {
    let fives = ((show::width() - 16) / 11).min(5);
    let heap = |(index, row): (usize, &Vec<Cell>)| {
        let five = |cells: &[Cell]| cells.iter().map(|cell| cell.token.glyph()).collect::<String>();
        let line = |cells: &[Cell]| cells.chunks(5).map(five).collect::<Vec<_>>().join(" ");
        let lines: Vec<String> = row.chunks(5 * fives).map(line).collect();
        let label = label(scene, index);
        let margin = format!("\n  {}", " ".repeat(label.len()));
        let counters = lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(&margin);
        format!("{label}{counters}{}({})", if row.is_empty() { "" } else { "  " }, row.len())
    };
    scene.rows.iter().enumerate().map(heap).collect()
}

/// Bars or cells beneath their numbers.
fn ruled(scene: &Scene) -> Vec<String> {
    let longest = scene.rows.iter().map(Vec::len).max().unwrap_or(0);
    let (width, margin) = (longest.to_string().len() + 1, " ".repeat(label(scene, 0).len()));
    let in_line = (show::width() - 4 - margin.len()) / width / 5 * 5;
    let padded = |cell: &Cell| {
        let glyph = cell.token.glyph();
        glyph.chars().take(1).cycle().take(width - 2).chain(glyph.chars()).collect::<String>()
    };
    let mut lines = Vec::new();
    for start in (0..longest).step_by(in_line) {
        let columns = start..longest.min(start + in_line);
        let ruler: String = columns.clone().map(|column| format!("{:>width$}", column + 1)).collect();
        lines.push(show::faint(&format!("{margin}{ruler}")));
        for (index, row) in scene.rows.iter().enumerate().filter(|(_, row)| row.len() > start) {
            let cells: String = row[start..row.len().min(columns.end)].iter().map(padded).collect();
            lines.push(format!("{}{cells}", label(scene, index)));
        }
    }
    lines
}

fn numbers(cells: &[Cell]) -> Vec<String> {
    let width = cells.len().to_string().len() + 2;
    let cell = |(number, cell): (usize, &Cell)| match cell.state {
        State::Named => format!("{:>width$}", format!("[{number}]")),
        State::Gone => format!("{:>width$}", "· "),
        State::Live => format!("{:>width$}", format!("{number} ")),
        _ => show::faint(&format!("{number:>0$}", width - 1)) + " ",
    };
    let cells: Vec<String> = (1..).zip(cells).map(cell).collect();
    let in_line = [20, 10].into_iter().find(|count| count * width + 2 <= show::width()).unwrap_or(5);
    cells.chunks(in_line).map(<[String]>::concat).collect()
}

/// A board whose squares are named as in chess, or whose empty cells show their numbers.
fn grid(scene: &Scene) -> Vec<String> {
    let is_chess = scene.rulers == Rulers::Chess;
    let rank = |(index, row): (usize, &Vec<Cell>)| {
        let width = if is_chess { 2 } else { (scene.rows.len() * row.len()).to_string().len() + 1 };
        let cell = |(column, cell): (usize, &Cell)| match cell.token {
            Token::Empty if !is_chess => show::faint(&format!("{:>width$}", index * row.len() + column + 1)),
            token => format!("{:>width$}", token.glyph()),
        };
        let name =
            if is_chess { show::faint(&(scene.rows.len() - index).to_string()) } else { String::new() };
        name + &row.iter().enumerate().map(cell).collect::<String>()
    };
    let files = || {
        show::faint(&format!(
            " {}",
            ('a'..).take(scene.rows[0].len()).map(|file| format!(" {file}")).collect::<String>()
        ))
    };
    scene.rows.iter().enumerate().map(rank).chain(is_chess.then(files)).collect()
}
