//! Where a teacher writes the title and notes, and sets a prediction or a challenge.

use crate::app::StateProps;
use crate::controls::{Button, Checkbox, Field, Hint, Labelled, Look, Modal, NumberField, chooser, piece_length};
use crate::hooks::{use_dispatch, use_show_dialog};
use crate::panels::words::goal_words;
use flippoint_core::scenario::{Challenge, Goal};
use flippoint_workbench::{Edit, Event as Input, Setting};
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const REST_IS_KEPT: &str = "This is only the beginning. The rest is kept as it is.";

#[function_component]
pub fn ExerciseDialog(StateProps { state }: &StateProps) -> Html {
    let (dispatch, close, exercise) = (use_dispatch(), use_show_dialog().closer(), &state.scenario.exercise);
    // Escape removes a text box without its losing the focus first.
    let end_typing = dispatch.callback(|()| Input::EndGesture);
    use_effect_with((), |()| move || end_typing.emit(()));
    let set_challenge = dispatch
        .editor(|on: bool| Edit::Challenge(on.then(|| Challenge { goal: Goal::StartWorse, magnitude: 1.into() })));
    html! {
        <Modal title="Notes and exercises">
            <Title state={state.clone()} />
            <Notes state={state.clone()} />
            <Checkbox label="Predict, then reveal" checked={exercise.predict}
                onchange={dispatch.editor(Edit::Predict)} />
            <p class="hint">
                { "Hides the curve and everything else that gives the answer away, " }
                { "until the reader has guessed the flip point." }
            </p>
            <Checkbox label="Set a challenge" checked={exercise.challenge.is_some()} onchange={set_challenge} />
            if let Some(challenge) = exercise.challenge.clone() { <ChallengeFields {challenge} /> }
            <Hint text="All of this travels in links, files and embeds." />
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
    let oninput = dispatch.callback(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        Input::Adjust(Edit::Notes((text + &rest).into()))
    });
    let onblur = dispatch.callback(|_| Input::EndGesture);
    html! {
        <>
            <Labelled label="Notes"><textarea rows="4" {value} {oninput} {onblur} /></Labelled>
            if has_rest { <Hint text={REST_IS_KEPT} /> }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ChallengeProps {
    challenge: Challenge,
}

#[function_component]
fn ChallengeFields(ChallengeProps { challenge }: &ChallengeProps) -> Html {
    let (label, value) = ("With a magnitude of at most", challenge.magnitude.to_string());
    let magnitude = challenge.magnitude.clone();
    let set_goal =
        use_dispatch().editor(move |goal| Edit::Challenge(Some(Challenge { goal, magnitude: magnitude.clone() })));
    html! {
        <div class="row">
            { chooser("Goal", &Goal::ALL, |goal| goal_words(goal).aim, challenge.goal, set_goal) }
            <Labelled {label}><NumberField {label} setting={Setting::ChallengeMagnitude} {value} /></Labelled>
        </div>
    }
}
