//! Everything that a reader can change in a scenario. Each edit changes only what it names.

mod course;
mod exercise;
pub(crate) mod model;
mod setting;
mod sliders;

pub use course::CourseEdit;
pub(crate) use exercise::as_an_attempt;
pub use model::{GridRule, ModelEdit, start_shares};
pub use setting::{LearnSetting, Setting};
pub use sliders::Sliders;

use crate::state::State;
use flippoint_core::analysis::Step;
use flippoint_core::model::{Choice, StateId};
use flippoint_core::scenario::{
    Agent, Estimator, Exercise, Guess, Learn, Name, NewPolicy, Number, Reference, Scenario, TieRule,
};
use flippoint_core::{Error, Result};
use std::mem::Discriminant;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(Setting, Number),
    Model(ModelEdit),
    Title(String),
    Notes(Arc<str>),
    Reference(Reference),
    ReferenceAt(StateId, Choice),
    Ties(TieRule),
    /// Takes the estimates from here alone, so the sliders go back to rest. `None` is exact values.
    Estimator(Option<Estimator>),
    /// One state's features. The other states' lists are filled with zeros to the same length.
    Features(StateId, Vec<Number>),
    /// Takes the tables of estimates, and the settings that go with them, from this scenario of the same model.
    Tables(Box<Scenario>),
    /// Leaves the estimator's own error as the whole error.
    ClearSliders,
    /// Puts a new random error on the sliders.
    RandomError,
    /// Puts the error of the next noisy trial on the sliders.
    NextDraw,
    /// Puts the error of this noisy trial on the sliders.
    Draw(u32),
    /// The states that may move in a cautious step. `None` is all of them.
    Movable(Option<Vec<Name>>),
    NewPolicy(NewPolicy),
    FreshNoise(bool),
    SwitchOnTies(bool),
    /// Whose runs the Learn tab shows. `None` is the scenario's own checkpoints.
    Agent(Option<Agent>),
    Learn(Learn),
    Exercise(Exercise),
    /// Makes the screen the exercise's task, in place of an attempt at it.
    SetTask,
    /// Answers a prediction.
    Guess(Guess),
    /// Answers a question, counting from 1.
    Choose(u32),
    Course(CourseEdit),
    /// Puts the error back as it was at the start, and the settings too if the model is the same.
    Reset,
    /// Puts back the whole setup that the notes, the task or the step were written for.
    BackToStart,
}

/// Tells one gesture from the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Number(Setting),
    Other(Discriminant<Edit>),
}

/// What an edit may need beside the scenario.
pub(crate) struct Context<'a> {
    pub state: &'a State,
    /// Counts the random errors and draws so far, so that each is new.
    pub draws: u32,
}

impl Context<'_> {
    fn sliders(&self) -> Result<Sliders<'_>> {
        self.check_whole()?;
        self.state.sliders().ok_or_else(still_computing)
    }

    /// The latest step, if its reference is the present one.
    fn step(&self) -> Result<&Step> {
        self.check_whole()?;
        self.state.step_on_present_reference().ok_or_else(still_computing)
    }

    fn name(&self, state: StateId) -> Result<&Name> {
        self.check_whole().map(|()| self.state.model().name(state))
    }

    /// An index is about the last valid model, which a half-finished one may no longer match.
    fn check_whole(&self) -> Result<()> {
        self.state.fault.as_ref().map_or(Ok(()), |_| Err(Error::new("Finish the model first.")))
    }
}

fn still_computing() -> Error {
    Error::new("That needs the estimates, which are still being computed.")
}

impl Edit {
    pub(crate) fn control(&self) -> Control {
        match self {
            Self::Set(setting, _) => Control::Number(*setting),
            other => Control::Other(std::mem::discriminant(other)),
        }
    }

    /// Whether the edit may leave the scenario half-finished. Any other is refused if it would.
    pub(crate) fn is_of_model(&self) -> bool {
        matches!(self, Self::Model(edit) if !matches!(edit, ModelEdit::SetRule(..)))
    }

    /// Whether each move of a gesture is applied to the scenario from before it. A world that shrinks drops entries, and
    /// they must come back if the same drag, or the next digit, makes it grow again.
    pub(crate) fn replaces_last_move(&self) -> bool {
        matches!(self, Self::Set(Setting::Parameter(_), _))
    }

    pub(crate) fn apply(&self, scenario: &Scenario, context: &Context) -> Result<Scenario> {
        let edited = self.edited(scenario, context)?;
        let is_teachers = matches!(self, Self::Exercise(_) | Self::SetTask | Self::Course(_));
        Ok(if is_teachers { edited } else { as_an_attempt(scenario, edited) })
    }

    fn edited(&self, scenario: &Scenario, context: &Context) -> Result<Scenario> {
        let mut edited = scenario.clone();
        match self {
            Self::Set(setting, number) => return setting.set(scenario, number, context),
            Self::Model(edit) => return edit.apply(scenario),
            Self::Title(title) => edited.title = title.as_str().into(),
            Self::Notes(notes) => edited.notes = notes.clone(),
            Self::Reference(reference) => edited.reference = reference.clone(),
            Self::ReferenceAt(state, choice) => {
                let mut policy = context.step()?.reference().policy.clone();
                policy[*state] = choice.clone();
                edited.reference = with_choice_at(scenario, context, *state, &policy);
            }
            Self::Ties(rule) => edited.ties = *rule,
            Self::Estimator(estimator) => return Ok(scenario.with_estimator(estimator.clone())),
            Self::Features(state, numbers) => set_features(&mut edited, context.name(*state)?, numbers),
            Self::Tables(opened) => {
                context.check_whole()?;
                let Scenario { estimator, runs, perturbation, scale, ties, reference, tab, learn, .. } =
                    (**opened).clone();
                return Ok(Scenario { estimator, runs, perturbation, scale, ties, reference, tab, learn, ..edited });
            }
            Self::ClearSliders => return Ok(without_sliders(scenario)),
            Self::RandomError => {
                let size = flippoint_core::readable::round_up(context.step()?.baseline.natural_error());
                return Ok(context.sliders()?.with_random_errors(u64::from(context.draws) + 1, size));
            }
            Self::NextDraw => return Self::Draw(context.draws).edited(scenario, context),
            Self::Draw(trial) => {
                let (noise, baseline) = (&scenario.noise, &context.step()?.baseline);
                let errors = baseline.drawn_errors(context.state.model(), noise.sigma(), noise.seed, *trial);
                return Ok(context.sliders()?.with_errors(&errors));
            }
            Self::Movable(only) => Arc::make_mut(edited.cautious.get_or_insert_default()).only = only.clone(),
            Self::NewPolicy(policy) => edited.why.policy = Some(*policy),
            Self::FreshNoise(on) => edited.iterate.fresh_noise = *on,
            Self::SwitchOnTies(on) => edited.iterate.switch_on_ties = *on,
            Self::Agent(agent) => {
                edited.learning.agent = agent.unwrap_or(scenario.learning.agent);
                edited.learn.train = agent.is_some() && !scenario.runs.is_empty();
            }
            Self::Learn(learn) => edited.learn = learn.clone(),
            Self::Exercise(exercise) => return Ok(exercise::with_exercise(scenario, exercise)),
            Self::SetTask => return Ok(exercise::as_the_task(scenario)),
            Self::Guess(guess) => edited.attempt.guess = Some(guess.clone()),
            Self::Choose(choice) => edited.attempt.choice = Some(*choice),
            Self::Course(edit) => return context.check_whole().and_then(|()| edit.apply(scenario)),
            Self::Reset => return Ok(reset(scenario, context)),
            Self::BackToStart => return Ok(scenario.with_setup_of(&context.state.start)),
        }
        Ok(edited)
    }
}

/// A reference that is written out keeps the other states' numbers as they were typed.
fn with_choice_at(
    scenario: &Scenario,
    context: &Context,
    state: StateId,
    policy: &flippoint_core::model::Policy,
) -> Reference {
    let model = context.state.model();
    match &scenario.reference {
        Reference::Given(picks) => {
            let mut picks = (**picks).clone();
            picks.insert(model.name(state).clone(), policy[state].named(model));
            Reference::Given(Arc::new(picks))
        }
        Reference::Uniform | Reference::Optimal => model.reference_of(policy),
    }
}

fn set_features(scenario: &mut Scenario, state: &Name, numbers: &[Number]) {
    if let Some(Estimator::Features { features }) = scenario.estimator.as_mut().map(Arc::make_mut) {
        features.insert(state.clone(), numbers.to_vec());
        let last_used = features.values().filter_map(|row| row.iter().rposition(|number| number.value() != 0.0)).max();
        for row in features.values_mut() {
            row.resize(last_used.map_or(1, |last| last + 1), 0.into());
        }
    }
}

fn without_sliders(scenario: &Scenario) -> Scenario {
    Scenario { perturbation: Arc::default(), scale: 1.into(), ..scenario.clone() }
}

fn reset(scenario: &Scenario, context: &Context) -> Scenario {
    let is_set_by_teacher = scenario.course.is_some() || scenario.exercise.is_set();
    let first = if is_set_by_teacher { &context.state.start } else { &context.state.opened };
    if scenario.world != first.world {
        return without_sliders(scenario);
    }
    let Scenario { positions, start, runs, .. } = scenario.clone();
    Scenario { positions, start, runs, ..scenario.with_setup_of(first) }
}
