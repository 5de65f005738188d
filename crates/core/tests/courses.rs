//! Courses in files, and the marking of exercises. The expected figures are worked by hand.

use flippoint_core::analysis::{Audit, ChallengeMark, Mark, Marks, Prospect};
use flippoint_core::format::{decode_link, encode_link, read_scenario, write_report, write_scenario};
use flippoint_core::readable::short;
use flippoint_core::scenario::{Challenge, Course, Goal, Guess, Number, Panel, Reference, Scenario, Tab, TieRule};
use flippoint_core::{Problem, Result, work::finish};
use serde_json::{Value, json};

/// Q is 0, 1 and −1. Work is overtaken by quit at 2/3, and quit by burn at 2.
fn desk() -> Value {
    json!({
        "gamma": 0.9, "reference": {"desk": "quit"}, "scale": 0,
        "transitions": [["desk", "quit", null, 1, 0], ["desk", "work", "desk", 1, 1], ["desk", "burn", "desk", 1, -1]],
        "perturbation": {"desk": {"quit": 0.5, "work": -1, "burn": 1}},
    })
}

fn read(mut keys: Value) -> Result<Scenario> {
    keys["version"] = json!(1);
    read_scenario(&keys.to_string())
}

fn course_of(steps: Value) -> Result<Scenario> {
    read(json!({"course": {"title": "Desk", "steps": steps}}))
}

fn desk_with(exercise: Value) -> Scenario {
    let mut keys = desk();
    keys["exercise"] = exercise;
    read(keys).unwrap()
}

fn number(text: &str) -> Number {
    Number::parse(text).unwrap()
}

fn audit(scenario: Scenario) -> Audit {
    Audit::new(Problem::new(scenario).unwrap())
}

/// The marks after a journey through a link.
fn marks(task: &Scenario, tried: Scenario) -> Marks {
    finish(audit(decode_link(&encode_link(&tried.attempting(task))).unwrap()).marks())
}

#[test]
fn a_step_inherits_the_last_setup_but_not_its_title_tab_or_task() -> Result<()> {
    let first = course_of(json!([
        {"title": "One", "text": "$x$", "scenario": desk(), "tab": "why", "task": {"predict": true}, "show": ["band"]},
        {"changes": {"scale": 3}},
        {"id": "last"},
    ]))?;
    assert_eq!((&*first.title, first.tab, first.exercise.predict), ("One", Tab::Why, true));
    assert_eq!(first.step().unwrap().show, [Panel::Band]);
    let last = first.at_step(2);
    assert_eq!((&*last.title, last.tab, last.exercise.predict, last.scale.value()), ("", Tab::Perturb, false, 3.0));
    let ids: Vec<&str> = first.course.iter().flat_map(|course| &course.steps).map(|step| &*step.id).collect();
    assert_eq!(ids, ["1", "2", "last"]);
    for scenario in [&first, &last] {
        assert_eq!(read_scenario(&write_scenario(scenario))?, *scenario);
        assert_eq!(decode_link(&encode_link(scenario))?, *scenario);
    }
    assert!(write_scenario(&first).starts_with("{\n  \"version\": 1,\n  \"course\": {\n    \"title\": \"Desk\""));
    Ok(())
}

#[test]
fn a_faulty_course_is_refused_with_its_step() {
    let refusal = |steps: Value| course_of(steps).unwrap_err().message;
    let second = |step: Value| refusal(json!([{"scenario": desk()}, step]));
    assert_eq!(refusal(json!([])), "In “course”: A course needs “steps”, with at least one.");
    assert_eq!(refusal(json!([{}])), "In “course”: Step 1: The first step needs a “scenario”.");
    assert_eq!(second(json!({"id": "1"})), "In “course”: Step 2: The id “1” is given twice.");
    assert!(second(json!({"changes": {"gamma": 2}})).starts_with("In “course”: Step 2: The discount"));
    assert!(second(json!({"changes": {"course": "built-in"}})).ends_with("cannot have a course of its own."));
    assert!(second(json!({"txt": ""})).ends_with("Item 2: The key “txt” is not known."));
    assert!(second(json!({"text": "x".repeat(20_001)})).contains("20,000 characters"));
    assert!(second(json!({"task": {"question": {"text": "", "choices": ["a"], "answer": 0}}})).contains("from 1 to 1"));
    assert!(refusal(Value::from(vec![json!({}); 201])).contains("200 steps"));
}

#[test]
fn work_on_a_step_waits_for_the_reader_to_return() -> Result<()> {
    let first = course_of(json!([{"scenario": desk()}, {"changes": {"gamma": 0.5}}]))?;
    let moved = Scenario { scale: number("7/3"), ..first.clone() };
    let second = decode_link(&encode_link(&moved.at_step(1)))?;
    assert_eq!((second.scale.value(), second.gamma.value()), (0.0, 0.5));
    assert_eq!(second.at_step(0), moved);
    assert_eq!(first.at_step(1).at_step(0), first);
    Ok(())
}

#[test]
fn a_guess_is_marked_against_the_task_as_it_was_set() {
    let task = desk_with(json!({"predict": true}));
    // With the error below, work would be overtaken at 1.
    let elsewhere = read(json!({"gamma": 1, "grid": {"map": ["SG"]}, "perturbation": {"desk": {"work": -1}}})).unwrap();
    for (guess, mark) in [("2/3", Mark::Right), ("1", Mark::Wrong)] {
        let mut tried = Scenario { perturbation: elsewhere.perturbation.clone(), scale: 5.into(), ..task.clone() };
        tried.attempt.guess = Some(Guess::At(number(guess)));
        let marks = marks(&task, tried);
        assert_eq!((marks.prediction, marks.passes), (Some(mark), mark == Mark::Right));
    }
    assert!(!marks(&task, task.clone()).passes);
}

#[test]
fn a_challenge_is_solved_only_by_an_error_within_its_magnitude() {
    let task = desk_with(json!({"challenge": {"goal": "start_worse", "magnitude": 2.5}}));
    let at = |scale| Scenario { scale: number(scale), ..task.clone() };
    let mark = |tried| marks(&task, tried).challenge.unwrap();
    assert_eq!(
        ["1", "2.5", "3"].map(at).map(mark),
        [ChallengeMark::NotYet, ChallengeMark::Solved, ChallengeMark::TooLarge]
    );
    for altered in [
        Scenario { gamma: number("0.5"), ..at("2.5") },
        Scenario { reference: Reference::Optimal, ..at("2.5") },
        Scenario { ties: TieRule::Last, ..at("2") },
    ] {
        let marks = marks(&task, altered);
        assert_eq!((marks.challenge, marks.altered, marks.passes), (Some(ChallengeMark::Altered), true, false));
    }
    assert_eq!(marks(&at("2.5"), at("2.5")).challenge, Some(ChallengeMark::Untried));
}

#[test]
fn the_fair_challenge_can_be_solved_and_a_tighter_one_cannot() {
    let band = audit(read(desk()).unwrap()).blocking().band().unwrap();
    let challenge = |most| Challenge { goal: Goal::StartWorse, magnitude: Some(number(most)) };
    assert_eq!(band.fair_challenge(), Some(challenge("1.1")));
    assert_eq!(
        [challenge("1.1"), challenge("1")].map(|it| band.prospect(&it)),
        [Prospect::Solvable(1.0), Prospect::TooTight(1.0)]
    );
    let harmless = audit(Course::built_in().opening_at(0)).blocking().band().unwrap();
    assert_eq!(harmless.prospect(&challenge("100")), Prospect::Impossible);
    assert_eq!(harmless.fair_challenge(), Some(Challenge { goal: Goal::NoGain, magnitude: Some(number("0.55")) }));
}

#[test]
fn the_report_marks_every_task_of_a_course() -> Result<()> {
    let question = json!({"text": "?", "choices": ["no", "yes"], "answer": 2});
    let mut first = course_of(json!([
        {"scenario": desk(), "task": {"question": question}},
        {},
        {"id": "harm", "task": {"challenge": {"goal": "start_worse"}}},
    ]))?;
    first.attempt.choice = Some(2);
    // Easing the task on screen does not ease the course's.
    let mut eased = Scenario { scale: 1.into(), ..first.at_step(2) };
    eased.exercise.challenge = Some(Challenge { goal: Goal::Flip, magnitude: None });
    let report: Value = serde_json::from_str(&finish(write_report(&audit(eased.at_step(1)), &[], None))).unwrap();
    let expected = json!({
        "1": {"passes": true, "altered": false, "prediction": null, "challenge": null, "question": true},
        "harm": {"passes": false, "altered": false, "prediction": null, "challenge": "not_yet", "question": null},
    });
    assert_eq!((&report["course"], report.get("exercise")), (&expected, None));
    Ok(())
}

/// Links name these steps, so none may be removed or renamed. Each has the reference's, the exact and the noisy return.
const BUILT_IN_STEPS: &[(&str, &str)] = &[
    ("first-flip", "0 10 10"),
    ("three-policies", "0 10 0"),
    ("half-the-gap", "0 10 10"),
    ("better-reference", "10 10 10"),
    ("random-errors", "0 10 10"),
    ("predict", "0 10 10"),
    ("strictly-worse", "0 10 10"),
    ("worst-error", "0 10 10"),
    ("lucky-mistake", "1 1 1"),
    ("silent-flip", "5 5 5"),
    ("hidden-damage", "1 6 5"),
    ("theorem", "0 10 −10"),
    ("premise", "0 10 −10"),
    ("tight-bound", "10 10 0"),
    ("tie-at-one", "1 0 0"),
    ("truncated", "10 10 5"),
    ("seesaw", "10 10 0"),
    ("tie-cycling", "10 10 10"),
    ("small-steps", "0 1 −8"),
    ("margin", "0 3 −6"),
    ("the-end", "0 10 −10"),
];

#[test]
fn the_built_in_course_has_its_steps_and_its_challenges_can_be_solved() {
    let course = Course::built_in();
    for &(id, returns) in BUILT_IN_STEPS {
        let scenario = course.opening_at(course.find(id).unwrap());
        assert!(encode_link(&scenario).len() < 500, "{id}");
        let audit = audit(scenario.clone());
        let step = audit.blocking().step();
        assert_eq!(
            [step.reference(), &step.exact, &step.noisy].map(|policy| short(policy.start.value)).join(" "),
            returns,
            "{id}"
        );
        if let Some(challenge) = &scenario.exercise.challenge {
            assert!(matches!(audit.blocking().band().unwrap().prospect(challenge), Prospect::Solvable(_)), "{id}");
            assert_eq!(finish(audit.marks()).challenge, Some(ChallengeMark::NotYet), "{id}");
        }
    }
    assert!(["harmful-update", "maximisation-bias", "cliff"].iter().all(|id| course.find(id).is_some()));
    let at = |id| audit(course.opening_at(course.find(id).unwrap()));
    assert_eq!(short(at("margin").blocking().step().cautious.unwrap().start.value), "3");
    assert_eq!(short(finish(at("predict").flip_as_set()).unwrap().magnitude), "0.8");
}
