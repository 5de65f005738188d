//! The ways to get a model. Each leaves the discount for Python to set, and says whether it must.

use crate::audit::Core;
use crate::refused;
use flippoint_core::arrays::{Entry, Rewards, Shape};
use flippoint_core::format::read_pick;
use flippoint_core::scenario::Scenario;
use flippoint_core::{Problem, Result};
use flippoint_import::{Given, Imported, Kind, equal_world, read_model};
use flippoint_workbench::address::Address;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

/// Any discount below 1 makes a valid scenario, whatever the reference.
const PLACEHOLDER_GAMMA: f64 = 0.9;

fn checked(python: Python, scenario: impl FnOnce() -> Result<Scenario> + Send) -> PyResult<Core> {
    python.detach(|| Problem::new(scenario()?)).map(Core::new).map_err(refused)
}

/// The audit, whether it still needs a discount, whether the file settles the reference, and any caution about it.
#[pyfunction]
pub fn from_file(
    python: Python,
    name: &str,
    bytes: &[u8],
    start: Option<&str>,
    takes_built_in: bool,
) -> PyResult<(Core, bool, bool, Option<String>)> {
    let open = || {
        let imported = read_model(name, bytes, &Given { gamma: None, start: start.map(read_pick).transpose()? })?;
        let problem = Problem::new(Imported { needs_gamma: false, ..imported.clone() }.complete()?)?;
        let built_in = takes_built_in.then(|| equal_world(&imported, &problem)).flatten();
        let has_reference = matches!(imported.kind, Kind::Scenario | Kind::Results)
            || imported.scenario.reference != Scenario::empty().reference;
        Ok((Core::new(built_in.unwrap_or(problem)), imported.needs_gamma, has_reference, imported.caution()))
    };
    python.detach::<Result<_>, _>(open).map_err(refused)
}

#[pyfunction]
pub fn from_link(python: Python, fragment: &str) -> PyResult<Core> {
    checked(python, || Address::read(fragment).target.scenario())
}

/// The arrays are in row-major order.
#[pyfunction]
pub fn from_dense(
    python: Python,
    states: usize,
    actions: usize,
    probabilities: PyBuffer<f64>,
    rewards: PyBuffer<f64>,
    actions_first: bool,
) -> PyResult<Core> {
    let by_pair = rewards.dimensions() == 2;
    let (probabilities, rewards) = (probabilities.to_vec(python)?, rewards.to_vec(python)?);
    let rewards = if by_pair { Rewards::StateAction(&rewards) } else { Rewards::LikeProbabilities(&rewards) };
    let build =
        if actions_first { Scenario::from_dense_action_state_next } else { Scenario::from_dense_state_action_next };
    checked(python, || build(Shape { states, actions }, &probabilities, rewards, PLACEHOLDER_GAMMA))
}

/// `indices` has a row for each outcome: its state, its action and its next state. `numbers` has its probability and its
/// reward.
#[pyfunction]
pub fn from_sparse(python: Python, states: usize, indices: PyBuffer<u32>, numbers: PyBuffer<f64>) -> PyResult<Core> {
    let (indices, numbers) = (indices.to_vec(python)?, numbers.to_vec(python)?);
    let outcomes = indices.as_chunks().0.iter().zip(numbers.as_chunks().0);
    let entries = outcomes.map(|(&[state, action, next], &[probability, reward])| Entry {
        state: state as usize,
        action: action as usize,
        next: Some(next as usize),
        probability,
        reward,
    });
    checked(python, || Scenario::from_sparse(states, entries, PLACEHOLDER_GAMMA))
}
