//! The gridworld painter.

use super::desk::{self, Desk};
use super::starters::{size, whole};
use super::{discount, draft, focus, setting, try_draft};
use crate::components::controls::{button, card, div, element, paragraph};
use crate::components::picture::board::{self, Board, Input, kind_icon, kind_name};
use crate::components::picture::measured;
use crate::components::{Screen, perturb};
use crate::state::{Action, State};
use crate::store;
use flippoint_core::scenario::{Cell, Grid, Scenario, World};
use flippoint_core::{Error, Result};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

const BRUSHES: [Cell; 6] = [Cell::Wall, Cell::Goal, Cell::Pit, Cell::Cliff, Cell::Start, Cell::Floor];
const HINT: &str = "Click or drag to paint. The arrow keys move, Enter paints, and Shift with an arrow paints a line.";
const RULES: &str = "A move earns the reward of the cell that it lands on. Goals and pits end the episode, and a cliff \
    leads back to the start. Slip is the chance of going sideways instead.";

fn grid_of(scenario: &Scenario) -> Result<&Grid> {
    match &*scenario.world {
        World::Grid(grid) => Ok(grid),
        World::Table(_) => Err(Error::new("This model is not a grid.")),
    }
}

fn with_grid(scenario: &Scenario, change: &dyn Fn(&mut Grid)) -> Result<Scenario> {
    let mut grid = grid_of(scenario)?.clone();
    change(&mut grid);
    Ok(Scenario { world: Arc::new(World::Grid(grid)), ..scenario.clone() })
}

/// The cells of a straight line, so that a quick drag leaves no gaps.
fn line(width: usize, from: usize, to: usize) -> impl Iterator<Item = usize> {
    let (columns, rows) = ((from % width, to % width), (from / width, to / width));
    let steps = columns.0.abs_diff(columns.1).max(rows.0.abs_diff(rows.1)).max(1);
    let between =
        move |(from, to): (usize, usize), step: usize| (from * (steps - step) + to * step + steps / 2) / steps;
    (0..=steps).map(move |step| between(rows, step) * width + between(columns, step))
}

fn act(input: Input) -> Result<()> {
    let (state, desk) = (store::state(), desk::now());
    let grid = grid_of(&state.scenario)?;
    let cursor = desk.cursor.filter(|&index| index < grid.cells.len());
    let here = cursor.unwrap_or(0);
    let (from, to) = match input {
        Input::Press(index) => (Some(index), index),
        Input::Drag(index) if index != here => (Some(here), index),
        Input::Confirm => (Some(here), here),
        Input::Step(across, down, painting) => (
            painting.then_some(here),
            cursor.and_then(|index| board::neighbour(grid, index, across, down)).unwrap_or(here),
        ),
        Input::Release => return store::try_apply(Action::EndGesture),
        _ => return Ok(()),
    };
    desk::change(&|desk| desk.cursor = Some(to));
    let Some((from, brush)) = from.zip(desk.brush) else { return store::try_apply(Action::EndGesture) };
    // There is one start, so it jumps instead of leaving a trail.
    let from = if brush == Cell::Start { to } else { from };
    let gesture = (!matches!(input, Input::Confirm)).then_some(("paint", 0));
    try_draft(gesture, &|scenario| {
        let mut changed =
            line(grid.width, from, to).filter(|&index| grid.cells[index] != brush || brush == Cell::Start);
        changed.try_fold(scenario.clone(), |painted, index| painted.paint(index, brush))
    })
}

fn brush_button(brush: Option<Cell>, desk: &Desk) -> Html {
    let onclick = move |_| desk::change(&|desk| desk.brush = brush);
    html! {
        <button type="button" aria-pressed={(desk.brush == brush).to_string()} {onclick}>
            { brush.map(kind_icon) }{ brush.map_or("inspect", kind_name) }
        </button>
    }
}

fn canvas(state: &State, screen: Option<&Screen>, desk: &Desk) -> Html {
    // The results are for another grid while this one is half-finished.
    let screen = screen.filter(|_| state.fault.is_none());
    if let (Some(screen), None) = (screen, desk.brush) {
        return div("", vec![perturb::picture_with_sliders(screen, screen.picture())]);
    }
    let (scenario, picture, cursor) = (state.scenario.clone(), screen.map(Screen::picture), desk.cursor);
    measured(Box::new(move |width| {
        let Ok(grid) = grid_of(&scenario) else { return Html::default() };
        let cursor = cursor.filter(|&index| index < grid.cells.len());
        let name = format!("A grid to paint, {} wide and {} high. {HINT}", grid.width, grid.height());
        Board::new(grid, picture.as_ref(), cursor).view(
            width,
            name,
            cursor.unwrap_or(0),
            Rc::new(|input| _ = act(input)),
        )
    }))
}

fn rules(scenario: &Scenario, grid: &Grid) -> Html {
    let settings = vec![
        setting("Width", grid.width.to_string(), |old, width| old.resize(size(whole(&width)?), grid_of(old)?.height())),
        setting("Height", grid.height().to_string(), |old, height| {
            old.resize(grid_of(old)?.width, size(whole(&height)?))
        }),
        setting("Slip", grid.slip.to_string(), |old, slip| with_grid(old, &|grid| grid.slip = slip.clone())),
        discount(scenario),
        setting("Step reward", grid.step.to_string(), |old, step| with_grid(old, &|grid| grid.step = step.clone())),
        setting("Goal reward", grid.goal.to_string(), |old, goal| with_grid(old, &|grid| grid.goal = goal.clone())),
        setting("Pit reward", grid.pit.to_string(), |old, pit| with_grid(old, &|grid| grid.pit = pit.clone())),
        setting("Cliff reward", grid.cliff.to_string(), |old, cliff| {
            with_grid(old, &|grid| grid.cliff = cliff.clone())
        }),
    ];
    let convert = button("Turn into a table", "", || {
        draft(&Scenario::grid_to_table);
        focus(".add-state");
    });
    let why = paragraph("hint", "A table can have any actions and rewards, but cannot be painted.");
    card(
        "Rules",
        "inspector",
        vec![div("rules-of-grid", settings), paragraph("hint", RULES), div("row", vec![convert]), why],
    )
}

pub fn view(state: &State, screen: Option<&Screen>, grid: &Grid, desk: &Desk) -> Html {
    let brushes = BRUSHES.into_iter().map(Some).chain([None]).map(|brush| brush_button(brush, desk)).collect();
    let hint = if desk.brush.is_some() { HINT } else { "Choose a cell to move its errors and set its reference." };
    let parts = vec![
        div("card-head", vec![element("h2", "", vec!["Grid".into()]), div("row brushes", brushes)]),
        canvas(state, screen, desk),
        paragraph("hint", hint),
    ];
    let class = if desk.brush.is_some() { "card painter painting" } else { "card painter" };
    div("workbench", vec![element("section", class, parts), rules(&state.scenario, grid)])
}

#[cfg(test)]
mod tests {
    use super::line;

    #[test]
    fn a_line_visits_every_row_or_column_between_its_ends() {
        assert_eq!(line(10, 3, 0).collect::<Vec<_>>(), [3, 2, 1, 0]);
        assert_eq!(line(10, 0, 24).collect::<Vec<_>>(), [0, 11, 12, 23, 24]);
    }
}
