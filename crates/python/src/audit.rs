//! An audit, and the questions that Python asks of it.

use crate::refused;
use crate::runner::{Watch, cores, run};
use crate::settings::Arrays;
use crate::tables::Tables;
use flippoint_core::analysis::Audit;
use flippoint_core::analysis::learning::RunCurve;
use flippoint_core::analysis::noise::{TRIALS_AT_ONCE, Tally};
use flippoint_core::format::{apply_changes, encode_link, read_number, write_scenario};
use flippoint_core::scenario::{Estimator, Scenario};
use flippoint_core::{Problem, Result};
use flippoint_import::{TableLayout, read_estimates};
use flippoint_workbench::HostRequest;
use flippoint_workbench::queries::{Contents, Prepared, Query, Report};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// How many trials are held in memory at once, and into how many pieces for each core they are cut.
const TRIALS_A_ROUND: u32 = 1 << 18;
const PIECES_A_CORE: u32 = 16;

#[pyclass(frozen, module = "flippoint._core")]
pub struct Core {
    audit: Audit,
    layout: Arc<OnceLock<TableLayout>>,
}

impl Core {
    pub fn new(problem: Problem) -> Self {
        Self { audit: Audit::new(problem), layout: Arc::default() }
    }

    fn problem(&self) -> &Problem {
        self.audit.problem()
    }

    /// The audit of what `change` makes of the scenario. It keeps the stages that the change leaves as they were.
    fn revised(&self, python: Python, change: impl FnOnce(&Problem) -> Result<Scenario> + Send) -> PyResult<Self> {
        let problem = python.detach(|| self.problem().revise(change(self.problem())?)).map_err(refused)?;
        let has_same_model = Arc::ptr_eq(&problem.mdp().model, &self.problem().mdp().model);
        let layout = if has_same_model { self.layout.clone() } else { Arc::default() };
        Ok(Self { audit: Audit::reusing(problem, [&self.audit]), layout })
    }

    fn layout(&self) -> PyResult<&TableLayout> {
        if let Some(layout) = self.layout.get() {
            return Ok(layout);
        }
        let layout = TableLayout::of(self.problem()).map_err(refused)?;
        Ok(self.layout.get_or_init(|| layout))
    }
}

#[pymethods]
impl Core {
    /// With these keys of the scenario file, as JSON, in place of its own. `arrays` has the start, the reference and the
    /// perturbation, where they are not among them.
    fn changed(&self, python: Python, changes: &str, arrays: [Option<PyBuffer<f64>>; 3]) -> PyResult<Self> {
        let arrays =
            Arrays::read(python, arrays)?.map(|arrays| self.layout().map(|layout| (arrays, layout))).transpose()?;
        self.revised(python, |problem| {
            let mut scenario = apply_changes(problem.scenario(), changes)?;
            if let Some((arrays, layout)) = arrays {
                arrays.apply(&mut scenario, problem.model(), layout)?;
            }
            Ok(scenario)
        })
    }

    /// With the tables of a file, and how many there are.
    fn with_estimates(&self, python: Python, name: &str, bytes: &[u8]) -> PyResult<(Self, usize)> {
        let revised = self.revised(python, |problem| Ok(problem.with_tables(read_estimates(name, bytes, problem)?)))?;
        let count = revised.problem().scenario().runs.len().max(1);
        Ok((revised, count))
    }

    /// With its table's ε-greedy policy as the reference. `epsilon` is JSON.
    fn against_own_policy(&self, python: Python, epsilon: &str) -> PyResult<Self> {
        let Some(Estimator::Table { q }) = self.problem().scenario().estimator.as_deref() else {
            return Err(refused("An ε-greedy reference needs a table of estimates."));
        };
        self.revised(python, |problem| {
            let reference = problem.model().epsilon_greedy_reference(q, &read_number(epsilon)?)?;
            Ok(Scenario { reference, ..problem.scenario().clone() })
        })
    }

    fn states(&self) -> PyResult<Vec<&str>> {
        Ok(self.layout()?.names.iter().map(|name| &**name).collect())
    }

    fn actions(&self) -> PyResult<Vec<&str>> {
        Ok(self.layout()?.actions.iter().map(|name| &**name).collect())
    }

    fn shape(&self) -> PyResult<(usize, usize)> {
        self.layout().map(|layout| (layout.names.len(), layout.actions.len()))
    }

    /// For each row, whether the agent acts there.
    fn acting(&self) -> PyResult<Vec<bool>> {
        Ok(self.layout()?.states.iter().map(Option::is_some).collect())
    }

    fn title(&self) -> &str {
        &self.problem().scenario().title
    }

    fn scenario(&self, python: Python) -> String {
        python.detach(|| write_scenario(self.problem().scenario()))
    }

    fn link(&self, python: Python) -> String {
        python.detach(|| encode_link(self.problem().scenario()))
    }

    /// Whether this is an attempt at the exercise or the course of `task`, with nothing about it changed.
    fn has_task_of(&self, task: &Self) -> bool {
        self.problem().scenario().has_task_of(task.problem().scenario())
    }

    fn tables(&self, progress: &Bound<'_, PyAny>) -> PyResult<Tables> {
        let step = run(&self.audit, progress, |audit, watch| watch.finish(audit.step()))?;
        Ok(Tables::new(&step, self.problem().model(), self.layout()?))
    }

    /// The page's report. `parts` and `omit` are JSON, as in a message.
    fn report(&self, parts: String, omit: String, progress: &Bound<'_, PyAny>) -> PyResult<String> {
        let request = HostRequest { parts: Some(parts), omit: Some(omit), ..HostRequest::default() };
        let contents = request.contents().map_err(refused)?;
        run(&self.audit, progress, move |audit, watch| {
            let prepared = prepare(audit, &contents, watch)?;
            watch.finish(Report(contents, prepared).run(audit, &mut |_, share| watch.report(share)))
        })
    }

    /// One update of one run, both from 0, as an audit of its own.
    fn inspect(&self, run_number: u32, update: usize, progress: &Bound<'_, PyAny>) -> PyResult<Self> {
        let scenario = self.problem().scenario();
        let source = scenario.learning_source();
        let missing = || refused(format!("There is no update {update} in run {run_number}. Both count from 0."));
        if run_number >= source.run_count(scenario) {
            return Err(missing());
        }
        let found = run(&self.audit, progress, move |audit, watch| {
            watch.finish(audit.inspect_update(source, run_number, update))
        })?;
        let scenario = found.ok_or_else(missing)?.as_scenario(self.problem()).ok_or_else(|| {
            refused("The policy before this update never ends, so it has no return to be judged against.")
        })?;
        self.revised(progress.py(), |_| Ok(scenario))
    }
}

/// Runs the trials and the training that a report needs, on every core.
fn prepare(audit: &Audit, contents: &Contents, watch: &Watch) -> Option<Prepared> {
    let tally = if contents.needs_trials(audit.problem()) { Some(tally(audit, watch)?) } else { None };
    let runs = if contents.needs_runs() { Some(runs(audit, watch)?) } else { None };
    Some(Prepared { tally, runs })
}

fn tally(audit: &Audit, watch: &Watch) -> Option<Tally> {
    watch.finish(audit.exact())?;
    let (noise, mut tally, done) = (&audit.problem().scenario().noise, Tally::default(), AtomicU32::new(0));
    while tally.trials < noise.trials {
        let (first, end) = (tally.trials, noise.trials.min(tally.trials + TRIALS_A_ROUND));
        let size = (end - first).div_ceil(cores() * PIECES_A_CORE).next_multiple_of(TRIALS_AT_ONCE);
        let pieces = watch.on_every_core((end - first).div_ceil(size), |piece| {
            let numbers = first + piece * size..end.min(first + (piece + 1) * size);
            let trials = watch.finish(audit.trials(noise.sigma(), numbers.clone()));
            let count = numbers.len() as u32;
            watch.report(f64::from(done.fetch_add(count, Relaxed) + count) / f64::from(noise.trials));
            trials
        })?;
        pieces.iter().for_each(|trials| tally.add(trials));
    }
    Some(tally)
}

fn runs(audit: &Audit, watch: &Watch) -> Option<Vec<RunCurve>> {
    let scenario = audit.problem().scenario();
    let (source, detail) = (scenario.learning_source(), scenario.reported_detail());
    let count = source.run_count(scenario);
    // Runs are taken in order and are about as long, so the furthest one tells how much is done.
    let furthest = AtomicU32::new(0);
    let runs = watch.on_every_core(count, |number| {
        furthest.fetch_max(number, Relaxed);
        let mut progress = |_: &Vec<RunCurve>, share: f64| {
            if furthest.load(Relaxed) == number {
                watch.report((f64::from(number) + share) / f64::from(count));
            }
        };
        watch.finish(audit.learning_runs(source, number..number + 1, detail, &mut progress))
    })?;
    Some(runs.concat())
}
