//! Iteration, for components that mix quickly and would fill in under elimination: plain steps while they converge
//! fast, then BiCGSTAB.
//!
//! An answer counts only once its true residual is at rounding level; otherwise the caller eliminates. That residual is
//! one number for all states, so it says nothing of a value far below the largest, and such states are handed back.

use super::chain::Chain;
use super::operator::{Operator, Storage};
use super::system::{OUTSIDE, System};
use super::vectors::{add_times, dot, largest, norm};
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
    scratch: [Vec<f64>; 4],
    vectors: [Vec<f64>; 3],
}

impl Operator<'_> {
    /// Sets `solution` so that the true residual is within `tolerance` of the sizes involved, and returns a bound on it.
    fn solve(
        &mut self,
        known: &[f64],
        tolerance: f64,
        solution: &mut [f64],
        scratch: &mut [Vec<f64>; 4],
    ) -> Option<f64> {
        let [residual, direction, moved, smoothed] = scratch;
        // Scaled by a power of two, so that no product under- or overflows and nothing is rounded.
        let unit = libm::scalbn(1.0, libm::frexp(largest(known)).1.max(-1000));
        let known = self.right_side(known.iter().map(|entry| entry / unit).collect());
        let size = |solution: &[f64]| if tolerance > ROUNDING { norm(&known) } else { norm(&known) + norm(solution) };
        solution.fill(0.0);
        residual.copy_from_slice(&known);
        let mut left = norm(residual);
        let mut slow = 0;
        while left > tolerance * size(solution) {
            if slow < PATIENCE {
                self.correct(solution, residual);
            } else {
                self.bicgstab(solution, [residual, direction, moved, smoothed], &|solution| {
                    0.5 * tolerance * size(solution)
                })?;
            }
            self.apply(solution, moved)?;
            residual.copy_from_slice(&known);
            add_times(residual, moved, -1.0);
            let before = std::mem::replace(&mut left, norm(residual));
            slow += usize::from(left.is_nan() || left > QUICK * before);
        }
        for entry in solution.iter_mut() {
            *entry *= unit;
        }
        left.is_finite().then(|| 2.0 * largest(residual) * unit)
    }

    /// One step of value iteration, with the slowest part of the error, which is nearly constant, removed outright.
    fn correct(&self, solution: &mut [f64], residual: &[f64]) {
        let shift = dot(residual, &self.ones) / dot(&self.leaks, &self.ones);
        add_times(solution, residual, 1.0);
        add_times(solution, &self.ones, shift);
        add_times(solution, &self.leaks, -shift);
    }

    /// Improves `solution` until the running residual meets `goal`, or the method breaks down and must begin again.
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
    /// Writes the system's values, and lists the states whose values are too small to trust. `None` if `budget`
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
        for (known, equation) in known.iter_mut().zip(equations) {
            *known = equation.known.value;
        }
        let residual = operator.solve(known, ROUNDING, solution, &mut self.scratch)?;

        let least_leak = equations.iter().map(|equation| equation.leak).fold(f64::INFINITY, f64::min);
        let most_steps = if least_leak > 0.0 { 1.0 / least_leak } else { f64::INFINITY };
        let bound = (residual + equations.iter().map(|equation| equation.known.error).fold(0.0, f64::max)) * most_steps;
        let mut small = Vec::new();
        if need == Need::Return
            && bound <= CLOSE_ENOUGH * largest(solution)
            && all_reach(system, chain, solution, bound / CLOSE_TO_EACH)
        {
            errors.fill(bound);
        } else {
            let uncertain = write_residuals(system, chain, gamma, solution, known);
            operator.budget = 3 * budget;
            let mut left = operator.solve(known, ROUGH, errors, &mut self.scratch)?;
            add_times(solution, errors, 1.0);
            left += operator.solve(&uncertain, ROUGH, errors, &mut self.scratch)?;
            // What is left of the two residuals could be paid on every step.
            let is_trusted = |error: f64, steps: f64| left * steps <= MOST_EXCESS * error + UNDERFLOW;
            let steps = known;
            if errors.iter().all(|&error| is_trusted(error, most_steps)) {
                steps.fill(most_steps);
            } else {
                operator.solve(&vec![1.1; states.len()], ROUGH, steps, &mut self.scratch)?;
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
