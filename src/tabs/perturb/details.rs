//! What waits behind the disclosure.

use super::{differences, studies, tables, thresholds};
use crate::hooks::use_answer;
use crate::panels::bound::BoundCard;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Screen, State, queries};
use yew::prelude::*;

/// Which of the details the reader may see.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Offered {
    pub band: bool,
    pub bound: bool,
    pub thresholds: bool,
    pub tables: bool,
}

impl Offered {
    /// All but the tables would tell a reader with a challenge how much error it takes.
    pub fn in_state(state: &State) -> Self {
        let tells = |panel| state.shows(panel) && !state.hides_answers();
        Self {
            band: tells(Panel::Band),
            bound: tells(Panel::Bound) && !state.problem.mdp().discount.is_one(),
            thresholds: tells(Panel::Thresholds),
            tables: state.shows(Panel::Table),
        }
    }

    /// The words on the disclosure, if anything is behind it.
    pub fn label(self) -> Option<String> {
        let parts =
            [(self.band, "band"), (self.bound, "bound"), (self.thresholds, "thresholds"), (self.tables, "tables")];
        let names: Vec<&str> = parts.into_iter().filter_map(|(is_offered, name)| is_offered.then_some(name)).collect();
        (!names.is_empty()).then(|| format!("Details: {}", names.join(", ")))
    }
}

#[derive(Properties, PartialEq)]
pub struct DetailsProps {
    pub screen: Screen,
    pub shown: Offered,
}

#[function_component]
pub fn Details(&DetailsProps { ref screen, shown }: &DetailsProps) -> Html {
    let (state, step) = (&screen.state, &screen.step);
    let (band, curve) = (use_answer(state, queries::Band), state.answer(&queries::Curve));
    let floor = step.reference().start.value - step.bound().at(screen.problem().mdp().discount);
    let is_vacuous = band.value.as_deref().and_then(Option::as_ref).is_some_and(|band| band.is_vacuous(floor));
    let has_bound_card = shown.bound && screen.scenario().estimator.is_some() && (state.is_guided() || !is_vacuous);
    html! {
        <>
            <div class="columns">
                if shown.thresholds {
                    <thresholds::Thresholds state={state.clone()} />
                    if !state.is_guided() { { differences::card(screen, &curve) } }
                }
            </div>
            <div class="columns">
                if shown.tables { { studies::by_effort(screen) } }
                if has_bound_card { <BoundCard screen={screen.clone()} /> }
            </div>
            if shown.tables {
                { tables::action_values(screen) }
                <div class="columns">
                    { tables::flips(screen) }
                    if !state.hides_answers() { <tables::Dangers screen={screen.clone()} /> }
                    { tables::account(screen) }
                    { tables::state_values(screen) }
                </div>
            }
        </>
    }
}
