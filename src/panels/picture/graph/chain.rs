//! The layout of a chain: states in a row, with one action's outcomes on each side. Where the row is too long for the
//! page, it stands upright.

use super::diagram::{ACTION_FONT, CHANCE_FONT, Diagram, Edge, Label, Line, Node, WIDEST_NAME, merged_outcomes};
use super::geometry::{Point, bow, curve, point};
use crate::figure::scene::Ruler;
use crate::panels::words::{action_name, clipped, state_name};
use flippoint_core::Problem;
use flippoint_core::model::{Model, Outcome, PairId};
use flippoint_workbench::readable::{chance, signed};

const FEWEST_STATES: usize = 4;
/// A longer chain is plotted along a line.
const MOST_STATES: usize = 10;
const RADIUS: f64 = 15.0;
const STEPS: (f64, f64) = (66.0, 110.0);
const LOOP_REACH: f64 = 34.0;

/// One outcome, as an arrow between two places in the row.
struct Link {
    pair: PairId,
    /// 1 below the row or to its left, and −1 on the other side.
    side: f64,
    from: usize,
    to: usize,
    text: String,
}

/// Whether each state leads only to itself and to its neighbours in order, and some lead each way.
pub fn is_chain(model: &Model) -> bool {
    let (mut goes_on, mut goes_back) = (false, false);
    for pair in model.all_pairs() {
        for next in model.outcomes(pair).iter().filter_map(|outcome| outcome.next) {
            match next.index() as isize - model.state_of(pair).index() as isize {
                _ if model.is_terminal(next) => {}
                0 => {}
                1 => goes_on = true,
                -1 => goes_back = true,
                _ => return false,
            }
        }
    }
    goes_on && goes_back && model.state_count() >= FEWEST_STATES
}

/// Whether [`lay_out`] can draw the model.
pub fn is_short_chain(problem: &Problem) -> bool {
    parts(problem).is_some()
}

/// What stands at each place in the row, as an index into the model's names, and the links between the places. Episodes
/// may end only beyond the first state or the last.
fn parts(problem: &Problem) -> Option<(Vec<Option<usize>>, Vec<Link>)> {
    let model = problem.model();
    let last = model.state_count() - 1;
    if last >= MOST_STATES || !problem.scenario().positions.is_empty() || !is_chain(model) {
        return None;
    }
    let (mut actions, mut ends, mut links) = (Vec::new(), [None, None], Vec::<Link>::new());
    for pair in model.all_pairs() {
        if !actions.contains(&model.action(pair)) {
            actions.push(model.action(pair));
        }
        let side = *[1.0, -1.0].get(actions.iter().position(|&action| action == model.action(pair))?)?;
        let from = model.state_of(pair).index();
        for outcome in merged_outcomes(model, pair) {
            let to = match outcome.next.filter(|&next| !model.is_terminal(next)) {
                Some(next) => next.index() + 1,
                None => {
                    let (end, name) =
                        ([0, last].iter().position(|&end| end == from)?, outcome.next.map(|end| end.index()));
                    (*ends[end].get_or_insert(name) == name).then_some(end * (last + 2))?
                }
            };
            if links.iter().any(|link| link.pair == pair && link.to == to) {
                return None;
            }
            links.push(Link { pair, side, from: from + 1, to, text: words(problem, &outcome) });
        }
    }
    for link in links.iter_mut().filter(|_| ends[0].is_none()) {
        (link.from, link.to) = (link.from - 1, link.to - 1);
    }
    Some((ends[0].into_iter().chain((0..=last).map(Some)).chain(ends[1]).collect(), links))
}

fn words(problem: &Problem, &Outcome { probability, reward, .. }: &Outcome) -> String {
    match (probability < 1.0, reward != 0.0) {
        (true, true) => format!("{}: {}", chance(problem, probability), signed(reward)),
        (true, false) => chance(problem, probability),
        (false, true) => signed(reward),
        (false, false) => String::new(),
    }
}

pub fn lay_out(problem: &Problem, width: f64, ruler: &Ruler) -> Option<Diagram> {
    let (places, links) = parts(problem)?;
    let mut nodes: Vec<Node> =
        places.iter().map(|&index| Node::new(problem.model(), index, RADIUS, WIDEST_NAME, ruler)).collect();
    let widest_node = nodes.iter().map(|node| 2.0 * node.shape.half.x).fold(0.0, f64::max);
    let arcs = links.iter().filter(|link| link.from != link.to);
    let widest_label = arcs.map(|link| ruler.width(&link.text, CHANCE_FONT.size)).fold(0.0, f64::max);
    let step = (width / nodes.len() as f64).min(STEPS.1);
    let is_upright = step < STEPS.0.max(widest_node + widest_label + 12.0);
    let (along, aside) =
        if is_upright { (point(0.0, 1.0), point(-1.0, 0.0)) } else { (point(1.0, 0.0), point(0.0, 1.0)) };
    let (step, middle) = (if is_upright { STEPS.0 } else { step }, (nodes.len() - 1) as f64 / 2.0);
    for (place, node) in nodes.iter_mut().enumerate() {
        node.shape.at = point(width / 2.0, 0.0) + along * (step * (place as f64 - middle));
    }
    // The arrow back runs close to the row, with its label between it and the arrow on.
    let (near, far) = if is_upright { (12.0, widest_label + 44.0) } else { (11.0, 38.0) };
    let edge = |link: &Link| {
        let (from, to, out) = (&nodes[link.from].shape, &nodes[link.to].shape, aside * link.side);
        let points = if link.from == link.to {
            let tip = from.at + out * ((from.half.dot(aside).abs() + LOOP_REACH) / 0.75);
            curve(from, tip - along * 26.0, tip + along * 26.0, from)
        } else {
            let has_twin =
                links.iter().any(|other| (other.side, other.from, other.to) == (link.side, link.to, link.from));
            let bend = if has_twin && link.to > link.from {
                far
            } else if has_twin {
                near
            } else {
                2.0 * near
            };
            bow(from, to, bend * (to.at - from.at).normal().dot(out).signum())
        };
        let mut stem = Line::labelled(link.text.clone(), CHANCE_FONT, ruler);
        stem.label.put(points[points.len() / 2], out, if is_upright { 7.5 } else { 5.5 });
        Edge { pair: Some(link.pair), stem: Line { points, ..stem }, branches: Vec::new() }
    };
    let edges: Vec<Edge> = links.iter().map(edge).collect();
    let mut diagram = Diagram { nodes, edges, size: point(width, 0.0), weight: 0.6, ..Diagram::default() };
    for side in [-1.0, 1.0] {
        let Some(link) = links.iter().find(|link| link.side == side) else { continue };
        diagram.headings.push(heading(
            &diagram,
            clipped(&action_name(problem.model(), link.pair)),
            aside * side,
            ruler,
        ));
    }
    diagram.crop();
    Some(Diagram { caption: Some(caption(problem)), ..diagram })
}

/// An action's name, beyond the arrows on its side of the row, or above them where the row is upright.
fn heading(diagram: &Diagram, name: String, out: Point, ruler: &Ruler) -> Label {
    let mut label = Line::labelled(name, ACTION_FONT, ruler).label;
    let up_or_down = if out.y > 0.0 { 1.0 } else { -1.0 };
    let lines = diagram.edges.iter().map(|edge| &edge.stem);
    let heights = lines.flat_map(|line| line.points.iter().chain([&line.label.at])).map(|at| at.y);
    let reach = heights
        .chain(diagram.nodes.iter().map(|node| node.shape.at.y - RADIUS))
        .map(|y| y * up_or_down)
        .fold(0.0, f64::max);
    label.put(point(diagram.size.x / 2.0 + out.x * 24.0, reach * up_or_down), point(out.x, up_or_down), 8.0);
    label
}

fn caption(problem: &Problem) -> String {
    let starts = match &problem.mdp().start[..] {
        starts if starts.len() > 3 => String::new(),
        starts => {
            let names: Vec<String> =
                starts.iter().map(|start| clipped(&state_name(problem.model(), start.0))).collect();
            format!("Episodes start at {}. ", names.join(" or "))
        }
    };
    starts + "An arrow has its chance, unless that is 1, and its reward, unless that is 0."
}
