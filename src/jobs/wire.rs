//! How a scenario's changes travel to a worker.
//!
//! The rows and the perturbation can be large and are sent as bytes, since JSON would hold up the page. The rest goes
//! as the keys of a scenario file.

use super::engine::{frame, unframe};
use flippoint_core::Result;
use flippoint_core::format::{apply_changes, write_changes};
use flippoint_core::scenario::{Name, Named, Number, Scenario, Table, Transition, World};
use std::collections::HashMap;

const NO_NAME: u32 = u32::MAX;

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// Names and fractions, each once. Equal ones mostly share an allocation, so they are found by address.
    texts: Vec<Name>,
    places: HashMap<usize, u32, std::hash::BuildHasherDefault<AddressHasher>>,
}

#[derive(Default)]
struct AddressHasher(u64);

impl std::hash::Hasher for AddressHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    fn write_usize(&mut self, address: usize) {
        self.0 = (self.0 ^ address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Writer {
    fn count(&mut self, count: usize) {
        self.bytes.extend_from_slice(&(count as u32).to_le_bytes());
    }

    fn text(&mut self, text: Option<&Name>) {
        let place = text.map_or(NO_NAME, |text| {
            *self.places.entry(text.as_ptr().addr()).or_insert_with(|| {
                self.texts.push(text.clone());
                self.texts.len() as u32 - 1
            })
        });
        self.count(place as usize);
    }

    fn number(&mut self, number: &Number) {
        self.text(number.fraction());
        self.bytes.extend_from_slice(&number.value().to_le_bytes());
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    texts: Vec<Name>,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (taken, rest) = self.bytes.split_first_chunk().expect("the writer wrote as much");
        self.bytes = rest;
        *taken
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take()) as usize
    }

    fn text(&mut self) -> Option<Name> {
        let place = self.count();
        self.texts.get(place).cloned()
    }

    fn name(&mut self) -> Name {
        self.text().expect("the writer wrote a name")
    }

    fn number(&mut self) -> Number {
        let (fraction, value) = (self.text(), f64::from_le_bytes(self.take()));
        fraction.and_then(|text| Number::parse(&text).ok()).unwrap_or_else(|| Number::clamped(value))
    }
}

/// The keys as JSON, the texts, and whether a table and a perturbation follow.
type Header = (String, Vec<Name>, bool, bool);

pub fn write(earlier: &Scenario, scenario: &Scenario) -> Vec<u8> {
    let (mut writer, mut known) = (Writer::default(), earlier.clone());
    let table = if let World::Table(table) = &*scenario.world { Some(table) } else { None };
    let (table, shifted) =
        (table.filter(|_| scenario.world != earlier.world), scenario.perturbation != earlier.perturbation);
    if let Some(table) = table {
        known.world = scenario.world.clone();
        writer.count(table.transitions.len());
        for row in &table.transitions {
            writer.text(Some(&row.state));
            writer.text(Some(&row.action));
            writer.text(row.next.as_ref());
            writer.number(&row.probability);
            writer.number(&row.reward);
        }
        writer.count(table.terminal.len());
        table.terminal.iter().for_each(|name| writer.text(Some(name)));
    }
    if shifted {
        writer.count(scenario.perturbation.len());
        for (state, actions) in &*scenario.perturbation {
            writer.text(Some(state));
            writer.count(actions.len());
            for (action, shift) in actions {
                writer.text(Some(action));
                writer.number(shift);
            }
        }
    }
    known.perturbation = scenario.perturbation.clone();
    let header: Header = (write_changes(&known, scenario), writer.texts, table.is_some(), shifted);
    frame(&header, writer.bytes)
}

pub fn read(earlier: &Scenario, bytes: &[u8]) -> Result<Scenario> {
    let ((keys, texts, has_table, shifted), bytes): (Header, _) = unframe(bytes);
    let (mut scenario, mut reader) = (apply_changes(earlier, &keys)?, Reader { bytes, texts });
    if has_table {
        let row = |reader: &mut Reader| Transition {
            state: reader.name(),
            action: reader.name(),
            next: reader.text(),
            probability: reader.number(),
            reward: reader.number(),
        };
        let transitions = (0..reader.count()).map(|_| row(&mut reader)).collect();
        let terminal = (0..reader.count()).map(|_| reader.name()).collect();
        scenario.world = World::Table(Table { transitions, terminal }).into();
    }
    if shifted {
        let actions = |reader: &mut Reader| (0..reader.count()).map(|_| (reader.name(), reader.number())).collect();
        scenario.perturbation =
            (0..reader.count()).map(|_| (reader.name(), actions(&mut reader))).collect::<Named<_>>().into();
    }
    Ok(scenario)
}

#[cfg(test)]
mod tests {
    use super::*;
    use flippoint_core::format::read_scenario;
    use flippoint_core::scenario::worlds::blank_grid;

    #[test]
    fn each_scenario_arrives_whole_after_any_other() {
        let fractions = r#"{"version": 1, "gamma": "2/3", "terminal": ["t"], "perturbation": {"s": {"a": "1/7"}},
            "transitions": [["s", "a", "t", "1/3", -0.1], ["s", "a", null, "2/3", 1e-300]]}"#;
        let lessons = crate::lessons::LESSONS.iter().map(|lesson| lesson.scenario.clone());
        let all: Vec<Scenario> = lessons.chain([blank_grid(), read_scenario(fractions).unwrap()]).collect();
        for (earlier, scenario) in all.iter().flat_map(|earlier| all.iter().map(move |scenario| (earlier, scenario))) {
            assert_eq!(read(earlier, &write(earlier, scenario)).unwrap(), *scenario);
        }
    }
}
