//! The Iterate tab: policy iteration on exact values and on estimates, side by side.

mod ending;
mod headline;
mod player;
mod plot;
mod policy;

pub use headline::Headline;

use super::{TabProps, error_controls};
use crate::app::StateProps;
use crate::controls::{Card, Checkbox, chooser};
use crate::figure::SeriesStyle;
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::more::More;
use crate::panels::picture_card::picture_for_step;
use crate::panels::sliders::SigmaSlider;
use flippoint_core::Problem;
use flippoint_core::analysis::Iteration;
use flippoint_core::scenario::Estimator;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Answer, Edit, State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// Enough rounds to see a short cycle come round more than once.
const FEWEST_ROUNDS: usize = 6;

/// One of the two runs of policy iteration.
#[derive(Clone, PartialEq)]
pub struct Run {
    is_exact: bool,
    answer: Answer<Iteration>,
    problem: Rc<Problem>,
}

impl Run {
    fn name(&self) -> &'static str {
        if self.is_exact { "on exact values" } else { "on estimates" }
    }

    fn style(&self) -> SeriesStyle {
        if self.is_exact { SeriesStyle::Exact } else { SeriesStyle::Noisy }
    }

    /// The seed of the rollouts, if the run is on those. Every iteration uses it again.
    fn reused_seed(&self) -> Option<u64> {
        let scenario = self.problem.scenario();
        let is_on_estimator = !self.is_exact && !scenario.iterate.fresh_noise && scenario.scale.value() > 0.0;
        match scenario.estimator.as_deref() {
            Some(&Estimator::Rollouts { seed, .. }) if is_on_estimator => Some(seed),
            _ => None,
        }
    }

    fn last_round(&self) -> usize {
        self.answer.value.as_ref().map_or(0, |iteration| iteration.rounds.len() - 1)
    }
}

/// The run on exact values, and the one on estimates.
#[hook]
fn use_runs(state: &State) -> [Run; 2] {
    let exact = use_answer(state, queries::ExactIteration);
    let estimated = use_answer(state, queries::EstimatedIteration);
    [(true, exact), (false, estimated)].map(|(is_exact, answer)| Run {
        is_exact,
        answer,
        problem: state.problem.clone(),
    })
}

#[function_component]
pub fn IterateTab(TabProps { state, screen }: &TabProps) -> Html {
    let runs = use_runs(state);
    let last = runs.iter().map(Run::last_round).fold(FEWEST_ROUNDS, usize::max);
    let player = player::use_player(last);
    let round = player.round;
    let optimum = screen.as_ref().and_then(|screen| screen.step.optimal).map(|optimal| optimal.value);
    html! {
        <div class="stack">
            <div class="stage">
                <Card title="Repeat the greedy step">
                    <player::PlayerControls {player} />
                    <Source state={state.clone()} />
                    for run in &runs { <ending::EndingText run={run.clone()} {optimum} /> }
                    { picture_for_step(screen.as_ref()) }
                </Card>
                <plot::ReturnsPlot runs={runs.clone()} {optimum} {round} {last} />
            </div>
            if let Some(screen) = screen.as_ref().filter(|screen| screen.shows(Panel::Graph)) {
                <More state={state.clone()} label="Details: each run’s policy">
                    <div class="columns">
                        for run in runs { <policy::PolicyCard screen={screen.clone()} {run} {round} /> }
                    </div>
                </More>
            }
        </div>
    }
}

/// Where each round's estimates come from.
#[function_component]
fn Source(StateProps { state }: &StateProps) -> Html {
    let (dispatch, settings) = (use_dispatch(), state.scenario.iterate);
    // A scenario that comes with the box ticked is about ties, so the box stays when it is cleared.
    let (has_tools, is_about_ties) = (state.shows(Panel::Tools), use_state(|| settings.switch_on_ties));
    let words = |is_fresh| if is_fresh { "fresh noise each time" } else { "the estimator and the sliders" };
    html! {
        <div class="errors">
            if has_tools {
                { chooser("Estimates", &[false, true], words, settings.fresh_noise, dispatch.editor(Edit::FreshNoise)) }
            }
            if settings.fresh_noise { <SigmaSlider state={state.clone()} /> } else { { error_controls(state) } }
            if has_tools || *is_about_ties {
                <Checkbox label="Switch on ties" checked={settings.switch_on_ties}
                    onchange={dispatch.editor(Edit::SwitchOnTies)} />
            }
        </div>
    }
}
