//! Which states may switch in a cautious step.

use crate::app::StateProps;
use crate::controls::{Button, Checkbox, Hint};
use crate::hooks::use_dispatch;
use crate::panels::sliders::StateFilter;
use flippoint_core::Problem;
use flippoint_core::model::StateId;
use flippoint_workbench::Edit;
use flippoint_workbench::readable::counted;
use yew::prelude::*;

const STATES_SHOWN: usize = 12;

#[function_component]
pub fn MovableStates(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let (model, movable) = (state.model(), state.problem.movable());
    let checkbox = |id: StateId| {
        let problem = state.problem.clone();
        let onchange = dispatch.editor(move |may_switch| edit_of_one(&problem, id, may_switch));
        html! { <Checkbox key={id.index()} label={model.name(id).to_string()} checked={movable[id]} {onchange} /> }
    };
    let allowed = counted(movable.iter().filter(|&&may_switch| may_switch).count(), "state");
    html! {
        <div class="row">
            <span>{ "May switch:" }</span>
            { for state.listed_states().into_iter().take(STATES_SHOWN).map(checkbox) }
            if model.state_count() > STATES_SHOWN {
                <Button label="All" onclick={dispatch.editor(|()| Edit::Movable(None))} />
                <Button label="None" onclick={dispatch.editor(|()| Edit::Movable(Some(Vec::new())))} />
                <StateFilter state={state.clone()} />
                <Hint text={format!("{allowed} may switch.")} />
            }
        </div>
    }
}

/// Changes whether one state may switch, and leaves the others as they are.
fn edit_of_one(problem: &Problem, state: StateId, may_switch: bool) -> Edit {
    let (model, movable) = (problem.model(), problem.movable());
    let allowed = model.states().filter(|&other| if other == state { may_switch } else { movable[other] });
    let names: Vec<_> = allowed.map(|state| model.name(state).clone()).collect();
    Edit::Movable((names.len() < model.state_count()).then_some(names))
}
