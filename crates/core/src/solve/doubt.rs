//! When floats are not enough. A small value is not noise, and a small gap is not small if it is paid on every visit.

use super::precise::Depth;
use crate::Rounded;
use crate::model::{ByState, Mdp, StateId};
use crate::rounded::UNDERFLOW;

/// Every reported figure is right to this share of itself.
const PROMISE: f64 = 1e-9;
/// What rounding does to a sum in practice, as a share of its terms. The bounds are for the worst case.
const LIKELY_ROUNDING: f64 = 4.0 * f64::EPSILON;
/// An error this small is left by underflow, and no figure is promised at that size.
const NEGLIGIBLE: f64 = UNDERFLOW * 1e10;
/// Below this, as a power of two, a tighter bound on the visits is not worth looking for.
const SHORT_HORIZON_BITS: f64 = 14.0;
/// More visits than this, about 1e240, are allowed for only when the figures themselves call for more bits.
const MOST_VISIT_BITS: f64 = 800.0;

impl Rounded {
    /// Whether this cannot be told from 0, although it may not be.
    pub(crate) fn is_unsure_zero(self) -> bool {
        self.error > 0.0 && self.value.abs() <= self.error
    }

    /// Whether this is not 0 for certain, but so small that a few more steps would lose it.
    pub(crate) fn is_near_underflow(self) -> bool {
        self.error > 0.0 && self.value.abs() + self.error < NEGLIGIBLE
    }

    /// Whether this has been lost to underflow.
    pub(crate) fn has_underflowed(self) -> bool {
        self.is_unsure_zero() && self.is_near_underflow()
    }
}

impl Mdp {
    /// The size of the terms that were summed to give `figure`.
    fn size_behind(&self, figure: Rounded) -> f64 {
        figure.error / self.model.rounded(1.0).error
    }

    /// Whether `figure` is what is left of terms more than `1 / share` times its size.
    pub(crate) fn has_cancelled(&self, figure: Rounded, share: f64) -> bool {
        figure.error > NEGLIGIBLE && figure.value.abs() < share * self.size_behind(figure)
    }

    /// Whether so much has cancelled in `gap` that it may miss the promised accuracy.
    pub(crate) fn is_blurred_gap(&self, gap: Rounded) -> bool {
        self.has_cancelled(gap, LIKELY_ROUNDING / PROMISE)
    }

    /// The same for a value. That is a sum over the states, whose roundings are independent and partly cancel.
    pub(crate) fn is_blurred(&self, value: Rounded) -> bool {
        self.has_cancelled(value, LIKELY_ROUNDING / PROMISE / (self.model.state_count() as f64).sqrt())
    }

    /// Whether `gain` is probably real, although it is within its bound.
    pub(crate) fn is_likely_gain(&self, gain: Rounded) -> bool {
        gain.value > LIKELY_ROUNDING * self.size_behind(gain)
    }
}

/// A bound on the expected visits to the states, as a power of two.
#[derive(Clone, Copy)]
pub(crate) struct Visits {
    bits: f64,
}

impl Visits {
    /// The bound for every policy that ends or is discounted.
    pub fn at_most(mdp: &Mdp) -> Self {
        let discounted = -libm::log2(mdp.discount.complement);
        let bits = if discounted < SHORT_HORIZON_BITS { discounted } else { discounted.min(by_chances(mdp)) };
        Self { bits: bits.min(MOST_VISIT_BITS) }
    }

    /// The bound for policies whose values are close to `values`.
    pub fn near(mdp: &Mdp, values: &ByState<Rounded>) -> Self {
        let Self { bits } = Self::at_most(mdp);
        Self { bits: if bits < SHORT_HORIZON_BITS { bits } else { bits.min(by_rewards(mdp, values)) } }
    }

    /// Whether calling `gain` a tie, on every visit, could move a figure of this `size` by more than is promised.
    pub fn could_add_up(self, mdp: &Mdp, gain: Rounded, size: f64) -> bool {
        let each_visit = gain.value.max(0.0) + LIKELY_ROUNDING * mdp.size_behind(gain);
        gain.is_unsure_zero() && each_visit * libm::exp2(self.bits) > PROMISE * size + NEGLIGIBLE
    }

    pub fn depth(self, follows_small_figures: bool) -> Depth {
        Depth { visit_bits: self.bits.ceil() as usize, follows_small_figures }
    }
}

/// Every step risks the end or adds to the value. That limits the steps, unless the rewards can cancel.
fn by_rewards(mdp: &Mdp, values: &ByState<Rounded>) -> f64 {
    let rows = || mdp.model.all_pairs().map(|pair| mdp.model.row(pair));
    let earns = |sign: f64| rows().any(|row| row.end == 0.0 && sign * row.reward.value > 0.0);
    if earns(1.0) && earns(-1.0) {
        return f64::INFINITY;
    }
    let finite = values.iter().filter(|value| value.value.is_finite());
    let largest = finite.map(|&value| mdp.size_behind(value)).fold(f64::MIN_POSITIVE, f64::max);
    -libm::log2(rows().map(|row| row.end.max(row.reward.value.abs() / largest)).fold(1.0, f64::min))
}

/// A way out passes each state at most once, and is at least as likely as the rarest step from each.
fn by_chances(mdp: &Mdp) -> f64 {
    let model = &*mdp.model;
    let rarest_step = |state: StateId| {
        let outcomes = model.pairs(state).flat_map(|pair| model.outcomes(pair));
        outcomes.map(|outcome| outcome.probability).fold(1.0, f64::min) / model.pairs(state).len() as f64
    };
    libm::log2(model.state_count() as f64) - model.states().map(|state| libm::log2(rarest_step(state))).sum::<f64>()
}
