//! Elimination with a pattern that is worked out once for the model, on several policies at a time.
//!
//! In a slippery grid and its like, nearly every policy has one large component with much the same fill. A pattern
//! that covers them all costs a few more multiplications, and saves all the searching; each SIMD lane then carries a
//! policy of its own. As in [`eliminate`](super::eliminate), nothing is subtracted. The discount must be below 1.

use super::chain::Chain;
use super::components::Components;
use crate::Rounded;
use crate::model::{ByState, Mdp, Model, PairId};
use crate::rounded::UNDERFLOW;
use wide::f64x8;

pub(crate) const LANES: usize = 8;
pub(super) type Lanes = [f64; LANES];

/// Every row ends with three more columns: the leak, the reward, and the reward's rounding error.
pub(super) const EXTRA_COLUMNS: usize = 3;
const FEWEST_STATES: usize = 16;
const MOST_ENTRIES: f64 = 600_000.0;

/// The pattern of the factors, by rank in the model's plan.
#[derive(Debug)]
pub(crate) struct Mesh {
    /// For each row, the ascending columns left of the diagonal.
    pub(super) lower: Vec<Vec<u32>>,
    /// The ascending columns right of the diagonal, row after row, and where each row begins.
    pub(super) columns: Vec<u32>,
    pub(super) starts: Vec<u32>,
    /// Whether a row's columns are the next row and then all of that row's, so that the two can be applied together.
    twinned: Vec<bool>,
}

impl Mesh {
    /// The pattern, for a model of the kind that it suits.
    pub fn new(model: &Model) -> Option<Self> {
        let size = model.state_count();
        let entries: usize = model.all_pairs().map(|pair| model.row(pair).next.len()).sum();
        if size < FEWEST_STATES || 2 * entries < 3 * model.pair_count() {
            return None;
        }
        let plan = model.plan();
        if plan.fills_in(size, entries.div_ceil(model.pair_count()) * size)
            || plan.fill * (size as f64).powi(2) / 2.0 > MOST_ENTRIES
        {
            return None;
        }
        let (mut chain, mut components) = (Chain::new(model), Components::new(size));
        components.find(&mut chain, &mut model.states(), &mut |chain, state| {
            chain.mix(state, &model.pairs(state).map(|pair| (pair, 1.0)).collect::<Vec<_>>());
        });
        components.iter().any(|component| 2 * component.len() >= size).then(|| Self::with_pattern(model, &chain))
    }

    fn with_pattern(model: &Model, every_action: &Chain) -> Self {
        let (size, plan) = (model.state_count(), model.plan());
        let mut later = vec![Vec::new(); size];
        for state in model.states() {
            for (next, _) in every_action.row(state).entries().filter(|&(next, _)| next != state) {
                let (from, to) = (plan.rank_of(state), plan.rank_of(next));
                later[from.min(to)].push(from.max(to) as u32);
            }
        }
        let mut mesh =
            Self { lower: vec![Vec::new(); size], columns: Vec::new(), starts: vec![0], twinned: Vec::new() };
        for row in 0..size {
            let mut own = std::mem::take(&mut later[row]);
            own.sort_unstable();
            own.dedup();
            if let Some((&parent, rest)) = own.split_first() {
                later[parent as usize].extend(rest);
            }
            own.iter().for_each(|&column| mesh.lower[column as usize].push(row as u32));
            mesh.columns.extend(own.into_iter().chain((size..size + EXTRA_COLUMNS).map(|column| column as u32)));
            mesh.starts.push(mesh.columns.len() as u32);
        }
        let is_twinned = |row: usize| {
            row + 1 < size
                && mesh.upper(row)[0] as usize == row + 1
                && mesh.upper(row).len() == mesh.upper(row + 1).len() + 1
        };
        mesh.twinned = (0..size).map(is_twinned).collect();
        mesh
    }

    #[inline]
    pub(super) fn span(&self, row: usize) -> std::ops::Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    #[inline]
    pub(super) fn upper(&self, row: usize) -> &[u32] {
        &self.columns[self.span(row)]
    }
}

/// The factors of one batch of policies.
#[derive(Default)]
pub(super) struct Batch {
    /// The pair that each state takes in each lane.
    pub pairs: ByState<[PairId; LANES]>,
    /// The row being reduced. All zeros between rows.
    work: Vec<Lanes>,
    /// Lined up with the mesh's columns. Each row is divided by its pivot.
    pub upper: Vec<Lanes>,
    /// For the first lane: each row's reciprocal pivot, and the multipliers, lined up with the mesh's lower columns.
    pub scales: Vec<f64>,
    pub multipliers: Vec<f64>,
}

#[inline(always)]
fn vector(lanes: Lanes) -> f64x8 {
    f64x8::from_array(lanes)
}

impl Batch {
    /// `chain` gives each pair's row.
    pub fn factor(&mut self, mdp: &Mdp, mesh: &Mesh, chain: &Chain) {
        let (plan, size, discount) = (mdp.model.plan(), mdp.model.state_count(), mdp.discount);
        self.work.resize(size + EXTRA_COLUMNS, [0.0; LANES]);
        self.upper.resize(mesh.columns.len(), [0.0; LANES]);
        self.scales.clear();
        self.multipliers.clear();
        for (rank, lower) in mesh.lower.iter().enumerate() {
            let (work, [leak, reward, error]) = self.work.split_last_chunk_mut().expect("there are extra columns");
            for (lane, pair) in self.pairs[plan.state_at(rank)].into_iter().enumerate() {
                let row = chain.action_row(pair);
                for (next, probability) in row.entries() {
                    work[plan.rank_of(next)][lane] = discount.gamma * probability;
                }
                (leak[lane], reward[lane], error[lane]) =
                    (discount.complement + discount.gamma * row.end, row.reward.value, row.reward.error);
            }
            self.reduce(mesh, lower);
            // What returns to the state itself is dropped: the pivot counts only what leaves.
            self.work[rank] = [0.0; LANES];
            let (columns, mut pivot) = (mesh.upper(rank), f64x8::ZERO);
            for &column in &columns[..columns.len() + 1 - EXTRA_COLUMNS] {
                pivot += vector(self.work[column as usize]);
            }
            let scale = f64x8::ONE / pivot;
            for (&column, entry) in columns.iter().zip(&mut self.upper[mesh.span(rank)]) {
                *entry = (vector(std::mem::take(&mut self.work[column as usize])) * scale).to_array();
            }
            self.scales.push(scale.to_array()[0]);
        }
    }

    /// Clears the `lower` columns of the working row, by substituting those rows.
    #[inline(never)]
    fn reduce(&mut self, mesh: &Mesh, mut lower: &[u32]) {
        let (work, upper) = (&mut self.work[..], &self.upper[..]);
        while let Some((&row, rest)) = lower.split_first() {
            let row = row as usize;
            let (first, weight) = (&upper[mesh.span(row)], std::mem::take(&mut work[row]));
            self.multipliers.push(weight[0]);
            let weight = vector(weight);
            if mesh.twinned[row] && !rest.is_empty() {
                let second_weight = vector(std::mem::take(&mut work[row + 1])) + weight * vector(first[0]);
                self.multipliers.push(second_weight.to_array()[0]);
                for ((&column, &first), &second) in
                    mesh.upper(row + 1).iter().zip(&first[1..]).zip(&upper[mesh.span(row + 1)])
                {
                    let entry = &mut work[column as usize];
                    *entry = (vector(*entry) + weight * vector(first) + second_weight * vector(second)).to_array();
                }
                lower = &rest[1..];
            } else {
                for (&column, &first) in mesh.upper(row).iter().zip(first) {
                    let entry = &mut work[column as usize];
                    *entry = (vector(*entry) + weight * vector(first)).to_array();
                }
                lower = rest;
            }
        }
    }

    /// Each lane's return. The start is one more row to reduce, so the other states need no values.
    pub fn start_values(&mut self, mdp: &Mdp, mesh: &Mesh) -> [Rounded; LANES] {
        let (size, plan) = (mdp.model.state_count(), mdp.model.plan());
        mdp.start.iter().for_each(|&(state, share)| self.work[plan.rank_of(state)] = [share; LANES]);
        for row in 0..size as u32 {
            if self.work[row as usize] != [0.0; LANES] {
                self.reduce(mesh, &[row]);
            }
        }
        let [_, values, errors] = [0, 1, 2].map(|extra| std::mem::take(&mut self.work[size + extra]));
        std::array::from_fn(|lane| Rounded { value: values[lane], error: errors[lane] + UNDERFLOW }.cleaned())
    }
}
