//! The first screen: the model, the sliders and the return curve, with the details below.

mod finder;
mod plot;
mod settings;
mod studies;
mod tables;
mod thresholds;
mod worksheet;

pub use worksheet::WorksheetView;

use super::TabProps;
use crate::controls::Deferred;
use crate::panels::ScreenProps;
use crate::panels::estimator::EstimatorControls;
use crate::panels::picture::StepPicture;
use crate::panels::sliders::{ActionSliders, Magnitude, use_magnitude_range};
use flippoint_workbench::view_options::Panel;
use yew::prelude::*;

#[function_component]
pub fn PerturbTab(TabProps { state, screen }: &TabProps) -> Html {
    let (range, hold) = (use_magnitude_range(state), state.is_in_gesture);
    let shows = |panel| state.shows(panel);
    let picture = screen
        .clone()
        .filter(|_| shows(Panel::Graph))
        .map(|screen| html! { <Deferred {hold}><StepPicture {screen} /></Deferred> });
    // A large model's picture is tall, so the magnitude goes above it to stay on the first screen.
    let (above, between) = if state.has_few_pairs() { (picture, None) } else { (None, picture) };
    html! {
        <div class="stack">
            <div class="stage">
                <section class="card controls">
                    <div class={classes!("model", state.has_few_pairs().then_some("small"))}>
                        if shows(Panel::Settings) || shows(Panel::Graph) {
                            <settings::Settings state={state.clone()} />
                        }
                        { above }
                    </div>
                    <fieldset class="errors">
                        <legend>{ "Error in the action values" }</legend>
                        <EstimatorControls state={state.clone()} />
                        <Magnitude state={state.clone()} {range} />
                        { between }
                        if shows(Panel::Sliders) { <ActionSliders state={state.clone()} {range} /> }
                        <finder::FinderBar state={state.clone()} />
                    </fieldset>
                </section>
                if let Some(screen) = screen.clone() { <plot::ReturnPlot {screen} {range} /> }
            </div>
            if let Some(screen) = screen {
                if shows(Panel::Table) {
                    <Deferred {hold} is_below=true><tables::ActionValues screen={screen.clone()} /></Deferred>
                }
                <Deferred {hold} is_below=true><Details screen={screen.clone()} /></Deferred>
            }
        </div>
    }
}

#[function_component]
fn Details(ScreenProps { screen }: &ScreenProps) -> Html {
    let has_tables = screen.shows(Panel::Table);
    html! {
        <>
            if has_tables { <studies::Studies screen={screen.clone()} /> }
            if screen.shows(Panel::Thresholds) { <thresholds::Thresholds state={screen.state.clone()} /> }
            if has_tables {
                <div class="columns">
                    <tables::Dangers screen={screen.clone()} /><tables::Account screen={screen.clone()} />
                </div>
                <tables::StateValues screen={screen.clone()} />
            }
        </>
    }
}
