//! Tells which kind of model a piece of JSON or Python holds, and reads the settings beside it.

mod chances;

use super::literal::{Key, Literal, Shape};
use super::names::{Finder, Names, composed, is_among};
use super::rows::{Rows, without_rounding};
use super::script::Script;
use super::{Given, Imported, Kind, arrays, dictionary, placeholder_gamma};
use flippoint_core::format::read_scenario_with;
use flippoint_core::scenario::{ByAction, Name, Named, Number, Pick, Reference, World};
use flippoint_core::{Result, limits};
use flippoint_core::{quoted, refusal};
use std::sync::Arc;

const TRANSITIONS: &str = "transitions p";
/// No library gives these a layout, and a script may use them for something else, so they are tried last.
const OTHER_TRANSITIONS: &str = "transition_probs transition_probabilities transition_prob transition_matrix \
    transition_model transition_function transition trans probabilities probs t";
const REWARDS: &str = "r rewards reward reward_function reward_matrix reward_table";
const GAMMA: &str = "gamma discount beta discount_factor";
const START: &str = "start start_state initial_state";
const TERMINAL: &str = "terminal terminals terminal_states";
const OTHERS: &str = "q s_indices a_indices reference perturbation";
/// No object of settings has more keys than this.
const MOST_KEYS: usize = 64;

/// Values by name: the keys of an object, or else the variables of the script.
struct Fields<'a> {
    script: &'a Script<'a>,
    keys: Option<Vec<(Name, Literal<'a>)>>,
}

pub(super) fn read(text: &str) -> Result<Imported> {
    let script = Script::read(text)?;
    let mut fields = Fields { script: &script, keys: None };
    let mut table = None;
    // A script may be followed by what it printed.
    if fields.get(TRANSITIONS)?.is_none()
        && let Some(value) = script.bare_value()?
    {
        if dictionary::is_table(value) || value.shape()? == Shape::List {
            table = Some(value);
        } else {
            fields.keys = Some(keys(value)?);
            if fields.is_scenario()? {
                return scenario(value, &fields);
            }
        }
    }
    let mut rows = Rows::default();
    let kind = match table {
        Some(table) => dictionary::read(table, &mut rows)?,
        None => fields.read_rows(&mut rows)?,
    };
    if let Some(terminal) = fields.get(TERMINAL)?.filter(|terminal| !terminal.is_none()) {
        let names = if terminal.shape()? == Shape::Scalar { vec![terminal] } else { terminal.list(limits::ROWS)? };
        for name in names {
            rows.terminal.push(rows.states.add(&name.name()?)?);
        }
    }
    let mut imported = rows.finish(text, kind)?;
    fields.read_settings(&mut imported)?;
    Ok(imported)
}

fn keys(object: Literal<'_>) -> Result<Vec<(Name, Literal<'_>)>> {
    let mut keys: Vec<(Name, Literal)> = Vec::new();
    object.for_each(&mut |key, value| {
        let name = key.name()?;
        if keys.iter().any(|(known, _)| **known == *name) {
            return Err(value.refuse(&refusal!(Duplicate, "The key {} is given twice.", quoted(&name))));
        }
        keys.push((name.into(), value));
        if keys.len() > MOST_KEYS { Err(no_model()) } else { Ok(()) }
    })?;
    Ok(keys)
}

fn no_model() -> flippoint_core::Error {
    refusal!(
        Unrecognised,
        "No model was found. Expected a scenario file, a TRANSITIONS dictionary, Gymnasium’s P, transitions P or T \
         with rewards R, or QuantEcon’s R and Q."
    )
}

fn scenario(object: Literal, fields: &Fields) -> Result<Imported> {
    // Blank lines in place of anything above keep the parser's line numbers true.
    let above = super::text::line_at(fields.script.text, object.offset()) - 1;
    let padded = (above > 0).then(|| "\n".repeat(above) + object.text);
    let scenario = read_scenario_with(padded.as_deref().unwrap_or(object.text), Some(&placeholder_gamma()))?;
    Ok(Imported { needs_gamma: fields.get("gamma course")?.is_none(), ..Imported::new(scenario, Kind::Scenario) })
}

impl<'a> Fields<'a> {
    /// The value of the first of the space-separated `names` that there is, in upper or lower case.
    fn get(&self, names: &str) -> Result<Option<Literal<'a>>> {
        if let Some(keys) = &self.keys {
            let find = |name| keys.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
            return Ok(names.split(' ').find_map(find).map(|&(_, value)| value));
        }
        for name in names.to_ascii_uppercase().split(' ') {
            if let Some(value) = self.script.variable(name)? {
                return Ok(Some(value));
            }
        }
        // Single small letters are loop variables, `start` may read a clock, and `terminal` may come from a step.
        for name in names.split(' ').filter(|name| name.len() > 1) {
            match self.script.variable(name) {
                Ok(Some(value)) if name == "start" && value.text.contains("time") => {}
                Err(_) if name == "terminal" || name == "start" && self.script.text.contains("time") => {}
                Ok(None) => {}
                found => return found,
            }
        }
        Ok(None)
    }

    fn is_scenario(&self) -> Result<bool> {
        // Beside a model's own tables, a “world” is only a label.
        let has_tables = || self.get(&[TRANSITIONS, OTHER_TRANSITIONS, REWARDS].join(" ")).map(|found| found.is_some());
        if self.get("version grid")?.is_some() || self.get("world")?.is_some() && !has_tables()? {
            return Ok(true);
        }
        let has_rows = self.get("transitions")?.is_some_and(|rows| rows.text.starts_with('['));
        Ok(has_rows && self.get(REWARDS)?.is_none())
    }

    fn read_rows(&self, rows: &mut Rows) -> Result<Kind> {
        if let Some(transitions) = self.get(TRANSITIONS)? {
            if is_array(transitions)? {
                return arrays::read_toolbox(transitions, self.rewards_for(transitions)?, rows)
                    .map(|()| Kind::MdpToolbox);
            }
            return self.read_dictionary(transitions, rows);
        }
        let mut tables = self.script.dictionaries().filter(|&(_, value)| dictionary::is_table(value));
        if let (Some((name, _)), None) = (tables.next(), tables.next()) {
            return dictionary::read(self.script.variable(name)?.ok_or_else(no_model)?, rows);
        }
        // `T` may be a horizon, and then `Q` is QuantEcon's. Beside transitions, `Q` is a table of values.
        match self.get(OTHER_TRANSITIONS) {
            Ok(Some(transitions)) if is_array(transitions)? => {
                arrays::read_by_shape(transitions, self.rewards_for(transitions)?, rows)
            }
            Ok(Some(transitions)) if transitions.shape()? != Shape::Scalar => self.read_dictionary(transitions, rows),
            Ok(_) => self.read_quantecon(rows),
            Err(error) => self.read_quantecon(rows).map_err(|_| error),
        }
    }

    fn rewards_for(&self, transitions: Literal) -> Result<Literal<'a>> {
        self.get(REWARDS)?.ok_or_else(|| {
            transitions.refuse(&refusal!(
                Missing,
                "These transitions hold no rewards. Add them beside it, named R or rewards."
            ))
        })
    }

    fn read_dictionary(&self, table: Literal, rows: &mut Rows) -> Result<Kind> {
        if chances::is_table(table)? {
            chances::read(table, self.rewards_for(table)?, rows).map(|()| Kind::Dictionary)
        } else {
            dictionary::read(table, rows)
        }
    }

    fn read_quantecon(&self, rows: &mut Rows) -> Result<Kind> {
        let (Some(rewards), Some(transitions)) = (self.get(REWARDS)?, self.get("q")?) else { return Err(no_model()) };
        match (self.get("s_indices")?, self.get("a_indices")?) {
            (Some(states), Some(actions)) if !states.is_none() => {
                arrays::read_pairs(transitions, rewards, [states, actions], rows)?;
            }
            _ => arrays::read_product(transitions, rewards, rows)?,
        }
        Ok(Kind::QuantEcon)
    }

    fn read_settings(&self, imported: &mut Imported) -> Result<()> {
        let setting = |names| Ok::<_, flippoint_core::Error>(self.get(names)?.filter(|value| !value.is_none()));
        let gamma = setting(GAMMA)?.map(Literal::number).transpose()?;
        let is_numbered = !matches!(imported.kind, Kind::Dictionary);
        let start = setting(START)?.map(|start| pick(start, is_numbered)).transpose()?;
        imported.supply(&Given { gamma, start });
        // Scripts often give terminals an entry too, which means nothing.
        let World::Table(table) = &*imported.scenario.world else { return Ok(()) };
        let terminals = Finder::new(&table.terminal);
        if let Some(value) = setting("reference")? {
            imported.scenario.reference = reference(value, &terminals)?;
        }
        if let Some(value) = setting("perturbation")? {
            imported.scenario.perturbation = Arc::new(by_action(value, &terminals)?);
        }
        for (key, _) in self.keys.iter().flatten() {
            let word = key.trim().to_ascii_lowercase();
            if ![TRANSITIONS, OTHER_TRANSITIONS, REWARDS, GAMMA, START, TERMINAL, OTHERS]
                .iter()
                .any(|names| is_among(&word, names))
            {
                imported.remarks.push(format!("The key {} was not read.", quoted(key)));
            }
        }
        Ok(())
    }
}

/// Whether transitions are numbers in nested lists, and not outcomes by state and action.
fn is_array(transitions: Literal) -> Result<bool> {
    Ok(transitions.shape()? == Shape::List && !dictionary::is_table(transitions))
}

/// A name, or names with probabilities. A list holds probabilities by number, unless it can be a tuple that is a name.
fn pick(value: Literal, is_numbered: bool) -> Result<Pick> {
    let is_name = match value.shape()? {
        Shape::List => !is_numbered && value.plain()?.text.starts_with('('),
        shape => shape == Shape::Scalar,
    };
    if is_name {
        return Ok(Pick::One(composed(&value.name()?).into()));
    }
    let mut shares = numbers(value)?;
    shares.retain(|_, share| without_rounding(share.clone()).value() != 0.0);
    Ok(Pick::Mix(shares))
}

/// Visits the entries of a dictionary by name. A name may not come twice.
fn for_each_named<'a>(value: Literal<'a>, visit: &mut dyn FnMut(Name, Literal<'a>) -> Result<()>) -> Result<()> {
    let mut names = Names::default();
    value.for_each(&mut |key, entry| {
        let (count, name) = (names.list.len(), key.name()?);
        limits::STATES.check(count / 2)?;
        if names.add(&name)? < count {
            return Err(entry.refuse(&refusal!(Duplicate, "{} is given twice.", quoted(&name))));
        }
        visit(names.list[count].clone(), entry)
    })
}

fn numbers(value: Literal) -> Result<Named<Number>> {
    let mut numbers = Named::default();
    for_each_named(value, &mut |name, number| {
        numbers.insert(name, number.number()?);
        Ok(())
    })?;
    Ok(numbers)
}

fn reference(value: Literal, terminals: &Finder) -> Result<Reference> {
    match value.plain()?.string().as_deref() {
        Some("uniform") => return Ok(Reference::Uniform),
        Some("optimal") => return Ok(Reference::Optimal),
        _ => {}
    }
    let mut picks = Named::default();
    for_each_named(value, &mut |state, choice| {
        if terminals.find(&state).is_none() {
            picks.insert(state, pick(choice, false)?);
        }
        Ok(())
    })?;
    Ok(Reference::Given(Arc::new(picks)))
}

/// `{(state, action): number}` or `{state: {action: number}}`.
fn by_action(value: Literal, terminals: &Finder) -> Result<ByAction> {
    let (mut states, mut table) = (Names::default(), ByAction::default());
    let mut set = |state: &str, action: Key, number: Literal| {
        if terminals.find(state).is_some() {
            return Ok(());
        }
        let index = states.add(state)?;
        limits::STATES.check(index + 1)?;
        let row = table.entry(states.list[index].clone()).or_default();
        row.insert(composed(&action.name()?).into(), number.number()?);
        limits::ACTIONS.check(row.len())
    };
    value.for_each(&mut |key, entry| match key.pair()? {
        Some([state, action]) if entry.shape()? == Shape::Scalar => set(&state.name()?, Key::Written(action), entry),
        _ => entry.for_each(&mut |action, number| set(&key.name()?, action, number)),
    })?;
    Ok(table)
}
