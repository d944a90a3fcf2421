//! The two laws that make a value right: no move keeps it, and a move leads to it from every greater value.

use std::collections::BTreeMap;

use super::heaps::Heaps;
use super::monoid::Monoid;
use crate::{Account, Fault, invalid};

/// Verifies both laws for the value `target`, in every sum of the heaps that have images.
pub(super) fn verify(
    monoid: &Monoid,
    values: &[u64],
    images: &[usize],
    heaps: &Heaps,
    target: u64,
    account: &Account,
) -> Result<(), Fault> {
    let order = monoid.order();
    let _loan = account.borrow(2 * (order as u64).pow(2) + 64 * (order * order.min(images.len())) as u64)?;
    if values[0] != 1 {
        return invalid("a finished game has the value 1");
    }
    // For each image, the images of the sums beside which some heap with that image has no move to the target.
    let mut idle_beside = BTreeMap::<usize, Vec<bool>>::new();
    for (heap, &image) in images.iter().enumerate() {
        let mut is_option = vec![false; order];
        let image_of =
            |left: &[usize]| left.iter().fold(0, |product, &part| monoid.times(product, images[part]));
        heaps.options(heap, account, &mut |left| is_option[image_of(left)] = true)?;
        let options: Vec<usize> = (0..order).filter(|&option| is_option[option]).collect();
        account.spend((order * (options.len() + 2)) as u64)?;
        if options.is_empty() {
            if image != 0 {
                return invalid(format!("heap {heap} has no move, so its image is the identity"));
            }
            continue;
        }
        let idle = idle_beside.entry(image).or_insert_with(|| vec![false; order]);
        for (others, is_idle) in idle.iter_mut().enumerate() {
            if !options.iter().any(|&option| values[monoid.times(option, others)] == target) {
                *is_idle = true;
            } else if values[monoid.times(image, others)] == target {
                return invalid(format!("a move in heap {heap} joins two sums of value {target}"));
            }
        }
    }
    if has_idle_sum(monoid, &idle_beside, |whole| values[whole] > target, account)? {
        return invalid(format!("some sum has no move to the value {target}, which is below its own"));
    }
    Ok(())
}

/// Whether some sum whose image passes is made of heaps that are each idle beside the rest.
///
/// Read such a sum from left to right, and keep the images of the heaps before and after the place. That is a path from
/// (identity, whole) to (whole, identity), on which each heap is idle beside the product of those before and after it.
fn has_idle_sum(
    monoid: &Monoid,
    idle_beside: &BTreeMap<usize, Vec<bool>>,
    passes: impl Fn(usize) -> bool,
    account: &Account,
) -> Result<bool, Fault> {
    let order = monoid.order();
    // For each product, the ways to write it as the image of a heap times a rest.
    let mut splits = vec![Vec::new(); order];
    for (&image, idle) in idle_beside {
        (0..order).for_each(|rest| splits[monoid.times(image, rest)].push((image, idle, rest)));
    }
    let mut is_seen = vec![false; order * order];
    for whole in (0..order).filter(|&whole| passes(whole)) {
        let (mut waiting, mut steps) = (vec![(0u16, whole as u16)], 0);
        while let Some((before, after)) = waiting.pop() {
            steps += 1 + splits[usize::from(after)].len() as u64;
            for &(image, idle, rest) in &splits[usize::from(after)] {
                if idle[monoid.times(before.into(), rest)] {
                    let before = monoid.times(before.into(), image);
                    if rest == 0 {
                        return Ok(true);
                    } else if !std::mem::replace(&mut is_seen[before * order + rest], true) {
                        waiting.push((before as u16, rest as u16));
                    }
                }
            }
        }
        account.spend(4 * steps)?;
    }
    Ok(false)
}
