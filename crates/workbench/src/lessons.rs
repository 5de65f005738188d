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

/// Where in the list of lessons a scenario comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub place: usize,
    /// Whether the model is no longer the lesson's.
    pub is_remodelled: bool,
}

pub fn origin_of(scenario: &Scenario) -> Option<Origin> {
    let place = LESSONS.iter().position(|lesson| lesson.scenario.title == scenario.title)?;
    Some(Origin { place, is_remodelled: LESSONS[place].scenario.world != scenario.world })
}
