//! What a tab starts at when the reader goes to it, where the scenario leaves that open.
//!
//! A file's defaults suit one model and not the next, but they cannot change. So the better value is written into the
//! scenario, and a link or a report then means what the screen showed.

use crate::queries;
use crate::workbench::Workbench;
use flippoint_core::Verdict;
use flippoint_core::analysis::{Judged, Step};
use flippoint_core::readable::round_up;
use flippoint_core::scenario::{NewPolicy, Number, Scenario, Tab};
use std::ops::RangeInclusive;

/// The default σ of 1 suits a model whose natural error is in this range.
const NEAR_ONE: RangeInclusive<f64> = 0.5..=2.0;

enum Suggestion {
    Sigma(Number),
    ExactPolicy,
}

impl Suggestion {
    fn new(scenario: &Scenario, step: &Step) -> Option<Self> {
        let natural = step.baseline.natural_error();
        let changes_a_value = |new: &Judged| new.policy.keys().any(|state| new.verdict_at(state) != Verdict::Equal);
        match scenario.tab {
            Tab::Noise if leaves_sigma_open(scenario) && !NEAR_ONE.contains(&natural) => {
                Some(Self::Sigma(Number::clamped(round_up(natural))))
            }
            Tab::Why if scenario.why.policy.is_none() && !changes_a_value(&step.noisy) => {
                changes_a_value(&step.exact).then_some(Self::ExactPolicy)
            }
            _ => None,
        }
    }

    /// Leaves whatever has been chosen.
    fn fill_in(&self, scenario: &mut Scenario) {
        match self {
            Self::Sigma(sigma) if leaves_sigma_open(scenario) => scenario.noise.sigma = Some(sigma.clone()),
            Self::Sigma(_) => {}
            Self::ExactPolicy => scenario.why.policy = scenario.why.policy.or(Some(NewPolicy::Exact)),
        }
    }
}

/// Iteration with fresh noise has been using the default, so its results would change with it.
fn leaves_sigma_open(scenario: &Scenario) -> bool {
    scenario.noise.sigma.is_none() && !scenario.iterate.fresh_noise
}

impl Workbench {
    /// Sets the tab up once the step is known, unless the reader has changed anything since they came to it.
    pub(crate) fn suit_tab(&mut self) {
        if self.arrived_at != Some(self.state.revision) {
            return;
        }
        let answer = self.state.answer(&queries::Step);
        let Some(step) = answer.finished() else { return };
        self.arrived_at = None;
        // Whoever saved a scenario on this tab saw it with the defaults, and meant them.
        let is_as_meant = self.history.present.opened.tab == self.state.scenario.tab || self.state.is_guided();
        if is_as_meant || self.state.fault.is_some() {
            return;
        }
        if let Some(suggestion) = Suggestion::new(&self.state.scenario, step) {
            // It is not the reader's doing, so Undo neither stops at it nor takes it back.
            self.history.amend(|scenario| suggestion.fill_in(scenario));
            self.check_present(true);
        }
    }
}
