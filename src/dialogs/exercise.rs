//! Where a teacher writes the title and notes, and sets a prediction or a challenge.

use crate::components::controls::{Field, button, checkbox, labelled, modal, number_field, select};
use crate::components::words::GOALS;
use crate::state::{Action, State};
use crate::store;
use flippoint_core::scenario::{Challenge, Goal, Scenario};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub fn view(state: &State) -> Html {
    let Scenario { title, notes, exercise, .. } = &state.scenario;
    let set_title = Callback::from(|text: String| {
        store::try_edit(Some(("title", 0)), &|scenario| scenario.title = text.as_str().into())
    });
    let set_notes = |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        _ = store::try_edit(Some(("notes", 0)), &|scenario| scenario.notes = text.as_str().into());
    };
    let predict = checkbox("Predict, then reveal", exercise.predict, |predict| {
        store::edit(&|scenario| scenario.exercise.predict = predict);
        store::apply(Action::Guess(None));
    });
    let challenge = checkbox("Set a challenge", exercise.challenge.is_some(), |on| {
        store::edit(&|scenario| {
            scenario.exercise.challenge = on.then(|| Challenge { goal: Goal::StartWorse, magnitude: 1.into() })
        });
    });
    let body = html! {
        <>
            { labelled("Title", html! { <Field label="Title" value={title.to_string()} live=true commit={set_title} /> }) }
            { labelled("Notes", html! { <textarea rows="4" value={notes.to_string()} oninput={set_notes} /> }) }
            { predict }
            <p class="hint">{ "Hides the curve and everything else that gives the answer away, until the reader has guessed the flip point." }</p>
            { challenge }
            if let Some(challenge) = &exercise.challenge { { challenge_fields(challenge) } }
            <p class="hint">{ "All of this travels in links, files and embeds." }</p>
            <div class="row">{ button("Done", "primary", || store::show_dialog(None)) }</div>
        </>
    };
    modal("Notes and exercises", body)
}

fn challenge_fields(challenge: &Challenge) -> Html {
    let goal = select("Goal", &GOALS.map(|goal| goal.aim), Some(challenge.goal as usize), |index| {
        store::edit(&|scenario| {
            scenario.exercise.challenge.iter_mut().for_each(|challenge| challenge.goal = Goal::ALL[index])
        });
    });
    let limit = number_field("With a magnitude of at most", challenge.magnitude.to_string(), |magnitude| {
        store::try_edit(Some(("challenge", 0)), &|scenario| {
            scenario.exercise.challenge.iter_mut().for_each(|challenge| challenge.magnitude = magnitude.clone());
        })
    });
    html! { <div class="row">{ labelled("Goal", goal) }{ labelled("With a magnitude of at most", limit) }</div> }
}
