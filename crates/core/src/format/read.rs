//! Reads a scenario file, or the changes to one.
//!
//! The file is skimmed first and its values are parsed afterwards, so the version is checked before anything else.

use super::VERSION;
use super::file::FileKeys;
use super::json::{RawObject, read_keys, skim};
use super::rows::read_rows;
use super::values::read_number;
use crate::error::refusal;
use crate::scenario::{Number, Scenario, Table, World};
use crate::{Result, limits};
use std::sync::Arc;

/// Reads a scenario from JSON. It may be half-finished: [`Problem::new`](crate::Problem::new) checks what it says.
///
/// # Errors
/// If the text is not JSON, is of another version, lacks a required key, has an unknown or repeated key, has a value
/// of the wrong type or passes a limit. The message names the key, and an error in a row has its cell as its place.
///
/// # Examples
/// ```
/// use flippoint_core::{ErrorKind, format::read_scenario};
///
/// let scenario = read_scenario(r#"{"version": 1, "gamma": 0.9, "transitions": [["s", "a", null, 1, 0]]}"#)?;
/// assert_eq!(scenario.gamma.value(), 0.9);
/// assert_eq!(read_scenario(r#"{"version": 2}"#).unwrap_err().kind(), ErrorKind::Version);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn read_scenario(text: &str) -> Result<Scenario> {
    read_scenario_with(text, None)
}

/// As [`read_scenario`], taking `gamma` if the text has no discount.
///
/// # Errors
/// As for [`read_scenario`].
///
/// # Examples
/// ```
/// let text = r#"{"version": 1, "grid": {"map": ["SG"]}}"#;
/// assert_eq!(flippoint_core::format::read_scenario_with(text, Some(&1.into()))?.gamma.value(), 1.0);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn read_scenario_with(text: &str, gamma: Option<&Number>) -> Result<Scenario> {
    limits::check_file_size(text.len())?;
    let mut raw = skim(text)?;
    take_version(&mut raw)?;
    read_whole(raw, gamma)
}

/// A file that has a course and no world of its own opens on the course's step.
fn read_whole(raw: RawObject, gamma: Option<&Number>) -> Result<Scenario> {
    let (keys, world) = read_values(raw)?;
    if let (None, Some(Some(course))) = (&world, &keys.course) {
        let step = course.opening_at(keys.progress.as_ref().map_or(0, |progress| course.place_of(progress)));
        return Ok(keys.over(step));
    }
    let world = world.ok_or_else(|| refusal!(Missing, "The scenario needs “transitions”, a “grid” or a “world”."))?;
    let gamma = keys.gamma.as_ref().or(gamma).cloned();
    let gamma = gamma.ok_or_else(|| refusal!(Missing, "The scenario needs “gamma”, the discount."))?;
    Ok(keys.over(Scenario::new(world, gamma)))
}

/// Reads the scenario of a course's step: a whole one, which need not have a version, or changes to `earlier`.
pub(super) fn read_step_scenario(json: &str, earlier: Option<&Scenario>) -> Result<Scenario> {
    let mut raw = skim(json)?;
    if raw.contains_key("course") || raw.contains_key("progress") {
        return Err(refusal!(UnknownName, "A step cannot have a course of its own."));
    }
    if raw.contains_key("version") {
        take_version(&mut raw)?;
    }
    match earlier {
        Some(earlier) => read_changes(earlier, raw),
        None => read_whole(raw, None),
    }
}

/// Applies what [`write_changes`](super::write_changes) wrote, which has an example. The other parts stay shared with
/// `earlier`.
///
/// # Errors
/// As for [`read_scenario`], except that no key is required.
pub fn apply_changes(earlier: &Scenario, changes: &str) -> Result<Scenario> {
    read_changes(earlier, skim(changes)?)
}

fn read_changes(earlier: &Scenario, raw: RawObject) -> Result<Scenario> {
    let (keys, world) = read_values(raw)?;
    let mut scenario = keys.over(earlier.clone());
    if let Some(world) = world {
        scenario.world = Arc::new(world);
    }
    Ok(scenario)
}

/// Removes the version, and refuses any but ours.
fn take_version(raw: &mut RawObject) -> Result<()> {
    let version = raw.shift_remove("version").ok_or_else(|| refusal!(Missing, "The key “version” is missing."))?;
    let version = read_number(version.get()).map_err(|error| error.within("In “version”"))?;
    if version.value() == f64::from(VERSION) {
        return Ok(());
    }
    let advice = if version.value() > f64::from(VERSION) { " Open it in a newer Flip Point." } else { "" };
    Err(refusal!(Version, "This scenario is of version {version}, and this page reads version {VERSION}.{advice}"))
}

/// The keys, and the world if they describe one.
fn read_values(mut raw: RawObject) -> Result<(FileKeys<'static>, Option<World>)> {
    let rows = raw.shift_remove("transitions");
    let mut keys: FileKeys = read_keys(raw)?;
    let transitions = match rows {
        Some(rows) => read_rows(rows.get()).map_err(|error| error.within("In “transitions”"))?,
        None => None,
    };
    let terminal = keys.terminal.take().flatten();
    let has_table = transitions.is_some() || terminal.is_some();
    let world = match (keys.world.take().flatten(), keys.grid.take().flatten()) {
        (Some(textbook), None) if !has_table => Some(World::Textbook(textbook)),
        (Some(_), _) => {
            return Err(refusal!(
                Ambiguous,
                "A scenario with a “world” cannot also have a “grid”, “transitions” or “terminal”."
            ));
        }
        (None, Some(_)) if has_table => {
            return Err(refusal!(Ambiguous, "A scenario with a “grid” cannot also have “transitions” or “terminal”."));
        }
        (None, Some(grid)) => Some(World::Grid(grid)),
        (None, None) => {
            transitions.map(|transitions| World::Table(Table { transitions, terminal: terminal.unwrap_or_default() }))
        }
    };
    Ok((keys, world))
}
