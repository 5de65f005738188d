use crate::brute::{Case, Table, below, highest, near, weighted};
use crate::cases;
use flippoint_core::Problem;
use flippoint_core::analysis::{Audit, Witness};
use flippoint_core::scenario::Goal;
use flippoint_core::work::finish;

/// The error that it takes to make `policy` greedy.
fn cost(q: &Table, policy: &Table) -> f64 {
    q.iter().zip(policy).map(|(q, choice)| (highest(q) - weighted(choice, q)) / 2.0).fold(0.0, f64::max)
}

fn reaches(case: &Case, policy: &Table, goal: Goal) -> bool {
    let (before, after, q) = (case.values(&case.reference), case.values(policy), case.q());
    match goal {
        Goal::Flip => below(0.0, cost(&q, policy)),
        Goal::Premise => case.states().iter().any(|&state| below(weighted(&policy[state], &q[state]), before[state])),
        Goal::NoGain => !below(case.return_of(&case.reference), case.return_of(policy)),
        Goal::StateWorse => after.iter().zip(before).any(|(&after, before)| below(after, before)),
        Goal::StartWorse => below(case.return_of(policy), case.return_of(&case.reference)),
    }
}

fn threshold(case: &Case, goal: Goal) -> Option<f64> {
    let q = case.q();
    case.policies().iter().filter(|policy| reaches(case, policy, goal)).map(|policy| cost(&q, policy)).reduce(f64::min)
}

#[test]
fn the_band_and_its_thresholds_are_those_of_every_policy_in_reach() {
    for case in cases(2500) {
        let (band, q) = (finish(case.audit().band(&mut |_, _| ())), case.q());
        assert_eq!(band.is_none(), case.is_unbounded(), "{case}");
        let Some(band) = band else { continue };
        let all: Vec<(f64, f64)> =
            case.policies().iter().map(|policy| (cost(&q, policy), case.return_of(policy))).collect();
        for magnitude in
            all.iter().map(|policy| policy.0).chain(band.worst.iter().chain(&band.best).map(|stair| stair.0))
        {
            let in_reach = || all.iter().filter(|policy| !below(magnitude, policy.0)).map(|policy| policy.1);
            let at = |stairs: &[(f64, f64)]| stairs.iter().rfind(|stair| !below(magnitude, stair.0)).unwrap().1;
            assert!(near(at(&band.worst), in_reach().reduce(f64::min).unwrap()), "worst at {magnitude}: {case}");
            assert!(near(at(&band.best), in_reach().reduce(f64::max).unwrap()), "best at {magnitude}: {case}");
            let floor = case.return_of(&case.reference) - 2.0 * magnitude / (1.0 - case.gamma);
            assert!(case.gamma == 1.0 || !below(at(&band.worst), floor), "{case}");
        }
        for goal in Goal::ALL {
            let [got, want] =
                [band.threshold(goal), threshold(&case, goal)].map(|threshold| threshold.unwrap_or(f64::NAN));
            assert!(near(got, want), "{goal:?} at {got}, not {want}: {case}");
        }
    }
}

#[test]
fn a_witness_is_just_beyond_its_threshold_under_every_tie_rule_and_has_no_spare_state() {
    for case in cases(1500).filter(|case| !case.is_unbounded()) {
        for goal in Goal::ALL {
            let (witness, want) = (finish(case.audit().witness(goal)), threshold(&case, goal));
            let Witness::Found { threshold, errors } = witness else {
                assert!(want.is_none() && matches!(witness, Witness::Impossible { .. }), "{goal:?}: {case}");
                continue;
            };
            let works = |shifts: &Table| {
                let under =
                    |ties| reaches(&case, &Case { shifts: shifts.clone(), ties, ..case.clone() }.noisy(1.0), goal);
                ["keep", "first", "last", "split"].into_iter().all(under)
            };
            let shifts = case.by_state(&errors);
            let magnitude = Case { shifts: shifts.clone(), ..case.clone() }.largest_shift();
            assert!(near(threshold, want.unwrap()) && works(&shifts), "{goal:?} with {errors:?}: {case}");
            assert!(threshold == 0.0 || (threshold < magnitude && magnitude < 1.11 * threshold), "{case}");
            assert!(magnitude == 0.0 || format!("{magnitude:e}").find('e') <= Some(3), "{magnitude} is not round");
            for state in case.states().into_iter().filter(|&state| shifts[state].iter().any(|&shift| shift != 0.0)) {
                let mut fewer = shifts.clone();
                fewer[state].fill(0.0);
                assert!(!works(&fewer), "{goal:?} does not need state {state}: {case}");
            }
        }
    }
}

#[test]
fn a_witness_larger_than_the_limit_on_numbers_still_works() {
    let case = Case::plain(0.99, vec![vec![vec![(Some(0), 1.0, 1e15)], vec![(None, 1.0, 0.0)]]]);
    let audit = case.audit_with(serde_json::json!({"reference": "optimal"}));
    let Witness::Found { errors, .. } = finish(audit.witness(Goal::StartWorse)) else { panic!("quitting is worse") };
    let step = finish(Audit::new(Problem::new(audit.problem().with_errors(&errors)).unwrap()).step());
    assert!(step.noisy.start.value == 0.0 && near(step.magnitude(), 5.1e16));
}
