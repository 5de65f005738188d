//! Higher precision, for the figures that floats leave in doubt.
//!
//! Each question is asked again of the model [as written](written), with as many bits as it turns out to need. The
//! answers come back as floats, each accurate to its own size however much cancelled on the way.

mod eliminate;
mod evaluate;
mod number;
mod written;

pub(super) use evaluate::visits;
pub(super) use number::Precise;
pub(super) use written::Written;

use super::Visits;
use crate::Rounded;
use crate::model::{ByState, Mdp, Policy};
use written::Reading;

/// Enough to settle a difference of 1e-28 of a value.
const FEWEST_BITS: usize = 96;
const MOST_BITS: usize = 8192;
/// A figure is sharp when its error is within this share of itself.
const SHARP: f64 = 1e-11;
/// The jitter is about as large as the rounding that it stands for. This margin makes up for its being random.
const JITTER_MARGIN: f64 = 1024.0;

/// How far a question is pursued.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    /// The most visits on which a difference could be paid, as a power of two.
    pub visit_bits: usize,
    /// Whether to add bits for as long as some figure is barely told from 0, which is a sign of smaller ones below it.
    pub follows_small_figures: bool,
}

/// Improves on the `rough` figures by working out `figures` in higher precision. `None` if that is too much work.
pub(super) fn refine(
    mdp: &Mdp,
    rough: &[Rounded],
    depth: Depth,
    figures: impl Fn(&mut Written) -> Option<Vec<Precise>>,
) -> Option<Vec<Rounded>> {
    let mut bits = FEWEST_BITS + depth.visit_bits;
    let (precise, has_long_numbers) = loop {
        let mut written = Written::new(mdp, bits, Reading::Literal);
        let precise = figures(&mut written)?;
        if !depth.follows_small_figures || precise.iter().all(|figure| figure.is_zero() || figure.is_within(SHARP)) {
            break (precise, written.has_long_numbers);
        }
        bits *= 2;
        if bits > MOST_BITS {
            return None;
        }
    };
    let breaks_a_tie = rough.iter().zip(&precise).any(|(rough, precise)| rough.clean() == 0.0 && !precise.is_zero());
    let precise = if has_long_numbers && breaks_a_tie {
        let jittered = figures(&mut Written::new(mdp, bits, Reading::Jittered))?;
        precise.into_iter().zip(&jittered).map(|(figure, other)| figure.doubting(other, JITTER_MARGIN)).collect()
    } else {
        precise
    };
    Some(rough.iter().zip(&precise).map(|(&rough, precise)| merged(mdp, rough, precise)).collect())
}

fn merged(mdp: &Mdp, rough: Rounded, precise: &Precise) -> Rounded {
    if !rough.value.is_finite() {
        return rough;
    }
    let value = precise.nearest_float();
    let error = precise.float_error();
    let error = if rough.clean() != 0.0 {
        error.min(rough.error)
    } else if precise.is_zero() {
        return Rounded { value: 0.0, error };
    } else {
        // Below a float's range both were raised to the same least size, and the sign must still be sure.
        error.min(value.abs() / 2.0)
    };
    mdp.model.rounded(value) + Rounded { value: 0.0, error }
}

/// The values of `policy`, given its `rough` ones.
pub(super) fn values(mdp: &Mdp, policy: &Policy, rough: &ByState<Rounded>, depth: Depth) -> Option<ByState<Rounded>> {
    refine(mdp, &rough.raw, depth, |written| Some(written.values(policy, rough)?.raw)).map(ByState::from)
}

/// The return of `policy`, given its `rough` values.
pub(super) fn start_value(mdp: &Mdp, policy: &Policy, rough: &ByState<Rounded>, depth: Depth) -> Option<Rounded> {
    let figures = |written: &mut Written| {
        let values = written.values(policy, rough)?;
        Some(vec![written.start_value(&values)])
    };
    refine(mdp, &[mdp.start_value(rough)], depth, figures).map(|figures| figures[0])
}

/// A policy with its values in floats.
#[derive(Clone, Copy)]
pub(crate) struct Solved<'a> {
    pub policy: &'a Policy,
    pub values: &'a ByState<Rounded>,
}

/// One policy's values less another's.
pub(crate) struct Changes {
    pub states: ByState<Rounded>,
    pub start: Rounded,
}

/// The values of `new` less those of `old`, given the `rough` differences.
pub(crate) fn changes(mdp: &Mdp, old: Solved, new: Solved, rough: &Changes) -> Option<Changes> {
    // The figures are refined as one list, in which the start comes last.
    let figures = |written: &mut Written| {
        let before = written.values(old.policy, old.values)?;
        let after = written.values(new.policy, new.values)?;
        let states: ByState<Precise> = after.iter().zip(&before).map(|(after, before)| after - before).collect();
        let start = written.start_value(&states);
        Some(states.into_iter().chain([start]).collect())
    };
    let rough: Vec<Rounded> = rough.states.iter().copied().chain([rough.start]).collect();
    let mut refined = refine(mdp, &rough, Visits::near(mdp, old.values).depth(true), figures)?;
    let start = refined.pop()?;
    Some(Changes { states: refined.into(), start })
}
