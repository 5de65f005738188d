//! How large an error has to be.

use crate::app::StateProps;
use crate::controls::{Button, Card, Hint, Look, Pending};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::words::{NO_EXTREMES, goal_words};
use flippoint_core::Ordered;
use flippoint_core::analysis::Band;
use flippoint_core::scenario::Goal;
use flippoint_workbench::readable::full;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Event as Input, State, queries};
use yew::prelude::*;

#[function_component]
pub fn Thresholds(StateProps { state }: &StateProps) -> Html {
    let (answer, find) = (use_answer(state, queries::Band), use_dispatch().callback(Input::Find));
    let entry = |band: &Band, (size, goals): (String, Vec<Goal>)| {
        let meanings: Vec<&str> = goals.iter().map(|&goal| goal_words(goal).meaning).collect();
        let gravest = goals[goals.len() - 1];
        html! {
            <div>
                <dt>{ size }</dt>
                <dd>
                    { meanings.join(" ") }{ " " }
                    if band.threshold(gravest).is_some() && state.shows(Panel::Tools) {
                        <Button label="Try it" name={format!("Try it: {}", goal_words(gravest).name)} look={Look::Link}
                            onclick={find.reform(move |()| gravest)} />
                    }
                </dd>
            </div>
        }
    };
    let content = match answer.value.as_deref() {
        None => Html::default(),
        Some(None) => html! { <p>{ NO_EXTREMES }</p> },
        Some(Some(band)) => {
            html! { <dl class="thresholds">{ for grouped(state, band).into_iter().map(|group| entry(band, group)) }</dl> }
        }
    };
    html! {
        <Card title="How much error it takes">
            <Hint text="The smallest error, aimed as badly as possible, that can bring each of these about." />
            <Pending status={answer.status}>{ content }</Pending>
        </Card>
    }
}

/// Each size of error, from the smallest up, with the goals that it reaches.
fn grouped(state: &State, band: &Band) -> Vec<(String, Vec<Goal>)> {
    let mut goals = Goal::ALL;
    let threshold = |goal: Goal| band.threshold(goal).unwrap_or(f64::INFINITY);
    goals.sort_by_cached_key(|&goal| Ordered(threshold(goal)));
    let size = |goal| size(state, band, goal);
    goals.chunk_by(|&a, &b| size(a) == size(b)).map(|same| (size(same[0]), same.to_vec())).collect()
}

fn size(state: &State, band: &Band, goal: Goal) -> String {
    match band.threshold(goal) {
        Some(0.0) => "any error".into(),
        Some(threshold) => format!("beyond {}", full(&state.problem, threshold)),
        None if band.is_complete() => "never".into(),
        None => "…".into(),
    }
}
