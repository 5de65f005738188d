//! Keeps the picture and the tables from holding up the verdict.

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const PAUSE_MS: u32 = 150;
/// A card that shows no more than this has only its heading in view.
const HEADING_HEIGHT: f64 = 100.0;

#[derive(Properties, PartialEq)]
pub struct DeferredProps {
    /// Whether a drag is under way. The children then follow one frame behind if they are in view, and otherwise when
    /// the drag pauses.
    pub hold: bool,
    /// Whether the children are below the first screen, so that they can wait until that has been painted.
    #[prop_or_default]
    pub is_below: bool,
    pub children: Html,
}

/// What will bring the children up to date. Dropping it calls that off.
#[derive(Default)]
struct Waiting {
    frame: Cell<Option<AnimationFrame>>,
    timeout: Cell<Option<Timeout>>,
    is_due: Cell<bool>,
}

#[function_component]
pub fn Deferred(props: &DeferredProps) -> Html {
    let (node, redraw) = (use_node_ref(), use_force_update());
    let (shown, waiting) = (use_mut_ref(|| None::<Html>), use_memo((), |()| Waiting::default()));
    let is_first = shown.borrow().is_none();
    let is_current = waiting.is_due.take() || if is_first { !props.is_below } else { !props.hold };
    if is_current {
        shown.replace(Some(props.children.clone()));
    }
    let part = node.clone();
    use_effect(move || {
        let later = Rc::downgrade(&waiting);
        let after_frame = move |_| {
            let delay = if is_first || is_in_view(&part) { 0 } else { PAUSE_MS };
            let Some(waiting) = later.upgrade() else { return };
            waiting.timeout.set(Some(Timeout::new(delay, move || {
                if let Some(waiting) = later.upgrade() {
                    waiting.is_due.set(true);
                    redraw.force_update();
                }
            })));
        };
        waiting.frame.set((!is_current).then(|| request_animation_frame(after_frame)));
    });
    html! { <div class="stack" ref={node} aria-busy={(!is_current).to_string()}>{ shown.borrow().clone() }</div> }
}

fn is_in_view(node: &NodeRef) -> bool {
    let height = gloo::utils::window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::INFINITY);
    node.cast::<Element>().is_some_and(|part| part.get_bounding_client_rect().top() < height - HEADING_HEIGHT)
}
