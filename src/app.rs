//! The whole page.

use crate::browser::Dispatch;
use crate::controls::{Button, Look, Pending};
use crate::course::{CourseBar, Notes, StepCard, use_presenter};
use crate::dialogs::{Dialog, Dialogs};
use crate::figure::scene::Ruler;
use crate::header::{Header, TabBar};
use crate::hooks::{ShowDialog, is_typing, use_dispatch};
use crate::panels::estimator::EstimatorControls;
use crate::tabs::{self, WorksheetView};
use flippoint_core::scenario::Tab;
use flippoint_workbench::view_options::Keyed;
use flippoint_workbench::{Event as Input, Results, State};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, document_element};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct AppProps {
    pub dispatch: Dispatch,
}

#[derive(Properties, PartialEq)]
pub struct StateProps {
    pub state: Rc<State>,
}

#[function_component]
pub fn Root(AppProps { dispatch }: &AppProps) -> Html {
    html! {
        <ContextProvider<Ruler> context={crate::browser::text::ruler()}><App dispatch={dispatch.clone()} /></ContextProvider<Ruler>>
    }
}

#[function_component]
fn App(AppProps { dispatch }: &AppProps) -> Html {
    let state = use_state_eq(|| dispatch.state());
    let set_state = state.setter();
    use_effect_with(dispatch.clone(), move |dispatch| dispatch.subscribe(set_state.to_callback()));
    let dialog = use_state_eq(|| None::<Dialog>);
    let set_dialog = dialog.setter();
    let show_dialog = use_memo((), move |()| ShowDialog::new(set_dialog.to_callback()));
    use_undo_keys(dispatch, matches!(*dialog, None | Some(Dialog::Course)));
    use_page_title_and_theme(&state);
    let presenter = use_presenter(dispatch, &state, dialog.is_some());

    let state = (*state).clone();
    html! {
        <ContextProvider<Dispatch> context={dispatch.clone()}>
            <ContextProvider<ShowDialog> context={(*show_dialog).clone()}>
                <div class={classes!("page", state.view.compact.then_some("compact"), presenter.is_on.then_some("presenting"))}>
                    <Header state={state.clone()} presenter={presenter.clone()} />
                    if !state.is_blank { <TabBar state={state.clone()} /> }
                    <main>
                        if !state.is_blank { <Content state={state.clone()} /> }
                        <Notices state={state.clone()} />
                    </main>
                    <Dialogs {state} dialog={(*dialog).clone()} />
                </div>
            </ContextProvider<ShowDialog>>
        </ContextProvider<Dispatch>>
    }
}

#[function_component]
fn Content(StateProps { state }: &StateProps) -> Html {
    let tab = state.tab();
    let (top, panel) = match state.results() {
        Results::Pending(status) => {
            let waiting = html! {
                <div class="card computing">
                    <Pending status={status.progress_only()}><p>{ "Taking the greedy step…" }</p></Pending>
                </div>
            };
            let estimator = html! { <section class="card"><EstimatorControls state={state.clone()} /></section> };
            (waiting, if state.is_concealed() { estimator } else { tabs::view(tab, state, None) })
        }
        Results::Concealed(worksheet) => (Html::default(), html! { <WorksheetView {worksheet} /> }),
        Results::Revealed(screen) => (tabs::headline(tab, screen.clone()), tabs::view(tab, state, Some(screen))),
    };
    let is_tab = state.offered_tabs().len() > 1;
    // Until the model is whole again, only its editor can change anything.
    let is_frozen = state.fault.is_some() && tab != Tab::Model;
    html! {
        <>
            if state.is_guided() {
                <StepCard state={state.clone()} />
            } else {
                <CourseBar state={state.clone()} /><Notes state={state.clone()} />
            }
            { top }
            <div id="panel" role={is_tab.then_some("tabpanel")} class={is_frozen.then_some("stale")} inert={is_frozen}
                aria-labelledby={is_tab.then(|| format!("tab-{}", tab.key()))}>
                <div key={state.opening}>{ panel }</div>
            </div>
        </>
    }
}

/// These float over the page. In its flow they would move a button from under the pointer as they came and went.
#[function_component]
fn Notices(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    html! {
        <div class={classes!("notices", (!state.is_blank).then_some("floating"))}>
            if let Some(message) = &state.alert {
                <div class="card alert">
                    <p role="alert">{ message }</p>
                    if state.is_blank {
                        <Button label="Open the course" onclick={dispatch.callback(|()| Input::OpenCourse)} />
                    } else {
                        <Button label="×" name="Dismiss" look={Look::Quiet}
                            onclick={dispatch.callback(|()| Input::Alert(None))} />
                    }
                </div>
            }
            if let Some(fault) = &state.fault {
                <p class="card fault" role="status">
                    <b>{ "The results are for the last valid model. " }</b>{ &fault.message }
                    if state.tab() != Tab::Model && state.offered_tabs().contains(&Tab::Model) {
                        { " " }
                        <Button label="Finish it in the Model tab." look={Look::Link}
                            onclick={dispatch.callback(|()| Input::ShowTab(Tab::Model))} />
                    }
                </p>
            }
        </div>
    }
}

#[hook]
fn use_page_title_and_theme(state: &State) {
    const LONGEST_TITLE: usize = 200;
    use_effect_with((state.view.theme, state.scenario.title.clone()), |(theme, title)| {
        document_element().set_attribute("data-theme", theme.key()).expect("the name is valid");
        let title: String = title.chars().take(LONGEST_TITLE).collect();
        document().set_title(&if title.is_empty() { "Flip Point".into() } else { format!("{title} · Flip Point") });
    });
}

/// In a text box these keys undo the typing instead.
#[hook]
fn use_undo_keys(dispatch: &Dispatch, is_enabled: bool) {
    use_effect_with((dispatch.clone(), is_enabled), |(dispatch, is_enabled)| {
        let (dispatch, options) = (dispatch.clone(), EventListenerOptions::enable_prevent_default());
        let listener = is_enabled.then(|| {
            EventListener::new_with_options(&document(), "keydown", options, move |event| {
                let event: &KeyboardEvent = event.unchecked_ref();
                if !(event.ctrl_key() || event.meta_key()) || is_typing(event) {
                    return;
                }
                let input = match &*event.key() {
                    "z" | "Z" if !event.shift_key() => Input::Undo,
                    "z" | "Z" | "y" => Input::Redo,
                    _ => return,
                };
                event.prevent_default();
                dispatch.send(input);
            })
        });
        move || drop(listener)
    });
}
