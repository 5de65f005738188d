//! RiverSwim: Strehl and Littman, An analysis of model-based interval estimation for Markov decision processes, 2008.

use super::{Action, Branch, Definition, Parameter, Rules};
use crate::scenario::{Name, Number};

/// The chance of being swept back in midstream.
const BACK: f64 = 0.1;
const STATES: Parameter = Parameter::count("states", "States", 6, (3, 50));
const UPSTREAM: Parameter = Parameter::between("upstream", "Chance of going upstream", 0.3, (0.0, 0.9));
const SMALL: Parameter = Parameter::reward("small", "Reward on the left", 5.0, (0.0, 200.0));
const LARGE: Parameter = Parameter::reward("large", "Reward on the right", 10_000.0, (0.0, 20_000.0));

pub(super) const DEFINITION: Definition = Definition {
    name: "river-swim",
    parameters: &[STATES, UPSTREAM, SMALL, LARGE],
    rules: |world| {
        let [upstream, small, large] = [UPSTREAM, SMALL, LARGE].map(|parameter| world.value(&parameter));
        Box::new(River { last: world.count(&STATES) - 1, upstream, small, large })
    },
};

struct River {
    last: usize,
    upstream: Number,
    small: Number,
    large: Number,
}

impl Rules for River {
    fn states(&self) -> Vec<Name> {
        (0..=self.last).map(|state| format!("s{state}").into()).collect()
    }

    fn start(&self) -> Vec<usize> {
        vec![1, 2]
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        let (nothing, back, fails) = (Number::default(), Number::clamped(BACK), self.upstream.rest());
        let drift = |next, chance: &Number| Branch::to(next, chance, &nothing);
        let right = match state {
            0 => vec![drift(1, &self.upstream), drift(0, &fails)],
            _ if state == self.last => vec![Branch::to(state, &self.upstream, &self.large), drift(state - 1, &fails)],
            _ => vec![drift(state + 1, &self.upstream), drift(state, &fails.minus(&back)), drift(state - 1, &back)],
        };
        let reward = if state == 0 { &self.small } else { &nothing };
        vec![Action::certain("left", Some(state.saturating_sub(1)), reward), Action::new("right", right)]
    }
}
