//! Drops the entries of states and actions that are gone, and gives entries to new ones.

use super::probability;
use crate::model::{Model, StateId};
use crate::scenario::{ByAction, Estimator, Name, Named, Number, Pick, Reference, Scenario};
use std::sync::Arc;

impl Scenario {
    /// Whether [`Scenario::conform_to`] has anything to look at.
    pub(super) fn names_states(&self) -> bool {
        let optional = self.start.is_some() || self.estimator.is_some() || self.cautious.is_some();
        let unlisted = self.perturbation.is_empty() && self.runs.is_empty() && self.positions.is_empty();
        optional || !unlisted || matches!(self.reference, Reference::Given(_))
    }

    pub(super) fn conform_to(&mut self, model: &Model) {
        let is_state = |name: &str| state_of(model, name).is_some();
        let is_known = |name: &str| model.find(name).is_some();
        self.start = self.start.as_ref().and_then(|start| restricted(start, &is_known)).map(Arc::new);
        if let Reference::Given(picks) = &mut self.reference {
            *picks = Arc::new(reference(model, picks));
        }
        Arc::make_mut(&mut self.perturbation).retain(|name, shifts| {
            let state = state_of(model, name);
            shifts.retain(|action, _| state.is_some_and(|state| model.find_pair(state, action).is_ok()));
            !shifts.is_empty()
        });
        match self.estimator.as_mut().map(Arc::make_mut) {
            Some(Estimator::Values { error }) => error.retain(|name, _| is_state(name)),
            Some(Estimator::Features { features }) => {
                let zeros = vec![Number::default(); features.first().map_or(0, |(_, numbers)| numbers.len())];
                *features = for_each_state(model, features, &|_, known| known.unwrap_or(&zeros).clone());
            }
            Some(Estimator::Table { q }) => *q = Arc::new(table(model, q)),
            _ => {}
        }
        for run in Arc::make_mut(&mut self.runs) {
            run.q = Arc::new(table(model, &run.q));
        }
        if let Some(only) = self.cautious.as_mut().and_then(|cautious| Arc::make_mut(cautious).only.as_mut()) {
            only.retain(|name| is_state(name));
        }
        Arc::make_mut(&mut self.positions).retain(|name, _| is_known(name));
    }
}

fn state_of(model: &Model, name: &str) -> Option<StateId> {
    model.find(name).filter(|&state| !model.is_terminal(state))
}

/// One entry for each state, made from the state's index and the entry that it has, if any.
fn for_each_state<T>(model: &Model, named: &Named<T>, entry: &dyn Fn(StateId, Option<&T>) -> T) -> Named<T> {
    let mut known = model.per_state(None);
    for (name, value) in named {
        if let Some(state) = state_of(model, name) {
            known[state] = Some(value);
        }
    }
    model.states().map(|state| (model.name(state).clone(), entry(state, known[state]))).collect()
}

/// A state with no choice left takes its first action.
fn reference(model: &Model, picks: &Named<Pick>) -> Named<Pick> {
    for_each_state(model, picks, &|state, pick| {
        let kept = pick.and_then(|pick| restricted(pick, &|action| model.find_pair(state, action).is_ok()));
        kept.unwrap_or_else(|| Pick::One(model.action(model.pairs(state).first()).clone()))
    })
}

/// A new action takes its state's lowest estimate, so that it does not displace the greedy choice. A new state is left
/// out, and so has no error.
fn table(model: &Model, q: &ByAction) -> ByAction {
    let conformed = |(name, known): (&Name, &Named<Number>)| {
        let state = state_of(model, name)?;
        let lowest = Number::clamped(known.values().map(Number::value).reduce(f64::min)?);
        let entry = |action: &Name| (action.clone(), known.get(action).unwrap_or(&lowest).clone());
        Some((name.clone(), model.pairs(state).map(|pair| entry(model.action(pair))).collect()))
    };
    q.iter().filter_map(conformed).collect()
}

/// `pick` among the names that exist, which share the probability of the others.
fn restricted(pick: &Pick, exists: &dyn Fn(&str) -> bool) -> Option<Pick> {
    let shares = match pick {
        Pick::One(name) => return exists(name).then(|| pick.clone()),
        Pick::Mix(shares) if shares.keys().all(|name| exists(name)) => return Some(pick.clone()),
        Pick::Mix(shares) => shares,
    };
    let kept: Vec<_> = shares.iter().filter(|(name, share)| exists(name) && share.value() > 0.0).collect();
    let total: f64 = kept.iter().map(|(_, share)| share.value()).sum();
    match kept[..] {
        [] => None,
        [(name, _)] => Some(Pick::One(name.clone())),
        _ => Some(Pick::Mix(
            kept.iter().map(|&(name, share)| (name.clone(), probability(share.value() / total))).collect(),
        )),
    }
}
