//! The true return against the magnitude of the error.

use crate::controls::{Button, Checkbox, Look};
use crate::figure::{Chart, Figure, Note, Probe, SeriesStyle, Shape};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::add_levels;
use crate::panels::sliders::FEW_STEPS;
use crate::panels::words::{choice, clipped};
use flippoint_core::analysis::{Band, Curve, CurveStep, loss_bound};
use flippoint_core::model::Model;
use flippoint_core::scenario::{Goal, Number};
use flippoint_workbench::readable::{brief, counted, full, just_above, short};
use flippoint_workbench::{Edit, Event as Input, Screen, Setting, queries};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PlotProps {
    pub screen: Screen,
    pub range: f64,
}

pub fn frame(range: f64) -> Chart {
    Chart::new("True return against error magnitude", "largest error in any action value", "true return", (0.0, range))
}

#[function_component]
pub fn ReturnPlot(&PlotProps { ref screen, range }: &PlotProps) -> Html {
    let (dispatch, with_bound) = (use_dispatch(), use_state(|| false));
    let (curve, band) = (use_answer(&screen.state, queries::Curve), use_answer(&screen.state, queries::Band));
    let status = screen.status.and(curve.status).and(band.status.progress_only());
    let (steps, band) = (curve.value.clone().unwrap_or_default(), band.current().cloned().unwrap_or_default());
    let (step, discount) = (&screen.step, screen.problem().mdp().discount);

    let mut chart = frame(range);
    if let Some(band) = &*band {
        let shape = Shape::Band { low: band.worst.clone(), high: band.best.clone(), until: band.known_to };
        chart.add("what any error this large can do", SeriesStyle::Noisy, shape);
    }
    add_levels(&mut chart, step);
    if let Some(optimal) = step.optimal {
        chart.add("optimal", SeriesStyle::Optimal, Shape::Level(optimal.value));
    }
    if *with_bound && !discount.is_one() {
        let reference = step.reference().start.value;
        let guide = Shape::Guide((0.0, reference), (range, reference - loss_bound(range, discount)));
        chart.add("bound: 2ε/(1−γ) below the reference", SeriesStyle::Bound, guide);
    }
    let is_growing = curve.status.current && curve.status.progress.is_some();
    let until = if is_growing { steps.last().map_or(0.0, |step| step.magnitude) } else { f64::INFINITY };
    chart.add("noisy greedy", SeriesStyle::Noisy, Shape::Stairs { stairs: steps.stairs(), until });
    chart.marker = Some((step.magnitude(), vec![(SeriesStyle::Noisy, step.noisy.start.value)]));
    chart.notes = notes(screen, &steps, (*band).as_ref(), range);
    chart.summary = summary(screen, &steps);

    let (at, stops, described) = (step.magnitude(), steps.clone(), screen.clone());
    let probe = Probe {
        name: "Marker on the curve. The arrow keys go from step to step.",
        describe: Callback::from(move |magnitude| describe(&described, &steps, (*band).as_ref(), magnitude)),
        set: dispatch.callback(|magnitude| Input::Adjust(Edit::Set(Setting::Magnitude, Number::clamped(magnitude)))),
        next: Callback::from(move |is_right| next_stop(&stops, at, is_right)),
    };
    html! {
        <Figure id="return-plot" chart={Rc::new(chart)} {status} {probe}>
            if !discount.is_one() {
                <Checkbox label="Bound" checked={*with_bound} onchange={with_bound.setter().to_callback()} />
            }
            <Button label="−" name="Show larger errors" look={Look::Quiet} class="zoom"
                onclick={dispatch.callback(|()| Input::Zoom(1))} />
            <Button label="+" name="Show smaller errors" look={Look::Quiet} class="zoom"
                onclick={dispatch.callback(|()| Input::Zoom(-1))} />
        </Figure>
    }
}

fn switch_words(model: &Model, step: &CurveStep) -> String {
    let [switch] = &step.switches[..] else { return format!("{} switch", counted(step.switches.len(), "state")) };
    let place =
        if model.state_count() > 1 { format!(" at {}", clipped(model.name(switch.state))) } else { String::new() };
    format!("{} → {}{place}", clipped(&choice(model, &switch.from)), clipped(&choice(model, &switch.to)))
}

fn notes(screen: &Screen, steps: &[CurveStep], band: Option<&Band>, range: f64) -> Vec<Note> {
    let mut shown: Vec<&[CurveStep]> = steps.windows(2).take_while(|pair| pair[1].magnitude <= range).collect();
    if shown.len() > FEW_STEPS {
        let jump = |pair: &[CurveStep]| (pair[1].value - pair[0].value).abs();
        shown.sort_by(|a, b| jump(b).total_cmp(&jump(a)));
        shown.truncate(2);
    }
    let mut notes = Vec::new();
    for pair in shown {
        let (before, step) = (pair[0].value, &pair[1]);
        let height = [(before + step.value) / 2.0, before, step.value].into_iter().find(|height| height.is_finite());
        let text = format!("{}: {}", full(step.magnitude), switch_words(screen.model(), step));
        notes.push(Note { at: (step.magnitude, height.unwrap_or(step.value)), text, style: SeriesStyle::Noisy });
    }
    if let Some(band) = band
        && let Some(harm) = band.threshold(Goal::StartWorse)
    {
        let text = if harm > 0.0 {
            format!("harm is possible beyond {}", brief(harm))
        } else {
            "any error can do harm".into()
        };
        notes.push(Note { at: (harm, band.worst_at(harm).unwrap_or(f64::NAN)), text, style: SeriesStyle::Muted });
    }
    if screen.step.direction.largest == 0.0 {
        let text = "no error yet: drag Magnitude for a random one".into();
        notes.push(Note { at: (0.0, screen.step.exact.start.value), text, style: SeriesStyle::Muted });
    }
    notes
}

fn summary(screen: &Screen, steps: &Curve) -> String {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return "The curve is being computed.".into() };
    let (start, reference) = (short(first.value), short(screen.step.reference().start.value));
    match steps.first_change() {
        None => format!("The return stays at {start} at every magnitude, against a reference of {reference}."),
        Some(change) => format!(
            "The return starts at {start}, first moves at magnitude {} and ends at {}, against a reference of {reference}.",
            full(change.magnitude),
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
    let mut text = format!("Magnitude {}: return {}.", brief(magnitude), value.map_or("not known yet".into(), short));
    if let Some(step) = step.filter(|step| !step.switches.is_empty()) {
        text += &format!(" Since {}: {}.", brief(step.magnitude), switch_words(screen.model(), step));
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
