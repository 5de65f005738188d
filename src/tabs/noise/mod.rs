use super::TabProps;
use yew::prelude::*;

#[function_component]
pub fn NoiseTab(_: &TabProps) -> Html {
    Html::default()
}
