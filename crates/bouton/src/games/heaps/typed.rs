//! Reads a move in heaps, rows or strips, and says why an illegal one is.

use num_bigint::BigUint;
use num_traits::Zero;

use super::mnim::stroke;
use super::strips::mark;
use super::{Cut, Rules, Style};
use crate::engine::notation::TypedMove;
use crate::model::Error;
use crate::util::words::brief;

/// The heap that a move is made in, and what it does there.
pub(super) fn read_cut(rules: &dyn Rules, sizes: &[BigUint], text: &str) -> Result<(usize, Cut), Error> {
    let (mut typed, style) = (TypedMove::read(text)?, rules.style());
    let index = typed.place(style.noun(), sizes.iter().map(Zero::is_zero))?;
    let within = |item: &str, number: &BigUint| {
        let (noun, size) = (style.noun(), &sizes[index]);
        let whole = if sizes.len() > 1 { format!("{noun} {}", index + 1) } else { format!("the {noun}") };
        match number.is_zero() || number > size {
            true if size.is_zero() => Err(Error::new(format!("{whole} has no {item}s left"))),
            true => Err(Error::new(format!("{whole} has no {item} {}", brief(number)))
                .with_help(format!("its {item}s are numbered from 1 to {}", brief(size)))),
            false => Ok(()),
        }
    };
    let cut = match style {
        Style::Heaps if rules.code().is_some() => breaking(typed, sizes, index)?,
        Style::Heaps => Cut::take(check_take(typed.into_count()?, sizes, index)?, &sizes[index]),
        Style::Rows => {
            let [first, last] = typed.into_stroke(&sizes[index])?;
            within("bar", &first).and(within("bar", &last))?;
            stroke(&sizes[index], first - 1u8, &sizes[index] - last)
        }
        Style::Cells => {
            let cell = typed.into_cell()?;
            within("cell", &cell)?;
            mark(&sizes[index], cell - 1u8)
        }
    };
    rules.check_cut(&cut).map(|()| (index, cut))
}

/// Refuses to take nothing, or more than the heap has.
pub(crate) fn check_take(taken: BigUint, sizes: &[BigUint], index: usize) -> Result<BigUint, Error> {
    let heap = if sizes.len() > 1 { format!("heap {}", index + 1) } else { "the heap".to_owned() };
    if taken.is_zero() {
        Err(Error::new("a move takes at least 1"))
    } else if sizes[index].is_zero() {
        Err(Error::new(format!("{heap} is empty")))
    } else if taken > sizes[index] {
        Err(Error::new(format!("{heap} has only {}", brief(&sizes[index]))))
    } else {
        Ok(taken)
    }
}

/// Refuses more than the most.
pub(crate) fn check_most(taken: &BigUint, most: &BigUint, may_be: &str) -> Result<(), Error> {
    match taken > most {
        true => {
            Err(Error::new(format!("{} is too many: at most {} may be {may_be}", brief(taken), brief(most))))
        }
        false => Ok(()),
    }
}

fn breaking(typed: TypedMove<'_>, sizes: &[BigUint], index: usize) -> Result<Cut, Error> {
    let (taken, mut left) = typed.into_split()?;
    let taken = taken.map_or(Ok(BigUint::ZERO), |taken| check_take(taken, sizes, index))?;
    let rest = &sizes[index] - &taken;
    match left.iter().sum::<BigUint>() {
        _ if left.is_empty() => left.push(rest),
        named if named == rest => {}
        // One heap that is named implies the other.
        named if left.len() == 1 && !named.is_zero() && named < rest => left.push(&rest - named),
        named => {
            return Err(Error::new(format!(
                "those heaps add up to {}, but {} would be left",
                brief(&named),
                brief(&rest)
            )));
        }
    }
    left.retain(|heap| !heap.is_zero());
    if left.is_empty() {
        left.push(BigUint::ZERO);
    }
    left.sort_unstable();
    Ok(Cut { taken, left })
}
