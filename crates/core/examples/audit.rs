//! Prints the reference, exact-greedy and noisy-greedy returns of a model in which noise throws the gain away.

use flippoint_core::analysis::Audit;
use flippoint_core::format::read_scenario;
use flippoint_core::readable::short;
use flippoint_core::{Problem, Result};

const SCENARIO: &str = r#"{
  "version": 1,
  "gamma": 0.9,
  "transitions": [["s0", "a", null, 1, 0], ["s0", "b", "s0", 1, 1]],
  "reference": {"s0": "a"},
  "perturbation": {"s0": {"a": 0.1, "b": -1.1}}
}"#;

fn main() -> Result<()> {
    let step = Audit::new(Problem::new(read_scenario(SCENARIO)?)?).blocking().step();
    println!("{}", [step.reference(), &step.exact, &step.noisy].map(|policy| short(policy.start.value)).join(" "));
    Ok(())
}
