//! Policy iteration, on exact values or on estimates.

use super::{Audit, Baseline, Direction, Estimates, estimators, noise};
use crate::model::{Choice, PairId, Policy, StateId};
use crate::random::{Purpose, Stream};
use crate::solve::{Evaluator, Optimum};
use crate::work::{Meter, pause};
use serde::{Deserialize, Serialize};

const MOST_ROUNDS: usize = 100;
const NOISY_ROUNDS: usize = 30;
/// Under fresh noise one repeat proves nothing, so "unchanged" means this many at the end.
const QUIET_ROUNDS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The states that differ from the round before, with their new choices. In round 0, every state.
    pub changes: Vec<(StateId, Choice)>,
    /// The true return.
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Unchanged and optimal. `residual` is the largest max Q − V.
    Optimal { residual: f64 },
    /// Unchanged, but not optimal.
    Stuck { residual: f64 },
    /// The last round repeats the earlier round `from`.
    Cycle { from: usize },
    /// Still changing when it was stopped.
    Wandering,
    /// The last policy has no finite values to be greedy on, at discount 1.
    Infinite,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Iteration {
    pub rounds: Vec<Round>,
    pub ending: Ending,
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
        let later = self.rounds.iter().take(round + 1).skip(1).flat_map(|round| &round.changes);
        later.for_each(|(state, choice)| policy[*state] = choice.clone());
        policy
    }
}

impl Audit {
    /// Repeats the greedy step from the reference: on true values if `exact`, otherwise as the scenario estimates them.
    pub async fn iterate(&self, exact: bool) -> Iteration {
        let (mdp, scenario) = (self.mdp(), self.problem.scenario());
        let fresh_noise = !exact && scenario.iterate.fresh_noise;
        let mut evaluator = Evaluator::new(mdp);
        let mut baseline = (**self.baseline().await).clone();
        let mut seen: Vec<Policy> = Vec::new();
        let mut rounds = Vec::new();
        let ending = loop {
            let policy = &baseline.reference.policy;
            let changed =
                |(state, choice): &(StateId, Choice)| seen.last().is_none_or(|before| before[*state] != *choice);
            let changes = policy.keys().zip(policy.iter().cloned()).filter(changed).collect();
            rounds.push(Round { changes, value: baseline.reference.start.value });
            let round = rounds.len() - 1;
            let quiet = rounds.iter().rev().take_while(|round| round.changes.is_empty()).count();
            if baseline.reference.values.iter().any(|value| !value.value.is_finite()) {
                break Ending::Infinite;
            } else if if fresh_noise { round == NOISY_ROUNDS && quiet >= QUIET_ROUNDS } else { quiet > 0 } {
                break self.unchanged_ending(&baseline).await;
            } else if let Some(from) = seen.iter().position(|before| !fresh_noise && before == policy) {
                break Ending::Cycle { from };
            } else if round == if fresh_noise { NOISY_ROUNDS } else { MOST_ROUNDS } {
                break Ending::Wandering;
            }
            let estimates = if exact {
                baseline.exact_estimates()
            } else if fresh_noise {
                let stream = Stream::new(scenario.noise.seed, Purpose::Iteration).branch(round as u64);
                Direction::new(&baseline, None, &noise::draw_errors(&mdp.model, stream, scenario.noise.sigma.value()))
                    .estimates(&baseline, 1.0)
            } else {
                self.estimates_from(
                    &baseline,
                    Box::pin(estimators::estimate(mdp, &baseline, &self.problem.source, &Meter::default()))
                        .await
                        .as_ref(),
                )
            };
            let next = self.next_policy(&baseline, &estimates);
            seen.push(
                std::mem::replace(&mut baseline, Baseline::new(&mut evaluator, next, Optimum::care(mdp)))
                    .reference
                    .policy,
            );
            pause().await;
        };
        Iteration { rounds, ending }
    }

    fn next_policy(&self, baseline: &Baseline, estimates: &Estimates) -> Policy {
        let (model, scenario) = (self.model(), self.problem.scenario());
        let mut policy = baseline.greedy(model, estimates, scenario.ties);
        for state in model.states().filter(|_| scenario.iterate.switch_on_ties) {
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
