//! Draws an action's outcome in about one look, however many outcomes it has.

use super::{ByPair, Model, PairId, StateId};

/// A draw is a whole number of this many bits.
const DRAW_BITS: u32 = 53;
/// With this many cells, a draw seldom falls in one that two outcomes share.
const FEWEST_CELLS: usize = 16;

/// An outcome, as an agent meets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampled {
    /// The draws below this fall on it or on an earlier outcome of its pair.
    until: u64,
    pub reward: f64,
    /// `None` ends the episode.
    pub next: Option<StateId>,
}

/// Where a pair's cells begin, and how many bits of a draw to drop to get its cell.
#[derive(Clone, Copy, Debug)]
struct Cells {
    first: u32,
    shift: u32,
}

/// Picks the outcome that a uniform draw falls on, in the order written. Each pair's draws are cut into equal cells,
/// and each cell knows the first outcome that reaches into it (Chen and Asau's guide table).
#[derive(Debug, Default)]
pub(crate) struct Sampler {
    cells: ByPair<Cells>,
    guide: Vec<u32>,
    outcomes: Vec<Sampled>,
}

impl Model {
    pub(crate) fn sampler(&self) -> &Sampler {
        self.sampler.get_or_init(|| {
            let mut sampler = Sampler::default();
            self.all_pairs().for_each(|pair| sampler.add(self, pair));
            sampler
        })
    }
}

impl Sampler {
    fn add(&mut self, model: &Model, pair: PairId) {
        let (outcomes, mut place, mut total) = (model.outcomes(pair), self.outcomes.len(), 0.0);
        for (number, outcome) in (1..).zip(outcomes) {
            total += outcome.probability;
            // The last outcome takes whatever rounding has left over.
            let until =
                if number == outcomes.len() { u64::MAX } else { (total * (1u64 << DRAW_BITS) as f64).ceil() as u64 };
            let next = outcome.next.filter(|&next| !model.is_terminal(next));
            self.outcomes.push(Sampled { until, reward: outcome.reward, next });
        }
        let count = if outcomes.len() == 1 { 1 } else { outcomes.len().next_power_of_two().max(FEWEST_CELLS) };
        let shift = DRAW_BITS - count.ilog2();
        self.cells.push(Cells { first: self.guide.len() as u32, shift });
        for cell in 0..count as u64 {
            while self.outcomes[place].until <= cell << shift {
                place += 1;
            }
            self.guide.push(place as u32);
        }
    }

    /// The outcome of `pair` that the highest of these random `bits` fall on.
    #[inline(always)]
    pub fn outcome(&self, pair: PairId, bits: u64) -> &Sampled {
        let (draw, Cells { first, shift }) = (bits >> (u64::BITS - DRAW_BITS), self.cells[pair]);
        let mut place = self.guide[first as usize + (draw >> shift) as usize] as usize;
        while self.outcomes[place].until <= draw {
            place += 1;
        }
        &self.outcomes[place]
    }
}
