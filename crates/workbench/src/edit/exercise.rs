//! Setting an exercise, and keeping it apart from the reader's attempt.

use super::without_sliders;
use flippoint_core::scenario::{Attempt, Exercise, Scenario};

/// `scenario` with another exercise. An answer goes with the part that it answered.
pub(super) fn with_exercise(scenario: &Scenario, exercise: &Exercise) -> Scenario {
    let (old, mut edited) = (&scenario.exercise, Scenario { exercise: exercise.clone(), ..scenario.clone() });
    if !exercise.is_set() || exercise.challenge.is_some() && old.challenge.is_none() {
        return as_the_task(&edited);
    }
    edited.attempt.guess.take_if(|_| !exercise.predict);
    edited.attempt.choice.take_if(|_| exercise.question != old.question);
    edited
}

/// Makes the screen the task. A challenge starts with no error, since the teacher's is likely to solve it.
pub(super) fn as_the_task(scenario: &Scenario) -> Scenario {
    let task = Scenario { attempt: Attempt::default(), ..scenario.clone() };
    if task.exercise.challenge.is_none() || task.scale.value() == 0.0 {
        task
    } else if task.exercise.predict || task.estimator.is_some() {
        // A prediction is about the error's direction, and an estimator has an error of its own.
        Scenario { scale: 0.into(), ..task }
    } else {
        without_sliders(&task)
    }
}

/// `edited`, with the way back to the task that was set in `before`, if one was.
pub(crate) fn as_an_attempt(before: &Scenario, edited: Scenario) -> Scenario {
    match before.exercise.is_set().then(|| before.as_set()) {
        Some(Ok(task)) => edited.attempting(&task),
        _ => edited,
    }
}
