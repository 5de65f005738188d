//! A dialog over the page. The browser keeps the focus inside it, and closes it on Escape.

use super::named_button;
use crate::store;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

pub fn modal(title: &str, body: Html) -> Html {
    html! { <Modal key={title} title={title.to_owned()} {body} /> }
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    title: AttrValue,
    body: Html,
}

#[function_component]
fn Modal(props: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = crate::browser::document().active_element().map(JsCast::unchecked_into::<HtmlElement>);
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || {
            crate::browser::after(0, || _ = opener.filter(|_| store::dialog().is_none()).map(|opener| opener.focus()))
        }
    });
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" onclose={|_| store::show_dialog(None)}>
            <div class="dialog-head">
                <h2 id="dialog-title">{ &props.title }</h2>
                { named_button("×", "Close", "quiet", true, || store::show_dialog(None)) }
            </div>
            <div class="dialog-body">{ props.body.clone() }</div>
        </dialog>
    }
}
