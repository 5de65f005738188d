//! BiCGSTAB, for components that mix quickly and would fill in under elimination.
//!
//! An answer counts only once its true residual is at rounding level; otherwise the caller eliminates.

use super::chain::Chain;
use super::eliminate::total;
use super::system::{OUTSIDE, System};
use crate::Rounded;
use crate::model::Row;
use wide::f64x4;

/// A residual this small, relative to the solution, is rounding.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// A return whose bound is within this share of the largest value needs no refinement.
const CLOSE_ENOUGH: f64 = 1e-11;
/// How far a correction or an error bound is solved, relative to its size.
const ROUGH: f64 = 1e-5;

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
    /// The vector being multiplied, by state. Zero outside the system.
    spread: Vec<f64>,
    scratch: [Vec<f64>; 4],
    vectors: [Vec<f64>; 3],
}

/// Multiplies by I − γP, a limited number of times.
struct Operator<'a> {
    states: &'a [u32],
    rows: Vec<Row<'a>>,
    gamma: f64,
    spread: &'a mut [f64],
    budget: usize,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let (mut low, mut high) = (f64x4::ZERO, f64x4::ZERO);
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        low += f64x4::from_array([a[0], a[1], a[2], a[3]]) * f64x4::from_array([b[0], b[1], b[2], b[3]]);
        high += f64x4::from_array([a[4], a[5], a[6], a[7]]) * f64x4::from_array([b[4], b[5], b[6], b[7]]);
    }
    a_rest.iter().zip(b_rest).fold(total((low + high).to_array()), |sum, (a, b)| sum + a * b)
}

fn add_times(sum: &mut [f64], vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
}

fn norm(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

fn largest(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |largest, entry| if entry.abs() > largest { entry.abs() } else { largest })
}

impl Operator<'_> {
    fn apply(&mut self, vector: &[f64], product: &mut [f64]) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        let spread = &mut *self.spread;
        self.states.iter().zip(vector).for_each(|(&state, &entry)| spread[state as usize] = entry);
        for ((row, entry), product) in self.rows.iter().zip(vector).zip(product) {
            let later = match *row.next {
                [first, .., last] if (last - first) as usize + 1 == row.next.len() => {
                    dot(row.probability, &spread[first as usize..=last as usize])
                }
                _ => {
                    let ((nexts, next_rest), (chances, chance_rest)) =
                        (row.next.as_chunks::<2>(), row.probability.as_chunks::<2>());
                    let (mut even, mut odd) = (0.0, 0.0);
                    for (next, chance) in nexts.iter().zip(chances) {
                        even += chance[0] * spread[next[0] as usize];
                        odd += chance[1] * spread[next[1] as usize];
                    }
                    if let ([next], [chance]) = (next_rest, chance_rest) {
                        even += chance * spread[*next as usize];
                    }
                    even + odd
                }
            };
            *product = entry - self.gamma * later;
        }
        Some(())
    }

    /// Sets `solution` so that the true residual, left in `residual`, is at most `tolerance` of the sizes involved.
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
        let known: Vec<f64> = known.iter().map(|entry| entry / unit).collect();
        let size = |solution: &[f64]| if tolerance > ROUNDING { norm(&known) } else { norm(&known) + norm(solution) };
        solution.fill(0.0);
        residual.copy_from_slice(&known);
        let mut shadow = known.clone();
        while norm(residual) > tolerance * size(solution) {
            // A shadow unlike the residual avoids the breakdown that a reward in only a few states would cause.
            (0u32..)
                .zip(&mut shadow)
                .for_each(|(place, entry)| *entry = 0.25 + f64::from(place.wrapping_mul(0x9e37_79b9)) / 4.3e9);
            direction.copy_from_slice(residual);
            let (mut rho, mut target) = (dot(&shadow, residual), 0.0);
            for round in 0.. {
                self.apply(direction, moved)?;
                let alpha = rho / dot(&shadow, moved);
                if !alpha.is_finite() {
                    return None;
                }
                add_times(solution, direction, alpha);
                add_times(residual, moved, -alpha);
                if round % 2 == 0 {
                    target = 0.5 * tolerance * size(solution);
                }
                if norm(residual) <= target {
                    break;
                }
                self.apply(residual, smoothed)?;
                let omega = dot(smoothed, residual) / dot(smoothed, smoothed);
                add_times(solution, residual, omega);
                add_times(residual, smoothed, -omega);
                let beta = alpha / omega / rho;
                rho = dot(&shadow, residual);
                if norm(residual) <= target || !(beta * rho).is_normal() {
                    break;
                }
                for ((direction, residual), moved) in direction.iter_mut().zip(&*residual).zip(&*moved) {
                    *direction = residual + beta * rho * (*direction - omega * moved);
                }
            }
            self.apply(solution, residual)?;
            residual.iter_mut().zip(&known).for_each(|(residual, known)| *residual = known - *residual);
        }
        solution.iter_mut().for_each(|entry| *entry *= unit);
        norm(residual).is_finite().then(|| largest(residual) * unit)
    }
}

impl Krylov {
    /// Writes the system's values, or returns false if `budget` products with the matrix were not enough.
    pub fn solve(
        &mut self,
        system: &System,
        chain: &Chain,
        gamma: f64,
        need: Need,
        budget: usize,
        values: &mut [Rounded],
    ) -> bool {
        self.spread.resize(values.len(), 0.0);
        let solved = self.try_solve(system, chain, gamma, need, budget, values);
        system.states.iter().for_each(|&state| self.spread[state as usize] = 0.0);
        solved.is_some()
    }

    fn try_solve(
        &mut self,
        system: &System,
        chain: &Chain,
        gamma: f64,
        need: Need,
        budget: usize,
        values: &mut [Rounded],
    ) -> Option<()> {
        let System { states, equations, .. } = system;
        self.scratch.iter_mut().chain(&mut self.vectors).for_each(|vector| vector.resize(states.len(), 0.0));
        let [known, solution, errors] = &mut self.vectors;
        let rows = states.iter().map(|&state| chain.row(state as usize)).collect();
        let mut operator = Operator { states, rows, gamma, spread: &mut self.spread, budget };
        known.iter_mut().zip(equations).for_each(|(known, equation)| *known = equation.known.value);
        let residual = operator.solve(known, ROUNDING, solution, &mut self.scratch)?;

        let least_leak = equations.iter().map(|equation| equation.leak).fold(f64::INFINITY, f64::min);
        let bound = (residual + equations.iter().map(|equation| equation.known.error).fold(0.0, f64::max)) / least_leak;
        if need == Need::Return && least_leak > 0.0 && bound <= CLOSE_ENOUGH * largest(solution) {
            errors.fill(bound);
        } else {
            // Written in differences, the residual is accurate far below the size of the values.
            let mut uncertain = Vec::with_capacity(states.len());
            for (place, (row, equation)) in operator.rows.iter().zip(equations).enumerate() {
                let (mut flow, mut traffic) = (0.0, 0.0);
                for (next, probability) in row.entries().filter(|&(next, _)| system.place[next] != OUTSIDE) {
                    let step = gamma * probability * (solution[system.place[next] as usize] - solution[place]);
                    (flow, traffic) = (flow + step, traffic + step.abs());
                }
                known[place] = equation.known.value - equation.leak * solution[place] + flow;
                uncertain
                    .push(equation.known.error + f64::EPSILON * (traffic + (equation.leak * solution[place]).abs()));
            }
            operator.budget = 2 * budget;
            let left = operator.solve(known, ROUGH, errors, &mut self.scratch)?;
            add_times(solution, errors, 1.0);
            let floor = left + 10.0 * ROUGH * norm(&uncertain);
            uncertain.iter_mut().for_each(|entry| *entry += floor);
            operator.solve(&uncertain, ROUGH, errors, &mut self.scratch)?;
        }
        for ((&state, &value), &error) in states.iter().zip(&*solution).zip(&*errors) {
            values[state as usize] = Rounded { value, error: error.abs() };
        }
        Some(())
    }
}
