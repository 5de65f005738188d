//! Where a run's checkpoints come from: an agent, value iteration, or the user's own tables.

use super::agent::Learner;
use crate::Rounded;
use crate::analysis::estimators::Table;
use crate::analysis::greedy::highest;
use crate::analysis::{Audit, Baseline, Estimates};
use crate::model::{ByPair, ByState, Mdp};
use crate::scenario::{Agent, Name, Scenario};
use crate::work::pause;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const STEPS_BETWEEN_PAUSES: u64 = 100_000;

/// Whose runs are studied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// This agent's, trained as the scenario says.
    Agent(Agent),
    /// The scenario's own tables.
    Own,
}

impl Scenario {
    /// The scenario's own checkpoints if it holds any and does not ask for training, and otherwise its agent.
    pub fn learning_source(&self) -> Source {
        if self.runs.is_empty() || self.learn.train { Source::Agent(self.learning.agent) } else { Source::Own }
    }

    /// The places in `runs` of each training run's checkpoints, by the run's name. Tables that name no run are one.
    pub fn own_runs(&self) -> IndexMap<Option<&Name>, Vec<usize>> {
        let mut runs: IndexMap<_, Vec<usize>> = IndexMap::new();
        for (place, table) in self.runs.iter().enumerate() {
            runs.entry(table.run.as_ref()).or_default().push(place);
        }
        runs
    }
}

impl Source {
    /// How many runs it has in `scenario`.
    pub fn run_count(self, scenario: &Scenario) -> u32 {
        match self {
            Self::Agent(Agent::ValueIteration) => 1,
            Self::Agent(_) => scenario.learning.runs,
            Self::Own => scenario.own_runs().len() as u32,
        }
    }

    /// Where each checkpoint lies along a plot: at its episodes, or for the user's own at its number from 1.
    /// The longest run has them all.
    pub fn axis(self, scenario: &Scenario) -> Vec<u32> {
        match self {
            Self::Agent(_) => scenario.learning.schedule().collect(),
            Self::Own => (1..=scenario.own_runs().values().map(Vec::len).max().unwrap_or(0) as u32).collect(),
        }
    }
}

/// One run, as its checkpoints come.
pub(super) struct Checkpoints<'a> {
    mdp: &'a Mdp,
    /// The episodes at each checkpoint, or the place of its table.
    schedule: std::vec::IntoIter<usize>,
    trainee: Trainee<'a>,
}

enum Trainee<'a> {
    Sampling(Box<Learner<'a>>),
    Sweeping { q: ByPair<Rounded>, sweeps: usize },
    Recorded { tables: &'a [Table], baseline: &'a Baseline },
}

impl<'a> Checkpoints<'a> {
    pub async fn new(audit: &'a Audit, source: Source, run: u32) -> Self {
        let (mdp, scenario) = (audit.mdp(), audit.problem.scenario());
        let learning = &scenario.learning;
        let episodes = || learning.schedule().map(|episodes| episodes as usize).collect();
        let (trainee, schedule): (_, Vec<usize>) = match source {
            Source::Agent(Agent::ValueIteration) => {
                let q = mdp.model.per_pair(Rounded::typed(learning.initial.value()));
                (Trainee::Sweeping { q, sweeps: 0 }, episodes())
            }
            Source::Agent(agent) => (Trainee::Sampling(Box::new(Learner::new(mdp, learning, agent, run))), episodes()),
            Source::Own => {
                let places = scenario.own_runs().into_values().nth(run as usize).unwrap_or_default();
                (Trainee::Recorded { tables: &audit.problem.runs, baseline: audit.baseline().await }, places)
            }
        };
        Self { mdp, schedule: schedule.into_iter(), trainee }
    }

    /// How many checkpoints are still to come.
    pub fn left(&self) -> usize {
        self.schedule.len()
    }

    /// The transitions sampled so far.
    pub fn steps(&self) -> u64 {
        if let Trainee::Sampling(learner) = &self.trainee { learner.steps } else { 0 }
    }

    /// The table at the next checkpoint.
    pub async fn next(&mut self) -> Option<Estimates> {
        let due = self.schedule.next()?;
        Some(match &mut self.trainee {
            Trainee::Sampling(learner) => {
                while learner.episodes < due as u32 {
                    learner.learn(due as u32, STEPS_BETWEEN_PAUSES);
                    pause().await;
                }
                Estimates::plain(learner.values().iter().map(|&value| Rounded::typed(value)).collect())
            }
            Trainee::Sweeping { q, sweeps } => {
                while *sweeps < due {
                    let next = sweep(self.mdp, q);
                    // Once a sweep changes no value, no later one will.
                    let is_settled = next.iter().zip(q.iter()).all(|(new, old)| new.value == old.value);
                    (*q, *sweeps) = (next, if is_settled { usize::MAX } else { *sweeps + 1 });
                    pause().await;
                }
                Estimates::plain(q.clone())
            }
            Trainee::Recorded { tables, baseline } => tables[due].estimates(baseline),
        })
    }
}

/// One synchronous sweep of value iteration. Each state's value counts as given, so the rounding error that decides
/// ties is one sweep's, and does not grow with their number.
fn sweep(mdp: &Mdp, q: &ByPair<Rounded>) -> ByPair<Rounded> {
    let value = |state| Rounded::typed(highest(mdp.model.pairs(state).map(|pair| q[pair])).value);
    let values: ByState<Rounded> = mdp.model.states().map(value).collect();
    mdp.action_values(&values)
}
