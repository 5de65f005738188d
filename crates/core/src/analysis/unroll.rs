//! The proof of the theorem: follow the new policy for n steps, then the old one.

use super::{Audit, Judged};
use crate::Rounded;
use crate::model::{ByState, StateId};
use crate::solve::{Limit, limit};
use crate::work::pause;
use serde::{Deserialize, Serialize};

const FEWEST_STEPS: usize = 10;
const MOST_STEPS: usize = 200;
const STATES_FOLLOWED: usize = 3;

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
    pub async fn unroll(&self, new: &Judged) -> Unrolling {
        let (mdp, baseline) = (self.mdp(), self.baseline().await);
        let mut values = baseline.reference.values.clone();
        let changes: Vec<f64> = new.changes.iter().map(|change| change.clean()).collect();
        let keys: ByState<f64> =
            changes.iter().map(|&change| if change < 0.0 { change } else { 1.0 / change }).collect();
        let mut followed: Vec<StateId> = mdp.model.states().collect();
        followed.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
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
            unrolling.states.iter_mut().for_each(|(state, series)| series.push(values[*state].clean()));
            let next = mdp.backup(&new.policy, &values);
            let still = values.iter().zip(&next).all(|(&before, &after)| (after - before).clean() == 0.0);
            let close = first_distance.is_finite() && distance(&values) <= 0.005 * first_distance;
            if n >= FEWEST_STEPS && (still || close || n >= 4 * FEWEST_STEPS && first_distance.is_infinite()) {
                break;
            }
            values = next;
            pause().await;
        }
        unrolling
    }
}
