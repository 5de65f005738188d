//! The learners: each rule by hand, its limit against the exact solver, and the textbook's two comparisons.

use flippoint_core::analysis::Audit;
use flippoint_core::analysis::learning::{RunCurve, Source, Summary, means, settles_at, spreads};
use flippoint_core::format::{Part, read_scenario, write_report};
use flippoint_core::scenario::{Agent, Course, Estimator, Scenario};
use flippoint_core::{Problem, Verdict, work::finish};
use serde_json::{Value, json};

fn audit(mut keys: Value) -> Audit {
    keys["version"] = json!(1);
    Audit::new(Problem::new(read_scenario(&keys.to_string()).unwrap()).unwrap())
}

fn runs(audit: &Audit, agent: Agent) -> Vec<RunCurve> {
    let (source, scenario) = (Source::Agent(agent), audit.problem().scenario());
    finish(audit.learning_runs(source, 0..source.run_count(scenario), scenario.reported_detail(), &mut |_, _| ()))
}

fn report(audit: &Audit) -> Value {
    serde_json::from_str::<Value>(&finish(write_report(audit, &[Part::Learning], None))).unwrap()["learning"].take()
}

fn course_step(id: &str) -> Audit {
    let course = Course::built_in();
    Audit::new(Problem::new(course.opening_at(course.find(id).unwrap())).unwrap())
}

#[track_caller]
fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want}");
}

/// The different values that the runs believe at the start after their last episode, ascending.
fn beliefs(audit: &Audit, agent: Agent) -> Vec<f64> {
    let mut beliefs: Vec<f64> = runs(audit, agent).iter().map(|run| *run.believed.last().unwrap()).collect();
    beliefs.sort_by(f64::total_cmp);
    beliefs.dedup();
    beliefs
}

#[test]
fn each_rule_takes_two_episodes_as_worked_by_hand() {
    // With α = 1/2 the first episode leaves Q(go) = 1, and 4 or −4 for the exit that was tried. The second gives
    // Q(go) = 1/2 + (2 + x/2)/2 = 3/2 + x/4, where x is the rule's view of (4, 0) or (0, −4).
    let audit = audit(json!({
        "gamma": 0.5, "learning": {"episodes": 2, "checkpoints": 1, "runs": 200, "alpha": 0.5, "epsilon": 1},
        "transitions": [["s", "go", "t", 1, 2], ["t", "up", null, 1, 8], ["t", "down", null, 1, -8]],
    }));
    assert_eq!(beliefs(&audit, Agent::QLearning), [1.5, 2.5]);
    assert_eq!(beliefs(&audit, Agent::Sarsa), [0.5, 1.5, 2.5]);
    assert_eq!(beliefs(&audit, Agent::ExpectedSarsa), [1.0, 2.0]);
    // The mean of two tables. If one took both updates it has 3/2 + x/4 and the other 0, and otherwise they have 1 and
    // 1 + x/4. x is 0, or ±4 if only the other table has tried an exit and a tie falls on it.
    assert_eq!(beliefs(&audit, Agent::DoubleQ), [0.25, 0.5, 0.75, 1.0, 1.25, 1.5]);
    // Sweeps from 0 give 2, then 2 + 8/2.
    assert_eq!(beliefs(&audit, Agent::ValueIteration), [6.0]);
}

#[test]
fn a_cut_step_bootstraps_and_checkpoints_follow_the_schedule() {
    // Each step takes Q to 1 + Q/2, from 8.
    let audit = audit(json!({
        "gamma": 0.5, "transitions": [["s", "stay", "s", 1, 1]],
        "learning": {"episodes": 3, "checkpoints": 2, "runs": 2, "alpha": 1, "initial": 8, "max_steps": 1},
    }));
    let report = report(&audit);
    assert_eq!((&report["episodes"], &report["steps"]), (&json!([1, 3]), &json!(6)));
    assert_eq!((&report["believed"][1], &report["returns"][1]), (&json!([5, 2.75]), &json!([2, 2])));
}

#[test]
fn each_table_tends_to_the_values_that_the_solver_gives() {
    let model = json!({
        "gamma": 0.5, "learning": {"episodes": 40_000, "checkpoints": 1, "runs": 8, "alpha": 0.005, "epsilon": 0.5},
        "transitions": [["s", "on", "t", 0.75, 1], ["s", "on", "s", 0.25, 0], ["s", "off", null, 1, -1],
                        ["t", "cash", null, 1, 4], ["t", "back", "s", 1, -3]],
    });
    let with_reference = |reference: Value| {
        let mut keys = model.clone();
        keys["reference"] = reference;
        audit(keys).blocking().baseline().q.iter().next().unwrap().value
    };
    let optimal = with_reference(json!("optimal"));
    let own = with_reference(json!({"s": {"on": 0.75, "off": 0.25}, "t": {"cash": 0.75, "back": 0.25}}));
    assert!(optimal - own > 0.5);
    for agent in Agent::ALL {
        let want = if matches!(agent, Agent::Sarsa | Agent::ExpectedSarsa) { own } else { optimal };
        assert_near(means(&runs(&audit(model.clone()), agent), |run| &run.believed)[0], want, 0.08);
    }
}

#[test]
fn the_draws_are_those_of_a_separate_implementation() {
    let frozen: Value = serde_json::from_str(include_str!("frozen/learning-v1.json")).unwrap();
    for (agent, expected) in frozen["agents"].as_object().unwrap() {
        let mut keys = frozen["scenario"].clone();
        keys["learning"]["agent"] = json!(agent);
        let report = report(&audit(keys));
        assert_eq!(report["steps"], expected["steps"], "{agent}");
        for run in 0..3 {
            assert_near(
                report["believed"][run][3].as_f64().unwrap(),
                expected["believed"][run].as_f64().unwrap(),
                1e-12,
            );
        }
    }
}

#[test]
fn on_the_cliff_sarsa_earns_more_while_q_learning_finds_the_shorter_path() {
    let audit = course_step("cliff");
    let [sarsa, q_learning] = [Agent::Sarsa, Agent::QLearning].map(|agent| runs(&audit, agent));
    let last = |runs: &[RunCurve], figure| spreads(runs, figure).pop().unwrap().median;
    // Example 6.6 shows about −25 against about −50.
    assert_near(last(&sarsa, |run| &run.followed), -23.0, 5.0);
    assert_near(last(&q_learning, |run| &run.followed), -50.0, 5.0);
    assert_near(last(&q_learning, |run| &run.returns), -13.0, 1e-9);
    assert!(last(&sarsa, |run| &run.returns) < -14.0);
}

#[test]
fn q_learning_is_drawn_into_the_casino_and_double_q_is_not() {
    let audit = course_step("maximisation-bias");
    let [single, double] =
        [Agent::QLearning, Agent::DoubleQ].map(|agent| means(&runs(&audit, agent), |run| &run.wrong_start));
    // Figure 6.5 peaks above 80% near episode 25, and neither agent can go below ε/2.
    assert!(single[4] > 0.8 && double[4] < 0.3, "{} and {}", single[4], double[4]);
    assert!(0.05 <= double[59] && double[59] < single[59] && single[59] < 0.2, "{} and {}", single[59], double[59]);
}

#[test]
fn an_inspected_update_is_the_same_step_and_its_blame_sums_to_the_fall() {
    for (id, agent) in [("harmful-update", Agent::QLearning), ("cliff", Agent::Sarsa)] {
        let (audit, mut inspected) = (course_step(id), 0);
        for (number, run) in (0..).zip(runs(&audit, agent).iter().take(8)) {
            let Some(place) = run.worst_update() else { continue };
            let update = finish(audit.inspect_update(Source::Agent(agent), number, place)).unwrap();
            let (before, after) = (run.returns[place], run.returns[place + 1]);
            let lost: f64 = update.blame.iter().map(|blame| blame.loss).sum();
            assert!(
                update.blame == run.blame[place] && (lost == before - after || (lost - (before - after)).abs() < 1e-9)
            );
            let scenario: Scenario = update.as_scenario(audit.problem()).unwrap();
            assert!(matches!(scenario.estimator.as_deref(), Some(Estimator::Table { .. })));
            let step = Audit::new(Problem::new(scenario).unwrap()).blocking().step();
            assert_near(step.reference().start.value, before, 1e-9);
            assert!(
                step.verdict() == Verdict::Worse
                    && (step.noisy.start.value == after || (step.noisy.start.value - after).abs() < 1e-9)
            );
            inspected += 1;
        }
        assert!(inspected >= 3, "{id}");
    }
}

#[test]
fn own_runs_are_judged_update_by_update() {
    // Working is worth 2, quitting 0 and burning −2.
    let table = |run: &str, [quit, work, burn]: [i32; 3]| json!({"name": "n", "run": run, "q": {"s": {"quit": quit, "work": work, "burn": burn}}});
    let audit = audit(json!({
        "gamma": 0.5, "learn": {"within": 0.5, "followed": true}, "learning": {"epsilon": 0},
        "transitions": [["s", "quit", null, 1, 0], ["s", "work", "s", 1, 1], ["s", "burn", "s", 1, -1]],
        "runs": [table("a", [0, 1, 0]), table("b", [0, 0, 0]), table("a", [0, 1, 3]), table("b", [0, 5, 5]), table("a", [0, 4, 3])],
    }));
    let expected = json!({
        "returns": [[2, -2, 2], [0, 2]], "believed": [[1, 3, 4], [0, 5]], "followed": [[2, -2, 2], [0, 0]],
        "harmful": 1.0 / 3.0, "harms": [[true, false], [false]], "flips": [[1, 1], [1]],
        "blame": [[{"s": 4}, {}], [{}]], "within": 0.5, "settled": 3,
    });
    assert_eq!(report(&audit), expected);
}

#[test]
fn the_summary_counts_a_policy_that_never_ends_as_the_worst() {
    let run = |returns: [f64; 2]| RunCurve {
        returns: returns.into(),
        harms: vec![returns[1] < returns[0]],
        flips: vec![3],
        ..RunCurve::default()
    };
    let runs = [[1.0, f64::NEG_INFINITY], [f64::NAN, 5.0], [2.0, 4.0], [4.0, 5.0]].map(run);
    let [first, last] = spreads(&runs, |run| &run.returns)[..] else { panic!("there are two checkpoints") };
    assert_eq!((first.median, first.high, last.worst, last.median), (1.5, 4.0, f64::NEG_INFINITY, 4.5));
    assert_eq!(Summary::of(&runs), Summary { harmful: Some(0.25), flips: Some(3.0), harmful_by_update: vec![0.25] });
    assert_eq!(
        (settles_at(&runs, 5.0, 1.0), settles_at(&runs[1..], 5.0, 1.0), settles_at(&runs[3..], 5.0, 1.0)),
        (None, Some(1), Some(0))
    );
}

#[test]
fn too_much_training_is_refused() {
    let refusal = |learning: Value| {
        let text = json!({"version": 1, "gamma": 0.5, "grid": {"map": ["SG"]}, "learning": learning}).to_string();
        read_scenario(&text).and_then(Problem::new).unwrap_err().message
    };
    assert!(refusal(json!({"runs": 1000, "episodes": 1_000_000})).contains("runs × episodes × max_steps"));
    assert!(refusal(json!({"checkpoints": 4e9})).contains("checkpoints in all runs"));
    assert!(refusal(json!({"runs": 0})).contains("runs must be at least 1"));
    assert!(refusal(json!({"alpha": 1.5})).contains("alpha must be from 0 to 1"));
    assert!(refusal(json!({"agent": "ppo"})).contains("q-learning"));
}
