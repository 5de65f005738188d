//! The list of states and terminals, and the controls for one of them.

use super::desk::{self, Desk, List};
use super::listing::{self, Listing};
use super::{Entry, draft, edit_button, try_draft};
use crate::components::controls::{card, checkbox, div, paragraph, typed_number};
use crate::state::State;
use flippoint_core::scenario::{Name, Number, Pick};
use yew::prelude::*;

const HINT: &str = "A state that is renamed here keeps its rows, its reference choice and its errors. \
    Give several states a start probability to start at random.";

pub fn name_entry(name: &Name, label: String) -> Html {
    let old = name.clone();
    Entry::new(label, name, "").view(Box::new(move |text| {
        try_draft(None, &|scenario| scenario.rename_state(&old, &text))?;
        if desk::now().chosen.as_ref() == Some(&old) {
            desk::change(&|desk| (desk.chosen, desk.link) = (Some(text.trim().into()), None));
        }
        Ok(())
    }))
}

pub fn terminal_box(name: &Name, terminal: bool, label: &str) -> Html {
    let name = name.clone();
    checkbox(label, terminal, move |terminal| draft(&|scenario| scenario.set_terminal(&name, terminal)))
}

pub fn start_button(face: &str, title: &str, class: &'static str, name: &Name) -> Html {
    edit_button(face, title, class, name, |scenario, name| Ok(scenario.set_start(Pick::One(name.clone()))))
}

fn start_entry(state: &State, name: &Name, share: Option<&Number>) -> Html {
    let fault = state.fault.as_ref().filter(|fault| share.is_some() && fault.message.starts_with("In “start”"));
    let (label, value, name) = (format!("Start probability of {name}"), share.map(Number::to_string), name.clone());
    let entry = Entry::new(label, &value.unwrap_or_default(), "number");
    Entry { placeholder: "0", fault: fault.map(|fault| fault.message.clone()), ..entry }.view(Box::new(move |text| {
        let share = if text.trim().is_empty() { Number::default() } else { typed_number(&text)? };
        try_draft(None, &|scenario| Ok(scenario.set_start_share(&name, share.clone())))
    }))
}

pub fn view(state: &State, listing: &Listing, desk: &Desk) -> Html {
    let shares = state.scenario.start_shares();
    let line = |(name, terminal): &(Name, bool)| {
        let mut tools = Vec::new();
        if !terminal {
            tools.push(start_button("→", &format!("Always start at {name}"), "quiet", name));
            tools.push(edit_button("+", &format!("Add an action to {name}"), "quiet", name, |scenario, name| {
                scenario.add_action(name, &scenario.unused_action_name(name))
            }));
        }
        tools.push(edit_button("×", &format!("Delete {name}"), "quiet", name, |scenario, name| {
            scenario.delete_state(name)
        }));
        let cells = vec![
            name_entry(name, format!("Name of {name}")),
            start_entry(state, name, shares.get(name)),
            terminal_box(name, *terminal, &format!("{name} is terminal")),
            div("tools", tools),
        ];
        listing::row("", cells)
    };
    let body = listing.names[listing::shown(desk, List::States, listing.names.len())].iter().map(line).collect();
    let page = listing::page(desk, List::States, listing.names.len(), &["Name", "Start", "Terminal"], body);
    card("States", "", vec![paragraph("hint", HINT), page])
}
