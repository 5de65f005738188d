//! The lessons, which are ordinary scenario files.

use flippoint_core::format::read_scenario;
use flippoint_core::scenario::Scenario;

pub struct Lesson {
    pub id: &'static str,
    pub scenario: Scenario,
}

macro_rules! lessons {
    ($($id:literal)*) => { [$(($id, include_str!(concat!("../static/lessons/", $id, ".json")))),*] };
}

const FILES: [(&str, &str); 11] = lessons!(
    "no-gain" "strictly-worse" "lucky-mistake" "silent-flip" "hidden-damage" "tight-bound" "tie-at-one"
    "truncated" "seesaw" "small-steps" "tie-cycling"
);

pub static LESSONS: std::sync::LazyLock<[Lesson; FILES.len()]> = std::sync::LazyLock::new(|| {
    FILES.map(|(id, text)| Lesson { id, scenario: read_scenario(text).expect("the lessons are tested") })
});

/// The place in the course of the lesson that `scenario` is, or was before its sliders and settings were moved.
pub fn place_of(scenario: &Scenario) -> Option<usize> {
    LESSONS.iter().position(|lesson| lesson.scenario.title == scenario.title && lesson.scenario.world == scenario.world)
}
