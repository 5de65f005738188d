//! Edits keep everything that refers to states and actions consistent.

use crate::number;
use flippoint_core::format::{read_scenario, write_scenario};
use flippoint_core::model::Model;
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::{Cell, Scenario};
use flippoint_core::{Column, Place, Problem, Result};
use flippoint_workbench::edit::ModelEdit::{self, *};
use flippoint_workbench::edit::{GridRule, start_shares};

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

fn after<const N: usize>(scenario: &Scenario, edits: [ModelEdit; N]) -> Result<Scenario> {
    edits.iter().try_fold(scenario.clone(), |edited, edit| edit.apply(&edited))
}

fn cell(row: usize, column: Column, text: &str) -> ModelEdit {
    SetCell { row, column, text: text.into() }
}

fn connect(state: &str, action: &str, next: Option<&str>) -> ModelEdit {
    Connect { state: state.into(), action: action.into(), next: next.map(Into::into) }
}

fn rename(old: &str, new: &str) -> ModelEdit {
    RenameState { old: old.into(), new: new.into() }
}

fn rename_action(state: &str, old: &str, new: &str) -> ModelEdit {
    RenameAction { state: state.into(), old: old.into(), new: new.into() }
}

fn delete_action(state: &str, action: &str) -> ModelEdit {
    DeleteAction { state: state.into(), action: action.into() }
}

fn terminal(name: &str, is_terminal: bool) -> ModelEdit {
    SetTerminal { name: name.into(), is_terminal }
}

fn share(state: &str, share: &str) -> ModelEdit {
    SetStartShare { state: state.into(), share: number(share) }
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
        let edits = [rename("x", " home "), rename("end", "out"), rename_action("home", "a", "go")];
        let replaced = text.replace("\"x\"", "\"home\"").replace("\"end\"", "\"out\"").replace("\"a\"", "\"go\"");
        assert_eq!(write_scenario(&after(&scenario(&text), edits)?), write_scenario(&scenario(&replaced)));
    }
    Ok(())
}

#[test]
fn a_half_finished_edit_is_marked_and_loses_nothing() -> Result<()> {
    let original = scenario(&text(TABLE));
    for (column, row, [wrong, right], marked) in [
        (Column::Probability, 0, ["0.4", "0.5"], Place { row: 1, column: Column::Probability }),
        (Column::Next, 3, ["nowhere", "x"], Place { row: 3, column: Column::Next }),
        (Column::Action, 2, ["a", "b"], Place { row: 2, column: Column::Probability }),
        (Column::State, 3, ["z", "y"], Place { row: 1, column: Column::Next }),
    ] {
        let half = cell(row, column, wrong).apply(&original)?;
        assert_eq!(Problem::new(half.clone()).unwrap_err().place, Some(marked));
        assert_eq!(cell(row, column, right).apply(&half)?, original);
    }
    Ok(())
}

#[test]
fn retyping_an_action_row_by_row_carries_its_entries() -> Result<()> {
    let original = scenario(&text(TABLE));
    let retyped = after(&original, [cell(0, Column::Action, "go"), cell(1, Column::Action, "go")])?;
    assert_eq!(retyped, rename_action("x", "a", "go").apply(&original)?);
    assert_has(&cell(2, Column::State, "y").apply(&original)?, &["perturbation:{x:{a:0.1},y:{b:-1}}", "y:{b:2,c:3}"]);
    Ok(())
}

#[test]
fn deleted_things_go_and_new_ones_get_entries() -> Result<()> {
    let original = scenario(&text(TABLE));
    let edited = |edit: ModelEdit| edit.apply(&original);
    assert_has(&edited(delete_action("x", "b"))?, &["reference:{x:a,y:c}", "perturbation:{x:{a:0.1}}", "x:{a:4},"]);
    assert_has(&edited(DeleteState("x".into()))?, &["start:y", "[y,c,null,1,0]", "only:[]", "positions:{end:[3,4]}"]);
    assert_has(&edited(AddAction("x".into()))?, &["q:{x:{a:1,b:2,c:1},y:{c:3}}"]);
    assert_has(&terminal("z", false).apply(&scenario(&text(ESTIMATORS[2])))?, &["z:a}", "z:[0,0]"]);
    assert_has(&edited(terminal("y", true))?, &["terminal:[end,y]", "start:x", "reference:{x:{a:0.25,b:0.75}}"]);
    assert_has(&edited(terminal("end", false))?, &["[end,a,null,1,0]", "end:a}"]);
    assert_has(&edited(Arrange(vec![("y".into(), [12.345, 200.0])]))?, &["y:[12.3,100]"]);
    for refused in [rename("x", "end"), rename("x", " "), delete_action("y", "c"), cell(1, Column::Reward, "x")] {
        assert!(edited(refused).is_err());
    }
    Ok(())
}

#[test]
fn new_outcomes_keep_the_probabilities_whole() -> Result<()> {
    let original = scenario(&text(TABLE));
    assert_has(&connect("x", "a", None).apply(&original)?, &["[x,a,x,1/3,1],[x,a,y,1/3,0],[x,a,null,1/3,0]"]);
    let redirected = after(&original, [AddAction("y".into()), connect("y", "a", Some("end"))])?;
    assert_has(&redirected, &["[y,c,x,1,0],[y,a,end,1,0]]"]);
    assert_has(&after(&original, [cell(3, Column::Probability, "0.7"), AddRow(3)])?, &["[y,c,x,0.7,0],[y,c,x,0.3,0]"]);
    assert_eq!(after(&original, [RemoveRow(1), connect("x", "a", Some("y"))])?, original);
    Ok(())
}

#[test]
fn the_default_start_stays_when_the_first_row_changes() -> Result<()> {
    let original = Scenario { start: None, ..scenario(&text(TABLE)) };
    assert_eq!(rename("x", "home").apply(&original)?.start, None);
    assert_has(&after(&original, [cell(0, Column::State, "y"), cell(1, Column::State, "y")])?, &["start:x"]);
    Ok(())
}

#[test]
fn start_shares_are_set_one_at_a_time() -> Result<()> {
    let half = share("y", "0").apply(&scenario(&text(TABLE)))?;
    assert!(Problem::new(half.clone()).unwrap_err().message.contains("sum to 0.5"));
    assert_has(&share("x", "1").apply(&half)?, &["start:x"]);
    let none = share("x", "0").apply(&half)?;
    assert_eq!(scenario(&write_scenario(&none)), none);
    Ok(())
}

#[test]
fn only_a_file_can_start_in_a_terminal() -> Result<()> {
    let original = scenario(&text(TABLE));
    for refused in [StartAt("end".into()), share("end", "1/2")] {
        assert!(refused.apply(&original).unwrap_err().message.contains("is terminal"));
    }
    let saved = scenario(&text(TABLE).replace(r#""y": 0.5}"#, r#""end": 0.5}"#));
    assert_has(&after(&saved, [cell(0, Column::Reward, "2"), rename("end", "out")])?, &["start:{x:0.5,out:0.5}"]);
    assert_has(&after(&saved, [share("end", "0"), share("x", "1")])?, &["start:x"]);
    Ok(())
}

#[test]
fn painting_and_resizing_keep_the_entries_of_cells_that_stay() -> Result<()> {
    let grid = scenario(
        r#"{"version": 1, "gamma": 0.9, "grid": {"map": [".G", "S."]},
        "perturbation": {"r0c0": {"up": 1}, "r1c1": {"up": 2}},
        "reference": {"r0c0": "right", "r1c0": "down", "r1c1": "left"}}"#,
    );
    let painted = |index, brush| Paint { cells: vec![index], brush }.apply(&grid);
    let resized = |width, height| {
        after(&grid, [SetRule(GridRule::Width, number(width)), SetRule(GridRule::Height, number(height))])
    };
    assert_has(&painted(0, Cell::Wall)?, &["[#G,S.]", "perturbation:{r1c1:{up:2}}", "reference:{r1c0:down,"]);
    assert_has(&painted(3, Cell::Start)?, &["[.G,.S]"]);
    assert_has(&resized("3", "1")?, &["[.G.]", "reference:{r0c0:right,r0c2:up}", "perturbation:{r0c0:{up:1}}"]);
    assert_has(&ToTable.apply(&grid)?, &["start:r1c0", "terminal:[r0c1]", "[r0c0,right,r0c1,1,1]", "r0c1:[75,25]"]);
    assert!(resized("101", "100").unwrap_err().message.contains("10,000 states"));
    Ok(())
}

fn random_edit(stream: &mut Stream) -> ModelEdit {
    let [state, other] = [(); 2].map(|()| ["x", "y", "z", "end"][stream.below(4)]);
    let [action, new] = [(); 2].map(|()| ["a", "b", "c"][stream.below(3)]);
    let row = stream.below(5);
    match stream.below(13) {
        0 => cell(row, Column::State, state),
        1 => cell(row, Column::Action, action),
        2 => cell(row, Column::Next, state),
        3 => cell(row, Column::Probability, ["1", "1/2"][stream.below(2)]),
        4 => AddRow(row),
        5 => RemoveRow(row),
        6 => AddAction(state.into()),
        7 => connect(state, action, Some(other)),
        8 => rename(state, other),
        9 => rename_action(state, action, new),
        10 => DeleteState(state.into()),
        11 => delete_action(state, action),
        _ => terminal(state, stream.below(2) == 0),
    }
}

#[test]
fn after_any_edits_only_the_table_itself_can_be_at_fault_and_no_terminal_is_a_start() {
    for seed in 0..300 {
        let mut stream = Stream::new(seed, Purpose::Model);
        let mut edited = scenario(&text(ESTIMATORS[seed as usize % 3]));
        for _ in 0..25 {
            edited = random_edit(&mut stream).apply(&edited).unwrap_or(edited);
            assert_eq!(Problem::new(edited.clone()).err(), Model::new(&edited.world).err(), "seed {seed}");
            assert_eq!(scenario(&write_scenario(&edited)), edited, "seed {seed}");
            if let Ok(model) = Model::new(&edited.world) {
                assert!(start_shares(&edited).keys().all(|name| model.find_state(name).is_ok()), "seed {seed}");
            }
        }
    }
}
