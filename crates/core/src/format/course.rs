//! A course in a file. Each step has a whole scenario, or the changes to the last step's.

use super::json::{parse_nested, to_serde};
use super::read::read_step_scenario;
use super::strict::{Strict, object};
use super::values::from_text;
use super::write_scenario_compact;
use crate::error::{quoted, refusal};
use crate::limits::{self, Limit};
use crate::scenario::{Attempt, Changes, Course, CourseStep, Exercise, Name, Panel, Scenario, Tab};
use crate::{Problem, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::result::Result as SerdeResult;
use std::sync::Arc;

const BUILT_IN: &str = "built-in";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CourseKeys {
    title: Arc<str>,
    #[serde(deserialize_with = "Strict::read")]
    steps: Vec<StepKeys>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StepKeys {
    id: Option<Name>,
    title: Option<Arc<str>>,
    text: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario: Option<Changes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Changes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tab: Option<Tab>,
    #[serde(skip_serializing_if = "Option::is_none")]
    show: Option<Vec<Panel>>,
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    task: Option<Exercise>,
}

/// What the next step inherits: all but the title, the tab and the task.
fn setup(scenario: &Scenario) -> Scenario {
    Scenario::empty().with_setup_of(scenario)
}

impl StepKeys {
    fn new(step: &CourseStep, previous: Option<&CourseStep>) -> Self {
        let (own, Scenario { title, tab, exercise, .. }) = (setup(&step.scenario), &step.scenario);
        let previous = previous.map(|step| setup(&step.scenario)).filter(|previous| previous.world == own.world);
        Self {
            id: Some(step.id.clone()),
            title: Some(title.clone()),
            text: step.text.clone(),
            scenario: previous.is_none().then(|| Changes(write_scenario_compact(&own).into())),
            changes: previous.and_then(|previous| Changes::between(&previous, &own)),
            tab: (*tab != Tab::default()).then_some(*tab),
            show: (step.show != CourseStep::USUAL_PARTS).then(|| step.show.clone()),
            task: (*exercise != Exercise::default()).then(|| exercise.clone()),
        }
    }

    fn into_step(self, earlier: &[CourseStep]) -> Result<CourseStep> {
        let written = match (self.scenario, self.changes, earlier.last()) {
            (Some(_), Some(_), _) => return Err(refusal!(Ambiguous, "Give a “scenario” or “changes”, not both.")),
            (Some(whole), None, _) => read_step_scenario(&whole.0, None)?,
            (None, _, None) => return Err(refusal!(Missing, "The first step needs a “scenario”.")),
            (None, Some(changes), Some(last)) => read_step_scenario(&changes.0, Some(&setup(&last.scenario)))?,
            (None, None, Some(last)) => setup(&last.scenario),
        };
        let id = self.id.unwrap_or_else(|| (earlier.len() + 1).to_string().into());
        limits::check_name(&id)?;
        if earlier.iter().any(|step| step.id == id) {
            return Err(refusal!(Duplicate, "The id {} is given twice.", quoted(&id)));
        }
        limits::check_text(&self.text)?;
        let scenario = Scenario {
            title: self.title.unwrap_or(written.title),
            notes: "".into(),
            tab: self.tab.unwrap_or(written.tab),
            exercise: self.task.unwrap_or(written.exercise),
            attempt: Attempt::default(),
            ..written
        };
        Ok(CourseStep { id, text: self.text, show: self.show.unwrap_or(CourseStep::USUAL_PARTS.into()), scenario })
    }
}

/// Every step is checked here, so that nobody comes upon a faulty one in the middle of a lecture.
fn read_course(json: &str) -> Result<Arc<Course>> {
    if json.strip_prefix('"').and_then(|word| word.strip_suffix('"')) == Some(BUILT_IN) {
        return Ok(Course::built_in().clone());
    }
    let keys: CourseKeys = parse_nested(json)?;
    let (mut steps, mut checked) = (Vec::new(), None::<Problem>);
    for (number, step) in (1..).zip(keys.steps) {
        let in_step = |error: crate::Error| error.within(format_args!("Step {number}"));
        let step = step.into_step(&steps).map_err(in_step)?;
        let scenario = step.scenario.clone();
        let problem = match &checked {
            Some(last) => last.revise(scenario),
            None => Problem::new(scenario),
        };
        checked = Some(problem.map_err(in_step)?);
        steps.push(step);
    }
    if steps.is_empty() {
        return Err(refusal!(Missing, "A course needs “steps”, with at least one."));
    }
    Ok(Arc::new(Course { title: keys.title, steps }))
}

impl<'de> Strict<'de> for CourseKeys {
    fn read<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        object(deserializer)
    }
}

impl<'de> Strict<'de> for StepKeys {
    const LIMIT: Limit = limits::STEPS;

    fn read<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        object(deserializer)
    }
}

impl<'de> Strict<'de> for Arc<Course> {
    fn read<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(deserializer, read_course)
    }
}

impl Serialize for Course {
    fn serialize<S: Serializer>(&self, serializer: S) -> SerdeResult<S::Ok, S::Error> {
        if self == &**Self::built_in() {
            return serializer.serialize_str(BUILT_IN);
        }
        let previous = std::iter::once(None).chain(self.steps.iter().map(Some));
        let steps = self.steps.iter().zip(previous).map(|(step, previous)| StepKeys::new(step, previous)).collect();
        CourseKeys { title: self.title.clone(), steps }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        match <&RawValue>::deserialize(deserializer)?.get() {
            json if json.starts_with('{') => Ok(Self(json.into())),
            json => Err(to_serde(refusal!(Syntax, "Write keys of a scenario, in braces, not {}.", quoted(json)))),
        }
    }
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> SerdeResult<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
