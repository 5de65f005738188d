//! Chances by state, action and next state, with the rewards in a second dictionary.
//!
//! Either may be nested, as `{s: {a: {next: …}}}`, or begin with a tuple, as `{(s, a): {next: …}}`. Rewards may stop
//! at the action or at the state.

use crate::literal::{Key, Literal, Shape};
use crate::names::composed;
use crate::rows::{Row, Rows};
use flippoint_core::scenario::Number;
use flippoint_core::{Error, Result, limits, quoted, refusal};
use std::collections::{HashMap, HashSet};

const CHANCES: &str = "chances such as {state: {action: {next state: chance}}}";
const REWARDS: &str = "rewards by state, action and next state, by state and action, or by state";

/// The numbers of a state, an action and a next state, as far as they are given.
type Path = Vec<usize>;
/// Stands in a path for the next state `None`.
const END: usize = usize::MAX;

/// Whether a table's first entry holds chances by name, and not a list of outcomes.
pub(super) fn is_table(table: Literal) -> Result<bool> {
    let (mut entries, mut index) = (table.items()?, 0);
    // Terminals have no number in them.
    while let Some((key, mut value)) = entries.entry(index)? {
        let mut depth = 1;
        while value.shape()? == Shape::Braces
            && let Some((_, inner)) = value.first()?
        {
            (value, depth) = (inner, depth + 1);
        }
        match value.shape()? {
            Shape::Braces => index += 1,
            Shape::List => return Ok(false),
            Shape::Scalar => return Ok(depth == 3 || depth + tuple(key)?.len() == 4),
        }
    }
    Ok(false)
}

pub(super) fn read(chances: Literal, rewards: Literal, rows: &mut Rows) -> Result<()> {
    let outcomes = read_chances(chances, rows)?;
    let rewards = read_rewards(rewards, &outcomes, rows)?;
    let mut unpaid = 0;
    for (path, chance) in outcomes {
        let reward = (1..=path.len()).find_map(|length| rewards.get(&path[..length]));
        unpaid += usize::from(reward.is_none());
        rows.push(Row {
            state: path[0],
            action: path[1],
            next: Some(path[2]).filter(|&next| next != END),
            probability: chance.number()?,
            reward: reward.cloned().unwrap_or_default(),
            done: false,
            offset: chance.offset(),
        })?;
    }
    if rewards.keys().any(|path| path.len() == 1) {
        rows.remarks.push("A state’s reward is paid on every step from that state, not on arriving in it.".into());
    }
    if unpaid > 0 {
        rows.remarks.push(format!("Outcomes that have no reward were given 0. There are {unpaid}."));
    }
    Ok(())
}

fn read_chances<'a>(table: Literal<'a>, rows: &mut Rows) -> Result<Vec<(Path, Literal<'a>)>> {
    let mut outcomes = Vec::new();
    for_each_number(table, &mut Vec::new(), &mut |keys, chance| {
        let keys = if keys.len() < 3 { spread(keys)? } else { keys.to_vec() };
        let [state, action, next] = keys[..] else { return Err(chance.expected(CHANCES)) };
        let (state, action) = (rows.states.add(&state.name()?)?, rows.actions.add(&action.name()?)?);
        let next = if is_none(next) { END } else { rows.states.add(&next.name()?)? };
        outcomes.push((vec![state, action, next], chance));
        limits::ROWS.check(outcomes.len())
    })?;
    Ok(outcomes)
}

fn read_rewards(table: Literal, outcomes: &[(Path, Literal)], rows: &Rows) -> Result<HashMap<Path, Number>> {
    let acting: HashSet<&[usize]> = outcomes.iter().flat_map(|(path, _)| [&path[..1], &path[..2]]).collect();
    let mut rewards = HashMap::new();
    for_each_number(table, &mut Vec::new(), &mut |keys, value| {
        let reward = value.number()?;
        // Tables that are filled in for every combination have zeros for those that cannot happen.
        // A state may be a tuple itself.
        let whole = names(keys)?;
        let is_state = whole.first().is_some_and(|first| rows.states.find(first).is_some());
        let names = if is_state { whole } else { names(&spread(keys)?)? };
        match reward_path(&names, &acting, rows) {
            Err(_) if reward.value() == 0.0 => {}
            Err(error) => return Err(value.refuse(&error)),
            Ok(path) => {
                rewards.insert(path, reward);
            }
        }
        limits::ROWS.check(rewards.len())
    })?;
    let is_within_another = |path: &Path| (1..path.len()).any(|length| rewards.contains_key(&path[..length]));
    if rewards.keys().any(is_within_another) {
        return Err(table.refuse(&refusal!(
            Ambiguous,
            "Some outcomes have a reward both of their own and for their state or action. Keep one."
        )));
    }
    Ok(rewards)
}

/// `acting` holds the states that have actions, and the pairs of a state and one of its actions.
fn reward_path(names: &[String], acting: &HashSet<&[usize]>, rows: &Rows) -> Result<Path> {
    let Some(state_name) = names.first() else { return Err(refusal!(Syntax, "Expected {REWARDS}.")) };
    let state = rows.states.find(state_name).ok_or_else(|| unknown(state_name, "a state"))?;
    if !acting.contains(&[state][..]) {
        return Err(refusal!(
            Ambiguous,
            "{} has a reward but no actions, so the rewards could be for leaving a state or for arriving in it. Give \
             them by state, action and next state.",
            quoted(state_name)
        ));
    }
    let mut path = vec![state];
    if let Some(name) = names.get(1) {
        let action = rows.actions.find(name).filter(|&action| acting.contains(&[state, action][..]));
        path.push(action.ok_or_else(|| unknown(name, &format!("an action of {}", quoted(state_name))))?);
    }
    match names.get(2..).unwrap_or_default() {
        [] => {}
        [next] if next.is_empty() => path.push(END),
        [next] => path.push(rows.states.find(next).ok_or_else(|| unknown(next, "a state"))?),
        _ => return Err(refusal!(Syntax, "Expected {REWARDS}.")),
    }
    Ok(path)
}

fn unknown(name: &str, what: &str) -> Error {
    refusal!(UnknownName, "There is a reward for {}, which is not {what}. Give {REWARDS}.", quoted(name))
}

/// Visits each number in nested dictionaries or lists, with the keys that lead to it.
fn for_each_number<'a>(
    value: Literal<'a>,
    keys: &mut Vec<Key<'a>>,
    visit: &mut dyn FnMut(&[Key<'a>], Literal<'a>) -> Result<()>,
) -> Result<()> {
    if value.shape()? == Shape::Scalar {
        return visit(keys, value);
    }
    let mut seen = HashSet::new();
    value.for_each(&mut |key, inner| {
        // Python would silently keep only the last of two entries.
        if let Key::Written(written) = key
            && !seen.insert(names(&spread(&[key])?)?)
        {
            return Err(written.refuse(&refusal!(
                Duplicate,
                "{} is given twice. Keep one entry.",
                quoted(written.text)
            )));
        }
        keys.push(key);
        for_each_number(inner, keys, visit)?;
        keys.pop();
        Ok(())
    })
}

/// The name of each key. It is empty for `None`, and for a tuple that ends in `None`.
fn names(keys: &[Key]) -> Result<Vec<String>> {
    let name = |&key: &Key| {
        let is_nameless = is_none(key) || tuple(key)?.pop().is_some_and(is_none);
        Ok(if is_nameless { String::new() } else { composed(&key.name()?).into_owned() })
    };
    keys.iter().map(name).collect()
}

/// The keys, with the items of the first in its place if it is a tuple.
fn spread<'a>(keys: &[Key<'a>]) -> Result<Vec<Key<'a>>> {
    let Some((&first, rest)) = keys.split_first() else { return Ok(Vec::new()) };
    let items = tuple(first)?;
    Ok(if items.is_empty() { keys.to_vec() } else { [&items, rest].concat() })
}

/// The items of a key that is a tuple, or else none.
fn tuple(key: Key<'_>) -> Result<Vec<Key<'_>>> {
    match key {
        Key::Written(key) if key.shape()? == Shape::List => {
            Ok(key.list(limits::ACTIONS)?.into_iter().map(Key::Written).collect())
        }
        _ => Ok(Vec::new()),
    }
}

fn is_none(key: Key) -> bool {
    matches!(key, Key::Written(key) if key.is_none())
}
