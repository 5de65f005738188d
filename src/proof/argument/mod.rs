//! The argument, in the order of a textbook. Every number in it comes from the core's [`Proof`].

mod conclusion;
mod greedy;
mod values;

use super::document::{Block, Document, words};
use super::notation::Notation;
use flippoint_core::Problem;
use flippoint_core::model::{Model, PairId, StateId};
use flippoint_core::proof::{Proof, Solved};
use flippoint_core::scenario::Scenario;

/// A model within these is written out whole.
const FEW_STATES: usize = 8;
const FEW_PAIRS: usize = 24;
const FEW_OUTCOMES: usize = 60;
/// Of a larger one, this many states are, with this many terms of each sum.
const CHOSEN_STATES: usize = 3;
const CHOSEN_TERMS: usize = 6;

/// The reference's values, the noisy-greedy policy's, the true action values and their estimates.
const V: &str = r"V^{\pi}";
const NEW_V: &str = r"V^{\pi'}";
const Q: &str = r"Q^{\pi}";
const ESTIMATE: &str = r"\hat{Q}";

struct Argument<'a> {
    scenario: &'a Scenario,
    model: &'a Model,
    proof: &'a Proof,
    tex: Notation<'a>,
    is_small: bool,
    is_undiscounted: bool,
    /// The states that get equations.
    shown: Vec<StateId>,
}

/// `blamed` is the state that the page's verdict names.
pub fn write(problem: &Problem, proof: &Proof, blamed: Option<StateId>) -> Document {
    let (scenario, model) = (problem.scenario(), problem.model());
    let is_small =
        model.state_count() <= FEW_STATES && model.pair_count() <= FEW_PAIRS && model.outcome_count() <= FEW_OUTCOMES;
    let (tex, is_undiscounted) = (Notation::new(model), problem.mdp().discount.is_one());
    let mut argument = Argument { scenario, model, proof, tex, is_small, is_undiscounted, shown: Vec::new() };
    argument.shown = if is_small { model.states().collect() } else { argument.states_that_matter(blamed) };

    let title = if scenario.title.is_empty() { "A proof".into() } else { format!("{}: a proof", scenario.title) };
    let mut document = Document { title, blocks: Vec::new() };
    argument.claim(&mut document);
    argument.model(&mut document);
    let legend_place = document.blocks.len();
    argument.reference_values(&mut document);
    argument.action_values(&mut document);
    argument.estimates(&mut document);
    argument.choices(&mut document);
    argument.premise(&mut document);
    argument.new_values(&mut document);
    argument.conclusion(&mut document);
    argument.every_state(&mut document);

    let rest = document.blocks.split_off(legend_place);
    document.blocks.extend(argument.tex.legend());
    document.blocks.extend(rest);
    let constants = argument.tex.constants();
    if !constants.is_empty() {
        document.blocks.insert(1, Block::Paragraph(vec![words(LONG_NUMBERS)]));
        document.heading("Long numbers");
        document.blocks.extend(constants);
    }
    document
}

const LONG_NUMBERS: &str = "A number that is too long for a formula is called c with an index, and is written out at \
    the end. Only a number after ≈ is rounded.";

impl Argument<'_> {
    /// A state of each kind that the argument turns on, if there is one, and then more of them.
    fn states_that_matter(&self, blamed: Option<StateId>) -> Vec<StateId> {
        let kinds: [&dyn Fn(StateId) -> bool; 6] = [
            &|state| self.breaks_premise(state) && self.is_harmed(state),
            &|state| self.breaks_premise(state),
            &|state| self.flips(state),
            &|state| self.is_harmed(state),
            &|state| self.proof.start.iter().any(|(start, _)| *start == state),
            &|state| self.proof.noisy.policy[state] != self.proof.reference.policy[state],
        ];
        let mut chosen = Vec::from_iter(blamed);
        for most in [1, CHOSEN_STATES] {
            for is_of_kind in kinds {
                for state in self.states_where(is_of_kind).into_iter().take(most) {
                    if chosen.len() < CHOSEN_STATES && !chosen.contains(&state) {
                        chosen.push(state);
                    }
                }
            }
        }
        self.states_where(&|state| chosen.contains(&state) || chosen.is_empty() && state.index() == 0)
    }

    fn states_where(&self, holds: &dyn Fn(StateId) -> bool) -> Vec<StateId> {
        self.model.states().filter(|&state| holds(state)).collect()
    }

    /// An action that the new policy takes here although it is not truly best.
    fn wrong_choice(&self, state: StateId) -> Option<PairId> {
        taken(&self.proof.noisy, state).into_iter().find(|pair| !self.proof.best[state].contains(pair))
    }

    fn flips(&self, state: StateId) -> bool {
        self.wrong_choice(state).is_some()
    }

    fn breaks_premise(&self, state: StateId) -> bool {
        self.proof.lookahead[state] < self.proof.reference.values[state]
    }

    fn is_harmed(&self, state: StateId) -> bool {
        self.proof.noisy.values[state] < self.proof.reference.values[state]
    }

    /// The terms of a sum over `count` things, cut short in a large model.
    fn terms(&self, count: usize, term: &dyn Fn(usize) -> String) -> Vec<String> {
        let written = if self.is_small { count } else { count.min(CHOSEN_TERMS) };
        (0..written).map(term).chain((written < count).then(|| r"\cdots".into())).collect()
    }
}

fn taken(solved: &Solved, state: StateId) -> Vec<PairId> {
    solved.policy[state].iter().map(|(pair, _)| *pair).collect()
}

/// The sign between two numbers, neither of which is undefined.
fn relation<T: PartialOrd>(left: &T, right: &T) -> &'static str {
    match (left < right, left > right) {
        (true, _) => "<",
        (_, true) => ">",
        _ => "=",
    }
}
