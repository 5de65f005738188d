//! The step solved again in exact fractions, on the numbers as they were written, so that 0.1 is 1/10.
//!
//! Start from [`Audit::proof`](crate::analysis::Audit::proof). Floats only suggest which policies to try: nothing in a
//! [`Proof`] rests on them.

mod eliminate;
mod estimators;
mod evaluate;
mod exact;
mod extreme;
mod figures;
mod fraction;
mod step;
mod thresholds;
mod written;

pub use exact::Exact;
pub(crate) use figures::Figures;
pub use fraction::Fraction;
pub(crate) use step::prove;

use crate::Verdict;
use crate::limits::{PROOF_DIGITS, PROOF_ROWS, PROOF_STATES};
use crate::model::{ByPair, ByState, PairId, StateId};
use crate::readable::count;
use crate::scenario::Goal;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A figure in floats is right to this share of itself.
const FLOAT_ERROR: f64 = 1e-9;

/// Every figure of one greedy step, exactly.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, example};
///
/// let proof = example::audit().blocking().proof().unwrap();
/// assert_eq!([proof.reference.start.to_string(), proof.noisy.start.to_string()], ["1/2", "0"]);
/// assert_eq!(proof.verdict, Verdict::Worse);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// The discount.
    pub gamma: Fraction,
    /// The states in which episodes begin, with their probabilities. Terminals are left out.
    pub start: Vec<(StateId, Fraction)>,
    /// The model as it was written.
    pub rows: ByPair<ExactRow>,
    /// The reference, whose values are finite.
    pub reference: Solved,
    /// The policy that is greedy on `q`.
    pub exact: Solved,
    /// The policy that is greedy on `estimates`.
    pub noisy: Solved,
    /// The reference's action values. Like the errors and the estimates, they are finite.
    pub q: ByPair<Exact>,
    /// The whole error of each pair, scaled.
    pub errors: ByPair<Exact>,
    /// `q` plus `errors`.
    pub estimates: ByPair<Exact>,
    /// Each state's pairs with the highest `q`.
    pub best: ByState<Vec<PairId>>,
    /// Σ π′(a|s) Q(s,a) for the noisy policy. The premise is that it is at least the reference's value.
    pub lookahead: ByState<Exact>,
    /// The largest error.
    pub magnitude: Exact,
    /// The noisy return against the reference's. It is never too close to call.
    pub verdict: Verdict,
    /// The threshold of each of [`Goal::ALL`], which is `None` if no error can bring the goal about.
    ///
    /// The list is empty where there is no band: at discount 1, if a positive reward can be repeated for ever.
    pub thresholds: Vec<(Goal, Option<Exact>)>,
    /// The states where floats see a tie, in Q or in the estimates, that exact arithmetic breaks.
    pub broken_ties: Vec<StateId>,
}

/// What follows one pair. Its probabilities have been divided by their sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExactRow {
    /// The expected reward.
    pub reward: Fraction,
    /// The next states, ascending and without terminals, with their probabilities.
    pub next: Vec<(StateId, Fraction)>,
}

/// The pairs that a state takes, ascending, with their probabilities.
pub type ExactChoice = Vec<(PairId, Fraction)>;

/// A policy with its exact values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solved {
    /// What each state does.
    pub policy: ByState<ExactChoice>,
    /// Each state's value.
    pub values: ByState<Exact>,
    /// The return from the start.
    pub start: Exact,
}

/// Why a scenario has no proof. It is displayed as a sentence for the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoProof {
    /// The model is past [`PROOF_STATES`].
    TooManyStates,
    /// The model is past [`PROOF_ROWS`].
    TooManyRows,
    /// A denominator could be past [`PROOF_DIGITS`].
    TooManyDigits,
    /// The estimates come from rollouts.
    Sampled,
    /// The reference is finite in floats, but only because they round the last digits of some number away.
    Endless,
}

impl fmt::Display for NoProof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut past = |most, what| write!(formatter, "The limit for a proof is {} {what}.", count(most));
        match self {
            Self::TooManyStates => past(PROOF_STATES, "states, and this model has more"),
            Self::TooManyRows => past(PROOF_ROWS, "rows, and this model has more"),
            Self::TooManyDigits => past(
                PROOF_DIGITS,
                "digits in a denominator, and this could need more. Try shorter numbers, such as 1/3 for 0.33333333, \
                 or fewer states, sweeps or features",
            ),
            Self::Sampled => formatter.write_str(
                "Rollouts have no proof: their estimates come from random draws, which no equation gives. Try another \
                 estimator.",
            ),
            Self::Endless => formatter.write_str(
                "There is no proof: in the last digits of the numbers as written, a loop earns or loses for ever, or \
                 the discount is not quite 1. Try shorter numbers, such as 1/3 for 0.33333333.",
            ),
        }
    }
}

impl std::error::Error for NoProof {}
