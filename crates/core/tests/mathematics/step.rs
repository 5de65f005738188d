use crate::brute::{Case, below, highest, near, weighted};
use crate::{assert_values, cases};
use flippoint_core::analysis::Audit;
use flippoint_core::format::read_scenario;
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Reference, Scenario};
use flippoint_core::work::finish;
use flippoint_core::{Problem, Verdict};
use serde_json::json;

#[test]
fn a_reference_is_refused_exactly_when_it_is_not_finite() {
    for case in (0..3000).map(Case::small) {
        assert_eq!(Problem::new(case.scenario()).is_ok(), case.has_finite_reference(), "{case}");
    }
}

#[test]
fn the_three_policies_and_their_values_are_right() {
    for case in cases(4000) {
        let step = finish(case.audit().step());
        for (got, want) in [
            (step.reference(), case.reference.clone()),
            (&step.exact, case.noisy(0.0)),
            (&step.noisy, case.noisy(case.scale)),
        ] {
            assert!(
                case.table_of(&got.policy).concat().iter().zip(want.concat()).all(|(&got, want)| near(got, want)),
                "{case}"
            );
            assert_values(&got.values, &case.values(&want), &case);
        }
        assert_values(&step.baseline.q, &case.q().concat(), &case);
        let (before, after) = (case.return_of(&case.reference), case.return_of(&case.noisy(case.scale)));
        let verdict = [
            (after.is_nan(), Verdict::Undefined),
            (near(after, before), Verdict::Equal),
            (after < before, Verdict::Worse),
        ];
        assert_eq!(
            step.verdict(),
            verdict.iter().find(|entry| entry.0).map_or(Verdict::Better, |entry| entry.1),
            "{case}"
        );
    }
}

#[test]
fn below_discount_one_exact_greedy_harms_no_state_and_noise_keeps_within_the_bound() {
    for case in cases(4000).filter(|case| case.gamma < 1.0) {
        let step = finish(case.audit().step());
        let bound = 2.0 * case.scale * case.largest_shift() / (1.0 - case.gamma);
        assert!(near(step.bound().at(case.audit().problem().mdp().discount), bound));
        for (state, before) in case.values(&case.reference).into_iter().enumerate() {
            assert!(!below(step.exact.values.raw[state].value, before), "{case}");
            assert!(!below(step.noisy.values.raw[state].value, before - bound), "{case}");
        }
    }
}

#[test]
fn the_optimum_is_the_best_of_all_policies_and_the_optimal_reference_attains_it() {
    for case in cases(3000) {
        let audit = case.audit();
        let optimal = Problem::new(Scenario { reference: Reference::Optimal, ..case.scenario() });
        assert_eq!([finish(audit.optimum()).is_none(), optimal.is_err()], [case.is_unbounded(); 2], "{case}");
        if let Ok(optimal) = optimal {
            let all: Vec<Vec<f64>> = case.policies().iter().map(|policy| case.values(policy)).collect();
            let best: Vec<f64> = case
                .states()
                .iter()
                .map(|&state| highest(&all.iter().map(|values| values[state]).collect::<Vec<_>>()))
                .collect();
            assert_values(&finish(audit.optimum()).unwrap().values, &best, &case);
            assert_values(&finish(Audit::new(optimal).baseline()).reference.values, &best, &case);
        }
    }
}

#[test]
fn the_curve_has_a_step_at_every_switch_and_the_right_return_between_them() {
    for case in cases(3000).filter(|case| case.largest_shift() > 0.0) {
        let (curve, q) = (finish(case.audit().curve(&mut |_, _| ())), case.q());
        let mut crossings = vec![0.0];
        for (q, shifts) in q.iter().zip(&case.shifts) {
            let lines = || q.iter().zip(shifts);
            crossings.extend(
                lines()
                    .flat_map(|a| lines().map(move |b| (a.0 - b.0) / (b.1 - a.1)))
                    .filter(|scale| scale.is_finite() && *scale > 0.0),
            );
        }
        crossings.sort_by(f64::total_cmp);
        crossings.dedup_by(|later, kept| near(*later, *kept));
        let mut expected: Vec<(f64, Vec<Vec<f64>>)> = Vec::new();
        for (index, &from) in crossings.iter().enumerate() {
            expected.push((from, case.noisy((from + crossings.get(index + 1).unwrap_or(&(from + 2.0))) / 2.0)));
        }
        expected.dedup_by(|later, kept| later.1 == kept.1);
        assert_eq!(curve.len(), expected.len(), "{case}");
        for (index, (step, (scale, policy))) in curve.iter().zip(&expected).enumerate() {
            assert!(
                near(step.magnitude, scale * case.largest_shift()) && near(step.value, case.return_of(policy)),
                "{case}"
            );
            if index > 0 {
                let switched = case.states().into_iter().filter(|&state| policy[state] != expected[index - 1].1[state]);
                let mut named: Vec<usize> = step.switches.iter().map(|switch| switch.state.index()).collect();
                named.sort_unstable();
                assert_eq!(named, switched.collect::<Vec<_>>(), "{case}");
            }
        }
    }
}

#[test]
fn rescaled_rewards_and_renamed_states_change_nothing() {
    for (case, factor) in cases(2400).zip([1e12, 1e-12, 1.0 / 3.0].into_iter().cycle()) {
        let mut scaled = case.clone();
        scaled.actions.iter_mut().flatten().flatten().for_each(|outcome| outcome.2 *= factor);
        scaled.shifts.iter_mut().flatten().for_each(|shift| *shift *= factor);
        let order: Vec<usize> = case.states().into_iter().rev().collect();
        let other =
            Audit::new(Problem::new(read_scenario(&scaled.json(&order, "renamed ").to_string()).unwrap()).unwrap());
        let summary = |audit: &Audit, unit: f64| {
            let (step, curve, band) =
                (finish(audit.step()), finish(audit.curve(&mut |_, _| ())), finish(audit.band(&mut |_, _| ())));
            let stairs = curve
                .iter()
                .map(|step| (step.magnitude, step.value))
                .chain(band.into_iter().flat_map(|band| [band.worst, band.best].concat()));
            let numbers = stairs.flat_map(<[f64; 2]>::from).chain([step.exact.start.value, step.noisy.start.value]);
            (step.verdict(), numbers.map(|number| number / unit).collect::<Vec<_>>())
        };
        let (want, got) = (summary(&case.audit(), 1.0), summary(&other, factor));
        assert!(
            want.0 == got.0 && want.1.len() == got.1.len() && want.1.iter().zip(&got.1).all(|(&a, &b)| near(a, b)),
            "{factor}: {case}"
        );
    }
}

#[test]
fn the_account_sums_to_the_change_in_return() {
    for case in cases(3000) {
        let change = case.return_of(&case.noisy(case.scale)) - case.return_of(&case.reference);
        let account = finish(case.audit().step()).account;
        assert!(near(account.terms.iter().map(|term| term.amount).sum::<f64>() + account.endless, change), "{case}");
        assert!(case.gamma == 1.0 || account.endless == 0.0);
    }
}

#[test]
fn the_flips_losses_sum_to_the_return_lost_against_exact_greedy() {
    for case in cases(2000).filter(|case| case.gamma < 1.0) {
        let step = finish(case.audit().step());
        let changed = step.noisy.policy.iter().zip(&step.exact.policy).filter(|(noisy, exact)| noisy != exact);
        // A tie that is broken another way is no flip, and can move the return too.
        if changed.count() == step.account.flips.len() {
            let lost = case.return_of(&case.noisy(0.0)) - case.return_of(&case.noisy(case.scale));
            assert!(near(step.account.flips.iter().map(|flip| flip.loss).sum(), lost), "{case}");
        }
    }
}

#[test]
fn every_state_whose_flip_alone_would_lose_is_listed_with_that_loss() {
    for case in cases(2000).filter(|case| !case.is_unbounded()) {
        let (audit, exact) = (case.audit(), case.noisy(0.0));
        let loss = |state: usize, action: usize| {
            let mut flipped = exact.clone();
            flipped[state] = (0..exact[state].len()).map(|other| f64::from(other == action)).collect();
            case.return_of(&exact) - case.return_of(&flipped)
        };
        let (dangers, model) = (finish(audit.dangers()), audit.problem().model());
        for state in case.states() {
            let listed = dangers.iter().find(|danger| model.state_of(danger.pair).index() == state);
            assert_eq!(
                listed.is_some(),
                (0..exact[state].len()).any(|action| below(0.0, loss(state, action))),
                "{case}"
            );
            assert!(
                listed.is_none_or(|danger| near(
                    danger.loss,
                    loss(state, danger.pair.index() - model.pairs(StateId::new(state)).first().index())
                )),
                "{case}"
            );
        }
    }
}

#[test]
fn the_believed_value_is_the_highest_estimate_at_the_start() {
    for (case, estimator) in cases(600).zip([json!(null), json!({"kind": "sweeps", "sweeps": 1})].into_iter().cycle()) {
        let audit = case.audit_with(json!({ "estimator": estimator }));
        let step = finish(audit.step());
        let pairs = audit.problem().model().all_pairs();
        let estimates: Vec<f64> = pairs.map(|pair| step.baseline.q[pair].value + step.error(pair)).collect();
        let highest: Vec<f64> = case.by_state(&estimates).iter().map(|own| highest(own)).collect();
        assert!(near(step.believed, weighted(&case.start, &highest)), "{case}");
    }
}

#[test]
fn ties_near_discount_one_are_told_from_small_real_gaps() {
    for (lump, tied) in [(1e6, true), (1e6 + 1e-4, false)] {
        let case = Case::plain(0.999_999, vec![vec![vec![(Some(0), 1.0, 1.0)], vec![(None, 1.0, lump)]]]);
        let audit = case.audit_with(json!({"reference": {"s0": "a0"}}));
        assert_eq!(finish(audit.baseline()).is_best(flippoint_core::model::PairId::new(0)), tied);
    }
}
