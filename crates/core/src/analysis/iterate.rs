//! Policy iteration, on exact values or on estimates.

use super::{Audit, Baseline, Direction, Estimates, Judged, noise};
use crate::model::{Choice, PairId, Policy, StateId};
use crate::random::{Purpose, Stream};
use crate::solve::{Evaluator, Optimum};
use crate::work::pause;
use serde::{Deserialize, Serialize};

const MOST_ROUNDS: usize = 100;
const NOISY_ROUNDS: usize = 30;
/// Under fresh noise one repeat proves nothing, so "unchanged" means this many at the end.
const QUIET_ROUNDS: usize = 10;

/// One policy of an [`Iteration`].
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let rounds = example::audit().blocking().iterate(true).rounds;
/// assert_eq!([rounds[0].value, rounds[1].value], [0.5, 1.0]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The states that differ from the round before, with their new choices. In round 0, every state.
    pub changes: Vec<(StateId, Choice)>,
    /// The true return.
    pub value: f64,
}

/// Why an [`Iteration`] stopped.
///
/// # Examples
/// ```
/// use flippoint_core::{analysis::Ending, example};
///
/// assert_eq!(example::audit().blocking().iterate(false).ending, Ending::Stuck { residual: 1.0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Unchanged and optimal.
    Optimal {
        /// The largest max Q − V.
        residual: f64,
    },
    /// Unchanged, but not optimal.
    Stuck {
        /// The largest max Q − V.
        residual: f64,
    },
    /// The last round repeats an earlier one.
    Cycle {
        /// The round that is repeated.
        from: usize,
    },
    /// Still changing when it was stopped.
    Wandering,
    /// The last policy has no finite values to be greedy on, at discount 1.
    Infinite,
}

/// The greedy step, repeated from the reference.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Choice};
///
/// let iteration = example::audit().blocking().iterate(true);
/// assert_eq!(iteration.last_change(), 1);
/// assert_eq!(iteration.policy_at(1)[example::DOOR], Choice::One(example::RIGHT));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Iteration {
    /// Round 0 is the reference.
    pub rounds: Vec<Round>,
    /// Why there are no more.
    pub ending: Ending,
}

/// What each round is greedy on.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    TrueValues,
    Estimator,
    FreshNoise,
}

impl Round {
    fn new(now: &Judged, before: Option<&Policy>) -> Self {
        let changed = now.policy.keys().filter(|&state| before.is_none_or(|before| before[state] != now.policy[state]));
        Self { changes: changed.map(|state| (state, now.policy[state].clone())).collect(), value: now.start.value }
    }
}

impl Iteration {
    /// The recorded round that `round` would repeat if the iteration went on, where that is known.
    pub fn round_at(&self, round: usize) -> Option<usize> {
        let last = self.rounds.len() - 1;
        match self.ending {
            _ if round <= last => Some(round),
            Ending::Optimal { .. } | Ending::Stuck { .. } => Some(last),
            Ending::Cycle { from } => Some(from + 1 + (round - from - 1) % (last - from)),
            Ending::Wandering | Ending::Infinite => None,
        }
    }

    /// The true return of `round`, as [`Iteration::round_at`] extends the record.
    pub fn value_at(&self, round: usize) -> Option<f64> {
        self.round_at(round).map(|round| self.rounds[round].value)
    }

    /// The last round in which the policy changed, or 0 if it never left the reference.
    pub fn last_change(&self) -> usize {
        self.rounds.iter().rposition(|round| !round.changes.is_empty()).unwrap_or(0)
    }

    /// The policy of `round`, or of the last round if there are fewer.
    pub fn policy_at(&self, round: usize) -> Policy {
        let mut policy: Policy = self.rounds[0].changes.iter().map(|(_, choice)| choice.clone()).collect();
        let later = self.rounds.iter().take(round.saturating_add(1)).skip(1).flat_map(|round| &round.changes);
        for (state, choice) in later {
            policy[*state] = choice.clone();
        }
        policy
    }
}

impl Audit {
    /// Repeats the greedy step from the reference: on true values if `exact`, otherwise as the scenario estimates them.
    pub async fn iterate(&self, exact: bool) -> Iteration {
        let basis = match (exact, self.problem.scenario().iterate.fresh_noise) {
            (true, _) => Basis::TrueValues,
            (false, true) => Basis::FreshNoise,
            (false, false) => Basis::Estimator,
        };
        let mut evaluator = Evaluator::new(self.mdp());
        let mut baseline = Baseline::clone(self.baseline().await);
        let mut earlier: Vec<Policy> = Vec::new();
        let mut rounds = Vec::new();
        loop {
            rounds.push(Round::new(&baseline.reference, earlier.last()));
            if let Some(ending) = self.ending(basis, &baseline, &rounds, &earlier).await {
                return Iteration { rounds, ending };
            }
            let estimates = self.estimates_in_round(basis, &baseline, earlier.len()).await;
            let next = self.next_policy(&baseline, &estimates);
            earlier.push(baseline.reference.policy);
            baseline = Baseline::new(&mut evaluator, next, Optimum::care(self.mdp()));
            pause().await;
        }
    }

    /// Why the iteration stops at the last of `rounds`, whose policy is the baseline's, if it does.
    async fn ending(&self, basis: Basis, baseline: &Baseline, rounds: &[Round], earlier: &[Policy]) -> Option<Ending> {
        let round = rounds.len() - 1;
        let quiet = rounds.iter().rev().take_while(|round| round.changes.is_empty()).count();
        if baseline.reference.values.iter().any(|value| !value.value.is_finite()) {
            Some(Ending::Infinite)
        } else if basis == Basis::FreshNoise {
            match round {
                NOISY_ROUNDS if quiet >= QUIET_ROUNDS => Some(self.unchanged_ending(baseline).await),
                NOISY_ROUNDS => Some(Ending::Wandering),
                _ => None,
            }
        } else if quiet > 0 {
            Some(self.unchanged_ending(baseline).await)
        } else if let Some(from) = earlier.iter().position(|policy| *policy == baseline.reference.policy) {
            Some(Ending::Cycle { from })
        } else {
            (round == MOST_ROUNDS).then_some(Ending::Wandering)
        }
    }

    async fn estimates_in_round(&self, basis: Basis, baseline: &Baseline, round: usize) -> Estimates {
        match basis {
            Basis::TrueValues => baseline.exact_estimates(),
            Basis::FreshNoise => {
                let settings = &self.problem.scenario().noise;
                let stream = Stream::new(settings.seed, Purpose::Iteration).branch(round as u64);
                let errors = noise::draw_errors(self.model(), stream, settings.sigma());
                Direction::new(baseline, None, &errors).estimates(baseline, 1.0)
            }
            Basis::Estimator => {
                let meter = self.reestimated.new_meter();
                let estimated = self.problem.estimator.estimate(self.mdp(), baseline, &meter).await;
                self.estimates_from(baseline, estimated.as_ref())
            }
        }
    }

    fn next_policy(&self, baseline: &Baseline, estimates: &Estimates) -> Policy {
        let model = self.model();
        let scenario = self.problem.scenario();
        let mut policy = baseline.greedy(model, estimates, scenario.ties);
        if !scenario.iterate.switch_on_ties {
            return policy;
        }
        for state in model.states() {
            let tied: Vec<PairId> = estimates.best(model, state).collect();
            let present = tied.iter().position(|&pair| baseline.reference.policy[state] == Choice::One(pair));
            policy[state] = Choice::One(tied[present.map_or(0, |place| (place + 1) % tied.len())]);
        }
        policy
    }

    async fn unchanged_ending(&self, baseline: &Baseline) -> Ending {
        let model = self.model();
        let advantages = model.all_pairs().map(|pair| baseline.advantage(model.state_of(pair), &Choice::One(pair)));
        let residual = advantages.fold(0.0, f64::max);
        // At discount 1 a residual of 0 is not enough: a loop that earns nothing may still be better.
        let falls_short = self.mdp().discount.is_one()
            && self.optimum().await.is_some_and(|optimum| {
                optimum.values.iter().zip(&baseline.reference.values).any(|(best, &value)| best.exceeds(value))
            });
        if residual > 0.0 || falls_short { Ending::Stuck { residual } } else { Ending::Optimal { residual } }
    }
}
