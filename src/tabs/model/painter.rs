//! The gridworld painter, and the grid's rules.

use super::controls::{EditButton, commit, discount};
use crate::app::StateProps;
use crate::controls::{Card, Field, Hint, Labelled};
use crate::hooks::{use_dispatch, use_ruler};
use crate::panels::picture::board::{Board, Map, kind_icon, kind_name};
use crate::panels::picture::{Picture, StepPicture, surface, use_picture_width};
use crate::panels::sliders::SelectedSliders;
use crate::tabs::TabProps;
use flippoint_core::scenario::{Cell, World};
use flippoint_workbench::edit::{GridRule, ModelEdit};
use flippoint_workbench::editor::{EditorEvent, Stroke};
use flippoint_workbench::{Event as Input, typed};
use yew::prelude::*;

const BRUSHES: [Cell; 6] = [Cell::Wall, Cell::Goal, Cell::Pit, Cell::Cliff, Cell::Start, Cell::Floor];
const HINT: &str = "Click or drag to paint. The arrow keys move, Enter paints, and Shift with an arrow paints a line.";
const RULES: &str = "A move earns the reward of the cell that it lands on. Goals and pits end the episode, and a cliff \
    leads back to the start. Slip is the chance of going sideways instead.";

#[function_component]
pub fn Painter(TabProps { state, screen }: &TabProps) -> Html {
    let (dispatch, held) = (use_dispatch(), state.editor.brush);
    let brushes = BRUSHES.into_iter().map(Some).chain([None]).map(|brush| {
        let onclick = dispatch.callback(move |_| Input::Editor(EditorEvent::SetBrush(brush)));
        html! {
            <button type="button" aria-pressed={(brush == held).to_string()} {onclick}>
                { brush.map(kind_icon) }{ brush.map_or("inspect", kind_name) }
            </button>
        }
    });
    // The results are for another grid while this one is half-finished.
    let screen = screen.clone().filter(|_| state.fault.is_none());
    html! {
        <section class={classes!("card", "painter", held.map(|_| "painting"))}>
            <div class="card-head"><h2>{ "Grid" }</h2><div class="row brushes">{ for brushes }</div></div>
            if let (None, Some(screen)) = (held, screen.clone()) {
                <div class="stack"><StepPicture {screen} /><SelectedSliders state={state.clone()} /></div>
            } else {
                <Canvas state={state.clone()} {screen} />
            }
            <Hint text={if held.is_some() { HINT } else { "Choose a cell to move its errors and set its reference." }} />
        </section>
    }
}

#[function_component]
fn Canvas(TabProps { state, screen }: &TabProps) -> Html {
    let (node, dispatch) = (use_node_ref(), use_dispatch());
    let (width, ruler) = (use_picture_width(&node), use_ruler());
    let World::Grid(grid) = &*state.scenario.world else { return Html::default() };
    // A line that is painted with the keys has no release to end it.
    let onfocusout = dispatch.callback(|_| Input::EndGesture);
    let act = move |input| {
        let stroke = match input {
            surface::Input::Press(index) => Stroke::Press(index),
            surface::Input::Drag(index) => Stroke::Drag(index),
            surface::Input::Step(across, down, paints) => Stroke::Step { across, down, paints },
            surface::Input::Confirm => Stroke::Confirm,
            surface::Input::Release => return dispatch.send(Input::EndGesture),
            surface::Input::Click(_) => return,
        };
        dispatch.send(Input::Editor(EditorEvent::Stroke(stroke)));
    };
    let (picture, cursor) = (screen.as_ref().map(Picture::of_step), state.editor.cursor(grid));
    let name = format!("A grid to paint, {} wide and {} high. {HINT}", grid.width, grid.height());
    let map = Map::of_grid(grid, picture.as_ref().map(|picture| &*picture.problem));
    let words = cursor.map(|index| {
        let results = picture.as_ref().zip(map.squares[index].state).map(|(picture, state)| picture.describe(state));
        format!("{} {}", kind_name(grid.cells[index]), results.unwrap_or_else(|| grid.name(index).to_string()))
    });
    let board = Board { map: &map, picture: picture.as_ref(), cursor, ruler: &ruler };
    let drawing =
        width.map(|width| board.view(width, name, cursor.unwrap_or(0), words.unwrap_or_default(), act.into()));
    html! { <div class="picture" ref={node} {onfocusout}>{ drawing }</div> }
}

#[function_component]
pub fn Rules(StateProps { state }: &StateProps) -> Html {
    let dispatch = use_dispatch();
    let World::Grid(grid) = &*state.scenario.world else { return Html::default() };
    let field = |label: &'static str, rule: GridRule, value: String| {
        let commit = commit(&dispatch, move |text| Ok(ModelEdit::SetRule(rule, typed::number(&text)?)));
        html! { <Labelled {label}><Field class="number" {label} {value} {commit} /></Labelled> }
    };
    html! {
        <Card title="Rules" class="inspector">
            <div class="rules-of-grid">
                { field("Width", GridRule::Width, grid.width.to_string()) }
                { field("Height", GridRule::Height, grid.height().to_string()) }
                { field("Slip", GridRule::Slip, grid.slip.to_string()) }
                { discount(state) }
                { field("Step reward", GridRule::StepReward, grid.step.to_string()) }
                { field("Goal reward", GridRule::GoalReward, grid.goal.to_string()) }
                { field("Pit reward", GridRule::PitReward, grid.pit.to_string()) }
                { field("Cliff reward", GridRule::CliffReward, grid.cliff.to_string()) }
            </div>
            <Hint text={RULES} />
            <div class="row">
                <EditButton label="Turn into a table" edit={ModelEdit::ToTable} then_focus={Some(".add-state")} />
            </div>
            <Hint text="A table can have any actions and rewards, but cannot be painted." />
        </Card>
    }
}
