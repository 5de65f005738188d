//! The scenario file: what is refused and how, and how it is laid out.

use flippoint_core::analysis::Audit;
use flippoint_core::format::{Omit, Part, Report, apply_changes, read_scenario, write_scenario};
use flippoint_core::scenario::worlds::blank_model;
use flippoint_core::scenario::{NewPolicy, Scenario, Why};
use flippoint_core::{Column, Error, ErrorKind, Place, Problem, Result, work::finish};
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// Every key, away from its default, as a saved file lays it out.
const EVERY_KEY: &str = include_str!("every_key.json");

fn with_keys(keys: &str) -> Result<Scenario> {
    read_scenario(&format!(r#"{{"version": 1, "gamma": 0.5, "transitions": [["s", "a", null, 1, 0]], {keys}}}"#))
}

fn with_rows(rows: &str) -> Result<Scenario> {
    read_scenario(&format!(r#"{{"version": 1, "gamma": 0.5, "transitions": [{rows}]}}"#))
}

#[track_caller]
fn assert_refused(outcome: Result<impl std::fmt::Debug>, kind: ErrorKind, beginning: &str) -> Error {
    let error = outcome.unwrap_err();
    assert!(error.message.starts_with(beginning), "{error}");
    assert!(error.message.ends_with('.'), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
    error
}

#[test]
fn a_file_is_saved_as_it_was_written() -> Result<()> {
    let scenario = read_scenario(EVERY_KEY)?;
    assert_eq!(scenario.why, Why { policy: Some(NewPolicy::Exact), steps: 3 });
    assert_eq!(write_scenario(&scenario), EVERY_KEY);
    Ok(())
}

#[test]
fn counts_and_names_may_be_written_as_any_number() -> Result<()> {
    let scenario = with_keys(r#""noise": {"trials": 1e3, "seed": 2.0}, "start": 7, "terminal": [-1], "why": {}"#)?;
    let expected = json!({
        "version": 1, "gamma": 0.5, "start": "7", "terminal": ["-1"], "transitions": [["s", "a", null, 1, 0]],
        "noise": {"trials": 1000, "seed": 2},
    });
    assert_eq!(serde_json::to_value(scenario).unwrap(), expected);
    Ok(())
}

#[test]
fn a_refusal_has_its_kind_and_names_its_key() {
    use ErrorKind::*;
    let check = |keys, kind, beginning| assert_refused(with_keys(keys), kind, beginning);
    check(r#""pertubation": {}"#, UnknownName, "The key “pertubation” is not known.");
    check(r#""noise": {"sigam": 1}"#, UnknownName, "In “noise”: The key “sigam” is not known.");
    check(r#""noise": {"seed": 1, "seed": 2}"#, Duplicate, "In “noise”: “seed” is given twice.");
    check(r#""noise": [2]"#, Syntax, "In “noise”: invalid type: sequence, expected an object");
    check(r#""noise": {"trials": 1.5}"#, OutOfRange, "In “noise”: At “trials”: 1.5 is not a whole number");
    check(r#""title": null"#, Syntax, "In “title”: ");
    check(r#""scale": 1e16"#, Limit, "In “scale”: The limit for the size of a number");
    check(r#""ties": "best""#, UnknownName, r#"In “ties”: “best” is not known. Write one of "keep", "first""#);
    check(r#""perturbation": {"s": {"a": "x"}}"#, Syntax, "In “perturbation”: At “s”: At “a”: “x” is not a number");
    check(r#""perturbation": {"s": {"a": 1, "a": 2}}"#, Duplicate, "In “perturbation”: At “s”: “a” is given twice.");
    check(r#""reference": {"s": {"a": true}}"#, Syntax, "In “reference”: At “s”: At “a”: “true” is not a number");
    check(r#""reference": "best""#, Syntax, "In “reference”: Write");
    check(r#""estimator": {"sweeps": 1}"#, Missing, "In “estimator”: The key “kind” is missing.");
    check(r#""estimator": {"kind": "sweeps"}"#, Missing, "In “estimator”: The key “sweeps” is missing.");
    check(r#""estimator": {"kind": "sweep"}"#, UnknownName, "In “estimator”: “sweep” is not known.");
    check(r#""estimator": {"kind": "sweeps", "sweeps": 1, "q": 1}"#, UnknownName, "In “estimator”: The key “q” is not");
    check(r#""estimator": {"q": {"s": {"a": []}}, "kind": "table"}"#, Syntax, "In “estimator”: At “q”: At “s”: At “a”");
    check(r#""runs": [{"name": "x", "q": {}}, {"q": {}}]"#, Missing, "In “runs”: Item 2: The key “name” is missing.");
    check(r#""terminal": [""]"#, Missing, "In “terminal”: Item 1: A name cannot be empty.");
    check(r#""grid": {"map": ["SX"]}"#, Syntax, "In “grid”: At “map”: Row 1 of the map has “X”.");
    check(r#""grid": {"map": ["SG"]}"#, Ambiguous, "A scenario with a “grid” cannot also");
    check("\n\"gamma\": 1", Duplicate, "This is not a valid scenario in JSON, at line 2 ");
    check("\n\n]", Syntax, "This is not a valid scenario in JSON, at line 3 ");
}

#[test]
fn a_fault_in_a_row_has_its_cell() {
    let rows = r#"["s", "a", null, 1, 0], ["s", "b", true, 1, 0]"#;
    let error = assert_refused(with_rows(rows), ErrorKind::Syntax, "In “transitions”: Row 2, next state: ");
    assert_eq!(error.place, Some(Place { row: 1, column: Column::Next }));
    assert_refused(with_rows(r#"["s", "a"]"#), ErrorKind::Syntax, "In “transitions”: Row 1 must be a list of five");
}

#[test]
fn the_version_is_checked_first() {
    let text = r#"{"new": 1, "gamma": [], "transitions": 3, "version": 2}"#;
    assert_refused(read_scenario(text), ErrorKind::Version, "This scenario is of version 2");
}

#[test]
fn a_list_past_its_limit_is_refused_before_its_items_are_read() {
    let rows = r#"["",1,1,1,1],"#.to_owned() + &"[1,1,1,1,1],".repeat(4_000_000) + "0";
    assert_refused(with_rows(&rows), ErrorKind::Limit, "In “transitions”: The limit is 4,000,000 rows");
    let runs = r#"{"name": "x", "q": {}},"#.repeat(10_001);
    assert_refused(with_keys(&format!(r#""runs": [{runs} 0]"#)), ErrorKind::Limit, "In “runs”: The limit is 10,000 ");
}

#[test]
fn the_faults_of_a_model_have_kinds() {
    let check = |rows, kind| assert_refused(with_rows(rows).and_then(Problem::new).map(drop), kind, "");
    check("", ErrorKind::Missing);
    check(r#"["s", "a", "t", 1, 0]"#, ErrorKind::UnknownName);
    check(r#"["s", "a", "s", 0.5, 0]"#, ErrorKind::Distribution);
    let looping = with_rows(r#"["s", "a", "s", 1, 1]"#).unwrap();
    let at = |gamma: i32| Problem::new(Scenario { gamma: gamma.into(), ..looping.clone() }).map(drop);
    assert_refused(at(1), ErrorKind::Unbounded, "");
    assert_refused(at(2), ErrorKind::OutOfRange, "");
}

#[test]
fn what_has_not_changed_stays_shared() -> Result<()> {
    let earlier = read_scenario(EVERY_KEY)?;
    let later = apply_changes(&earlier, r#"{"gamma": 0.1, "cautious": null}"#)?;
    assert!(Arc::ptr_eq(&later.world, &earlier.world) && Arc::ptr_eq(&later.runs, &earlier.runs));
    assert_eq!(later.cautious, None);
    Ok(())
}

#[test]
fn a_report_has_its_parts_and_lacks_what_is_omitted() -> Result<()> {
    let audit = Audit::new(Problem::new(blank_model())?);
    let keys = |parts: &[Part], omit: Value| {
        let omit: Vec<Omit> = serde_json::from_value(omit).unwrap();
        let report: Map<String, Value> =
            serde_json::from_str(&finish(Report::new(&audit, parts, &omit, None)).to_json()).unwrap();
        report.keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(keys(&[], json!([])), "believed magnitude returns scenario states verdict version");
    assert_eq!(keys(&[], json!(["states"])), "believed magnitude returns scenario verdict version");
    assert_eq!(keys(&[Part::Link], json!(["scenario", "states"])), "believed link magnitude returns verdict version");
    Ok(())
}
