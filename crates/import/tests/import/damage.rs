//! Seeded damage to links and files. A damaged text can still be a model, but nothing may panic.

use crate::estimates::{JSON, LONG, WIDE, npy, problem};
use crate::{FOREST_CSV, code, read};
use flippoint_core::Problem;
use flippoint_core::format::{decode_link, encode_link};
use flippoint_core::model::Model;
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Scenario;
use flippoint_import::{Given, read_estimates, read_model};

const TRIALS: u64 = 1500;
const PIECES: &str =
    "( ) [ ] { } , : ; ' \" \"\"\" \\ # // = - . / 0 9 e A z \n \r \t é − \u{a0} nan 1e999 None def for";

/// `original` with one to three bytes changed, or pieces inserted, removed, repeated or cut off.
fn damaged(original: &[u8], seed: u64) -> Vec<u8> {
    let (mut stream, mut bytes) = (Stream::new(seed, Purpose::Error), original.to_vec());
    let pieces: Vec<&str> = PIECES.split(' ').chain([" "]).collect();
    for _ in 0..=stream.below(3) {
        let from = stream.below(bytes.len());
        let to = bytes.len().min(from + 1 + stream.below(12));
        match stream.below(8) {
            0 => bytes.truncate(from),
            1 => bytes[from..to].iter_mut().take(1).for_each(|byte| *byte ^= 1 << stream.below(8)),
            2 | 3 => drop(bytes.drain(from..to)),
            4 => drop(bytes.splice(from..from, bytes[from..to].to_vec())),
            _ => drop(bytes.splice(from..from, pieces[stream.below(pieces.len())].bytes())),
        }
    }
    bytes
}

#[test]
fn a_damaged_link_is_always_an_error() {
    let link = encode_link(&read(code::SCRIPT).scenario);
    let link = &link[1..];
    assert!(decode_link(link).is_ok());
    let cut_short = (0..link.len()).map(|length| link.as_bytes()[..length].to_vec());
    for bytes in (0..5 * TRIALS).map(|seed| damaged(link.as_bytes(), seed)).chain(cut_short) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(text.strip_prefix('#').unwrap_or(&text) == link || decode_link(&text).is_err(), "{text}");
    }
}

#[test]
fn a_damaged_model_is_refused_or_is_a_valid_model() {
    let european = FOREST_CSV.replace(',', ";").replace('.', ",");
    for sample in [FOREST_CSV, &european, code::SCRIPT, code::CHANCES, code::GYMNASIUM, code::TOOLBOX, code::QUANTECON]
    {
        for bytes in (0..TRIALS).map(|seed| damaged(sample.as_bytes(), seed)) {
            if let Ok(imported) = read_model("", &bytes, &Given::default()) {
                assert!(Model::new(&imported.scenario.world).is_ok(), "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn most_damage_to_a_scenario_file_is_refused() {
    let files = (0..TRIALS).map(|seed| damaged(code::SCENARIO.as_bytes(), seed));
    let valid =
        files.flat_map(|bytes| read_model("", &bytes, &Given::default())).flat_map(|it| Problem::new(it.scenario));
    assert!(valid.count() < TRIALS as usize / 5);
}

#[test]
fn damaged_estimates_are_refused_or_cover_the_model() {
    let (forest, array) = (problem(FOREST_CSV), npy("<i2", "True", "(2, 2, 2)", &[7; 16]));
    let texts = [LONG, WIDE, JSON, ",0,1\n0,1.5,2\n1,3,4", "1 2\n3 4\n5 6", "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]"];
    for sample in texts.map(str::as_bytes).into_iter().chain([&array[..]]) {
        for bytes in (0..TRIALS).map(|seed| damaged(sample, seed)) {
            if let Ok(runs) = read_estimates("q", &bytes, &forest) {
                let scenario = Scenario { runs: runs.into(), ..forest.scenario().clone() };
                assert!(forest.revise(scenario).is_ok(), "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn a_file_with_brackets_or_a_length_is_refused_wherever_it_is_cut() {
    for sample in [code::GYMNASIUM, code::TOOLBOX, code::QUANTECON, code::SCENARIO] {
        for length in 0..sample.len() {
            assert!(read_model("", &sample.as_bytes()[..length], &Given::default()).is_err(), "{}", &sample[..length]);
        }
    }
    let forest = problem(FOREST_CSV);
    for sample in [JSON.as_bytes(), &npy("<i2", "False", "(2, 2)", &[7; 8])] {
        assert!((0..sample.len()).all(|length| read_estimates("q", &sample[..length], &forest).is_err()));
    }
}
