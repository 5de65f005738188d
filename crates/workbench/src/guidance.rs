//! What a course, an exercise and a scenario's notes make of the screen.

use crate::lessons::{LESSONS, without_spoilers};
use crate::queries;
use crate::readable::{figure, short};
use crate::state::State;
use flippoint_core::analysis::{ChallengeMark, Step};
use flippoint_core::model::Discount;
use flippoint_core::scenario::{CourseStep, Panel, Scenario, worlds};
use std::mem::discriminant;
use std::sync::Arc;

type Quote = fn(&Scenario, &Step) -> Option<f64>;

/// What a step's text can quote, as `{{name}}`.
pub const LIVE_VALUES: [(&str, Quote); 10] = [
    ("reference", |_, step| Some(step.reference().start.value)),
    ("exact", |_, step| Some(step.exact.start.value)),
    ("noisy", |_, step| Some(step.noisy.start.value)),
    ("optimal", |_, step| step.optimal.map(|optimal| optimal.value)),
    ("cautious", |_, step| Some(step.cautious.as_ref().unwrap_or(&step.noisy).start.value)),
    ("believed", |_, step| Some(step.believed)),
    ("magnitude", |_, step| Some(step.magnitude())),
    ("bound", |scenario, step| Some(step.bound().at(Discount::new(&scenario.gamma).ok()?))),
    ("gamma", |scenario, _| Some(scenario.gamma.value())),
    ("sigma", |scenario, _| Some(scenario.noise.sigma())),
];

impl State {
    /// The step of a course that the reader is on, unless they are exploring.
    pub fn guiding_step(&self) -> Option<&CourseStep> {
        self.scenario.step().filter(|_| !self.scenario.progress.exploring)
    }

    /// Whether the reader is on a step of a course. The parts that it [shows](Self::shows) are then in plain view.
    pub fn is_guided(&self) -> bool {
        self.guiding_step().is_some()
    }

    /// Whether this part of the page is offered.
    pub fn shows(&self, panel: Panel) -> bool {
        self.view.shows(panel)
            && self.guiding_step().is_none_or(|step| panel == Panel::Header || step.show.contains(&panel))
    }

    /// Whether a prediction is still to be made.
    pub fn is_concealed(&self) -> bool {
        self.scenario.exercise.predict && self.scenario.attempt.guess.is_none()
    }

    /// How the latest step does at the challenge, if there is both.
    pub fn challenge_mark(&self) -> Option<ChallengeMark> {
        self.answers.latest::<queries::Step>()?.0.challenge_mark(self.problem.scenario(), &self.start)
    }

    /// Whether a challenge is still unsolved, so that no label or threshold may say how much error anything takes.
    pub fn hides_answers(&self) -> bool {
        self.scenario.exercise.challenge.is_some() && self.challenge_mark() != Some(ChallengeMark::Solved)
    }

    /// Whether the reader has changed more of the task than its error.
    pub fn is_task_altered(&self) -> bool {
        self.scenario.exercise.is_set() && !self.scenario.poses_the_same_problem(&self.start)
    }

    /// Whether any prediction has been made, any challenge solved and any question answered rightly.
    pub fn is_task_done(&self) -> bool {
        let is_asking = self.scenario.exercise.question.is_some() && self.scenario.is_question_right() != Some(true);
        !(self.is_concealed() || self.hides_answers() || is_asking)
    }

    /// The notes, without what a lesson's would give away of an open prediction or challenge.
    pub fn shown_notes(&self) -> Arc<str> {
        let notes = &self.scenario.notes;
        if self.is_concealed() || self.hides_answers() { without_spoilers(notes) } else { notes.clone() }
    }

    /// The notes for a file: those that are shown, or all of them if they are their author's own work.
    pub fn notes_to_save(&self) -> Arc<str> {
        let notes = &self.scenario.notes;
        if self.is_author() && lesson_with_notes(notes).is_none() { notes.clone() } else { self.shown_notes() }
    }

    /// Whether the reader set the exercise or wrote the course, rather than being given it.
    pub fn is_author(&self) -> bool {
        match self.scenario.step() {
            Some(step) => {
                self.scenario.course != self.opened.course || self.scenario.exercise != step.scenario.exercise
            }
            None => self.scenario.exercise != self.opened.exercise,
        }
    }

    /// Whether the screen is anything but the step, the task or the scenario as it started.
    pub fn has_left_start(&self) -> bool {
        self.scenario.with_setup_of(&self.start) != self.scenario
    }

    /// Whether the step's text, or the notes, may no longer be true of the screen.
    pub fn is_text_outdated(&self) -> bool {
        let (now, start) = (&self.scenario, &*self.start);
        let is_challenge = now.exercise.challenge.is_some();
        // Text that sets a task, or quotes live values, is written for the sliders to be moved.
        let expects_moves = match now.step() {
            Some(step) => now.exercise.is_set() || step.text.contains("{{"),
            None if now.notes.is_empty() || now.notes != start.notes || worlds::has_notes_on_rules(now) => {
                return false;
            }
            None => is_challenge,
        };
        let kind = |scenario: &Scenario| scenario.estimator.as_deref().map(discriminant);
        let is_same = if expects_moves {
            kind(now) == kind(start) && (is_challenge || now.perturbation == start.perturbation)
        } else {
            now.has_the_same_error(start)
                && (&now.cautious, now.iterate, &now.learning) == (&start.cautious, start.iterate, &start.learning)
        };
        !(is_same && now.poses_the_same_problem(start))
    }

    /// The present value of one of [`LIVE_VALUES`], as text.
    pub fn live_value(&self, name: &str) -> Option<String> {
        let (_, quote) = LIVE_VALUES.iter().find(|(known, _)| *known == name)?;
        let step = self.answer(&queries::Step).value.filter(|_| !self.is_concealed());
        let value = step.and_then(|step| quote(self.problem.scenario(), &step));
        Some(
            value.map_or(
                "…".into(),
                |value| if name == "magnitude" { figure(&self.problem, value) } else { short(value) },
            ),
        )
    }
}

/// The setup that the words on screen were written for: the course's step, the task as it was set, the lesson whose
/// notes these are, or else the scenario as it was `opened`.
pub(crate) fn starting_setup(scenario: &Scenario, opened: &Scenario) -> Scenario {
    if let Some(step) = scenario.step().filter(|step| step.scenario.exercise == scenario.exercise) {
        step.scenario.clone()
    } else if scenario.exercise.is_set() {
        scenario.as_set().unwrap_or_else(|_| Scenario::empty())
    } else {
        lesson_with_notes(&scenario.notes).unwrap_or(opened).clone()
    }
}

fn lesson_with_notes(notes: &Arc<str>) -> Option<&'static Scenario> {
    LESSONS.iter().map(|lesson| &lesson.scenario).find(|lesson| lesson.notes == *notes)
}
