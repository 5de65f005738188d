//! Seeded properties of the analyses, held against brute force.

mod arrays;
mod band;
mod brute;
mod estimators;
mod hard;
mod noise;
mod oracle;
mod proof;
mod readings;
mod reuse;
mod solver;
mod step;

use brute::{Case, near};
use flippoint_core::Rounded;

/// Small models with many ties and loops, at discounts from 0 to 1.
fn cases(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(Case::small).filter(Case::has_finite_reference)
}

#[track_caller]
fn assert_values(got: &impl AsRef<[Rounded]>, want: &[f64], case: &Case) {
    let got: Vec<f64> = got.as_ref().iter().map(|value| value.value).collect();
    assert!(got.iter().zip(want).all(|(&got, &want)| near(got, want)), "got {got:?}, want {want:?} in {case}");
}
