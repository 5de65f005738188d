//! Opens a model or estimates, after a preview of what was understood.

mod form;
mod handle;
mod incoming;
mod recent;
mod understood;

pub use handle::{FormHandle, use_form};
pub use incoming::use_drop_and_paste;

use crate::browser::Dispatch;
use crate::controls::{Button, Hint, Labelled, Look, Modal, Select};
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_core::format::read_scenario;
use flippoint_core::scenario::Scenario;
use flippoint_core::{Result, quoted};
use flippoint_import::{Opening, Role};
use flippoint_workbench::readable::counted;
use flippoint_workbench::{Edit, Event as Input, State};
use form::Form;
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

const KINDS: &str = "A scenario, a table of transitions, a Python dictionary, a Gymnasium, pymdptoolbox or QuantEcon \
    model, your agent’s Q tables (CSV, JSON, .npy, .npz or printed), or a model with its tables. Nothing leaves your \
    browser.";

#[derive(Properties, PartialEq)]
pub struct OpenProps {
    pub state: Rc<State>,
    pub form: FormHandle,
}

/// Only opening and Cancel empty the form. Escape and × put it aside.
#[function_component]
pub fn OpenDialog(OpenProps { state, form: handle }: &OpenProps) -> Html {
    let (dispatch, dialog) = (use_dispatch(), use_show_dialog());
    use_effect_with(state.revision, {
        let handle = handle.clone();
        move |_| {
            if handle.get().opening.is_some() {
                handle.change(Form::catch_up);
            }
        }
    });
    let discard = handle.callback(move |form, ()| {
        *form = Form::default();
        dialog.close();
    });
    let to_editor = dispatch.clone();
    let confirm = {
        let (handle, discard) = (handle.clone(), discard.clone());
        move |()| match handle.change(|form, _| open(form, &dispatch)) {
            Ok(()) => discard.emit(()),
            Err(error) => handle.change(|form, _| form.refusal = Some(error)),
        }
    };
    let onchange = {
        let handle = handle.clone();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            if let Some(files) = input.files().filter(|files| files.length() > 0) {
                handle.take_files(files);
            }
            // Otherwise a file that has been corrected could not be chosen again.
            input.set_value("");
        }
    };
    let oninput = {
        let handle = handle.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            handle.change(|form, state| form.type_text(text, state));
        }
    };
    let form = handle.get();
    let opening = form.opening.as_ref();
    let refused = opening.filter(|opening| opening.refusal().is_some());
    let attempt =
        refused.map(|opening| (opening.refusal().cloned(), opening.files().first().map(|file| file.bytes.as_ptr())));
    let unfinished = use_memo(attempt, |_| refused.and_then(unfinished_scenario));
    let open_unfinished = (*unfinished).clone().map(|scenario| {
        let discard = discard.clone();
        move |()| {
            to_editor.send(Input::OpenUnfinished(Box::new(scenario.clone())));
            discard.emit(());
        }
    });
    let verb = match opening {
        Some(opening) if opening.role() == Role::Estimates => "Audit these estimates",
        Some(opening) if opening.files().len() > 1 => "Open and audit",
        _ => "Open this model",
    };
    html! {
        <Modal title="Open">
            <div class="stack">
                <label class="drop">
                    <input type="file" class="unseen" multiple=true {onchange} />
                    <span><b>{ "Choose files" }</b>{ " or drop them anywhere on the page" }</span>
                </label>
                <Hint text={KINDS} />
                <Labelled label="Or paste text">
                    <textarea class="code" rows="4" spellcheck="false" value={form.text.clone()} {oninput} />
                </Labelled>
                if let Some(opening) = opening { { role_choice(opening, handle.callback(Form::set_role)) } }
                <understood::Understood form={handle.clone()} />
                if let Some(error) = opening.and_then(Opening::refusal).or(form.refusal.as_ref()) {
                    <p role="alert">{ &error.message }</p>
                }
                <div class="row end">
                    <Button label="Cancel" onclick={discard} />
                    if let Some(onclick) = open_unfinished { <Button label="Finish it in the editor" {onclick} /> }
                    <Button label={verb} look={Look::Primary} disabled={!form.is_ready()} onclick={confirm} />
                </div>
                <recent::Recent list={state.recent.clone()} />
            </div>
        </Modal>
    }
}

fn open(form: &mut Form, dispatch: &Dispatch) -> Result<()> {
    let scenario = Box::new(form.scenario()?);
    if form.opening.as_ref().is_some_and(|opening| opening.role() == Role::Model) {
        return dispatch.try_send(Input::Open(scenario));
    }
    // Sent as a gesture, so that a refusal is shown here and not behind the dialog.
    dispatch.try_send(Input::Adjust(Edit::Tables(scenario)))?;
    dispatch.try_send(Input::EndGesture)
}

/// The scenario in a file that can be read but is not valid, as when half-finished work was saved.
fn unfinished_scenario(opening: &Opening) -> Option<Scenario> {
    let [file] = opening.files() else { return None };
    read_scenario(str::from_utf8(&file.bytes).ok()?).ok()
}

fn role_choice(opening: &Opening, set_role: Callback<Role>) -> Html {
    const ROLES: [Role; 2] = [Role::Model, Role::Estimates];
    let (source, model) = match opening.files() {
        [file] if file.name.is_empty() => ("Pasted text".into(), "a model"),
        [file] => (quoted(&file.name), "a model"),
        files => (counted(files.len(), "file"), "a model and its estimates"),
    };
    let options = vec![model.to_owned(), "estimates for this model".to_owned()];
    let chosen = ROLES.iter().position(|&role| role == opening.role());
    html! {
        <div class="row">
            <b>{ source }</b>
            <Labelled label="Open as">
                <Select name="Open as" {options} {chosen} onchoose={set_role.reform(|place: usize| ROLES[place])} />
            </Labelled>
        </div>
    }
}
