//! Writes a scenario file, or the changes to one.

use super::VERSION;
use super::file::FileKeys;
use super::json::to_json;
use super::layout::to_lines;
use crate::scenario::{Scenario, World};
use serde::{Serialize, Serializer};

/// The scenario as a file that a person can edit: one row or one state a line, and no key that has its default.
///
/// # Examples
/// ```
/// use flippoint_core::{format::write_scenario, scenario::worlds::blank_model};
///
/// let file = r#"{
///   "version": 1,
///   "title": "My model",
///   "gamma": 0.9,
///   "transitions": [
///     ["s0","a",null,1,0]
///   ]
/// }
/// "#;
/// assert_eq!(write_scenario(&blank_model()), file);
/// ```
pub fn write_scenario(scenario: &Scenario) -> String {
    // A copy of the first step beside the course would override whatever the author then edited in that step.
    match scenario.course.as_ref().filter(|course| !course.is_built_in() && course.opening_at(0) == *scenario) {
        Some(course) => {
            to_lines(&FileKeys { version: Some(VERSION), course: Some(Some(course.clone())), ..FileKeys::default() })
        }
        None => to_lines(scenario),
    }
}

/// The same JSON as [`write_scenario`] gives, with no spare white space. A half-finished scenario is read back whole.
///
/// # Examples
/// ```
/// use flippoint_core::{format::write_scenario_compact, scenario::Scenario};
///
/// assert_eq!(write_scenario_compact(&Scenario::empty()), r#"{"version":1,"gamma":-1,"transitions":[]}"#);
/// ```
pub fn write_scenario_compact(scenario: &Scenario) -> String {
    to_json(scenario)
}

/// The top-level keys in which `scenario` differs from `earlier`, for [`apply_changes`](super::apply_changes).
///
/// Putting these keys in place of those in the file of `earlier` also gives a file of `scenario`. For that, a new
/// world always has `world`, `grid`, `terminal` and `transitions`, with `null` for those that it does not use.
///
/// # Examples
/// ```
/// use flippoint_core::format::{apply_changes, write_changes};
/// use flippoint_core::scenario::{Scenario, worlds::blank_grid};
///
/// let earlier = blank_grid();
/// let later = Scenario { scale: 2.into(), ..earlier.clone() };
/// assert_eq!(write_changes(&earlier, &later), r#"{"scale":2}"#);
/// assert_eq!(apply_changes(&earlier, r#"{"scale":2}"#)?, later);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn write_changes(earlier: &Scenario, scenario: &Scenario) -> String {
    let mut keys = FileKeys::between(earlier, scenario);
    if scenario.world != earlier.world {
        (keys.world, keys.grid) = (Some(None), Some(None));
        (keys.terminal, keys.transitions) = (Some(None), Some(None));
        match &*scenario.world {
            World::Textbook(textbook) => keys.world = Some(Some(textbook.clone())),
            World::Grid(grid) => keys.grid = Some(Some(grid.clone())),
            World::Table(table) => {
                keys.terminal = Some(Some(table.terminal.clone()));
                keys.transitions = Some(Some(&table.transitions));
            }
        }
    }
    to_json(&keys)
}

/// Writes the scenario file: the required keys, and those that differ from their defaults.
impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = FileKeys::between(&Scenario::empty(), self);
        keys.version = Some(VERSION);
        keys.gamma = Some(self.gamma.clone());
        match &*self.world {
            World::Textbook(textbook) => keys.world = Some(Some(textbook.clone())),
            World::Grid(grid) => keys.grid = Some(Some(grid.clone())),
            World::Table(table) => {
                keys.transitions = Some(Some(&table.transitions));
                if !table.terminal.is_empty() {
                    keys.terminal = Some(Some(table.terminal.clone()));
                }
            }
        }
        keys.serialize(serializer)
    }
}
