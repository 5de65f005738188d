//! A graph that has been laid out. It depends on the model and the frame, and not on any policy.

use super::geometry::{Point, Shape, point};
use crate::figure::scene::{Anchor, Colour, Font, Ruler};
use crate::panels::words::{action_name, is_numeric};
use flippoint_core::Ordered;
use flippoint_core::Problem;
use flippoint_core::model::{Model, Outcome, PairId, StateId};
use flippoint_workbench::readable::{chance, signed};

/// Positions from 0 to 100 span the frame less this margin.
const MARGIN: f64 = 28.0;
const MOST_OUTCOMES: usize = 64;
pub const NAME_SIZE: f64 = 12.0;
pub const WIDEST_NAME: f64 = 84.0;
/// A node of at least this radius has room for two lines.
const TALL: f64 = 20.0;
pub const ACTION_FONT: Font = Font::new(12.0, Colour::Text, Anchor::Middle).with_halo();
pub const CHANCE_FONT: Font = Font::new(10.0, Colour::Text, Anchor::Middle).with_halo();
/// Lines are a little finer than in a plot.
pub const WEIGHT: f64 = 0.9;

#[derive(Clone, Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Words that belong to no one edge.
    pub headings: Vec<Label>,
    /// How heavy the policies' lines are, against those of a plot.
    pub weight: f64,
    pub size: Point,
    /// How much of the frame is cut off above.
    pub top: f64,
    /// Whether the labels have room to name the policies.
    pub names_policies: bool,
    /// Whether it is only one state's neighbourhood.
    pub is_partial: bool,
    /// Says how to read it, or what is left out.
    pub caption: Option<String>,
}

#[derive(Clone)]
pub struct Node {
    /// An index into the model's names, or `None` for the end without a name.
    pub index: Option<usize>,
    /// Its name, on one line or two.
    pub lines: Vec<String>,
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

#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub font: Font,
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

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.edges.iter().flat_map(Edge::lines).map(|line| &line.label).chain(&self.headings)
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
        }
        for label in self.labels() {
            include(label.at.y, label.half.y + 3.0);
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
    /// A node at the origin that is at least `radius` wide and high, with a name no wider than `room`.
    pub fn new(model: &Model, index: Option<usize>, radius: f64, room: f64, ruler: &Ruler) -> Self {
        let name = index.map_or("end", |index| model.name(StateId::new(index)));
        let acts = index.is_some_and(|index| index < model.state_count());
        // Two lines cannot hold more, and a name may be very long.
        let name = ruler.cut(name, NAME_SIZE, 3.0 * room);
        let mut lines = if radius >= TALL { ruler.wrap(&name, NAME_SIZE, room) } else { vec![name] };
        if lines.len() > 2 {
            lines = vec![lines[0].clone(), lines[1..].join(" ")];
        }
        let lines: Vec<String> = lines.iter().map(|line| ruler.cut(line, NAME_SIZE, room)).collect();
        let margin = if lines.len() > 1 { 9.0 } else { 6.0 };
        let half = point(
            (ruler.widest(&lines, NAME_SIZE) / 2.0 + margin).max(radius),
            if acts { radius } else { radius.min(16.0) },
        );
        Self { index, lines, shape: Shape { at: Point::default(), half, radius: if acts { radius } else { 5.0 } } }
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
    /// A line that is still to be routed, with its label.
    pub fn labelled(text: String, font: Font, ruler: &Ruler) -> Self {
        let half = point(ruler.width(&text, font.breadth()), font.size) * 0.5;
        Self { points: Vec::new(), label: Label { text, font, half, ..Label::default() } }
    }
}

impl Default for Label {
    fn default() -> Self {
        let nowhere = Point::default();
        Self { text: String::new(), font: CHANCE_FONT, at: nowhere, half: nowhere, side: nowhere }
    }
}

impl Label {
    pub fn put(&mut self, beside: Point, side: Point, gap: f64) {
        let reach = self.half.grown(gap);
        (self.at, self.side) = (beside + point(side.x * reach.x, side.y * reach.y), side);
    }
}

/// The arrow into `state`, if episodes start there.
pub fn start_edge(problem: &Problem, state: StateId, ruler: &Ruler) -> Option<Edge> {
    let &(_, share) = problem.mdp().start.iter().find(|start| start.0 == state)?;
    let text = if share < 1.0 { format!("start {}", chance(problem, share)) } else { "start".into() };
    Some(Edge { stem: Line::labelled(text, CHANCE_FONT, ruler), ..Edge::default() })
}

/// An action's outcomes, the likeliest first, with those that are alike added up.
pub fn merged_outcomes(model: &Model, pair: PairId) -> Vec<Outcome> {
    let mut likeliest = model.outcomes(pair).to_vec();
    likeliest.sort_by_cached_key(|outcome| Ordered(-outcome.probability));
    let mut merged: Vec<Outcome> = Vec::new();
    for outcome in likeliest.into_iter().take(MOST_OUTCOMES) {
        match merged.iter_mut().find(|known| known.next == outcome.next && known.reward == outcome.reward) {
            Some(known) => known.probability += outcome.probability,
            None => merged.push(outcome),
        }
    }
    merged
}

/// How much an action's label may say.
#[derive(Clone, Copy)]
pub struct Wording {
    /// Whether it says that its number is a reward. After a numbered action it always does.
    pub says_reward: bool,
    /// A wider label has its action's name cut short.
    pub widest: f64,
}

/// An action's labels, and where its outcomes lead. A reward that they share is written once.
pub fn action_edge(problem: &Problem, pair: PairId, wording: Wording, ruler: &Ruler) -> (Edge, Vec<Option<usize>>) {
    let model = problem.model();
    let (all, merged) = (model.outcomes(pair), merged_outcomes(model, pair));
    let shared = all.iter().all(|outcome| outcome.reward == all[0].reward).then(|| signed(all[0].reward));
    // “a 0” would read as a name.
    let is_terse = all[0].reward == 0.0 && model.action(pair).chars().nth(2).is_none();
    let rest = match &shared {
        Some(reward) if wording.says_reward || is_numeric(model.action(pair)) || is_terse => {
            format!(", reward {reward}")
        }
        Some(reward) => format!(" {reward}"),
        None => String::new(),
    };
    let (name, room) = (action_name(model, pair), wording.widest - ruler.width(&rest, ACTION_FONT.size));
    let text = if is_numeric(model.action(pair)) && ruler.width(&name, ACTION_FONT.size) > room {
        // With no room for both nouns, the colon still keeps the two numbers apart.
        name + &rest.replace(", reward", ":")
    } else {
        ruler.cut(&name, ACTION_FONT.size, room.max(2.0 * ACTION_FONT.size)) + &rest
    };
    let branch = |&Outcome { probability, reward, .. }: &Outcome| {
        let reward = if shared.is_some() { String::new() } else { format!(": {}", signed(reward)) };
        Line::labelled(chance(problem, probability) + &reward, CHANCE_FONT, ruler)
    };
    let branches = if merged.len() > 1 { merged.iter().map(branch).collect() } else { Vec::new() };
    let targets = merged.iter().map(|outcome| outcome.next.map(|next| next.index())).collect();
    (Edge { pair: Some(pair), stem: Line::labelled(text, ACTION_FONT, ruler), branches }, targets)
}
