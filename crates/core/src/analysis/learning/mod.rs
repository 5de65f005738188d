//! Training runs, with the greedy policy at every checkpoint evaluated exactly.
//!
//! A run keeps a few numbers for each checkpoint and none of its tables. To [inspect](Audit::inspect_update) an update,
//! it is trained again from its seed.
//!
//! # Examples
//! ```
//! use flippoint_core::analysis::learning::{Detail, Source, Summary};
//! use flippoint_core::{example, scenario::Agent, work::finish};
//!
//! let audit = example::audit();
//! let runs = finish(audit.learning_runs(Source::Agent(Agent::Sarsa), 0..3, Detail::default(), &mut |_, _| ()));
//! assert_eq!(runs[2].returns.last(), Some(&1.0));
//! assert_eq!(Summary::of(&runs).harmful, Some(0.0));
//! ```

mod agent;
mod source;
mod starts;
mod summary;
mod table;
mod update;

pub use source::Source;
pub use summary::{Spread, Summary, means, settles_at, share_near, spreads};
pub use update::{Blame, Update};

use super::{Audit, Estimates};
use crate::model::{ByPair, ByState, Choice, Mdp, Model, Policy, StateId};
use crate::solve::Evaluator;
use crate::work::{Progress, pause};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};
use source::Checkpoints;
use std::ops::Range;

/// What is worked out beyond the greedy policy's return. Each takes more solves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detail {
    /// [`RunCurve::followed`], and [`RunCurve::wrong_start`] for that policy.
    pub followed: bool,
    /// [`RunCurve::wrong_start`].
    pub first_action: bool,
    /// [`RunCurve::blame`].
    pub blame: bool,
}

/// One run, checkpoint by checkpoint. An update leads from one checkpoint to the next, so there is one fewer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunCurve {
    /// The true return of the greedy policy, with ties going to the first action.
    pub returns: Vec<f64>,
    /// The table's own estimate at the start.
    pub believed: Vec<f64>,
    /// The true return of the ε-greedy policy, with ties shared evenly.
    pub followed: Vec<f64>,
    /// The chance that the first action is not optimal.
    pub wrong_start: Vec<f64>,
    /// For each update, the states whose greedy choice changes.
    pub flips: Vec<u32>,
    /// For each update, whether it lowers the true return.
    pub harms: Vec<bool>,
    /// For each update, the states to blame if it does.
    pub blame: Vec<Vec<Blame>>,
    /// The transitions that were sampled.
    pub steps: u64,
}

impl RunCurve {
    /// The update that loses most, from 0, if any does harm.
    pub fn worst_update(&self) -> Option<usize> {
        first_largest(
            (0..self.harms.len()).filter(|&update| self.harms[update]).map(|update| (update, self.loss(update))),
        )
    }

    fn loss(&self, update: usize) -> f64 {
        self.returns[update] - self.returns[update + 1]
    }
}

/// The run that has the most harmful update, if any does harm.
pub fn worst_run(runs: &[RunCurve]) -> Option<usize> {
    first_largest(runs.iter().enumerate().filter_map(|(place, run)| Some((place, run.loss(run.worst_update()?)))))
}

fn first_largest(losses: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
    losses.reduce(|worst, next| if next.1 > worst.1 { next } else { worst }).map(|(place, _)| place)
}

/// A checkpoint's greedy policy, with its true return.
struct Evaluated {
    policy: Policy,
    start: Rounded,
}

impl Evaluated {
    fn new(evaluator: &mut Evaluator, estimates: &Estimates, earlier: Option<&Self>) -> Self {
        let model = &evaluator.mdp.model;
        let first_best = |state| Choice::One(estimates.best(model, state).next().expect("some action is highest"));
        let policy: Policy = model.states().map(first_best).collect();
        let known = earlier.filter(|earlier| earlier.policy == policy).map(|earlier| earlier.start);
        Self { start: known.unwrap_or_else(|| evaluator.start_value(&policy)), policy }
    }

    fn changes_from<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = StateId> + 'a {
        self.policy.keys().filter(|&state| self.policy[state] != earlier.policy[state])
    }

    fn is_worse_than(&self, earlier: &Self) -> bool {
        self.start.against(earlier.start) == Verdict::Worse
    }
}

impl Estimates {
    /// The policy that takes a uniformly random action with chance `epsilon`, and otherwise any of the highest.
    pub fn epsilon_greedy(&self, model: &Model, epsilon: f64) -> Policy {
        let choice = |state| {
            let (pairs, ties) = (model.pairs(state), self.best(model, state).count() as f64);
            let exploring = epsilon / pairs.len() as f64;
            let greedy = self.best(model, state).map(|pair| (pair, (1.0 - epsilon) / ties));
            Choice::weighted(pairs.map(|pair| (pair, exploring)).chain(greedy))
        };
        model.states().map(choice).collect()
    }
}

/// What `estimates` make of the choices of `policy` at the start.
fn believed(mdp: &Mdp, estimates: &Estimates, policy: &Policy) -> f64 {
    mdp.start.iter().map(|&(state, share)| policy[state].mean(&estimates.values) * share).sum::<Rounded>().clean()
}

impl Audit {
    /// These runs of `source`, by their numbers from 0. A run is the same whichever others are made with it.
    pub async fn learning_runs(
        &self,
        source: Source,
        runs: Range<u32>,
        detail: Detail,
        progress: Progress<'_, Vec<RunCurve>>,
    ) -> Vec<RunCurve> {
        let mistakes = if detail.first_action { self.mistakes().await } else { None };
        let (mut curves, mut evaluator) = (Vec::new(), Evaluator::new(self.mdp()));
        for run in runs.clone() {
            let mut checkpoints = Checkpoints::new(self, source, run).await;
            let (mut curve, mut earlier, count) = (RunCurve::default(), None::<Evaluated>, checkpoints.left());
            while let Some(estimates) = checkpoints.next().await {
                let now = Evaluated::new(&mut evaluator, &estimates, earlier.as_ref());
                if let Some(earlier) = &earlier {
                    self.record_update(&mut curve, earlier, &now, detail).await;
                }
                self.record_checkpoint(&mut curve, &mut evaluator, &estimates, &now, detail, mistakes.as_ref());
                earlier = Some(now);
                let done = curves.len() as f64 + curve.returns.len() as f64 / count as f64;
                progress(&curves, done / runs.len() as f64);
                pause().await;
            }
            curves.push(RunCurve { steps: checkpoints.steps(), ..curve });
        }
        curves
    }

    fn record_checkpoint(
        &self,
        curve: &mut RunCurve,
        evaluator: &mut Evaluator,
        estimates: &Estimates,
        greedy: &Evaluated,
        detail: Detail,
        mistakes: Option<&ByPair<Rounded>>,
    ) {
        let (mdp, epsilon) = (self.mdp(), self.problem.scenario().learning.epsilon.value());
        curve.returns.push(greedy.start.value);
        curve.believed.push(believed(mdp, estimates, &greedy.policy));
        let followed = detail.followed.then(|| estimates.epsilon_greedy(&mdp.model, epsilon));
        if let Some(policy) = &followed {
            curve.followed.push(evaluator.start_value(policy).value);
        }
        if let Some(mistakes) = mistakes {
            let policy = followed.as_ref().unwrap_or(&greedy.policy);
            curve
                .wrong_start
                .push(mdp.start.iter().map(|&(state, share)| share * policy[state].mean(mistakes).value).sum());
        }
    }

    async fn record_update(&self, curve: &mut RunCurve, earlier: &Evaluated, now: &Evaluated, detail: Detail) {
        let does_harm = now.is_worse_than(earlier);
        curve.flips.push(now.changes_from(earlier).count() as u32);
        curve.harms.push(does_harm);
        if detail.blame {
            curve.blame.push(if does_harm { self.blame(earlier, now).await } else { Vec::new() });
        }
    }

    /// 1 for each pair that is not optimal, and 0 for the rest. `None` if there is no optimum.
    async fn mistakes(&self) -> Option<ByPair<Rounded>> {
        let (mdp, values): (_, &ByState<Rounded>) = (self.mdp(), &self.optimum().await?.values);
        let is_mistake = |pair| values[mdp.model.state_of(pair)].exceeds(mdp.lookahead(pair, values));
        Some(mdp.model.all_pairs().map(|pair| Rounded::exact(u8::from(is_mistake(pair)).into())).collect())
    }
}
