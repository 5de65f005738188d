//! The premise and the conclusion, checked state by state.

use super::new_policy;
use crate::controls::TableCard;
use crate::data_table::{Cell, DataTable};
use crate::figure::SeriesStyle;
use crate::panels::ScreenProps;
use crate::panels::words::{choice, verdict_cell};
use yew::prelude::*;

#[function_component]
pub fn PremiseTable(ScreenProps { screen }: &ScreenProps) -> Html {
    let (premise, shown) = (screen.step.premise(new_policy(screen)), screen.clone());
    let head = ["State", "New choice", "Its Q", "Reference V", "Advantage", "Premise", "New V", "Outcome"];
    let table = DataTable::new("The premise, state by state", &head, premise.states.len(), move |row| {
        let state = premise.by_advantage[row];
        let numbers = premise.states[state];
        let (style, mark, words) =
            if numbers.holds() { (SeriesStyle::Better, '✓', "holds") } else { (SeriesStyle::Worse, '✗', "broken") };
        vec![
            Cell::state(shown.model(), state),
            Cell::Text(choice(shown.model(), &new_policy(&shown).policy[state])),
            Cell::figure(shown.problem(), numbers.mean_q.clean()),
            Cell::figure(shown.problem(), numbers.reference_value.value),
            Cell::Signed(numbers.advantage),
            Cell::Marked { style, mark, words },
            Cell::figure(shown.problem(), numbers.new_value.value),
            verdict_cell(numbers.outcome, shown.scenario()),
        ]
    });
    let hint = "Exact greedy always meets the premise, since the largest Q is at least their average under π. \
        The lowest advantage comes first.";
    html! { <TableCard {table} {hint} status={screen.status} page_length=8 /> }
}
