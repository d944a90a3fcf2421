//! Holds every kernel, thread count and memory size to the rules.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::search::AnySearch;
use super::*;
use crate::model::value::mex;

fn layout(numbers: &[u32]) -> Option<Layout> {
    Layout::of(&Semigroup::new(numbers.iter().map(|&number| number.into()).collect())).ok()
}

/// Runs a job on each kernel that can hold the layout.
fn on_every_kernel<J: Job + Clone>(layout: &Layout, job: J) -> Vec<J::Output> {
    [
        Portable::<Packed<u8, 2>>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        Portable::<Packed<u8, 4>>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        Portable::<Packed<u8, 8>>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        Portable::<Packed<u16, 2>>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        Portable::<Vec<u64>>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        #[cfg(target_arch = "x86_64")]
        x86::Avx2::<[u64; 2]>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        #[cfg(target_arch = "x86_64")]
        x86::Avx2::<[u64; 4]>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The legal moves that are left after naming one, from the definition.
fn plain_after(moves: &[u32], named: u32) -> Vec<u32> {
    let is_gap = |number: u32| number == 1 || moves.binary_search(&number).is_ok();
    moves.iter().copied().filter(|&gap| (0..=gap / named).all(|times| is_gap(gap - times * named))).collect()
}

fn plain_grundy(moves: &[u32], memo: &mut HashMap<Vec<u32>, u32>) -> u32 {
    if let Some(&value) = memo.get(moves) {
        return value;
    }
    let options: Vec<u32> =
        moves.iter().map(|&named| plain_grundy(&plain_after(moves, named), memo)).collect();
    *memo.entry(moves.to_vec()).or_insert(mex(options.into_iter()))
}

/// Plays the given choices, and checks the legal moves after each.
#[derive(Clone)]
struct Play<'a>(&'a [usize]);

impl Job for Play<'_> {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) {
        let (mut key, mut moves) = (kernel.root(), layout.moves.clone());
        for choice in self.0 {
            let Some(&named) = moves.get(choice % moves.len().max(1)) else { return };
            let index = layout.moves.binary_search(&named).unwrap();
            let mut children = std::array::from_fn(|_| K::Key::default());
            kernel.branch(&key, index / 64, 1 << (index % 64), &mut children);
            (key, moves) = (kernel.after(&key, index), plain_after(&moves, named));
            assert!(children[index % 64] == key);
            let (packing, mut unpacked) = (packing::Packing::new(&layout.counts), kernel.root());
            packing.unpack::<K>(&packing.pack::<K>(&key).as_ref()[..packing.words()], &mut unpacked);
            assert!(unpacked == key && kernel.key(&K::counts(&key).collect::<Vec<_>>()) == key);
            let sets = kernel::first(layout.moves.len()).into_iter().enumerate();
            let legal = sets.flat_map(|(block, all)| {
                kernel::members(kernel.legal(&key, block, all)).map(move |at| 64 * block + at)
            });
            assert_eq!(legal.map(|index| layout.moves[index]).collect::<Vec<_>>(), moves);
            for (other, number) in layout.moves.iter().enumerate() {
                assert_eq!(kernel.legal_in(&children, 1 << (index % 64), other) != 0, moves.contains(number));
            }
        }
    }
}

/// The reply to each move of the root.
#[derive(Clone)]
struct Replies(Context);

impl Job for Replies {
    type Output = Vec<Option<u32>>;

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> Self::Output {
        let mut search = Search::new(kernel, layout, &self.0).unwrap();
        layout.moves.iter().map(|&named| search.reply(&[named], &self.0).unwrap()).collect()
    }
}

fn winning_moves(layout: &Layout, replies: &[Option<u32>]) -> Vec<u32> {
    layout.moves.iter().zip(replies).filter(|(_, reply)| reply.is_none()).map(|(&named, _)| named).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 96, ..ProptestConfig::default() })]

    #[test]
    fn every_kernel_makes_the_moves_of_the_rules(
        (least, steps) in prop_oneof![(2..70u32, vec(1..260u32, 1..6)), (2..10u32, vec(1..1500u32, 1..4))],
        choices in vec(any::<usize>(), 4),
    ) {
        let numbers: Vec<u32> = steps.iter().map(|step| least + step).chain([least]).collect();
        let layout = layout(&numbers).filter(|layout| layout.moves.len() < 3000);
        prop_assume!(layout.is_some());
        prop_assert!(!on_every_kernel(&layout.unwrap(), Play(&choices)).is_empty());
    }

    #[test]
    fn every_kernel_agrees_with_plain_search(numbers in vec(4..26u32, 2..9)) {
        let layout = layout(&numbers).filter(|layout| layout.moves.len() <= 26);
        prop_assume!(layout.is_some());
        let (layout, mut memo) = (layout.unwrap(), HashMap::new());
        let children: Vec<Vec<u32>> = layout.moves.iter().map(|&named| plain_after(&layout.moves, named)).collect();
        let values: Vec<u32> = children.iter().map(|child| plain_grundy(child, &mut memo)).collect();
        for replies in on_every_kernel(&layout, Replies(Context::default())) {
            for ((child, &value), reply) in children.iter().zip(&values).zip(replies) {
                prop_assert_eq!(reply.is_none(), value == 0);
                prop_assert!(reply.is_none_or(|reply| child.contains(&reply) && memo[&plain_after(child, reply)] == 0));
            }
        }
        for found in on_every_kernel(&layout, grundy::OptionValues(&Context::default(), "")) {
            prop_assert_eq!(found.unwrap().0.into_iter().map(|(_, value)| value).collect::<Vec<_>>(), &values[..]);
        }
    }
}

/// The Grundy search prunes nothing and shares no table with the tuned one, so it can judge larger cases.
#[test]
fn threads_and_forgetting_change_no_verdict() {
    for numbers in
        [&[11, 13][..], &[12, 17], &[6, 83, 100], &[4, 301, 402], &[19, 20, 21, 22, 23, 24, 25, 26]]
    {
        let layout = layout(numbers).unwrap();
        let options = option_values(&layout, "", &Context::default()).unwrap().0;
        let expected: Vec<u32> =
            options.iter().filter(|&&(_, value)| value == 0).map(|&(named, _)| named).collect();
        for threads in [1, 2, 5] {
            let replies = layout.dispatch(
                Replies(Context::default().with_threads(threads).with_memory(1 << 21)),
                &Context::default(),
            );
            assert_eq!(winning_moves(&layout, &replies), expected, "{numbers:?} on {threads} threads");
        }
    }
}

#[test]
fn a_full_table_slows_the_search_but_keeps_the_answer() {
    // P by rudi-cilibrasi/sylver-coinage.
    let layout = layout(&[16, 23, 36]).unwrap();
    let search = |context: &Context| {
        let mut solver = Solver::new(&layout, context).unwrap();
        assert_eq!(solver.reply(&[], context), Ok(None));
        solver.positions()
    };
    let roomy = search(&Context::default());
    assert!(search(&Context::default().with_memory(2_000_000)) > roomy);
    search(&Context::default().with_memory(2_000_000).with_threads(2));
}
