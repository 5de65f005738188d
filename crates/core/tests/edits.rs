//! Edits keep everything that refers to states and actions consistent.

use flippoint_core::format::{read_scenario, write_scenario};
use flippoint_core::model::{Choice, Model, PairId};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::{Cell, Pick, Reference, Scenario, World};
use flippoint_core::{Column, Place, Problem, Result};

const TABLE: &str = r#"{"kind": "table", "q": {"x": {"a": 1, "b": 2}, "y": {"c": 3}}}"#;
const ESTIMATORS: [&str; 3] = [
    TABLE,
    r#"{"kind": "values", "error": {"x": 1, "y": 2}}"#,
    r#"{"kind": "features", "features": {"x": [1, 0], "y": [1, 2]}}"#,
];

fn text(estimator: &str) -> String {
    format!(
        r#"{{"version": 1, "gamma": 0.9, "terminal": ["end"], "start": {{"x": 0.5, "y": 0.5}},
        "transitions": [["x", "a", "x", 0.5, 1], ["x", "a", "y", 0.5, 0], ["x", "b", "end", 1, 2], ["y", "c", "x", 1, 0]],
        "reference": {{"x": {{"a": 0.25, "b": 0.75}}, "y": "c"}}, "perturbation": {{"x": {{"a": 0.1, "b": -1}}}},
        "estimator": {estimator}, "cautious": {{"only": ["x"]}}, "positions": {{"x": [1, 2], "end": [3, 4]}},
        "runs": [{{"name": "one", "q": {{"x": {{"a": 4, "b": 5}}, "y": {{"c": 6}}}}}}]}}"#
    )
}

fn scenario(text: &str) -> Scenario {
    read_scenario(text).unwrap()
}

#[track_caller]
fn assert_has(scenario: &Scenario, pieces: &[&str]) {
    Problem::new(scenario.clone()).unwrap();
    let file = write_scenario(scenario).replace(['"', ' ', '\n'], "");
    for piece in pieces {
        assert!(file.contains(piece), "{piece} is not in {file}");
    }
}

#[test]
fn renaming_is_the_same_as_replacing_the_name_in_the_file() -> Result<()> {
    for text in ESTIMATORS.map(text) {
        let edited = scenario(&text)
            .rename_state("x", " home ")?
            .rename_state("end", "out")?
            .rename_action("home", "a", "go")?;
        assert_eq!(
            edited,
            scenario(&text.replace("\"x\"", "\"home\"").replace("\"end\"", "\"out\"").replace("\"a\"", "\"go\""))
        );
    }
    Ok(())
}

#[test]
fn a_half_finished_edit_is_marked_and_loses_nothing() -> Result<()> {
    let original = scenario(&text(TABLE));
    for (row, column, wrong, right, marked) in [
        (0, Column::Probability, "0.4", "0.5", (1, Column::Probability)),
        (3, Column::Next, "nowhere", "x", (3, Column::Next)),
        (2, Column::Action, "a", "b", (2, Column::Probability)),
        (3, Column::State, "z", "y", (1, Column::Next)),
    ] {
        let half = original.set_cell(row, column, wrong)?;
        assert_eq!(Problem::new(half.clone()).unwrap_err().place, Some(Place { row: marked.0, column: marked.1 }));
        assert_eq!(half.set_cell(row, column, right)?, original);
    }
    assert_eq!(
        original.set_cell(1, Column::Reward, "x").unwrap_err().place,
        Some(Place { row: 1, column: Column::Reward })
    );
    Ok(())
}

#[test]
fn retyping_an_action_row_by_row_carries_its_entries() -> Result<()> {
    let original = scenario(&text(TABLE));
    let retyped = original.set_cell(0, Column::Action, "go")?.set_cell(1, Column::Action, "go")?;
    assert_eq!(retyped, original.rename_action("x", "a", "go")?);
    assert_has(&original.set_cell(2, Column::State, "y")?, &["perturbation:{x:{a:0.1},y:{b:-1}}", "y:{b:2,c:3}"]);
    Ok(())
}

#[test]
fn deleted_things_go_and_new_ones_get_entries() -> Result<()> {
    let original = scenario(&text(TABLE));
    assert_has(&original.delete_action("x", "b")?, &["reference:{x:a,y:c}", "perturbation:{x:{a:0.1}}", "x:{a:4},"]);
    assert_has(&original.delete_state("x")?, &["start:y", "[y,c,null,1,0]", "only:[]", "positions:{end:[3,4]}"]);
    assert_has(&original.add_state("z")?.add_action("x", "d")?, &["z:a}", "q:{x:{a:1,b:2,d:1},y:{c:3}}"]);
    assert_has(&scenario(&text(ESTIMATORS[2])).add_state("z")?, &["z:[0,0]"]);
    assert_has(&original.set_terminal("y", true)?, &["terminal:[end,y]", "reference:{x:{a:0.25,b:0.75}}"]);
    assert_has(&original.set_terminal("end", false)?, &["[end,a,null,1,0]", "end:a}"]);
    assert_eq!((&*original.add_state("s0")?.unused_state_name(), &*original.unused_action_name("x")), ("s1", "c"));
    for refused in [original.rename_state("x", "end"), original.delete_action("y", "c"), original.add_state(" ")] {
        assert!(refused.is_err());
    }
    Ok(())
}

#[test]
fn new_outcomes_keep_the_probabilities_whole() -> Result<()> {
    let original = scenario(&text(TABLE));
    assert_has(&original.connect("x", "a", None)?, &["[x,a,x,1/3,1],[x,a,y,1/3,0],[x,a,null,1/3,0]"]);
    assert_has(&original.add_action("y", "d")?.connect("y", "d", Some("end"))?, &["[y,c,x,1,0],[y,d,end,1,0]]"]);
    assert_has(&original.set_cell(3, Column::Probability, "0.7")?.add_row(3)?, &["[y,c,x,0.7,0],[y,c,x,0.3,0]"]);
    assert_eq!(original.remove_row(1)?.connect("x", "a", Some("y"))?, original);
    Ok(())
}

#[test]
fn the_default_start_stays_when_the_first_row_changes() -> Result<()> {
    let original = Scenario { start: None, ..scenario(&text(TABLE)) };
    assert_eq!(original.rename_state("x", "home")?.start, None);
    assert_has(&original.set_cell(0, Column::State, "y")?.set_cell(1, Column::State, "y")?, &["start:x"]);
    Ok(())
}

#[test]
fn choosing_at_one_state_writes_the_reference_out() -> Result<()> {
    let uniform = Scenario { reference: Reference::Uniform, ..scenario(&text(TABLE)) }.add_action("y", "d")?;
    let model = Model::new(&uniform.world)?;
    let present = [0..2, 2..4].map(|pairs| Choice::even(pairs.map(PairId::new))).into_iter().collect();
    let edited = uniform.set_reference_at(&model, &present, "y", Pick::One("d".into()))?;
    assert_has(&edited.set_position("y", [12.345, 200.0]), &["reference:{x:{a:0.5,b:0.5},y:d}", "y:[12.3,100]"]);
    Ok(())
}

#[test]
fn painting_and_resizing_keep_the_entries_of_cells_that_stay() -> Result<()> {
    let grid = scenario(
        r#"{"version": 1, "gamma": 0.9, "grid": {"map": [".G", "S."]}, "perturbation": {"r0c0": {"up": 1}, "r1c1": {"up": 2}},
        "reference": {"r0c0": "right", "r1c0": "down", "r1c1": "left"}}"#,
    );
    assert_has(&grid.paint(0, Cell::Wall)?, &["[#G,S.]", "perturbation:{r1c1:{up:2}}", "reference:{r1c0:down,"]);
    assert_has(&grid.paint(3, Cell::Start)?, &["[.G,.S]"]);
    assert_eq!(grid.set_start(Pick::One("r1c1".into())), grid.paint(3, Cell::Start)?);
    assert_has(&grid.resize(3, 1)?, &["[.G.]", "reference:{r0c0:right,r0c2:up}", "perturbation:{r0c0:{up:1}}"]);
    assert_has(&grid.grid_to_table()?, &["start:r1c0", "terminal:[r0c1]", "[r0c0,right,r0c1,1,1]", "r0c1:[75,25]"]);
    assert!(grid.resize(101, 100).unwrap_err().message.contains("10,000 states"));
    Ok(())
}

fn random_edit(scenario: &Scenario, stream: &mut Stream) -> Result<Scenario> {
    let World::Table(table) = &*scenario.world else { panic!("not a table") };
    let [state, other] = [(); 2].map(|()| ["x", "y", "z", "end"][stream.below(4)]);
    let [action, new] = [(); 2].map(|()| ["a", "b", "c"][stream.below(3)]);
    let row = stream.below(table.transitions.len());
    match stream.below(14) {
        0 => scenario.set_cell(row, Column::State, state),
        1 => scenario.set_cell(row, Column::Action, action),
        2 => scenario.set_cell(row, Column::Next, state),
        3 => scenario.set_cell(row, Column::Probability, ["1", "1/2"][stream.below(2)]),
        4 => scenario.add_row(row),
        5 => scenario.remove_row(row),
        6 => scenario.add_state(state),
        7 => scenario.add_action(state, action),
        8 => scenario.connect(state, action, Some(other)),
        9 => scenario.rename_state(state, other),
        10 => scenario.rename_action(state, action, new),
        11 => scenario.delete_state(state),
        12 => scenario.delete_action(state, action),
        _ => scenario.set_terminal(state, stream.below(2) == 0),
    }
}

#[test]
fn after_any_edits_only_the_table_itself_can_be_at_fault() {
    for seed in 0..300 {
        let (mut stream, mut edited) =
            (Stream::new(seed, Purpose::Model), scenario(&text(ESTIMATORS[seed as usize % 3])));
        for _ in 0..25 {
            edited = random_edit(&edited, &mut stream).unwrap_or(edited);
            assert_eq!(Problem::new(edited.clone()).err(), Model::new(&edited.world).err(), "seed {seed}");
            assert_eq!(scenario(&write_scenario(&edited)), edited, "seed {seed}");
        }
    }
}

#[test]
fn start_shares_are_set_one_at_a_time() {
    let half = scenario(&text(TABLE)).set_start_share(&"y".into(), 0.into());
    assert!(Problem::new(half.clone()).unwrap_err().message.contains("sum to 0.5"));
    assert_has(&half.set_start_share(&"x".into(), 1.into()), &["start:x"]);
}

#[test]
fn a_new_arrow_takes_over_only_an_untouched_first_action() -> Result<()> {
    let (blank, state) = (flippoint_core::scenario::worlds::blank_model(), "s0".into());
    assert_eq!(&*blank.action_to_connect(&state), "a");
    assert_eq!(&*blank.set_cell(0, Column::Reward, "1")?.action_to_connect(&state), "b");
    Ok(())
}
