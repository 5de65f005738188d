//! The Random noise tab: how often Gaussian error on every action value does harm.

mod plots;

use super::controls::{
    Slider, button, card, div, element, labelled, named_button, number_field, paragraph, pending, round_range,
    statistic, steady_range, whole,
};
use super::picture::{Heat, Picture};
use super::words::verdict_ink;
use super::{Screen, ScreenProps, perturb};
use crate::chart::Ink;
use crate::jobs::{self, Answer, Status};
use crate::state::Panel;
use crate::store;
use flippoint_core::Verdict;
use flippoint_core::analysis::noise::{Interval, Odds, Tally};
use flippoint_core::readable::{brief, count, counted, percent, round_to, short};
use yew::prelude::*;

const VERDICTS: [(Verdict, &str); 4] = [
    (Verdict::Worse, "worse"),
    (Verdict::Equal, "equal"),
    (Verdict::Better, "better"),
    (Verdict::Undefined, "undefined"),
];

#[function_component]
pub fn NoiseTab(ScreenProps { screen }: &ScreenProps) -> Html {
    let next_draw = use_state(|| 0);
    let (problem, widest) = (screen.problem(), widest_sigma(screen));
    let (quadrature, flips, tally) = (jobs::quadrature(problem), jobs::flips(problem), jobs::tally(problem));
    let exact = quadrature.value.as_deref().and_then(Option::as_ref);
    let (odds, distribution, status) = match (exact, tally.value.as_deref()) {
        (Some(exact), _) => (Some(exact.odds), Some(&exact.distribution), quadrature.status),
        (None, tally_so_far) => {
            (tally_so_far.map(Tally::odds), tally_so_far.map(|tally| &tally.distribution), tally.status)
        }
    };
    let figures = odds.map(|odds| {
        figures(odds, exact.is_some(), tally.value.as_deref(), flips.value.as_ref().map(|flips| flips.any))
    });
    let method = match (exact, tally.value.as_deref()) {
        (_, None) => "Sampling…".into(),
        (Some(_), Some(tally)) => format!(
            "Exact, by quadrature. Under each figure is a sample of {}.",
            counted(tally.trials as usize, "trial")
        ),
        (None, Some(tally)) => format!(
            "From {}, with 95% intervals. The chance of a flip is exact.",
            counted(tally.trials as usize, "trial")
        ),
    };
    let (drawn, set_drawn, drawing) = (*next_draw, next_draw.setter(), screen.clone());
    let draw_one = button("Draw one", "", move || {
        show_draw(&drawing, drawn);
        set_drawn.set(drawn + 1);
    });
    let controls = card(
        "Noise on every action value",
        "",
        vec![
            settings(screen),
            pending(
                status.and(flips.status).and(Status { current: true, ..tally.status }),
                vec![figures.unwrap_or_default(), paragraph("hint", &method)],
            ),
            element("h2", "apart", vec!["Put one draw on the sliders".into()]),
            div("row", vec![draw_one, worst_draw(screen, &tally)]),
            perturb::error_controls(screen),
        ],
    );
    let [shares, means] = plots::by_sigma(screen, widest, odds.filter(|_| status.current));
    let details = (!screen.state.view.compact).then(|| {
        let by_state = flips
            .value
            .as_ref()
            .map(|found| by_state(&Screen { status: flips.status, ..screen.clone() }, &found.by_state));
        let spread = distribution.map(|distribution| plots::distribution(screen, distribution, status));
        let settling = tally
            .value
            .as_deref()
            .map(|so_far| plots::convergence(screen, so_far, exact.map(|exact| exact.odds), tally.status));
        html! { <div class="columns pairs">{ spread }{ means }{ settling }{ by_state }</div> }
    });
    div("stack", vec![div("stage", vec![controls, shares]), details.unwrap_or_default()])
}

fn widest_sigma(screen: &Screen) -> f64 {
    let natural = round_range(3.0 * screen.step.baseline.natural_error());
    steady_range("sigma", &screen.state, natural, screen.scenario().noise.sigma.value())
}

pub fn sigma_slider(screen: &Screen) -> Html {
    let slider = Slider::new("Noise σ", screen.scenario().noise.sigma.value(), (0.0, widest_sigma(screen)), |sigma| {
        store::try_edit(Some(("sigma", 0)), &|scenario| scenario.noise.sigma = sigma.clone())
    });
    Slider { id: Some("sigma"), ..slider }.view()
}

fn settings(screen: &Screen) -> Html {
    let noise = &screen.scenario().noise;
    let trials = Slider::new("Trials", f64::from(noise.trials).log10(), (1.0, 7.0), |trials| {
        let trials = whole(&trials)?.try_into().unwrap_or(u32::MAX);
        store::try_edit(Some(("trials", 0)), &|scenario| scenario.noise.trials = trials)
    });
    let trials = Slider {
        step: 0.25,
        value_at: |place| round_to(10f64.powf(place), 1),
        text: noise.trials.to_string(),
        ..trials
    };
    let seed = number_field("Seed", noise.seed.to_string(), |seed| {
        let seed = whole(&seed)?;
        store::try_edit(Some(("seed", 1)), &|scenario| scenario.noise.seed = seed)
    });
    div("errors", vec![sigma_slider(screen), trials.view(), div("seed", vec![labelled("Seed", seed)])])
}

fn figures(odds: Odds, exact: bool, tally: Option<&Tally>, flip: Option<f64>) -> Html {
    let detail = |sampled: Option<(f64, Interval)>, write: fn(f64) -> String| match sampled {
        None => String::new(),
        Some((sampled, _)) if exact => write(sampled),
        Some((sampled, _)) if !sampled.is_finite() => String::new(),
        Some((_, [low, high])) => format!("{} to {}", write(low), write(high)),
    };
    let mut figures = Vec::new();
    for (verdict, word) in
        VERDICTS.into_iter().filter(|&(verdict, _)| verdict != Verdict::Undefined || odds.of(verdict) > 0.0)
    {
        let sampled = tally.map(|tally| (tally.odds().of(verdict), tally.interval(verdict)));
        figures.push(statistic(
            &format!("P({word})"),
            verdict_ink(verdict),
            &percent(odds.of(verdict)),
            &detail(sampled, percent),
        ));
    }
    figures.push(statistic("P(any flip)", Ink::Flip, &flip.map_or("…".into(), percent), ""));
    let sampled = tally.map(|tally| (tally.odds().mean, tally.mean_interval()));
    figures.push(statistic("Mean return", Ink::Noisy, &short(odds.mean), &detail(sampled, short)));
    element("dl", "statistics odds", figures)
}

/// Copies the error of one trial to the sliders.
fn show_draw(screen: &Screen, trial: u32) {
    let (noise, model) = (&screen.scenario().noise, screen.model());
    let errors = screen.step.baseline.drawn_errors(model, noise.sigma.value(), noise.seed, trial);
    store::edit(&|scenario| *scenario = store::state().problem.with_errors(&errors));
}

fn worst_draw(screen: &Screen, tally: &Answer<Tally>) -> Html {
    let (worst, screen) =
        (tally.value.as_ref().filter(|_| tally.status.current).and_then(|tally| tally.worst), screen.clone());
    let about = worst.map(|(trial, value)| {
        paragraph("hint", &format!("trial {}, return {}", count(trial as usize + 1), brief(value)))
    });
    let show = named_button("Show the worst draw", "", "", worst.is_some(), move || {
        worst.iter().for_each(|worst| show_draw(&screen, worst.0))
    });
    html! { <>{ show }{ about }</> }
}

fn by_state(screen: &Screen, chances: &flippoint_core::model::ByState<f64>) -> Html {
    let hint = "The chance of choosing an action that is not truly best. A likely flip can be harmless, and a rare one ruinous.";
    let table = screen.shares_card("Each state’s chance of flipping", "Chance", hint, chances);
    let picture = Picture {
        heat: Some(Heat {
            label: "chance of a flip, %",
            values: chances.iter().map(|chance| (1000.0 * chance).round() / 10.0).collect(),
        }),
        ..screen.picture()
    };
    html! { <>if screen.shows(Panel::Table) { { table } }{ perturb::grid_card(screen, picture) }</> }
}
