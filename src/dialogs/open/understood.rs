//! The part of the Open dialog that shows what was understood of the files, and asks what they leave open.

use super::FormHandle;
use super::form::Form;
use crate::controls::{Checkbox, Field, Hint, Labelled, Select};
use flippoint_core::quoted;
use flippoint_import::{ModelPreview, Opening, Question, TablesPreview, Target};
use yew::prelude::*;

/// More choices than this go in a list that drops down.
const MOST_BUTTONS: usize = 8;

#[derive(Properties, PartialEq)]
pub struct UnderstoodProps {
    pub form: FormHandle,
}

/// The model, the questions and the tables. A screen reader notices a status only if it was there before its words.
#[function_component]
pub fn Understood(UnderstoodProps { form: handle }: &UnderstoodProps) -> Html {
    let form = handle.get();
    let opening = form.opening.as_ref();
    let (model, tables) = (opening.and_then(Opening::model_preview), opening.and_then(Opening::tables_preview));
    let questions = opening.map_or(&[][..], Opening::questions);
    let model_status = match &model {
        Some(model) => &model.summary,
        None if form.awaited.is_some() => "Reading…",
        None => "",
    };
    let has_unread_tables = opening.is_some_and(|opening| opening.is_ready() && opening.files().len() > 1);
    let tables_status = match &tables {
        Some(tables) => &tables.summary,
        None if model.is_some() && has_unread_tables => "The estimates are read once there is a start state.",
        None if questions.iter().any(|asked| asked.answer.is_none()) => "The estimates are read once you have chosen.",
        None => "",
    };
    html! {
        <div class="understood">
            <p role="status">{ model_status }</p>
            { opening.and_then(|opening| built_in_offer(opening, handle)) }
            if let Some(model) = &model { { model_details(model, handle) } }
            if !questions.is_empty() {
                <div class="stack">{ for questions.iter().map(|asked| file_question(asked, handle)) }</div>
            }
            <p role="status">{ tables_status }</p>
            if let Some(tables) = &tables { { tables_details(tables, handle) } }
        </div>
    }
}

fn built_in_offer(opening: &Opening, handle: &FormHandle) -> Option<Html> {
    let label = format!("Open it as the built-in {}, with its picture and action names", quoted(opening.built_in()?));
    Some(html! {
        <Checkbox {label} checked={opening.takes_built_in()} onchange={handle.callback(Form::set_takes_built_in)} />
    })
}

fn field(
    label: &'static str,
    placeholder: String,
    value: String,
    set: fn(&mut Form, String),
    handle: &FormHandle,
) -> Html {
    let commit = handle.callback(move |form, text| {
        set(form, text);
        Ok(())
    });
    html! { <Labelled {label}><Field {label} {placeholder} {value} live=true {commit} /></Labelled> }
}

fn model_details(model: &ModelPreview, handle: &FormHandle) -> Html {
    let fact = |label: &str, value: &str| html! { <div class="fact">{ label }<b>{ value }</b></div> };
    let form = handle.get();
    let discount = match &model.gamma {
        Some(gamma) => fact("Discount", &gamma.to_string()),
        None => field("Discount", "such as 0.9".into(), form.discount.clone(), Form::set_discount, handle),
    };
    let usual = model.usual_start.as_ref().map_or("needed".into(), |name| format!("{name}, the first"));
    let start = match &model.start {
        Some(start) => fact("Start state", start),
        None => field("Start state", usual, form.start.clone(), Form::set_start, handle),
    };
    html! {
        <div class="stack">
            <div class="pair">{ discount }{ start }</div>
            if let Some(caution) = &model.caution { <p class="caution">{ caution }</p> }
            <Hint text={model.remarks.join(" ")} />
        </div>
    }
}

fn file_question(asked: &Question, handle: &FormHandle) -> Html {
    let answered = asked.clone();
    question(asked, handle.callback(move |form, choice| form.answer(answered.clone(), choice)))
}

fn question(question: &Question, onchoose: Callback<usize>) -> Html {
    let text = AttrValue::from(question.text.clone());
    if question.choices.len() > MOST_BUTTONS {
        return html! {
            <Labelled label={&text}>
                <Select name={&text} options={question.choices.clone()} chosen={question.answer} {onchoose} />
            </Labelled>
        };
    }
    // Two questions can have the same words, and must still be two groups of buttons.
    let name = AttrValue::from(format!("{text} {}", question.choices.join(" ")));
    let choices = question.choices.iter().enumerate().map(|(choice, words)| {
        let (checked, onchange) = (question.answer == Some(choice), onchoose.reform(move |_| choice));
        html! { <label class="check"><input type="radio" name={&name} {checked} {onchange} />{ words }</label> }
    });
    html! { <fieldset class="question"><legend>{ &text }</legend>{ for choices }</fieldset> }
}

fn tables_details(tables: &TablesPreview, handle: &FormHandle) -> Html {
    html! {
        <div class="stack">
            if let Some(sample) = &tables.sample { <p>{ sample }</p> }
            if let Some(caution) = &tables.caution { <p class="caution">{ caution }</p> }
            <Hint text={tables.remarks.join(" ")} />
            if !tables.targets.is_empty() { { target_question(tables.targets, handle) } }
        </div>
    }
}

/// Nothing is preselected, since against the wrong reference a good table looks full of errors.
fn target_question(targets: &'static [Target], handle: &FormHandle) -> Html {
    let words = |target: &Target| match target {
        Target::Optimal => "The optimal values, as in Q-learning.",
        Target::OwnPolicy => "The values of its own ε-greedy policy, as in SARSA.",
        Target::Present => "The values of the present reference.",
    };
    let form = handle.get();
    let asked = Question {
        text: "What does the table estimate?".into(),
        choices: targets.iter().map(|target| words(target).into()).collect(),
        answer: targets.iter().position(|&target| form.choices.target == Some(target)),
    };
    let usual = form.opening.as_ref().map(|opening| opening.epsilon.to_string());
    let epsilon = form.choices.epsilon.clone().or(usual).unwrap_or_default();
    html! {
        <>
            { question(&asked, handle.callback(move |form, place: usize| form.choices.target = Some(targets[place]))) }
            if form.choices.target == Some(Target::OwnPolicy) {
                <div class="pair">
                    { field("Exploration ε", "0 to 1".into(), epsilon, |form, text| form.choices.epsilon = Some(text), handle) }
                </div>
            }
            <Hint text="That policy becomes the reference, whose true values the table is compared with." />
        </>
    }
}
