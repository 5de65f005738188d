//! The best and the worst policy, by exact policy iteration from the one that floats found.

use super::written::{Written, even};
use super::{Exact, Fraction, NoProof, Solved};
use crate::model::{ByPair, ByState, PairId, Policy};
use crate::solve::{Sense, endless_gain_among, idle_pairs};
use crate::work::pause;

impl Written<'_> {
    /// Whether the optimum and the band exist.
    pub fn has_extremes(&self) -> bool {
        let gains = |pair: PairId| self.rows[pair].reward > Fraction::ZERO;
        self.gamma < Fraction::ONE || endless_gain_among(self.model, &gains).is_none()
    }

    /// The extreme among the `allowed` pairs, which must [exist](Self::has_extremes). It starts from `pairs`.
    pub async fn extreme(
        &self,
        sense: Sense,
        allowed: &ByPair<bool>,
        mut pairs: ByState<PairId>,
    ) -> Result<Solved, NoProof> {
        let model = self.model;
        let prefers = |value: &Exact, other: &Exact| if sense == Sense::Best { value > other } else { value < other };
        loop {
            let solved = self.evaluate(pairs.iter().map(|&pair| even(&[pair])).collect()).await?;
            let mut most = solved.values.clone();
            for pair in model.all_pairs().filter(|&pair| allowed[pair]) {
                let (state, value) = (model.state_of(pair), self.lookahead(pair, &solved.values));
                if prefers(&value, &most[state]) {
                    (pairs[state], most[state]) = (pair, value);
                }
                pause().await;
            }
            if most != solved.values {
                continue;
            } else if self.gamma < Fraction::ONE {
                return Ok(solved);
            }
            // Idling for ever is worth 0, although no single switch towards it gains anything.
            let idle = idle_pairs(model, |pair| {
                allowed[pair] && self.rows[pair].reward.is_zero() && prefers(&Exact::ZERO, &most[model.state_of(pair)])
            });
            if idle.iter().all(Option::is_none) {
                return Ok(solved);
            }
            for (pair, idle) in pairs.iter_mut().zip(idle) {
                *pair = idle.unwrap_or(*pair);
            }
        }
    }

    /// Each state's first optimal action, unless at discount 1 those would loop short of the optimum.
    pub async fn optimal(&self, in_floats: &Policy) -> Result<Solved, NoProof> {
        if !self.has_extremes() {
            return Err(NoProof::Endless);
        }
        let model = self.model;
        let pairs = in_floats.iter().filter_map(|choice| choice.pairs().next()).collect();
        let found = self.extreme(Sense::Best, &model.per_pair(true), pairs).await?;
        let mut first = ByState::new();
        for state in model.states() {
            let is_optimal = |&pair: &PairId| self.lookahead(pair, &found.values) == found.values[state];
            first.push(model.pairs(state).find(is_optimal).map_or(found.policy[state].clone(), |pair| even(&[pair])));
            pause().await;
        }
        if first == found.policy {
            return Ok(found);
        }
        let first = self.evaluate(first).await?;
        Ok(if first.values == found.values { first } else { found })
    }
}
