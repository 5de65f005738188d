//! The true return against the magnitude of the error, as an exact step function.

use super::greedy::{break_tie, highest};
use super::{Audit, Baseline, Direction, Stair};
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

/// The true return against the magnitude of the error. It dereferences to its steps, in order of magnitude.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve {
    steps: Vec<CurveStep>,
}

impl Curve {
    /// The step in force at `magnitude`: the last that begins below it, or at 0 the first. `None` if there is none yet.
    ///
    /// Exactly where a step begins the estimates tie, and the tie rule may give a policy unlike that on either side.
    /// [`Audit::step`] has the return there.
    pub fn step_at(&self, magnitude: f64) -> Option<&CurveStep> {
        self.get(self.partition_point(|step| step.magnitude < magnitude).saturating_sub(1))
    }

    /// The return of the [step in force](Curve::step_at) at `magnitude`.
    pub fn value_at(&self, magnitude: f64) -> Option<f64> {
        self.step_at(magnitude).map(|step| step.value)
    }

    /// The first step whose return differs from that under the smallest errors.
    pub fn first_change(&self) -> Option<&CurveStep> {
        let first = self.first()?.value;
        self.iter().find(|step| step.value.total_cmp(&first).is_ne())
    }

    /// The steps without their switches, as the band has them.
    pub fn stairs(&self) -> Vec<Stair> {
        self.iter().map(|step| (step.magnitude, step.value)).collect()
    }
}

impl std::ops::Deref for Curve {
    type Target = [CurveStep];

    fn deref(&self) -> &[CurveStep] {
        &self.steps
    }
}

impl IntoIterator for Curve {
    type Item = CurveStep;
    type IntoIter = std::vec::IntoIter<CurveStep>;

    fn into_iter(self) -> Self::IntoIter {
        self.steps.into_iter()
    }
}

impl<'a> IntoIterator for &'a Curve {
    type Item = &'a CurveStep;
    type IntoIter = std::slice::Iter<'a, CurveStep>;

    fn into_iter(self) -> Self::IntoIter {
        self.steps.iter()
    }
}

impl Audit {
    /// The curve along the direction of the error. It has a step at every switch, whether or not the return moves.
    pub async fn curve(&self, progress: Progress<'_, Curve>) -> Curve {
        let (baseline, direction) = (self.sharp_baseline().await, self.direction().await);
        let mut policy = self.exact().await.policy.clone();
        let mut changes: Vec<(Rounded, StateId, Choice)> = Vec::new();
        for state in self.model().states() {
            self.follow_envelope(baseline, direction, state, &mut changes);
        }
        changes.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));

        let mut evaluator = Evaluator::new(self.mdp());
        let mut curve = Curve::default();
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
            if curve.is_empty() || value.against(latest) != Verdict::Equal {
                latest = value;
            }
            pause().await;
            curve.steps.push(CurveStep { magnitude: scale.value * direction.largest, value: latest.value, switches });
            rest = later;
            progress(&curve, 1.0 - rest.len() as f64 / changes.len() as f64);
        }
        curve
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
