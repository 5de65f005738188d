//! The small problem that the examples in these docs use, whose answers can be checked by eye.
//!
//! One state, `door`, has two actions, and each ends the episode. The discount is 1/2.
//!
//! | Action | Reward, and so Q | Error | Estimate |
//! |---|---|---|---|
//! | `left` | 0 | +1 | 1 |
//! | `right` | 1 | −1 | 0 |
//!
//! The reference takes each half of the time and returns 1/2. Exact greedy takes `right` and returns 1. Noisy greedy
//! takes `left` and returns 0. The two estimates cross at magnitude 1/2.

use crate::Problem;
use crate::analysis::Audit;
use crate::format::read_scenario;
use crate::model::{PairId, StateId};
use crate::scenario::Scenario;

/// The only state.
pub const DOOR: StateId = StateId::new(0);
/// The action that pays 0.
pub const LEFT: PairId = PairId::new(0);
/// The action that pays 1.
pub const RIGHT: PairId = PairId::new(1);

const FILE: &str = r#"{
  "version": 1,
  "gamma": 0.5,
  "transitions": [["door", "left", null, 1, 0], ["door", "right", null, 1, 1]],
  "perturbation": {"door": {"left": 1, "right": -1}}
}"#;

/// The scenario, to edit.
pub fn scenario() -> Scenario {
    read_scenario(FILE).expect("the example is well formed")
}

/// The scenario, checked.
pub fn problem() -> Problem {
    Problem::new(scenario()).expect("the example is valid")
}

/// A new audit of the problem.
pub fn audit() -> Audit {
    Audit::new(problem())
}
