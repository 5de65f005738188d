//! What stands above the results: a course's step, or else a scenario's notes and exercise.

mod present;

pub use present::{Presenter, use_presenter};

use crate::app::StateProps;
use crate::controls::{Button, LongText, Look};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use crate::panels::exercises::{Task, live_text};
use crate::panels::words::clipped_to;
use flippoint_workbench::edit::CourseEdit;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Edit, Event as Input, State};
use yew::prelude::*;

pub const LONGEST_TITLE: usize = 300;

pub fn course_edit(edit: CourseEdit) -> Input {
    Input::Edit(Edit::Course(edit))
}

/// Says that the words on screen are for the setup as it started. It keeps its room while it is hidden, or it would
/// push a slider from under the finger.
fn way_back(state: &State, onclick: Callback<()>) -> Html {
    html! {
        <span class={classes!("way-back", (!state.is_text_outdated()).then_some("withheld"))}>
            { "Written for the starting setup. " }<Button label="Go back to it" look={Look::Link} {onclick} />
        </span>
    }
}

#[function_component]
pub fn StepCard(StateProps { state }: &StateProps) -> Html {
    let (dispatch, scenario) = (use_dispatch(), &state.scenario);
    let (Some(course), Some(step), Some(place)) = (&scenario.course, scenario.step(), scenario.step_number()) else {
        return Html::default();
    };
    let go_to = |place: usize| dispatch.callback(move |()| course_edit(CourseEdit::GoTo(place)));
    let explore = dispatch.callback(|()| course_edit(CourseEdit::Explore(true)));
    let is_last = place + 1 == course.steps.len();
    let next_look = if state.is_task_done() { Look::Primary } else { Look::Plain };
    html! {
        <section class="card step" aria-labelledby="step-title">
            <div class="step-head">
                <h2 id="step-title" aria-live="polite">
                    { clipped_to(&step.scenario.title, LONGEST_TITLE) }
                    <span class="hint">{ format!(" · step {} of {}", place + 1, course.steps.len()) }</span>
                </h2>
                { way_back(state, dispatch.editor(|()| Edit::BackToStart)) }
            </div>
            <div class="row step-buttons">
                if !state.shows(Panel::Header) { <Button label="Explore freely" look={Look::Quiet} onclick={explore} /> }
                <Button label="Back" disabled={place == 0} onclick={go_to(place.saturating_sub(1))} />
                <Button label="Next" look={next_look} disabled={is_last} onclick={go_to(place + 1)} />
            </div>
            <div class="step-text" key={state.opening}>
                { live_text(state, &step.text) }
                if scenario.exercise.is_set() { <Task state={state.clone()} /> }
            </div>
        </section>
    }
}

/// The way back to a course that the reader is exploring from, and for their own course the way to add to it.
#[function_component]
pub fn CourseBar(StateProps { state }: &StateProps) -> Html {
    let (dispatch, show_dialog, scenario) = (use_dispatch(), use_show_dialog(), &state.scenario);
    let (Some(course), Some(place)) = (&scenario.course, scenario.step_number()) else { return Html::default() };
    let add = {
        let (dispatch, show_dialog) = (dispatch.clone(), show_dialog.clone());
        move |()| {
            if dispatch.try_send(course_edit(CourseEdit::AddScreen)).is_ok() {
                show_dialog.open(Dialog::Course);
            }
        }
    };
    html! {
        <div class="row course-bar">
            <span class="hint">
                <b>{ clipped_to(&course.title, LONGEST_TITLE) }</b>
                { format!(" · step {} of {}", place + 1, course.steps.len()) }
            </span>
            if !course.is_built_in() && !state.view.lock {
                <Button label="Add this screen as a step" onclick={add} />
                <Button label="Edit the course" onclick={show_dialog.opener(Dialog::Course)} />
            }
            <Button label="Back to the course" onclick={dispatch.callback(|()| course_edit(CourseEdit::Explore(false)))} />
        </div>
    }
}

#[function_component]
pub fn Notes(StateProps { state }: &StateProps) -> Html {
    let (dispatch, title, notes) = (use_dispatch(), &state.scenario.title, state.shown_notes());
    let go_back = dispatch.editor(|()| Edit::BackToStart);
    // A step's title and task belong to its text, which is put aside while the reader explores.
    let is_steps = state.scenario.step().is_some_and(|step| step.scenario.title == *title);
    let has_task = state.scenario.exercise.is_set();
    html! {
        <>
            if state.shows(Panel::Notes) && !((title.is_empty() || is_steps) && notes.is_empty()) {
                <p class="notes">
                    <b>{ clipped_to(title, LONGEST_TITLE) }</b>{ " " }
                    <LongText key={state.opening} text={notes.clone()} />
                    if !notes.is_empty() && !has_task { { way_back(state, go_back.clone()) } }
                </p>
            }
            if has_task {
                <div class="card task" key={state.opening}>
                    <Task state={state.clone()} />
                    if state.is_task_altered() {
                        <div class="row">
                            <Button label="Go back to the task" onclick={go_back} />
                            if state.is_author() {
                                <Button label="Set the task from this screen" onclick={dispatch.editor(|()| Edit::SetTask)} />
                            }
                        </div>
                    }
                </div>
            }
        </>
    }
}
