//! Edits to a grid. Cells are named by row and column, so the ones that stay keep their entries.

use super::{coordinate, probability};
use crate::error::refusal;
use crate::scenario::{Cell, Grid, Pick, Scenario, World};
use crate::{Result, limits};
use std::sync::Arc;

impl Scenario {
    /// Paints the cell at `index`, counted row by row. Painting the start moves it.
    ///
    /// # Errors
    /// If the world is not a grid or has no such cell.
    pub fn paint(&self, index: usize, cell: Cell) -> Result<Self> {
        let mut grid = self.grid_to_edit()?.clone();
        *grid.cells.get_mut(index).ok_or_else(|| refusal!(UnknownName, "The grid has no such cell."))? = cell;
        Ok(match cell {
            Cell::Start => self.with_start_cell(&grid, index),
            _ => self.clone().with_world(World::Grid(grid)),
        })
    }

    /// Cuts the grid at its right and bottom, or adds floor there.
    ///
    /// # Errors
    /// If the world is not a grid, or the new one would be empty or past a limit.
    pub fn resize(&self, width: usize, height: usize) -> Result<Self> {
        let old = self.grid_to_edit()?;
        limits::GRID_CELLS.check(width.saturating_mul(height))?;
        if width == 0 || height == 0 {
            return Err(refusal!(OutOfRange, "A grid needs at least one row and one column."));
        }
        let cell = |index: usize| {
            let (row, column) = (index / width, index % width);
            if row < old.height() && column < old.width { old.cells[row * old.width + column] } else { Cell::Floor }
        };
        let grid = Grid { width, cells: (0..width * height).map(cell).collect(), ..old.clone() };
        limits::STATES.check(grid.state_cells().count())?;
        Ok(self.clone().with_world(World::Grid(grid)))
    }

    /// The same scenario with its grid written out row by row, and each state drawn where its cell was. A table is
    /// left as it is.
    ///
    /// # Errors
    /// As for [`Grid::table`].
    pub fn grid_to_table(&self) -> Result<Self> {
        let World::Grid(grid) = &*self.world else { return Ok(self.clone()) };
        let world = Arc::new(World::Table(grid.table()?));
        let start = self.start.clone().unwrap_or_else(|| {
            let cells = grid.start_cells();
            let share = probability(1.0 / cells.len() as f64);
            Arc::new(match cells[..] {
                [only] => Pick::One(grid.name(only)),
                _ => Pick::Mix(cells.iter().map(|&index| (grid.name(index), share.clone())).collect()),
            })
        });
        let centre = |place: usize, count: usize| coordinate(100.0 * (place as f64 + 0.5) / count as f64);
        let position =
            |index: usize| [centre(index % grid.width, grid.width), centre(index / grid.width, grid.height())];
        let drawn =
            (0..grid.cells.len()).filter(|&index| grid.cells[index].is_state() || grid.cells[index].is_terminal());
        let positions = Arc::new(drawn.map(|index| (grid.name(index), position(index))).collect());
        Ok(Self { world, start: Some(start), positions, ..self.clone() })
    }

    pub(super) fn with_start_cell(&self, grid: &Grid, index: usize) -> Self {
        let mut grid = grid.clone();
        grid.cells.iter_mut().filter(|cell| **cell == Cell::Start).for_each(|cell| *cell = Cell::Floor);
        grid.cells[index] = Cell::Start;
        Self { start: None, ..self.clone() }.with_world(World::Grid(grid))
    }

    fn grid_to_edit(&self) -> Result<&Grid> {
        match &*self.world {
            World::Grid(grid) => Ok(grid),
            World::Table(_) => Err(refusal!("This model is not a grid.")),
        }
    }
}
