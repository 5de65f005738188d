//! Monte Carlo estimates: take the action, then follow the reference.

use super::Estimated;
use crate::analysis::{Audit, Baseline, Estimates};
use crate::error::refusal;
use crate::model::{ByPair, Choice, Discount, Mdp, PairId};
use crate::random::{Purpose, Stream};
use crate::scenario::Estimator;
use crate::solve::Evaluator;
use crate::work::{Meter, Progress, pause};
use crate::{Result, Rounded, Verdict, limits};
use serde::{Deserialize, Serialize};

const LONGEST: u32 = 10_000;
const NEGLIGIBLE_WEIGHT: f64 = 1e-6;
const STEPS_BETWEEN_PAUSES: u64 = 20_000;
/// On a large model each step waits for memory, and episodes that are played together wait together.
const SIDE_BY_SIDE: usize = 16;
const SHORT_LIST: usize = 8;
/// The steps that the plot of harm may take, once it has its fewest repeats.
const STUDY_STEPS: u64 = 200_000_000;

/// The mean return of this many episodes from each pair.
#[derive(Debug)]
pub(crate) struct Rollouts {
    episodes: u32,
    seed: u64,
}

impl Rollouts {
    pub(super) fn check(episodes: u32, seed: u64) -> Result<Self> {
        if episodes == 0 {
            return Err(refusal!(OutOfRange, "The number of episodes must be at least 1."));
        }
        limits::EPISODES.check(episodes as usize)?;
        Ok(Self { episodes, seed })
    }

    pub(super) async fn estimate(&self, mdp: &Mdp, baseline: &Baseline, meter: &Meter) -> Estimated {
        Sample::new(mdp, baseline, self.seed).extend_to(self.episodes, meter).await
    }
}

/// The most steps in an episode: until the discount has fallen to a millionth, and never more than 10,000.
pub fn horizon(discount: Discount) -> u32 {
    let mut weight = 1.0;
    for steps in 1..LONGEST {
        weight *= discount.gamma;
        if weight <= NEGLIGIBLE_WEIGHT {
            return steps;
        }
    }
    LONGEST
}

/// Running sums of sampled returns. More episodes extend the same sample.
struct Sample<'a> {
    mdp: &'a Mdp,
    baseline: &'a Baseline,
    stream: Stream,
    horizon: u32,
    episodes: u32,
    sums: ByPair<Rounded>,
    steps: u64,
}

/// An episode that is under way.
struct Episode {
    /// The pair that it began with.
    first: PairId,
    /// The pair that it takes next, unless it has ended.
    pair: Option<PairId>,
    stream: Stream,
    total: Rounded,
}

/// The item that a uniform draw falls on. A short list is gone through whole, since where it stops cannot be predicted.
#[inline(always)]
fn pick<T>(items: &[T], share: impl Fn(&T) -> f64, mut draw: f64) -> &T {
    let mut place = 0;
    for item in &items[..items.len() - 1] {
        draw -= share(item);
        place += usize::from(draw >= 0.0);
        if items.len() > SHORT_LIST && draw < 0.0 {
            break;
        }
    }
    &items[place]
}

impl<'a> Sample<'a> {
    fn new(mdp: &'a Mdp, baseline: &'a Baseline, seed: u64) -> Self {
        let stream = Stream::new(seed, Purpose::Rollouts);
        let sums = mdp.model.per_pair(Rounded::ZERO);
        Self { mdp, baseline, stream, horizon: horizon(mdp.discount), episodes: 0, sums, steps: 0 }
    }

    async fn extend_to(&mut self, episodes: u32, meter: &Meter) -> Estimated {
        let (more, mut paused_at) = (u64::from(episodes - self.episodes), self.steps);
        let (count, mut batch) = (more * self.sums.len() as u64, Vec::new());
        for first in (0..count).step_by(SIDE_BY_SIDE) {
            for number in (first..count).take(SIDE_BY_SIDE) {
                let pair = PairId::new((number / more) as usize);
                let stream = self.stream.branch(number / more).branch(u64::from(self.episodes) + number % more);
                batch.push(Episode { first: pair, pair: Some(pair), stream, total: Rounded::ZERO });
            }
            self.play(&mut batch);
            for Episode { first, total, .. } in batch.drain(..) {
                let sum = &mut self.sums[first];
                *sum += Rounded { error: total.error + f64::EPSILON * sum.value.abs(), ..total };
            }
            if self.steps > paused_at + STEPS_BETWEEN_PAUSES {
                paused_at = self.steps;
                meter.pause_at(count.min(first + SIDE_BY_SIDE as u64) as f64 / count as f64).await;
            }
        }
        self.episodes = episodes;
        Estimated::of_q(Estimates::plain(self.sums.iter().map(|&sum| sum * (1.0 / f64::from(episodes))).collect()))
    }

    #[inline(never)]
    fn play(&mut self, episodes: &mut [Episode]) {
        let (model, reference) = (&*self.mdp.model, &self.baseline.reference);
        let mut weight = 1.0;
        let mut arrivals = Vec::with_capacity(episodes.len());
        for _ in 0..self.horizon {
            for (place, Episode { pair, stream, total, .. }) in episodes.iter_mut().enumerate() {
                let Some(pair) = pair.take() else { continue };
                let outcome = pick(model.outcomes(pair), |outcome| outcome.probability, stream.uniform());
                *total += Rounded::typed(outcome.reward) * weight;
                self.steps += 1;
                if let Some(next) = outcome.next {
                    arrivals.push((place, next));
                }
            }
            if arrivals.is_empty() {
                return;
            }
            for &(place, state) in &arrivals {
                let Episode { pair, stream, .. } = &mut episodes[place];
                // A value of 0 with no rounding error means that nothing is earned from there on.
                if reference.values.get(state).is_some_and(|&value| value != Rounded::ZERO) {
                    *pair = Some(match &reference.policy[state] {
                        Choice::One(pair) => *pair,
                        Choice::Mix(shares) => pick(shares, |share| share.1, stream.uniform()).0,
                    });
                }
            }
            arrivals.clear();
            weight *= self.mdp.discount.gamma;
        }
    }
}

/// How often rollouts lead to a return below the reference's, over repeats with successive seeds.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// // One episode gives each value exactly, so the example's perturbation does harm every time.
/// let study = example::audit().blocking().harm_by_episodes();
/// assert_eq!(study.harms[0], (1, study.repeats));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HarmByEpisodes {
    /// The seeds that were tried.
    pub repeats: u32,
    /// A number of episodes, and the repeats that did harm with it.
    pub harms: Vec<(u32, u32)>,
}

impl Audit {
    /// Repeats the step on rollouts of 1 to 100 episodes or more, with the scenario's perturbation and scale.
    pub async fn harm_by_episodes(&self, progress: Progress<'_, HarmByEpisodes>) -> HarmByEpisodes {
        const FEWEST_REPEATS: u32 = 20;
        const MOST_REPEATS: u32 = 200;
        let mdp = self.mdp();
        let baseline = self.baseline().await;
        let (episodes, seed) = match self.problem.scenario().estimator.as_deref() {
            Some(&Estimator::Rollouts { episodes, seed }) => (episodes, seed),
            _ => (1, 1),
        };
        let most = crate::readable::round_up(episodes.clamp(100, 1000).into()) as u32;
        let counts = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000].into_iter().filter(|&count| count <= most);
        let mut study = HarmByEpisodes { repeats: 0, harms: counts.map(|count| (count, 0)).collect() };
        let mut evaluator = Evaluator::new(mdp);
        let mut steps = 0;
        loop {
            let mut sample = Sample::new(mdp, baseline, seed + u64::from(study.repeats));
            for (count, harms) in &mut study.harms {
                let policy = self.noisy_policy(baseline, Some(&sample.extend_to(*count, &Meter::default()).await));
                *harms += u32::from(baseline.judge(&mut evaluator, policy).verdict == Verdict::Worse);
                pause().await;
            }
            study.repeats += 1;
            steps += sample.steps;
            let affordable =
                (STUDY_STEPS * u64::from(study.repeats) / steps).clamp(FEWEST_REPEATS.into(), MOST_REPEATS.into());
            if u64::from(study.repeats) >= affordable {
                return study;
            }
            progress(&study, f64::from(study.repeats) / affordable as f64);
        }
    }
}
