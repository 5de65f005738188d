//! The part of the Open dialog that shows what was understood of the files, and asks what they leave open.

use super::open::{Form, change, change_opening};
use super::{announced, bold, caution, hint, only_if, stack, text_field};
use crate::components::controls::{checkbox, div, labelled, paragraph, select};
use flippoint_import::{ModelPreview, Opening, Question, TablesPreview};
use yew::prelude::*;

/// More choices than this go in a list that drops down.
const MOST_BUTTONS: usize = 8;

/// The model, the questions and the tables. Each has a status, which is in the page before it has words.
pub(super) fn understood(form: &Form) -> Html {
    let opening = form.opening.as_ref();
    let model = opening.and_then(Opening::model_preview);
    let tables = opening.and_then(Opening::tables_preview);
    let questions = opening.map_or(&[][..], Opening::questions);
    let first_status = match &model {
        Some(model) => &model.summary,
        None if form.loading => "Reading…",
        None => "",
    };
    let waits_for_start =
        model.is_some() && opening.is_some_and(|opening| opening.is_ready() && opening.files().len() > 1);
    let second_status = match &tables {
        Some(tables) => &tables.summary,
        None if waits_for_start => "The estimates are read once there is a start state.",
        None if questions.iter().any(|question| question.answer.is_none()) => {
            "The estimates are read once you have chosen."
        }
        None => "",
    };
    let use_optimal = opening.is_some_and(|opening| opening.use_optimal);
    let parts = vec![
        announced("status", first_status),
        model.as_ref().map(|model| model_details(model, form)).unwrap_or_default(),
        only_if(!questions.is_empty(), stack(questions.iter().enumerate().map(question).collect())),
        announced("status", second_status),
        tables.as_ref().map(|tables| tables_details(tables, use_optimal)).unwrap_or_default(),
    ];
    div("understood", parts)
}

fn question((index, question): (usize, &Question)) -> Html {
    let answer = move |choice: usize| change_opening(|opening| opening.answer(index, choice));
    if question.choices.len() > MOST_BUTTONS {
        return labelled(&question.text, select(&question.text, &question.choices, question.answer, answer));
    }
    let choice = |(choice, words): (usize, &String)| {
        let (name, checked) = (format!("question-{index}"), question.answer == Some(choice));
        html! { <label class="check"><input type="radio" {name} {checked} onchange={move |_| answer(choice)} />{ words }</label> }
    };
    html! {
        <fieldset class="question">
            <legend>{ &question.text }</legend>
            { for question.choices.iter().enumerate().map(choice) }
        </fieldset>
    }
}

fn model_details(model: &ModelPreview, form: &Form) -> Html {
    let fact = |label: &str, value: &str| div("fact", vec![label.into(), bold(value)]);
    let gamma = match &model.gamma {
        Some(gamma) => fact("Discount", &gamma.to_string()),
        None => text_field("Discount", "such as 0.9", &form.gamma, |text| change(|form| form.gamma = text)),
    };
    let usual = model.usual_start.as_ref().map_or("needed".into(), |name| format!("{name}, the first"));
    let start = match &model.start {
        Some(start) => fact("Start state", start),
        None => text_field("Start state", &usual, &form.start, |text| {
            change_opening(|opening| opening.set_start(&text));
            change(|form| form.start = text);
        }),
    };
    stack(vec![
        div("pair", vec![gamma, start]),
        caution(model.caution.as_deref().unwrap_or("")),
        hint(&model.remarks.join(" ")),
    ])
}

fn tables_details(tables: &TablesPreview, use_optimal: bool) -> Html {
    let advice = "Estimates are compared with the reference’s true values. A Q-learning table estimates the optimal \
                  policy’s values, so that is the reference to choose for one.";
    let optimal = checkbox("Use the optimal policy as the reference", use_optimal, |on| {
        change_opening(|opening| opening.use_optimal = on);
    });
    stack(vec![
        paragraph("", tables.sample.as_deref().unwrap_or("")),
        caution(tables.caution.as_deref().unwrap_or("")),
        hint(&tables.remarks.join(" ")),
        hint(advice),
        only_if(tables.offers_optimal, optimal),
    ])
}
