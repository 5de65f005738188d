//! The stated limits. Each is checked before the work or memory that it guards is spent.

use crate::Result;
use crate::error::{quoted, refusal};
use crate::readable::count;

/// The most that is accepted of one thing.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

pub const STATES: Limit = Limit { most: 10_000, what: "states" };
pub const ACTIONS: Limit = Limit { most: 256, what: "actions in a state" };
pub const ROWS: Limit = Limit { most: 4_000_000, what: "rows" };
pub const TRIALS: Limit = Limit { most: 10_000_000, what: "trials" };
pub const SWEEPS: Limit = Limit { most: 1_000_000, what: "sweeps" };
pub const EPISODES: Limit = Limit { most: 1_000_000, what: "episodes" };
pub const TABLES: Limit = Limit { most: 1_000, what: "tables of estimates" };
pub const GRID_CELLS: Limit = Limit { most: 250_000, what: "cells in a grid" };
pub const NAME_LENGTH: usize = 200;
pub const FILE_BYTES: usize = 256 << 20;
pub const NUMBER_SIZE: f64 = 1e15;

impl Limit {
    /// # Errors
    /// Names the limit if `found` is past it.
    pub fn check(self, found: usize) -> Result<()> {
        if found <= self.most { Ok(()) } else { Err(self.passed()) }
    }

    #[cold]
    fn passed(self) -> crate::Error {
        refusal!("The limit is {} {}, and this has more.", count(self.most), self.what)
    }
}

/// # Errors
/// If a file or an unpacked link is too large.
pub fn check_file_size(bytes: usize) -> Result<()> {
    if bytes <= FILE_BYTES {
        Ok(())
    } else {
        Err(refusal!("The limit is 256 MB for a file or an unpacked link, and this is larger."))
    }
}

/// # Errors
/// If the name of a state or an action is empty or too long.
pub fn check_name(name: &str) -> Result<()> {
    if name.is_empty() {
        Err(refusal!("A name cannot be empty."))
    } else if name.len() > NAME_LENGTH && name.chars().nth(NAME_LENGTH).is_some() {
        Err(refusal!("The limit is {NAME_LENGTH} characters for a name, and {} is longer.", quoted(name)))
    } else {
        Ok(())
    }
}
