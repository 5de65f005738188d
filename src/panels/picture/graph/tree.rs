//! The layout of one state's neighbourhood: its actions, and a row for each outcome.

use super::diagram::{Diagram, Line, Node, WEIGHT, WIDEST_NAME, Wording, action_edge, start_edge};
use super::geometry::{Point, Shape, bow, curve, point};
use crate::figure::scene::Ruler;
use crate::panels::picture::Picture;
use crate::panels::words::{clipped, state_name};
use flippoint_core::model::{Choice, PairId};
use flippoint_workbench::readable::{count, counted};

const MOST_ACTIONS: usize = 8;
/// Enough for a grid's four moves with three outcomes each.
const MOST_ROWS: usize = 12;
const FEW_OUTCOMES: usize = 3;
const ROW: f64 = 27.0;
const WIDEST: f64 = 520.0;

/// Curves from `from` to `level` and runs on to `end`, with the label above the level part.
fn run(line: &mut Line, from: &Shape, level: Point, end: f64) {
    let middle = (from.at.x + level.x) / 2.0;
    line.points = curve(from, point(middle, from.at.y), point(middle, level.y), &Shape::dot(level));
    line.points.push(point(end, level.y));
    line.label.put(level - point(4.0, 0.0), point(1.0, -1.0), 5.5);
}

pub fn lay_out(picture: &Picture, width: f64, ruler: &Ruler) -> Diagram {
    let (model, state) = (picture.problem.model(), picture.focus());
    let mut pairs: Vec<PairId> = model.pairs(state).collect();
    let taken = |pair| picture.policies.iter().any(|policy| policy.choices[state] == Choice::One(pair));
    // An action with half its outcomes would mislead, so whole actions give way first.
    let least_rows =
        |pairs: &[PairId]| pairs.iter().map(|&pair| model.outcomes(pair).len().min(FEW_OUTCOMES)).sum::<usize>();
    while pairs.len() > MOST_ACTIONS || least_rows(&pairs) > MOST_ROWS {
        pairs.remove(pairs.iter().rposition(|&pair| !taken(pair)).unwrap_or(0));
    }
    let edge =
        |pair, widest| action_edge(&picture.problem, pair, Wording { says_reward: width >= WIDEST, widest }, ruler);
    let mut actions: Vec<_> = pairs.iter().map(|&pair| edge(pair, width)).collect();
    let name_room = (0.18 * width).min(WIDEST_NAME);
    let mut rows: usize = actions.iter().map(|action| action.1.len()).sum();
    let all_rows = rows;
    while rows > MOST_ROWS {
        let Some((edge, targets)) = actions.iter_mut().max_by_key(|(_, targets)| targets.len()) else { break };
        edge.branches.pop();
        targets.pop();
        rows -= 1;
    }

    let (left, right) = ((width - WIDEST).max(0.0) / 2.0, (width + WIDEST.min(width)) / 2.0);
    let mut root = Node::new(model, Some(state.index()), 23.0, name_room, ruler);
    root.shape.at = point(left + root.shape.half.x + 6.0, (rows - 1) as f64 * ROW / 2.0);
    let from = root.shape;
    let mut diagram = Diagram { nodes: vec![root], size: point(width, 0.0), weight: WEIGHT, ..Diagram::default() };
    let (mut leaf_width, mut chance_width) = (0.0f64, 0.0f64);
    for (edge, targets) in &actions {
        chance_width = edge.branches.iter().map(|branch| 2.0 * branch.label.half.x).fold(chance_width, f64::max);
        for &target in targets {
            let leaf = Node::new(model, target, 11.0, name_room, ruler);
            leaf_width = leaf_width.max(2.0 * leaf.shape.half.x);
            diagram.nodes.push(leaf);
        }
    }
    let leaves = right - leaf_width - 6.0;
    for (row, leaf) in diagram.nodes[1..].iter_mut().enumerate() {
        leaf.shape.at = point(leaves + leaf.shape.half.x, row as f64 * ROW);
    }
    let (level, mut row) = (from.at.x + from.half.x + (right - left) * if width < WIDEST { 0.07 } else { 0.11 }, 0.0);
    for ((mut action, targets), pair) in actions.into_iter().zip(pairs.iter().copied()) {
        let fork = point(leaves - chance_width - 46.0, (row + (targets.len() - 1) as f64 / 2.0) * ROW);
        let end = if action.branches.is_empty() { leaves - 1.0 } else { fork.x };
        action.stem = edge(pair, end - level + if action.branches.is_empty() { -6.0 } else { 24.0 }).0.stem;
        run(&mut action.stem, &from, point(level, fork.y), end);
        for (index, branch) in action.branches.iter_mut().enumerate() {
            run(branch, &Shape::dot(fork), point(fork.x + 32.0, (row + index as f64) * ROW), leaves - 1.0);
        }
        row += targets.len() as f64;
        diagram.edges.push(action);
    }
    if let Some(mut edge) = start_edge(&picture.problem, state, ruler) {
        edge.stem.points = bow(&Shape::dot(from.at - point(0.0, 46.0)), &from, 0.0);
        edge.stem.label.put(edge.stem.points[0], point(0.0, -1.0), 3.0);
        diagram.edges.push(edge);
    }
    diagram.crop();

    let (name, states) = (clipped(&state_name(model, state)), counted(model.state_count(), "state"));
    let mut caption = format!("The model has {states}: this is one step from {name}");
    if pairs.len() < model.pairs(state).len() {
        caption += &format!(", with {} of its {} actions", pairs.len(), count(model.pairs(state).len()));
    }
    caption += if rows < all_rows { ", likeliest outcomes only." } else { "." };
    Diagram { is_partial: true, caption: Some(caption), ..diagram }
}
