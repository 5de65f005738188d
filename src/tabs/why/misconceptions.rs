//! What the theorem is often taken to say, and does not.

use crate::controls::Card;
use yew::prelude::*;

const BELIEFS_AND_TRUTHS: [(&str, &str); 4] = [
    (
        "Only near-ties are dangerous.",
        "Harm is visits times lost advantage. A tie can be harmless, and the widest gap can do all the damage.",
    ),
    (
        "Making better actions likelier is enough.",
        "With Q = (3, 2, 0), going from (0, 1, 0) to (½, 0, ½) loses. The average advantage must be at least 0.",
    ),
    (
        "Ties are harmless.",
        "Only “no worse” survives, and only for γ < 1. The tie rule can still decide whether anything is gained.",
    ),
    ("An unchanged policy is optimal.", "Only on exact values. On estimates it can be stuck anywhere."),
];

#[function_component]
pub fn Misconceptions() -> Html {
    html! {
        <Card title="Common misconceptions">
            for (belief, truth) in BELIEFS_AND_TRUTHS { <p><b>{ format!("“{belief}” ") }</b>{ truth }</p> }
        </Card>
    }
}
