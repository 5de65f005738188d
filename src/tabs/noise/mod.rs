//! The Random noise tab: how often Gaussian error on every action value does harm.

mod by_sigma;
mod controls;
mod convergence;
mod distribution;
mod odds;

use super::TabProps;
use crate::controls::{Card, Deferred};
use crate::hooks::use_answer;
use crate::panels::ScreenProps;
use crate::panels::picture::{Heat, Picture};
use crate::panels::picture_card::GridCard;
use crate::panels::shares::SharesCard;
use crate::panels::sliders::ErrorControls;
use flippoint_workbench::queries;
use flippoint_workbench::view_options::Panel;
use yew::prelude::*;

#[function_component]
pub fn NoiseTab(TabProps { state, screen }: &TabProps) -> Html {
    let outcomes = odds::use_outcomes(state);
    let sweep = by_sigma::use_sweep(state, &outcomes);
    html! {
        <div class="stack">
            <div class="stage">
                <Card title="Noise on every action value">
                    <controls::Settings state={state.clone()} />
                    <odds::OddsFigures state={state.clone()} outcomes={outcomes.clone()} />
                    <h2 class="apart">{ "Put one draw on the sliders" }</h2>
                    <controls::Draws worst={outcomes.worst_draw()} disabled={screen.is_none()} />
                    <ErrorControls state={state.clone()} />
                </Card>
                <by_sigma::ChancesPlot sweep={sweep.clone()} />
            </div>
            if let Some(screen) = screen.as_ref().filter(|_| !state.view.compact) {
                <Deferred hold={state.is_in_gesture} is_below=true>
                    <div class="columns pairs">
                        <distribution::DistributionPlot screen={screen.clone()} outcomes={outcomes.clone()} />
                        <by_sigma::MeanPlot screen={screen.clone()} {sweep} />
                        <convergence::ConvergencePlot {outcomes} trials={state.scenario.noise.trials} />
                        <FlipsByState screen={screen.clone()} />
                    </div>
                </Deferred>
            }
        </div>
    }
}

#[function_component]
fn FlipsByState(ScreenProps { screen }: &ScreenProps) -> Html {
    let answer = use_answer(&screen.state, queries::Flips);
    let Some(flips) = answer.value else { return Html::default() };
    let hint = "The chance of choosing an action that is not truly best. \
        A likely flip can be harmless, and a rare one ruinous.";
    let per_cent = flips.by_state.iter().map(|chance| (1000.0 * chance).round() / 10.0);
    let heat = Heat { label: "chance of a flip, %", values: per_cent.collect() };
    let picture = Picture { heat: Some(heat), ..Picture::of_step(screen) };
    html! {
        <>
            if screen.shows(Panel::Table) {
                <SharesCard state={screen.state.clone()} title="Each state’s chance of flipping" heading="Chance" {hint}
                    shares={flips.by_state.clone()} status={answer.status} />
            }
            <GridCard state={screen.state.clone()} {picture} />
        </>
    }
}
