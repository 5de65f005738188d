//! The Learn tab: how often a learning update makes the policy worse.

mod controls;
mod headline;
mod plots;
mod update;

pub use headline::Headline;

use super::TabProps;
use crate::hooks::use_answer;
use flippoint_core::analysis::learning::{RunCurve, Source, worst_run};
use flippoint_core::scenario::{Agent, Panel, Scenario};
use flippoint_workbench::{Answer, State, Status, queries};
use yew::prelude::*;

/// The runs of one source, as far as they have come.
#[derive(Clone, PartialEq)]
pub struct Runs {
    source: Source,
    answer: Answer<Vec<RunCurve>>,
    /// Where each checkpoint lies along the plots.
    axis: Vec<u32>,
    /// Whether the policy on show is the ε-greedy one.
    is_followed: bool,
}

/// An update of a run, both from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Chosen {
    run: usize,
    update: usize,
}

fn agent_name(agent: Agent) -> &'static str {
    match agent {
        Agent::QLearning => "Q-learning",
        Agent::DoubleQ => "Double Q",
        Agent::Sarsa => "SARSA",
        Agent::ExpectedSarsa => "Expected SARSA",
        Agent::ValueIteration => "Value iteration",
    }
}

impl Runs {
    fn curves(&self) -> &[RunCurve] {
        self.answer.value.as_deref().map_or(&[], Vec::as_slice)
    }

    fn name(&self) -> &'static str {
        match self.source {
            Source::Agent(agent) => agent_name(agent),
            Source::Own => "Your checkpoints",
        }
    }

    fn policy(&self) -> &'static str {
        if self.is_followed { "ε-greedy policy" } else { "greedy policy" }
    }

    /// The true returns of the policy on show.
    fn returns(&self) -> fn(&RunCurve) -> &[f64] {
        if self.is_followed { |run| &run.followed } else { |run| &run.returns }
    }

    /// What the axis counts.
    fn unit(&self) -> &'static str {
        match self.source {
            Source::Agent(Agent::ValueIteration) => "sweep",
            Source::Agent(_) => "episode",
            Source::Own => "checkpoint",
        }
    }

    /// The reader's choice, or else the most harmful update of all.
    fn chosen(&self, scenario: &Scenario) -> Option<Chosen> {
        let (curves, from_zero) = (self.curves(), |number: u32| number.saturating_sub(1) as usize);
        let run = scenario
            .learn
            .run
            .map(from_zero)
            .or_else(|| worst_run(curves))
            .unwrap_or(0)
            .min(curves.len().checked_sub(1)?);
        let last = curves[run].harms.len().min(self.axis.len().checked_sub(1)?).checked_sub(1)?;
        let update = scenario.learn.update.map(from_zero).or_else(|| curves[run].worst_update()).unwrap_or(0);
        Some(Chosen { run, update: update.min(last) })
    }
}

/// The scenario's runs, and those of any agent that they are compared with.
#[hook]
fn use_runs(state: &State) -> (Runs, Option<Runs>) {
    let scenario = state.problem.scenario();
    let (source, rival, detail) = (scenario.learning_source(), scenario.rival_source(), scenario.shown_detail());
    let own = use_answer(state, queries::Learning(source, detail));
    let rivals = use_answer(state, queries::RivalLearning(rival, detail));
    let runs =
        |source: Source, answer| Runs { source, answer, axis: source.axis(scenario), is_followed: detail.followed };
    (runs(source, own), rival.map(|rival| runs(rival, rivals)))
}

fn status_of(own: &Runs, rival: Option<&Runs>) -> Status {
    rival.map_or(own.answer.status, |rival| own.answer.status.and(rival.answer.status))
}

#[function_component]
pub fn LearnTab(TabProps { state, screen }: &TabProps) -> Html {
    let (runs, rival) = use_runs(state);
    let optimum = screen.as_ref().and_then(|screen| screen.step.optimal).map(|optimal| optimal.value);
    let chosen = runs.chosen(state.problem.scenario()).filter(|_| state.shows(Panel::Graph));
    html! {
        <div class={classes!("stage", "learn", state.is_guided().then_some("guided"))}>
            <div class="stack">
                <controls::Controls state={state.clone()} runs={runs.clone()} {optimum} />
                if let Some(chosen) = chosen { <update::UpdateCard state={state.clone()} runs={runs.clone()} {chosen} /> }
            </div>
            <plots::Plots state={state.clone()} {runs} {rival} {optimum} {chosen} />
        </div>
    }
}
