//! What the model is, with the verdict in short as the editor's feedback.

use crate::panels::headline::{TabHeadline, returns};
use crate::panels::verdict;
use flippoint_workbench::Screen;
use flippoint_workbench::readable::counted;
use yew::prelude::*;

pub fn headline(screen: Screen) -> Html {
    let (model, step) = (screen.model(), screen.step.clone());
    let (states, actions) = (counted(model.state_count(), "state"), counted(model.pair_count(), "action"));
    let size = format!("{states} and {actions} in all, at discount {}", screen.scenario().gamma);
    let answer = match screen.state.fault {
        None => format!("The model is valid, with {size}."),
        Some(_) => format!("The model is half-finished. The last valid one has {size}."),
    };
    let verdict = verdict::headline(&screen);
    let detail = format!("Verdict: {}", verdict.words);
    html! { <TabHeadline {screen} tone={verdict.tone} {answer} {detail}>{ returns(&step) }</TabHeadline> }
}
