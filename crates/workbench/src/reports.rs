//! Reports that the host, or a download, is waiting for.

use crate::event::Effect;
use crate::jobs::{JobId, Scheduler, Update};
use crate::queries::{self, AnyQuery, Contents, Prepared};
use crate::state::State;
use flippoint_core::format::{read_number, read_pick, read_scenario};
use flippoint_core::{Error, Problem, Result, quoted};
use flippoint_import::{File, Given, read_estimates, read_model};
use serde::de::DeserializeOwned;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u32);

/// An `audit` or a `show` message. Its values are still JSON.
#[derive(Default)]
pub struct HostRequest {
    pub show: bool,
    pub scenario: Option<String>,
    pub file: Option<File>,
    pub estimates: Option<File>,
    pub gamma: Option<String>,
    pub start: Option<String>,
    pub parts: Option<String>,
    pub omit: Option<String>,
}

impl HostRequest {
    /// # Errors
    /// If a part, or a key to omit, is unknown.
    pub fn contents(&self) -> Result<Contents> {
        Ok(Contents {
            parts: read_list(
                self.parts.as_deref(),
                "The “parts” must be a list of curve, band, noise, learning, proof and link",
            )?,
            omit: read_list(self.omit.as_deref(), "The “omit” must be a list of scenario and states")?,
        })
    }

    /// The problem that the request is about.
    pub(crate) fn problem(&self, state: &State) -> Result<Rc<Problem>> {
        let problem = match (&self.scenario, &self.file) {
            (Some(_), Some(_)) => return Err(Error::new("Send either a “scenario” or a “file”, not both.")),
            (Some(json), None) => Rc::new(state.problem.revise(read_scenario(json)?)?),
            (None, Some(file)) => {
                Rc::new(Problem::new(read_model(&file.name, &file.bytes, &self.given()?)?.complete()?)?)
            }
            (None, None) if state.is_blank => {
                return Err(Error::new(state.alert.clone().unwrap_or("No scenario is open.".into())));
            }
            (None, None) => state.problem.clone(),
        };
        let Some(file) = &self.estimates else { return Ok(problem) };
        let runs = read_estimates(&file.name, &file.bytes, &problem)?;
        problem.revise(problem.with_tables(runs)).map(Rc::new)
    }

    fn given(&self) -> Result<Given> {
        let gamma = self.gamma.as_deref().map(read_number).transpose().map_err(|error| error.within("In “gamma”"))?;
        let start = self.start.as_deref().map(read_pick).transpose().map_err(|error| error.within("In “start”"))?;
        Ok(Given { gamma, start })
    }
}

fn read_list<T: DeserializeOwned>(json: Option<&str>, rule: &str) -> Result<Vec<T>> {
    let Some(json) = json else { return Ok(Vec::new()) };
    serde_json::from_str(json).map_err(|_| Error::new(format!("{rule}, not {}.", quoted(json))))
}

struct Pending {
    request: RequestId,
    contents: Contents,
    prepared: Prepared,
    job: JobId,
}

/// Starts the next stage of a report. Trials and training go first, so that they are shared among the cores.
fn next_stage(contents: &Contents, prepared: &Prepared, problem: &Rc<Problem>, scheduler: &mut Scheduler) -> JobId {
    let scenario = problem.scenario();
    let query: Rc<dyn AnyQuery> = if contents.needs_trials(problem) && prepared.tally.is_none() {
        Rc::new(queries::Tally)
    } else if contents.needs_runs() && prepared.runs.is_none() {
        Rc::new(queries::Learning(scenario.learning_source(), scenario.reported_detail()))
    } else {
        Rc::new(queries::Report(contents.clone(), prepared.clone()))
    };
    scheduler.start(query, problem)
}

#[derive(Default)]
pub(crate) struct Reports {
    pending: Vec<Pending>,
}

impl Reports {
    pub fn start(&mut self, request: RequestId, contents: Contents, problem: &Rc<Problem>, scheduler: &mut Scheduler) {
        let prepared = Prepared::default();
        let job = next_stage(&contents, &prepared, problem, scheduler);
        self.pending.push(Pending { request, contents, prepared, job });
    }

    pub fn abandon(&mut self, request: RequestId, scheduler: &mut Scheduler) {
        for pending in self.pending.extract_if(.., |pending| pending.request == request) {
            scheduler.cancel(pending.job);
        }
    }

    pub fn receive(&mut self, update: &Update, scheduler: &mut Scheduler, effects: &mut Vec<Effect>) {
        let Some(index) = self.pending.iter().position(|pending| pending.job == update.job) else { return };
        let (Some(output), None) = (update.output.clone(), update.progress) else { return };
        if update.query.is::<queries::Report>() {
            return effects.push(Effect::Reply(self.pending.remove(index).request, Ok(output.of::<queries::Report>())));
        }
        let Pending { contents, prepared, job, .. } = &mut self.pending[index];
        if update.query.is::<queries::Tally>() {
            prepared.tally = Some(Rc::unwrap_or_clone(output.of::<queries::Tally>()));
        } else {
            prepared.runs = Some(Rc::unwrap_or_clone(output.of::<queries::Learning>()));
        }
        *job = next_stage(contents, prepared, &update.problem, scheduler);
    }
}
