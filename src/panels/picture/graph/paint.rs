//! A diagram and the policies on it, as SVG.

use super::diagram::{Diagram, Edge, Label, Node};
use super::geometry::Point;
use crate::figure::SeriesStyle;
use crate::panels::picture::markup::{Markup, ems, put};
use crate::panels::picture::{Picture, ShownPolicy};

const POLICY_FONT: f64 = 10.5;
/// Lines are a little finer than in a plot.
const WEIGHT: f64 = 0.9;
const LANE_GAP: f64 = 1.3;

/// A policy, as a label names it.
#[derive(Clone, Copy)]
struct Taker {
    style: SeriesStyle,
    name: &'static str,
}

impl Taker {
    fn of(&ShownPolicy { style, name, .. }: &ShownPolicy) -> Self {
        Self { style, name }
    }
}

/// How a label names the policies that take its action: briefly, if there are several.
fn policy_words(takers: &[Taker], policies: usize) -> Vec<Taker> {
    match takers.len() {
        0 | 1 => takers.to_vec(),
        2 if policies == 2 => vec![Taker { style: SeriesStyle::Muted, name: "both policies" }],
        count if count == policies => vec![Taker { style: SeriesStyle::Muted, name: "every policy" }],
        _ => takers.iter().map(|&taker| Taker { name: taker.name.trim_end_matches(" greedy"), ..taker }).collect(),
    }
}

/// The most room that [`policy_words`] needs, so that no label moves when a policy changes.
pub fn policy_names_width(picture: &Picture) -> f64 {
    let all: Vec<Taker> = picture.policies.iter().map(Taker::of).collect();
    let width = |takers: &[Taker]| policy_words(takers, all.len()).iter().map(|word| ems(word.name) + 0.7).sum::<f64>();
    let mut widest = width(&all);
    for index in 0..all.len() {
        let mut others = all.clone();
        widest = widest.max(width(&[others.remove(index)])).max(width(&others));
    }
    (widest - 0.7) * POLICY_FONT
}

/// The outline of a line, moved `offset` to its left.
fn outline(points: &[Point], offset: f64) -> String {
    let mut text = String::from("M");
    for (index, &at) in points.iter().enumerate() {
        let ahead = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
        let at = at + ahead.unit().normal() * offset;
        put!(text, "{:.1} {:.1} ", at.x, at.y);
    }
    text
}

/// One line for each of `styles`, side by side, under one arrowhead if `pointed`.
pub fn arrow(svg: &mut Markup, points: &[Point], styles: &[SeriesStyle], weight: f64, pointed: bool) {
    let breadth = styles.iter().map(|style| style.width() * weight + LANE_GAP).sum::<f64>() - LANE_GAP;
    let (tip, length) = (points[points.len() - 1], 6.5 + breadth * 0.75);
    let (mut shaft, mut head) = (points.to_vec(), String::new());
    if pointed {
        shaft.truncate(points.iter().rposition(|&at| (at - tip).length() > length).unwrap_or(0) + 1);
        let back = (shaft[shaft.len() - 1] - tip).unit();
        let (base, wing) = (tip + back * length, back.normal() * (2.8 + breadth * 0.55));
        shaft.push(base + back * -0.5);
        head = outline(&[tip, base + wing, base - wing], 0.0);
    }
    let mut offset = breadth / 2.0;
    for &style in styles {
        svg.stroke(style, weight, &outline(&shaft, offset - style.width() * weight / 2.0));
        offset -= style.width() * weight + LANE_GAP;
    }
    svg.solid(styles[styles.len() - 1], &head);
}

fn draw_label(svg: &mut Markup, label: &Label, class: &str, words: &[Taker]) {
    let anchor = match label.side.x {
        ..0.0 => "to-left",
        0.0 => "",
        _ => "to-right",
    };
    let x = label.at.x - label.side.x * label.half.x;
    // With room for two lines, the action's name is the one nearer to its edge.
    let shift = if label.half.y < 12.0 {
        0.0
    } else if label.side.y < 0.0 {
        6.5
    } else {
        -6.5
    };
    svg.text(&format!("{class} {anchor}"), x, label.at.y + shift, &label.text);
    if shift != 0.0 && !words.is_empty() {
        put!(svg.0, r#"<text class="takers {anchor}" x="{x:.1}" y="{:.1}">"#, label.at.y - shift);
        for (index, Taker { style, name }) in words.iter().enumerate() {
            let comma = if index + 1 < words.len() { ", " } else { "" };
            put!(svg.0, r#"<tspan class="{}">{name}{comma}</tspan>"#, style.class());
        }
        svg.0 += "</text>";
    }
}

fn draw_edge(lines: &mut Markup, labels: &mut Markup, edge: &Edge, picture: &Picture) {
    let Some(pair) = edge.pair else {
        arrow(lines, &edge.stem.points, &[SeriesStyle::Text], 1.0, true);
        return draw_label(labels, &edge.stem.label, "small", &[]);
    };
    let state = picture.problem.model().state_of(pair);
    let taking = picture.policies.iter().filter(|policy| policy.choices[state].takes(pair));
    let takers: Vec<Taker> = taking.map(Taker::of).collect();
    let mut styles: Vec<SeriesStyle> = takers.iter().map(|taker| taker.style).collect();
    if styles.is_empty() {
        styles.push(SeriesStyle::Muted);
    }
    let last = styles[styles.len() - 1];
    arrow(lines, &edge.stem.points, &styles, WEIGHT, edge.branches.is_empty());
    draw_label(labels, &edge.stem.label, "action", &policy_words(&takers, picture.policies.len()));
    for branch in &edge.branches {
        arrow(lines, &branch.points, &[last], (1.4 / last.width()).min(WEIGHT * 0.85), true);
        draw_label(labels, &branch.label, &format!("small {}", last.class()), &[]);
    }
    if let Some(Point { x, y }) = edge.stem.points.last().filter(|_| !edge.branches.is_empty()) {
        put!(lines.0, r#"<circle class="head {}" cx="{x:.1}" cy="{y:.1}" r="{}"/>"#, last.class(), 3 + styles.len());
    }
}

fn draw_node(svg: &mut Markup, node: &Node, picture: &Picture) {
    let (state, shape) = (node.state(picture.problem.model()), &node.shape);
    let flipped = state.is_some_and(|state| picture.is_flipped(state));
    let class = match state {
        Some(_) if flipped => "node flipped",
        Some(_) => "node",
        None => "node terminal",
    };
    let (corner, size) = (shape.at - shape.half, shape.half * 2.0);
    put!(svg.0, r#"<rect class="{class}" x="{:.1}" y="{:.1}" "#, corner.x, corner.y);
    put!(svg.0, r#"width="{:.1}" height="{:.1}" rx="{:.1}"/>"#, size.x, size.y, shape.radius);
    let worded = flipped && shape.half.y > 22.0;
    let class = if node.index.is_some() { "name" } else { "name unnamed" };
    svg.text(class, shape.at.x, shape.at.y - if worded { 5.0 } else { 0.0 }, &node.name);
    if worded {
        svg.text("tiny flip", shape.at.x, shape.at.y + 8.0, "flipped");
    } else if flipped {
        svg.path("flag", &format!("M{:.1} {:.1}l6 6-6 6-6-6z", corner.x + size.x - 3.0, corner.y - 3.0));
    }
}

pub fn svg(diagram: &Diagram, picture: &Picture) -> Markup {
    let (mut svg, mut labels) = (Markup::default(), Markup::default());
    let Point { x, y } = diagram.size;
    put!(svg.0, r#"<svg width="{x}" height="{y}" viewBox="0 {} {x} {y}" role="img" aria-label=""#, diagram.top);
    svg.escaped(&picture.summary("A graph"));
    svg.0 += "\">";
    for edge in &diagram.edges {
        draw_edge(&mut svg, &mut labels, edge, picture);
    }
    for node in &diagram.nodes {
        draw_node(&mut svg, node, picture);
    }
    put!(svg.0, "{}</svg>", labels.0);
    svg
}
