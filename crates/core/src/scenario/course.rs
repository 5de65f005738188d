//! A course, and the reader's way through it. Both ride on the scenario that is on screen.

use super::{Changes, Name, Named, Panel, Scenario};
use crate::format::{Strict, read_scenario};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// An ordered list of steps. It has at least one, and no two have the same id.
///
/// # Examples
/// ```
/// use flippoint_core::scenario::Course;
///
/// let first = Course::built_in().opening_at(0);
/// assert_eq!(first.at_step(2).step_number(), Some(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// What it is about, in plain text.
    pub title: Arc<str>,
    /// Its steps.
    pub steps: Vec<CourseStep>,
}

/// One screen of a course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CourseStep {
    /// What ties the reader's work to this step, wherever it is moved.
    pub id: Name,
    /// Markdown with TeX mathematics.
    pub text: Arc<str>,
    /// The parts of the page to show.
    pub show: Vec<Panel>,
    /// What is on screen, with the step's title, tab and task. It has no course of its own.
    pub scenario: Scenario,
}

/// Where the reader is in a course, and what they have done on its other steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The id of the present step. `None` is the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Name>,
    /// Whether the whole app is on show, in place of the step's text and parts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exploring: bool,
    /// How each step that the reader has left differs from the course's.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Named::is_empty")]
    pub work: Arc<Named<Changes>>,
}

static BUILT_IN: LazyLock<Arc<Course>> = LazyLock::new(|| {
    let file = read_scenario(include_str!("built_in_course.json")).expect("the built-in course is tested");
    file.course.expect("the file is a course")
});

impl CourseStep {
    /// What a step shows unless it says otherwise.
    pub const USUAL_PARTS: [Panel; 3] = [Panel::Graph, Panel::Sliders, Panel::Estimates];
}

impl Course {
    /// The course that the page opens on. A file names it, and gets it as the present release has it.
    pub fn built_in() -> &'static Arc<Self> {
        &BUILT_IN
    }

    /// Whether this is [`Course::built_in`].
    pub fn is_built_in(self: &Arc<Self>) -> bool {
        self == Self::built_in()
    }

    /// The place of the step with this `id`, from 0.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| *step.id == *id)
    }

    /// The step at this place, for a reader who has done nothing yet.
    ///
    /// # Panics
    /// If there is no such step.
    pub fn opening_at(self: &Arc<Self>, place: usize) -> Scenario {
        let step = &self.steps[place];
        let progress = Progress { step: Some(step.id.clone()), ..Progress::default() };
        Scenario { course: Some(self.clone()), progress, ..step.scenario.clone() }
    }

    pub(crate) fn place_of(&self, progress: &Progress) -> usize {
        progress.step.as_ref().and_then(|id| self.find(id)).unwrap_or(0)
    }
}

impl Scenario {
    /// The place of the present step in the course, from 0.
    pub fn step_number(&self) -> Option<usize> {
        Some(self.course.as_ref()?.place_of(&self.progress))
    }

    /// The present step as the course has it.
    pub fn step(&self) -> Option<&CourseStep> {
        self.course.as_ref()?.steps.get(self.step_number()?)
    }

    /// The title of its course, or else its own.
    pub fn heading(&self) -> &Arc<str> {
        self.course.as_ref().map_or(&self.title, |course| &course.title)
    }

    /// What is on screen, and nothing of any course.
    #[must_use]
    pub fn without_course(&self) -> Self {
        Self { course: None, progress: Progress::default(), ..self.clone() }
    }

    /// Goes to the step at this place, as the reader left it, and keeps their work on the present one. With no such
    /// step it stays.
    #[must_use]
    pub fn at_step(&self, place: usize) -> Self {
        let target = self.course.as_ref().and_then(|course| course.steps.get(place));
        let (Some(present), Some(target)) = (self.step(), target) else { return self.clone() };
        let mut work = Named::clone(&self.progress.work);
        if let Some(changes) = Changes::between(&present.scenario, &self.without_course()) {
            work.insert(present.id.clone(), changes);
        }
        let resumed = work.shift_remove(&target.id).and_then(|changes| changes.apply(&target.scenario).ok());
        let progress = Progress { step: Some(target.id.clone()), work: Arc::new(work), ..self.progress };
        Self { course: self.course.clone(), progress, ..resumed.unwrap_or_else(|| target.scenario.clone()) }
    }
}
