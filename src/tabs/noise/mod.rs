//! The Random noise tab: how often Gaussian error on every action value does harm.

mod by_sigma;
mod controls;
mod convergence;
mod distribution;
mod headline;
mod odds;

pub use headline::Headline;

use super::TabProps;
use crate::controls::Card;
use crate::hooks::use_answer;
use crate::panels::ScreenProps;
use crate::panels::more::More;
use crate::panels::picture::{Heat, Picture};
use crate::panels::picture_card::OverviewCard;
use crate::panels::shares::SharesCard;
use crate::panels::sliders::SigmaSlider;
use controls::{draws, sampling};
use flippoint_workbench::queries;
use flippoint_workbench::view_options::Panel;
use yew::prelude::*;

const DRAWS_TITLE: &str = "Put one draw on the sliders";

#[function_component]
pub fn NoiseTab(TabProps { state, screen }: &TabProps) -> Html {
    let outcomes = odds::use_outcomes(state);
    let sweep = by_sigma::use_sweep(state, &outcomes);
    let (has_tools, draws) = (state.shows(Panel::Tools), draws(state, screen.as_ref(), outcomes.worst_draw()));
    // These two views have no disclosure to put the draws behind.
    let are_draws_first = state.view.compact || state.is_guided();
    html! {
        <div class="stack">
            <div class="stage">
                <Card title="Noise on every action value">
                    <div class="errors">
                        <SigmaSlider state={state.clone()} />
                        if has_tools { { sampling(state) } }
                    </div>
                    <odds::OddsFigures state={state.clone()} outcomes={outcomes.clone()} />
                    if has_tools && are_draws_first {
                        <h2 class="apart">{ DRAWS_TITLE }</h2>
                        { draws.clone() }
                    }
                </Card>
                <by_sigma::ChancesPlot sweep={sweep.clone()} />
            </div>
            <More state={state.clone()} label="Details: single draws, returns, flips">
                <div class="columns pairs">
                    if has_tools && !are_draws_first { <Card title={DRAWS_TITLE}>{ draws }</Card> }
                    if let Some(screen) = screen {
                        <distribution::DistributionPlot screen={screen.clone()} outcomes={outcomes.clone()} />
                        <by_sigma::MeanPlot screen={screen.clone()} {sweep} />
                        <convergence::ConvergencePlot {outcomes} trials={state.scenario.noise.trials} />
                        <FlipsByState screen={screen.clone()} />
                    }
                </div>
            </More>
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
            <OverviewCard state={screen.state.clone()} {picture} />
        </>
    }
}
