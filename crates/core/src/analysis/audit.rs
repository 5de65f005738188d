//! A problem with the stages of the pipeline that have been computed for it.

use super::estimators::Estimated;
use super::memo::Memo;
use super::noise::Enumeration;
use super::{Baseline, Direction, Judged};
use crate::model::{Mdp, Model};
use crate::proof::{NoProof, Proof, prove};
use crate::scenario::Scenario;
use crate::solve::{self, Care, Evaluator, Optimum, Precision};
use crate::{Problem, Rounded};
use std::sync::Arc;

/// Answers questions about one problem. Each stage is computed once, when first needed.
///
/// A clone is cheap and shares the stages. [`Audit::blocking`] has each `async` call as a plain one.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, analysis::Audit, example};
///
/// let audit = Audit::new(example::problem());
/// assert_eq!(audit.blocking().step().verdict(), Verdict::Worse);
/// ```
#[derive(Clone)]
pub struct Audit {
    pub(super) problem: Problem,
    optimum: Memo<Option<Optimum>>,
    baseline: Memo<Arc<Baseline>>,
    sharp_baseline: Memo<Option<Baseline>>,
    exact: Memo<Arc<Judged>>,
    estimated: Memo<Option<Estimated>>,
    /// Never done: it only meters the estimator in the rounds of policy iteration.
    pub(super) reestimated: Memo<()>,
    /// Never done: it only meters the proof.
    proving: Memo<()>,
    direction: Memo<Arc<Direction>>,
    pub(super) enumeration: Memo<Option<Enumeration>>,
}

impl Audit {
    /// An audit that has computed nothing yet.
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            optimum: Memo::default(),
            baseline: Memo::default(),
            sharp_baseline: Memo::default(),
            exact: Memo::default(),
            estimated: Memo::default(),
            reestimated: Memo::default(),
            proving: Memo::default(),
            direction: Memo::default(),
            enumeration: Memo::default(),
        }
    }

    /// The audit of `problem`, sharing each stage with an `earlier` audit whose inputs to that stage are the same.
    ///
    /// A stage that one of them has computed is preferred. One that none has computed yet is shared all the same, so
    /// whichever audit computes it first serves the others.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{analysis::Audit, example, scenario::Scenario};
    /// use std::sync::Arc;
    ///
    /// let before = example::audit();
    /// let edited = before.problem().revise(Scenario { scale: 2.into(), ..example::scenario() })?;
    /// let after = Audit::reusing(edited, [&before]);
    /// assert!(Arc::ptr_eq(before.blocking().baseline(), after.blocking().baseline()));
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn reusing<'a>(problem: Problem, earlier: impl IntoIterator<Item = &'a Audit>) -> Self {
        let new = problem.scenario();
        let same_mdp: Vec<&Self> = earlier.into_iter().filter(|audit| audit.problem.has_same_mdp(&problem)).collect();
        let same_baseline = those_with(&same_mdp, |old| old.reference == new.reference);
        let same_ties = those_with(&same_baseline, |old| old.ties == new.ties);
        let same_estimator = those_with(&same_baseline, |old| old.estimator == new.estimator);
        let same_error = those_with(&same_estimator, |old| old.perturbation == new.perturbation);
        Self {
            optimum: shared(&same_mdp, |audit| &audit.optimum),
            baseline: shared(&same_baseline, |audit| &audit.baseline),
            sharp_baseline: shared(&same_baseline, |audit| &audit.sharp_baseline),
            exact: shared(&same_ties, |audit| &audit.exact),
            estimated: shared(&same_estimator, |audit| &audit.estimated),
            reestimated: Memo::default(),
            proving: Memo::default(),
            direction: shared(&same_error, |audit| &audit.direction),
            enumeration: shared(&same_baseline, |audit| &audit.enumeration),
            problem,
        }
    }

    /// The share done of the estimator, from 0 to 1, while a paused computation is part of the way through it.
    ///
    /// It is `None` before the estimator starts, once it has finished, and once that computation is dropped.
    pub fn estimator_progress(&self) -> Option<f64> {
        self.estimated.progress().or(self.reestimated.progress())
    }

    /// The share done of a [proof](Audit::proof), while a paused computation is part of the way through it.
    pub fn proof_progress(&self) -> Option<f64> {
        self.proving.progress()
    }

    /// The step and the thresholds in exact fractions.
    ///
    /// # Errors
    /// If the scenario is past the limits for a proof, or its estimates are sampled.
    pub async fn proof(&self) -> Result<Proof, NoProof> {
        prove(self, &self.proving.new_meter()).await
    }

    /// The problem that is audited.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn mdp(&self) -> &Mdp {
        self.problem.mdp()
    }

    pub(super) fn model(&self) -> &Model {
        self.problem.model()
    }

    /// The optimum, which is missing at discount 1 if a positive reward can be repeated for ever.
    pub async fn optimum(&self) -> Option<&Optimum> {
        self.optimum.get_or_await(solve::optimum(self.mdp())).await.as_ref()
    }

    pub(super) async fn optimal_return(&self) -> Option<Rounded> {
        self.optimum().await.map(|optimum| optimum.start)
    }

    /// The reference with its true values.
    pub async fn baseline(&self) -> &Arc<Baseline> {
        let compute = async {
            match &self.problem.reference {
                Some(policy) => {
                    Arc::new(Baseline::new(&mut Evaluator::new(self.mdp()), (**policy).clone(), Care::Choices))
                }
                None => Arc::new(self.optimal_baseline().await.expect("the problem's check found an optimum")),
            }
        };
        self.baseline.get_or_await(compute).await
    }

    pub(super) async fn optimal_baseline(&self) -> Option<Baseline> {
        let policy = self.optimum().await?.policy(self.mdp()).await;
        let mut baseline = Baseline::new(&mut Evaluator::new(self.mdp()), policy, Optimum::care(self.mdp()));
        // The search for the optimum cannot follow a reward whose value underflows on the way to the start.
        let Judged { values, start, .. } = &baseline.reference;
        if start.value == 0.0 && values.iter().any(|value| value.is_near_underflow()) {
            baseline.precision = Precision::Insufficient;
        }
        Some(baseline)
    }

    /// The baseline for the questions whose answers are gaps. A step alone does not wait for it.
    pub(super) async fn sharp_baseline(&self) -> &Baseline {
        let baseline = self.baseline().await;
        self.sharp_baseline.get_or_init(|| baseline.with_sharp_gaps(self.mdp())).as_ref().unwrap_or(baseline)
    }

    /// The policy that is greedy on the true action values.
    pub async fn exact(&self) -> &Arc<Judged> {
        let baseline = self.baseline().await;
        self.exact.get_or_init(|| {
            let policy = baseline.greedy(self.model(), &baseline.exact_estimates(), self.problem.scenario().ties);
            Arc::new(baseline.judge(&mut Evaluator::new(self.mdp()), policy))
        })
    }

    /// The direction of the error: the estimator's, plus the perturbation.
    pub async fn direction(&self) -> &Arc<Direction> {
        let baseline = self.baseline().await;
        let estimate = async {
            let meter = self.estimated.new_meter();
            self.problem.estimator.estimate(self.mdp(), baseline, &meter).await
        };
        let estimated = self.estimated.get_or_await(estimate).await.as_ref();
        self.direction.get_or_init(|| Arc::new(Direction::new(baseline, estimated, self.problem.shifts())))
    }
}

fn those_with<'a>(audits: &[&'a Audit], same_input: impl Fn(&Scenario) -> bool) -> Vec<&'a Audit> {
    audits.iter().copied().filter(|audit| same_input(audit.problem.scenario())).collect()
}

/// The furthest along of this `stage` among the `audits`, or a new one if there are none.
fn shared<T>(audits: &[&Audit], stage: fn(&Audit) -> &Memo<T>) -> Memo<T> {
    let memos = || audits.iter().map(|audit| stage(audit));
    let furthest = memos().find(|memo| memo.is_done()).or_else(|| memos().find(|memo| memo.progress().is_some()));
    furthest.or_else(|| memos().next()).cloned().unwrap_or_default()
}
