//! The table of transitions, cell by cell.

use super::desk::{self, Desk, List};
use super::listing::{self, Listing, PAGE};
use super::{Entry, draft, edit_button, focus, try_draft};
use crate::components::controls::{Field, button, div, element, named_button, paragraph, typed_number};
use crate::state::State;
use flippoint_core::scenario::{Table, Transition};
use flippoint_core::{Column, Place};
use yew::prelude::*;

const COLUMNS: [Column; 5] = [Column::State, Column::Action, Column::Next, Column::Probability, Column::Reward];
const HEAD: [&str; 5] = ["State", "Action", "Next state", "Probability", "Reward"];
const HINT: &str =
    "One row for each outcome. Numbers may be fractions, such as 1/3. An empty next state ends the episode.";

/// The text box of one cell, marked if the model's fault lies there.
pub fn cell(state: &State, transition: &Transition, place: Place, label: String) -> Html {
    let Place { row, column } = place;
    let value = match column {
        Column::State => transition.state.to_string(),
        Column::Action => transition.action.to_string(),
        Column::Next => transition.next.as_deref().unwrap_or("").into(),
        Column::Probability => transition.probability.to_string(),
        Column::Reward => transition.reward.to_string(),
    };
    let numeric = matches!(column, Column::Probability | Column::Reward);
    let commit = move |text: String| {
        let text = if numeric { typed_number(&text)?.to_string() } else { text };
        try_draft(None, &|scenario| scenario.set_cell(row, column, &text))
    };
    Entry {
        fault: state.fault.as_ref().filter(|fault| fault.place == Some(place)).map(|fault| fault.message.clone()),
        placeholder: if column == Column::Next { "end" } else { "" },
        ..Entry::new(label, &value, if numeric { "number" } else { "" })
    }
    .view(Box::new(commit))
}

pub fn remove_button(row: usize, name: &str) -> Html {
    named_button("×", name, "quiet", true, move || draft(&|scenario| scenario.remove_row(row)))
}

fn line(state: &State, table: &Table, row: usize) -> Html {
    let (transition, number) = (&table.transitions[row], row + 1);
    let entry =
        |column| cell(state, transition, Place { row, column }, format!("{}, row {number}", HEAD[column as usize]));
    let mut cells: Vec<Html> = COLUMNS.into_iter().map(entry).collect();
    let add = named_button("+", &format!("Add an outcome below row {number}"), "quiet", true, move || {
        draft(&|scenario| scenario.add_row(row));
        // The new row may be the first of the next page.
        if desk::now().search.is_empty() {
            desk::change(&|desk| desk.pages[List::Rows as usize] = number / PAGE);
        }
    });
    cells.push(div("tools", vec![add, remove_button(row, &format!("Delete row {number}"))]));
    let same_state = row > 0 && table.transitions[row - 1].state == transition.state;
    listing::row(if same_state { "" } else { "first" }, cells)
}

/// What is wrong with a row, and the ways to put an unknown next state right.
fn trouble(table: &Table, place: Place, message: &str, on_page: bool) -> Html {
    let mut parts = vec![paragraph("worse", &format!("Row {}: {message}", place.row + 1))];
    if let (Column::Next, Some(next)) = (place.column, &table.transitions[place.row].next) {
        parts.push(edit_button("Add it as a state", "", "", next, |scenario, name| scenario.set_terminal(name, false)));
        parts.push(edit_button("Add it as a terminal", "", "", next, |scenario, name| {
            scenario.set_terminal(name, true)
        }));
    }
    if !on_page {
        parts.push(button("Go to the cell", "", move || {
            desk::change(&|desk| (desk.search, desk.pages[List::Rows as usize]) = (String::new(), place.row / PAGE));
            focus(".rows [aria-invalid]");
        }));
    }
    div("row trouble", parts)
}

pub fn view(state: &State, table: &Table, listing: &Listing, desk: &Desk) -> Html {
    let shown = &listing.rows[listing::shown(desk, List::Rows, listing.rows.len())];
    let mut head = vec![element("h2", "", vec!["Transitions".into()])];
    if table.transitions.len() > PAGE || table.terminal.len() > PAGE || !desk.search.is_empty() {
        let commit = Callback::from(|text: String| {
            desk::change(&|desk| (desk.search, desk.pages) = (text.clone(), [0; 2]));
            Ok(())
        });
        let label = "Find a state or an action";
        head.push(html! { <Field {label} placeholder={label} value={desk.search.clone()} live=true {commit} /> });
    }
    let body = shown.iter().map(|&row| line(state, table, row)).collect();
    let fault = state
        .fault
        .as_ref()
        .and_then(|fault| fault.place.map(|place| trouble(table, place, &fault.message, shown.contains(&place.row))));
    let page = listing::page(desk, List::Rows, listing.rows.len(), &HEAD, body);
    element("section", "card", vec![div("card-head", head), paragraph("hint", HINT), page, fault.unwrap_or_default()])
}
