//! The answers on screen. A view watches a query, and its answer then follows the scenario.

use crate::jobs::{JobId, Scheduler, Update};
use crate::queries::{AnyQuery, Output, Query};
use flippoint_core::Problem;
use flippoint_core::scenario::Scenario;
use std::any::type_name;
use std::collections::HashMap;
use std::rc::Rc;

/// Tells one view that watches a query from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WatcherId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// The value is for the present input, although it may still be growing.
    pub current: bool,
    /// The share that is done, while the job runs.
    pub progress: Option<f64>,
}

impl Status {
    pub const DONE: Self = Self { current: true, progress: None };
    pub const WAITING: Self = Self { current: false, progress: Some(0.0) };

    /// The status of something drawn from both answers.
    pub fn and(self, other: Self) -> Self {
        Self {
            current: self.current && other.current,
            progress: self.progress.into_iter().chain(other.progress).reduce(f64::min),
        }
    }

    /// The same progress, for a view that shows nothing stale in the meantime.
    pub fn progress_only(self) -> Self {
        Self { current: true, ..self }
    }
}

/// A result, which is always about the present model but may be about older sliders or settings.
pub struct Answer<T> {
    pub value: Option<Rc<T>>,
    pub status: Status,
}

impl<T> Answer<T> {
    /// The value, if it is for the present input.
    pub fn current(&self) -> Option<&Rc<T>> {
        self.value.as_ref().filter(|_| self.status.current)
    }

    /// The value, if it is for the present input and complete.
    pub fn finished(&self) -> Option<&Rc<T>> {
        self.value.as_ref().filter(|_| self.status == Status::DONE)
    }
}

impl<T> Clone for Answer<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), status: self.status }
    }
}

/// Values are never changed in place, so comparing their addresses is enough.
impl<T> PartialEq for Answer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.status == other.status && self.value.as_ref().map(Rc::as_ptr) == other.value.as_ref().map(Rc::as_ptr)
    }
}

#[derive(Clone)]
struct Found {
    job: JobId,
    about: Rc<Problem>,
    output: Rc<dyn Output>,
}

/// The latest job for one type of query.
#[derive(Clone)]
struct Slot {
    query: Rc<dyn AnyQuery>,
    input: Scenario,
    job: JobId,
    progress: Option<f64>,
    found: Option<Found>,
}

/// The latest answer to each type of query.
#[derive(Clone, Default)]
pub struct Answers {
    slots: HashMap<&'static str, Slot>,
}

impl Answers {
    /// The answer to `query` for `scenario`, which is the present one.
    pub(crate) fn get<Q: Query>(&self, query: &Q, scenario: &Scenario) -> Answer<Q::Output> {
        let Some(slot) = self.slots.get(type_name::<Q>()) else {
            return Answer { value: None, status: Status::WAITING };
        };
        let status = if query.equals(&*slot.query) && slot.input == query.input(scenario) {
            Status { current: slot.found.as_ref().is_some_and(|found| found.job == slot.job), progress: slot.progress }
        } else {
            Status::WAITING
        };
        Answer { value: slot.found.as_ref().map(|found| found.output.clone().of::<Q>()), status }
    }

    /// The latest output of a query of this type, and the problem that it is about.
    pub(crate) fn latest<Q: Query>(&self) -> Option<(&Q::Output, &Problem)> {
        let found = self.slots.get(type_name::<Q>())?.found.as_ref()?;
        Some(((&*found.output as &dyn std::any::Any).downcast_ref()?, &found.about))
    }

    /// Starts the `watched` queries whose input has changed, and stops those that nobody watches.
    pub(crate) fn keep_up<'a>(
        &mut self,
        watched: impl Iterator<Item = &'a Rc<dyn AnyQuery>> + Clone,
        problem: &Rc<Problem>,
        scheduler: &mut Scheduler,
    ) {
        self.slots.retain(|name, slot| {
            let is_of_model = slot.input.world == problem.scenario().world;
            let is_abandoned = slot.progress.is_some() && watched.clone().all(|query| query.name() != *name);
            if is_abandoned || !is_of_model {
                scheduler.cancel(slot.job);
            }
            is_of_model && !is_abandoned
        });
        for query in watched {
            let (input, earlier) = (query.input_of(problem.scenario()), self.slots.get_mut(query.name()));
            if earlier.as_ref().is_some_and(|slot| slot.query.equals(&**query) && slot.input == input) {
                continue;
            }
            let found = earlier.and_then(|slot| {
                scheduler.cancel(slot.job);
                slot.found.take()
            });
            let job = scheduler.start(query.clone(), problem);
            self.slots.insert(query.name(), Slot { query: query.clone(), input, job, progress: Some(0.0), found });
        }
    }

    /// Takes news of a job. Returns whether it was of any use.
    pub(crate) fn receive(&mut self, update: &Update) -> bool {
        let Some(slot) = self.slots.get_mut(update.query.name()) else { return false };
        // During a drag on a large model every job is overtaken, and is still the newest answer that there is.
        let is_newest_so_far = update.progress.is_none()
            && update.job < slot.job
            && slot.found.as_ref().is_none_or(|found| found.job < update.job)
            && update.problem.scenario().world == slot.input.world;
        if update.job == slot.job {
            slot.progress = update.progress;
        } else if !is_newest_so_far {
            return false;
        }
        if let Some(output) = &update.output {
            slot.found = Some(Found { job: update.job, about: update.problem.clone(), output: output.clone() });
        }
        true
    }
}
