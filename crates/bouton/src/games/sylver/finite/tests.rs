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
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        vector::Vector::<[u64; 2]>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        vector::Vector::<[u64; 4]>::new(layout).map(|kernel| job.clone().run(kernel, layout)),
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
            let before = key.clone();
            (key, moves) = (kernel.after(&key, index), plain_after(&moves, named));
            let (mut hashes, mut made) = ([0], Vec::new());
            kernel.spread(&before, std::slice::from_ref(&before), index, &mut hashes, |child| {
                kernel.hash(child)
            });
            kernel.branch(&before, index / 64, 1 << (index % 64), |index, child| made.push((index, child)));
            assert!(made == [(index, key.clone())] && hashes == [kernel.hash(&key)]);
            let (packing, mut unpacked) = (packing::Packing::new::<K>(&layout.counts), kernel.root());
            let (packed, mut counts) = (packing.pack::<K>(&key), layout.counts.clone());
            packing.unpack_key::<K>(&packed.as_ref()[..packing.words()], &mut counts, &mut unpacked);
            packing.unpack(&packed.as_ref()[..packing.words()], &mut counts);
            assert!(unpacked == key && kernel.key(&counts) == key);
            let sets = kernel::first(layout.moves.len()).into_iter().enumerate();
            let legal = sets.flat_map(|(block, all)| {
                kernel::members(kernel.legal(&key, block, all)).map(move |at| 64 * block + at)
            });
            assert_eq!(legal.map(|index| layout.moves[index]).collect::<Vec<_>>(), moves);
            let (lanes, row) =
                (std::array::from_fn(|at| K::lanes(&key)[at % counts.len()]), kernel.place(index).row);
            let low = (0..64).filter(|at| counts[at % counts.len()] <= row).fold(0, |set, at| set | 1 << at);
            assert_eq!(kernel.at_most(&lanes, row, *choice as u64), low & *choice as u64);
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
        layout
            .moves
            .iter()
            .map(|&named| search.reply(&search.counts_after(&[named]), &self.0).unwrap())
            .collect()
    }
}

/// The certificate that the root is P.
#[derive(Clone)]
struct Proof(&'static str);

impl Job for Proof {
    type Output = String;

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> String {
        let (context, mut certificate) = (Context::default().proving(), Certificate::new());
        let mut solver = Solver(Box::new(Search::new(kernel, layout, &context).unwrap()));
        assert_eq!(solver.reply(&[], &context), Ok(None));
        certificate.add(&format!("claim sylver {} : P", self.0)).unwrap();
        solver.prove(vec![layout.counts.clone()], &mut certificate, &context).unwrap();
        certificate.into_text()
    }
}

#[test]
fn every_kernel_writes_a_proof() {
    for (numbers, text) in [(&[10, 11, 47][..], "10 11 47"), (&[4, 6, 1105, 1107], "4 6 1105 1107")] {
        for proof in on_every_kernel(&layout(numbers).unwrap(), Proof(text)) {
            assert_eq!(bouton_check::check(&proof).unwrap().claims, [format!("sylver {text} is P")]);
        }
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
