//! The true return against the magnitude of the error, as an exact step function.

use super::envelope::{Crossing, trace_envelope};
use super::{Audit, Stair};
use crate::model::{Choice, Policy, StateId};
use crate::solve::Evaluator;
use crate::work::{Progress, pause};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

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
        let mut policy = self.exact().await.policy.clone();
        let mut crossings: Vec<Crossing> =
            self.model().states().flat_map(|state| trace_envelope(&self.problem, baseline, direction, state)).collect();
        crossings.sort_by(|a, b| a.scale.value.total_cmp(&b.scale.value));

        let mut evaluator = Evaluator::new(self.mdp());
        let mut curve = Curve::default();
        let mut latest = Rounded::ZERO;
        let mut rest = &crossings[..];
        while let Some(&Crossing { scale, .. }) = rest.first() {
            let (now, later) = rest.split_at(rest.iter().take_while(|crossing| crossing.is_at(scale)).count());
            let switches = update_policy(&mut policy, now);
            let switched: Vec<StateId> = switches.iter().map(|switch| switch.state).collect();
            let value = evaluator.start_value_in_series(&policy, &switched);
            // A return that has not moved is repeated to the last digit, so that it is drawn level.
            if curve.is_empty() || value.against(latest) != Verdict::Equal {
                latest = value;
            }
            pause().await;
            curve.steps.push(CurveStep { magnitude: scale.value * direction.largest, value: latest.value, switches });
            rest = later;
            progress(&curve, 1.0 - rest.len() as f64 / crossings.len() as f64);
        }
        curve
    }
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
