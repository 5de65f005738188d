//! Where the edges and their labels go. Each takes the cheapest of a few candidates, then chooses again once the
//! others are in place.

use super::diagram::{Edge, Line, Node};
use super::geometry::{Point, Room, SOLID, Shape, bow, curve, point};

/// The nodes that an edge joins. A start's arrow has no targets.
pub struct Ends {
    pub from: usize,
    pub targets: Vec<usize>,
}

/// An edge's stem and then its branches.
type Route = Vec<Vec<Point>>;

/// One way from a fork to a node.
#[derive(Default)]
struct Branch {
    line: Vec<Point>,
    heading: Point,
    /// The cost of its shape, apart from what it crosses.
    penalty: f64,
}

/// One place for a label.
#[derive(Default)]
struct Spot {
    beside: Point,
    side: Point,
    gap: f64,
    /// The cost of what the label would cover.
    covered: f32,
}

const TURNS: u32 = 12;
const LABEL_GAP: f64 = 10.0;

/// A line without its ends, where it has to touch a node.
fn open_part(line: &[Point]) -> &[Point] {
    line.get(3..line.len().saturating_sub(3)).unwrap_or_default()
}

fn line_cost(room: &mut Room, line: &[Point]) -> f64 {
    f64::from(room.trace(open_part(line), 0.0, 0.0)) + line.len() as f64 * 0.12
}

fn mark(room: &mut Room, route: &Route, sign: f32) {
    for line in route {
        room.trace(line, 6.0, 0.25 * sign);
        // Arrowheads and forks need more room than lines do.
        room.trace(&line[line.len() - 1..], 14.0, 1.5 * sign);
    }
}

fn room_around(nodes: &[Node], size: Point, margin: f64) -> Room {
    let mut room = Room::new(size);
    for Shape { at, half, radius } in nodes.iter().map(|node| node.shape) {
        // Two crossed boxes leave out most of the rounded corners.
        room.cover(at, half.grown(margin) - point(radius * 0.45, 0.0), SOLID);
        room.cover(at, half.grown(margin) - point(0.0, radius * 0.45), SOLID);
    }
    room
}

/// The bend that spreads the plain edges between two nodes evenly.
fn natural_bend(all: &[Ends], index: usize) -> f64 {
    let (from, to) = (all[index].from, all[index].targets[0]);
    let parallel =
        |ends: &&Ends| ends.from == from && ends.targets == [to] || ends.from == to && ends.targets == [from];
    let (count, rank) =
        (all.iter().filter(parallel).count() as f64, all[..index].iter().filter(parallel).count() as f64);
    ((count - 1.0) / 2.0 - rank) * if count > 2.0 { 46.0 } else { 32.0 } * if from < to { 1.0 } else { -1.0 }
}

/// The branches from `fork`, each bent in whichever way costs least.
fn fork_route(room: &mut Room, nodes: &[Node], ends: &Ends, fork: Shape) -> (Route, f64) {
    let from = &nodes[ends.from].shape;
    let mut route = vec![bow(from, &fork, 0.0)];
    let mut awkwardness = f64::from(room.cover(fork.at, point(8.0, 8.0), 0.0)) / 4.0;
    let mut headings = vec![(from.at - fork.at).unit()];
    for &target in &ends.targets {
        let to = &nodes[target].shape;
        let bend = ((to.at - fork.at).length() * 0.16).max(20.0);
        let (mut best, mut least) = (Branch::default(), f64::MAX);
        for bend in [0.0, bend, -bend] {
            let line = bow(&fork, to, bend);
            let heading = (line[2] - line[0]).unit();
            // Lines that leave a fork the same way cannot be told apart.
            let crowding: f64 = headings.iter().map(|other| (other.dot(heading) - 0.8).max(0.0) * 120.0).sum();
            let penalty = crowding + 2.0 * headings[0].dot(heading) + if line.len() < 12 { 8.0 } else { 0.0 };
            let cost = line_cost(room, &line) + penalty;
            if cost < least {
                (best, least) = (Branch { line, heading, penalty }, cost);
            }
        }
        awkwardness += best.penalty;
        headings.push(best.heading);
        route.push(best.line);
    }
    (route, awkwardness)
}

fn best_route(room: &mut Room, nodes: &[Node], all: &[Ends], index: usize) -> (Route, f64) {
    let (ends, mut best) = (&all[index], (Vec::new(), f64::MAX));
    let from = &nodes[ends.from].shape;
    for turn in 0..TURNS * if ends.targets.len() > 1 { 2 } else { 1 } {
        let way = Point::at_turn(0.75 + f64::from(turn) / f64::from(TURNS));
        let rim = from.half.y + (from.half.x - from.half.y) * way.x.abs();
        let (route, penalty) = match ends.targets[..] {
            [] => {
                let tail = Shape::dot(from.at + way * (rim + 28.0));
                let cost = room.cover(tail.at, point(2.0, 8.0), 0.0);
                (vec![bow(&tail, from, 0.0)], 4.0 * (1.0 + way.x) + f64::from(cost) / 4.0)
            }
            [to] if to == ends.from => {
                let (out, aside) = (from.at + way * ((rim + 40.0) / 0.75), way.normal() * 64.0);
                (vec![curve(from, out + aside, out - aside, from)], 3.0 * way.x.abs() + 0.3 * way.y)
            }
            [to] => {
                let change = f64::from(turn.div_ceil(2)) * if turn % 2 == 0 { -14.0 } else { 14.0 };
                (vec![bow(from, &nodes[to].shape, natural_bend(all, index) + change)], change.abs() * 0.3)
            }
            _ => {
                let reach = rim + if turn < TURNS { 34.0 } else { 58.0 };
                fork_route(room, nodes, ends, Shape::dot(from.at + way * reach))
            }
        };
        let cost = penalty + route.iter().map(|line| line_cost(room, line)).sum::<f64>();
        if cost < best.1 {
            best = (route, cost);
        }
    }
    best
}

/// Routes every edge, and returns how tangled they are.
pub fn route(nodes: &[Node], ends: &[Ends], edges: &mut [Edge], size: Point) -> f64 {
    let mut room = room_around(nodes, size, 3.0);
    let mut routes = vec![(Route::new(), 0.0); ends.len()];
    for index in (0..ends.len()).chain(0..ends.len()) {
        mark(&mut room, &routes[index].0, -1.0);
        routes[index] = best_route(&mut room, nodes, ends, index);
        mark(&mut room, &routes[index].0, 1.0);
    }
    let mut tangle = 0.0;
    for (edge, (route, cost)) in edges.iter_mut().zip(routes) {
        for (line, points) in std::iter::once(&mut edge.stem).chain(&mut edge.branches).zip(route) {
            line.points = points;
        }
        tangle += cost;
    }
    tangle
}

/// Puts the label beside its line, near the share `along` of it. Returns the cost of what it covers.
fn place_label(room: &mut Room, line: &mut Line, along: f64) -> f32 {
    let label = &mut line.label;
    let (mut best, mut least) = (Spot::default(), f64::MAX);
    for tenth in 0..=10 {
        let share = f64::from(tenth) / 10.0;
        let beside = line.points[(share * (line.points.len() - 1) as f64).round() as usize];
        for (x, y) in [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)] {
            let (side, corner) = (point(x.into(), y.into()), x * y != 0);
            let gap = if corner { 0.7 } else { 1.0 } * if label.half.y < 6.0 { 6.0 } else { LABEL_GAP };
            label.put(beside, side, gap);
            let covered = room.cover(label.at, label.half.grown(1.5), 0.0);
            let penalty = f64::from(covered) * 3.0 + (share - along).abs() * 8.0 + side.y * 0.1 - side.x * 0.8
                + f64::from(corner);
            if penalty < least {
                // A label that is close to several things could belong to any of them.
                let cost = penalty + f64::from(room.cover(label.at, label.half.grown(9.0), 0.0)).min(60.0) * 0.04;
                if cost < least {
                    (best, least) = (Spot { beside, side, gap, covered }, cost);
                }
            }
        }
    }
    label.put(best.beside, best.side, best.gap);
    best.covered
}

/// Places every label, and returns the worst overlap: [`SOLID`] or more if one is not legible.
pub fn label(nodes: &[Node], edges: &mut [Edge], size: Point) -> f32 {
    let mut room = room_around(nodes, size, 0.0);
    let mut lines: Vec<(&mut Line, f64)> = Vec::new();
    for edge in edges {
        let along = if edge.pair.is_none() {
            0.1
        } else if edge.branches.is_empty() {
            0.5
        } else {
            0.7
        };
        lines.push((&mut edge.stem, along));
        lines.extend(edge.branches.iter_mut().map(|branch| (branch, 0.35)));
    }
    for (line, _) in &lines {
        room.trace(&line.points, 0.0, 1.0);
        // An action's line is as broad as the policies that run along it.
        if line.label.half.y >= 6.0 {
            room.trace(&line.points, 3.5, 0.06);
        }
        room.trace(&line.points[line.points.len() - 2..], 3.0, 0.5);
    }
    for (line, along) in &mut lines {
        place_label(&mut room, line, *along);
        room.cover(line.label.at, line.label.half, SOLID);
    }
    let mut worst = 0.0f32;
    for (line, along) in &mut lines {
        room.cover(line.label.at, line.label.half, -SOLID);
        worst = worst.max(place_label(&mut room, line, *along));
        room.cover(line.label.at, line.label.half, SOLID);
    }
    worst
}
