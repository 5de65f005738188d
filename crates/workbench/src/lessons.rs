//! The lessons, which are ordinary scenario files.

use flippoint_core::format::read_scenario;
use flippoint_core::scenario::Scenario;
use std::sync::{Arc, LazyLock};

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

/// `notes` without the sentences that come from a lesson, even if they were edited. Those say where its choice flips.
pub(crate) fn without_spoilers(notes: &Arc<str>) -> Arc<str> {
    /// A sentence comes from a lesson if they have this many words in a row in common.
    const TELLING_WORDS: usize = 4;
    /// Far longer than any lesson's notes, however they were added to.
    const SEARCHED_BYTES: usize = 8000;
    let is_from_lesson = |sentence: &&str| {
        let words: Vec<&str> = sentence.split_whitespace().collect();
        let mut phrases = words.windows(TELLING_WORDS).map(|words| words.join(" "));
        phrases.any(|phrase| LESSONS.iter().any(|lesson| lesson.scenario.notes.contains(&phrase)))
    };
    let (searched, rest) = notes.split_at(notes.floor_char_boundary(SEARCHED_BYTES));
    let sentences = searched.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive('\n'));
    let kept: String = sentences.filter(|sentence| !is_from_lesson(sentence)).collect();
    if kept.len() == searched.len() { notes.clone() } else { (kept + rest).into() }
}
