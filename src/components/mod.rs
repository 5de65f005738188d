//! What is on screen. Most views are plain functions of a [`Screen`]; a component is used only to keep local state.

mod app;
mod controls;
mod dialogs;
mod header;
mod model;
mod perturb;
mod picture;
mod verdict;
mod words;

pub use app::App;

use crate::chart::Ink;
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

    /// The model with the three policies on it, or with the reference alone while the answer is concealed.
    pub fn picture(&self) -> picture::Picture {
        let (step, concealed) = (&self.step, self.state.is_concealed());
        let mut policies = vec![(Ink::Reference, "reference", step.reference().policy.clone())];
        if !concealed {
            policies.push((Ink::Exact, "exact greedy", step.exact.policy.clone()));
            policies.push((Ink::Noisy, "noisy greedy", step.noisy.policy.clone()));
        }
        let (label, shaded) =
            if concealed { ("reference value", step.reference()) } else { ("true value, noisy greedy", &step.noisy) };
        picture::Picture {
            problem: self.problem().clone(),
            policies,
            heat: Some(picture::Heat { label, values: shaded.values.iter().map(|value| value.value).collect() }),
            flipped: step.flips().filter(|_| !concealed).collect(),
            selected: self.state.selected,
        }
    }
}
