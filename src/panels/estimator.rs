//! Where the estimates come from: the choice of estimator, and each one's own controls.

use super::sliders::natural_error;
use crate::app::StateProps;
use crate::controls::{Button, Field, Hint, Labelled, Look, NumberField, Select, Slider, Track, use_steady_range};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_core::analysis::estimators::{aggregation, horizon, polynomial};
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Estimator, Named, Number};
use flippoint_core::{Problem, Result};
use flippoint_workbench::readable::{count, round_up};
use flippoint_workbench::{Edit, Event as Input, Setting, State, typed};
use std::mem::discriminant;
use std::rc::Rc;
use yew::prelude::*;

/// An entry in a list of estimators.
struct Preset {
    label: &'static str,
    make: fn(&Problem) -> Estimator,
}

const KINDS: [Preset; 4] = [
    Preset { label: "a few evaluation sweeps", make: |_| Estimator::Sweeps { sweeps: 5 } },
    Preset { label: "errors in V", make: |_| Estimator::Values { error: Named::default() } },
    Preset {
        label: "linear features",
        make: |problem| polynomial(problem, (problem.model().state_count() as u32 / 3).min(2)),
    },
    Preset { label: "sampled rollouts", make: |_| Estimator::Rollouts { episodes: 5, seed: 1 } },
];

const FEATURES: [Preset; 6] = [
    Preset { label: "aggregate: all in one", make: |problem| aggregation(problem, 1) },
    Preset { label: "aggregate: halves", make: |problem| aggregation(problem, 2) },
    Preset { label: "aggregate: thirds", make: |problem| aggregation(problem, 3) },
    Preset { label: "aggregate: fifths", make: |problem| aggregation(problem, 5) },
    Preset { label: "position, linear", make: |problem| polynomial(problem, 1) },
    Preset { label: "position, quadratic", make: |problem| polynomial(problem, 2) },
];

#[function_component]
pub fn EstimatorChooser(StateProps { state }: &StateProps) -> Html {
    let (dispatch, show_dialog) = (use_dispatch(), use_show_dialog());
    let kinds = use_memo(state.problem.scenario().world.clone(), |_| KINDS.map(|kind| (kind.make)(&state.problem)));
    let present = state.problem.scenario().estimator.as_deref();
    // Exact values come first in the list, and the reader's own table last.
    let place =
        |present| kinds.iter().position(|kind| discriminant(kind) == discriminant(present)).unwrap_or(KINDS.len());
    let chosen = present.map_or(0, |present| 1 + place(present));
    let labels = ["exact values"].into_iter().chain(KINDS.map(|kind| kind.label)).chain(["your own table…"]);
    let choose = dispatch.editor(Edit::Estimator);
    let onchoose = choose_kind(choose.clone(), kinds.to_vec(), show_dialog.opener(Dialog::Open));
    let problem = state.problem.clone();
    html! {
        <div>
            <Labelled label="Estimates from">
                <Select name="Estimates from" options={labels.map(String::from).collect::<Vec<_>>()}
                    chosen={Some(chosen)} {onchoose} />
            </Labelled>
            if let Some(Estimator::Features { features }) = present {
                <Labelled label="Features">
                    <Select name="Choose ready-made features"
                        options={FEATURES.map(|preset| preset.label.to_owned()).to_vec()} chosen={None}
                        onchoose={choose.reform(move |index: usize| Some((FEATURES[index].make)(&problem)))} />
                </Labelled>
                for id in shown_states(state) {
                    <FeaturesOf {id} name={state.model().name(id).to_string()}
                        numbers={features[state.model().name(id)].clone()} />
                }
            }
        </div>
    }
}

fn choose_kind(
    choose: Callback<Option<Estimator>>,
    kinds: Vec<Estimator>,
    open_table: Callback<()>,
) -> Callback<usize> {
    Callback::from(move |index: usize| match index.checked_sub(1).map(|place| kinds.get(place)) {
        None => choose.emit(None),
        Some(Some(kind)) => choose.emit(Some(kind.clone())),
        Some(None) => open_table.emit(()),
    })
}

fn shown_states(state: &State) -> Vec<StateId> {
    const FEW_STATES: usize = 12;
    let mut states = state.listed_states();
    states.truncate(if state.model().state_count() <= FEW_STATES { FEW_STATES } else { 4 });
    states
}

#[derive(Properties, PartialEq)]
struct FeaturesProps {
    id: StateId,
    name: AttrValue,
    numbers: Vec<Number>,
}

#[function_component]
fn FeaturesOf(&FeaturesProps { id, ref name, ref numbers }: &FeaturesProps) -> Html {
    let (dispatch, label) = (use_dispatch(), format!("Features of {name}"));
    let value = numbers.iter().map(Number::to_string).collect::<Vec<_>>().join(" ");
    let commit = Callback::from(move |text: String| {
        let text = text.replace(", ", " ");
        let numbers =
            text.split([' ', ';']).filter(|word| !word.is_empty()).map(typed::number).collect::<Result<_>>()?;
        dispatch.try_send(Input::Adjust(Edit::Features(id, numbers)))
    });
    html! { <Labelled label={label.clone()}><Field {label} {value} {commit} /></Labelled> }
}

/// The estimator's own controls, which stand above the sliders of the error.
#[function_component]
pub fn EstimatorControls(StateProps { state }: &StateProps) -> Html {
    let clear_sliders = use_dispatch().editor(|()| Edit::ClearSliders);
    let Some(estimator) = state.problem.scenario().estimator.as_deref() else { return Html::default() };
    let controls = match *estimator {
        Estimator::Sweeps { sweeps } => {
            html! { <Counter state={state.clone()} label="Sweeps" setting={Setting::Sweeps} value={sweeps} least=0 /> }
        }
        Estimator::Rollouts { episodes, seed } => html! {
            <>
                <Counter state={state.clone()} label="Episodes" setting={Setting::Episodes} value={episodes} least=1 />
                <div class="row">
                    <Labelled label="Seed">
                        <NumberField label="Seed of the rollouts" setting={Setting::RolloutSeed}
                            value={seed.to_string()} />
                    </Labelled>
                    <Hint text={format!("at most {} steps an episode", count(horizon(state.problem.mdp().discount) as usize))} />
                </div>
            </>
        },
        Estimator::Values { ref error } => {
            shown_states(state).into_iter().map(|id| value_error(state, error, id)).collect()
        }
        Estimator::Features { .. } => {
            html! { <Hint text="The estimates look ahead on the best fit of V by the features." /> }
        }
        Estimator::Table { .. } => html! { <Hint text="The estimates come from a table." /> },
    };
    html! {
        <div class="estimator">
            { controls }
            // It keeps its place while it is hidden, or it would push the sliders from under the pointer.
            <p class={classes!("hint", (!state.has_moved_sliders()).then_some("withheld"))}>
                { "The sliders have changed this error. " }
                <Button label="Use it as it is" look={Look::Link} onclick={clear_sliders} />
            </p>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct CounterProps {
    state: Rc<State>,
    label: &'static str,
    setting: Setting,
    value: u32,
    least: u32,
}

#[function_component]
fn Counter(&CounterProps { ref state, label, setting, value, least }: &CounterProps) -> Html {
    let most = use_steady_range(state, round_up(value.max(20).into()), value.into());
    html! {
        <Slider {label} target={setting} value={f64::from(value)} range={(f64::from(least), most)}
            track={Track::Whole} />
    }
}

fn value_error(state: &State, error: &Named<Number>, id: StateId) -> Html {
    let (name, most) = (state.model().name(id), round_up(2.0 * natural_error(state)));
    let value = error.get(name).map_or(0.0, Number::value);
    html! { <Slider label={format!("V({name})")} target={Setting::ValueError(id)} {value} range={(-most, most)} /> }
}
