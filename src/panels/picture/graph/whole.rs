//! The layout of a whole model: the tidiest of a few attempts.

use super::arrange::{self, Link};
use super::diagram::{Diagram, Node, WEIGHT, WIDEST_NAME, Wording, action_edge, start_edge};
use super::geometry::{SOLID, point};
use super::paint::policy_names_width;
use super::route::{self, Ends};
use crate::figure::scene::Ruler;
use crate::panels::picture::Picture;
use flippoint_core::Problem;
use flippoint_core::model::Model;

const MOST_NODES: usize = 16;
const MOST_OUTCOMES: usize = 40;
/// Beyond this many actions, a legend names the policies.
const MOST_NAMED: usize = 8;
/// With no more outcomes than this, labels say that their numbers are rewards, if they have room.
const FEW_OUTCOMES: usize = 4;
const HEIGHTS: [f64; 3] = [176.0, 250.0, 320.0];
/// A frame narrower than this makes up for it in height.
const NARROW: f64 = 400.0;
const NARROW_HEIGHT: f64 = 460.0;
const EDITOR_HEIGHT: f64 = 330.0;
/// What the labels say, from the most to the least.
const WORDY: Wording = Wording { says_reward: true, widest: 220.0 };
const PLAIN: Wording = Wording { says_reward: false, widest: 170.0 };
const BRIEF: Wording = Wording { says_reward: false, widest: 110.0 };

/// The room that a graph is given.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub width: f64,
    /// Without a height, the graph takes as little as it can.
    pub height: Option<f64>,
    /// The width to keep free under each action's name for the policies that take it.
    pub policy_names: f64,
}

impl Frame {
    pub fn new(picture: &Picture, width: f64, is_editor: bool, ruler: &Ruler) -> Self {
        let height = is_editor.then_some(if width < NARROW { NARROW_HEIGHT } else { EDITOR_HEIGHT });
        Self { width, height, policy_names: policy_names_width(picture, ruler) }
    }
}

/// Whether the model is small enough to try to draw it whole.
pub fn is_small(model: &Model) -> bool {
    model.names().len() <= MOST_NODES && model.outcome_count() <= MOST_OUTCOMES
}

/// The nodes and edges, not yet placed.
fn parts(problem: &Problem, wording: Wording, ruler: &Ruler) -> (Diagram, Vec<Ends>) {
    let (model, mut diagram, mut ends) =
        (problem.model(), Diagram { weight: WEIGHT, ..Diagram::default() }, Vec::new());
    let (end, radius) = (model.names().len(), if model.outcome_count() > 12 { 20.0 } else { 23.0 });
    for pair in model.all_pairs() {
        let (edge, targets) = action_edge(problem, pair, wording, ruler);
        diagram.edges.push(edge);
        ends.push(Ends {
            from: model.state_of(pair).index(),
            targets: targets.iter().map(|next| next.unwrap_or(end)).collect(),
        });
    }
    for from in model.states() {
        if let Some(edge) = start_edge(problem, from, ruler) {
            diagram.edges.push(edge);
            ends.push(Ends { from: from.index(), targets: Vec::new() });
        }
    }
    let count = end + usize::from(ends.iter().any(|ends| ends.targets.contains(&end)));
    diagram.nodes =
        (0..count).map(|index| Node::new(model, (index < end).then_some(index), radius, WIDEST_NAME, ruler)).collect();
    (diagram, ends)
}

/// `None` if the model is too large, or cannot be drawn legibly where nobody has placed its states or can do so.
pub fn lay_out(problem: &Problem, frame: Frame, ruler: &Ruler) -> Option<Diagram> {
    let model = problem.model();
    if !is_small(model) {
        return None;
    }
    let heights =
        frame.height.as_ref().map_or(&HEIGHTS[usize::from(model.outcome_count() > MOST_NAMED)..], std::slice::from_ref);
    let attempt = |heights: &[f64], wording| tidiest(problem, frame, heights, wording, ruler);
    let wordy = if model.outcome_count() <= FEW_OUTCOMES { attempt(heights, WORDY) } else { None };
    let taller = || if frame.width < NARROW { attempt(&[NARROW_HEIGHT], PLAIN) } else { None };
    let tallest = if frame.width < NARROW { &[NARROW_HEIGHT] } else { &heights[heights.len() - 1..] };
    wordy.or_else(|| attempt(heights, PLAIN)).or_else(taller).or_else(|| attempt(tallest, BRIEF))
}

fn tidiest(problem: &Problem, frame: Frame, heights: &[f64], wording: Wording, ruler: &Ruler) -> Option<Diagram> {
    let (model, (blank, ends)) = (problem.model(), parts(problem, wording, ruler));
    let links: Vec<Link> = ends.iter().flat_map(|ends| ends.targets.iter().map(|&to| (ends.from, to))).collect();
    let positioned = !problem.scenario().positions.is_empty();
    let (mut best, mut least) = (None, f64::MAX);
    for &height in heights {
        for ring in [None, Some(0.0), Some(0.5)] {
            let (mut diagram, size) = (blank.clone(), point(frame.width, height));
            match ring {
                None => arrange::in_columns(problem, &mut diagram.nodes, &links, size),
                Some(_) if positioned || blank.nodes.len() < 3 => continue,
                Some(turn) => arrange::in_ring(&mut diagram.nodes, &links, size, turn),
            }
            if positioned {
                arrange::as_positioned(problem, &mut diagram.nodes, size);
            }
            let tangle = route::route(&diagram.nodes, &ends, &mut diagram.edges, size);
            let overlap =
                add_labels(&mut diagram, size, if model.pair_count() > MOST_NAMED { 0.0 } else { frame.policy_names });
            let crowded = (0..diagram.nodes.len()).any(|index| touches_another(&diagram.nodes, index));
            let legible = overlap < SOLID && !crowded;
            let mut cost = tangle + f64::from(overlap) * 20.0 + height * 0.5;
            cost += if legible { 0.0 } else { 1e4 };
            cost += if ring.is_some() { 25.0 } else { 0.0 };
            cost += if diagram.names_policies { 0.0 } else { 60.0 };
            if cost < least && (legible || positioned || frame.height.is_some()) {
                (best, least) = (Some(Diagram { size, ..diagram }), cost);
            }
        }
    }
    let mut best = best?;
    if frame.height.is_none() {
        best.crop();
    }
    Some(best)
}

fn touches_another(nodes: &[Node], index: usize) -> bool {
    let shape = &nodes[index].shape;
    nodes[..index].iter().any(|other| {
        let (apart, needed) = (other.shape.at - shape.at, (other.shape.half + shape.half).grown(12.0));
        apart.x.abs() < needed.x && apart.y.abs() < needed.y
    })
}

/// Labels the edges, with room for the policies' names if that is to be had. Returns the worst overlap.
fn add_labels(diagram: &mut Diagram, size: super::Point, policy_names: f64) -> f32 {
    if policy_names > 0.0 {
        let mut edges = diagram.edges.clone();
        for edge in edges.iter_mut().filter(|edge| edge.pair.is_some()) {
            edge.stem.label.half = point(edge.stem.label.half.x.max(policy_names / 2.0), 12.0);
        }
        let overlap = route::label(&diagram.nodes, &mut edges, size);
        if overlap < SOLID / 3.0 {
            (diagram.edges, diagram.names_policies) = (edges, true);
            return overlap;
        }
    }
    route::label(&diagram.nodes, &mut diagram.edges, size)
}
