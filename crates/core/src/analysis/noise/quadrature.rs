//! Exact chances: each state chooses independently, so a policy's chance is a product.

use super::judge::BatchJudge;
use super::{Distribution, Odds, counted_as};
use crate::Verdict;
use crate::analysis::{Audit, Baseline};
use crate::model::{ByState, IdRange, Model, PairId};
use crate::random::bell;
use crate::work::pause;
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

const MOST_POLICIES: usize = 4096;
/// An action this many σ below the best is chosen less often than once in 1e30.
const OUT_OF_REACH: f64 = 17.0;

/// The return and the verdict of every deterministic policy. The first state's action changes fastest.
pub(in crate::analysis) struct Enumeration(Vec<(f64, Verdict)>);

/// The exact outcome of noise, summed over every deterministic policy.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, example};
///
/// // The difference of the two errors passes the gap with chance Φ(−1/√2).
/// let exact = example::audit().blocking().quadrature(1.0).unwrap();
/// assert!((exact.odds.of(Verdict::Worse) - 0.239_750).abs() < 1e-6);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quadrature {
    /// The chance of each verdict.
    pub odds: Odds,
    /// The returns, less those of policies with a chance below 1e-9.
    pub distribution: Distribution,
}

/// The chance of choosing an action that is not truly best.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let flips = example::audit().blocking().flips(1.0);
/// assert_eq!(flips.by_state[example::DOOR], flips.any);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flips {
    /// In each state.
    pub by_state: ByState<f64>,
    /// In at least one state.
    pub any: f64,
}

fn policy_count(model: &Model) -> Option<usize> {
    model
        .states()
        .try_fold(1, |count, state| Some(count * model.pairs(state).len()).filter(|&count| count <= MOST_POLICIES))
}

/// Whether the model has few enough deterministic policies to evaluate them all.
pub fn is_enumerable(model: &Model) -> bool {
    policy_count(model).is_some()
}

/// The chance that each of `pairs` has the highest estimate: ∫ φ(x + gap) Π Φ(x + other gap) dx, with gaps in σ.
fn choice_chances(baseline: &Baseline, pairs: IdRange<PairId>, sigma: f64) -> Vec<f64> {
    let gaps = pairs.of(&baseline.gaps).iter().map(|gap| gap.value / sigma);
    let near: Vec<(usize, f64)> = gaps.enumerate().filter(|&(_, gap)| gap < OUT_OF_REACH).collect();
    let mut chances = vec![0.0; pairs.len()];
    if let [(only, _)] = near[..] {
        chances[only] = 1.0;
        return chances;
    }
    // The trapezoid rule is exact to rounding at these steps: more factors make a sharper peak.
    let steps_a_unit = if near.len() <= 8 { 4 } else { 8 };
    let mut hazards = vec![0.0; near.len()];
    for step in -8 * steps_a_unit..=8 * steps_a_unit {
        let mut all_below = 1.0;
        for (&(_, gap), hazard) in near.iter().zip(&mut hazards) {
            let z = f64::from(step) / f64::from(steps_a_unit) + gap;
            let below = 0.5 * libm::erfc(-z * FRAC_1_SQRT_2);
            all_below *= below;
            *hazard = bell(z) / below;
        }
        let weight = all_below / (TAU.sqrt() * f64::from(steps_a_unit));
        for (&(action, _), hazard) in near.iter().zip(&hazards) {
            chances[action] += weight * hazard;
        }
    }
    let total: f64 = chances.iter().sum();
    chances.iter().map(|chance| chance / total).collect()
}

impl Audit {
    /// The chances of a flip, exact at every model size.
    pub async fn flips(&self, sigma: f64) -> Flips {
        let model = self.model();
        let baseline = self.baseline().await;
        let mut by_state = model.per_state(0.0);
        for state in model.states().filter(|&state| sigma > 0.0 && baseline.safety_margin(model, state).is_some()) {
            let chances = model.pairs(state).zip(choice_chances(baseline, model.pairs(state), sigma));
            by_state[state] = chances.filter(|&(pair, _)| !baseline.is_best(pair)).map(|(_, chance)| chance).sum();
            pause().await;
        }
        Flips { any: by_state.iter().fold(0.0, |any, chance| any + (1.0 - any) * chance), by_state }
    }

    /// The exact odds, if σ is 0 or the model [is enumerable](is_enumerable).
    pub async fn quadrature(&self, sigma: f64) -> Option<Quadrature> {
        let model = self.model();
        let baseline = self.baseline().await;
        let mut chances = vec![1.0];
        let exact = self.exact().await;
        let mut outcomes = &[(exact.start.value, counted_as(exact.verdict))][..];
        if sigma > 0.0 {
            outcomes = &self.enumeration.get_or_await(self.enumerate(baseline)).await.as_ref()?.0;
            for state in model.states().filter(|&state| model.pairs(state).len() > 1) {
                let own = choice_chances(baseline, model.pairs(state), sigma);
                chances = own.iter().flat_map(|own| chances.iter().map(move |earlier| own * earlier)).collect();
            }
        }
        let mut quadrature = Quadrature { odds: Odds::default(), distribution: Distribution::default() };
        for (&(value, verdict), chance) in outcomes.iter().zip(chances) {
            quadrature.odds.shares.add(verdict, chance);
            // Every policy has some chance, even where it is too small to hold, so any infinity decides the mean.
            quadrature.odds.mean += if value.is_finite() { chance * value } else { value };
            if chance > 1e-9 {
                quadrature.distribution.add(value, verdict, chance);
            }
        }
        Some(quadrature)
    }

    async fn enumerate(&self, baseline: &Baseline) -> Option<Enumeration> {
        let model = self.model();
        let lost_values = baseline.lost_values();
        let mut judge = BatchJudge::new(self.mdp(), baseline, &lost_values);
        let count = policy_count(model)?;
        let mut pairs: ByState<PairId> = model.states().map(|state| model.pairs(state).first()).collect();
        let mut outcomes = Vec::with_capacity(count);
        for _ in 0..count {
            judge.judge(1, |_, state| pairs[state], &mut outcomes);
            for (state, pair) in pairs.iter_mut_enumerated() {
                *pair = PairId::new(pair.index() + 1);
                if model.pairs(state).contains(*pair) {
                    break;
                }
                *pair = model.pairs(state).first();
            }
            pause().await;
        }
        Some(Enumeration(outcomes))
    }
}
