//! The true return against the magnitude of the error.

use super::estimates::corners;
use crate::browser::Dispatch;
use crate::controls::{Button, Look};
use crate::figure::{Chart, Figure, Note, Probe, Reading, SeriesStyle, Shape, Stacking, extremes};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::add_levels;
use crate::panels::sliders::FEW_STEPS;
use crate::panels::words::{choice, clipped, state_name};
use flippoint_core::Ordered;
use flippoint_core::analysis::{Band, Curve, CurveStep, loss_bound};
use flippoint_core::model::Model;
use flippoint_core::scenario::{Goal, Number};
use flippoint_workbench::readable::{counted, figure, full, just_above, short};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Edit, Event as Input, Screen, Setting, queries};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PlotProps {
    pub screen: Screen,
    pub range: f64,
    pub with_band: bool,
    pub with_bound: bool,
}

pub fn frame(range: f64) -> Chart {
    Chart::new("True return against error magnitude", "largest error in any action value", "true return", (0.0, range))
}

pub fn set_magnitude(dispatch: &Dispatch) -> Callback<f64> {
    dispatch.callback(|magnitude| Input::Adjust(Edit::Set(Setting::Magnitude, Number::clamped(magnitude))))
}

#[function_component]
pub fn ReturnPlot(&PlotProps { ref screen, range, with_band, with_bound }: &PlotProps) -> Html {
    let (dispatch, state, step) = (use_dispatch(), &screen.state, &screen.step);
    // The details keep the band up to date, for as long as they are shown.
    let (curve, band) = (use_answer(state, queries::Curve), state.answer(&queries::Band));
    let status = screen.status.and(curve.status);
    let status = if with_band { status.and(band.status.progress_only()) } else { status };
    let (steps, band) = (curve.value.clone().unwrap_or_default(), band.current().cloned().unwrap_or_default());
    let shown_band = if with_band { band.clone() } else { Rc::default() };

    let mut chart = Chart { stacking: Stacking::Lower, problem: Some(screen.problem().clone()), ..frame(range) };
    if let Some(band) = &*shown_band {
        let shape = Shape::Band { low: band.worst.clone(), high: band.best.clone(), until: band.known_to };
        chart.add("what any error this large can do", SeriesStyle::Noisy, shape);
        if let Some(optimal) = step.optimal.filter(|optimal| optimal.exceeds(step.exact.start)) {
            chart.add("optimal", SeriesStyle::Optimal, Shape::Level(optimal.value));
        }
    }
    if screen.shows(Panel::Estimates) {
        let crossings = corners(screen, state.focus(), range).into_iter().skip(1);
        chart.add("", SeriesStyle::Crossing, Shape::Drops(crossings.map(|corner| (corner.magnitude, None)).collect()));
    }
    let is_growing = curve.status.current && curve.status.progress.is_some();
    let until = if is_growing { steps.last().map_or(0.0, |step| step.magnitude) } else { f64::INFINITY };
    add_levels(&mut chart, step);
    if with_bound {
        add_bound(&mut chart, screen, (*band).as_ref());
    }
    let at_steps = steps.iter().map(|step| step.at_step).collect();
    chart.add("noisy greedy", SeriesStyle::Noisy, Shape::Stairs { stairs: steps.stairs(), at_steps, until });
    chart.marker = Some((step.magnitude(), vec![(SeriesStyle::Noisy, step.noisy.start.value)]));
    chart.notes = notes(screen, &steps, (*shown_band).as_ref(), range);
    chart.summary = summary(screen, &steps);

    let (at, stops, described) = (step.magnitude(), steps.clone(), screen.clone());
    let reading = Reading {
        name: "Marker on the curve. The arrow keys go from step to step.",
        describe: Callback::from(move |magnitude| describe(&described, &steps, (*shown_band).as_ref(), magnitude)),
        next: Callback::from(move |is_right| next_stop(&stops, at, is_right)),
    };
    let (has_tools, may_tell) = (screen.shows(Panel::Tools), !state.hides_answers());
    let probe = Probe { set: set_magnitude(&dispatch), reading: may_tell.then_some(reading) };
    let heading = ("What it really gets".to_owned(), ": the true return");
    html! {
        <Figure id="return-plot" chart={Rc::new(chart)} {status} {probe} {heading} offers_data={has_tools && may_tell}>
            if has_tools {
                <Button label="−" name="Show larger errors" look={Look::Quiet} class="zoom"
                    onclick={dispatch.callback(|()| Input::Zoom(1))} />
                <Button label="+" name="Show smaller errors" look={Look::Quiet} class="zoom"
                    onclick={dispatch.callback(|()| Input::Zoom(-1))} />
            }
        </Figure>
    }
}

/// Outside a course, the bound is left out if it is vacuous by the time that any harm is possible.
fn add_bound(chart: &mut Chart, screen: &Screen, band: Option<&Band>) {
    let (reference, range) = (screen.step.reference().start.value, chart.x_range.1);
    let floor = |magnitude| reference - loss_bound(magnitude, screen.problem().mdp().discount);
    let says_something =
        |band: &Band| band.threshold(Goal::StartWorse).is_some_and(|harm| !band.is_vacuous(floor(harm)));
    if screen.state.is_guided() || band.is_some_and(says_something) {
        chart.add(
            "bound: 2ε/(1−γ) below the reference",
            SeriesStyle::Bound,
            Shape::Guide((0.0, reference), (range, floor(range))),
        );
    }
}

fn switch_words(model: &Model, step: &CurveStep) -> String {
    let [switch] = &step.switches[..] else { return format!("{} switch", counted(step.switches.len(), "state")) };
    let place = if model.state_count() > 1 {
        format!(" at {}", clipped(&state_name(model, switch.state)))
    } else {
        String::new()
    };
    format!("{} overtakes {}{place}", clipped(&choice(model, &switch.to)), clipped(&choice(model, &switch.from)))
}

/// Of many steps, the two that move the return most, if they stand out from the rest.
fn largest_jumps(mut steps: Vec<&[CurveStep]>) -> Vec<&[CurveStep]> {
    const LEAST_SHARE: f64 = 0.2;
    let jump = |pair: &[CurveStep]| (pair[1].value - pair[0].value).abs();
    let (low, high) =
        extremes(steps.iter().copied().flatten().map(|step| step.value).filter(|value| value.is_finite()));
    // From one infinity to the same is no jump. Its size is NaN, which fails this test.
    steps.retain(|pair| jump(pair) > LEAST_SHARE * (high - low).max(0.0));
    steps.sort_by_cached_key(|pair| Ordered(-jump(pair)));
    steps.truncate(2);
    steps
}

fn notes(screen: &Screen, steps: &[CurveStep], band: Option<&Band>, range: f64) -> Vec<Note> {
    let mut shown: Vec<&[CurveStep]> = steps.windows(2).take_while(|pair| pair[1].magnitude <= range).collect();
    if shown.len() > FEW_STEPS {
        shown = largest_jumps(shown);
    }
    let mut notes = Vec::new();
    for pair in shown {
        let (before, step) = (pair[0].value, &pair[1]);
        let height = [(before + step.value) / 2.0, before, step.value].into_iter().find(|height| height.is_finite());
        let words = switch_words(screen.model(), step);
        let text = if screen.state.hides_answers() {
            words
        } else {
            format!("{}: {words}", figure(screen.problem(), step.magnitude))
        };
        notes.push(Note { at: (step.magnitude, height.unwrap_or(step.value)), text, style: SeriesStyle::Noisy });
    }
    if let Some(band) = band
        && let Some(harm) = band.threshold(Goal::StartWorse)
    {
        let text = if harm > 0.0 {
            format!("harm is possible beyond {}", figure(screen.problem(), harm))
        } else {
            "any error can do harm".into()
        };
        notes.push(Note { at: (harm, band.worst_at(harm).unwrap_or(f64::NAN)), text, style: SeriesStyle::Muted });
    }
    if screen.step.direction.largest == 0.0 {
        let is_to_be_aimed = screen.scenario().exercise.challenge.is_some();
        let text = if is_to_be_aimed {
            "no error yet: drag an estimate"
        } else {
            "no error yet: drag Magnitude for a random one"
        }
        .into();
        notes.push(Note { at: (0.0, screen.step.exact.start.value), text, style: SeriesStyle::Muted });
    }
    notes
}

fn summary(screen: &Screen, steps: &Curve) -> String {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return "The curve is being computed.".into() };
    let (start, reference) = (short(first.value), short(screen.step.reference().start.value));
    match steps.first_change() {
        None => format!("The return stays at {start} at every magnitude, against a reference of {reference}."),
        Some(_) if screen.state.hides_answers() => {
            format!(
                "The return starts at {start} and ends at {}, against a reference of {reference}.",
                short(last.value)
            )
        }
        Some(change) => format!(
            "The return starts at {start}, first moves at magnitude {} and ends at {}, against a reference of {reference}.",
            full(screen.problem(), change.magnitude),
            short(last.value),
        ),
    }
}

fn describe(screen: &Screen, curve: &Curve, band: Option<&Band>, magnitude: f64) -> String {
    let step = curve.step_at(magnitude);
    // Exactly at a step the policy can differ from both sides, so the marker has its own value.
    let value = if magnitude == screen.step.magnitude() {
        Some(screen.step.noisy.start.value)
    } else {
        step.map(|step| step.value)
    };
    let mut text = format!(
        "Magnitude {}: return {}.",
        figure(screen.problem(), magnitude),
        value.map_or("not known yet".into(), short)
    );
    if let Some(step) = step.filter(|step| !step.switches.is_empty()) {
        text +=
            &format!(" Since {}: {}.", figure(screen.problem(), step.magnitude), switch_words(screen.model(), step));
    }
    if let Some((worst, best)) = band.and_then(|band| band.worst_at(magnitude).zip(band.best_at(magnitude))) {
        text += &format!(" Any error this large: {} to {}.", short(worst), short(best));
    }
    text
}

/// A round magnitude just inside the next step to the right of `at`, or to its left.
fn next_stop(steps: &[CurveStep], at: f64, is_right: bool) -> Option<f64> {
    let mut stops = steps.iter().map(|step| if step.magnitude > 0.0 { just_above(step.magnitude) } else { 0.0 });
    if is_right { stops.find(|&stop| stop > at * (1.0 + 1e-9)) } else { stops.rfind(|&stop| stop < at * (1.0 - 1e-9)) }
}
