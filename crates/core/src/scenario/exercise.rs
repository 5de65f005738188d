//! What a teacher asks of the reader, and the reader's attempt at it.

use super::{Changes, Goal, Number, Scenario};
use crate::Result;
use crate::format::Strict;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a teacher asks of the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exercise {
    /// Hide the answer until the reader has guessed the flip point.
    pub predict: bool,
    /// An error for the reader to find.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    /// A question with choices.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    pub question: Option<Arc<Question>>,
    /// Markdown that is shown once the reader has finished.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub explanation: Arc<str>,
}

/// Reach `goal` with an error of magnitude at most `magnitude`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// What the error must bring about.
    pub goal: Goal,
    /// The largest magnitude allowed, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub magnitude: Option<Number>,
}

/// A question with one right choice. Its texts are Markdown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// What is asked.
    pub text: Arc<str>,
    /// What the reader may answer.
    #[serde(deserialize_with = "Strict::read")]
    pub choices: Vec<Arc<str>>,
    /// The right choice, counting from 1.
    #[serde(deserialize_with = "Strict::read")]
    pub answer: u32,
}

/// What the reader has done about the [`Exercise`]. Their error is the scenario's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    /// Their prediction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Guess>,
    /// Their answer to the question, counting from 1.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    pub choice: Option<u32>,
    /// The way back to the task as it was set, once they have changed anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Changes>,
}

/// A prediction of the first flip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Guess {
    /// No choice ever flips.
    Never,
    /// At this magnitude.
    #[serde(untagged)]
    At(Number),
}

impl Exercise {
    /// Whether anything is asked.
    pub fn is_set(&self) -> bool {
        self.predict || self.challenge.is_some() || self.question.is_some()
    }
}

impl Guess {
    /// The magnitude, which is infinite for "never".
    pub fn magnitude(&self) -> f64 {
        match self {
            Self::Never => f64::INFINITY,
            Self::At(magnitude) => magnitude.value(),
        }
    }
}

impl Scenario {
    /// The scenario as the teacher set it, with no attempt.
    ///
    /// # Errors
    /// If the attempt's way back to the task cannot be read.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{example, scenario::Scenario};
    ///
    /// let task = example::scenario();
    /// let tried = Scenario { scale: 3.into(), ..task.clone() }.attempting(&task);
    /// assert_eq!(tried.as_set()?, task);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn as_set(&self) -> Result<Self> {
        let task = self.attempt.task.as_ref().map_or_else(|| Ok(self.clone()), |task| task.apply(self))?;
        Ok(Self { attempt: Attempt::default(), ..self.with_setup_of(&task) })
    }

    /// The scenario as an attempt at `task`, which [`Scenario::as_set`] then gives back.
    #[must_use]
    pub fn attempting(mut self, task: &Self) -> Self {
        self.attempt.task = Changes::between(&self, &self.with_setup_of(task));
        self
    }

    /// Whether the two have the same true values and break ties alike, so that only their errors can differ.
    pub fn poses_the_same_problem(&self, other: &Self) -> bool {
        self.world == other.world
            && self.gamma.value() == other.gamma.value()
            && (&self.start, &self.reference, self.ties) == (&other.start, &other.reference, other.ties)
    }

    /// Whether this is an attempt at the course or the exercise of `handed_out`. Marks alone cannot tell, since they go by
    /// the attempt's own record of its task.
    pub fn has_task_of(&self, handed_out: &Self) -> bool {
        if self.course.is_some() || handed_out.course.is_some() {
            return self.course == handed_out.course;
        }
        let (Ok(own), Ok(task)) = (self.as_set(), handed_out.as_set()) else { return false };
        own.exercise == task.exercise && own.poses_the_same_problem(&task) && own.has_the_same_error(&task)
    }

    /// Whether the two have the same estimator, perturbation and scale.
    pub fn has_the_same_error(&self, other: &Self) -> bool {
        (&self.estimator, &self.perturbation, &self.scale) == (&other.estimator, &other.perturbation, &other.scale)
    }
}
