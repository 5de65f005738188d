//! Tells whether a Gymnasium table is one of the built-in worlds, which have pictures and named actions.

use crate::estimates::place_names;
use crate::{Imported, Kind};
use flippoint_core::Problem;
use flippoint_core::model::{Model, Outcome, PairId, StateId};
use flippoint_core::scenario::worlds::WORLDS;
use flippoint_core::scenario::{Grid, Name, Number, Pick, Reference, Scenario, World};
use std::sync::Arc;

/// Each built-in world that Gymnasium has, with the slip that `is_slippery` or `is_rainy` changes it to.
const CANDIDATES: [(&str, &str); 4] =
    [("frozen-lake-4x4", "0"), ("frozen-lake-8x8", "0"), ("cliff-walking", "2/3"), ("taxi", "0.2")];
/// Gymnasium's thirds differ from ours in their last digits.
const TOLERANCE: f64 = 1e-12;
const MOST_OUTCOMES: usize = 100;

/// The built-in world that has the rules of `table`, with its discount and start.
pub fn equal_world(imported: &Imported, table: &Problem) -> Option<Problem> {
    // A reference or errors would have to be renamed, and whoever wrote them expects their own names.
    let own = &imported.scenario;
    if imported.kind != Kind::Gymnasium || own.reference != Reference::Uniform || !own.perturbation.is_empty() {
        return None;
    }
    candidates().find_map(|scenario| {
        let problem = Problem::new(Scenario { gamma: own.gamma.clone(), ..scenario }).ok()?;
        let renaming = Renaming::new(table.model(), &problem)?;
        if !renaming.has_the_same_rules() {
            return None;
        }
        let start = match &own.start {
            Some(start) if !renaming.has_the_same_start(table) => Some(Arc::new(renaming.pick(start)?)),
            _ => None,
        };
        problem.revise(Scenario { start, ..problem.scenario().clone() }).ok()
    })
}

fn candidates() -> impl Iterator<Item = Scenario> {
    let both = |(id, slip): (&str, &str)| {
        let usual = (WORLDS.iter().find(|world| world.id == id)?.build)();
        let slip = Number::parse(slip).ok()?;
        let title = format!("{}, with slip {slip}", usual.title).into();
        let world = match (*usual.world).clone() {
            World::Grid(grid) => World::Grid(Grid { slip, ..grid }),
            World::Textbook(textbook) => World::Textbook(textbook.with("slip", slip).ok()?),
            World::Table(_) => return None,
        };
        // The notes are about the usual slip.
        let other = Scenario { title, ..Scenario::new(world, usual.gamma.clone()) };
        Some([usual, other])
    };
    CANDIDATES.into_iter().filter_map(both).flatten()
}

/// From a table's numbered states to a world's.
struct Renaming<'a> {
    table: &'a Model,
    world: &'a Problem,
    /// The world's name for each number. Gymnasium numbers every cell of a grid, although no agent acts in some.
    names: Vec<Name>,
}

impl<'a> Renaming<'a> {
    fn new(table: &'a Model, world: &'a Problem) -> Option<Self> {
        let names = place_names(world);
        (names.len() == table.names().len()).then_some(Self { table, world, names })
    }

    fn name(&self, number: &str) -> Option<&Name> {
        self.names.get(number.parse::<usize>().ok()?)
    }

    /// The world's state for one of the table's, unless no agent acts there.
    fn state(&self, state: StateId) -> Option<StateId> {
        self.world.model().find_state(self.name(self.table.name(state))?).ok()
    }

    fn pick(&self, pick: &Pick) -> Option<Pick> {
        Some(match pick {
            Pick::One(number) => Pick::One(self.name(number)?.clone()),
            Pick::Mix(shares) => {
                let shares = shares.iter().map(|(number, share)| Some((self.name(number)?.clone(), share.clone())));
                Pick::Mix(shares.collect::<Option<_>>()?)
            }
        })
    }

    fn has_the_same_start(&self, table: &Problem) -> bool {
        let (own, others) = (&table.mdp().start, &self.world.mdp().start);
        own.len() == others.len()
            && own.iter().zip(others.iter()).all(|(&(state, share), &(other, other_share))| {
                self.state(state) == Some(other) && (share - other_share).abs() <= TOLERANCE
            })
    }

    fn has_the_same_rules(&self) -> bool {
        let (table, world) = (self.table, self.world.model());
        let shared = table.states().filter_map(|state| Some((state, self.state(state)?)));
        let is_same = |(state, other)| {
            let (pairs, others) = (table.pairs(state), world.pairs(other));
            pairs.len() == others.len()
                && pairs.zip(others).enumerate().all(|(number, (pair, other))| {
                    **table.action(pair) == number.to_string() && self.has_the_same_outcomes(pair, other)
                })
        };
        shared.clone().map(|(_, other)| other).eq(world.states()) && shared.clone().all(is_same)
    }

    /// The order of the outcomes does not count, nor whether one is split over several rows.
    fn has_the_same_outcomes(&self, pair: PairId, other: PairId) -> bool {
        let world = self.world.model();
        // Gymnasium's actions have at most three, and very many would take long to sum.
        if self.table.outcomes(pair).len() > MOST_OUTCOMES {
            return false;
        }
        let mut differences: Vec<Outcome> = Vec::new();
        for &outcome in self.table.outcomes(pair) {
            let next = match outcome.next.filter(|&next| !self.table.is_terminal(next)).map(|next| self.state(next)) {
                Some(None) => return false,
                next => next.flatten(),
            };
            add(&mut differences, Outcome { next, ..outcome });
        }
        for &Outcome { next, probability, reward } in world.outcomes(other) {
            let next = next.filter(|&next| !world.is_terminal(next));
            add(&mut differences, Outcome { next, probability: -probability, reward });
        }
        differences.iter().all(|difference| difference.probability.abs() <= TOLERANCE)
    }
}

fn add(outcomes: &mut Vec<Outcome>, outcome: Outcome) {
    match outcomes.iter_mut().find(|known| (known.next, known.reward) == (outcome.next, outcome.reward)) {
        Some(known) => known.probability += outcome.probability,
        None => outcomes.push(outcome),
    }
}
