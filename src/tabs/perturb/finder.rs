//! The buttons that set the whole error at once.

use crate::app::StateProps;
use crate::controls::{Button, Look, Pending, Select};
use crate::hooks::use_dispatch;
use crate::panels::words::{NO_EXTREMES, goal_words};
use flippoint_core::analysis::Witness;
use flippoint_core::scenario::{Goal, Reference};
use flippoint_workbench::readable::{brief, counted, short};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Edit, Event as Input, Search, queries};
use yew::prelude::*;

#[function_component]
pub fn FinderBar(StateProps { state }: &StateProps) -> Html {
    let (dispatch, goal) = (use_dispatch(), state.finder.goal);
    let find = dispatch.callback(Input::Find);
    let try_optimal = {
        let dispatch = dispatch.clone();
        move |()| {
            dispatch.send(Input::Edit(Edit::Reference(Reference::Optimal)));
            dispatch.send(Input::Find(goal));
        }
    };
    let message = match &state.finder.search {
        Search::Idle => Html::default(),
        Search::Running => {
            html! {
                <Pending status={state.answer(&queries::Witness(goal)).status.progress_only()}>
                    { "Searching…" }
                </Pending>
            }
        }
        Search::Ended(witness) => html! {
            <>
                { outcome(goal, witness) }
                if matches!(**witness, Witness::Impossible { optimal_reference_can: true, .. }) && !state.view.lock {
                    { " " }<Button label="Try the optimal reference, which can." look={Look::Link} onclick={try_optimal} />
                }
            </>
        },
    };
    let label =
        if goal == Goal::StartWorse { "Find the smallest harmful error" } else { "Find the smallest such error" };
    let (options, chosen) = (
        Goal::ALL.map(|goal| goal_words(goal).name.to_owned()).to_vec(),
        Goal::ALL.iter().position(|&other| other == goal),
    );
    html! {
        <>
            <div class="row finder">
                // A challenge is the reader's to solve.
                if state.scenario.exercise.challenge.is_none() {
                    <Button {label} onclick={find.reform(move |()| goal)} />
                    if state.shows(Panel::Thresholds) {
                        <Select name="Aim" {options} {chosen} onchoose={find.reform(|index: usize| Goal::ALL[index])} />
                    }
                }
                <Button label="Random error" class="random" onclick={dispatch.editor(|()| Edit::RandomError)} />
                <Button label="Reset" onclick={dispatch.editor(|()| Edit::Reset)} />
            </div>
            <div class="found" role="status">{ message }</div>
        </>
    }
}

fn outcome(goal: Goal, witness: &Witness) -> String {
    let aim = goal_words(goal).aim;
    match witness {
        Witness::Unbounded => NO_EXTREMES.into(),
        Witness::Found { threshold, errors } => match errors.iter().filter(|&&error| error != 0.0).count() {
            0 => format!("It takes no error at all to {aim}."),
            moved if *threshold == 0.0 => {
                format!("Any error, however small, can {aim}. This one moves {}.", counted(moved, "value"))
            }
            moved => format!(
                "No error below {} can {aim}. This one moves {} and works under every tie rule.",
                brief(*threshold),
                counted(moved, "value")
            ),
        },
        Witness::Impossible { worst, .. } => {
            let reason = match (goal, worst) {
                (Goal::Flip, _) => "in every state all the actions are tied".into(),
                (Goal::Premise, _) => "every action is worth at least its state’s reference value".into(),
                (Goal::StartWorse | Goal::NoGain, Some(worst)) => {
                    format!("the worst of all policies returns {}, just as the reference does", short(*worst))
                }
                _ => "no policy is worse than the reference in any state".into(),
            };
            format!("No error of any size can {aim}: {reason}.")
        }
    }
}
