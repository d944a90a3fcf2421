//! Reports of training, in words.

use bouton::Score;
use bouton::matchbox::Report;
use bouton::words::{count, counted, percent};

use crate::show;

fn meaning(threshold: f64) -> String {
    let at_most = if threshold > 0.0 { "at most " } else { "" };
    format!("Perfect means that its exact chance of losing to best play is {at_most}{}.", percent(threshold))
}

pub fn one(report: &Report) -> String {
    let runs = format!(
        "{} against {}, seed {}: {}.",
        counted(report.runs, "run"),
        report.opponent,
        report.seed,
        report.about.learning
    );
    let mut lines = vec![report.about.title(), report.outlook.clone(), runs];
    lines.retain(|line| !line.is_empty());
    lines.extend(report.stopped.iter().map(|stop| format!("Not every run was finished, since {stop}.")));
    let (Some(beads), Some(last)) = (report.most_beads, report.curve.last()) else { return lines.join("\n") };
    let share = |runs: u64| format!("{} ({})", count(runs), percent(runs as f64 / report.runs as f64));
    let spread = |spread: bouton::matchbox::Spread| match spread.min == spread.max {
        true => count(spread.min),
        false => {
            let [median, low, high, most] = [spread.median, spread.p10, spread.p90, spread.max].map(count);
            format!("median {median}; 8 in 10 from {low} to {high}; at most {most}")
        }
    };
    let unsettled = report.runs - report.perfect - report.dead;
    let rows = [
        Some(("became perfect", share(report.perfect))),
        report.games_to_perfect.map(|games| ("  after games", spread(games))),
        Some(("died", share(report.dead))),
        (unsettled > 0)
            .then(|| ("neither", format!("{} after {}", share(unsettled), counted(last.games, "game")))),
        Some(("most beads in a box", spread(beads))),
    ];
    lines.push(show::table(
        "<<",
        &rows.into_iter().flatten().map(|(name, value)| [name.to_owned(), value]).collect::<Vec<_>>(),
    ));
    let risks = " An opponent who risks losing may still reach boxes that have not learnt.";
    lines.push(meaning(report.threshold) + if report.starter == Score::Draw { risks } else { "" });
    // The rows follow the fall of the curve, and pass over the wait for the slowest runs.
    let shown = report
        .curve
        .iter()
        .position(|point| point.loss_chance <= last.loss_chance + 0.02)
        .map_or(1, |at| at + 1);
    let mut rows = vec![["games", "mean chance of losing", ""].map(str::to_owned)];
    let eighths = (0..=8).map(|eighth| report.curve[shown - 1].games * eighth / 8);
    for games in eighths.chain([last.games]) {
        let point = &report.curve[report.curve.partition_point(|point| point.games < games)];
        rows.push([
            count(point.games),
            percent(point.loss_chance),
            "█".repeat((30.0 * point.loss_chance).round() as usize),
        ]);
    }
    rows.dedup();
    lines.push(format!("\n{}", show::table(">><", &rows)));
    lines.join("\n")
}

pub fn side_by_side(reports: &[Report]) -> String {
    let head = [
        "", "side", "beads", "rewards", "empty", "opponent", "perfect", "dead", "games", "8 in 10", "fullest",
    ];
    let row = |(number, report): (usize, &Report)| {
        let (learning, games) = (&report.about.learning, report.games_to_perfect);
        let beads: Vec<String> = learning.beads.iter().map(u32::to_string).collect();
        [
            number.to_string(),
            report.about.side.to_string(),
            beads.join(","),
            learning.lesson.to_string(),
            learning.empty.to_string(),
            report.opponent.clone(),
            format!("{}/{}", report.perfect, report.runs),
            report.dead.to_string(),
            games.map_or("-".to_owned(), |games| count(games.median)),
            games.map_or("-".to_owned(), |games| format!("{}–{}", count(games.p10), count(games.p90))),
            report.most_beads.map_or("-".to_owned(), |beads| count(beads.median)),
        ]
    };
    let rows: Vec<[String; 11]> =
        std::iter::once(head.map(str::to_owned)).chain((1..).zip(reports).map(row)).collect();
    let stopped = reports
        .iter()
        .find_map(|report| report.stopped.as_ref())
        .map(|stop| format!(" Not every run was finished, since {stop}."));
    format!(
        "{}\n{}\n{} Games are counted until then, and `fullest` is the most beads in one box; both are medians.{}",
        reports[0].about.game_title(),
        show::table("><<<<<>>>>>", &rows),
        meaning(reports[0].threshold),
        stopped.unwrap_or_default()
    )
}
