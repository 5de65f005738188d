//! The returns and verdicts of many deterministic policies, a batch at a time.

use crate::analysis::Baseline;
use crate::model::{ByState, Choice, Mdp, PairId, Policy, StateId};
use crate::solve::{Evaluator, LANES, Payoffs};
use crate::{Rounded, Verdict};

pub(super) struct BatchJudge<'a> {
    baseline: &'a Baseline,
    returns: Evaluator<'a>,
    /// Sums advantages, which tells apart the returns that tie with the reference's in floats.
    changes: Evaluator<'a>,
}

impl<'a> BatchJudge<'a> {
    /// `lost_values` are the baseline's.
    pub fn new(mdp: &'a Mdp, baseline: &'a Baseline, lost_values: &'a ByState<Rounded>) -> Self {
        let payoffs = Payoffs { rewards: &baseline.advantages, in_loops: lost_values };
        Self { baseline, returns: Evaluator::new(mdp), changes: Evaluator::with_payoffs(mdp, payoffs) }
    }

    /// Adds to `outcomes` those of `count` policies, at most [`LANES`], that take the pair `choose(policy, state)`.
    #[inline]
    pub fn judge(
        &mut self,
        count: usize,
        choose: impl Fn(usize, StateId) -> PairId,
        outcomes: &mut Vec<(f64, Verdict)>,
    ) {
        let mdp = self.returns.mdp;
        let reference = self.baseline.reference.start;
        let mut returns = self.returns.start_values_choosing(count, &choose);
        let (mut tied, mut tie_count) = ([0; LANES], 0);
        let first = outcomes.len();
        for (lane, value) in returns[..count].iter_mut().enumerate() {
            // These returns are only averaged, so one near 0 need not be right to its own size.
            if mdp.is_blurred(*value) && value.error > 1e-9 * self.baseline.natural_error() {
                let policy: Policy = mdp.model.states().map(|state| Choice::One(choose(lane, state))).collect();
                *value = self.returns.start_value(&policy);
            }
            if (*value - reference).is_unsure_zero() {
                tied[tie_count] = lane;
                tie_count += 1;
            }
            outcomes.push((value.value, value.against(reference)));
        }
        if tie_count > 0 {
            let changes = self.changes.start_values_choosing(tie_count, |tie, state| choose(tied[tie], state));
            for (&lane, change) in tied[..tie_count].iter().zip(changes) {
                outcomes[first + lane].1 = change.against(Rounded::ZERO);
            }
        }
    }
}
