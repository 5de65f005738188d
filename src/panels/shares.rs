//! How often each state flips.

use crate::controls::TableCard;
use crate::data_table::{Cell, DataTable};
use flippoint_core::Ordered;
use flippoint_core::model::{ByState, StateId};
use flippoint_workbench::{State, Status};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct SharesCardProps {
    pub state: Rc<State>,
    pub title: &'static str,
    /// The heading of the column of shares.
    pub heading: &'static str,
    pub hint: &'static str,
    pub shares: ByState<f64>,
    pub status: Status,
}

/// The states with a share above 0, the largest first.
#[function_component]
pub fn SharesCard(props: &SharesCardProps) -> Html {
    let mut rows: Vec<(StateId, f64)> = props
        .shares
        .iter_enumerated()
        .map(|(state, &share)| (state, share))
        .filter(|&(_, share)| share > 0.0)
        .collect();
    rows.sort_by_cached_key(|row| Ordered(-row.1));
    let (hint, state) = (if rows.is_empty() { "No state flips." } else { props.hint }, props.state.clone());
    let table = DataTable::new(props.title, &["State", props.heading], rows.len(), move |row| {
        vec![Cell::state(state.model(), rows[row].0), Cell::Share(rows[row].1)]
    });
    html! { <TableCard {table} {hint} status={props.status} /> }
}
