//! How tall a frame must be to show a view without scrolling.
//!
//! A snippet has to say so before any reader's browser lays the view out. The figures are for DejaVu Sans, among the
//! widest system fonts, and e2e/compact.test.js holds them to the styles.

use flippoint_core::scenario::{Exercise, Panel, Scenario, Tab};
use flippoint_workbench::view_options::ViewOptions;
use std::iter::Sum;
use std::ops::Add;

/// The least width of a wide frame, in pixels.
pub const WIDE: u32 = 600;

/// In pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameHeight {
    pub wide: u32,
    /// On a phone, where the parts are stacked and sized for a finger.
    pub narrow: u32,
}

const fn pixels(wide: u32, narrow: u32) -> FrameHeight {
    FrameHeight { wide, narrow }
}

/// The full view is a page that scrolls.
const FULL_VIEW: FrameHeight = pixels(720, 720);
/// For the border, and a verdict that gains a line as a slider moves.
const SPARE: FrameHeight = pixels(18, 34);
const TAB_BAR: FrameHeight = pixels(74, 92);
const STATE_CHOOSER: FrameHeight = pixels(110, 150);
const STEP_HEAD: FrameHeight = pixels(62, 102);
const TASK_CARD: FrameHeight = pixels(18, 18);
const BUTTON_ROW: FrameHeight = pixels(10, 30);
/// Longer text scrolls.
const MOST_LINES: u32 = 40;

/// A size of type: its line's height in pixels, and how many letters fit on a wide and on a narrow line.
struct Type {
    line: u32,
    wide_letters: usize,
    narrow_letters: usize,
}

const NOTES: Type = Type { line: 15, wide_letters: 90, narrow_letters: 44 };
const TEXT: Type = Type { line: 17, wide_letters: 80, narrow_letters: 38 };

/// The lengths of sentences that the page adds.
const WAY_BACK_LETTERS: usize = 46;
const PREDICTION_LETTERS: usize = 230;
const CHALLENGE_LETTERS: usize = 120;

impl FrameHeight {
    /// `has_state_chooser` is whether the model is too large for all its sliders at once.
    pub fn of(scenario: &Scenario, view: &ViewOptions, has_state_chooser: bool) -> Self {
        if !view.compact {
            return FULL_VIEW;
        }
        let content = match &scenario.course {
            Some(course) => tallest(course.steps.iter().map(|step| {
                let own = &step.scenario;
                STEP_HEAD + TEXT.paragraphs(&step.text) + task(&own.exercise) + tab(own.tab, own, false)
            })),
            None => {
                let tabs = view.offered_tabs(scenario.tab);
                let has_state_chooser = has_state_chooser && view.shows(Panel::Sliders);
                TAB_BAR.when(tabs.len() > 1)
                    + notes(scenario).when(view.shows(Panel::Notes))
                    + (TASK_CARD + task(&scenario.exercise)).when(scenario.exercise.is_set())
                    + tallest(tabs.into_iter().map(|offered| tab(offered, scenario, has_state_chooser)))
            }
        };
        let Self { wide, narrow } = content + SPARE;
        pixels(wide.next_multiple_of(10), narrow.next_multiple_of(10))
    }

    fn when(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::default() }
    }
}

/// A tab with its headline and the footer.
fn tab(tab: Tab, scenario: &Scenario, has_state_chooser: bool) -> FrameHeight {
    let estimator = pixels(80, 115).when(scenario.estimator.is_some());
    match tab {
        Tab::Perturb => pixels(380, 715) + estimator + STATE_CHOOSER.when(has_state_chooser),
        Tab::Noise => pixels(520, 905) + estimator,
        Tab::Learn => pixels(445, 875),
        Tab::Why if scenario.cautious.is_some() => pixels(490, 830) + estimator,
        Tab::Why => pixels(340, 665) + estimator,
        Tab::Iterate => pixels(440, 830) + estimator,
        Tab::Model => pixels(540, 880),
    }
}

fn notes(Scenario { title, notes, .. }: &Scenario) -> FrameHeight {
    if notes.is_empty() {
        return NOTES.paragraphs(title);
    }
    // The title begins the first paragraph, and a button that leads back to the starting setup ends the last.
    NOTES.paragraphs(&[title, &**notes, &" ".repeat(WAY_BACK_LETTERS)].concat()) + BUTTON_ROW
}

/// At its tallest, which is once it is answered.
fn task(exercise: &Exercise) -> FrameHeight {
    let question = exercise.question.as_ref().map(|question| {
        let choices: FrameHeight = question.choices.iter().map(|choice| TEXT.paragraphs(choice) + BUTTON_ROW).sum();
        // A last line says whether the choice is right.
        TEXT.paragraphs(&question.text) + choices + TEXT.lines(1)
    });
    TEXT.lines(PREDICTION_LETTERS).when(exercise.predict)
        + TEXT.lines(CHALLENGE_LETTERS).when(exercise.challenge.is_some())
        + question.unwrap_or_default()
        + TEXT.paragraphs(&exercise.explanation)
}

impl Type {
    fn lines(&self, letters: usize) -> FrameHeight {
        let height = |on_a_line| self.line * letters.div_ceil(on_a_line) as u32;
        pixels(height(self.wide_letters), height(self.narrow_letters))
    }

    fn paragraphs(&self, text: &str) -> FrameHeight {
        let paragraphs = text.lines().take(MOST_LINES as usize);
        let FrameHeight { wide, narrow } = paragraphs.map(|line| self.lines(line.chars().count().max(1))).sum();
        pixels(wide.min(MOST_LINES * self.line), narrow.min(MOST_LINES * self.line))
    }
}

fn tallest(heights: impl Iterator<Item = FrameHeight>) -> FrameHeight {
    heights.fold(FrameHeight::default(), |most, next| pixels(most.wide.max(next.wide), most.narrow.max(next.narrow)))
}

impl Add for FrameHeight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        pixels(self.wide + other.wide, self.narrow + other.narrow)
    }
}

impl Sum for FrameHeight {
    fn sum<I: Iterator<Item = Self>>(heights: I) -> Self {
        heights.fold(Self::default(), Add::add)
    }
}
