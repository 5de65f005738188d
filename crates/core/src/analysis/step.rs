//! One greedy step on the estimates, and how it truly turns out.

use super::estimators::Estimated;
use super::{Account, Audit, Baseline, Direction, Estimates, Judged};
use crate::model::{ByState, Choice, Discount, PairId, Policy, StateId};
use crate::readable::tidy;
use crate::scenario::Goal;
use crate::solve::Evaluator;
use crate::work::pause;
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The three policies side by side.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let step = example::audit().blocking().step();
/// let returns = [step.reference(), &step.exact, &step.noisy].map(|policy| policy.start.value);
/// assert_eq!(returns, [0.5, 1.0, 0.0]);
/// assert_eq!((step.magnitude(), step.safe_margin(), step.believed), (1.0, 2.0, 1.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The reference with its true action values.
    pub baseline: Arc<Baseline>,
    /// The policy that is greedy on the true action values.
    pub exact: Arc<Judged>,
    /// The policy that is greedy on the estimates.
    pub noisy: Judged,
    /// Present if the scenario asks for a cautious step.
    pub cautious: Option<Judged>,
    /// The highest return of any policy. Missing at discount 1 if a positive reward can be repeated for ever.
    pub optimal: Option<Rounded>,
    /// The error at scale 1.
    pub direction: Arc<Direction>,
    /// The factor on that error.
    pub scale: f64,
    /// The true action values plus the scaled error.
    pub estimates: Estimates,
    /// The agent's own estimate of what it chooses at the start.
    pub believed: f64,
    /// Which states the change in return comes from.
    pub account: Account,
}

/// The most that a state can fall below its reference value.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let audit = example::audit();
/// assert_eq!(audit.blocking().step().bound().at(audit.problem().mdp().discount), 4.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The largest error.
    pub epsilon: f64,
    /// Whether `epsilon` is an error in V, which the lookahead discounts once, rather than in Q.
    pub in_values: bool,
}

/// 2ε/(1−γ), for estimates within `epsilon` of Q. Infinite at discount 1.
pub fn loss_bound(epsilon: f64, discount: Discount) -> f64 {
    if discount.is_one() { f64::INFINITY } else { 2.0 * epsilon / discount.complement }
}

impl Bound {
    /// The bound at `discount`: 2γε/(1−γ) for an error in V, and otherwise 2ε/(1−γ).
    pub fn at(self, discount: Discount) -> f64 {
        loss_bound(if self.in_values { discount.gamma * self.epsilon } else { self.epsilon }, discount)
    }
}

impl Audit {
    /// Takes the step.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{Verdict, example, work::finish};
    ///
    /// assert_eq!(finish(example::audit().step()).verdict(), Verdict::Worse);
    /// ```
    pub async fn step(&self) -> Step {
        let step = self.step_without_account().await;
        Step { account: Account::new(self.mdp(), &step.baseline, &step.exact, &step.noisy), ..step }
    }

    /// The account takes a solve of its own, so this leaves it empty.
    pub(crate) async fn step_without_account(&self) -> Step {
        let mdp = self.mdp();
        let scenario = self.problem.scenario();
        let baseline = self.baseline().await.clone();
        let optimal = self.optimal_return().await;
        let exact = self.exact().await.clone();
        let direction = self.direction().await.clone();
        let scale = scenario.scale.value();
        let estimates = direction.estimates(&baseline, scale);
        let policy = baseline.greedy(&mdp.model, &estimates, scenario.ties);
        pause().await;
        let mut evaluator = Evaluator::new(mdp);
        let noisy = if policy == exact.policy { (*exact).clone() } else { baseline.judge(&mut evaluator, policy) };
        let chosen: ByState<Rounded> = noisy.policy.iter().map(|choice| choice.mean(&estimates.values)).collect();
        let believed = mdp.start_value(&chosen).value;
        let account = Account::default();
        let mut step =
            Step { baseline, exact, noisy, cautious: None, optimal, direction, scale, estimates, believed, account };
        if let Some(cautious) = &scenario.cautious {
            let policy = self.cautious_policy(&step, cautious.alpha.value());
            step.cautious = Some(step.baseline.judge(&mut evaluator, policy));
        }
        step
    }

    /// The noisy-greedy policy for another baseline or another estimator's output, under this scenario's sliders.
    pub(super) fn noisy_policy(&self, baseline: &Baseline, estimated: Option<&Estimated>) -> Policy {
        baseline.greedy(self.model(), &self.estimates_from(baseline, estimated), self.problem.scenario().ties)
    }

    pub(super) fn estimates_from(&self, baseline: &Baseline, estimated: Option<&Estimated>) -> Estimates {
        Direction::new(baseline, estimated, self.problem.shifts())
            .estimates(baseline, self.problem.scenario().scale.value())
    }
}

impl Step {
    /// The reference with its true values.
    pub fn reference(&self) -> &Judged {
        &self.baseline.reference
    }

    /// The largest error in any action value.
    pub fn magnitude(&self) -> f64 {
        self.scale * self.direction.largest
    }

    /// The estimate of `pair` less its true value.
    pub fn error(&self, pair: PairId) -> f64 {
        self.scale * self.direction.error(pair).value
    }

    /// The estimator's own error in `pair`, apart from the perturbation and before scaling. It is 0 without one.
    pub fn estimator_error(&self, pair: PairId) -> f64 {
        self.direction.estimator_errors.as_ref().map_or(0.0, |errors| errors[pair])
    }

    /// Twice the magnitude, to twelve digits. An estimated gain above this is a true gain, so below discount 1 a
    /// cautious step with this margin harms no state.
    pub fn safe_margin(&self) -> f64 {
        tidy(2.0 * self.magnitude())
    }

    /// The error of `pair` at magnitude 1.
    pub fn error_a_unit(&self, pair: PairId) -> f64 {
        self.direction.error(pair).value / self.direction.largest.max(f64::MIN_POSITIVE)
    }

    /// The noisy return against the reference's.
    pub fn verdict(&self) -> Verdict {
        self.noisy.verdict
    }

    /// The noisy value of `state` against its reference value.
    pub fn verdict_at(&self, state: StateId) -> Verdict {
        self.noisy.verdict_at(state)
    }

    /// The states whose noisy choice is not truly best.
    pub fn flips(&self) -> impl Iterator<Item = StateId> + '_ {
        self.noisy.policy.keys().filter(|&state| self.baseline.is_flip(&self.noisy.policy[state]))
    }

    /// The state that falls furthest below its reference value, and by how much.
    pub fn worst_loss(&self) -> Option<(StateId, f64)> {
        let worse = self.noisy.values.keys().filter(|&state| self.verdict_at(state) == Verdict::Worse);
        let losses = worse.map(|state| (state, -self.noisy.changes[state].value));
        losses.reduce(|worst, loss| if loss.1 > worst.1 { loss } else { worst })
    }

    /// The bound that applies to these estimates.
    pub fn bound(&self) -> Bound {
        match self.direction.value_error {
            Some(error) => Bound { epsilon: self.scale * error, in_values: true },
            None => Bound { epsilon: self.magnitude(), in_values: false },
        }
    }

    /// Whether the noisy policy brings `goal` about.
    pub fn reaches(&self, goal: Goal) -> bool {
        self.baseline.is_reached(goal, &self.noisy)
    }

    /// The true lead of `from` over `to`, and how much of it each unit of magnitude takes away.
    pub fn race(&self, from: &Choice, to: &Choice) -> (f64, f64) {
        let gaps = &self.baseline.gaps;
        let errors = &self.direction.errors.scores;
        (
            (to.mean(gaps) - from.mean(gaps)).clean(),
            (to.mean(errors) - from.mean(errors)).value / self.direction.largest,
        )
    }

    /// Whether the magnitude is at most `limit`, allowing for rounding.
    pub fn is_within(&self, limit: f64) -> bool {
        !Rounded::typed(self.magnitude()).exceeds(Rounded::typed(limit))
    }
}

impl Baseline {
    /// Whether moving from the reference to `new` brings `goal` about.
    pub fn is_reached(&self, goal: Goal, new: &Judged) -> bool {
        match goal {
            Goal::Flip => new.policy.iter().any(|choice| self.is_flip(choice)),
            Goal::Premise => new.policy.iter_enumerated().any(|(state, choice)| self.advantage(state, choice) < 0.0),
            Goal::NoGain => matches!(new.verdict, Verdict::Worse | Verdict::Equal | Verdict::TooClose),
            Goal::StateWorse => new.first_state(Verdict::Worse).is_some(),
            Goal::StartWorse => new.verdict == Verdict::Worse,
        }
    }
}
