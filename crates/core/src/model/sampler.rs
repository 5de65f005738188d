//! Draws an action's outcome.

use super::{Model, Outcome, PairId};

/// Picks the outcome that a uniform draw falls on, in the order written.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'m> {
    model: &'m Model,
    /// For each outcome, its chance and those of its pair's earlier ones.
    cumulative: &'m [f64],
}

impl Model {
    pub(crate) fn sampler(&self) -> Sampler<'_> {
        let running_totals = |pair| {
            self.outcomes(pair).iter().scan(0.0, |total, outcome| {
                *total += outcome.probability;
                Some(*total)
            })
        };
        let cumulative = self.cumulative.get_or_init(|| self.all_pairs().flat_map(running_totals).collect());
        Sampler { model: self, cumulative }
    }
}

impl<'m> Sampler<'m> {
    /// The last outcome takes whatever rounding has left over.
    #[inline(always)]
    pub fn outcome(self, pair: PairId, draw: f64) -> &'m Outcome {
        let first = self.model.first_outcome[pair.index()] as usize;
        let last = self.model.first_outcome[pair.index() + 1] as usize - 1;
        &self.model.outcomes[first + self.cumulative[first..last].partition_point(|&total| total <= draw)]
    }
}
