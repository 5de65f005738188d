//! The report, version 1: what the `audit` message answers and "Download results" saves.
//!
//! Each field of a [`Report`] is the key of the same name in its JSON.

use super::json::to_json;
use super::{LearningReport, ProofReport, VERSION, encode_link};
use crate::Verdict;
use crate::analysis::noise::{Odds, Tally};
use crate::analysis::{Audit, Band, Marks, Step};
use crate::model::Model;
use crate::rounded::OVERFLOW;
use crate::scenario::{Goal, Name, Named, Scenario};
use crate::work::pause;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

/// How many trials are held in memory at once.
const TRIALS_A_PIECE: u32 = 1 << 16;

/// The parts that a report has only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// [`Report::curve`].
    Curve,
    /// [`Report::band`].
    Band,
    /// [`Report::noise`].
    Noise,
    /// [`Report::learning`].
    Learning,
    /// [`Report::link`].
    Link,
    /// [`Report::proof`].
    Proof,
}

/// The large keys that a report leaves out on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Omit {
    /// [`Report::scenario`].
    Scenario,
    /// [`Report::states`].
    States,
}

/// The results of an audit, by name. A key that is `None` here is left out of the JSON.
///
/// # Examples
/// ```
/// use flippoint_core::format::{Omit, Part, Report, read_scenario};
/// use flippoint_core::{Problem, Verdict, analysis::Audit, work::finish};
///
/// let scenario = read_scenario(
///     r#"{"version": 1, "gamma": 0.5, "reference": {"s": "quit"},
///         "transitions": [["s", "quit", null, 1, 0], ["s", "work", "s", 1, 1]]}"#,
/// )?;
/// let audit = Audit::new(Problem::new(scenario)?);
/// let report = finish(Report::new(&audit, &[Part::Curve], &[Omit::Scenario], None));
/// assert_eq!(report.verdict, Verdict::Better);
/// assert!((report.returns.noisy.0 - 2.0).abs() < 1e-12);
/// assert!(report.to_json().starts_with(r#"{"version":1,"returns":{"reference":0,"#));
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Always [`VERSION`].
    pub version: u32,
    /// What was audited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Scenario>,
    /// Each policy's true return.
    pub returns: Returns,
    /// The noisy return against the reference's.
    pub verdict: Verdict,
    /// The largest error in any estimate.
    pub magnitude: Figure,
    /// The agent's estimate of its choice at the start.
    pub believed: Figure,
    /// Every state but the terminals, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<Vec<StateReport>>,
    /// The return as the error grows along its direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Steps>,
    /// The extremes over all errors. `Some(None)` is a band that does not exist, because the optimum is unbounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<Option<BandReport>>,
    /// The odds under Gaussian noise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noise: Option<NoiseReport>,
    /// The training runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learning: Option<LearningReport>,
    /// The figures in exact fractions. `Some(None)` is a scenario that has [no proof](crate::proof::NoProof).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Option<ProofReport>>,
    /// The scenario as the fragment of an address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The marks for the reader's attempt, if the scenario has an exercise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exercise: Option<Marks>,
    /// The marks for each step that has a task, by its id, if the scenario has a course.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<Named<Marks>>,
}

/// A computed number. JSON has no infinities or NaN, so they are written `"inf"`, `"-inf"` and `"undefined"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure(pub f64);

/// Steps `[magnitude, return]`. Each holds from just above its magnitude to the next.
pub type Steps = Vec<[Figure; 2]>;

/// The true returns from the start.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Returns {
    /// Of the reference policy.
    pub reference: Figure,
    /// Of the policy that is greedy on the true action values.
    pub exact: Figure,
    /// Of the policy that is greedy on the estimates.
    pub noisy: Figure,
    /// Of an optimal policy, unless that is unbounded.
    pub optimal: Option<Figure>,
    /// Of the cautious step, if the scenario has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cautious: Option<Figure>,
}

/// The results at one state.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateReport {
    /// The state.
    pub name: Name,
    /// Its value under each policy.
    pub values: StateValues,
    /// The reference's true value of each action.
    pub q: Named<Figure>,
    /// The actions that the noisy policy takes, with their probabilities.
    pub choice: Named<Figure>,
    /// The actions that are truly best.
    pub best: Vec<Name>,
}

/// One state's true values.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateValues {
    /// Under the reference policy.
    pub reference: Figure,
    /// Under the policy that is greedy on the true action values.
    pub exact: Figure,
    /// Under the policy that is greedy on the estimates.
    pub noisy: Figure,
}

/// What errors of each magnitude can do, over all directions and tie-breaks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BandReport {
    /// The lowest return.
    pub worst: Steps,
    /// The highest return.
    pub best: Steps,
    /// The infimum of the magnitudes at which some error has each effect, or `None` if none can.
    pub thresholds: IndexMap<Goal, Option<Figure>>,
}

/// What independent Gaussian noise on every action value does.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NoiseReport {
    /// How the figures were found.
    #[serde(flatten)]
    pub method: NoiseMethod,
    /// The chances, and the mean return.
    #[serde(flatten)]
    pub figures: NoiseFigures<Figure>,
}

/// How the odds under noise were found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum NoiseMethod {
    /// By integration, over every deterministic policy.
    Quadrature,
    /// By drawing noise.
    Sampled {
        /// How many draws were made.
        trials: u32,
        /// `[low, high]` at 95% for each figure.
        intervals: NoiseFigures<[Figure; 2]>,
    },
}

/// A number, or an interval, for each figure about noise.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NoiseFigures<T> {
    /// The chance that the return falls below the reference's.
    pub worse: T,
    /// The chance that it stays, or is too close to call.
    pub equal: T,
    /// The chance that it rises.
    pub better: T,
    /// The chance that it is undefined.
    pub undefined: T,
    /// The chance that some state takes an action that is not truly best. It is never sampled.
    pub flip: T,
    /// The mean return.
    pub mean: T,
}

/// The [`Report`] with nothing omitted, as JSON.
///
/// # Examples
/// ```
/// use flippoint_core::{Problem, analysis::Audit, format::write_report, scenario::worlds, work::finish};
///
/// let audit = Audit::new(Problem::new(worlds::blank_model())?);
/// assert!(finish(write_report(&audit, &[], None)).contains(r#""verdict":"equal""#));
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub async fn write_report(audit: &Audit, parts: &[Part], sampled: Option<&Tally>) -> String {
    Report::new(audit, parts, &[], sampled).await.to_json()
}

impl Report {
    /// Computes the report with `parts` and without the keys in `omit`.
    ///
    /// If the noise has to be sampled, it carries on from `sampled`, so that a caller can run the trials on several
    /// cores first.
    pub async fn new(audit: &Audit, parts: &[Part], omit: &[Omit], sampled: Option<&Tally>) -> Self {
        Self::watched(audit, parts, omit, sampled, &mut |_| ()).await
    }

    /// [`Report::new`], which tells `progress` the share that is done of the curve, and then of the band.
    pub async fn watched(
        audit: &Audit,
        parts: &[Part],
        omit: &[Omit],
        sampled: Option<&Tally>,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let scenario = audit.problem().scenario();
        let step = audit.step_without_account().await;
        pause().await;
        let mut report = Self {
            version: VERSION,
            scenario: (!omit.contains(&Omit::Scenario)).then(|| scenario.clone()),
            returns: returns(&step),
            verdict: step.verdict(),
            magnitude: Figure(step.magnitude()),
            believed: Figure(step.believed),
            states: (!omit.contains(&Omit::States)).then(|| states(audit.problem().model(), &step)),
            curve: None,
            band: None,
            noise: None,
            learning: None,
            proof: None,
            link: parts.contains(&Part::Link).then(|| encode_link(scenario)),
            exercise: if scenario.exercise.is_set() { Some(audit.marks().await) } else { None },
            course: if scenario.course.is_some() { Some(audit.course_marks().await) } else { None },
        };
        if parts.contains(&Part::Curve) {
            let curve = audit.curve(&mut |_, share| progress(share)).await;
            report.curve = Some(curve.iter().map(|step| [Figure(step.magnitude), Figure(step.value)]).collect());
        }
        if parts.contains(&Part::Band) {
            report.band = Some(audit.band(&mut |_, share| progress(share)).await.as_ref().map(band));
        }
        if parts.contains(&Part::Noise) {
            report.noise = Some(noise(audit, sampled).await);
        }
        if parts.contains(&Part::Learning) {
            report.learning = Some(LearningReport::new(audit, None).await);
        }
        if parts.contains(&Part::Proof) {
            report.proof = Some(audit.proof().await.ok().map(|proof| ProofReport::new(audit.problem().model(), proof)));
        }
        report
    }

    /// The report as JSON with no spare white space.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(value) = *self;
        if value.is_nan() {
            serializer.serialize_str("undefined")
        } else if value.abs() >= OVERFLOW {
            serializer.serialize_str(if value > 0.0 { "inf" } else { "-inf" })
        } else if value.fract() == 0.0 && value.abs() < 1e15 {
            serializer.serialize_i64(value as i64)
        } else {
            serializer.serialize_f64(value)
        }
    }
}

fn returns(step: &Step) -> Returns {
    Returns {
        reference: Figure(step.reference().start.value),
        exact: Figure(step.exact.start.value),
        noisy: Figure(step.noisy.start.value),
        optimal: step.optimal.map(|optimal| Figure(optimal.value)),
        cautious: step.cautious.as_ref().map(|cautious| Figure(cautious.start.value)),
    }
}

fn states(model: &Model, step: &Step) -> Vec<StateReport> {
    let action = |pair| model.action(pair).clone();
    let report = |state| StateReport {
        name: model.name(state).clone(),
        values: StateValues {
            reference: Figure(step.reference().values[state].value),
            exact: Figure(step.exact.values[state].value),
            noisy: Figure(step.noisy.values[state].value),
        },
        q: model.pairs(state).map(|pair| (action(pair), Figure(step.baseline.q[pair].value))).collect(),
        choice: step.noisy.policy[state].shares().map(|(pair, share)| (action(pair), Figure(share))).collect(),
        best: step.baseline.best(model, state).map(action).collect(),
    };
    model.states().map(report).collect()
}

fn band(band: &Band) -> BandReport {
    let step = |&(magnitude, value)| [Figure(magnitude), Figure(value)];
    BandReport {
        worst: band.worst.iter().map(step).collect(),
        best: band.best.iter().map(step).collect(),
        thresholds: Goal::ALL.into_iter().map(|goal| (goal, band.threshold(goal).map(Figure))).collect(),
    }
}

async fn noise(audit: &Audit, sampled: Option<&Tally>) -> NoiseReport {
    let settings = &audit.problem().scenario().noise;
    let sigma = settings.sigma();
    let flip = Figure(audit.flips(sigma).await.any);
    let figures = |odds: Odds| NoiseFigures {
        worse: Figure(odds.of(Verdict::Worse)),
        equal: Figure(odds.of(Verdict::Equal)),
        better: Figure(odds.of(Verdict::Better)),
        undefined: Figure(odds.of(Verdict::Undefined)),
        flip,
        mean: Figure(odds.mean),
    };
    if let Some(quadrature) = audit.quadrature(sigma).await {
        return NoiseReport { method: NoiseMethod::Quadrature, figures: figures(quadrature.odds) };
    }
    let mut tally = sampled.cloned().unwrap_or_default();
    while tally.trials < settings.trials {
        let end = settings.trials.min(tally.trials + TRIALS_A_PIECE);
        tally.add(&audit.trials(sigma, tally.trials..end).await);
    }
    let intervals = NoiseFigures {
        worse: tally.interval(Verdict::Worse).map(Figure),
        equal: tally.interval(Verdict::Equal).map(Figure),
        better: tally.interval(Verdict::Better).map(Figure),
        undefined: tally.interval(Verdict::Undefined).map(Figure),
        flip: [flip, flip],
        mean: tally.mean_interval().map(Figure),
    };
    NoiseReport { method: NoiseMethod::Sampled { trials: tally.trials, intervals }, figures: figures(tally.odds()) }
}
