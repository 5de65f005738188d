//! The greedy step, in fractions.

use super::thresholds::{SHARE_BEFORE, thresholds};
use super::written::{Written, even};
use super::{Exact, ExactChoice, Fraction, NoProof, Proof, Solved};
use crate::analysis::{Audit, break_tie};
use crate::model::{ByPair, ByState, Choice, Model, PairId, StateId};
use crate::scenario::{Estimator, TieRule};
use crate::work::{Meter, pause};

pub(crate) async fn prove(audit: &Audit, meter: &Meter) -> Result<Proof, NoProof> {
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
    let (mut errors, mut estimates) = (ByPair::new(), ByPair::new());
    for (pair, shift) in written.by_pair(&scenario.perturbation).into_iter_enumerated() {
        let error = &scale * &(&(&estimated[pair] - &q[pair]) + &shift.unwrap_or(Fraction::ZERO));
        estimates.push(&q[pair] + &error);
        errors.push(error);
        pause().await;
    }
    let (best, seem_best) = (highest(model, &q), highest(model, &estimates));
    meter.pause_at(SHARE_BEFORE * 0.6).await;
    let exact = written.greedy(&best, scenario.ties, &reference, &reference).await?;
    meter.pause_at(SHARE_BEFORE * 0.8).await;
    let noisy = written.greedy(&seem_best, scenario.ties, &reference, &exact).await?;
    let thresholds = thresholds(&written, audit, &reference, &q, &best, meter).await?;

    let baseline = audit.baseline().await;
    let in_floats = audit.direction().await.estimates(baseline, scenario.scale.value());
    let is_broken = |tied: Vec<PairId>, exactly: &[PairId]| tied.len() > 1 && tied != exactly;
    let has_broken_tie = |&state: &StateId| {
        is_broken(baseline.best(model, state).collect(), &best[state])
            || is_broken(in_floats.best(model, state).collect(), &seem_best[state])
    };
    let mean_q = |choice: &ExactChoice| Fraction::dot(&mut choice.iter().map(|(pair, share)| (share, &q[*pair])));
    let figures = |fractions: ByPair<Fraction>| fractions.into_iter().map(Exact::Finite).collect();
    Ok(Proof {
        broken_ties: model.states().filter(has_broken_tie).collect(),
        lookahead: noisy.policy.iter().map(|choice| mean_q(choice).into()).collect(),
        magnitude: errors.iter().map(Fraction::abs).fold(Fraction::ZERO, Fraction::max).into(),
        verdict: noisy.start.against(&reference.start),
        gamma: written.gamma,
        start: written.start,
        rows: written.rows,
        q: figures(q),
        errors: figures(errors),
        estimates: figures(estimates),
        reference,
        exact,
        noisy,
        best,
        thresholds,
    })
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
