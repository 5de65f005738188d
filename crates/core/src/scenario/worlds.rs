//! Worlds from the textbooks, blank ones to start from, and random ones.

use super::textbook::{Kind, Textbook};
use super::{Grid, Move, Name, Number, Reference, RowBuilder, Scenario, Table, Transition, World};
use crate::error::refusal;
use crate::random::{Purpose, Stream};
use crate::readable::counted;
use crate::{Result, limits};

/// A world that the page offers by name.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What addresses and menus call it.
    pub id: &'static str,
    /// What the reader sees.
    pub title: &'static str,
    /// Makes its scenario.
    pub build: fn() -> Scenario,
}

const GRIDWORLD: BuiltIn = BuiltIn { id: "gridworld", title: "Sutton and Barto’s 4×4 gridworld", build: gridworld };
const CLIFF: BuiltIn = BuiltIn { id: "cliff-walking", title: "Cliff walking", build: cliff_walking };
const FOUR_BY_THREE: BuiltIn = BuiltIn { id: "four-by-three", title: "The 4×3 world", build: four_by_three };
const SMALL_LAKE: BuiltIn = BuiltIn { id: "frozen-lake-4x4", title: "FrozenLake 4×4", build: small_lake };
const LARGE_LAKE: BuiltIn = BuiltIn { id: "frozen-lake-8x8", title: "FrozenLake 8×8", build: large_lake };
const GAMBLER: BuiltIn = BuiltIn { id: "gambler", title: "The gambler’s problem", build: gambler };
const CAR_RENTAL: BuiltIn = BuiltIn { id: "car-rental", title: "Jack’s car rental", build: car_rental };
const WINDY: BuiltIn = BuiltIn { id: "windy", title: "The windy gridworld", build: windy };
const ROBOT: BuiltIn = BuiltIn { id: "recycling-robot", title: "The recycling robot", build: recycling_robot };
const BIAS: BuiltIn = BuiltIn { id: "maximisation-bias", title: "Maximisation bias", build: maximisation_bias };
const RIVER: BuiltIn = BuiltIn { id: "river-swim", title: "RiverSwim", build: river_swim };
const TAXI: BuiltIn = BuiltIn { id: "taxi", title: "Taxi", build: taxi };

/// The worlds from the textbooks, in the order offered.
pub const WORLDS: [BuiltIn; 12] =
    [GRIDWORLD, CLIFF, FOUR_BY_THREE, SMALL_LAKE, LARGE_LAKE, WINDY, GAMBLER, CAR_RENTAL, ROBOT, BIAS, RIVER, TAXI];

fn number(text: &str) -> Number {
    Number::parse(text).expect("a built-in number is valid")
}

fn map(rows: &[&str]) -> Grid {
    Grid::from_map(rows).expect("a built-in map is valid")
}

fn described(world: World, gamma: &str, title: &str, notes: &str) -> Scenario {
    Scenario { title: title.into(), notes: notes.into(), ..Scenario::new(world, number(gamma)) }
}

fn gridworld() -> Scenario {
    let grid = Grid { step: (-1).into(), goal: (-1).into(), ..map(&["G..S", "....", "....", "...G"]) };
    let notes = "Every move costs 1 until the agent reaches either of two corners, and nothing is discounted. \
        Under the uniform policy the top row is worth −14, −20 and −22. \
        One greedy step on those exact values is already optimal.";
    described(World::Grid(grid), "1", GRIDWORLD.title, notes)
}

fn cliff_walking() -> Scenario {
    let floor = "............";
    let grid = Grid { step: (-1).into(), goal: (-1).into(), ..map(&[floor, floor, floor, "SCCCCCCCCCCG"]) };
    let notes = "Every move costs 1, and stepping off the cliff costs 100 and leads back to the start. \
        The best path takes 13 moves along the edge. The actions are in Gymnasium’s order: up, right, down, left.";
    described(World::Grid(grid), "0.95", CLIFF.title, notes)
}

fn four_by_three() -> Scenario {
    let grid = Grid { slip: number("0.2"), step: number("-0.04"), ..map(&["...G", ".#.P", "S..."]) };
    let notes = "Russell and Norvig’s world: a move goes as intended 8 times in 10, and otherwise to one side. \
        Reaching the goal earns 1, reaching the pit costs 1, and every other move costs 0.04.";
    described(World::Grid(grid), "1", FOUR_BY_THREE.title, notes)
}

fn small_lake() -> Scenario {
    frozen_lake(SMALL_LAKE.title, &["SFFF", "FHFH", "FFFH", "HFFG"])
}

fn large_lake() -> Scenario {
    let rows = ["SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"];
    frozen_lake(LARGE_LAKE.title, &rows)
}

fn frozen_lake(title: &str, rows: &[&str]) -> Scenario {
    let actions = [Move::Left, Move::Down, Move::Right, Move::Up];
    let grid = Grid { slip: number("2/3"), pit: 0.into(), actions, ..map(rows) };
    let notes = "On the ice a move goes as intended 1 time in 3, and otherwise to one side. \
        The goal earns 1, and a hole ends the episode with nothing. \
        The actions are in Gymnasium’s order: left, down, right, up.";
    described(World::Grid(grid), "0.99", title, notes)
}

/// Whether the notes of `scenario` are those of its named world, which state only the rules.
pub fn has_notes_on_rules(scenario: &Scenario) -> bool {
    let is_its_own = |usual: Scenario| usual.world.kind() == scenario.world.kind() && usual.notes == scenario.notes;
    scenario.world.kind().is_some() && WORLDS.iter().map(|world| (world.build)()).any(is_its_own)
}

/// The notes give no number that a parameter sets, so that they stay true under the sliders.
fn named(kind: Kind, gamma: &str, title: &str, notes: &str) -> Scenario {
    described(World::Textbook(Textbook::new(kind)), gamma, title, notes)
}

fn gambler() -> Scenario {
    let notes = "Sutton and Barto’s example 4.3. A gambler stakes part of the capital on each toss of a coin, until \
        reaching the goal, which earns 1, or ruin. So a state’s value is the chance of reaching the goal.";
    Scenario { reference: Reference::Optimal, ..named(Kind::Gambler, "1", GAMBLER.title, notes) }
}

fn car_rental() -> Scenario {
    let notes = "Sutton and Barto’s example 4.2. Cars are requested and returned at two sites, in Poisson numbers. \
        Each night Jack pays to move some from the first site to the second, or back if the number is negative.";
    Scenario { reference: Reference::Optimal, ..named(Kind::CarRental, "0.9", CAR_RENTAL.title, notes) }
}

fn windy() -> Scenario {
    let notes = "Sutton and Barto’s example 6.5. Every move costs 1 until the goal, and in the middle columns a wind \
        blows the agent upwards as it leaves.";
    named(Kind::Windy, "1", WINDY.title, notes)
}

fn recycling_robot() -> Scenario {
    let notes = "Sutton and Barto’s example 3.3. Searching for cans earns more than waiting, but runs the battery \
        down. A robot that runs flat must be rescued. The book leaves most of the numbers open.";
    named(Kind::RecyclingRobot, "0.9", ROBOT.title, notes)
}

fn maximisation_bias() -> Scenario {
    let notes = "Sutton and Barto’s example 6.7. From A, right ends the episode and left leads to B. Each bet there \
        earns the mean plus or minus the spread, so the best of many estimates is too high.";
    named(Kind::MaximisationBias, "1", BIAS.title, notes)
}

fn river_swim() -> Scenario {
    let notes = "Strehl and Littman’s RiverSwim. Swimming left, with the current, always works and leads to a small \
        reward. Swimming right often fails, and leads to a large one.";
    named(Kind::RiverSwim, "0.95", RIVER.title, notes)
}

fn taxi() -> Scenario {
    let notes = "Dietterich’s Taxi, with Gymnasium’s states and actions. Taking the passenger to the destination \
        earns 20, a wrong pickup or dropoff costs 10, and every other step costs 1. There is no time limit.";
    named(Kind::Taxi, "0.99", TAXI.title, notes)
}

/// One state, `s0`, whose one action ends the episode.
pub fn blank_model() -> Scenario {
    let row =
        Transition { state: "s0".into(), action: "a".into(), next: None, probability: 1.into(), reward: 0.into() };
    described(
        World::Table(Table { transitions: [row].into_iter().collect(), terminal: Vec::new() }),
        "0.9",
        "My model",
        "",
    )
}

/// An open grid with the start and a goal in opposite corners.
pub fn blank_grid() -> Scenario {
    described(World::Grid(map(&["....G", ".....", ".....", "S...."])), "0.9", "My grid", "")
}

/// A model in which each action leads to `successors` different states, with a reward from −1 to 1.
///
/// # Errors
/// If a count is 0 or past its limit, or there are more successors than states.
///
/// # Examples
/// ```
/// let scenario = flippoint_core::scenario::worlds::random_world(20, 3, 2, 1)?;
/// assert_eq!(flippoint_core::Problem::new(scenario)?.model().pair_count(), 60);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn random_world(states: usize, actions: usize, successors: usize, seed: u64) -> Result<Scenario> {
    limits::STATES.check(states)?;
    limits::ACTIONS.check(actions)?;
    limits::ROWS.check((states * actions).saturating_mul(successors))?;
    // A seed has the same limit as any other number.
    Number::new(seed as f64)?;
    if states == 0 || actions == 0 || !(1..=states).contains(&successors) {
        return Err(refusal!(
            OutOfRange,
            "A random model needs a state, an action, and from 1 successor to as many as it has states."
        ));
    }
    let names = |letter: char, count| (0..count).map(|index| format!("{letter}{index}").into()).collect::<Vec<Name>>();
    let (state_names, action_names) = (names('s', states), names('a', actions));
    let mut stream = Stream::new(seed, Purpose::Model);
    let mut order: Vec<usize> = (0..states).collect();
    let mut rows = RowBuilder::default();
    for state in &state_names {
        for action in &action_names {
            let pair = [rows.number(state), rows.number(action)];
            let reward = Number::clamped((stream.below(201) as f64 - 100.0) / 100.0);
            for (place, probability) in random_shares(successors, &mut stream).into_iter().enumerate() {
                // A partial shuffle draws without repeats.
                order.swap(place, place + stream.below(states - place));
                let next = rows.number(&state_names[order[place]]);
                rows.push(pair, Some(next), &probability, &reward);
            }
        }
    }
    let notes = format!(
        "{} with {} each, drawn with seed {seed}. Each action has {} and a reward from −1 to 1.",
        counted(states, "state"),
        counted(actions, "action"),
        counted(successors, "possible next state")
    );
    Ok(described(
        World::Table(Table { transitions: rows.finish(), terminal: Vec::new() }),
        "0.9",
        "Random model",
        &notes,
    ))
}

/// `count` positive decimals that sum to 1: whole hundredths, or finer units where there are many.
fn random_shares(count: usize, stream: &mut Stream) -> Vec<Number> {
    let units = 10usize.pow((count * 5).ilog10() + 1).max(100);
    let weights: Vec<f64> = (0..count).map(|_| 1.0 - stream.uniform()).collect();
    let total: f64 = weights.iter().sum();
    let mut shares: Vec<usize> =
        weights.iter().map(|weight| 1 + (weight / total * (units - count) as f64) as usize).collect();
    for place in 0..units - shares.iter().sum::<usize>() {
        shares[place % count] += 1;
    }
    shares.into_iter().map(|share| Number::clamped(share as f64 / units as f64)).collect()
}
