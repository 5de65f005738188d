//! The true return against the magnitude of the error.

use super::sliders::{present_magnitude, set_magnitude};
use crate::chart::{Chart, Ink, Note, Shape};
use crate::components::Screen;
use crate::components::controls::{Figure, Probe, checkbox, named_button, round_range, steady_range};
use crate::components::words::{choice, clipped};
use crate::jobs::{self, Status};
use crate::state::Action;
use crate::store;
use flippoint_core::analysis::{Band, CurveStep, loss_bound};
use flippoint_core::model::Model;
use flippoint_core::readable::{brief, counted, full, just_above, short};
use flippoint_core::scenario::{Goal, Number};
use std::rc::Rc;
use yew::prelude::*;

/// With no more steps than this, the plot shows and labels them all.
const FEW_STEPS: usize = 8;
const FEW_PAIRS: usize = 24;

/// An error that can flip every choice of a small model, and most of a large one's.
pub fn reach_of_gaps(screen: &Screen) -> f64 {
    let (baseline, pairs) = (&screen.step.baseline, screen.model().pair_count());
    let widest = (0..pairs)
        .take_while(|_| pairs <= FEW_PAIRS)
        .map(|pair| baseline.margin(flippoint_core::model::PairId::new(pair)))
        .fold(0.0, f64::max);
    round_range(if widest > 0.0 { 1.4 * widest } else { 2.0 * baseline.natural_error() })
}

/// The largest magnitude on the plot and on its slider.
pub fn range(screen: &Screen) -> f64 {
    let (state, reach) = (&screen.state, reach_of_gaps(screen));
    let curve = (!state.is_concealed()).then(|| jobs::curve(screen.problem()));
    let few = curve.as_ref().and_then(|curve| curve.finished()).filter(|curve| (2..=FEW_STEPS).contains(&curve.len()));
    // A step that is far out, where two lines are nearly parallel, would squeeze the rest.
    let natural = few.map_or(reach, |curve| round_range((1.5 * curve[curve.len() - 1].magnitude).min(5.0 * reach)));
    let magnitude = if state.is_concealed() { 0.0 } else { present_magnitude(screen) };
    if state.zoom == 0 {
        steady_range("magnitude", state, natural, magnitude)
    } else {
        round_range(natural * 2f64.powi(state.zoom))
    }
}

#[derive(Properties, PartialEq)]
pub struct PlotProps {
    pub screen: Screen,
    pub range: f64,
}

#[function_component]
pub fn ReturnPlot(&PlotProps { ref screen, range }: &PlotProps) -> Html {
    let with_bound = use_state(|| false);
    let (step, discount) = (&screen.step, screen.problem().mdp().discount);
    let mut chart = Chart::new(
        "True return against error magnitude",
        "largest error in any action value",
        "true return",
        (0.0, range),
    );
    let reference = step.reference().start.value;
    if screen.state.is_concealed() {
        chart.add("reference", Ink::Reference, Shape::Level(reference));
        chart.summary = "The curve is hidden until you have made your prediction.".into();
        chart.notes.push(Note {
            at: (range / 20.0, reference),
            text: "hidden until you predict".into(),
            ink: Ink::Muted,
        });
        return html! { <Figure id="return-plot" chart={Rc::new(chart)} status={Status::DONE} /> };
    }
    let (curve, band) = (jobs::curve(screen.problem()), jobs::band(screen.problem()));
    let status = screen.status.and(curve.status).and(Status { current: true, ..band.status });
    let (steps, band) = (curve.value.clone().unwrap_or_default(), band.value.filter(|_| band.status.current));
    if let Some(Some(band)) = band.as_deref() {
        let shape = Shape::Band { low: band.worst.clone(), high: band.best.clone(), until: band.known_to };
        chart.add("what any error this large can do", Ink::Noisy, shape);
    }
    screen.add_levels(&mut chart);
    step.optimal.inspect(|optimal| chart.add("optimal", Ink::Optimal, Shape::Level(optimal.value)));
    if *with_bound && !discount.is_one() {
        let guide = Shape::Guide((0.0, reference), (range, reference - loss_bound(range, discount)));
        chart.add("bound: 2ε/(1−γ) below the reference", Ink::Bound, guide);
    }
    let until = if curve.status.progress.is_some() && curve.status.current {
        steps.last().map_or(0.0, |step| step.magnitude)
    } else {
        f64::INFINITY
    };
    chart.add(
        "noisy greedy",
        Ink::Noisy,
        Shape::Stairs { stairs: steps.iter().map(|step| (step.magnitude, step.value)).collect(), until },
    );
    chart.marker = Some((step.magnitude(), vec![(Ink::Noisy, step.noisy.start.value)]));
    chart.notes = notes(screen, &steps, band.as_deref().and_then(Option::as_ref), range);
    chart.summary = summary(screen, &steps);

    let set_bound = with_bound.setter();
    let tools = html! {
        <>
            if !discount.is_one() { { checkbox("Bound", *with_bound, move |on| set_bound.set(on)) } }
            { named_button("−", "Show larger errors", "quiet zoom", true, || store::apply(Action::Zoom(1))) }
            { named_button("+", "Show smaller errors", "quiet zoom", true, || store::apply(Action::Zoom(-1))) }
        </>
    };
    html! { <Figure id="return-plot" chart={Rc::new(chart)} {status} probe={probe(screen, steps, band)} {tools} /> }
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
        notes.push(Note { at: (step.magnitude, height.unwrap_or(step.value)), text, ink: Ink::Noisy });
    }
    if let Some((band, harm)) = band.and_then(|band| Some((band, band.threshold(Goal::StartWorse)?))) {
        let text = if harm > 0.0 {
            format!("harm is possible beyond {}", brief(harm))
        } else {
            "any error can do harm".into()
        };
        notes.push(Note { at: (harm, height_at(&band.worst, harm)), text, ink: Ink::Muted });
    }
    if screen.step.direction.largest == 0.0 {
        let text = "no error yet: drag Magnitude for a random one".into();
        notes.push(Note { at: (0.0, screen.step.exact.start.value), text, ink: Ink::Muted });
    }
    notes
}

fn height_at(stairs: &[(f64, f64)], magnitude: f64) -> f64 {
    stairs.get(stairs.partition_point(|stair| stair.0 <= magnitude).saturating_sub(1)).map_or(f64::NAN, |stair| stair.1)
}

fn summary(screen: &Screen, steps: &[CurveStep]) -> String {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return "The curve is being computed.".into() };
    let reference = short(screen.step.reference().start.value);
    match steps.iter().find(|step| step.value.total_cmp(&first.value).is_ne()) {
        None => format!(
            "The return stays at {} at every magnitude, against a reference of {reference}.",
            short(first.value)
        ),
        Some(change) => format!(
            "The return starts at {}, first moves at magnitude {} and ends at {}, against a reference of {reference}.",
            short(first.value),
            full(change.magnitude),
            short(last.value),
        ),
    }
}

fn probe(screen: &Screen, steps: Rc<Vec<CurveStep>>, band: Option<Rc<Option<Band>>>) -> Probe {
    let (described, moved, stops, at) = (screen.clone(), screen.clone(), steps.clone(), screen.step.magnitude());
    let describe = move |magnitude: f64| {
        let step = steps.get(steps.partition_point(|step| step.magnitude < magnitude).saturating_sub(1));
        // Exactly at a step the policy can differ from both sides, so the marker has its own value.
        let value = if magnitude == at { Some(described.step.noisy.start.value) } else { step.map(|step| step.value) };
        let mut text =
            format!("Magnitude {}: return {}.", brief(magnitude), value.map_or("not known yet".into(), short));
        if let Some(step) = step.filter(|step| !step.switches.is_empty()) {
            text += &format!(" Since {}: {}.", brief(step.magnitude), switch_words(described.model(), step));
        }
        if let Some(band) = band.as_deref().and_then(Option::as_ref).filter(|band| magnitude < band.known_to) {
            let [worst, best] = [&band.worst, &band.best].map(|stairs| short(height_at(stairs, magnitude)));
            text += &format!(" Any error this large: {worst} to {best}.");
        }
        text
    };
    let next = move |right: bool| {
        let mut inside = stops.iter().map(|step| if step.magnitude > 0.0 { just_above(step.magnitude) } else { 0.0 });
        if right {
            inside.find(|&stop| stop > at * (1.0 + 1e-9))
        } else {
            inside.rfind(|&stop| stop < at * (1.0 - 1e-9))
        }
    };
    Probe {
        name: "Marker on the curve. The arrow keys go from step to step.",
        describe: describe.into(),
        set: Callback::from(move |magnitude| _ = set_magnitude(&moved, &Number::clamped(magnitude))),
        next: next.into(),
    }
}
