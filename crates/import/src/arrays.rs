//! Models as dense arrays, with states and actions named by their indices. A reward of −∞ marks an unavailable action.

use super::literal::{Literal, Shape};
use super::rows::{Row, Rows};
use flippoint_core::Result;
use flippoint_core::limits::{self, Limit};
use flippoint_core::refusal;
use flippoint_core::scenario::Number;

/// pymdptoolbox: `P[a][s][s']`, with `R[s]`, `R[s][a]` or `R[a][s][s']`.
pub(super) fn read_toolbox(transitions: Literal, rewards: Literal, rows: &mut Rows) -> Result<()> {
    const LAYOUT: &str =
        "pymdptoolbox has P as actions × states × states, and R as states, states × actions or like P.";
    let matrices = transitions.list(limits::ACTIONS)?;
    let state_count = matrices.first().map_or(Ok(Vec::new()), |matrix| matrix.list(limits::STATES))?.len();
    let mut reader = Reader::new(rows, state_count, LAYOUT)?;
    let dimensions = dimensions(rewards)?;
    let rewards = reader.exactly(rewards, if dimensions == 3 { matrices.len() } else { state_count })?;
    let by_pair = rewards.iter().filter(|_| dimensions == 2).map(|&row| reader.exactly(row, matrices.len()));
    let by_pair = by_pair.collect::<Result<Vec<_>>>()?;
    for (action, &matrix) in matrices.iter().enumerate() {
        let by_next = if dimensions == 3 { reader.exactly(rewards[action], state_count)? } else { Vec::new() };
        for (state, probabilities) in reader.exactly(matrix, state_count)?.into_iter().enumerate() {
            let rewards = match dimensions {
                3 => reader.exactly(by_next[state], state_count)?,
                2 => vec![by_pair[state][action]],
                _ => vec![rewards[state]],
            };
            reader.action(state, action, probabilities, &rewards)?;
        }
    }
    reader.check_every_state_acts()
}

/// QuantEcon's product form: `R[s][a]` and `Q[s][a][s']`.
pub(super) fn read_product(transitions: Literal, rewards: Literal, rows: &mut Rows) -> Result<()> {
    const LAYOUT: &str =
        "QuantEcon has R as states × actions and Q as states × actions × states, or else s_indices and a_indices.";
    let rewards = rewards.list(limits::STATES)?;
    let mut reader = Reader::new(rows, rewards.len(), LAYOUT)?;
    for (state, matrix) in reader.exactly(transitions, rewards.len())?.into_iter().enumerate() {
        let rewards = reader.list(rewards[state], limits::ACTIONS)?;
        for (action, probabilities) in reader.exactly(matrix, rewards.len())?.into_iter().enumerate() {
            reader.action(state, action, probabilities, &rewards[action..=action])?;
        }
    }
    reader.check_every_state_acts()
}

/// QuantEcon's form by pairs: `R[i]` and `Q[i][s']` belong to state `s_indices[i]` and action `a_indices[i]`.
pub(super) fn read_pairs(transitions: Literal, rewards: Literal, indices: [Literal; 2], rows: &mut Rows) -> Result<()> {
    const LAYOUT: &str = "QuantEcon has one entry of R, s_indices and a_indices for each row of Q.";
    let transitions = transitions.list(limits::ROWS)?;
    let state_count = transitions.first().map_or(Ok(Vec::new()), |row| row.list(limits::STATES))?.len();
    let mut reader = Reader::new(rows, state_count, LAYOUT)?;
    let [rewards, states, actions] =
        [rewards, indices[0], indices[1]].map(|list| reader.exactly(list, transitions.len()));
    let (rewards, states, actions) = (rewards?, states?, actions?);
    for (pair, &probabilities) in transitions.iter().enumerate() {
        let (state, action) = (index(states[pair], state_count)?, index(actions[pair], limits::ROWS.most)?);
        reader.action(state, action, probabilities, &rewards[pair..=pair])?;
    }
    reader.check_every_state_acts()
}

fn dimensions(value: Literal) -> Result<usize> {
    value.first()?.map_or(Ok(0), |(_, first)| Ok(1 + dimensions(first)?))
}

fn index(value: Literal, bound: usize) -> Result<usize> {
    let index = value.name()?.parse().ok().filter(|&index| index < bound);
    index.ok_or_else(|| value.expected(&format!("a whole number from 0 and below {bound}")))
}

struct Reader<'r> {
    rows: &'r mut Rows,
    acts: Vec<bool>,
    /// How the arrays should be laid out, for messages.
    layout: &'static str,
}

impl<'r> Reader<'r> {
    /// Names the states first, so that each one's number among the names is its index.
    fn new(rows: &'r mut Rows, state_count: usize, layout: &'static str) -> Result<Self> {
        for state in 0..state_count {
            rows.states.add(&state.to_string())?;
        }
        Ok(Self { rows, acts: vec![false; state_count], layout })
    }

    fn list<'a>(&self, value: Literal<'a>, limit: Limit) -> Result<Vec<Literal<'a>>> {
        match value.shape()? {
            Shape::List => value.list(limit),
            _ => Err(refusal!("{} {}", value.expected("a list"), self.layout)),
        }
    }

    fn exactly<'a>(&self, value: Literal<'a>, length: usize) -> Result<Vec<Literal<'a>>> {
        let items = self.list(value, limits::ROWS)?;
        if items.len() == length {
            return Ok(items);
        }
        Err(value.refuse(&refusal!("A list here has length {} where {length} is needed. {}", items.len(), self.layout)))
    }

    /// `rewards` has one entry, or one for each next state.
    fn action(&mut self, state: usize, action: usize, probabilities: Literal, rewards: &[Literal]) -> Result<()> {
        if rewards.iter().all(|reward| reward.float() == Ok(f64::NEG_INFINITY)) {
            return Ok(());
        }
        self.acts[state] = true;
        let (action, offset) = (self.rows.actions.add(&action.to_string())?, probabilities.offset());
        let row = |next, probability, reward| Row { state, action, next, probability, reward, done: false, offset };
        let mut is_empty = true;
        for (next, probability) in self.exactly(probabilities, self.acts.len())?.into_iter().enumerate() {
            if probability.float()? != 0.0 {
                let reward = rewards.get(next).unwrap_or(&rewards[0]).number()?;
                self.rows.push(row(Some(next), probability.number()?, reward))?;
                is_empty = false;
            }
        }
        // Without a row the action would vanish, where it should be refused for its sum of 0.
        if is_empty { self.rows.push(row(None, Number::default(), Number::default())) } else { Ok(()) }
    }

    fn check_every_state_acts(&self) -> Result<()> {
        match self.acts.iter().position(|acts| !acts) {
            Some(state) => Err(refusal!("State {state} has no available action. Give one a finite reward.")),
            None => Ok(()),
        }
    }
}
