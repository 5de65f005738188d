//! The model as a picture: a graph, or a heat map for a grid.
//!
//! Each is one string of SVG, which is replaced whole. Whatever takes the focus or the pointer lies outside it.

pub mod board;
pub mod graph;
mod markup;

use super::words::{choice, clipped};
use crate::browser::SizeWatch;
use crate::chart::Ink;
use crate::state::Action;
use crate::store;
use flippoint_core::Problem;
use flippoint_core::model::{Policy, StateId};
use flippoint_core::readable::{count, counted, short};
use flippoint_core::scenario::World;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const NARROWEST: i32 = 260;

/// A number for each state, to shade a grid by.
#[derive(Clone, PartialEq)]
pub struct Heat {
    pub label: &'static str,
    pub values: Vec<f64>,
}

#[derive(Clone, PartialEq, Properties)]
pub struct Picture {
    pub problem: Rc<Problem>,
    pub policies: Vec<(Ink, &'static str, Policy)>,
    pub heat: Option<Heat>,
    /// The states to mark as flipped, ascending.
    pub flipped: Vec<StateId>,
    pub selected: Option<StateId>,
}

impl Picture {
    pub fn view(self) -> Html {
        measured(Box::new(move |width| match &*self.problem.scenario().world {
            World::Grid(grid) => board::view(&self, grid, width),
            World::Table(_) => graph::view(&self, width),
        }))
    }

    fn is_flipped(&self, state: StateId) -> bool {
        self.flipped.binary_search(&state).is_ok()
    }

    /// The state to show closely when there is no room for all.
    fn focus(&self) -> StateId {
        let start = self.problem.mdp().start.first().map(|start| start.0);
        self.selected.or(self.flipped.first().copied()).or(start).unwrap_or(flippoint_core::model::StateId::new(0))
    }

    /// One sentence, which begins with `kind`.
    fn summary(&self, kind: &str) -> String {
        let model = self.problem.model();
        let mut text = format!("{kind} of {}", counted(model.state_count(), "state"));
        if let [(start, _)] = self.problem.mdp().start[..] {
            text += &format!(", starting at {}", clipped(model.name(start)));
        }
        match self.flipped[..] {
            [] => {}
            [only] => text += &format!("; the choice at {} is flipped", clipped(model.name(only))),
            _ => text += &format!("; {} choices are flipped", count(self.flipped.len())),
        }
        text + "."
    }

    /// In words, all that the picture shows of one state.
    fn describe(&self, state: StateId) -> String {
        let model = self.problem.model();
        let mut text = format!("{}{}", model.name(state), if self.is_flipped(state) { ", flipped" } else { "" });
        for (_, name, policy) in &self.policies {
            text += &format!("; {name}: {}", choice(model, &policy[state]));
        }
        if let Some(heat) = &self.heat {
            text += &format!("; {}: {}", heat.label, short(heat.values[state.index()]));
        }
        text
    }
}

/// Selects `state`, or nothing if it was selected already.
fn choose(state: StateId) {
    let chosen = Some(state).filter(|_| store::state().selected != Some(state));
    store::apply(Action::Select(chosen));
}

/// Draws at the width that the page allows, so that text keeps its size on a phone.
pub fn measured(draw: Box<dyn Fn(f64) -> Html>) -> Html {
    html! { <Measured draw={Callback::from(draw)} /> }
}

#[derive(Properties, PartialEq)]
struct MeasuredProps {
    draw: Callback<f64, Html>,
}

#[function_component]
fn Measured(props: &MeasuredProps) -> Html {
    let (node, width) = (use_node_ref(), use_state_eq(|| 0));
    let resize = width.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|frame| {
            let measured = frame.clone();
            let measure = move || resize.set(measured.client_width().max(NARROWEST));
            measure();
            // Drawing changes the height, which an observer may not do while it is reporting.
            SizeWatch::new(&frame, Box::new(move || crate::browser::after(0, measure.clone())))
        });
        move || drop(watch)
    });
    let drawing = if *width > 0 { props.draw.emit(f64::from(*width)) } else { Html::default() };
    html! { <div class="picture" ref={node}>{ drawing }</div> }
}
