//! The error as the sliders show it, and what moving one does to the scenario.
//!
//! A pair's error is the scale times the sum of the estimator's own error and the perturbation. The sliders change only
//! the scale and the perturbation, so the estimator is never lost.

use flippoint_core::analysis::Step;
use flippoint_core::model::{ByPair, PairId};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::readable::{near_tidy, round_to};
use flippoint_core::scenario::{Number, Scenario};
use flippoint_core::{Problem, limits};
use std::sync::Arc;

/// Up to this size the scale is folded into the perturbation, so that the file reads as the sliders do.
const FEW_PAIRS: usize = 1000;

#[derive(Clone, Copy)]
pub struct Sliders<'a> {
    problem: &'a Problem,
    /// A step with the problem's estimator, if it has one.
    estimated: Option<&'a Step>,
}

impl<'a> Sliders<'a> {
    pub(crate) fn new(problem: &'a Problem, estimated: Option<&'a Step>) -> Self {
        Self { problem, estimated }
    }

    pub fn error(self, pair: PairId) -> f64 {
        self.scale() * self.unscaled_error(pair)
    }

    pub fn magnitude(self) -> f64 {
        self.scale() * self.largest_unscaled_error()
    }

    fn scenario(self) -> &'a Scenario {
        self.problem.scenario()
    }

    fn scale(self) -> f64 {
        self.scenario().scale.value()
    }

    fn pairs(self) -> impl Iterator<Item = PairId> {
        self.problem.model().all_pairs()
    }

    fn estimators_error(self, pair: PairId) -> f64 {
        self.estimated.map_or(0.0, |step| step.estimator_error(pair))
    }

    fn unscaled_error(self, pair: PairId) -> f64 {
        self.estimators_error(pair) + self.problem.shifts()[pair]
    }

    fn largest_unscaled_error(self) -> f64 {
        self.pairs().map(|pair| self.unscaled_error(pair).abs()).fold(0.0, f64::max)
    }

    /// The scenario with its whole error scaled to `magnitude`. With no error yet, it gets a random one.
    pub(crate) fn with_magnitude(self, magnitude: &Number) -> Scenario {
        let scenario = self.scenario().clone();
        match self.largest_unscaled_error() {
            0.0 if magnitude.value() == 0.0 => scenario,
            0.0 => Scenario { scale: magnitude.clone(), ..self.with_random_errors(scenario.noise.seed, 1.0) },
            1.0 => Scenario { scale: magnitude.clone(), ..scenario },
            largest => {
                // Dividing as written keeps the magnitude just what was typed, in a proof too.
                let divisor = Number::simple_fraction(largest).or_else(|| Number::new(largest).ok());
                let scale = divisor.map_or(Number::clamped(magnitude.value() / largest), |it| magnitude.over(&it));
                Scenario { scale, ..scenario }
            }
        }
    }

    /// The scenario in which `pair` has this `error`, and every other pair the error that it has now.
    /// At magnitude 0 that is a new direction.
    pub(crate) fn with_error_at(self, pair: PairId, error: &Number) -> Scenario {
        let model = self.problem.model();
        let is_worth_folding = self.scale() != 1.0 && self.estimated.is_none() && model.pair_count() <= FEW_PAIRS;
        let mut scenario = if self.scale() == 0.0 || is_worth_folding {
            let tidy_error = |pair| near_tidy(self.error(pair)).unwrap_or(self.error(pair));
            self.with_errors(&self.pairs().map(tidy_error).collect())
        } else {
            self.scenario().clone()
        };
        let shift = error.value() / scenario.scale.value() - self.estimators_error(pair);
        // A fraction stays as it was typed where it can.
        let shift = if shift == error.value() { error.clone() } else { Number::clamped(shift) };
        let actions = Arc::make_mut(&mut scenario.perturbation).entry(model.name(model.state_of(pair)).clone());
        actions.or_default().insert(model.action(pair).clone(), shift);
        scenario
    }

    /// The scenario whose whole error is `errors`.
    pub(crate) fn with_errors(self, errors: &ByPair<f64>) -> Scenario {
        // Values can pass the limit on numbers although no reward does. The scale then carries the excess.
        let is_too_large = errors.iter().any(|error| error.abs() > limits::NUMBER_SIZE);
        let scale = if is_too_large { limits::NUMBER_SIZE } else { 1.0 };
        let shifts: ByPair<f64> = self.pairs().map(|pair| errors[pair] / scale - self.estimators_error(pair)).collect();
        let perturbation = Arc::new(self.problem.model().by_action(&shifts));
        Scenario { perturbation, scale: Number::clamped(scale), ..self.scenario().clone() }
    }

    /// The scenario whose whole error is random, in round numbers, with this `magnitude`.
    pub(crate) fn with_random_errors(self, seed: u64, magnitude: f64) -> Scenario {
        let mut stream = Stream::new(seed, Purpose::Error);
        let draws: Vec<f64> = self.pairs().map(|_| 2.0 * stream.uniform() - 1.0).collect();
        let largest = draws.iter().fold(f64::MIN_POSITIVE, |largest, draw| draw.abs().max(largest));
        let rounded = |draw: &f64| round_to((100.0 * draw / largest).round() / 100.0 * magnitude, 4);
        self.with_errors(&draws.iter().map(rounded).collect())
    }
}
