//! Every query, each with its input, its output and its body.

use super::{AnyQuery, Query, baseline_of, decode, exact_step_of, noisy_step_of};
use crate::reading::{Parcel, Unread, with_estimates};
use crate::shared::Shared;
use flippoint_core::Problem;
use flippoint_core::analysis::learning::{self, Detail, RunCurve, Source};
use flippoint_core::analysis::{self, Audit, estimators, noise};
use flippoint_core::format::{self, Omit, Part, encode_link, write_scenario_compact};
use flippoint_core::proof::{self, NoProof};
use flippoint_core::scenario::{Cautious, Estimator, Goal, Iterate, NewPolicy, Noise, Scenario, Why};
use flippoint_core::work::Progress;
use flippoint_import::File;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// Declares each query's type and implements [`Query`] for it. A worker finds a query by its name in the same list.
macro_rules! queries {
    ($(
        $(#[$doc:meta])*
        $name:ident $(($($field:ty),*))? -> $output:ty {
            input: |$scenario:ident| $input:expr,
            run: |$query:pat_param, $audit:ident, $progress:pat_param| $run:expr,
        }
    )*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub struct $name $(($(pub $field),*))?;

            impl Query for $name {
                type Output = $output;

                fn input(&self, $scenario: &Scenario) -> Scenario {
                    $input
                }

                async fn run(&self, $audit: &Audit, $progress: Progress<'_, $output>) -> $output {
                    let $query = self;
                    $run
                }
            }
        )*

        /// The query that has this [name](AnyQuery::name) and these [bytes](AnyQuery::append_to).
        pub(crate) fn named(name: &str, bytes: &[u8]) -> Rc<dyn AnyQuery> {
            $(if name == std::any::type_name::<$name>() {
                return Rc::new(decode::<$name>(bytes));
            })*
            unreachable!("every query is in the list")
        }
    };
}

queries! {
    /// The greedy step, on which the verdict rests.
    Step -> analysis::Step {
        input: |scenario| Scenario { cautious: scenario.cautious.clone(), ..noisy_step_of(scenario) },
        run: |_, audit, _| audit.step().await,
    }

    /// The return against the magnitude. The magnitude itself is no input.
    Curve -> analysis::Curve {
        input: |scenario| Scenario { scale: 1.into(), ..noisy_step_of(scenario) },
        run: |_, audit, progress| audit.curve(progress).await,
    }

    /// `None` where a positive reward can be repeated for ever at discount 1.
    Band -> Option<analysis::Band> {
        input: |scenario| baseline_of(scenario),
        run: |_, audit, progress| audit.band(&mut |so_far, share| progress(&Some(so_far.clone()), share)).await,
    }

    /// The step and the thresholds in exact fractions.
    Proof -> Result<proof::Proof, NoProof> {
        input: |scenario| noisy_step_of(scenario),
        run: |_, audit, _| audit.proof().await,
    }

    Witness(Goal) -> analysis::Witness {
        input: |scenario| baseline_of(scenario),
        run: |Witness(goal), audit, _| audit.witness(*goal).await,
    }

    /// What a prediction is about, whatever the reader has changed since.
    FlipAsSet -> Option<analysis::FirstFlip> {
        input: |scenario| Scenario { attempt: scenario.attempt.clone(), ..noisy_step_of(scenario) },
        run: |_, audit, _| audit.flip_as_set().await,
    }

    Dangers -> Vec<analysis::Danger> {
        input: |scenario| exact_step_of(scenario),
        run: |_, audit, _| audit.dangers().await,
    }

    /// The exact odds under noise, where the model is small enough.
    Quadrature -> Option<noise::Quadrature> {
        input: |scenario| Scenario { noise: sigma_of(scenario), ..exact_step_of(scenario) },
        run: |_, audit, _| audit.quadrature(sigma(audit)).await,
    }

    Flips -> noise::Flips {
        input: |scenario| Scenario { noise: sigma_of(scenario), ..baseline_of(scenario) },
        run: |_, audit, _| audit.flips(sigma(audit)).await,
    }

    /// The odds for each σ up to this one.
    BySigma(f64) -> Vec<noise::SigmaPoint> {
        input: |scenario| {
            Scenario { noise: Noise { seed: scenario.noise.seed, ..Noise::default() }, ..exact_step_of(scenario) }
        },
        run: |BySigma(widest), audit, progress| audit.noise_by_sigma(*widest, progress).await,
    }

    /// All the noisy trials. The scheduler shares these among the cores, as [`Trials`].
    Tally -> noise::Tally {
        input: |scenario| Scenario { noise: scenario.noise.clone(), ..exact_step_of(scenario) },
        run: |_, audit, _| noise::Tally::of(&audit.trials(sigma(audit), 0..audit.problem().scenario().noise.trials).await),
    }

    Trials(Range<u32>) -> noise::Trials {
        input: |scenario| Tally.input(scenario),
        run: |Trials(numbers), audit, _| audit.trials(sigma(audit), numbers.clone()).await,
    }

    /// The proof, for the policy that the scenario chooses.
    Unrolling -> analysis::Unrolling {
        input: |scenario| {
            let step = match scenario.why.policy() {
                NewPolicy::Exact => exact_step_of(scenario),
                NewPolicy::Noisy => noisy_step_of(scenario),
            };
            Scenario { why: Why { policy: scenario.why.policy, ..Why::default() }, ..step }
        },
        run: |_, audit, _| match audit.problem().scenario().why.policy() {
            NewPolicy::Exact => audit.unroll(audit.exact().await).await,
            NewPolicy::Noisy => audit.unroll(&audit.step().await.noisy).await,
        },
    }

    /// The return against the size of a cautious step.
    StepSizes -> Vec<(f64, f64)> {
        input: |scenario| {
            let cautious = Cautious { alpha: 1.into(), ..scenario.cautious.as_deref().cloned().unwrap_or_default() };
            Scenario { cautious: Some(Arc::new(cautious)), ..noisy_step_of(scenario) }
        },
        run: |_, audit, _| audit.step_sizes().await,
    }

    /// The return against the number of sweeps, with no sliders on top.
    BySweeps -> Vec<(u32, f64)> {
        input: |scenario| Scenario { estimator: scenario.estimator.clone(), ..exact_step_of(scenario) },
        run: |_, audit, _| audit.return_by_sweeps().await,
    }

    /// The chance of harm against the number of rollouts, with no sliders on top.
    ByEpisodes -> estimators::HarmByEpisodes {
        input: |scenario| {
            // The study always goes as far as 100 episodes.
            let estimator = match scenario.estimator.as_deref() {
                Some(&Estimator::Rollouts { episodes, seed }) => {
                    Some(Estimator::Rollouts { episodes: episodes.max(100), seed })
                }
                _ => None,
            };
            Scenario { estimator: estimator.map(Arc::new), ..exact_step_of(scenario) }
        },
        run: |_, audit, progress| audit.harm_by_episodes(progress).await,
    }

    ExactIteration -> analysis::Iteration {
        input: |scenario| Scenario { iterate: Iterate { fresh_noise: false, ..scenario.iterate }, ..exact_step_of(scenario) },
        run: |_, audit, _| audit.iterate(true).await,
    }

    EstimatedIteration -> analysis::Iteration {
        input: |scenario| {
            let noise = Noise { trials: Noise::default().trials, ..scenario.noise.clone() };
            Scenario { iterate: scenario.iterate, noise, ..noisy_step_of(scenario) }
        },
        run: |_, audit, _| audit.iterate(false).await,
    }

    /// Each of several tables of estimates, audited alone.
    Runs -> analysis::Runs {
        input: |scenario| Scenario { runs: scenario.runs.clone(), ..exact_step_of(scenario) },
        run: |_, audit, _| audit.runs().await,
    }

    /// Every training run. The scheduler shares an agent's among the cores, as [`LearningRuns`].
    Learning(Source, Detail) -> Vec<RunCurve> {
        input: |scenario| training_of(scenario),
        run: |&Learning(source, detail), audit, progress| {
            audit.learning_runs(source, 0..source.run_count(audit.problem().scenario()), detail, progress).await
        },
    }

    /// The same for the agent to compare with, if there is one.
    RivalLearning(Option<Source>, Detail) -> Vec<RunCurve> {
        input: |scenario| training_of(scenario),
        run: |&RivalLearning(source, detail), audit, progress| match source {
            Some(source) => Learning(source, detail).run(audit, progress).await,
            None => Vec::new(),
        },
    }

    LearningRuns(Source, Detail, Range<u32>) -> Vec<RunCurve> {
        input: |scenario| training_of(scenario),
        run: |LearningRuns(source, detail, runs), audit, progress| {
            audit.learning_runs(*source, runs.clone(), *detail, progress).await
        },
    }

    /// One update of one run, both from 0. The run is trained again for it.
    Update(Source, u32, usize) -> Option<learning::Update> {
        input: |scenario| training_of(scenario),
        run: |&Update(source, run, update), audit, _| audit.inspect_update(source, run, update).await,
    }

    /// The fragment that carries this part of the scenario, with its `#`.
    Link(Shared) -> String {
        input: |scenario| scenario.clone(),
        run: |Link(shared), audit, _| encode_link(&shared.of(audit.problem().scenario())),
    }

    /// The model in a file or in JSON. The present scenario plays no part.
    Read(Unread) -> Result<Parcel, flippoint_core::Error> {
        input: |scenario| scenario.clone(),
        run: |Read(unread), _audit, _| unread.read().map(Parcel::new),
    }

    /// The report on such a model, with these estimates, where the page has no need of the model itself.
    ReadAndReport(Unread, Option<File>, Contents) -> Result<String, flippoint_core::Error> {
        input: |scenario| scenario.clone(),
        run: |ReadAndReport(unread, estimates, contents), _audit, _| async {
            let problem = with_estimates(Problem::new(unread.read()?.complete()?)?.into(), estimates.as_ref())?;
            let audit = Audit::new(Rc::unwrap_or_clone(problem));
            Ok(Report(contents.clone(), Prepared::default()).run(&audit, &mut |_, _| ()).await)
        }
        .await,
    }

    /// The scenario as JSON.
    Json -> String {
        input: |scenario| scenario.clone(),
        run: |_, audit, _| write_scenario_compact(audit.problem().scenario()),
    }

    /// The report as JSON, with whatever has been run for it on several cores.
    Report(Contents, Prepared) -> String {
        input: |scenario| scenario.clone(),
        run: |Report(Contents { parts, omit }, Prepared { tally, runs }), audit, progress| {
            let (learning, others): (Vec<Part>, Vec<Part>) = parts.iter().partition(|&&part| part == Part::Learning);
            // Half a report is of no use, so only the share is told.
            let mut tell = |share| progress(&String::new(), share);
            let mut report = format::Report::watched(audit, &others, omit, tally.as_ref(), &mut tell).await;
            if !learning.is_empty() {
                report.learning = Some(format::LearningReport::new(audit, runs.as_deref()).await);
            }
            report.to_json()
        },
    }
}

/// The parts of a report that are shared among the cores first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prepared {
    pub tally: Option<noise::Tally>,
    pub runs: Option<Vec<RunCurve>>,
}

/// What a report is to hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub parts: Vec<Part>,
    pub omit: Vec<Omit>,
}

impl Contents {
    /// Whether [`Prepared::tally`] is of use.
    pub fn needs_trials(&self, problem: &Problem) -> bool {
        let is_sampled = problem.scenario().noise.sigma() > 0.0 && !noise::is_enumerable(problem.model());
        self.parts.contains(&Part::Noise) && is_sampled
    }

    /// Whether any part may be shared among the cores.
    pub fn may_use_every_core(&self) -> bool {
        self.parts.contains(&Part::Noise) || self.needs_runs()
    }

    /// Whether [`Prepared::runs`] is of use.
    pub fn needs_runs(&self) -> bool {
        self.parts.contains(&Part::Learning)
    }
}

fn training_of(scenario: &Scenario) -> Scenario {
    Scenario { learning: scenario.learning.clone(), runs: scenario.runs.clone(), ..baseline_of(scenario) }
}

fn sigma(audit: &Audit) -> f64 {
    audit.problem().scenario().noise.sigma()
}

fn sigma_of(scenario: &Scenario) -> Noise {
    Noise { sigma: scenario.noise.sigma.clone(), ..Noise::default() }
}
