//! The Apéry set with respect to any member n: the least member in each residue class modulo n.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::apery::Apery;
use crate::model::Error;
use crate::util::words::{brief, count};

/// The largest n, which is also the length of the set, and the most bytes in all its numbers.
const LARGEST_MEMBER: usize = 10_000_000;
const MAX_BYTES: u64 = 160 << 20;

/// Refuses a set that has no members in some classes, or that is too large. `generators` ascend.
pub(super) fn check(member: &BigUint, generators: &[BigUint], gcd: &BigUint) -> Result<usize, Error> {
    let Some(length) = member.to_usize().filter(|&length| length <= LARGEST_MEMBER) else {
        return Err(Error::new(format!(
            "the Apéry set with respect to {} would have that many numbers, and at most {} are listed",
            brief(member),
            count(LARGEST_MEMBER as u64)
        )));
    };
    // No number of the set is a sum of n or more generators.
    let bits = generators.last().map_or(0, BigUint::bits) + member.bits();
    if member.is_zero() {
        Err(Error::new("an Apéry set is taken with respect to a member above 0"))
    } else if !gcd.is_one() {
        Err(Error::new(format!("an Apéry set needs numbers whose gcd is 1, and theirs is {}", brief(gcd))))
    } else if length as u64 * bits.div_ceil(8) > MAX_BYTES {
        Err(Error::new(format!(
            "the numbers of the Apéry set with respect to {member} could take over 160 MiB"
        )))
    } else {
        Ok(length)
    }
}

/// The set for `member`, in order of residue, from the one for the least generator `least`.
///
/// It holds the members s for which s − `member` is none. Within a class modulo `least`, those run from the first
/// member of the class up to where s − `member` reaches the first member of its own class.
pub(super) fn from_least(apery: &Apery, least: usize, member: usize) -> Vec<BigUint> {
    let mut set = vec![BigUint::ZERO; member];
    for class in 0..least {
        let end = apery.at((class + least - member % least) % least) + member;
        let mut number = apery.at(class);
        let mut residue = (&number % member).to_usize().unwrap_or(0);
        while number < end {
            set[residue].clone_from(&number);
            number += least;
            residue = (residue + least) % member;
        }
    }
    set
}
