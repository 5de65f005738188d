//! The Markov chain that a policy makes of a model: one row for each state.

use crate::Rounded;
use crate::model::{ByPair, ByState, Choice, Model, PairId, Row, Rows, StateId};

/// Rows are assigned as states are reached. A single action's row is not copied.
pub(super) struct Chain<'m> {
    model: &'m Model,
    /// For each pair, a reward in place of the model's.
    pub rewards: Option<&'m ByPair<Rounded>>,
    /// A pair, or the model's pair count plus an index into `made`.
    row_of: ByState<u32>,
    made: Rows,
    entries: Vec<(StateId, f64)>,
}

impl<'m> Chain<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, rewards: None, row_of: model.per_state(0), made: Rows::default(), entries: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.made.clear();
    }

    #[inline(always)]
    pub fn row(&self, state: StateId) -> Row<'_> {
        let row = self.row_of[state] as usize;
        match row.checked_sub(self.model.pair_count()) {
            None => self.action_row(PairId::new(row)),
            Some(made) => self.made.get(made),
        }
    }

    #[inline(always)]
    pub fn action_row(&self, pair: PairId) -> Row<'m> {
        let row = self.model.row(pair);
        Row { reward: self.rewards.map_or(row.reward, |rewards| rewards[pair]), ..row }
    }

    #[inline]
    pub fn take(&mut self, state: StateId, pair: PairId) {
        self.row_of[state] = pair.index() as u32;
    }

    #[inline]
    pub fn choose(&mut self, state: StateId, choice: &Choice) {
        match choice {
            Choice::One(pair) => self.take(state, *pair),
            Choice::Mix(shares) => self.mix(state, shares),
        }
    }

    pub fn mix(&mut self, state: StateId, shares: &[(PairId, f64)]) {
        let mut end = 0.0;
        let mut reward = Rounded::ZERO;
        for &(pair, share) in shares {
            let row = self.action_row(pair);
            self.entries.extend(row.entries().map(|(next, probability)| (next, share * probability)));
            end += share * row.end;
            reward += row.reward * share;
        }
        if self.entries.len() > self.row_of.len() {
            self.merge_entries();
        }
        self.make(state, &[], end, reward.cleaned());
    }

    /// With more entries than states, adding them up by state is quicker than sorting them.
    #[inline(never)]
    fn merge_entries(&mut self) {
        let mut sums = self.model.per_state(0.0);
        for (next, probability) in self.entries.drain(..) {
            sums[next] += probability;
        }
        for (next, &sum) in sums.iter_enumerated().filter(|(_, sum)| **sum > 0.0) {
            self.entries.push((next, sum));
        }
    }

    /// Gives `state` a row that is none of the model's.
    pub fn make(&mut self, state: StateId, entries: &[(StateId, f64)], end: f64, reward: Rounded) {
        self.row_of[state] = (self.model.pair_count() + self.made.len()) as u32;
        self.entries.extend(entries);
        self.made.push(&mut self.entries, end, reward);
    }
}
