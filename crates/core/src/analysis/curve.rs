//! The true return against the magnitude of the error, as an exact step function.

use super::envelope::{Crossing, trace_envelope};
use super::{Audit, Stair};
use crate::Ordered;
use crate::Verdict;
use crate::model::{Choice, Policy, StateId};
use crate::solve::Evaluator;
use crate::work::{Progress, pause};
use serde::{Deserialize, Serialize};

/// How many pairs the solves for [`CurveStep::at_step`] may go through in all, so that they never hold up the curve.
const PAIRS_FOR_TIES: usize = 20_000;

/// One state changing its choice.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Choice};
///
/// let curve = example::audit().blocking().curve();
/// assert_eq!(curve[1].switches[0].to, Choice::One(example::LEFT));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// The state that switches.
    pub state: StateId,
    /// Its choice below this magnitude.
    pub from: Choice,
    /// Its choice above this magnitude.
    pub to: Choice,
}

/// The return from just above `magnitude` to the next step, and the switches that lead to it.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let step = &example::audit().blocking().curve()[1];
/// assert_eq!((step.magnitude, step.value), (0.5, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurveStep {
    /// Where the step begins.
    pub magnitude: f64,
    /// The true return along it.
    pub value: f64,
    /// The true return exactly at `magnitude`, where the tie rule decides. That can take a solve of its own, and is
    /// `None` once a model of more than 140 pairs has needed many of those.
    pub at_step: Option<f64>,
    /// For the first step, the ties that the smallest error breaks differently from the tie rule.
    pub switches: Vec<Switch>,
}

/// The true return against the magnitude of the error. It dereferences to its steps, in order of magnitude.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let curve = example::audit().blocking().curve();
/// assert_eq!(curve.len(), 2);
/// assert_eq!([curve.value_at(0.4), curve.value_at(0.6)], [Some(1.0), Some(0.0)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve {
    steps: Vec<CurveStep>,
}

impl Curve {
    /// The step in force at `magnitude`: the last that begins below it, or at 0 the first. `None` if there is none yet.
    ///
    /// Exactly where a step begins the estimates tie, and the tie rule may give a policy unlike that on either side.
    /// [`CurveStep::at_step`] has the return there.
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
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{example, work::finish};
    ///
    /// let mut shares = Vec::new();
    /// let curve = finish(example::audit().curve(&mut |_so_far, share| shares.push(share)));
    /// assert_eq!((curve.len(), shares), (2, vec![0.5, 1.0]));
    /// ```
    pub async fn curve(&self, progress: Progress<'_, Curve>) -> Curve {
        let baseline = self.sharp_baseline().await;
        let direction = self.direction().await;
        let exact = self.exact().await;
        let mut policy = exact.policy.clone();
        let mut crossings: Vec<Crossing> =
            self.model().states().flat_map(|state| trace_envelope(&self.problem, baseline, direction, state)).collect();
        crossings.sort_by_cached_key(|crossing| Ordered(crossing.scale.value));

        let mut evaluator = Evaluator::in_series(self.mdp());
        let mut curve = Curve::default();
        let mut latest = exact.start;
        let mut solves_left = PAIRS_FOR_TIES / self.model().pair_count();
        let mut rest = &crossings[..];
        while let Some(&Crossing { scale, .. }) = rest.first() {
            let (now, later) = rest.split_at(rest.iter().take_while(|crossing| crossing.is_at(scale)).count());
            let (below, ties_as_below) = (latest, now.iter().all(|crossing| policy[crossing.state] == crossing.tied));
            let switches = update_policy(&mut policy, now);
            let switched: Vec<StateId> = switches.iter().map(|switch| switch.state).collect();
            let value = evaluator.start_value_in_series(&policy, &switched);
            // A return that has not moved is repeated to the last digit, so that it is drawn level.
            if curve.is_empty() || value.against(latest) != Verdict::Equal {
                latest = value;
            }
            let at_step = if now.iter().all(|crossing| crossing.tied == crossing.choice) {
                Some(latest.value)
            } else if ties_as_below {
                Some(below.value)
            } else if solves_left > 0 {
                solves_left -= 1;
                let tied = Evaluator::new(self.mdp()).start_value(&with_ties(&policy, now));
                Some(
                    [latest, below]
                        .into_iter()
                        .find(|&side| tied.against(side) == Verdict::Equal)
                        .unwrap_or(tied)
                        .value,
                )
            } else {
                None
            };
            pause().await;
            let magnitude = scale.value * direction.largest;
            curve.steps.push(CurveStep { magnitude, value: latest.value, at_step, switches });
            rest = later;
            progress(&curve, 1.0 - rest.len() as f64 / crossings.len() as f64);
        }
        curve
    }
}

/// `policy` as it is exactly at `crossings`.
fn with_ties(policy: &Policy, crossings: &[Crossing]) -> Policy {
    let mut policy = policy.clone();
    for Crossing { state, tied, .. } in crossings {
        policy[*state] = tied.clone();
    }
    policy
}

/// Applies `crossings` to `policy`, and lists those that change it.
fn update_policy(policy: &mut Policy, crossings: &[Crossing]) -> Vec<Switch> {
    let mut switches = Vec::new();
    for Crossing { state, choice, .. } in crossings {
        if policy[*state] != *choice {
            let from = std::mem::replace(&mut policy[*state], choice.clone());
            switches.push(Switch { state: *state, from, to: choice.clone() });
        }
    }
    switches
}
