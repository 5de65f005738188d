//! An author's text: Markdown with TeX mathematics and live values.

mod parse;
#[cfg(test)]
mod tests;
mod tex;

use parse::{Kind, Node};
use std::sync::Arc;
use tex::Formula;
use yew::prelude::*;

type Values = Callback<String, Option<String>>;

#[derive(Properties, PartialEq)]
pub struct MarkdownProps {
    pub text: Arc<str>,
    /// The present value of each `{{name}}`. The text is drawn again whenever this is another callback.
    #[prop_or_default]
    pub values: Option<Values>,
}

/// It belongs under an `<h2>`, since its own headings start at `<h3>`.
#[function_component]
pub fn Markdown(props: &MarkdownProps) -> Html {
    // The values change on every frame of a drag, and the text does not.
    let nodes = use_memo(props.text.clone(), |text| parse::parse(text));
    html! { <div class="markdown">{ draw_all(&nodes, props.values.as_ref()) }</div> }
}

/// One formula in a line of text.
pub fn mathml(tex: &str) -> Html {
    let formula = Formula::new(tex, false);
    match &formula.mathml {
        Ok(mathml) => Html::from_html_unchecked(mathml.clone().into()),
        Err(_) => draw_formula(&formula),
    }
}

fn draw_all(nodes: &[Node], values: Option<&Values>) -> Html {
    nodes.iter().map(|node| draw(node, values)).collect()
}

fn draw(node: &Node, values: Option<&Values>) -> Html {
    match node {
        Node::Text(text) => Html::from(text.clone()),
        Node::Value { name, typed } => match values.and_then(|values| values.emit(name.clone())) {
            Some(value) => html! { <span class="value">{ value }</span> },
            None => Html::from(typed.clone()),
        },
        Node::Formula(formula) => draw_formula(formula),
        Node::Element(kind, children) => draw_element(kind, draw_all(children, values)),
    }
}

// Whatever can scroll has a `tabindex`, so that the keyboard can scroll it.

fn draw_element(kind: &Kind, children: Html) -> Html {
    match kind {
        Kind::Plain(tag) => html! { <@{*tag}>{ children }</@> },
        Kind::Empty(tag) => html! { <@{*tag} /> },
        Kind::Link(address) => html! { <a href={address.clone()} target="_blank" rel="noopener">{ children }</a> },
        Kind::NumberedList { start } => html! { <ol start={start.to_string()}>{ children }</ol> },
        Kind::CodeBlock => html! { <pre class="scrolls" tabindex="0"><code>{ children }</code></pre> },
        Kind::Table => html! { <div class="scrolls" tabindex="0"><table><tbody>{ children }</tbody></table></div> },
        Kind::Cell { tag, align } => html! { <@{*tag} class={*align}>{ children }</@> },
    }
}

fn draw_formula(formula: &Formula) -> Html {
    match &formula.mathml {
        Ok(mathml) => {
            let scrolls = formula.may_be_wide();
            let class = classes!("formula", formula.is_display.then_some("display"), scrolls.then_some("scrolls"));
            let mathml = Html::from_html_unchecked(mathml.clone().into());
            html! { <span {class} tabindex={scrolls.then_some("0")}>{ mathml }</span> }
        }
        Err(cause) => html! { <span class="bad-tex"><code>{ &formula.source }</code>{ format!(" ({cause})") }</span> },
    }
}
