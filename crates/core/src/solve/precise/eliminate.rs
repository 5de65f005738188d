//! The [elimination without subtraction](crate::solve::eliminate), plainly and in higher precision.

use super::number::{Float, Precise};
use super::written::Equation;
use crate::model::ByState;
use crate::solve::Plan;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most multiplications that are tried, which take some tens of seconds.
pub(super) const MOST_WORK: usize = 40_000_000;

/// Solves one equation for each state. `None` if that takes more than [`MOST_WORK`].
pub(super) fn eliminate(equations: &ByState<Rc<Equation>>, plan: &Plan) -> Option<ByState<Precise>> {
    let mut reduced: Vec<Equation<usize>> = Vec::with_capacity(equations.len());
    let mut work = 0;
    for rank in 0..equations.len() {
        let Equation { mut known, weights: original, mut leak } = (*equations[plan.state_at(rank)]).clone();
        let mut weights: BTreeMap<usize, Float> = BTreeMap::new();
        for (next, weight) in original {
            *weights.entry(plan.rank_of(next)).or_default() += weight;
        }
        while let Some(first) = weights.first_entry().filter(|first| *first.key() < rank) {
            let (earlier, weight) = first.remove_entry();
            let above = &reduced[earlier];
            known += above.known.times(&weight);
            leak += &above.leak * &weight;
            for (next, onward) in &above.weights {
                *weights.entry(*next).or_default() += onward * &weight;
            }
            work += above.weights.len() + 1;
        }
        if work > MOST_WORK {
            return None;
        }
        // What returns to the state itself is dropped: the pivot counts only what leaves.
        weights.remove(&rank);
        let scale = Float::ONE / weights.values().fold(leak.clone(), |pivot, weight| pivot + weight);
        let weights = weights.into_iter().map(|(next, weight)| (next, weight * &scale)).collect();
        reduced.push(Equation { known: known.times(&scale), weights, leak: leak * &scale });
    }
    let mut values = vec![Precise::default(); reduced.len()];
    for (rank, equation) in reduced.iter().enumerate().rev() {
        values[rank] = equation.right_side(&values);
    }
    Some(plan.rank.iter().map(|&rank| std::mem::take(&mut values[rank as usize])).collect())
}
