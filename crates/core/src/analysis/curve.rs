//! The true return against the magnitude of the error, as an exact step function.

use super::greedy::{break_tie, highest};
use super::{Audit, Baseline, Direction};
use crate::model::{Choice, PairId, StateId};
use crate::solve::Evaluator;
use crate::work::{Progress, pause};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// One state changing its choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    pub state: StateId,
    pub from: Choice,
    pub to: Choice,
}

/// The return from just above `magnitude` to the next step, and the switches that lead to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurveStep {
    pub magnitude: f64,
    pub value: f64,
    /// For the first step, the ties that the smallest error breaks differently from the tie rule.
    pub switches: Vec<Switch>,
}

impl Audit {
    /// The curve along the direction of the error. It has a step at every switch, whether or not the return moves.
    pub async fn curve(&self, progress: Progress<'_, Vec<CurveStep>>) -> Vec<CurveStep> {
        let (baseline, direction) = (self.sharp_baseline().await, self.direction().await);
        let mut policy = self.exact().await.policy.clone();
        let mut changes: Vec<(Rounded, StateId, Choice)> = Vec::new();
        for state in self.model().states() {
            self.follow_envelope(baseline, direction, state, &mut changes);
        }
        changes.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));

        let mut evaluator = Evaluator::new(self.mdp());
        let mut steps: Vec<CurveStep> = Vec::new();
        let mut latest = Rounded::ZERO;
        let mut rest = &changes[..];
        while let Some(&(scale, ..)) = rest.first() {
            let together = rest
                .iter()
                .take_while(|change| !change.0.exceeds(scale) && (change.0.value == 0.0) == (scale.value == 0.0));
            let (now, later) = rest.split_at(together.count());
            let mut switches = Vec::new();
            for (_, state, to) in now.iter().cloned() {
                if policy[state] != to {
                    switches.push(Switch { state, from: std::mem::replace(&mut policy[state], to.clone()), to });
                }
            }
            let value = evaluator.start_value_in_series(&policy, &mut switches.iter().map(|switch| switch.state));
            // A return that has not moved is repeated to the last digit, so that it is drawn level.
            if steps.is_empty() || value.against(latest) != Verdict::Equal {
                latest = value;
            }
            pause().await;
            steps.push(CurveStep { magnitude: scale.value * direction.largest, value: latest.value, switches });
            rest = later;
            progress(&steps, 1.0 - rest.len() as f64 / changes.len() as f64);
        }
        steps
    }

    /// Adds the choice of `state` just above scale 0, and then each scale at which a steeper line overtakes it.
    fn follow_envelope(
        &self,
        baseline: &Baseline,
        direction: &Direction,
        state: StateId,
        changes: &mut Vec<(Rounded, StateId, Choice)>,
    ) {
        let (gaps, slopes, pairs) = (&baseline.gaps, &direction.errors.scores, self.model().pairs(state));
        let mut scale = Rounded::ZERO;
        let mut leaders: Vec<PairId> = pairs.clone().filter(|&pair| baseline.is_best(pair)).collect();
        loop {
            let steepest = highest(leaders.iter().map(|&pair| slopes[pair]));
            leaders.retain(|&pair| !steepest.exceeds(slopes[pair]));
            changes.push((
                scale,
                state,
                break_tie(&leaders, self.problem.scenario().ties, &baseline.reference.policy[state]),
            ));
            let leader = leaders[0];
            let crossing = |pair: PairId| {
                let (behind, faster) = (gaps[pair] - gaps[leader], slopes[pair] - slopes[leader]);
                let value = (behind.value / faster.value).max(scale.value);
                (pair, Rounded { value, error: (behind.error + value * faster.error) / faster.value })
            };
            let crossings: Vec<_> =
                pairs.clone().filter(|&pair| slopes[pair].exceeds(steepest)).map(crossing).collect();
            let Some(first) = crossings.iter().map(|crossing| crossing.1).min_by(|a, b| a.value.total_cmp(&b.value))
            else {
                return;
            };
            scale = first;
            leaders =
                crossings.iter().filter(|crossing| !crossing.1.exceeds(first)).map(|crossing| crossing.0).collect();
        }
    }
}
