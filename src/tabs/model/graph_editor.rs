//! Editing on the graph: adding, moving and connecting states.

use super::controls::{focus_soon, send_and_focus};
use super::grip::{Gesture, Grip, SLOP};
use super::state_finder::StateFinder;
use crate::app::StateProps;
use crate::browser::Dispatch;
use crate::controls::{Button, Hint, Look};
use crate::hooks::{use_dispatch, use_ruler};
use crate::panels::picture::Picture;
use crate::panels::picture::graph::{self, Diagram, Point, point};
use crate::panels::words::clipped;
use crate::tabs::TabProps;
use flippoint_core::model::StateId;
use flippoint_core::scenario::Name;
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::editor::{Arrow, EditorEvent};
use flippoint_workbench::{Edit, Event as Input, State};
use std::rc::Rc;
use yew::prelude::*;

const KEY_STEP: f64 = 12.0;
/// Where the focus goes when the reader is to choose a next state: to its name, if not all are drawn.
pub const FIRST_SPOT: &str = ".sketch :is(.state-finder input, .spot)";

#[function_component]
pub fn GraphEditor(TabProps { state, screen }: &TabProps) -> Html {
    let (node, dispatch, thread_end) = (use_node_ref(), use_dispatch(), use_state_eq(|| None::<Point>));
    let ruler = use_ruler();
    let selected = state.editor.chosen.as_ref().and_then(|name| state.model().find_state(name).ok());
    let picture = Picture { selected, ..screen.as_ref().map_or_else(|| Picture::of_model(state), Picture::of_step) };
    let diagram = graph::use_diagram(&picture, &node, true);
    let is_partial = diagram.as_ref().is_some_and(|diagram| diagram.is_partial);
    let drawing = diagram.map(|diagram| {
        let canvas = Canvas { dispatch: dispatch.clone(), state: state.clone(), diagram };
        let spots = (0..canvas.diagram.nodes.len()).map(|node| canvas.spot(node));
        let controls = vec![html! { <div>{ for spots }</div> }, html! { <div>{ canvas.handle(&thread_end) }</div> }];
        graph::draw(&canvas.diagram, &picture, controls, &ruler)
    });
    let add = |is_terminal| dispatch.callback(move |()| Input::Editor(EditorEvent::AddState { is_terminal }));
    // A move with the arrow keys has no release to end it.
    let onfocusout = dispatch.callback(|_| Input::EndGesture);
    html! {
        <section class={classes!("card", "sketch", state.editor.arrow.is_some().then_some("linking"))}>
            <div class="card-head">
                <h2>{ "Graph" }</h2>
                <div class="row">
                    <Button label="Add state" class="add-state" onclick={add(false)} />
                    <Button label="Add terminal" onclick={add(true)} />
                </div>
            </div>
            if is_partial { <StateFinder state={state.clone()} /> }
            <div class="picture" ref={node} {onfocusout}>{ drawing }</div>
            <Prompt state={state.clone()} />
        </section>
    }
}

#[function_component]
fn Prompt(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let finish = |event| send_and_focus(&dispatch, event, ".handle");
    html! {
        <div class="row prompt" role="status">
            if let Some(Arrow { state, action }) = &state.editor.arrow {
                <p>{ format!("Choose the state that {} leads to from {}.", clipped(action), clipped(state)) }</p>
                <Button label="End the episode" onclick={finish(EditorEvent::EndArrow(None))} />
                <Button label="Cancel" look={Look::Quiet} onclick={finish(EditorEvent::CancelArrow)} />
            } else if state.fault.is_some() {
                <Hint text="This is the last valid model." />
            }
        </div>
    }
}

/// The graph as it is drawn. It turns gestures on its nodes into events.
#[derive(Clone)]
struct Canvas {
    dispatch: Dispatch,
    state: Rc<State>,
    diagram: Rc<Diagram>,
}

impl Canvas {
    /// `None` for the end of the episode.
    fn name(&self, node: usize) -> Option<Name> {
        self.diagram.nodes[node].index.map(|index| self.state.model().name(StateId::new(index)).clone())
    }

    fn send(&self, event: EditorEvent) {
        self.dispatch.send(Input::Editor(event));
    }

    fn spot(&self, node: usize) -> Html {
        let (canvas, name) = (self.clone(), self.name(node));
        let ongesture = move |gesture| match gesture {
            Gesture::Click => canvas.click(node),
            Gesture::Drag(to) => canvas.move_to(node, to),
            Gesture::Drop(_) => canvas.dispatch.send(Input::EndGesture),
            Gesture::Key(event) => canvas.press_key(node, &event),
        };
        let shape = self.diagram.nodes[node].shape;
        html! {
            <Grip key={node} class="spot" label={name.as_deref().unwrap_or("the end").to_owned()} at={shape.at}
                style={self.diagram.over(shape.at, shape.half.grown(2.0))}
                is_pressed={name.is_some() && name == self.state.editor.chosen} {ongesture} />
        }
    }

    /// The + beside the chosen state, and the thread that is being drawn from it.
    fn handle(&self, thread_end: &UseStateHandle<Option<Point>>) -> Option<Html> {
        let name = self.state.editor.chosen.clone().filter(|name| self.state.model().find_state(name).is_ok())?;
        let node = (0..self.diagram.nodes.len()).find(|&node| self.name(node).as_ref() == Some(&name))?;
        let shape = self.diagram.nodes[node].shape;
        let x = (shape.at.x + shape.half.x + 12.0).min(self.diagram.size.x - 12.0);
        let (at, label) = (point(x, shape.at.y - shape.half.y - 8.0), format!("Connect {name}"));
        let (canvas, set_thread_end) = (self.clone(), thread_end.setter());
        let ongesture = move |gesture| match gesture {
            Gesture::Click => {
                canvas.send(EditorEvent::BeginAction(name.clone()));
                focus_soon(FIRST_SPOT);
            }
            Gesture::Drag(to) => set_thread_end.set(Some(to)),
            Gesture::Drop(to) => {
                set_thread_end.set(None);
                if let Some(target) = to.and_then(|to| canvas.node_at(to)) {
                    canvas.send(EditorEvent::BeginAction(name.clone()));
                    canvas.send(EditorEvent::EndArrow(canvas.name(target)));
                }
            }
            Gesture::Key(event) => canvas.press_key(node, &event),
        };
        Some(html! {
            <>
                <Grip class="handle" {label} {at} style={self.diagram.over(at, point(12.0, 12.0))} {ongesture} />
                // An `if` keeps its place when empty. Were the grip's place to change, it would be rebuilt in mid-drag.
                if let Some(end) = **thread_end { { graph::thread(&self.diagram, at, end) } }
            </>
        })
    }

    fn node_at(&self, place: Point) -> Option<usize> {
        self.diagram.nodes.iter().position(|node| node.shape.distance(place) < SLOP)
    }

    fn click(&self, node: usize) {
        match self.name(node) {
            next if self.state.editor.arrow.is_some() => self.send(EditorEvent::EndArrow(next)),
            Some(name) => self.send(EditorEvent::Choose(Some(name))),
            None => {}
        }
    }

    /// Moves the node, and fixes the others where they are so that they do not rearrange themselves.
    fn move_to(&self, moved: usize, to: Point) {
        // A neighbourhood is not laid out by positions.
        if self.diagram.is_partial || self.name(moved).is_none() {
            return;
        }
        let positions = self.diagram.nodes.iter().enumerate().filter_map(|(index, node)| {
            Some((self.name(index)?, self.diagram.position(if index == moved { to } else { node.shape.at })))
        });
        self.dispatch.send(Input::Adjust(Edit::Model(ModelEdit::Arrange(positions.collect()))));
    }

    fn press_key(&self, node: usize, event: &KeyboardEvent) {
        let nudge = |x, y| self.move_to(node, self.diagram.nodes[node].shape.at + point(x, y) * KEY_STEP);
        match (&*event.key(), self.name(node)) {
            ("ArrowUp", _) => nudge(0.0, -1.0),
            ("ArrowRight", _) => nudge(1.0, 0.0),
            ("ArrowDown", _) => nudge(0.0, 1.0),
            ("ArrowLeft", _) => nudge(-1.0, 0.0),
            ("Delete" | "Backspace", Some(name)) => {
                self.dispatch.send(Input::Edit(Edit::Model(ModelEdit::DeleteState(name))));
                focus_soon(".add-state");
            }
            ("Escape", _) => self.send(EditorEvent::CancelArrow),
            _ => return,
        }
        event.prevent_default();
    }
}
