//! Keeps the picture and the tables from holding up the verdict. During a drag it follows one frame behind if it
//! is in view, and otherwise when the drag pauses.

use crate::browser::{after, after_paint, window};
use crate::components::Screen;
use std::cell::{Cell, RefCell};
use web_sys::Element;
use yew::prelude::*;

const PAUSE_MS: i32 = 150;
/// A card that shows no more than this has only its heading in view.
const HEADING_HEIGHT: f64 = 100.0;

thread_local!(static HAS_PAINTED: Cell<bool> = const { Cell::new(false) });

pub fn later(screen: &Screen, view: impl Fn(&Screen) -> Html + 'static) -> Html {
    fn boxed(screen: &Screen, view: Box<dyn Fn(&Screen) -> Html>) -> Html {
        html! { <Later screen={screen.clone()} view={Callback::from(move |screen| view(&screen))} /> }
    }
    boxed(screen, Box::new(view))
}

#[derive(Properties, PartialEq)]
struct LaterProps {
    screen: Screen,
    view: Callback<Screen, Html>,
}

#[derive(Default)]
struct Memory {
    node: NodeRef,
    shown: RefCell<Html>,
    /// Counts the drawings that were put off.
    put_off: Cell<u32>,
    due: Cell<bool>,
}

fn is_in_view(node: &NodeRef) -> bool {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::INFINITY);
    node.cast::<Element>().is_some_and(|part| part.get_bounding_client_rect().top() < height - HEADING_HEIGHT)
}

#[function_component]
fn Later(LaterProps { screen, view }: &LaterProps) -> Html {
    let (memory, redraw) = (use_memo((), |()| Memory::default()), use_force_update());
    let is_now = memory.due.take() || screen.state.gesture.is_none() && HAS_PAINTED.get();
    if is_now {
        *memory.shown.borrow_mut() = view.emit(screen.clone());
    } else {
        let (memory, turn) = (memory.clone(), memory.put_off.get() + 1);
        memory.put_off.set(turn);
        after_paint(move || {
            let at_once = !HAS_PAINTED.replace(true) || is_in_view(&memory.node);
            after(if at_once { 0 } else { PAUSE_MS }, move || {
                if at_once || memory.put_off.get() == turn {
                    memory.due.set(true);
                    redraw.force_update();
                }
            });
        });
    }
    html! { <div class="stack" ref={&memory.node} aria-busy={(!is_now).to_string()}>{ memory.shown.borrow().clone() }</div> }
}
