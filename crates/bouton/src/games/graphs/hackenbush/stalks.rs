//! The values of all the stalks that start at one end of a row, in time n log n.

/// Numbers in a binary trie, lowest bit first, so that adding one to all of them or a nim-sum with all of them takes
/// one walk from the root.
struct Trie {
    /// Node 0 is no node, and node 1 is the root.
    children: Vec<[u32; 2]>,
    /// The true numbers are those of the paths, nim-added to this.
    flipped: u32,
    bits: u32,
}

impl Trie {
    /// Adds the number 0, and gives its leaf.
    fn insert_zero(&mut self) -> u32 {
        (0..self.bits).fold(1, |node, bit| {
            let side = (self.flipped >> bit & 1) as usize;
            if self.children[node as usize][side] == 0 {
                self.children[node as usize][side] = self.children.len() as u32;
                self.children.push([0; 2]);
            }
            self.children[node as usize][side]
        })
    }

    /// The lowest bit of every number changes, and the carry goes to those in which it has become 0.
    fn increment(&mut self) {
        (0..self.bits).fold(1, |node, bit| {
            self.children[node].swap(0, 1);
            self.children[node][(self.flipped >> bit & 1) as usize] as usize
        });
    }

    /// The number at each leaf. A node is made after its parent.
    fn numbers(&self) -> Vec<u32> {
        let (mut paths, mut depths) =
            (vec![self.flipped; self.children.len()], vec![0u8; self.children.len()]);
        for (node, children) in self.children.iter().enumerate().skip(1) {
            for (side, &child) in (0..).zip(children).filter(|&(_, &child)| child != 0) {
                paths[child as usize] = paths[node] ^ side << depths[node];
                depths[child as usize] = depths[node] + 1;
            }
        }
        paths
    }
}

/// A row of vertices rises from the ground, and these are the values of what hangs from each. Gives the value of the
/// stalk that ends with the first n of them, for each n from 0. By the colon principle, an edge adds one to the value
/// of what it carries.
pub(super) fn values(loads: &[u32]) -> Vec<u32> {
    let most = loads.iter().map(|&load| u64::from(load) + 1).sum::<u64>();
    let mut trie = Trie { children: vec![[0; 2]; 2], flipped: 0, bits: (most | 1).ilog2() + 1 };
    let mut leaves = Vec::with_capacity(loads.len() + 1);
    for load in loads.iter().rev() {
        leaves.push(trie.insert_zero());
        trie.flipped ^= load;
        trie.increment();
    }
    leaves.push(trie.insert_zero());
    let numbers = trie.numbers();
    leaves.into_iter().rev().map(|leaf| numbers[leaf as usize]).collect()
}

#[cfg(test)]
mod tests {
    use crate::util::rng::SeededRng;

    #[test]
    fn they_are_those_of_the_colon_principle() {
        let mut rng = SeededRng::of(1, 0);
        for length in 0..60 {
            let loads: Vec<u32> = (0..length).map(|_| rng.index(1 + length % 20) as u32).collect();
            let plain =
                (0..=length).map(|end| loads[..end].iter().rev().fold(0, |above, load| (above ^ load) + 1));
            assert_eq!(super::values(&loads), plain.collect::<Vec<_>>());
        }
    }
}
