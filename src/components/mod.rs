//! What is on screen. Most views are plain functions of a [`Screen`]; a component is used only to keep local state.

mod app;
mod controls;
mod dialogs;
mod header;
mod iterate;
mod model;
mod noise;
mod perturb;
mod picture;
mod verdict;
mod why;
mod words;

pub use app::App;

use crate::chart::{Chart, Ink, Shape};
use crate::jobs::Status;
use crate::state::{Panel, State};
use flippoint_core::Problem;
use flippoint_core::analysis::Step;
use flippoint_core::model::Model;
use flippoint_core::scenario::Scenario;
use std::rc::Rc;
use yew::Properties;

/// The state, with the latest step that has been computed for its model.
#[derive(Clone)]
pub struct Screen {
    pub state: Rc<State>,
    pub step: Rc<Step>,
    /// What `step` is about. On a large model it can be a slider's move behind the state.
    pub stepped: Rc<Problem>,
    pub status: Status,
}

/// Never equal, because answers arrive without any change to the state, and a view must ask for them each time.
impl PartialEq for Screen {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(Properties, PartialEq)]
pub struct ScreenProps {
    pub screen: Screen,
}

impl Screen {
    pub fn problem(&self) -> &Rc<Problem> {
        &self.state.problem
    }

    pub fn scenario(&self) -> &Scenario {
        self.state.problem.scenario()
    }

    pub fn model(&self) -> &Model {
        self.state.problem.model()
    }

    pub fn shows(&self, panel: Panel) -> bool {
        self.state.view.shows(panel)
    }

    /// Draws the reference's and the exact-greedy returns across a plot.
    pub fn add_levels(&self, chart: &mut Chart) {
        chart.add("reference", Ink::Reference, Shape::Level(self.step.reference().start.value));
        chart.add("exact greedy", Ink::Exact, Shape::Level(self.step.exact.start.value));
    }

    /// The model with the reference and its values.
    pub fn reference_picture(&self) -> picture::Picture {
        let reference = self.step.reference();
        picture::Picture {
            problem: self.problem().clone(),
            policies: vec![(Ink::Reference, "reference", reference.policy.clone())],
            heat: Some(picture::Heat {
                label: "reference value",
                values: reference.values.iter().map(|value| value.value).collect(),
            }),
            flipped: Vec::new(),
            selected: self.state.selected,
        }
    }

    /// The model with the three policies on it, or with the reference alone while the answer is concealed.
    pub fn picture(&self) -> picture::Picture {
        let (step, mut picture) = (&self.step, self.reference_picture());
        if !self.state.is_concealed() {
            picture.policies.push((Ink::Exact, "exact greedy", step.exact.policy.clone()));
            picture.policies.push((Ink::Noisy, "noisy greedy", step.noisy.policy.clone()));
            picture.flipped = step.flips().collect();
        }
        picture
    }
}
