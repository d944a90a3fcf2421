//! Who wins the Shannon switching game (Lehman, *A solution of the Shannon switching game*, 1964).
//!
//! The player who links wins without the move just if two trees with no edge in common span the same vertices, with
//! both terminals among them. That is so just if a new edge between the terminals would not fit into any two forests
//! that already hold as many edges as they can. Such forests come from Edmonds's matroid partition.

use std::collections::VecDeque;

use itertools::Itertools;

pub(super) struct Network {
    terminals: [usize; 2],
    edges: Vec<[usize; 2]>,
    vertices: usize,
}

/// For each vertex of a forest, its edges.
type Forest = Vec<Vec<usize>>;

impl Network {
    pub(super) fn new(terminals: [usize; 2], edges: Vec<[usize; 2]>) -> Self {
        let names =
            edges.iter().chain([&terminals]).flatten().copied().sorted_unstable().dedup().collect_vec();
        let renamed = |ends: [usize; 2]| ends.map(|end| names.partition_point(|&name| name < end));
        Self {
            terminals: renamed(terminals),
            edges: edges.into_iter().map(renamed).collect(),
            vertices: names.len(),
        }
    }

    pub(super) fn is_linked(&self) -> bool {
        self.terminals[0] == self.terminals[1]
    }

    pub(super) fn has_two_trees(mut self) -> bool {
        self.edges.push(self.terminals);
        let mut forests = [0; 2].map(|_| vec![Vec::new(); self.vertices]);
        let mut homes = vec![None; self.edges.len()];
        let last = self.edges.len() - 1;
        (0..last).for_each(|edge| _ = self.insert(edge, &mut forests, &mut homes));
        !self.insert(last, &mut forests, &mut homes)
    }

    /// Makes room for an edge by a shortest chain of exchanges, if there is one.
    fn insert(&self, new: usize, forests: &mut [Forest; 2], homes: &mut [Option<usize>]) -> bool {
        let (mut queue, mut displaced_by) = (VecDeque::from([new]), vec![None; self.edges.len()]);
        while let Some(edge) = queue.pop_front() {
            for forest in (0..2).filter(|&forest| homes[edge] != Some(forest)).collect_vec() {
                let Some(path) = self.path(&forests[forest], self.edges[edge]) else {
                    // Each edge of the chain takes the place of the one that it has displaced.
                    let mut moving = Some((edge, forest));
                    while let Some((edge, to)) = moving {
                        let from = homes[edge].replace(to);
                        for end in self.edges[edge] {
                            from.into_iter()
                                .for_each(|from| forests[from][end].retain(|&other| other != edge));
                            forests[to][end].push(edge);
                        }
                        moving = displaced_by[edge].zip(from);
                    }
                    return true;
                };
                for other in path {
                    if displaced_by[other].is_none() {
                        displaced_by[other] = Some(edge);
                        queue.push_back(other);
                    }
                }
            }
        }
        false
    }

    /// The edges of a forest between two vertices, if it joins them.
    fn path(&self, forest: &Forest, [from, to]: [usize; 2]) -> Option<Vec<usize>> {
        let across = |edge: usize, end: usize| self.edges[edge][0] + self.edges[edge][1] - end;
        let (mut stack, mut reached_by) = (vec![from], vec![None; self.vertices]);
        while let Some(vertex) = stack.pop() {
            if vertex == to {
                let back =
                    |&(edge, end): &(usize, usize)| Some((reached_by[across(edge, end)]?, across(edge, end)));
                return Some(
                    std::iter::successors(reached_by[to].map(|edge| (edge, to)), back)
                        .map(|(edge, _)| edge)
                        .collect(),
                );
            }
            for &edge in &forest[vertex] {
                if reached_by[vertex] != Some(edge) {
                    reached_by[across(edge, vertex)] = Some(edge);
                    stack.push(across(edge, vertex));
                }
            }
        }
        None
    }
}
