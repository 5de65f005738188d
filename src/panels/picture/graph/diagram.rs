//! A graph that has been laid out. It depends on the model and the frame, and not on any policy.

use super::geometry::{Point, Shape, point};
use crate::panels::picture::markup::ems;
use flippoint_core::Problem;
use flippoint_core::model::{Model, Outcome, PairId, StateId};
use flippoint_workbench::readable::{brief, signed};

/// Positions from 0 to 100 span the frame less this margin.
const MARGIN: f64 = 28.0;
const MOST_OUTCOMES: usize = 64;

#[derive(Clone, Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub size: Point,
    /// How much of the frame is cut off above.
    pub top: f64,
    /// Whether the labels have room to name the policies.
    pub names_policies: bool,
    /// Says what is left out, if anything is.
    pub caption: Option<String>,
}

#[derive(Clone)]
pub struct Node {
    /// An index into the model's names, or `None` for the end without a name.
    pub index: Option<usize>,
    pub name: String,
    pub shape: Shape,
}

/// An action, or the arrow that marks a start.
#[derive(Clone, Default)]
pub struct Edge {
    pub pair: Option<PairId>,
    /// Leads to the next state, or to the point where the outcomes part.
    pub stem: Line,
    pub branches: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Line {
    pub points: Vec<Point>,
    pub label: Label,
}

#[derive(Clone, Default)]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub half: Point,
    /// Where the label lies from its line: −1, 0 or 1 each way.
    pub side: Point,
}

impl Diagram {
    /// Where a position from 0 to 100 lies in a frame of this size.
    pub fn place(size: Point, [x, y]: [f64; 2]) -> Point {
        let span = size.grown(-2.0 * MARGIN) * 0.01;
        point(x.clamp(0.0, 100.0) * span.x, y.clamp(0.0, 100.0) * span.y).grown(MARGIN)
    }

    /// The inverse of [`Diagram::place`].
    pub fn position(&self, at: Point) -> [f64; 2] {
        let span = self.size.grown(-2.0 * MARGIN) * 0.01;
        [(at.x - MARGIN) / span.x, (at.y - MARGIN) / span.y]
    }

    /// Cuts off the empty space above and below.
    pub fn crop(&mut self) {
        let (mut top, mut bottom) = (f64::MAX, f64::MIN);
        let mut include = |y: f64, reach: f64| (top, bottom) = (top.min(y - reach), bottom.max(y + reach));
        for node in &self.nodes {
            include(node.shape.at.y, node.shape.half.y + 5.0);
        }
        for line in self.edges.iter().flat_map(Edge::lines) {
            for at in &line.points {
                include(at.y, 7.0);
            }
            include(line.label.at.y, line.label.half.y + 2.0);
        }
        (self.top, self.size.y) = (top.floor(), (bottom - top).ceil());
    }

    /// The style that lays an element over a box of the drawing.
    pub fn over(&self, at: Point, half: Point) -> String {
        let (corner, size) = (at - half - point(0.0, self.top), half * 2.0);
        format!("left:{:.1}px;top:{:.1}px;width:{:.1}px;height:{:.1}px", corner.x, corner.y, size.x, size.y)
    }
}

impl Node {
    /// A node at the origin that is at least `radius` wide and high.
    pub fn new(model: &Model, index: Option<usize>, radius: f64) -> Self {
        let name = cut(index.map_or("end", |index| model.name(StateId::new(index))), 5.5);
        let acts = index.is_some_and(|index| index < model.state_count());
        let half = point((ems(&name) * 6.0 + 6.0).max(radius), if acts { radius } else { radius.min(16.0) });
        Self { index, name, shape: Shape { at: Point::default(), half, radius: if acts { radius } else { 5.0 } } }
    }

    /// The node's state, unless it ends the episode.
    pub fn state(&self, model: &Model) -> Option<StateId> {
        self.index.filter(|&index| index < model.state_count()).map(StateId::new)
    }
}

impl Edge {
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        std::iter::once(&self.stem).chain(&self.branches)
    }
}

impl Line {
    /// A line that is still to be routed, with a label in a font of this size.
    pub fn labelled(text: String, font: f64) -> Self {
        let half = point(ems(&text) * font / 2.0, font / 2.0);
        Self { points: Vec::new(), label: Label { text, half, ..Label::default() } }
    }
}

impl Label {
    pub fn put(&mut self, beside: Point, side: Point, gap: f64) {
        let reach = self.half.grown(gap);
        (self.at, self.side) = (beside + point(side.x * reach.x, side.y * reach.y), side);
    }
}

/// `name`, cut short if it is more than `room` ems wide.
fn cut(name: &str, room: f64) -> String {
    let end = name.char_indices().map(|(end, _)| end).find(|&end| ems(&name[..end]) > room);
    end.map_or_else(|| name.into(), |end| format!("{}…", &name[..end]))
}

/// The arrow into `state`, if episodes start there.
pub fn start_edge(problem: &Problem, state: StateId) -> Option<Edge> {
    let &(_, share) = problem.mdp().start.iter().find(|start| start.0 == state)?;
    let text = if share < 1.0 { format!("start {}", brief(share)) } else { "start".into() };
    Some(Edge { stem: Line::labelled(text, 10.0), ..Edge::default() })
}

/// An action's labels, and where its outcomes lead, the likeliest first. A reward that they share is written once.
pub fn action_edge(model: &Model, pair: PairId, says_reward: bool) -> (Edge, Vec<Option<usize>>) {
    let all = model.outcomes(pair);
    let mut likeliest = all.to_vec();
    likeliest.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let mut merged: Vec<Outcome> = Vec::new();
    for outcome in likeliest.into_iter().take(MOST_OUTCOMES) {
        match merged.iter_mut().find(|known| known.next == outcome.next && known.reward == outcome.reward) {
            Some(known) => known.probability += outcome.probability,
            None => merged.push(outcome),
        }
    }
    let shared = all.iter().all(|outcome| outcome.reward == all[0].reward);
    let with_reward =
        |text: String, reward: f64, wanted| if wanted { format!("{text} {}", signed(reward)) } else { text };
    let unit = if shared && says_reward { ", reward" } else { "" };
    let stem = Line::labelled(with_reward(cut(model.action(pair), 6.0) + unit, all[0].reward, shared), 12.0);
    let branch = |outcome: &Outcome| {
        let chance = brief(outcome.probability) + if shared { "" } else { ":" };
        Line::labelled(with_reward(chance, outcome.reward, !shared), 10.0)
    };
    let branches = if merged.len() > 1 { merged.iter().map(branch).collect() } else { Vec::new() };
    let targets = merged.iter().map(|outcome| outcome.next.map(|next| next.index())).collect();
    (Edge { pair: Some(pair), stem, branches }, targets)
}
