//! The Why it holds tab: the theorem with the present numbers, its proof, and the cautious steps that it allows.

mod cautious;
mod headline;
mod misconceptions;
mod movable;
mod premise;
mod proof;
mod theorem;

pub use headline::Headline;

use super::{TabProps, error_controls};
use crate::panels::ScreenProps;
use crate::panels::bound::BoundCard;
use crate::panels::more::More;
use crate::panels::picture::Picture;
use crate::panels::picture_card::OverviewCard;
use flippoint_core::analysis::Judged;
use flippoint_core::scenario::NewPolicy;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Screen, State};
use std::rc::Rc;
use yew::prelude::*;

/// The proof and the cautious step each have a card of controls beside a plot.
#[derive(Properties, PartialEq)]
pub struct StageProps {
    state: Rc<State>,
    screen: Option<Screen>,
    /// The error's controls, in the first of the two that they affect.
    #[prop_or_default]
    children: Html,
}

#[function_component]
pub fn WhyTab(TabProps { state, screen }: &TabProps) -> Html {
    let is_cautious_first = use_cautious_first(state);
    let stage = |children| StageProps { state: state.clone(), screen: screen.clone(), children };
    let (with_error, without) = (stage(error_controls(state)), stage(Html::default()));
    // The proof for exact greedy does not depend on the error.
    let is_error_first = is_cautious_first || state.scenario.why.policy() == NewPolicy::Noisy;
    let (first, second) = if is_error_first { (with_error, without) } else { (without, with_error) };
    let premise = screen.clone().filter(|screen| screen.shows(Panel::Table));
    let premise = premise.map(|screen| html! { <premise::PremiseTable {screen} /> });
    let (top, rest) = if is_cautious_first {
        (html! { <cautious::CautiousStep ..first /> }, html! { <><proof::Proof ..second />{ premise }</> })
    } else {
        (html! { <proof::Proof ..first /> }, html! { <>{ premise }<cautious::CautiousStep ..second /></> })
    };
    let label =
        if is_cautious_first { "Details: proof, states, bound" } else { "Details: states, cautious steps, bound" };
    html! {
        <div class="stack">
            { top }
            <More state={state.clone()} {label}>
                { rest }
                if let Some(screen) = screen.clone() { <Background {screen} /> }
            </More>
        </div>
    }
}

/// A scenario that comes with a cautious step is about that. Setting one later must not move its slider.
#[hook]
fn use_cautious_first(state: &State) -> bool {
    *use_memo(state.opening, |_| state.scenario.cautious.is_some())
}

#[function_component]
fn Background(ScreenProps { screen }: &ScreenProps) -> Html {
    html! {
        <div class="columns">
            <BoundCard screen={screen.clone()} />
            <misconceptions::Misconceptions />
            <OverviewCard state={screen.state.clone()} picture={Picture::of_step(screen)} />
        </div>
    }
}

/// The policy π′ that the theorem is applied to.
fn new_policy(screen: &Screen) -> &Judged {
    match screen.scenario().why.policy() {
        NewPolicy::Noisy => &screen.step.noisy,
        NewPolicy::Exact => &screen.step.exact,
    }
}
