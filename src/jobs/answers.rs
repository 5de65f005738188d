//! The answers on screen. A view asks for what it needs as it is drawn, and is drawn again when there is more.
//!
//! Asking with new inputs cancels the older job. A job that the latest drawing did not ask for is paused.

use super::job::{Job, decode};
use super::sampling::Sampling;
use super::scheduler;
use crate::browser::after;
use crate::store;
use flippoint_core::Problem;
use flippoint_core::scenario::Scenario;
use serde::de::DeserializeOwned;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// How long a drawing waits for the verdict, and for all its other answers together.
const STEP_WAIT_MS: f64 = 30.0;
const OTHER_WAIT_MS: f64 = 5.0;
const MS_BETWEEN_REDRAWS: i32 = 100;

/// A result, which is always about the present model but may be about older sliders or settings.
pub struct Answer<T> {
    pub value: Option<Rc<T>>,
    /// The problem that `value` is about.
    pub about: Rc<Problem>,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// The value is for the present inputs, although it may still be growing.
    pub current: bool,
    /// The share that is done, while the job runs.
    pub progress: Option<f64>,
}

impl Status {
    pub const DONE: Self = Self { current: true, progress: None };

    /// The status of something drawn from both answers.
    pub fn and(self, other: Self) -> Self {
        Self {
            current: self.current && other.current,
            progress: self.progress.into_iter().chain(other.progress).reduce(f64::min),
        }
    }
}

impl<T> Answer<T> {
    /// The value, only if it is complete and for the present inputs.
    pub fn finished(&self) -> Option<&Rc<T>> {
        self.value.as_ref().filter(|_| self.status == Status::DONE)
    }
}

enum Work {
    Task(u32),
    Sampling(Rc<Sampling>),
}

struct Found {
    /// Which of the slot's jobs this answers.
    round: u32,
    about: Rc<Problem>,
    value: Rc<dyn Any>,
}

/// The latest job of one kind.
struct Slot {
    job: Job,
    inputs: Scenario,
    round: u32,
    work: Option<Work>,
    found: Option<Found>,
    progress: Option<f64>,
    asked: bool,
}

type Decode = fn(&[u8]) -> Rc<dyn Any>;

thread_local! {
    static SLOTS: RefCell<Vec<Slot>> = const { RefCell::new(Vec::new()) };
    static ASKING: Cell<bool> = const { Cell::new(false) };
    static REDRAW_DUE: Cell<bool> = const { Cell::new(false) };
    static WAIT_LEFT: Cell<f64> = const { Cell::new(OTHER_WAIT_MS) };
}

impl Work {
    fn set_paused(&self, paused: bool) {
        match self {
            Self::Task(task) => scheduler::set_paused(*task, paused),
            Self::Sampling(sampling) => sampling.set_paused(paused),
        }
    }

    fn tasks(&self) -> Vec<u32> {
        match self {
            Self::Task(task) => vec![*task],
            Self::Sampling(sampling) => sampling.tasks(),
        }
    }
}

pub(super) fn ask<T: DeserializeOwned + 'static>(job: Job, problem: &Rc<Problem>) -> Answer<T> {
    let Answer { value, about, status } = ask_any(job, problem, |bytes| Rc::new(decode::<T>(bytes)));
    Answer { value: value.and_then(|value| Rc::clone(&*value).downcast().ok()), about, status }
}

fn ask_any(job: Job, problem: &Rc<Problem>, decode: Decode) -> Answer<Rc<dyn Any>> {
    let inputs = job.inputs(problem.scenario());
    let (index, new_round) = SLOTS.with_borrow_mut(|slots| {
        let same_kind = slots.iter().position(|slot| std::mem::discriminant(&slot.job) == std::mem::discriminant(&job));
        let index = same_kind.unwrap_or_else(|| {
            let (job, inputs) = (job.clone(), Scenario::empty());
            slots.push(Slot { job, inputs, round: 0, work: None, found: None, progress: None, asked: true });
            slots.len() - 1
        });
        let slot = &mut slots[index];
        let changed = slot.job != job || slot.inputs != inputs;
        if changed {
            slot.work.take().iter().flat_map(Work::tasks).for_each(scheduler::cancel);
            (slot.round, slot.progress) = (slot.round + 1, Some(0.0));
        }
        slot.work.iter().for_each(|work| work.set_paused(false));
        (slot.job, slot.inputs, slot.asked) = (job.clone(), inputs, true);
        (index, changed.then_some(slot.round))
    });
    if let Some(round) = new_round {
        begin(index, round, job, problem, decode);
    }
    SLOTS.with_borrow(|slots| {
        let slot = &slots[index];
        let same_model = |about: &Problem| {
            Arc::ptr_eq(&about.mdp().model, &problem.mdp().model) || about.scenario().world == problem.scenario().world
        };
        let found = slot.found.as_ref().filter(|found| found.round == slot.round || same_model(&found.about));
        Answer {
            value: found.map(|found| Rc::new(found.value.clone())),
            about: found.map_or(problem, |found| &found.about).clone(),
            status: Status { current: found.is_some_and(|found| found.round == slot.round), progress: slot.progress },
        }
    })
}

fn begin(index: usize, round: u32, job: Job, problem: &Rc<Problem>, decode: Decode) {
    let (about, is_step) = (problem.clone(), job == Job::Step);
    let work = if let Job::Trials(numbers) = job {
        Work::Sampling(Sampling::start(
            problem,
            Box::new(move |tally, done| {
                let progress = (!done).then(|| f64::from(tally.trials) / f64::from(numbers.end));
                record(index, round, &about, Some(Rc::new(tally.clone())), progress);
            }),
        ))
    } else {
        Work::Task(scheduler::start(
            job,
            problem,
            Rc::new(move |response, bytes| {
                let value = (!bytes.is_empty()).then(|| decode(&bytes));
                record(index, round, &about, value, (!response.done).then_some(response.share));
            }),
        ))
    };
    let first = work.tasks().first().copied();
    SLOTS.with_borrow_mut(|slots| slots[index].work = Some(work));
    let (wait, began) = (if is_step { STEP_WAIT_MS } else { WAIT_LEFT.get() }, crate::browser::now());
    if let Some(task) = first.filter(|_| wait > 0.0) {
        ASKING.set(true);
        scheduler::hurry(task, wait);
        ASKING.set(false);
        if !is_step {
            WAIT_LEFT.set(wait - (crate::browser::now() - began));
        }
    }
}

fn record(index: usize, round: u32, about: &Rc<Problem>, value: Option<Rc<dyn Any>>, progress: Option<f64>) {
    let urgent = SLOTS.with_borrow_mut(|slots| {
        let slot = &mut slots[index];
        if round == slot.round {
            slot.progress = progress;
        }
        if let Some(value) = value.filter(|_| slot.found.as_ref().is_none_or(|found| found.round <= round)) {
            slot.found = Some(Found { round, about: about.clone(), value });
        }
        progress.is_none()
    });
    if ASKING.get() {
    } else if urgent {
        store::redraw();
    } else if !REDRAW_DUE.replace(true) {
        after(MS_BETWEEN_REDRAWS, || {
            REDRAW_DUE.set(false);
            store::redraw();
        });
    }
}

/// Call before the page is drawn.
pub fn begin_drawing() {
    WAIT_LEFT.set(OTHER_WAIT_MS);
    SLOTS.with_borrow_mut(|slots| slots.iter_mut().for_each(|slot| slot.asked = false));
}

/// Call after the page is drawn.
pub fn end_drawing() {
    SLOTS.with_borrow(|slots| {
        for slot in slots.iter().filter(|slot| slot.progress.is_some()) {
            slot.work.iter().for_each(|work| work.set_paused(!slot.asked));
        }
    });
}
