//! The scenario on screen, and those that Undo and Redo lead to.

use crate::edit::Control;
use crate::saving::{Ticket, WorkKey};
use flippoint_core::scenario::{ByAction, Changes, Course, Estimator, Number, Scenario, Transitions, World};
use flippoint_core::{Error, Problem};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

const MOST_STEPS: usize = 200;
/// The oldest steps are dropped to stay within this, but never the latest.
pub(crate) const MOST_BYTES: usize = 256 << 20;

/// One piece of work, from its opening on. It has one place in the storage.
#[derive(Debug, PartialEq)]
pub(crate) struct Document {
    pub key: WorkKey,
    /// The saved work that it was restored from. Each visit saves under a key of its own, since two tabs can restore
    /// the same work.
    pub restored_from: Option<Ticket>,
}

/// A document at one moment. Its large parts are shared with its neighbours in time.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub document: Rc<Document>,
    /// What the reader has written, which may be half-finished.
    pub scenario: Scenario,
    /// The latest valid scenario.
    pub valid: Scenario,
    /// What Reset goes back to.
    pub opened: Rc<Scenario>,
    /// Whether the reader has put anything into it.
    pub is_work: bool,
}

impl Snapshot {
    /// A document as it is when it has just been opened.
    pub fn opening(document: Document, scenario: &Scenario, is_work: bool) -> Self {
        let (document, opened) = (Rc::new(document), Rc::new(scenario.clone()));
        Self { document, scenario: scenario.clone(), valid: scenario.clone(), opened, is_work }
    }

    pub fn is_half_finished(&self) -> bool {
        self.scenario != self.valid
    }

    /// What keeps the written scenario from being valid. `problem` is the valid one, checked.
    pub fn fault(&self, problem: &Problem) -> Option<Error> {
        if self.is_half_finished() { problem.revise(self.scenario.clone()).err() } else { None }
    }
}

struct Gesture {
    control: Control,
    /// What Redo led to before the gesture, in case it is cancelled.
    future: Vec<Snapshot>,
}

pub(crate) struct History {
    pub present: Snapshot,
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
    gesture: Option<Gesture>,
}

impl History {
    pub fn new(present: Snapshot) -> Self {
        Self { present, past: VecDeque::new(), future: Vec::new(), gesture: None }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the reader has made anything that is within reach of Undo.
    pub fn holds_work(&self) -> bool {
        self.present.is_work || self.past.iter().any(|snapshot| snapshot.is_work)
    }

    pub fn previous(&self) -> Option<&Snapshot> {
        self.past.back()
    }

    /// The snapshot from before the present gesture, if `control` is making that.
    pub fn before_gesture(&self, control: Option<Control>) -> Option<&Snapshot> {
        self.gesture.as_ref().filter(|gesture| Some(gesture.control) == control).and(self.previous())
    }

    pub fn next(&self) -> Option<&Snapshot> {
        self.future.last()
    }

    /// Moves on to `next`. Successive changes from the same `control` are one step.
    pub fn record(&mut self, next: Snapshot, control: Option<Control>) {
        let before = std::mem::replace(&mut self.present, next);
        if self.gesture.as_ref().is_some_and(|gesture| Some(gesture.control) == control) {
            return;
        }
        let future = std::mem::take(&mut self.future);
        self.gesture = control.map(|control| Gesture { control, future });
        self.past.push_back(before);
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && self.bytes() > MOST_BYTES {
            self.past.pop_front();
        }
    }

    /// Changes the present, and every step of its document that has its model, without making a step.
    pub fn amend(&mut self, change: impl Fn(&mut Scenario)) {
        let (document, world) = (self.present.document.clone(), self.present.scenario.world.clone());
        for snapshot in self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future) {
            if snapshot.document == document && snapshot.scenario.world == world {
                change(&mut snapshot.scenario);
                change(&mut snapshot.valid);
            }
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Goes back to before the gesture, as if it had never been.
    pub fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.undo();
            self.future = gesture.future;
        }
    }

    pub fn undo(&mut self) {
        self.gesture = None;
        if let Some(previous) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, previous));
        }
    }

    pub fn redo(&mut self) {
        self.gesture = None;
        if let Some(next) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, next));
        }
    }

    /// About how much memory the past holds that the present does not.
    pub fn bytes(&self) -> usize {
        let later = self.past.iter().skip(1).chain([&self.present]);
        self.past.iter().zip(later).map(|(earlier, later)| unshared_bytes(&earlier.scenario, &later.scenario)).sum()
    }
}

/// About how much memory `scenario` takes.
pub(crate) fn bytes(scenario: &Scenario) -> usize {
    unshared_bytes(scenario, &Scenario::empty())
}

fn unshared_bytes(scenario: &Scenario, other: &Scenario) -> usize {
    /// A number with its name and its place in a map.
    const ENTRY: usize = size_of::<Number>() + 48;
    fn own<T: ?Sized>(part: &Arc<T>, other: &Arc<T>, bytes: impl Fn(&T) -> usize) -> usize {
        if Arc::ptr_eq(part, other) { 0 } else { bytes(part) }
    }
    // Every state has about as many actions as the first.
    let table = |table: &ByAction| table.len() * table.values().next().map_or(0, |actions| 1 + actions.len()) * ENTRY;
    let estimator = |estimator: &Estimator| match estimator {
        Estimator::Table { q } => table(q),
        Estimator::Features { features } => features.values().map(Vec::len).sum::<usize>() * size_of::<Number>(),
        _ => 0,
    };
    let world = |world: &World| match (world, &*other.world) {
        (World::Table(table), World::Table(other)) => table.transitions.bytes_beyond(&other.transitions),
        (World::Table(table), _) => table.transitions.bytes_beyond(&Transitions::default()),
        (World::Grid(grid), _) => grid.cells.len(),
        (World::Textbook(textbook), _) => textbook.parameters().count() * size_of::<Number>(),
    };
    let estimator = match (&scenario.estimator, &other.estimator) {
        (Some(mine), Some(theirs)) => own(mine, theirs, estimator),
        (mine, _) => mine.as_deref().map_or(0, estimator),
    };
    let course = match &scenario.course {
        Some(course) if scenario.course != other.course && !course.is_built_in() => course_bytes(course, other),
        _ => 0,
    };
    estimator
        + course
        + scenario.attempt.task.as_ref().map_or(0, Changes::bytes)
        + own(&scenario.progress.work, &other.progress.work, |work| work.values().map(Changes::bytes).sum())
        + own(&scenario.world, &other.world, world)
        + own(&scenario.perturbation, &other.perturbation, table)
        + own(&scenario.runs, &other.runs, |runs| runs.iter().map(|run| table(&run.q)).sum())
        + own(&scenario.positions, &other.positions, |positions| positions.len() * 2 * ENTRY)
        + own(&scenario.notes, &other.notes, str::len)
        + own(&scenario.title, &other.title, str::len)
}

/// A step shares its parts with the same step in `other`'s course, or failing that with the step before it.
fn course_bytes(course: &Course, other: &Scenario) -> usize {
    let (empty, mut bytes) = (Scenario::empty(), 0);
    let mut previous = &empty;
    for step in &course.steps {
        let twin = other.course.as_ref().and_then(|other| Some(&other.steps[other.find(&step.id)?]));
        bytes += size_of_val(step) + unshared_bytes(&step.scenario, twin.map_or(previous, |twin| &twin.scenario));
        bytes += if twin.is_some_and(|twin| twin.text == step.text) { 0 } else { step.text.len() };
        previous = &step.scenario;
    }
    bytes
}
