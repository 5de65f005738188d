//! The dialogs.

mod exercise;

use super::Screen;
use crate::state::State;
use crate::store::Dialog;
use std::rc::Rc;
use yew::prelude::*;

/// `screen` is missing while there is no step to show.
pub fn view(dialog: Option<Dialog>, state: &Rc<State>, _screen: Option<&Screen>) -> Html {
    match dialog {
        Some(Dialog::Exercise) => exercise::view(state),
        _ => Html::default(),
    }
}
