//! Noisy trials. The draws are keyed by seed, trial and state, so a state that is never reached is never drawn.

use super::counted_as;
use super::judge::BatchJudge;
use crate::analysis::{Audit, Baseline};
use crate::model::{ByPair, IdRange, Model, PairId, StateId};
use crate::random::{Purpose, Stream};
use crate::readable::round_to;
use crate::solve::LANES;
use crate::work::pause;
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// About how many outcomes are worked through between pauses.
const OUTCOMES_BETWEEN_PAUSES: usize = 4000;

/// The true return and the verdict of consecutive trials.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// // A trial depends on its number alone, so the work can be divided in any way.
/// let audit = example::audit();
/// assert_eq!(audit.blocking().trials(1.0, 0..10).0[4..], audit.blocking().trials(1.0, 4..10).0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials(pub Vec<(f64, Verdict)>);

/// The error of every pair in one trial.
pub(in crate::analysis) fn draw_errors(model: &Model, trial: Stream, sigma: f64) -> ByPair<f64> {
    let of_state = |state: StateId| {
        let mut stream = trial.branch(state.index() as u64);
        model.pairs(state).map(move |_| sigma * stream.normal())
    };
    model.states().flat_map(of_state).collect()
}

#[inline]
fn noisy_choice(baseline: &Baseline, pairs: IdRange<PairId>, mut error: impl FnMut(PairId) -> f64) -> PairId {
    let mut chosen = pairs.first();
    let mut highest = i64::MIN;
    for (pair, gap) in pairs.clone().zip(pairs.of(&baseline.gaps)) {
        // Compared as integers in the same order, since browsers choose between floats with a branch that noise defeats.
        let bits = (error(pair) - gap.value).to_bits() as i64;
        let estimate = bits ^ ((bits >> 63) as u64 >> 1) as i64;
        (chosen, highest) = std::hint::select_unpredictable(estimate > highest, (pair, estimate), (chosen, highest));
    }
    chosen
}

impl Audit {
    /// Runs the trials with these numbers, under the scenario's seed.
    pub async fn trials(&self, sigma: f64, numbers: Range<u32>) -> Trials {
        let model = self.model();
        let baseline = self.baseline().await;
        if sigma == 0.0 {
            let exact = self.exact().await;
            return Trials(vec![(exact.start.value, counted_as(exact.verdict)); numbers.len()]);
        }
        let seeded = Stream::new(self.problem.scenario().noise.seed, Purpose::Noise);
        let lost_values = baseline.lost_values();
        let mut trials = Vec::with_capacity(numbers.len());
        let mut sampler =
            Sampler { judge: BatchJudge::new(self.mdp(), baseline, &lost_values), model, baseline, sigma, seeded };
        let between_pauses = (OUTCOMES_BETWEEN_PAUSES / model.outcome_count()).max(1);
        for (batch, first) in numbers.clone().step_by(LANES).enumerate() {
            sampler.run_batch(first, LANES.min((numbers.end - first) as usize), &mut trials);
            if batch % between_pauses == 0 {
                pause().await;
            }
        }
        Trials(trials)
    }
}

struct Sampler<'a> {
    judge: BatchJudge<'a>,
    model: &'a Model,
    baseline: &'a Baseline,
    sigma: f64,
    seeded: Stream,
}

impl Sampler<'_> {
    /// Adds the outcomes of `count` trials, from the one numbered `first`.
    #[inline(never)]
    fn run_batch(&mut self, first: u32, count: usize, outcomes: &mut Vec<(f64, Verdict)>) {
        let Self { model, baseline, sigma, seeded, .. } = *self;
        let trials: [Stream; LANES] = std::array::from_fn(|lane| seeded.branch(u64::from(first) + lane as u64));
        let choose = |lane: usize, state: StateId| {
            let mut stream = trials[lane].branch(state.index() as u64);
            noisy_choice(baseline, model.pairs(state), |_| sigma * stream.normal())
        };
        self.judge.judge(count, choose, outcomes);
    }
}

impl Baseline {
    /// The error of one trial by pair, with as few digits as leave each state's choice as it was drawn.
    pub fn drawn_errors(&self, model: &Model, sigma: f64, seed: u64, trial: u32) -> ByPair<f64> {
        let mut errors = draw_errors(model, Stream::new(seed, Purpose::Noise).branch(trial.into()), sigma);
        for state in model.states() {
            let pairs = model.pairs(state);
            let drawn = noisy_choice(self, pairs.clone(), |pair| errors[pair]);
            let clearly_drawn = |rounded: &Vec<f64>| {
                let estimate =
                    |pair: PairId| Rounded::typed(rounded[pair.index() - pairs.first().index()]) - self.gaps[pair];
                pairs.clone().all(|pair| pair == drawn || estimate(drawn).exceeds(estimate(pair)))
            };
            let to_digits = |digits| pairs.of(&errors).iter().map(|&error| round_to(error, digits)).collect();
            if let Some(rounded) = [3, 5, 8].into_iter().map(to_digits).find(clearly_drawn) {
                errors.raw[pairs.indices()].copy_from_slice(&rounded);
            }
        }
        errors
    }
}
