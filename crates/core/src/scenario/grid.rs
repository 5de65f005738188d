//! A gridworld, and the transitions that it stands for.

use super::{Name, Number, RowBuilder, Table};
use crate::error::{quoted, refusal};
use crate::{Result, limits};
use serde::{Deserialize, Serialize};

/// What a square of the map holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An ordinary state.
    Floor,
    /// A state in which episodes begin.
    Start,
    /// Cannot be entered.
    Wall,
    /// Ends the episode.
    Goal,
    /// Ends the episode.
    Pit,
    /// Sends the agent back to the start.
    Cliff,
}

/// The four actions of every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
}

/// A rectangular world. A move earns the reward of the cell that it lands on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of columns, at least 1.
    pub width: usize,
    /// Row by row from the top left.
    pub cells: Vec<Cell>,
    /// The chance of going sideways instead, half to each side.
    pub slip: Number,
    /// The reward for landing on floor or a start.
    pub step: Number,
    /// The reward for landing on a goal.
    pub goal: Number,
    /// The reward for landing in a pit.
    pub pit: Number,
    /// The reward for stepping off a cliff.
    pub cliff: Number,
    /// The order of each state's actions.
    pub actions: [Move; 4],
}

impl Cell {
    /// The letter that stands for the cell in a map.
    pub fn letter(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Start => 'S',
            Self::Wall => '#',
            Self::Goal => 'G',
            Self::Pit => 'P',
            Self::Cliff => 'C',
        }
    }

    fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            '.' | 'F' => Self::Floor,
            'S' => Self::Start,
            '#' => Self::Wall,
            'G' => Self::Goal,
            'P' | 'H' => Self::Pit,
            'C' => Self::Cliff,
            _ => return None,
        })
    }

    /// Whether the agent acts here.
    pub fn is_state(self) -> bool {
        matches!(self, Self::Floor | Self::Start)
    }

    /// Whether landing here ends the episode.
    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Goal | Self::Pit)
    }
}

impl Move {
    /// The default order of a grid's actions.
    pub const CLOCKWISE: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The name of the action.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
        }
    }

    /// How many rows down and columns to the right it goes.
    pub(super) fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }

    /// The moves that this one can slip into: to its right, then to its left.
    pub(super) fn sides(self) -> [Self; 2] {
        match self {
            Self::Up => [Self::Right, Self::Left],
            Self::Right => [Self::Down, Self::Up],
            Self::Down => [Self::Left, Self::Right],
            Self::Left => [Self::Up, Self::Down],
        }
    }
}

impl Grid {
    /// A grid with the default slip and rewards.
    ///
    /// # Errors
    /// If the rows differ in length, hold an unknown letter or pass the limit.
    ///
    /// # Examples
    /// ```
    /// let grid = flippoint_core::scenario::Grid::from_map(&["S.#", "..G"])?;
    /// assert_eq!([grid.width, grid.height(), grid.state_cells().count()], [3, 2, 4]);
    /// assert_eq!(grid.table()?.terminal, ["r1c2".into()]);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn from_map<S: AsRef<str>>(map: &[S]) -> Result<Self> {
        let width = map.first().map_or(0, |row| row.as_ref().chars().count());
        limits::GRID_CELLS.check(width.saturating_mul(map.len()))?;
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(map) {
            if width == 0 || row.as_ref().chars().count() != width {
                return Err(refusal!(
                    Shape,
                    "The rows of the map must be equally long and not empty; see row {number}."
                ));
            }
            for letter in row.as_ref().chars() {
                cells.push(Cell::from_letter(letter).ok_or_else(|| {
                    refusal!(Syntax, "Row {number} of the map has {}. Use . S # G P or C.", quoted(&letter.to_string()))
                })?);
            }
        }
        Ok(Self {
            width: width.max(1),
            cells,
            slip: 0.into(),
            step: 0.into(),
            goal: 1.into(),
            pit: (-1).into(),
            cliff: (-100).into(),
            actions: Move::CLOCKWISE,
        })
    }

    /// The text map, one string a row.
    pub fn map(&self) -> Vec<String> {
        self.cells.chunks(self.width).map(|row| row.iter().map(|cell| cell.letter()).collect()).collect()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The name of the cell at `index`: `r0c0` is the top left.
    pub fn name(&self, index: usize) -> Name {
        format!("r{}c{}", index / self.width, index % self.width).into()
    }

    /// The index of each state's cell, in the order of the states.
    pub fn state_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&index| self.cells[index].is_state())
    }

    /// The cells marked as the start, or else the first state's.
    pub fn start_cells(&self) -> Vec<usize> {
        let marked: Vec<usize> = self.state_cells().filter(|&index| self.cells[index] == Cell::Start).collect();
        if marked.is_empty() { self.state_cells().take(1).collect() } else { marked }
    }

    pub(super) fn terminals(&self) -> Vec<Name> {
        (0..self.cells.len()).filter(|&index| self.cells[index].is_terminal()).map(|index| self.name(index)).collect()
    }

    /// Where `direction` leads from `index`. Walls and edges leave the agent in place.
    fn neighbour(&self, index: usize, direction: Move) -> usize {
        let next = match direction {
            Move::Up => index.checked_sub(self.width),
            Move::Down => Some(index + self.width).filter(|&next| next < self.cells.len()),
            Move::Left => (!index.is_multiple_of(self.width)).then(|| index - 1),
            Move::Right => Some(index + 1).filter(|next| !next.is_multiple_of(self.width)),
        };
        next.filter(|&next| self.cells[next] != Cell::Wall).unwrap_or(index)
    }

    /// The chances of going straight on and to each side. A slip typed as a fraction gives fractions.
    fn chances(&self) -> Result<(Number, Number)> {
        if !(0.0..=1.0).contains(&self.slip.value()) {
            return Err(refusal!(
                OutOfRange,
                "The slip is a probability, so it must be from 0 to 1, not {}.",
                self.slip
            ));
        }
        Ok((self.slip.rest(), self.slip.half()))
    }

    /// The same world, row by row.
    ///
    /// # Errors
    /// If the slip is no probability, an action is listed twice, or the world is empty or past the limits.
    pub fn table(&self) -> Result<Table> {
        limits::STATES.check(self.state_cells().count())?;
        if Move::CLOCKWISE.iter().any(|direction| !self.actions.contains(direction)) {
            return Err(refusal!(
                Duplicate,
                "A grid's actions must be up, right, down and left, each once, in any order."
            ));
        }
        let starts = self.start_cells();
        if starts.is_empty() {
            return Err(refusal!(Missing, "The grid needs at least one floor or start cell."));
        }
        let (straight, side) = self.chances()?;
        let mut rows = RowBuilder::default();
        let names: Vec<u32> = (0..self.cells.len()).map(|index| rows.number(&self.name(index))).collect();
        let actions = self.actions.map(|action| (action, rows.number(&action.name().into())));
        for index in self.state_cells() {
            for (action, action_name) in &actions {
                let [right, left] = action.sides();
                for (direction, chance) in [(*action, &straight), (right, &side), (left, &side)] {
                    if chance.value() == 0.0 {
                        continue;
                    }
                    let landing = [self.neighbour(index, direction)];
                    let (nexts, reward) = match self.cells[landing[0]] {
                        Cell::Goal => (&landing[..], &self.goal),
                        Cell::Pit => (&landing[..], &self.pit),
                        Cell::Cliff => (&starts[..], &self.cliff),
                        _ => (&landing[..], &self.step),
                    };
                    let probability = match nexts.len() {
                        1 => chance.clone(),
                        count => chance.over(&Number::clamped(count as f64)),
                    };
                    for &next in nexts {
                        rows.push([names[index], *action_name], Some(names[next]), &probability, reward);
                    }
                }
            }
            limits::ROWS.check(rows.len())?;
        }
        Ok(Table { transitions: rows.finish(), terminal: self.terminals() })
    }
}
