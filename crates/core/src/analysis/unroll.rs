//! The proof of the theorem: follow the new policy for n steps, then the old one.

use super::{Audit, Judged};
use crate::Ordered;
use crate::Rounded;
use crate::model::{ByState, StateId};
use crate::solve::{Limit, limit};
use crate::work::pause;
use serde::{Deserialize, Serialize};

const FEWEST_STEPS: usize = 10;
const MOST_STEPS: usize = 200;
const STATES_FOLLOWED: usize = 3;

/// The value V_n of following a new policy for n steps and then the reference.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let audit = example::audit();
/// let unrolling = audit.blocking().unroll(&audit.blocking().step().noisy);
/// assert_eq!(unrolling.start[..2], [0.5, 0.0]);
/// assert_eq!(unrolling.first_fall, Some(example::DOOR));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unrolling {
    /// The return from the start for n = 0, 1, 2 and so on.
    pub start: Vec<f64>,
    /// The same for a few states: those that end furthest below their reference value, then furthest above.
    pub states: Vec<(StateId, Vec<f64>)>,
    /// A state whose value falls at n = 1. If none does, none ever falls.
    pub first_fall: Option<StateId>,
    /// Where the return from the start goes.
    pub limit: Limit,
}

impl Audit {
    /// Unrolls the proof for `new`, a policy of this audit's step, until V_n has nearly settled or n is 200.
    pub async fn unroll(&self, new: &Judged) -> Unrolling {
        let mdp = self.mdp();
        let baseline = self.baseline().await;
        let mut values = baseline.reference.values.clone();
        let changes: Vec<f64> = new.changes.iter().map(|change| change.clean()).collect();
        // Falls come first, the largest first; then rises, the largest first; then the states that do not move.
        let keys: ByState<f64> =
            changes.iter().map(|&change| if change < 0.0 { change } else { 1.0 / change }).collect();
        let mut followed: Vec<StateId> = mdp.model.states().collect();
        followed.sort_by_cached_key(|&state| Ordered(keys[state]));
        let states = followed.into_iter().take(STATES_FOLLOWED).map(|state| (state, Vec::new())).collect();
        // V_1 − V_0 is the advantage, and each later difference is an average of the one before.
        let first_fall = mdp.model.states().find(|&state| baseline.advantage(state, &new.policy[state]) < 0.0);
        let limit = limit(mdp, &new.policy, new.start, &values);
        let mut unrolling = Unrolling { start: Vec::new(), states, first_fall, limit };
        let distance = |values: &ByState<Rounded>| {
            values.iter().zip(&new.values).map(|(&value, &limit)| (limit - value).clean().abs()).fold(0.0, f64::max)
        };
        let first_distance = distance(&values);
        for n in 0..=MOST_STEPS {
            unrolling.start.push(mdp.start_value(&values).value);
            for (state, series) in &mut unrolling.states {
                series.push(values[*state].clean());
            }
            let next = mdp.backup(&new.policy, &values);
            let still = values.iter().zip(&next).all(|(&before, &after)| (after - before).clean() == 0.0);
            let close = first_distance.is_finite() && distance(&values) <= 0.005 * first_distance;
            let diverges = first_distance.is_infinite() && n >= 4 * FEWEST_STEPS;
            if n >= FEWEST_STEPS && (still || close || diverges) {
                break;
            }
            values = next;
            pause().await;
        }
        unrolling
    }
}
