//! The learning curve of one machine, which is saved with it.

use super::{Machine, Point};

/// The most points. More would draw a finer curve, and make every saved machine longer.
const MAX_POINTS: usize = 1_000;

impl Machine {
    /// Its chance of losing to best play after so many games, at each time that this was noted.
    pub fn history(&self) -> impl Iterator<Item = (u64, f64)> {
        // A game that was taken back leaves its point behind.
        self.history.iter().copied().filter(|&(games, _)| games <= self.record.games())
    }

    /// Notes its present chance of losing, after these `earlier` points. A point that is out of order is left out.
    pub fn note_history(&mut self, earlier: impl IntoIterator<Item = (u64, f64)>) {
        let now = (self.record.games(), self.loss_chance());
        let mut history: Vec<(u64, f64)> = Vec::new();
        for (games, chance) in self.history().chain(earlier).filter(|&(games, _)| games < now.0).chain([now])
        {
            if history.last().is_none_or(|&(last, _)| last < games) {
                history.push((games, (chance.clamp(0.0, 1.0) * 1e6).round() / 1e6));
            }
        }
        while history.len() > MAX_POINTS {
            let last = history.pop();
            history = history.into_iter().step_by(2).chain(last).collect();
        }
        self.history = history;
    }

    /// The same, after one run of training with this `curve`.
    pub fn note_training(&mut self, curve: &[Point]) {
        let start = self.record.games().saturating_sub(curve.last().map_or(0, |point| point.games));
        self.note_history(curve.iter().map(|point| (start + point.games, point.loss_chance)));
    }
}
