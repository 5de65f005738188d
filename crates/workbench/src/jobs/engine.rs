//! Does the work of a slice. The page has one engine, and so has each worker.

use super::JobId;
use crate::queries::{AnyQuery, Output, Partial, Running};
use flippoint_core::Problem;
use flippoint_core::analysis::Audit;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

const MS_BETWEEN_PARTIAL_OUTPUTS: f64 = 120.0;

/// Asks for some time on one job.
#[derive(Serialize, Deserialize)]
pub(super) struct Slice {
    pub job: JobId,
    /// The jobs that are still wanted here. The rest are dropped.
    pub keep: Vec<JobId>,
    pub milliseconds: f64,
}

/// How a slice went.
#[derive(Serialize, Deserialize)]
pub(super) struct Standing {
    pub job: JobId,
    /// The share that is done, or `None` once the job is.
    pub progress: Option<f64>,
    pub milliseconds: f64,
}

pub struct PageSlice {
    pub(super) slice: Slice,
    /// Given with a job's first slice.
    pub(super) start: Option<(Rc<dyn AnyQuery>, Rc<Problem>)>,
}

pub struct PageReply {
    pub(super) standing: Standing,
    /// The output, or now and then the output so far.
    pub(super) output: Option<Rc<dyn Output>>,
}

struct Job {
    running: Running,
    audit: Audit,
    partial: Rc<Partial>,
    shown_at: f64,
}

#[derive(Default)]
pub struct Engine {
    jobs: HashMap<JobId, Job>,
    /// The latest audit for each kind of query, whose stages the next can reuse.
    audits: HashMap<&'static str, Audit>,
}

impl Engine {
    /// Works for about the time asked. `clock` gives milliseconds.
    pub fn run(&mut self, PageSlice { slice, start }: PageSlice, clock: &dyn Fn() -> f64) -> PageReply {
        let began = clock();
        self.jobs.retain(|id, _| slice.keep.contains(id));
        if let Some((query, problem)) = start {
            let (audit, partial) = (self.audit_for(&*query, &problem), Rc::new(Partial::default()));
            let running = query.start(audit.clone(), partial.clone());
            self.jobs.insert(slice.job, Job { running, audit, partial, shown_at: began });
        }
        let job = self.jobs.get_mut(&slice.job).expect("a job is started before it is continued");
        if began - job.shown_at > MS_BETWEEN_PARTIAL_OUTPUTS {
            job.shown_at = began;
            job.partial.is_wanted.set(true);
        }
        let (progress, output) = loop {
            if let Poll::Ready(output) = job.running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                self.jobs.remove(&slice.job);
                break (None, Some(output));
            }
            if clock() - began >= slice.milliseconds {
                let share = job.partial.share.get().or(job.audit.proof_progress()).or(job.audit.estimator_progress());
                break (Some(share.unwrap_or(0.0)), job.partial.output.take());
            }
        };
        PageReply { standing: Standing { job: slice.job, progress, milliseconds: clock() - began }, output }
    }

    /// An audit of the query's input and nothing more.
    fn audit_for(&mut self, query: &dyn AnyQuery, problem: &Problem) -> Audit {
        let input = problem.revise(query.input_of(problem.scenario())).expect("a part of a valid scenario is valid");
        self.audits.retain(|_, audit| Arc::ptr_eq(&audit.problem().mdp().model, &input.mdp().model));
        let audit = Audit::reusing(input, self.audits.values());
        self.audits.insert(query.name(), audit.clone());
        audit
    }
}
