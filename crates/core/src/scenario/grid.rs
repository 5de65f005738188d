//! A gridworld, and the transitions that it stands for.

use super::{Name, Number, Table, Transition};
use crate::error::{quoted, refusal};
use crate::{Result, limits};
use serde::{Deserialize, Serialize};

/// What a square of the map holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Floor,
    Start,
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
    Up,
    Right,
    Down,
    Left,
}

/// A rectangular world. A move earns the reward of the cell that it lands on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    /// Row by row from the top left.
    pub cells: Vec<Cell>,
    /// The chance of going sideways instead, half to each side.
    pub slip: Number,
    pub step: Number,
    pub goal: Number,
    pub pit: Number,
    pub cliff: Number,
    /// The order of each state's actions.
    pub actions: [Move; 4],
}

impl Cell {
    /// The letter that stands for the cell in a map.
    pub fn letter(self) -> char {
        ['.', 'S', '#', 'G', 'P', 'C'][self as usize]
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

    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Goal | Self::Pit)
    }
}

impl Move {
    pub const CLOCKWISE: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    fn turned(self, quarters: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }
}

impl Grid {
    /// A grid with the default slip and rewards.
    ///
    /// # Errors
    /// If the rows differ in length, hold an unknown letter or pass the limit.
    pub fn from_map<S: AsRef<str>>(map: &[S]) -> Result<Self> {
        let width = map.first().map_or(0, |row| row.as_ref().chars().count());
        limits::GRID_CELLS.check(width.saturating_mul(map.len()))?;
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(map) {
            if width == 0 || row.as_ref().chars().count() != width {
                return Err(refusal!("The rows of the map must be equally long and not empty; see row {number}."));
            }
            for letter in row.as_ref().chars() {
                cells.push(Cell::from_letter(letter).ok_or_else(|| {
                    refusal!("Row {number} of the map has {}. Use . S # G P or C.", quoted(&letter.to_string()))
                })?);
            }
        }
        let (slip, step, goal, pit, cliff) = (0.into(), 0.into(), 1.into(), (-1).into(), (-100).into());
        Ok(Self { width: width.max(1), cells, slip, step, goal, pit, cliff, actions: Move::CLOCKWISE })
    }

    /// The text map, one string a row.
    pub fn map(&self) -> Vec<String> {
        self.cells.chunks(self.width).map(|row| row.iter().map(|cell| cell.letter()).collect()).collect()
    }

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
            return Err(refusal!("The slip is a probability, so it must be from 0 to 1, not {}.", self.slip));
        }
        let numbers = [self.slip.complement(), self.slip.value() / 2.0].map(|chance| {
            Number::simple_fraction(chance)
                .filter(|_| self.slip.fraction().is_some())
                .unwrap_or(Number::clamped(chance))
        });
        Ok(numbers.into())
    }

    /// The same world, row by row.
    ///
    /// # Errors
    /// If the slip is no probability, an action is listed twice, or the world is empty or past the limits.
    pub fn table(&self) -> Result<Table> {
        limits::STATES.check(self.state_cells().count())?;
        if Move::CLOCKWISE.iter().any(|direction| !self.actions.contains(direction)) {
            return Err(refusal!("A grid's actions must be up, right, down and left, each once, in any order."));
        }
        let starts = self.start_cells();
        if starts.is_empty() {
            return Err(refusal!("The grid needs at least one floor or start cell."));
        }
        let (straight, side) = self.chances()?;
        let names: Vec<Name> = (0..self.cells.len()).map(|index| self.name(index)).collect();
        let actions = self.actions.map(|action| (action, Name::from(action.name())));
        let mut transitions = Vec::new();
        for index in self.state_cells() {
            for (action, action_name) in &actions {
                for (quarters, chance) in [(0, &straight), (1, &side), (3, &side)] {
                    let landing = [self.neighbour(index, action.turned(quarters))];
                    let (nexts, reward) = match self.cells[landing[0]] {
                        Cell::Goal => (&landing[..], &self.goal),
                        Cell::Pit => (&landing[..], &self.pit),
                        Cell::Cliff => (&starts[..], &self.cliff),
                        _ => (&landing[..], &self.step),
                    };
                    let shared = Number::clamped(chance.value() / nexts.len() as f64);
                    transitions.extend(nexts.iter().filter(|_| chance.value() > 0.0).map(|&next| Transition {
                        state: names[index].clone(),
                        action: action_name.clone(),
                        next: Some(names[next].clone()),
                        probability: if nexts.len() == 1 { chance } else { &shared }.clone(),
                        reward: reward.clone(),
                    }));
                }
            }
            limits::ROWS.check(transitions.len())?;
        }
        let terminal = names.into_iter().zip(&self.cells).filter(|(_, cell)| cell.is_terminal()).map(|(name, _)| name);
        Ok(Table { transitions, terminal: terminal.collect() })
    }
}
