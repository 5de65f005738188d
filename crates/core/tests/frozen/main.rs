//! What saved links and files depend on. Add to these; never change one.
//!
//! The figures come from a separate implementation of the generator in docs/mathematics.md, with NumPy as the solver.

mod worlds;

use flippoint_core::analysis::Audit;
use flippoint_core::analysis::noise::Tally;
use flippoint_core::format::{apply_changes, decode_link, encode_link, read_scenario, write_changes, write_scenario};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Scenario;
use flippoint_core::work::finish;
use flippoint_core::{Problem, Verdict};
use serde_json::{Value, json};

fn audit(scenario: &Value) -> Audit {
    Audit::new(Problem::new(read_scenario(&scenario.to_string()).unwrap()).unwrap())
}

#[test]
fn version_1_links_and_files_open_whole() {
    let saved: Vec<Value> = serde_json::from_str(include_str!("links-v1.json")).unwrap();
    let mut earlier = Scenario::empty();
    for entry in saved {
        let scenario = decode_link(entry["link"].as_str().unwrap()).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&write_scenario(&scenario)).unwrap(), entry["scenario"]);
        assert_eq!(read_scenario(&write_scenario(&scenario)).unwrap(), scenario);
        assert_eq!(decode_link(&encode_link(&scenario)).unwrap(), scenario);
        assert_eq!(apply_changes(&earlier, &write_changes(&earlier, &scenario)).unwrap(), scenario);
        earlier = Problem::new(scenario).unwrap().scenario().clone();
    }
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused_by_name() {
    let huge = Scenario { notes: " ".repeat(257 << 20).into(), ..Scenario::empty() };
    assert!(decode_link(&encode_link(&huge)).unwrap_err().message.contains("256 MB"));
}

#[test]
fn a_seed_gives_the_same_draws() {
    let mut stream = Stream::new(1, Purpose::Noise).branch(0).branch(0);
    for expected in [-0.985_405_063_099_653_9, 0.238_065_402_232_119_64, -0.282_163_670_589_181] {
        assert!((stream.normal() - expected).abs() < 1e-13);
    }
    // Enough draws to pass through the wedges and the tail.
    let mut stream = Stream::new(10u64.pow(15), Purpose::Iteration).branch(7);
    assert!(((0..100_000).map(|_| stream.normal()).sum::<f64>() - 13.536_925_323_794_808).abs() < 1e-9);
}

#[test]
fn a_seed_gives_the_same_trials() {
    let mut transitions = Vec::new();
    for (state, action, chance) in (0..80).map(|index| (index / 4, index / 2 % 2, [0.75, 0.25][index % 2])) {
        let next = (state + if (action == 0) == (chance == 0.75) { 1 } else { 19 }) % 20;
        let reward = (state * 7 + action * 3) as i32 % 5 - 2;
        transitions.push(json!([format!("s{state}"), format!("a{action}"), format!("s{next}"), chance, reward]));
    }
    let ring = audit(&json!({"version": 1, "gamma": 0.9, "transitions": transitions, "noise": {"seed": 7}}));
    let odds = Tally::of(&finish(ring.trials(4.0, 0..3000))).odds();
    assert_eq!(odds.of(Verdict::Worse), 583.0 / 3000.0);
    assert!((odds.mean - 4.918_955_997_980_387).abs() < 1e-11);
}

#[test]
fn a_seed_gives_the_same_rollouts() {
    let transitions = json!([["s", "a", "s", 0.5, 1], ["s", "a", null, 0.5, 3], ["s", "b", null, 1, 0]]);
    let estimator = json!({"kind": "rollouts", "episodes": 10, "seed": 3});
    let step =
        finish(audit(&json!({"version": 1, "gamma": 0.5, "transitions": transitions, "estimator": estimator})).step());
    assert!((step.estimates.of(0) - 2.55).abs() < 1e-13);
}
