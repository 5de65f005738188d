//! The numbers that a slider or a box can set.

use super::{Context, model};
use crate::typed::{self, whole};
use flippoint_core::model::{PairId, StateId};
use flippoint_core::scenario::{Estimator, Number, Scenario};
use flippoint_core::{Error, Result};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Discount,
    /// The parameter with this key, of a named world.
    Parameter(&'static str),
    /// The largest error in any action value.
    Magnitude,
    ActionError(PairId),
    Sweeps,
    Episodes,
    RolloutSeed,
    /// The estimator's error in one state's value.
    ValueError(StateId),
    Sigma,
    Trials,
    NoiseSeed,
    StepSize,
    Margin,
    /// How many steps of the proof are unrolled.
    ProofSteps,
    Learn(LearnSetting),
}

/// The numbers of the Learn tab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LearnSetting {
    Episodes,
    Runs,
    Checkpoints,
    MaxSteps,
    Seed,
    Alpha,
    Epsilon,
    Initial,
    /// The distance from the optimum that counts as settled.
    Within,
    /// The chosen run, from 1. Choosing one goes to its most harmful update.
    Run,
    /// The chosen update, from 1.
    Update,
}

impl LearnSetting {
    fn is_count(self) -> bool {
        !matches!(self, Self::Alpha | Self::Epsilon | Self::Initial | Self::Within)
    }

    fn set(self, Scenario { learning, learn, .. }: &mut Scenario, number: &Number) -> Result<()> {
        match self {
            Self::Episodes => learning.episodes = count(number)?,
            Self::Runs => learning.runs = count(number)?,
            Self::Checkpoints => learning.checkpoints = count(number)?,
            Self::MaxSteps => learning.max_steps = count(number)?,
            Self::Seed => learning.seed = whole(number)?,
            Self::Alpha => learning.alpha = number.clone(),
            Self::Epsilon => learning.epsilon = number.clone(),
            Self::Initial => learning.initial = number.clone(),
            Self::Within => learn.within = Some(number.clone()),
            Self::Run => (learn.run, learn.update) = (Some(count(number)?), None),
            Self::Update => learn.update = Some(count(number)?),
        }
        Ok(())
    }
}

impl Setting {
    /// Reads what was typed for this setting.
    ///
    /// # Errors
    /// If it is not a number of the right kind.
    pub fn read(self, text: &str) -> Result<Number> {
        match self {
            Self::Sweeps | Self::Episodes | Self::RolloutSeed | Self::Trials | Self::NoiseSeed | Self::ProofSteps => {
                typed::count(text)
            }
            Self::Learn(setting) if setting.is_count() => typed::count(text),
            _ => typed::number(text),
        }
    }

    pub(super) fn set(self, scenario: &Scenario, number: &Number, context: &Context) -> Result<Scenario> {
        let mut edited = scenario.clone();
        match self {
            Self::Discount => edited.gamma = number.clone(),
            Self::Parameter(key) => return model::set_parameter(scenario, key, number),
            Self::Magnitude if number.value() < 0.0 => return Err(Error::new("The magnitude cannot be negative.")),
            Self::Magnitude => return Ok(context.sliders()?.with_magnitude(number)),
            Self::ActionError(pair) => return Ok(context.sliders()?.with_error_at(pair, number)),
            Self::Sweeps | Self::Episodes | Self::RolloutSeed | Self::ValueError(_) => {
                if let Some(estimator) = &mut edited.estimator {
                    self.set_in_estimator(Arc::make_mut(estimator), number, context)?;
                }
            }
            Self::Sigma => edited.noise.sigma = Some(number.clone()),
            Self::Trials => edited.noise.trials = count(number)?,
            Self::NoiseSeed => edited.noise.seed = whole(number)?,
            Self::StepSize => Arc::make_mut(edited.cautious.get_or_insert_default()).alpha = number.clone(),
            Self::Margin => Arc::make_mut(edited.cautious.get_or_insert_default()).margin = number.clone(),
            Self::Learn(setting) => setting.set(&mut edited, number)?,
            Self::ProofSteps => edited.why.steps = count(number)?,
        }
        Ok(edited)
    }

    fn set_in_estimator(self, estimator: &mut Estimator, number: &Number, context: &Context) -> Result<()> {
        match (self, estimator) {
            (Self::Sweeps, Estimator::Sweeps { sweeps }) => *sweeps = count(number)?,
            (Self::Episodes, Estimator::Rollouts { episodes, .. }) => *episodes = count(number)?,
            (Self::RolloutSeed, Estimator::Rollouts { seed, .. }) => *seed = whole(number)?,
            (Self::ValueError(state), Estimator::Values { error }) => {
                error.insert(context.name(state)?.clone(), number.clone());
            }
            _ => {}
        }
        Ok(())
    }
}

/// A count too large to hold is still past its limit, which the scenario's check names.
fn count(number: &Number) -> Result<u32> {
    Ok(whole(number)?.try_into().unwrap_or(u32::MAX))
}
