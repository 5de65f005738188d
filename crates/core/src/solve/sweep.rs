//! Value iteration between the rounds of policy iteration. On a large model a sweep costs a small part of a solve, and a
//! few of them save most of the rounds. They only suggest a policy, which is then evaluated like any other.

use super::Sense;
use super::vectors::row_times;
use crate::Rounded;
use crate::model::{ByPair, ByState, Mdp, PairId, StateId};

const MOST_SWEEPS: usize = 16;
/// A switch must gain this share of the value, so that rounding causes none.
const LEAST_GAIN: f64 = 1e-11;

pub(super) struct Sweeps<'a> {
    pub mdp: &'a Mdp,
    pub sense: Sense,
    pub allowed: &'a ByPair<bool>,
    pub pairs: &'a mut ByState<PairId>,
}

impl Sweeps<'_> {
    /// Moves `pairs` towards the extreme, from these `values`. The discount must be below 1.
    pub fn run(&mut self, values: &ByState<Rounded>) {
        let mut values: Vec<f64> = values.iter().map(|value| value.value).collect();
        let mut later = values.clone();
        // In place, a gain crosses a grid in one sweep. In a random graph that would favour the states swept first.
        let is_in_place = !self.mdp.model.is_tangled();
        for sweep in 0..MOST_SWEEPS {
            let mut has_switched = false;
            for place in 0..values.len() {
                let state = StateId::new(if sweep % 2 == 0 { place } else { values.len() - 1 - place });
                let before = self.pairs[state];
                let value = self.back_up(state, &values);
                (if is_in_place { &mut values } else { &mut later })[state.index()] = value;
                has_switched |= self.pairs[state] != before;
            }
            if !has_switched && sweep > 0 {
                return;
            } else if !is_in_place {
                std::mem::swap(&mut values, &mut later);
            }
        }
    }

    /// Moves `state` to its preferred action, and gives that action's value.
    #[inline(never)]
    fn back_up(&mut self, state: StateId, values: &[f64]) -> f64 {
        let (model, gamma) = (&*self.mdp.model, self.mdp.discount.gamma);
        let sign = if self.sense == Sense::Best { 1.0 } else { -1.0 };
        let present = self.pairs[state];
        let (mut own, mut best, mut best_pair) = (0.0, f64::NEG_INFINITY, present);
        for pair in model.pairs(state) {
            if self.allowed[pair] {
                let row = model.row(pair);
                let value = sign * (row.reward.value + gamma * row_times(&row, values));
                if pair == present {
                    own = value;
                }
                if value > best {
                    (best, best_pair) = (value, pair);
                }
            }
        }
        if best - own > LEAST_GAIN * own.abs() {
            (self.pairs[state], own) = (best_pair, best);
        }
        sign * own
    }
}
