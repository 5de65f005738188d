//! One state's estimates as lines in the magnitude, and the highest of them.

use super::greedy::{break_tie, highest};
use super::{Baseline, Direction, Step};
use crate::model::{Choice, PairId, StateId};
use crate::{Problem, Rounded};

/// A corner of the upper envelope of one state's estimates.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Choice};
///
/// let audit = example::audit();
/// let corners = audit.blocking().step().envelope(audit.problem(), example::DOOR);
/// assert_eq!((corners[0].magnitude, corners[0].estimate), (0.0, 1.0));
/// assert_eq!((corners[1].magnitude, corners[1].estimate), (0.5, 0.5));
/// assert_eq!(corners[1].choice, Choice::One(example::LEFT));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Corner {
    /// Where `choice` takes the lead.
    pub magnitude: f64,
    /// The highest estimate there.
    pub estimate: f64,
    /// What the state chooses from just above `magnitude` to the next corner.
    pub choice: Choice,
}

impl Step {
    /// The estimate of `pair` if the error were scaled to `magnitude`.
    pub fn estimate_at(&self, pair: PairId, magnitude: f64) -> f64 {
        self.baseline.q[pair].value + magnitude * self.error_a_unit(pair)
    }

    /// The highest of the estimates of `choice`, if the error were scaled to `magnitude`.
    pub fn highest_estimate_at(&self, choice: &Choice, magnitude: f64) -> f64 {
        choice.pairs().map(|pair| self.estimate_at(pair, magnitude)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The corners of the upper envelope of the estimates at `state`. The first is at magnitude 0.
    pub fn envelope(&self, problem: &Problem, state: StateId) -> Vec<Corner> {
        let corner = |Crossing { scale, choice, .. }| {
            let magnitude = scale.value * self.direction.largest;
            Corner { magnitude, estimate: self.highest_estimate_at(&choice, magnitude), choice }
        };
        trace_envelope(problem, &self.baseline, &self.direction, state).into_iter().map(corner).collect()
    }
}

/// The scale from which a state makes a choice.
pub(super) struct Crossing {
    pub scale: Rounded,
    pub state: StateId,
    pub choice: Choice,
    /// Its choice at `scale` itself, where the tie rule decides.
    pub tied: Choice,
}

impl Crossing {
    /// Whether this is at `scale`, to within rounding. Only 0 itself is at 0.
    pub fn is_at(&self, scale: Rounded) -> bool {
        !self.scale.exceeds(scale) && (self.scale.value == 0.0) == (scale.value == 0.0)
    }
}

/// The choice of `state` just above scale 0, and then each scale at which a steeper line overtakes it.
///
/// Each estimate is a line in the scale, and the greedy choice is the upper envelope of those lines.
pub(super) fn trace_envelope(
    problem: &Problem,
    baseline: &Baseline,
    direction: &Direction,
    state: StateId,
) -> Vec<Crossing> {
    let gaps = &baseline.gaps;
    let slopes = &direction.errors.scores;
    let mut envelope = Vec::new();
    let mut scale = Rounded::ZERO;
    let mut leaders: Vec<PairId> = baseline.best(problem.model(), state).collect();
    let mut overtaken = Vec::new();
    let choose = |pairs: &[PairId]| break_tie(pairs, problem.scenario().ties, &baseline.reference.policy[state]);
    loop {
        let mut tied = [&overtaken[..], &leaders].concat();
        tied.sort_unstable();
        let steepest = highest(leaders.iter().map(|&pair| slopes[pair]));
        leaders.retain(|&pair| !steepest.exceeds(slopes[pair]));
        envelope.push(Crossing { scale, state, choice: choose(&leaders), tied: choose(&tied) });

        let leader = leaders[0];
        let catches_up_at = |pair: PairId| {
            let behind = gaps[pair] - gaps[leader];
            let faster = slopes[pair] - slopes[leader];
            let value = (behind.value / faster.value).max(scale.value);
            Rounded { value, error: (behind.error + value * faster.error) / faster.value }
        };
        let steeper = problem.model().pairs(state).filter(|&pair| slopes[pair].exceeds(steepest));
        let Some(first) = steeper.clone().map(catches_up_at).min_by(|a, b| a.value.total_cmp(&b.value)) else {
            return envelope;
        };
        let risen = steeper.filter(|&pair| !catches_up_at(pair).exceeds(first)).collect();
        overtaken = std::mem::replace(&mut leaders, risen);
        scale = first;
    }
}
