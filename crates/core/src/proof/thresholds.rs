//! The five thresholds, exactly. Floats say where to look, and fractions decide.

use super::step::ExactStep;
use super::written::Written;
use super::{Exact, FLOAT_ERROR, Fraction, NoProof, Solved};
use crate::analysis::Audit;
use crate::model::{ByPair, ByState, PairId};
use crate::scenario::Goal;
use crate::solve::{Extreme, Sense};
use crate::work::{Meter, pause};

/// The share of a proof's work that comes before the thresholds.
pub(super) const SHARE_BEFORE: f64 = 0.5;

struct Search<'a> {
    written: &'a Written<'a>,
    audit: &'a Audit,
    best: &'a ByState<Vec<PairId>>,
    /// The error that can make each pair greedy: half its gap.
    margins: ByPair<Fraction>,
    /// The different margins, ascending from 0.
    levels: Vec<Fraction>,
    /// The worst policy at each level that has been tried.
    worst: Vec<Option<Solved>>,
}

/// The threshold of each goal, or nothing where the band does not exist.
pub(super) async fn thresholds(
    step: &ExactStep<'_>,
    audit: &Audit,
    meter: &Meter,
) -> Result<Vec<(Goal, Option<Exact>)>, NoProof> {
    let ExactStep { written, reference, q, best, .. } = step;
    if !written.has_extremes() {
        return Ok(Vec::new());
    }
    let model = written.model;
    let (mut margins, mut levels) = (ByPair::new(), Vec::new());
    for pair in model.all_pairs() {
        let margin = &step.gap(pair) * &Fraction::one_in(2);
        if let Err(place) = levels.binary_search(&margin) {
            levels.insert(place, margin.clone());
        }
        margins.push(margin);
        pause().await;
    }
    let mut search = Search { written, audit, best, margins, worst: vec![None; levels.len()], levels };
    let mut found = Vec::new();
    for goal in Goal::ALL {
        meter.pause_at(SHARE_BEFORE + (1.0 - SHARE_BEFORE) * found.len() as f64 / Goal::ALL.len() as f64).await;
        let threshold = match goal {
            Goal::Flip => search.levels.get(1),
            Goal::Premise => {
                let loses = |&pair: &PairId| Some(&q[pair]) < reference.values[model.state_of(pair)].finite();
                model.all_pairs().filter(loses).map(|pair| &search.margins[pair]).min()
            }
            _ => {
                let guess = audit.baseline().await.threshold(audit.problem().mdp(), goal).await;
                let level = search.first_level_reaching(goal, reference, guess).await?;
                search.levels.get(level)
            }
        };
        found.push((goal, threshold.cloned().map(Exact::Finite)));
    }
    Ok(found)
}

impl Search<'_> {
    /// Bisects for a goal about values. If the `guess` is right, its level and the one before settle the matter.
    async fn first_level_reaching(
        &mut self,
        goal: Goal,
        reference: &Solved,
        guess: Option<f64>,
    ) -> Result<usize, NoProof> {
        let below_guess = guess.unwrap_or(f64::INFINITY) * (1.0 - FLOAT_ERROR);
        let guess = self.levels.partition_point(|level| level.to_f64() < below_guess);
        let (mut low, mut high) = (0, self.levels.len());
        while low < high {
            let likely = [guess, guess.saturating_sub(1)].into_iter().find(|level| (low..high).contains(level));
            let level = likely.unwrap_or((low + high) / 2);
            let worst = self.worst_at(level).await?;
            let is_reached = match goal {
                Goal::NoGain => worst.start <= reference.start,
                Goal::StartWorse => worst.start < reference.start,
                _ => worst.values.iter().zip(&reference.values).any(|(new, old)| new < old),
            };
            if is_reached { high = level } else { low = level + 1 }
        }
        Ok(low)
    }

    async fn worst_at(&mut self, level: usize) -> Result<&Solved, NoProof> {
        let worst = match self.worst[level].take() {
            Some(known) => known,
            None => {
                let allowed: ByPair<bool> = self.margins.iter().map(|margin| *margin <= self.levels[level]).collect();
                let greedy = self.best.iter().map(|best| best[0]).collect();
                let mut in_floats = Extreme::new(self.audit.problem().mdp(), Sense::Worst, allowed.clone(), greedy);
                in_floats.settle().await;
                self.written.extreme(Sense::Worst, &allowed, in_floats.pairs).await?
            }
        };
        Ok(self.worst[level].insert(worst))
    }
}
