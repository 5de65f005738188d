//! A model's numbers as they were written, in fractions.

use super::fraction::common_denominator;
use super::{Exact, ExactChoice, ExactRow, Fraction, NoProof};
use crate::Problem;
use crate::limits::{PROOF_ROWS, PROOF_STATES};
use crate::model::{ByPair, ByState, Model, PairId, StateId};
use crate::scenario::{ByAction, Number, Pick, Reference, Table, Transition, World};
use crate::work::pause;
use std::borrow::Cow;

pub(super) const CHECKED: &str = "the problem has been checked";

/// An MDP in fractions.
pub(super) struct Written<'p> {
    pub model: &'p Model,
    pub gamma: Fraction,
    pub start: Vec<(StateId, Fraction)>,
    pub rows: ByPair<ExactRow>,
    /// Each pair's next states, with their probabilities times the discount. None is 0.
    pub weights: ByPair<Vec<(StateId, Fraction)>>,
}

impl<'p> Written<'p> {
    pub async fn new(problem: &'p Problem) -> Result<Self, NoProof> {
        let (model, scenario) = (problem.model(), problem.scenario());
        if model.state_count() > PROOF_STATES {
            return Err(NoProof::TooManyStates);
        } else if model.outcome_count() > PROOF_ROWS {
            return Err(NoProof::TooManyRows);
        }
        let table = table(problem)?;
        let transitions = transitions(model, &table);
        let gamma = Fraction::from(&scenario.gamma);
        if problem.mdp().discount.is_one() != (gamma >= Fraction::ONE) || gamma > Fraction::ONE {
            return Err(NoProof::Endless);
        }
        let mut written = Self { model, gamma, start: start(problem)?, rows: ByPair::new(), weights: ByPair::new() };
        for transitions in &transitions {
            let row = row(model, transitions)?;
            let weights = row.next.iter().map(|(next, chance)| (*next, chance * &written.gamma));
            written.weights.push(weights.filter(|(_, weight)| !weight.is_zero()).collect());
            written.rows.push(row);
            pause().await;
        }
        Ok(written)
    }

    /// The reference, unless it is the optimal policy.
    pub fn reference(&self, reference: &Reference) -> Result<Option<ByState<ExactChoice>>, NoProof> {
        let model = self.model;
        let mut policy = ByState::new();
        for state in model.states() {
            policy.push(match reference {
                Reference::Optimal => return Ok(None),
                Reference::Uniform => even(&model.pairs(state).collect::<Vec<_>>()),
                Reference::Given(picks) => {
                    let mut choice = Vec::new();
                    for (action, share) in shares(&picks[model.name(state)])? {
                        add_to(&mut choice, model.find_pair(state, action).expect(CHECKED), share);
                    }
                    choice
                }
            });
        }
        Ok(Some(policy))
    }

    /// The numbers that are given, by pair.
    pub fn by_pair(&self, numbers: &ByAction) -> ByPair<Option<Fraction>> {
        let model = self.model;
        let number = |pair| numbers.get(model.name(model.state_of(pair)))?.get(model.action(pair));
        model.all_pairs().map(|pair| number(pair).map(Fraction::from)).collect()
    }

    /// The value of taking `pair` once and then receiving `values`.
    pub fn lookahead(&self, pair: PairId, values: &ByState<Exact>) -> Exact {
        let mut terms = self.weights[pair].iter().map(|(next, weight)| (weight, &values[*next]));
        Exact::weighted(&self.rows[pair].reward, &mut terms)
    }

    /// The lookahead of every pair on `values`, which must be finite.
    pub async fn action_values(&self, values: &ByState<Exact>) -> ByPair<Fraction> {
        let mut q = ByPair::new();
        for pair in self.model.all_pairs() {
            q.push(self.lookahead(pair, values).finite().expect("the values are finite").clone());
            pause().await;
        }
        q
    }

    pub fn start_value(&self, values: &ByState<Exact>) -> Exact {
        Exact::weighted(&Fraction::ZERO, &mut self.start.iter().map(|(state, share)| (share, &values[*state])))
    }
}

/// The chance of each start and of each outcome, where outcomes that are alike count as one.
pub(super) fn chances(problem: &Problem) -> Result<Vec<Fraction>, NoProof> {
    let mut chances: Vec<Fraction> = start(problem)?.into_iter().map(|(_, share)| share).collect();
    for rows in transitions(problem.model(), &*table(problem)?) {
        let mut outcomes = Vec::new();
        for (row, chance) in rows.iter().zip(distribution(&mut rows.iter().map(|row| &row.probability))?) {
            add_to(&mut outcomes, (&row.next, row.reward.value().to_bits()), chance);
        }
        chances.extend(outcomes.into_iter().map(|(_, chance)| chance));
    }
    Ok(chances)
}

fn table(problem: &Problem) -> Result<Cow<'_, Table>, NoProof> {
    Ok(match &*problem.scenario().world {
        World::Table(table) => Cow::Borrowed(table),
        World::Grid(grid) => Cow::Owned(grid.table().expect(CHECKED)),
        World::Textbook(textbook) => Cow::Owned(textbook.table().map_err(|_| NoProof::TooManyRows)?),
    })
}

/// Each pair's rows of positive probability.
fn transitions(model: &Model, table: &Table) -> ByPair<Vec<Transition>> {
    let mut transitions = model.per_pair(Vec::new());
    for row in table.transitions.iter().filter(|row| row.probability.value() > 0.0) {
        let state = model.find_state(&row.state).expect(CHECKED);
        transitions[model.find_pair(state, &row.action).expect(CHECKED)].push(row);
    }
    transitions
}

/// Each of `pairs` equally often.
pub(super) fn even(pairs: &[PairId]) -> ExactChoice {
    pairs.iter().map(|&pair| (pair, Fraction::one_in(pairs.len()))).collect()
}

/// Adds `share` to the entry of `key`, in a list that is kept ascending.
pub(super) fn add_to<K: Ord>(entries: &mut Vec<(K, Fraction)>, key: K, share: Fraction) {
    let place = entries.partition_point(|entry| entry.0 < key);
    match entries.get_mut(place).filter(|entry| entry.0 == key) {
        Some(entry) => entry.1 = &entry.1 + &share,
        None => entries.insert(place, (key, share)),
    }
}

/// Positive `probabilities` divided by their sum, as the float solver has them. So three times 0.333333 are thirds.
fn distribution(probabilities: &mut dyn Iterator<Item = &Number>) -> Result<Vec<Fraction>, NoProof> {
    let shares: Vec<Fraction> = probabilities.map(Fraction::from).collect();
    common_denominator(&mut shares.iter())?;
    let total = Fraction::sum(&shares);
    Ok(shares.iter().map(|share| share / &total).collect())
}

fn shares(pick: &Pick) -> Result<Vec<(&str, Fraction)>, NoProof> {
    match pick {
        Pick::One(name) => Ok(vec![(name, Fraction::ONE)]),
        Pick::Mix(shares) => {
            let taken = || shares.iter().filter(|(_, share)| share.value() > 0.0);
            Ok(taken().map(|(name, _)| &**name).zip(distribution(&mut taken().map(|(_, share)| share))?).collect())
        }
    }
}

fn start(problem: &Problem) -> Result<Vec<(StateId, Fraction)>, NoProof> {
    let (model, states) = (problem.model(), &problem.mdp().start);
    let Some(pick) = &problem.scenario().start else {
        return Ok(states.iter().map(|&(state, _)| (state, Fraction::one_in(states.len()))).collect());
    };
    let shares = shares(pick)?.into_iter().map(|(name, share)| (model.find(name).expect(CHECKED), share));
    Ok(shares.filter(|&(state, _)| !model.is_terminal(state)).collect())
}

fn row(model: &Model, transitions: &[Transition]) -> Result<ExactRow, NoProof> {
    let chances = distribution(&mut transitions.iter().map(|row| &row.probability))?;
    let rewards: Vec<Fraction> = transitions.iter().map(|row| Fraction::from(&row.reward)).collect();
    common_denominator(&mut rewards.iter())?;
    let mut row = ExactRow { reward: Fraction::dot(&mut chances.iter().zip(&rewards)), next: Vec::new() };
    for (transition, chance) in transitions.iter().zip(chances) {
        let next = transition.next.as_ref().and_then(|name| model.find(name));
        if let Some(next) = next.filter(|&next| !model.is_terminal(next)) {
            add_to(&mut row.next, next, chance);
        }
    }
    Ok(row)
}
