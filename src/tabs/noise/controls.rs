//! The noise's settings, and the buttons that put one trial's error on the sliders.

use super::odds::WorstDraw;
use crate::app::StateProps;
use crate::controls::{Button, Hint, Labelled, NumberField, Slider, Track};
use crate::hooks::use_dispatch;
use crate::panels::sliders::SigmaSlider;
use flippoint_workbench::readable::{brief, count};
use flippoint_workbench::{Edit, Setting};
use yew::prelude::*;

#[function_component]
pub fn Settings(StateProps { state }: &StateProps) -> Html {
    let noise = &state.scenario.noise;
    html! {
        <div class="errors">
            <SigmaSlider state={state.clone()} />
            <Slider label="Trials" target={Setting::Trials} value={f64::from(noise.trials)}
                text={noise.trials.to_string()} range={(10.0, 1e7)} track={Track::Logarithmic} />
            <div class="seed">
                <Labelled label="Seed">
                    <NumberField label="Seed" setting={Setting::NoiseSeed} value={noise.seed.to_string()} />
                </Labelled>
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct DrawsProps {
    pub worst: Option<WorstDraw>,
    /// A draw takes the place of the estimator's error, so it cannot be made until that is known.
    pub disabled: bool,
}

#[function_component]
pub fn Draws(&DrawsProps { worst, disabled }: &DrawsProps) -> Html {
    let dispatch = use_dispatch();
    let show_worst = worst.map(|worst| dispatch.editor(move |()| Edit::Draw(worst.trial))).unwrap_or_default();
    html! {
        <div class="row">
            <Button label="Draw one" {disabled} onclick={dispatch.editor(|()| Edit::NextDraw)} />
            <Button label="Show the worst draw" disabled={disabled || worst.is_none()} onclick={show_worst} />
            if let Some(WorstDraw { trial, value }) = worst {
                <Hint text={format!("trial {}, return {}", count(trial as usize + 1), brief(value))} />
            }
        </div>
    }
}
