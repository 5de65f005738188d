//! How a scenario's changes travel to a worker.
//!
//! The rows and the perturbation can be large and go as numbers, since JSON would hold up the page. The rest goes as the
//! keys of a scenario file.

use flippoint_core::Result;
use flippoint_core::format::{apply_changes, write_changes};
use flippoint_core::scenario::{Name, Number, Scenario, Table, Transition, World};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A place in [`Changes::texts`].
type Text = u32;

#[derive(Serialize, Deserialize)]
enum WireNumber {
    Decimal(f64),
    Fraction(Text),
}

#[derive(Serialize, Deserialize)]
struct WireRow {
    state: Text,
    action: Text,
    next: Option<Text>,
    probability: WireNumber,
    reward: WireNumber,
}

#[derive(Serialize, Deserialize)]
struct WireTable {
    rows: Vec<WireRow>,
    terminal: Vec<Name>,
}

type WireShifts = Vec<(Text, WireNumber)>;

#[derive(Serialize, Deserialize)]
pub(super) struct Changes {
    keys: String,
    /// Names and fractions, each once.
    texts: Vec<Name>,
    table: Option<WireTable>,
    perturbation: Option<Vec<(Text, WireShifts)>>,
}

#[derive(Default)]
struct Writer<'a> {
    texts: IndexSet<&'a Name, foldhash::fast::FixedState>,
}

impl<'a> Writer<'a> {
    fn text(&mut self, text: &'a Name) -> Text {
        self.texts.insert_full(text).0 as Text
    }

    fn number(&mut self, number: &'a Number) -> WireNumber {
        number.fraction().map_or(WireNumber::Decimal(number.value()), |text| WireNumber::Fraction(self.text(text)))
    }

    fn table(&mut self, table: &'a Table) -> WireTable {
        let row = |row: &'a Transition| WireRow {
            state: self.text(&row.state),
            action: self.text(&row.action),
            next: row.next.as_ref().map(|next| self.text(next)),
            probability: self.number(&row.probability),
            reward: self.number(&row.reward),
        };
        WireTable { rows: table.transitions.iter().map(row).collect(), terminal: table.terminal.clone() }
    }
}

impl Changes {
    pub fn between(earlier: &Scenario, scenario: &Scenario) -> Self {
        let mut writer = Writer::default();
        // What goes as numbers is left out of the keys.
        let mut known = Scenario { perturbation: scenario.perturbation.clone(), ..earlier.clone() };
        let table = match &*scenario.world {
            World::Table(table) if scenario.world != earlier.world => {
                known.world = scenario.world.clone();
                Some(writer.table(table))
            }
            _ => None,
        };
        let perturbation = (scenario.perturbation != earlier.perturbation).then(|| {
            let states = scenario.perturbation.iter().map(|(state, shifts)| {
                let shifts = shifts.iter().map(|(action, shift)| (writer.text(action), writer.number(shift))).collect();
                (writer.text(state), shifts)
            });
            states.collect()
        });
        let texts = writer.texts.into_iter().cloned().collect();
        Self { keys: write_changes(&known, scenario), texts, table, perturbation }
    }

    pub fn apply(self, earlier: &Scenario) -> Result<Scenario> {
        let mut scenario = apply_changes(earlier, &self.keys)?;
        let text = |place: Text| self.texts[place as usize].clone();
        let number = |number: WireNumber| match number {
            WireNumber::Decimal(value) => Number::clamped(value),
            WireNumber::Fraction(place) => Number::parse(&text(place)).expect("it was read once already"),
        };
        if let Some(WireTable { rows, terminal }) = self.table {
            let transition = |row: WireRow| Transition {
                state: text(row.state),
                action: text(row.action),
                next: row.next.map(text),
                probability: number(row.probability),
                reward: number(row.reward),
            };
            let transitions = rows.into_iter().map(transition).collect();
            scenario.world = Arc::new(World::Table(Table { transitions, terminal }));
        }
        if let Some(states) = self.perturbation {
            let shifts =
                |shifts: WireShifts| shifts.into_iter().map(|(action, shift)| (text(action), number(shift))).collect();
            scenario.perturbation =
                Arc::new(states.into_iter().map(|(state, own)| (text(state), shifts(own))).collect());
        }
        Ok(scenario)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lessons::LESSONS;
    use flippoint_core::format::read_scenario;
    use flippoint_core::scenario::worlds::blank_grid;

    #[test]
    fn each_scenario_arrives_whole_after_any_other() {
        let fractions = r#"{"version": 1, "gamma": "2/3", "terminal": ["t"], "perturbation": {"s": {"a": "1/7"}},
            "transitions": [["s", "a", "t", "1/3", -0.1], ["s", "a", null, "2/3", 1e-300]]}"#;
        let lessons = LESSONS.iter().map(|lesson| lesson.scenario.clone());
        let all: Vec<Scenario> = lessons.chain([blank_grid(), read_scenario(fractions).unwrap()]).collect();
        for earlier in &all {
            for scenario in &all {
                assert_eq!(Changes::between(earlier, scenario).apply(earlier).unwrap(), *scenario);
            }
        }
    }
}
