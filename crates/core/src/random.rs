//! Seeded draws. Saved links depend on these exact numbers, so the tests freeze them.
//!
//! Each stream is SplitMix64, started from a hash of its keys, so a draw does not depend on which others were made.

use std::sync::LazyLock;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const LAYERS: usize = 256;
/// Where the tail of a 256-layer ziggurat begins, and the area of each layer (Marsaglia and Tsang, 2000).
const TAIL: f64 = 3.654_152_885_361_009;
const AREA: f64 = 0.004_928_673_233_974_655;

/// What the draws are for, so that one seed gives unrelated draws to each use.
///
/// # Examples
/// ```
/// use flippoint_core::random::{Purpose, Stream};
///
/// assert_ne!(Stream::new(1, Purpose::Noise).uniform(), Stream::new(1, Purpose::Model).uniform());
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// Noisy trials.
    Noise = 1,
    /// The rollout estimator's episodes.
    Rollouts = 2,
    /// A random perturbation.
    Error = 3,
    /// A random model.
    Model = 4,
    /// Fresh noise in policy iteration.
    Iteration = 5,
    /// A training run.
    Learning = 6,
}

/// A stream of draws.
///
/// # Examples
/// ```
/// use flippoint_core::random::{Purpose, Stream};
///
/// let seeded = Stream::new(1, Purpose::Noise);
/// assert_eq!(seeded.branch(7).normal(), seeded.branch(7).normal());
/// assert_ne!(seeded.branch(7).normal(), seeded.branch(8).normal());
/// ```
#[derive(Clone, Copy)]
pub struct Stream {
    state: u64,
    ziggurat: &'static Ziggurat,
}

/// The half-width of each layer, widest first, and the height of the bell there.
struct Ziggurat {
    edges: [f64; LAYERS + 1],
    heights: [f64; LAYERS + 1],
}

static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(|| {
    let mut edges = [0.0; LAYERS + 1];
    edges[0] = AREA / bell(TAIL);
    edges[1] = TAIL;
    for layer in 2..LAYERS {
        edges[layer] = libm::sqrt(-2.0 * libm::log(AREA / edges[layer - 1] + bell(edges[layer - 1])));
    }
    Ziggurat { edges, heights: edges.map(bell) }
});

/// The normal density, up to its constant.
pub(crate) fn bell(x: f64) -> f64 {
    libm::exp(-0.5 * x * x)
}

#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Stream {
    /// The stream of `seed` for `purpose`.
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self { state: mix(seed.wrapping_add(GOLDEN)), ziggurat: &ZIGGURAT }.branch(purpose as u64)
    }

    /// The independent stream that belongs to `key`: a trial, a state or an episode.
    #[inline]
    pub fn branch(self, key: u64) -> Self {
        Self { state: mix(self.state ^ key.wrapping_add(1).wrapping_mul(0xd1b5_4a32_d192_ed03)), ..self }
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN);
        mix(self.state)
    }

    /// Two independent draws of 32 bits.
    #[inline(always)]
    pub(crate) fn halves(&mut self) -> (u32, u32) {
        let bits = self.bits();
        ((bits >> 32) as u32, bits as u32)
    }

    /// Uniform from 0 up to, but not including, 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        (self.bits() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// Uniform over the whole numbers below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.uniform() * bound as f64) as usize
    }

    /// Standard normal.
    #[inline(always)]
    pub fn normal(&mut self) -> f64 {
        loop {
            let bits = self.bits();
            let layer = (bits % LAYERS as u64) as usize;
            let x = (bits as i64 >> 11) as f64 / (1u64 << 52) as f64 * self.ziggurat.edges[layer];
            if x.abs() < self.ziggurat.edges[layer + 1] {
                return x;
            }
            // Lending a copy lets the stream itself stay in registers.
            let mut copy = *self;
            let drawn = copy.at_the_rim(layer, x);
            self.state = copy.state;
            if let Some(x) = drawn {
                return x;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn at_the_rim(&mut self, layer: usize, x: f64) -> Option<f64> {
        if layer > 0 {
            let low = self.ziggurat.heights[layer];
            let high = self.ziggurat.heights[layer + 1];
            return (low + self.uniform() * (high - low) < bell(x)).then_some(x);
        }
        loop {
            let beyond = -libm::log(1.0 - self.uniform()) / TAIL;
            if -2.0 * libm::log(1.0 - self.uniform()) > beyond * beyond {
                return Some((TAIL + beyond).copysign(x));
            }
        }
    }
}
