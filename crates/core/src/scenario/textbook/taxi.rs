//! Taxi: Dietterich, Hierarchical reinforcement learning with the MAXQ value function decomposition, 2000.
//!
//! The numbers of the states, the order of the actions and the rules for a drop-off and for rain are Gymnasium's.

use super::{Action, Branch, Definition, Parameter, Rules, numbered};
use crate::scenario::{Move, Name, Number};

/// The number of rows, and of columns.
pub const SIZE: usize = 5;
/// Where passengers wait and are taken.
pub const STANDS: [Stand; 4] = [
    Stand { name: "red", row: 0, column: 0 },
    Stand { name: "green", row: 0, column: 4 },
    Stand { name: "yellow", row: 4, column: 0 },
    Stand { name: "blue", row: 4, column: 3 },
];
/// The row and the column of each cell that has a wall on its right.
pub const WALLS: [(usize, usize); 6] = [(0, 1), (1, 1), (3, 0), (3, 2), (4, 0), (4, 2)];
/// The first four actions. The other two are `pickup` and `dropoff`.
pub const MOVES: [(&str, Move); 4] =
    [("south", Move::Down), ("north", Move::Up), ("east", Move::Right), ("west", Move::Left)];

/// A passenger is at a stand or in the taxi.
const PLACES: usize = STANDS.len() + 1;
const STATES: usize = SIZE * SIZE * PLACES * STANDS.len();
const STEP: i32 = -1;
const MISTAKE: i32 = -10;
const DELIVERY: i32 = 20;

const SLIP: Parameter = Parameter::probability("slip", "Chance of skidding", 0.0);

pub(super) const DEFINITION: Definition = Definition {
    name: "taxi",
    parameters: &[SLIP],
    rules: |world| {
        let slip = world.value(&SLIP);
        Box::new(Taxi { straight: slip.rest(), each_side: slip.half() })
    },
};

/// One of the four marked cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stand {
    /// Its colour, whose first letter marks it on the map.
    pub name: &'static str,
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
}

/// What a state's number stands for. That number is both its name and its index in the model.
///
/// # Examples
/// ```
/// use flippoint_core::scenario::textbook::taxi::TaxiState;
///
/// let state = TaxiState { row: 3, column: 1, passenger: Some(2), destination: 0 };
/// assert_eq!((state.encode(), TaxiState::decode(328)), (328, state));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaxiState {
    /// The taxi's row, from 0 at the top.
    pub row: usize,
    /// The taxi's column, from 0 at the left.
    pub column: usize,
    /// The passenger's place in [`STANDS`], or `None` in the taxi.
    pub passenger: Option<usize>,
    /// The destination's place in [`STANDS`].
    pub destination: usize,
}

impl TaxiState {
    /// The state with this number, which must be below 500.
    pub fn decode(number: usize) -> Self {
        let (rest, destination) = (number / STANDS.len(), number % STANDS.len());
        let (cell, place) = (rest / PLACES, rest % PLACES);
        Self { row: cell / SIZE, column: cell % SIZE, passenger: (place < STANDS.len()).then_some(place), destination }
    }

    /// The number of this state.
    pub fn encode(self) -> usize {
        let (cell, place) = (self.row * SIZE + self.column, self.passenger.unwrap_or(STANDS.len()));
        (cell * PLACES + place) * STANDS.len() + self.destination
    }

    /// The stand that the taxi is at.
    fn stand(self) -> Option<usize> {
        STANDS.iter().position(|stand| (stand.row, stand.column) == (self.row, self.column))
    }

    /// Walls and edges leave the taxi in place.
    fn moved(self, direction: Move) -> Self {
        let (down, across) = direction.offset();
        let step = |from: usize, by| from.saturating_add_signed(by).min(SIZE - 1);
        let (row, column) = (step(self.row, down), step(self.column, across));
        let is_walled = column != self.column && WALLS.contains(&(row, column.min(self.column)));
        if is_walled { self } else { Self { row, column, ..self } }
    }

    fn pickup(self) -> Action {
        let is_waiting_here = self.passenger.is_some() && self.passenger == self.stand();
        let (next, reward) = if is_waiting_here { (Self { passenger: None, ..self }, STEP) } else { (self, MISTAKE) };
        Action::certain("pickup", Some(next.encode()), &reward.into())
    }

    fn dropoff(self) -> Action {
        let (next, reward) = match self.stand().filter(|_| self.passenger.is_none()) {
            Some(stand) if stand == self.destination => (None, DELIVERY),
            Some(stand) => (Some(Self { passenger: Some(stand), ..self }), STEP),
            None => (Some(self), MISTAKE),
        };
        Action::certain("dropoff", next.map(Self::encode), &reward.into())
    }
}

struct Taxi {
    straight: Number,
    each_side: Number,
}

impl Taxi {
    /// A taxi that is blocked does not skid.
    fn drive(&self, state: TaxiState, name: &str, direction: Move) -> Action {
        if state.moved(direction) == state {
            return Action::certain(name, Some(state.encode()), &STEP.into());
        }
        let [right, left] = direction.sides();
        let ways = [(direction, &self.straight), (left, &self.each_side), (right, &self.each_side)];
        Action::new(name, ways.map(|(way, chance)| Branch::to(state.moved(way).encode(), chance, &STEP.into())).into())
    }
}

impl Rules for Taxi {
    fn states(&self) -> Vec<Name> {
        numbered(0..STATES)
    }

    fn start(&self) -> Vec<usize> {
        let has_a_fare = |state: TaxiState| state.passenger.is_some_and(|stand| stand != state.destination);
        (0..STATES).filter(|&state| has_a_fare(TaxiState::decode(state))).collect()
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        let state = TaxiState::decode(state);
        let moves = MOVES.into_iter().map(|(name, direction)| self.drive(state, name, direction));
        moves.chain([state.pickup(), state.dropoff()]).collect()
    }
}
