//! The tabs. Each has a folder of its own, and none imports another.

mod iterate;
mod model;
mod noise;
mod perturb;
mod why;

pub use perturb::WorksheetView;

use flippoint_core::scenario::Tab;
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TabProps {
    pub state: Rc<State>,
    /// Missing until the first step for this model has been taken. The controls do not wait for it.
    pub screen: Option<Screen>,
}

pub fn view(tab: Tab, state: &Rc<State>, screen: Option<Screen>) -> Html {
    let props = TabProps { state: state.clone(), screen };
    match tab {
        Tab::Perturb => html! { <perturb::PerturbTab ..props /> },
        Tab::Noise => html! { <noise::NoiseTab ..props /> },
        Tab::Why => html! { <why::WhyTab ..props /> },
        Tab::Iterate => html! { <iterate::IterateTab ..props /> },
        Tab::Model => html! { <model::ModelTab ..props /> },
    }
}
