//! Decides where and when each task runs: on the page while it is small, and otherwise in workers.

use super::engine::{Engine, Request, Response};
use super::job::Job;
use super::lane::Lane;
use crate::browser::{after, now, window};
use flippoint_core::Problem;
use std::cell::RefCell;
use std::rc::Rc;

/// Up to this many outcomes, any job begins on the page.
const TINY: usize = 1_000;
/// Up to this many, one evaluation is well within a frame, so the verdict is found on the page.
const SMALL: usize = 12_000;
/// A task that has had this long on the page begins again in a worker.
const MS_ON_THE_PAGE: f64 = 80.0;
const PAGE_SLICE_MS: f64 = 8.0;
const WORKER_SLICE_MS: f64 = 25.0;
/// Each worker holds a copy of the model, so only trials use more than this many.
const GENERAL_LANES: usize = 2;
const MOST_LANES: usize = 16;

/// Is given a response with its result so far, which may be empty unless the task is done.
pub type Listener = Rc<dyn Fn(&Response, Vec<u8>)>;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Page,
    AnyLane,
    Lane(usize),
}

struct Task {
    id: u32,
    job: Job,
    problem: Rc<Problem>,
    listener: Listener,
    place: Place,
    started: bool,
    /// A paused task keeps its progress but gets no time.
    paused: bool,
    spent_on_page: f64,
}

#[derive(Default)]
struct Scheduler {
    /// In order of their next turn.
    tasks: Vec<Task>,
    /// Cancelled while in a worker's hands. Their answer is still the newest that there is.
    overtaken: Vec<Task>,
    lanes: Vec<Lane>,
    engine: Engine,
    last_id: u32,
    no_workers: bool,
    tick_due: bool,
}

thread_local!(static SCHEDULER: RefCell<Scheduler> = RefCell::default());

pub fn is_small(problem: &Problem) -> bool {
    problem.model().outcome_count() <= SMALL
}

pub fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_LANES)
}

/// Adds a task. It first runs in a later turn of the event loop, unless it is [hurried](hurry).
pub fn start(job: Job, problem: &Rc<Problem>, listener: Listener) -> u32 {
    let quick = match &job {
        Job::Step => is_small(problem),
        Job::Report(parts, _) if parts.is_empty() => is_small(problem),
        Job::Trials(numbers) => numbers.end as usize * problem.model().outcome_count() <= 200_000,
        _ => problem.model().outcome_count() <= TINY,
    };
    SCHEDULER.with_borrow_mut(|scheduler| {
        scheduler.last_id += 1;
        let (id, place) = (scheduler.last_id, if quick || scheduler.no_workers { Place::Page } else { Place::AnyLane });
        let problem = problem.clone();
        scheduler.tasks.push(Task {
            id,
            job,
            problem,
            listener,
            place,
            started: false,
            paused: false,
            spent_on_page: 0.0,
        });
        scheduler.tick_soon();
        id
    })
}

/// Gives a task up to `milliseconds` right now, if it is one for the page.
pub fn hurry(id: u32, milliseconds: f64) {
    let slice = SCHEDULER.with_borrow_mut(|scheduler| {
        let place = scheduler.tasks.iter().position(|task| task.id == id && task.place == Place::Page)?;
        Some(scheduler.run_on_page(place, milliseconds))
    });
    if let Some((response, result)) = slice {
        deliver(response, result);
    }
}

pub fn cancel(id: u32) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        let cancelled = scheduler.tasks.extract_if(.., |task| task.id == id);
        scheduler
            .overtaken
            .extend(cancelled.filter(|task| task.job == Job::Step && matches!(task.place, Place::Lane(_))));
    });
}

pub fn set_paused(id: u32, paused: bool) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        if let Some(task) = scheduler.tasks.iter_mut().find(|task| task.id == id && task.paused != paused) {
            task.paused = paused;
            scheduler.tick_soon();
        }
    });
}

/// Tells the task's listener, outside the borrow, since it may start more.
fn deliver(response: Response, result: Vec<u8>) {
    let listener = SCHEDULER.with_borrow_mut(|scheduler| {
        let mut tasks = scheduler.tasks.iter().chain(&scheduler.overtaken);
        let listener = tasks.find(|task| task.id == response.task).map(|task| task.listener.clone());
        scheduler.tasks.retain(|task| !response.done || task.id != response.task);
        listener
    });
    listener.inspect(|listener| listener(&response, result));
}

fn tick() {
    let slice = SCHEDULER.with_borrow_mut(|scheduler| {
        scheduler.tick_due = false;
        scheduler.feed_lanes();
        let next = scheduler.next_task(|task| task.place == Place::Page)?;
        scheduler.tick_soon();
        Some(scheduler.run_on_page(next, PAGE_SLICE_MS))
    });
    if let Some((response, result)) = slice {
        deliver(response, result);
    }
}

fn answered(lane: usize, response: Response, result: Vec<u8>) {
    deliver(response, result);
    SCHEDULER.with_borrow_mut(|scheduler| {
        scheduler.overtaken.retain(|task| task.place != Place::Lane(lane));
        scheduler.lanes.get_mut(lane).into_iter().for_each(|lane| lane.busy = false);
        scheduler.feed_lanes();
    });
}

impl Scheduler {
    fn tick_soon(&mut self) {
        if !std::mem::replace(&mut self.tick_due, true) {
            after(0, tick);
        }
    }

    /// The verdict goes first, and the rest take turns.
    fn next_task(&self, fits: impl Fn(&Task) -> bool) -> Option<usize> {
        let ready = |task: &Task| !task.paused && fits(task);
        self.tasks
            .iter()
            .position(|task| ready(task) && task.job == Job::Step)
            .or_else(|| self.tasks.iter().position(ready))
    }

    /// The request for a task's next slice. The task goes to the back of the queue.
    fn take_turn(&mut self, index: usize, milliseconds: f64) -> Request {
        let mut task = self.tasks.remove(index);
        let keep =
            self.tasks.iter().chain([&task]).filter(|other| other.place == task.place).map(|other| other.id).collect();
        let job = (!std::mem::replace(&mut task.started, true)).then(|| task.job.clone());
        let request = Request { task: task.id, job, keep, milliseconds };
        self.tasks.push(task);
        request
    }

    fn run_on_page(&mut self, index: usize, milliseconds: f64) -> (Response, Vec<u8>) {
        if !self.tasks[index].started {
            self.engine.turn_to((*self.tasks[index].problem).clone());
        }
        let (request, began) = (self.take_turn(index, milliseconds), now());
        let slice = self.engine.run(request);
        if let Some(task) = self.tasks.last_mut() {
            task.spent_on_page += now() - began;
            if task.spent_on_page > MS_ON_THE_PAGE && !self.no_workers {
                (task.place, task.started) = (Place::AnyLane, false);
            }
        }
        slice
    }

    fn feed_lanes(&mut self) {
        for lane in 0..cores() {
            let fits = |task: &Task| match (task.place, &task.job) {
                // Always in the same worker, which keeps the stages that a slider leaves unchanged.
                (Place::AnyLane, Job::Step) => lane == 0,
                (Place::AnyLane, Job::Trials(_)) => true,
                (Place::AnyLane, _) => lane < GENERAL_LANES,
                (place, _) => place == Place::Lane(lane),
            };
            let idle = self.lanes.get(lane).map_or(lane == self.lanes.len(), |lane| !lane.busy);
            let Some(index) = self.next_task(fits).filter(|_| idle) else { continue };
            if lane == self.lanes.len() {
                let died = || SCHEDULER.with_borrow_mut(Self::do_without_workers);
                let Some(started) = Lane::start(lane, answered, died) else { return self.do_without_workers() };
                self.lanes.push(started);
            }
            self.tasks[index].place = Place::Lane(lane);
            let (problem, job) = (self.tasks[index].problem.clone(), &self.tasks[index].job);
            let request = self
                .take_turn(index, WORKER_SLICE_MS * if matches!(job, Job::Step | Job::Trials(_)) { 2.0 } else { 1.0 });
            self.lanes[lane].send(&request, problem.scenario());
        }
    }

    fn do_without_workers(&mut self) {
        self.no_workers = true;
        self.lanes.clear();
        self.overtaken.clear();
        for task in self.tasks.iter_mut().filter(|task| task.place != Place::Page) {
            (task.place, task.started) = (Place::Page, false);
        }
        self.tick_soon();
    }
}
