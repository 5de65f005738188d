//! Prints the reference and optimal returns of a model in any file that the page can open.
//!
//! ```sh
//! cargo run -p flippoint-core --example import -- FILE [--gamma G] [--start STATE] [--estimates FILE]
//! ```

use flippoint_core::format::import::{Given, read_estimates, read_model};
use flippoint_core::model::{Choice, Policy};
use flippoint_core::readable::with_digits;
use flippoint_core::scenario::{Number, Pick, Reference};
use flippoint_core::solve::{Evaluator, optimum};
use flippoint_core::{Problem, work};
use std::process::ExitCode;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "Usage: import FILE [--gamma G] [--start STATE] [--estimates FILE]";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Fallible<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or(USAGE)?;
    let (mut given, mut estimates) = (Given::default(), None);
    while let Some(option) = arguments.next() {
        let value = arguments.next().ok_or(USAGE)?;
        match option.as_str() {
            "--gamma" => given.gamma = Some(Number::parse(&value)?),
            "--start" => given.start = Some(Pick::One(value.into())),
            "--estimates" => estimates = Some(value),
            _ => return Err(USAGE.into()),
        }
    }
    let imported = read_model(&path, &std::fs::read(&path)?, &given)?;
    imported.remarks.iter().for_each(|remark| eprintln!("{remark}"));
    imported.assumed_terminal.iter().for_each(|name| eprintln!("Taken as terminal: {name}"));
    let problem = Problem::new(imported.complete()?)?;
    let (mdp, model) = (problem.mdp(), problem.model());
    let best = work::finish(optimum(mdp)).map(|optimum| optimum.policy);
    let value = |policy: Option<&Policy>| {
        policy.map_or("none".into(), |policy| with_digits(Evaluator::new(mdp).start_value(policy).value, 10))
    };
    println!("states {}, actions {}", model.state_count(), model.pair_count());
    println!("reference {}", value(written_reference(&problem)?.as_ref().or(best.as_ref())));
    println!("optimal {}", value(best.as_ref()));
    if let Some(path) = estimates {
        for run in read_estimates(&path, &std::fs::read(&path)?, &problem)? {
            let values = run.q.0.iter().flat_map(|(_, row)| &row.0).map(|(_, number)| number.value());
            println!("estimates {:?}", values.collect::<Vec<_>>());
        }
    }
    Ok(())
}

/// The reference, unless it is the optimal policy.
fn written_reference(problem: &Problem) -> Fallible<Option<Policy>> {
    let model = problem.model();
    let mut policy: Policy = model.states().map(|state| Choice::even(model.pairs(state))).collect();
    match &problem.scenario().reference {
        Reference::Optimal => return Ok(None),
        Reference::Uniform => {}
        Reference::Given(picks) => {
            for (name, pick) in &picks.0 {
                let state = model.find_state(name)?;
                policy[state] = match pick {
                    Pick::One(action) => Choice::One(model.find_pair(state, action)?),
                    Pick::Mix(shares) => {
                        let shares =
                            shares.0.iter().map(|(action, share)| Ok((model.find_pair(state, action)?, share.value())));
                        Choice::weighted(shares.collect::<Fallible<Vec<_>>>()?)
                    }
                };
            }
        }
    }
    Ok(Some(policy))
}
