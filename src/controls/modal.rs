//! A dialog over the page. The browser keeps the focus inside it, and closes it on Escape.

use super::{Button, Look};
use crate::hooks::use_show_dialog;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ModalProps {
    pub title: AttrValue,
    pub children: Html,
}

#[function_component]
pub fn Modal(props: &ModalProps) -> Html {
    let (node, close) = (use_node_ref(), use_show_dialog().closer());
    use_effect_with(node.clone(), |node| {
        let opener = document().active_element().map(JsCast::unchecked_into::<HtmlElement>);
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            dialog.show_modal().ok();
        }
        move || drop(Timeout::new(0, move || give_back_focus(opener)).forget())
    });
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" onclose={close.reform(|_| ())}>
            <div class="dialog-head">
                <h2 id="dialog-title">{ &props.title }</h2>
                <Button label="×" name="Close" look={Look::Quiet} onclick={close} />
            </div>
            <div class="dialog-body">{ props.children.clone() }</div>
        </dialog>
    }
}

fn give_back_focus(opener: Option<HtmlElement>) {
    let is_another_open = document().query_selector("dialog").is_ok_and(|dialog| dialog.is_some());
    if let Some(opener) = opener.filter(|_| !is_another_open) {
        opener.focus().ok();
    }
}
