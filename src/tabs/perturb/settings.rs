//! The discount, the reference, the tie rule and the estimator, behind one disclosure.

use crate::app::StateProps;
use crate::controls::{Hint, Labelled, Select, Slider, chooser};
use crate::hooks::use_dispatch;
use crate::panels::estimator::EstimatorChooser;
use crate::panels::sliders::ReferenceAt;
use crate::panels::words::{NO_EXTREMES, action_name, clipped};
use flippoint_core::model::{Choice, Model, PairId, Policy, StateId};
use flippoint_core::scenario::{Reference, TieRule};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Edit, Setting, queries};
use yew::prelude::*;

/// The slider's end where the discount cannot be 1.
const SHORT_OF_ONE: f64 = 0.995;
const FEW_STATES: usize = 6;
const FEW_ACTIONS: usize = 6;

#[function_component]
pub fn Settings(StateProps { state }: &StateProps) -> Html {
    let (is_open, gamma) = (use_state(|| false), &state.problem.scenario().gamma);
    let set_ties = use_dispatch().editor(Edit::Ties);
    let is_offered = state.shows(Panel::Settings) && !state.view.lock;
    let onclick = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <>
            <div class="card-head">
                <h2>{ "Model" }</h2>
                if is_offered {
                    <button type="button" class="quiet disclosure" aria-expanded={is_open.to_string()} {onclick}>
                        { format!("γ = {gamma} · settings") }
                    </button>
                } else {
                    <Hint text={format!("γ = {gamma}")} />
                }
            </div>
            if is_offered && *is_open {
                <div class="settings">
                    <DiscountSlider state={state.clone()} />
                    <ReferenceChooser state={state.clone()} />
                    { chooser("On a tie", &TieRule::ALL, tie_words, state.scenario.ties, set_ties) }
                    <EstimatorChooser state={state.clone()} />
                </div>
            }
        </>
    }
}

#[function_component]
fn DiscountSlider(StateProps { state }: &StateProps) -> Html {
    let scenario = state.problem.scenario();
    let obstacle = use_memo((scenario.world.clone(), scenario.reference.clone()), |_| state.problem.obstacle_at_one());
    let top = if obstacle.is_some() { SHORT_OF_ONE } else { 1.0 };
    html! {
        <div>
            <Slider id="discount" label="Discount γ" target={Setting::Discount} value={scenario.gamma.value()}
                text={scenario.gamma.to_string()} range={(0.0, top)} />
            if let Some(obstacle) = &*obstacle { <Hint text={format!("The slider stops short of 1. {obstacle}")} /> }
        </div>
    }
}

#[function_component]
fn ReferenceChooser(StateProps { state }: &StateProps) -> Html {
    let (step, problem) = (state.answer(&queries::Step).value, state.problem.clone());
    let mut options = vec!["uniform", "optimal", "chosen state by state"];
    if step.is_some() {
        options.extend(["the exact-greedy policy", "the noisy-greedy policy"]);
    }
    let (chosen, is_given) = match state.scenario.reference {
        Reference::Uniform => (0, false),
        Reference::Optimal => (1, false),
        Reference::Given(_) => (2, true),
    };
    let (fixed, first_fixed) =
        (use_memo(problem.scenario().world.clone(), |_| fixed_policies(problem.model())), options.len());
    let mut options: Vec<String> = options.into_iter().map(String::from).collect();
    options.extend(fixed.iter().map(|(name, _)| format!("always {name}")));
    let has_no_optimum = step.as_ref().is_some_and(|step| step.optimal.is_none());
    let onchoose = use_dispatch().editor(move |index: usize| {
        Edit::Reference(match (index, &step) {
            _ if index >= first_fixed => problem.model().reference_of(&fixed[index - first_fixed].1),
            (0, _) => Reference::Uniform,
            (1, _) => Reference::Optimal,
            (_, None) => problem.scenario().reference.clone(),
            (2, Some(step)) => problem.model().reference_of(&step.reference().policy),
            (3, Some(step)) => problem.model().reference_of(&step.exact.policy),
            (_, Some(step)) => problem.model().reference_of(&step.noisy.policy),
        })
    });
    html! {
        <div>
            <Labelled label="Reference">
                <Select name="Reference" {options} chosen={Some(chosen)} {onchoose} />
            </Labelled>
            if is_given && state.model().state_count() <= FEW_STATES {
                for id in state.model().states() { <ReferenceAt state={state.clone()} {id} /> }
            } else if is_given {
                <Hint text="Choose a state in the picture or the table to set its action." />
            }
            if has_no_optimum { <Hint text={NO_EXTREMES} /> }
        </div>
    }
}

/// For each of the first few actions that every state has, its name and the policy that always takes it.
fn fixed_policies(model: &Model) -> Vec<(String, Policy)> {
    let always = |pair: PairId| {
        let choice = |state| model.find_pair(state, model.action(pair)).ok().map(Choice::One);
        Some((clipped(&action_name(model, pair)), model.states().map(choice).collect::<Option<Policy>>()?))
    };
    model.pairs(StateId::new(0)).filter_map(always).take(FEW_ACTIONS).collect()
}

fn tie_words(rule: TieRule) -> &'static str {
    match rule {
        TieRule::Keep => "keep the reference’s choice",
        TieRule::First => "take the first",
        TieRule::Last => "take the last",
        TieRule::Split => "split evenly",
    }
}
