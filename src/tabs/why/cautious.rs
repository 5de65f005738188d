//! Partial and soft improvement: how far each state moves, and on what evidence.

use super::StageProps;
use super::movable::MovableStates;
use crate::controls::{Button, Card, Hint, Pending, Slider, Statistic, round_range, use_steady_range};
use crate::figure::{Chart, Figure, Point, SeriesStyle, Shape};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::add_levels;
use crate::panels::picture_card::picture_for_step;
use crate::panels::sliders::natural_error;
use flippoint_core::Verdict;
use flippoint_core::analysis::{Judged, Step};
use flippoint_core::scenario::{Cautious, Number, Panel};
use flippoint_workbench::readable::{brief, figure, full, short};
use flippoint_workbench::{Edit, Setting, State, Status, queries};
use std::rc::Rc;
use yew::prelude::*;

const HINT: &str =
    "A state moves a share α of its probability to the noisy choice, if the estimated gain is above the margin.";

#[function_component]
pub fn CautiousStep(StageProps { state, screen, children }: &StageProps) -> Html {
    let (dispatch, answer) = (use_dispatch(), use_answer(state, queries::StepSizes));
    let Cautious { alpha, margin, only } = state.scenario.cautious.as_deref().cloned().unwrap_or_default();
    // Ticking the last box clears `only`, and must not take the boxes away.
    let (has_tools, came_with_choice) = (state.shows(Panel::Tools), use_state(|| only.is_some()));
    let step = screen.as_ref().map(|screen| &*screen.step);
    let step_status = screen.as_ref().map_or(Status::WAITING, |screen| screen.status);
    let safe_margin = step.map(Step::safe_margin);
    let natural = round_range(1.25 * natural_error(state).max(safe_margin.unwrap_or(0.0)));
    let widest = use_steady_range(state, natural, margin.value());

    let points = answer.value.unwrap_or_default();
    let value = match step.and_then(|step| step.cautious.as_ref()) {
        Some(cautious) => Some(cautious.start.value),
        // Until a cautious step is set, α is 1: the last point of the curve.
        None => points.last().map(|&(_, value)| value),
    };
    let mut chart = chart(step, &points);
    chart.marker = value.map(|value| (alpha.value(), vec![(SeriesStyle::Cautious, value)]));
    html! {
        <div class="stage">
            <Card title="Partial and soft improvement">
                <Hint text={HINT} />
                <Pending status={step_status}>{ step.map(|step| returns(state, step, value)) }</Pending>
                { children.clone() }
                <div class="errors">
                    <Slider id="alpha" label="Step size α" target={Setting::StepSize} value={alpha.value()}
                        text={alpha.to_string()} range={(0.0, 1.0)} />
                    <Slider label="Margin" target={Setting::Margin} value={margin.value()} text={brief(&margin)}
                        range={(0.0, widest)} />
                </div>
                if let Some(safe) = safe_margin.filter(|_| has_tools) {
                    <div class="row">
                        <Button label={format!("Use 2ε = {}", figure(&state.problem, safe))}
                            onclick={dispatch.editor(move |()| Edit::Set(Setting::Margin, Number::clamped(safe)))} />
                        <Hint text="A margin of twice the error harms no state." />
                    </div>
                }
                if has_tools || *came_with_choice { <MovableStates state={state.clone()} /> }
                { picture_for_step(screen.as_ref()) }
            </Card>
            <Figure chart={Rc::new(chart)} status={answer.status.and(step_status)} />
        </div>
    }
}

fn returns(state: &State, step: &Step, cautious: Option<f64>) -> Html {
    html! {
        <dl class="statistics">
            <Statistic label="Cautious step" style={SeriesStyle::Cautious} value={cautious.map_or("…".into(), |value| full(&state.problem, value))}
                detail={step.cautious.as_ref().map_or("", harm)} />
            <Statistic label="Full step" style={SeriesStyle::Noisy} value={short(step.noisy.start.value)} />
            <Statistic label="Reference" style={SeriesStyle::Reference} value={short(step.reference().start.value)} />
        </dl>
    }
}

fn harm(policy: &Judged) -> &'static str {
    match policy.harm() {
        Some(Verdict::Worse) => "some state is worse",
        Some(_) => "some state is undefined",
        None => "no state is worse",
    }
}

fn chart(step: Option<&Step>, points: &[Point]) -> Chart {
    let mut chart = Chart::new("True return against step size", "step size α", "true return", (0.0, 1.0));
    if let Some(step) = step {
        add_levels(&mut chart, step);
    }
    if let Some(&(alpha, best)) = points.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        chart.summary = format!("The return is highest near α = {}, at about {}.", short(alpha), short(best));
    }
    chart.add("cautious step", SeriesStyle::Cautious, Shape::Line(points.to_vec()));
    chart
}
