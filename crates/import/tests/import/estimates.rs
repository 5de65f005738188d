use crate::{FOREST_CSV, assert_says, read};
use flippoint_core::Problem;
use flippoint_core::scenario::{Run, Scenario};
use flippoint_import::read_estimates;

pub const LONG: &str = "state,action,q\nyoung,wait,1\nyoung,cut,2.5\ngrown,wait,-3\ngrown,cut,4\n";
pub const WIDE: &str = "state,cut,wait\ngrown,4,-3\nyoung,2.5,1\n";
pub const JSON: &str = r#"{"grown": {"cut": 4, "wait": -3}, "young": {"wait": 1, "cut": "5/2"}}"#;
pub const VALUES: [f64; 4] = [1.0, 2.5, -3.0, 4.0];

pub fn problem(model: &str) -> Problem {
    Problem::new(read(model).scenario).unwrap()
}

/// A file as `np.save` writes it, with `data` as the bytes of its numbers.
pub fn npy(dtype: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{:<117}\n", format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}"));
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat()
}

#[track_caller]
pub fn tables(problem: &Problem, file: impl AsRef<[u8]>) -> Vec<Vec<f64>> {
    let text = String::from_utf8_lossy(file.as_ref());
    let runs = read_estimates("q", file.as_ref(), problem).unwrap_or_else(|error| panic!("{error}\n{text}"));
    Problem::new(Scenario { runs: runs.clone().into(), ..problem.scenario().clone() }).unwrap();
    values(&runs)
}

pub fn values(runs: &[Run]) -> Vec<Vec<f64>> {
    runs.iter().map(|run| run.q.values().flat_map(|row| row.values()).map(|q| q.value()).collect()).collect()
}

#[track_caller]
pub fn assert_refused(problem: &Problem, file: impl AsRef<[u8]>, words: &[&str]) {
    assert_says(&read_estimates("q", file.as_ref(), problem).unwrap_err().message, words);
}

#[test]
fn every_text_form_gives_the_same_table() {
    for text in [
        LONG,
        WIDE,
        JSON,
        "\u{feff}Run 3;;\r\n\r\nQ value;Action;State\r\n1;WAIT;Young\r\n2,5;cut;young\r\n-3;wait;grown\r\n4;cut;grown",
        "young,wait,1\nyoung,cut,2.5\ngrown,wait,-3\ngrown,cut,4",
        "state,action,q\n0,0,1\n0,1,2.5\n1,0,-3\n1,1,4",
        ",state,cut,wait,best\n0,grown,4,-3,cut\n1,sold,,,\n2,young,2.5,1,cut",
        "cut\twait\n2.5\t1\n4\t-3",
        "grown,-3,4\nyoung,1,2.5",
        ",0,1\n0,1.0,2.5\n1,-3.0,4.0",
        "0,1\n1.0,2.5\n-3.0,4.0\n0.0,0.0",
        "0,1,2.5\n1,-3,4",
        "# my agent\n1.000e+00 2.500e+00\n-3.000e+00 4.000e+00\n0.000e+00 0.000e+00",
        "[[1, 2.5], [-3, 4], [null, NaN]]",
        r#"{"kind": "table", "q": {"young": [1, 2.5], "grown": [-3, 4]}}"#,
        r#"{"cut": {"young": 2.5, "grown": 4}, "wait": {"young": 1, "grown": -3}}"#,
        "Q = {('young', 'wait'): 1, ('young', 'cut'): 2.5, ('grown', 'wait'): -3, ('grown', 'cut'): 4}",
        "array([[ 1. ,  2.5],\n       [-3. ,  4. ]], dtype=float32)",
    ] {
        assert_eq!(tables(&problem(FOREST_CSV), text), [VALUES], "{text}");
    }
}

#[test]
fn arrays_of_every_type_and_order_are_read() {
    let forest = problem(FOREST_CSV);
    for file in [
        npy("<f8", "False", "(2, 2)", VALUES.map(f64::to_le_bytes).as_flattened()),
        npy(">f4", "True", "(2, 2)", [1.0, -3.0, 2.5, 4.0].map(f32::to_be_bytes).as_flattened()),
        npy("<f2", "False", "(2, 2)", [0x3c00, 0x4100, 0xc200, 0x4400].map(u16::to_le_bytes).as_flattened()),
    ] {
        assert_eq!(tables(&forest, file), [VALUES]);
    }
    let signed = npy(">i2", "False", "(2, 2)", [1, 300, -3, 4].map(i16::to_be_bytes).as_flattened());
    assert_eq!(tables(&forest, signed), [[1.0, 300.0, -3.0, 4.0]]);
    assert_eq!(tables(&forest, npy("|u1", "False", "(2, 2)", &[1, 2, 255, 4])), [[1.0, 2.0, 255.0, 4.0]]);
    assert_refused(&forest, npy("|O", "False", "()", b"pickle"), &["pickle", "JSON"]);
}

#[test]
fn a_leading_axis_or_a_run_column_gives_several_tables() {
    for file in [
        npy("|i1", "False", "(2, 2, 2)", &[1, 2, 3, 4, 5, 6, 7, 8]),
        npy("|i1", "True", "(2, 2, 2)", &[1, 5, 3, 7, 2, 6, 4, 8]),
        b"[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]".into(),
        br#"{"early": {"young": [1, 2], "grown": [3, 4]}, "late": {"young": [5, 6], "grown": [7, 8]}}"#.into(),
        b"seed,state,wait,cut\n1,young,1,2\n2,young,5,6\n1,grown,3,4\n2,grown,7,8".into(),
    ] {
        assert_eq!(tables(&problem(FOREST_CSV), file), [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]);
    }
}

#[test]
fn numbered_states_and_actions_go_by_number() {
    let numbered = problem("s,a,next,p,r\n10,1,3,1,0\n10,0,2,1,0\n2,0,10,1,0\n2,1,3,1,0");
    for text in ["1,2\n3,4", "1,2\n9,9\n3,4", "{10: [3, 4], 2: [1, 2]}"] {
        assert_eq!(tables(&numbered, text), [[4.0, 3.0, 1.0, 2.0]], "{text}");
    }
}

#[test]
fn a_grid_takes_its_states_its_terminals_or_every_cell() {
    let grid = problem(r#"{"version": 1, "grid": {"map": ["G.", "CS"]}}"#);
    let cells: Vec<u8> = [[0; 4], [1, 2, 3, 4], [0; 4], [5, 6, 7, 8]].concat();
    for file in [
        b"1,2,3,4\n5,6,7,8".into(),
        b"0,0,0,0\n1,2,3,4\n5,6,7,8".into(),
        npy("|u1", "False", "(4, 4)", &cells),
        npy("|u1", "False", "(1, 1, 2, 2, 4)", &cells),
        b"{3: [5, 6, 7, 8], 1: [1, 2, 3, 4]}".into(),
        b"{(1, 1): [5, 6, 7, 8], (0, 1): [1, 2, 3, 4]}".into(),
    ] {
        assert_eq!(tables(&grid, file), [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]]);
    }
    let column = problem(r#"{"version": 1, "grid": {"map": ["S", ".", "G"]}}"#);
    for file in [
        npy("|u1", "False", "(3, 1, 4)", &[1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0]),
        b"[[[1, 2, 3, 4]], [[5, 6, 7, 8]], [[0, 0, 0, 0]]]".into(),
    ] {
        assert_eq!(tables(&column, file), [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]]);
    }
}

#[test]
fn states_may_offer_different_actions() {
    let uneven = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,b,z,1,0");
    for text in ["1,2\n-inf,3", "[[1, 2], [3]]", "[[1, 2], [0, 3], []]", "s,a,b\nx,1,2\ny,,3"] {
        assert_eq!(tables(&uneven, text), [[1.0, 2.0, 3.0]], "{text}");
    }
    let disjoint = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,c,x,1,0");
    assert_eq!(tables(&disjoint, "1,2\n3,nan"), [[1.0, 2.0, 3.0]]);
}

#[test]
fn a_table_that_does_not_fit_or_is_ambiguous_is_refused() {
    let forest = problem(FOREST_CSV);
    assert_refused(&forest, npy("|u1", "False", "(5, 2)", &[0; 10]), &["5 rows", "2 rows", "3 with the terminals"]);
    assert_refused(&forest, WIDE.replace("young", "yuong"), &["Line 3", "“yuong”"]);
    assert_refused(&forest, LONG.replace("grown,cut", "grown,fell"), &["Line 5", "“fell”"]);
    assert_refused(&forest, LONG.replace("grown,cut,4\n", ""), &["“grown”", "“cut”", "no value"]);
    assert_refused(&forest, format!("{LONG}young,wait,7"), &["Line 6", "second value"]);
    assert_refused(&forest, "1,2\n3,nan", &["Line 2", "missing"]);
    assert_refused(&forest, "0,1\n2,3\n4,5", &["Line 1", "header or values"]);
    let crossed = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,b,x,1,0\ny,a,x,1,0");
    assert_refused(&crossed, "1,2\n3,4", &["“y”", "two ways"]);
}
