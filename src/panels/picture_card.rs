//! A picture of the model with the sliders of the state that is selected on it.

use super::picture::{ModelPicture, Picture, use_overview};
use super::sliders::SelectedSliders;
use crate::controls::Card;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PictureProps {
    pub state: Rc<State>,
    pub picture: Picture,
}

#[function_component]
pub fn PictureWithSliders(PictureProps { state, picture }: &PictureProps) -> Html {
    html! {
        <div class="stack">
            <ModelPicture picture={picture.clone()} />
            <SelectedSliders state={state.clone()} />
        </div>
    }
}

/// A picture for the tabs that have none of their own, where the states mean little by name alone.
#[function_component]
pub fn OverviewCard(PictureProps { state, picture }: &PictureProps) -> Html {
    let overview = use_overview(&picture.problem);
    html! {
        if overview.is_telling() && state.shows(Panel::Graph) {
            <Card title="Model"><PictureWithSliders state={state.clone()} picture={picture.clone()} /></Card>
        }
    }
}

/// The model, for a step of a course on a tab that has no picture of its own.
pub fn picture_for_step(screen: Option<&Screen>) -> Html {
    html! {
        if let Some(screen) = screen.filter(|screen| screen.state.is_guided() && screen.shows(Panel::Graph)) {
            <ModelPicture picture={Picture::of_step(screen)} is_selectable=false />
        }
    }
}
