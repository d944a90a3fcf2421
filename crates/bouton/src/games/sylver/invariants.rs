//! The numerical semigroup of some numbers, for its own sake.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::apery::Apery;
use super::apery_of;
use super::knapsack::Pair;
use super::semigroup::Semigroup;
use crate::model::{Error, Stop};
use crate::util::words::{Exact, brief, count, serialize_decimal};

/// The longest list that is given unasked.
const SHORT: usize = 1_000;
/// The most generators, times the least, from which all pseudo-Frobenius numbers are found.
const MAX_TYPE_STEPS: usize = 2_000_000_000;

/// What to work out beyond the usual invariants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inquiry {
    /// The gaps, however many.
    pub gaps: bool,
    /// The Apéry set and the pseudo-Frobenius numbers, however many.
    pub apery: bool,
    /// The member with respect to which the Apéry set is wanted, in place of the least generator. It is at most
    /// 10,000,000, and the set is then listed however long it is.
    pub apery_of: Option<BigUint>,
    /// Numbers to write as sums, if they are.
    pub sums: Vec<BigUint>,
}

impl Inquiry {
    /// The most gaps that are listed.
    pub(crate) const MAX_GAPS: usize = 10_000_000;
}

/// The invariants of the sums of some numbers. Where the gcd is above 1, or the numbers are too large,
/// those that need finitely many gaps are missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Invariants {
    /// The minimal generators, in ascending order.
    #[serde(serialize_with = "serialize_list")]
    #[ts(type = "Array<number | string>")]
    pub generators: Vec<BigUint>,
    /// Their greatest common divisor.
    #[serde(serialize_with = "serialize_exact")]
    #[ts(type = "number | string")]
    pub gcd: BigUint,
    /// The largest gap, or −1 if there is none.
    #[serde(serialize_with = "serialize_signed")]
    #[ts(type = "number | string | null")]
    pub frobenius: Option<BigInt>,
    /// The number of gaps.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub genus: Option<BigUint>,
    /// The number of pseudo-Frobenius numbers.
    #[serde(rename = "type")]
    pub kind: Option<usize>,
    /// Whether, of any two numbers that sum to the Frobenius number, just one is a gap.
    pub symmetric: Option<bool>,
    /// Whether that holds but for half of it.
    pub pseudo_symmetric: Option<bool>,
    /// Whether it is one or the other, with a gap above 1: then the player to move wins in Sylver Coinage.
    pub ender: Option<bool>,
    /// The gaps, where they are few or asked for.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_some")]
    #[ts(type = "Array<number | string>", optional)]
    pub gaps: Option<Vec<BigUint>>,
    /// The least member in each residue class of the least generator, likewise, or of the member that was asked for.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_some")]
    #[ts(type = "Array<number | string>", optional)]
    pub apery: Option<Vec<BigUint>>,
    /// The gaps that any positive member takes into the semigroup, likewise. With no gap, it is −1.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_signed_list")]
    #[ts(type = "Array<number | string>", optional)]
    pub pseudo_frobenius: Option<Vec<BigInt>>,
    /// One for each number that was asked about.
    pub sums: Vec<Membership>,
    /// What is missing and why, if anything is.
    pub reason: String,
    /// Whether something is missing that exists.
    pub stopped: Option<Stop>,
}

/// Whether a number is a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Membership {
    /// The number.
    #[serde(serialize_with = "serialize_exact")]
    #[ts(type = "number | string")]
    pub number: BigUint,
    /// Missing if that is not known.
    pub is_sum: Option<bool>,
    /// A sum for it, if it is one.
    pub terms: Vec<Term>,
}

/// A generator, some number of times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Term {
    /// How often it is added.
    #[serde(serialize_with = "serialize_exact")]
    #[ts(type = "number | string")]
    pub times: BigUint,
    /// The generator.
    #[serde(serialize_with = "serialize_exact")]
    #[ts(type = "number | string")]
    pub generator: BigUint,
}

fn serialize_exact<S: Serializer>(number: &BigUint, to: S) -> Result<S::Ok, S::Error> {
    Exact(number).serialize(to)
}

fn serialize_list<S: Serializer>(numbers: &[BigUint], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(numbers.iter().map(Exact))
}

fn serialize_some<S: Serializer>(numbers: &Option<Vec<BigUint>>, to: S) -> Result<S::Ok, S::Error> {
    serialize_list(numbers.as_deref().unwrap_or_default(), to)
}

fn serialize_signed_list<S: Serializer>(numbers: &Option<Vec<BigInt>>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Signed<'a> {
        Negative(i64),
        Natural(Exact<'a>),
    }
    to.collect_seq(numbers.iter().flatten().map(|number| match number.to_i64() {
        Some(negative @ ..0) => Signed::Negative(negative),
        _ => Signed::Natural(Exact(number.magnitude())),
    }))
}

fn serialize_signed<S: Serializer>(number: &Option<BigInt>, to: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(BigInt::to_string).serialize(to)
}

/// The invariants of the sums of these numbers. 0 is always a sum, and is passed over.
///
/// # Errors
///
/// There may be no number above 0, a list that is asked for may be too long, or the number for the Apéry set may be
/// no member.
pub fn invariants(mut numbers: Vec<BigUint>, inquiry: &Inquiry) -> Result<Invariants, Error> {
    numbers.retain(|number| !number.is_zero());
    if numbers.is_empty() {
        return Err(Error::new("a semigroup needs a number above 0").with_help("as in `6 9 20`"));
    }
    let semigroup = Semigroup::new(numbers);
    let (generators, gcd, shape) = (semigroup.generators(), semigroup.gcd(), semigroup.shape());
    if inquiry.gaps && shape.is_some_and(|shape| shape.genus > Inquiry::MAX_GAPS.into()) {
        return Err(Error::new(format!(
            "at most {} gaps are listed, and there are more",
            count(Inquiry::MAX_GAPS as u64)
        )));
    }
    let modulus =
        inquiry.apery_of.as_ref().map(|member| apery_of::check(member, generators, &gcd)).transpose()?;
    let reduced: Vec<BigUint> = generators.iter().map(|generator| generator / &gcd).collect();
    let apery = Apery::new(&reduced).map(|(apery, _)| apery);
    if let Some(member) = &inquiry.apery_of
        && membership(member, generators, &reduced, apery.as_ref()).is_sum == Some(false)
    {
        let error = Error::new(format!("{member} is not in the semigroup, so it has no Apéry set"));
        return Err(error.with_help(format!("give a sum of the numbers, such as {}", brief(&generators[0]))));
    }
    // The gaps exceed the other numbers below the conductor by this many.
    let excess = shape.map(|shape| (&shape.genus * 2u8 - &shape.conductor).to_u8());
    let mut found = Invariants {
        generators: generators.to_vec(),
        frobenius: shape.map(|shape| BigInt::from(shape.conductor.clone()) - 1),
        genus: shape.map(|shape| shape.genus.clone()),
        kind: excess.flatten().filter(|&excess| excess < 2).map(|excess| 1 + usize::from(excess)),
        symmetric: excess.map(|excess| excess == Some(0)),
        pseudo_symmetric: excess.map(|excess| excess == Some(1)),
        ender: shape.map(|shape| shape.is_ender()),
        gaps: None,
        apery: None,
        pseudo_frobenius: None,
        sums: inquiry
            .sums
            .iter()
            .map(|number| membership(number, generators, &reduced, apery.as_ref()))
            .collect(),
        reason: String::new(),
        stopped: None,
        gcd,
    };
    if let Some(apery) = apery.as_ref().filter(|_| found.gcd.is_one()) {
        found.add_lists(apery, modulus, inquiry);
    }
    found.say_what_is_missing(apery.is_some(), inquiry);
    Ok(found)
}

impl Invariants {
    fn add_lists(&mut self, apery: &Apery, modulus: Option<usize>, inquiry: &Inquiry) {
        let least = &self.generators[0];
        let classes = least.to_usize().unwrap_or(0);
        if let Some(member) = modulus {
            self.apery = Some(apery_of::from_least(apery, classes, member));
        } else if inquiry.apery || classes <= SHORT {
            self.apery = Some((0..classes).map(|class| apery.at(class)).collect());
        }
        if inquiry.gaps || self.genus <= Some(SHORT.into()) {
            let gaps = |class: usize| (class..apery.at(class).to_usize().unwrap_or(0)).step_by(classes);
            self.gaps = Some((0..classes).flat_map(gaps).sorted_unstable().map(BigUint::from).collect());
        }
        if classes * self.generators.len() <= MAX_TYPE_STEPS {
            let maximal = apery.maximal(&self.generators);
            self.kind = Some(maximal.len());
            let numbers =
                maximal.iter().map(|&class| BigInt::from(apery.at(class)) - BigInt::from(least.clone()));
            self.pseudo_frobenius =
                (inquiry.apery || maximal.len() <= SHORT).then(|| numbers.sorted().collect());
        }
    }

    fn say_what_is_missing(&mut self, has_apery: bool, inquiry: &Inquiry) {
        let (is_finite, generators) = (self.gcd.is_one(), &self.generators);
        let is_minimal =
            has_apery || generators.len() <= 2 || generators[generators.len() - 1] < &generators[0] << 1;
        let missing = [
            (!is_minimal, "whether each generator is needed"),
            (is_finite && self.genus.is_none(), "the Frobenius number and the genus"),
            (is_finite && self.kind.is_none(), "the type"),
            (is_finite && inquiry.gaps && self.gaps.is_none(), "the gaps"),
            (
                is_finite && (inquiry.apery || inquiry.apery_of.is_some()) && self.apery.is_none(),
                "the Apéry set",
            ),
            (self.sums.iter().any(|sum| sum.is_sum.is_none()), "whether each number is a sum"),
        ];
        let missing =
            missing.into_iter().filter_map(|(is_missing, what)| is_missing.then_some(what)).join("; ");
        let mut lines = Vec::new();
        if !is_finite {
            lines.push(
                "The gcd is above 1, so there are infinitely many gaps, and no Frobenius number.".to_owned(),
            );
        }
        if !missing.is_empty() {
            let stop = Stop::Beyond("the Apéry set would take over 160 MiB or 400 million steps".to_owned());
            lines.push(format!("Not known, since {stop}: {missing}."));
            self.stopped = Some(stop);
        }
        self.reason = lines.join("\n");
    }
}

/// Whether a number is a sum of these minimal generators, if that can be told, and which.
pub(super) fn witness(number: &BigUint, generators: &[BigUint]) -> (Option<bool>, Vec<Term>) {
    let generators = &generators[..generators.partition_point(|generator| generator <= number)];
    let Some(gcd) = generators.iter().cloned().reduce(|gcd, generator| gcd.gcd(&generator)) else {
        return (Some(false), Vec::new());
    };
    let reduced: Vec<BigUint> = generators.iter().map(|generator| generator / &gcd).collect();
    let apery = Some(&reduced).filter(|reduced| reduced.len() != 2).and_then(|reduced| Apery::new(reduced));
    let found = membership(number, generators, &reduced, apery.as_ref().map(|(apery, _)| apery));
    (found.is_sum, found.terms)
}

/// `reduced` are the generators over their gcd, and `apery` is theirs.
fn membership(
    number: &BigUint,
    generators: &[BigUint],
    reduced: &[BigUint],
    apery: Option<&Apery>,
) -> Membership {
    let (part, remainder) = number.div_rem(&(&generators[0] / &reduced[0]));
    // How often each generator but the least is needed, if that is known.
    let others: Option<Option<Vec<BigUint>>> =
        match (apery, reduced) {
            _ if !remainder.is_zero() => Some(None),
            (Some(apery), _) => {
                let class = (&part % &reduced[0]).to_usize().unwrap_or(0);
                Some((apery.at(class) <= part).then(|| {
                    apery.factorise(class, reduced).into_iter().skip(1).map(BigUint::from).collect()
                }))
            }
            (None, [least, second, rest @ ..]) => {
                let times = Pair::new(least, second).times_second(&part).map(|times| vec![times]);
                (times.is_some() || rest.first().is_none_or(|third| *third > part)).then_some(times)
            }
            (None, _) => None,
        };
    let terms = others.clone().flatten().map(|others| {
        let rest: BigUint =
            others.iter().zip(&reduced[1..]).map(|(times, generator)| times * generator).sum();
        let times = std::iter::once((&part - rest) / &reduced[0]).chain(others);
        times
            .zip(generators)
            .filter(|(times, _)| !times.is_zero())
            .map(|(times, generator)| Term { times, generator: generator.clone() })
            .collect()
    });
    Membership {
        number: number.clone(),
        is_sum: others.map(|others| others.is_some()),
        terms: terms.unwrap_or_default(),
    }
}
