//! Going through a course, and writing one. An author always works on the step that is on screen.

use super::exercise::{as_the_task, with_exercise};
use crate::lessons::without_spoilers;
use flippoint_core::scenario::{Attempt, Course, CourseStep, Exercise, Name, Panel, Progress, Scenario};
use flippoint_core::{Error, Result, limits};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum CourseEdit {
    /// Goes to the step at this place.
    GoTo(usize),
    /// Shows the whole app in place of the step, or the step again.
    Explore(bool),
    /// Starts a course whose first step is the screen, in place of any other.
    Begin,
    /// Starts a course as a copy of the built-in one.
    CopyBuiltIn,
    /// Adds the screen as a step after the present one.
    AddScreen,
    /// Gives the present step the screen as it is now.
    KeepScreen,
    Title(String),
    StepTitle(String),
    Text(Arc<str>),
    Show(Vec<Panel>),
    Task(Exercise),
    /// Moves the present step to this place.
    MoveTo(usize),
    /// Deletes the present step, and with the last one the course.
    DeleteStep,
}

impl CourseEdit {
    pub(super) fn apply(&self, scenario: &Scenario) -> Result<Scenario> {
        match self {
            Self::GoTo(place) => return Ok(scenario.at_step(*place)),
            Self::Explore(exploring) => {
                let progress = Progress { exploring: *exploring, ..scenario.progress.clone() };
                return Ok(Scenario { progress, ..scenario.clone() });
            }
            Self::Begin => {
                let steps = vec![step_from(scenario, &[])];
                return Ok(for_its_author(Course { title: "My course".into(), steps }));
            }
            Self::CopyBuiltIn => {
                let Course { title, steps } = &**Course::built_in();
                return Ok(for_its_author(Course { title: format!("{title} (copy)").into(), steps: steps.clone() }));
            }
            _ => {}
        }
        let (Some(course), Some(place)) = (&scenario.course, scenario.step_number()) else {
            return Err(Error::new("There is no course to change."));
        };
        let (mut course, mut screen) = (Course::clone(course), scenario.clone());
        // Until now the step may have been known only as the first.
        screen.progress.step = Some(course.steps[place].id.clone());
        let step = &mut course.steps[place];
        match self {
            Self::Title(title) => course.title = title.as_str().into(),
            Self::StepTitle(title) => {
                step.scenario.title = title.as_str().into();
                screen.title = step.scenario.title.clone();
            }
            Self::Text(text) => step.text = limits::check_text(text).map(|()| text.clone())?,
            Self::Show(parts) => step.show = parts.clone(),
            Self::Task(task) => {
                step.scenario = with_exercise(&step.scenario, task);
                screen = with_exercise(&screen, task);
                if task.is_set() {
                    screen = screen.attempting(&step.scenario);
                }
            }
            Self::KeepScreen => {
                let kept = Scenario { title: step.scenario.title.clone(), notes: "".into(), ..screen.without_course() };
                step.scenario = as_the_task(&kept);
                return Ok(afresh_at(course, place, &screen.progress));
            }
            Self::AddScreen => {
                limits::STEPS.check(course.steps.len() + 1)?;
                course.steps.insert(place + 1, step_from(scenario, &course.steps));
                return Ok(afresh_at(course, place + 1, &screen.progress));
            }
            Self::MoveTo(target) => {
                let step = course.steps.remove(place);
                course.steps.insert(course.steps.len().min(*target), step);
            }
            Self::DeleteStep if course.steps.len() == 1 => return Ok(scenario.without_course()),
            Self::DeleteStep => {
                course.steps.remove(place);
                return Ok(afresh_at(course, place.saturating_sub(1), &screen.progress));
            }
            Self::GoTo(_) | Self::Explore(_) | Self::Begin | Self::CopyBuiltIn => unreachable!("handled above"),
        }
        Ok(Scenario { course: Some(Arc::new(course)), ..screen })
    }
}

fn for_its_author(course: Course) -> Scenario {
    afresh_at(course, 0, &Progress { exploring: true, ..Progress::default() })
}

/// The step at `place` as the course has it. Work on the other steps is kept.
fn afresh_at(course: Course, place: usize, progress: &Progress) -> Scenario {
    let mut work = progress.work.clone();
    Arc::make_mut(&mut work).retain(|id, _| course.find(id).is_some_and(|other| other != place));
    let opening = Arc::new(course).opening_at(place);
    let progress = Progress { step: opening.progress.step.clone(), exploring: progress.exploring, work };
    Scenario { progress, ..opening }
}

/// The screen as a step. It takes neither its title nor its task from the step that it was reached from.
fn step_from(screen: &Scenario, others: &[CourseStep]) -> CourseStep {
    let reached_from = screen.step().map(|step| &step.scenario);
    let mut scenario = if reached_from.is_some_and(|step| step.exercise == screen.exercise) {
        Scenario { exercise: Exercise::default(), attempt: Attempt::default(), ..screen.without_course() }
    } else {
        as_the_task(&screen.without_course())
    };
    if scenario.title.is_empty() || reached_from.is_some_and(|step| step.title == screen.title) {
        scenario.title = "New step".into();
    }
    // A lesson's notes are about the whole app, and give away whatever task the step may get.
    let text = without_spoilers(&std::mem::take(&mut scenario.notes))
        .chars()
        .take(limits::TEXT.most)
        .collect::<String>()
        .into();
    let mut ids = (1..).map(|number: u32| Name::from(number.to_string()));
    let id = ids.find(|id| others.iter().all(|step| step.id != *id)).expect("there are more numbers than steps");
    CourseStep { id, text, show: CourseStep::USUAL_PARTS.into(), scenario }
}
