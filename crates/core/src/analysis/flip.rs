//! The first flip along a curve, and how a guess at it is marked.

use super::{Curve, Step};
use crate::model::{Choice, StateId};
use serde::{Deserialize, Serialize};

/// A guess is right, or close, if the smaller of it and the truth is more than this share of the larger.
const RIGHT: f64 = 0.99;
const CLOSE: f64 = 0.9;

/// Where a growing error first makes a state take an action that is not truly best.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let audit = example::audit();
/// let flip = audit.blocking().step().first_flip(&audit.blocking().curve()).unwrap();
/// assert_eq!((flip.lead, flip.closing_rate, flip.magnitude), (1.0, 2.0, 0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstFlip {
    /// The state that flips.
    pub state: StateId,
    /// Its choice until then, which is truly best.
    pub from: Choice,
    /// Its choice from then on.
    pub to: Choice,
    /// The magnitude at which the two estimates cross: `lead` over `closing_rate`.
    pub magnitude: f64,
    /// How much more `from` is truly worth than `to`.
    pub lead: f64,
    /// How much of that lead each unit of magnitude takes away.
    pub closing_rate: f64,
}

/// How near a guess at the [`FirstFlip`] came.
///
/// # Examples
/// ```
/// use flippoint_core::{analysis::Mark, example};
///
/// let audit = example::audit();
/// let flip = audit.blocking().step().first_flip(&audit.blocking().curve());
/// assert_eq!(Mark::of_guess(0.47, flip.as_ref()), Mark::Close);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Within 1%.
    Right,
    /// Within 10%.
    Close,
    /// Further off than that.
    Wrong,
}

impl Step {
    /// The first flip on `curve`, which must be of the same audit. `None` if it has none, or none so far.
    pub fn first_flip(&self, curve: &Curve) -> Option<FirstFlip> {
        curve.iter().find_map(|step| {
            let switch = step.switches.iter().find(|switch| self.baseline.is_flip(&switch.to))?;
            let (lead, closing_rate) = self.race(&switch.from, &switch.to);
            let from = switch.from.clone();
            let to = switch.to.clone();
            Some(FirstFlip { state: switch.state, from, to, magnitude: step.magnitude, lead, closing_rate })
        })
    }
}

impl Mark {
    /// Marks a guess at the magnitude of `flip`. Infinity is the guess that nothing ever flips.
    pub fn of_guess(guess: f64, flip: Option<&FirstFlip>) -> Self {
        let truth = flip.map_or(f64::INFINITY, |flip| flip.magnitude);
        let ratio = if guess < truth { guess / truth } else { truth / guess };
        if guess == truth || ratio > RIGHT {
            Self::Right
        } else if ratio > CLOSE {
            Self::Close
        } else {
            Self::Wrong
        }
    }
}
