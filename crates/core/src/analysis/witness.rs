//! A small, round error that brings a goal about under every tie rule.

use super::threshold::Reached;
use super::{Audit, Baseline, Direction};
use crate::Ordered;
use crate::model::{ByPair, Choice, PairId, Policy, StateId};
use crate::readable::{just_above, round_up};
use crate::scenario::{Goal, TieRule};
use crate::solve::{Evaluator, Sense};
use crate::work::pause;
use serde::{Deserialize, Serialize};

/// Bounds the search for entries to leave out, in checks times outcomes of the model.
const PRUNING_WORK: usize = 4_000_000;

/// The answer to whether some error can bring a goal about.
///
/// # Examples
/// ```
/// use flippoint_core::{analysis::Witness, example, scenario::Goal};
///
/// let witness = example::audit().blocking().witness(Goal::StartWorse);
/// assert_eq!(witness, Witness::Found { threshold: 0.5, errors: vec![0.51, -0.51].into() });
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Witness {
    /// Some error does it.
    Found {
        /// No smaller magnitude does it.
        threshold: f64,
        /// An error just beyond the threshold. It is all zeros if exact values reach the goal already.
        errors: ByPair<f64>,
    },
    /// No error of any size does it.
    Impossible {
        /// The lowest return of any policy, where that is known.
        worst: Option<f64>,
        /// Whether some error would do it if the reference were optimal.
        optimal_reference_can: bool,
    },
    /// At discount 1 a positive reward can be repeated for ever, so there is no worst case to search.
    Unbounded,
}

/// A state, and the pair that the error makes it take.
type Push = (StateId, PairId);

impl Audit {
    /// Looks for a small, round error that brings `goal` about under every tie rule.
    ///
    /// [`Problem::with_errors`](crate::Problem::with_errors) puts the error in a scenario.
    pub async fn witness(&self, goal: Goal) -> Witness {
        let model = self.model();
        let baseline = self.sharp_baseline().await;
        let found = match goal {
            Goal::Flip | Goal::Premise => baseline
                .nearest_pair(model, goal)
                .map(|pair| (baseline.margin(pair), vec![(model.state_of(pair), pair)])),
            _ if !self.has_extremes() => return Witness::Unbounded,
            _ => self.first_harmful_policy(baseline, goal).await,
        };
        let Some((threshold, pushes)) = found else { return self.impossible(baseline, goal).await };
        let magnitude = if threshold > 0.0 { just_above(threshold) } else { round_up(baseline.natural_error() / 20.0) };
        let pushes = self.prune(baseline, goal, pushes, magnitude).await;
        Witness::Found { threshold, errors: self.errors_for(baseline, &pushes, magnitude) }
    }

    /// The threshold of `goal`, and the pushes that make the worst policy there.
    async fn first_harmful_policy(&self, baseline: &Baseline, goal: Goal) -> Option<(f64, Vec<Push>)> {
        let mdp = self.mdp();
        let levels = baseline.levels();
        let Reached { level, pairs } = baseline.first_level_reaching(mdp, &levels, goal).await?;
        let mut evaluator = Evaluator::new(mdp);
        evaluator.start_value_choosing(|state| pairs[state]);
        let matters = |state: StateId| goal == Goal::StateWorse || evaluator.reached(state);
        let certain =
            |state: StateId| mdp.model.pairs(state).all(|pair| baseline.is_best(pair) == (pair == pairs[state]));
        let pushes =
            mdp.model.states().filter(|&state| matters(state) && !certain(state)).map(|state| (state, pairs[state]));
        Some((levels[level].magnitude, pushes.collect()))
    }

    async fn impossible(&self, baseline: &Baseline, goal: Goal) -> Witness {
        let mdp = self.mdp();
        let Some(optimal) = self.optimal_baseline().await else {
            return Witness::Impossible { worst: None, optimal_reference_can: false };
        };
        let mut worst = baseline.extreme(mdp, Sense::Worst, &baseline.levels());
        let can =
            optimal.worst_reaches(mdp, &mut worst, goal).await || optimal.nearest_pair(&mdp.model, goal).is_some();
        Witness::Impossible { worst: Some(worst.start_value().value), optimal_reference_can: can }
    }

    /// Raises each pushed pair, and lowers only the rivals that it would not pass otherwise.
    fn errors_for(&self, baseline: &Baseline, pushes: &[Push], magnitude: f64) -> ByPair<f64> {
        let mut errors = self.model().per_pair(0.0);
        for &(state, pushed) in pushes {
            let raised = crate::Rounded::typed(magnitude) - baseline.gaps[pushed];
            for rival in self.model().pairs(state).filter(|&rival| !raised.exceeds(-baseline.gaps[rival])) {
                errors[rival] = -magnitude;
            }
            errors[pushed] = magnitude;
        }
        errors
    }

    /// Leaves out ever smaller groups of pushes for as long as the goal is still reached.
    async fn prune(&self, baseline: &Baseline, goal: Goal, mut pushes: Vec<Push>, magnitude: f64) -> Vec<Push> {
        // The pushes that lose least come first, so they are the first to go.
        let loss = |&(state, pair): &Push| -baseline.advantage(state, &Choice::One(pair));
        pushes.sort_by_cached_key(|push| Ordered(loss(push)));
        let mut checks = (PRUNING_WORK / self.model().outcome_count()).max(16);
        let mut group = pushes.len();
        while group > 0 && checks > 0 {
            let before = pushes.len();
            let mut from = 0;
            while from < pushes.len() && checks > 0 {
                let fewer = [&pushes[..from], &pushes[pushes.len().min(from + group)..]].concat();
                if self.reaches_under_every_rule(baseline, goal, &self.errors_for(baseline, &fewer, magnitude)).await {
                    pushes = fewer;
                } else {
                    from += group;
                }
                checks -= 1;
            }
            if group == 1 && pushes.len() == before {
                break;
            }
            group = group.div_ceil(2);
        }
        pushes
    }

    async fn reaches_under_every_rule(&self, baseline: &Baseline, goal: Goal, errors: &ByPair<f64>) -> bool {
        let estimates = Direction::new(baseline, None, errors).estimates(baseline, 1.0);
        let mut evaluator = Evaluator::new(self.mdp());
        let mut tried: Vec<Policy> = Vec::new();
        for rule in TieRule::ALL {
            let policy = baseline.greedy(self.model(), &estimates, rule);
            if !tried.contains(&policy) {
                pause().await;
                if !baseline.is_reached_by(&mut evaluator, policy.clone(), goal) {
                    return false;
                }
                tried.push(policy);
            }
        }
        true
    }
}
