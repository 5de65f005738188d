//! The policy-improvement theorem, checked state by state.
//!
//! Its premise is that the new choice has no negative advantage in any state. Its conclusion is that no value falls.

use super::{Baseline, Judged, Step};
use crate::Ordered;
use crate::model::{ByState, StateId};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// The premise and the conclusion for one new policy.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let step = example::audit().blocking().step();
/// let premise = step.premise(&step.noisy);
/// assert_eq!((premise.broken, premise.telling_state()), (1, example::DOOR));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Premise {
    /// Both sides of the premise and of the conclusion in each state.
    pub states: ByState<StatePremise>,
    /// The states from the lowest advantage to the highest.
    pub by_advantage: Vec<StateId>,
    /// The number of states in which the premise breaks. They come first in `by_advantage`.
    pub broken: usize,
    /// What that comes to.
    pub standing: Standing,
}

/// The premise and the conclusion in one state.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let step = example::audit().blocking().step();
/// let door = step.premise(&step.noisy).states[example::DOOR];
/// assert_eq!((door.advantage, door.holds()), (-0.5, false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatePremise {
    /// The reference's true Q, averaged over the new choice.
    pub mean_q: Rounded,
    /// The state's value under the reference.
    pub reference_value: Rounded,
    /// `mean_q` less `reference_value`, right to its own size. Exactly 0 for a tie.
    pub advantage: f64,
    /// The state's value under the new policy.
    pub new_value: Rounded,
    /// `new_value` against `reference_value`.
    pub outcome: Verdict,
}

/// Whether the premise holds in every state, and whether the conclusion does.
///
/// # Examples
/// ```
/// use flippoint_core::{analysis::Standing, example};
///
/// let step = example::audit().blocking().step();
/// assert_eq!(step.premise(&step.exact).standing, Standing::Holds);
/// assert_eq!(step.premise(&step.noisy).standing, Standing::BrokenAndWorse);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// The premise holds, and no state is worse.
    Holds,
    /// The premise holds, yet a state is worse. That takes discount 1 and a policy that never ends.
    HoldsYetWorse,
    /// The premise holds and no state is worse, yet one is undefined. That too takes discount 1.
    HoldsYetUndefined,
    /// The premise breaks, yet no state is worse.
    BrokenYetHarmless,
    /// The premise breaks, and a state is worse.
    BrokenAndWorse,
    /// The premise breaks and no state is worse, but one is undefined.
    BrokenAndUndefined,
}

impl Premise {
    /// The state that shows the most: the worst break, or with none the largest advantage.
    pub fn telling_state(&self) -> StateId {
        self.by_advantage[if self.broken > 0 { 0 } else { self.by_advantage.len() - 1 }]
    }
}

impl StatePremise {
    /// Whether the premise holds in this state.
    pub fn holds(&self) -> bool {
        self.advantage >= 0.0
    }

    /// `mean_q` against `reference_value`.
    pub fn comparison(&self) -> Verdict {
        Rounded::exact(self.advantage).against(Rounded::ZERO)
    }
}

impl Step {
    /// The theorem applied to `new`, which is one of this step's policies.
    pub fn premise(&self, new: &Judged) -> Premise {
        self.baseline.premise(new)
    }
}

impl Baseline {
    /// The theorem applied to `new`, which must have been judged against this baseline.
    pub fn premise(&self, new: &Judged) -> Premise {
        let at = |state: StateId| StatePremise {
            mean_q: new.policy[state].mean(&self.q),
            reference_value: self.reference.values[state],
            advantage: self.advantage(state, &new.policy[state]),
            new_value: new.values[state],
            outcome: new.verdict_at(state),
        };
        let states: ByState<StatePremise> = new.policy.keys().map(at).collect();
        let mut by_advantage: Vec<StateId> = states.keys().collect();
        by_advantage.sort_by_cached_key(|&state| Ordered(states[state].advantage));
        let broken = states.iter().filter(|state| !state.holds()).count();
        let standing = match (broken, new.harm()) {
            (0, Some(Verdict::Worse)) => Standing::HoldsYetWorse,
            (0, Some(_)) => Standing::HoldsYetUndefined,
            (0, None) => Standing::Holds,
            (_, Some(Verdict::Worse)) => Standing::BrokenAndWorse,
            (_, Some(_)) => Standing::BrokenAndUndefined,
            (_, None) => Standing::BrokenYetHarmless,
        };
        Premise { states, by_advantage, broken, standing }
    }
}
