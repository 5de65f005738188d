//! One pattern of non-zeros that covers the elimination of every policy of a model.
//!
//! In a slippery grid and its like, nearly every policy has one large component with much the same fill. A pattern
//! that covers them all costs a few more multiplications, and saves all the searching.

use super::chain::Chain;
use super::components::Components;
use crate::model::Model;

/// Every row ends with three more columns: the leak, the reward, and the reward's rounding error.
pub(super) const EXTRA_COLUMNS: usize = 3;
const FEWEST_STATES: usize = 16;
const MOST_ENTRIES: f64 = 600_000.0;

/// The pattern of the factors, by rank in the model's plan.
#[derive(Debug)]
pub(crate) struct SharedSparsity {
    /// For each row, the ascending columns left of the diagonal.
    pub(super) lower: Vec<Vec<u32>>,
    /// The ascending columns right of the diagonal, row after row, and where each row begins.
    pub(super) columns: Vec<u32>,
    pub(super) starts: Vec<u32>,
    /// Whether a row's columns are the next row and then all of that row's, so that the two can be applied together.
    pub(super) twinned: Vec<bool>,
}

impl SharedSparsity {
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
        let mut chain = Chain::new(model);
        let mut components = Components::new(size);
        components.find(&mut chain, model.states(), &mut |chain, state| {
            chain.mix(state, &model.pairs(state).map(|pair| (pair, 1.0)).collect::<Vec<_>>());
        });
        components.iter().any(|component| 2 * component.len() >= size).then(|| Self::with_pattern(model, &chain))
    }

    fn with_pattern(model: &Model, every_action: &Chain) -> Self {
        let size = model.state_count();
        let plan = model.plan();
        let mut later = vec![Vec::new(); size];
        for state in model.states() {
            for (next, _) in every_action.row(state).entries().filter(|&(next, _)| next != state) {
                let from = plan.rank_of(state);
                let to = plan.rank_of(next);
                later[from.min(to)].push(from.max(to) as u32);
            }
        }
        let mut sparsity =
            Self { lower: vec![Vec::new(); size], columns: Vec::new(), starts: vec![0], twinned: Vec::new() };
        for row in 0..size {
            let mut own = std::mem::take(&mut later[row]);
            own.sort_unstable();
            own.dedup();
            if let Some((&parent, rest)) = own.split_first() {
                later[parent as usize].extend(rest);
            }
            for &column in &own {
                sparsity.lower[column as usize].push(row as u32);
            }
            sparsity.columns.extend(own.into_iter().chain((size..size + EXTRA_COLUMNS).map(|column| column as u32)));
            sparsity.starts.push(sparsity.columns.len() as u32);
        }
        let is_twinned = |row: usize| {
            row + 1 < size
                && sparsity.upper(row)[0] as usize == row + 1
                && sparsity.upper(row).len() == sparsity.upper(row + 1).len() + 1
        };
        sparsity.twinned = (0..size).map(is_twinned).collect();
        sparsity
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
