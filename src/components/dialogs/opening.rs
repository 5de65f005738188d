//! What the Open dialog understands of its files, and the scenario that they would give.

use crate::browser::files::File;
use crate::components::controls::typed_number;
use crate::state::State;
use flippoint_core::scenario::{Pick, Run};
use flippoint_core::{Error, Problem, Result, limits, quoted};
use flippoint_import::{Given, Imported, read_estimates, read_model};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Model,
    Estimates,
}

pub enum Reading {
    Model(Box<(Imported, Problem)>),
    Estimates(Vec<Run>),
}

/// Reads `files` in the role that their content suggests.
pub fn guess(files: &[File], state: &State) -> (Role, Result<Reading>) {
    let model = read(files, Role::Model, state);
    if model.is_ok() || state.blank {
        return (Role::Model, model);
    }
    let estimates = read(files, Role::Estimates, state);
    if estimates.is_ok() || files.len() > 1 || looks_like_estimates(&files[0].bytes) {
        (Role::Estimates, estimates)
    } else {
        (Role::Model, model)
    }
}

/// Only settles which refusal to show: there are numbers, and none of the words that models have.
fn looks_like_estimates(bytes: &[u8]) -> bool {
    const MODEL_WORDS: &str = "version transition gamma grid next prob reward ,r ;r \"p\" \"r\" [(";
    let head: String = bytes.iter().take(2000).map(|&byte| char::from(byte.to_ascii_lowercase())).collect();
    bytes.starts_with(b"\x93NUMPY")
        || bytes.iter().take(2000).any(u8::is_ascii_digit) && !MODEL_WORDS.split(' ').any(|word| head.contains(word))
}

pub fn read(files: &[File], role: Role, state: &State) -> Result<Reading> {
    match (role, files) {
        (Role::Model, [file]) => {
            let imported = read_model(&file.name, &file.bytes, &Given::default())?;
            let problem = Problem::new(imported.scenario.clone())?;
            Ok(Reading::Model(Box::new((imported, problem))))
        }
        (Role::Model, _) => Err(Error::new("A model is one file. Several files can only be estimates.")),
        (Role::Estimates, _) if state.blank => Err(Error::new("Open the model that these estimates are for first.")),
        (Role::Estimates, _) => {
            let mut runs = Vec::new();
            for File { name, bytes } in files {
                let named = |error: Error| if files.len() > 1 { error.within(quoted(name)) } else { error };
                runs.append(&mut read_estimates(name, bytes, &state.problem).map_err(named)?);
                limits::TABLES.check(runs.len())?;
            }
            Ok(Reading::Estimates(runs))
        }
    }
}

/// The model with the discount and the start that the reader has typed.
pub fn completed(imported: &Imported, problem: &Problem, gamma: &str, start: &str) -> Result<Problem> {
    let (mut scenario, start) = (imported.scenario.clone(), start.trim());
    if imported.needs_gamma && gamma.trim().is_empty() {
        return Err(Error::new("The file has no discount. Type one from 0 to 1."));
    } else if imported.needs_gamma {
        scenario.gamma = typed_number(gamma)?;
    }
    if !start.is_empty() {
        scenario.start = Some(Arc::new(Pick::One(start.into())));
    } else if imported.needs_start {
        return Err(Error::new("The file does not say where episodes begin. Type the start state."));
    }
    problem.revise(scenario)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn role_of(texts: &[&str]) -> (Role, bool) {
        let files: Vec<File> = texts.iter().map(|&text| File { name: "a".into(), bytes: text.into() }).collect();
        let mut state = State::default();
        state.blank = false;
        let (role, reading) = guess(&files, &state);
        (role, reading.is_ok())
    }

    #[test]
    fn the_content_tells_the_role_even_of_a_faulty_file() {
        assert_eq!(role_of(&["s,a,next,p,r\nx,go,x,1,2"]), (Role::Model, true));
        assert_eq!(role_of(&["s,a,next,p,r\nx,go,x,0.5,2"]), (Role::Model, false));
        assert_eq!(role_of(&["{\"version\": 1, \"transitions\": [["]), (Role::Model, false));
        assert_eq!(role_of(&["1,2\n3,4"]), (Role::Estimates, true));
        assert_eq!(role_of(&["state,action,q\nelsewhere,a,1"]), (Role::Estimates, false));
        assert_eq!(role_of(&["1,2\n3,4", "nonsense"]), (Role::Estimates, false));
    }
}
