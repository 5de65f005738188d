//! Reads a model's file or a scenario's JSON. A large one is read in a worker, so that the page goes on answering.

use crate::jobs::{Changes, JobId, Scheduler};
use crate::queries::AnyQuery;
use flippoint_core::format::{read_number, read_pick, read_scenario};
use flippoint_core::scenario::{Name, Scenario, worlds};
use flippoint_core::{Problem, Result};
use flippoint_import::{File, Given, Imported, Kind, read_estimates, read_model};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Up to this size, reading holds up the page for less than starting a worker takes.
const SMALL_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unread {
    Scenario(Rc<String>),
    /// The discount and the start are JSON, and apply where the file has none.
    File {
        file: Rc<File>,
        gamma: Option<String>,
        start: Option<String>,
    },
}

impl Unread {
    pub fn is_large(&self) -> bool {
        match self {
            Self::Scenario(json) => json.len() > SMALL_BYTES,
            Self::File { file, .. } => file.bytes.len() > SMALL_BYTES,
        }
    }

    /// # Errors
    /// If it is no model, or the discount or the start cannot be read.
    pub fn read(&self) -> Result<Imported> {
        match self {
            Self::Scenario(json) => read_scenario(json).map(Imported::from),
            Self::File { file, gamma, start } => {
                let gamma =
                    gamma.as_deref().map(read_number).transpose().map_err(|error| error.within("In “gamma”"))?;
                let start = start.as_deref().map(read_pick).transpose().map_err(|error| error.within("In “start”"))?;
                read_model(&file.name, &file.bytes, &Given { gamma, start })
            }
        }
    }
}

/// Starts a query that brings its own model. Every job has a problem, and this one gets the least there is.
pub(crate) fn start_reading(query: Rc<dyn AnyQuery>, scheduler: &mut Scheduler) -> JobId {
    scheduler.start(query, &Rc::new(Problem::new(worlds::blank_model()).expect("the blank model is valid")))
}

/// `problem` with the tables in this file, if there is one.
pub(crate) fn with_estimates(problem: Rc<Problem>, file: Option<&File>) -> Result<Rc<Problem>> {
    let Some(file) = file else { return Ok(problem) };
    let runs = read_estimates(&file.name, &file.bytes, &problem)?;
    problem.revise(problem.with_tables(runs)).map(Rc::new)
}

/// An [`Imported`] on its way from a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parcel {
    scenario: Changes,
    kind: Kind,
    assumed_terminal: Vec<Name>,
    needs_gamma: bool,
    needs_start: bool,
    remarks: Vec<String>,
}

impl Parcel {
    pub(crate) fn new(imported: Imported) -> Self {
        let Imported { scenario, kind, assumed_terminal, needs_gamma, needs_start, remarks } = imported;
        let scenario = Changes::between(&Scenario::empty(), &scenario);
        Self { scenario, kind, assumed_terminal, needs_gamma, needs_start, remarks }
    }

    pub(crate) fn open(self) -> Result<Imported> {
        let Self { scenario, kind, assumed_terminal, needs_gamma, needs_start, remarks } = self;
        let scenario = scenario.apply(&Scenario::empty())?;
        Ok(Imported { scenario, kind, assumed_terminal, needs_gamma, needs_start, remarks })
    }
}
