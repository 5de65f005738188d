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

/// The item that a uniform draw falls on.
fn pick<T: Copy>(items: impl Iterator<Item = (T, f64)>, mut draw: f64) -> T {
    let mut picked = None;
    for (item, share) in items {
        picked = Some(item);
        draw -= share;
        if draw < 0.0 {
            break;
        }
    }
    picked.expect("a distribution is not empty")
}

impl<'a> Sample<'a> {
    fn new(mdp: &'a Mdp, baseline: &'a Baseline, seed: u64) -> Self {
        let stream = Stream::new(seed, Purpose::Rollouts);
        let sums = mdp.model.per_pair(Rounded::ZERO);
        Self { mdp, baseline, stream, horizon: horizon(mdp.discount), episodes: 0, sums, steps: 0 }
    }

    async fn extend_to(&mut self, episodes: u32, meter: &Meter) -> Estimated {
        let mut paused_at = self.steps;
        for pair in self.mdp.model.all_pairs() {
            for episode in self.episodes..episodes {
                let sampled = self.episode(pair, self.stream.branch(pair.index() as u64).branch(episode.into()));
                let sum = &mut self.sums[pair];
                *sum += Rounded { error: sampled.error + f64::EPSILON * sum.value.abs(), ..sampled };
                if self.steps > paused_at + STEPS_BETWEEN_PAUSES {
                    paused_at = self.steps;
                    let of_pair = f64::from(episode + 1 - self.episodes) / f64::from(episodes - self.episodes);
                    meter.pause_at((pair.index() as f64 + of_pair) / self.sums.len() as f64).await;
                }
            }
        }
        self.episodes = episodes;
        Estimated::of_q(Estimates::plain(self.sums.iter().map(|&sum| sum * (1.0 / f64::from(episodes))).collect()))
    }

    fn episode(&mut self, mut pair: PairId, mut stream: Stream) -> Rounded {
        let model = &self.mdp.model;
        let reference = &self.baseline.reference;
        let mut total = Rounded::ZERO;
        let mut weight = 1.0;
        for _ in 0..self.horizon {
            self.steps += 1;
            let outcome =
                pick(model.outcomes(pair).iter().map(|outcome| (outcome, outcome.probability)), stream.uniform());
            total += Rounded::typed(outcome.reward) * weight;
            weight *= self.mdp.discount.gamma;
            // A value of 0 with no rounding error means that nothing is earned from there on.
            let Some(state) =
                outcome.next.filter(|&next| reference.values.get(next).is_some_and(|&value| value != Rounded::ZERO))
            else {
                break;
            };
            pair = match &reference.policy[state] {
                Choice::One(pair) => *pair,
                Choice::Mix(shares) => pick(shares.iter().copied(), stream.uniform()),
            };
        }
        total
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
