//! A named world's parameters, and what follows them.

use crate::browser::Browser;
use crate::{number, scenario, set};
use flippoint_core::scenario::{Pick, Reference, World};
use flippoint_workbench::edit::{ModelEdit, start_shares};
use flippoint_workbench::{Edit, Event, Setting};
use serde_json::json;

const GOAL: Setting = Setting::Parameter("goal");

fn gambler() -> Browser {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(scenario(json!({
        "gamma": 1, "world": {"name": "gambler", "goal": 6}, "start": "4",
        "reference": {"1": "1", "2": "2", "3": "3", "4": "2", "5": "1"},
        "perturbation": {"2": {"2": 0.1}, "3": {"3": 0.2}, "5": {"1": 0.3}},
    })))));
    browser
}

#[test]
fn what_names_states_follows_a_parameter_and_comes_back_with_undo() {
    let mut browser = gambler();
    let before = browser.scenario();
    browser.act(set(GOAL, "4"));
    let expected = scenario(json!({
        "gamma": 1, "world": {"name": "gambler", "goal": 4},
        "reference": {"1": "1", "2": "2", "3": "1"}, "perturbation": {"2": {"2": 0.1}},
    }));
    assert_eq!(browser.scenario(), expected);
    assert_eq!(browser.state().alert.as_deref(), Some("The start has moved from “4” to “2”."));
    browser.act(Event::Undo);
    assert_eq!(browser.scenario(), before);
    browser.act(Event::Redo);
    browser.settle();
    browser.reload();
    assert_eq!(browser.scenario(), expected);
}

#[test]
fn a_drag_loses_nothing_on_its_way() {
    let mut browser = gambler();
    let before = browser.scenario();
    for goal in ["2", "20"] {
        browser.act(Event::Adjust(Edit::Set(GOAL, number(goal))));
    }
    let after = browser.scenario();
    assert_eq!((&after.start, &after.perturbation), (&before.start, &before.perturbation));
    let Reference::Given(picks) = &after.reference else { panic!("not written out") };
    assert_eq!((picks.len(), &picks["3"]), (19, &Pick::One("3".into())));
    browser.act(Event::EndGesture);
    browser.act(Event::Undo);
    assert_eq!(browser.scenario(), before);
}

#[test]
fn a_value_past_the_limits_changes_nothing() {
    let mut browser = gambler();
    let before = browser.scenario();
    assert!(browser.try_send(set(GOAL, "1")).unwrap_err().message.contains("from 2 to 500"));
    assert_eq!(browser.scenario(), before);
}

#[test]
fn a_world_turns_into_a_table_with_the_same_start_and_return() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(scenario(json!({"gamma": 0.9, "world": {"name": "river-swim"}})))));
    let before = browser.noisy_return();
    browser.act(Event::Edit(Edit::Model(ModelEdit::ToTable)));
    assert!(matches!(*browser.scenario().world, World::Table(_)));
    assert_eq!(browser.noisy_return(), before);
}

#[test]
fn even_starts_are_written_exactly() {
    let shares = start_shares(&scenario(json!({"gamma": 1, "world": {"name": "taxi"}})));
    assert!(shares.len() == 300 && shares.values().all(|share| *share == number("1/300")));
}
