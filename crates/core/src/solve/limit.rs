//! Where V_n goes: the value of following a policy for n steps and then receiving given values.
//!
//! If the policy ends or is discounted, that is its own value. In a loop that is never left at discount 1, the given
//! values never stop counting. Each such loop is cut at one state, its home, which leaves a chain that ends.

use super::Evaluator;
use super::chain::Chain;
use super::components::Components;
use crate::model::{ByState, Mdp, Policy, StateId};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// The long-run behaviour of V_n from the start.
///
/// # Examples
/// ```
/// use flippoint_core::{example, solve::Limit};
///
/// let audit = example::audit();
/// assert_eq!(audit.blocking().unroll(audit.blocking().exact()).limit, Limit::Own);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    /// V_n tends to the policy's own return.
    Own,
    /// V_n tends to this, which may be infinite.
    Other(f64),
    /// V_n goes round a cycle and need not settle. This is its average.
    Average(f64),
}

/// The limit for `policy`, whose return is `own`, when `last` is received after the n steps.
pub(crate) fn limit(mdp: &Mdp, policy: &Policy, own: Rounded, last: &ByState<Rounded>) -> Limit {
    let model = &*mdp.model;
    let mut chain = Chain::new(model);
    let mut components = Components::new(model.state_count());
    components.find(&mut chain, model.states(), &mut |chain, state| chain.choose(state, &policy[state]));
    let is_endless = |component: &&[StateId]| mdp.discount.is_one() && components.is_closed(&chain, component);
    let loops: Vec<&[StateId]> = components.iter().filter(is_endless).collect();
    if loops.is_empty() {
        return Limit::Own;
    }
    let cut = Cut { mdp, chain: &chain, homes: loops.iter().map(|states| states[0]).collect() };
    let rewards: ByState<Rounded> = model.states().map(|state| chain.row(state).reward).collect();

    let gain = cut.long_run(&rewards);
    let limit = match mdp.start_value(&gain).against(Rounded::ZERO) {
        Verdict::Better => Rounded::exact(f64::INFINITY),
        Verdict::Worse => Rounded::exact(f64::NEG_INFINITY),
        _ => {
            // What is earned on the way home, and then what the loop adds to that on average.
            let earned = cut.sum_until_home(&difference(&rewards, &gain), &model.per_state(Rounded::ZERO));
            mdp.start_value(&earned) + mdp.start_value(&cut.long_run(&difference(last, &earned)))
        }
    };

    let mut evaluator = Evaluator::new(mdp);
    evaluator.start_value(policy);
    let moves = |state: StateId| (chain.row(state).lookahead(1.0, last) - last[state]).clean() != 0.0;
    let cycles = |states: &&[StateId]| {
        evaluator.reached(states[0]) && states.iter().any(|&state| moves(state)) && is_periodic(&chain, states)
    };
    if limit.value.is_finite() && loops.iter().any(cycles) {
        Limit::Average(limit.clean())
    } else if limit.against(own) == Verdict::Equal {
        Limit::Own
    } else {
        Limit::Other(limit.clean())
    }
}

fn difference(first: &ByState<Rounded>, second: &ByState<Rounded>) -> ByState<Rounded> {
    first.iter().zip(second).map(|(&first, &second)| first - second).collect()
}

/// A chain whose endless loops each stop at their home.
struct Cut<'a> {
    mdp: &'a Mdp,
    chain: &'a Chain<'a>,
    homes: Vec<StateId>,
}

impl Cut<'_> {
    /// The expected sum of `each_step` until a home is reached, plus `at_home` there.
    fn sum_until_home(&self, each_step: &ByState<Rounded>, at_home: &ByState<Rounded>) -> ByState<Rounded> {
        let mut is_home = self.mdp.model.per_state(false);
        for &home in &self.homes {
            is_home[home] = true;
        }
        Evaluator::new(self.mdp).values_of(&mut |cut, state| {
            let row = self.chain.row(state);
            if is_home[state] {
                cut.make(state, &[], 1.0, at_home[state]);
            } else {
                let entries: Vec<(StateId, f64)> = row.entries().collect();
                cut.make(state, &entries, row.end, each_step[state]);
            }
        })
    }

    /// From each state, the long-run average of `figure` over the states visited. It is 0 once the episode has ended.
    fn long_run(&self, figure: &ByState<Rounded>) -> ByState<Rounded> {
        let zeros = self.mdp.model.per_state(Rounded::ZERO);
        let ones = self.mdp.model.per_state(self.mdp.model.rounded(1.0));
        let sums = self.sum_until_home(figure, &zeros);
        let steps = self.sum_until_home(&ones, &zeros);
        let mut averages = zeros.clone();
        for &home in &self.homes {
            let onward = |values: &ByState<Rounded>| -> Rounded {
                self.chain.row(home).entries().map(|(next, probability)| values[next] * probability).sum()
            };
            averages[home] = (figure[home] + onward(&sums)) * (1.0 / (1.0 + onward(&steps).value));
        }
        self.sum_until_home(&zeros, &averages)
    }
}

/// Whether the lengths of all round trips in a closed loop have a common factor.
fn is_periodic(chain: &Chain, states: &[StateId]) -> bool {
    let mut depths = std::collections::HashMap::from([(states[0], 0usize)]);
    let mut frontier = vec![states[0]];
    let mut period = 0;
    while let Some(state) = frontier.pop() {
        let depth = depths[&state] + 1;
        for (next, _) in chain.row(state).entries() {
            match depths.get(&next) {
                Some(known) => period = common_factor(period, depth.abs_diff(*known)),
                None => {
                    depths.insert(next, depth);
                    frontier.push(next);
                }
            }
        }
    }
    period > 1
}

fn common_factor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_factor(b, a % b) }
}
