//! Cards, labels and figures.

use crate::figure::SeriesStyle;
use flippoint_workbench::Status;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CardProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: &'static str,
    pub children: Html,
}

#[function_component]
pub fn Card(props: &CardProps) -> Html {
    html! {
        <section class={classes!("card", props.class)}><h2>{ &props.title }</h2>{ props.children.clone() }</section>
    }
}

#[derive(Properties, PartialEq)]
pub struct HintProps {
    pub text: AttrValue,
}

#[function_component]
pub fn Hint(props: &HintProps) -> Html {
    html! { if !props.text.is_empty() { <p class="hint">{ &props.text }</p> } }
}

#[derive(Properties, PartialEq)]
pub struct LabelledProps {
    pub label: AttrValue,
    pub children: Html,
}

#[function_component]
pub fn Labelled(props: &LabelledProps) -> Html {
    html! { <label class="labelled"><span>{ &props.label }</span>{ props.children.clone() }</label> }
}

#[derive(Properties, PartialEq)]
pub struct StatisticProps {
    pub label: AttrValue,
    pub value: AttrValue,
    #[prop_or(SeriesStyle::Text)]
    pub style: SeriesStyle,
    /// A line below the value.
    #[prop_or_default]
    pub detail: AttrValue,
}

/// A number under its label. It belongs in a `<dl class="statistics">`.
#[function_component]
pub fn Statistic(props: &StatisticProps) -> Html {
    html! {
        <div class="statistic">
            <dt>{ &props.label }</dt>
            <dd class={props.style.class()}>{ &props.value }</dd>
            if !props.detail.is_empty() { <dd class="detail">{ &props.detail }</dd> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct PendingProps {
    pub status: Status,
    pub children: Html,
}

/// Dims its children unless they are about the present inputs, and shows the progress of the work behind them.
#[function_component]
pub fn Pending(&PendingProps { status, ref children }: &PendingProps) -> Html {
    html! {
        <div class={classes!("pending", (!status.current).then_some("stale"))}
            aria-busy={(status != Status::DONE).to_string()}>
            { children.clone() }
            if let Some(share) = status.progress {
                <progress aria-label="Computing" value={(share > 0.0).then(|| share.to_string())} />
            }
        </div>
    }
}
