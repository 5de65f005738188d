//! The work that this browser has kept.

use crate::controls::{Button, Look};
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_workbench::Event as Input;
use flippoint_workbench::readable::counted;
use flippoint_workbench::saving::SavedWork;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct RecentProps {
    pub list: Rc<[SavedWork]>,
}

#[function_component]
pub fn Recent(RecentProps { list }: &RecentProps) -> Html {
    let dispatch = use_dispatch();
    use_effect_with(dispatch, |dispatch| dispatch.send(Input::ListSaved));
    html! {
        if !list.is_empty() {
            <section class="recent" aria-labelledby="recent-title">
                <h3 id="recent-title">{ "Recent work in this browser" }</h3>
                <ul>
                    { for list.iter().map(|work| html! { <Item key={work.key.0.as_str()} work={work.clone()} /> }) }
                </ul>
            </section>
        }
    }
}

#[derive(Properties, PartialEq)]
struct ItemProps {
    work: SavedWork,
}

#[function_component]
fn Item(ItemProps { work }: &ItemProps) -> Html {
    let (dispatch, dialog, is_asking) = (use_dispatch(), use_show_dialog(), use_state_eq(|| false));
    let open = {
        let (dispatch, key) = (dispatch.clone(), work.key.clone());
        move |()| {
            dispatch.send(Input::OpenSaved(key.clone()));
            dialog.close();
        }
    };
    // This may be the only copy, and Undo cannot bring it back.
    let (label, forget) = if *is_asking {
        let key = work.key.clone();
        ("Forget for good", dispatch.callback(move |()| Input::ForgetSaved(key.clone())))
    } else {
        ("Forget", is_asking.setter().to_callback().reform(|()| true))
    };
    let title = if work.title.trim().is_empty() { "Untitled" } else { &work.title };
    let progress = if work.is_half_finished { " · half-finished" } else { "" };
    html! {
        <li onfocusout={is_asking.setter().to_callback().reform(|_| false)}>
            <div>
                <Button label={title.to_owned()} look={Look::Link} onclick={open} />
                <p class="hint">{ format!("{} · {}{progress}", work.size, ago(work.saved_at)) }</p>
            </div>
            <Button {label} name={format!("{label}: {title}")} look={Look::Quiet}
                class={if *is_asking { "asking" } else { "" }} onclick={forget} />
        </li>
    }
}

/// `time` is in milliseconds since 1970.
fn ago(time: f64) -> String {
    let minutes = ((js_sys::Date::now() - time) / 60_000.0) as usize;
    match minutes {
        0 => "just now".into(),
        1..60 => format!("{} ago", counted(minutes, "minute")),
        60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        _ => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
