//! The tuned evaluator for finite codes that split a heap in at most two. `docs/periods.md` describes it.
//!
//! Heaps come in blocks. First [`far`] finds, for the whole block at once and on all threads, values that
//! splits into earlier heaps reach. Then in [`near`] each heap in turn searches for the few values still
//! missing, while the other threads begin on the next block.
//! A value is passed over only with a split that reaches it, and taken only when no split does, so nothing
//! is ever guessed: the plans and the mask change the speed alone.

mod far;
mod near;
mod plan;
mod probes;
mod reach;
mod search;
mod space;
mod team;
mod window;

use far::Far;
use near::{MIRRORED, Near};
use plan::Plans;
use probes::Depth;

use super::plain::Working;
use super::{Code, Evaluator, Proof, Values, period};
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::util::simd::Vectors;

/// More threads would only wait for the heaps to be settled in turn.
const MAX_THREADS: usize = 16;
/// The heaps that are done before any threads are started. More spares short tables that cost, and delays the gain
/// on long ones.
const ALONE: usize = 1 << 12;
/// The tables of a first block, below which the evaluator does not start.
const FIXED_BYTES: usize = 2 * MIRRORED;

/// A take after which the rest may be split in two.
#[derive(Clone, Copy)]
struct Split {
    taken: usize,
    unequal: bool,
}

pub(super) struct Sparse {
    vectors: Vectors,
    plans: Plans,
    far: Far,
    near: Near,
    pool: Option<rayon::ThreadPool>,
}

impl Sparse {
    pub(super) fn new(code: &Code, vectors: Vectors) -> Option<Self> {
        code.last_index().filter(|_| !code.any(|digit| digit.leaves(3)))?;
        Some(Self {
            vectors,
            plans: Plans::default(),
            far: Far::default(),
            near: Near::new(code),
            pool: None,
        })
    }

    fn run(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        context: &Context,
        threads: usize,
    ) -> Result<(), Stop> {
        let Self { vectors, plans, far, near, .. } = self;
        let mut meter = Meter::new(context);
        while values.len() < len {
            if values.len() == near.reach.end {
                near.space.survey(values);
                plans.revise(values, &near.space, &near.splits, &mut near.searched, threads, context)?;
                meter.spend(far.sweep(values, plans, &mut near.reach, *vectors, threads))?;
            }
            let goes_ahead = len > near.reach.end && Far::threads_for(plans, &[Depth::Deep], threads) > 1;
            let mut settle = || near.settle(values, len, plans, *vectors, &mut meter);
            if goes_ahead {
                rayon::join(settle, || far.sweep_ahead(plans, *vectors, threads)).0?
            } else {
                settle()?
            }
        }
        Ok(())
    }
}

impl Evaluator for Sparse {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let Values::Short(values) = values else {
            panic!("the tuned evaluator fills a list of short values")
        };
        context.check_memory(FIXED_BYTES.min(4 * len))?;
        if self.pool.is_none() && context.threads() > 1 && len > ALONE && !self.near.splits.is_empty() {
            self.pool =
                rayon::ThreadPoolBuilder::new().num_threads(context.threads().min(MAX_THREADS)).build().ok();
        }
        let Some(pool) = self.pool.take() else { return self.run(values, len, context, 1) };
        let result = team::lead(&pool, || self.run(values, len, context, pool.current_num_threads()));
        self.pool = Some(pool);
        result
    }

    fn resume(&mut self, values: &Values, from: u64, _: Option<Working>) {
        if let Values::Short(values) = values {
            self.near.resume(values, from as usize);
        }
    }

    fn rest(&mut self) {
        self.pool = None;
    }

    fn prove(&self, values: &Values) -> Proof {
        match (period::of_code(&self.near.code, values), values) {
            (proof @ Proof::Proved(_), _) => proof,
            (proof, Values::Short(values)) => {
                window::prove(&self.near.code, &self.near.space, values).unwrap_or(proof)
            }
            (proof, _) => proof,
        }
    }
}
