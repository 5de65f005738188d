//! Worlds that are a name and a few parameters, and whose rows follow from published rules.
//!
//! Links and files depend on every name, default and rule here, and on the order of states, actions and outcomes. A
//! world may gain a parameter, if its default leaves the world as it was.

mod car_rental;
mod gambler;
mod maximisation_bias;
mod parameter;
mod recycling_robot;
mod river_swim;
pub mod taxi;
mod windy;

pub use parameter::Parameter;

use super::{Grid, Name, Number, RowBuilder, Table};
use crate::error::{quoted, refusal};
use crate::{Result, limits};

/// Which world a [`Textbook`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The gambler's problem: Sutton and Barto's example 4.3.
    Gambler,
    /// Jack's car rental: their example 4.2.
    CarRental,
    /// The windy gridworld: their example 6.5.
    Windy,
    /// The recycling robot: their example 3.3.
    RecyclingRobot,
    /// Maximisation bias: their example 6.7.
    MaximisationBias,
    /// Strehl and Littman's RiverSwim.
    RiverSwim,
    /// Dietterich's Taxi, as Gymnasium has it.
    Taxi,
}

/// One of the named worlds, with its parameters. It is always valid.
///
/// # Examples
/// ```
/// use flippoint_core::model::Model;
/// use flippoint_core::scenario::{World, textbook::{Kind, Textbook}};
///
/// let gambler = Textbook::new(Kind::Gambler).with("goal", 10.into())?;
/// assert_eq!(Model::new(&World::Textbook(gambler))?.state_count(), 9);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Textbook {
    kind: Kind,
    /// One for each of the kind's parameters.
    values: Vec<Number>,
}

/// All that differs between one kind and another.
struct Definition {
    name: &'static str,
    parameters: &'static [Parameter],
    rules: fn(&Textbook) -> Box<dyn Rules>,
}

/// A world with its parameters filled in. States are numbered from 0, and the terminals follow them.
pub(crate) trait Rules {
    fn states(&self) -> Vec<Name>;

    fn terminals(&self) -> Vec<Name> {
        Vec::new()
    }

    /// The states in which episodes begin, equally often.
    fn start(&self) -> Vec<usize>;

    fn actions(&self, state: usize) -> Vec<Action>;

    /// How many outcomes to make room for, where there are very many.
    fn capacity(&self) -> usize {
        0
    }
}

pub(crate) struct Action {
    pub name: Name,
    /// Each has a positive probability.
    pub branches: Vec<Branch>,
}

/// One outcome of an action, with its numbers as a person would write them.
pub(crate) struct Branch {
    /// `None` ends the episode.
    pub next: Option<usize>,
    pub probability: Number,
    pub reward: Number,
}

impl Action {
    fn new(name: impl Into<Name>, mut branches: Vec<Branch>) -> Self {
        branches.retain(|branch| branch.probability.value() > 0.0);
        Self { name: name.into(), branches }
    }

    fn certain(name: &str, next: Option<usize>, reward: &Number) -> Self {
        Self::new(name, vec![Branch { next, probability: 1.into(), reward: reward.clone() }])
    }
}

impl Branch {
    fn to(next: usize, probability: &Number, reward: &Number) -> Self {
        Self { next: Some(next), probability: probability.clone(), reward: reward.clone() }
    }
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Gambler,
        Self::CarRental,
        Self::Windy,
        Self::RecyclingRobot,
        Self::MaximisationBias,
        Self::RiverSwim,
        Self::Taxi,
    ];

    fn definition(self) -> &'static Definition {
        match self {
            Self::Gambler => &gambler::DEFINITION,
            Self::CarRental => &car_rental::DEFINITION,
            Self::Windy => &windy::DEFINITION,
            Self::RecyclingRobot => &recycling_robot::DEFINITION,
            Self::MaximisationBias => &maximisation_bias::DEFINITION,
            Self::RiverSwim => &river_swim::DEFINITION,
            Self::Taxi => &taxi::DEFINITION,
        }
    }

    /// The kind that a file calls `name`.
    ///
    /// # Errors
    /// If there is none. The message lists the names.
    pub fn named(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(|kind| quoted(kind.name())).join(", ");
            refusal!(UnknownName, "There is no world {}. The worlds are {names}.", quoted(name))
        })
    }

    /// What a file calls it.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The numbers that can be set.
    pub fn parameters(self) -> &'static [Parameter] {
        self.definition().parameters
    }

    /// What the numbers in a state's name count, where they count something.
    pub fn axes(self) -> &'static [&'static str] {
        match self {
            Self::Gambler => &["capital"],
            Self::CarRental => &["cars at the first site", "cars at the second site"],
            _ => &[],
        }
    }

    /// What an action's name counts, where it is a number.
    pub fn action_noun(self) -> Option<&'static str> {
        match self {
            Self::Gambler => Some("stake"),
            Self::CarRental => Some("move"),
            _ => None,
        }
    }
}

impl Textbook {
    /// The world with every parameter at its default.
    pub fn new(kind: Kind) -> Self {
        Self { kind, values: kind.parameters().iter().map(Parameter::usual).collect() }
    }

    /// Which world this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Each parameter, with its value.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static Parameter, &Number)> {
        self.kind.parameters().iter().zip(&self.values)
    }

    /// The same world with one parameter set.
    ///
    /// # Errors
    /// If the world has no such parameter, or `value` is outside its limits.
    pub fn with(mut self, key: &str, value: Number) -> Result<Self> {
        let parameters = self.kind.parameters();
        let place = parameters.iter().position(|parameter| parameter.key == key).ok_or_else(|| {
            let keys: Vec<String> = parameters.iter().map(|parameter| quoted(parameter.key)).collect();
            let name = quoted(self.kind.name());
            refusal!(UnknownName, "The world {name} has no parameter {}. It has {}.", quoted(key), keys.join(", "))
        })?;
        parameters[place].check(&value)?;
        self.values[place] = value;
        Ok(self)
    }

    /// The same world, row by row.
    ///
    /// # Errors
    /// If it has more rows than [`limits::WRITTEN_OUT`] allows.
    pub fn table(&self) -> Result<Table> {
        let rules = self.rules();
        let (states, terminal) = (rules.states(), rules.terminals());
        let mut rows = RowBuilder::default();
        let names: Vec<u32> = states.iter().chain(&terminal).map(|name| rows.number(name)).collect();
        for state in 0..states.len() {
            for Action { name, branches } in rules.actions(state) {
                let pair = [names[state], rows.number(&name)];
                for Branch { next, probability, reward } in &branches {
                    rows.push(pair, next.map(|next| names[next]), probability, reward);
                }
            }
            limits::WRITTEN_OUT.check(rows.len())?;
        }
        Ok(Table { transitions: rows.finish(), terminal })
    }

    pub(crate) fn rules(&self) -> Box<dyn Rules> {
        (self.kind.definition().rules)(self)
    }

    pub(super) fn grid(&self) -> Option<&'static Grid> {
        (self.kind == Kind::Windy).then(|| &*windy::GRID)
    }

    pub(super) fn wind(&self) -> Option<Vec<usize>> {
        (self.kind == Kind::Windy).then(|| windy::wind(self))
    }

    fn value(&self, wanted: &Parameter) -> Number {
        let found = self.parameters().find(|(parameter, _)| parameter.key == wanted.key);
        found.expect("a world's rules read only its own parameters").1.clone()
    }

    fn count(&self, parameter: &Parameter) -> usize {
        self.value(parameter).value() as usize
    }
}

fn numbered(numbers: impl IntoIterator<Item = usize>) -> Vec<Name> {
    numbers.into_iter().map(|number| number.to_string().into()).collect()
}
