//! The Iterate tab: policy iteration on exact values and on estimates, side by side.

mod ending;
mod player;
mod plot;
mod policy;

use super::TabProps;
use crate::app::StateProps;
use crate::controls::{Card, Checkbox, Deferred, chooser};
use crate::figure::SeriesStyle;
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::sliders::{ErrorControls, SigmaSlider};
use flippoint_core::analysis::Iteration;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Answer, Edit, queries};
use yew::prelude::*;

/// Enough rounds to see a short cycle come round more than once.
const FEWEST_ROUNDS: usize = 6;

/// One of the two runs of policy iteration.
#[derive(Clone, PartialEq)]
pub struct Run {
    is_exact: bool,
    answer: Answer<Iteration>,
}

impl Run {
    fn name(&self) -> &'static str {
        if self.is_exact { "on exact values" } else { "on estimates" }
    }

    fn style(&self) -> SeriesStyle {
        if self.is_exact { SeriesStyle::Exact } else { SeriesStyle::Noisy }
    }

    fn last_round(&self) -> usize {
        self.answer.value.as_ref().map_or(0, |iteration| iteration.rounds.len() - 1)
    }
}

#[function_component]
pub fn IterateTab(TabProps { state, screen }: &TabProps) -> Html {
    let exact = Run { is_exact: true, answer: use_answer(state, queries::ExactIteration) };
    let estimated = Run { is_exact: false, answer: use_answer(state, queries::EstimatedIteration) };
    let last = exact.last_round().max(estimated.last_round()).max(FEWEST_ROUNDS);
    let (runs, player) = ([exact, estimated], player::use_player(last));
    let round = player.round;
    let optimum = screen.as_ref().and_then(|screen| screen.step.optimal).map(|optimal| optimal.value);
    html! {
        <div class="stack">
            <div class="stage">
                <Card title="Repeat the greedy step">
                    <player::PlayerControls {player} />
                    <Source state={state.clone()} />
                    for run in &runs { <ending::EndingText run={run.clone()} {optimum} /> }
                </Card>
                <plot::ReturnsPlot runs={runs.clone()} {optimum} {round} {last} />
            </div>
            if let Some(screen) = screen.as_ref().filter(|screen| screen.shows(Panel::Graph)) {
                <Deferred hold={state.is_in_gesture} is_below=true>
                    <div class="columns">
                        for run in runs { <policy::PolicyCard screen={screen.clone()} {run} {round} /> }
                    </div>
                </Deferred>
            }
        </div>
    }
}

/// Where each round's estimates come from.
#[function_component]
fn Source(StateProps { state }: &StateProps) -> Html {
    let (dispatch, settings) = (use_dispatch(), state.scenario.iterate);
    let words = |is_fresh| if is_fresh { "fresh noise each time" } else { "the estimator and the sliders" };
    html! {
        <div class="errors">
            { chooser("Estimates", &[false, true], words, settings.fresh_noise, dispatch.editor(Edit::FreshNoise)) }
            if settings.fresh_noise {
                <SigmaSlider state={state.clone()} />
            } else {
                <ErrorControls state={state.clone()} />
            }
            <Checkbox label="Switch on ties" checked={settings.switch_on_ties}
                onchange={dispatch.editor(Edit::SwitchOnTies)} />
        </div>
    }
}
