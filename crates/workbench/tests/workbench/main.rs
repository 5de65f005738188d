//! The whole app, driven in a fake browser.

mod arrival;
mod browser;
mod controls;
mod courses;
mod editor;
mod large_files;
mod model_edits;
mod moving_on;
mod named_worlds;
mod random_sessions;
mod saving;
mod unfinished_files;

use flippoint_core::format::read_scenario;
use flippoint_core::scenario::{Number, Scenario};
use flippoint_workbench::{Edit, Event, Setting};
use serde_json::{Value, json};

fn number(text: &str) -> Number {
    Number::parse(text).unwrap()
}

fn set(setting: Setting, text: &str) -> Event {
    Event::Edit(Edit::Set(setting, number(text)))
}

fn scenario(mut keys: Value) -> Scenario {
    keys["version"] = json!(1);
    read_scenario(&keys.to_string()).unwrap()
}

/// A slippery square with the start and the goal in opposite corners.
fn grid(side: usize) -> Scenario {
    let mut map = vec![".".repeat(side); side];
    map[0].replace_range(..1, "S");
    map[side - 1].replace_range(side - 1.., "G");
    scenario(json!({"gamma": 0.9, "grid": {"map": map, "slip": 0.2}}))
}

/// Text that does not compress, so that no link can hold it.
fn too_long_for_a_link() -> String {
    let mut stream = flippoint_core::random::Stream::new(1, flippoint_core::random::Purpose::Model);
    (0..130_000).map(|_| char::from(b'!' + stream.below(90) as u8)).collect()
}
