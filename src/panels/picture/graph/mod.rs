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

use super::markup::Markup;
use super::{ModelPictureProps, Picture, use_picture_width};
use crate::figure::SeriesStyle;
use crate::hooks::use_dispatch;
use diagram::Node;
use flippoint_workbench::Event as Input;
use std::rc::Rc;
use yew::prelude::*;

/// The whole model if it can be drawn, and otherwise one state's neighbourhood. It is as wide as `node`, once that is
/// on the page. Without a `height` it takes as little as it can.
#[hook]
pub fn use_diagram(picture: &Picture, node: &NodeRef, height: Option<f64>) -> Option<Rc<Diagram>> {
    let (width, policy_names) = (use_picture_width(node), paint::policy_names_width(picture));
    let frame = width.map(|width| whole::Frame { width, height, policy_names });
    // This layout is slow, and depends on no policy.
    let scenario = picture.problem.scenario();
    let inputs = (scenario.world.clone(), scenario.start.clone(), scenario.positions.clone());
    let whole = use_memo((inputs, frame), |_| whole::lay_out(&picture.problem, frame?).map(Rc::new));
    (*whole).clone().or_else(|| Some(Rc::new(tree::lay_out(picture, width?))))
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
    paint::arrow(&mut svg, &[from, to], &[SeriesStyle::Text], 1.5, true);
    svg.0 += "</svg>";
    svg.view()
}

/// A graph on which pressing a state selects it.
#[function_component]
pub(super) fn GraphPicture(ModelPictureProps { picture, is_selectable }: &ModelPictureProps) -> Html {
    let (node, select) = (use_node_ref(), use_dispatch().callback(Input::Select));
    let spot = |diagram: &Diagram, node: &Node| {
        let state = node.state(picture.problem.model())?;
        let (name, is_pressed) = (AttrValue::from(picture.describe(state)), picture.selected == Some(state));
        Some(html! {
            <button type="button" class="spot" style={diagram.over(node.shape.at, node.shape.half.grown(2.0))}
                aria-label={&name} title={&name} aria-pressed={is_pressed.to_string()}
                onclick={select.reform(move |_| (!is_pressed).then_some(state))} />
        })
    };
    let drawing = use_diagram(picture, &node, None).map(|diagram| {
        let spots = diagram.nodes.iter().filter(|_| *is_selectable).filter_map(|node| spot(&diagram, node));
        draw(&diagram, picture, spots.collect())
    });
    html! { <div class="picture" ref={node}>{ drawing }</div> }
}
