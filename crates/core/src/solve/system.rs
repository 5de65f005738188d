//! The linear system of one component: v = reward + γPv among its states, given the values beyond it.

use super::chain::Chain;
use crate::Rounded;
use crate::model::{ByState, Discount, StateId};

pub(super) const OUTSIDE: u32 = u32::MAX;

/// One state's equation, apart from its entries inside the system.
#[derive(Clone, Copy)]
pub(super) struct Equation {
    /// The reward, plus what the transitions out of the system bring.
    pub known: Rounded,
    /// The weight that leaves the system by discounting, ending or moving on.
    pub leak: f64,
}

pub(super) struct System {
    pub states: Vec<StateId>,
    /// Each state's place in `states`, or [`OUTSIDE`].
    pub place: ByState<u32>,
    pub equations: Vec<Equation>,
    /// The entries in the states' rows.
    pub entry_count: usize,
}

impl System {
    pub fn new(state_count: usize) -> Self {
        Self { states: Vec::new(), place: vec![OUTSIDE; state_count].into(), equations: Vec::new(), entry_count: 0 }
    }

    pub fn clear(&mut self) {
        for state in self.states.drain(..) {
            self.place[state] = OUTSIDE;
        }
        self.equations.clear();
        self.entry_count = 0;
    }

    /// Writes the equations of `self.states`. `values` holds those of all the states that they lead to.
    #[inline(never)]
    pub fn assemble(&mut self, chain: &Chain, discount: Discount, values: &ByState<Rounded>) {
        for (place, &state) in (0..).zip(&self.states) {
            self.place[state] = place;
        }
        let nothing_outside = self.states.len() == self.place.len();
        for &state in &self.states {
            let row = chain.row(state);
            let mut later = Rounded::ZERO;
            let mut out = row.end;
            if !nothing_outside {
                for (next, probability) in row.entries() {
                    if self.place[next] == OUTSIDE {
                        later += values[next] * probability;
                        out += probability;
                    }
                }
            }
            self.entry_count += row.next.len();
            let leak = discount.complement + discount.gamma * out;
            self.equations.push(Equation { known: row.reward + later * discount.gamma, leak });
        }
    }

    /// Puts the equations in `order`, a list of their present places.
    pub fn reorder(&mut self, order: &[u32]) {
        self.states = order.iter().map(|&place| self.states[place as usize]).collect();
        self.equations = order.iter().map(|&place| self.equations[place as usize]).collect();
        for (place, &state) in (0..).zip(&self.states) {
            self.place[state] = place;
        }
    }
}
