//! The whole page.

use super::controls::{button, div, named_button, paragraph, pending};
use super::iterate::IterateTab;
use super::noise::NoiseTab;
use super::verdict::VerdictBar;
use super::why::WhyTab;
use super::{Screen, dialogs, header, model, perturb};
use crate::browser::{address, after, document, listen, messages};
use crate::state::{Action, State, THEMES};
use crate::{jobs, store};
use flippoint_core::scenario::Tab;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

#[function_component]
pub fn App() -> Html {
    let redraw = use_force_update();
    // Not in an effect: an answer can arrive between the first drawing and its effects.
    store::on_redraw(move || redraw.force_update());
    use_effect_with((), |()| {
        listen(&document(), "keydown", Box::new(|event| undo_keys(event.unchecked_into())));
        messages::connect();
    });
    let state = store::state();
    use_effect_with((state.view.theme, state.scenario.title.clone()), |(theme, title)| {
        document().document_element().map(|page| page.set_attribute("data-theme", THEMES[*theme as usize].1));
        document().set_title(&if title.is_empty() { "Flip Point".into() } else { format!("{title} · Flip Point") });
    });
    use_effect(|| {
        jobs::end_drawing();
        after(0, address::follow);
    });
    jobs::begin_drawing();

    let step = jobs::step(&state.problem);
    let screen =
        step.value.map(|value| Screen { state: state.clone(), step: value, stepped: step.about, status: step.status });
    let screen = screen.as_ref().filter(|_| !state.blank);
    let tab = if state.is_concealed() { Tab::Perturb } else { state.tab() };
    html! {
        <div class={classes!("page", state.view.compact.then_some("compact"))}>
            { header::header(&state) }
            if !state.blank { { header::tab_bar(&state, tab) } }
            <main>
                { alert(&state) }
                if !state.blank { { results(&state, screen, tab) } }
            </main>
            { dialogs::view(store::dialog(), &state, screen) }
        </div>
    }
}

fn results(state: &Rc<State>, screen: Option<&Screen>, tab: Tab) -> Html {
    let verdict = match screen {
        None => div(
            "card computing",
            vec![pending(
                jobs::Status { current: true, progress: Some(0.0) },
                vec![paragraph("", "Evaluating the reference…")],
            )],
        ),
        Some(_) if state.is_concealed() => Html::default(),
        Some(screen) => html! { <VerdictBar screen={screen.clone()} /> },
    };
    let panel = match (tab, screen) {
        (Tab::Model, _) => model::view(state, screen),
        (_, None) => Html::default(),
        (Tab::Perturb, Some(screen)) => perturb::view(screen),
        (Tab::Noise, Some(screen)) => html! { <NoiseTab screen={screen.clone()} /> },
        (Tab::Why, Some(screen)) => html! { <WhyTab screen={screen.clone()} /> },
        (Tab::Iterate, Some(screen)) => html! { <IterateTab screen={screen.clone()} /> },
    };
    let is_tab = header::offered_tabs(state).len() > 1;
    // Until the model is whole again, only its editor can change anything.
    let frozen = state.fault.is_some() && tab != Tab::Model;
    html! {
        <>
            { header::notes(state) }
            { screen.map(perturb::exercises) }
            if let Some(fault) = &state.fault {
                <p class="card fault" role="status"><b>{ "The results are for the last valid model. " }</b>{ &fault.message }</p>
            }
            { verdict }
            <div id="panel" key={state.openings} role={is_tab.then_some("tabpanel")} class={frozen.then_some("stale")} inert={frozen}
                aria-labelledby={is_tab.then(|| format!("tab-{}", header::tab_key(tab)))}>
                { panel }
            </div>
        </>
    }
}

fn alert(state: &State) -> Html {
    let Some(message) = &state.alert else { return Html::default() };
    let way_on = if state.blank {
        button("Open the first lesson", "", || header::open_lesson(0))
    } else {
        named_button("×", "Dismiss", "quiet", true, || store::apply(Action::Alert(None)))
    };
    html! { <div class="card alert"><p role="alert">{ message }</p>{ way_on }</div> }
}

/// In a text box these keys undo the typing instead.
fn undo_keys(event: KeyboardEvent) {
    let typing = event
        .target_dyn_into::<Element>()
        .is_some_and(|target| target.matches("textarea, [type=text]").unwrap_or(false));
    if (event.ctrl_key() || event.meta_key()) && !typing && store::dialog().is_none() {
        let action = match &*event.key() {
            "z" | "Z" if !event.shift_key() => Action::Undo,
            "z" | "Z" | "y" => Action::Redo,
            _ => return,
        };
        event.prevent_default();
        store::apply(action);
    }
}
