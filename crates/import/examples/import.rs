//! Prints the reference and optimal returns of a model in any file that the page can open.
//!
//! ```sh
//! cargo run -p flippoint-import --example import -- FILE [--gamma G] [--start STATE] [--estimates FILE]
//! ```

use flippoint_core::analysis::Audit;
use flippoint_core::readable::with_digits;
use flippoint_core::scenario::{Number, Pick};
use flippoint_core::{Problem, work};
use flippoint_import::{Given, read_estimates, read_model};
use std::process::ExitCode;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "Usage: import FILE [--gamma G] [--start STATE] [--estimates FILE]";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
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
    let step = work::finish(Audit::new(problem.clone()).step());
    println!("states {}, actions {}", problem.model().state_count(), problem.model().pair_count());
    println!("reference {}", with_digits(step.reference().start.value, 10));
    println!("optimal {}", step.optimal.map_or("unbounded".into(), |optimal| with_digits(optimal.value, 10)));
    if let Some(path) = estimates {
        for run in read_estimates(&path, &std::fs::read(&path)?, &problem)? {
            let values = run.q.values().flat_map(|row| row.values()).map(|number| number.value());
            println!(
                "estimates {}{:?}",
                run.run.map_or(String::new(), |name| format!("{name}, {} ", run.name)),
                values.collect::<Vec<_>>()
            );
        }
    }
    Ok(())
}
