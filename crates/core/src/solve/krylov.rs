//! Iteration, for components that mix quickly and would fill in under elimination: plain steps while they converge
//! fast, then BiCGSTAB.
//!
//! An answer counts only once its true residual is at rounding level; otherwise the caller eliminates. That residual is
//! one number for all states, so it says nothing of a value far below the largest, and such states are handed back.

use super::chain::Chain;
use super::operator::{Operator, Storage};
use super::system::{OUTSIDE, System};
use super::vectors::{add_times, dot, largest, multiply, norm};
use crate::Rounded;
use crate::model::{ByState, StateId};
use crate::rounded::UNDERFLOW;

/// A residual this small, relative to the solution, is rounding.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// A return whose bound is within this share of the largest value needs no refinement.
const CLOSE_ENOUGH: f64 = 5e-11;
/// But it must also be within this share of every state's own size.
const CLOSE_TO_EACH: f64 = 1e-9;
/// A value is too small for iteration if the residual could add more than this many times its own rounding error.
const MOST_EXCESS: f64 = 8.0;
/// How far a correction or an error bound is solved, relative to its size.
const ROUGH: f64 = 1e-5;

/// Plain steps go on until this many have failed to shrink the residual by this factor.
const PATIENCE: usize = 3;
const QUICK: f64 = 0.6;

/// How carefully the values are needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// One bound for the whole component will do.
    Return,
    /// Ties will be decided, so each state needs its own bound.
    Values,
}

#[derive(Default)]
pub(super) struct Krylov {
    storage: Storage,
    scratch: [Vec<f64>; 5],
    vectors: [Vec<f64>; 3],
}

impl Operator<'_> {
    /// Improves `solution` until the true residual is within `tolerance` of the sizes involved, and returns a bound on it.
    #[inline(never)]
    fn solve(
        &mut self,
        known: &[f64],
        tolerance: f64,
        solution: &mut [f64],
        scratch: &mut [Vec<f64>; 5],
    ) -> Option<f64> {
        let [scaled, change, direction, moved, smoothed] = scratch;
        // Scaled by a power of two, so that no product under- or overflows and nothing is rounded.
        let unit = libm::scalbn(1.0, libm::frexp(largest(known)).1.max(-1000));
        scaled.copy_from_slice(known);
        multiply(scaled, 1.0 / unit);
        multiply(solution, 1.0 / unit);
        let known_size = norm(scaled);
        let size = |solution: &[f64]| if tolerance > ROUNDING { known_size } else { known_size + norm(solution) };
        let (mut before, mut slow) = (f64::INFINITY, 0);
        loop {
            self.step(scaled, solution, change)?;
            let left = Some(norm(change)).filter(|left| left.is_finite())?;
            if left <= tolerance * size(solution) {
                break;
            }
            slow += usize::from(left > QUICK * std::mem::replace(&mut before, left));
            if slow < PATIENCE {
                self.remove_constant(solution, change);
            } else {
                // The change is the residual of the solution before it.
                add_times(solution, change, -1.0);
                let goal = |solution: &[f64]| 0.5 * tolerance * size(solution);
                self.bicgstab(solution, [change, direction, moved, smoothed], &goal)?;
            }
        }
        multiply(solution, unit);
        Some(2.0 * largest(change) * unit + f64::EPSILON * largest(solution))
    }

    /// The same from nothing, to a rough tolerance.
    fn solve_roughly(&mut self, known: &[f64], solution: &mut [f64], scratch: &mut [Vec<f64>; 5]) -> Option<f64> {
        solution.fill(0.0);
        self.solve(known, ROUGH, solution, scratch)
    }

    /// Improves `solution` until the running residual meets `goal`, or the method breaks down and must begin again.
    #[inline(never)]
    fn bicgstab(
        &mut self,
        solution: &mut [f64],
        [residual, direction, moved, smoothed]: [&mut Vec<f64>; 4],
        goal: &dyn Fn(&[f64]) -> f64,
    ) -> Option<()> {
        // A shadow unlike the residual avoids the breakdown that a reward in only a few states would cause.
        let shadow: Vec<f64> =
            (0..solution.len() as u32).map(|place| 0.25 + f64::from(place.wrapping_mul(0x9e37_79b9)) / 4.3e9).collect();
        direction.copy_from_slice(residual);
        let mut rho = dot(&shadow, residual);
        loop {
            self.apply(direction, moved)?;
            let alpha = rho / dot(&shadow, moved);
            if !alpha.is_finite() {
                return None;
            }
            add_times(solution, direction, alpha);
            add_times(residual, moved, -alpha);
            let target = goal(solution);
            if norm(residual) <= target {
                return Some(());
            }
            self.apply(residual, smoothed)?;
            let omega = dot(smoothed, residual) / dot(smoothed, smoothed);
            add_times(solution, residual, omega);
            add_times(residual, smoothed, -omega);
            let beta = alpha / omega / rho;
            rho = dot(&shadow, residual);
            if norm(residual) <= target || !(beta * rho).is_normal() {
                return Some(());
            }
            add_times(direction, moved, -omega);
            moved.copy_from_slice(residual);
            add_times(moved, direction, beta * rho);
            std::mem::swap(direction, moved);
        }
    }
}

impl Krylov {
    /// Improves the system's `values`, and lists the states whose values are too small to trust. `None` if `budget`
    /// products with the matrix were not enough.
    pub fn solve(
        &mut self,
        system: &System,
        chain: &Chain,
        gamma: f64,
        need: Need,
        budget: usize,
        values: &mut ByState<Rounded>,
    ) -> Option<Vec<StateId>> {
        let System { states, equations, .. } = system;
        for vector in self.scratch.iter_mut().chain(&mut self.vectors) {
            vector.resize(states.len(), 0.0);
        }
        let [known, solution, errors] = &mut self.vectors;
        let mut operator = Operator::new(system, chain, gamma, &mut self.storage, budget);
        let (mut least_leak, mut known_error) = (f64::INFINITY, 0.0);
        for (place, (equation, &state)) in equations.iter().zip(states).enumerate() {
            (known[place], solution[place]) = (equation.known.value, values[state].value);
            least_leak = if equation.leak < least_leak { equation.leak } else { least_leak };
            known_error = if equation.known.error > known_error { equation.known.error } else { known_error };
        }
        let most_steps = if least_leak > 0.0 { 1.0 / least_leak } else { f64::INFINITY };
        // A first guess that is larger than the solution can be is worse than none.
        let is_plausible = most_steps.is_finite() && largest(solution) <= largest(known) * most_steps;
        if !is_plausible || norm(solution).is_nan() {
            solution.fill(0.0);
        }
        let residual = operator.solve(known, ROUNDING, solution, &mut self.scratch)?;
        let bound = (residual + known_error) * most_steps;
        let mut small = Vec::new();
        if need == Need::Return
            && bound <= CLOSE_ENOUGH * largest(solution)
            && all_reach(system, chain, solution, bound / CLOSE_TO_EACH)
        {
            errors.fill(bound);
        } else {
            let uncertain = write_residuals(system, chain, gamma, solution, known);
            operator.budget = 3 * budget;
            let mut left = operator.solve_roughly(known, errors, &mut self.scratch)?;
            add_times(solution, errors, 1.0);
            left += operator.solve_roughly(&uncertain, errors, &mut self.scratch)?;
            // What is left of the two residuals could be paid on every step.
            let is_trusted = |error: f64, steps: f64| left * steps <= MOST_EXCESS * error + UNDERFLOW;
            let steps = known;
            if errors.iter().all(|&error| is_trusted(error, most_steps)) {
                steps.fill(most_steps);
            } else {
                operator.solve_roughly(&vec![1.1; states.len()], steps, &mut self.scratch)?;
            }
            for ((&state, error), &steps) in states.iter().zip(errors.iter_mut()).zip(&*steps) {
                if !is_trusted(*error, steps.abs()) {
                    small.push(state);
                }
                *error = error.abs() + left * steps.abs();
            }
        }
        for ((&state, &value), &error) in states.iter().zip(&*solution).zip(&*errors) {
            values[state] = Rounded { value, error };
        }
        Some(small)
    }
}

/// Whether every state's value, or the terms that have cancelled in it, are at least of this `size`.
#[inline(never)]
fn all_reach(system: &System, chain: &Chain, solution: &[f64], size: f64) -> bool {
    let terms = |place: usize| {
        let inside = chain.row(system.states[place]).entries().filter(|&(next, _)| system.place[next] != OUTSIDE);
        let later: f64 =
            inside.map(|(next, probability)| probability * solution[system.place[next] as usize].abs()).sum();
        system.equations[place].known.value.abs() + later
    };
    (0..solution.len()).all(|place| solution[place].abs() >= size || terms(place) >= size)
}

/// Writes each equation's residual, and returns its rounding error. In differences, the residual is accurate far below
/// the size of the values.
#[inline(never)]
fn write_residuals(system: &System, chain: &Chain, gamma: f64, solution: &[f64], residuals: &mut [f64]) -> Vec<f64> {
    let mut uncertain = Vec::with_capacity(solution.len());
    for (place, (&state, equation)) in system.states.iter().zip(&system.equations).enumerate() {
        let mut flow = 0.0;
        let mut traffic = 0.0;
        for (next, probability) in chain.row(state).entries().filter(|&(next, _)| system.place[next] != OUTSIDE) {
            let step = gamma * probability * (solution[system.place[next] as usize] - solution[place]);
            flow += step;
            traffic += step.abs();
        }
        residuals[place] = equation.known.value - equation.leak * solution[place] + flow;
        uncertain.push(equation.known.error + f64::EPSILON * (traffic + (equation.leak * solution[place]).abs()));
    }
    uncertain
}
