//! The tabs. Each has a folder of its own, and none imports another.

mod iterate;
mod learn;
mod model;
mod noise;
mod perturb;
mod why;

pub use perturb::WorksheetView;

use crate::panels::sliders::ErrorControls;
use crate::panels::verdict::VerdictBar;
use flippoint_core::scenario::{Panel, Tab};
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TabProps {
    pub state: Rc<State>,
    /// Missing until the first step for this model has been taken. The controls do not wait for it.
    pub screen: Option<Screen>,
}

/// The sentence at the top, which answers the tab's question.
pub fn headline(tab: Tab, screen: Screen) -> Html {
    match tab {
        // In a course's step it stands beside the plots.
        Tab::Perturb if screen.state.is_guided() => Html::default(),
        Tab::Perturb => html! { <VerdictBar {screen} /> },
        Tab::Noise => html! { <noise::Headline {screen} /> },
        Tab::Learn => html! { <learn::Headline {screen} /> },
        Tab::Why => html! { <why::Headline {screen} /> },
        Tab::Iterate => html! { <iterate::Headline {screen} /> },
        Tab::Model => model::headline(screen),
    }
}

pub fn view(tab: Tab, state: &Rc<State>, screen: Option<Screen>) -> Html {
    let props = TabProps { state: state.clone(), screen };
    match tab {
        Tab::Perturb => html! { <perturb::PerturbTab ..props /> },
        Tab::Noise => html! { <noise::NoiseTab ..props /> },
        Tab::Learn => html! { <learn::LearnTab ..props /> },
        Tab::Why => html! { <why::WhyTab ..props /> },
        Tab::Iterate => html! { <iterate::IterateTab ..props /> },
        Tab::Model => html! { <model::ModelTab ..props /> },
    }
}

/// The error's controls. With no error to scale, they are only a tool for making one.
fn error_controls(state: &Rc<State>) -> Html {
    let has_error = state.scenario.estimator.is_some() || !state.scenario.perturbation.is_empty();
    html! { if has_error || state.shows(Panel::Tools) { <ErrorControls state={state.clone()} /> } }
}
