//! How much of the reader's work leaves the page.

use crate::state::State;
use flippoint_core::scenario::Scenario;
use serde::{Deserialize, Serialize};

/// What a link, a snippet, a scenario file or a web page carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shared {
    /// The screen, with any attempt, course and work on its other steps.
    Everything,
    /// The exercise as it was set.
    Task,
    /// The course from its start.
    Course,
    /// The screen, without its course.
    Screen,
}

impl Shared {
    /// The choices that make sense in `state`. The usual one is first: an author passes on what they wrote, and a
    /// student hands in what they did.
    pub fn offered(state: &State) -> &'static [Self] {
        match (&state.scenario.course, state.is_author()) {
            (Some(course), true) if !course.is_built_in() => &[Self::Course, Self::Everything, Self::Screen],
            (Some(_), _) if state.is_guided() => &[Self::Everything, Self::Course, Self::Screen],
            (Some(_), _) => &[Self::Screen, Self::Everything, Self::Course],
            (None, _) if state.scenario.attempt == Default::default() => &[Self::Everything],
            (None, true) => &[Self::Task, Self::Everything],
            (None, false) => &[Self::Everything, Self::Task],
        }
    }

    /// That part of `scenario`.
    pub fn of(self, scenario: &Scenario) -> Scenario {
        let part = match self {
            Self::Everything => None,
            Self::Task => scenario.as_set().ok(),
            Self::Course => scenario.course.as_ref().map(|course| course.opening_at(0)),
            Self::Screen => Some(scenario.without_course()),
        };
        part.unwrap_or_else(|| scenario.clone())
    }
}
