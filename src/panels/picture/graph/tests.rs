use super::whole::{Frame, lay_out};
use super::{Diagram, Point, point};
use crate::figure::scene::Ruler;
use flippoint_core::Problem;
use flippoint_core::scenario::{Scenario, worlds};
use flippoint_workbench::lessons::LESSONS;
use std::sync::Arc;

fn diagram(scenario: Scenario, width: f64) -> Option<Diagram> {
    lay_out(&Problem::new(scenario).unwrap(), Frame { width, height: None, policy_names: 88.0 }, &Ruler::default())
}

/// Checks that no two labels or nodes overlap, and that all are inside the frame.
fn check_apart(diagram: &Diagram, what: &str) {
    // A round node leaves the corners of its box free.
    let nodes = diagram.nodes.iter().map(|node| (node.shape.at, node.shape.half.grown(-0.45 * node.shape.radius)));
    let labels = diagram.edges.iter().flat_map(|edge| edge.lines()).map(|line| (line.label.at, line.label.half));
    let boxes: Vec<(Point, Point)> = nodes.chain(labels).collect();
    for (index, &(at, half)) in boxes.iter().enumerate() {
        assert!(at.x >= half.x && at.x + half.x <= diagram.size.x, "{what}: box {index} sticks out");
        for &(other, other_half) in &boxes[..index] {
            let (apart, needed) = (at - other, half + other_half);
            assert!(apart.x.abs() >= needed.x || apart.y.abs() >= needed.y, "{what}: box {index} overlaps another");
        }
    }
}

#[test]
fn every_lesson_is_drawn_whole_and_fits_the_first_screen() {
    for lesson in LESSONS.iter() {
        let (wide, title) = (diagram(lesson.scenario.clone(), 422.0).unwrap(), &lesson.scenario.title);
        assert!(wide.size.y <= 170.0 && wide.names_policies, "{title} is {} high", wide.size.y);
        check_apart(&wide, title);
        check_apart(&diagram(lesson.scenario.clone(), 314.0).unwrap(), title);
    }
}

#[test]
fn small_random_models_are_drawn_without_overlaps() {
    for (states, actions, successors) in [(3, 2, 2), (4, 2, 2), (6, 2, 1), (4, 3, 1)] {
        for seed in 1..=5 {
            let what = format!("{states} states, {actions} actions, {successors} successors, seed {seed}");
            let scenario = worlds::random_world(states, actions, successors, seed).unwrap();
            check_apart(&diagram(scenario, 422.0).expect(&what), &what);
        }
    }
}

#[test]
fn a_large_model_is_not_drawn_whole() {
    assert!(diagram(worlds::random_world(500, 6, 1, 1).unwrap(), 422.0).is_none());
}

#[test]
fn a_position_overrides_the_layout() {
    let positions = Arc::new([("s0".into(), [100.into(), 0.into()])].into_iter().collect());
    let problem = Problem::new(Scenario { positions, ..worlds::blank_model() }).unwrap();
    let diagram =
        lay_out(&problem, Frame { width: 456.0, height: Some(256.0), policy_names: 0.0 }, &Ruler::default()).unwrap();
    assert_eq!(diagram.nodes[0].shape.at, point(428.0, 28.0));
    assert_eq!(diagram.position(diagram.nodes[0].shape.at), [100.0, 0.0]);
}
