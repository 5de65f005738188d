//! Models from dense and sparse arrays.

use crate::brute::{Case, near};
use crate::{assert_values, cases};
use flippoint_core::analysis::Audit;
use flippoint_core::arrays::{Entry, Rewards, Shape};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Scenario;
use flippoint_core::{ErrorKind, Problem};

const STAY: Entry = Entry { state: 0, action: 0, next: Some(0), probability: 1.0, reward: 0.0 };

#[track_caller]
fn assert_is(scenario: Scenario, case: &Case) {
    let audit = Audit::new(Problem::new(scenario).unwrap());
    assert_values(&audit.blocking().baseline().q, &case.q().concat(), case);
}

#[test]
fn dense_arrays_in_either_order_give_the_brute_force_values() {
    // As many actions as states is the shape in which swapped axes would go unnoticed.
    for (states, actions) in [(1, 1), (3, 2), (2, 5), (4, 4)] {
        let mut random = Stream::new(1, Purpose::Model);
        let mut action = || {
            let weights: Vec<f64> = (0..states).map(|next| (random.below(3) + usize::from(next == 0)) as f64).collect();
            let total: f64 = weights.iter().sum();
            (0..states).map(|next| (Some(next), weights[next] / total, random.normal())).collect()
        };
        let case = Case::plain(0.9, (0..states).map(|_| (0..actions).map(|_| action()).collect()).collect());
        let shape = Shape { states, actions };
        let expected_rewards = case.lookahead(&vec![0.0; states]).concat();
        let by_state = case.actions.concat().concat();
        let by_action = (0..actions).flat_map(|action| case.actions.iter().flat_map(move |own| own[action].clone()));
        for (outcomes, build) in [
            (by_state, Scenario::from_dense_state_action_next as fn(Shape, &[f64], Rewards, f64) -> _),
            (by_action.collect(), Scenario::from_dense_action_state_next),
        ] {
            let (chances, rewards): (Vec<f64>, Vec<f64>) =
                outcomes.iter().map(|outcome| (outcome.1, outcome.2)).unzip();
            assert_is(build(shape, &chances, Rewards::LikeProbabilities(&rewards), 0.9).unwrap(), &case);
            assert_is(build(shape, &chances, Rewards::StateAction(&expected_rewards), 0.9).unwrap(), &case);
        }
    }
}

#[test]
fn sparse_entries_in_any_order_give_the_brute_force_values() {
    for case in cases(500).map(|case| Case::plain(case.gamma, case.actions)).filter(Case::has_finite_reference) {
        let mut entries = Vec::new();
        for (state, own) in case.actions.iter().enumerate() {
            for (action, outcomes) in own.iter().enumerate() {
                let entry = |&(next, probability, reward)| Entry { state, action, next, probability, reward };
                entries.extend(outcomes.iter().map(entry));
            }
        }
        assert_is(Scenario::from_sparse(case.actions.len(), entries.into_iter().rev(), case.gamma).unwrap(), &case);
    }
}

#[test]
fn a_reward_of_minus_infinity_removes_the_action() {
    // A two-state model whose optimal values are (5 − 5.5γ)/((1 − γ/2)(1 − γ)) and −1/(1 − γ).
    let probabilities = [0.5, 0.5, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0];
    let rewards = Rewards::StateAction(&[5.0, 10.0, -1.0, f64::NEG_INFINITY]);
    let scenario =
        Scenario::from_dense_state_action_next(Shape { states: 2, actions: 2 }, &probabilities, rewards, 0.95);
    let audit = Audit::new(Problem::new(scenario.unwrap()).unwrap());
    assert_eq!(audit.problem().model().pair_count(), 3);
    assert!(near(audit.blocking().optimum().unwrap().start.value, (5.0 - 5.5 * 0.95) / (0.525 * 0.05)));
}

#[test]
fn a_fault_in_an_action_names_its_state_and_action() {
    let faulty = Entry { state: 1, action: 3, ..STAY };
    for (entry, words) in [
        (Entry { probability: 0.5, ..faulty }, "sum to 0.5"),
        (Entry { probability: -1.0, ..faulty }, "negative"),
        (Entry { probability: f64::NAN, ..faulty }, "A probability: NaN"),
        (Entry { reward: f64::INFINITY, ..faulty }, "A reward: inf"),
        (Entry { next: Some(2), ..faulty }, "no state 2"),
    ] {
        let message = Scenario::from_sparse(2, [STAY, entry], 0.9).unwrap_err().message;
        assert!(message.starts_with("State 1, action 3: ") && message.contains(words), "{message}");
    }
    let shape = Shape { states: 1, actions: 2 };
    let empty_row = Scenario::from_dense_state_action_next(shape, &[1.0, 0.0], Rewards::StateAction(&[0.0; 2]), 0.9);
    assert_eq!(empty_row.unwrap_err().message, "State 0, action 1: The probabilities sum to 0, not 1.");
}

#[test]
fn arrays_that_are_no_model_are_refused_by_kind() {
    let dense = |states, actions, probabilities: &[f64], rewards: &[f64]| {
        Scenario::from_dense_action_state_next(
            Shape { states, actions },
            probabilities,
            Rewards::StateAction(rewards),
            0.9,
        )
    };
    for (refused, kind) in [
        (dense(2, 1, &[1.0, 0.0], &[0.0; 2]), ErrorKind::Shape),
        (dense(1, 1, &[1.0], &[]), ErrorKind::Shape),
        (dense(usize::MAX, 2, &[], &[]), ErrorKind::Limit),
        (dense(0, 0, &[], &[]), ErrorKind::Missing),
        (dense(1, 1, &[1.0], &[f64::NEG_INFINITY]), ErrorKind::Missing),
        (Scenario::from_sparse(2, [STAY], 0.9), ErrorKind::Missing),
        (Scenario::from_sparse(1, [Entry { state: 1, ..STAY }], 0.9), ErrorKind::UnknownName),
        (Scenario::from_sparse(1, [STAY], 1.5), ErrorKind::OutOfRange),
        (Scenario::from_sparse(1, (0..257).map(|action| Entry { action, ..STAY }), 0.9), ErrorKind::Limit),
    ] {
        assert_eq!(refused.unwrap_err().kind(), kind);
    }
}
