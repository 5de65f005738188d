//! Where a teacher writes the title and notes, and sets an exercise.

use super::task::TaskForm;
use crate::app::StateProps;
use crate::controls::{Button, Field, Hint, Labelled, Look, Modal, piece_length, text_area};
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_workbench::{Edit, Event as Input};
use std::rc::Rc;
use yew::prelude::*;

const REST_IS_KEPT: &str = "This is only the beginning. The rest is kept as it is.";

#[function_component]
pub fn ExerciseDialog(StateProps { state }: &StateProps) -> Html {
    let (dispatch, close, exercise) = (use_dispatch(), use_show_dialog().closer(), &state.scenario.exercise);
    // Escape removes a text box without its losing the focus first.
    let end_typing = dispatch.callback(|()| Input::EndGesture);
    use_effect_with((), |()| move || end_typing.emit(()));
    // A reader who was given the exercise sees no more of the notes here than on the page.
    let may_see_notes = *use_state(|| state.is_author() || state.shown_notes() == state.scenario.notes);
    html! {
        <Modal title="Notes and exercises">
            <Title state={state.clone()} />
            if may_see_notes || state.shown_notes() == state.scenario.notes {
                <Notes state={state.clone()} />
            } else {
                <Hint text="The notes are hidden until the exercise is done." />
            }
            <TaskForm state={state.clone()} exercise={exercise.clone()} edit={Callback::from(Edit::Exercise)} />
            if exercise.is_set() && state.has_left_start() {
                <p class="caution">
                    { "The screen is an attempt at the task, which stays as it was set. " }
                    <Button label="Set the task from this screen" look={Look::Link}
                        onclick={dispatch.editor(|()| Edit::SetTask)} />
                </p>
            }
            <Hint text="All of this travels in links, files and embeds." />
            if let Some(message) = &state.alert { <p role="alert">{ message }</p> }
            <div class="row"><Button label="Done" look={Look::Primary} onclick={close} /></div>
        </Modal>
    }
}

/// Parts `text` into a beginning to edit and a rest that is too long to lay out. The rest stays the same while the
/// reader types, until there is another `opening`.
#[hook]
fn use_beginning(text: &str, opening: u32, length: fn(&str) -> usize) -> (String, Rc<String>) {
    let rest = use_memo(opening, |_| text[length(text)..].to_owned());
    match text.strip_suffix(rest.as_str()) {
        Some(beginning) => (beginning.to_owned(), rest),
        None => (text[..length(text)].to_owned(), Rc::new(text[length(text)..].to_owned())),
    }
}

/// A box of one line would drop any line breaks.
fn first_line_length(text: &str) -> usize {
    let piece = &text[..piece_length(text)];
    piece.find(['\n', '\r']).unwrap_or(piece.len())
}

#[function_component]
fn Title(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let (value, rest) = use_beginning(&state.scenario.title, state.opening, first_line_length);
    let has_rest = !rest.is_empty();
    let commit = Callback::from(move |text: String| dispatch.try_send(Input::Adjust(Edit::Title(text + &rest))));
    html! {
        <>
            <Labelled label="Title"><Field label="Title" {value} live=true {commit} /></Labelled>
            if has_rest { <Hint text={REST_IS_KEPT} /> }
        </>
    }
}

#[function_component]
fn Notes(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let (value, rest) = use_beginning(&state.scenario.notes, state.opening, piece_length);
    let has_rest = !rest.is_empty();
    let write = dispatch.callback(move |text: String| Input::Adjust(Edit::Notes((text + &rest).into())));
    html! {
        <>
            { text_area(&dispatch, "Notes", &value, 4, write) }
            if has_rest { <Hint text={REST_IS_KEPT} /> }
        </>
    }
}
