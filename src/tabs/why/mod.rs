//! The Why it holds tab: the theorem with the present numbers, its proof, and the cautious steps that it allows.

mod cautious;
mod misconceptions;
mod movable;
mod premise;
mod proof;
mod theorem;

use super::TabProps;
use crate::controls::Deferred;
use crate::panels::ScreenProps;
use crate::panels::bound::BoundCard;
use crate::panels::picture::Picture;
use crate::panels::picture_card::GridCard;
use crate::panels::sliders::ErrorControls;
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
    /// The error's controls, in whichever of the two comes first.
    #[prop_or_default]
    children: Html,
}

#[function_component]
pub fn WhyTab(TabProps { state, screen }: &TabProps) -> Html {
    // A scenario that comes with a cautious step is about that. Setting one later must not move its slider.
    let is_cautious_first = *use_state(|| state.scenario.cautious.is_some());
    let stage = |children| StageProps { state: state.clone(), screen: screen.clone(), children };
    let (first, second) = (stage(html! { <ErrorControls state={state.clone()} /> }), stage(Html::default()));
    let premise = screen.clone().filter(|screen| screen.shows(Panel::Table));
    let premise = premise.map(|screen| html! { <premise::PremiseTable {screen} /> });
    let (top, rest) = if is_cautious_first {
        (html! { <cautious::CautiousStep ..first /> }, html! { <><proof::Proof ..second />{ premise }</> })
    } else {
        (html! { <proof::Proof ..first /> }, html! { <>{ premise }<cautious::CautiousStep ..second /></> })
    };
    html! {
        <div class="stack">
            { top }
            if !state.view.compact {
                <Deferred hold={state.is_in_gesture} is_below=true>
                    { rest }
                    if let Some(screen) = screen.clone() { <Background {screen} /> }
                </Deferred>
            }
        </div>
    }
}

#[function_component]
fn Background(ScreenProps { screen }: &ScreenProps) -> Html {
    html! {
        <div class="columns">
            <BoundCard screen={screen.clone()} />
            <misconceptions::Misconceptions />
            <GridCard state={screen.state.clone()} picture={Picture::of_step(screen)} />
        </div>
    }
}

/// The policy π′ that the theorem is applied to.
fn new_policy(screen: &Screen) -> &Judged {
    match screen.scenario().why.policy {
        NewPolicy::Noisy => &screen.step.noisy,
        NewPolicy::Exact => &screen.step.exact,
    }
}
