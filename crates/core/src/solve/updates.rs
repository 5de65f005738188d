//! The values of a policy that changes a state or two at a time, by rank-one updates of one factorisation.
//!
//! With N the discounted visits, switching s from b to a gives V′ = V + N[:,s]·(Q(s,a) − V(s)) / (1 − γ(Pa − Pb)·N[:,s]).
//! Updates subtract, so each result is checked, and the factorisation is redone when it has drifted.

use super::batch::{Batch, LANES};
use super::chain::Chain;
use super::sparsity::{EXTRA_COLUMNS, SharedSparsity};
use super::vectors::{add_times, gathered, row_times};
use crate::Rounded;
use crate::model::{ByState, Mdp, PairId, StateId};
use crate::rounded::UNDERFLOW;

/// Each switch makes every later one dearer.
const MOST_SWITCHES: usize = 64;
/// The return's rounding error may grow to this share of the return.
const DRIFT: f64 = 1e-10;

/// A past switch, with the column of visits from just before it, divided by its denominator.
struct Switch {
    from: PairId,
    to: PairId,
    visits: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Updates {
    /// The policy that `values` belong to.
    pub pairs: ByState<PairId>,
    pub values: ByState<Rounded>,
    switches: Vec<Switch>,
    /// One lane of the batch's upper factor, and where each row's multipliers begin.
    upper: Vec<f64>,
    multiplier_starts: Vec<usize>,
    batch: Batch,
}

impl Updates {
    /// Moves on to `pairs`.
    pub fn update_policy(&mut self, mdp: &Mdp, sparsity: &SharedSparsity, chain: &Chain, pairs: &ByState<PairId>) {
        let changed: Vec<StateId> = self.pairs.keys().filter(|&state| self.pairs[state] != pairs[state]).collect();
        if !self.pairs.is_empty()
            && changed.len() <= MOST_SWITCHES / 4
            && self.switches.len() + changed.len() <= MOST_SWITCHES
        {
            for state in changed.into_iter() {
                self.switch(mdp, sparsity, state, pairs[state]);
            }
            if self.is_accurate(mdp) {
                return;
            }
        }
        self.factor(mdp, sparsity, chain, pairs);
    }

    fn is_accurate(&self, mdp: &Mdp) -> bool {
        let start = mdp.start_value(&self.values);
        let is_solved = |(&pair, &value): (&PairId, &Rounded)| {
            (mdp.lookahead(pair, &self.values).value - value.value).abs() <= value.error
        };
        (start.error <= DRIFT * start.value.abs() || start.has_underflowed())
            && self.pairs.iter().zip(&self.values).all(is_solved)
    }

    fn factor(&mut self, mdp: &Mdp, sparsity: &SharedSparsity, chain: &Chain, pairs: &ByState<PairId>) {
        self.batch.pairs = pairs.iter().map(|&pair| [pair; LANES]).collect();
        self.batch.factor(mdp, sparsity, chain);
        self.upper = self.batch.upper.iter().map(|lanes| lanes[0]).collect();
        self.multiplier_starts.clear();
        let mut start = 0;
        for lower in &sparsity.lower {
            self.multiplier_starts.push(start);
            start += lower.len();
        }
        // The last two columns of each row are its reward and that reward's error.
        let [values, errors] = [2, 1].map(|from_end| {
            self.substitute(
                mdp,
                sparsity,
                (0..pairs.len()).map(|row| self.upper[sparsity.span(row).end - from_end]).collect(),
            )
        });
        self.values =
            values.into_iter().zip(errors).map(|(value, error)| Rounded { value, error: error + UNDERFLOW }).collect();
        self.pairs = pairs.clone();
        self.switches.clear();
    }

    /// Back substitution on `known`, which is by rank. The result is by state.
    fn substitute(&self, mdp: &Mdp, sparsity: &SharedSparsity, mut known: Vec<f64>) -> Vec<f64> {
        for row in (0..known.len()).rev() {
            let span = sparsity.span(row).start..sparsity.span(row).end - EXTRA_COLUMNS;
            known[row] += gathered(&sparsity.columns[span.clone()], &self.upper[span], &known);
        }
        mdp.model.plan().rank.iter().map(|&rank| known[rank as usize]).collect()
    }

    /// The discounted visits to `state` from every state, under the present policy.
    fn visits_to(&self, mdp: &Mdp, sparsity: &SharedSparsity, state: StateId) -> Vec<f64> {
        let (mut row, mut known) = (mdp.model.plan().rank_of(state), vec![0.0; self.pairs.len()]);
        known[row] = 1.0;
        // Only the rows on the way to the root of the elimination tree are touched.
        while row < known.len() {
            let earlier =
                gathered(&sparsity.lower[row], &self.batch.multipliers[self.multiplier_starts[row]..], &known);
            known[row] = (known[row] + earlier) * self.batch.scales[row];
            row = sparsity.upper(row)[0] as usize;
        }
        let mut visits = self.substitute(mdp, sparsity, known);
        for switch in &self.switches {
            let moved = redirected(mdp, switch.from, switch.to, &visits);
            add_times(&mut visits, &switch.visits, moved);
        }
        visits
    }

    fn switch(&mut self, mdp: &Mdp, sparsity: &SharedSparsity, state: StateId, to: PairId) {
        let from = std::mem::replace(&mut self.pairs[state], to);
        let mut visits = self.visits_to(mdp, sparsity, state);
        let scale = 1.0 / (1.0 - redirected(mdp, from, to, &visits));
        let new = mdp.lookahead(to, &self.values);
        let old = self.values[state];
        let gain = new.value - old.value;
        let error = (new.error - old.error).max(0.0) + mdp.model.rounded(gain).error + Rounded::typed(old.value).error;
        for (value, visits) in self.values.iter_mut().zip(&mut visits) {
            *visits *= scale;
            *value += Rounded { value: gain, error } * *visits;
        }
        self.switches.push(Switch { from, to, visits });
    }
}

/// γ(P_to − P_from)·`vector`.
fn redirected(mdp: &Mdp, from: PairId, to: PairId, vector: &[f64]) -> f64 {
    let [from, to] = [from, to].map(|pair| mdp.model.row(pair));
    mdp.discount.gamma * (row_times(&to, vector) - row_times(&from, vector))
}
