//! The questions that the page asks the core.
//!
//! A query names its input: the part of the scenario that it reads. Its body gets an audit of that part alone. So the
//! answer cannot depend on anything else, and is kept for as long as that part stays the same.

mod any;
mod list;

pub use any::AnyQuery;
pub(crate) use any::{Output, Partial, Running, decode, decode_first, encode};
pub use list::*;

use flippoint_core::analysis::Audit;
use flippoint_core::scenario::Scenario;
use flippoint_core::work::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Query: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Output: Clone + Serialize + DeserializeOwned + 'static;

    /// The part of `scenario` that the query reads, with everything else at its default.
    fn input(&self, scenario: &Scenario) -> Scenario;

    /// Works out the answer for an `audit` of the input. It may tell `progress` of the answer so far.
    fn run(&self, audit: &Audit, progress: Progress<'_, Self::Output>) -> impl Future<Output = Self::Output>;
}

/// The model, the discount, the start and the reference: all that the true action values depend on.
pub(crate) fn baseline_of(scenario: &Scenario) -> Scenario {
    let Scenario { world, gamma, start, reference, .. } = scenario.clone();
    Scenario { world, gamma, start, reference, ..Scenario::empty() }
}

/// The baseline and the tie rule: all that the exact-greedy policy depends on.
fn exact_step_of(scenario: &Scenario) -> Scenario {
    Scenario { ties: scenario.ties, ..baseline_of(scenario) }
}

/// The exact step and the whole error: all that the noisy-greedy policy depends on.
fn noisy_step_of(scenario: &Scenario) -> Scenario {
    let Scenario { estimator, perturbation, scale, .. } = scenario.clone();
    Scenario { estimator, perturbation, scale, ..exact_step_of(scenario) }
}
