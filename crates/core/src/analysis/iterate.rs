//! Policy iteration, on exact values or on estimates.

use super::{Audit, Baseline, Direction, Estimates, Judged, noise};
use crate::model::{ByState, Choice, PairId, Policy, StateId};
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
    /// The true value of each state.
    pub values: ByState<f64>,
}

/// The state in which a policy is furthest from optimal.
///
/// # Examples
/// ```
/// use flippoint_core::{analysis::Shortfall, example::{self, DOOR, RIGHT}};
///
/// let shortfall = example::audit().blocking().iterate(false).shortfall;
/// assert_eq!(shortfall, Some(Shortfall { state: DOOR, better: Some(RIGHT), gain: 1.0 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The state at fault.
    pub state: StateId,
    /// The action with the largest advantage. `None` at discount 1, if only a loop that earns nothing is better.
    pub better: Option<PairId>,
    /// That advantage, or else how far the state's value is below the optimum.
    pub gain: f64,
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
    /// Stopped at the limit, although no round has made any state worse.
    Unfinished,
    /// Still changing when it was stopped, for better and for worse.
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
    /// Where the last policy is not optimal, if it is stuck or unfinished.
    pub shortfall: Option<Shortfall>,
}

/// What each round is greedy on.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    TrueValues,
    Estimator,
    FreshNoise,
}

/// What brings the rounds to an end.
enum Stop {
    Infinite,
    Unchanged,
    Repeat { from: usize },
    Limit,
}

impl Round {
    fn new(now: &Judged, before: Option<&Policy>) -> Self {
        let changed = now.policy.keys().filter(|&state| before.is_none_or(|before| before[state] != now.policy[state]));
        Self {
            changes: changed.map(|state| (state, now.policy[state].clone())).collect(),
            value: now.start.value,
            values: now.values.iter().map(|value| value.value).collect(),
        }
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
            Ending::Unfinished | Ending::Wandering | Ending::Infinite => None,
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
        let (mut rounds, mut has_fallen) = (Vec::new(), false);
        loop {
            rounds.push(Round::new(&baseline.reference, earlier.last()));
            if let Some(stop) = stop(basis, &baseline.reference, &rounds, &earlier) {
                return self.ended(rounds, stop, has_fallen, &baseline).await;
            }
            let estimates = self.estimates_in_round(basis, &baseline, earlier.len()).await;
            let next = self.next_policy(&baseline, &estimates);
            let before = baseline.reference;
            baseline = Baseline::new(&mut evaluator, next, Optimum::care(self.mdp()));
            has_fallen |= before.values.iter().zip(&baseline.reference.values).any(|(old, &new)| old.exceeds(new));
            earlier.push(before.policy);
            pause().await;
        }
    }

    /// The last of `rounds` has the baseline's policy. `has_fallen` is whether any of them lowered a state's value.
    async fn ended(&self, rounds: Vec<Round>, stop: Stop, has_fallen: bool, baseline: &Baseline) -> Iteration {
        let (ending, shortfall) = match stop {
            Stop::Infinite => (Ending::Infinite, None),
            Stop::Repeat { from } => (Ending::Cycle { from }, None),
            Stop::Limit if has_fallen => (Ending::Wandering, None),
            Stop::Limit => (Ending::Unfinished, self.shortfall(baseline).await),
            Stop::Unchanged => match self.shortfall(baseline).await {
                Some(found) => (Ending::Stuck { residual: found.better.map_or(0.0, |_| found.gain) }, Some(found)),
                None => (Ending::Optimal { residual: 0.0 }, None),
            },
        };
        Iteration { rounds, ending, shortfall }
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

    /// `None` if the baseline's policy is optimal.
    async fn shortfall(&self, baseline: &Baseline) -> Option<Shortfall> {
        let model = self.model();
        let by_one_step = largest(model.all_pairs().map(|pair| {
            let state = model.state_of(pair);
            Shortfall { state, better: Some(pair), gain: baseline.advantage(state, &Choice::One(pair)) }
        }));
        if by_one_step.is_some() || !self.mdp().discount.is_one() {
            return by_one_step;
        }
        // At discount 1 a residual of 0 is not enough: a loop that earns nothing may still be better.
        let (best, own) = (&self.optimum().await?.values, &baseline.reference.values);
        let below = model.states().filter(|&state| best[state].exceeds(own[state]));
        largest(below.map(|state| Shortfall { state, better: None, gain: best[state].value - own[state].value }))
    }
}

/// The first of the largest gains, if any is positive.
fn largest(candidates: impl Iterator<Item = Shortfall>) -> Option<Shortfall> {
    candidates.filter(|found| found.gain > 0.0).reduce(|best, other| if other.gain > best.gain { other } else { best })
}

/// Why the iteration stops at the last of `rounds`, whose policy is `now`, if it does.
fn stop(basis: Basis, now: &Judged, rounds: &[Round], earlier: &[Policy]) -> Option<Stop> {
    let round = rounds.len() - 1;
    let quiet = rounds.iter().rev().take_while(|round| round.changes.is_empty()).count();
    if now.values.iter().any(|value| !value.value.is_finite()) {
        Some(Stop::Infinite)
    } else if basis == Basis::FreshNoise {
        (round == NOISY_ROUNDS).then_some(if quiet >= QUIET_ROUNDS { Stop::Unchanged } else { Stop::Limit })
    } else if quiet > 0 {
        Some(Stop::Unchanged)
    } else if let Some(from) = earlier.iter().position(|policy| *policy == now.policy) {
        Some(Stop::Repeat { from })
    } else {
        (round == MOST_ROUNDS).then_some(Stop::Limit)
    }
}
