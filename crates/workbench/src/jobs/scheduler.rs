//! Decides where and when each job runs.

use super::division::{Division, FIRST_PIECE_OUTCOMES};
use super::engine::{PageReply, PageSlice, Slice};
use super::worker::{Errand, WorkerHandle, WorkerId};
use crate::event::Effect;
use crate::history;
use crate::queries::{self, AnyQuery, Output, baseline_of};
use flippoint_core::Problem;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Up to this many outcomes, any job begins on the page.
const TINY: usize = 1_000;
/// Up to this many, one evaluation is well within a frame, so the verdict is found on the page.
const SMALL: usize = 12_000;
/// A solve cannot pause, and with more states than this a hard one can take seconds however few its outcomes.
const MOST_STATES_ON_THE_PAGE: usize = 600;
/// A small scenario also has no more than this in its tables and notes.
const SMALL_BYTES: usize = 2 << 20;
/// A job that has had this long on the page begins again in a worker.
const MOST_MS_ON_THE_PAGE: f64 = 80.0;
/// How long an event waits for the verdict, and for all other answers together, before the page is drawn.
const VERDICT_MS: f64 = 30.0;
const OTHERS_MS: f64 = 5.0;
const WORKER_SLICE_MS: f64 = 40.0;
/// How long a worker may go on with an abandoned solve before it is stopped. Its successor needs the model sent again,
/// so it gets longer if the model is still the same.
const PATIENCE_MS: f64 = 150.0;
const PATIENCE_ON_THE_SAME_MODEL_MS: f64 = 1500.0;
/// Each worker holds a copy of the model, so only trials and training use more than this many.
const GENERAL_WORKERS: usize = 2;
const MOST_WORKERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct JobId(u32);

/// News of a job. It can also be of one that was cancelled, if that had all but finished.
pub(crate) struct Update {
    pub job: JobId,
    pub query: Rc<dyn AnyQuery>,
    pub problem: Rc<Problem>,
    /// The output, or the output so far.
    pub output: Option<Rc<dyn Output>>,
    /// The share that is done, or `None` once the job is.
    pub progress: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Page,
    AnyWorker,
    Worker(WorkerId),
}

struct Job {
    id: JobId,
    query: Rc<dyn AnyQuery>,
    problem: Rc<Problem>,
    place: Place,
    has_started: bool,
    spent_ms: f64,
}

pub(crate) struct Scheduler {
    /// In order of their next turn.
    jobs: Vec<Job>,
    divisions: Vec<Division>,
    workers: Vec<WorkerHandle>,
    /// 0 once a worker has failed. Everything then runs on the page.
    most_workers: usize,
    last_id: u32,
    is_page_busy: bool,
    /// What is left of the page's time before it is next drawn.
    allowance_ms: f64,
}

/// Whether a problem is quick to evaluate once, and to write out.
pub(crate) fn is_small(problem: &Problem) -> bool {
    problem.model().outcome_count() <= SMALL && history::bytes(problem.scenario()) <= SMALL_BYTES
}

fn is_quick(query: &dyn AnyQuery, problem: &Problem) -> bool {
    let outcomes = problem.model().outcome_count();
    if let Some(queries::Trials(numbers)) = query.downcast_ref() {
        return (numbers.end as usize).saturating_mul(outcomes) <= FIRST_PIECE_OUTCOMES;
    }
    if query.is::<queries::LearningRuns>() || query.is::<queries::Read>() || query.is::<queries::ReadAndReport>() {
        return false;
    }
    let is_one_step = query.is::<queries::Step>()
        || query.downcast_ref().is_some_and(|queries::Report(contents, _)| contents.parts.is_empty());
    is_small(problem) && problem.model().state_count() <= MOST_STATES_ON_THE_PAGE && (is_one_step || outcomes <= TINY)
}

impl Job {
    fn restart_at(&mut self, place: Place) {
        (self.place, self.has_started, self.spent_ms) = (place, false, 0.0);
    }

    fn is_verdict(&self) -> bool {
        self.query.is::<queries::Step>()
    }
}

impl Scheduler {
    pub fn new(cores: usize) -> Self {
        Self {
            jobs: Vec::new(),
            divisions: Vec::new(),
            workers: Vec::new(),
            most_workers: cores.clamp(1, MOST_WORKERS),
            last_id: 0,
            is_page_busy: false,
            allowance_ms: 0.0,
        }
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn start(&mut self, query: Rc<dyn AnyQuery>, problem: &Rc<Problem>) -> JobId {
        let id = JobId(self.new_id());
        match Division::of(id, &query, problem) {
            Some(division) => self.divisions.push(division),
            None => self.add_job(id, query, problem.clone()),
        }
        id
    }

    fn add_job(&mut self, id: JobId, query: Rc<dyn AnyQuery>, problem: Rc<Problem>) {
        let place = if self.most_workers == 0 || is_quick(&*query, &problem) { Place::Page } else { Place::AnyWorker };
        self.jobs.push(Job { id, query, problem, place, has_started: false, spent_ms: 0.0 });
    }

    pub fn cancel(&mut self, id: JobId) {
        self.jobs.retain(|job| job.id != id);
        for division in self.divisions.extract_if(.., |division| division.job == id) {
            self.jobs.retain(|job| !division.has_piece(job.id));
        }
    }

    /// Gives the page a new allowance of time, once the browser has had its turn.
    pub fn begin_turn(&mut self) {
        self.allowance_ms = OTHERS_MS;
    }

    pub fn page_replied(&mut self, reply: PageReply) -> Option<Update> {
        self.is_page_busy = false;
        let job = self.jobs.iter().find(|job| job.id == reply.standing.job)?;
        if !job.is_verdict() || reply.standing.progress.is_some() {
            self.allowance_ms -= reply.standing.milliseconds;
        }
        Some(self.record(job.query.clone(), job.problem.clone(), reply))
    }

    pub fn worker_replied(&mut self, id: WorkerId, bytes: &[u8]) -> Option<Update> {
        let errand = self.workers.iter_mut().find(|worker| worker.id == id)?.errand.take()?;
        let reply = errand.read_reply(bytes);
        Some(self.record(errand.query, errand.problem, reply))
    }

    fn record(&mut self, query: Rc<dyn AnyQuery>, problem: Rc<Problem>, reply: PageReply) -> Update {
        let PageReply { standing, output } = reply;
        let mut spent_ms = standing.milliseconds;
        if let Some(job) = self.jobs.iter_mut().find(|job| job.id == standing.job) {
            job.spent_ms += standing.milliseconds;
            spent_ms = job.spent_ms;
            if job.place == Place::Page && job.spent_ms > MOST_MS_ON_THE_PAGE && self.most_workers > 0 {
                job.restart_at(Place::AnyWorker);
            }
        }
        if standing.progress.is_none() {
            self.jobs.retain(|job| job.id != standing.job);
        }
        let update = Update { job: standing.job, query, problem, output, progress: standing.progress };
        let Some(division) = self.divisions.iter_mut().find(|division| division.has_piece(update.job)) else {
            return update;
        };
        let update = division.receive(update, spent_ms);
        self.divisions.retain(|division| !division.is_done());
        update
    }

    pub fn do_without_workers(&mut self, effects: &mut Vec<Effect>) {
        self.most_workers = 0;
        effects.extend(self.workers.drain(..).map(|worker| Effect::StopWorker(worker.id)));
        self.jobs.iter_mut().filter(|job| job.place != Place::Page).for_each(|job| job.restart_at(Place::Page));
    }

    /// Hands out all the work that can begin now. Returns when to look again, if there is a reason to.
    pub fn advance(&mut self, now: f64, effects: &mut Vec<Effect>) -> Option<f64> {
        self.issue_pieces();
        let patience_ends = self.stop_abandoned_workers(now, effects);
        self.feed_workers(now, effects);
        let Some(index) = self.next_job(|job| job.place == Place::Page).filter(|_| !self.is_page_busy) else {
            return patience_ends;
        };
        let job = &self.jobs[index];
        let milliseconds = if job.is_verdict() && !job.has_started { VERDICT_MS } else { self.allowance_ms };
        if milliseconds <= 0.0 {
            return Some(now);
        }
        self.is_page_busy = true;
        effects.push(Effect::RunOnPage(self.take_turn(index, milliseconds)));
        patience_ends
    }

    fn issue_pieces(&mut self) {
        while let Some(index) = self.divisions.iter().position(|division| division.needs_piece(self.most_workers)) {
            let id = JobId(self.new_id());
            let (query, problem) = (self.divisions[index].issue(id), self.divisions[index].problem.clone());
            self.add_job(id, query, problem);
        }
    }

    /// One solve can be a long slice, and the only way to end it early is to stop its worker.
    fn stop_abandoned_workers(&mut self, now: f64, effects: &mut Vec<Effect>) -> Option<f64> {
        let deadline = |worker: &WorkerHandle| Some(worker.errand.as_ref()?).and_then(|errand| self.deadline(errand));
        let deadlines: Vec<(WorkerId, f64)> =
            self.workers.iter().filter_map(|worker| Some((worker.id, deadline(worker)?))).collect();
        for &(id, _) in deadlines.iter().filter(|(_, deadline)| *deadline <= now) {
            effects.push(Effect::StopWorker(id));
            let successor = WorkerHandle::new(WorkerId(self.new_id()));
            if let Some(worker) = self.workers.iter_mut().find(|worker| worker.id == id) {
                *worker = successor;
            }
            self.jobs
                .iter_mut()
                .filter(|job| job.place == Place::Worker(id))
                .for_each(|job| job.restart_at(Place::AnyWorker));
        }
        deadlines.into_iter().map(|(_, deadline)| deadline).filter(|&deadline| deadline > now).reduce(f64::min)
    }

    /// When to give up on an errand. Never, if any job still needs the values that it may be solving for.
    fn deadline(&self, errand: &Errand) -> Option<f64> {
        let (solved, wanted) =
            (baseline_of(errand.problem.scenario()), || self.jobs.iter().map(|job| job.problem.scenario()));
        if wanted().any(|scenario| baseline_of(scenario) == solved) {
            return None;
        }
        let is_same_model = wanted().any(|scenario| scenario.world == solved.world);
        Some(errand.since + if is_same_model { PATIENCE_ON_THE_SAME_MODEL_MS } else { PATIENCE_MS })
    }

    fn feed_workers(&mut self, now: f64, effects: &mut Vec<Effect>) {
        for rank in 0..self.most_workers {
            let worker = self.workers.get(rank);
            let fits = |job: &Job| match job.place {
                Place::Page => false,
                Place::Worker(id) => worker.is_some_and(|worker| worker.id == id),
                // Always in the same worker, which keeps the stages that a slider leaves unchanged.
                Place::AnyWorker if job.is_verdict() => rank == 0,
                Place::AnyWorker => {
                    rank < GENERAL_WORKERS || self.divisions.iter().any(|division| division.has_piece(job.id))
                }
            };
            let is_free = worker.map_or(rank == self.workers.len(), |worker| worker.errand.is_none());
            let Some(index) = self.next_job(fits).filter(|_| is_free) else { continue };
            if rank == self.workers.len() {
                let id = WorkerId(self.new_id());
                self.workers.push(WorkerHandle::new(id));
            }
            let job = &mut self.jobs[index];
            job.place = Place::Worker(self.workers[rank].id);
            let errand = Errand { query: job.query.clone(), problem: job.problem.clone(), since: now };
            let slice = self.take_turn(index, WORKER_SLICE_MS);
            let worker = &mut self.workers[rank];
            worker.errand = Some(errand);
            effects.push(Effect::SendToWorker(worker.id, worker.write_request(slice)));
        }
    }

    /// The verdict goes first, and the rest take turns.
    fn next_job(&self, fits: impl Fn(&Job) -> bool) -> Option<usize> {
        self.jobs.iter().position(|job| job.is_verdict() && fits(job)).or_else(|| self.jobs.iter().position(fits))
    }

    /// A job's next slice. The job goes to the back of the queue.
    fn take_turn(&mut self, index: usize, milliseconds: f64) -> PageSlice {
        let mut job = self.jobs.remove(index);
        let start = (!job.has_started).then(|| (job.query.clone(), job.problem.clone()));
        job.has_started = true;
        let (id, place) = (job.id, job.place);
        self.jobs.push(job);
        let keep = self.jobs.iter().filter(|job| job.place == place).map(|job| job.id).collect();
        PageSlice { slice: Slice { job: id, keep, milliseconds }, start }
    }
}
