//! Why an input was refused, and where.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A refusal: a sentence for the reader, and the place for an editor to mark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub message: String,
    pub place: Option<Place>,
}

/// A cell in the table of transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 0.
    pub row: usize,
    pub column: Column,
}

/// The columns of the table of transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Column {
    State,
    Action,
    Next,
    Probability,
    Reward,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None }
    }

    pub(crate) fn at(self, row: usize, column: Column) -> Self {
        Self { place: Some(Place { row, column }), ..self }
    }

    /// Puts `context` and a colon before the message.
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] from format arguments.
#[macro_export]
macro_rules! refusal {
    ($($message:tt)*) => { $crate::Error::new(format!($($message)*)) };
}
pub(crate) use crate::refusal;

/// Quotes the user's text for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}
