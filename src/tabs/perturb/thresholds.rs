//! How large an error has to be.

use crate::app::StateProps;
use crate::controls::{Card, Hint, Pending, Statistic};
use crate::hooks::use_answer;
use crate::panels::words::{NO_EXTREMES, goal_words};
use flippoint_core::analysis::Band;
use flippoint_core::scenario::Goal;
use flippoint_workbench::queries;
use flippoint_workbench::readable::full;
use yew::prelude::*;

#[function_component]
pub fn Thresholds(StateProps { state }: &StateProps) -> Html {
    let answer = use_answer(state, queries::Band);
    let band = answer.value.as_deref();
    let entries = Goal::ALL.map(|goal| {
        let (words, value) =
            (goal_words(goal), band.and_then(Option::as_ref).map_or("…".into(), |band| size(band, goal)));
        html! { <Statistic label={words.name} {value} detail={words.meaning} /> }
    });
    html! {
        <Card title="How much error it takes">
            <Hint text="The smallest error, free in every action value and aimed as badly as possible, that can bring each of these about." />
            <Pending status={answer.status}>
                if let Some(None) = band {
                    <p>{ NO_EXTREMES }</p>
                } else {
                    <dl class="statistics thresholds">{ for entries }</dl>
                }
            </Pending>
        </Card>
    }
}

fn size(band: &Band, goal: Goal) -> String {
    match band.threshold(goal) {
        Some(0.0) => "any error".into(),
        Some(threshold) => format!("beyond {}", full(threshold)),
        None if band.is_complete() => "never".into(),
        None => "…".into(),
    }
}
