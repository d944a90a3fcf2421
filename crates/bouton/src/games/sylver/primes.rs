//! Prime factors from 5 on, which decide a position by Hutchings's theorem.

use num_bigint::BigUint;
use num_prime::Primality;
use num_prime::nt_funcs::{factorize64, is_prime};
use num_traits::{One, ToPrimitive, Zero};

/// The largest divisor that is tried on a number beyond 64 bits, and the most bits of one that is tested.
const LARGEST_TRIED: u32 = 100_000;
const MAX_TESTED_BITS: u64 = 4_096;

/// The least one. Every prime divides 0.
pub(super) fn large_prime_factor(number: u64) -> Option<u64> {
    match number {
        0 => Some(5),
        1..5 => None,
        _ => factorize64(number).into_keys().find(|&prime| prime >= 5),
    }
}

pub(super) enum Factor {
    /// It is a product of 2s and 3s.
    None,
    Found(u64),
    /// It has one other than itself, which was not found.
    Hidden,
    /// It may itself be prime.
    Unsure,
}

pub(super) fn factor(number: &BigUint) -> Factor {
    let mut rest = number >> number.trailing_zeros().unwrap_or(0);
    for power in [3u64.pow(40), 3] {
        while !rest.is_zero() && (&rest % power).is_zero() {
            rest /= power;
        }
    }
    let divides = |divisor: &u32| !divisor.is_multiple_of(3) && (&rest % divisor).is_zero();
    match rest.to_u64() {
        _ if rest.is_one() => Factor::None,
        Some(small) => large_prime_factor(small).map_or(Factor::None, Factor::Found),
        None => match (5..LARGEST_TRIED).step_by(2).find(divides) {
            Some(prime) => Factor::Found(prime.into()),
            None if rest != *number
                || (rest.bits() <= MAX_TESTED_BITS && matches!(is_prime(&rest, None), Primality::No)) =>
            {
                Factor::Hidden
            }
            None => Factor::Unsure,
        },
    }
}
