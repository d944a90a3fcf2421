//! Advice in the words of the command line.

use bouton::Advice;
use bouton::words::count;

/// One piece of advice, as a clause without its full stop.
pub fn clause(advice: &Advice) -> String {
    match advice {
        Advice::MoreTime => "give a longer `--time` to go further".to_owned(),
        Advice::MoreRowTime => "give a longer `--row-time` to go further".to_owned(),
        Advice::MoreMemory => "give more `--memory` to go further".to_owned(),
        Advice::UseStore => "add `--store FILE` to keep the work for the next run".to_owned(),
        Advice::AskForMoves => "ask for `--moves least` or `--moves all` to go further".to_owned(),
        Advice::GiveLastHeap => "the largest heap goes after `--to`".to_owned(),
        Advice::RaiseLastHeap { to: Some(to) } => format!("give `--to {to}` to look that far"),
        Advice::RaiseLastHeap { to: None } => "give a larger `--to` to look further".to_owned(),
        Advice::ShorterList => "give `--from`, or ask for `--summary`".to_owned(),
        Advice::FewerRows => "narrow the loops, or ask for `--brief` or `--count`".to_owned(),
        Advice::SmallerMachine { setting, value, boxes } => {
            format!("try `--{setting} {value}` ({} boxes)", count(*boxes))
        }
        Advice::CheckBox { number } => format!("compare it with `bouton machine show FILE --box {number}`"),
        Advice::Overwrite => "choose another name, or give `--force` to replace it".to_owned(),
    }
}

/// Advice as sentences on a line of their own, or nothing.
pub fn sentences(advice: &[Advice]) -> String {
    let sentence = |advice| {
        let clause = clause(advice);
        format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
    };
    let sentences: Vec<String> = advice.iter().map(sentence).collect();
    if sentences.is_empty() { String::new() } else { format!("\n{}", sentences.join(" ")) }
}

/// An error's own help and its advice, as one text.
pub fn help(error: &bouton::Error) -> Option<String> {
    let clauses: Vec<String> =
        error.help().map(str::to_owned).into_iter().chain(error.advice().iter().map(clause)).collect();
    (!clauses.is_empty()).then(|| clauses.join("; "))
}
