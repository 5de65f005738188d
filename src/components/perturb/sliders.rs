//! The sliders for the magnitude and for each action value.

use crate::components::Screen;
use crate::components::controls::{Field, Slider, div, labelled, paragraph, select};
use crate::components::words::choice;
use crate::state::{Action, Gesture};
use crate::store;
use flippoint_core::Result;
use flippoint_core::model::{Choice, PairId, StateId};
use flippoint_core::readable::{brief, counted};
use flippoint_core::scenario::{Number, Scenario};
use yew::prelude::*;

/// A model with no more action values than this shows a slider for every one.
pub const ALL_SHOWN: usize = 12;

fn apply(scenario: Scenario, gesture: Gesture) -> Result<()> {
    store::try_apply(Action::Edit(scenario, Some(gesture)))
}

/// The magnitude that the sliders are set to, which on a large model can be ahead of the results.
pub fn present_magnitude(screen: &Screen) -> f64 {
    let (now, then) = (screen.scenario(), screen.stepped.scenario());
    let same_direction = now.perturbation == then.perturbation && now.estimator == then.estimator;
    if same_direction { now.scale.value() * screen.step.direction.largest } else { screen.step.magnitude() }
}

pub fn set_magnitude(screen: &Screen, magnitude: &Number) -> Result<()> {
    if magnitude.value() < 0.0 {
        return Err(flippoint_core::Error::new("The magnitude cannot be negative."));
    }
    apply(screen.step.with_magnitude(&store::state().problem, magnitude), ("magnitude", 0))
}

pub fn magnitude(screen: &Screen, range: f64) -> Html {
    let moved = screen.clone();
    let slider = Slider::new("Magnitude", present_magnitude(screen), (0.0, range), move |magnitude| {
        set_magnitude(&moved, &magnitude)
    });
    div("magnitude", vec![Slider { id: Some("magnitude"), ..slider }.view()])
}

fn action(screen: &Screen, pair: PairId, range: f64) -> Html {
    let (model, moved) = (screen.model(), screen.clone());
    let label = format!("{}, {}", model.name(model.state_of(pair)), model.action(pair));
    let range = range.max(super::plot::reach_of_gaps(screen));
    let error = screen.step.error_in(screen.problem(), &screen.stepped, pair);
    let slider = Slider::new(&label, error, (-range, range), move |error| {
        apply(moved.step.with_error_at(&store::state().problem, &moved.stepped, pair, &error), ("action", pair.index()))
    });
    let text = format!("{}{}", if error > 0.0 { "+" } else { "" }, brief(error));
    Slider { class: "error-slider", text, ..slider }.view()
}

/// The states of a large model in the order to list them: the chosen one, those with an error, then the rest, each
/// from the closest call on and as far as the search finds them.
pub fn listed_states(screen: &Screen) -> Vec<StateId> {
    let (model, state) = (screen.model(), &screen.state);
    if model.pair_count() <= ALL_SHOWN {
        return model.states().collect();
    }
    let is_shifted =
        |listed: &StateId| model.pairs(*listed).of(state.featured.shifts()).iter().any(|&shift| shift != 0.0);
    let (mut states, others): (Vec<StateId>, Vec<StateId>) =
        screen.step.baseline.closest_calls.iter().copied().partition(is_shifted);
    states.extend(others);
    let search = state.search.trim().to_ascii_lowercase();
    states.retain(|&listed| search.is_empty() || model.name(listed).to_ascii_lowercase().contains(&search));
    if let Some(first) = state.selected.or(model.find_state(state.search.trim()).ok()) {
        states.retain(|&listed| listed != first);
        states.insert(0, first);
    }
    states
}

/// One state's sliders, and its reference choice.
pub fn of_state(screen: &Screen, state: StateId, range: f64) -> Html {
    let mut rows: Vec<Html> = screen.model().pairs(state).map(|pair| action(screen, pair, range)).collect();
    if screen.state.selected == Some(state) && !screen.state.view.lock {
        rows.push(reference_at(screen, state));
    }
    div(if screen.state.selected == Some(state) { "state chosen" } else { "state" }, rows)
}

pub fn reference_at(screen: &Screen, state: StateId) -> Html {
    let (model, present) = (screen.model(), &screen.step.reference().policy[state]);
    let mut choices: Vec<Choice> = model.pairs(state).map(Choice::One).collect();
    for mix in [Choice::even(model.pairs(state)), present.clone()] {
        choices.extend((!choices.contains(&mix)).then_some(mix));
    }
    let names: Vec<String> = choices.iter().map(|option| choice(model, option)).collect();
    let (label, chosen, screen) = (
        format!("Reference at {}", model.name(state)),
        choices.iter().position(|option| option == present),
        screen.clone(),
    );
    labelled(
        &label,
        select(&label, &names, chosen, move |index| {
            let (model, policy) = (screen.model(), &screen.step.reference().policy);
            let changed =
                store::state().scenario.set_reference_at(model, policy, model.name(state), choices[index].named(model));
            store::report(changed.and_then(|scenario| store::try_apply(Action::Edit(scenario, None))));
        }),
    )
}

pub fn actions(screen: &Screen, range: f64) -> Html {
    let (model, states) = (screen.model(), listed_states(screen));
    let mut room = ALL_SHOWN;
    let fitting = states.iter().take_while(|&&state| {
        let left = room.saturating_sub(model.pairs(state).len());
        std::mem::replace(&mut room, left) > 0
    });
    let groups: Vec<Html> = fitting.map(|&state| of_state(screen, state, range)).collect();
    let finder = (model.pair_count() > ALL_SHOWN).then(|| {
        let hint = if states.is_empty() {
            "No state has that name.".into()
        } else {
            format!("{}, closest calls first", counted(states.len(), "state"))
        };
        div("row search", vec![search(screen), paragraph("hint", &hint)])
    });
    html! { <>{ finder }{ div("actions-list", groups) }</> }
}

pub fn search(screen: &Screen) -> Html {
    let commit = Callback::from(|text| store::try_apply(Action::Search(text)));
    html! { <Field label="Find a state" placeholder="Find a state" value={screen.state.search.clone()} live=true {commit} /> }
}
