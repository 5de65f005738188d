//! What moving a slider does to the scenario.

use super::{Baseline, Step};
use crate::model::{ByPair, PairId};
use crate::random::{Purpose, Stream};
use crate::readable::{near_tidy, round_to, round_up};
use crate::scenario::{Number, Scenario};
use crate::{Problem, Rounded};

/// Up to this size the scale is folded into the perturbation, so that the file reads as the sliders do.
const FEW_PAIRS: usize = 1000;

impl Step {
    /// The scenario with its whole error scaled to `magnitude`. With no error yet, it gets a random one.
    pub fn with_magnitude(&self, problem: &Problem, magnitude: &Number) -> Scenario {
        let scenario = problem.scenario();
        match self.direction.largest {
            0.0 if magnitude.value() == 0.0 => scenario.clone(),
            0.0 => Scenario { scale: magnitude.clone(), ..with_random_direction(problem, scenario.noise.seed, 1.0) },
            1.0 => Scenario { scale: magnitude.clone(), ..scenario.clone() },
            largest => Scenario { scale: Number::clamped(magnitude.value() / largest), ..scenario.clone() },
        }
    }

    /// The error of `pair` in `problem`, which may be a move of the sliders later than `stepped`, this step's own.
    pub fn error_in(&self, problem: &Problem, stepped: &Problem, pair: PairId) -> f64 {
        problem.scenario().scale.value() * (self.estimators_error(problem, stepped, pair) + problem.shifts()[pair])
    }

    fn estimators_error(&self, problem: &Problem, stepped: &Problem, pair: PairId) -> f64 {
        let whole = self.direction.error(pair);
        if problem.scenario().estimator.is_some() {
            (whole - Rounded::exact(stepped.shifts()[pair])).clean()
        } else {
            0.0
        }
    }

    /// The scenario in which `pair` has this `error` and every other pair has the error that it has now.
    /// At magnitude 0 that is a new direction.
    pub fn with_error_at(&self, problem: &Problem, stepped: &Problem, pair: PairId, error: &Number) -> Scenario {
        let (model, mut scenario) = (problem.model(), problem.scenario().clone());
        let scale = scenario.scale.value();
        let mut shift = error.clone();
        if scale == 0.0 {
            scenario = scenario.with_estimator(None);
        } else if scenario.estimator.is_some() || scale != 1.0 && model.pair_count() > FEW_PAIRS {
            shift = Number::clamped(error.value() / scale - self.estimators_error(problem, stepped, pair));
        } else if scale != 1.0 {
            let scaled: ByPair<f64> = problem
                .shifts()
                .iter()
                .map(|shift| shift * scale)
                .map(|shift| near_tidy(shift).unwrap_or(shift))
                .collect();
            scenario = problem.with_errors(&scaled);
            if scenario.scale.value() != 1.0 {
                shift = Number::clamped(error.value() / scenario.scale.value());
            }
        }
        let (state, mut perturbation) = (model.name(model.state_of(pair)), (*scenario.perturbation).clone());
        let mut actions = perturbation.get(state).cloned().unwrap_or_default();
        actions.insert(model.action(pair).clone(), shift);
        perturbation.insert(state.clone(), actions);
        Scenario { perturbation: perturbation.into(), ..scenario }
    }
}

impl Baseline {
    /// The scenario with a random error, large enough to flip some choices, in place of its present one.
    pub fn with_random_error(&self, problem: &Problem, seed: u64) -> Scenario {
        with_random_direction(problem, seed, round_up(self.natural_error()))
    }
}

fn with_random_direction(problem: &Problem, seed: u64, magnitude: f64) -> Scenario {
    let mut stream = Stream::new(seed, Purpose::Error);
    let draws: Vec<f64> = problem.model().all_pairs().map(|_| 2.0 * stream.uniform() - 1.0).collect();
    let largest = draws.iter().fold(f64::MIN_POSITIVE, |largest, draw| draw.abs().max(largest));
    let errors: ByPair<f64> =
        draws.iter().map(|draw| round_to((100.0 * draw / largest).round() / 100.0 * magnitude, 4)).collect();
    problem.with_errors(&errors)
}
