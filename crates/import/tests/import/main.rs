//! Files as people save them, read through the public importers.

mod archives;
mod built_in;
mod code;
mod damage;
mod delimited;
mod estimates;
mod limits;
mod opening;
mod printouts;
mod questions;
mod runs;

use flippoint_core::scenario::World;
use flippoint_import::{Given, Imported, read_model};

const FOREST_CSV: &str = "state,action,next,probability,reward
young,wait,young,0.25,0
young,wait,grown,0.75,0
young,cut,young,1,0.5
grown,wait,young,0.25,0
grown,wait,grown,0.75,2.5
grown,cut,sold,1,12
";

const FOREST_ROWS: &str = "young wait young 0.25 0; young wait grown 0.75 0; young cut young 1 0.5; \
    grown wait young 0.25 0; grown wait grown 0.75 2.5; grown cut sold 1 12";

#[track_caller]
fn read(text: &str) -> Imported {
    read_model("model.txt", text.as_bytes(), &Given::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The rows that were read, with `-` for the end of the episode.
#[track_caller]
fn rows(text: &str) -> String {
    let World::Table(table) = &*read(text).scenario.world else { panic!("not a table") };
    let rows = table.transitions.iter().map(|row| {
        let next = row.next.as_deref().unwrap_or("-");
        format!("{} {} {next} {} {}", row.state, row.action, row.probability.value(), row.reward.value())
    });
    rows.collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not all in: {message}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    match read_model("model.txt", bytes.as_ref(), &Given::default()) {
        Ok(_) => panic!("accepted, where {words:?} was expected"),
        Err(error) => assert_says(&error.message, words),
    }
}
