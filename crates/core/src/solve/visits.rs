//! How often a policy visits each state.

use super::Evaluator;
use super::chain::Chain;
use super::components::Components;
use super::doubt::Visits;
use super::precise;
use crate::Rounded;
use crate::model::{ByState, Mdp, Policy};

/// The pivots of the reversed chain cancel, so a float loses about as many digits as this number of visits has.
const MOST_FOR_FLOATS: f64 = 1e9;

/// The expected discounted visits to each state from the start. Infinite on a loop that is never left at discount 1.
///
/// Visits are the values of the reversed chain, with the start as its reward.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Choice, solve::visits};
///
/// let policy = vec![Choice::One(example::LEFT)].into();
/// assert_eq!(visits(example::problem().mdp(), &policy)[example::DOOR], 1.0);
/// ```
pub fn visits(mdp: &Mdp, policy: &Policy) -> ByState<f64> {
    let model = &*mdp.model;
    let mut chain = Chain::new(model);
    let mut components = Components::new(model.state_count());
    let roots = mdp.start.iter().map(|&(state, _)| state);
    components.find(&mut chain, roots, &mut |chain, state| chain.choose(state, &policy[state]));
    let mut arrivals = model.per_state(Vec::new());
    let mut endless = Vec::new();
    let mut passed = Vec::new();
    for component in components.iter() {
        if mdp.discount.is_one() && components.is_closed(&chain, component) {
            endless.extend(component.iter().copied());
            continue;
        }
        for &state in component {
            passed.push(state);
            for (next, probability) in chain.row(state).entries() {
                arrivals[next].push((state, probability));
            }
        }
    }
    let mut start = model.per_state(0.0);
    for &(state, share) in mdp.start.iter() {
        start[state] += share;
    }
    let values = Evaluator::new(mdp).values_of(&mut |reversed, state| {
        let inflow: f64 = arrivals[state].iter().map(|&(_, probability)| probability).sum();
        reversed.make(state, &arrivals[state], 1.0 - inflow, Rounded::exact(start[state]));
    });
    let mut visits: ByState<f64> = values.iter().map(|visits| visits.value.max(0.0)).collect();
    if values.iter().map(|visits| visits.value.abs() + visits.error).sum::<f64>() > MOST_FOR_FLOATS {
        let bits = Visits::at_most(mdp).depth(false).visit_bits;
        visits = precise::visits(mdp, policy, &passed, bits).unwrap_or(visits);
    }
    for state in endless.into_iter() {
        visits[state] = f64::INFINITY;
    }
    visits
}
