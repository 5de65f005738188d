use super::TabProps;
use yew::prelude::*;

#[function_component]
pub fn WhyTab(_: &TabProps) -> Html {
    Html::default()
}
