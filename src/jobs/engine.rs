//! Runs jobs a slice at a time. The page has one engine, and so has each worker.

use super::job::{Job, Partial, Running, decode, encode};
use super::wire;
use crate::browser::now;
use flippoint_core::Problem;
use flippoint_core::analysis::Audit;
use flippoint_core::scenario::Scenario;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

const MS_BETWEEN_PARTIALS: f64 = 120.0;

/// Asks for one slice of one task.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub task: u32,
    /// Given with a task's first slice.
    pub job: Option<Job>,
    /// The tasks that are still wanted. The rest are dropped.
    pub keep: Vec<u32>,
    pub milliseconds: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Response {
    pub task: u32,
    pub done: bool,
    pub share: f64,
}

struct Task {
    id: u32,
    running: Running,
    partial: Rc<Partial>,
    shown_at: f64,
}

#[derive(Default)]
pub struct Engine {
    audit: Option<Audit>,
    tasks: Vec<Task>,
}

impl Engine {
    /// Sets the problem that new tasks are about.
    pub fn turn_to(&mut self, problem: Problem) {
        self.audit = Some(Audit::reusing(problem, &self.audit));
    }

    /// Works for about the time asked. Also returns the result, or the result so far, or nothing.
    pub fn run(&mut self, request: Request) -> (Response, Vec<u8>) {
        let (id, began) = (request.task, now());
        self.tasks.retain(|task| request.keep.contains(&task.id));
        if let Some((job, audit)) = request.job.zip(self.audit.clone()) {
            let partial = Rc::new(Partial::default());
            self.tasks.push(Task { id, running: job.start(audit, partial.clone()), partial, shown_at: began });
        }
        let place = self.tasks.iter().position(|task| task.id == id).expect("a task is started before it is continued");
        let task = &mut self.tasks[place];
        if began - task.shown_at > MS_BETWEEN_PARTIALS {
            task.shown_at = began;
            task.partial.wanted.set(true);
        }
        loop {
            if let Poll::Ready(result) = task.running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                self.tasks.remove(place);
                return (Response { task: id, done: true, share: 1.0 }, result);
            }
            if now() - began >= request.milliseconds {
                let response = Response { task: id, done: false, share: task.partial.share.get() };
                return (response, task.partial.bytes.take().unwrap_or_default());
            }
        }
    }
}

/// A header followed by a payload, which is moved up in place since it can be large.
pub fn frame<T: Serialize>(header: &T, mut payload: Vec<u8>) -> Vec<u8> {
    let header = encode(header);
    let head = [&(header.len() as u32).to_le_bytes(), &header[..]].concat();
    payload.reserve_exact(head.len());
    payload.extend_from_slice(&head);
    let length = payload.len() - head.len();
    payload.copy_within(..length, head.len());
    payload[..head.len()].copy_from_slice(&head);
    payload
}

pub fn unframe<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> (T, &[u8]) {
    let (length, rest) = bytes.split_first_chunk().expect("a frame has a length");
    let (header, payload) = rest.split_at(u32::from_le_bytes(*length) as usize);
    (decode(header), payload)
}

/// A worker's side. The payload, if any, is how the scenario differs from the last one sent.
pub fn answer(bytes: &[u8]) -> Vec<u8> {
    thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());
    let (request, changes) = unframe(bytes);
    ENGINE.with_borrow_mut(|engine| {
        if !changes.is_empty() {
            let problem = match engine.audit.as_ref().map(Audit::problem) {
                Some(earlier) => wire::read(earlier.scenario(), changes).and_then(|scenario| earlier.revise(scenario)),
                None => wire::read(&Scenario::empty(), changes).and_then(Problem::new),
            };
            engine.turn_to(problem.expect("the page sends only valid scenarios"));
        }
        let (response, result) = engine.run(request);
        frame(&response, result)
    })
}
