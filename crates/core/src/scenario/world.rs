//! The three ways to give a world, and what can be asked of each without building its model.

use super::textbook::{Kind, Textbook};
use super::{Grid, Name, Table};

/// The states, actions and outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum World {
    /// Given row by row.
    Table(Table),
    /// Given as a map.
    Grid(Grid),
    /// Given by name.
    Textbook(Textbook),
}

impl World {
    /// Which of the named worlds this is, if it is one.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Textbook(textbook) => Some(textbook.kind()),
            Self::Table(_) | Self::Grid(_) => None,
        }
    }

    /// The map, if the states and actions are a grid's. The windy world has one, although its moves are its own.
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Table(_) => None,
            Self::Grid(grid) => Some(grid),
            Self::Textbook(textbook) => textbook.grid(),
        }
    }

    /// In the windy world, how many cells the wind of each column blows the agent up.
    pub fn wind(&self) -> Option<Vec<usize>> {
        match self {
            Self::Textbook(textbook) => textbook.wind(),
            Self::Table(_) | Self::Grid(_) => None,
        }
    }

    /// The states in which episodes begin, equally often, where the scenario has no start of its own.
    pub fn start(&self) -> Vec<Name> {
        match self {
            Self::Table(table) => table.transitions.iter().take(1).map(|row| row.state).collect(),
            Self::Grid(grid) => grid.start_cells().into_iter().map(|cell| grid.name(cell)).collect(),
            Self::Textbook(textbook) => {
                let rules = textbook.rules();
                let names = rules.states();
                rules.start().into_iter().map(|state| names[state].clone()).collect()
            }
        }
    }

    /// The names that end the episode.
    pub fn terminals(&self) -> Vec<Name> {
        match self {
            Self::Table(table) => table.terminal.clone(),
            Self::Grid(grid) => grid.terminals(),
            Self::Textbook(textbook) => textbook.rules().terminals(),
        }
    }
}
