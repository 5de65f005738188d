//! The inner loops on plain vectors. Each adds in a fixed order, so every machine gets the same digits.

use crate::model::Row;
use wide::f64x4;

#[inline(always)]
pub(super) fn total([a, b, c, d]: [f64; 4]) -> f64 {
    (a + c) + (b + d)
}

/// Built for size, `f64x4::splat` is a loop through memory, which takes longer than the arithmetic that it is for.
#[inline(always)]
pub(super) fn splat(value: f64) -> f64x4 {
    f64x4::from_array([value, value, value, value])
}

type Block = [[f64; 4]; 2];

#[inline(always)]
fn blocks(vector: &[f64]) -> &[Block] {
    vector.as_chunks().0.as_chunks().0
}

#[inline(always)]
fn products(a: &Block, b: &Block) -> f64x4 {
    f64x4::from_array(a[0]) * f64x4::from_array(b[0]) + f64x4::from_array(a[1]) * f64x4::from_array(b[1])
}

/// Completes a dot product whose whole blocks are in `sum`.
#[inline(always)]
fn with_rest(sum: f64x4, a: &[f64], b: &[f64]) -> f64 {
    (b.len() - b.len() % 8..b.len()).fold(total(sum.to_array()), |sum, index| sum + a[index] * b[index])
}

/// The dot product of each of `rows` with `vector`, which they share so that it is read once.
#[inline(never)]
pub(super) fn two_dots([first, second]: [&[f64]; 2], vector: &[f64]) -> [f64; 2] {
    let mut sums = (f64x4::ZERO, f64x4::ZERO);
    for ((block, first), second) in blocks(vector).iter().zip(blocks(first)).zip(blocks(second)) {
        sums = (sums.0 + products(first, block), sums.1 + products(second, block));
    }
    [with_rest(sums.0, first, vector), with_rest(sums.1, second, vector)]
}

#[inline(never)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    with_rest(blocks(a).iter().zip(blocks(b)).fold(f64x4::ZERO, |sum, (a, b)| sum + products(a, b)), a, b)
}

/// The dot product of a sparse row with `vector`.
#[inline(always)]
pub(super) fn gathered(columns: &[u32], weights: &[f64], vector: &[f64]) -> f64 {
    alternating_sum(columns.iter().zip(weights).map(|(&column, weight)| weight * vector[column as usize]))
}

/// The dot product of a row of the model with `vector`, which has an entry for each state.
#[inline(always)]
pub(super) fn row_times(row: &Row, vector: &[f64]) -> f64 {
    alternating_sum(row.entries().map(|(next, probability)| probability * vector[next.index()]))
}

/// Two running sums, so that each addition need not wait for the last.
#[inline(always)]
fn alternating_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let mut even = 0.0;
    let mut odd = 0.0;
    for term in terms {
        (even, odd) = (odd, even + term);
    }
    even + odd
}

#[inline(never)]
pub(super) fn add_times(sum: &mut [f64], vector: &[f64], factor: f64) {
    let (sums, sum_rest) = sum.as_chunks_mut::<4>();
    let (blocks, rest) = vector.as_chunks::<4>();
    for (sum, &block) in sums.iter_mut().zip(blocks) {
        *sum = (f64x4::from_array(*sum) + f64x4::from_array(block) * splat(factor)).to_array();
    }
    for (sum, entry) in sum_rest.iter_mut().zip(rest) {
        *sum += entry * factor;
    }
}

#[inline(never)]
pub(super) fn multiply(vector: &mut [f64], factor: f64) {
    vector.iter_mut().for_each(|entry| *entry *= factor);
}

#[inline(never)]
pub(super) fn sum(vector: &[f64]) -> f64 {
    let (blocks, rest) = vector.as_chunks::<4>();
    let whole = blocks.iter().fold(f64x4::ZERO, |sum, &block| sum + f64x4::from_array(block));
    rest.iter().fold(total(whole.to_array()), |sum, entry| sum + entry)
}

pub(super) fn norm(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

#[inline(never)]
pub(super) fn largest(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |largest, entry| if entry.abs() > largest { entry.abs() } else { largest })
}
