//! Opens a model or estimates, after a preview of what was understood.

use super::opening::understood;
use super::{bold, hint, refusal, stack};
use crate::browser::files;
use crate::components::controls::{button, div, element, labelled, modal, named_button, select, typed_number};
use crate::state::{Action, State};
use crate::store::{self, Dialog};
use flippoint_core::readable::counted;
use flippoint_core::{Result, quoted};
use flippoint_import::{File, Opening, Role};
use std::cell::{Cell, RefCell};
use web_sys::{FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// A text box grows slow with more than this, so longer text that is pasted on the page stays out of it.
const LONGEST_TEXT: usize = 200_000;

#[derive(Default)]
pub(super) struct Form {
    text: String,
    pub loading: bool,
    pub opening: Option<Opening>,
    /// What went wrong with the last thing that the reader did.
    refusal: String,
    pub gamma: String,
    pub start: String,
}

thread_local! {
    static FORM: RefCell<Form> = RefCell::default();
    /// Counts what has been chosen, so that a slow file does not replace a later choice.
    static CHOICE: Cell<u32> = const { Cell::new(0) };
}

pub fn forget() {
    FORM.take();
    CHOICE.set(CHOICE.get() + 1);
}

pub(super) fn change(edit: impl FnOnce(&mut Form)) {
    FORM.with_borrow_mut(|form| {
        form.refusal.clear();
        edit(form);
    });
    store::show_dialog(Some(Dialog::Open));
}

pub(super) fn change_opening(edit: impl FnOnce(&mut Opening)) {
    change(|form| {
        if let Some(opening) = &mut form.opening {
            edit(opening);
        }
    });
}

fn take(files: Result<Vec<File>>) {
    CHOICE.set(CHOICE.get() + 1);
    // What is typed stays, in case the file was a mistake.
    let mut form = Form { text: FORM.take().text, ..Form::default() };
    let state = store::state();
    match files {
        Ok(files) if files.is_empty() => {}
        Ok(files) => form.opening = Some(Opening::new(files, (!state.blank).then_some(&state.problem))),
        Err(error) => form.refusal = error.message,
    }
    FORM.set(form);
    store::show_dialog(Some(Dialog::Open));
}

pub fn take_files(list: &FileList) {
    take(Ok(Vec::new()));
    let choice = CHOICE.get();
    let when_read = move |files: Result<Vec<files::File>>| {
        if choice == CHOICE.get() {
            take(
                files.map(|files| files.into_iter().map(|file| File { name: file.name, bytes: file.bytes }).collect()),
            );
        }
    };
    match files::read(list, Box::new(when_read)) {
        Ok(()) => change(|form| form.loading = true),
        Err(error) => take(Err(error)),
    }
}

pub fn take_text(text: String) {
    take_typed(if text.len() > LONGEST_TEXT { "" } else { &text }, &text);
}

fn take_typed(shown: &str, text: &str) {
    FORM.with_borrow_mut(|form| form.text = shown.into());
    take(Ok(if text.is_empty() { Vec::new() } else { vec![File { name: String::new(), bytes: text.into() }] }));
}

fn action(opening: &mut Opening, gamma: &str) -> Result<Action> {
    opening.gamma = if gamma.trim().is_empty() { None } else { Some(typed_number(gamma)?) };
    let scenario = opening.scenario()?;
    Ok(match opening.role() {
        Role::Model => Action::Open(scenario),
        Role::Estimates => Action::Edit(scenario, None),
    })
}

fn confirm() {
    let action = FORM.with_borrow_mut(|form| Some(action(form.opening.as_mut()?, &form.gamma)));
    match action.map(|action| action.and_then(store::try_apply)) {
        Some(Err(error)) => change(|form| form.refusal = error.message),
        _ => store::show_dialog(None),
    }
}

pub fn view(_: &State) -> Html {
    let onchange = |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(files) = input.files() {
            take_files(&files);
        }
        // Otherwise a file that has been corrected could not be chosen again.
        input.set_value("");
    };
    let oninput = |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        take_typed(&text, &text);
    };
    let chooser = html! { <input type="file" class="unseen" multiple=true {onchange} /> };
    let kinds = "A scenario, a table of transitions, a Python dictionary, a Gymnasium, pymdptoolbox or QuantEcon \
                 model, your agent’s Q tables (CSV, JSON, .npy, .npz or printed), or a model with its tables. Nothing \
                 leaves your browser.";
    let invitation = element("span", "", vec![bold("Choose files"), " or drop them anywhere on the page".into()]);
    FORM.with_borrow(|form| {
        let opening = form.opening.as_ref();
        let verb = match opening {
            Some(opening) if opening.role() == Role::Estimates => "Audit these estimates",
            Some(opening) if opening.files().len() > 1 => "Open and audit",
            _ => "Open this model",
        };
        let body = vec![
            element("label", "drop", vec![chooser, invitation]),
            hint(kinds),
            labelled(
                "Or paste text",
                html! { <textarea class="code" rows="4" spellcheck="false" value={form.text.clone()} {oninput} /> },
            ),
            opening.map(role_choice).unwrap_or_default(),
            understood(form),
            refusal(opening.and_then(Opening::refusal).map_or(&form.refusal, |error| &error.message)),
            div(
                "row end",
                vec![
                    button("Cancel", "", || store::show_dialog(None)),
                    named_button(verb, "", "primary", opening.is_some_and(Opening::is_ready), confirm),
                ],
            ),
        ];
        modal("Open", stack(body))
    })
}

fn role_choice(opening: &Opening) -> Html {
    let (source, model) = match opening.files() {
        [file] if file.name.is_empty() => ("Pasted text".into(), "a model"),
        [file] => (quoted(&file.name), "a model"),
        files => (counted(files.len(), "file"), "a model and its estimates"),
    };
    let choice = select("Open as", &[model, "estimates for this model"], Some(opening.role() as usize), |index| {
        change_opening(|opening| opening.set_role([Role::Model, Role::Estimates][index]));
    });
    div("row", vec![bold(&source), labelled("Open as", choice)])
}
