//! What is read off a step, a curve or a band.

use crate::brute::{Case, below, highest, near, weighted};
use crate::cases;
use flippoint_core::analysis::{Mark, Standing};
use flippoint_core::work::finish;
use serde_json::json;

/// Two actions that end at once and pay 0 and 1. The error closes that gap by 2 a unit, so they cross at 1/2.
fn crossing_at_a_half(scale: f64) -> Case {
    let case = Case::plain(0.5, vec![vec![vec![(None, 1.0, 0.0)], vec![(None, 1.0, 1.0)]]]);
    Case { shifts: vec![vec![1.0, -1.0]], scale, ..case }
}

#[test]
fn the_first_flip_is_where_brute_force_first_takes_a_worse_action() {
    for case in cases(2000).filter(|case| case.largest_shift() > 0.0) {
        let (audit, q) = (case.audit(), case.q());
        let flips = |state: usize, magnitude: f64| {
            below(weighted(&case.noisy(magnitude / case.largest_shift())[state], &q[state]), highest(&q[state]))
        };
        let any_flips = |magnitude| case.states().into_iter().any(|state| flips(state, magnitude));
        let Some(flip) = finish(audit.step()).first_flip(&finish(audit.curve(&mut |_, _| ()))) else {
            assert!(!any_flips(1e6), "{case}");
            continue;
        };
        let state = flip.state.index();
        assert!(!any_flips(flip.magnitude * 0.9999) && flips(state, flip.magnitude * 1.0001), "{case}");
        let taken = &case.table_of(&vec![flip.to.clone()].into())[state];
        assert!(near(flip.lead, highest(&q[state]) - weighted(taken, &q[state])), "{case}");
        assert!(near(flip.lead / flip.closing_rate, flip.magnitude), "{case}");
    }
}

#[test]
fn a_guess_is_marked_by_its_ratio_to_the_truth() {
    let audit = crossing_at_a_half(1.0).audit();
    let flip = finish(audit.step()).first_flip(&finish(audit.curve(&mut |_, _| ())));
    for (guesses, mark) in [
        (&[0.5, 0.496, 0.504][..], Mark::Right),
        (&[0.46, 0.494, 0.55], Mark::Close),
        (&[0.0, 0.44, 0.56, f64::INFINITY, f64::NAN], Mark::Wrong),
    ] {
        assert!(guesses.iter().all(|&guess| Mark::of_guess(guess, flip.as_ref()) == mark), "{mark:?}");
    }
    assert_eq!([f64::INFINITY, 1e9].map(|guess| Mark::of_guess(guess, None)), [Mark::Right, Mark::Wrong]);
}

#[test]
fn the_premise_and_its_standing_are_those_of_brute_force() {
    for case in cases(3000) {
        let (step, policy, q) = (finish(case.audit().step()), case.noisy(case.scale), case.q());
        let (premise, before, after) = (step.premise(&step.noisy), case.values(&case.reference), case.values(&policy));
        let advantage = |state: usize| weighted(&policy[state], &q[state]) - before[state];
        for (state, got) in premise.states.iter().enumerate() {
            assert!(near(got.advantage, advantage(state)) && near(got.new_value.value, after[state]), "{case}");
            assert!(near(got.mean_q.value - got.reference_value.value, advantage(state)), "{case}");
        }
        let in_order: Vec<f64> = premise.by_advantage.iter().map(|state| advantage(state.index())).collect();
        assert!(in_order.is_sorted_by(|&a, &b| !below(b, a)), "{case}");
        let broken = in_order.iter().filter(|&&advantage| below(advantage, 0.0)).count();
        let worse = after.iter().zip(&before).any(|(&after, &before)| below(after, before));
        let standing = match (broken > 0, worse, after.iter().any(|value| value.is_nan())) {
            (false, false, false) => Standing::Holds,
            (false, true, _) => Standing::HoldsYetWorse,
            (false, false, true) => Standing::HoldsYetUndefined,
            (true, false, false) => Standing::BrokenYetHarmless,
            (true, true, _) => Standing::BrokenAndWorse,
            (true, false, true) => Standing::BrokenAndUndefined,
        };
        assert_eq!((premise.broken, premise.standing), (broken, standing), "{case}");
        assert_eq!(premise.states[premise.telling_state()].holds(), broken == 0, "{case}");
    }
}

#[test]
fn the_curve_and_the_band_are_looked_up_at_any_magnitude() {
    for case in cases(800).filter(|case| case.largest_shift() > 0.0 && !case.is_unbounded()) {
        let (audit, q) = (case.audit(), case.q());
        let (curve, band) = (finish(audit.curve(&mut |_, _| ())), finish(audit.band(&mut |_, _| ())).unwrap());
        // No two estimates of these round models cross at such magnitudes.
        for magnitude in [0.013_7, 0.437_1, 1.713_9, 31.415_9] {
            let on_curve = case.return_of(&case.noisy(magnitude / case.largest_shift()));
            assert!(near(curve.value_at(magnitude).unwrap(), on_curve), "{case}");
            let in_reach = |policy: &&Vec<Vec<f64>>| {
                q.iter().zip(*policy).all(|(q, choice)| highest(q) - weighted(choice, q) < 2.0 * magnitude)
            };
            let returns: Vec<f64> =
                case.policies().iter().filter(in_reach).map(|policy| case.return_of(policy)).collect();
            assert!(near(band.best_at(magnitude).unwrap(), highest(&returns)), "{case}");
            assert!(near(band.worst_at(magnitude).unwrap(), returns.into_iter().fold(f64::INFINITY, f64::min)));
        }
        let gaps = q.iter().flat_map(|own| own.iter().map(|q| highest(own) - q));
        assert!(near(finish(audit.baseline()).widest_margin(), gaps.fold(0.0, f64::max) / 2.0), "{case}");
    }
}

#[test]
fn each_step_has_the_return_that_the_tie_rule_gives_exactly_at_it() {
    let mut unlike_either_side = 0;
    for case in cases(3000).filter(|case| case.largest_shift() > 0.0) {
        let (curve, mut below) = (finish(case.audit().curve(&mut |_, _| ())), f64::NAN);
        for step in &curve {
            let expected = case.return_of(&case.noisy(step.magnitude / case.largest_shift()));
            assert!(near(step.at_step.unwrap(), expected), "at {}: {case}", step.magnitude);
            unlike_either_side +=
                usize::from(step.magnitude > 0.0 && !near(expected, below) && !near(expected, step.value));
            below = step.value;
        }
    }
    assert!(unlike_either_side > 0);
}

#[test]
fn exactly_at_a_step_the_curve_has_not_moved_and_the_band_has() {
    let audit = crossing_at_a_half(1.0).audit();
    let (curve, mut early) = (finish(audit.curve(&mut |_, _| ())), Vec::new());
    let band = finish(audit.band(&mut |band, _| early.push(band.worst_at(0.5)))).unwrap();
    assert_eq!([0.0, 0.5, 0.6].map(|magnitude| curve.value_at(magnitude)), [Some(1.0), Some(1.0), Some(0.0)]);
    assert_eq!([0.4, 0.5].map(|magnitude| band.worst_at(magnitude)), [Some(1.0), Some(0.0)]);
    assert_eq!(early, [None, Some(0.0)]);
    assert_eq!(curve.first_change().map(|step| step.magnitude), Some(0.5));
}

#[test]
fn the_estimators_error_leaves_out_the_perturbation_and_the_scale() {
    for case in cases(400) {
        let (q, zeros) = (case.q().concat(), vec![0.0; case.actions.len()]);
        let rewards = case.lookahead(&zeros).concat();
        let plain = finish(case.audit().step());
        let step = finish(case.audit_with(json!({"estimator": {"kind": "sweeps", "sweeps": 0}})).step());
        for pair in step.baseline.q.keys() {
            assert!(near(step.estimator_error(pair), rewards[pair.index()] - q[pair.index()]), "{case}");
            assert_eq!(plain.estimator_error(pair), 0.0);
        }
        assert!(near(plain.safe_margin(), 2.0 * case.scale * case.largest_shift()), "{case}");
    }
}
