//! The built-in worlds against published values and an independent solve.

use flippoint_core::model::{Choice, Policy};
use flippoint_core::scenario::World;
use flippoint_core::scenario::worlds::{WORLDS, blank_grid, blank_model, random_world};
use flippoint_core::solve::{Evaluator, optimum};
use flippoint_core::{Problem, Rounded, work};

/// A world, with the values of its uniform and its optimal policy.
fn solved(id: &str) -> (Problem, Vec<Rounded>, Vec<Rounded>) {
    let problem = Problem::new((WORLDS.iter().find(|world| world.id == id).unwrap().build)()).unwrap();
    let uniform: Policy = problem.model().states().map(|state| Choice::even(problem.model().pairs(state))).collect();
    let uniform = Evaluator::new(problem.mdp()).values(&uniform);
    let optimal = work::finish(optimum(problem.mdp())).unwrap().values;
    (problem, uniform.raw, optimal.raw)
}

#[track_caller]
fn assert_close(found: &[Rounded], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a.value - b).abs() <= tolerance), "{found:?}");
}

#[test]
fn the_gridworld_has_sutton_and_bartos_values() {
    let expected = [14, 20, 22, 14, 18, 20, 20, 20, 20, 18, 14, 22, 20, 14].map(|steps| -f64::from(steps));
    assert_close(&solved("gridworld").1, &expected, 1e-9);
}

#[test]
fn the_four_by_three_world_has_russell_and_norvigs_utilities() {
    // The usual figure also charges 0.04 for the move that ends the episode.
    let usual = [0.812, 0.868, 0.918, 0.762, 0.660, 0.705, 0.655, 0.611, 0.388];
    assert_close(&solved("four-by-three").2, &usual.map(|utility| utility + 0.04), 5e-4);
}

/// The figures are from NumPy, on the tables of Gymnasium 1.4: the uniform return, and the start's optimal action
/// values in Gymnasium's order.
#[test]
fn the_cliff_and_the_lakes_agree_with_gymnasium() {
    for (id, uniform_return, action_values) in [
        ("cliff-walking", -261.354_982_226, [-9.733_158_334, -109.246_500_418, -10.246_500_418, -10.246_500_418]),
        ("frozen-lake-4x4", 0.012_356_137, [0.542_025_932, 0.527_762_426, 0.527_762_426, 0.522_342_167]),
        ("frozen-lake-8x8", 0.001_099_615, [0.409_519_158, 0.413_665_562, 0.413_665_562, 0.414_640_362]),
    ] {
        let (problem, uniform, optimal) = solved(id);
        let mdp = problem.mdp();
        assert_close(&[mdp.start_value(&uniform.clone().into())], &[uniform_return], 1e-9);
        assert_close(mdp.model.pairs(mdp.start[0].0).of(&mdp.action_values(&optimal.into())), &action_values, 1e-9);
    }
}

#[test]
fn the_blank_worlds_are_valid() {
    let states = [blank_model(), blank_grid()].map(|scenario| Problem::new(scenario).unwrap().model().state_count());
    assert_eq!(states, [1, 19]);
}

#[test]
fn a_random_world_has_the_size_asked_for_and_short_probabilities() {
    for (states, actions, successors, digits) in [(1, 1, 1, 2), (8, 3, 2, 2), (19, 2, 19, 2), (150, 1, 150, 3)] {
        let scenario = random_world(states, actions, successors, 7).unwrap();
        let World::Table(table) = &*scenario.world else { panic!("not a table") };
        assert_eq!(table.transitions.len(), states * actions * successors);
        for rows in table.transitions.iter().collect::<Vec<_>>().chunks(successors) {
            let nexts: std::collections::HashSet<_> = rows.iter().map(|row| &row.next).collect();
            assert_eq!(nexts.len(), successors);
            assert!((rows.iter().map(|row| row.probability.value()).sum::<f64>() - 1.0).abs() < 1e-12);
            assert!(
                rows.iter().all(|row| row.probability.value() > 0.0 && row.probability.to_string().len() <= 2 + digits)
            );
        }
        assert_eq!(Problem::new(scenario).unwrap().model().pair_count(), states * actions);
    }
}

#[test]
fn a_random_world_follows_its_seed_and_the_limits() {
    let world = |seed| random_world(5, 2, 2, seed).unwrap().world;
    assert!(world(1) == world(1) && world(1) != world(2));
    for (states, actions, successors, words) in [
        (usize::MAX, 1, 1, "10,000 states"),
        (2, 257, 1, "256 actions"),
        (10_000, 256, usize::MAX, "4,000,000 rows"),
        (2, 2, 3, "successor"),
        (0, 1, 1, "a state"),
    ] {
        assert!(random_world(states, actions, successors, 1).unwrap_err().message.contains(words), "{words}");
    }
}
