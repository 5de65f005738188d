//! A problem with the stages of the pipeline that have been computed for it.

use super::estimators::{self, Estimated};
use super::noise::Enumeration;
use super::{Baseline, Direction, Judged};
use crate::model::{Mdp, Model};
use crate::solve::{self, Care, Evaluator, Optimum, Precision};
use crate::{Problem, Rounded};
use std::sync::{Arc, OnceLock};

/// The result of one stage, shared by every audit whose inputs to that stage are the same.
pub(super) type Memo<T> = Arc<OnceLock<T>>;

pub(super) async fn remembered<T>(memo: &Memo<T>, compute: impl Future<Output = T>) -> &T {
    if let Some(value) = memo.get() {
        return value;
    }
    let value = compute.await;
    memo.get_or_init(|| value)
}

/// Answers questions about one problem. Each stage is computed once, when first needed.
#[derive(Clone)]
pub struct Audit {
    pub(super) problem: Problem,
    optimum: Memo<Option<Optimum>>,
    baseline: Memo<Arc<Baseline>>,
    sharp_baseline: Memo<Option<Baseline>>,
    exact: Memo<Arc<Judged>>,
    estimated: Memo<Option<Estimated>>,
    direction: Memo<Arc<Direction>>,
    pub(super) enumeration: Memo<Option<Enumeration>>,
}

impl Audit {
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            optimum: Memo::default(),
            baseline: Memo::default(),
            sharp_baseline: Memo::default(),
            exact: Memo::default(),
            estimated: Memo::default(),
            direction: Memo::default(),
            enumeration: Memo::default(),
        }
    }

    /// The audit of an edited problem, keeping the stages that the edit does not touch.
    pub fn revise(&self, problem: Problem) -> Self {
        fn keep<T>(unchanged: bool, memo: &Memo<T>) -> Memo<T> {
            if unchanged { memo.clone() } else { Memo::default() }
        }
        let (old, new) = (self.problem.scenario(), problem.scenario());
        let same_mdp = self.problem.mdp() == problem.mdp();
        let same_baseline = same_mdp && old.reference == new.reference;
        let same_estimator = same_baseline && old.estimator == new.estimator;
        Self {
            optimum: keep(same_mdp, &self.optimum),
            baseline: keep(same_baseline, &self.baseline),
            sharp_baseline: keep(same_baseline, &self.sharp_baseline),
            exact: keep(same_baseline && old.ties == new.ties, &self.exact),
            estimated: keep(same_estimator, &self.estimated),
            direction: keep(same_estimator && old.perturbation == new.perturbation, &self.direction),
            enumeration: keep(same_baseline, &self.enumeration),
            problem,
        }
    }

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
        remembered(&self.optimum, Box::pin(solve::optimum(self.mdp()))).await.as_ref()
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
        remembered(&self.baseline, compute).await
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
        let estimated =
            remembered(&self.estimated, Box::pin(estimators::estimate(self.mdp(), baseline, &self.problem.source)));
        let estimated = estimated.await.as_ref();
        self.direction.get_or_init(|| Arc::new(Direction::new(baseline, estimated, self.problem.shifts())))
    }
}
