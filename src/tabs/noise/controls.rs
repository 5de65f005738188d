//! The settings of the trials, and the buttons that put one trial's error on the sliders.

use super::odds::WorstDraw;
use crate::controls::{Button, Hint, Labelled, NumberField, Pending, Slider, Track};
use crate::hooks::use_dispatch;
use crate::panels::headline::{returns, verdict_in_short};
use crate::panels::sliders::ErrorControls;
use flippoint_workbench::readable::{count, short};
use flippoint_workbench::{Edit, Screen, Setting, State};
use std::rc::Rc;
use yew::prelude::*;

pub fn sampling(state: &State) -> Html {
    let noise = &state.scenario.noise;
    html! {
        <>
            <Slider label="Trials" target={Setting::Trials} value={f64::from(noise.trials)}
                text={noise.trials.to_string()} range={(10.0, 1e7)} track={Track::Logarithmic} />
            <div class="seed">
                <Labelled label="Seed">
                    <NumberField label="Seed" setting={Setting::NoiseSeed} value={noise.seed.to_string()} />
                </Labelled>
            </div>
        </>
    }
}

/// The buttons, the error that is on the sliders, and what that error does.
pub fn draws(state: &Rc<State>, screen: Option<&Screen>, worst: Option<WorstDraw>) -> Html {
    html! {
        <>
            <DrawButtons {worst} disabled={screen.is_none()} />
            <ErrorControls state={state.clone()} />
            if let Some(screen) = screen {
                <Pending status={screen.status}>
                    <div id="draw">
                        { verdict_in_short(screen) }
                        { returns(&screen.step) }
                    </div>
                </Pending>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DrawButtonsProps {
    worst: Option<WorstDraw>,
    /// A draw takes the place of the estimator's error, so it cannot be made until that is known.
    disabled: bool,
}

#[function_component]
fn DrawButtons(&DrawButtonsProps { worst, disabled }: &DrawButtonsProps) -> Html {
    let dispatch = use_dispatch();
    let show_worst = worst.map(|worst| dispatch.editor(move |()| Edit::Draw(worst.trial))).unwrap_or_default();
    html! {
        <div class="row">
            <Button label="Draw one" {disabled} onclick={dispatch.editor(|()| Edit::NextDraw)} />
            <Button label="Show the worst draw" disabled={disabled || worst.is_none()} onclick={show_worst} />
            if let Some(WorstDraw { trial, value }) = worst {
                <Hint text={format!("trial {}, return {}", count(trial as usize + 1), short(value))} />
            }
        </div>
    }
}
