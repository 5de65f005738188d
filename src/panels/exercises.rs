//! Predict, then reveal; and a challenge that checks itself.

use super::ScreenProps;
use super::words::{Sentence, choice, goal_words};
use crate::controls::{Button, Field, Look};
use crate::hooks::{use_answer, use_dispatch};
use flippoint_core::analysis::{Attempt, Mark};
use flippoint_core::scenario::Challenge;
use flippoint_core::{Error, Result};
use flippoint_workbench::readable::{brief, full};
use flippoint_workbench::{Event as Input, Screen, queries, typed};
use yew::prelude::*;

/// The exercises, once any prediction has been made.
#[function_component]
pub fn Exercises(ScreenProps { screen }: &ScreenProps) -> Html {
    let exercise = &screen.scenario().exercise;
    html! {
        <>
            if let Some(guess) = screen.state.guess.filter(|_| exercise.predict) {
                <Reveal screen={screen.clone()} {guess} />
            }
            { exercise.challenge.as_ref().map(|challenge| standing(screen, challenge)) }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ExerciseProps {
    heading: &'static str,
    words: Html,
    #[prop_or_default]
    is_solved: bool,
    /// The controls.
    #[prop_or_default]
    children: Html,
}

#[function_component]
fn Exercise(props: &ExerciseProps) -> Html {
    html! {
        <div class={classes!("card", "exercise", props.is_solved.then_some("solved"))}>
            <p role="status"><strong>{ props.heading }</strong>{ " " }{ props.words.clone() }</p>
            <div class="row">{ props.children.clone() }</div>
        </div>
    }
}

fn read_guess(text: &str) -> Result<f64> {
    let guess = typed::number(text)?.value();
    if guess < 0.0 { Err(Error::new("A magnitude cannot be negative.")) } else { Ok(guess) }
}

#[function_component]
pub fn Question() -> Html {
    let (dispatch, text) = (use_dispatch(), use_state(String::new));
    let guess = read_guess(&text).ok();
    let reveal = dispatch.callback(move |()| match guess {
        Some(guess) => Input::Guess(Some(guess)),
        None => Input::Alert(Some("Type your guess first, such as 0.5 or 2/3.".into())),
    });
    let on_enter = reveal.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            on_enter.emit(());
        }
    };
    let set_text = text.setter();
    let commit = Callback::from(move |typed: String| {
        set_text.set(typed.clone());
        read_guess(&typed).map(drop)
    });
    let words = "As this error grows from 0, at what magnitude does a greedy choice first flip? The table below has all you need.";
    html! {
        <Exercise heading="Predict." words={Html::from(words)}>
            <span {onkeydown}>
                <Field class="number" label="Your guess" placeholder="guess" value={(*text).clone()} live=true
                    {commit} />
            </span>
            <Button label="Reveal" look={Look::Primary} onclick={reveal} />
            <Button label="It never flips" onclick={dispatch.callback(|()| Input::Guess(Some(f64::INFINITY)))} />
        </Exercise>
    }
}

#[derive(Properties, PartialEq)]
struct RevealProps {
    screen: Screen,
    guess: f64,
}

#[function_component]
fn Reveal(&RevealProps { ref screen, guess }: &RevealProps) -> Html {
    let (curve, hide) = (use_answer(&screen.state, queries::Curve), use_dispatch().callback(|()| Input::Guess(None)));
    let flip = curve.current().and_then(|curve| screen.step.first_flip(curve));
    let guessed = if guess.is_finite() {
        format!("You guessed {}.", brief(guess))
    } else {
        "You guessed that it never flips.".into()
    };
    let sentence = match &flip {
        Some(flip) => {
            let words = format!(
                "{guessed} The flip is at {}: at #, # truly leads # by {}, and each unit of magnitude closes that gap by {}.",
                full(flip.magnitude),
                brief(flip.lead),
                brief(flip.closing_rate),
            );
            let model = screen.model();
            Sentence::of(&words, &[model.name(flip.state), &choice(model, &flip.from), &choice(model, &flip.to)])
        }
        None if curve.finished().is_none() => {
            return html! { <Exercise heading="Checking…" words={Html::from(guessed)} /> };
        }
        None => Sentence::of(
            &format!("{guessed} It never flips: this error favours no action over the truly best one."),
            &[],
        ),
    };
    let heading = match Mark::of_guess(guess, flip.as_ref()) {
        Mark::Right => "✓ Right.",
        Mark::Close => "Close.",
        Mark::Wrong => "Not quite.",
    };
    html! { <Exercise {heading} words={sentence.view()}><Button label="Hide the answer" onclick={hide} /></Exercise> }
}

fn standing(screen: &Screen, challenge: &Challenge) -> Html {
    let (step, limit) = (&screen.step, &challenge.magnitude);
    let attempt = screen.status.current.then(|| step.attempt(challenge));
    let is_solved = attempt == Some(Attempt::Solved);
    let standing = match attempt {
        None => "Checking…".into(),
        Some(Attempt::Solved) => format!("You did it with {}.", brief(step.magnitude())),
        Some(Attempt::TooLarge) => format!("It works, but {} is too large.", brief(step.magnitude())),
        Some(Attempt::NotYet) => "Not yet.".into(),
    };
    let words = format!(
        "Move the sliders to {} with a magnitude of at most {limit}. {standing}",
        goal_words(challenge.goal).aim
    );
    html! {
        <Exercise heading={if is_solved { "✓ Solved." } else { "Challenge." }} words={Html::from(words)} {is_solved} />
    }
}
