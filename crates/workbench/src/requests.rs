//! The host's messages, and the reader's files, from their arrival until their models have been read.

use crate::event::Effect;
use crate::history::Snapshot;
use crate::jobs::{JobId, Update};
use crate::queries::{self, Contents};
use crate::reading::{Parcel, Unread, start_reading, with_estimates};
use crate::state::State;
use crate::workbench::Workbench;
use flippoint_core::{Error, Problem, Result, quoted};
use flippoint_import::{File, Imported};
use serde::de::DeserializeOwned;
use std::collections::VecDeque;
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

    fn take_model(&mut self) -> Result<Option<Unread>> {
        match (self.scenario.take(), self.file.take()) {
            (Some(_), Some(_)) => Err(Error::new("Send either a “scenario” or a “file”, not both.")),
            (Some(json), None) => Ok(Some(Unread::Scenario(json.into()))),
            (None, Some(file)) => {
                Ok(Some(Unread::File { file: file.into(), gamma: self.gamma.take(), start: self.start.take() }))
            }
            (None, None) => Ok(None),
        }
    }

    /// The problem that the request is about, given its own `model` if it has one.
    fn problem(&self, model: Option<Imported>, state: &State) -> Result<Rc<Problem>> {
        let problem = match model {
            Some(model) => Rc::new(state.problem.revise(model.complete()?)?),
            None if state.is_blank => {
                return Err(Error::new(state.alert.clone().unwrap_or("No scenario is open.".into())));
            }
            None => state.problem.clone(),
        };
        with_estimates(problem, self.estimates.as_ref())
    }
}

fn read_list<T: DeserializeOwned>(json: Option<&str>, rule: &str) -> Result<Vec<T>> {
    let Some(json) = json else { return Ok(Vec::new()) };
    serde_json::from_str(json).map_err(|_| Error::new(format!("{rule}, not {}.", quoted(json))))
}

struct Message {
    id: RequestId,
    request: Box<HostRequest>,
    /// The job that is still reading its model.
    reading: Option<JobId>,
    model: Result<Option<Imported>>,
}

#[derive(Default)]
pub(crate) struct Requests {
    /// They are taken in order, since one may be about what the one before it shows.
    messages: VecDeque<Message>,
    /// Files and audits that wait for nothing but their own job.
    others: Vec<(RequestId, JobId)>,
}

impl Requests {
    pub fn awaits(&self, job: JobId) -> bool {
        self.messages.iter().any(|message| message.reading == Some(job))
            || self.others.iter().any(|other| other.1 == job)
    }
}

impl Workbench {
    pub(crate) fn read_file(&mut self, id: RequestId, file: Rc<File>) {
        let unread = Unread::File { file, gamma: None, start: None };
        if unread.is_large() {
            self.requests.others.push((id, start_reading(Rc::new(queries::Read(unread)), &mut self.scheduler)));
        } else {
            self.effects.push(Effect::FileRead(id, unread.read().map(Box::new)));
        }
    }

    pub(crate) fn take_message(&mut self, id: RequestId, mut request: Box<HostRequest>) {
        let for_one_worker = request.contents().ok().filter(|contents| !request.show && !contents.may_use_every_core());
        let (reading, model) = match (request.take_model(), for_one_worker) {
            (Ok(Some(large)), Some(contents)) if large.is_large() => {
                let query = Rc::new(queries::ReadAndReport(large, request.estimates, contents));
                return self.requests.others.push((id, start_reading(query, &mut self.scheduler)));
            }
            (Ok(Some(large)), None) if large.is_large() => {
                (Some(start_reading(Rc::new(queries::Read(large)), &mut self.scheduler)), Ok(None))
            }
            (other, _) => (None, other.and_then(|small| small.as_ref().map(Unread::read).transpose())),
        };
        self.requests.messages.push_back(Message { id, request, reading, model });
        self.answer_messages();
    }

    /// Takes news of a job that a request [awaits](Requests::awaits).
    pub(crate) fn receive_reading(&mut self, Update { job, query, output, .. }: Update) {
        let Some(output) = output else { return };
        let Requests { messages, others } = &mut self.requests;
        let other = others.extract_if(.., |other| other.1 == job).next().map(|(id, _)| id);
        if query.is::<queries::ReadAndReport>() {
            let report = Rc::unwrap_or_clone(output.of::<queries::ReadAndReport>());
            return self.effects.extend(other.map(|id| Effect::Reply(id, report.map(Rc::new))));
        }
        let model = Rc::unwrap_or_clone(output.of::<queries::Read>()).and_then(Parcel::open);
        match messages.iter_mut().find(|message| message.reading == Some(job)) {
            Some(message) => (message.reading, message.model) = (None, model.map(Some)),
            None => self.effects.extend(other.map(|id| Effect::FileRead(id, model.map(Box::new)))),
        }
        self.answer_messages();
    }

    fn answer_messages(&mut self) {
        while let Some(message) = self.requests.messages.pop_front_if(|message| message.reading.is_none()) {
            let id = message.id;
            if let Err(error) = self.answer(message) {
                self.effects.push(Effect::Reply(id, Err(error)));
            }
        }
    }

    fn answer(&mut self, Message { id, request, model, .. }: Message) -> Result<()> {
        let (contents, problem) = (request.contents()?, request.problem(model?, &self.state)?);
        if request.show {
            let snapshot = Snapshot::opening(self.new_document(None), problem.scenario(), false);
            self.load(snapshot, problem.clone());
        }
        self.reports.start(id, contents, &problem, &mut self.scheduler);
        Ok(())
    }
}
