//! How the reader's attempt does at the task as it was set.

use super::{Audit, Band, FirstFlip, Mark, Step};
use crate::readable::{just_above, tidy};
use crate::scenario::{Challenge, Goal, Named, Number, Scenario};
use serde::{Deserialize, Serialize};

/// How an attempt does at a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeMark {
    /// It reaches the goal within the magnitude allowed.
    Solved,
    /// It reaches the goal, with too large an error.
    TooLarge,
    /// It does not reach the goal.
    NotYet,
    /// The error is the task's own, so what it does is not the reader's doing.
    Untried,
    /// The model, the discount, the start, the reference or the tie rule is not the task's.
    Altered,
}

/// Whether a challenge can be solved. The number is the magnitude that its goal takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prospect {
    /// Some error within the limit does it.
    Solvable(f64),
    /// Only an error beyond the limit does it.
    TooTight(f64),
    /// No error does it.
    Impossible,
}

/// The marks for each part of an exercise. A part that is not set, or not answered, has none.
///
/// # Examples
/// ```
/// use flippoint_core::scenario::{Guess, Number};
/// use flippoint_core::{Problem, analysis::Audit, example, work::finish};
///
/// let mut scenario = example::scenario();
/// scenario.exercise.predict = true;
/// scenario.attempt.guess = Some(Guess::At(Number::parse("1/2")?));
/// assert!(finish(Audit::new(Problem::new(scenario)?).marks()).passes);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Whether every part that is set has been answered rightly.
    pub passes: bool,
    /// Whether the scenario no longer poses the task's problem.
    pub altered: bool,
    /// The guess against the first flip of the task as it was set.
    pub prediction: Option<Mark>,
    /// The reader's error against the challenge.
    pub challenge: Option<ChallengeMark>,
    /// Whether the question's right choice was made.
    pub question: Option<bool>,
}

impl Marks {
    /// For an attempt whose task is no valid scenario.
    fn of_no_task() -> Self {
        Self { altered: true, ..Self::default() }
    }
}

impl Scenario {
    /// Whether the reader has made the question's right choice, once they have made one.
    pub fn is_question_right(&self) -> Option<bool> {
        Some(self.exercise.question.as_ref()?.answer == self.attempt.choice?)
    }
}

impl Step {
    /// The mark for the challenge of `scenario`, whose step this must be, if it has one. `task` is the scenario
    /// [as it was set](Scenario::as_set).
    pub fn challenge_mark(&self, scenario: &Scenario, task: &Scenario) -> Option<ChallengeMark> {
        let challenge = scenario.exercise.challenge.as_ref()?;
        Some(if !scenario.poses_the_same_problem(task) {
            ChallengeMark::Altered
        } else if !self.reaches(challenge.goal) {
            ChallengeMark::NotYet
        } else if challenge.magnitude.as_ref().is_some_and(|limit| !self.is_within(limit.value())) {
            ChallengeMark::TooLarge
        } else if scenario.has_the_same_error(task) {
            ChallengeMark::Untried
        } else {
            ChallengeMark::Solved
        })
    }
}

impl Band {
    /// Whether `challenge` can be solved. Exactly at a threshold the estimates only tie, so that is too tight.
    pub fn prospect(&self, challenge: &Challenge) -> Prospect {
        match self.threshold(challenge.goal) {
            None => Prospect::Impossible,
            Some(least) if challenge.magnitude.as_ref().is_some_and(|most| most.value() <= tidy(least)) => {
                Prospect::TooTight(least)
            }
            Some(least) => Prospect::Solvable(least),
        }
    }

    /// A challenge to do the worst that can be done, with about a tenth more error than that takes.
    pub fn fair_challenge(&self) -> Option<Challenge> {
        let (goal, least) = Goal::BY_GRAVITY.into_iter().find_map(|goal| Some((goal, self.threshold(goal)?)))?;
        Some(Challenge { goal, magnitude: (least > 0.0).then(|| Number::clamped(just_above(1.09 * least))) })
    }
}

impl Audit {
    /// The first flip of the task as it was set, which is what a prediction is about.
    pub async fn flip_as_set(&self) -> Option<FirstFlip> {
        let task = self.related(self.problem.scenario().as_set().ok()?)?;
        task.step().await.first_flip(&task.curve(&mut |_, _| ()).await)
    }

    /// Marks the reader's attempt at the scenario's exercise.
    pub async fn marks(&self) -> Marks {
        let scenario = self.problem.scenario();
        let exercise = &scenario.exercise;
        let Ok(task) = scenario.as_set().and_then(|task| self.problem.revise(task)) else { return Marks::of_no_task() };
        let prediction = match scenario.attempt.guess.as_ref().filter(|_| exercise.predict) {
            Some(guess) => Some(Mark::of_guess(guess.magnitude(), self.flip_as_set().await.as_ref())),
            None => None,
        };
        let challenge = self.step().await.challenge_mark(scenario, task.scenario());
        let question = scenario.is_question_right();
        let passes = (!exercise.predict || prediction == Some(Mark::Right))
            && challenge.is_none_or(|mark| mark == ChallengeMark::Solved)
            && (exercise.question.is_none() || question == Some(true));
        Marks { passes, altered: !scenario.poses_the_same_problem(task.scenario()), prediction, challenge, question }
    }

    /// The marks for each step of the course that has a task, by its id.
    pub async fn course_marks(&self) -> Named<Marks> {
        let scenario = self.problem.scenario();
        let mut marks = Named::new();
        for (place, step) in scenario.course.iter().flat_map(|course| course.steps.iter().enumerate()) {
            if !step.scenario.exercise.is_set() {
                continue;
            }
            // The course has the task, whatever the reader has made of the copy on screen.
            let tried = Scenario { exercise: step.scenario.exercise.clone(), ..scenario.at_step(place) };
            let step_marks = match self.related(tried.attempting(&step.scenario)) {
                Some(audit) => audit.marks().await,
                None => Marks::of_no_task(),
            };
            marks.insert(step.id.clone(), step_marks);
        }
        marks
    }

    /// An audit of another scenario, if it is valid, that shares this one's stages where it can.
    fn related(&self, scenario: Scenario) -> Option<Self> {
        Some(Self::reusing(self.problem.revise(scenario).ok()?, [self]))
    }
}
