//! Partial and soft improvement: which states may switch, how far, and on what evidence.

use crate::figure::{Chart, SeriesStyle, Shape};
use crate::components::controls::{
    Slider, button, card, checkbox, div, element, figure, paragraph, pending, round_range, statistic, steady_range,
};
use crate::components::{Screen, perturb};
use crate::jobs;
use crate::state::Gesture;
use crate::store;
use flippoint_core::Result;
use flippoint_core::model::StateId;
use flippoint_core::readable::{brief, counted, full, short, tidy};
use flippoint_core::scenario::{Cautious, Goal, Number};
use yew::prelude::*;

const STATES_SHOWN: usize = 12;

fn change(gesture: Option<Gesture>, change: &dyn Fn(&mut Cautious)) -> Result<()> {
    store::try_edit(gesture, &|scenario| change(std::sync::Arc::make_mut(scenario.cautious.get_or_insert_default())))
}

pub fn view(screen: &Screen, with_magnitude: bool) -> Html {
    let (step, cautious) = (&screen.step, screen.scenario().cautious.as_deref().cloned().unwrap_or_default());
    let answer = jobs::step_sizes(screen.problem());
    let points = answer.value.as_deref().cloned().unwrap_or_default();
    let alpha = Slider::new("Step size α", cautious.alpha.value(), (0.0, 1.0), |alpha| {
        change(Some(("alpha", 0)), &|cautious| cautious.alpha = alpha.clone())
    });
    let twice = tidy(2.0 * step.magnitude());
    let widest = steady_range(
        "margin",
        &screen.state,
        round_range(1.25 * twice.max(step.baseline.natural_error())),
        cautious.margin.value(),
    );
    let margin = Slider::new("Margin", cautious.margin.value(), (0.0, widest), |margin| {
        change(Some(("margin", 0)), &|cautious| cautious.margin = margin.clone())
    });
    // Until a cautious step is set, the marker is at the full step: the last point of the curve.
    let value = step.cautious.as_ref().map(|cautious| cautious.start.value).or(points.last().map(|point| point.1));
    let harm = step.cautious.as_ref().map_or("", |cautious| {
        if step.baseline.is_reached(Goal::StateWorse, cautious) {
            "some state is worse"
        } else if cautious.first_state(flippoint_core::Verdict::Undefined).is_some() {
            "some state is undefined"
        } else {
            "no state is worse"
        }
    });
    let figures = vec![
        statistic("Cautious step", SeriesStyle::Cautious, &value.map_or("…".into(), full), harm),
        statistic("Full step", SeriesStyle::Noisy, &short(step.noisy.start.value), ""),
        statistic("Reference", SeriesStyle::Reference, &short(step.reference().start.value), ""),
    ];
    let remedy = button(&format!("Use 2ε = {}", brief(twice)), "", move || {
        store::report(change(None, &|cautious| cautious.margin = Number::clamped(twice)))
    });
    let controls = card(
        "Partial and soft improvement",
        "",
        vec![
            paragraph(
                "hint",
                "A state moves a share α of its probability to the noisy choice, if the estimated gain is above the margin.",
            ),
            pending(screen.status, vec![element("dl", "statistics", figures)]),
            if with_magnitude { perturb::error_controls(screen) } else { Html::default() },
            div(
                "errors",
                vec![Slider { id: Some("alpha"), text: cautious.alpha.to_string(), ..alpha }.view(), margin.view()],
            ),
            div("row", vec![remedy, paragraph("hint", "A margin of twice the error harms no state.")]),
            movable(screen),
        ],
    );
    let mut chart = Chart::new("True return against step size", "step size α", "true return", (0.0, 1.0));
    screen.add_levels(&mut chart);
    if let Some(best) = points.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        chart.summary = format!("The return is highest near α = {}, at about {}.", short(best.0), short(best.1));
    }
    chart.marker = value.map(|value| (cautious.alpha.value(), vec![(SeriesStyle::Cautious, value)]));
    chart.add("cautious step", SeriesStyle::Cautious, Shape::Line(points));
    div("stage", vec![controls, figure(chart, answer.status.and(screen.status))])
}

fn movable(screen: &Screen) -> Html {
    let (model, movable) = (screen.model(), screen.problem().movable());
    let allow = |allowed: &dyn Fn(StateId, bool) -> bool| {
        let problem = &store::state().problem;
        let states = problem.model().states().filter(|&state| allowed(state, problem.movable()[state]));
        let only: Vec<_> = states.map(|state| problem.model().name(state).clone()).collect();
        store::report(change(None, &|cautious| {
            cautious.only = (only.len() < problem.model().state_count()).then(|| only.clone())
        }));
    };
    let mut row: Vec<Html> = vec![element("span", "", vec!["May switch:".into()])];
    for state in perturb::listed_states(screen).into_iter().take(STATES_SHOWN) {
        row.push(checkbox(model.name(state), movable[state], move |on| {
            allow(&|other, was| if other == state { on } else { was })
        }));
    }
    if model.state_count() > STATES_SHOWN {
        row.extend([button("All", "", move || allow(&|_, _| true)), button("None", "", move || allow(&|_, _| false))]);
        let allowed = counted(movable.iter().filter(|&&movable| movable).count(), "state");
        row.extend([perturb::search(screen), paragraph("hint", &format!("{allowed} may switch."))]);
    }
    div("row", row)
}
