//! The list of states and terminals, and the controls for one of them.

use super::controls::{EditButton, commit};
use super::lists::{ListProps, Page};
use crate::controls::{Card, Checkbox, Field, Hint};
use crate::hooks::use_dispatch;
use flippoint_core::ErrorKind;
use flippoint_core::scenario::{Name, Number};
use flippoint_workbench::edit::{ModelEdit, start_shares};
use flippoint_workbench::editor::List;
use flippoint_workbench::{Edit, typed};
use yew::prelude::*;

const HEAD: &[&str] = &["Name", "Start", "Terminal"];
const HINT: &str = "A state that is renamed here keeps its rows, its reference choice and its errors. \
    Give several states a start probability to start at random.";

#[function_component]
pub fn States(ListProps { state, listing }: &ListProps) -> Html {
    let (dispatch, shares) = (use_dispatch(), start_shares(&state.scenario));
    // The only probabilities here that are in no row are the start's.
    let fault = state.fault.as_ref().filter(|fault| fault.kind() == ErrorKind::Distribution && fault.place.is_none());
    let line = |place: usize| {
        let (name, is_terminal) = listing.names[place].clone();
        let (share, state) = (shares.get(&name), name.clone());
        let set_share = commit(&dispatch, move |text| {
            let share = if text.trim().is_empty() { Number::default() } else { typed::number(&text)? };
            Ok(ModelEdit::SetStartShare { state: state.clone(), share })
        });
        html! {
            <tr key={place}>
                <td><NameField label={format!("Name of {name}")} name={name.clone()} /></td>
                <td>
                    <Field class="number" label={format!("Start probability of {name}")} placeholder="0"
                        value={share.map(Number::to_string).unwrap_or_default()} commit={set_share}
                        fault={share.and(fault).map(|fault| fault.message.clone())} />
                </td>
                <td><TerminalBox label={format!("{name} is terminal")} name={name.clone()} {is_terminal} /></td>
                <td>
                    <div class="tools">
                        if !is_terminal {
                            <EditButton label="→" name={format!("Always start at {name}")}
                                edit={ModelEdit::StartAt(name.clone())} />
                            <EditButton label="+" name={format!("Add an action to {name}")}
                                edit={ModelEdit::AddAction(name.clone())} />
                        }
                        <EditButton label="×" name={format!("Delete {name}")}
                            edit={ModelEdit::DeleteState(name.clone())} />
                    </div>
                </td>
            </tr>
        }
    };
    let length = listing.names.len();
    let shown = state.editor.shown(List::States, length);
    html! {
        <Card title="States">
            <Hint text={HINT} />
            <Page list={List::States} head={HEAD} shown={shown.clone()} {length}>{ for shown.clone().map(line) }</Page>
        </Card>
    }
}

#[derive(Properties, PartialEq)]
pub struct NameFieldProps {
    pub label: AttrValue,
    pub name: Name,
}

#[function_component]
pub fn NameField(NameFieldProps { label, name }: &NameFieldProps) -> Html {
    let (dispatch, old) = (use_dispatch(), name.clone());
    let commit = commit(&dispatch, move |new| Ok(ModelEdit::RenameState { old: old.clone(), new }));
    html! { <Field {label} value={name.to_string()} {commit} /> }
}

#[derive(Properties, PartialEq)]
pub struct TerminalBoxProps {
    pub label: AttrValue,
    pub name: Name,
    pub is_terminal: bool,
}

#[function_component]
pub fn TerminalBox(TerminalBoxProps { label, name, is_terminal }: &TerminalBoxProps) -> Html {
    let (dispatch, name) = (use_dispatch(), name.clone());
    let onchange =
        dispatch.editor(move |is_terminal| Edit::Model(ModelEdit::SetTerminal { name: name.clone(), is_terminal }));
    html! { <Checkbox {label} checked={*is_terminal} {onchange} /> }
}
