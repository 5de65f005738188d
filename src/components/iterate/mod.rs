//! The Iterate tab: policy iteration on exact values and on estimates, side by side.

use super::controls::{
    Slider, button, card, checkbox, div, element, figure, labelled, named_button, paragraph, pending, select,
    statistic, whole,
};
use super::picture::Picture;
use super::{Screen, ScreenProps, noise, perturb};
use crate::browser::after;
use crate::chart::{Chart, Ink, Scale, Shape};
use crate::jobs::{self, Answer};
use crate::state::Panel;
use crate::store;
use flippoint_core::analysis::{Ending, Iteration};
use flippoint_core::readable::{counted, short};
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

const MS_A_ROUND: i32 = 700;
/// Enough rounds to see a short cycle come round more than once.
const FEWEST_ROUNDS: usize = 6;

struct Side {
    name: &'static str,
    ink: Ink,
    answer: Answer<Iteration>,
}

#[function_component]
pub fn IterateTab(ScreenProps { screen }: &ScreenProps) -> Html {
    let (wanted, playing) = (use_state(|| 0), use_state(|| false));
    let sides = [("on exact values", Ink::Exact), ("on estimates", Ink::Noisy)].map(|(name, ink)| Side {
        name,
        ink,
        answer: jobs::iterate(screen.problem(), ink == Ink::Exact),
    });
    let last = sides
        .iter()
        .filter_map(|side| side.answer.value.as_ref())
        .map(|run| run.rounds.len() - 1)
        .fold(FEWEST_ROUNDS, usize::max);
    let round = (*wanted).min(last);
    let is_playing = *playing && round < last;
    let advance = wanted.setter();
    use_effect_with((is_playing, round), move |&(is_playing, round)| {
        let live = Rc::new(Cell::new(is_playing));
        let due = live.clone();
        after(MS_A_ROUND, move || _ = due.get().then(|| advance.set(round + 1)));
        move || live.set(false)
    });
    let go = |play: bool| {
        let (wanted, playing) = (wanted.setter(), playing.setter());
        move |round: usize| {
            wanted.set(round);
            playing.set(play);
        }
    };
    let [rewind, back, forward, drag, toggle] = [false, false, false, false, !is_playing].map(go);
    let transport = div(
        "row",
        vec![
            button(if is_playing { "Pause" } else { "Play" }, "primary", move || {
                toggle(if round == last { 0 } else { round })
            }),
            named_button("Step", "", "", round < last, move || forward(round + 1)),
            named_button("Back", "", "", round > 0, move || back(round - 1)),
            named_button("Rewind", "", "", round > 0, move || rewind(0)),
        ],
    );
    let slider = Slider::new("Iteration", round as f64, (0.0, last as f64), move |round| {
        whole(&round).map(|round| drag(round as usize))
    });
    let endings = sides.iter().map(|side| {
        pending(
            side.answer.status,
            vec![side.answer.value.as_deref().map(|run| ending(screen, side, run)).unwrap_or_default()],
        )
    });
    let controls = [transport, Slider { id: Some("iteration"), step: 1.0, ..slider }.view(), source(screen)]
        .into_iter()
        .chain(endings);
    let stage =
        div("stage", vec![card("Repeat the greedy step", "", controls.collect()), plot(screen, &sides, round, last)]);
    let policies = sides
        .iter()
        .filter(|_| screen.shows(Panel::Graph))
        .filter_map(|side| Some(policy(screen, side, side.answer.value.as_deref()?, round)));
    div("stack", vec![stage, div("columns", policies.collect())])
}

fn source(screen: &Screen) -> Html {
    let options = screen.scenario().iterate;
    let list = select(
        "Estimates",
        &["the estimator and the sliders", "fresh noise each time"],
        Some(options.fresh_noise.into()),
        |index| {
            store::edit(&|scenario| scenario.iterate.fresh_noise = index == 1);
        },
    );
    div(
        "errors",
        vec![
            labelled("Estimates", list),
            if options.fresh_noise { noise::sigma_slider(screen) } else { perturb::error_controls(screen) },
            checkbox("Switch on ties", options.switch_on_ties, |on| {
                store::edit(&|scenario| scenario.iterate.switch_on_ties = on)
            }),
        ],
    )
}

fn ending(screen: &Screen, side: &Side, run: &Iteration) -> Html {
    let (last, exact) = (run.rounds.len() - 1, side.ink == Ink::Exact);
    let value = short(run.rounds[last].value);
    let changes = run.rounds.iter().rposition(|round| !round.changes.is_empty()).unwrap_or(0);
    let rested = changes > 0 && matches!(run.ending, Ending::Optimal { .. } | Ending::Stuck { .. });
    let when = if rested { format!("after {} it is ", counted(changes, "iteration")) } else { String::new() };
    let words = match run.ending {
        Ending::Optimal { residual } if exact => {
            format!("unchanged, and therefore optimal, at {value}. The Bellman residual is {}.", short(residual))
        }
        Ending::Optimal { residual } => format!(
            "unchanged at {value}. The true Bellman residual is {}, so it happens to be optimal.",
            short(residual)
        ),
        Ending::Stuck { residual: 0.0 } => {
            format!("unchanged at {value}, but not optimal: at discount 1, a loop that earns nothing is better.")
        }
        Ending::Stuck { residual } => {
            let optimum = screen
                .step
                .optimal
                .map_or(String::new(), |optimal| format!(" The optimum is {}.", short(optimal.value)));
            format!("unchanged at {value}, but not optimal: the true Bellman residual is {}.{optimum}", short(residual))
        }
        Ending::Cycle { from } => {
            let returns: Vec<String> = run.rounds[from..].iter().take(9).map(|round| short(round.value)).collect();
            format!(
                "cycling for ever among {} policies, since iteration {last} repeats iteration {from}: {} → …",
                last - from,
                returns.join(" → ")
            )
        }
        Ending::Wandering => format!("still wandering after {}, now at {value}.", counted(last, "iteration")),
        Ending::Infinite => {
            format!("stopped at iteration {last}: that policy never ends, so it has no finite values to be greedy on.")
        }
    };
    element(
        "p",
        "ending",
        vec![
            element("b", side.ink.class(), vec![if exact { "On exact values: " } else { "On estimates: " }.into()]),
            (when + &words).into(),
        ],
    )
}

fn plot(screen: &Screen, sides: &[Side], round: usize, last: usize) -> Html {
    let mut chart = Chart {
        x_scale: Scale::Whole,
        ..Chart::new("True return by iteration", "iteration", "true return", (0.0, last as f64))
    };
    screen.step.optimal.inspect(|optimal| chart.add("optimal", Ink::Optimal, Shape::Level(optimal.value)));
    let (mut dots, mut ends) = (Vec::new(), Vec::new());
    // The thicker line goes underneath, so that both show where they agree.
    for (side, run) in sides.iter().rev().filter_map(|side| Some((side, side.answer.value.as_deref()?))) {
        let known = (0..=last).map_while(|round| Some((round as f64, run.rounds[run.round_at(round)?].value)));
        let points: Vec<(f64, f64)> = known.collect();
        dots.extend(points.get(round).map(|point| (side.ink, point.1)));
        ends.extend(points.last().map(|point| format!("{} {}", short(point.1), side.name)));
        chart.add("", side.ink, Shape::Dots(points.clone()));
        chart.add(side.name, side.ink, Shape::Line(points));
    }
    chart.summary =
        format!("From {}, the return goes to {}.", short(screen.step.reference().start.value), ends.join(" and "));
    chart.marker = Some((round as f64, dots));
    figure(chart, sides[0].answer.status.and(sides[1].answer.status))
}

fn policy(screen: &Screen, side: &Side, run: &Iteration, round: usize) -> Html {
    let title = format!("Iteration {round}, {}", side.name);
    let Some(own) = run.round_at(round) else {
        return card(&title, "", vec![paragraph("hint", "This run had stopped by then.")]);
    };
    let changed = if round == 0 {
        "the reference".into()
    } else {
        format!("{} changed", counted(run.rounds[own].changes.len(), "state"))
    };
    let picture = Picture {
        policies: vec![(side.ink, side.name, run.policy_at(own))],
        flipped: Vec::new(),
        ..screen.reference_picture()
    };
    let figures =
        element("dl", "statistics", vec![statistic("True return", side.ink, &short(run.rounds[own].value), &changed)]);
    let picture = if side.ink == Ink::Noisy { perturb::picture_with_sliders(screen, picture) } else { picture.view() };
    card(&title, "", vec![pending(side.answer.status, vec![figures, picture])])
}
