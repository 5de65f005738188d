//! The recycling robot: Sutton and Barto, Reinforcement Learning, second edition, example 3.3.
//!
//! Of the numbers, the book gives only the −3 for a rescue.

use super::{Action, Branch, Definition, Parameter, Rules, Textbook};
use crate::scenario::Name;

const ALPHA: Parameter = Parameter::probability("alpha", "α: a high battery stays high", 0.8);
const BETA: Parameter = Parameter::probability("beta", "β: a low battery lasts", 0.6);
const SEARCH: Parameter = Parameter::reward("search", "Reward for searching", 2.0, (0.0, 10.0));
const WAIT: Parameter = Parameter::reward("wait", "Reward for waiting", 1.0, (0.0, 10.0));
const RESCUE: Parameter = Parameter::reward("rescue", "Reward for a rescue", -3.0, (-10.0, 0.0));

const HIGH: usize = 0;
const LOW: usize = 1;

pub(super) const DEFINITION: Definition = Definition {
    name: "recycling-robot",
    parameters: &[ALPHA, BETA, SEARCH, WAIT, RESCUE],
    rules: |world| Box::new(Robot(world.clone())),
};

struct Robot(Textbook);

impl Rules for Robot {
    fn states(&self) -> Vec<Name> {
        vec!["high".into(), "low".into()]
    }

    fn start(&self) -> Vec<usize> {
        vec![HIGH]
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        let [alpha, beta, search, wait, rescue] = [ALPHA, BETA, SEARCH, WAIT, RESCUE].map(|key| self.0.value(&key));
        let wait = Action::certain("wait", Some(state), &wait);
        if state == HIGH {
            let branches = vec![Branch::to(HIGH, &alpha, &search), Branch::to(LOW, &alpha.rest(), &search)];
            vec![Action::new("search", branches), wait]
        } else {
            let branches = vec![Branch::to(LOW, &beta, &search), Branch::to(HIGH, &beta.rest(), &rescue)];
            vec![Action::new("search", branches), wait, Action::certain("recharge", Some(HIGH), &0.into())]
        }
    }
}
