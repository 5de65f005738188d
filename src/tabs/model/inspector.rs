//! The state that is chosen on the graph, with its actions and their outcomes.

use super::desk::{self, Desk};
use super::{Entry, discount, draft, focus, rows, sketch, states, try_draft};
use crate::components::controls::{button, card, div, element, named_button, paragraph};
use crate::state::State;
use flippoint_core::scenario::{Name, Table};
use flippoint_core::{Column, Place};
use yew::prelude::*;

const MOST_ROWS: usize = 12;
const HINT: &str = "Choose a state to rename it or edit its actions. Drag a state to move it, and drag its + to \
    another state to connect them.";
const KEYS: &str = "On a state, Enter chooses it, the arrow keys move it and Delete deletes it.";

pub fn delete(name: &Name) {
    draft(&|scenario| scenario.delete_state(name));
    focus(".add-state");
}

fn action_head(state: &Name, action: &Name) -> Html {
    let names = || (state.clone(), action.clone());
    let (renamed, linked, deleted) = (names(), names(), names());
    let rename = move |text: String| try_draft(None, &|scenario| scenario.rename_action(&renamed.0, &renamed.1, &text));
    div(
        "action-head",
        vec![
            Entry::new(format!("Name of action {action}"), action, "").view(Box::new(rename)),
            named_button("Add outcome", &format!("Add outcome to {action}"), "quiet", true, move || {
                sketch::begin_link(linked.clone())
            }),
            named_button("×", &format!("Delete action {action}"), "quiet", true, move || {
                draft(&|scenario| scenario.delete_action(&deleted.0, &deleted.1))
            }),
        ],
    )
}

fn actions(state: &State, table: &Table, own: &[usize]) -> Vec<Html> {
    let (mut parts, mut latest) = (Vec::new(), None);
    for &row in own.iter().take(MOST_ROWS) {
        let transition = &table.transitions[row];
        if latest.replace(&transition.action) != Some(&transition.action) {
            parts.push(action_head(&transition.state, &transition.action));
        }
        let next = transition.next.as_deref().unwrap_or("end");
        let outcome = format!("{} to {next}", transition.action);
        let cell = |column, what| rows::cell(state, transition, Place { row, column }, format!("{what} of {outcome}"));
        let cells = vec![
            element("span", "next", vec![format!("→ {next}").into()]),
            "probability".into(),
            cell(Column::Probability, "Probability"),
            "reward".into(),
            cell(Column::Reward, "Reward"),
            rows::remove_button(row, &format!("Delete {outcome}")),
        ];
        parts.push(div("own-outcome", cells));
    }
    if own.len() > MOST_ROWS {
        parts.push(paragraph("hint", "The other outcomes are in the table below."));
    }
    parts
}

pub fn view(state: &State, table: &Table, desk: &Desk) -> Html {
    let own: Vec<usize> = desk.chosen.as_ref().map_or_else(Vec::new, |name| {
        (0..table.transitions.len()).filter(|&row| table.transitions[row].state == *name).collect()
    });
    let Some(name) = desk.chosen.as_ref().filter(|name| !own.is_empty() || table.terminal.contains(name)) else {
        return card(
            "Model",
            "inspector",
            vec![discount(&state.scenario), paragraph("hint", HINT), paragraph("hint", KEYS)],
        );
    };
    let (terminal, deleted, source) = (own.is_empty(), name.clone(), name.clone());
    let mut tools = vec![button("Delete", "", move || delete(&deleted))];
    if !terminal {
        tools.insert(0, button("Add action", "", move || sketch::begin_action(&source)));
        tools.insert(1, states::start_button("Start here", "", "", name));
    }
    let done = named_button("Done", "", "quiet", true, || {
        desk::change(&|desk| (desk.chosen, desk.link) = (None, None));
        focus(".add-state");
    });
    let parts = vec![
        div("card-head", vec![element("h2", "", vec![if terminal { "Terminal" } else { "State" }.into()]), done]),
        div("row", vec![states::name_entry(name, "Name".into()), states::terminal_box(name, terminal, "Terminal")]),
        div("row", tools),
        div("own-actions", actions(state, table, &own)),
    ];
    element("section", "card inspector", parts)
}
