//! Reads a scenario file, version 1.
//!
//! Each value is skimmed first and parsed once its key is known. So the version is checked before anything else, an
//! error can name its key, and an oversized list is refused before its items take memory.

use super::VERSION;
use super::values::{List, parse, read_name, read_number};
use crate::error::{Column, quoted, refusal};
use crate::scenario::{
    Cautious, Challenge, Estimator, Exercise, Grid, Name, Named, Noise, Number, Reference, Run, Scenario, Table,
    Transition, World,
};
use crate::{Error, Result, limits};
use serde_json::value::RawValue;
use std::collections::HashSet;
use std::sync::Arc;

/// Reads a scenario from JSON. [`Problem::new`](crate::Problem::new) then checks what it says.
///
/// # Errors
/// If the text is not JSON, is of another version, lacks a required key, has an unknown key or passes a limit.
pub fn read_scenario(text: &str) -> Result<Scenario> {
    read_scenario_with(text, None)
}

/// As [`read_scenario`], taking `gamma` if the text has no discount.
///
/// # Errors
/// As for [`read_scenario`].
pub fn read_scenario_with(text: &str, gamma: Option<&Number>) -> Result<Scenario> {
    limits::check_file_size(text.len())?;
    let mut keys = Keys::of_document(text)?;
    let version = keys.need("version", parse::<Number>)?;
    if version.value() != f64::from(VERSION) {
        let advice = if version.value() > f64::from(VERSION) { " Open it in a newer Flip Point." } else { "" };
        return Err(refusal!("This scenario is of version {version}, and this page reads version {VERSION}.{advice}"));
    }
    let (has_gamma, has_world) = (keys.has("gamma"), keys.has("transitions") || keys.has("grid"));
    let blank = Scenario::new(World::Table(Table::default()), gamma.cloned().unwrap_or_default());
    let scenario = update(blank, keys)?;
    if !has_world {
        Err(refusal!("The scenario needs “transitions” or a “grid”."))
    } else if !has_gamma && gamma.is_none() {
        Err(refusal!("The scenario needs “gamma”, the discount."))
    } else {
        Ok(scenario)
    }
}

/// Applies what [`write_changes`](super::write_changes) wrote. The other parts stay shared with `earlier`.
///
/// # Errors
/// As for [`read_scenario`].
pub fn apply_changes(earlier: &Scenario, changes: &str) -> Result<Scenario> {
    update(earlier.clone(), Keys::of_document(changes)?)
}

fn update(mut scenario: Scenario, mut keys: Keys) -> Result<Scenario> {
    keys.set("title", &mut scenario.title, parse)?;
    keys.set("notes", &mut scenario.notes, parse)?;
    keys.set("gamma", &mut scenario.gamma, parse)?;
    keys.set("start", &mut scenario.start, parse)?;
    keys.set("reference", &mut scenario.reference, reference)?;
    keys.set("perturbation", &mut scenario.perturbation, parse)?;
    keys.set("estimator", &mut scenario.estimator, |json| nullable(json, estimator))?;
    keys.set("scale", &mut scenario.scale, parse)?;
    keys.set("ties", &mut scenario.ties, parse)?;
    keys.set("noise", &mut scenario.noise, noise)?;
    keys.set("cautious", &mut scenario.cautious, |json| nullable(json, cautious))?;
    keys.set("runs", &mut scenario.runs, runs)?;
    keys.set("positions", &mut scenario.positions, parse)?;
    keys.set("why", &mut scenario.why, parse)?;
    keys.set("iterate", &mut scenario.iterate, parse)?;
    keys.set("exercise", &mut scenario.exercise, exercise)?;
    keys.set("tab", &mut scenario.tab, parse)?;
    let terminal = keys.take("terminal", names)?;
    match (keys.take("transitions", transitions)?, keys.take("grid", grid)?) {
        (Some(transitions), None) => {
            scenario.world = Arc::new(World::Table(Table { transitions, terminal: terminal.unwrap_or_default() }));
        }
        (None, Some(grid)) if terminal.is_none() => scenario.world = Arc::new(World::Grid(grid)),
        (_, Some(_)) => return Err(refusal!("A scenario with a “grid” cannot also have “transitions” or “terminal”.")),
        (None, None) => {}
    }
    keys.finish(scenario)
}

/// The keys of an object that have not been read yet.
struct Keys<'a>(Vec<(Name, &'a RawValue)>);

impl<'a> Keys<'a> {
    fn of_document(text: &'a str) -> Result<Self> {
        let keys = serde_json::from_str::<Named<_>>(text);
        keys.map(|keys| Self(keys.0)).map_err(|error| refusal!("This is not a valid scenario in JSON: {error}."))
    }

    fn of(json: &'a str) -> Result<Self> {
        parse::<Named<_>>(json).map(|keys| Self(keys.0))
    }

    fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| **name == *key)
    }

    fn remove(&mut self, key: &str) -> Option<&'a str> {
        let index = self.0.iter().position(|(name, _)| **name == *key)?;
        Some(self.0.remove(index).1.get())
    }

    fn take<T>(&mut self, key: &str, read: fn(&'a str) -> Result<T>) -> Result<Option<T>> {
        self.remove(key).map(read).transpose().map_err(|error| within_key(key, error))
    }

    fn need<T>(&mut self, key: &str, read: fn(&'a str) -> Result<T>) -> Result<T> {
        self.take(key, read)?.ok_or_else(|| refusal!("The key “{key}” is missing."))
    }

    fn set<T>(&mut self, key: &str, field: &mut T, read: fn(&'a str) -> Result<T>) -> Result<()> {
        self.take(key, read).map(|value| value.into_iter().for_each(|value| *field = value))
    }

    fn finish<T>(self, value: T) -> Result<T> {
        self.0.first().map_or(Ok(value), |(key, _)| Err(refusal!("The key {} is not known.", quoted(key))))
    }
}

fn within_key(key: &str, error: Error) -> Error {
    error.within(format_args!("In “{key}”"))
}

fn nullable<T>(json: &str, read: fn(&str) -> Result<T>) -> Result<Option<Arc<T>>> {
    (json != "null").then(|| read(json).map(Arc::new)).transpose()
}

fn whole(json: &str) -> Result<u64> {
    let number: Number = parse(json)?;
    number.whole().ok_or_else(|| refusal!("{number} is not a whole number from 0 up."))
}

/// A count too large to hold is still past its limit, which the problem's check names.
fn count(json: &str) -> Result<u32> {
    whole(json).map(|count| count.try_into().unwrap_or(u32::MAX))
}

fn items(json: &str) -> Result<Vec<&RawValue>> {
    parse::<List<_>>(json).map(|list| list.0)
}

fn names(json: &str) -> Result<Vec<Name>> {
    items(json)?.iter().map(|item| read_name(item.get())).collect()
}

/// Gives equal names one allocation.
#[derive(Default)]
struct Names(HashSet<Name>);

impl Names {
    fn read(&mut self, json: &str) -> Result<Name> {
        let unescaped =
            json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|text| !text.contains('\\'));
        if let Some(known) = unescaped.and_then(|text| self.0.get(text)) {
            return Ok(known.clone());
        }
        let name = read_name(json)?;
        self.0.insert(name.clone());
        Ok(name)
    }
}

fn transitions(json: &str) -> Result<Vec<Transition>> {
    let rows = items(json)?;
    let (mut states, mut others) = (Names::default(), Names::default());
    let mut transitions = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        let cells: [&RawValue; 5] = parse(row.get()).map_err(|_| {
            refusal!("Row {} must be a list of five: state, action, next state, probability and reward.", index + 1)
        })?;
        let [state, action, next, probability, reward] = cells.map(RawValue::get);
        let at = |column, label| {
            move |error: Error| error.within(format_args!("Row {}, {label}", index + 1)).at(index, column)
        };
        transitions.push(Transition {
            state: states.read(state).map_err(at(Column::State, "state"))?,
            action: others.read(action).map_err(at(Column::Action, "action"))?,
            next: (next != "null").then(|| others.read(next)).transpose().map_err(at(Column::Next, "next state"))?,
            probability: read_number(probability).map_err(at(Column::Probability, "probability"))?,
            reward: read_number(reward).map_err(at(Column::Reward, "reward"))?,
        });
        limits::STATES.check(states.0.len())?;
    }
    Ok(transitions)
}

fn grid(json: &str) -> Result<Grid> {
    let mut keys = Keys::of(json)?;
    let mut grid = keys.need("map", |json| Grid::from_map(&parse::<List<String>>(json)?.0))?;
    keys.set("slip", &mut grid.slip, parse)?;
    keys.set("step", &mut grid.step, parse)?;
    keys.set("goal", &mut grid.goal, parse)?;
    keys.set("pit", &mut grid.pit, parse)?;
    keys.set("cliff", &mut grid.cliff, parse)?;
    keys.set("actions", &mut grid.actions, parse)?;
    keys.finish(grid)
}

fn reference(json: &str) -> Result<Reference> {
    match json {
        "\"uniform\"" => Ok(Reference::Uniform),
        "\"optimal\"" => Ok(Reference::Optimal),
        _ if json.starts_with('{') => parse(json).map(Reference::Given),
        _ => Err(refusal!("Write \"uniform\", \"optimal\" or an action for every state, not {}.", quoted(json))),
    }
}

fn estimator(json: &str) -> Result<Estimator> {
    let mut keys = Keys::of(json)?;
    let estimator = match &*keys.need("kind", parse::<Arc<str>>)? {
        "sweeps" => Estimator::Sweeps { sweeps: keys.need("sweeps", count)? },
        "values" => Estimator::Values { error: keys.need("error", parse)? },
        "features" => {
            let features: Named<List<Number>> = keys.need("features", parse)?;
            Estimator::Features { features: features.0.into_iter().map(|(name, list)| (name, list.0)).collect() }
        }
        "rollouts" => Estimator::Rollouts {
            episodes: keys.need("episodes", count)?,
            seed: keys.take("seed", whole)?.unwrap_or(1),
        },
        "table" => Estimator::Table { q: keys.need("q", parse)? },
        kind => {
            return Err(refusal!(
                "The kind {} is not one of sweeps, values, features, rollouts and table.",
                quoted(kind)
            ));
        }
    };
    keys.finish(estimator)
}

fn noise(json: &str) -> Result<Noise> {
    let (mut keys, mut noise) = (Keys::of(json)?, Noise::default());
    keys.set("sigma", &mut noise.sigma, parse)?;
    keys.set("trials", &mut noise.trials, count)?;
    keys.set("seed", &mut noise.seed, whole)?;
    keys.finish(noise)
}

fn cautious(json: &str) -> Result<Cautious> {
    let (mut keys, mut cautious) = (Keys::of(json)?, Cautious::default());
    keys.set("alpha", &mut cautious.alpha, parse)?;
    keys.set("margin", &mut cautious.margin, parse)?;
    cautious.only = keys.take("only", names)?;
    keys.finish(cautious)
}

fn runs(json: &str) -> Result<Arc<Vec<Run>>> {
    let run = |item: &RawValue| {
        let mut keys = Keys::of(item.get())?;
        let run = Run { name: keys.need("name", parse)?, q: keys.need("q", parse)? };
        keys.finish(run)
    };
    let items = items(json)?;
    limits::TABLES.check(items.len())?;
    items.into_iter().map(run).collect::<Result<_>>().map(Arc::new)
}

fn exercise(json: &str) -> Result<Exercise> {
    let challenge = |json: &str| {
        let mut keys = Keys::of(json)?;
        let challenge = Challenge { goal: keys.need("goal", parse)?, magnitude: keys.need("magnitude", parse)? };
        keys.finish(challenge)
    };
    let mut keys = Keys::of(json)?;
    let predict = keys.take("predict", parse)?.unwrap_or(false);
    let exercise = Exercise { predict, challenge: keys.take("challenge", challenge)? };
    keys.finish(exercise)
}
