//! A fill-reducing elimination order, and what eliminating in it would cost.

use super::fill::column_lengths;
use crate::model::StateId;

/// Below this size elimination wins even when it fills in completely.
const ALWAYS_ELIMINATE: usize = 64;

#[derive(Debug)]
pub(crate) struct Plan {
    /// The nodes, first eliminated first.
    pub order: Vec<u32>,
    /// Each node's place in `order`.
    pub rank: Vec<u32>,
    /// Multiplications in the elimination.
    pub cost: f64,
    /// The share of the factor that is not zero.
    pub fill: f64,
}

impl Plan {
    /// Orders the nodes below `size` by approximate minimum degree.
    pub fn new<N: Iterator<Item = usize>>(size: usize, neighbours: impl Fn(usize) -> N) -> Self {
        let mut starts = vec![0];
        let mut entries = Vec::new();
        let mut latest_row = vec![usize::MAX; size];
        for node in 0..size {
            // The library assumes that there are at least as many entries as nodes.
            let first = entries.len();
            neighbours(node).chain([node]).for_each(|next| {
                if std::mem::replace(&mut latest_row[next], node) != node {
                    entries.push(next as u32);
                }
            });
            entries[first..].sort_unstable();
            starts.push(entries.len() as u32);
        }
        let (order, rank, _) = amd::order(size as u32, &starts, &entries, &amd::Control::default())
            .expect("the pattern is sorted and in range");
        // The library's own count of the fill overflows in 32 bits.
        let edges = starts.windows(2).zip(&rank).flat_map(|(range, &own)| {
            let others = &entries[range[0] as usize..range[1] as usize];
            let rank = &rank;
            others.iter().map(move |&next| (own as usize, rank[next as usize] as usize))
        });
        let lengths = column_lengths(size, edges);
        let cost = lengths.iter().map(|&length| f64::from(length) * f64::from(length)).sum();
        let fill = lengths.iter().map(|&length| f64::from(length)).sum::<f64>() * 2.0 / (size as f64 * size as f64);
        Self { order, rank, cost, fill }
    }

    /// The nodes as they are, for a [tangled](super::is_tangled) graph. In the best order, about half of them would end as
    /// one dense block.
    pub fn tangled(size: usize) -> Self {
        let order: Vec<u32> = (0..size as u32).collect();
        Self { rank: order.clone(), order, cost: (size as f64 / 2.0).powi(3) / 3.0, fill: 0.25 }
    }

    /// The place of `state` in a plan for the whole model.
    #[inline(always)]
    pub fn rank_of(&self, state: StateId) -> usize {
        self.rank[state.index()] as usize
    }

    /// The state at `rank` in a plan for the whole model.
    #[inline(always)]
    pub fn state_at(&self, rank: usize) -> StateId {
        StateId::new(self.order[rank] as usize)
    }

    /// Whether iteration is likely to beat elimination on a system with this many states and entries. Heavy fill is the
    /// mark of a well-connected model, on which iteration converges in a few dozen products.
    pub fn fills_in(&self, size: usize, entries: usize) -> bool {
        let is_slower = if self.fill > 0.2 { self.cost / entries as f64 > 20.0 } else { self.is_dear(entries) };
        size > ALWAYS_ELIMINATE && is_slower
    }

    /// Whether elimination costs more than even a slow iteration on this many entries.
    pub fn is_dear(&self, entries: usize) -> bool {
        self.cost / entries as f64 > 2000.0
    }
}
