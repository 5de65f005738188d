//! Where episodes start.

use super::conform::restricted;
use flippoint_core::readable::{counted, near_tidy};
use flippoint_core::scenario::{Name, Named, Number, Pick, Scenario, World};
use flippoint_core::{Result, quoted, refusal};
use std::collections::HashSet;
use std::sync::Arc;

/// The names at which episodes start, with their probabilities as written.
pub fn start_shares(scenario: &Scenario) -> Named<Number> {
    let names = match scenario.start.as_deref() {
        Some(Pick::Mix(shares)) => return shares.clone(),
        Some(Pick::One(name)) => vec![name.clone()],
        None => scenario.world.start(),
    };
    let share = even_share(names.len().max(1));
    names.into_iter().map(|name| (name, share.clone())).collect()
}

/// A decimal where one is exact, and otherwise a fraction.
fn even_share(count: usize) -> Number {
    let share = 1.0 / count as f64;
    let fraction = Number::parse(&format!("1/{count}")).ok().filter(|_| near_tidy(share).is_none());
    fraction.unwrap_or(Number::clamped(share))
}

pub(super) fn pick_of(shares: Named<Number>) -> Arc<Pick> {
    Arc::new(match shares.first() {
        Some((only, share)) if shares.len() == 1 && share.value() == 1.0 => Pick::One(only.clone()),
        _ => Pick::Mix(shares),
    })
}

pub(super) fn start_at(scenario: &Scenario, state: &Name) -> Result<Scenario> {
    check_not_terminal(scenario, state)?;
    Ok(Scenario { start: Some(Arc::new(Pick::One(state.clone()))), ..scenario.clone() })
}

pub(super) fn set_share(scenario: &Scenario, state: &Name, share: &Number) -> Result<Scenario> {
    let mut shares = start_shares(scenario);
    if share.value() == 0.0 {
        shares.shift_remove(state);
    } else {
        check_not_terminal(scenario, state)?;
        shares.insert(state.clone(), share.clone());
    }
    Ok(Scenario { start: Some(pick_of(shares)), ..scenario.clone() })
}

/// Takes the start off whatever an edit has made terminal. A file may start in a terminal, and that is left alone.
pub(super) fn off_new_terminals(before: &Scenario, mut after: Scenario) -> Scenario {
    if let Some(start) = &after.start {
        let (old_terminals, old_start) = (terminals(&before.world), start_shares(before));
        let mut barred = terminals(&after.world);
        barred.retain(|name| !(old_terminals.contains(name) && old_start.contains_key(name)));
        after.start = restricted(start, |name| !barred.contains(name)).map(Arc::new);
    }
    after
}

pub(super) fn describe_move(before: &Scenario, after: &Scenario) -> Option<String> {
    let (mut lost, present) = (start_shares(before), start_shares(after));
    lost.retain(|name, _| !present.contains_key(name));
    let describe = |shares: &Named<Number>| match shares.len() {
        0 | 1 => shares.keys().next().map(|name| quoted(name)),
        count => Some(counted(count, "state")),
    };
    Some(format!("The start has moved from {} to {}.", describe(&lost)?, describe(&present)?))
}

fn check_not_terminal(scenario: &Scenario, name: &Name) -> Result<()> {
    if terminals(&scenario.world).contains(name) {
        return Err(refusal!("{} is terminal, so an episode cannot start there.", quoted(name)));
    }
    Ok(())
}

fn terminals(world: &World) -> HashSet<Name> {
    world.terminals().into_iter().collect()
}
