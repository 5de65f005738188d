//! What a run of policy iteration records, and how it says that it ended.

use flippoint_core::Problem;
use flippoint_core::analysis::{Audit, Ending, Iteration, Shortfall};
use flippoint_core::format::read_scenario;
use flippoint_core::model::{PairId, StateId};
use serde_json::{Value, json};

fn iterate(mut keys: Value, exact: bool) -> Iteration {
    keys["version"] = json!(1);
    Audit::new(Problem::new(read_scenario(&keys.to_string()).unwrap()).unwrap()).blocking().iterate(exact)
}

/// Only the last step pays. From quitting everywhere, each iteration sends one more state on.
fn corridor(length: usize) -> Value {
    let rows = (0..length).flat_map(|state| {
        let next = (state + 1 < length).then_some(state + 1);
        [json!([state, "quit", null, 1, 0]), json!([state, "on", next, 1, u8::from(next.is_none())])]
    });
    let reference: Value = (0..length).map(|state| (state.to_string(), "quit")).collect();
    json!({"gamma": 1, "transitions": rows.collect::<Vec<_>>(), "reference": reference})
}

#[test]
fn each_round_has_its_own_values() {
    let values: Vec<_> = iterate(corridor(3), true).rounds.into_iter().map(|round| round.values.raw).collect();
    assert_eq!(values[..4], [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 1.0], [1.0, 1.0, 1.0]]);
}

#[test]
fn a_run_that_only_gains_until_the_limit_is_unfinished() {
    for exact in [true, false] {
        let Iteration { ending, shortfall, .. } = iterate(corridor(120), exact);
        let next_to_change = Shortfall { state: StateId::new(19), better: Some(PairId::new(39)), gain: 1.0 };
        assert_eq!((ending, shortfall), (Ending::Unfinished, Some(next_to_change)));
    }
}

#[test]
fn a_better_loop_is_found_in_its_state() {
    let transitions = json!([["s", "go", null, 1, 0], ["t", "pay", null, 1, -2], ["t", "stay", "t", 1, 0]]);
    let scenario = json!({"gamma": 1, "transitions": transitions, "reference": {"s": "go", "t": "pay"}});
    let Iteration { ending, shortfall, .. } = iterate(scenario, true);
    let in_t = Shortfall { state: StateId::new(1), better: None, gain: 2.0 };
    assert_eq!((ending, shortfall), (Ending::Stuck { residual: 0.0 }, Some(in_t)));
}
