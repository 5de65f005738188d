use super::TabProps;
use yew::prelude::*;

#[function_component]
pub fn IterateTab(_: &TabProps) -> Html {
    Html::default()
}
