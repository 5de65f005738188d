//! Edits to a world as a whole: setting a named one's parameters, and writing one out.

use super::conform::with_world;
use super::coordinate;
use super::start::{describe_move, off_new_terminals, pick_of, start_shares};
use flippoint_core::scenario::{Grid, Named, Number, Scenario, World};
use flippoint_core::{Result, refusal};
use std::sync::Arc;

pub(crate) fn set_parameter(scenario: &Scenario, key: &str, number: &Number) -> Result<Scenario> {
    let World::Textbook(textbook) = &*scenario.world else { return Err(refusal!("This model has no parameters.")) };
    let world = World::Textbook(textbook.clone().with(key, number.clone())?);
    Ok(off_new_terminals(scenario, with_world(scenario.clone(), world)))
}

/// Tells of a chosen start that the world no longer has. Its own start follows its parameters without a word.
pub(crate) fn describe_lost_start(before: &Scenario, after: &Scenario) -> Option<String> {
    before.start.as_ref().and_then(|_| describe_move(before, after))
}

/// A table is left as it is.
pub(super) fn to_table(scenario: &Scenario) -> Result<Scenario> {
    let table = match &*scenario.world {
        World::Table(_) => return Ok(scenario.clone()),
        World::Grid(grid) => grid.table()?,
        World::Textbook(textbook) => textbook.table()?,
    };
    Ok(Scenario {
        world: Arc::new(World::Table(table)),
        start: Some(pick_of(start_shares(scenario))),
        positions: scenario.world.grid().map_or_else(|| scenario.positions.clone(), |grid| positions(grid).into()),
        ..scenario.clone()
    })
}

/// Each state is drawn where its cell was.
fn positions(grid: &Grid) -> Named<[Number; 2]> {
    let centre = |place: usize, count: usize| coordinate(100.0 * (place as f64 + 0.5) / count as f64);
    let position = |index: usize| [centre(index % grid.width, grid.width), centre(index / grid.width, grid.height())];
    let drawn = (0..grid.cells.len()).filter(|&index| grid.cells[index].is_state() || grid.cells[index].is_terminal());
    drawn.map(|index| (grid.name(index), position(index))).collect()
}
