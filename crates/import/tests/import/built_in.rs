//! Gymnasium's tables that are built-in worlds. They are made here from the rules, in Gymnasium's layout.

use flippoint_core::scenario::{Estimator, Pick, Scenario};
use flippoint_import::{File, Opening};
use serde_json::{Value, json};

const LAKE: &str = "SFFFFHFHFFFHHFFG";

/// A 4×4 lake's `P`. Each action goes in the directions that are these quarter turns from its own.
fn lake(map: &str, turns: &[usize]) -> Value {
    let ends = |cell: usize| "HG".contains(&map[cell..=cell]);
    let outcome = |cell: usize, direction: usize| {
        let (row, column) = (cell / 4, cell % 4);
        let moves =
            [(row, column.max(1) - 1), (3.min(row + 1), column), (row, 3.min(column + 1)), (row.max(1) - 1, column)];
        let next = moves[direction].0 * 4 + moves[direction].1;
        json!([1.0 / turns.len() as f64, next, u8::from(&map[next..=next] == "G"), ends(next)])
    };
    let outcomes = |cell: usize, action: usize| match ends(cell) {
        true => json!([[1.0, cell, 0, true]]),
        false => turns.iter().map(|turn| outcome(cell, (action + turn) % 4)).collect(),
    };
    let actions = |cell| (0..4).map(|action| (action.to_string(), outcomes(cell, action))).collect::<Value>();
    (0..16).map(|cell| (cell.to_string(), actions(cell))).collect()
}

fn open(texts: &[String]) -> Opening {
    let mut opening =
        Opening::new(texts.iter().map(|text| File { name: "file".into(), bytes: text.clone().into() }).collect(), None);
    opening.gamma = Some(1.into());
    opening
}

fn offered(model: &Value) -> Option<String> {
    open(&[model.to_string()]).built_in().map(String::from)
}

fn estimate(scenario: &Scenario, state: &str, action: &str) -> f64 {
    let Some(Estimator::Table { q }) = scenario.estimator.as_deref() else { panic!("no table") };
    q[state][action].value()
}

#[test]
fn only_a_table_with_the_same_rules_is_offered_as_a_world() {
    assert_eq!(offered(&lake(LAKE, &[3, 0, 1])).as_deref(), Some("FrozenLake 4×4"));
    assert_eq!(offered(&lake(LAKE, &[0])).as_deref(), Some("FrozenLake 4×4, with slip 0"));
    assert_eq!(offered(&lake(LAKE, &[3, 0, 0, 1])), None);
    assert_eq!(offered(&lake(LAKE, &[1])), None);
    assert_eq!(offered(&lake("SFFFFHFHFFFHFFFG", &[3, 0, 1])), None);
    for (place, value) in [(2, json!(0.5)), (3, json!(true))] {
        let mut table = lake(LAKE, &[3, 0, 1]);
        table["9"]["2"][1][place] = value;
        assert_eq!(offered(&table), None);
    }
}

#[test]
fn the_files_start_and_discount_come_along() {
    let opened = |start| open(&[json!({"P": lake(LAKE, &[0]), "gamma": 0.5, "start": start}).to_string()]).scenario();
    assert_eq!(opened(0).unwrap().start, None);
    let scenario = opened(9).unwrap();
    assert_eq!((scenario.start.as_deref(), scenario.gamma.value()), (Some(&Pick::One("r2c1".into())), 0.5));
}

#[test]
fn a_table_of_estimates_fits_the_world_and_the_numbered_model() {
    let row = |cell: usize| [0, 1, 2, 3].map(|action| 10 * cell + action);
    let pairs = || (0..16).flat_map(|cell| (0..4).map(move |action| (cell, action, 10 * cell + action)));
    let tables = [
        json!((0..16).map(row).collect::<Vec<_>>()).to_string(),
        [0, 1, 4, 9].into_iter().map(|cell| (cell.to_string(), json!(row(cell)))).collect::<Value>().to_string(),
        pairs().fold("state,action,q\n".into(), |text, (cell, action, q)| format!("{text}{cell},{action},{q}\n")),
        pairs().fold("{".to_owned(), |text, (cell, action, q)| format!("{text}({cell}, {action}): {q}, ")) + "}",
    ];
    for table in tables {
        let mut opening = open(&[lake(LAKE, &[3, 0, 1]).to_string(), table.clone()]);
        let scenario = opening.scenario().unwrap_or_else(|error| panic!("{error}\n{table}"));
        assert_eq!([estimate(&scenario, "r2c1", "left"), estimate(&scenario, "r2c1", "up")], [90.0, 93.0]);
        opening.set_takes_built_in(false);
        opening.set_start("0");
        assert_eq!(estimate(&opening.scenario().unwrap(), "9", "3"), 93.0);
    }
}

#[test]
fn a_world_makes_a_file_a_scenario_unless_it_has_tables() {
    crate::assert_refused(r#"{"gamma": 1, "world": {"name": "taxi"}}"#, &["“version” is missing"]);
    assert_eq!(crate::rows(r#"{"world": "mine", "T": [[[1]]], "R": [[2]]}"#), "0 0 0 1 2");
}
