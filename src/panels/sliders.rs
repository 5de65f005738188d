//! The sliders for the error and for the noise. They follow the scenario at once, and never wait for a result.

use super::action_values::StateSliders;
use super::estimator::EstimatorControls;
use super::words::choice;
use crate::app::StateProps;
use crate::controls::{Field, Labelled, Select, Slider, round_range, use_steady_range};
use crate::hooks::{use_answer, use_dispatch};
use flippoint_core::model::{Choice, StateId};
use flippoint_workbench::edit::Sliders;
use flippoint_workbench::readable::{brief, figure, short};
use flippoint_workbench::{Edit, Event as Input, Setting, State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// With no more steps than this, the curve is shown whole.
pub const FEW_STEPS: usize = 8;
/// With no more action values than this, the sliders can flip every choice.
const FEW_PAIRS: usize = 24;

/// The size of error at which things happen in this model.
pub fn natural_error(state: &State) -> f64 {
    state.answer(&queries::Step).value.map_or(1.0, |step| step.baseline.natural_error())
}

/// An error that can flip every choice of a small model, and most of a large one's.
pub fn reach_of_gaps(state: &State) -> f64 {
    let step = state.answer(&queries::Step).value.filter(|_| state.model().pair_count() <= FEW_PAIRS);
    let widest = step.map_or(0.0, |step| step.baseline.widest_margin());
    round_range(if widest > 0.0 { 1.4 * widest } else { 2.0 * natural_error(state) })
}

/// The largest magnitude on the plot and on its slider.
#[hook]
pub fn use_magnitude_range(state: &State) -> f64 {
    let (curve, reach) = (use_answer(state, queries::Curve), reach_of_gaps(state));
    let natural = match curve.finished().filter(|curve| (2..=FEW_STEPS).contains(&curve.len())) {
        // A step that is far out, where two lines are nearly parallel, would squeeze the rest.
        Some(curve) => round_range((1.5 * curve[curve.len() - 1].magnitude).min(5.0 * reach)),
        None => reach,
    };
    let steady = use_steady_range(state, natural, state.sliders().map_or(0.0, Sliders::magnitude));
    if state.zoom == 0 { steady } else { round_range(natural * 2f64.powi(state.zoom)) }
}

#[derive(Properties, PartialEq)]
pub struct RangeProps {
    pub state: Rc<State>,
    /// From [`use_magnitude_range`].
    pub range: f64,
}

#[function_component]
pub fn Magnitude(&RangeProps { ref state, range }: &RangeProps) -> Html {
    // While the estimator is at work the slider stays where it was.
    let latest = state.answer(&queries::Step).value.map_or(0.0, |step| step.magnitude());
    let value = state.sliders().map_or(latest, Sliders::magnitude);
    html! {
        <div class="magnitude">
            <Slider id="magnitude" label="Magnitude" target={Setting::Magnitude} {value} range={(0.0, range)}
                text={figure(&state.problem, value)} disabled={state.sliders().is_none()} />
        </div>
    }
}

/// The estimator's controls and the magnitude, so that the error can be moved from any tab.
#[function_component]
pub fn ErrorControls(StateProps { state }: &StateProps) -> Html {
    let range = use_magnitude_range(state);
    html! {
        <div class="errors"><EstimatorControls state={state.clone()} /><Magnitude state={state.clone()} {range} /></div>
    }
}

/// Narrows the lists of states by name.
#[function_component]
pub fn StateFilter(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let commit = Callback::from(move |text| dispatch.try_send(Input::Filter(text)));
    html! { <Field label="Find a state" placeholder="Find a state" value={state.filter.clone()} live=true {commit} /> }
}

/// The sliders of the state that is selected on a picture, if one is.
#[function_component]
pub fn SelectedSliders(StateProps { state }: &StateProps) -> Html {
    let range = reach_of_gaps(state);
    let range = use_steady_range(state, range, state.sliders().map_or(0.0, Sliders::magnitude));
    html! { if let Some(id) = state.selected { <StateSliders state={state.clone()} {id} {range} /> } }
}

#[derive(Properties, PartialEq)]
pub struct ReferenceAtProps {
    pub state: Rc<State>,
    pub id: StateId,
}

/// Chooses what the reference does in one state.
#[function_component]
pub fn ReferenceAt(&ReferenceAtProps { ref state, id }: &ReferenceAtProps) -> Html {
    let dispatch = use_dispatch();
    let Some(step) = state.answer(&queries::Step).value else { return Html::default() };
    let (model, present) = (state.model(), &step.reference().policy[id]);
    let mut choices: Vec<Choice> = model.pairs(id).map(Choice::One).collect();
    for mix in [Choice::even(model.pairs(id)), present.clone()] {
        if !choices.contains(&mix) {
            choices.push(mix);
        }
    }
    let options: Vec<String> = choices.iter().map(|option| choice(model, option)).collect();
    let (label, chosen) =
        (format!("Reference at {}", model.name(id)), choices.iter().position(|option| option == present));
    let onchoose = dispatch.editor(move |index: usize| Edit::ReferenceAt(id, choices[index].clone()));
    html! { <Labelled label={label.clone()}><Select name={label} {options} {chosen} {onchoose} /></Labelled> }
}

/// The largest σ on its slider, and on the plots against it.
#[hook]
pub fn use_widest_sigma(state: &State) -> f64 {
    use_steady_range(state, round_range(3.0 * natural_error(state)), state.scenario.noise.sigma())
}

pub fn sigma_text(state: &State) -> String {
    let noise = &state.scenario.noise;
    noise.sigma.as_ref().map_or_else(|| short(noise.sigma()), brief)
}

#[function_component]
pub fn SigmaSlider(StateProps { state }: &StateProps) -> Html {
    let range = (0.0, use_widest_sigma(state));
    html! {
        <Slider id="sigma" label="Noise σ" target={Setting::Sigma} value={state.scenario.noise.sigma()}
            text={sigma_text(state)} {range} />
    }
}
