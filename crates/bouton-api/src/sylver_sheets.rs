//! The tables of Sylver Coinage in rows and columns.

use bouton::render::sheet::{Cell, Column, Layout, Sheet};
use bouton::sylver::{
    Census, GenusRow, Listed, OpeningVerdict, Openings, Pair, Pairs, Replies, ReplyRow, Share,
};
use itertools::Itertools;

pub(crate) fn openings(table: &Openings) -> Sheet {
    let columns =
        [Column::number("opening"), Column::text("verdict"), Column::number("reply"), Column::prose("why")];
    let rows = table.rows().map(|row| {
        let verdict = match row.verdict {
            OpeningVerdict::Wins => "wins",
            OpeningVerdict::Loses => "loses",
            OpeningVerdict::Open => "open",
        };
        vec![row.opening.into(), verdict.into(), row.reply.into(), row.reason.into()]
    });
    Sheet::new(Layout::new(columns), rows)
}

pub(crate) fn replies(table: &Replies) -> Sheet {
    let columns = [Column::number("reply"), Column::text("position left"), Column::number("beaten by")];
    let cells = |row: &ReplyRow| vec![row.reply.into(), row.outcome.into(), row.answer.into()];
    Sheet::new(Layout::new(columns), table.replies.iter().map(cells).collect_vec())
}

pub(crate) fn pairs(table: &Pairs) -> Sheet {
    let columns = ["smaller", "larger", "Frobenius"]
        .map(Column::number)
        .into_iter()
        .chain([Column::prose("winning moves")]);
    let cells = |row: &Pair| {
        vec![
            row.pair[0].into(),
            row.pair[1].into(),
            row.frobenius.into(),
            row.winning_moves.iter().join(" ").into(),
        ]
    };
    Sheet::new(Layout::new(columns), table.pairs.iter().map(cells).collect_vec())
}

/// As a sequence, it is the number of P-positions of each genus.
pub(crate) fn census(census: &Census) -> Sheet {
    let layout =
        Layout::new(["genus", "semigroups", "P-positions"].map(Column::number)).with_sequence(Some(0), 2);
    let cells =
        |row: &GenusRow| vec![u64::from(row.genus).into(), row.semigroups.into(), row.p_positions.into()];
    Sheet::new(layout, census.rows.iter().map(cells).collect_vec())
}

/// A census with each genus broken down by the invariant of this name.
pub fn census_by(census: &Census, invariant: &str, shares: impl Fn(&GenusRow) -> &[Share]) -> Sheet {
    let layout = Layout::new(["genus", invariant, "semigroups", "P-positions"].map(Column::number));
    let rows = census.rows.iter().flat_map(|row| {
        let numbers =
            |share: &Share| [row.genus.into(), share.value.into(), share.semigroups, share.p_positions];
        shares(row).iter().map(move |share| numbers(share).map(Cell::from).to_vec())
    });
    Sheet::new(layout, rows.collect_vec())
}

/// One P-position of a census: its genus, multiplicity, Frobenius number, embedding dimension, type and generators.
pub fn census_position(Listed { genus, frobenius, kind, generators, .. }: &Listed) -> Vec<Cell> {
    let numbers = [*genus, generators[0], *frobenius, generators.len() as u32, *kind];
    numbers
        .into_iter()
        .map(|number| u64::from(number).into())
        .chain([generators.iter().join(" ").into()])
        .collect()
}
