//! The optimal values, and the optimal policy that serves as a reference.

use super::loops::{endless_gain, way_out};
use super::sweep::Sweeps;
use super::{Care, Evaluator, Extreme, Ranking, Sense};
use crate::Rounded;
use crate::model::{ByState, Choice, Mdp, PairId, Policy, StateId};

/// Up to this size, an optimal reference also follows gains that are too small to move any return. In a large
/// slippery grid there are thousands of those, and following them would take seconds.
const MOST_STATES_WITH_CARE: usize = 500;

/// The highest value of every state.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// assert_eq!(example::audit().blocking().optimum().unwrap().start.value, 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Optimum {
    /// The highest value of each state.
    pub values: ByState<Rounded>,
    /// The highest return from the start.
    pub start: Rounded,
    pairs: ByState<PairId>,
}

/// The optimum, or `None` at discount 1 when there is an [`endless_gain`].
pub async fn optimum(mdp: &Mdp) -> Option<Optimum> {
    let model = &*mdp.model;
    if mdp.discount.is_one() && endless_gain(model).is_some() {
        return None;
    }
    let mut best = Extreme::new(mdp, Sense::Best, model.per_pair(true), first_guess(mdp));
    best.settle().await;
    Some(Optimum { start: best.start_value(), values: best.values, pairs: best.pairs })
}

/// Below discount 1 any policy will do. A way out is a good one, except in a random graph.
fn first_guess(mdp: &Mdp) -> ByState<PairId> {
    let model = &*mdp.model;
    if mdp.discount.is_one() || !model.is_tangled() {
        return way_out(model);
    }
    let mut pairs = model.states().map(|state| model.pairs(state).first()).collect();
    Sweeps { mdp, sense: Sense::Best, allowed: &model.per_pair(true), pairs: &mut pairs }
        .run(&model.per_state(Rounded::ZERO));
    pairs
}

impl Optimum {
    /// The care with which the optimal policy of `mdp` is found, and with which its actions should be ranked.
    pub(crate) fn care(mdp: &Mdp) -> Care {
        if mdp.model.state_count() <= MOST_STATES_WITH_CARE { Care::Choices } else { Care::Returns }
    }

    /// Each state's first optimal action, unless at discount 1 those would loop short of the optimum.
    pub async fn policy(&self, mdp: &Mdp) -> Policy {
        let model = &*mdp.model;
        let care = Self::care(mdp);
        let mut best = Extreme::new(mdp, Sense::Best, model.per_pair(true), self.pairs.clone());
        if care == Care::Choices {
            best.take_care_of_choices();
        }
        best.settle().await;
        let found = best.policy();
        let advantages = Ranking::new(mdp, &found, &best.values, care).advantages;
        let first_optimal = |state: StateId| {
            let first = model.pairs(state).find(|&pair| !Rounded::ZERO.exceeds(advantages[pair]));
            Choice::One(first.unwrap_or(best.pairs[state]))
        };
        let first: Policy = model.states().map(first_optimal).collect();
        let falls_short = mdp.discount.is_one()
            && best.values.iter().zip(Evaluator::new(mdp).rough_values(&first)).any(|(best, own)| best.exceeds(own));
        if falls_short { found } else { first }
    }
}
