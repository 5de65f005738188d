//! Training runs of several checkpoints, in each form that they are saved in.

use crate::estimates::{assert_refused, npy, problem};
use crate::{FOREST_CSV, assert_says};
use flippoint_core::Problem;
use flippoint_core::format::read_scenario;
use flippoint_core::scenario::{Learn, Run, Scenario, Tab};
use flippoint_import::{File, Opening, read_estimates};

/// Each table as its run, its name and its first value.
fn outline(tables: &[Run]) -> Vec<String> {
    let line = |table: &Run| format!("{}/{}={}", table.run.as_deref().unwrap_or(""), table.name, table.q[0][0].value());
    tables.iter().map(line).collect()
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    outline(&read_estimates("q", file.as_ref(), &problem(FOREST_CSV)).unwrap())
}

fn open(files: &[(&str, &str)], current: &Problem) -> Opening {
    let files = files.iter().map(|&(name, text)| File { name: name.into(), bytes: text.into() });
    Opening::new(files.collect(), Some(current))
}

#[track_caller]
fn read_files(files: &[(&str, &str)]) -> Vec<String> {
    outline(&open(files, &problem(FOREST_CSV)).scenario().unwrap().runs)
}

/// Lines for the forest that begin with each of `starts`, whose last number is every value.
fn long(header: &str, starts: &[(&str, u8)]) -> String {
    let pairs = ["young,wait", "young,cut", "grown,wait", "grown,cut"];
    let lines = pairs.iter().flat_map(|pair| starts.iter().map(move |(start, q)| format!("{start},{pair},{q}.5\n")));
    format!("{header},state,action,q\n{}", lines.collect::<String>())
}

#[test]
fn four_axes_are_runs_of_checkpoints() {
    let expected = ["run 0/checkpoint 0=0", "run 0/checkpoint 1=4", "run 1/checkpoint 0=8", "run 1/checkpoint 1=12"];
    let numbers: Vec<u8> = (0..16).collect();
    assert_eq!(read(npy("|u1", "False", "(2, 2, 2, 2)", &numbers)), expected);
    assert_eq!(read("[[[[0, 1], [2, 3]], [[4, 5], [6, 7]]], [[[8, 9], [10, 11]], [[12, 13], [14, 15]]]]"), expected);
    assert_eq!(
        read("[[[[0 1]\n [2 3]]\n\n [[4 5]\n [6 7]]]\n\n\n [[[8 9]\n [10 11]]\n\n [[12 13]\n [14 15]]]]"),
        expected
    );
    assert_eq!(read(include_bytes!("npz/runs.npz")), expected);
    assert_eq!(read(npy("|u1", "False", "(4, 2, 2)", &numbers)), ["/q [0]=0", "/q [1]=4", "/q [2]=8", "/q [3]=12"]);
    let five = npy("|u1", "False", "(1, 2, 2, 2, 2)", &numbers);
    assert_refused(&problem(FOREST_CSV), five, &["(1, 2, 2, 2, 2)", "runs × checkpoints"]);
}

#[test]
fn an_archive_may_have_an_array_for_each_run_or_for_each_checkpoint() {
    assert_eq!(
        read(include_bytes!("npz/seeds.npz")),
        ["seed1/checkpoint 0=0", "seed1/checkpoint 1=4", "seed2/checkpoint 0=8"]
    );
    assert_eq!(read(include_bytes!("npz/named.npz")), ["seed1/seed1_ep5=0", "seed1/seed1_ep10=4", "seed2/seed2_ep5=8"]);
}

#[test]
fn a_dictionary_s_checkpoints_go_by_their_numbers() {
    let json = r#"{"a": {"1000": [[2, 0], [0, 0]], "200": [[1, 0], [0, 0]]}, "b": {"200": [[3, 0], [0, 0]]}}"#;
    assert_eq!(read(json), ["a/checkpoint 200=1", "a/checkpoint 1000=2", "b/checkpoint 200=3"]);
}

#[test]
fn columns_give_runs_and_checkpoints_in_numeric_order_whatever_the_order_of_the_lines() {
    let expected = ["seed 2/episode 200=1.5", "seed 2/episode 1000=2.5", "seed 10/episode 200=3.5"];
    assert_eq!(read(long("seed,episode", &[("10,200", 3), ("2,1000", 2), ("2,200", 1)])), expected);
    assert_eq!(read(long("Episode,Seed", &[("\"1,000\",2", 2), ("200.0,10.0", 3), ("2e2,2", 1)])), expected);
    let wide = "seed,episode,state,wait,cut\n10,200,young,3.5,0\n2,1000,young,2.5,0\n2,200,young,1.5,0\n\
        2,200,grown,0,0\n2,1000,grown,0,0\n10,200,grown,0,0\n";
    assert_eq!(read(wide), expected);
    let worded = "run,checkpoint,state,wait,cut\na,ep10,young,2,0\na,ep10,grown,0,0\na,ep9,young,1,0\na,ep9,grown,0,0";
    assert_eq!(read(worded), ["/q [ep9]=1", "/q [ep10]=2"]);
    assert_eq!(
        read(long("run,trial,step", &[("sarsa,1,5", 1), ("sarsa,2,5", 2)])),
        ["sarsa, trial 1/step 5=1.5", "sarsa, trial 2/step 5=2.5"]
    );
}

#[test]
fn checkpoints_alone_are_one_series_and_runs_alone_have_a_table_each() {
    assert_eq!(read(long("iteration", &[("10", 2), ("9", 1)])), ["/q [9]=1.5", "/q [10]=2.5"]);
    assert_eq!(read(long("run", &[("10", 2), ("9", 1)])), ["run 10/10=2.5", "run 9/9=1.5"]);
}

#[test]
fn a_fault_names_its_run_and_checkpoint_or_its_line() {
    let (forest, text) = (problem(FOREST_CSV), long("seed,step", &[("1,5", 1), ("2,5", 2)]));
    assert_refused(&forest, text.replace("2,5,grown,cut,2.5\n", ""), &["seed 2, step 5", "“grown”", "“cut”"]);
    assert_refused(&forest, text.replace("2,5,young,wait", "2,,young,wait"), &["Line 3", "empty"]);
}

#[test]
fn files_go_in_natural_order_and_their_names_may_give_their_runs() {
    let [one, two, three] = ["1,0\n0,0", "2,0\n0,0", "3,0\n0,0"];
    assert_eq!(read_files(&[("q10.csv", three), ("Q9.csv", two), ("q1.csv", one)]), ["/q1=1", "/Q9=2", "/q10=3"]);
    assert_eq!(read_files(&[("seed2.csv", two), ("seed1.csv", one)]), ["seed1/seed1=1", "seed2/seed2=2"]);
    assert_eq!(read_files(&[("run1_50.csv", two), ("run1_5.csv", one)]), ["run1/run1_5=1", "run1/run1_50=2"]);
    assert_eq!(
        read_files(&[("seed2_ep20.csv", three), ("seed1_ep100.csv", two), ("seed1_ep20.csv", one)]),
        ["seed1/seed1_ep20=1", "seed1/seed1_ep100=2", "seed2/seed2_ep20=3"]
    );
    assert_eq!(
        read_files(&[("step-5 run-1 sarsa.csv", one), ("q_run_1_step_5_0.93.csv", two)]),
        ["q_run_1/q_run_1_step_5_0.93=2", "run-1 sarsa/step-5 run-1 sarsa=1"]
    );
}

#[test]
fn files_of_several_tables_are_a_run_each_even_under_one_name() {
    let [early, late] = ["[[[1, 0], [0, 0]], [[2, 0], [0, 0]]]", "[[[3, 0], [0, 0]], [[4, 0], [0, 0]]]"];
    assert_eq!(
        read_files(&[("s10.json", late), ("s9.json", early)]),
        ["s9/checkpoint 0=1", "s9/checkpoint 1=2", "s10/checkpoint 0=3", "s10/checkpoint 1=4"]
    );
    assert_eq!(read_files(&[("q.json", early), ("q.json", late)])[1..3], ["q/checkpoint 1=2", "q (2)/checkpoint 0=3"]);
}

#[test]
fn an_array_that_fits_a_grid_s_rows_and_columns_too_is_asked_about() {
    // Two of the four cells are states, so an axis of 2 may be the grid's columns or its states.
    let text = r##"{"version": 1, "gamma": 0.5, "grid": {"map": ["S.", "#G"]}}"##;
    let grid = Problem::new(read_scenario(text).unwrap()).unwrap();
    let bytes = npy("|u1", "False", "(3, 2, 2, 4)", &(0..48).collect::<Vec<u8>>());
    assert_refused(&grid, &bytes, &["(3, 2, 2, 4)", "grid’s rows", "runs"]);
    let mut opening = Opening::new(vec![File { name: "q".into(), bytes }], Some(&grid));
    opening.answer(0, 0);
    assert_eq!(outline(&opening.scenario().unwrap().runs), ["/q [0]=0", "/q [1]=16", "/q [2]=32"]);
    opening.answer(0, 1);
    assert_eq!(outline(&opening.scenario().unwrap().runs)[1..3], ["run 0/checkpoint 1=8", "run 1/checkpoint 0=16"]);
}

#[test]
fn several_tables_open_on_a_fresh_learn_tab_after_a_count_of_them() {
    let learn = Learn { train: true, run: Some(7), ..Learn::default() };
    let current = Problem::new(Scenario { learn, ..problem(FOREST_CSV).scenario().clone() }).unwrap();
    let opening = open(&[("q", &long("seed,step", &[("1,5", 1), ("1,6", 2), ("2,5", 3)]))], &current);
    let preview = opening.tables_preview().unwrap();
    assert_says(&preview.summary, &["3 tables", "2 runs of 1 to 2 checkpoints", "“seed 2”", "“step 5”, “step 6”"]);
    assert!(preview.targets.is_empty());
    let five = long("step", &[("1", 1), ("2", 1), ("3", 1), ("4", 1), ("5", 1)]);
    let summary = open(&[("q", &five)], &current).tables_preview().unwrap().summary;
    assert_says(&summary, &["1 run of 5 checkpoints, in the order “q [1]”, “q [2]” … “q [5]”."]);
    let scenario = opening.scenario().unwrap();
    assert_eq!((scenario.tab, scenario.learn), (Tab::Learn, Learn::default()));
}
