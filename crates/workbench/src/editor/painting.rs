//! Turns the pointer and the keys into painted cells.

use super::EditorState;
use crate::edit::{Edit, ModelEdit};
use crate::workbench::Workbench;
use flippoint_core::Result;
use flippoint_core::scenario::{Cell, Grid, World};

/// One movement of the brush. Cells are counted row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Paints a cell, and begins a gesture.
    Press(usize),
    /// Paints from the cursor to this cell.
    Drag(usize),
    /// Moves the cursor by columns and rows, and paints on the way or not.
    Step { across: isize, down: isize, paints: bool },
    /// Paints at the cursor, as one undo step.
    Confirm,
}

impl EditorState {
    /// The outlined cell, if `grid` still has it.
    pub fn cursor(&self, grid: &Grid) -> Option<usize> {
        let (row, column) = self.cursor?;
        (row < grid.height() && column < grid.width).then_some(row * grid.width + column)
    }
}

impl Workbench {
    pub(super) fn paint(&mut self, stroke: Stroke) -> Result<()> {
        let world = self.state.scenario.world.clone();
        let World::Grid(grid) = &*world else { return Ok(()) };
        let cursor = self.state.editor.cursor(grid);
        let here = cursor.unwrap_or(0);
        let to = match stroke {
            Stroke::Press(index) | Stroke::Drag(index) => index.min(grid.cells.len() - 1),
            // The first key only brings the cursor up.
            Stroke::Step { across, down, .. } if cursor.is_some() => moved(grid, here, across, down),
            Stroke::Step { .. } | Stroke::Confirm => here,
        };
        self.state.editor.cursor = Some((to / grid.width, to % grid.width));

        let is_line = matches!(stroke, Stroke::Drag(_) | Stroke::Step { paints: true, .. });
        if !is_line {
            self.history.end_gesture();
        }
        let Some(brush) = self.state.editor.brush else { return Ok(()) };
        let mut cells = match stroke {
            Stroke::Step { paints: false, .. } => Vec::new(),
            Stroke::Press(_) | Stroke::Confirm => vec![to],
            // The start jumps over whatever is not floor.
            _ if brush == Cell::Start => [to].into_iter().filter(|&to| grid.cells[to] == Cell::Floor).collect(),
            _ => line(grid.width, here, to),
        };
        cells.retain(|&index| brush == Cell::Start || grid.cells[index] != brush);
        if cells.is_empty() {
            return Ok(());
        }
        let edit = Edit::Model(ModelEdit::Paint { cells, brush });
        self.edit(&edit, (stroke != Stroke::Confirm).then(|| edit.control()))
    }
}

fn moved(grid: &Grid, index: usize, across: isize, down: isize) -> usize {
    let column = (index % grid.width).saturating_add_signed(across).min(grid.width - 1);
    let row = (index / grid.width).saturating_add_signed(down).min(grid.height() - 1);
    row * grid.width + column
}

/// The cells of a straight line, so that a quick drag leaves no gaps.
fn line(width: usize, from: usize, to: usize) -> Vec<usize> {
    let (columns, rows) = ((from % width, to % width), (from / width, to / width));
    let steps = columns.0.abs_diff(columns.1).max(rows.0.abs_diff(rows.1)).max(1);
    let between = |(from, to): (usize, usize), step: usize| (from * (steps - step) + to * step + steps / 2) / steps;
    (0..=steps).map(|step| between(rows, step) * width + between(columns, step)).collect()
}
