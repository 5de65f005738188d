//! Models large enough for each of the solver's methods.

use crate::assert_values;
use crate::brute::{Case, Outcome, near, solve};
use flippoint_core::analysis::Witness;
use flippoint_core::model::{Choice, Policy};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Goal;
use flippoint_core::solve::{Evaluator, visits};
use flippoint_core::work::finish;
use serde_json::json;

/// `successors(state, action, random)` lists next states. With `ending`, every tenth state may also end.
fn model(size: usize, gamma: f64, ending: bool, successors: &dyn Fn(usize, usize, &mut Stream) -> Vec<usize>) -> Case {
    let mut random = Stream::new(size as u64, Purpose::Model);
    let mut action = |state: usize, action: usize| -> Vec<Outcome> {
        let nexts = successors(state, action, &mut random)
            .into_iter()
            .map(Some)
            .chain((ending && state.is_multiple_of(10)).then_some(None));
        let weighted: Vec<_> = nexts.map(|next| (next, 0.1 + random.uniform(), random.normal())).collect();
        let total: f64 = weighted.iter().map(|outcome| outcome.1).sum();
        weighted.into_iter().map(|(next, weight, reward)| (next, weight / total, reward)).collect()
    };
    let mut case = Case::plain(gamma, (0..size).map(|state| vec![action(state, 0), action(state, 1)]).collect());
    case.shifts.iter_mut().flatten().for_each(|shift| *shift = random.normal());
    case
}

fn kinds(gamma: f64, ending: bool) -> Vec<Case> {
    let anywhere =
        |count: usize, size: usize, random: &mut Stream| (0..count).map(|_| random.below(size)).collect::<Vec<_>>();
    vec![
        model(289, gamma, ending, &|state, action, _| {
            [1, 17, 288, 272][action..action + 3].iter().map(|step| (state + step) % 289).collect()
        }),
        model(300, gamma, ending, &|_, _, random| anywhere(5, 300, random)),
        model(200, gamma, ending, &|_, _, random| anywhere(1, 200, random)),
        model(90, gamma, ending, &|_, _, _| (0..90).collect()),
        // One action mixes quickly and the other only creeps round a ring, where iteration has to give up.
        model(400, gamma, ending, &|state, action, random| {
            if action == 0 { vec![state, (state + 1) % 400] } else { anywhere(6, 400, random) }
        }),
    ]
}

#[test]
fn every_kind_of_model_gets_the_dense_solvers_values() {
    for (gamma, ending) in [(0.95, false), (0.99999, false), (1.0, true), (1.0, false)] {
        for case in kinds(gamma, ending) {
            let audit = Case { gamma: 0.5, ..case.clone() }.audit();
            let mut mdp = audit.problem().mdp().clone();
            mdp.discount =
                flippoint_core::model::Discount::new(&flippoint_core::scenario::Number::clamped(gamma)).unwrap();
            let (step, mut evaluator) = (finish(audit.step()), Evaluator::new(&mdp));
            let first: Policy = mdp.model.states().map(|state| Choice::One(mdp.model.pairs(state).first())).collect();
            for policy in [&step.reference().policy, &step.noisy.policy, &first] {
                let (want, got) = (case.values(&case.table_of(policy)), evaluator.values(policy));
                let size = want.iter().filter(|value| value.is_finite()).fold(1.0, |size, value| value.abs().max(size));
                let agrees = |got: f64, want: f64| near(got / size, want / size);
                assert!(
                    got.iter().zip(&want).all(|(got, &want)| agrees(got.value, want)),
                    "{} states at {gamma}",
                    want.len()
                );
                assert!(agrees(evaluator.start_value(policy).value, want[0]), "{} states at {gamma}", want.len());
            }
        }
    }
}

#[test]
fn visits_solve_the_transposed_system() {
    for case in [kinds(0.99, false), kinds(1.0, true)].concat().into_iter().filter(Case::has_finite_reference) {
        let (audit, (matrix, _), size) = (case.audit(), case.chain(&case.reference), case.actions.len());
        let inflow = |to: usize| {
            (0..size)
                .map(|from| f64::from(from == to) - case.gamma * matrix[from][to])
                .chain([case.start[to]])
                .collect()
        };
        let got = visits(audit.problem().mdp(), &finish(audit.baseline()).reference.policy);
        assert!(
            got.iter().zip(solve((0..size).map(inflow).collect())).all(|(&got, want)| near(got, want)),
            "{size} states"
        );
    }
}

#[test]
fn large_curves_and_bands_match_evaluation_from_nothing() {
    for case in [kinds(0.95, false), kinds(0.999, true)].concat() {
        let (audit, q) = (case.audit(), case.q());
        let curve = finish(audit.curve(&mut |_, _| ()));
        for pair in curve.windows(2).step_by(curve.len() / 4) {
            let scale = (pair[0].magnitude + pair[1].magnitude) / 2.0 / case.largest_shift();
            assert!(near(pair[0].value, case.return_of(&case.noisy(scale))), "{} states", q.len());
        }
        let band = finish(audit.band(&mut |_, _| ())).unwrap();
        for (stairs, sign) in [(&band.worst, -1.0), (&band.best, 1.0)] {
            let (magnitude, value) = stairs[stairs.len() * 2 / 3];
            let free = |state: usize| (q[state][0] - q[state][1]).abs() <= 2.0 * magnitude * (1.0 + 1e-9);
            assert!(near(value, by_dense_policy_iteration(&case, sign, &free)[0]), "{} states", q.len());
        }
    }
}

/// The values of the best policy, or with a `sign` of −1 the worst, among the states' `free` choices. The other states
/// keep their truly best action.
fn by_dense_policy_iteration(case: &Case, sign: f64, free: &dyn Fn(usize) -> bool) -> Vec<f64> {
    let mut policy = case.noisy(0.0);
    loop {
        let (values, before) = (case.values(&policy), policy.clone());
        for (state, own) in case.lookahead(&values).iter().enumerate().filter(|&(state, _)| free(state)) {
            policy[state] = if sign * (own[0] - own[1]) > 0.0 { vec![1.0, 0.0] } else { vec![0.0, 1.0] };
        }
        if policy == before {
            return values;
        }
    }
}

#[test]
fn sweeps_between_the_rounds_change_neither_the_optimum_nor_the_least_harmful_error() {
    for gamma in [0.9, 0.999] {
        let torus = model(441, gamma, true, &|state, action, _| {
            [1, 21, 440, 420][action..action + 3].iter().map(|step| (state + step) % 441).collect()
        });
        let random = model(420, gamma, false, &|_, _, random| (0..5).map(|_| random.below(420)).collect());
        for case in [torus, random] {
            let (audit, q) = (case.audit(), case.q());
            let optimum = by_dense_policy_iteration(&case, 1.0, &|_| true);
            assert_values(&audit.blocking().optimum().unwrap().values, &optimum, &case);
            let Witness::Found { threshold, .. } = audit.blocking().witness(Goal::StartWorse) else {
                panic!("the worst policy is below the reference")
            };
            let does_harm = |magnitude: f64| {
                let free = |state: usize| (q[state][0] - q[state][1]).abs() <= 2.0 * magnitude;
                by_dense_policy_iteration(&case, -1.0, &free)[0] < case.return_of(&case.reference)
            };
            assert!(does_harm(threshold * (1.0 + 1e-7)) && !does_harm(threshold * (1.0 - 1e-7)));
        }
    }
}

#[test]
fn equal_actions_tie_when_the_values_come_from_iteration() {
    // Every step earns 1 and nothing ends, so every action is worth 1/(1−γ).
    for mut case in kinds(0.9999, false) {
        case.actions.iter_mut().flatten().flatten().for_each(|outcome| outcome.2 = 1.0);
        let audit = case.audit();
        let baseline = finish(audit.baseline());
        assert!(
            baseline.q.keys().all(|pair| baseline.is_best(pair) && baseline.q[pair].error < 1e-11 * 1e4),
            "{} states",
            case.actions.len()
        );
    }
}

#[test]
fn a_chain_at_the_state_limit_has_its_closed_form_values() {
    const SIZE: usize = 10_000;
    let actions = (0..SIZE).map(|state| {
        let on = if state + 1 < SIZE { (Some(state + 1), 1.0, 0.0) } else { (None, 1.0, 1.0) };
        vec![vec![(Some(state.saturating_sub(1)), 1.0, 0.0)], vec![on]]
    });
    let case = Case::plain(0.9999, actions.collect());
    let optimum = finish(case.audit().optimum()).unwrap().values.clone();
    assert_values(
        &optimum,
        &(0..SIZE).map(|state| 0.9999f64.powi((SIZE - 1 - state) as i32)).collect::<Vec<_>>(),
        &Case::small(0),
    );
    // An even random walk at discount 1 ends for certain.
    let walk = finish(case.audit_with(json!({"gamma": 1})).step());
    assert!(near(walk.reference().start.value, 1.0) && walk.baseline.q.keys().all(|pair| walk.baseline.is_best(pair)));
}
