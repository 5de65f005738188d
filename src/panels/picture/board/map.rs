//! What lies in each square of a board: of a grid, of Taxi's map, or of states with two coordinates.

use crate::panels::picture::coordinates::{Plane, Side};
use crate::panels::words::direction;
use flippoint_core::Problem;
use flippoint_core::model::StateId;
use flippoint_core::scenario::textbook::taxi::{SIZE, STANDS, TaxiState, WALLS};
use flippoint_core::scenario::{Cell, Grid};

/// With more starts than this, a plane marks none.
const FEW_STARTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub kind: Cell,
    pub state: Option<StateId>,
    pub is_start: bool,
    /// A letter for its top left corner.
    pub letter: Option<char>,
    pub has_passenger: bool,
    pub is_destination: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub columns: usize,
    /// Row by row from the top left.
    pub squares: Vec<Square>,
    /// What landing on each kind of cell earns, where that is written on it.
    pub rewards: Vec<(Cell, f64)>,
    /// The squares that have a wall on their right.
    pub walls: Vec<usize>,
    pub column_names: Option<Side>,
    pub row_names: Option<Side>,
    /// Whether the actions are moves. Others are written out, for one policy at a time.
    pub has_arrows: bool,
    pub caption: Option<String>,
}

/// Which of Taxi's twenty maps is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fare {
    /// A place in [`STANDS`], or `None` in the taxi.
    pub passenger: Option<usize>,
    pub destination: usize,
}

impl Square {
    const EMPTY: Self = Self {
        kind: Cell::Floor,
        state: None,
        is_start: false,
        letter: None,
        has_passenger: false,
        is_destination: false,
    };

    fn start_here(&mut self) {
        (self.is_start, self.letter) = (true, Some('S'));
    }
}

impl Fare {
    pub fn of(state: StateId) -> Self {
        let TaxiState { passenger, destination, .. } = TaxiState::decode(state.index());
        Self { passenger, destination }
    }
}

impl Map {
    /// `problem` is this very grid's, and is missing while the grid is half-finished.
    pub fn of_grid(grid: &Grid, problem: Option<&Problem>) -> Self {
        let mut squares: Vec<Square> = grid.cells.iter().map(|&kind| Square { kind, ..Square::EMPTY }).collect();
        let cells: Vec<usize> = grid.state_cells().collect();
        for (state, &index) in cells.iter().enumerate() {
            squares[index].state = Some(StateId::new(state));
        }
        let starts = match problem {
            Some(problem) => problem.mdp().start.iter().map(|(state, _)| cells[state.index()]).collect(),
            None => grid.start_cells(),
        };
        for index in starts {
            squares[index].start_here();
        }
        let wind = problem.and_then(|problem| problem.scenario().world.wind());
        let column_names = wind
            .map(|wind| Side { label: "wind, in cells upwards", names: wind.iter().map(usize::to_string).collect() });
        let rewards =
            vec![(Cell::Goal, grid.goal.value()), (Cell::Pit, grid.pit.value()), (Cell::Cliff, grid.cliff.value())];
        Self { columns: grid.width, squares, rewards, column_names, has_arrows: true, ..Self::default() }
    }

    pub fn of_taxi(Fare { passenger, destination }: Fare) -> Self {
        let square = |index: usize| {
            let (row, column) = (index / SIZE, index % SIZE);
            let stand = STANDS.iter().position(|stand| (stand.row, stand.column) == (row, column));
            Square {
                state: Some(StateId::new(TaxiState { row, column, passenger, destination }.encode())),
                letter: stand.and_then(|stand| STANDS[stand].name.to_uppercase().chars().next()),
                has_passenger: stand.is_some() && stand == passenger,
                is_destination: stand == Some(destination),
                ..Square::EMPTY
            }
        };
        let place = passenger.map_or("in the taxi".into(), |stand| format!("at {}", STANDS[stand].name));
        Self {
            columns: SIZE,
            squares: (0..SIZE * SIZE).map(square).collect(),
            walls: WALLS.iter().map(|(row, column)| row * SIZE + column).collect(),
            has_arrows: true,
            caption: Some(format!("The passenger is {place}, and is going to {}.", STANDS[destination].name)),
            ..Self::default()
        }
    }

    pub fn of_plane(Plane { squares: places, columns, rows }: Plane, problem: &Problem) -> Self {
        let (model, starts, width) = (problem.model(), &problem.mdp().start, columns.names.len());
        let mut squares = vec![Square::EMPTY; width * rows.names.len()];
        let index = |state: StateId| places[state].1 * width + places[state].0;
        for state in model.states() {
            squares[index(state)].state = Some(state);
        }
        for &(state, _) in starts.iter().filter(|_| starts.len() <= FEW_STARTS) {
            squares[index(state)].start_here();
        }
        let has_arrows = model.all_pairs().any(|pair| direction(model.action(pair)).is_some());
        Self {
            columns: width,
            squares,
            column_names: Some(columns),
            row_names: Some(rows),
            has_arrows,
            ..Self::default()
        }
    }

    pub fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    pub fn square_of(&self, state: StateId) -> Option<usize> {
        self.squares.iter().position(|square| square.state == Some(state))
    }

    /// The first state that an arrow key meets from the square `from`. Going sideways counts through the squares, which
    /// reaches a state that shares no row or column with another.
    pub fn next_state(&self, from: usize, across: isize, down: isize) -> Option<StateId> {
        let stride = across + down * self.columns as isize;
        let next = |&index: &usize| index.checked_add_signed(stride).filter(|&next| next < self.squares.len());
        std::iter::successors(Some(from), next).skip(1).find_map(|index| self.squares[index].state)
    }
}
