//! How a component reaches the workbench, the dialogs and its own size.

use crate::browser::{Dispatch, SizeWatch};
use crate::dialogs::Dialog;
use crate::figure::scene::Ruler;
use flippoint_workbench::queries::Query;
use flippoint_workbench::{Answer, Event as Input, State};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[hook]
pub fn use_dispatch() -> Dispatch {
    use_context().expect("the app provides it")
}

#[hook]
pub fn use_ruler() -> Ruler {
    use_context().expect("the app provides it")
}

/// The answer to `query` in `state`. It is kept up to date for as long as the component is on the page.
#[hook]
pub fn use_answer<Q>(state: &State, query: Q) -> Answer<Q::Output>
where
    Q: Query,
{
    let dispatch = use_dispatch();
    let watcher = *use_memo((), |()| dispatch.new_watcher());
    let answer = state.answer(&query);
    use_effect_with((dispatch.clone(), query), move |(dispatch, query)| {
        dispatch.send(Input::Watch(watcher, Rc::new(query.clone())));
    });
    use_effect_with((), move |()| move || dispatch.send(Input::Unwatch(watcher)));
    answer
}

/// Opens and closes the page's one dialog.
#[derive(Clone, PartialEq)]
pub struct ShowDialog(Callback<Option<Dialog>>);

impl ShowDialog {
    pub fn new(show: Callback<Option<Dialog>>) -> Self {
        Self(show)
    }

    pub fn open(&self, dialog: Dialog) {
        self.0.emit(Some(dialog));
    }

    pub fn close(&self) {
        self.0.emit(None);
    }

    pub fn opener(&self, dialog: Dialog) -> Callback<()> {
        self.0.reform(move |()| Some(dialog.clone()))
    }

    pub fn closer(&self) -> Callback<()> {
        self.0.reform(|()| None)
    }
}

#[hook]
pub fn use_show_dialog() -> ShowDialog {
    use_context().expect("the app provides it")
}

/// The width and the height of an element, once it is on the page.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<(i32, i32)> {
    let size = use_state_eq(|| None);
    let set_size = size.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|element| {
            let measured = element.clone();
            let measure = move || set_size.set(Some((measured.client_width(), measured.client_height())));
            measure();
            // Drawing can change the size, which an observer may not do while it is reporting.
            SizeWatch::new(&element, move || drop(Timeout::new(0, measure.clone()).forget()))
        });
        move || drop(watch)
    });
    *size
}

/// Whether `event` is for a text box.
pub fn is_typing(event: &Event) -> bool {
    event.target_dyn_into::<Element>().is_some_and(|target| target.matches("textarea, [type=text]").unwrap_or(false))
}
