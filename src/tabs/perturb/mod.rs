//! The first screen: the model, the sliders and the plots, with the details behind one disclosure.

mod details;
mod differences;
mod estimates;
mod finder;
mod plot;
mod settings;
mod states;
mod studies;
mod tables;
mod thresholds;
mod worksheet;

pub use worksheet::WorksheetView;

use super::TabProps;
use crate::controls::{Button, Card, Deferred, Look};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use crate::panels::estimator::EstimatorControls;
use crate::panels::picture::StepPicture;
use crate::panels::sliders::{Magnitude, use_magnitude_range};
use crate::panels::verdict::VerdictBar;
use crate::proof::ProofView;
use details::{Details, Offered};
use flippoint_workbench::view_options::Panel;
use yew::prelude::*;

#[function_component]
pub fn PerturbTab(TabProps { state, screen }: &TabProps) -> Html {
    let (range, hold, is_open) = (use_magnitude_range(state), state.is_in_gesture, use_state(|| false));
    let (shows, is_guided) = (|panel| state.shows(panel), state.is_guided());
    let offered = Offered::in_state(state);
    let shown = if is_guided || *is_open { offered } else { Offered::default() };
    let (dispatch, show_proof) = (use_dispatch(), use_show_dialog().opener(Dialog::Proof));
    let offers_proof = shows(Panel::Proof) && !state.hides_answers();
    let is_wide = state.shows_one_state() && shows(Panel::Graph) && shows(Panel::Sliders);
    // A step that starts with no error is about the estimates' own sliders, which then come first on a phone.
    let is_about_sliders = state.guiding_step().is_some_and(|step| step.scenario.perturbation.is_empty());
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <div class="stack">
            <div class={classes!("perturb", is_guided.then_some("guided"), is_wide.then_some("wide"), is_about_sliders.then_some("aiming"))}>
                <section class="card causes">
                    <div class="model">
                        if shows(Panel::Settings) || shows(Panel::Graph) && !is_guided {
                            <settings::Settings state={state.clone()} />
                        }
                        if let Some(screen) = screen.clone().filter(|_| shows(Panel::Graph)) {
                            <Deferred {hold}><StepPicture {screen} /></Deferred>
                        }
                    </div>
                    <div class="errors">
                        <EstimatorControls state={state.clone()} />
                        if shows(Panel::Sliders) { { states::sliders(state, range) } }
                        if shows(Panel::Sliders) && state.shows_one_state() { { states::chooser(state, &dispatch) } }
                        if shows(Panel::Tools) { <finder::FinderBar state={state.clone()} /> }
                    </div>
                    if let Some(screen) = screen.clone().filter(|_| is_guided) { <VerdictBar {screen} /> }
                </section>
                <section class="card plots">
                    if let Some(screen) = screen {
                        if shows(Panel::Estimates) { { estimates::plot(screen, range, &dispatch) } }
                        <plot::ReturnPlot screen={screen.clone()} {range} with_band={shown.band}
                            with_bound={shown.bound} />
                    }
                    <Magnitude state={state.clone()} {range} />
                </section>
            </div>
            if let Some(screen) = screen {
                if shows(Panel::Table) && !screen.scenario().runs.is_empty() {
                    <Deferred {hold} is_below=true><studies::Runs screen={screen.clone()} /></Deferred>
                }
                if is_guided && shows(Panel::Proof) {
                    <Deferred {hold} is_below=true>
                        <Card title="The proof" class="proof-card"><ProofView state={state.clone()} /></Card>
                    </Deferred>
                }
                if !is_guided && (offers_proof || offered.label().is_some()) {
                    <div class="row further">
                        if let Some(label) = offered.label() {
                            <button type="button" class="quiet disclosure more" aria-expanded={is_open.to_string()}
                                onclick={toggle}>
                                { label }
                            </button>
                        }
                        if offers_proof {
                            <Button label="Show the proof" look={Look::Link} class="more" onclick={show_proof} />
                        }
                    </div>
                }
                if shown != Offered::default() {
                    <Deferred {hold} is_below=true><Details screen={screen.clone()} {shown} /></Deferred>
                }
            }
        </div>
    }
}
