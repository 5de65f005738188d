//! Why an input was refused, and where.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A refusal: a kind for a program, a sentence for the reader, and the place for an editor to mark.
///
/// # Examples
/// ```
/// use flippoint_core::{Column, ErrorKind, Place, format::read_scenario};
///
/// let text = r#"{"version": 1, "gamma": 0.9, "transitions": [["s", "a", null, 1, "ten"]]}"#;
/// let error = read_scenario(text).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Syntax);
/// assert_eq!(error.place, Some(Place { row: 0, column: Column::Reward }));
/// assert!(error.message.contains("“ten” is not a number"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    kind: ErrorKind,
    /// What is wrong, in whole sentences. The wording may change between releases.
    pub message: String,
    /// The cell at fault, if the fault lies in the table of transitions.
    pub place: Option<Place>,
}

/// What sort of fault an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is damaged, or not written as its format requires.
    Syntax,
    /// A file or a link is of a version that this release does not read.
    Version,
    /// One of the [limits](crate::limits) is passed.
    Limit,
    /// A key, a state or an action is named that does not exist.
    UnknownName,
    /// A key, a state or an action is given twice, or a name is taken.
    Duplicate,
    /// Something that is required is left out.
    Missing,
    /// A table or an array has a size that does not fit.
    Shape,
    /// Probabilities are negative or do not sum to 1.
    Distribution,
    /// A number lies outside its range, such as a discount above 1.
    OutOfRange,
    /// At discount 1, a value that must be finite is not.
    Unbounded,
    /// The input can be read in more than one way.
    Ambiguous,
    /// The input holds nothing of the sort that was looked for.
    Unrecognised,
    /// None of the others.
    Other,
}

/// A cell in the table of transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 0.
    pub row: usize,
    /// The cell of that row.
    pub column: Column,
}

/// The columns of the table of transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Column {
    /// The state in which the action is taken.
    State,
    /// The action.
    Action,
    /// The next state.
    Next,
    /// The probability of this outcome.
    Probability,
    /// The reward of this outcome.
    Reward,
}

/// A value, or the [`Error`] that refuses its input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error of kind [`ErrorKind::Other`], with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Other, message: message.into(), place: None }
    }

    /// What sort of fault this is. Match on this, never on the message.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error as one of `kind`.
    #[must_use]
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn at(self, row: usize, column: Column) -> Self {
        Self { place: Some(Place { row, column }), ..self }
    }

    /// Puts `context` and a colon before the message, and keeps the kind and the place.
    ///
    /// # Examples
    /// ```
    /// let error = flippoint_core::Error::new("The cell is empty.").within("Line 3");
    /// assert_eq!(error.message, "Line 3: The cell is empty.");
    /// ```
    #[must_use]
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

/// Builds an [`Error`] from the name of an [`ErrorKind`] and format arguments. With no name, the kind is `Other`.
///
/// # Examples
/// ```
/// use flippoint_core::{ErrorKind, refusal};
///
/// let error = refusal!(OutOfRange, "A share cannot be {}.", 1.5);
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// ```
#[macro_export]
macro_rules! refusal {
    ($kind:ident, $($message:tt)+) => { $crate::Error::new(format!($($message)+)).with_kind($crate::ErrorKind::$kind) };
    ($($message:tt)+) => { $crate::Error::new(format!($($message)+)) };
}
pub(crate) use crate::refusal;

/// Quotes the user's text for a message, cut short after 60 characters.
///
/// # Examples
/// ```
/// assert_eq!(flippoint_core::quoted("desk"), "“desk”");
/// ```
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}
