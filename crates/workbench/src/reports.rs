//! Reports that the host, or a download, is waiting for.

use crate::event::Effect;
use crate::jobs::{JobId, Scheduler, Update};
use crate::queries::{self, AnyQuery, Contents, Prepared};
use crate::requests::RequestId;
use flippoint_core::Problem;
use std::rc::Rc;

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
