//! The lessons, which are ordinary scenario files.

use flippoint_core::format::read_scenario;
use flippoint_core::scenario::Scenario;
use std::sync::LazyLock;

pub struct Lesson {
    pub id: &'static str,
    pub scenario: Scenario,
}

macro_rules! lessons {
    ($($id:literal),* $(,)?) => {
        vec![$(Lesson::new($id, include_str!(concat!("../../../static/lessons/", $id, ".json")))),*]
    };
}

pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    lessons![
        "no-gain",
        "strictly-worse",
        "lucky-mistake",
        "silent-flip",
        "hidden-damage",
        "tight-bound",
        "tie-at-one",
        "truncated",
        "seesaw",
        "small-steps",
        "tie-cycling",
    ]
});

impl Lesson {
    fn new(id: &'static str, text: &str) -> Self {
        Self { id, scenario: read_scenario(text).expect("the lessons are tested") }
    }

    /// The lesson that `scenario` is, untouched.
    pub fn equal_to(scenario: &Scenario) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.scenario == *scenario)
    }
}

/// The place in the list of the lesson that `scenario` is, or was before its sliders and settings were moved.
pub fn place_of(scenario: &Scenario) -> Option<usize> {
    LESSONS.iter().position(|lesson| lesson.scenario.title == scenario.title && lesson.scenario.world == scenario.world)
}
