//! The exact solver against the float solver, closed forms and its limits.

use crate::brute::near;
use flippoint_core::analysis::Audit;
use flippoint_core::format::{Part, read_scenario, write_report};
use flippoint_core::proof::{NoProof, Proof};
use flippoint_core::scenario::{Goal, worlds};
use flippoint_core::{Problem, work::finish};
use serde_json::{Map, Value, json};

fn audit(mut keys: Value) -> Audit {
    keys["version"] = 1.into();
    Audit::new(Problem::new(read_scenario(&keys.to_string()).unwrap()).unwrap())
}

#[track_caller]
fn assert_agrees(audit: &Audit, about: &str) -> Proof {
    let (step, model) = (audit.blocking().step(), audit.problem().model());
    let proof = audit.blocking().proof().unwrap_or_else(|error| panic!("{error} in {about}"));
    for (exact, float) in
        [(&proof.reference, step.reference()), (&proof.exact, &step.exact), (&proof.noisy, &step.noisy)]
    {
        assert!(near(exact.start.to_f64(), float.start.value), "{about}");
        for state in model.states() {
            assert!(near(exact.values[state].to_f64(), float.values[state].value), "{about}");
            assert!(exact.policy[state].iter().map(|taken| taken.0).eq(float.policy[state].pairs()), "{about}");
        }
    }
    for pair in model.all_pairs() {
        assert!(near(proof.q[pair].to_f64(), step.baseline.q[pair].value), "{about}");
        assert!(near(proof.estimates[pair].to_f64(), step.estimates.of(pair)), "{about}");
    }
    assert!(near(proof.magnitude.to_f64(), step.magnitude()), "{about}");
    assert_eq!((proof.verdict, &proof.broken_ties[..]), (step.verdict(), &[][..]), "{about}");
    let band = audit.blocking().band();
    assert_eq!(proof.thresholds.len(), if band.is_some() { Goal::ALL.len() } else { 0 }, "{about}");
    for (goal, exact) in &proof.thresholds {
        let float = band.as_ref().unwrap().threshold(*goal);
        assert!(near(exact.as_ref().map_or(-1.0, |it| it.to_f64()), float.unwrap_or(-1.0)), "{goal:?} in {about}");
    }
    proof
}

#[test]
fn fractions_and_floats_agree() {
    let (mut endless, mut without_band) = (0, 0);
    for (number, case) in crate::cases(4000).enumerate() {
        let by_state = |entry: &dyn Fn(usize) -> Value| -> Map<_, _> {
            case.states().into_iter().map(|state| (format!("s{state}"), entry(state))).collect()
        };
        let row: Map<_, _> = (0..case.actions[0].len()).map(|a| (format!("a{a}"), json!((number + a) % 3))).collect();
        let keys = match number % 7 {
            0 => json!({"estimator": {"kind": "sweeps", "sweeps": number % 5}}),
            1 => {
                json!({"estimator": {"kind": "values", "error": by_state(&|s| json!(format!("{}/3", s + number % 4)))}})
            }
            2 => json!({"estimator": {"kind": "features", "features": by_state(&|s| json!([1, s * s, 2]))}}),
            3 => json!({"estimator": {"kind": "table", "q": {"s0": row}}}),
            4 if case.audit().blocking().optimum().is_some() => json!({"reference": "optimal"}),
            _ => json!({}),
        };
        let proof = assert_agrees(&case.audit_with(keys.clone()), &format!("{case} with {keys}"));
        endless += usize::from(proof.noisy.start.finite().is_none());
        without_band += usize::from(proof.thresholds.is_empty());
    }
    assert!(endless > 10 && without_band > 10, "{endless} and {without_band}");
}

#[test]
fn worlds_of_a_hundred_states_are_proved() {
    let map = [&["S........."][..], &[".........."; 8], &[".........G"]].concat();
    assert_agrees(&audit(json!({"gamma": 0.9, "grid": {"map": map, "slip": 0.2}, "reference": "uniform"})), "grid");
    assert_agrees(&Audit::new(Problem::new(worlds::random_world(100, 3, 3, 1).unwrap()).unwrap()), "random");
    // Bold play wins with the chance of heads from half the goal.
    let gambler = json!({"gamma": 1, "world": {"name": "gambler"}, "reference": "optimal", "start": "50"});
    assert_eq!(audit(gambler).blocking().proof().unwrap().reference.start.to_string(), "2/5");
}

#[test]
fn a_grids_chances_are_exact() {
    let grid = json!({"map": ["SSS", "CCG"], "slip": "1/101"});
    let proof = audit(json!({"gamma": 0.5, "grid": grid, "reference": "uniform"})).blocking().proof().unwrap();
    // Half the slip is 1/202, and a fall from the cliff is shared among three starts.
    let mut chances = proof.rows.iter().flat_map(|row| &row.next);
    assert!(chances.all(|(_, chance)| 606 % chance.denominator().parse::<u64>().unwrap() == 0));
}

#[test]
fn probabilities_are_divided_by_their_sum() {
    let rows = [3, 0, 1].map(|reward| json!(["s", "a", null, 0.333_333, reward]));
    let proof = audit(json!({"gamma": 1, "transitions": rows, "reference": "uniform"})).blocking().proof().unwrap();
    assert_eq!(proof.reference.start.to_string(), "4/3");
}

#[test]
fn a_tie_that_hangs_on_the_last_digit_is_reported() {
    let (low, high) = (1.0 / 3.0, 0.333_333_333_333_333_37);
    let rows = [("a", low, 1), ("a", high, 0), ("a", high, 0), ("b", high, 1), ("b", low, 0), ("b", high, 0)];
    let rows = rows.map(|(action, chance, reward)| json!(["s", action, null, chance, reward]));
    let audit = audit(json!({"gamma": 0.9, "transitions": rows, "reference": {"s": "a"}}));
    let report: Value = serde_json::from_str(&finish(write_report(&audit, &[Part::Proof], None))).unwrap();
    assert_eq!([&report["states"][0]["best"], &report["verdict"]], [&json!(["a", "b"]), &json!("equal")]);
    let proof = &report["proof"];
    assert_eq!([&proof["states"][0]["best"], &proof["verdict"]], [&json!(["b"]), &json!("better")]);
    assert_eq!(proof["broken_ties"], json!(["s"]));
}

#[test]
fn what_is_past_a_limit_has_no_proof() {
    let ring = |states: usize, gamma: f64, estimator: Value| {
        let rows: Vec<_> =
            (0..states).map(|s| json!([format!("s{s}"), "a", format!("s{}", (s + 1) % states), 1, 1])).collect();
        audit(json!({"gamma": gamma, "transitions": rows, "reference": "uniform", "estimator": estimator}))
    };
    let sweeps = |sweeps: u32| json!({"kind": "sweeps", "sweeps": sweeps});
    let start = |audit: Audit| audit.blocking().proof().map(|proof| proof.reference.start.to_string());
    assert_eq!(start(ring(150, 0.99, sweeps(100))), Ok("100".into()));
    assert_eq!(start(ring(151, 0.99, sweeps(1))), Err(NoProof::TooManyStates));
    assert_eq!(start(ring(100, 0.912_345_678_901_234_7, sweeps(1))), Err(NoProof::TooManyDigits));
    assert_eq!(start(ring(2, 0.9, sweeps(1_000_000))), Err(NoProof::TooManyDigits));
    // At discount 0 the first sweep is exact, so the others cost nothing.
    assert_eq!(start(ring(2, 0.0, sweeps(1_000_000))), Ok("1".into()));
    let sampled = ring(2, 0.9, json!({"kind": "rollouts", "episodes": 5, "seed": 1}));
    assert!(finish(write_report(&sampled, &[Part::Proof], None)).contains(r#""proof":null"#));
    assert_eq!(start(sampled), Err(NoProof::Sampled));
}

#[test]
fn a_figure_is_a_fraction_only_if_it_is_exactly() {
    let shown = |reward: Value, other: Value| {
        let rows = json!([["s", "a", "s", 1, reward], ["s", "b", null, 1, other]]);
        let audit = audit(json!({"gamma": 0.7, "transitions": rows, "reference": {"s": "a"}}));
        audit.problem().fraction_of(audit.blocking().step().reference().start.value)
    };
    // The value is the reward over 0.3.
    assert_eq!(shown(json!("36/7"), json!(0)).unwrap(), "120/7");
    assert_eq!(shown(json!(-0.1), json!(0)).unwrap(), "−1/3");
    assert_eq!(shown(json!(0.100_000_000_000_2), json!(0)), None);
    assert_eq!(shown(json!("100000000000000000001/1e21"), json!(0)), None);
    assert_eq!(shown(json!(0.100_000_000_000_2), json!("1/3")), None);
}

#[test]
fn a_chance_is_a_fraction_only_if_it_is_exactly() {
    let shown = |chances: &[(Value, i32)]| {
        let rows: Vec<Value> = chances.iter().map(|(chance, reward)| json!(["s", "a", null, chance, reward])).collect();
        audit(json!({"gamma": 0.5, "transitions": rows})).problem().fraction_of_chance(1.0 / 3.0)
    };
    assert_eq!(shown(&[(json!("1/3"), 0), (json!("2/3"), 1)]).unwrap(), "1/3");
    assert_eq!(shown(&[(json!("1/6"), 0), (json!("2/3"), 1), (json!("1/6"), 0)]).unwrap(), "1/3");
    assert_eq!(shown(&[(json!(0.333_333_333_333_333_3), 0), (json!(0.666_666_666_666_666_7), 1)]), None);
    // Chances are divided by their sum.
    assert_eq!(shown(&[0, 1, 2].map(|reward| (json!(0.333_333), reward))).unwrap(), "1/3");
}
