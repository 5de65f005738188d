//! Draws a diagram and the policies on it.

use super::diagram::{ACTION_FONT, CHANCE_FONT, Diagram, Edge, Label, NAME_SIZE, Node};
use super::geometry::{Point, point};
use crate::figure::SeriesStyle;
use crate::figure::scene::{Anchor, Colour, Font, Pen, Ruler, Scene};
use crate::panels::picture::keys::flag;
use crate::panels::picture::{Picture, ShownPolicy};

const POLICY_SIZE: f64 = 10.5;
const WORD_GAP: f64 = 3.5;
const LANE_GAP: f64 = 1.3;

/// A policy, as a label names it.
#[derive(Clone)]
struct Taker {
    style: SeriesStyle,
    name: String,
}

impl Taker {
    fn of(&ShownPolicy { style, name, .. }: &ShownPolicy) -> Self {
        Self { style, name: name.into() }
    }
}

/// How a label names the policies that take its action, in at most two words with their colours.
fn policy_words(takers: &[Taker], policies: usize) -> Vec<Taker> {
    let all = |name: &str| vec![Taker { style: SeriesStyle::Muted, name: name.into() }];
    let brief = |taker: &Taker, comma| Taker { name: taker.name.replace(" greedy", "") + comma, style: taker.style };
    match takers {
        [] | [_] => takers.to_vec(),
        [_, _] if policies == 2 => all("both policies"),
        [first, second] => vec![brief(first, ","), brief(second, "")],
        _ => all("every policy"),
    }
}

fn words_width(words: &[Taker], ruler: &Ruler) -> f64 {
    words.iter().map(|word| ruler.width(&word.name, POLICY_SIZE) + WORD_GAP).sum::<f64>() - WORD_GAP
}

/// The most room that [`policy_words`] needs, so that no label moves when a policy changes.
pub fn policy_names_width(picture: &Picture, ruler: &Ruler) -> f64 {
    let all: Vec<Taker> = picture.policies.iter().map(Taker::of).collect();
    let width = |takers: &[Taker]| words_width(&policy_words(takers, all.len()), ruler);
    let mut widest = width(&all);
    for index in 0..all.len() {
        let mut others = all.clone();
        widest = widest.max(width(&[others.remove(index)])).max(width(&others));
    }
    widest
}

/// A scene in the diagram's own coordinates, of which the top may be cut off.
pub struct Painter {
    pub scene: Scene,
    top: f64,
}

pub fn scene(diagram: &Diagram, picture: &Picture, ruler: &Ruler) -> Scene {
    let (mut lines, mut labels) = (Painter::new(diagram, ruler), Painter::new(diagram, ruler));
    for edge in &diagram.edges {
        lines.edge(&mut labels, edge, diagram.weight, picture);
    }
    for node in &diagram.nodes {
        lines.node(node, picture);
    }
    for heading in &diagram.headings {
        labels.label(heading, ACTION_FONT, &[]);
    }
    lines.scene.paste(&labels.scene, (0.0, 0.0));
    lines.scene
}

impl Painter {
    pub fn new(diagram: &Diagram, ruler: &Ruler) -> Self {
        Self { scene: Scene::new((diagram.size.x, diagram.size.y), ruler), top: diagram.top }
    }

    fn pixel(&self, at: Point) -> (f64, f64) {
        (at.x, at.y - self.top)
    }

    /// A line's pixels, moved `offset` to its left.
    fn pixels(&self, points: &[Point], offset: f64) -> Vec<(f64, f64)> {
        let moved = |(index, &at): (usize, &Point)| {
            let ahead = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            self.pixel(at + ahead.unit().normal() * offset)
        };
        points.iter().enumerate().map(moved).collect()
    }

    /// One line for each of `styles`, side by side, under one arrowhead if `pointed`.
    pub fn arrow(&mut self, points: &[Point], styles: &[SeriesStyle], weight: f64, pointed: bool) {
        let pens: Vec<Pen> = styles.iter().map(|style| style.pen().for_picture(weight)).collect();
        let gap = LANE_GAP * weight.min(1.0);
        let breadth = pens.iter().map(|pen| pen.width + gap).sum::<f64>() - gap;
        let (tip, length) = (points[points.len() - 1], 6.5 + breadth * 0.75);
        let (mut shaft, mut head) = (points.to_vec(), Vec::new());
        if pointed {
            shaft.truncate(points.iter().rposition(|&at| (at - tip).length() > length).unwrap_or(0) + 1);
            let back = (shaft[shaft.len() - 1] - tip).unit();
            let (base, wing) = (tip + back * length, back.normal() * (2.8 + breadth * 0.55));
            shaft.push(base + back * -0.5);
            head = self.pixels(&[tip, base + wing, base - wing], 0.0);
        }
        let mut offset = breadth / 2.0;
        for &pen in &pens {
            self.scene.line(&self.pixels(&shaft, offset - pen.width / 2.0), pen);
            offset -= pen.width + gap;
        }
        self.scene.area(&head, pens[pens.len() - 1].paint);
    }

    fn label(&mut self, label: &Label, font: Font, words: &[Taker]) {
        let anchor = match label.side.x {
            ..0.0 => Anchor::End,
            0.0 => Anchor::Middle,
            _ => Anchor::Start,
        };
        let (x, y) = self.pixel(label.at - point(label.side.x * label.half.x, 0.0));
        // With room for two lines, the action's name is the one nearer to its edge.
        let shift = match label.side.y {
            _ if label.half.y < 12.0 => 0.0,
            ..0.0 => 6.5,
            _ => -6.5,
        };
        if !label.text.is_empty() {
            self.scene.text(&label.text, (x, y + shift), Font { anchor, ..font });
        }
        let font = |word: &Taker, anchor| Font::new(POLICY_SIZE, word.style.colour(), anchor).with_halo();
        match words {
            _ if shift == 0.0 => {}
            [only] => self.scene.text(&only.name, (x, y - shift), font(only, anchor)),
            [first, second] => {
                // They meet at the comma, so the gap is right in a font of any width.
                let ruler = &self.scene.ruler;
                let left = x - words_width(words, ruler) * (1.0 - label.side.x) / 2.0;
                let comma = left + ruler.width(&first.name, POLICY_SIZE);
                self.scene.text(&first.name, (comma, y - shift), font(first, Anchor::End));
                self.scene.text(&second.name, (comma + WORD_GAP, y - shift), font(second, Anchor::Start));
            }
            _ => {}
        }
    }

    fn edge(&mut self, labels: &mut Self, edge: &Edge, weight: f64, picture: &Picture) {
        let Some(pair) = edge.pair else {
            self.arrow(&edge.stem.points, &[SeriesStyle::Text], 1.0, true);
            return labels.label(&edge.stem.label, CHANCE_FONT, &[]);
        };
        let state = picture.problem.model().state_of(pair);
        let taking = picture.policies.iter().filter(|policy| policy.choices[state].takes(pair));
        let takers: Vec<Taker> = taking.map(Taker::of).collect();
        let mut styles: Vec<SeriesStyle> = takers.iter().map(|taker| taker.style).collect();
        if styles.is_empty() {
            styles.push(SeriesStyle::Rival);
        }
        let last = styles[styles.len() - 1];
        self.arrow(&edge.stem.points, &styles, weight, edge.branches.is_empty());
        labels.label(&edge.stem.label, edge.stem.label.font, &policy_words(&takers, picture.policies.len()));
        for branch in &edge.branches {
            self.arrow(&branch.points, &[last], (1.4 / last.pen().width).min(weight * 0.85), true);
            labels.label(&branch.label, Font { colour: last.colour().for_text(), ..CHANCE_FONT }, &[]);
        }
        if let Some(&fork) = edge.stem.points.last().filter(|_| !edge.branches.is_empty()) {
            self.scene.dot(self.pixel(fork), 3.0 + styles.len() as f64, last.colour().opaque());
        }
    }

    fn node(&mut self, node: &Node, picture: &Picture) {
        let (state, shape) = (node.state(picture.problem.model()), &node.shape);
        let is_flipped = state.is_some_and(|state| picture.is_flipped(state));
        let (ground, pen) = match state {
            Some(_) if is_flipped => (Colour::Flip.at(0.12), Pen::solid(Colour::Flip, 2.0)),
            Some(_) => (Colour::Paper.opaque(), Pen::solid(Colour::Text, 1.6)),
            None => (Colour::Wash.opaque(), Pen::solid(Colour::Muted, 1.0)),
        };
        let (outline, (x, y)) = (self.pixels(&shape.outline(), 0.0), self.pixel(shape.at));
        if is_flipped {
            self.scene.area(&outline, Colour::Paper.opaque());
        }
        self.scene.area(&outline, ground);
        self.scene.outline(&outline, pen);
        let is_worded = is_flipped && shape.half.y > 22.0 && node.lines.len() == 1;
        let colour = if node.index.is_some() { Colour::Text } else { Colour::Muted };
        let first = y - if is_worded { 5.0 } else { 6.5 * (node.lines.len() - 1) as f64 };
        for (index, line) in node.lines.iter().enumerate() {
            self.scene.text(line, (x, first + 13.0 * index as f64), Font::new(NAME_SIZE, colour, Anchor::Middle));
        }
        if is_worded {
            self.scene.text("flipped", (x, y + 8.0), Font::new(9.0, Colour::Flip, Anchor::Middle).bold());
        } else if is_flipped {
            flag(&mut self.scene, (x + shape.half.x - 3.0, y - shape.half.y + 3.0), 6.0);
        }
    }
}
