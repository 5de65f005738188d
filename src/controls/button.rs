//! A button.

use yew::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    Primary,
    Quiet,
    Link,
}

#[derive(Properties, PartialEq)]
pub struct ButtonProps {
    pub label: AttrValue,
    pub onclick: Callback<()>,
    /// What it is called in full, where the label is a symbol or an abbreviation.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub look: Look,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub disabled: bool,
}

/// A disabled button stays focusable, so that pressing Undo for the last time does not lose the reader's place.
#[function_component]
pub fn Button(props: &ButtonProps) -> Html {
    let look = match props.look {
        Look::Plain => None,
        Look::Primary => Some("primary"),
        Look::Quiet => Some("quiet"),
        Look::Link => Some("link"),
    };
    let onclick = (!props.disabled).then(|| props.onclick.reform(|_| ()));
    html! {
        <button type="button" class={classes!(look, props.class)} aria-label={&props.name} title={&props.name}
            aria-disabled={props.disabled.then_some("true")} {onclick}>
            { &props.label }
        </button>
    }
}
