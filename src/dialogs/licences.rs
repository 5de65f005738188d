//! The licence notices of all that is in the page.

use crate::browser::boot;
use crate::controls::Modal;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[function_component]
pub fn LicencesDialog() -> Html {
    let notices = use_state(|| AttrValue::from("Unpacking…"));
    let set_notices = notices.setter();
    use_effect_with((), |()| {
        spawn_local(async move { set_notices.set(boot::notices().await.as_string().unwrap_or_default().into()) });
    });
    html! {
        <Modal title="Licences">
            <pre class="code licences" role="region" aria-label="Licence notices" tabindex="0">{ &*notices }</pre>
        </Modal>
    }
}
