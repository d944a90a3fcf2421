//! Advice in the words of Python's keywords.

use bouton::Advice;
use bouton::words::count;

pub fn worded(advice: &Advice) -> String {
    match advice {
        Advice::MoreTime => "give a longer time= to go further".to_owned(),
        Advice::MoreRowTime => "give a longer row_time= to go further".to_owned(),
        Advice::MoreMemory => "give more memory= to go further".to_owned(),
        Advice::UseStore => "give store= to keep the work for the next call".to_owned(),
        Advice::AskForMoves => r#"give moves="least" or moves="all" to go further"#.to_owned(),
        Advice::GiveLastHeap => "give the largest heap as to=".to_owned(),
        Advice::RaiseLastHeap { to: Some(to) } => format!("give to={to} to look that far"),
        Advice::RaiseLastHeap { to: None } => "give a larger to= to look further".to_owned(),
        Advice::ShorterList => "give from_= or more memory=, or ask for the summary".to_owned(),
        Advice::FewerRows => "narrow the loops, or give brief=True, count=True or more memory=".to_owned(),
        Advice::SmallerMachine { setting, value, boxes } => {
            format!(r#"try {setting}="{value}" ({} boxes)"#, count(*boxes))
        }
        Advice::CheckBox { number } => format!("compare it with show({number})"),
        Advice::Overwrite => "choose another name, or give overwrite=True to replace it".to_owned(),
    }
}
