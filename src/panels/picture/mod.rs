//! The model as a picture: a graph, a board of squares, or plots along a line.
//!
//! Each is one scene, which is replaced whole. Whatever takes the focus or the pointer lies outside it.

pub mod board;
mod coordinates;
pub mod graph;
mod keys;
mod line;
mod overview;
pub mod surface;
#[cfg(test)]
mod tests;
mod view;

pub use view::{ModelPicture, StepPicture, use_overview};

use super::words::{action_name, choice, clipped, state_name};
use crate::figure::scene::Scene;
use crate::figure::{Key, SeriesStyle, legend};
use crate::hooks::use_size;
use flippoint_core::Problem;
use flippoint_core::analysis::{Baseline, Judged};
use flippoint_core::model::{ByState, Policy, StateId};
use flippoint_workbench::readable::{count, counted, short};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

const NARROWEST: i32 = 260;

/// A number for each state, to shade a board by or to plot along a line.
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
    /// Says which actions are truly best, where the policies are greedy on its values.
    pub baseline: Option<Arc<Baseline>>,
    pub offers_export: bool,
    /// What is shown, where the scenario's title does not say it all.
    pub subtitle: Option<String>,
    /// Which of the policies a board without arrows shows, if not the last.
    pub written_policy: Option<usize>,
}

/// A picture for a file, with what a reader needs beside it.
pub struct Drawn {
    scene: Scene,
    keys: Vec<Key>,
    caption: Option<String>,
}

impl Picture {
    /// The model with nothing on it.
    pub fn of_model(state: &State) -> Self {
        Self {
            problem: state.problem.clone(),
            policies: Vec::new(),
            heat: None,
            flipped: Vec::new(),
            selected: state.selected,
            on_sliders: None,
            baseline: None,
            subtitle: None,
            written_policy: None,
            offers_export: state.shows(Panel::Tools) && !state.is_guided() && !state.view.compact,
        }
    }

    /// The model with the reference and its values.
    pub fn of_reference(state: &State, reference: &Judged) -> Self {
        Self {
            policies: vec![ShownPolicy::of(reference, SeriesStyle::Reference, "reference")],
            heat: Some(Heat {
                label: "reference value",
                values: reference.values.iter().map(|value| value.value).collect(),
            }),
            ..Self::of_model(state)
        }
    }

    /// The model with the three policies on it.
    pub fn of_step(Screen { state, step, .. }: &Screen) -> Self {
        let (flipped, baseline) = (step.flips().collect(), Some(step.baseline.clone()));
        let mut picture = Self { flipped, baseline, ..Self::of_reference(state, step.reference()) };
        picture.policies.push(ShownPolicy::of(&step.exact, SeriesStyle::Exact, "exact greedy"));
        picture.policies.push(ShownPolicy::of(&step.noisy, SeriesStyle::Noisy, "noisy greedy"));
        picture
    }

    fn written_policy(&self) -> Option<&ShownPolicy> {
        self.written_policy.and_then(|place| self.policies.get(place)).or(self.policies.last())
    }

    fn title(&self) -> String {
        let title = Some(&*self.problem.scenario().title).filter(|title| !title.is_empty()).unwrap_or("The model");
        self.subtitle.as_ref().map_or_else(|| title.into(), |subtitle| format!("{title}. {subtitle}"))
    }

    fn is_flipped(&self, state: StateId) -> bool {
        self.flipped.binary_search(&state).is_ok()
    }

    /// The state that the reader is working on, if any.
    fn cursor(&self) -> Option<StateId> {
        self.selected.or(self.on_sliders)
    }

    /// The state to show closely when there is no room for all.
    fn focus(&self) -> StateId {
        let start = self.problem.mdp().start.first().map(|start| start.0);
        self.cursor().or(self.flipped.first().copied()).or(start).unwrap_or(StateId::new(0))
    }

    /// One sentence, which begins with `kind`.
    fn summary(&self, kind: &str) -> String {
        let model = self.problem.model();
        let mut text = format!("{kind} of {}", counted(model.state_count(), "state"));
        if let [(start, _)] = self.problem.mdp().start[..] {
            text += &format!(", starting at {}", clipped(&state_name(model, start)));
        }
        match self.flipped[..] {
            [] => {}
            [only] => text += &format!("; the choice at {} is flipped", clipped(&state_name(model, only))),
            _ => text += &format!("; {} choices are flipped", count(self.flipped.len())),
        }
        text + "."
    }

    /// In words, all that the picture shows of one state.
    pub fn describe(&self, state: StateId) -> String {
        let model = self.problem.model();
        let mut text = format!("{}{}", state_name(model, state), if self.is_flipped(state) { ", flipped" } else { "" });
        for ShownPolicy { name, choices, .. } in &self.policies {
            text += &format!("; {name}: {}", choice(model, &choices[state]));
        }
        if let Some(baseline) = self.baseline.as_ref().filter(|baseline| baseline.best(model, state).nth(1).is_some()) {
            let tied: Vec<String> = baseline.best(model, state).map(|pair| action_name(model, pair)).collect();
            text += &format!("; tied for best: {}", tied.join(", "));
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

fn with_legend(drawing: Html, keys: &[Key], caption: Option<String>) -> Html {
    html! { <div>{ drawing }{ legend(keys) }if let Some(caption) = caption { <p class="hint">{ caption }</p> }</div> }
}
