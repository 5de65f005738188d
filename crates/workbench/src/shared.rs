//! How much of the reader's work leaves the page.

use flippoint_core::scenario::Scenario;
use serde::{Deserialize, Serialize};

/// What a link, a snippet, a scenario file or a web page carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shared {
    Everything,
}

impl Shared {
    /// That part of `scenario`.
    pub fn of(self, scenario: &Scenario) -> Scenario {
        match self {
            Self::Everything => scenario.clone(),
        }
    }
}
