//! A step's results, laid out as a Q table for the model is: a row for each state and a column for each action.

use flippoint_core::analysis::{Judged, Step};
use flippoint_core::model::{Model, PairId, StateId};
use flippoint_import::TableLayout;
use pyo3::IntoPyObject;

/// Each `Vec<u8>` is floats in the machine's own order, for `numpy.frombuffer`. A state is the number of its row.
#[derive(IntoPyObject)]
pub struct Tables {
    /// For the reference, the exact-greedy and the noisy-greedy policy in turn.
    values: Vec<u8>,
    policies: Vec<u8>,
    q: Vec<u8>,
    estimates: Vec<u8>,
    gaps: Vec<u8>,
    /// The states whose noisy choice is not truly best, with what each loses, the costliest first.
    flips: Vec<(usize, f64)>,
    /// Each state's part in the noisy return less the reference's, the largest first.
    terms: Vec<(usize, f64)>,
}

impl Tables {
    pub fn new(step: &Step, model: &Model, layout: &TableLayout) -> Self {
        let mut row_of = model.per_state(0);
        for (row, state) in layout.states.iter().enumerate() {
            if let Some(state) = *state {
                row_of[state] = row;
            }
        }
        let by_pair = |missing: f64, value: &dyn Fn(PairId) -> f64| {
            let mut cells = vec![missing; layout.states.len() * layout.actions.len()];
            for pair in model.all_pairs() {
                cells[row_of[model.state_of(pair)] * layout.actions.len() + layout.columns[pair]] = value(pair);
            }
            bytes(cells)
        };
        let policies = [step.reference(), &step.exact, &step.noisy];
        let values = |judged: &Judged| {
            let value = |state: &Option<StateId>| state.map_or(0.0, |state| judged.values[state].value);
            bytes(layout.states.iter().map(value))
        };
        let shares = |judged: &Judged| {
            let mut shares = model.per_pair(0.0);
            judged.policy.iter().flat_map(|choice| choice.shares()).for_each(|(pair, share)| shares[pair] = share);
            by_pair(0.0, &|pair| shares[pair])
        };
        Self {
            values: policies.map(values).concat(),
            policies: policies.map(shares).concat(),
            q: by_pair(f64::NAN, &|pair| step.baseline.q[pair].value),
            estimates: by_pair(f64::NAN, &|pair| step.estimates.of(pair)),
            gaps: by_pair(f64::NAN, &|pair| step.baseline.gaps[pair].value),
            flips: step.account.flips.iter().map(|flip| (row_of[flip.state], flip.loss)).collect(),
            terms: step.account.terms.iter().map(|term| (row_of[term.state], term.amount)).collect(),
        }
    }
}

fn bytes(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_ne_bytes).collect()
}
