//! Whatever the editor leaves, valid or not, can be saved and read back.

use crate::number;
use flippoint_core::format::{apply_changes, read_scenario, write_changes, write_scenario, write_scenario_compact};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::worlds::{blank_grid, blank_model, random_world};
use flippoint_core::scenario::{Cell, Named, Pick, Scenario};
use flippoint_core::{Column, ErrorKind, Result};
use flippoint_workbench::edit::GridRule;
use flippoint_workbench::edit::ModelEdit::{self, *};

const EVERY_KEY: &str = include_str!("../../../core/tests/every_key.json");

/// Every way of saving `scenario` gives it back: whole, as changes, and as changes merged over the earlier file.
#[track_caller]
fn assert_survives(earlier: &Scenario, scenario: &Scenario) {
    assert_eq!(read_scenario(&write_scenario(scenario)).as_ref(), Ok(scenario));
    assert_eq!(read_scenario(&write_scenario_compact(scenario)).as_ref(), Ok(scenario));
    let changes = write_changes(earlier, scenario);
    assert_eq!(apply_changes(earlier, &changes).as_ref(), Ok(scenario));
    let keys = |text| serde_json::from_str::<Named<&serde_json::value::RawValue>>(text).unwrap();
    let file = write_scenario_compact(earlier);
    let mut merged = keys(&file);
    merged.extend(keys(&changes));
    assert_eq!(read_scenario(&serde_json::to_string(&merged).unwrap()).as_ref(), Ok(scenario));
}

fn small_grid(side: &str) -> Result<Scenario> {
    let narrow = SetRule(GridRule::Width, number(side)).apply(&blank_grid())?;
    SetRule(GridRule::Height, number(side)).apply(&narrow)
}

#[test]
fn each_unfinished_scenario_survives_after_any_other() -> Result<()> {
    let scenarios = [
        Scenario::empty(),
        read_scenario(EVERY_KEY)?,
        SetCell { row: 0, column: Column::Next, text: "nowhere".into() }.apply(&blank_model())?,
        SetCell { row: 0, column: Column::Probability, text: "-7/3".into() }.apply(&blank_model())?,
        SetStartShare { state: "s0".into(), share: 0.into() }.apply(&blank_model())?,
        SetTerminal { name: "end".into(), is_terminal: true }.apply(&blank_model())?,
        blank_grid(),
        Paint { cells: (0..4).collect(), brush: Cell::Wall }.apply(&small_grid("2")?)?,
    ];
    assert_eq!(scenarios[4].start.as_deref(), Some(&Pick::Mix(Named::new())));
    for earlier in &scenarios {
        for scenario in &scenarios {
            assert_survives(earlier, scenario);
        }
    }
    Ok(())
}

fn random_edit(stream: &mut Stream) -> ModelEdit {
    let texts = ["s", "t", "a", "end", "r0c0", "0", "-1/3", "null", "uniform", "\"\\\n é", ""];
    let [first, second, third] = [(); 3].map(|()| texts[stream.below(texts.len())]);
    let columns = [Column::State, Column::Action, Column::Next, Column::Probability, Column::Reward];
    let cells = [Cell::Floor, Cell::Start, Cell::Wall, Cell::Goal, Cell::Cliff];
    let index = stream.below(5);
    let amount = number(["0", "-1/3", "1", "3"][stream.below(4)]);
    match stream.below(13) {
        0 => SetCell { row: index, column: columns[stream.below(5)], text: first.into() },
        1 => AddRow(index),
        2 => RemoveRow(index),
        3 => Connect { state: first.into(), action: second.into(), next: Some(third.into()) },
        4 => AddAction(first.into()),
        5 => RenameState { old: first.into(), new: second.into() },
        6 => RenameAction { state: first.into(), old: second.into(), new: third.into() },
        7 => DeleteState(first.into()),
        8 => DeleteAction { state: first.into(), action: second.into() },
        9 => SetTerminal { name: first.into(), is_terminal: index < 3 },
        10 => SetStartShare { state: "s".into(), share: amount },
        11 => Paint { cells: vec![index], brush: cells[stream.below(5)] },
        _ => SetRule([GridRule::Width, GridRule::Height][stream.below(2)], amount),
    }
}

#[test]
fn whatever_edits_leave_survives() -> Result<()> {
    for seed in 0..60 {
        let mut stream = Stream::new(seed, Purpose::Model);
        let mut scenario = if seed % 3 == 0 { small_grid("2")? } else { read_scenario(EVERY_KEY)? };
        for _ in 0..60 {
            if let Ok(edited) = random_edit(&mut stream).apply(&scenario) {
                assert_survives(&scenario, &edited);
                scenario = edited;
            }
        }
    }
    Ok(())
}

#[test]
fn no_edit_makes_more_states_than_a_file_may_have() -> Result<()> {
    let one_more = SetTerminal { name: "more".into(), is_terminal: false };
    let error = one_more.apply(&random_world(10_000, 1, 1, 1)?).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message.starts_with("The limit is 10,000 states"), "{error}");
    Ok(())
}
