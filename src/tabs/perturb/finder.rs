//! The buttons that set the whole error at once.

use crate::app::StateProps;
use crate::controls::{Button, Look, Pending};
use crate::hooks::use_dispatch;
use crate::panels::words::{NO_EXTREMES, goal_words};
use flippoint_core::analysis::Witness;
use flippoint_core::scenario::{Goal, Reference};
use flippoint_workbench::readable::{counted, figure, short};
use flippoint_workbench::{Edit, Event as Input, Search, State, queries};
use yew::prelude::*;

#[function_component]
pub fn FinderBar(StateProps { state }: &StateProps) -> Html {
    let (dispatch, finder) = (use_dispatch(), &state.finder);
    let try_optimal = {
        let dispatch = dispatch.clone();
        move |()| {
            dispatch.send(Input::Edit(Edit::Reference(Reference::Optimal)));
            dispatch.send(Input::FindWorst);
        }
    };
    // A challenge is the reader's to solve.
    let may_find = !state.hides_answers();
    let message = match &finder.search {
        Search::Running => html! {
            <Pending status={state.answer(&queries::Witness(finder.goal)).status.progress_only()}>
                { "Searching…" }
            </Pending>
        },
        Search::Ended(witness) if may_find => {
            let gravest = finder.ruled_out.as_deref().unwrap_or(witness);
            let optimal_can = matches!(gravest, Witness::Impossible { optimal_reference_can: true, .. });
            html! {
                <>
                    if let Some(ruled_out) = &finder.ruled_out { { outcome(state, Goal::StartWorse, ruled_out) }{ " " } }
                    { outcome(state, finder.goal, witness) }
                    if optimal_can && !state.view.lock {
                        { " " }
                        <Button label="Try the optimal reference, which can be made worse." look={Look::Link}
                            onclick={try_optimal} />
                    }
                </>
            }
        }
        _ => Html::default(),
    };
    html! {
        <>
            <div class="row finder">
                if may_find {
                    <Button label="Find the smallest harmful error" onclick={dispatch.callback(|()| Input::FindWorst)} />
                }
                <Button label="Random" name="Random error" class="random"
                    onclick={dispatch.editor(|()| Edit::RandomError)} />
                <Button label="Reset all" name="Reset all: the error, the discount, the reference, the tie rule and the estimator"
                    onclick={dispatch.editor(|()| Edit::Reset)} />
            </div>
            <div class="found" role="status">{ message }</div>
        </>
    }
}

fn outcome(state: &State, goal: Goal, witness: &Witness) -> String {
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
                figure(&state.problem, *threshold),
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
