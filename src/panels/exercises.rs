//! The task that the reader is set, and how their attempt does: a prediction, a challenge and a question.

use super::words::{Sentence, choice, goal_words, state_name};
use crate::app::StateProps;
use crate::controls::{Button, Field, Look, Markdown};
use crate::hooks::{use_answer, use_dispatch};
use flippoint_core::analysis::{ChallengeMark, FirstFlip, Mark};
use flippoint_core::scenario::{Challenge, Guess, Question};
use flippoint_core::{Error, Result};
use flippoint_workbench::readable::{brief, figure, full};
use flippoint_workbench::{Edit, Event as Input, State, queries, typed};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

/// Markdown that may quote the values on screen.
pub fn live_text(state: &Rc<State>, text: &Arc<str>) -> Html {
    let state = state.clone();
    html! { <Markdown text={text.clone()} values={Callback::from(move |name: String| state.live_value(&name))} /> }
}

#[function_component]
pub fn Task(StateProps { state }: &StateProps) -> Html {
    let (dispatch, exercise) = (use_dispatch(), &state.scenario.exercise);
    // The explanation comes and goes between drags, or it would push the slider from under the finger.
    let has_explanation = use_mut_ref(|| false);
    if !state.is_in_gesture {
        has_explanation.replace(state.is_task_done() && !exercise.explanation.is_empty());
    }
    html! {
        <div class={classes!("exercise", state.is_task_done().then_some("solved"))}>
            if state.is_concealed() {
                <Prediction />
            } else {
                if exercise.predict { <Reveal state={state.clone()} /> }
                if let Some(challenge) = &exercise.challenge { { standing(state, challenge) } }
                if let Some(question) = &exercise.question { { quiz(state, question, &dispatch.editor(Edit::Choose)) } }
            }
            if *has_explanation.borrow() {
                <div class={(!state.is_task_done()).then_some("withheld")}>{ live_text(state, &exercise.explanation) }</div>
            }
        </div>
    }
}

fn line(heading: &'static str, words: Html) -> Html {
    html! { <p role="status"><strong>{ heading }</strong>{ " " }{ words }</p> }
}

fn read_guess(text: &str) -> Result<Guess> {
    let guess = typed::number(text)?;
    if guess.value() < 0.0 { Err(Error::new("A magnitude cannot be negative.")) } else { Ok(Guess::At(guess)) }
}

#[function_component]
fn Prediction() -> Html {
    let (dispatch, text) = (use_dispatch(), use_state(String::new));
    let guess = read_guess(&text).ok();
    let reveal = dispatch.callback(move |()| match guess.clone() {
        Some(guess) => Input::Edit(Edit::Guess(guess)),
        None => Input::Alert(Some("Type your guess first, such as 0.5 or 1/3.".into())),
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
        <div class="asking">
            { line("Predict.", words.into()) }
            <div class="row">
                <span {onkeydown}>
                    <Field class="number" label="Your guess" placeholder="guess" value={(*text).clone()} live=true
                        {commit} />
                </span>
                <Button label="Reveal" look={Look::Primary} onclick={reveal} />
                <Button label="It never flips" onclick={dispatch.editor(|()| Edit::Guess(Guess::Never))} />
            </div>
        </div>
    }
}

#[function_component]
fn Reveal(StateProps { state }: &StateProps) -> Html {
    // The task stays the same for as long as this is on the page, so its answer holds while the sliders move.
    let known = use_mut_ref(|| None::<Rc<Option<FirstFlip>>>);
    if let Some(flip) = use_answer(state, queries::FlipAsSet).finished() {
        known.replace(Some(flip.clone()));
    }
    let task = use_memo((), |()| state.scenario.as_set().and_then(|task| state.problem.revise(task)));
    let task = task.as_ref().as_ref().unwrap_or(&state.problem);
    let guess = state.scenario.attempt.guess.as_ref().map_or(f64::NAN, Guess::magnitude);
    let guessed = match &state.scenario.attempt.guess {
        Some(Guess::At(magnitude)) => format!("You guessed {}.", brief(magnitude)),
        _ => "You guessed that it never flips.".into(),
    };
    let Some(flip) = known.borrow().clone() else { return line("Checking…", guessed.into()) };
    let heading = match Mark::of_guess(guess, (*flip).as_ref()) {
        Mark::Right => "✓ Right.",
        Mark::Close => "Close.",
        Mark::Wrong => "Not quite.",
    };
    let mut sentence = Sentence::of(&guessed, &[]);
    match &*flip {
        None => {
            sentence.say(" As it was set, it never flips: the error favours no action over the truly best one.", &[])
        }
        Some(flip) if state.is_task_altered() => {
            sentence.say(&format!(" As it was set, the flip is at {}.", full(task, flip.magnitude)), &[]);
        }
        Some(flip) => {
            let words = format!(
                " The flip is at {}: at #, # truly leads # by {}, and each unit of the error that was set closes that gap by {}.",
                full(task, flip.magnitude),
                figure(task, flip.lead),
                figure(task, flip.closing_rate),
            );
            let model = state.model();
            sentence
                .say(&words, &[&state_name(model, flip.state), &choice(model, &flip.from), &choice(model, &flip.to)]);
        }
    }
    line(heading, sentence.view())
}

fn standing(state: &State, Challenge { goal, magnitude }: &Challenge) -> Html {
    let (mark, step) = (state.challenge_mark(), state.answer(&queries::Step).value);
    let used = step.map_or(String::new(), |step| figure(&state.problem, step.magnitude()));
    let standing = match mark {
        None => " Checking…".into(),
        Some(ChallengeMark::Solved) if magnitude.is_some() => format!(" You did it with {used}."),
        Some(ChallengeMark::Solved | ChallengeMark::NotYet) => String::new(),
        Some(ChallengeMark::TooLarge) => format!(" It works, but {used} is too large."),
        Some(ChallengeMark::Untried) => " The error that it starts with does not count.".into(),
        Some(ChallengeMark::Altered) => " Only the error may change, and more than that has.".into(),
    };
    let limit = magnitude.as_ref().map_or(String::new(), |limit| format!(" with a magnitude of at most {limit}"));
    let heading = if mark == Some(ChallengeMark::Solved) { "✓ Solved:" } else { "Challenge:" };
    line(heading, format!("{}{limit}.{standing}", goal_words(*goal).aim).into())
}

fn quiz(state: &Rc<State>, question: &Question, choose: &Callback<u32>) -> Html {
    let choices = (1..).zip(&question.choices).map(|(number, text)| {
        html! {
            <label class="check">
                <input type="radio" name="question" checked={state.scenario.attempt.choice == Some(number)}
                    onchange={choose.reform(move |_| number)} />
                { live_text(state, text) }
            </label>
        }
    });
    let mark = match state.scenario.is_question_right() {
        Some(true) => "✓ Right.",
        Some(false) => "Not quite. Try another.",
        None => "",
    };
    html! {
        <div class="quiz" role="radiogroup" aria-labelledby="question">
            <div id="question">{ live_text(state, &question.text) }</div>
            { for choices }
            { line(mark, Html::default()) }
        </div>
    }
}
