//! The bars above the results: the course or the lessons, files and tabs.

use crate::app::StateProps;
use crate::browser::Dispatch;
use crate::controls::{Button, Look, Select};
use crate::course::{LONGEST_TITLE, Presenter, course_edit};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use crate::panels::words::clipped_to;
use flippoint_core::scenario::{Course, Tab};
use flippoint_workbench::edit::CourseEdit;
use flippoint_workbench::lessons::{LESSONS, Origin, origin_of};
use flippoint_workbench::view_options::{Keyed, Panel};
use flippoint_workbench::{Event as Input, State};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub state: Rc<State>,
    pub presenter: Presenter,
}

#[function_component]
pub fn Header(HeaderProps { state, presenter }: &HeaderProps) -> Html {
    let dispatch = use_dispatch();
    if !state.shows(Panel::Header) {
        return html! { <header class="unseen"><h1>{ "Flip Point" }</h1></header> };
    }
    if let Some(course) = state.scenario.course.as_ref().filter(|_| state.is_guided()) {
        return course_header(state, course, presenter, &dispatch);
    }
    html! {
        <header class="bar">
            <h1>{ "Flip Point" }</h1>
            if !state.view.lock { <Lessons origin={origin_of(&state.scenario).filter(|_| !state.is_blank)} /> }
            <div class="actions">
                if !state.view.lock && state.scenario.course.is_none() {
                    <Button label={if state.left_course.is_some() { "Back to the course" } else { "Take the course" }}
                        onclick={dispatch.callback(|()| Input::OpenCourse)} />
                }
                if !state.view.lock { <DialogButton label="Open…" dialog={Dialog::Open} /> }
                if !state.is_blank { <DialogButton label="Share" look={Look::Primary} dialog={Dialog::Share} /> }
            </div>
        </header>
    }
}

fn course_header(state: &State, course: &Arc<Course>, presenter: &Presenter, dispatch: &Dispatch) -> Html {
    let titles: Vec<String> = (1..)
        .zip(&course.steps)
        .map(|(number, step)| format!("{number} · {}", clipped_to(&step.scenario.title, LONGEST_TITLE)))
        .collect();
    let send = dispatch.callback(course_edit);
    html! {
        <header class="bar">
            <h1>{ "Flip Point" }</h1>
            <p class="purpose">{ clipped_to(&course.title, LONGEST_TITLE) }</p>
            <div class="actions contents">
                <Select name="Contents" options={titles} chosen={None} onchoose={send.reform(CourseEdit::GoTo)} />
                <Button label="Explore freely" onclick={send.reform(|()| CourseEdit::Explore(true))} />
                <Button label={if presenter.is_on { "Stop presenting" } else { "Present" }} class="present"
                    onclick={&presenter.toggle} />
                if !presenter.is_on {
                    if state.is_author() && !course.is_built_in() { <DialogButton label="Edit the course" dialog={Dialog::Course} /> }
                    <DialogButton label="Share" dialog={Dialog::Share} />
                }
            </div>
        </header>
    }
}

#[derive(Properties, PartialEq)]
struct DialogButtonProps {
    label: &'static str,
    dialog: Dialog,
    #[prop_or_default]
    look: Look,
    #[prop_or_default]
    class: &'static str,
}

#[function_component]
fn DialogButton(&DialogButtonProps { label, ref dialog, look, class }: &DialogButtonProps) -> Html {
    let onclick = use_show_dialog().opener(dialog.clone());
    html! { <Button {label} {look} {class} {onclick} /> }
}

#[derive(Properties, PartialEq)]
struct LessonsProps {
    origin: Option<Origin>,
}

#[function_component]
fn Lessons(&LessonsProps { origin }: &LessonsProps) -> Html {
    let place = origin.map(|origin| origin.place);
    // A lesson with another model is not shown as chosen, so that choosing it opens it afresh.
    let chosen = origin.filter(|origin| !origin.is_remodelled).map(|origin| origin.place);
    let open = use_dispatch().callback(Input::OpenLesson);
    let titles: Vec<String> =
        (1..).zip(&*LESSONS).map(|(number, lesson)| format!("{number} · {}", lesson.scenario.title)).collect();
    let (previous, next) = (place.unwrap_or(0).saturating_sub(1), place.map_or(0, |place| place + 1));
    html! {
        <div class="lessons">
            <Button label="‹" name="Previous lesson" disabled={place.unwrap_or(0) == 0}
                onclick={open.reform(move |()| previous)} />
            <Select name="Lessons" options={titles} {chosen} onchoose={&open} />
            <Button label="›" name="Next lesson" disabled={next == LESSONS.len()}
                onclick={open.reform(move |()| next)} />
        </div>
    }
}

#[function_component]
pub fn TabBar(StateProps { state }: &StateProps) -> Html {
    let (offered, has_header) = (state.offered_tabs(), state.shows(Panel::Header) && !state.is_guided());
    let has_own_course = state.scenario.course.as_ref().is_some_and(|course| !course.is_built_in());
    html! {
        if offered.len() > 1 || has_header || state.is_unsaved {
            <nav class="bar tabs" aria-label="Tabs and history">
                if offered.len() > 1 { <Tabs {offered} shown={state.tab()} /> }
                <div class="tools">
                    if state.is_unsaved {
                        <DialogButton label="Not saved. Save the file" look={Look::Link}
                            class="unsaved" dialog={Dialog::Share} />
                    }
                    if has_header && !state.view.lock {
                        <DialogButton label="Notes and exercises" look={Look::Quiet} dialog={Dialog::Exercise} />
                        if !has_own_course { <DialogButton label="Write a course" look={Look::Quiet} dialog={Dialog::Course} /> }
                    }
                    if has_header { <UndoButtons can_undo={state.can_undo} can_redo={state.can_redo} /> }
                </div>
            </nav>
        }
    }
}

#[derive(Properties, PartialEq)]
struct UndoProps {
    can_undo: bool,
    can_redo: bool,
}

#[function_component]
fn UndoButtons(&UndoProps { can_undo, can_redo }: &UndoProps) -> Html {
    let dispatch = use_dispatch();
    html! {
        <>
            <Button label="Undo" look={Look::Quiet} disabled={!can_undo}
                onclick={dispatch.callback(|()| Input::Undo)} />
            <Button label="Redo" look={Look::Quiet} disabled={!can_redo}
                onclick={dispatch.callback(|()| Input::Redo)} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct TabsProps {
    offered: Vec<Tab>,
    shown: Tab,
}

#[function_component]
fn Tabs(&TabsProps { ref offered, shown }: &TabsProps) -> Html {
    let show = use_dispatch().callback(Input::ShowTab);
    let tabs = offered.iter().map(|&tab| {
        html! {
            <button type="button" role="tab" id={format!("tab-{}", tab.key())}
                aria-selected={(tab == shown).to_string()}
                aria-controls="panel" tabindex={if tab == shown { "0" } else { "-1" }}
                onclick={show.reform(move |_| tab)}>
                { tab.label() }
            </button>
        }
    });
    let (order, place, show) =
        (offered.clone(), offered.iter().position(|&tab| tab == shown).unwrap_or(0), show.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let next = match &*event.key() {
            "ArrowRight" => place + 1,
            "ArrowLeft" => place + order.len() - 1,
            "Home" => 0,
            "End" => order.len() - 1,
            _ => return,
        };
        let tab = order[next % order.len()];
        event.prevent_default();
        show.emit(tab);
        if let Some(button) = gloo::utils::document().get_element_by_id(&format!("tab-{}", tab.key())) {
            button.unchecked_into::<HtmlElement>().focus().ok();
        }
    };
    html! { <div role="tablist" {onkeydown}>{ for tabs }</div> }
}
