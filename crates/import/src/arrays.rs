//! Models as dense arrays, with states and actions named by their indices. A reward of −∞ marks an unavailable action.

use super::Kind;
use super::literal::{Literal, Shape};
use super::rows::{Row, Rows};
use flippoint_core::limits::{self, Limit};
use flippoint_core::refusal;
use flippoint_core::scenario::Number;
use flippoint_core::{Error, Result};

/// What the first axis of the transitions counts. The last is always the next state.
#[derive(Clone, Copy, PartialEq)]
enum First {
    Actions,
    States,
}

/// pymdptoolbox: `P[a][s][s']`, with `R[s]`, `R[s][a]` or `R[a][s][s']`.
pub(super) fn read_toolbox(transitions: Literal, rewards: Literal, rows: &mut Rows) -> Result<()> {
    const LAYOUT: &str =
        "pymdptoolbox has P as actions × states × states, and R as states, states × actions or like P.";
    read_cube(transitions, rewards, First::Actions, Reader::new(rows, lengths(transitions)?[1], LAYOUT)?)
}

/// QuantEcon's product form: `R[s][a]` and `Q[s][a][s']`.
pub(super) fn read_product(transitions: Literal, rewards: Literal, rows: &mut Rows) -> Result<()> {
    const LAYOUT: &str =
        "QuantEcon has R as states × actions and Q as states × actions × states, or else s_indices and a_indices.";
    read_cube(transitions, rewards, First::States, Reader::new(rows, lengths(transitions)?[0], LAYOUT)?)
}

/// Arrays that no library has named, such as `T` and `R`, whose layout only their shape can tell.
pub(super) fn read_by_shape(transitions: Literal, rewards: Literal, rows: &mut Rows) -> Result<Kind> {
    const LAYOUT: &str = "The transitions may be states × actions × states or actions × states × states, and the \
        rewards states, states × actions or like the transitions.";
    let [outer, middle, state_count] = lengths(transitions)?;
    if outer == middle && middle == state_count && !(is_symmetric(transitions)? && is_symmetric(rewards)?) {
        return Err(transitions.refuse(&refusal!(
            Ambiguous,
            "With as many actions as states, this array could be actions × states × states or states × actions × \
             states. Name it P for the first, as pymdptoolbox does, or Q for the second, as QuantEcon does."
        )));
    }
    let (first, kind) =
        if outer == state_count { (First::States, Kind::QuantEcon) } else { (First::Actions, Kind::MdpToolbox) };
    let axes = if first == First::States { "states × actions" } else { "actions × states" };
    rows.remarks.push(format!("By their shape, the transitions were read as {axes} × next states."));
    read_cube(transitions, rewards, first, Reader::new(rows, state_count, LAYOUT)?).map(|()| kind)
}

/// The length of the first list on each of three axes, or 0 where there is none.
fn lengths(mut array: Literal) -> Result<[usize; 3]> {
    let mut lengths = [0; 3];
    for length in &mut lengths {
        if array.shape()? == Shape::List {
            let items = array.list(limits::STATES)?;
            *length = items.len();
            array = items.first().copied().unwrap_or(array);
        }
    }
    Ok(lengths)
}

/// Whether the order of the first two axes makes no difference. With fewer than three it is fixed.
fn is_symmetric(array: Literal) -> Result<bool> {
    if dimensions(array)? < 3 {
        return Ok(true);
    }
    let matrices = array.list(limits::ACTIONS)?.into_iter().map(|matrix| matrix.list(limits::ACTIONS));
    let matrices = matrices.collect::<Result<Vec<_>>>()?;
    let numbers = |row: Literal| row.list(limits::STATES)?.into_iter().map(Literal::float).collect::<Result<Vec<_>>>();
    for (outer, matrix) in matrices.iter().enumerate() {
        for (middle, &row) in matrix.iter().enumerate() {
            let Some(&mirror) = matrices.get(middle).and_then(|matrix| matrix.get(outer)) else { return Ok(false) };
            if numbers(row)? != numbers(mirror)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Transitions on three axes, with rewards by state, by state and action, or on the same three.
fn read_cube(transitions: Literal, all_rewards: Literal, first: First, mut reader: Reader) -> Result<()> {
    let state_count = reader.acts.len();
    let transitions = reader.by_state_and_action(transitions, first)?;
    let dimensions = dimensions(all_rewards)?;
    let rewards = match dimensions {
        3 => reader.by_state_and_action(all_rewards, first)?,
        2 => reader.by_state_and_action(all_rewards, First::States)?,
        _ => {
            let by_state = reader.exactly(all_rewards, state_count)?.into_iter().zip(&transitions);
            by_state.map(|(reward, actions)| vec![reward; actions.len()]).collect()
        }
    };
    for (state, (actions, rewards)) in transitions.iter().zip(&rewards).enumerate() {
        if rewards.len() != actions.len() {
            return Err(reader.wrong_length(*rewards.first().unwrap_or(&all_rewards), rewards.len(), actions.len()));
        }
        for (action, (&probabilities, &reward)) in actions.iter().zip(rewards).enumerate() {
            let rewards = if dimensions == 3 { reader.exactly(reward, state_count)? } else { vec![reward] };
            reader.action(state, action, probabilities, &rewards)?;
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
    let rewards = rewards?;
    let states = states?;
    let actions = actions?;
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
            _ => Err(refusal!(Shape, "{} {}", value.expected("a list"), self.layout)),
        }
    }

    fn exactly<'a>(&self, value: Literal<'a>, length: usize) -> Result<Vec<Literal<'a>>> {
        let items = self.list(value, limits::ROWS)?;
        if items.len() == length {
            return Ok(items);
        }
        Err(self.wrong_length(value, items.len(), length))
    }

    fn wrong_length(&self, place: Literal, found: usize, needed: usize) -> Error {
        place.refuse(&refusal!(Shape, "A list here has length {found} where {needed} is needed. {}", self.layout))
    }

    /// The entries on an array's first two axes, with the state's index first.
    fn by_state_and_action<'a>(&self, array: Literal<'a>, first: First) -> Result<Vec<Vec<Literal<'a>>>> {
        let state_count = self.acts.len();
        if first == First::States {
            let states = self.exactly(array, state_count)?;
            return states.into_iter().map(|actions| self.list(actions, limits::ACTIONS)).collect();
        }
        let mut states = vec![Vec::new(); state_count];
        for matrix in self.list(array, limits::ACTIONS)? {
            for (actions, entry) in states.iter_mut().zip(self.exactly(matrix, state_count)?) {
                actions.push(entry);
            }
        }
        Ok(states)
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
            Some(state) => Err(refusal!(Missing, "State {state} has no available action. Give one a finite reward.")),
            None => Ok(()),
        }
    }
}
