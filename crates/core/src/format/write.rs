//! Writes a scenario file, version 1.

use super::VERSION;
use crate::scenario::{Cautious, Estimator, Exercise, Grid, Move, Named, Reference, Scenario, World};
use serde::Serialize;

/// The scenario as a file that a person can edit: one row or one state a line, defaults left out.
pub fn write_scenario(scenario: &Scenario) -> String {
    write_whole(scenario, true)
}

/// The scenario as JSON with no spare white space.
pub fn write_scenario_compact(scenario: &Scenario) -> String {
    write_whole(scenario, false)
}

/// The keys in which `scenario` differs from `earlier`, for [`apply_changes`](super::apply_changes).
pub fn write_changes(earlier: &Scenario, scenario: &Scenario) -> String {
    let mut writer = Writer { object: Object::default(), lines: false };
    writer.differences(earlier, scenario);
    writer.object.finish()
}

fn write_whole(scenario: &Scenario, lines: bool) -> String {
    let mut writer = Writer { object: Object::default(), lines };
    writer.key("version", &json(&VERSION));
    writer.differences(&Scenario::empty(), scenario);
    if lines { format!("{{{}\n}}\n", writer.object.0) } else { writer.object.finish() }
}

pub(super) fn append<T: Serialize + ?Sized>(text: &mut Vec<u8>, value: &T) {
    serde_json::to_writer(text, value).expect("keys are strings");
}

pub(super) fn json<T: Serialize + ?Sized>(value: &T) -> String {
    let mut text = Vec::with_capacity(64);
    append(&mut text, value);
    String::from_utf8(text).expect("JSON is text")
}

/// A JSON object, built from values that are JSON already.
#[derive(Default)]
pub(super) struct Object(String);

impl Object {
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.push(&[&json(key), ":", value]);
        self
    }

    pub fn with_some(self, key: &str, value: Option<String>) -> Self {
        match value {
            Some(value) => self.with(key, &value),
            None => self,
        }
    }

    fn push(&mut self, pieces: &[&str]) {
        if !self.0.is_empty() {
            self.0.push(',');
        }
        pieces.iter().for_each(|piece| self.0.push_str(piece));
    }

    pub fn finish(mut self) -> String {
        self.0.insert(0, '{');
        self.0 + "}"
    }
}

/// Writes the top level, where a file has its line breaks.
struct Writer {
    object: Object,
    lines: bool,
}

impl Writer {
    fn key(&mut self, key: &str, value: &str) {
        let (before, after) = if self.lines { ("\n  \"", "\": ") } else { ("\"", "\":") };
        self.object.push(&[before, key, after, value]);
    }

    fn block(&self, brackets: [char; 2], items: &mut dyn Iterator<Item = String>) -> String {
        let (before, last) = if self.lines { ("\n    ", "\n  ") } else { ("", "") };
        let mut text = String::from(brackets[0]);
        for (index, item) in items.enumerate() {
            text.extend([if index == 0 { "" } else { "," }, before, &item]);
        }
        text.push_str(last);
        text.push(brackets[1]);
        text
    }

    fn by_state<T: Serialize>(&self, named: &Named<T>) -> String {
        let colon = if self.lines { ": " } else { ":" };
        self.block(['{', '}'], &mut named.0.iter().map(|(name, value)| json(name) + colon + &json(value)))
    }

    fn differences(&mut self, earlier: &Scenario, scenario: &Scenario) {
        macro_rules! field {
            ($key:ident) => {
                field!($key, json(&scenario.$key))
            };
            ($key:ident, $value:expr) => {
                if scenario.$key != earlier.$key {
                    self.key(stringify!($key), &$value);
                }
            };
        }
        field!(title);
        field!(notes);
        field!(gamma);
        field!(start);
        if scenario.world != earlier.world {
            self.world(&scenario.world);
        }
        field!(
            reference,
            match &scenario.reference {
                Reference::Uniform => json("uniform"),
                Reference::Optimal => json("optimal"),
                Reference::Given(picks) => self.by_state(picks),
            }
        );
        field!(perturbation, self.by_state(&scenario.perturbation));
        field!(estimator, scenario.estimator.as_ref().map_or("null".into(), |estimator| self.estimator(estimator)));
        field!(scale);
        field!(ties);
        field!(noise, {
            let noise = Object::default().with("sigma", &json(&scenario.noise.sigma));
            noise.with("trials", &json(&scenario.noise.trials)).with("seed", &json(&scenario.noise.seed)).finish()
        });
        field!(cautious, scenario.cautious.as_deref().map_or("null".into(), cautious));
        field!(runs, {
            let mut runs = scenario
                .runs
                .iter()
                .map(|run| Object::default().with("name", &json(&run.name)).with("q", &json(&run.q)).finish());
            self.block(['[', ']'], &mut runs)
        });
        field!(positions, self.by_state(&scenario.positions));
        field!(why);
        field!(iterate);
        field!(exercise, exercise(&scenario.exercise));
        field!(tab);
    }

    fn world(&mut self, world: &World) {
        match world {
            World::Grid(grid) => self.key("grid", &self.grid(grid)),
            World::Table(table) => {
                if !table.terminal.is_empty() {
                    self.key("terminal", &json(&table.terminal));
                }
                let rows = table.transitions.iter();
                let mut rows =
                    rows.map(|row| json(&(&row.state, &row.action, &row.next, &row.probability, &row.reward)));
                self.key("transitions", &self.block(['[', ']'], &mut rows));
            }
        }
    }

    fn grid(&self, grid: &Grid) -> String {
        let map = Object::default().with("map", &self.block(['[', ']'], &mut grid.map().iter().map(json)));
        let numbers = [
            ("slip", &grid.slip),
            ("step", &grid.step),
            ("goal", &grid.goal),
            ("pit", &grid.pit),
            ("cliff", &grid.cliff),
        ];
        let object = numbers.into_iter().fold(map, |object, (key, number)| object.with(key, &json(number)));
        object.with_some("actions", (grid.actions != Move::CLOCKWISE).then(|| json(&grid.actions))).finish()
    }

    fn estimator(&self, estimator: &Estimator) -> String {
        let kind = |kind: &str| Object::default().with("kind", &json(kind));
        match estimator {
            Estimator::Sweeps { sweeps } => kind("sweeps").with("sweeps", &json(sweeps)),
            Estimator::Values { error } => kind("values").with("error", &self.by_state(error)),
            Estimator::Features { features } => kind("features").with("features", &self.by_state(features)),
            Estimator::Rollouts { episodes, seed } => {
                kind("rollouts").with("episodes", &json(episodes)).with("seed", &json(seed))
            }
            Estimator::Table { q } => kind("table").with("q", &self.by_state(q)),
        }
        .finish()
    }
}

fn cautious(cautious: &Cautious) -> String {
    let object = Object::default().with("alpha", &json(&cautious.alpha)).with("margin", &json(&cautious.margin));
    object.with_some("only", cautious.only.as_ref().map(json)).finish()
}

fn exercise(exercise: &Exercise) -> String {
    let challenge = exercise.challenge.as_ref().map(|challenge| {
        Object::default().with("goal", &json(&challenge.goal)).with("magnitude", &json(&challenge.magnitude)).finish()
    });
    Object::default().with("predict", &json(&exercise.predict)).with_some("challenge", challenge).finish()
}
