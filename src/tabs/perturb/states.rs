//! The action sliders, and on a larger model the ways to another state.

use super::tables::flip_cost;
use crate::browser::Dispatch;
use crate::controls::Hint;
use crate::panels::action_values::StateSliders;
use crate::panels::sliders::StateFilter;
use crate::panels::words::state_name;
use flippoint_core::model::StateId;
use flippoint_workbench::readable::{count, counted};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Event as Input, State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// The rest are in a table, or are found by typing more.
const MOST_LISTED: usize = 4;

pub fn sliders(state: &Rc<State>, range: f64) -> Html {
    let of_state = |id: StateId| html! { <StateSliders key={id.index()} state={state.clone()} {id} {range} /> };
    html! {
        <>
            <div class="values-head">
                <h2>{ "Action values" }</h2>
                <ul class="legend">
                    <li><span class="key true" />{ "true" }</li>
                    <li><span class="key" />{ "estimate" }</li>
                    <li><span class="key highest" />{ "highest" }</li>
                </ul>
            </div>
            <div class="actions-list">{ for state.states_on_sliders().into_iter().map(of_state) }</div>
        </>
    }
}

/// A box to search by name, over the states that it finds, or else over the states that flip.
pub fn chooser(state: &Rc<State>, dispatch: &Dispatch) -> Html {
    let flips = state.answer(&queries::Step).value.map(|step| step.account.flips.clone()).unwrap_or_default();
    let (heading, listed): (String, Vec<(StateId, String)>) = if state.filter.trim().is_empty() {
        let heading = match flips.len() {
            0 => "No state flips.".into(),
            1 => "1 state flips:".into(),
            many => format!("{} states flip, by return lost:", count(many)),
        };
        (heading, flips.iter().take(MOST_LISTED).map(|flip| (flip.state, flip_cost(flip))).collect())
    } else {
        let found = state.listed_states();
        let heading =
            if found.is_empty() { "No state has that name.".into() } else { counted(found.len(), "state") + " found:" };
        (heading, found.into_iter().take(MOST_LISTED).map(|id| (id, String::new())).collect())
    };
    let focus = state.focus();
    let entry = |(id, cost): (StateId, String)| {
        html! {
            <li>
                <button type="button" aria-current={(id == focus).then_some("true")}
                    onclick={dispatch.callback(move |_| Input::Select(Some(id)))}>
                    <b>{ state_name(state.model(), id) }</b>{ " " }<span>{ cost }</span>
                </button>
            </li>
        }
    };
    html! {
        <div class="state-chooser">
            <div class="row search">
                <Hint text={heading} />
                if state.shows(Panel::Tools) { <StateFilter state={state.clone()} /> }
            </div>
            <ul class="state-list">{ for listed.into_iter().map(entry) }</ul>
        </div>
    }
}
