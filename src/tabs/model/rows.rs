//! The table of transitions, cell by cell.

use super::controls::{EditButton, commit, send_and_focus};
use super::lists::{ListProps, Page};
use crate::controls::{Button, Field, Hint};
use crate::hooks::use_dispatch;
use flippoint_core::scenario::{Table, World};
use flippoint_core::{Column, Place};
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::editor::{EditorEvent, List, PAGE_LENGTH};
use flippoint_workbench::{Event as Input, State};
use std::rc::Rc;
use yew::prelude::*;

const COLUMNS: [Column; 5] = [Column::State, Column::Action, Column::Next, Column::Probability, Column::Reward];
const HEAD: &[&str] = &["State", "Action", "Next state", "Probability", "Reward"];
const SEARCH: &str = "Find a state or an action";
const HINT: &str =
    "One row for each outcome. Numbers may be fractions, such as 1/3. An empty next state ends the episode.";

#[function_component]
pub fn Transitions(ListProps { state, listing }: &ListProps) -> Html {
    let (dispatch, editor) = (use_dispatch(), &state.editor);
    let World::Table(table) = &*state.scenario.world else { return Html::default() };
    let shown = editor.shown(List::Rows, listing.rows.len());
    let rows = &listing.rows[shown.clone()];
    let is_long = table.transitions.len().max(table.terminal.len()) > PAGE_LENGTH;
    let trouble = state.fault.as_ref().and_then(|fault| {
        let place = fault.place?;
        let unknown = table.transitions.get(place.row)?.next.filter(|_| place.column == Column::Next);
        let show = send_and_focus(&dispatch, EditorEvent::ShowRow(place.row), ".rows [aria-invalid]");
        Some(html! {
            <div class="row trouble">
                <p class="worse">{ format!("Row {}: {}", place.row + 1, fault.message) }</p>
                if let Some(name) = unknown {
                    <EditButton label="Add it as a state"
                        edit={ModelEdit::SetTerminal { name: name.clone(), is_terminal: false }} />
                    <EditButton label="Add it as a terminal"
                        edit={ModelEdit::SetTerminal { name, is_terminal: true }} />
                }
                if !rows.contains(&place.row) { <Button label="Go to the cell" onclick={show} /> }
            </div>
        })
    });
    let search = Callback::from(move |text| dispatch.try_send(Input::Editor(EditorEvent::Search(text))));
    html! {
        <section class="card">
            <div class="card-head">
                <h2>{ "Transitions" }</h2>
                if is_long || !editor.search.is_empty() {
                    <Field label={SEARCH} placeholder={SEARCH} value={editor.search.clone()} live=true
                        commit={search} />
                }
            </div>
            <Page list={List::Rows} head={HEAD} {shown} length={listing.rows.len()}>
                { for rows.iter().map(|&row| line(state, table, row)) }
            </Page>
            <div class="under-rows"><Hint text={HINT} />{ trouble }</div>
        </section>
    }
}

fn line(state: &Rc<State>, table: &Table, row: usize) -> Html {
    let number = row + 1;
    let cells = COLUMNS.into_iter().zip(HEAD).map(|(column, heading)| {
        let (place, label) = (Place { row, column }, format!("{heading}, row {number}"));
        html! { <td><CellField state={state.clone()} {place} {label} /></td> }
    });
    let is_first = row == 0 || table.transitions.row(row - 1).state != table.transitions.row(row).state;
    html! {
        <tr key={row} class={is_first.then_some("first")}>
            { for cells }
            <td>
                <div class="tools">
                    <EditButton label="+" name={format!("Add an outcome below row {number}")}
                        edit={ModelEdit::AddRow(row)} />
                    <EditButton label="×" name={format!("Delete row {number}")} edit={ModelEdit::RemoveRow(row)} />
                </div>
            </td>
        </tr>
    }
}

#[derive(Properties, PartialEq)]
pub struct CellFieldProps {
    pub state: Rc<State>,
    pub place: Place,
    pub label: AttrValue,
}

/// The text box of one cell, marked if the model's fault lies there.
#[function_component]
pub fn CellField(&CellFieldProps { ref state, place, ref label }: &CellFieldProps) -> Html {
    let (dispatch, Place { row, column }) = (use_dispatch(), place);
    let World::Table(table) = &*state.scenario.world else { return Html::default() };
    let transition = table.transitions.row(row);
    let (value, class) = match column {
        Column::State => (transition.state.to_string(), ""),
        Column::Action => (transition.action.to_string(), ""),
        Column::Next => (transition.next.as_deref().unwrap_or("").into(), ""),
        Column::Probability => (transition.probability.to_string(), "number"),
        Column::Reward => (transition.reward.to_string(), "number"),
    };
    let fault = state.fault.as_ref().filter(|fault| fault.place == Some(place));
    let commit = commit(&dispatch, move |text| Ok(ModelEdit::SetCell { row, column, text }));
    html! {
        // When rows come or go, another may take this one's number. The key keeps it from taking refused text too.
        <Field key={table.transitions.len()} {label} {value} {class} {commit}
            placeholder={(column == Column::Next).then_some("end")} fault={fault.map(|fault| fault.message.clone())} />
    }
}
