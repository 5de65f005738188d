//! Outcomes by state and action: `{(s, a): [...]}` or `{s: {a: [...]}}`, which is also Gymnasium's `P`.
//!
//! An outcome is `(probability, next state, reward)`, and in Gymnasium has `done` as well.

use super::Kind;
use super::delimited_model::truth;
use super::literal::{Key, Literal, Shape, last_part};
use super::rows::{Row, Rows};
use flippoint_core::{Result, limits};
use flippoint_core::{quoted, refusal};
use std::collections::HashSet;

const OUTCOME: &str = "an outcome such as (probability, next state, reward)";

/// Whether a value begins as such a table does. A terminal without actions may come first.
pub(super) fn is_table(value: Literal) -> bool {
    let first_decides = || -> Result<bool> {
        let (mut entries, mut index) = (value.items()?, 0);
        while let Some((key, entry)) = entries.entry(index)? {
            let Some((inner_key, inner)) = entry.first()? else {
                if entry.shape()? == Shape::Scalar {
                    break;
                }
                index += 1;
                continue;
            };
            let holds_lists = || {
                Ok::<_, flippoint_core::Error>(
                    inner.first()?.map(|(_, item)| item.shape()).transpose()? == Some(Shape::List),
                )
            };
            return Ok(match (key, entry.shape()?) {
                (_, Shape::Braces) => inner.shape()? == Shape::List && inner_key.pair()?.is_none(),
                (Key::Index(_), _) => holds_lists()?,
                _ => key.pair()?.is_some() || key.name()?.parse::<u32>().is_ok() && holds_lists()?,
            });
        }
        Ok(false)
    };
    first_decides().unwrap_or(false)
}

struct Reader<'r> {
    rows: &'r mut Rows,
    /// The states and actions so far. Python would silently keep only the last of two entries.
    seen: HashSet<(usize, usize)>,
    /// The states that were keys by themselves.
    states: HashSet<usize>,
    has_done: bool,
}

pub(super) fn read(table: Literal, rows: &mut Rows) -> Result<Kind> {
    let mut reader = Reader { rows, seen: HashSet::new(), states: HashSet::new(), has_done: false };
    table.for_each(&mut |key, entry| match key.pair()? {
        Some([state, action]) if entry.shape()? != Shape::Braces => {
            let state = reader.rows.states.add(&state.name()?)?;
            reader.action(state, Key::Written(action), entry)
        }
        _ => reader.state(key, entry),
    })?;
    Ok(if reader.has_done && reader.rows.are_numbered() { Kind::Gymnasium } else { Kind::Dictionary })
}

impl Reader<'_> {
    fn state(&mut self, key: Key, actions: Literal) -> Result<()> {
        let state = self.rows.states.add(&key.name()?)?;
        if !self.states.insert(state) {
            let state = quoted(&self.rows.states.list[state]);
            return Err(
                actions.refuse(&refusal!(Duplicate, "State {state} is given twice. Put its actions in one entry."))
            );
        }
        let mut has_outcomes = false;
        actions.for_each(&mut |action, outcomes| {
            has_outcomes |= outcomes.items()?.item()?.is_some();
            self.action(state, action, outcomes)
        })?;
        if !has_outcomes {
            self.rows.terminal.push(state);
        }
        limits::ROWS.check(self.rows.terminal.len())
    }

    fn action(&mut self, state: usize, key: Key, outcomes: Literal) -> Result<()> {
        let action = self.rows.actions.add(&key.name()?)?;
        limits::ROWS.check(self.seen.len() + 1)?;
        if !self.seen.insert((state, action)) {
            let (state, action) = (quoted(&self.rows.states.list[state]), quoted(&self.rows.actions.list[action]));
            return Err(
                outcomes.refuse(&refusal!(Duplicate, "State {state}, action {action} is given twice. Keep one entry."))
            );
        }
        let mut items = outcomes.items()?;
        let mut is_first = true;
        while let Some(outcome) = items.item()? {
            // A lone outcome may go without its list.
            if std::mem::take(&mut is_first) && outcome.shape()? == Shape::Scalar {
                return self.outcome(state, action, outcomes);
            }
            self.outcome(state, action, outcome)?;
        }
        Ok(())
    }

    fn outcome(&mut self, state: usize, action: usize, outcome: Literal) -> Result<()> {
        if outcome.shape()? != Shape::List {
            return Err(outcome.expected(OUTCOME));
        }
        let mut items = outcome.items()?;
        let parts = (items.item()?, items.item()?, items.item()?, items.item()?, items.item()?);
        let (Some(probability), Some(next), Some(reward), done, None) = parts else {
            return Err(outcome.expected(OUTCOME));
        };
        self.has_done |= done.is_some();
        let row = Row {
            state,
            action,
            probability: probability.number()?,
            next: if next.is_none() { None } else { Some(self.rows.states.add(&next.name()?)?) },
            reward: reward.number()?,
            done: done.map_or(Ok(false), is_true)?,
            offset: outcome.offset(),
        };
        self.rows.push(row)
    }
}

fn is_true(flag: Literal) -> Result<bool> {
    let flag = flag.plain()?;
    match (flag.string(), last_part(flag.text)) {
        (None, "True" | "true" | "True_") => Ok(true),
        (None, "False" | "false" | "False_") => Ok(false),
        (string, _) => truth(string.as_deref().unwrap_or(flag.text)).map_err(|_| flag.expected("True or False")),
    }
}
