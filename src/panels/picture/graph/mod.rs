//! A table world as a graph, with a button over each state.

mod arrange;
mod diagram;
mod geometry;
mod paint;
mod route;
#[cfg(test)]
mod tests;
mod tree;
mod whole;

pub use diagram::Diagram;
pub use geometry::{Point, point};

use super::Picture;
use super::markup::Markup;
use diagram::Node;
use std::rc::Rc;
use yew::prelude::*;

/// The whole model if it can be drawn, and otherwise one state's neighbourhood. Without a `height` it takes as
/// little as it can.
pub fn lay_out(picture: &Picture, width: f64, height: Option<f64>) -> Rc<Diagram> {
    let frame = whole::Frame { width, height, policy_names: paint::policy_names_width(picture) };
    whole::remembered(&picture.problem, frame).unwrap_or_else(|| Rc::new(tree::lay_out(picture, width)))
}

/// The drawing with `controls` laid over it, and its legend and caption.
pub fn draw(diagram: &Diagram, picture: &Picture, controls: Vec<Html>) -> Html {
    let mut keys = Markup::default();
    if !diagram.names_policies {
        keys.policy_keys(picture);
    }
    html! {
        <div>
            <div class="graph">{ paint::svg(diagram, picture).view() }<div class="spots">{ for controls }</div></div>
            { keys.legend() }
            if let Some(caption) = &diagram.caption { <p class="hint">{ caption }</p> }
        </div>
    }
}

/// A line to lay over the drawing, for an arrow that is being drawn.
pub fn thread(diagram: &Diagram, from: Point, to: Point) -> Html {
    let mut svg = Markup(format!(r#"<svg class="thread" style="top:{}px" aria-hidden="true">"#, -diagram.top));
    paint::arrow(&mut svg, &[from, to], &[crate::figure::SeriesStyle::Text], 1.5, true);
    svg.0 += "</svg>";
    svg.view()
}

pub(super) fn view(picture: &Picture, width: f64, select: &Callback<Option<flippoint_core::model::StateId>>) -> Html {
    let diagram = lay_out(picture, width, None);
    let spot = |node: &Node| {
        let state = node.index.filter(|&index| index < picture.problem.model().state_count())?;
        let (name, pressed) = (
            AttrValue::from(picture.describe(flippoint_core::model::StateId::new(state))),
            picture.selected == Some(flippoint_core::model::StateId::new(state)),
        );
        Some(html! {
            <button type="button" class="spot" style={diagram.over(node.shape.at, node.shape.half.grown(2.0))}
                aria-label={name.clone()} title={name} aria-pressed={pressed.to_string()} onclick={select.reform(move |_| (!pressed).then(|| flippoint_core::model::StateId::new(state)))} />
        })
    };
    draw(&diagram, picture, diagram.nodes.iter().filter_map(spot).collect())
}
