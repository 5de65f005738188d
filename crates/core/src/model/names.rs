//! From names to states and pairs, and back.

use super::{ByPair, ByState, Model, PairId, StateId};
use crate::Result;
use crate::error::{quoted, refusal};
use crate::scenario::{ByAction, Named, Number};

impl Model {
    /// The state or the terminal of this name.
    pub fn find(&self, name: &str) -> Option<StateId> {
        self.index.get(name).copied()
    }

    /// The state of this name, which must have actions.
    ///
    /// # Errors
    /// If no state has this name, or only a terminal does.
    pub fn find_state(&self, name: &str) -> Result<StateId> {
        match self.find(name) {
            Some(state) if !self.is_terminal(state) => Ok(state),
            Some(_) => {
                Err(refusal!(UnknownName, "{} is terminal, so it has no actions and its value is 0.", quoted(name)))
            }
            None => Err(refusal!(UnknownName, "There is no state {}.", quoted(name))),
        }
    }

    /// The pair of `state` and the action of this name.
    ///
    /// # Errors
    /// If `state` has no such action.
    pub fn find_pair(&self, state: StateId, action: &str) -> Result<PairId> {
        let found = self.pairs(state).find(|&pair| *self.actions[pair] == *action);
        found.ok_or_else(|| {
            refusal!(UnknownName, "State {} has no action {}.", quoted(self.name(state)), quoted(action))
        })
    }

    /// Writes one number a pair by name, leaving out the zeros.
    pub fn by_action(&self, numbers: &ByPair<f64>) -> ByAction {
        let entries = |state| -> Named<Number> {
            let pairs = self.pairs(state).filter(|&pair| numbers[pair] != 0.0);
            pairs.map(|pair| (self.action(pair).clone(), Number::clamped(numbers[pair]))).collect()
        };
        let states = self.states().map(|state| (self.name(state).clone(), entries(state)));
        states.filter(|(_, entries)| !entries.is_empty()).collect()
    }

    /// One number for each pair, from those given by name. The rest are 0.
    pub(crate) fn by_pair(&self, numbers: &ByAction) -> Result<ByPair<f64>> {
        let mut values = self.per_pair(0.0);
        for (name, actions) in numbers {
            let state = self.find_state(name)?;
            for (action, number) in actions {
                values[self.find_pair(state, action)?] = number.value();
            }
        }
        Ok(values)
    }

    /// One converted value for each state, none missing.
    pub(crate) fn for_every_state<T, U>(
        &self,
        named: &Named<T>,
        convert: impl Fn(StateId, &T) -> Result<U>,
    ) -> Result<ByState<U>> {
        let mut values: ByState<Option<U>> = self.states().map(|_| None).collect();
        for (name, value) in named {
            let state = self.find_state(name)?;
            values[state] = Some(convert(state, value)?);
        }
        let present = |(state, value): (StateId, Option<U>)| {
            value.ok_or_else(|| {
                refusal!(Missing, "State {} is missing. Every state needs an entry.", quoted(self.name(state)))
            })
        };
        values.into_iter_enumerated().map(present).collect()
    }
}
