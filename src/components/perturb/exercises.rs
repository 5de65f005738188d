//! Predict, then reveal; and a challenge that checks itself.

use crate::components::Screen;
use crate::components::controls::{Field, button, div, element, typed_number};
use crate::components::words::{GOALS, Sentence, choice};
use crate::jobs;
use crate::state::Action;
use crate::store;
use flippoint_core::readable::{brief, full};
use flippoint_core::scenario::Challenge;
use flippoint_core::{Error, Result};
use std::cell::RefCell;
use yew::prelude::*;

thread_local!(static TYPED: RefCell<String> = const { RefCell::new(String::new()) });

pub fn exercises(screen: &Screen) -> Html {
    let exercise = &screen.scenario().exercise;
    let prediction = exercise.predict.then(|| screen.state.guess.map_or_else(question, |guess| reveal(screen, guess)));
    let challenge = exercise
        .challenge
        .as_ref()
        .filter(|_| !screen.state.is_concealed())
        .map(|challenge| progress(screen, challenge));
    html! { <>{ prediction }{ challenge }</> }
}

fn exercise(class: &'static str, heading: &str, words: Html, controls: Vec<Html>) -> Html {
    let text = html! { <p role="status">{ element("strong", "", vec![heading.into()]) }{ " " }{ words }</p> };
    div(class, vec![text, div("row", controls)])
}

fn typed_guess() -> Result<f64> {
    let guess = TYPED.with_borrow(|text| typed_number(text))?.value();
    if guess < 0.0 { Err(Error::new("A magnitude cannot be negative.")) } else { Ok(guess) }
}

fn submit(guess: Result<f64>) {
    store::apply(Action::Alert(guess.as_ref().err().map(|_| "Type your guess first, such as 0.5 or 2/3.".into())));
    if let Ok(guess) = guess {
        TYPED.take();
        store::apply(Action::Guess(Some(guess)));
    }
}

fn question() -> Html {
    let commit = Callback::from(|text: String| {
        TYPED.set(text);
        store::redraw();
        typed_guess().map(drop)
    });
    let onkeydown = |event: KeyboardEvent| _ = (event.key() == "Enter").then(|| submit(typed_guess()));
    let field = html! { <span {onkeydown}><Field class="number" label="Your guess" placeholder="guess" value={TYPED.with_borrow(Clone::clone)} live=true {commit} /></span> };
    let controls = vec![
        field,
        button("Reveal", "primary", || submit(typed_guess())),
        button("It never flips", "", || submit(Ok(f64::INFINITY))),
    ];
    let words = "As this error grows from 0, at what magnitude does a greedy choice first flip? The table below has all you need.";
    exercise("card exercise", "Predict.", words.into(), controls)
}

fn reveal(screen: &Screen, guess: f64) -> Html {
    let (answer, model) = (jobs::curve(screen.problem()), screen.model());
    let curve = answer.value.as_deref().filter(|_| answer.status.current);
    let flip = curve.and_then(|curve| {
        curve.iter().find_map(|step| {
            Some((step, step.switches.iter().find(|switch| screen.step.baseline.is_flip(&switch.to))?))
        })
    });
    let guessed = if guess.is_finite() {
        format!("You guessed {}.", brief(guess))
    } else {
        "You guessed that it never flips.".into()
    };
    let (truth, sentence) = match flip {
        Some((step, switch)) => {
            let (lead, closing) = screen.step.race(&switch.from, &switch.to);
            let words = format!(
                "{guessed} The flip is at {}: at #, # truly leads # by {}, and each unit of magnitude closes that gap by {}.",
                full(step.magnitude),
                brief(lead),
                brief(closing),
            );
            (
                step.magnitude,
                Sentence::of(
                    &words,
                    &[model.name(switch.state), &choice(model, &switch.from), &choice(model, &switch.to)],
                ),
            )
        }
        None if answer.finished().is_none() => {
            return exercise("card exercise", "Checking…", guessed.into(), Vec::new());
        }
        None => (
            f64::INFINITY,
            Sentence::of(
                &format!("{guessed} It never flips: this error favours no action over the truly best one."),
                &[],
            ),
        ),
    };
    let ratio = if guess == truth { 1.0 } else { guess.min(truth) / guess.max(truth) };
    let heading = if ratio > 0.99 {
        "✓ Right."
    } else if ratio > 0.9 {
        "Close."
    } else {
        "Not quite."
    };
    exercise(
        "card exercise",
        heading,
        sentence.view(),
        vec![button("Hide the answer", "", || store::apply(Action::Guess(None)))],
    )
}

fn progress(screen: &Screen, challenge: &Challenge) -> Html {
    let (step, limit) = (&screen.step, &challenge.magnitude);
    let task =
        format!("Move the sliders to {} with a magnitude of at most {limit}.", GOALS[challenge.goal as usize].aim);
    let (class, heading, standing) = match (step.reaches(challenge.goal), step.is_within(limit.value())) {
        _ if !screen.status.current => ("card exercise", "Challenge.", "Checking…".into()),
        (true, true) => ("card exercise solved", "✓ Solved.", format!("You did it with {}.", brief(step.magnitude()))),
        (true, false) => {
            ("card exercise", "Challenge.", format!("It works, but {} is too large.", brief(step.magnitude())))
        }
        (false, _) => ("card exercise", "Challenge.", "Not yet.".into()),
    };
    exercise(class, heading, format!("{task} {standing}").into(), Vec::new())
}
