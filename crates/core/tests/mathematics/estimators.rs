use crate::brute::{Case, Outcome, Table, below, highest, near, solve, weighted};
use crate::{assert_values, cases};
use flippoint_core::Problem;
use flippoint_core::analysis::{Audit, Ending, Step};
use flippoint_core::model::Policy;
use flippoint_core::solve::Limit;
use flippoint_core::work::finish;
use serde_json::{Map, Value, json};

fn estimated(case: &Case, estimator: Value) -> (Audit, Step) {
    let audit = case.audit_with(json!({"estimator": estimator, "perturbation": {}, "scale": 1}));
    let step = finish(audit.step());
    (audit, step)
}

fn named(values: impl Iterator<Item = Value>) -> Map<String, Value> {
    values.enumerate().map(|(state, value)| (format!("s{state}"), value)).collect()
}

fn backup(case: &Case, policy: &Table, values: &[f64]) -> Vec<f64> {
    case.lookahead(values).iter().zip(policy).map(|(q, choice)| weighted(choice, q)).collect()
}

#[test]
fn lookahead_estimators_match_their_definitions_and_keep_within_their_bound() {
    for (case, sweeps) in cases(1500).zip((0..7).cycle()) {
        let truth = case.values(&case.reference);
        let swept = (0..sweeps).fold(vec![0.0; truth.len()], |values, _| backup(&case, &case.reference, &values));
        let shifted: Vec<f64> = truth.iter().zip(&case.shifts).map(|(value, shifts)| value + shifts[0]).collect();
        // A line through the values, by the normal equations. The third feature is a mixture of the first two.
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| (0..).map(f64::from).zip(&truth).map(|(x, &y)| term(x, y)).sum::<f64>();
        let moments = vec![
            vec![sum(&|_, _| 1.0), sum(&|x, _| x), sum(&|_, y| y)],
            vec![sum(&|x, _| x), sum(&|x, _| x * x), sum(&|x, y| x * y)],
        ];
        let line = if truth.len() > 1 { solve(moments) } else { vec![truth[0], 0.0] };
        let fitted = case.states().iter().map(|&state| line[0] + line[1] * state as f64).collect();
        let features = named(case.states().into_iter().map(|x| json!([1, x, 0.1 + 0.3 * x as f64])));
        for (estimator, values) in [
            (json!({"kind": "sweeps", "sweeps": sweeps}), swept),
            (json!({"kind": "values", "error": named(case.shifts.iter().map(|shifts| json!(shifts[0])))}), shifted),
            (json!({"kind": "features", "features": features}), fitted),
        ] {
            let (audit, step) = estimated(&case, estimator.clone());
            let q = case.lookahead(&values);
            assert!(
                q.concat().iter().enumerate().all(|(pair, &q)| near(step.estimates.of(pair), q)),
                "{estimator}: {case}"
            );
            assert_values(&step.noisy.values, &case.values(&case.greedy(&q)), &case);
            if case.gamma < 1.0 {
                let epsilon = values.iter().zip(&truth).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
                let bound = 2.0 * case.gamma * epsilon / (1.0 - case.gamma);
                assert!(near(step.bound().at(audit.problem().mdp().discount), bound), "{estimator}: {case}");
                assert!(step.worst_loss().is_none_or(|(_, loss)| !below(bound, loss)), "{estimator}: {case}");
            }
        }
    }
}

#[test]
fn enough_sweeps_or_one_feature_a_state_leave_no_error() {
    for case in cases(400).filter(|case| case.gamma < 1.0) {
        let one_hot = named(
            case.states()
                .into_iter()
                .map(|state| case.states().iter().map(|&other| i32::from(other == state)).collect()),
        );
        for estimator in
            [json!({"kind": "sweeps", "sweeps": 1_000_000}), json!({"kind": "features", "features": one_hot})]
        {
            assert_eq!(estimated(&case, estimator.clone()).1.magnitude(), 0.0, "{estimator}: {case}");
        }
    }
}

#[test]
fn rollouts_average_to_the_true_values() {
    for case in cases(120).filter(|case| case.gamma == 0.5) {
        // A return lies within ±6, so the mean of 4,000 has a standard deviation below 0.095.
        let (_, step) = estimated(&case, json!({"kind": "rollouts", "episodes": 4000}));
        assert!(
            case.q().concat().iter().enumerate().all(|(pair, q)| (step.estimates.of(pair) - q).abs() < 0.25),
            "{case}"
        );
    }
}

#[test]
fn rollouts_stop_at_the_horizon_at_discount_one() {
    let case = Case::plain(1.0, vec![vec![vec![(Some(0), 1.0 - 1e-12, 1.0), (None, 1e-12, 1.0)]]]);
    assert_eq!(estimated(&case, json!({"kind": "rollouts", "episodes": 2})).1.estimates.of(0), 10_000.0);
}

#[test]
fn unrolling_follows_the_recurrence_and_never_falls_while_the_premise_holds() {
    for case in cases(1500) {
        let (audit, policy) = (case.audit(), case.noisy(case.scale));
        let unrolling = finish(audit.unroll(&finish(audit.step()).noisy));
        let mut values = case.values(&case.reference);
        let premise = backup(&case, &policy, &values).iter().zip(&values).all(|(&next, &value)| !below(next, value));
        assert_eq!(unrolling.first_fall.is_none(), premise, "{case}");
        for &start in &unrolling.start {
            assert!(near(start, weighted(&case.start, &values)), "{case}");
            values = backup(&case, &policy, &values);
        }
    }
}

#[test]
fn the_limit_of_the_unrolling_is_where_the_recurrence_goes() {
    let mut seen = [0; 3];
    for case in cases(1500) {
        let (audit, policy) = (case.audit(), case.noisy(case.scale));
        let limit = finish(audit.unroll(&finish(audit.step()).noisy)).limit;
        let mut values = case.values(&case.reference);
        let mut next_return = || {
            values = backup(&case, &policy, &values);
            weighted(&case.start, &values)
        };
        // Twelve steps are a whole number of every period that four states can have.
        let late: Vec<f64> = std::iter::repeat_with(&mut next_return).skip(4000).take(13).collect();
        let drift = late[12] - late[0];
        let average = if drift.abs() > 1e-6 { drift * f64::INFINITY } else { late[..12].iter().sum::<f64>() / 12.0 };
        let (kind, value) = match limit {
            Limit::Own => (0, case.return_of(&policy)),
            Limit::Other(value) => (1, value),
            Limit::Average(value) => (2, value),
        };
        seen[kind] += 1;
        assert!(near(value, average), "{limit:?} against {average} in {case}");
        assert!(kind == 2 || average.is_infinite() || near(late[0], average), "it does not settle in {case}");
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

#[test]
fn at_discount_one_the_limit_is_not_the_new_policys_value() {
    let limit = |actions: Vec<Vec<Vec<Outcome>>>| {
        let mut case = Case { ties: "first", ..Case::plain(1.0, actions) };
        case.reference.fill(vec![0.0, 1.0]);
        let audit = case.audit();
        finish(audit.unroll(&finish(audit.step()).exact)).limit
    };
    let (go, end) = (|next, reward| vec![(Some(next), 1.0, reward)], |reward| vec![(None, 1.0, reward)]);
    let hall = vec![vec![(Some(0), 0.9, 0.0), (Some(1), 0.1, 0.0)], end(0.0)];
    let slowly_entered = limit(vec![hall, vec![go(1, 0.0), end(1.0)]]);
    assert!(matches!(slowly_entered, Limit::Other(value) if near(value, 1.0)), "{slowly_entered:?}");
    // The loop's own value is undefined, but stopping it after any number of steps gives 1.
    assert_eq!(limit(vec![vec![go(1, 1.0), end(1.0)], vec![go(0, -1.0), end(0.0)]]), Limit::Other(1.0));
}

#[test]
fn a_cautious_step_is_the_stated_mixture_and_twice_the_error_harms_no_state() {
    for case in cases(2000) {
        let (q, noisy) = (case.q(), case.noisy(case.scale));
        let mixed = |state: usize| {
            let estimates: Vec<f64> =
                q[state].iter().zip(&case.shifts[state]).map(|(q, shift)| q + case.scale * shift).collect();
            let moves = state == 0 && below(weighted(&case.reference[state], &estimates) + 0.5, highest(&estimates));
            let alpha = if moves { 0.25 } else { 0.0 };
            case.reference[state]
                .iter()
                .zip(&noisy[state])
                .map(|(old, new)| (1.0 - alpha) * old + alpha * new)
                .collect()
        };
        let cautious =
            |settings| finish(case.audit_with(json!({ "cautious": settings })).step()).cautious.unwrap().values;
        let partial = cautious(json!({"alpha": "1/4", "margin": 0.5, "only": ["s0"]}));
        assert_values(&partial, &case.values(&case.states().into_iter().map(mixed).collect()), &case);
        let safe = cautious(json!({"margin": 2.0 * case.scale * case.largest_shift()}));
        assert!(
            case.gamma == 1.0
                || safe.iter().zip(case.values(&case.reference)).all(|(after, before)| !below(after.value, before)),
            "{case}"
        );
    }
}

#[test]
fn exact_iteration_climbs_to_the_optimum_and_noisy_iteration_keeps_within_its_bound() {
    for case in cases(2000).filter(|case| case.gamma < 1.0) {
        let all: Vec<Vec<f64>> = case.policies().iter().map(|policy| case.values(policy)).collect();
        let loss = |policy: &Policy| {
            let values = case.values(&case.table_of(policy));
            all.iter().flat_map(|other| other.iter().zip(&values).map(|(other, own)| other - own)).fold(0.0, f64::max)
        };
        let [exact, noisy] = [true, false].map(|exact| finish(case.audit().iterate(exact)));
        assert_eq!(exact.ending, Ending::Optimal { residual: 0.0 }, "{case}");
        assert!(near(loss(&exact.policy_at(usize::MAX - 1)), 0.0), "{case}");
        assert!(exact.rounds.windows(2).all(|pair| !below(pair[1].value, pair[0].value)), "{case}");
        for round in 0..noisy.rounds.len() {
            let (decay, epsilon) = (case.gamma.powi(round as i32), case.scale * case.largest_shift());
            let bound = decay * loss(&noisy.policy_at(0)) + 2.0 * epsilon * (1.0 - decay) / (1.0 - case.gamma).powi(2);
            assert!(!below(bound, loss(&noisy.policy_at(round))), "round {round}: {case}");
        }
        let optimal = near(loss(&noisy.policy_at(noisy.rounds.len())), 0.0);
        assert!(
            !matches!((noisy.ending, optimal), (Ending::Optimal { .. }, false) | (Ending::Stuck { .. }, true)),
            "{case}"
        );
    }
}

#[test]
fn several_tables_give_each_return_and_the_shares() {
    let case = Case::plain(0.5, vec![vec![vec![(None, 1.0, 0.0)], vec![(None, 1.0, 4.0)]]]);
    let run = |first: f64| json!({"name": "run", "q": {"s0": {"a0": first, "a1": 1}}});
    let runs = finish(case.audit_with(json!({"runs": [run(0.0), run(2.0), run(0.5), run(-1.0)]})).runs());
    assert_eq!(runs.results.iter().map(|result| result.value).collect::<Vec<_>>(), [4.0, 0.0, 4.0, 4.0]);
    assert_eq!((runs.flip_shares, runs.harm_share), (vec![0.25].into(), 0.25));
}

#[test]
fn an_opened_table_has_no_error_out_of_reach_and_breaks_ties_as_argmax_does() {
    let end = |reward: f64| vec![(None, 1.0, reward)];
    let case = Case::plain(0.5, vec![vec![end(0.0), end(4.0)], vec![end(100.0), end(200.0)]]);
    let zeros = json!({"s0": {"a0": 0, "a1": 0}, "s1": {"a0": 0, "a1": 0}});
    let audit = case.audit_with(json!({"reference": "optimal", "runs": [{"name": "untrained", "q": zeros}]}));
    let opened = audit.problem().with_tables(audit.problem().scenario().runs.to_vec());
    let step = finish(Audit::new(Problem::new(opened).unwrap()).step());
    assert_eq!((step.magnitude(), step.noisy.start.value, step.noisy.values.raw[1].value), (4.0, 0.0, 200.0));
}
