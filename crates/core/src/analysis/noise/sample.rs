//! Noisy trials. The draws are keyed by seed, trial and state, so a state that is never reached is never drawn.

use crate::Verdict;
use crate::analysis::{Audit, Baseline};
use crate::model::Model;
use crate::random::{Purpose, Stream};
use crate::readable::round_to;
use crate::solve::Evaluator;
use crate::work::pause;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// About how many outcomes are worked through between pauses.
const OUTCOMES_BETWEEN_PAUSES: usize = 4000;

/// The true return and the verdict of consecutive trials.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials(pub Vec<(f64, Verdict)>);

/// The error of every pair in one trial.
pub(in crate::analysis) fn draw_errors(model: &Model, trial: Stream, sigma: f64) -> Vec<f64> {
    let of_state = |state: usize| {
        let mut stream = trial.branch(state as u64);
        model.pairs(state).map(move |_| sigma * stream.normal())
    };
    model.states().flat_map(of_state).collect()
}

#[inline]
fn noisy_choice(baseline: &Baseline, pairs: Range<usize>, mut error: impl FnMut(usize) -> f64) -> usize {
    let (mut chosen, mut highest) = (pairs.start, f64::NEG_INFINITY);
    for (pair, gap) in pairs.clone().zip(&baseline.gaps[pairs]) {
        let estimate = error(pair) - gap.value;
        chosen = std::hint::select_unpredictable(estimate > highest, pair, chosen);
        highest = std::hint::select_unpredictable(estimate > highest, estimate, highest);
    }
    chosen
}

impl Audit {
    /// Runs the trials with these numbers, under the scenario's seed.
    pub async fn trials(&self, sigma: f64, numbers: Range<u32>) -> Trials {
        let (model, baseline) = (self.model(), self.baseline().await);
        let outcome = |value: crate::Rounded| (value.value, value.against(baseline.reference.start));
        if sigma == 0.0 {
            return Trials(vec![outcome(self.exact().await.start); numbers.len()]);
        }
        let seeded = Stream::new(self.problem.scenario().noise.seed, Purpose::Noise);
        let batch = (OUTCOMES_BETWEEN_PAUSES / model.outcome_count()).max(1);
        let (mut evaluator, mut trials) = (Evaluator::new(self.mdp()), Vec::with_capacity(numbers.len()));
        for number in numbers {
            let trial = seeded.branch(number.into());
            trials.push(outcome(evaluator.start_value_choosing(|state| {
                let mut stream = trial.branch(state as u64);
                noisy_choice(baseline, model.pairs(state), |_| sigma * stream.normal())
            })));
            if trials.len().is_multiple_of(batch) {
                pause().await;
            }
        }
        Trials(trials)
    }
}

impl Baseline {
    /// The error of one trial by pair, with as few digits as leave each state's choice as it was drawn.
    pub fn drawn_errors(&self, model: &Model, sigma: f64, seed: u64, trial: u32) -> Vec<f64> {
        let mut errors = draw_errors(model, Stream::new(seed, Purpose::Noise).branch(trial.into()), sigma);
        for state in model.states() {
            let pairs = model.pairs(state);
            let drawn = noisy_choice(self, pairs.clone(), |pair| errors[pair]);
            let clearly_drawn = |rounded: &Vec<f64>| {
                let estimate = |pair: usize| self.q[pair] + crate::Rounded::typed(rounded[pair - pairs.start]);
                pairs.clone().all(|pair| pair == drawn || estimate(drawn).exceeds(estimate(pair)))
            };
            let to_digits = |digits| errors[pairs.clone()].iter().map(|&error| round_to(error, digits)).collect();
            if let Some(rounded) = [3, 5, 8].into_iter().map(to_digits).find(clearly_drawn) {
                errors[pairs].copy_from_slice(&rounded);
            }
        }
        errors
    }
}
