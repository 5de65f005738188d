//! One update of a run, which is the audit over again: the earlier checkpoint's greedy policy is the reference.

use super::Evaluated;
use super::source::{Checkpoints, Source};
use crate::Ordered;
use crate::Problem;
use crate::analysis::{Audit, Estimates};
use crate::model::{ByPair, Policy, StateId};
use crate::scenario::{Estimator, Number, Scenario, TieRule};
use crate::solve::{Evaluator, visits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One state's part in a fall of the return.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    /// A state whose choice changed.
    pub state: StateId,
    /// The new policy's visits to it, times what the new choice loses there. It is negative for a gain, and the losses
    /// sum to the fall. At discount 1, on a loop that is never left, it is infinite or all that the state was worth.
    pub loss: f64,
}

/// The two ends of an update.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// The greedy policy before it.
    pub before: Policy,
    /// The greedy policy after it.
    pub after: Policy,
    /// The states to blame, by return lost. Empty unless the update does harm.
    pub blame: Vec<Blame>,
    /// `before` as a reference can be. `None` if its return is not finite.
    reference: Option<Policy>,
    /// The table after it.
    table: ByPair<f64>,
}

impl Update {
    /// The scenario whose greedy step is this update of a run on `problem`. `None` if the earlier policy has no finite
    /// return to be judged against.
    pub fn as_scenario(&self, problem: &Problem) -> Option<Scenario> {
        let (model, reachable) = (problem.model(), problem.mdp().reachable());
        let estimates =
            |state| model.pairs(state).map(|pair| (model.action(pair).clone(), Number::clamped(self.table[pair])));
        let states = model.states().filter(|&state| reachable[state]);
        let q = states.map(|state| (model.name(state).clone(), estimates(state).collect())).collect();
        let Scenario { world, gamma, start, positions, .. } = problem.scenario().clone();
        Some(Scenario {
            reference: model.reference_of(self.reference.as_ref()?),
            estimator: Some(Arc::new(Estimator::Table { q: Arc::new(q) })),
            ties: TieRule::First,
            world,
            gamma,
            start,
            positions,
            ..Scenario::empty()
        })
    }
}

impl Audit {
    /// The update that leaves this `checkpoint` of this `run`, both from 0. `None` if there is no such update.
    pub async fn inspect_update(&self, source: Source, run: u32, checkpoint: usize) -> Option<Update> {
        let (mut checkpoints, mut evaluator) = (Checkpoints::new(self, source, run).await, Evaluator::new(self.mdp()));
        for _ in 0..checkpoint {
            checkpoints.next().await?;
        }
        let before = Evaluated::new(&mut evaluator, &checkpoints.next().await?, None);
        let estimates = checkpoints.next().await?;
        let after = Evaluated::new(&mut evaluator, &estimates, Some(&before));
        Some(Update {
            blame: if after.is_worse_than(&before) { self.blame(&before, &after).await } else { Vec::new() },
            reference: self.made_finite(&before).await,
            table: self.with_exact_ties(&estimates),
            before: before.policy,
            after: after.policy,
        })
    }

    /// The damage sum, over the states whose choice is not the reference's.
    pub(super) async fn blame(&self, before: &Evaluated, after: &Evaluated) -> Vec<Blame> {
        let Some(reference) = self.made_finite(before).await else { return Vec::new() };
        let mdp = self.mdp();
        let (values, visits) = (Evaluator::new(mdp).values(&reference), visits(mdp, &after.policy));
        let mut blame = Vec::new();
        for state in mdp.model.states().filter(|&state| visits[state] > 0.0 && after.policy[state] != reference[state])
        {
            let pair = after.policy[state].pairs().next().expect("a choice takes some action");
            let loss = match (values[state] - mdp.lookahead(pair, &values)).clean() {
                // A loop that earns nothing loses nothing at any one step, and all that was to come.
                0.0 if visits[state].is_infinite() => values[state].clean(),
                each_visit => visits[state] * each_visit,
            };
            // On a loop that loses for ever, a gain at one of its states counts for nothing.
            blame.extend((loss != 0.0 && loss != f64::NEG_INFINITY).then_some(Blame { state, loss }));
        }
        blame.sort_by_cached_key(|part| Ordered(-part.loss));
        blame
    }

    /// At discount 1 a greedy policy may never end from states that it never reaches, and a reference must have finite
    /// values. The optimal action in those states leaves its return as it is.
    async fn made_finite(&self, greedy: &Evaluated) -> Option<Policy> {
        let (mdp, mut policy) = (self.mdp(), greedy.policy.clone());
        if !mdp.discount.is_one() {
            return Some(policy);
        }
        let is_endless = |policy: &Policy| -> Vec<StateId> {
            let values = Evaluator::new(mdp).rough_values(policy);
            values.keys().filter(|&state| !values[state].value.is_finite()).collect()
        };
        let endless = is_endless(&policy);
        if !endless.is_empty() {
            let optimal = self.optimum().await.filter(|_| greedy.start.value.is_finite())?.policy(mdp).await;
            for state in endless {
                policy[state] = optimal[state].clone();
            }
        }
        is_endless(&policy).is_empty().then_some(policy)
    }

    /// Values that tie to within rounding are made equal, so that they still tie when they are written down.
    fn with_exact_ties(&self, estimates: &Estimates) -> ByPair<f64> {
        let model = self.model();
        let mut table: ByPair<f64> = model.all_pairs().map(|pair| estimates.of(pair)).collect();
        for state in model.states() {
            let highest = model.pairs(state).map(|pair| table[pair]).fold(f64::NEG_INFINITY, f64::max);
            estimates.best(model, state).for_each(|pair| table[pair] = highest);
        }
        table
    }
}
