use super::TabProps;
use yew::prelude::*;

#[function_component]
pub fn ModelTab(_: &TabProps) -> Html {
    Html::default()
}
