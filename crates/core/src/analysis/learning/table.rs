//! An agent's action values, with each state's highest kept at hand.

use crate::model::{ByPair, ByState, Model, PairId, StateId};

/// A state's highest value, the first pair that has it, and how many have.
#[derive(Clone, Copy)]
struct Highest {
    value: f64,
    first: PairId,
    ties: u32,
}

#[derive(Clone)]
pub(super) struct QTable<'m> {
    model: &'m Model,
    pub values: ByPair<f64>,
    highest: ByState<Highest>,
}

/// The whole number below `count` that 32 random bits fall on.
#[inline(always)]
pub(super) fn scaled(bits: u32, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> 32) as usize
}

impl<'m> QTable<'m> {
    pub fn new(model: &'m Model, initial: f64) -> Self {
        let all_tied = |state| Highest {
            value: initial,
            first: model.pairs(state).first(),
            ties: model.pairs(state).len() as u32,
        };
        Self { model, values: model.per_pair(initial), highest: model.states().map(all_tied).collect() }
    }

    #[inline(always)]
    pub fn highest(&self, state: StateId) -> f64 {
        self.highest[state].value
    }

    #[inline(always)]
    pub fn mean(&self, state: StateId) -> f64 {
        let values = self.of_state(state);
        values.iter().sum::<f64>() / values.len() as f64
    }

    /// A pair with the highest value. The random `bits` break a tie.
    #[inline(always)]
    pub fn best(&self, state: StateId, bits: u32) -> PairId {
        let Highest { value, first, ties } = self.highest[state];
        if ties == 1 {
            return first;
        }
        let mut tied = self.model.pairs(state).filter(|&pair| self.values[pair] == value);
        tied.nth(scaled(bits, ties as usize)).unwrap_or(first)
    }

    #[inline(always)]
    pub fn set(&mut self, state: StateId, pair: PairId, value: f64) {
        let earlier = std::mem::replace(&mut self.values[pair], value);
        let highest = self.highest(state);
        if value > highest {
            self.highest[state] = Highest { value, first: pair, ties: 1 };
        } else if value != earlier && (earlier == highest || value == highest) {
            self.highest[state] = self.search(state);
        }
    }

    #[inline(always)]
    fn search(&self, state: StateId) -> Highest {
        let values = self.of_state(state);
        let value = values.iter().fold(values[0], |highest, &value| if value > highest { value } else { highest });
        let (mut place, mut ties) = (0, 0);
        for &own in values {
            ties += u32::from(own == value);
            place += usize::from(ties == 0);
        }
        Highest { value, first: PairId::new(self.model.pairs(state).first().index() + place), ties }
    }

    #[inline(always)]
    fn of_state(&self, state: StateId) -> &[f64] {
        let pairs = self.model.pairs(state);
        &self.values.raw[pairs.first().index()..][..pairs.len()]
    }
}
