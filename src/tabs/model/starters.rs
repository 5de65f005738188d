//! Blank, built-in and random worlds.

use super::controls::{focus_soon, send_and_focus};
use crate::app::StateProps;
use crate::controls::{Button, Field, Labelled, Select};
use crate::hooks::use_dispatch;
use flippoint_core::Result;
use flippoint_core::scenario::worlds::{self, WORLDS};
use flippoint_core::scenario::{Number, Scenario, Tab};
use flippoint_workbench::editor::{EditorEvent, Recipe};
use flippoint_workbench::{Event as Input, typed};
use yew::prelude::*;

/// Opening rebuilds the tab, so the focus is returned to `control`.
fn open(scenario: Scenario, control: &'static str) -> Input {
    focus_soon(control);
    Input::Open(Box::new(Scenario { tab: Tab::Model, ..scenario }))
}

#[function_component]
pub fn Starters(StateProps { state }: &StateProps) -> Html {
    let (dispatch, scenario) = (use_dispatch(), &state.scenario);
    // Showing the open world lets the arrow keys step on to the next. Once edited, it can be chosen afresh.
    let chosen =
        WORLDS.iter().position(|world| *scenario.title == *world.title && (world.build)().world == scenario.world);
    let options: Vec<String> = WORLDS.iter().map(|world| world.title.into()).collect();
    let onchoose = dispatch.callback(|index: usize| open((WORLDS[index].build)(), ".starters select"));

    let recipe = state.editor.recipe;
    let ingredient = |label: &'static str, value: String, with: fn(Recipe, &Number) -> Result<Recipe>| {
        let dispatch = dispatch.clone();
        let commit = Callback::from(move |text: String| {
            dispatch.try_send(Input::Editor(EditorEvent::SetRecipe(with(recipe, &typed::count(&text)?)?)))
        });
        html! { <Labelled {label}><Field class="number" {label} {value} {commit} /></Labelled> }
    };
    let ingredients = [
        ingredient("States", recipe.states.to_string(), |old, count| Ok(Recipe { states: typed::size(count)?, ..old })),
        ingredient("Actions", recipe.actions.to_string(), |old, count| {
            Ok(Recipe { actions: typed::size(count)?, ..old })
        }),
        ingredient("Next states", recipe.successors.to_string(), |old, count| {
            Ok(Recipe { successors: typed::size(count)?, ..old })
        }),
        ingredient("Seed", recipe.seed.to_string(), |old, seed| Ok(Recipe { seed: typed::whole(seed)?, ..old })),
    ];
    html! {
        <section class="card starters">
            <div class="row ready-made">
                <h2>{ "Start from" }</h2>
                <Button label="Blank model" class="blank-model"
                    onclick={dispatch.callback(|()| open(worlds::blank_model(), ".blank-model"))} />
                <Button label="Blank grid" class="blank-grid"
                    onclick={dispatch.callback(|()| open(worlds::blank_grid(), ".blank-grid"))} />
                <Select name="Built-in world" {options} {chosen} {onchoose} />
            </div>
            <div class="row recipe">
                { for ingredients }
                <Button label="Random model"
                    onclick={send_and_focus(&dispatch, EditorEvent::OpenRandomModel, ".recipe button")} />
            </div>
        </section>
    }
}
