//! Requests with independently computed answers. `CASES=folder` runs another folder of them.

use flippoint_core::analysis::Audit;
use flippoint_core::format::{Part, read_scenario, write_report};
use flippoint_core::{Problem, work::finish};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::path::PathBuf;

fn close(want: &Value, got: &Value, tolerance: f64) -> bool {
    match (want.as_f64(), got.as_f64()) {
        (Some(want), Some(got)) => (want - got).abs() <= tolerance + 1e-9 * want.abs(),
        _ => want == got,
    }
}

fn without_silent_steps(steps: &Value, tolerance: f64) -> Value {
    let mut steps = steps.as_array().cloned().unwrap_or_default();
    steps.dedup_by(|later, kept| close(&kept[1], &later[1], tolerance));
    steps.into()
}

fn compare(want: &Value, got: &Value, tolerance: f64, place: &str) {
    match (want, got) {
        (Value::Object(want), _) => want.iter().for_each(|(key, want)| {
            let place = format!("{place}.{key}");
            if [".curve", "band.worst", "band.best"].iter().any(|steps| place.ends_with(steps)) {
                compare(
                    &without_silent_steps(want, tolerance),
                    &without_silent_steps(&got[key], tolerance),
                    tolerance,
                    &place,
                );
            } else {
                compare(want, &got[key], tolerance, &place);
            }
        }),
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => {
            want.iter().zip(got).for_each(|(want, got)| compare(want, got, tolerance, place));
        }
        _ => assert!(close(want, got, tolerance), "{place}: expected {want}, got {got}"),
    }
}

fn field<'a>(object: &'a str, key: &str) -> &'a str {
    serde_json::from_str::<HashMap<&str, &RawValue>>(object).unwrap()[key].get()
}

fn check(name: &str, text: &str) {
    let case: Value = serde_json::from_str(text).unwrap();
    let problem = read_scenario(field(field(text, "request"), "scenario")).and_then(Problem::new);
    if let Some(words) = case["error"].as_array() {
        let message = problem.expect_err(name).message.to_lowercase();
        return words.iter().for_each(|word| assert!(message.contains(word.as_str().unwrap()), "{name}: {message}"));
    }
    let parts: Vec<Part> = serde_json::from_value(case["request"]["parts"].clone()).unwrap();
    let report: Value =
        serde_json::from_str(&finish(write_report(&Audit::new(problem.expect(name)), &parts, None))).unwrap();
    let tolerance = case["tolerance"].as_f64().unwrap();
    if let Some(expected) = case.get("expect") {
        compare(expected, &report, tolerance, name);
    }
    for (key, probes) in case["probes"].as_object().into_iter().flatten() {
        let steps = report.get(key).unwrap_or(&report["band"][key]).as_array().unwrap();
        for probe in probes.as_array().unwrap() {
            let step = steps.iter().rfind(|step| step[0].as_f64() <= probe[0].as_f64()).unwrap();
            compare(&probe[1], &step[1], tolerance, &format!("{name}: {key} at {}", probe[0]));
        }
    }
}

#[test]
fn every_case_gets_its_answer() {
    let root =
        std::env::var_os("CASES").map_or(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), PathBuf::from);
    let folders = ["step", "band", "noise", "estimators", "hard", "proofs"]
        .map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let paths: Vec<PathBuf> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() > 60);
    for path in paths {
        check(&path.display().to_string(), &std::fs::read_to_string(&path).unwrap());
    }
}
