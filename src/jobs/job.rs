//! The questions that the page asks the core. Answers are bytes, so one path serves the page and the workers.

use flippoint_core::analysis::Audit;
use flippoint_core::analysis::noise::Tally;
use flippoint_core::format::{Part, encode_link, write_report, write_scenario_compact};
use flippoint_core::scenario::{Cautious, Estimator, Goal, Scenario};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Step,
    Curve,
    Band,
    Witness(Goal),
    Dangers,
    Quadrature,
    Flips,
    /// The plot against σ, up to this σ.
    BySigma(f64),
    /// Asked for whole, and run in pieces on every core.
    Trials(Range<u32>),
    Unroll {
        exact: bool,
    },
    StepSizes,
    BySweeps,
    ByEpisodes,
    IterateExact,
    IterateEstimated,
    Runs,
    Link,
    /// The scenario as JSON.
    Json,
    Report(Vec<Part>, Option<Box<Tally>>),
}

/// What a running job has to show.
#[derive(Default)]
pub struct Partial {
    pub share: Cell<f64>,
    /// Set when a copy of the result so far is due.
    pub wanted: Cell<bool>,
    pub bytes: RefCell<Option<Vec<u8>>>,
}

pub type Running = Pin<Box<dyn Future<Output = Vec<u8>>>>;

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_allocvec(value).expect("results are plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are the same program")
}

impl Partial {
    fn note<T: Serialize>(&self, so_far: &T, share: f64) {
        self.share.set(share);
        if self.wanted.take() {
            self.bytes.replace(Some(encode(so_far)));
        }
    }
}

impl Job {
    pub fn start(self, audit: Audit, partial: Rc<Partial>) -> Running {
        let sigma = audit.problem().scenario().noise.sigma.value();
        macro_rules! run {
            ($result:expr) => {
                Box::pin(async move { encode(&$result) })
            };
        }
        macro_rules! progress {
            () => {
                &mut |so_far, share| partial.note(so_far, share)
            };
        }
        match self {
            Self::Step => run!(audit.step().await),
            Self::Curve => run!(audit.curve(progress!()).await),
            Self::Band => run!(audit.band(&mut |so_far, share| partial.note(&Some(so_far), share)).await),
            Self::Witness(goal) => run!(audit.witness(goal).await),
            Self::Dangers => run!(audit.dangers().await),
            Self::Quadrature => run!(audit.quadrature(sigma).await),
            Self::Flips => run!(audit.flips(sigma).await),
            Self::BySigma(widest) => run!(audit.noise_by_sigma(widest, progress!()).await),
            Self::Trials(numbers) => run!(audit.trials(sigma, numbers).await),
            Self::Unroll { exact: true } => run!(audit.unroll(audit.exact().await).await),
            Self::Unroll { exact: false } => run!(audit.unroll(&audit.step().await.noisy).await),
            Self::StepSizes => run!(audit.step_sizes().await),
            Self::BySweeps => run!(audit.return_by_sweeps().await),
            Self::ByEpisodes => run!(audit.harm_by_episodes(progress!()).await),
            Self::IterateExact | Self::IterateEstimated => run!(audit.iterate(self == Self::IterateExact).await),
            Self::Runs => run!(audit.runs().await),
            Self::Link => run!(encode_link(audit.problem().scenario())),
            // Long texts go as they are, since each copy of one would stay in the worker's memory.
            Self::Json => Box::pin(async move { write_scenario_compact(audit.problem().scenario()).into_bytes() }),
            Self::Report(parts, tally) => {
                Box::pin(async move { write_report(&audit, &parts, tally.as_deref()).await.into_bytes() })
            }
        }
    }

    /// `scenario` with what this job does not read set to a default, so that other changes do not restart it.
    pub fn inputs(&self, scenario: &Scenario) -> Scenario {
        let mut inputs = Scenario::empty();
        macro_rules! reads {
            ($($($field:ident).+),*) => {{ $(inputs.$($field).+ = scenario.$($field).+.clone();)* }};
        }
        reads!(world, gamma, start, reference);
        match self {
            Self::Band | Self::Witness(_) => {}
            Self::Flips => reads!(noise.sigma),
            Self::Dangers | Self::Unroll { exact: true } => reads!(ties),
            Self::Quadrature => reads!(ties, noise.sigma),
            Self::BySigma(_) => reads!(ties, noise.seed),
            Self::Trials(_) => reads!(ties, noise.sigma, noise.seed),
            Self::Runs => reads!(ties, runs),
            Self::IterateExact => reads!(ties, iterate.switch_on_ties),
            Self::Curve => reads!(ties, estimator, perturbation),
            Self::Unroll { exact: false } | Self::BySweeps => reads!(ties, estimator, perturbation, scale),
            Self::Step => reads!(ties, estimator, perturbation, scale, cautious),
            Self::IterateEstimated => reads!(ties, estimator, perturbation, scale, iterate, noise.sigma, noise.seed),
            Self::StepSizes => {
                reads!(ties, estimator, perturbation, scale);
                let cautious = scenario.cautious.as_deref().cloned().unwrap_or_default();
                inputs.cautious = Some(Cautious { alpha: 1.into(), ..cautious }.into());
            }
            Self::ByEpisodes => {
                reads!(ties, perturbation, scale);
                if let Some(&Estimator::Rollouts { episodes, seed }) = scenario.estimator.as_deref() {
                    inputs.estimator = Some(Estimator::Rollouts { episodes: episodes.max(100), seed }.into());
                }
            }
            Self::Link | Self::Json | Self::Report(..) => inputs = scenario.clone(),
        }
        inputs
    }
}
