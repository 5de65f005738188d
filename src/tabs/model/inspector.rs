//! The state that is chosen on the graph, with its actions and their outcomes.

use super::controls::{EditButton, commit, discount, send_and_focus};
use super::graph_editor::FIRST_SPOT;
use super::rows::CellField;
use super::states::{NameField, TerminalBox};
use crate::app::StateProps;
use crate::controls::{Button, Card, Field, Hint, Look};
use crate::hooks::use_dispatch;
use flippoint_core::scenario::{Name, Table, World};
use flippoint_core::{Column, Place};
use flippoint_workbench::State;
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::editor::{Arrow, EditorEvent};
use std::rc::Rc;
use yew::prelude::*;

const MOST_ROWS: usize = 12;
const HINT: &str = "Choose a state to rename it or edit its actions. Drag a state to move it, and drag its + to \
    another state to connect them.";
const KEYS: &str = "On a state, Enter chooses it, the arrow keys move it and Delete deletes it.";

#[function_component]
pub fn Inspector(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let World::Table(table) = &*state.scenario.world else { return Html::default() };
    let chosen = state.editor.chosen.as_ref();
    let own = table.transitions.pairs().enumerate().filter(|&(_, (state, _))| Some(state) == chosen);
    let rows: Vec<usize> = own.map(|(row, _)| row).take(MOST_ROWS + 1).collect();
    let is_terminal = rows.is_empty();
    let Some(name) = chosen.filter(|name| !is_terminal || table.terminal.contains(name)) else {
        return html! {
            <Card title="Model" class="inspector">{ discount(state) }<Hint text={HINT} /><Hint text={KEYS} /></Card>
        };
    };
    let done = send_and_focus(&dispatch, EditorEvent::Choose(None), ".add-state");
    let add_action = send_and_focus(&dispatch, EditorEvent::BeginAction(name.clone()), FIRST_SPOT);
    html! {
        // Every state's boxes have the same labels, so the key keeps what was typed for one from showing in the next.
        <section key={state.editor.choice_count} class="card inspector">
            <div class="card-head">
                <h2>{ if is_terminal { "Terminal" } else { "State" } }</h2>
                <Button label="Done" look={Look::Quiet} onclick={done} />
            </div>
            <div class="row">
                <NameField label="Name" name={name.clone()} />
                <TerminalBox label="Terminal" name={name.clone()} {is_terminal} />
            </div>
            <div class="row">
                if !is_terminal {
                    <Button label="Add action" onclick={add_action} />
                    <EditButton label="Start here" edit={ModelEdit::StartAt(name.clone())} />
                }
                <EditButton label="Delete" edit={ModelEdit::DeleteState(name.clone())}
                    then_focus={Some(".add-state")} />
            </div>
            <div class="own-actions">
                { for (0..rows.len().min(MOST_ROWS)).map(|place| outcome(state, table, &rows, place)) }
                if rows.len() > MOST_ROWS { <Hint text="The other outcomes are in the table below." /> }
            </div>
        </section>
    }
}

/// The outcome at this `place` among `rows`, under its action's name if it is that action's first.
fn outcome(state: &Rc<State>, table: &Table, rows: &[usize], place: usize) -> Html {
    let (row, transition) = (rows[place], table.transitions.row(rows[place]));
    let is_first = place == 0 || table.transitions.row(rows[place - 1]).action != transition.action;
    let next = transition.next.as_deref().unwrap_or("end");
    let outcome = format!("{} to {next}", transition.action);
    let cell = |column, what: &str| {
        html! {
            <CellField state={state.clone()} place={Place { row, column }} label={format!("{what} of {outcome}")} />
        }
    };
    html! {
        <key={place}>
            if is_first { <ActionHead state={transition.state.clone()} action={transition.action.clone()} /> }
            <div class="own-outcome">
                <span class="next">{ format!("→ {next}") }</span>
                { "probability" }{ cell(Column::Probability, "Probability") }
                { "reward" }{ cell(Column::Reward, "Reward") }
                <EditButton label="×" name={format!("Delete {outcome}")} edit={ModelEdit::RemoveRow(row)} />
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ActionHeadProps {
    state: Name,
    action: Name,
}

#[function_component]
fn ActionHead(ActionHeadProps { state, action }: &ActionHeadProps) -> Html {
    let dispatch = use_dispatch();
    let rename = {
        let (state, old) = (state.clone(), action.clone());
        commit(&dispatch, move |new| Ok(ModelEdit::RenameAction { state: state.clone(), old: old.clone(), new }))
    };
    let arrow = Arrow { state: state.clone(), action: action.clone() };
    html! {
        <div class="action-head">
            <Field label={format!("Name of action {action}")} value={action.to_string()} commit={rename} />
            <Button label="Add outcome" name={format!("Add outcome to {action}")} look={Look::Quiet}
                onclick={send_and_focus(&dispatch, EditorEvent::BeginOutcome(arrow), FIRST_SPOT)} />
            <EditButton label="×" name={format!("Delete action {action}")}
                edit={ModelEdit::DeleteAction { state: state.clone(), action: action.clone() }} />
        </div>
    }
}
