//! A scenario that has been checked, with its names turned into indices.

use crate::error::{quoted, refusal};
use crate::model::{ByPair, ByState, Choice, Discount, Mdp, Model, Policy, StateId, checked_total};
use crate::scenario::{ByAction, Cautious, Estimator, Named, Number, Pick, Reference, Run, Scenario, TieRule, World};
use crate::{Error, Result, limits, solve};
use std::sync::Arc;

/// A valid scenario. Every analysis of it succeeds.
#[derive(Clone, Debug)]
pub struct Problem {
    scenario: Scenario,
    mdp: Mdp,
    /// `None` is the optimal policy, which takes a solve to find.
    pub(crate) reference: Option<Arc<Policy>>,
    /// The perturbation of each pair.
    pub(crate) shifts: Arc<ByPair<f64>>,
    pub(crate) source: Arc<Source>,
    /// Whether each state may move in a cautious step.
    pub(crate) movable: Arc<ByState<bool>>,
    pub(crate) runs: Arc<[PairTable]>,
}

/// An [`Estimator`] by index.
#[derive(Debug, PartialEq)]
pub(crate) enum Source {
    Exact,
    Sweeps(u32),
    /// A shift for each state.
    Values(ByState<f64>),
    /// Each state's features.
    Features(ByState<Vec<f64>>),
    Rollouts {
        episodes: u32,
        seed: u64,
    },
    Table(PairTable),
}

/// An estimate for each pair, or `None` in a state that the table leaves out.
pub(crate) type PairTable = ByPair<Option<f64>>;

impl Problem {
    /// # Errors
    /// Names the first rule or limit that the scenario breaks.
    pub fn new(scenario: Scenario) -> Result<Self> {
        Self::check(scenario, None)
    }

    /// Checks an edited scenario, at the cost of only the parts that differ from this one.
    ///
    /// # Errors
    /// As for [`Problem::new`].
    pub fn revise(&self, scenario: Scenario) -> Result<Self> {
        let same_world = self.scenario.world == scenario.world;
        Self::check(scenario, same_world.then_some(self))
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn mdp(&self) -> &Mdp {
        &self.mdp
    }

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
        for run in &mut runs {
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
        let (own, others) = (&self.mdp, &other.mdp);
        own.discount == others.discount
            && own.start == others.start
            && (Arc::ptr_eq(&own.model, &others.model) || self.scenario.world == other.scenario.world)
    }

    fn check(scenario: Scenario, earlier: Option<&Self>) -> Result<Self> {
        check_ranges(&scenario)?;
        let discount = Discount::new(&scenario.gamma)?;
        let model = match earlier {
            Some(earlier) => earlier.mdp.model.clone(),
            None => Arc::new(Model::new(&scenario.world)?),
        };
        macro_rules! part {
            ($key:ident, $($field:ident).+, $resolve:expr) => {
                match earlier.filter(|earlier| earlier.scenario.$key == scenario.$key) {
                    Some(earlier) => earlier.$($field).+.clone(),
                    None => $resolve.map_err(|error: Error| error.within(concat!("In “", stringify!($key), "”")))?.into(),
                }
            };
        }
        let start = part!(start, mdp.start, start(&model, &scenario));
        let reference = part!(reference, reference, reference(&model, &scenario.reference));
        let shifts = part!(perturbation, shifts, by_pair(&model, &scenario.perturbation));
        let source = part!(estimator, source, source(&model, scenario.estimator.as_deref()));
        let movable = part!(cautious, movable, movable(&model, scenario.cautious.as_deref()));
        let runs = part!(runs, runs, scenario.runs.iter().map(|run| table(&model, &run.q)).collect::<Result<Vec<_>>>());
        let problem = Self { scenario, mdp: Mdp { model, discount, start }, reference, shifts, source, movable, runs };
        let known_finite = earlier.is_some_and(|earlier| {
            earlier.mdp.discount.is_one() && earlier.scenario.reference == problem.scenario.reference
        });
        match (discount.is_one() && !known_finite).then(|| problem.obstacle_at_one()).flatten() {
            Some(obstacle) => Err(obstacle),
            None => Ok(problem),
        }
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.scenario == other.scenario
    }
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
    not_negative("noise's sigma", &scenario.noise.sigma)?;
    limits::TRIALS.check(scenario.noise.trials as usize)?;
    limits::TABLES.check(scenario.runs.len())?;
    if scenario.noise.trials == 0 {
        return Err(refusal!(OutOfRange, "The number of trials must be at least 1."));
    }
    if let Some(challenge) = &scenario.exercise.challenge {
        not_negative("challenge's magnitude", &challenge.magnitude)?;
    }
    let Some(cautious) = &scenario.cautious else { return Ok(()) };
    if !(0.0..=1.0).contains(&cautious.alpha.value()) {
        return Err(refusal!(OutOfRange, "The step size alpha must be from 0 to 1, not {}.", cautious.alpha));
    }
    not_negative("margin", &cautious.margin)
}

/// The indices that `find` gives to a pick's names, with probabilities that sum to 1.
fn shares<I>(pick: &Pick, find: &dyn Fn(&str) -> Result<I>) -> Result<Vec<(I, f64)>> {
    match pick {
        Pick::One(name) => Ok(vec![(find(name)?, 1.0)]),
        Pick::Mix(shares) => {
            let total = checked_total(shares.values().map(Number::value))?;
            shares.iter().map(|(name, share)| Ok((find(name)?, share.value() / total))).collect()
        }
    }
}

fn start(model: &Model, scenario: &Scenario) -> Result<Vec<(StateId, f64)>> {
    let mut start = match (&scenario.start, &*scenario.world) {
        (Some(pick), _) => shares(pick, &|name| model.find(name).map_or_else(|| model.find_state(name), Ok))?,
        (None, World::Table(_)) => vec![(model.states().first(), 1.0)],
        (None, World::Grid(grid)) => {
            let cells = grid.start_cells();
            let share = 1.0 / cells.len() as f64;
            cells.iter().map(|&cell| Ok((model.find_state(&grid.name(cell))?, share))).collect::<Result<_>>()?
        }
    };
    start.retain(|&(state, share)| !model.is_terminal(state) && share > 0.0);
    Ok(start)
}

/// One converted value for each state, none missing.
fn for_every_state<T, U>(
    model: &Model,
    named: &Named<T>,
    convert: impl Fn(StateId, &T) -> Result<U>,
) -> Result<ByState<U>> {
    let mut values: ByState<Option<U>> = model.states().map(|_| None).collect();
    for (name, value) in named {
        let state = model.find_state(name)?;
        values[state] = Some(convert(state, value)?);
    }
    let present = |(state, value): (StateId, Option<U>)| {
        value.ok_or_else(|| {
            refusal!(Missing, "State {} is missing. Every state needs an entry.", quoted(model.name(state)))
        })
    };
    values.into_iter_enumerated().map(present).collect()
}

fn reference(model: &Model, reference: &Reference) -> Result<Option<Arc<Policy>>> {
    Ok(match reference {
        Reference::Optimal => None,
        Reference::Uniform => Some(model.states().map(|state| Choice::even(model.pairs(state))).collect()),
        Reference::Given(picks) => Some(for_every_state(model, picks, |state, pick| {
            let shares = shares(pick, &|action| model.find_pair(state, action));
            shares.map(Choice::weighted).map_err(|error| error.within(format!("At {}", quoted(model.name(state)))))
        })?),
    }
    .map(Arc::new))
}

fn by_pair(model: &Model, numbers: &ByAction) -> Result<ByPair<f64>> {
    let mut values = model.per_pair(0.0);
    for (name, actions) in numbers {
        let state = model.find_state(name)?;
        for (action, number) in actions {
            values[model.find_pair(state, action)?] = number.value();
        }
    }
    Ok(values)
}

/// A table may leave a state out, but not some of a state's actions.
fn table(model: &Model, q: &ByAction) -> Result<PairTable> {
    let mut values = model.per_pair(None);
    for (name, actions) in q {
        let state = model.find_state(name)?;
        for (action, number) in actions {
            values[model.find_pair(state, action)?] = Some(number.value());
        }
        if let Some(pair) = model.pairs(state).find(|&pair| values[pair].is_none()) {
            let (state, action) = (quoted(name), quoted(model.action(pair)));
            return Err(refusal!(Missing, "The table has no value for state {state}, action {action}."));
        }
    }
    Ok(values)
}

fn source(model: &Model, estimator: Option<&Estimator>) -> Result<Source> {
    Ok(match estimator {
        None => Source::Exact,
        Some(Estimator::Table { q }) => Source::Table(table(model, q)?),
        Some(&Estimator::Sweeps { sweeps }) => {
            limits::SWEEPS.check(sweeps as usize).map(|()| Source::Sweeps(sweeps))?
        }
        Some(Estimator::Rollouts { episodes: 0, .. }) => {
            return Err(refusal!(OutOfRange, "The number of episodes must be at least 1."));
        }
        Some(&Estimator::Rollouts { episodes, seed }) => {
            limits::EPISODES.check(episodes as usize).map(|()| Source::Rollouts { episodes, seed })?
        }
        Some(Estimator::Values { error }) => {
            let mut shifts = model.per_state(0.0);
            for (name, shift) in error {
                shifts[model.find_state(name)?] = shift.value();
            }
            Source::Values(shifts)
        }
        Some(Estimator::Features { features }) => {
            let length = features.first().map_or(0, |(_, numbers)| numbers.len());
            Source::Features(for_every_state(model, features, |state, numbers| {
                if numbers.len() == length {
                    return Ok(numbers.iter().map(Number::value).collect());
                }
                let name = quoted(model.name(state));
                Err(refusal!(Shape, "State {name} has {} features where the first has {length}.", numbers.len()))
            })?)
        }
    })
}

fn movable(model: &Model, cautious: Option<&Cautious>) -> Result<ByState<bool>> {
    let only = cautious.and_then(|cautious| cautious.only.as_ref());
    let mut movable = model.per_state(only.is_none());
    for name in only.into_iter().flatten() {
        movable[model.find_state(name)?] = true;
    }
    Ok(movable)
}
