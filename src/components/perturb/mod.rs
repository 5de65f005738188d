//! The first screen: the model, the sliders and the return curve, with the details below.

mod estimator;
mod exercises;
mod plot;
mod settings;
mod sliders;
mod tables;
mod thresholds;

pub use estimator::bound;
pub use exercises::exercises;
pub use sliders::{listed_states, search};

use super::Screen;
use super::controls::{card, div, element, later};
use super::picture::Picture;
use crate::state::Panel;
use flippoint_core::scenario::World;
use yew::prelude::*;

pub fn view(screen: &Screen) -> Html {
    let (range, concealed) = (plot::range(screen), screen.state.is_concealed());
    let settings = only_if(screen.shows(Panel::Settings) || screen.shows(Panel::Graph), &|| settings::view(screen));
    let picture = only_if(screen.shows(Panel::Graph), &|| later(screen, |screen| screen.picture().view()));
    // A large model's picture is tall, so the magnitude goes above it to stay on the first screen.
    let small = screen.model().pair_count() <= sliders::ALL_SHOWN;
    let (above, between) = if small { (picture, Html::default()) } else { (Html::default(), picture) };
    let model = div(if small { "model small" } else { "model" }, vec![settings, above]);
    let plot = html! { <plot::ReturnPlot screen={screen.clone()} {range} /> };
    if concealed {
        // The sliders would give the answer away: a counterexample's magnitude is just beyond its flip point.
        let model = screen
            .shows(Panel::Graph)
            .then(|| div("stage", vec![element("section", "card controls", vec![model, between]), plot]));
        return div("stack", vec![tables::action_values(screen), model.unwrap_or_default()]);
    }
    let sliders = html! {
        <fieldset class="errors">
            <legend>{ "Error in the action values" }</legend>
            { estimator::slider(screen) }
            { sliders::magnitude(screen, range) }
            { between }
            { only_if(screen.shows(Panel::Sliders), &|| sliders::actions(screen, range)) }
            <thresholds::Finder screen={screen.clone()} />
        </fieldset>
    };
    div(
        "stack",
        vec![
            div("stage", vec![element("section", "card controls", vec![model, sliders]), plot]),
            later(screen, action_values),
            later(screen, details),
        ],
    )
}

fn only_if(shown: bool, view: &dyn Fn() -> Html) -> Html {
    if shown { view() } else { Html::default() }
}

fn action_values(screen: &Screen) -> Html {
    only_if(screen.shows(Panel::Table), &|| tables::action_values(screen))
}

fn details(screen: &Screen) -> Html {
    let with_tables = screen.shows(Panel::Table);
    Html::from_iter([
        only_if(with_tables, &|| estimator::study(screen)),
        only_if(screen.shows(Panel::Thresholds), &|| thresholds::view(screen)),
        only_if(with_tables, &|| div("columns", vec![tables::dangers(screen), tables::account(screen)])),
        only_if(with_tables, &|| tables::state_values(screen)),
    ])
}

/// The magnitude slider, so that the error can be moved from the other tabs.
pub fn error_controls(screen: &Screen) -> Html {
    let range = plot::range(screen);
    div("errors", vec![estimator::slider(screen), sliders::magnitude(screen, range)])
}

/// A picture of the model, with the sliders of the state that is chosen on it.
pub fn picture_with_sliders(screen: &Screen, picture: Picture) -> Html {
    let sliders = screen.state.selected.map(|state| sliders::of_state(screen, state, plot::range(screen)));
    div("stack", vec![picture.view(), sliders.unwrap_or_default()])
}

/// A grid's picture, for the tabs that have none of their own.
pub fn grid_card(screen: &Screen, picture: Picture) -> Html {
    let shown = matches!(*screen.scenario().world, World::Grid(_)) && screen.shows(Panel::Graph);
    if shown { card("Model", "", vec![picture_with_sliders(screen, picture)]) } else { Html::default() }
}
