//! A system's matrix, as iteration needs it.

use super::chain::Chain;
use super::system::{OUTSIDE, System};
use super::vectors::{add_times, multiply, row_times, sum, two_dots};
use crate::model::{Row, StateId};

/// Rows up to this long, on average, are swept in place.
const SHORT_ROWS: usize = 32;

/// Two entries of a row, which halves the turns of the innermost loop. An odd entry is paired with a weight of 0.
struct Couple {
    places: [u32; 2],
    weights: [f64; 2],
}

/// The memory that an [`Operator`] keeps between systems.
#[derive(Default)]
pub(super) struct Storage {
    ends: Vec<u32>,
    couples: Vec<Couple>,
    /// The vector being multiplied, by state.
    spread: Vec<f64>,
    later: Vec<f64>,
    zeros: Vec<f64>,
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
    /// What is left of a vector of ones after one step with nothing known, and the sum of what is lost.
    kept: Vec<f64>,
    lost: f64,
}

impl Storage {
    #[inline(never)]
    fn add_row(&mut self, row: Row, system: &System, gamma: f64) {
        let mut is_odd = false;
        for (next, probability) in row.entries() {
            let (place, weight) = (system.place[next], gamma * probability);
            if place != OUTSIDE {
                match self.couples.last_mut().filter(|_| is_odd) {
                    Some(couple) => (couple.places[1], couple.weights[1]) = (place, weight),
                    None => self.couples.push(Couple { places: [place, place], weights: [weight, 0.0] }),
                }
                is_odd = !is_odd;
            }
        }
        self.ends.push(self.couples.len() as u32);
    }

    /// Sets each entry of `vector` in turn to `known` plus its row's product, and writes how much it changed.
    #[inline(never)]
    fn sweep(&self, known: &[f64], vector: &mut [f64], change: &mut [f64]) {
        let (known, change) = (&known[..vector.len()], &mut change[..vector.len()]);
        let mut from = 0;
        for (place, &to) in self.ends[..vector.len()].iter().enumerate() {
            let mut sum = known[place];
            for Couple { places, weights } in &self.couples[from..to as usize] {
                sum += weights[0] * vector[places[0] as usize] + weights[1] * vector[places[1] as usize];
            }
            from = to as usize;
            change[place] = sum - vector[place];
            vector[place] = sum;
        }
    }
}

impl<'a> Operator<'a> {
    pub fn new(system: &'a System, chain: &'a Chain, gamma: f64, storage: &'a mut Storage, budget: usize) -> Self {
        let size = system.states.len();
        let rows = system.states.iter().map(|&state| chain.row(state));
        let mut leaks: Vec<f64> = system.equations.iter().map(|equation| equation.leak).collect();
        let mut long_rows = Vec::new();
        storage.zeros.resize(size, 0.0);
        storage.later.resize(size, 0.0);
        if system.entry_count > SHORT_ROWS * size {
            long_rows.extend(rows);
            storage.spread.clear();
            storage.spread.resize(system.place.len(), 0.0);
        } else {
            storage.ends.clear();
            storage.couples.clear();
            rows.for_each(|row| storage.add_row(row, system, gamma));
            // Sweeping the leaks gives what the ones lose without subtracting.
            storage.sweep(&leaks.clone(), &mut vec![0.0; size], &mut leaks);
        }
        let mut kept = vec![1.0; size];
        add_times(&mut kept, &leaks, -1.0);
        Self { states: &system.states, long_rows, gamma, storage, budget, kept, lost: sum(&leaks) }
    }

    /// One step of value iteration. The `change` is the residual of `solution` as it was, under this operator, and bounds
    /// its true residual as it is now.
    pub fn step(&mut self, known: &[f64], solution: &mut [f64], change: &mut [f64]) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        if self.long_rows.is_empty() {
            self.storage.sweep(known, solution, change);
        } else {
            self.multiply(solution, change);
            multiply(change, self.gamma);
            add_times(change, solution, -1.0);
            add_times(change, known, 1.0);
            add_times(solution, change, 1.0);
        }
        Some(())
    }

    /// After a step, removes outright the slowest part of the error, which is nearly constant.
    pub fn remove_constant(&self, solution: &mut [f64], change: &[f64]) {
        add_times(solution, &self.kept, sum(change) / self.lost);
    }

    pub fn apply(&mut self, vector: &[f64], product: &mut [f64]) -> Option<()> {
        let (zeros, mut later) = (std::mem::take(&mut self.storage.zeros), std::mem::take(&mut self.storage.later));
        later.copy_from_slice(vector);
        let stepped = self.step(&zeros, &mut later, product);
        multiply(product, -1.0);
        (self.storage.zeros, self.storage.later) = (zeros, later);
        stepped
    }

    #[inline(never)]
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
