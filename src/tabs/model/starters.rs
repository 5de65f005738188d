//! Blank, built-in and random worlds.

use super::desk::{self, Desk};
use super::{Entry, focus};
use crate::components::controls::{button, div, element, labelled, select, typed_number};
use crate::state::Action;
use crate::store;
use flippoint_core::scenario::worlds::{self, WORLDS};
use flippoint_core::scenario::{Number, Scenario, Tab};
use flippoint_core::{Error, Result};
use yew::prelude::*;

const RECIPE: [&str; 4] = ["States", "Actions", "Next states", "Seed"];

/// Opening rebuilds the tab, so the focus is returned to `control`.
fn open(scenario: Result<Scenario>, control: &'static str) {
    store::report(
        scenario.and_then(|scenario| store::try_apply(Action::Open(Scenario { tab: Tab::Model, ..scenario }))),
    );
    focus(control);
}

pub fn whole(number: &Number) -> Result<u64> {
    number.whole().ok_or_else(|| Error::new("This must be a whole number, and not negative."))
}

/// A count too large for the machine is still too large for the limits.
pub fn size(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

fn generate() {
    let [states, actions, successors, seed] = desk::now().recipe;
    open(worlds::random_world(size(states), size(actions), size(successors), seed), ".recipe button");
}

pub fn view(scenario: &Scenario, desk: &Desk) -> Html {
    // Showing the open world lets the arrow keys step on to the next. Once edited, it can be chosen afresh.
    let shown =
        WORLDS.iter().position(|world| *scenario.title == *world.title && (world.build)().world == scenario.world);
    let ready_made = vec![
        element("h2", "", vec!["Start from".into()]),
        button("Blank model", "blank-model", || open(Ok(worlds::blank_model()), ".blank-model")),
        button("Blank grid", "blank-grid", || open(Ok(worlds::blank_grid()), ".blank-grid")),
        select("Built-in world", &WORLDS.map(|world| world.title), shown, |index| {
            open(Ok((WORLDS[index].build)()), ".starters select")
        }),
    ];
    let mut recipe = Vec::new();
    for (index, label) in RECIPE.into_iter().enumerate() {
        let commit = move |text: String| {
            let count = whole(&typed_number(&text)?)?;
            desk::change(&|desk| desk.recipe[index] = count);
            Ok(())
        };
        recipe.push(labelled(
            label,
            Entry::new(label.into(), &desk.recipe[index].to_string(), "number").view(Box::new(commit)),
        ));
    }
    recipe.push(button("Random model", "", generate));
    element("section", "card starters", vec![div("row ready-made", ready_made), div("row recipe", recipe)])
}
