//! The model as a picture: a graph, or a heat map for a grid.
//!
//! Each is one string of SVG, which is replaced whole. Whatever takes the focus or the pointer lies outside it.

pub mod board;
pub mod graph;
mod markup;

use super::words::{choice, clipped};
use crate::figure::SeriesStyle;
use crate::hooks::use_size;
use crate::panels::ScreenProps;
use flippoint_core::Problem;
use flippoint_core::analysis::Judged;
use flippoint_core::model::{ByState, Policy, StateId};
use flippoint_core::scenario::Tab;
use flippoint_workbench::readable::{count, counted, short};
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use yew::prelude::*;

const NARROWEST: i32 = 260;

/// A number for each state, to shade a grid by.
#[derive(Clone, PartialEq)]
pub struct Heat {
    pub label: &'static str,
    pub values: ByState<f64>,
}

#[derive(Clone, PartialEq)]
pub struct ShownPolicy {
    pub style: SeriesStyle,
    pub name: &'static str,
    pub choices: Policy,
}

impl ShownPolicy {
    fn of(judged: &Judged, style: SeriesStyle, name: &'static str) -> Self {
        Self { style, name, choices: judged.policy.clone() }
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub problem: Rc<Problem>,
    pub policies: Vec<ShownPolicy>,
    pub heat: Option<Heat>,
    /// The states to mark as flipped, ascending.
    pub flipped: Vec<StateId>,
    pub selected: Option<StateId>,
    /// The state whose sliders are beside the picture, although the reader may not have selected it.
    pub on_sliders: Option<StateId>,
}

impl Picture {
    /// The model with the reference and its values.
    pub fn of_reference(state: &State, reference: &Judged) -> Self {
        Self {
            problem: state.problem.clone(),
            policies: vec![ShownPolicy::of(reference, SeriesStyle::Reference, "reference")],
            heat: Some(Heat {
                label: "reference value",
                values: reference.values.iter().map(|value| value.value).collect(),
            }),
            flipped: Vec::new(),
            selected: state.selected,
            on_sliders: None,
        }
    }

    /// The model with the three policies on it.
    pub fn of_step(Screen { state, step, .. }: &Screen) -> Self {
        let mut picture = Self { flipped: step.flips().collect(), ..Self::of_reference(state, step.reference()) };
        picture.policies.push(ShownPolicy::of(&step.exact, SeriesStyle::Exact, "exact greedy"));
        picture.policies.push(ShownPolicy::of(&step.noisy, SeriesStyle::Noisy, "noisy greedy"));
        picture
    }

    fn is_flipped(&self, state: StateId) -> bool {
        self.flipped.binary_search(&state).is_ok()
    }

    /// The state to show closely when there is no room for all.
    fn focus(&self) -> StateId {
        let start = self.problem.mdp().start.first().map(|start| start.0);
        self.selected.or(self.on_sliders).or(self.flipped.first().copied()).or(start).unwrap_or(StateId::new(0))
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
        for ShownPolicy { name, choices, .. } in &self.policies {
            text += &format!("; {name}: {}", choice(model, &choices[state]));
        }
        if let Some(heat) = &self.heat {
            text += &format!("; {}: {}", heat.label, short(heat.values[state]));
        }
        text
    }
}

/// The width that the page allows a picture, so that its text keeps its size on a phone.
#[hook]
pub fn use_picture_width(node: &NodeRef) -> Option<f64> {
    use_size(node).map(|(width, _)| f64::from(width.max(NARROWEST)))
}

#[derive(Properties, PartialEq)]
pub struct ModelPictureProps {
    pub picture: Picture,
    /// Whether a graph's states are buttons.
    #[prop_or(true)]
    pub is_selectable: bool,
}

/// A picture on which the reader can select a state.
#[function_component]
pub fn ModelPicture(&ModelPictureProps { ref picture, is_selectable }: &ModelPictureProps) -> Html {
    let picture = picture.clone();
    match picture.problem.scenario().world.grid() {
        Some(_) => html! { <board::BoardPicture {picture} /> },
        None => html! { <graph::GraphPicture {picture} {is_selectable} /> },
    }
}

#[function_component]
pub fn StepPicture(ScreenProps { screen }: &ScreenProps) -> Html {
    // In a course, selecting a state does nothing but bring up its sliders and its estimates.
    let state = &screen.state;
    let is_selectable = !state.is_guided() || state.shows_one_state() || state.states_on_sliders().len() > 1;
    let on_sliders = (state.tab() == Tab::Perturb && state.shows_one_state()).then(|| state.focus());
    html! { <ModelPicture picture={Picture { on_sliders, ..Picture::of_step(screen) }} {is_selectable} /> }
}
