//! Carries entries over to a new name.

use crate::scenario::{ByAction, Estimator, Name, Named, Pick, Reference, Scenario};
use std::sync::Arc;

/// What happens to an entry that the new name has already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clash {
    /// It was left over from a half-finished edit.
    Replace,
    /// It belongs to a state or an action that exists.
    Keep,
}

impl Scenario {
    pub(super) fn follow_state(&mut self, old: &str, new: &Name, clash: Clash) {
        if let Some(start) = &mut self.start {
            rename_in_pick(Arc::make_mut(start), old, new, clash);
        }
        if let Reference::Given(picks) = &mut self.reference {
            rename(Arc::make_mut(picks), old, new, clash);
        }
        match self.estimator.as_mut().map(Arc::make_mut) {
            Some(Estimator::Values { error }) => rename(error, old, new, clash),
            Some(Estimator::Features { features }) => rename(features, old, new, clash),
            _ => {}
        }
        self.for_each_table(&|table| rename(table, old, new, clash));
        if let Some(only) = self.cautious.as_mut().and_then(|cautious| Arc::make_mut(cautious).only.as_mut()) {
            only.iter_mut().filter(|name| ***name == *old).for_each(|name| *name = new.clone());
        }
        rename(Arc::make_mut(&mut self.positions), old, new, clash);
    }

    pub(super) fn follow_action(&mut self, state: &str, old: &str, new: &Name, clash: Clash) {
        if let Reference::Given(picks) = &mut self.reference
            && let Some(pick) = Arc::make_mut(picks).get_mut(state)
        {
            rename_in_pick(pick, old, new, clash);
        }
        self.for_each_table(&|table| {
            if let Some(row) = table.get_mut(state) {
                rename(row, old, new, clash);
            }
        });
    }

    /// Gives the numbers of `action` in the state `old` to the same action in the state `new`.
    pub(super) fn follow_move(&mut self, action: &Name, old: &str, new: &Name) {
        self.for_each_table(&|table| {
            if let Some(number) = table.get(old).and_then(|row| row.get(action)).cloned() {
                let mut row = table.get(new).cloned().unwrap_or_default();
                row.insert(action.clone(), number);
                table.insert(new.clone(), row);
            }
        });
    }

    /// Visits everything that has a number for each action.
    fn for_each_table(&mut self, visit: &dyn Fn(&mut ByAction)) {
        visit(Arc::make_mut(&mut self.perturbation));
        if let Some(Estimator::Table { q }) = self.estimator.as_mut().map(Arc::make_mut) {
            visit(Arc::make_mut(q));
        }
        for run in Arc::make_mut(&mut self.runs) {
            visit(Arc::make_mut(&mut run.q));
        }
    }
}

fn rename<T>(named: &mut Named<T>, old: &str, new: &Name, clash: Clash) {
    if named.contains_key(new) {
        if clash == Clash::Keep {
            return;
        }
        named.shift_remove(new);
    }
    if let Some((index, _, value)) = named.shift_remove_full(old) {
        named.shift_insert(index, new.clone(), value);
    }
}

fn rename_in_pick(pick: &mut Pick, old: &str, new: &Name, clash: Clash) {
    match pick {
        Pick::One(name) if **name == *old => *name = new.clone(),
        Pick::One(_) => {}
        Pick::Mix(shares) => {
            if clash == Clash::Replace {
                // The shares must still sum to 1, so a leftover one joins the renamed one.
                let share = |name: &str| shares.get(name).map(|share| share.value());
                match (share(old), share(new)) {
                    (Some(own), Some(leftover)) => shares[old] = super::probability(own + leftover),
                    (None, _) => return,
                    _ => {}
                }
            }
            rename(shares, old, new, clash);
        }
    }
}
