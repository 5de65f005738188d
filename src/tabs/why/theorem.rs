//! The theorem, with one state's numbers beside it.

use super::new_policy;
use crate::panels::words::state_name;
use crate::tabs::TabProps;
use flippoint_core::{Rounded, Verdict};
use flippoint_workbench::readable::{digits_to_tell_apart, with_digits};
use yew::prelude::*;

/// The last column, which waits for the step.
#[derive(Default)]
struct Example {
    place: Html,
    premise: Html,
    conclusion: Html,
}

#[function_component]
pub fn Theorem(TabProps { state, screen }: &TabProps) -> Html {
    let premise = screen.as_ref().map(|screen| screen.step.premise(new_policy(screen)));
    let example = premise.as_ref().map_or_else(Example::default, |premise| {
        let id = state.selected.unwrap_or(premise.telling_state());
        let numbers = premise.states[id];
        Example {
            place: html! { <>{ "at " }<b>{ state_name(state.model(), id) }</b></> },
            premise: comparison(numbers.mean_q, numbers.comparison(), numbers.reference_value),
            conclusion: comparison(numbers.new_value, numbers.outcome, numbers.reference_value),
        }
    });
    html! {
        <div class="theorem">
            <span />
            <span>{ "for every state s" }</span>
            <span>{ example.place }</span>

            <span>{ "If" }</span>
            <span><math>{ mean_q() }<mo>{ "≥" }</mo>{ value_under("π") }</math></span>
            <span>{ example.premise }</span>

            <span>{ "then" }</span>
            <span><math>{ value_under("π′") }<mo>{ "≥" }</mo>{ value_under("π") }</math></span>
            <span>{ example.conclusion }</span>
        </div>
    }
}

fn comparison(left: Rounded, verdict: Verdict, right: Rounded) -> Html {
    let sign = match verdict {
        Verdict::Worse => "<",
        Verdict::Equal => "=",
        Verdict::Better => ">",
        Verdict::Undefined => "≠",
        Verdict::TooClose => "≈",
    };
    let sides = [left.clean(), right.clean()];
    let digits = digits_to_tell_apart(&sides);
    let [left, right] = sides.map(|side| with_digits(side, digits));
    html! { <math><mn>{ left }</mn><mo>{ sign }</mo><mn>{ right }</mn></math> }
}

/// ∑ₐ π′(a|s) Q^π(s, a)
fn mean_q() -> Html {
    let (action, state) = (html! { <mi>{ "a" }</mi> }, html! { <mi>{ "s" }</mi> });
    let given = html! { <mo lspace="0" rspace="0" stretchy="false">{ "|" }</mo> };
    html! {
        <>
            <munder><mo>{ "∑" }</mo>{ action.clone() }</munder>
            <mi>{ "π′" }</mi>{ bracketed(html! { <>{ action.clone() }{ given }{ state.clone() }</> }) }
            <mspace width=".15em" />
            <msup><mi>{ "Q" }</mi><mi>{ "π" }</mi></msup>
            { bracketed(html! { <>{ state }<mo>{ "," }</mo>{ action }</> }) }
        </>
    }
}

/// V^policy(s)
fn value_under(policy: &'static str) -> Html {
    html! { <><msup><mi>{ "V" }</mi><mi>{ policy }</mi></msup>{ bracketed(html! { <mi>{ "s" }</mi> }) }</> }
}

fn bracketed(inside: Html) -> Html {
    html! { <><mo stretchy="false">{ "(" }</mo>{ inside }<mo stretchy="false">{ ")" }</mo></> }
}
