//! Loops that can be followed for ever. They are found from the graph alone, before any arithmetic.

use super::chain::Chain;
use super::components::Components;
use crate::Result;
use crate::error::{quoted, refusal};
use crate::model::{ByPair, ByState, Choice, Model, PairId, Policy, StateId};

/// Withdraws `dropped` from `usable`, and then every pair that can lead to a state with no usable pair left.
fn withdraw(model: &Model, usable: &mut ByPair<bool>, mut dropped: Vec<PairId>) {
    let mut left: ByState<usize> =
        model.states().map(|state| model.pairs(state).filter(|&pair| usable[pair]).count()).collect();
    if !usable.contains(&true) {
        return;
    }
    dropped.extend(model.states().filter(|&state| left[state] == 0).flat_map(|state| model.arrivals(state)));
    while let Some(pair) = dropped.pop() {
        if std::mem::take(&mut usable[pair]) {
            let state = model.state_of(pair);
            left[state] -= 1;
            if left[state] == 0 {
                dropped.extend(model.arrivals(state));
            }
        }
    }
}

/// For each state that can earn exactly nothing from now on with `usable` pairs alone, a pair that does so.
pub(crate) fn idle_pairs(model: &Model, usable: impl Fn(PairId) -> bool) -> ByState<Option<PairId>> {
    let mut idle: ByPair<bool> = model.all_pairs().map(|pair| model.reward(pair) == 0.0 && usable(pair)).collect();
    withdraw(model, &mut idle, Vec::new());
    model.states().map(|state| model.pairs(state).find(|&pair| idle[pair])).collect()
}

/// An action with a positive reward that can be repeated for ever. At discount 1 the model then has no optimum.
pub fn endless_gain(model: &Model) -> Option<PairId> {
    endless_gain_among(model, &|pair| model.reward(pair) > 0.0)
}

/// A pair that `gains` and can be repeated for ever.
pub(crate) fn endless_gain_among(model: &Model, gains: &dyn Fn(PairId) -> bool) -> Option<PairId> {
    let mut repeatable: ByPair<bool> = model.all_pairs().map(|pair| model.row(pair).end == 0.0).collect();
    // An action that stays put is a loop by itself, and joins no states.
    for pair in model.all_pairs().filter(|&pair| model.row(pair).next == [model.state_of(pair)]) {
        if std::mem::take(&mut repeatable[pair]) && gains(pair) {
            return Some(pair);
        }
    }
    let mut chain = Chain::new(model);
    let mut components = Components::new(model.state_count());
    loop {
        let candidate = model.all_pairs().find(|&pair| repeatable[pair] && gains(pair))?;
        components.find(&mut chain, model.states(), &mut |chain, state| {
            let shares: Vec<_> = model.pairs(state).filter(|&pair| repeatable[pair]).map(|pair| (pair, 1.0)).collect();
            chain.mix(state, &shares);
        });
        let leaves =
            |pair: PairId| model.row(pair).entries().any(|(next, _)| !components.together(model.state_of(pair), next));
        let leaving: Vec<PairId> = model.all_pairs().filter(|&pair| repeatable[pair] && leaves(pair)).collect();
        if leaving.is_empty() {
            return Some(candidate);
        }
        withdraw(model, &mut repeatable, leaving);
    }
}

/// A pair for each state that heads for an end or for earning nothing. If any policy is finite, this one is.
pub(super) fn way_out(model: &Model) -> ByState<PairId> {
    let mut chosen = idle_pairs(model, |_| true);
    for state in model.states() {
        chosen[state] = chosen[state].or_else(|| model.pairs(state).find(|&pair| model.row(pair).end > 0.0));
    }
    let mut queue: std::collections::VecDeque<StateId> =
        model.states().filter(|&state| chosen[state].is_some()).collect();
    while let Some(reached) = queue.pop_front() {
        for pair in model.arrivals(reached) {
            let state = model.state_of(pair);
            if chosen[state].is_none() {
                chosen[state] = Some(pair);
                queue.push_back(state);
            }
        }
    }
    model.states().map(|state| chosen[state].unwrap_or(model.pairs(state).first())).collect()
}

/// Refuses a reference, or with `None` the optimal one, that has no finite values at discount 1.
pub(crate) fn check_finite_at_one(model: &Model, reference: Option<&Policy>) -> Result<()> {
    let fallback: Policy;
    let (policy, subject) = match reference {
        Some(policy) => (policy, "the reference never ends"),
        None => {
            if let Some(pair) = endless_gain(model) {
                let state = quoted(model.name(model.state_of(pair)));
                let action = quoted(model.action(pair));
                return Err(refusal!(
                    Unbounded,
                    "At discount 1 there is no optimal policy to take as the reference: {action} at {state} has a \
                     positive reward and can be repeated for ever."
                ));
            }
            fallback = way_out(model).into_iter().map(Choice::One).collect();
            (&fallback, "not even the optimal reference ends")
        }
    };
    let mut chain = Chain::new(model);
    let mut components = Components::new(model.state_count());
    components.find(&mut chain, model.states(), &mut |chain, state| chain.choose(state, &policy[state]));
    let mut endless = components.iter().filter(|component| components.is_closed(&chain, component)).flatten();
    let Some(&state) = endless.find(|&&state| chain.row(state).reward.value != 0.0) else { return Ok(()) };
    let state = quoted(model.name(state));
    Err(refusal!(Unbounded, "At discount 1 {subject}: it loops through {state} for ever, so its value is not finite."))
}
