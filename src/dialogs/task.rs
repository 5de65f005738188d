//! The form that sets a prediction, a challenge or a question, and tells the teacher whether it can be done.

use crate::app::StateProps;
use crate::browser::Dispatch;
use crate::controls::{Button, Checkbox, Field, Hint, Labelled, Look, chooser, text_area};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::words::{NO_EXTREMES, goal_words};
use flippoint_core::analysis::{Band, Prospect};
use flippoint_core::limits;
use flippoint_core::scenario::{Challenge, Exercise, Goal, Question};
use flippoint_workbench::readable::full;
use flippoint_workbench::{Edit, Event as Input, State, queries, typed};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TaskProps {
    pub state: Rc<State>,
    pub exercise: Exercise,
    /// The edit that sets an exercise.
    pub edit: Callback<Exercise, Edit>,
}

/// Makes the edits that change a part of the exercise.
#[derive(Clone)]
struct Form {
    dispatch: Dispatch,
    exercise: Exercise,
    edit: Callback<Exercise, Edit>,
}

impl Form {
    fn edit_of(&self, change: impl FnOnce(&mut Exercise)) -> Edit {
        let mut exercise = self.exercise.clone();
        change(&mut exercise);
        self.edit.emit(exercise)
    }

    /// `event` is [`Input::Edit`] for a press, and [`Input::Adjust`] for typing.
    fn on<T>(&self, event: fn(Edit) -> Input, change: impl Fn(&mut Exercise, T) + 'static) -> Callback<T> {
        let form = self.clone();
        self.dispatch.callback(move |input| event(form.edit_of(|exercise| change(exercise, input))))
    }

    fn on_question<T>(&self, event: fn(Edit) -> Input, change: impl Fn(&mut Question, T) + 'static) -> Callback<T> {
        self.on(event, move |exercise, input| {
            if let Some(question) = &mut exercise.question {
                change(Arc::make_mut(question), input);
            }
        })
    }
}

#[function_component]
pub fn TaskForm(TaskProps { state, exercise, edit }: &TaskProps) -> Html {
    let form = Form { dispatch: use_dispatch(), exercise: exercise.clone(), edit: edit.clone() };
    let band = use_answer(state, queries::Band).finished().cloned();
    // Whoever finds no exercise here is about to set it.
    let is_teacher = use_state(|| state.is_author() || !exercise.is_set());
    if !*is_teacher {
        return html! {
            <p class="caution">
                { "The task’s settings give its answers away. " }
                <Button label="I am the teacher: show them" look={Look::Link} onclick={move |()| is_teacher.set(true)} />
            </p>
        };
    }
    let fair = band.as_deref().and_then(Option::as_ref).and_then(Band::fair_challenge);
    let fair = fair.unwrap_or(Challenge { goal: Goal::Flip, magnitude: None });
    let blank = Question { text: "".into(), choices: vec!["Yes".into(), "No".into()], answer: 1 };
    html! {
        <div class="stack">
            <Checkbox label="Predict, then reveal" checked={exercise.predict}
                onchange={form.on(Input::Edit, |exercise, on| exercise.predict = on)} />
            if exercise.predict { <PredictionAdvice state={state.clone()} /> }
            <Checkbox label="Set a challenge" checked={exercise.challenge.is_some()}
                onchange={form.on(Input::Edit, move |exercise, on: bool| exercise.challenge = on.then(|| fair.clone()))} />
            if let Some(challenge) = &exercise.challenge {
                { challenge_fields(&form, challenge) }
                if let Some(band) = band.filter(|_| !state.is_task_altered()) { { challenge_advice(state, (*band).as_ref(), challenge) } }
            }
            <Checkbox label="Ask a question" checked={exercise.question.is_some()}
                onchange={form.on(Input::Edit, move |exercise, on: bool| exercise.question = on.then(|| blank.clone().into()))} />
            if let Some(question) = &exercise.question { { question_fields(&form, question) } }
            if exercise.is_set() {
                { text_area(&form.dispatch, "Explanation, shown afterwards", &exercise.explanation, 2,
                    form.on(Input::Adjust, |exercise, text: String| exercise.explanation = text.into())) }
            }
        </div>
    }
}

#[function_component]
fn PredictionAdvice(StateProps { state }: &StateProps) -> Html {
    let never_flips = use_answer(state, queries::FlipAsSet).finished().is_some_and(|flip| flip.is_none());
    html! {
        if never_flips {
            <p class="caution">{ "This error flips no choice at any magnitude, so the right answer is “It never flips”." }</p>
        } else {
            <Hint text="All that gives the flip point away is hidden until the reader has guessed it." />
        }
    }
}

fn challenge_fields(form: &Form, challenge: &Challenge) -> Html {
    let label = "With a magnitude of at most";
    let value = challenge.magnitude.as_ref().map(ToString::to_string).unwrap_or_default();
    let (limit, goal, typing) = (challenge.magnitude.clone(), challenge.goal, form.clone());
    let set_goal = form
        .on(Input::Edit, move |exercise, goal| exercise.challenge = Some(Challenge { goal, magnitude: limit.clone() }));
    let commit = Callback::from(move |text: String| {
        let magnitude = if text.trim().is_empty() { None } else { Some(typed::number(&text)?) };
        let edit = typing.edit_of(|exercise| exercise.challenge = Some(Challenge { goal, magnitude }));
        typing.dispatch.try_send(Input::Adjust(edit))
    });
    html! {
        <div class="row">
            { chooser("Goal", &Goal::ALL, |goal| goal_words(goal).aim, goal, set_goal) }
            <Labelled {label}><Field class="number" {label} {value} placeholder="any" live=true {commit} /></Labelled>
        </div>
    }
}

fn challenge_advice(state: &State, band: Option<&Band>, challenge: &Challenge) -> Html {
    let aim = goal_words(challenge.goal).aim;
    let (class, words) = match band.map(|band| band.prospect(challenge)) {
        None => ("hint", format!("The page cannot tell whether this can be solved. {NO_EXTREMES}")),
        Some(Prospect::Impossible) => ("caution", format!("This cannot be solved: no error of any size can {aim}.")),
        Some(Prospect::TooTight(least)) => {
            ("caution", format!("This cannot be solved: it takes more than {}.", full(&state.problem, least)))
        }
        Some(Prospect::Solvable(least)) => (
            "hint",
            format!(
                "This can be solved, with an error just beyond {}. The reader starts from magnitude 0. To leave them the direction of \
                your error too, set Magnitude to 0 before you tick the box.",
                full(&state.problem, least)
            ),
        ),
    };
    html! { <p {class} role="status">{ words }</p> }
}

fn question_fields(form: &Form, question: &Question) -> Html {
    let rows = question.choices.iter().enumerate().map(|(index, text)| {
        let number = index as u32 + 1;
        let write =
            form.on_question(Input::Adjust, move |question, text: String| question.choices[index] = text.into());
        let commit = Callback::from(move |text| {
            write.emit(text);
            Ok(())
        });
        let remove = form.on_question(Input::Edit, move |question, ()| {
            question.choices.remove(index);
            question.answer -= u32::from(question.answer > number);
        });
        html! {
            <div class="row choice">
                <label class="check">
                    <input type="radio" name="right" aria-label={format!("Choice {number} is right")}
                        checked={question.answer == number}
                        onchange={form.on_question(Input::Edit, move |question, _| question.answer = number)} />
                    { "right" }
                </label>
                <Field label={format!("Choice {number}")} value={text.to_string()} live=true {commit} />
                <Button label="×" name={format!("Remove choice {number}")} look={Look::Quiet}
                    disabled={question.answer == number} onclick={remove} />
            </div>
        }
    });
    html! {
        <>
            { text_area(&form.dispatch, "Question", &question.text, 2,
                form.on_question(Input::Adjust, |question, text: String| question.text = text.into())) }
            { for rows }
            <div class="row">
                <Button label="Add a choice" disabled={question.choices.len() == limits::CHOICES.most}
                    onclick={form.on_question(Input::Edit, |question, ()| question.choices.push("".into()))} />
            </div>
        </>
    }
}
