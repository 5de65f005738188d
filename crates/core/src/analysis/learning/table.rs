//! An agent's action values, with each state's highest kept at hand.
//!
//! Which action is highest cannot be predicted, so a state with few actions finds it without a branch.

use crate::model::{ByState, Model, PairId, StateId};
use wide::f64x2;

const LANES: usize = 4;
/// Added to the four values from a state's first on, these hide those that belong to later states.
const BEYOND: [[f64; LANES]; LANES + 1] = {
    const OUT: f64 = f64::NEG_INFINITY;
    [[OUT; LANES], [0.0, OUT, OUT, OUT], [0.0, 0.0, OUT, OUT], [0.0, 0.0, 0.0, OUT], [0.0; LANES]]
};

/// Where a state's values are, and which are highest.
#[derive(Clone, Copy)]
struct Entry {
    first: u32,
    count: u32,
    /// The first pair that has the highest value, and how many have it.
    best: u32,
    ties: u32,
    highest: f64,
}

#[derive(Clone)]
pub(super) struct QTable {
    /// By pair, and then a few more, so that four can be read from any state's first.
    values: Vec<f64>,
    states: ByState<Entry>,
}

/// The whole number below `count` that 32 random bits fall on.
#[inline(always)]
fn scaled(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}

impl QTable {
    pub fn new(model: &Model, initial: f64) -> Self {
        let all_tied = |state| {
            let (first, count) = (model.pairs(state).first().index() as u32, model.pairs(state).len() as u32);
            Entry { first, count, best: first, ties: count, highest: initial }
        };
        Self { values: vec![initial; model.pair_count() + LANES], states: model.states().map(all_tied).collect() }
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.values.len() - LANES]
    }

    #[inline(always)]
    pub fn value(&self, pair: PairId) -> f64 {
        self.values[pair.index()]
    }

    #[inline(always)]
    pub fn highest(&self, state: StateId) -> f64 {
        self.states[state].highest
    }

    #[inline(always)]
    pub fn mean(&self, state: StateId) -> f64 {
        let Entry { first, count, .. } = self.states[state];
        self.values[first as usize..][..count as usize].iter().sum::<f64>() / f64::from(count)
    }

    /// The pair that the random `bits` fall on.
    #[inline(always)]
    pub fn any(&self, state: StateId, bits: u32) -> PairId {
        let Entry { first, count, .. } = self.states[state];
        PairId::new((first + scaled(bits, count)) as usize)
    }

    /// A pair with the highest value. The random `bits` break a tie.
    #[inline(always)]
    pub fn best(&self, state: StateId, bits: u32) -> PairId {
        let &Entry { best, ties, count, highest, .. } = &self.states[state];
        if ties == 1 {
            return PairId::new(best as usize);
        } else if ties == count {
            return self.any(state, bits);
        }
        let (mut place, mut to_pass) = (best as usize, scaled(bits, ties));
        while to_pass > 0 {
            place += 1;
            to_pass -= u32::from(self.values[place] == highest);
        }
        PairId::new(place)
    }

    #[inline(always)]
    pub fn set(&mut self, state: StateId, pair: PairId, value: f64) {
        let earlier = std::mem::replace(&mut self.values[pair.index()], value);
        let entry = &mut self.states[state];
        let values = &self.values[entry.first as usize..];
        if let (Some(beyond), Some(values)) = (BEYOND.get(entry.count as usize), values.first_chunk()) {
            entry.rank_few(values, beyond);
        } else if value > entry.highest {
            (entry.highest, entry.best, entry.ties) = (value, pair.index() as u32, 1);
        } else if value != earlier && (earlier == entry.highest || value == entry.highest) {
            entry.rank(&values[..entry.count as usize]);
        }
    }
}

impl Entry {
    #[inline(always)]
    fn rank_few(&mut self, values: &[f64; LANES], beyond: &[f64; LANES]) {
        let low = f64x2::from_array([values[0], values[1]]) + f64x2::from_array([beyond[0], beyond[1]]);
        let high = f64x2::from_array([values[2], values[3]]) + f64x2::from_array([beyond[2], beyond[3]]);
        let halves = low.fast_max(high);
        let [left, right] = halves.to_array();
        let highest = halves.fast_max(f64x2::from_array([right, left]));
        let tied = low.simd_eq(highest).to_bitmask() | high.simd_eq(highest).to_bitmask() << 2;
        (self.highest, self.best, self.ties) =
            (highest.to_array()[0], self.first + tied.trailing_zeros(), tied.count_ones());
    }

    #[inline(never)]
    fn rank(&mut self, values: &[f64]) {
        // Built for size, `splat` would go through memory.
        let twice = |&value: &f64| f64x2::from_array([value, value]);
        let highest = values.iter().map(twice).fold(twice(&values[0]), f64x2::fast_max);
        (self.highest, self.best, self.ties) = (highest.to_array()[0], self.first, 0);
        for &value in values {
            self.ties += u32::from(value == self.highest);
            self.best += u32::from(self.ties == 0);
        }
    }
}
