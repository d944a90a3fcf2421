//! Coin-turning games. A move turns over some coins of a row, and the rightmost of them goes from heads to tails.
//!
//! A row has the nim-sum of the values that its heads would have alone (*Winning Ways*, ch. 14).

mod any;
mod ruler;

use std::fmt::{self, Display};

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::engine::notation::{Part, name_words, place_index};
use crate::engine::{Context, Game, Position, Valuation};
use crate::model::scene::{Gesture, Layout, Scene, Spot, Token};
use crate::model::{Convention, Error, Move, Stop};
use crate::util::words::{brief, listed, nim_sum_columns, shortened};

const MAX_TURNED: usize = 100;
/// A misère search visits every row that can follow, so it could never finish a longer one.
const MAX_SEARCHED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    /// Any coins, up to so many.
    Any(usize),
    /// Any number of adjacent coins.
    Ruler,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Coins {
    rule: Rule,
    heads: FixedBitSet,
}

pub(super) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let help = "as in `coins:3 HTHHT`, where a move turns up to 3 coins";
    let most = part
        .single_parameter()?
        .ok_or_else(|| part.name.error("it is not said how many coins a move may turn").with_help(help))?;
    match usize::try_from(most.number()?) {
        Ok(most @ 1..=MAX_TURNED) => read_row(part, Rule::Any(most)),
        _ => Err(most.error(format!("a move may turn from 1 to {MAX_TURNED} coins"))),
    }
}

pub(super) fn read_ruler(part: &mut Part<'_>) -> Result<Position, Error> {
    read_row(part, Rule::Ruler)
}

fn read_row(part: &Part<'_>, rule: Rule) -> Result<Position, Error> {
    let help = "a row has `H` for each head and `T` for each tail, as in `HTHHT`";
    let mut row = Vec::new();
    for &item in &part.items {
        let (coins, rest) = item.split_while(|c| "HhTt".contains(c));
        if !rest.is_empty() {
            return Err(rest.error(format!("{} is no coin", rest.quoted())).with_help(help));
        }
        part.reserve(coins.as_str().len(), "coins", item)?;
        row.extend(coins.as_str().bytes().map(|coin| coin.eq_ignore_ascii_case(&b'H')));
    }
    if row.is_empty() {
        return Err(part.name.error(format!("{} needs a row of coins", part.name.quoted())).with_help(help));
    }
    let mut heads = FixedBitSet::with_capacity(row.len());
    heads.extend(row.iter().positions(|&is_head| is_head));
    Ok(Position::new(Coins { rule, heads }))
}

impl Coins {
    /// The coins that name each move, from the right: all of them, or for the ruler the ends of the run.
    fn turns(&self) -> impl Iterator<Item = Vec<usize>> {
        self.heads.ones().flat_map(|head| {
            std::iter::successors(Some(vec![head]), |turn| match self.rule {
                Rule::Any(most) => any::next_turn(turn, most),
                Rule::Ruler => Some(vec![turn[0], turn[turn.len() - 1].checked_sub(1)?]),
            })
        })
    }

    fn turn(&self, coins: &[usize]) -> (String, Self) {
        let mut after = self.clone();
        let numbers = coins.iter().rev().map(|coin| coin + 1);
        match self.rule {
            Rule::Any(_) => coins.iter().for_each(|&coin| after.heads.toggle(coin)),
            Rule::Ruler => after.heads.toggle_range(coins[coins.len() - 1]..coins[0] + 1),
        }
        (format!("turn {}", numbers.format(if self.rule == Rule::Ruler { "-" } else { " " })), after)
    }

    /// The reason for the value, given that of a head on each coin.
    fn explain(&self, singles: &str, value: impl Fn(usize) -> u128) -> String {
        let opening = "A row has the nim-sum of the values that its heads would have alone.";
        let values: Vec<BigUint> = self.heads.ones().take(17).map(|head| value(head).into()).collect();
        let own = match self.heads.count_ones(..) {
            0 => return "No head is left, so there is no move.".to_owned(),
            1..=16 => {
                let heads = listed(self.heads.ones().map(|head| head + 1), "and");
                let columns = nim_sum_columns(&values.iter().collect_vec());
                format!("The heads here, at {heads}, have these values:\n{columns}")
            }
            _ => format!(
                "Here that is {}.",
                brief(&self.heads.ones().fold(0, |sum, head| sum ^ value(head)).into())
            ),
        };
        format!("{opening} {singles} {own}")
    }
}

impl Game for Coins {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.turns().map(|coins| self.turn(&coins))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut coins = Vec::new();
        let mut words = name_words(text)
            .into_iter()
            .filter(|word| !["turn", "flip", "over", "coin", "coins", "and"].contains(&word.as_str()));
        let index = |word: Option<String>| {
            let unclear = || {
                Error::new(format!("`{}` is no turn", shortened(text.trim(), 40)))
                    .with_help("give the numbers of the coins, as in `2 3`")
            };
            place_index(
                &word.and_then(|word| word.parse().ok()).ok_or_else(unclear)?,
                "coin",
                self.heads.len(),
            )
        };
        while let Some(word) = words.next() {
            match coins.last() {
                Some(&first) if word == "-" || word == "to" => match index(words.next())? {
                    last if last > first => coins.extend(first + 1..=last),
                    last => coins.extend(last..first),
                },
                _ => coins.push(index(Some(word))?),
            }
        }
        coins.sort_unstable_by(|one, other| other.cmp(one));
        let (Some(&last), Some(&first)) = (coins.first(), coins.last()) else {
            return Err(index(None).unwrap_err());
        };
        match self.rule {
            _ if coins.iter().dedup().count() < coins.len() => {
                Err(Error::new("a move turns each coin at most once"))
            }
            _ if !self.heads[last] => Err(Error::new(format!(
                "the rightmost coin that is turned must show heads, and coin {} does not",
                last + 1
            ))),
            Rule::Any(most) if coins.len() > most => {
                Err(Error::new(format!("a move turns at most {most} of the coins")))
            }
            Rule::Any(_) => Ok(self.made(self.turn(&coins))),
            Rule::Ruler if last - first + 1 != coins.len() => {
                Err(Error::new("the coins must be adjacent").with_help("give a run, as in `2-5`"))
            }
            Rule::Ruler => Ok(self.made(self.turn(&[last, first][..coins.len().min(2)]))),
        }
    }

    /// Tails beyond the last head can never be turned. The heads are not independent games, as misère play shows.
    fn components(&self) -> Vec<Self> {
        Vec::from_iter(
            self.heads.maximum().map(|_| Self { rule: self.rule, heads: self.heads.ones().collect() }),
        )
    }

    fn phrase(&self, name: &String) -> String {
        name.replacen("turn", "turning", 1)
    }

    fn how_to_move(&self) -> Option<String> {
        let coins = match self.rule {
            Rule::Any(1) => return Some("turn one coin from heads to tails".to_owned()),
            Rule::Any(most) => format!("up to {most} coins"),
            Rule::Ruler => "any number of adjacent coins".to_owned(),
        };
        Some(format!("turn over {coins}, of which the rightmost must go from heads to tails"))
    }

    fn scene(&self) -> Option<Scene> {
        let coins = Some(self.heads.len()).filter(|&coins| coins <= Scene::MAX_TOKENS)?;
        let row = (0..coins).map(|coin| if self.heads[coin] { Token::Heads } else { Token::Tails }).collect();
        let gesture = |coins: Vec<usize>| {
            Gesture::Select(coins.into_iter().map(|column| Spot { row: 0, column }).collect())
        };
        let prompt = match self.rule {
            Rule::Any(1) => "Pick a head.".to_owned(),
            Rule::Any(most) => format!("Pick up to {most} coins. The rightmost must be a head."),
            Rule::Ruler => {
                "Pick one head, or the two ends of a run whose rightmost coin is a head.".to_owned()
            }
        };
        Some(Scene::new(Layout::Stacked, vec![row], self.turns().map(gesture))?.with_prompt(prompt))
    }

    fn count_moves(&self) -> Option<BigUint> {
        match self.rule {
            Rule::Any(most) => any::count_turns(&self.heads, most),
            Rule::Ruler => Some(self.heads.ones().map(|head| head as u64 + 1).sum::<u64>().into()),
        }
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        match self.heads.maximum() {
            Some(MAX_SEARCHED..) => {
                Err(Stop::Beyond(format!("a row of over {MAX_SEARCHED} coins is too long to search")))
            }
            _ => Ok(()),
        }
    }

    fn owned_bytes(&self) -> usize {
        self.heads.len() / 8 + 32
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(match self.rule {
            _ if convention == Convention::Misere => None,
            Rule::Any(most) => Some(Box::new(any::Valued::new(self, most, context)?)),
            Rule::Ruler => Some(Box::new(ruler::Valued(self))),
        })
    }
}

impl Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row: String =
            (0..self.heads.len()).map(|coin| if self.heads[coin] { 'H' } else { 'T' }).collect();
        match self.rule {
            Rule::Any(most) => write!(f, "coins:{most} {row}"),
            Rule::Ruler => write!(f, "ruler {row}"),
        }
    }
}
