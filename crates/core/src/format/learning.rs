//! The report's part on learning.

use super::report::Figure;
use crate::analysis::Audit;
use crate::analysis::learning::{Detail, RunCurve, Source, Summary, settles_at};
use crate::scenario::{Named, Scenario};
use serde::Serialize;

/// For each run, a figure at each checkpoint.
type ByCheckpoint = Vec<Vec<Figure>>;

/// The runs of one agent, or the scenario's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LearningReport {
    /// The true return of the greedy policy, with ties going to the first action.
    pub returns: ByCheckpoint,
    /// The table's own estimate at the start.
    pub believed: ByCheckpoint,
    /// The true return of the ε-greedy policy, if the scenario shows that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub followed: Option<ByCheckpoint>,
    /// The chance that the first action is not optimal, if the scenario shows that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_start: Option<ByCheckpoint>,
    /// The share of updates that lower the true return. It is 0 if there are none.
    pub harmful: Figure,
    /// For each run and update, whether it does.
    pub harms: Vec<Vec<bool>>,
    /// For each run and update, how many choices change.
    pub flips: Vec<Vec<u32>>,
    /// For each run and update, the return lost in each state, largest first. Empty unless the update does harm.
    pub blame: Vec<Vec<Named<Figure>>>,
    /// The distance from the optimum that counts as settled, if there is an optimum.
    pub within: Option<Figure>,
    /// The episodes, or the number of the user's checkpoint, from which 95% of runs stay that near.
    pub settled: Option<u32>,
    /// For a built-in agent, the episodes at each checkpoint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub episodes: Option<Vec<u32>>,
    /// For a built-in agent, the transitions sampled in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// The same for the agent that it is compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<Box<LearningReport>>,
}

impl Scenario {
    /// What the Learn tab needs of each run.
    pub fn shown_detail(&self) -> Detail {
        Detail { followed: self.learn.followed, first_action: self.learn.first_action, blame: false }
    }

    /// What the report needs of each run.
    pub fn reported_detail(&self) -> Detail {
        Detail { blame: true, ..self.shown_detail() }
    }

    /// The agent to compare with. The user's own checkpoints have no episodes to compare along.
    pub fn rival_source(&self) -> Option<Source> {
        let rival = Source::Agent(self.learn.rival?);
        (![Source::Own, rival].contains(&self.learning_source())).then_some(rival)
    }
}

impl LearningReport {
    /// The report on the scenario's runs and on its rival's. `known` is the former, if a caller has made them already
    /// on several cores, with [`Scenario::reported_detail`].
    pub async fn new(audit: &Audit, known: Option<&[RunCurve]>) -> Self {
        let scenario = audit.problem().scenario();
        let mut report = Self::of(audit, scenario.learning_source(), known).await;
        if let Some(rival) = scenario.rival_source() {
            report.rival = Some(Box::new(Self::of(audit, rival, None).await));
        }
        report
    }

    async fn of(audit: &Audit, source: Source, known: Option<&[RunCurve]>) -> Self {
        let (scenario, model) = (audit.problem().scenario(), audit.problem().model());
        let (numbers, detail) = (0..source.run_count(scenario), scenario.reported_detail());
        let runs = match known {
            Some(runs) => runs,
            None => &audit.learning_runs(source, numbers, detail, &mut |_, _| ()).await,
        };
        let figures = |row: fn(&RunCurve) -> &[f64]| -> ByCheckpoint {
            runs.iter().map(|run| row(run).iter().copied().map(Figure).collect()).collect()
        };
        let blame = |run: &RunCurve| {
            let named =
                run.blame.iter().map(|states| states.iter().map(|it| (model.name(it.state).clone(), Figure(it.loss))));
            named.map(Iterator::collect).collect()
        };
        let optimum = audit.optimum().await.map(|optimum| optimum.start.value);
        let within = optimum.map(|optimum| scenario.learn.distance(optimum));
        let (axis, is_trained) = (source.axis(scenario), source != Source::Own);
        Self {
            returns: figures(|run| &run.returns),
            believed: figures(|run| &run.believed),
            followed: detail.followed.then(|| figures(|run| &run.followed)),
            wrong_start: detail.first_action.then(|| figures(|run| &run.wrong_start)),
            harmful: Figure(Summary::of(runs).harmful.unwrap_or(0.0)),
            harms: runs.iter().map(|run| run.harms.clone()).collect(),
            flips: runs.iter().map(|run| run.flips.clone()).collect(),
            blame: runs.iter().map(blame).collect(),
            within: within.map(Figure),
            settled: optimum.zip(within).and_then(|(optimum, within)| Some(axis[settles_at(runs, optimum, within)?])),
            steps: is_trained.then(|| runs.iter().map(|run| run.steps).sum()),
            episodes: is_trained.then_some(axis),
            rival: None,
        }
    }
}
