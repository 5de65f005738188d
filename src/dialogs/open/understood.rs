//! The part of the Open dialog that shows what was understood of the files, and asks what they leave open.

use super::FormHandle;
use super::form::Form;
use crate::controls::{Checkbox, Field, Hint, Labelled, Select};
use flippoint_import::{ModelPreview, Opening, Question, TablesPreview};
use yew::prelude::*;

/// More choices than this go in a list that drops down.
const MOST_BUTTONS: usize = 8;
const ADVICE: &str = "Estimates are compared with the reference’s true values. A Q-learning table estimates the \
    optimal policy’s values, so that is the reference to choose for one.";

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
            if let Some(model) = &model { { model_details(model, handle) } }
            if !questions.is_empty() {
                <div class="stack">{ for questions.iter().map(|asked| question(asked, handle)) }</div>
            }
            <p role="status">{ tables_status }</p>
            if let Some(tables) = &tables { { tables_details(tables, handle) } }
        </div>
    }
}

fn model_details(model: &ModelPreview, handle: &FormHandle) -> Html {
    let fact = |label: &str, value: &str| html! { <div class="fact">{ label }<b>{ value }</b></div> };
    let field = |label: &'static str, placeholder: String, value: String, set: fn(&mut Form, String)| {
        let commit = handle.callback(move |form, text| {
            set(form, text);
            Ok(())
        });
        html! { <Labelled {label}><Field {label} {placeholder} {value} live=true {commit} /></Labelled> }
    };
    let form = handle.get();
    let discount = match &model.gamma {
        Some(gamma) => fact("Discount", &gamma.to_string()),
        None => field("Discount", "such as 0.9".into(), form.discount.clone(), |form, text| form.discount = text),
    };
    let usual = model.usual_start.as_ref().map_or("needed".into(), |name| format!("{name}, the first"));
    let start = match &model.start {
        Some(start) => fact("Start state", start),
        None => field("Start state", usual, form.start.clone(), Form::set_start),
    };
    html! {
        <div class="stack">
            <div class="pair">{ discount }{ start }</div>
            if let Some(caution) = &model.caution { <p class="caution">{ caution }</p> }
            <Hint text={model.remarks.join(" ")} />
        </div>
    }
}

fn question(question: &Question, handle: &FormHandle) -> Html {
    let (asked, text) = (question.clone(), AttrValue::from(question.text.clone()));
    let onchoose = handle.callback(move |form, choice| form.answer(asked.clone(), choice));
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
    let checked = handle.get().choices.use_optimal;
    let onchange = handle.callback(|form, on| form.choices.use_optimal = on);
    html! {
        <div class="stack">
            if let Some(sample) = &tables.sample { <p>{ sample }</p> }
            if let Some(caution) = &tables.caution { <p class="caution">{ caution }</p> }
            <Hint text={tables.remarks.join(" ")} />
            <Hint text={ADVICE} />
            if tables.offers_optimal {
                <Checkbox label="Use the optimal policy as the reference" {checked} {onchange} />
            }
        </div>
    }
}
