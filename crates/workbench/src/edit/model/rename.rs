//! Carries entries over to a new name.

use super::probability;
use flippoint_core::scenario::{ByAction, Estimator, Name, Named, Pick, Reference, Scenario};
use std::sync::Arc;

/// What happens to an entry that the new name has already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clash {
    /// It was left over from a half-finished edit.
    Replace,
    /// It belongs to a state or an action that exists.
    Keep,
}

pub(super) fn state(scenario: &mut Scenario, old: &Name, new: &Name, clash: Clash) {
    if let Some(start) = &mut scenario.start {
        rename_in_pick(Arc::make_mut(start), old, new, clash);
    }
    if let Reference::Given(picks) = &mut scenario.reference {
        rename(Arc::make_mut(picks), old, new, clash);
    }
    match scenario.estimator.as_mut().map(Arc::make_mut) {
        Some(Estimator::Values { error }) => rename(error, old, new, clash),
        Some(Estimator::Features { features }) => rename(features, old, new, clash),
        _ => {}
    }
    for table in tables(scenario) {
        rename(table, old, new, clash);
    }
    if let Some(only) = scenario.cautious.as_mut().and_then(|cautious| Arc::make_mut(cautious).only.as_mut()) {
        for name in only.iter_mut().filter(|name| *name == old) {
            *name = new.clone();
        }
    }
    rename(Arc::make_mut(&mut scenario.positions), old, new, clash);
}

pub(super) fn action(scenario: &mut Scenario, state: &Name, old: &Name, new: &Name, clash: Clash) {
    if let Reference::Given(picks) = &mut scenario.reference
        && let Some(pick) = Arc::make_mut(picks).get_mut(state)
    {
        rename_in_pick(pick, old, new, clash);
    }
    for numbers in tables(scenario).filter_map(|table| table.get_mut(state)) {
        rename(numbers, old, new, clash);
    }
}

/// Gives the numbers of `action` in the state `old` to the same action in the state `new`.
pub(super) fn move_action(scenario: &mut Scenario, action: &Name, old: &Name, new: &Name) {
    for table in tables(scenario) {
        if let Some(number) = table.get(old).and_then(|numbers| numbers.get(action)).cloned() {
            table.entry(new.clone()).or_default().insert(action.clone(), number);
        }
    }
}

/// Everything that has a number for each action.
fn tables(scenario: &mut Scenario) -> impl Iterator<Item = &mut ByAction> {
    let estimates = match scenario.estimator.as_mut().map(Arc::make_mut) {
        Some(Estimator::Table { q }) => Some(q),
        _ => None,
    };
    let runs = Arc::make_mut(&mut scenario.runs).iter_mut().map(|run| &mut run.q);
    [&mut scenario.perturbation].into_iter().chain(estimates).chain(runs).map(Arc::make_mut)
}

fn rename<T>(named: &mut Named<T>, old: &Name, new: &Name, clash: Clash) {
    if clash == Clash::Keep && named.contains_key(new) {
        return;
    }
    named.shift_remove(new);
    if let Some((place, _, value)) = named.shift_remove_full(old) {
        named.shift_insert(place, new.clone(), value);
    }
}

fn rename_in_pick(pick: &mut Pick, old: &Name, new: &Name, clash: Clash) {
    match pick {
        Pick::One(name) if name == old => *name = new.clone(),
        Pick::Mix(shares) if shares.contains_key(old) => {
            // The shares must still sum to 1, so a leftover one joins the renamed one.
            if let (Clash::Replace, Some(leftover)) = (clash, shares.get(new)) {
                shares[old] = probability(shares[old].value() + leftover.value());
            }
            rename(shares, old, new, clash);
        }
        _ => {}
    }
}
