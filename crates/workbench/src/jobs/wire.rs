//! How a scenario's changes travel to a worker.
//!
//! The rows and the perturbation can be large and go as numbers, since JSON would hold up the page. The rest goes as the
//! keys of a scenario file.

use flippoint_core::Result;
use flippoint_core::format::{apply_changes, write_changes};
use flippoint_core::scenario::{Name, Number, RowChanges, Scenario, Table, Transitions, World};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A place in [`Changes::texts`].
type Text = u32;

#[derive(Clone, Serialize, Deserialize)]
enum WireNumber {
    Decimal(f64),
    Fraction(Text),
}

type WireShifts = Vec<(Text, WireNumber)>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Changes {
    keys: String,
    /// Names and fractions, each once.
    texts: Vec<Name>,
    /// The rows and the terminals.
    table: Option<(RowChanges, Vec<Name>)>,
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
}

fn rows_of(scenario: &Scenario) -> Transitions {
    match &*scenario.world {
        World::Table(table) => table.transitions.clone(),
        World::Grid(_) | World::Textbook(_) => Transitions::default(),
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
                Some((RowChanges::between(&rows_of(earlier), &table.transitions), table.terminal.clone()))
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
        if let Some((rows, terminal)) = self.table {
            let transitions = rows.apply(&rows_of(earlier));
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
