//! The two ends of the line to a worker.

use super::engine::{Engine, PageReply, PageSlice, Slice, Standing};
use super::wire::Changes;
use crate::queries::{self, AnyQuery, decode_first, encode};
use flippoint_core::Problem;
use flippoint_core::scenario::Scenario;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Never used twice, so that a late reply from a stopped worker is not taken for its successor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorkerId(pub(super) u32);

/// The query of a job that starts follows this.
#[derive(Serialize, Deserialize)]
struct Request {
    slice: Slice,
    start: Option<Start>,
}

#[derive(Serialize, Deserialize)]
struct Start {
    name: String,
    /// How the scenario differs from the last one sent.
    changes: Option<Changes>,
}

/// The slice that a worker is busy with. Only one is out at a time, so a newer job waits for one slice at most.
pub(super) struct Errand {
    pub query: Rc<dyn AnyQuery>,
    pub problem: Rc<Problem>,
    pub since: f64,
}

/// The page's end.
pub(super) struct WorkerHandle {
    pub id: WorkerId,
    pub errand: Option<Errand>,
    sent: Scenario,
}

impl WorkerHandle {
    pub fn new(id: WorkerId) -> Self {
        Self { id, errand: None, sent: Scenario::empty() }
    }

    pub fn write_request(&mut self, PageSlice { slice, start }: PageSlice) -> Vec<u8> {
        let Some((query, problem)) = start else { return encode(&Request { slice, start: None }) };
        let changes = (self.sent != *problem.scenario()).then(|| Changes::between(&self.sent, problem.scenario()));
        // Equal rows can lie in other blocks, and the next changes must be to the blocks that the worker has.
        let kept = Some(&self.sent.world).filter(|&world| *world == problem.scenario().world);
        self.sent = Scenario { world: kept.unwrap_or(&problem.scenario().world).clone(), ..problem.scenario().clone() };
        query.append_to(encode(&Request { slice, start: Some(Start { name: query.name().into(), changes }) }))
    }
}

impl Errand {
    pub fn read_reply(&self, bytes: &[u8]) -> PageReply {
        let ((standing, has_output), rest): ((Standing, bool), _) = decode_first(bytes);
        PageReply { standing, output: has_output.then(|| self.query.decode_output(rest)) }
    }
}

/// The worker's end.
#[derive(Default)]
pub struct WorkerEngine {
    engine: Engine,
    problem: Option<Rc<Problem>>,
}

impl WorkerEngine {
    /// Answers one request. `clock` gives milliseconds.
    pub fn answer(&mut self, request: &[u8], clock: &dyn Fn() -> f64) -> Vec<u8> {
        let (Request { slice, start }, query) = decode_first(request);
        let start = start.map(|start| (queries::named(&start.name, query), self.problem_after(start.changes)));
        let PageReply { standing, output } = self.engine.run(PageSlice { slice, start }, clock);
        let head = encode(&(standing, output.is_some()));
        match output {
            Some(output) => (*output).encode(head),
            None => head,
        }
    }

    fn problem_after(&mut self, changes: Option<Changes>) -> Rc<Problem> {
        if let Some(changes) = changes {
            let problem = match &self.problem {
                Some(earlier) => changes.apply(earlier.scenario()).and_then(|scenario| earlier.revise(scenario)),
                None => changes.apply(&Scenario::empty()).and_then(Problem::new),
            };
            self.problem = Some(Rc::new(problem.expect("the page sends only valid scenarios")));
        }
        self.problem.clone().expect("a scenario comes with the first job")
    }
}
