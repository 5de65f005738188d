//! A system's matrix, as iteration needs it.

use super::chain::Chain;
use super::system::{OUTSIDE, System};
use super::vectors::{add_times, row_times, two_dots};
use crate::model::{Row, StateId};

/// Rows up to this long, on average, are swept in place.
const SHORT_ROWS: usize = 32;

/// The memory that an [`Operator`] keeps between systems.
#[derive(Default)]
pub(super) struct Storage {
    ends: Vec<u32>,
    places: Vec<u32>,
    weights: Vec<f64>,
    /// The vector being multiplied, by state.
    spread: Vec<f64>,
    later: Vec<f64>,
}

/// Multiplies by I − γP, a limited number of times.
///
/// With short rows it applies (I − L)⁻¹(I − γP) instead, where L is the lower triangle of γP. That is one Gauss–Seidel
/// sweep: no dearer than the product, and good for half as many iterations. Long rows are read where they lie.
pub(super) struct Operator<'a> {
    states: &'a [StateId],
    long_rows: Vec<Row<'a>>,
    gamma: f64,
    storage: &'a mut Storage,
    pub budget: usize,
    /// A vector of ones, and its product, which needs no multiplying.
    pub ones: Vec<f64>,
    pub leaks: Vec<f64>,
}

impl<'a> Operator<'a> {
    pub fn new(system: &'a System, chain: &'a Chain, gamma: f64, storage: &'a mut Storage, budget: usize) -> Self {
        let Storage { ends, places, weights, spread, .. } = storage;
        let rows = system.states.iter().map(|&state| chain.row(state));
        let mut long_rows = Vec::new();
        if system.entry_count > SHORT_ROWS * system.states.len() {
            long_rows.extend(rows);
            spread.clear();
            spread.resize(system.place.len(), 0.0);
        } else {
            ends.clear();
            places.clear();
            weights.clear();
            for row in rows {
                for (next, probability) in row.entries() {
                    if system.place[next] != OUTSIDE {
                        places.push(system.place[next]);
                        weights.push(gamma * probability);
                    }
                }
                ends.push(places.len() as u32);
            }
        }
        let ones = vec![1.0; system.states.len()];
        let operator = Self { states: &system.states, long_rows, gamma, storage, budget, ones, leaks: Vec::new() };
        Self { leaks: operator.right_side(system.equations.iter().map(|equation| equation.leak).collect()), ..operator }
    }

    /// The right-hand side that goes with this operator. A residual of it is at least half that of `known`.
    pub fn right_side(&self, known: Vec<f64>) -> Vec<f64> {
        let mut swept = vec![0.0; known.len()];
        if self.long_rows.is_empty() {
            self.sweep(&mut swept, |place| known[place]);
            return swept;
        }
        known
    }

    pub fn apply(&mut self, vector: &[f64], product: &mut [f64]) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        let mut later = std::mem::take(&mut self.storage.later);
        vector.clone_into(&mut later);
        product.copy_from_slice(vector);
        if self.long_rows.is_empty() {
            self.sweep(&mut later, |_| 0.0);
            add_times(product, &later, -1.0);
        } else {
            self.multiply(vector, &mut later);
            add_times(product, &later, -self.gamma);
        }
        self.storage.later = later;
        Some(())
    }

    #[inline(always)]
    fn sweep(&self, vector: &mut [f64], known: impl Fn(usize) -> f64) {
        let Storage { ends, places, weights, .. } = &*self.storage;
        let mut from = 0;
        let weights = &weights[..places.len()];
        for (place, &to) in ends[..vector.len()].iter().enumerate() {
            let mut sum = known(place);
            while from < to as usize {
                sum += weights[from] * vector[places[from] as usize];
                from += 1;
            }
            vector[place] = sum;
        }
    }

    fn multiply(&mut self, vector: &[f64], product: &mut [f64]) {
        let spread = &mut self.storage.spread[..];
        for (&state, &entry) in self.states.iter().zip(vector) {
            spread[state.index()] = entry;
        }
        for (rows, products) in self.long_rows.chunks(2).zip(product.chunks_mut(2)) {
            match (rows, products) {
                ([a, b], [first, second]) if a.next.len() == spread.len() && b.next.len() == spread.len() => {
                    [*first, *second] = two_dots([a.probability, b.probability], spread);
                }
                (_, products) => {
                    for (product, row) in products.iter_mut().zip(rows) {
                        *product = row_times(row, spread);
                    }
                }
            }
        }
    }
}
