//! The start, the reference and the perturbation from arrays, which are laid out as a Q table is.

use flippoint_core::model::{Model, StateId};
use flippoint_core::scenario::{ByAction, Name, Named, Number, Pick, Reference, Scenario};
use flippoint_core::{Error, Result, quoted};
use flippoint_import::TableLayout;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use std::sync::Arc;

/// Each is flat, and Python has checked its shape.
pub struct Arrays {
    start: Option<Vec<f64>>,
    reference: Option<Vec<f64>>,
    perturbation: Option<Vec<f64>>,
}

impl Arrays {
    pub fn read(python: Python, buffers: [Option<PyBuffer<f64>>; 3]) -> PyResult<Option<Self>> {
        if buffers.iter().all(Option::is_none) {
            return Ok(None);
        }
        let [start, reference, perturbation] =
            buffers.map(|buffer| buffer.map(|cells| cells.to_vec(python)).transpose());
        Ok(Some(Self { start: start?, reference: reference?, perturbation: perturbation? }))
    }

    pub fn apply(&self, scenario: &mut Scenario, model: &Model, layout: &TableLayout) -> Result<()> {
        if let Some(shares) = &self.start {
            let shares = not_zero(layout.names.iter().zip(shares.iter().copied()), "state");
            scenario.start = Some(Arc::new(pick(shares.map_err(|error| error.within("The start"))?)));
        }
        if let Some(shares) = &self.reference {
            let choices = by_action(shares, model, layout)?.into_iter().map(|(state, shares)| (state, pick(shares)));
            scenario.reference = Reference::Given(Arc::new(choices.collect()));
        }
        if let Some(shifts) = &self.perturbation {
            let mut shifts = by_action(shifts, model, layout)?;
            shifts.retain(|_, own| !own.is_empty());
            scenario.perturbation = Arc::new(shifts);
        }
        Ok(())
    }
}

/// Cells for terminals, and for actions that a state lacks, are not read.
fn by_action(cells: &[f64], model: &Model, layout: &TableLayout) -> Result<ByAction> {
    let row = |state: StateId, cells: &[f64]| {
        let (name, own) =
            (model.name(state), model.pairs(state).map(|pair| (model.action(pair), cells[layout.columns[pair]])));
        let within = |error: Error| Error::new(format!("State {}, {error}", quoted(name)));
        Ok((name.clone(), not_zero(own, "action").map_err(within)?))
    };
    let rows = layout.states.iter().zip(cells.chunks(layout.actions.len()));
    rows.filter_map(|(state, cells)| Some(row((*state)?, cells))).collect()
}

fn not_zero<'a>(numbers: impl Iterator<Item = (&'a Name, f64)>, noun: &str) -> Result<Named<Number>> {
    let checked = |(name, value): (&Name, f64)| {
        Ok((name.clone(), Number::new(value).map_err(|error| error.within(format!("{noun} {}", quoted(name))))?))
    };
    numbers.filter(|&(_, value)| value != 0.0).map(checked).collect()
}

fn pick(shares: Named<Number>) -> Pick {
    match shares.first() {
        Some((only, share)) if shares.len() == 1 && share.value() == 1.0 => Pick::One(only.clone()),
        _ => Pick::Mix(shares),
    }
}
