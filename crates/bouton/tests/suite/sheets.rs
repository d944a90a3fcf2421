//! Text stays text in each format, and a b-file is only ever a sequence.

use std::process::Command;

use bouton::Outcome;
use bouton::render::sheet::{Cell, Column, Format, Layout, Sheet};

const TEXTS: [&str; 9] = [
    "=SUM(A1)",
    "-1+2",
    "say \"no\", twice",
    "two\nlines",
    "[x] | *y* <b> `z` $1$",
    "*\\end{tabular} 100% & #_^~",
    "a--b ?`",
    "misère φ → ≤ 中 ð",
    "rule:{n -> n-k for k in 1..n/2 if n%2 != 0}",
];

fn awkward(copies: usize) -> Sheet {
    let rows = TEXTS.repeat(copies).into_iter().map(|text| vec![text.into(), (-3i64).into(), text.into()]);
    Sheet::new(Layout::new([Column::text("-a_b"), Column::number("n^2"), Column::prose("50%")]), rows)
}

#[test]
fn csv_reads_back_and_runs_no_formula() {
    let text = awkward(1).into_text(Format::Csv).unwrap();
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(text.starts_with("'-a_b,n^2,50%\n") && rows.len() == TEXTS.len());
    for (index, (row, text)) in rows.iter().zip(TEXTS).enumerate() {
        assert_eq!((&row[0], &row[1]), (&*format!("{}{text}", if index < 2 { "'" } else { "" }), "-3"));
    }
}

#[test]
fn markdown_has_no_markup_but_its_table() {
    let text = awkward(1).into_text(Format::Markdown).unwrap();
    assert_eq!(text.lines().count(), TEXTS.len() + 2);
    assert!(text.lines().all(|line| line.replace("\\\\", "").replace("\\|", "").matches('|').count() == 4));
    assert!(text.contains(r"| \[x\] \| \*y\* \<b> \`z\` \$1\$ | -3 |"), "{text}");
}

#[test]
fn latex_has_no_command_but_its_own() {
    let text = awkward(1).into_text(Format::Latex).unwrap();
    assert!(
        text.contains(
            r"{*}\textbackslash{}end\{tabular\} 100\% \& \#\_\textasciicircum{}\textasciitilde{} & $-3$ &"
        ),
        "{text}"
    );
    assert!(text.contains(r"misère $\varphi$ $\to$ $\le$ {[}U+4E2D] {[}U+00F0]"), "{text}");
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles_and_fits_its_pages() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let table = awkward(30).into_text(Format::Latex).unwrap();
    let document = format!("\\documentclass{{article}}\n\\begin{{document}}\n{table}\\end{{document}}\n");
    std::fs::write(folder.join("sheet.tex"), document).unwrap();
    let run =
        Command::new("pdflatex").args(["-halt-on-error", "sheet.tex"]).current_dir(folder).output().unwrap();
    let log = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && !log.contains("Overfull \\vbox"), "{log}");
}

#[test]
fn a_b_file_has_only_numbers_and_no_gap() {
    let sheet = |index| {
        let terms = [Outcome::P.into(), Outcome::N.into(), 7u64.into(), Outcome::Unknown.into(), 9u64.into()];
        let rows = (5u64..).zip(terms).map(|(heap, term): (u64, Cell)| vec![heap.into(), term]);
        Sheet::new(Layout::new([Column::number("n"), Column::number("a")]).with_sequence(index, 1), rows)
    };
    assert_eq!(sheet(Some(0)).into_text(Format::Bfile).unwrap(), "5 0\n6 1\n7 7\n");
    assert_eq!(sheet(None).into_text(Format::Bfile).unwrap(), "1 0\n2 1\n3 7\n");
    assert!(awkward(1).into_text(Format::Bfile).is_err());
}
