//! Editing on the graph: adding, moving and connecting states.

use super::desk::{self, Desk, Drag};
use super::{draft, focus, inspector, try_draft};
use crate::components::Screen;
use crate::components::controls::{button, div, element, paragraph};
use crate::components::picture::graph::{self, Diagram, Point, point};
use crate::components::picture::{Picture, measured};
use crate::components::words::clipped;
use crate::state::{Action, State};
use crate::store;
use flippoint_core::Problem;
use flippoint_core::scenario::Name;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const HEIGHT: f64 = 330.0;
/// A pointer that moves fewer pixels than this is clicking.
const SLOP: f64 = 5.0;
const KEY_STEP: f64 = 12.0;

/// A node of the graph, or the handle beside it from which arrows are drawn.
#[derive(Clone)]
struct Grip {
    problem: Rc<Problem>,
    diagram: Rc<Diagram>,
    node: usize,
    is_handle: bool,
}

/// Waits for the reader to choose where this action of this state leads.
pub fn begin_link(link: (Name, Name)) {
    desk::change(&|desk| desk.link = Some(link.clone()));
    focus(".sketch .spot");
}

pub fn begin_action(state: &Name) {
    begin_link((state.clone(), store::state().scenario.action_to_connect(state)));
}

fn end_link(next: Option<&str>) {
    if let Some((state, action)) = desk::now().link {
        draft(&|scenario| scenario.connect(&state, &action, next));
    }
    desk::change(&|desk| desk.link = None);
}

fn choose(name: &Name) {
    desk::change(&|desk| (desk.chosen, desk.link) = (Some(name.clone()), None));
}

fn add(terminal: bool) {
    let name = store::state().scenario.unused_state_name();
    draft(&|scenario| scenario.set_terminal(&name, terminal));
    choose(&name);
}

impl Grip {
    fn name_of(&self, node: usize) -> Option<&Name> {
        self.diagram.nodes[node]
            .index
            .map(|index| self.problem.model().name(flippoint_core::model::StateId::new(index)))
    }

    /// Moves the node, and fixes the others where they are so that they do not rearrange themselves.
    fn move_to(&self, to: Point) {
        // A neighbourhood is not laid out by positions.
        if self.diagram.caption.is_some() || self.name_of(self.node).is_none() {
            return;
        }
        _ = try_draft(Some(("move", self.node)), &|scenario| {
            let mut moved = scenario.clone();
            for (index, node) in self.diagram.nodes.iter().enumerate() {
                let at = if index == self.node { to } else { node.shape.at };
                if let Some(name) = self.name_of(index) {
                    moved = moved.set_position(name, self.diagram.position(at));
                }
            }
            Ok(moved)
        });
    }

    fn click(&self) {
        match self.name_of(self.node) {
            Some(name) if self.is_handle => begin_action(name),
            name if desk::now().link.is_some() => end_link(name.map(|name| &**name)),
            name => name.into_iter().for_each(choose),
        }
    }

    fn drop_arrow(&self, at: Point) {
        let target = self.diagram.nodes.iter().position(|node| node.shape.distance(at) < SLOP);
        if let Some((state, target)) = self.name_of(self.node).zip(target) {
            let next = self.name_of(target).map(|name| &**name);
            draft(&|scenario| scenario.connect(state, &scenario.action_to_connect(state), next));
        }
    }

    fn point(&self, event: &PointerEvent, from: Point) {
        let pointer = point(event.client_x().into(), event.client_y().into());
        let drag = match (&*event.type_(), desk::now().drag) {
            ("pointerdown", _) if event.button() == 0 => {
                _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
                Some(Drag { pressed: pointer, from, to: from, draws: self.is_handle, moved: false })
            }
            ("pointermove", Some(drag)) if event.buttons() == 1 => {
                let way = pointer - drag.pressed;
                let drag = Drag { to: drag.from + way, moved: drag.moved || way.length() > SLOP, ..drag };
                if drag.moved && !drag.draws {
                    self.move_to(drag.to);
                }
                Some(drag)
            }
            ("pointerup", Some(drag)) => {
                match (drag.moved, drag.draws) {
                    (false, _) => self.click(),
                    (true, true) => self.drop_arrow(drag.to),
                    (true, false) => store::apply(Action::EndGesture),
                }
                None
            }
            ("pointercancel", _) => None,
            _ => return,
        };
        desk::change(&|desk| desk.drag = drag);
    }

    fn press_key(&self, event: &KeyboardEvent) {
        let nudge = |x, y| self.move_to(self.diagram.nodes[self.node].shape.at + point(x, y) * KEY_STEP);
        match &*event.key() {
            "ArrowUp" => nudge(0.0, -1.0),
            "ArrowRight" => nudge(1.0, 0.0),
            "ArrowDown" => nudge(0.0, 1.0),
            "ArrowLeft" => nudge(-1.0, 0.0),
            "Delete" | "Backspace" => self.name_of(self.node).into_iter().for_each(inspector::delete),
            "Escape" => desk::change(&|desk| desk.link = None),
            _ => return,
        }
        event.prevent_default();
    }

    fn view(self, desk: &Desk) -> Html {
        let (shape, name) = (self.diagram.nodes[self.node].shape, self.name_of(self.node));
        let pressed = (!self.is_handle).then(|| (name.is_some() && name == desk.chosen.as_ref()).to_string());
        let name = name.map_or("the end", |name| name);
        let (class, label, at, half) = if self.is_handle {
            let x = (shape.at.x + shape.half.x + 12.0).min(self.diagram.size.x - 12.0);
            ("handle", format!("Connect {name}"), point(x, shape.at.y - shape.half.y - 8.0), point(12.0, 12.0))
        } else {
            ("spot", name.into(), shape.at, shape.half.grown(2.0))
        };
        let (style, label) = (self.diagram.over(at, half), AttrValue::from(label));
        let handle = Callback::from(move |event: Event| match &*event.type_() {
            "keydown" => self.press_key(event.unchecked_ref()),
            // A pointer's click is taken when it lifts, where it can be told from a drag.
            "click" if event.unchecked_ref::<MouseEvent>().detail() == 0 => self.click(),
            "click" => {}
            _ => self.point(event.unchecked_ref(), at),
        });
        let pointed = handle.reform(Event::from);
        html! {
            <button type="button" {class} {style} aria-label={&label} title={label} aria-pressed={pressed}
                onpointerdown={&pointed} onpointermove={&pointed} onpointerup={&pointed} onpointercancel={&pointed}
                onclick={handle.reform(Event::from)} onkeydown={handle.reform(Event::from)} />
        }
    }
}

fn canvas(picture: &Picture, desk: &Desk, width: f64) -> Html {
    let diagram = graph::lay_out(picture, width, Some(HEIGHT));
    let grip = |node, is_handle| {
        Grip { problem: picture.problem.clone(), diagram: diagram.clone(), node, is_handle }.view(desk)
    };
    let source =
        diagram.nodes.iter().position(|node| node.index.is_some() && node.index == picture.selected.map(usize::from));
    let thread =
        desk.drag.filter(|drag| drag.draws && drag.moved).map(|drag| graph::thread(&diagram, drag.from, drag.to));
    let nodes = (0..diagram.nodes.len()).map(|node| grip(node, false)).collect();
    let handle = source.map(|node| grip(node, true));
    graph::draw(
        &diagram,
        picture,
        vec![div("", nodes), div("", handle.into_iter().collect()), thread.unwrap_or_default()],
    )
}

fn prompt(state: &State, desk: &Desk) -> Vec<Html> {
    let Some((from, action)) = &desk.link else {
        return state.fault.iter().map(|_| paragraph("hint", "This is the last valid model.")).collect();
    };
    let leave = |finish: fn()| {
        move || {
            finish();
            focus(".handle");
        }
    };
    vec![
        paragraph("", &format!("Choose the state that {} leads to from {}.", clipped(action), clipped(from))),
        button("End the episode", "", leave(|| end_link(None))),
        button("Cancel", "quiet", leave(|| desk::change(&|desk| desk.link = None))),
    ]
}

pub fn view(state: &State, screen: Option<&Screen>, desk: &Desk) -> Html {
    let bare = || Picture {
        problem: state.problem.clone(),
        policies: Vec::new(),
        heat: None,
        flipped: Vec::new(),
        selected: None,
    };
    let selected = desk.chosen.as_ref().and_then(|name| state.problem.model().find_state(name).ok());
    let (picture, laid) = (Picture { selected, ..screen.map_or_else(bare, Screen::picture) }, desk.clone());
    let tools = vec![button("Add state", "add-state", || add(false)), button("Add terminal", "", || add(true))];
    let parts = vec![
        div("card-head", vec![element("h2", "", vec!["Graph".into()]), div("row", tools)]),
        measured(Box::new(move |width| canvas(&picture, &laid, width))),
        html! { <div class="row prompt" role="status">{ for prompt(state, desk) }</div> },
    ];
    element("section", if desk.link.is_some() { "card sketch linking" } else { "card sketch" }, parts)
}
