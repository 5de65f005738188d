//! Policy evaluation in higher precision.

use super::FEWEST_BITS;
use super::eliminate::{MOST_WORK, eliminate};
use super::number::{Float, Precise, float};
use super::written::{Equation, Reading, Written};
use crate::Rounded;
use crate::model::{ByPair, ByState, Mdp, Policy, StateId};
use crate::rounded::{OVERFLOW, UNDERFLOW};
use crate::solve::evaluate::{Evaluator, Payoffs};
use std::rc::Rc;

/// About how many bits one correction gains.
const BITS_A_CORRECTION: usize = 40;
/// Corrections are floats, and beyond this they would underflow.
const MOST_BITS_BY_CORRECTION: usize = 900;
/// A correction that leaves more than this share of the error shows a horizon too long for corrections.
const LEAST_GAIN: f64 = 1e-2;
/// The error of a correction cannot be brought below this.
const LEAST_ERROR: f64 = UNDERFLOW * 1e10;

impl Written<'_> {
    /// The values of `policy`, given its `rough` ones. A state whose value is not finite gets 0.
    pub fn values(&mut self, policy: &Policy, rough: &ByState<Rounded>) -> Option<ByState<Precise>> {
        let fixed = Rc::new(Equation { leak: self.widened(1.0), ..Equation::default() });
        let is_fixed = |value: &Rounded| value.error == 0.0 || !value.value.is_finite();
        let equations: ByState<Rc<Equation>> = policy
            .iter()
            .zip(rough)
            .map(|(choice, value)| if is_fixed(value) { fixed.clone() } else { self.equation(choice) })
            .collect();
        let plan = self.mdp.model.plan();
        let entries: usize = equations.iter().map(|equation| equation.weights.len() + 1).sum();
        let corrections_are_cheaper = ((2 + self.bits / BITS_A_CORRECTION) * 2 * entries) as f64 <= plan.cost;
        let in_range = |value: &Rounded| is_fixed(value) || (LEAST_ERROR..OVERFLOW * 1e-30).contains(&value.error);
        if corrections_are_cheaper
            && self.bits <= MOST_BITS_BY_CORRECTION
            && rough.iter().all(in_range)
            && let Some(values) = self.corrected(policy, &equations, rough)
        {
            return Some(values);
        }
        eliminate(&equations, plan)
    }

    /// Iterative refinement: the residual is found in high precision, and the ordinary solver turns it into a
    /// correction. `None` if the corrections do not converge.
    fn corrected(
        &self,
        policy: &Policy,
        equations: &ByState<Rc<Equation>>,
        rough: &ByState<Rounded>,
    ) -> Option<ByState<Precise>> {
        let model = &*self.mdp.model;
        let finite = |value: &Rounded| if value.value.is_finite() { *value } else { Rounded::ZERO };
        // The rounding error of a value is a fixed share of the rewards that make it up.
        let goal_share = libm::scalbn(1.0 / model.rounded(1.0).error, -(self.bits as i32));
        let goals: Vec<f64> = rough.iter().map(|value| (finite(value).error * goal_share).max(LEAST_ERROR)).collect();
        let mut values: ByState<Precise> = rough
            .iter()
            .map(|value| Precise { value: self.widened(finite(value).value), error: Float::ZERO })
            .collect();
        let zeros = model.per_state(Rounded::ZERO);
        let mut excess = f64::INFINITY;
        loop {
            let mut residuals = ByPair::with_capacity(model.pair_count());
            for (state, equation) in equations.iter_enumerated() {
                let residual = (&equation.right_side(&values) - &values[state]).nearest_float();
                residuals.extend(model.pairs(state).map(|_| model.rounded(residual)));
            }
            let payoffs = Payoffs { rewards: &residuals, in_loops: &zeros };
            let corrections = Evaluator::with_payoffs(self.mdp, payoffs).rough_values(policy);
            let excesses = corrections.iter().zip(&goals).map(|(correction, goal)| correction.error / goal);
            let before = std::mem::replace(&mut excess, excesses.fold(0.0, f64::max));
            if excess >= before * LEAST_GAIN {
                return None;
            }
            for (value, correction) in values.iter_mut().zip(&corrections) {
                value.value += float(correction.value);
            }
            if excess <= 1.0 {
                for ((value, &goal), rough) in values.iter_mut().zip(&goals).zip(rough) {
                    value.error = if rough.error == 0.0 { Float::ZERO } else { float(2.0 * goal) };
                }
                return Some(values);
            }
        }
    }
}

/// The discounted visits from the start to each of the `passed` states, which `policy` leaves in the end.
pub(in crate::solve) fn visits(
    mdp: &Mdp,
    policy: &Policy,
    passed: &[StateId],
    visit_bits: usize,
) -> Option<ByState<f64>> {
    let plan = mdp.model.plan();
    if plan.cost > MOST_WORK as f64 {
        return None;
    }
    // The reversed chain's pivots do cancel, by as much as the visits are many.
    let mut written = Written::new(mdp, FEWEST_BITS + visit_bits, Reading::Literal);
    let mut reversed = mdp.model.per_state(Equation { leak: written.widened(1.0), ..Equation::default() });
    for &(state, share) in mdp.start.iter() {
        reversed[state].known.value += written.widened(share);
    }
    for &state in passed {
        for (next, weight) in &written.equation(&policy[state]).weights {
            reversed[*next].leak -= weight;
            reversed[*next].weights.push((state, weight.clone()));
        }
    }
    let equations: ByState<Rc<Equation>> = reversed.into_iter().map(Rc::new).collect();
    Some(eliminate(&equations, plan)?.iter().map(Precise::nearest_float).collect())
}
