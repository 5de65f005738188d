//! `.npz` files that NumPy wrote, by `npz/make.py`.

use crate::FOREST_CSV;
use crate::estimates::{VALUES, assert_refused, problem, tables};
use crate::questions::readings;
use flippoint_import::read_estimates;

const STORED: &[u8] = include_bytes!("npz/stored.npz");
const COMPRESSED: &[u8] = include_bytes!("npz/compressed.npz");
const SERIES: &[u8] = include_bytes!("npz/series.npz");
const UNNAMED: &[u8] = include_bytes!("npz/unnamed.npz");
const VISITS: [f64; 4] = [7.0, 8.0, 9.0, 10.0];

#[test]
fn the_only_array_the_one_named_q_or_a_series_is_read() {
    let forest = problem(FOREST_CSV);
    assert_eq!(tables(&forest, STORED), [VALUES]);
    assert_eq!(tables(&forest, COMPRESSED), [VALUES]);
    assert_eq!(tables(&forest, SERIES), [VALUES, VISITS]);
}

#[test]
fn among_other_arrays_the_reader_chooses() {
    let forest = problem(FOREST_CSV);
    assert_refused(&forest, UNNAMED, &["“visits”", "“table”", "Q=Q"]);
    assert_eq!(readings(&forest, UNNAMED), [VISITS.to_vec(), VALUES.to_vec(), [VISITS, VALUES].concat()]);
}

#[test]
fn a_damaged_archive_is_refused_or_read_right() {
    let forest = problem(FOREST_CSV);
    assert_refused(&forest, &STORED[..100], &[".npz", "cut short"]);
    for at in 0..STORED.len() {
        let mut bytes = STORED.to_vec();
        bytes[at] ^= 0x55;
        if read_estimates("q", &bytes, &forest).is_ok() {
            assert_eq!(tables(&forest, bytes), [VALUES]);
        }
    }
}

#[test]
fn the_unpacked_size_is_checked_before_and_while_unpacking() {
    let with_stated_size = |size: u32| {
        let mut bytes = COMPRESSED.to_vec();
        // The zip format keeps it 24 bytes into a member's entry in the central directory.
        let at = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    assert_refused(&problem(FOREST_CSV), with_stated_size(2_000_000_000), &["unpacked", "limit"]);
    assert_refused(&problem(FOREST_CSV), with_stated_size(10), &["damaged"]);
}
