//! Files that fit a model in two ways. The dialog asks, and a message keeps the manual's reading or is refused.

use crate::estimates::{assert_refused, npy, problem, tables, values};
use crate::{FOREST_CSV, assert_says};
use flippoint_core::Problem;
use flippoint_import::{File, Opening};

/// Two states and two actions, all numbered, and a terminal.
pub const NUMBERED: &str = "s,a,next,p,r\n0,0,1,1,0\n0,1,2,1,1\n1,0,0,1,0\n1,1,2,1,0.5";
const STRAIGHT: [f64; 4] = [1.0, 2.0, 3.0, 4.0];

fn opening(problem: &Problem, file: impl AsRef<[u8]>) -> Opening {
    Opening::new(vec![File { name: "q".into(), bytes: file.as_ref().into() }], Some(problem))
}

#[track_caller]
fn all_values(opening: &Opening) -> Vec<f64> {
    let estimates = opening.estimates().unwrap_or_else(|| panic!("{:?} {:?}", opening.refusal(), opening.questions()));
    values(&estimates.runs).concat()
}

/// The values that each answer to the file's one question gives.
#[track_caller]
pub fn readings(problem: &Problem, file: impl AsRef<[u8]>) -> Vec<Vec<f64>> {
    let mut opening = opening(problem, file);
    assert_eq!(opening.questions().len(), 1, "{:?}", opening.refusal());
    assert!(!opening.is_ready() && opening.refusal().is_none() && opening.scenario().is_err());
    let mut readings = Vec::new();
    for choice in 0..opening.questions()[0].choices.len() {
        opening.answer(0, choice);
        readings.push(all_values(&opening));
    }
    readings
}

#[test]
fn names_are_matched_to_numbered_actions_by_the_reader() {
    let numbered = problem(NUMBERED);
    for text in [
        "state,down,left\n0,2,1\n1,4,3",
        "down,left\n2,1\n4,3",
        "down,left\n0,2,1\n1,4,3",
        "state,action,q\n0,down,2\n0,left,1\n1,down,4\n1,left,3",
        "{0: {'down': 2, 'left': 1}, 1: {'left': 3, 'down': 4}}",
        r#"{"down": {"0": 2, "1": 4}, "left": {"0": 1, "1": 3}}"#,
        r#"{"columns": ["down", "left"], "index": [0, 1], "data": [[2, 1], [4, 3]]}"#,
    ] {
        assert_refused(&numbered, text, &["“down”", "“left”", "number"]);
        let mut opening = opening(&numbered, text);
        assert_says(&opening.questions()[1].text, &["“left”"]);
        opening.answer(0, 1);
        assert!(!opening.is_ready());
        opening.answer(1, 1);
        assert_says(&opening.refusal().unwrap().message, &["cannot both"]);
        opening.answer(1, 0);
        assert_eq!(all_values(&opening), STRAIGHT, "{text}");
    }
    assert_eq!(tables(&numbered, "state,a1,a0\n0,2,1\n1,4,3"), [STRAIGHT]);
}

#[test]
fn words_above_the_columns_may_be_a_title() {
    let numbered = problem(NUMBERED);
    for text in ["# down left\n2 1\n4 3", "# down,left\n2,1\n4,3", "   down  left\n0  2  1\n1  4  3"] {
        assert_refused(&numbered, text, &["down left", "header"]);
        let mut opening = opening(&numbered, text);
        opening.answer(0, 1);
        assert_eq!(all_values(&opening), [2.0, 1.0, 4.0, 3.0], "{text}");
        opening.answer(0, 0);
        opening.answer(1, 1);
        opening.answer(2, 0);
        assert_eq!(all_values(&opening), STRAIGHT, "{text}");
    }
    assert_eq!(tables(&numbered, "Final table:\n1 2\n3 4"), [STRAIGHT]);
}

#[test]
fn a_first_row_may_be_a_header() {
    let (numbered, text) = (problem(NUMBERED), "0,1\n0.9,0.5\n0,0");
    assert_refused(&numbered, text, &["Line 1", "header"]);
    assert_eq!(readings(&numbered, text), [[0.9, 0.5, 0.0, 0.0], [0.0, 1.0, 0.9, 0.5]]);
}

#[test]
fn a_square_dictionary_may_come_from_pandas() {
    let (numbered, text) = (problem(NUMBERED), r#"{"0": {"0": 1, "1": 2}, "1": {"0": 3, "1": 4}}"#);
    assert_eq!(tables(&numbered, text), [STRAIGHT]);
    assert_eq!(readings(&numbered, text), [STRAIGHT, [1.0, 3.0, 2.0, 4.0]]);
    let symmetric = opening(&numbered, text.replace('3', "2"));
    assert!(symmetric.questions().is_empty() && symmetric.is_ready());
}

#[test]
fn a_whole_table_by_action_is_not_taken_for_one_by_state_with_gaps() {
    let three_actions = problem(&format!("{NUMBERED}\n0,2,0,1,0\n1,2,1,1,0"));
    let text = r#"{"0": {"0": 1, "1": 4}, "1": {"0": 2, "1": 5}, "2": {"0": 3, "1": 6}}"#;
    assert_eq!(tables(&three_actions, text), [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]);
}

#[test]
fn row_labels_may_only_count() {
    let from_one = problem("s,a,next,p,r\n1,a,2,1,0\n2,a,0,1,0");
    let text = "{0: {'a': 5}, 1: {'a': 6}}";
    assert_refused(&from_one, text, &["two ways"]);
    assert_eq!(readings(&from_one, text), [[6.0, 0.0], [5.0, 6.0]]);
}

#[test]
fn numbers_in_names_may_give_the_order() {
    let unsorted = problem("s,a,next,p,r\ns10,a,s2,1,0\ns2,a,end,1,0");
    assert_eq!(tables(&unsorted, "5\n6"), [[5.0, 6.0]]);
    assert_eq!(readings(&unsorted, "5\n6"), [[5.0, 6.0], [6.0, 5.0]]);
}

#[test]
fn columns_may_follow_each_state_s_own_actions() {
    let crossed = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,b,x,1,0\ny,a,x,1,0");
    for text in ["1,2\n3,4", "state,0,1\nx,1,2\ny,3,4", "{'x': {0: 1, 1: 2}, 'y': {0: 3, 1: 4}}"] {
        assert_refused(&crossed, text, &["“y”", "two ways"]);
        assert_eq!(readings(&crossed, text), [[1.0, 2.0, 4.0, 3.0], STRAIGHT], "{text}");
    }
    let uneven = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,b,z,1,0");
    assert_eq!(readings(&uneven, "1,2\n3,0"), [[1.0, 2.0, 0.0], [1.0, 2.0, 3.0]]);
}

#[test]
fn two_columns_may_hold_the_values() {
    let text = "state,action,value,estimate\nyoung,wait,1,5\nyoung,cut,2,6\ngrown,wait,3,7\ngrown,cut,4,8";
    assert_refused(&problem(FOREST_CSV), text, &["“value”", "“estimate”"]);
    assert_eq!(readings(&problem(FOREST_CSV), text), [STRAIGHT, [5.0, 6.0, 7.0, 8.0]]);
}

#[test]
fn a_first_column_may_count_the_rows() {
    let uneven = problem("s,a,next,p,r\nx,a,y,1,0\nx,b,y,1,0\ny,c,x,1,0");
    assert_refused(&uneven, "0,5,6\n1,7,8", &["row numbers or values"]);
    let mut opening = opening(&uneven, "0,5,6\n1,7,8");
    opening.answer(0, 0);
    assert_eq!(all_values(&opening), [5.0, 6.0, 7.0]);
}

#[test]
fn three_axes_may_be_a_grid_or_several_tables() {
    let grid = problem(r#"{"version": 1, "grid": {"map": ["G.", "CS"]}}"#);
    let file = npy("|u1", "False", "(2, 2, 4)", &[[1; 4], [2; 4], [3; 4], [4; 4]].concat());
    assert_refused(&grid, &file, &["one table", "2 tables"]);
    let several = [[1.0; 4], [2.0; 4], [3.0; 4], [4.0; 4]].concat();
    assert_eq!(readings(&grid, file), [[[2.0; 4], [4.0; 4]].concat(), several]);
}
