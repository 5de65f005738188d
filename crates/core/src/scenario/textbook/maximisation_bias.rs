//! Maximisation bias: Sutton and Barto, Reinforcement Learning, second edition, example 6.7.
//!
//! The book's rewards at B are normal. A table needs finitely many, so here there are two, with that mean and variance.

use super::{Action, Branch, Definition, Parameter, Rules};
use crate::scenario::{Name, Number};

const ACTIONS: Parameter = Parameter::count("actions", "Actions at B", 10, (1, 100));
const MEAN: Parameter = Parameter::reward("mean", "Mean reward at B", -0.1, (-1.0, 1.0));
const SPREAD: Parameter =
    Parameter { range: (0.0, 5.0), ..Parameter::between("spread", "Its spread", 1.0, (0.0, 1e6)) };

const A: usize = 0;
const B: usize = 1;

pub(super) const DEFINITION: Definition = Definition {
    name: "maximisation-bias",
    parameters: &[ACTIONS, MEAN, SPREAD],
    rules: |world| {
        let (mean, spread) = (world.value(&MEAN), world.value(&SPREAD));
        Box::new(Bias { actions: world.count(&ACTIONS), rewards: [mean.plus(&spread), mean.minus(&spread)] })
    },
};

struct Bias {
    actions: usize,
    rewards: [Number; 2],
}

impl Rules for Bias {
    fn states(&self) -> Vec<Name> {
        vec!["A".into(), "B".into()]
    }

    fn start(&self) -> Vec<usize> {
        vec![A]
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        if state == A {
            return vec![Action::certain("left", Some(B), &0.into()), Action::certain("right", None, &0.into())];
        }
        let branch = |reward| Branch { next: None, probability: Number::clamped(0.5), reward };
        let bet = |number| Action::new(format!("bet {number}"), self.rewards.clone().map(branch).into());
        (1..=self.actions).map(bet).collect()
    }
}
