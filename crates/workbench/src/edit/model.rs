//! Edits to the model.

use flippoint_core::scenario::Scenario;
use flippoint_core::{Column, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum ModelEdit {
    SetCell { row: usize, column: Column, text: String },
}

impl ModelEdit {
    pub(super) fn apply(&self, scenario: &Scenario) -> Result<Scenario> {
        let Self::SetCell { row, column, text } = self;
        scenario.set_cell(*row, *column, text)
    }
}
