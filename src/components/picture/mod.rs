//! The model as a picture: a graph, or a heat map for a grid.

use crate::chart::Ink;
use flippoint_core::Problem;
use flippoint_core::model::Policy;
use std::rc::Rc;
use yew::prelude::*;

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
    pub flipped: Vec<usize>,
    pub selected: Option<usize>,
}

impl Picture {
    pub fn view(self) -> Html {
        html! { <div class="picture" /> }
    }
}
