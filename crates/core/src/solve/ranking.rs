//! How each state's actions compare, given a policy's values.

use super::doubt::Visits;
use super::precise::{self, Depth, Precise, Written};
use crate::Rounded;
use crate::model::{ByPair, ByState, Mdp, PairId, Policy};
use serde::{Deserialize, Serialize};

/// A gap below this share of its values, or within this many times its error, is a sign that the ties hide smaller ones.
const SUSPICIOUS_SHARE: f64 = 1e-10;
const SUSPICIOUS_ERRORS: f64 = 200.0;

/// Which ties are looked into with more precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Care {
    /// Those that could add up over many visits. Among the actions of an extreme policy no others can move a return.
    Returns,
    /// Also those that are likely to hide a real gap, since a greedy step turns on any gap however small.
    Choices,
}

/// The arithmetic that it took to rank each state's actions.
///
/// # Examples
/// ```
/// use flippoint_core::{example, solve::Precision};
///
/// assert_eq!(example::audit().blocking().baseline().precision, Precision::Float);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Precision {
    /// Ordinary floats were enough.
    Float,
    /// Floats left a tie in doubt, and more bits settled it.
    High,
    /// Higher precision was needed, and was too much work.
    Insufficient,
}

/// Three figures for each pair. The differences are kept apart because subtracting the values would lose them.
pub(crate) struct Ranking {
    pub q: ByPair<Rounded>,
    /// How far each pair is below its state's best.
    pub gaps: ByPair<Rounded>,
    /// How far each pair is above its state's value.
    pub advantages: ByPair<Rounded>,
    pub precision: Precision,
}

impl Ranking {
    /// Ranks the actions on the `values` of `policy`, in as much precision as `care` calls for.
    pub fn new(mdp: &Mdp, policy: &Policy, values: &ByState<Rounded>, care: Care) -> Self {
        let rough = Self::in_floats(mdp, policy, values);
        let visits = Visits::near(mdp, values);
        let adds_up = |pair: PairId| {
            let size = rough.q[pair].value.abs();
            [rough.gaps[pair], rough.advantages[pair]].iter().any(|&tie| visits.could_add_up(mdp, tie, size))
        };
        let in_doubt = rough.q.keys().any(adds_up)
            || values.iter().any(|&value| mdp.is_blurred(value))
            || care == Care::Choices && hides_gaps(mdp, rough.gaps.iter().chain(&rough.advantages).copied());
        if in_doubt { rough.refined(mdp, policy, values, visits.depth(care == Care::Choices)) } else { rough }
    }

    /// An action that is the same as another differs from it by exactly 0.
    pub fn in_floats(mdp: &Mdp, policy: &Policy, values: &ByState<Rounded>) -> Self {
        let model = &*mdp.model;
        let q: ByPair<Rounded> = model.all_pairs().map(|pair| mdp.lookahead(pair, values)).collect();
        let mut gaps = ByPair::with_capacity(q.len());
        let mut advantages = ByPair::with_capacity(q.len());
        for state in model.states() {
            let best = model.pairs(state).max_by(|&a, &b| q[a].value.total_cmp(&q[b].value)).expect("it has actions");
            for pair in model.pairs(state) {
                let is_taken = policy[state].pairs().all(|taken| model.are_alike(pair, taken));
                gaps.push(if model.are_alike(pair, best) { Rounded::ZERO } else { q[best] - q[pair] });
                advantages.push(if is_taken { Rounded::ZERO } else { q[pair] - values[state] });
            }
        }
        Self { q, gaps, advantages, precision: Precision::Float }
    }

    /// The same ranking in higher precision.
    pub fn refined(self, mdp: &Mdp, policy: &Policy, values: &ByState<Rounded>, depth: Depth) -> Self {
        let figures = |written: &mut Written| {
            let values = written.values(policy, values)?;
            let q: ByPair<Precise> = self.q.keys().map(|pair| written.lookahead(pair, &values)).collect();
            let mut gaps = Vec::new();
            let mut advantages = Vec::new();
            for state in mdp.model.states() {
                let own = mdp.model.pairs(state).of(&q);
                let best = Precise::highest(own)?;
                gaps.extend(own.iter().map(|q| best - q));
                advantages.extend(own.iter().map(|q| q - &values[state]));
            }
            Some(q.into_iter().chain(gaps).chain(advantages).collect())
        };
        let rough = [&self.q.raw[..], &self.gaps.raw, &self.advantages.raw].concat();
        match precise::refine(mdp, &rough, depth, figures) {
            Some(mut q) => {
                let advantages = q.split_off(2 * self.q.len());
                let gaps = q.split_off(self.q.len());
                Self { q: q.into(), gaps: gaps.into(), advantages: advantages.into(), precision: Precision::High }
            }
            None => Self { precision: Precision::Insufficient, ..self },
        }
    }
}

/// Whether some of these differences are ties that are likely to be real gaps.
///
/// Where the values fall by a factor at each step towards some constant, so do the gaps. They then run all the way
/// down to the rounding error and on below it, while true ties stand apart from every gap.
pub(super) fn hides_gaps(mdp: &Mdp, differences: impl Iterator<Item = Rounded> + Clone) -> bool {
    let mut ties = differences.clone().filter(|difference| difference.is_unsure_zero()).peekable();
    let mut gaps = differences.filter(|difference| !difference.is_unsure_zero());
    let is_suspicious =
        |gap: Rounded| mdp.has_cancelled(gap, SUSPICIOUS_SHARE) || gap.value.abs() < SUSPICIOUS_ERRORS * gap.error;
    ties.peek().is_some() && (ties.any(Rounded::has_underflowed) || gaps.any(is_suspicious))
}
