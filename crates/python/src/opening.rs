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

/// A matrix in compressed rows: where each row begins, then the column and the chance of each entry. `pairs` has each row's
/// state and action. A reward of minus infinity marks an action that its state lacks.
#[pyfunction]
pub fn from_sparse(
    python: Python,
    states: usize,
    matrix: (PyBuffer<u32>, PyBuffer<u32>, PyBuffer<f64>),
    pairs: PyBuffer<u32>,
    rewards: PyBuffer<f64>,
) -> PyResult<Core> {
    let (starts, nexts, chances) = (matrix.0.to_vec(python)?, matrix.1.to_vec(python)?, matrix.2.to_vec(python)?);
    let (pairs, rewards) = (pairs.to_vec(python)?, rewards.to_vec(python)?);
    let mut entries = Vec::with_capacity(nexts.len());
    for ((range, &[state, action]), &reward) in starts.windows(2).zip(pairs.as_chunks().0).zip(&rewards) {
        // A row with no entry gets one of 0, so that the core refuses its sum and the action does not just vanish.
        let empty = Entry { state: state as usize, action: action as usize, next: None, probability: 0.0, reward };
        let entry = |place: usize| Entry { next: Some(nexts[place] as usize), probability: chances[place], ..empty };
        match range[0] as usize..range[1] as usize {
            _ if reward == f64::NEG_INFINITY => {}
            places if places.is_empty() => entries.push(empty),
            places => entries.extend(places.map(entry)),
        }
    }
    checked(python, || Scenario::from_sparse(states, entries, PLACEHOLDER_GAMMA))
}
