//! A scenario that has been checked, with its names turned into indices.

use crate::analysis::estimators::{CheckedEstimator, Table};
use crate::error::{quoted, refusal};
use crate::model::{ByPair, ByState, Choice, Discount, Mdp, Model, Policy, StateId, checked_total};
use crate::proof::Figures;
use crate::scenario::{Cautious, Estimator, Learning, Number, Pick, Question, Reference, Run, Scenario, TieRule};
use crate::{Error, Result, limits, solve};
use std::sync::{Arc, OnceLock};

/// A valid scenario. Every analysis of it succeeds.
///
/// # Examples
/// ```
/// use flippoint_core::{Problem, example, scenario::Scenario};
///
/// assert_eq!(Problem::new(example::scenario())?.model().pair_count(), 2);
/// assert!(Problem::new(Scenario { gamma: 2.into(), ..example::scenario() }).is_err());
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    scenario: Scenario,
    mdp: Mdp,
    /// `None` is the optimal policy, which takes a solve to find.
    pub(crate) reference: Option<Arc<Policy>>,
    /// The perturbation of each pair.
    pub(crate) shifts: Arc<ByPair<f64>>,
    pub(crate) estimator: Arc<CheckedEstimator>,
    /// Whether each state may move in a cautious step.
    pub(crate) movable: Arc<ByState<bool>>,
    pub(crate) runs: Arc<[Table]>,
    pub(crate) figures: OnceLock<Figures>,
    pub(crate) chances: Arc<OnceLock<Figures>>,
}

impl Problem {
    /// Checks `scenario`.
    ///
    /// # Errors
    /// Names the first rule or limit that the scenario breaks.
    pub fn new(scenario: Scenario) -> Result<Self> {
        Self::check(scenario, None)
    }

    /// Checks an edited scenario, at the cost of only the parts that differ from this one.
    ///
    /// # Errors
    /// As for [`Problem::new`].
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{example, scenario::Scenario};
    ///
    /// let problem = example::problem();
    /// let edited = problem.revise(Scenario { scale: 3.into(), ..problem.scenario().clone() })?;
    /// assert!(std::ptr::eq(problem.model(), edited.model()));
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn revise(&self, mut scenario: Scenario) -> Result<Self> {
        let same_world = self.scenario.world == scenario.world;
        if same_world {
            // Sharing it makes every later comparison one of pointers.
            scenario.world = self.scenario.world.clone();
        }
        Self::check(scenario, same_world.then_some(self))
    }

    /// The scenario, as it was given.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The model with its discount and start.
    pub fn mdp(&self) -> &Mdp {
        &self.mdp
    }

    /// The states, actions and outcomes.
    pub fn model(&self) -> &Model {
        &self.mdp.model
    }

    /// The perturbation of each pair, before scaling.
    pub fn shifts(&self) -> &ByPair<f64> {
        &self.shifts
    }

    /// Whether each state may move in a cautious step.
    pub fn movable(&self) -> &ByState<bool> {
        &self.movable
    }

    /// The scenario with `errors`, by pair, as its whole error.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{Problem, analysis::Audit, example};
    ///
    /// let scenario = example::problem().with_errors(&vec![0.25, 0.0].into());
    /// assert_eq!(Audit::new(Problem::new(scenario)?).blocking().step().magnitude(), 0.25);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn with_errors(&self, errors: &ByPair<f64>) -> Scenario {
        // Values can pass the limit on numbers although no reward does. The scale then carries the excess.
        let scale =
            if errors.iter().any(|error| error.abs() > limits::NUMBER_SIZE) { limits::NUMBER_SIZE } else { 1.0 };
        let shifts: ByPair<f64> = errors.iter().map(|error| error / scale).collect();
        let perturbation = Arc::new(self.model().by_action(&shifts));
        Scenario { perturbation, scale: Number::clamped(scale), ..self.scenario.with_estimator(None) }
    }

    /// The scenario with its estimates taken from the last of `runs`, which are all kept if there are several.
    ///
    /// An agent never acts in a state that it cannot reach, so its table says nothing there and the state is left out.
    /// Nor does it know the reference, so the tie rule "keep" becomes "first", as in its own `argmax`.
    pub fn with_tables(&self, mut runs: Vec<Run>) -> Scenario {
        let reachable = self.mdp.reachable();
        let is_out_of_reach = |name: &str| self.model().find_state(name).is_ok_and(|state| !reachable[state]);
        // Only a table that changes is copied, since there may be thousands.
        for run in runs.iter_mut().filter(|run| run.q.keys().any(|name| is_out_of_reach(name))) {
            Arc::make_mut(&mut run.q).retain(|name, _| !is_out_of_reach(name));
        }
        let last = runs.last().map(|run| Estimator::Table { q: run.q.clone() });
        Scenario {
            runs: Arc::new(if runs.len() > 1 { runs } else { Vec::new() }),
            ties: if self.scenario.ties == TieRule::Keep { TieRule::First } else { self.scenario.ties },
            ..self.scenario.with_estimator(last)
        }
    }

    /// Why the discount could not be 1 with this reference, if it could not.
    pub fn obstacle_at_one(&self) -> Option<Error> {
        solve::check_finite_at_one(self.model(), self.reference.as_deref()).err()
    }

    /// Whether the two have the same model, discount and start, even if each was checked on its own.
    pub(crate) fn has_same_mdp(&self, other: &Self) -> bool {
        let own = &self.mdp;
        let others = &other.mdp;
        own.discount == others.discount
            && own.start == others.start
            && (Arc::ptr_eq(&own.model, &others.model) || self.scenario.world == other.scenario.world)
    }

    /// `earlier` must have the same world. Each part that is as it was there is taken from there.
    fn check(scenario: Scenario, earlier: Option<&Self>) -> Result<Self> {
        check_ranges(&scenario)?;
        let discount = Discount::new(&scenario.gamma)?;
        let model = match earlier {
            Some(earlier) => earlier.mdp.model.clone(),
            None => Arc::new(Model::new(&scenario.world)?),
        };
        let start = match earlier {
            Some(earlier) if earlier.scenario.start == scenario.start => earlier.mdp.start.clone(),
            _ => start(&model, &scenario).map_err(in_key("start"))?.into(),
        };
        let reference = match earlier {
            Some(earlier) if earlier.scenario.reference == scenario.reference => earlier.reference.clone(),
            _ => reference(&model, &scenario.reference).map_err(in_key("reference"))?.map(Arc::new),
        };
        let shifts = match earlier {
            Some(earlier) if earlier.scenario.perturbation == scenario.perturbation => earlier.shifts.clone(),
            _ => model.by_pair(&scenario.perturbation).map_err(in_key("perturbation"))?.into(),
        };
        let estimator = match earlier {
            Some(earlier) if earlier.scenario.estimator == scenario.estimator => earlier.estimator.clone(),
            _ => CheckedEstimator::new(&model, scenario.estimator.as_deref()).map_err(in_key("estimator"))?.into(),
        };
        let movable = match earlier {
            Some(earlier) if earlier.scenario.cautious == scenario.cautious => earlier.movable.clone(),
            _ => movable(&model, scenario.cautious.as_deref()).map_err(in_key("cautious"))?.into(),
        };
        let runs = match earlier {
            Some(earlier) if earlier.scenario.runs == scenario.runs => earlier.runs.clone(),
            _ => tables(&model, &scenario.runs).map_err(in_key("runs"))?,
        };
        let known_finite = earlier
            .is_some_and(|earlier| earlier.mdp.discount.is_one() && earlier.scenario.reference == scenario.reference);
        if discount.is_one() && !known_finite {
            solve::check_finite_at_one(&model, reference.as_deref())?;
        }
        let same_start = earlier.filter(|earlier| earlier.scenario.start == scenario.start);
        let chances = same_start.map(|earlier| earlier.chances.clone()).unwrap_or_default();
        let mdp = Mdp { model, discount, start };
        Ok(Self { scenario, mdp, reference, shifts, estimator, movable, runs, figures: OnceLock::new(), chances })
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.scenario == other.scenario
    }
}

/// Says under which key of the scenario an error lies.
fn in_key(key: &str) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("In “{key}”"))
}

fn check_ranges(scenario: &Scenario) -> Result<()> {
    let not_negative = |key: &str, number: &Number| {
        if number.value() < 0.0 {
            Err(refusal!(OutOfRange, "The {key} cannot be negative, and it is {number}."))
        } else {
            Ok(())
        }
    };
    not_negative("scale", &scenario.scale)?;
    if let Some(sigma) = &scenario.noise.sigma {
        not_negative("noise's sigma", sigma)?;
    }
    limits::TRIALS.check(scenario.noise.trials as usize)?;
    limits::TABLES.check(scenario.runs.len())?;
    if scenario.noise.trials == 0 {
        return Err(refusal!(OutOfRange, "The number of trials must be at least 1."));
    }
    if let Some(magnitude) = scenario.exercise.challenge.as_ref().and_then(|challenge| challenge.magnitude.as_ref()) {
        not_negative("challenge's magnitude", magnitude)?;
    }
    check_learning(&scenario.learning).map_err(in_key("learning"))?;
    if let Some(within) = &scenario.learn.within {
        not_negative("distance from the optimum", within)?;
    }
    limits::check_text(&scenario.exercise.explanation)?;
    if let Some(question) = &scenario.exercise.question {
        check_question(question)?;
    }
    let Some(cautious) = &scenario.cautious else { return Ok(()) };
    if !(0.0..=1.0).contains(&cautious.alpha.value()) {
        return Err(refusal!(OutOfRange, "The step size alpha must be from 0 to 1, not {}.", cautious.alpha));
    }
    not_negative("margin", &cautious.margin)
}

fn check_learning(learning: &Learning) -> Result<()> {
    let &Learning { episodes, runs, checkpoints, max_steps, .. } = learning;
    for (key, count) in [("episodes", episodes), ("runs", runs), ("checkpoints", checkpoints), ("max_steps", max_steps)]
    {
        if count == 0 {
            return Err(refusal!(OutOfRange, "The number of {key} must be at least 1."));
        }
    }
    for (key, share) in [("step size alpha", &learning.alpha), ("exploration epsilon", &learning.epsilon)] {
        if !(0.0..=1.0).contains(&share.value()) {
            return Err(refusal!(OutOfRange, "The {key} must be from 0 to 1, not {share}."));
        }
    }
    limits::EPISODES.check(episodes as usize)?;
    limits::RUNS.check(runs as usize)?;
    limits::EPISODE_STEPS.check(max_steps as usize)?;
    limits::CHECKPOINTS.check((runs as usize).saturating_mul(checkpoints as usize))?;
    limits::TRAINING.check((f64::from(runs) * f64::from(episodes) * f64::from(max_steps) / 1e6).ceil() as usize)
}

fn check_question(Question { text, choices, answer }: &Question) -> Result<()> {
    limits::CHOICES.check(choices.len())?;
    choices.iter().chain([text]).try_for_each(|text| limits::check_text(text))?;
    if (1..=choices.len()).contains(&(*answer as usize)) {
        Ok(())
    } else {
        Err(refusal!(OutOfRange, "The question's answer must be the number of a choice, from 1 to {}.", choices.len()))
    }
}

/// The indices that `find` gives to a pick's names, with probabilities that sum to 1.
fn shares<I>(pick: &Pick, find: impl Fn(&str) -> Result<I>) -> Result<Vec<(I, f64)>> {
    match pick {
        Pick::One(name) => Ok(vec![(find(name)?, 1.0)]),
        Pick::Mix(shares) => {
            let total = checked_total(shares.values().map(Number::value))?;
            shares.iter().map(|(name, share)| Ok((find(name)?, share.value() / total))).collect()
        }
    }
}

fn start(model: &Model, scenario: &Scenario) -> Result<Vec<(StateId, f64)>> {
    let mut start = match &scenario.start {
        Some(pick) => shares(pick, |name| model.find(name).map_or_else(|| model.find_state(name), Ok))?,
        None => {
            let names = scenario.world.start();
            let share = 1.0 / names.len() as f64;
            names.iter().map(|name| Ok((model.find_state(name)?, share))).collect::<Result<_>>()?
        }
    };
    start.retain(|&(state, share)| !model.is_terminal(state) && share > 0.0);
    Ok(start)
}

/// `None` for the optimal policy.
fn reference(model: &Model, reference: &Reference) -> Result<Option<Policy>> {
    let choice = |state: StateId, pick: &Pick| {
        let shares = shares(pick, |action| model.find_pair(state, action));
        shares.map(Choice::weighted).map_err(|error| error.within(format!("At {}", quoted(model.name(state)))))
    };
    Ok(match reference {
        Reference::Optimal => None,
        Reference::Uniform => Some(model.states().map(|state| Choice::even(model.pairs(state))).collect()),
        Reference::Given(picks) => Some(model.for_every_state(picks, choice)?),
    })
}

fn tables(model: &Model, runs: &[Run]) -> Result<Arc<[Table]>> {
    runs.iter().map(|run| Table::check(model, &run.q)).collect()
}

fn movable(model: &Model, cautious: Option<&Cautious>) -> Result<ByState<bool>> {
    let only = cautious.and_then(|cautious| cautious.only.as_ref());
    let mut movable = model.per_state(only.is_none());
    for name in only.into_iter().flatten() {
        movable[model.find_state(name)?] = true;
    }
    Ok(movable)
}
