//! Edits to a grid. Cells are named by row and column, so the ones that stay keep their entries.

use super::conform::with_world;
use crate::typed;
use flippoint_core::readable::counted;
use flippoint_core::scenario::{Cell, Grid, Number, Scenario, World};
use flippoint_core::{Result, limits, refusal};

/// The numbers that describe a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridRule {
    Width,
    Height,
    Slip,
    StepReward,
    GoalReward,
    PitReward,
    CliffReward,
}

pub(super) fn paint(scenario: &Scenario, cells: &[usize], brush: Cell) -> Result<Scenario> {
    let (mut edited, mut grid) = (scenario.clone(), grid_of(scenario)?.clone());
    for &index in cells {
        let old = grid.cells.get(index).ok_or_else(|| refusal!("The grid has no such cell."))?;
        if brush == Cell::Start {
            // The start leaves floor behind it, so it would erase whatever else it was put on.
            if !old.is_state() {
                return Err(refusal!("The start can go only on a floor cell."));
            }
            for cell in grid.cells.iter_mut().filter(|cell| **cell == Cell::Start) {
                *cell = Cell::Floor;
            }
            edited.start = None;
        }
        grid.cells[index] = brush;
    }
    Ok(with_world(edited, World::Grid(grid)))
}

pub(super) fn set_rule(scenario: &Scenario, rule: GridRule, number: &Number) -> Result<Scenario> {
    let mut grid = grid_of(scenario)?.clone();
    match rule {
        GridRule::Width => grid = resized(&grid, typed::size(number)?, grid.height())?,
        GridRule::Height => grid = resized(&grid, grid.width, typed::size(number)?)?,
        GridRule::Slip => grid.slip = number.clone(),
        GridRule::StepReward => grid.step = number.clone(),
        GridRule::GoalReward => grid.goal = number.clone(),
        GridRule::PitReward => grid.pit = number.clone(),
        GridRule::CliffReward => grid.cliff = number.clone(),
    }
    Ok(with_world(scenario.clone(), World::Grid(grid)))
}

/// Cuts the grid at its right and bottom, or adds floor there.
fn resized(old: &Grid, width: usize, height: usize) -> Result<Grid> {
    limits::GRID_CELLS.check(width.saturating_mul(height))?;
    if width == 0 || height == 0 {
        return Err(refusal!("A grid needs at least one row and one column."));
    }
    let cell = |index: usize| {
        let (row, column) = (index / width, index % width);
        if row < old.height() && column < old.width { old.cells[row * old.width + column] } else { Cell::Floor }
    };
    let grid = Grid { width, cells: (0..width * height).map(cell).collect(), ..old.clone() };
    limits::STATES.check(grid.state_cells().count())?;
    Ok(grid)
}

/// Tells of the painted cells that a smaller grid has no room for.
pub(super) fn describe_cut(before: &Scenario, after: &Scenario) -> Option<String> {
    let (old, new) = (grid_of(before).ok()?, grid_of(after).ok()?);
    let is_cut = |index: usize| index / old.width >= new.height() || index % old.width >= new.width;
    let lost = (0..old.cells.len()).filter(|&index| is_cut(index) && old.cells[index] != Cell::Floor).count();
    (lost > 0).then(|| format!("That cut off {}, which Undo brings back.", counted(lost, "painted cell")))
}

fn grid_of(scenario: &Scenario) -> Result<&Grid> {
    match &*scenario.world {
        World::Grid(grid) => Ok(grid),
        World::Table(_) | World::Textbook(_) => Err(refusal!("This model is not a grid.")),
    }
}
