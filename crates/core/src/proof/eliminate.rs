//! Solves Bellman equations by Bareiss's elimination, in which every division of whole numbers is exact.

use super::fraction::{bits, check_bits, common_denominator};
use super::{Fraction, NoProof};
use crate::work::pause;
use dashu_int::IBig;

/// The equation v = reward + Σ weight·v(next), with a weight for every state.
pub(super) struct Equation {
    pub reward: Fraction,
    pub weights: Vec<Fraction>,
}

/// An equation in whole numbers, with its right-hand side last.
#[derive(Default)]
struct Row {
    entries: Vec<IBig>,
    /// The latest pivot that changed it. Those since would only have scaled it, so that is put off.
    divisor: IBig,
}

/// The solution of `equations`, of which there must be just one.
pub(super) async fn solve(equations: &[Equation]) -> Result<Vec<Fraction>, NoProof> {
    let size = equations.len();
    let unit = common_denominator(&mut equations.iter().map(|equation| &equation.reward))?;
    let mut rows = whole_rows(equations, &unit).await?;
    let mut left: Vec<usize> = (0..size).collect();
    let mut eliminated = Vec::new();
    let mut determinant = IBig::ONE;
    while let Some(place) = (0..left.len()).min_by_key(|&place| fill(&rows, &left, left[place])) {
        let state = left.swap_remove(place);
        let Row { entries, divisor } = std::mem::take(&mut rows[state]);
        let pivot_row: Vec<IBig> = entries.iter().map(|entry| &(entry * &determinant) / &divisor).collect();
        determinant = pivot_row[state].clone();
        for &other in &left {
            let Row { entries, divisor } = &mut rows[other];
            let factor = std::mem::take(&mut entries[state]);
            if factor.is_zero() {
                continue;
            }
            for &column in left.iter().chain([&size]) {
                entries[column] = &(&(&entries[column] * &determinant) - &(&factor * &pivot_row[column])) / &*divisor;
            }
            *divisor = determinant.clone();
            pause().await;
        }
        eliminated.push((state, pivot_row));
    }
    // By Cramer's rule, each unknown times the determinant is whole.
    let mut scaled = vec![IBig::ZERO; size];
    let mut values = vec![Fraction::ZERO; size];
    for (state, row) in eliminated.iter().rev() {
        let rest = row.iter().zip(&scaled).fold(&row[size] * &determinant, |rest, (a, x)| &rest - &(a * x));
        scaled[*state] = &rest / &row[*state];
        values[*state] = Fraction::new(&scaled[*state], &(&determinant * &unit));
        pause().await;
    }
    Ok(values)
}

/// The equations for the values times `unit`, each multiplied by its common denominator.
///
/// No determinant of theirs is above the product of those denominators, so long work is refused before it begins.
async fn whole_rows(equations: &[Equation], unit: &IBig) -> Result<Vec<Row>, NoProof> {
    let mut rows = Vec::new();
    let mut bound = unit.clone();
    for (state, Equation { reward, weights }) in equations.iter().enumerate() {
        let scale = common_denominator(&mut weights.iter())?;
        bound = &bound * &scale;
        check_bits(bits(&bound))?;
        let mut entries: Vec<IBig> = weights.iter().map(|weight| -weight.cleared(&scale)).collect();
        entries[state] = &entries[state] + &scale;
        entries.push(&reward.cleared(unit) * &scale);
        rows.push(Row { entries, divisor: IBig::ONE });
        pause().await;
    }
    Ok(rows)
}

/// How many entries it changes to eliminate `state` next. Any order is safe, since no pivot of an M-matrix is 0.
fn fill(rows: &[Row], left: &[usize], state: usize) -> usize {
    let across = left.iter().filter(|&&other| !rows[state].entries[other].is_zero()).count();
    let down = left.iter().filter(|&&other| !rows[other].entries[state].is_zero()).count();
    (across - 1) * (down - 1)
}
