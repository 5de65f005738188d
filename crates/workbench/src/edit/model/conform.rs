//! Drops the entries of states and actions that are gone, and gives entries to new ones.

use super::probability;
use flippoint_core::model::{Model, StateId};
use flippoint_core::scenario::{ByAction, Estimator, Name, Named, Number, Pick, Reference, Scenario, World};
use std::sync::Arc;

/// `scenario` in another world. The entries are left alone while that is half-finished.
pub(super) fn with_world(mut scenario: Scenario, world: World) -> Scenario {
    // Building a large model takes a while, and a brush makes many edits.
    if names_states(&scenario)
        && let Ok(model) = Model::new(&world)
    {
        let earlier = scenario.clone();
        conform(&mut scenario, &model);
        share_unchanged(&mut scenario, earlier);
    }
    Scenario { world: Arc::new(world), ..scenario }
}

/// Undo keeps every step, so the large parts must not be copies.
fn share_unchanged(scenario: &mut Scenario, earlier: Scenario) {
    fn share<T: PartialEq>(part: &mut T, earlier: T) {
        if *part == earlier {
            *part = earlier;
        }
    }
    share(&mut scenario.start, earlier.start);
    share(&mut scenario.reference, earlier.reference);
    share(&mut scenario.perturbation, earlier.perturbation);
    share(&mut scenario.estimator, earlier.estimator);
    share(&mut scenario.runs, earlier.runs);
    share(&mut scenario.positions, earlier.positions);
}

fn names_states(scenario: &Scenario) -> bool {
    scenario.start.is_some()
        || scenario.estimator.is_some()
        || scenario.cautious.is_some()
        || !scenario.perturbation.is_empty()
        || !scenario.runs.is_empty()
        || !scenario.positions.is_empty()
        || matches!(scenario.reference, Reference::Given(_))
}

fn conform(scenario: &mut Scenario, model: &Model) {
    let is_state = |name: &Name| state_of(model, name).is_some();
    let is_known = |name: &Name| model.find(name).is_some();
    scenario.start = scenario.start.as_ref().and_then(|start| restricted(start, is_known)).map(Arc::new);
    if let Reference::Given(picks) = &mut scenario.reference {
        *picks = Arc::new(reference(model, picks));
    }
    Arc::make_mut(&mut scenario.perturbation).retain(|name, shifts| {
        let state = state_of(model, name);
        shifts.retain(|action, _| state.is_some_and(|state| model.find_pair(state, action).is_ok()));
        !shifts.is_empty()
    });
    match scenario.estimator.as_mut().map(Arc::make_mut) {
        Some(Estimator::Values { error }) => error.retain(|name, _| is_state(name)),
        Some(Estimator::Features { features }) => {
            let zeros = vec![Number::default(); features.values().next().map_or(0, Vec::len)];
            let entry = |name: &Name| (name.clone(), features.get(name).unwrap_or(&zeros).clone());
            *features = model.states().map(|state| entry(model.name(state))).collect();
        }
        Some(Estimator::Table { q }) => *q = Arc::new(estimates(model, q)),
        _ => {}
    }
    for run in Arc::make_mut(&mut scenario.runs) {
        run.q = Arc::new(estimates(model, &run.q));
    }
    if let Some(only) = scenario.cautious.as_mut().and_then(|cautious| Arc::make_mut(cautious).only.as_mut()) {
        only.retain(is_state);
    }
    Arc::make_mut(&mut scenario.positions).retain(|name, _| is_known(name));
}

fn state_of(model: &Model, name: &str) -> Option<StateId> {
    model.find(name).filter(|&state| !model.is_terminal(state))
}

/// A state with no choice left takes its first action.
fn reference(model: &Model, picks: &Named<Pick>) -> Named<Pick> {
    let entry = |state| {
        let name = model.name(state);
        let kept = picks.get(name).and_then(|pick| restricted(pick, |action| model.find_pair(state, action).is_ok()));
        (name.clone(), kept.unwrap_or_else(|| Pick::One(model.action(model.pairs(state).first()).clone())))
    };
    model.states().map(entry).collect()
}

/// A new action takes its state's lowest estimate, so that it does not displace the greedy choice. A new state is left
/// out, and so has no error.
fn estimates(model: &Model, q: &ByAction) -> ByAction {
    let conformed = |(name, known): (&Name, &Named<Number>)| {
        let state = state_of(model, name)?;
        let lowest = Number::clamped(known.values().map(Number::value).reduce(f64::min)?);
        let entry = |action: &Name| (action.clone(), known.get(action).unwrap_or(&lowest).clone());
        Some((name.clone(), model.pairs(state).map(|pair| entry(model.action(pair))).collect()))
    };
    q.iter().filter_map(conformed).collect()
}

/// `pick` among the names to keep, which share the probability of the others.
pub(super) fn restricted(pick: &Pick, keep: impl Fn(&Name) -> bool) -> Option<Pick> {
    let shares = match pick {
        Pick::One(name) => return keep(name).then(|| pick.clone()),
        Pick::Mix(shares) if shares.keys().all(&keep) => return Some(pick.clone()),
        Pick::Mix(shares) => shares,
    };
    let kept: Vec<_> = shares.iter().filter(|(name, share)| keep(name) && share.value() > 0.0).collect();
    let total: f64 = kept.iter().map(|(_, share)| share.value()).sum();
    let scaled = |(name, share): (&Name, &Number)| (name.clone(), probability(share.value() / total));
    match kept[..] {
        [] => None,
        [(name, _)] => Some(Pick::One(name.clone())),
        _ => Some(Pick::Mix(kept.into_iter().map(scaled).collect())),
    }
}
