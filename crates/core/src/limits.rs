//! The stated limits. Each is checked before the work or memory that it guards is spent.

use crate::Result;
use crate::error::{quoted, refusal};
use crate::readable::count;

/// The most that is accepted of one thing.
///
/// # Examples
/// ```
/// use flippoint_core::{ErrorKind, limits};
///
/// assert!(limits::STATES.check(10_000).is_ok());
/// assert_eq!(limits::STATES.check(10_001).unwrap_err().kind(), ErrorKind::Limit);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count that is accepted.
    pub most: usize,
    what: &'static str,
}

/// States in a model, not counting terminals.
pub const STATES: Limit = Limit { most: 10_000, what: "states" };
/// Actions in one state.
pub const ACTIONS: Limit = Limit { most: 256, what: "actions in a state" };
/// Rows of transitions, and items in any list of a file.
pub const ROWS: Limit = Limit { most: 4_000_000, what: "rows" };
/// Rows of a named world that is turned into a table.
pub const WRITTEN_OUT: Limit = Limit { most: 200_000, what: "rows for a world that is turned into a table" };
/// Draws of noise.
pub const TRIALS: Limit = Limit { most: 10_000_000, what: "trials" };
/// Sweeps of an estimator.
pub const SWEEPS: Limit = Limit { most: 1_000_000, what: "sweeps" };
/// Rollouts for each action, and episodes in a training run.
pub const EPISODES: Limit = Limit { most: 1_000_000, what: "episodes" };
/// Tables in a scenario's `runs`.
pub const TABLES: Limit = Limit { most: 10_000, what: "tables of estimates" };
/// Training runs.
pub const RUNS: Limit = Limit { most: 10_000, what: "training runs" };
/// Checkpoints in all training runs together.
pub const CHECKPOINTS: Limit = Limit { most: 1_000_000, what: "checkpoints in all runs" };
/// Steps in one episode of training.
pub const EPISODE_STEPS: Limit = Limit { most: 1_000_000, what: "steps in an episode" };
/// Runs times episodes times the longest episode, in millions.
pub const TRAINING: Limit = Limit { most: 100_000, what: "million possible steps (runs × episodes × max_steps)" };
/// Cells in a grid, walls included.
pub const GRID_CELLS: Limit = Limit { most: 250_000, what: "cells in a grid" };
/// Steps in a course.
pub const STEPS: Limit = Limit { most: 200, what: "steps in a course" };
/// Choices in a question.
pub const CHOICES: Limit = Limit { most: 10, what: "choices in a question" };
/// Characters in one piece of Markdown.
pub const TEXT: Limit = Limit { most: 20_000, what: "characters in a text" };
/// States in a model that is proved in fractions.
pub const PROOF_STATES: usize = 150;
/// Rows of such a model.
pub const PROOF_ROWS: usize = 20_000;
/// Digits in the common denominator of a policy's values, or of an estimator's, by a bound that comes before the work.
pub const PROOF_DIGITS: usize = 1_500;
/// Characters in a name.
pub const NAME_LENGTH: usize = 200;
/// Bytes in a file or an unpacked link.
pub const FILE_BYTES: usize = 256 << 20;
/// The absolute value of a number.
pub const NUMBER_SIZE: f64 = 1e15;

impl Limit {
    /// Checks a count.
    ///
    /// # Errors
    /// Names the limit if `found` is past it.
    pub fn check(self, found: usize) -> Result<()> {
        if found <= self.most { Ok(()) } else { Err(self.passed()) }
    }

    #[cold]
    fn passed(self) -> crate::Error {
        refusal!(Limit, "The limit is {} {}, and this has more.", count(self.most), self.what)
    }
}

/// Checks the size of a file or an unpacked link.
///
/// # Errors
/// If it is past [`FILE_BYTES`].
pub fn check_file_size(bytes: usize) -> Result<()> {
    if bytes <= FILE_BYTES { Ok(()) } else { Err(file_too_large()) }
}

pub(crate) fn file_too_large() -> crate::Error {
    refusal!(Limit, "The limit is 256 MB for a file or an unpacked link, and this is larger.")
}

/// Checks the name of a state or an action.
///
/// # Errors
/// If it is empty or longer than [`NAME_LENGTH`].
pub fn check_name(name: &str) -> Result<()> {
    if name.is_empty() {
        Err(refusal!(Missing, "A name cannot be empty."))
    } else if name.len() > NAME_LENGTH && name.chars().nth(NAME_LENGTH).is_some() {
        Err(refusal!(Limit, "The limit is {NAME_LENGTH} characters for a name, and {} is longer.", quoted(name)))
    } else {
        Ok(())
    }
}

/// Checks a piece of Markdown, such as the text of a step.
///
/// # Errors
/// If it is longer than [`TEXT`] allows.
pub fn check_text(text: &str) -> Result<()> {
    TEXT.check(text.chars().take(TEXT.most + 1).count())
}
