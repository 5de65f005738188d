//! The host's messages, and the reader's files, from their arrival until their models have been read.

use crate::event::Effect;
use crate::history::Snapshot;
use crate::jobs::{JobId, Update};
use crate::queries::{self, Contents};
use crate::reading::{Parcel, Unread};
use crate::state::State;
use crate::workbench::Workbench;
use flippoint_core::{Error, Problem, Result, quoted};
use flippoint_import::{File, Imported, read_estimates};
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
        let Some(file) = &self.estimates else { return Ok(problem) };
        let runs = read_estimates(&file.name, &file.bytes, &problem)?;
        problem.revise(problem.with_tables(runs)).map(Rc::new)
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
    files: Vec<(RequestId, JobId)>,
}

impl Workbench {
    pub(crate) fn read_file(&mut self, id: RequestId, file: Rc<File>) {
        match Unread::file(file) {
            large if large.is_large() => self.requests.files.push((id, large.start(&mut self.scheduler))),
            small => self.effects.push(Effect::FileRead(id, small.read().map(Box::new))),
        }
    }

    pub(crate) fn take_message(&mut self, id: RequestId, mut request: Box<HostRequest>) {
        let (reading, model) = match request.take_model() {
            Ok(Some(large)) if large.is_large() => (Some(large.start(&mut self.scheduler)), Ok(None)),
            other => (None, other.and_then(|small| small.as_ref().map(Unread::read).transpose())),
        };
        self.requests.messages.push_back(Message { id, request, reading, model });
        self.answer_messages();
    }

    /// Takes news of a [`queries::Read`].
    pub(crate) fn receive_model(&mut self, update: Update) {
        let Some(output) = update.output else { return };
        let model = Rc::unwrap_or_clone(output.of::<queries::Read>()).and_then(Parcel::open);
        let Requests { messages, files } = &mut self.requests;
        if let Some(message) = messages.iter_mut().find(|message| message.reading == Some(update.job)) {
            (message.reading, message.model) = (None, model.map(Some));
            self.answer_messages();
        } else if let Some(place) = files.iter().position(|&(_, job)| job == update.job) {
            self.effects.push(Effect::FileRead(files.remove(place).0, model.map(Box::new)));
        }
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
