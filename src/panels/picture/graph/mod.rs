//! A model as a graph, with a button over each state.

mod arrange;
mod chain;
mod diagram;
mod geometry;
mod paint;
mod route;
#[cfg(test)]
mod tests;
mod tree;
mod whole;

pub use chain::{is_chain, is_short_chain};
pub use diagram::Diagram;
pub use geometry::{Point, point};
pub use whole::is_small;

use super::keys::arrow_keys;
use super::{Drawn, Picture, use_picture_width, with_legend};
use crate::controls::{Labelled, Select};
use crate::figure::scene::Ruler;
use crate::figure::{Key, SeriesStyle};
use crate::hooks::use_ruler;
use crate::panels::words::clipped;
use diagram::Node;
use flippoint_core::model::StateId;
use std::rc::Rc;
use whole::Frame;
use yew::prelude::*;

/// The whole model if it can be drawn, and otherwise one state's neighbourhood. It is as wide as `node`, once that is
/// on the page. An editor's graph has a fixed height, and any other takes as little as it can.
#[hook]
pub fn use_diagram(picture: &Picture, node: &NodeRef, is_editor: bool) -> Option<Rc<Diagram>> {
    let (width, ruler) = (use_picture_width(node), use_ruler());
    let frame = width.map(|width| Frame::new(picture, width, is_editor, &ruler));
    // This layout is slow, and depends on no policy.
    let scenario = picture.problem.scenario();
    let inputs = (scenario.world.clone(), scenario.start.clone(), scenario.positions.clone());
    let whole = use_memo((inputs, frame), |_| lay_out_whole(picture, frame?, &ruler).map(Rc::new));
    (*whole).clone().or_else(|| Some(Rc::new(tree::lay_out(picture, width?, &ruler))))
}

fn lay_out_whole(picture: &Picture, frame: Frame, ruler: &Ruler) -> Option<Diagram> {
    let chain = if frame.height.is_none() { chain::lay_out(&picture.problem, frame.width, ruler) } else { None };
    chain.or_else(|| whole::lay_out(&picture.problem, frame, ruler))
}

fn keys(diagram: &Diagram, picture: &Picture) -> Vec<Key> {
    if diagram.names_policies { Vec::new() } else { arrow_keys(picture) }
}

/// The graph for a file.
pub fn drawn(picture: &Picture, width: f64, ruler: &Ruler) -> Drawn {
    let whole = lay_out_whole(picture, Frame::new(picture, width, false, ruler), ruler);
    let diagram = whole.unwrap_or_else(|| tree::lay_out(picture, width, ruler));
    Drawn { scene: paint::scene(&diagram, picture, ruler), keys: keys(&diagram, picture), caption: diagram.caption }
}

/// The drawing with `controls` laid over it, and its legend and caption.
pub fn draw(diagram: &Diagram, picture: &Picture, controls: Vec<Html>, ruler: &Ruler) -> Html {
    let graph = html! {
        <div class="graph">
            <div role="img" aria-label={picture.summary("A graph")}>{ paint::scene(diagram, picture, ruler).view() }</div>
            <div class="spots">{ for controls }</div>
        </div>
    };
    with_legend(graph, &keys(diagram, picture), diagram.caption.clone())
}

/// A line to lay over the drawing, for an arrow that is being drawn.
pub fn thread(diagram: &Diagram, from: Point, to: Point) -> Html {
    let mut painter = paint::Painter::new(diagram, &Ruler::default());
    painter.arrow(&[from, to], &[SeriesStyle::Text], 1.5, true);
    html! { <div class="thread">{ painter.scene.view() }</div> }
}

/// For a small model that is too tangled to draw whole, since an arrow may lead to a state and none back.
fn state_list(picture: &Picture, select: &Callback<Option<StateId>>) -> Option<Html> {
    let model = Some(picture.problem.model()).filter(|model| is_small(model))?;
    let options: Vec<String> = model.states().map(|state| clipped(model.name(state))).collect();
    let (chosen, onchoose) = (Some(picture.focus().index()), select.reform(|place| Some(StateId::new(place))));
    Some(html! {
        <div class="row views"><Labelled label="State"><Select name="State" {options} {chosen} {onchoose} /></Labelled></div>
    })
}

#[derive(Properties, PartialEq)]
pub struct GraphProps {
    pub picture: Picture,
    /// Without it, the states are not buttons.
    pub select: Option<Callback<Option<StateId>>>,
}

/// A graph on which pressing a state selects it.
#[function_component]
pub(super) fn GraphPicture(GraphProps { picture, select }: &GraphProps) -> Html {
    let (node, ruler) = (use_node_ref(), use_ruler());
    let spot = |diagram: &Diagram, node: &Node| {
        let (state, select) = (node.state(picture.problem.model())?, select.as_ref()?);
        let (name, is_pressed) = (AttrValue::from(picture.describe(state)), picture.selected == Some(state));
        Some(html! {
            <button type="button" class="spot" style={diagram.over(node.shape.at, node.shape.half.grown(2.0))}
                aria-label={&name} title={&name} aria-pressed={is_pressed.to_string()}
                onclick={select.reform(move |_| (!is_pressed).then_some(state))} />
        })
    };
    let drawing = use_diagram(picture, &node, false).map(|diagram| {
        let spots = diagram.nodes.iter().filter_map(|node| spot(&diagram, node)).collect();
        let list = select.as_ref().filter(|_| diagram.is_partial).and_then(|select| state_list(picture, select));
        html! { <>{ draw(&diagram, picture, spots, &ruler) }{ list }</> }
    });
    html! { <div ref={node}>{ drawing }</div> }
}
