//! Tables as Python prints them and as pandas saves them, and dictionaries with gaps.

use crate::FOREST_CSV;
use crate::estimates::{VALUES, assert_refused, problem, tables};
use flippoint_import::read_estimates;

/// Three states in a row, and an island that none of them leads to.
pub const ISLAND: &str = "s,a,next,p,r\n0,0,0,1,0\n0,1,2,1,0\n1,0,1,1,0\n1,1,0,1,0\n2,0,0,1,0\n2,1,3,1,0\n\
    3,0,0,1,0\n3,1,3,1,1";

#[test]
fn a_printed_table_is_found_among_other_output() {
    for text in [
        "[[ 1.   2.5]\n [-3.   4. ]]",
        "[[ 1.0e+00  2.5e+00]\r\n[-3.0e+00\r\n4.0e+00]\r\n[ nan -inf]]",
        "Agent's table (final):\n[[ 1.   2.5]\n [-3.   4. ]]\nMean reward: 0.7",
        "settings {'alpha': 0.1}\n100%|██| 5/5 [00:01<00:00]\nQ-table: [[ 1.   2.5]\n [-3.   4. ]]",
        "[INFO] done\n[[ 1.   2.5]\n [-3.   4. ]]",
        "Q = [[ 1.   2.5]\n [-3.   4. ]]",
        ">>> print(Q)\n[[ 1.   2.5]\n [-3.   4. ]]",
        "In [7]: Q\nOut[7]: \narray([[ 1. ,  2.5],\n       [-3. ,  4. ]])",
        "Out[7]: tensor([[ 1.0000,  2.5000],\n        [-3.0000,  4.0000]], grad_fn=<AddBackward0>)",
        "defaultdict(<function <lambda> at 0x7f3a>, {'young': array([1. , 2.5]), 'grown': array([-3.,  4.])})",
        "Out[2]:\ndefaultdict(<function __main__.<lambda>()>,\n  {'young': defaultdict(float, {'wait': 1, 'cut': 2.5}),
            'grown': defaultdict(<class 'float'>, {'wait': np.float64(-3.0), 'cut': 4})})",
        "[1.  2.5]\n[-3.  4.]",
        "Learnt:\ngrown: [-3.  4.]\nyoung: [1.  2.5]",
        "State 0: [1.0, 2.5]\nState 1: [-3.0, 4.0]",
        "       wait  cut\nyoung   1.0  2.5\ngrown  -3.0  4.0",
        "     0    1\n0  1.0  2.5\n1 -3.0  4.0",
        "         0    1\nstate\nyoung  1.0  2.5\ngrown -3.0  4.0",
        "# {'seeds': [1, 2]}\n1,2.5\n-3,4",
    ] {
        assert_eq!(tables(&problem(FOREST_CSV), text), [VALUES], "{text}");
    }
    let runs = "[[[1 2]\n  [3 4]]\n\n [[5 6]\n  [7 8]]]";
    assert_eq!(tables(&problem(FOREST_CSV), runs), [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]);
}

#[test]
fn a_printout_that_is_not_one_whole_table_is_refused() {
    let forest = problem(FOREST_CSV);
    assert_refused(&forest, "Q:\n[[1. 2.]\n ...\n [3. 4.]]", &["Line 3", "“...”", "tolist"]);
    assert_refused(&forest, "array([[1., ..., 2.],\n [3., ..., 4.]], shape=(2, 900))", &["Line 1", "“...”"]);
    assert_refused(&forest, "     0    1\n0  1.0  2.5\n..  ...  ...\n99 -3.0  4.0", &["Line 3", "“...”"]);
    assert_refused(&forest, "Before\n[[1 2]\n [3 4]]\nAfter\n[[5 6]\n [7 8]]", &["Line 5", "second"]);
    assert_refused(&forest, "Q:\n[[1 2]\n [3 4]", &["Line 2", "not closed"]);
    assert_refused(&forest, "REWARDS = [[1, 2], [3, 4]]", &["assign it to Q"]);
    assert_refused(&forest, "Q = [[1, 2], [3, 4]]\nQ[0][0] = 5", &["line 2"]);
}

#[test]
fn a_key_may_be_the_text_of_a_pair() {
    for text in [
        r#"{"('young', 'wait')": 1, "('young', 'cut')": 2.5, "('grown', 'wait')": -3, "('grown', 'cut')": 4}"#,
        r#"{"(grown, cut)": 4, "(young, wait)": 1, "(young, cut)": 2.5, "(grown, wait)": -3}"#,
        r#"{"young,wait": 1, "young,cut": 2.5, "grown,wait": -3, "grown,cut": 4}"#,
        r#"{"q": {"(0, 0)": 1, "(0, np.int64(1))": 2.5, "(1, 0)": -3, "(1, 1)": 4}, "episodes": 5}"#,
    ] {
        assert_eq!(tables(&problem(FOREST_CSV), text), [VALUES], "{text}");
    }
    let grid = problem(r#"{"version": 1, "grid": {"map": ["S.G"]}}"#);
    assert_eq!(tables(&grid, r#"{"((0, 1), 'right')": 5}"#), [[0.0, 0.0, 0.0, 0.0, 0.0, 5.0, 0.0, 0.0]]);
    assert_refused(&grid, "{(0, 0): 0.9, (0, 1): 1.0, (0, 2): 0}", &["cells", "each action"]);
}

#[test]
fn every_orientation_of_a_data_frame_is_read() {
    for text in [
        r#"{"columns":["cut","wait"],"index":["grown","young"],"data":[[4.0,-3.0],[2.5,1.0]]}"#,
        r#"{"columns":[0,1],"index":[0,1],"data":[[1.0,2.5],[-3.0,4.0]]}"#,
        r#"{"columns":[0,1],"data":[[1.0,2.5],[-3.0,4.0],[null,null]]}"#,
        r#"{"columns":["state","action","q"],"index":[0,1,2,3],
            "data":[["young","wait",1],["young","cut",2.5],["grown","wait",-3],["grown","cut",4]]}"#,
        r#"[{"state":"grown","wait":-3.0,"cut":4.0},{"state":"young","wait":1.0,"cut":2.5}]"#,
        r#"[{"wait":1.0,"cut":2.5},{"wait":-3.0,"cut":4.0}]"#,
        r#"{"schema":{"fields":[]},"data":[{"index":0,"0":1.0,"1":2.5},{"index":1,"0":-3.0,"1":4.0}]}"#,
        r#"{"0":{"young":1.0,"grown":-3.0},"1":{"young":2.5,"grown":4.0}}"#,
        "{'cut': [2.5, 4.0], 'wait': [1.0, -3.0]}",
    ] {
        assert_eq!(tables(&problem(FOREST_CSV), text), [VALUES], "{text}");
    }
    let by_column = r#"{"0":{"0":1,"1":9,"2":3,"3":5},"1":{"0":2,"1":9,"2":4,"3":6}}"#;
    assert_eq!(tables(&problem(ISLAND), by_column), [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]);
}

#[test]
fn what_a_dictionary_lacks_is_zero() {
    for text in ["{3: [0, 6], 0: [1, 0]}", "{2: {}, 3: {1: 6}, 0: {0: 1}}", "{(3, 1): 6, (0, 0): 1}"] {
        assert_eq!(tables(&problem(ISLAND), text), [[1.0, 0.0, 0.0, 0.0, 0.0, 6.0]], "{text}");
    }
    let forest = problem(FOREST_CSV);
    assert_eq!(tables(&forest, "[{}, {'grown': [3, 4]}]"), [[0.0; 4], [0.0, 0.0, 3.0, 4.0]]);
    assert_eq!(tables(&forest, "{0: [1, 2]}"), [[1.0, 2.0, 0.0, 0.0]]);
    // These may count from 1.
    assert_refused(&forest, "{1: [1, 2], 2: [3, 4]}", &["no state “1”"]);
    assert_refused(&forest, "{'young': [1, 2], 'grown': [3]}", &["“cut”", "no value"]);
    assert_refused(&forest, "{'yuong': [1, 2]}", &["“yuong”"]);
    assert_refused(&forest, "defaultdict(<class 'float'>, {})", &["empty"]);
}

#[test]
fn a_state_out_of_reach_is_left_out_whatever_the_file_has() {
    for text in ["1,2\n9,9\n3,4\n5,6", "1,2\nnan,nan\n3,4\n5,6", "1,2\n3,4\n5,6", "state,0,1\n0,1,2\n2,3,4\n3,5,6"] {
        assert_eq!(tables(&problem(ISLAND), text), [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]], "{text}");
    }
}

#[test]
fn a_printout_with_any_one_character_changed_is_refused_or_fits() {
    let forest = problem(FOREST_CSV);
    for text in [
        "Q: [[1. 2.5]\n [-3. 4.]]",
        "young: [1 2]\ngrown: [3 4]",
        r#"{"(0, 'cut')": 1, "grown,wait": 2}"#,
        r#"{"cut": {"0": 1, "1": 2}, "wait": {"0": 3, "1": 4}}"#,
        r#"{"columns": [0, 1], "index": [0, 1], "data": [[1, 2], [3, 4]]}"#,
        r#"[{"s": 0, "0": 1, "1": 2}, {"s": 1, "0": 3, "1": 4}]"#,
    ] {
        for at in 0..text.len() {
            for other in ["", "é", "7", " ", "\n", ",", ":", "[", "]", "{", "}", "\"", "\\", "..."] {
                let changed = [&text[..at], other, &text[at + 1..]].concat();
                if let Ok(runs) = read_estimates("q", changed.as_bytes(), &forest) {
                    assert!(forest.revise(forest.with_tables(runs)).is_ok(), "{changed}");
                }
            }
        }
    }
}
