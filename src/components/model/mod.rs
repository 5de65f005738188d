//! The Model tab.

use super::Screen;
use crate::state::State;
use std::rc::Rc;
use yew::prelude::*;

/// `screen` is missing while a large model's first step is being computed.
pub fn view(_state: &Rc<State>, _screen: Option<&Screen>) -> Html {
    Html::default()
}
