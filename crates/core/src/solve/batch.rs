//! Elimination on several policies at a time, one in each SIMD lane, within a [`SharedSparsity`].
//!
//! As in [`eliminate`](super::eliminate), nothing is subtracted. The discount must be below 1.

use super::chain::Chain;
use super::sparsity::{EXTRA_COLUMNS, SharedSparsity};
use crate::Rounded;
use crate::model::{ByState, Mdp, PairId};
use crate::rounded::UNDERFLOW;
use wide::f64x8;

/// The policies in a batch.
pub(crate) const LANES: usize = 8;
type Lanes = [f64; LANES];

/// The factors of one batch of policies.
#[derive(Default)]
pub(super) struct Batch {
    /// The pair that each state takes in each lane.
    pub pairs: ByState<[PairId; LANES]>,
    /// The row being reduced. All zeros between rows.
    work: Vec<Lanes>,
    /// Lined up with the pattern's columns. Each row is divided by its pivot.
    pub upper: Vec<Lanes>,
    /// For the first lane: each row's reciprocal pivot, and the multipliers, lined up with the pattern's lower columns.
    pub scales: Vec<f64>,
    pub multipliers: Vec<f64>,
}

#[inline(always)]
fn vector(lanes: Lanes) -> f64x8 {
    f64x8::from_array(lanes)
}

impl Batch {
    /// `chain` gives each pair's row.
    pub fn factor(&mut self, mdp: &Mdp, sparsity: &SharedSparsity, chain: &Chain) {
        let plan = mdp.model.plan();
        let size = mdp.model.state_count();
        let discount = mdp.discount;
        self.work.resize(size + EXTRA_COLUMNS, [0.0; LANES]);
        self.upper.resize(sparsity.columns.len(), [0.0; LANES]);
        self.scales.clear();
        self.multipliers.clear();
        for (rank, lower) in sparsity.lower.iter().enumerate() {
            let (work, [leak, reward, error]) = self.work.split_last_chunk_mut().expect("there are extra columns");
            for (lane, pair) in self.pairs[plan.state_at(rank)].into_iter().enumerate() {
                let row = chain.action_row(pair);
                for (next, probability) in row.entries() {
                    work[plan.rank_of(next)][lane] = discount.gamma * probability;
                }
                leak[lane] = discount.complement + discount.gamma * row.end;
                reward[lane] = row.reward.value;
                error[lane] = row.reward.error;
            }
            self.reduce(sparsity, lower);
            // What returns to the state itself is dropped: the pivot counts only what leaves.
            self.work[rank] = [0.0; LANES];
            let columns = sparsity.upper(rank);
            let mut pivot = f64x8::ZERO;
            for &column in &columns[..columns.len() + 1 - EXTRA_COLUMNS] {
                pivot += vector(self.work[column as usize]);
            }
            let scale = f64x8::ONE / pivot;
            for (&column, entry) in columns.iter().zip(&mut self.upper[sparsity.span(rank)]) {
                *entry = (vector(std::mem::take(&mut self.work[column as usize])) * scale).to_array();
            }
            self.scales.push(scale.to_array()[0]);
        }
    }

    /// Clears the `lower` columns of the working row, by substituting those rows.
    #[inline(never)]
    fn reduce(&mut self, sparsity: &SharedSparsity, mut lower: &[u32]) {
        let work = &mut self.work[..];
        let upper = &self.upper[..];
        while let Some((&row, rest)) = lower.split_first() {
            let row = row as usize;
            let first = &upper[sparsity.span(row)];
            let weight = std::mem::take(&mut work[row]);
            self.multipliers.push(weight[0]);
            let weight = vector(weight);
            if sparsity.twinned[row] && !rest.is_empty() {
                let second_weight = vector(std::mem::take(&mut work[row + 1])) + weight * vector(first[0]);
                self.multipliers.push(second_weight.to_array()[0]);
                for ((&column, &first), &second) in
                    sparsity.upper(row + 1).iter().zip(&first[1..]).zip(&upper[sparsity.span(row + 1)])
                {
                    let entry = &mut work[column as usize];
                    *entry = (vector(*entry) + weight * vector(first) + second_weight * vector(second)).to_array();
                }
                lower = &rest[1..];
            } else {
                for (&column, &first) in sparsity.upper(row).iter().zip(first) {
                    let entry = &mut work[column as usize];
                    *entry = (vector(*entry) + weight * vector(first)).to_array();
                }
                lower = rest;
            }
        }
    }

    /// Each lane's return. The start is one more row to reduce, so the other states need no values.
    pub fn start_values(&mut self, mdp: &Mdp, sparsity: &SharedSparsity) -> [Rounded; LANES] {
        let size = mdp.model.state_count();
        let plan = mdp.model.plan();
        for &(state, share) in mdp.start.iter() {
            self.work[plan.rank_of(state)] = [share; LANES];
        }
        for row in 0..size as u32 {
            if self.work[row as usize] != [0.0; LANES] {
                self.reduce(sparsity, &[row]);
            }
        }
        let [_, values, errors] = [0, 1, 2].map(|extra| std::mem::take(&mut self.work[size + extra]));
        std::array::from_fn(|lane| Rounded { value: values[lane], error: errors[lane] + UNDERFLOW }.cleaned())
    }
}
