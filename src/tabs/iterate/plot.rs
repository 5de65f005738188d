//! The true return, round by round.

use super::Run;
use crate::figure::{Chart, Figure, Point, Scale, SeriesStyle, Shape};
use flippoint_workbench::readable::short;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ReturnsProps {
    pub runs: [Run; 2],
    pub optimum: Option<f64>,
    pub round: usize,
    pub last: usize,
}

#[function_component]
pub fn ReturnsPlot(&ReturnsProps { runs: [ref exact, ref estimated], optimum, round, last }: &ReturnsProps) -> Html {
    let mut chart = Chart::new("True return by iteration", "iteration", "true return", (0.0, last as f64));
    chart.x_scale = Scale::Whole;
    if let Some(optimum) = optimum {
        chart.add("optimal", SeriesStyle::Optimal, Shape::Level(optimum));
    }
    let (mut dots, mut ends) = (Vec::new(), Vec::new());
    // The thicker line goes underneath, so that both show where they agree.
    for run in [estimated, exact] {
        let Some(iteration) = &run.answer.value else { continue };
        let point = |round| Some((round as f64, iteration.value_at(round)?));
        let points: Vec<Point> = (0..=last).map_while(point).collect();
        dots.extend(points.get(round).map(|&(_, value)| (run.style(), value)));
        ends.extend(points.last().map(|&(_, value)| format!("{} {}", short(value), run.name())));
        chart.summary = format!("From {}, the return goes to {}.", short(points[0].1), ends.join(" and "));
        chart.add("", run.style(), Shape::Dots(points.clone()));
        chart.add(run.name(), run.style(), Shape::Line(points));
    }
    chart.marker = Some((round as f64, dots));
    html! { <Figure chart={Rc::new(chart)} status={exact.answer.status.and(estimated.answer.status)} /> }
}
