//! The discount, the reference, the tie rule and the estimator, behind one disclosure.

use super::{estimator, sliders};
use crate::components::Screen;
use crate::components::controls::{Slider, div, labelled, paragraph, select};
use crate::state::Panel;
use crate::store;
use flippoint_core::scenario::{Reference, TieRule};
use yew::prelude::*;

const TIE_RULES: [&str; 4] = ["keep the reference’s choice", "take the first", "take the last", "split evenly"];
/// The slider's end where the discount cannot be 1.
const SHORT_OF_ONE: f64 = 0.995;
const FEW_STATES: usize = 6;

pub fn view(screen: &Screen) -> Html {
    html! { <Settings screen={screen.clone()} /> }
}

#[function_component]
fn Settings(crate::components::ScreenProps { screen }: &crate::components::ScreenProps) -> Html {
    let open = use_state(|| false);
    let (gamma, shown, toggle) = (&screen.scenario().gamma, *open, open.setter());
    let offered = screen.shows(Panel::Settings) && !screen.state.view.lock && !screen.state.is_concealed();
    html! {
        <>
            <div class="card-head">
                <h2>{ "Model" }</h2>
                if offered {
                    <button type="button" class="quiet disclosure" aria-expanded={shown.to_string()} onclick={move |_| toggle.set(!shown)}>
                        { format!("γ = {gamma} · settings") }
                    </button>
                } else {
                    { paragraph("hint", &format!("γ = {gamma}")) }
                }
            </div>
            if offered && shown { { div("settings", vec![discount(screen), reference(screen), ties(screen), estimator::chooser(screen)]) } }
        </>
    }
}

fn discount(screen: &Screen) -> Html {
    let (gamma, obstacle) = (&screen.scenario().gamma, screen.problem().obstacle_at_one());
    let top = if obstacle.is_some() { SHORT_OF_ONE } else { 1.0 };
    let slider = Slider::new("Discount γ", gamma.value(), (0.0, top), |gamma| {
        store::try_edit(Some(("gamma", 0)), &|scenario| scenario.gamma = gamma.clone())
    });
    let why = obstacle.map(|obstacle| paragraph("hint", &format!("The slider stops short of 1. {obstacle}")));
    div("", vec![Slider { id: Some("discount"), text: gamma.to_string(), ..slider }.view(), why.unwrap_or_default()])
}

fn reference(screen: &Screen) -> Html {
    let (options, step) = (
        ["uniform", "optimal", "chosen state by state", "the exact-greedy policy", "the noisy-greedy policy"],
        screen.clone(),
    );
    let chosen = match screen.scenario().reference {
        Reference::Uniform => 0,
        Reference::Optimal => 1,
        Reference::Given(_) => 2,
    };
    let list = select("Reference", &options, Some(chosen), move |index| {
        let policy = [step.step.reference(), &step.step.exact, &step.step.noisy][index.saturating_sub(2)];
        let reference = [Reference::Uniform, Reference::Optimal].get(index).cloned();
        store::edit(&|scenario| {
            scenario.reference = reference.clone().unwrap_or_else(|| step.model().reference_of(&policy.policy))
        });
    });
    let mut rows = vec![labelled("Reference", list)];
    if chosen == 2 && screen.model().state_count() <= FEW_STATES {
        rows.extend(screen.model().states().map(|state| sliders::reference_at(screen, state)));
    } else if chosen == 2 {
        rows.push(paragraph("hint", "Choose a state in the picture or the table to set its action."));
    }
    if screen.step.optimal.is_none() {
        rows.push(paragraph("hint", super::thresholds::NO_EXTREMES));
    }
    div("", rows)
}

fn ties(screen: &Screen) -> Html {
    let choose = |index: usize| store::edit(&|scenario| scenario.ties = TieRule::ALL[index]);
    labelled("On a tie", select("On a tie", &TIE_RULES, Some(screen.scenario().ties as usize), choose))
}
