//! The greedy step, in fractions.

use super::thresholds::{SHARE_BEFORE, thresholds};
use super::written::{Written, even};
use super::{Exact, ExactChoice, Fraction, NoProof, Proof, Solved};
use crate::analysis::{Audit, break_tie};
use crate::model::{ByPair, ByState, Choice, Model, PairId, StateId};
use crate::scenario::{Estimator, TieRule};
use crate::work::{Meter, pause};

/// The three policies, and the figures that lead from one to the others.
pub(super) struct ExactStep<'p> {
    pub written: Written<'p>,
    pub reference: Solved,
    pub exact: Solved,
    pub noisy: Solved,
    pub q: ByPair<Fraction>,
    /// The error at scale 1.
    pub direction: ByPair<Fraction>,
    pub errors: ByPair<Fraction>,
    pub estimates: ByPair<Fraction>,
    pub best: ByState<Vec<PairId>>,
}

impl<'p> ExactStep<'p> {
    pub async fn new(audit: &'p Audit, meter: &Meter) -> Result<Self, NoProof> {
        let (model, scenario) = (audit.problem().model(), audit.problem().scenario());
        let estimator = scenario.estimator.as_deref();
        if matches!(estimator, Some(Estimator::Rollouts { .. })) {
            return Err(NoProof::Sampled);
        }
        let written = Written::new(audit.problem()).await?;
        let reference = match written.reference(&scenario.reference)? {
            Some(policy) => written.evaluate(policy).await?,
            None => written.optimal(&audit.baseline().await.reference.policy).await?,
        };
        if reference.values.iter().any(|value| value.finite().is_none()) {
            return Err(NoProof::Endless);
        }
        meter.pause_at(SHARE_BEFORE * 0.4).await;
        let q = written.action_values(&reference.values).await;
        let estimated = written.estimate(estimator, &reference, &q).await?;
        let scale = Fraction::from(&scenario.scale);
        let (mut direction, mut errors, mut estimates) = (ByPair::new(), ByPair::new(), ByPair::new());
        for (pair, shift) in written.by_pair(&scenario.perturbation).into_iter_enumerated() {
            direction.push(&(&estimated[pair] - &q[pair]) + &shift.unwrap_or(Fraction::ZERO));
            errors.push(&scale * &direction[pair]);
            estimates.push(&q[pair] + &errors[pair]);
            pause().await;
        }
        let best = highest(model, &q);
        meter.pause_at(SHARE_BEFORE * 0.6).await;
        let exact = written.greedy(&best, scenario.ties, &reference, &reference).await?;
        meter.pause_at(SHARE_BEFORE * 0.8).await;
        let noisy = written.greedy(&highest(model, &estimates), scenario.ties, &reference, &exact).await?;
        Ok(Self { written, reference, exact, noisy, q, direction, errors, estimates, best })
    }

    /// How far `pair` is below its state's best.
    pub fn gap(&self, pair: PairId) -> Fraction {
        &self.q[self.best[self.written.model.state_of(pair)][0]] - &self.q[pair]
    }

    async fn broken_ties(&self, audit: &Audit) -> Vec<StateId> {
        let (model, baseline) = (self.written.model, audit.baseline().await);
        let in_floats = audit.direction().await.estimates(baseline, audit.problem().scenario().scale.value());
        let seem_best = highest(model, &self.estimates);
        let is_broken = |tied: Vec<PairId>, exactly: &[PairId]| tied.len() > 1 && tied != exactly;
        let has_broken_tie = |&state: &StateId| {
            is_broken(baseline.best(model, state).collect(), &self.best[state])
                || is_broken(in_floats.best(model, state).collect(), &seem_best[state])
        };
        model.states().filter(has_broken_tie).collect()
    }
}

pub(crate) async fn prove(audit: &Audit, meter: &Meter) -> Result<Proof, NoProof> {
    let step = ExactStep::new(audit, meter).await?;
    let figures = |fractions: ByPair<Fraction>| fractions.into_iter().map(Exact::Finite).collect();
    Ok(Proof {
        thresholds: thresholds(&step, audit, meter).await?,
        broken_ties: step.broken_ties(audit).await,
        lookahead: step.noisy.policy.iter().map(|choice| mean(choice, &step.q).into()).collect(),
        magnitude: largest(&step.errors).into(),
        verdict: step.noisy.start.against(&step.reference.start),
        gamma: step.written.gamma,
        start: step.written.start,
        rows: step.written.rows,
        q: figures(step.q),
        errors: figures(step.errors),
        estimates: figures(step.estimates),
        reference: step.reference,
        exact: step.exact,
        noisy: step.noisy,
        best: step.best,
    })
}

/// The average of `action_values` under `choice`.
pub(super) fn mean(choice: &ExactChoice, action_values: &ByPair<Fraction>) -> Fraction {
    Fraction::dot(&mut choice.iter().map(|(pair, share)| (share, &action_values[*pair])))
}

pub(super) fn largest(errors: &ByPair<Fraction>) -> Fraction {
    errors.iter().map(Fraction::abs).fold(Fraction::ZERO, Fraction::max)
}

/// Each state's pairs that are tied for the highest of `values`.
fn highest(model: &Model, values: &ByPair<Fraction>) -> ByState<Vec<PairId>> {
    let tied = |state| {
        let most = model.pairs(state).of(values).iter().max();
        model.pairs(state).filter(|&pair| Some(&values[pair]) == most).collect()
    };
    model.states().map(tied).collect()
}

impl Written<'_> {
    /// The policy that chooses among the `tied` pairs by `rule`. It is solved unless it is the `known` one.
    async fn greedy(
        &self,
        tied: &ByState<Vec<PairId>>,
        rule: TieRule,
        reference: &Solved,
        known: &Solved,
    ) -> Result<Solved, NoProof> {
        let choose = |(tied, incumbent): (&Vec<PairId>, &ExactChoice)| match break_tie(
            tied,
            rule,
            &Choice::even(incumbent.iter().map(|&(pair, _)| pair)),
        ) {
            Choice::One(pair) => even(&[pair]),
            Choice::Mix(_) if rule == TieRule::Split => even(tied),
            Choice::Mix(_) => incumbent.clone(),
        };
        let policy: ByState<ExactChoice> = tied.iter().zip(&reference.policy).map(choose).collect();
        if policy == known.policy { Ok(known.clone()) } else { self.evaluate(policy).await }
    }
}
