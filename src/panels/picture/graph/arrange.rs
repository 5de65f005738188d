//! Where the nodes go.

use super::diagram::{Diagram, Node};
use super::geometry::{Point, point};
use flippoint_core::Problem;

/// Two nodes that an outcome joins.
pub type Link = (usize, usize);

const WIDEST_STEP: f64 = 210.0;
/// Nodes closer than this leave no room for an edge.
const ELBOW_ROOM: f64 = 110.0;

/// Each node's distance from the start. Those that end the episode come after all the others.
fn depths(problem: &Problem, count: usize, links: &[Link]) -> Vec<usize> {
    let states = problem.model().state_count();
    let mut depths = vec![usize::MAX; count];
    let mut last = 0;
    for root in problem.mdp().start.iter().map(|start| start.0.index()).take(1).chain(0..states) {
        if depths[root] != usize::MAX {
            continue;
        }
        depths[root] = 0;
        for depth in 0..states {
            for &(from, to) in links {
                if depths[from] == depth && to < states && depths[to] == usize::MAX {
                    (depths[to], last) = (depth + 1, last.max(depth + 1));
                }
            }
        }
    }
    depths[states..].fill(last + 1);
    depths
}

/// Left to right, by distance from the start.
pub fn in_columns(problem: &Problem, nodes: &mut [Node], links: &[Link], size: Point) {
    let depths = depths(problem, nodes.len(), links);
    let last = depths.iter().copied().max().unwrap_or(0);
    // A loop's label goes to its right.
    let looped = links.iter().any(|&(from, to)| from == to && depths[from] == last);
    let right = if looped { 120.0 } else { nodes[nodes.len() - 1].shape.half.x + 6.0 };
    let left = nodes[0].shape.half.x + 36.0;
    let span = size.x - left - right;
    let step = (span / last.max(1) as f64).min(WIDEST_STEP);
    let jumped = |depth: usize| links.iter().any(|&(from, to)| depths[from] < depth && depth < depths[to]);
    let dip = if (0..last).any(jumped) { size.y * 0.22 } else { 0.0 };
    for (index, node) in nodes.iter_mut().enumerate() {
        let depth = depths[index];
        let among = |depths: &[usize]| depths.iter().filter(|&&other| other == depth).count() as f64;
        let y = match among(&depths) {
            // A lone node steps out of the way of the edges that pass it.
            1.0 => size.y / 2.0 + if jumped(depth) { dip } else { -dip },
            count => size.y * (among(&depths[..index]) + 0.5) / count,
        };
        node.shape.at = point(left + (span - step * last as f64) / 2.0 + step * depth as f64, y);
    }
}

/// Around an ellipse, in an order that keeps the edges short.
pub fn in_ring(nodes: &mut [Node], links: &[Link], size: Point, turn: f64) {
    let (count, reach) = (nodes.len(), point((size.x / 2.0 - 58.0).min(size.y * 0.9), size.y / 2.0 - 42.0));
    let place = |index: usize| {
        let way = Point::at_turn(0.5 + (index as f64 + turn) / count as f64);
        size * 0.5 + point(way.x * reach.x, way.y * reach.y)
    };
    let mut places: Vec<Point> = (0..count).map(place).collect();
    let length = |places: &[Point]| links.iter().map(|&(from, to)| (places[from] - places[to]).length()).sum::<f64>();
    for first in (1..count).chain(1..count) {
        for second in first + 1..count {
            let before = length(&places);
            places.swap(first, second);
            if length(&places) > before - 1.0 {
                places.swap(first, second);
            }
        }
    }
    for (node, at) in nodes.iter_mut().zip(places) {
        node.shape.at = at;
    }
}

/// Moves nodes to the scenario's positions, and any others out of their way.
pub fn as_positioned(problem: &Problem, nodes: &mut [Node], size: Point) {
    let position = |node: &Node| problem.scenario().positions.get(problem.model().name(node.index?.into()));
    let mut taken = Vec::new();
    for node in nodes.iter_mut() {
        if let Some([x, y]) = position(node) {
            let (at, reach) = (Diagram::place(size, [x.value(), y.value()]), node.shape.half.x + 2.0);
            node.shape.at = point(at.x.clamp(reach, size.x - reach), at.y);
            taken.push(node.shape.at);
        }
    }
    for node in nodes.iter_mut().filter(|node| position(node).is_none()) {
        let wanted = node.shape.at;
        let merit = |at: Point| {
            taken.iter().fold(ELBOW_ROOM, |room, &other| room.min((other - at).length()))
                - (at - wanted).length() / 20.0
        };
        for spot in 0..45 {
            let at = Diagram::place(size, [f64::from(spot % 9) * 11.0 + 6.0, f64::from(spot / 9) * 20.0 + 10.0]);
            if merit(at) > merit(node.shape.at) {
                node.shape.at = at;
            }
        }
        taken.push(node.shape.at);
    }
}
