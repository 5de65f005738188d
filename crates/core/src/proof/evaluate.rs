//! A policy's exact values, at discount 1 too.

use super::eliminate::{Equation, solve};
use super::written::Written;
use super::{Exact, ExactChoice, Fraction, NoProof, Solved};
use crate::model::ByState;
use crate::work::pause;

/// States that the policy never leaves, and that all lead to each other.
struct Loop {
    home: usize,
    /// The home's own equation.
    round_trip: Equation,
    earns_nothing: bool,
}

impl Written<'_> {
    pub async fn equations(&self, policy: &ByState<ExactChoice>) -> Vec<Equation> {
        let mut equations = Vec::new();
        for choice in policy {
            let reward = Fraction::dot(&mut choice.iter().map(|(pair, share)| (share, &self.rows[*pair].reward)));
            let mut weights = vec![Fraction::ZERO; policy.len()];
            for (pair, share) in choice {
                for (next, weight) in &self.weights[*pair] {
                    weights[next.index()] = &weights[next.index()] + &(share * weight);
                }
            }
            equations.push(Equation { reward, weights });
            pause().await;
        }
        equations
    }

    pub async fn evaluate(&self, policy: ByState<ExactChoice>) -> Result<Solved, NoProof> {
        let mut equations = self.equations(&policy).await;
        let reach = if self.gamma == Fraction::ONE { reach(&equations) } else { Vec::new() };
        let loops = cut_loops(&mut equations, &reach);
        let finite = solve(&equations).await?;
        let mut endless = vec![0.0; finite.len()];
        for Loop { home, round_trip, .. } in loops.iter().filter(|it| !it.earns_nothing) {
            // The average reward has the sign of the reward for one round trip, and with no sign it is undefined.
            let sign = round_trip.right_side(&finite).cmp(&Fraction::ZERO) as i8;
            for state in (0..finite.len()).filter(|&state| reach[state][*home]) {
                endless[state] += f64::from(sign) * f64::INFINITY;
            }
        }
        let values = finite.into_iter().zip(endless).map(|(value, part)| Exact::endless(part).unwrap_or(value.into()));
        let values = values.collect();
        Ok(Solved { start: self.start_value(&values), policy, values })
    }
}

impl Equation {
    pub fn right_side(&self, values: &[Fraction]) -> Fraction {
        Fraction::dot(&mut self.weights.iter().zip(values).chain([(&self.reward, &Fraction::ONE)]))
    }
}

/// For each state, whether it can reach each state in no steps or more.
fn reach(equations: &[Equation]) -> Vec<Vec<bool>> {
    let from = |root: usize| {
        let mut reached = vec![false; equations.len()];
        let mut open = vec![root];
        while let Some(state) = open.pop() {
            if !std::mem::replace(&mut reached[state], true) {
                open.extend((0..equations.len()).filter(|&next| !equations[state].weights[next].is_zero()));
            }
        }
        reached
    };
    (0..equations.len()).map(from).collect()
}

/// Gives the first state of each loop the value 0. The equations then have just one solution.
fn cut_loops(equations: &mut [Equation], reach: &[Vec<bool>]) -> Vec<Loop> {
    let never_ends: Vec<bool> =
        (0..reach.len()).map(|state| Fraction::sum(&equations[state].weights) == Fraction::ONE).collect();
    let mut loops = Vec::new();
    for (home, reached) in reach.iter().enumerate() {
        let members = || (0..reach.len()).filter(|&state| reached[state]);
        if members().all(|state| state >= home && never_ends[state] && reach[state][home]) {
            let earns_nothing = members().all(|state| equations[state].reward.is_zero());
            let cut = Equation { reward: Fraction::ZERO, weights: vec![Fraction::ZERO; reach.len()] };
            loops.push(Loop { home, round_trip: std::mem::replace(&mut equations[home], cut), earns_nothing });
        }
    }
    loops
}
