//! The windy gridworld: Sutton and Barto, Reinforcement Learning, second edition, example 6.5 and exercise 6.10.

use super::{Action, Branch, Definition, Parameter, Rules, Textbook};
use crate::scenario::{Cell, Grid, Move, Name, Number};
use std::sync::LazyLock;

const WIND: Parameter = Parameter::count("wind", "Strength of the wind", 1, (0, 3));
const GUST: Parameter = Parameter::probability("gust", "Chance of a gust or a lull", 0.0);

const WIND_BY_COLUMN: [usize; 10] = [0, 0, 0, 1, 1, 1, 2, 2, 1, 0];

pub(super) static GRID: LazyLock<Grid> = LazyLock::new(|| {
    let mut map = [".........."; 7];
    map[3] = "S......G..";
    Grid { step: (-1).into(), goal: (-1).into(), ..Grid::from_map(&map).expect("the map is valid") }
});

pub(super) const DEFINITION: Definition = Definition {
    name: "windy",
    parameters: &[WIND, GUST],
    rules: |world| {
        let goal = GRID.cells.iter().position(|&cell| cell == Cell::Goal);
        let (cells, gust) = (GRID.state_cells().chain(goal).collect(), world.value(&GUST));
        Box::new(Windy { cells, wind: wind(world), steady: gust.rest(), each_way: gust.half() })
    },
};

pub(super) fn wind(world: &Textbook) -> Vec<usize> {
    WIND_BY_COLUMN.iter().map(|wind| wind * world.count(&WIND)).collect()
}

struct Windy {
    /// The cell of each state, and then that of the goal.
    cells: Vec<usize>,
    wind: Vec<usize>,
    /// The chance that the wind is as usual.
    steady: Number,
    /// The chance that it is one stronger, and the chance that it is one weaker.
    each_way: Number,
}

impl Windy {
    fn index(&self, cell: usize) -> usize {
        self.cells.iter().position(|&known| known == cell).expect("every cell is a state or the goal")
    }

    /// The move and the wind are added before the edges stop them.
    fn landing(&self, cell: usize, direction: Move, wind: usize) -> usize {
        let (down, across) = direction.offset();
        let row = (cell / GRID.width).saturating_add_signed(down - wind as isize).min(GRID.height() - 1);
        let column = (cell % GRID.width).saturating_add_signed(across).min(GRID.width - 1);
        self.index(row * GRID.width + column)
    }
}

impl Rules for Windy {
    fn states(&self) -> Vec<Name> {
        GRID.state_cells().map(|cell| GRID.name(cell)).collect()
    }

    fn terminals(&self) -> Vec<Name> {
        self.cells.last().map(|&goal| GRID.name(goal)).into_iter().collect()
    }

    fn start(&self) -> Vec<usize> {
        GRID.start_cells().into_iter().map(|cell| self.index(cell)).collect()
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        let (cell, certain) = (self.cells[state], 1.into());
        let winds = match self.wind[cell % GRID.width] {
            0 => vec![(0, &certain)],
            wind => vec![(wind, &self.steady), (wind + 1, &self.each_way), (wind - 1, &self.each_way)],
        };
        let action = |direction: Move| {
            let branch = |&(wind, chance)| Branch::to(self.landing(cell, direction, wind), chance, &GRID.step);
            Action::new(direction.name(), winds.iter().map(branch).collect())
        };
        GRID.actions.map(action).into()
    }
}
