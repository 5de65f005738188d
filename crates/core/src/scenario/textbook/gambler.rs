//! The gambler's problem: Sutton and Barto, Reinforcement Learning, second edition, example 4.3.
//!
//! The book also allows a stake of 0. It would tie with the best stake everywhere and never end, so it is left out.

use super::{Action, Branch, Definition, Parameter, Rules, numbered};
use crate::scenario::{Name, Number};

const HEADS: Parameter = Parameter::probability("heads", "Chance of heads", 0.4);
const GOAL: Parameter = Parameter { range: (2.0, 200.0), ..Parameter::count("goal", "Goal", 100, (2, 500)) };

pub(super) const DEFINITION: Definition = Definition {
    name: "gambler",
    parameters: &[HEADS, GOAL],
    rules: |world| {
        let heads = world.value(&HEADS);
        Box::new(Gambler { tails: heads.rest(), heads, goal: world.count(&GOAL) })
    },
};

struct Gambler {
    heads: Number,
    tails: Number,
    goal: usize,
}

impl Gambler {
    /// Ruin and the goal are the terminals, so they come after the states.
    fn index(&self, capital: usize) -> usize {
        match capital {
            0 => self.goal - 1,
            _ if capital == self.goal => self.goal,
            _ => capital - 1,
        }
    }
}

impl Rules for Gambler {
    fn states(&self) -> Vec<Name> {
        numbered(1..self.goal)
    }

    fn terminals(&self) -> Vec<Name> {
        numbered([0, self.goal])
    }

    fn start(&self) -> Vec<usize> {
        vec![self.index(self.goal / 2)]
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        let capital = state + 1;
        let bet = |stake: usize| {
            let prize = i32::from(capital + stake == self.goal).into();
            let win = Branch::to(self.index(capital + stake), &self.heads, &prize);
            Action::new(stake.to_string(), vec![win, Branch::to(self.index(capital - stake), &self.tails, &0.into())])
        };
        (1..=capital.min(self.goal - capital)).map(bet).collect()
    }
}
