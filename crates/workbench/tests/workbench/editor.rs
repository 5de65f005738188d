//! The model's editors, without their pictures.

use crate::browser::Browser;
use crate::{number, scenario};
use flippoint_core::Column;
use flippoint_core::scenario::{Cell, Tab, Table, World, worlds};
use flippoint_workbench::edit::{GridRule, ModelEdit};
use flippoint_workbench::editor::{Arrow, EditorEvent, EditorState, List, Listing, Recipe, Stroke};
use flippoint_workbench::{Edit, Event};
use serde_json::json;

fn with_map(map: &[&str]) -> Browser {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(scenario(json!({"gamma": 0.9, "grid": {"map": map}})))));
    browser
}

fn map(browser: &Browser) -> Vec<String> {
    let World::Grid(grid) = &*browser.scenario().world else { panic!("not a grid") };
    grid.map()
}

fn table(browser: &Browser) -> Table {
    let World::Table(table) = &*browser.scenario().world else { panic!("not a table") };
    table.clone()
}

fn edit(edit: ModelEdit) -> Event {
    Event::Edit(Edit::Model(edit))
}

fn send<const N: usize>(browser: &mut Browser, events: [EditorEvent; N]) {
    for event in events {
        browser.act(Event::Editor(event));
    }
}

/// Presses on the first of `cells`, and drags through the others.
fn drag(browser: &mut Browser, brush: Cell, cells: &[usize]) {
    send(browser, [EditorEvent::SetBrush(Some(brush)), EditorEvent::Stroke(Stroke::Press(cells[0]))]);
    for &cell in &cells[1..] {
        send(browser, [EditorEvent::Stroke(Stroke::Drag(cell))]);
    }
    browser.act(Event::EndGesture);
}

#[track_caller]
fn assert_start_moved(browser: &Browser, from: &str, to: &str) {
    assert_eq!(browser.state().alert, Some(format!("The start has moved from “{from}” to “{to}”.")));
}

#[test]
fn a_quick_drag_leaves_no_gaps_and_is_one_undo_step() {
    let blank = [".....", ".....", "S...G"];
    let mut browser = with_map(&blank);
    drag(&mut browser, Cell::Wall, &[0, 3, 9]);
    assert_eq!(map(&browser), ["####.", "....#", "S...G"]);
    browser.act(Event::Undo);
    assert_eq!(map(&browser), blank);
}

#[test]
fn the_keys_move_within_the_grid_and_paint_a_line_as_one_undo_step() {
    let mut browser = with_map(&["...", "S.G"]);
    let right = |paints| EditorEvent::Stroke(Stroke::Step { across: 1, down: 0, paints });
    send(&mut browser, [right(false), EditorEvent::Stroke(Stroke::Confirm), right(false), right(true), right(true)]);
    assert_eq!(map(&browser), ["###", "S.G"]);
    browser.act(Event::Undo);
    assert_eq!(map(&browser), ["#..", "S.G"]);
}

#[test]
fn the_start_brush_erases_nothing() {
    let mut browser = with_map(&["S#CP.G"]);
    drag(&mut browser, Cell::Start, &[0, 1, 2, 3, 4, 5]);
    assert_eq!(map(&browser), [".#CPSG"]);
    assert_eq!(browser.state().alert, None);
    browser.send(Event::Editor(EditorEvent::Stroke(Stroke::Press(1))));
    assert_eq!(map(&browser), [".#CPSG"]);
    assert!(browser.state().alert.as_ref().unwrap().contains("floor"));
}

#[test]
fn painting_over_the_start_or_cutting_it_off_is_said() {
    let mut browser = with_map(&["..S..G"]);
    for brush in [Cell::Wall, Cell::Goal, Cell::Floor] {
        drag(&mut browser, brush, &[1, 2, 3, 4]);
        assert_start_moved(&browser, "r0c2", "r0c0");
        browser.act(Event::Undo);
        assert_eq!(browser.state().alert, None);
    }
    browser.act(edit(ModelEdit::SetRule(GridRule::Width, number("2"))));
    let said = "That cut off 2 painted cells, which Undo brings back. The start has moved from “r0c2” to “r0c0”.";
    assert_eq!(browser.state().alert.as_deref(), Some(said));
}

#[test]
fn deleting_the_start_or_making_it_terminal_is_said() {
    let mut browser = Browser::open("#lesson=no-gain");
    for change in [ModelEdit::DeleteState("s0".into()), ModelEdit::SetTerminal { name: "s0".into(), is_terminal: true }]
    {
        browser.act(edit(change));
        assert_start_moved(&browser, "s0", "s1");
        browser.act(Event::Undo);
    }
    browser.act(edit(ModelEdit::StartAt("s1".into())));
    assert_eq!(browser.state().alert, None);
}

#[test]
fn a_rule_that_would_break_the_model_changes_nothing() {
    let mut browser = with_map(&["GS"]);
    let before = browser.scenario();
    for (rule, text) in [(GridRule::Slip, "2"), (GridRule::Width, "1"), (GridRule::Height, "1.5")] {
        assert!(browser.try_send(edit(ModelEdit::SetRule(rule, number(text)))).is_err());
        assert!(browser.scenario() == before && browser.state().fault.is_none());
    }
}

#[test]
fn a_new_arrow_takes_over_only_an_untouched_first_action() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(worlds::blank_model())));
    send(&mut browser, [EditorEvent::AddState { is_terminal: true }]);
    assert_eq!(browser.state().editor.chosen.as_deref(), Some("s1"));
    for next in ["s1", "s0"] {
        send(&mut browser, [EditorEvent::BeginAction("s0".into()), EditorEvent::EndArrow(Some(next.into()))]);
    }
    let rows: Vec<_> = table(&browser).transitions.iter().collect();
    let outcomes: Vec<_> = rows.iter().map(|row| (&*row.action, row.next.as_deref())).collect();
    assert_eq!(outcomes, [("a", Some("s1")), ("b", Some("s0"))]);
}

#[test]
fn the_choice_follows_a_rename_and_an_arrow_does_not_outlive_its_action() {
    let mut browser = Browser::open("#lesson=no-gain");
    send(&mut browser, [EditorEvent::Choose(Some("s0".into()))]);
    browser.act(edit(ModelEdit::RenameState { old: "s0".into(), new: " home ".into() }));
    assert_eq!(browser.state().editor.chosen.as_deref(), Some("home"));
    for event in [edit(ModelEdit::DeleteAction { state: "home".into(), action: "b".into() }), Event::Undo] {
        send(&mut browser, [EditorEvent::BeginOutcome(Arrow { state: "home".into(), action: "b".into() })]);
        browser.act(event);
        assert_eq!(browser.state().editor.arrow, None);
    }
}

#[test]
fn the_lists_are_searched_and_paged_until_another_scenario_is_opened() {
    let mut browser = Browser::open("#lesson=no-gain");
    let recipe = Recipe { states: 30, actions: 2, successors: 2, seed: 5 };
    send(&mut browser, [EditorEvent::SetRecipe(recipe), EditorEvent::OpenRandomModel]);
    assert_eq!(Listing::new(&table(&browser), " S29").rows, [116, 117, 118, 119]);
    send(&mut browser, [EditorEvent::Search("s29".into()), EditorEvent::ShowRow(20)]);
    browser.act(edit(ModelEdit::AddRow(23)));
    browser.act(edit(ModelEdit::SetCell { row: 24, column: Column::Reward, text: "0,5".into() }));
    browser.act(Event::ShowTab(Tab::Noise));
    assert_eq!(browser.state().editor.shown(List::Rows, 121), 24..36);
    browser.act(Event::OpenLesson(0));
    let mut fresh = EditorState::default();
    fresh.recipe = recipe;
    assert_eq!(browser.state().editor, fresh);
}

#[test]
fn a_typed_name_chooses_a_state_or_ends_an_arrow() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(worlds::random_world(30, 1, 1, 1).unwrap())));
    let find = |text: &str| EditorEvent::Find(text.into());
    send(
        &mut browser,
        [EditorEvent::AddState { is_terminal: false }, find(" s7 "), EditorEvent::BeginAction("s7".into())],
    );
    assert_eq!(browser.state().editor.chosen.as_deref(), Some("s7"));
    assert!(browser.try_send(Event::Editor(find("s31"))).unwrap_err().message.contains("no state “s31”"));
    send(&mut browser, [find("s30")]);
    assert!(table(&browser).transitions.iter().any(|row| &*row.state == "s7" && row.next.as_deref() == Some("s30")));
}
