//! Where a lecturer writes a course. The step that is being written is the one on screen.

use super::task::TaskForm;
use crate::app::StateProps;
use crate::browser::Dispatch;
use crate::controls::{Button, Checkbox, Field, Hint, Labelled, Look, Modal, text_area};
use crate::course::course_edit;
use crate::hooks::{use_dispatch, use_show_dialog};
use crate::panels::exercises::live_text;
use crate::panels::words::clipped_to;
use flippoint_core::scenario::{Course, CourseStep};
use flippoint_workbench::edit::CourseEdit;
use flippoint_workbench::guidance::LIVE_VALUES;
use flippoint_workbench::view_options::{Keyed, Panel, toggled};
use flippoint_workbench::{Edit, Event as Input, State};
use std::rc::Rc;
use yew::prelude::*;

const HOW_IT_GOES: &str = "A course is a list of steps, each with your text and a screen. Set a screen up with any model, \
    tab and sliders, add it as a step, and write its text. Share then gives the whole course as one link, file or page.";

#[function_component]
pub fn CourseDialog(StateProps { state }: &StateProps) -> Html {
    let (dispatch, show_dialog) = (use_dispatch(), use_show_dialog());
    let end_typing = dispatch.callback(|()| Input::EndGesture);
    use_effect_with((), |()| move || end_typing.emit(()));
    let send = dispatch.callback(course_edit);
    let close_to = |exploring: bool| {
        let (send, show_dialog) = (send.clone(), show_dialog.clone());
        move |()| {
            send.emit(CourseEdit::Explore(exploring));
            show_dialog.close();
        }
    };
    let own = state.scenario.course.as_ref().filter(|course| !course.is_built_in()).zip(state.scenario.step_number());
    html! {
        <Modal title="Write a course">
            if let Some((course, place)) = own {
                <div class="course-editor">
                    <div class="stack">
                        { title_field(&dispatch, "Course title", &course.title, CourseEdit::Title) }
                        { step_list(course, place, &send) }
                    </div>
                    <div class="stack" key={state.opening}>{ step_form(state, &dispatch, &course.steps[place]) }</div>
                </div>
                <div class="row end">
                    <Button label="Set up another screen" onclick={close_to(true)} />
                    <Button label="See it as a student" look={Look::Primary} onclick={close_to(false)} />
                </div>
            } else {
                <p>{ HOW_IT_GOES }</p>
                <Hint text="A course that you began earlier is under Open, in Recent work." />
                <div class="row end">
                    <Button label="Start from the built-in course" onclick={send.reform(|()| CourseEdit::CopyBuiltIn)} />
                    <Button label="Add this screen as a step" look={Look::Primary}
                        onclick={send.reform(|()| CourseEdit::Begin)} />
                </div>
            }
            if let Some(message) = &state.alert { <p role="alert">{ message }</p> }
        </Modal>
    }
}

fn title_field(dispatch: &Dispatch, label: &'static str, title: &str, edit: fn(String) -> CourseEdit) -> Html {
    let dispatch = dispatch.clone();
    let commit = Callback::from(move |text| dispatch.try_send(Input::Adjust(Edit::Course(edit(text)))));
    html! { <Labelled {label}><Field {label} value={title.to_owned()} live=true {commit} /></Labelled> }
}

fn step_list(course: &Course, place: usize, send: &Callback<CourseEdit>) -> Html {
    let items = course.steps.iter().enumerate().map(|(index, step)| {
        html! {
            <li key={&*step.id}>
                <button type="button" class="quiet" aria-current={(index == place).then_some("step")}
                    onclick={send.reform(move |_| CourseEdit::GoTo(index))}>
                    { format!("{} · {}", index + 1, clipped_to(&step.scenario.title, 60)) }
                </button>
            </li>
        }
    });
    html! {
        <>
            <ol aria-label="Steps">{ for items }</ol>
            <div class="row">
                <Button label="↑" name="Move the step up" disabled={place == 0}
                    onclick={send.reform(move |()| CourseEdit::MoveTo(place - 1))} />
                <Button label="↓" name="Move the step down" disabled={place + 1 == course.steps.len()}
                    onclick={send.reform(move |()| CourseEdit::MoveTo(place + 1))} />
                <Button label="Add" name="Add this screen as another step" onclick={send.reform(|()| CourseEdit::AddScreen)} />
                <Button label="Delete" name="Delete the step" onclick={send.reform(|()| CourseEdit::DeleteStep)} />
            </div>
            <Hint text="Undo (Ctrl+Z) brings back a step that you delete." />
        </>
    }
}

fn step_form(state: &Rc<State>, dispatch: &Dispatch, step: &CourseStep) -> Html {
    let send = dispatch.callback(course_edit);
    let names: Vec<String> = LIVE_VALUES.iter().map(|(name, _)| format!("{{{{{name}}}}}")).collect();
    let help = format!("Markdown, with TeX between dollar signs. These follow the sliders: {}.", names.join(" "));
    let parts = Panel::ALL.iter().filter(|panel| !matches!(panel, Panel::Header | Panel::Notes)).map(|&panel| {
        let parts = toggled(&step.show, panel);
        html! {
            <Checkbox label={panel.label()} checked={step.show.contains(&panel)}
                onchange={send.reform(move |_| CourseEdit::Show(parts.clone()))} />
        }
    });
    let write = dispatch.callback(|text: String| Input::Adjust(Edit::Course(CourseEdit::Text(text.into()))));
    let set_task = Callback::from(|task| Edit::Course(CourseEdit::Task(task)));
    html! {
        <>
            if state.has_left_start() || state.scenario.tab != step.scenario.tab {
                <p class="caution">
                    { "The screen is no longer as this step has it. " }
                    <Button label="Use the screen for this step" look={Look::Link}
                        onclick={send.reform(|()| CourseEdit::KeepScreen)} />
                </p>
            }
            { title_field(dispatch, "Step title", &step.scenario.title, CourseEdit::StepTitle) }
            { text_area(dispatch, "Text", &step.text, 5, write) }
            <Hint text={help} />
            <div class="step-preview" role="group" aria-label="Preview">{ live_text(state, &step.text) }</div>
            <details>
                <summary>{ format!("Parts to show, on the tab {}", step.scenario.tab.label()) }</summary>
                { for parts }
            </details>
            <details open={step.scenario.exercise.is_set()}>
                <summary>{ "Task" }</summary>
                <TaskForm state={state.clone()} exercise={step.scenario.exercise.clone()} edit={set_task} />
            </details>
        </>
    }
}
