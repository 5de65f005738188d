//! A picture on the page, with the choice of what it shows.

use super::board::{self, Fare};
use super::graph::GraphPicture;
use super::overview::{Overview, View};
use super::{Picture, use_picture_width};
use crate::controls::{Button, Labelled, Look, Select};
use crate::dialogs::{Dialog, Illustration};
use crate::hooks::{use_dispatch, use_ruler, use_show_dialog};
use crate::panels::ScreenProps;
use flippoint_core::Problem;
use flippoint_core::model::StateId;
use flippoint_core::scenario::Tab;
use flippoint_core::scenario::textbook::taxi::STANDS;
use flippoint_workbench::Event;
use std::rc::Rc;
use yew::prelude::*;

/// What the reader has chosen to see. None of it is part of the scenario.
#[derive(Clone, Copy, Default, PartialEq)]
struct Chosen {
    shows_one_state: Option<bool>,
    /// The policy to write on a board that has no arrows.
    policy: Option<usize>,
    /// Taxi's map, until the focus leaves this state.
    fare: Option<(Fare, StateId)>,
}

#[hook]
pub fn use_overview(problem: &Problem) -> Rc<Overview> {
    let scenario = problem.scenario();
    use_memo((scenario.world.clone(), scenario.start.clone(), scenario.positions.clone()), |_| Overview::of(problem))
}

#[derive(Properties, PartialEq)]
pub struct ModelPictureProps {
    pub picture: Picture,
    /// Whether a graph's states are buttons.
    #[prop_or(true)]
    pub is_selectable: bool,
}

/// A picture on which the reader can select a state.
#[function_component]
pub fn ModelPicture(&ModelPictureProps { ref picture, is_selectable }: &ModelPictureProps) -> Html {
    let (node, ruler, select) = (use_node_ref(), use_ruler(), use_dispatch().callback(Event::Select));
    let (width, overview, show_dialog) = (use_picture_width(&node), use_overview(&picture.problem), use_show_dialog());
    let chosen = use_state_eq(Chosen::default);
    let (mut picture, mut tools) = (picture.clone(), Vec::new());

    let mut view = overview.view(|| {
        let focus = picture.focus();
        let fare = chosen.fare.filter(|&(_, state)| state == focus).map_or_else(|| Fare::of(focus), |(fare, _)| fare);
        tools.extend(fare_lists(fare, focus, &chosen));
        fare
    });
    if let Overview::Shaped(_) | Overview::Unshaped(_) = *overview {
        let shows_one_state = chosen.shows_one_state.unwrap_or(!overview.is_telling());
        let options = vec!["all states".into(), "one state".into()];
        let choose = |chosen, place| Chosen { shows_one_state: Some(place == 1), ..chosen };
        tools.push(list("Show", options, usize::from(shows_one_state), &chosen, choose));
        if shows_one_state {
            view = View::Graph;
        }
    }
    if matches!(&view, View::Board(map) if !map.has_arrows) && picture.policies.len() > 1 {
        let last = picture.policies.len() - 1;
        let (shown, names) =
            (chosen.policy.unwrap_or(last).min(last), picture.policies.iter().map(|policy| policy.name.into()));
        tools.push(list("Policy", names.collect(), shown, &chosen, |chosen, place| Chosen {
            policy: Some(place),
            ..chosen
        }));
        picture.written_policy = Some(shown);
    }
    if picture.offers_export {
        let (view, picture, ruler) = (view.clone(), picture.clone(), ruler.clone());
        let onclick = move |()| {
            let (title, summary) = (picture.title(), picture.summary("A picture"));
            show_dialog.open(Dialog::ExportPicture(Illustration {
                title,
                summary,
                scene: Rc::new(view.sheet(&picture, &ruler)),
            }));
        };
        tools.push(
            html! { <Button label="Export" name="Export the picture" look={Look::Quiet} class="export" {onclick} /> },
        );
    }

    let drawing = width.map(|width| match &view {
        View::Board(map) => board::selectable(map, &picture, width, &ruler, select),
        View::Line(line) => line.view(&picture, width, &ruler, select),
        View::Graph => html! { <GraphPicture picture={picture.clone()} select={is_selectable.then_some(select)} /> },
    });
    html! { <div class="picture" ref={node}><div>{ drawing }</div><div class="row views">{ for tools }</div></div> }
}

fn list(
    label: &'static str,
    options: Vec<String>,
    place: usize,
    chosen: &UseStateHandle<Chosen>,
    choose: impl Fn(Chosen, usize) -> Chosen + 'static,
) -> Html {
    let chosen = chosen.clone();
    let onchoose = Callback::from(move |place| chosen.set(choose(*chosen, place)));
    html! { <Labelled {label}><Select name={label} {options} chosen={Some(place)} {onchoose} /></Labelled> }
}

fn fare_lists(fare: Fare, focus: StateId, chosen: &UseStateHandle<Chosen>) -> [Html; 2] {
    let stands: Vec<String> = STANDS.iter().map(|stand| stand.name.into()).collect();
    let places = stands.iter().cloned().chain(["in the taxi".into()]).collect();
    let with = move |chosen, fare| Chosen { fare: Some((fare, focus)), ..chosen };
    let passenger =
        move |chosen, place| with(chosen, Fare { passenger: (place < STANDS.len()).then_some(place), ..fare });
    let destination = move |chosen, destination| with(chosen, Fare { destination, ..fare });
    [
        list("Passenger", places, fare.passenger.unwrap_or(STANDS.len()), chosen, passenger),
        list("Destination", stands, fare.destination, chosen, destination),
    ]
}

#[function_component]
pub fn StepPicture(ScreenProps { screen }: &ScreenProps) -> Html {
    // In a course, selecting a state does nothing but bring up its sliders and its estimates.
    let state = &screen.state;
    let is_selectable = !state.is_guided() || state.shows_one_state() || state.states_on_sliders().len() > 1;
    let on_sliders = (state.tab() == Tab::Perturb && state.shows_one_state()).then(|| state.focus());
    html! { <ModelPicture picture={Picture { on_sliders, ..Picture::of_step(screen) }} {is_selectable} /> }
}
