//! Solves one strongly connected component, given the values of all that it leads to.

use super::chain::Chain;
use super::eliminate::Elimination;
use super::krylov::{Krylov, Need};
use super::plan::Plan;
use super::system::{OUTSIDE, System};
use crate::model::{ByState, Mdp, StateId};
use crate::rounded::{OVERFLOW, UNDERFLOW};
use crate::{Rounded, Verdict};

/// Components up to this size are eliminated as they come: choosing an order would cost more than it saves.
const SMALL: usize = 12;
/// Products with the matrix that a quickly mixing component needs at most.
const FIRST_BUDGET: usize = 300;

pub(super) struct Solver {
    pub values: ByState<Rounded>,
    /// Whether each policy is close to the last, so that iteration does well to start from its values.
    pub is_in_series: bool,
    system: System,
    /// A bit for each rank in the model's plan, to sort a component in linear time.
    ranks: Vec<u64>,
    elimination: Elimination,
    krylov: Krylov,
}

/// `solved`, with what underflow or overflow may have done to it.
#[inline(always)]
fn in_range(solved: Rounded) -> Rounded {
    if solved.value.abs() < OVERFLOW && solved.error < OVERFLOW {
        Rounded { error: solved.error.max(UNDERFLOW), ..solved }
    } else {
        Rounded::OVERFLOWED
    }
}

impl Solver {
    pub fn new(state_count: usize) -> Self {
        Self {
            values: vec![Rounded::ZERO; state_count].into(),
            is_in_series: false,
            system: System::new(state_count),
            ranks: vec![0; state_count.div_ceil(64)],
            elimination: Elimination::default(),
            krylov: Krylov::default(),
        }
    }

    pub fn set(&mut self, states: &[StateId], value: impl Fn(StateId) -> Rounded) {
        for &state in states {
            self.values[state] = value(state);
        }
    }

    #[inline(always)]
    pub fn single(&mut self, mdp: &Mdp, chain: &Chain, state: StateId) {
        let row = chain.row(state);
        let mut later = Rounded::ZERO;
        let mut out = row.end;
        for (next, probability) in row.entries() {
            if next != state {
                later += self.values[next] * probability;
                out += probability;
            }
        }
        let known = row.reward + later * mdp.discount.gamma;
        let leak = mdp.discount.complement + mdp.discount.gamma * out;
        self.values[state] = if known == Rounded::ZERO || !known.value.is_finite() {
            Rounded::exact(known.value)
        } else {
            in_range(Rounded { value: known.value / leak, error: known.error / leak })
        };
    }

    /// The value of a loop that is never left, at discount 1.
    pub fn endless(&mut self, mdp: &Mdp, chain: &Chain, component: &[StateId]) -> f64 {
        let earns = |sign: f64| component.iter().any(|&state| sign * chain.row(state).reward.value > 0.0);
        match (earns(1.0), earns(-1.0)) {
            (false, false) => 0.0,
            (true, false) => f64::INFINITY,
            (false, true) => f64::NEG_INFINITY,
            (true, true) => {
                // The average reward has the sign of the reward for one round trip from any state.
                let home = component[0];
                self.values[home] = Rounded::ZERO;
                self.several(mdp, chain, &component[1..], Need::Values);
                match chain.row(home).lookahead(1.0, &self.values).against(Rounded::ZERO) {
                    Verdict::Better => f64::INFINITY,
                    Verdict::Worse => f64::NEG_INFINITY,
                    Verdict::Equal | Verdict::Undefined | Verdict::TooClose => f64::NAN,
                }
            }
        }
    }

    pub fn several(&mut self, mdp: &Mdp, chain: &Chain, states: &[StateId], need: Need) {
        // A bare cycle fills in one column in the order found.
        let is_cycle = || states.iter().all(|&state| chain.row(state).next.len() == 1);
        let plan = (states.len() > SMALL && !is_cycle()).then(|| mdp.model.plan());
        self.assemble(mdp, chain, states, plan);
        let known = || self.system.equations.iter().map(|equation| equation.known);
        // Every state here reaches every other, so they share any infinity, and opposite ones add up to undefined.
        if let Some(value) = known().map(|known| known.value).filter(|value| !value.is_finite()).reduce(|a, b| a + b) {
            return self.set(states, |_| Rounded::exact(value));
        } else if known().all(|known| known == Rounded::ZERO) {
            return self.set(states, |_| Rounded::ZERO);
        }
        let solved = plan.is_some_and(|plan| {
            plan.fills_in(states.len(), self.system.entry_count) && self.iterate_by_size(mdp, chain, plan, need)
        });
        if !solved {
            self.elimination.solve(&self.system, chain, mdp.discount.gamma, &mut self.values);
        }
        for &state in states {
            self.values[state] = in_range(self.values[state]);
        }
    }

    fn assemble(&mut self, mdp: &Mdp, chain: &Chain, states: &[StateId], plan: Option<&Plan>) {
        self.system.clear();
        match plan {
            Some(plan) => self.list_in_order(states, plan),
            None => self.system.states.extend(states),
        }
        self.system.assemble(chain, mdp.discount, &self.values);
    }

    /// Iteration gets only the largest values right, so it is repeated on the smaller ones, with the larger as known.
    /// If it returns false, the system holds the states that are left, for elimination.
    #[inline(never)]
    fn iterate_by_size(&mut self, mdp: &Mdp, chain: &Chain, plan: &Plan, need: Need) -> bool {
        let is_dear = plan.is_dear(self.system.entry_count);
        while let Some(small) = self.iterate(chain, mdp.discount.gamma, need) {
            if small.is_empty() {
                return true;
            } else if small.len() == self.system.states.len() {
                return false;
            }
            self.assemble(mdp, chain, &small, Some(plan));
            if !is_dear || !plan.fills_in(small.len(), self.system.entry_count) {
                return false;
            }
        }
        false
    }

    #[inline(never)]
    fn list_in_order(&mut self, states: &[StateId], plan: &Plan) {
        for &state in states {
            let rank = plan.rank_of(state);
            self.ranks[rank / 64] |= 1 << (rank % 64);
        }
        for (word, bits) in self.ranks.iter_mut().enumerate() {
            while *bits != 0 {
                self.system.states.push(plan.state_at(word * 64 + bits.trailing_zeros() as usize));
                *bits &= *bits - 1;
            }
        }
    }

    /// Tries iteration, and lists the states whose values are too small for it. If it fails, the system is left in a
    /// good order for elimination.
    fn iterate(&mut self, chain: &Chain, gamma: f64, need: Need) -> Option<Vec<StateId>> {
        let Self { system, krylov, values, is_in_series, .. } = self;
        if !*is_in_series {
            system.states.iter().for_each(|&state| values[state] = Rounded::ZERO);
        }
        if let Some(small) = krylov.solve(system, chain, gamma, need, FIRST_BUDGET, values) {
            return Some(small);
        }
        let own = Plan::new(system.states.len(), |place| {
            let places = chain.row(system.states[place]).next.iter().map(|&next| system.place[next]);
            places.filter(|&place| place != OUTSIDE).map(|place| place as usize)
        });
        system.reorder(&own.order);
        let budget = (own.cost / system.entry_count as f64 / 4.0) as usize;
        if budget > FIRST_BUDGET { krylov.solve(system, chain, gamma, need, budget, values) } else { None }
    }
}
