//! The chances and the mean return, against σ.

use super::odds::{Outcomes, VERDICTS};
use crate::figure::{Chart, Figure, Scale, SeriesStyle, Shape};
use crate::hooks::use_answer;
use crate::panels::add_levels;
use crate::panels::sliders::use_widest_sigma;
use crate::panels::words::verdict_style;
use flippoint_core::Verdict;
use flippoint_core::analysis::noise::{Odds, SigmaPoint, TRIALS_A_POINT, is_enumerable};
use flippoint_workbench::readable::{percent, short};
use flippoint_workbench::{Answer, Screen, State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// What both plots are drawn from.
#[derive(Clone, PartialEq)]
pub struct Sweep {
    answer: Answer<Vec<SigmaPoint>>,
    widest: f64,
    is_exact: bool,
    /// The present σ, and its odds once they are known.
    sigma: f64,
    odds: Option<Odds>,
}

#[hook]
pub fn use_sweep(state: &State, outcomes: &Outcomes) -> Sweep {
    let widest = use_widest_sigma(state);
    Sweep {
        answer: use_answer(state, queries::BySigma(widest)),
        widest,
        is_exact: is_enumerable(state.model()),
        sigma: state.scenario.noise.sigma(),
        odds: outcomes.odds().filter(|_| outcomes.status().current),
    }
}

impl Sweep {
    fn points(&self) -> &[SigmaPoint] {
        self.answer.value.as_deref().map_or(&[], Vec::as_slice)
    }

    fn frame(&self, title: &str, y_label: &str) -> Chart {
        let method = if self.is_exact { String::new() } else { format!(" ({TRIALS_A_POINT} trials a point)") };
        Chart::new(title, &format!("noise σ{method}"), y_label, (0.0, self.widest))
    }

    fn line(&self, height: impl Fn(&SigmaPoint) -> f64) -> Shape {
        Shape::Line(self.points().iter().map(|point| (point.sigma, height(point))).collect())
    }

    fn summary(&self, subject: &str, write: impl Fn(Odds) -> String) -> String {
        let (Some(first), Some(last)) = (self.points().first(), self.points().last()) else { return String::new() };
        let (from, to) = (write(first.odds), write(last.odds));
        format!("{subject} goes from {from} without noise to {to} at σ = {}.", short(last.sigma))
    }
}

#[derive(Properties, PartialEq)]
pub struct ChancesProps {
    pub sweep: Sweep,
}

#[function_component]
pub fn ChancesPlot(ChancesProps { sweep }: &ChancesProps) -> Html {
    let mut chart = Chart { y_scale: Scale::Percent, ..sweep.frame("Chance of each outcome against σ", "chance") };
    let mut dots = Vec::new();
    for (verdict, word) in VERDICTS {
        if verdict != Verdict::Undefined || sweep.points().iter().any(|point| point.odds.of(verdict) > 0.0) {
            chart.add(word, verdict_style(verdict), sweep.line(|point| point.odds.of(verdict)));
            dots.extend(sweep.odds.map(|odds| (verdict_style(verdict), odds.of(verdict))));
        }
    }
    chart.add("any flip", SeriesStyle::Flip, sweep.line(|point| point.flip));
    chart.marker = Some((sweep.sigma, dots));
    chart.summary = sweep.summary("The chance of a better return", |odds| percent(odds.of(Verdict::Better)));
    html! { <Figure chart={Rc::new(chart)} status={sweep.answer.status} /> }
}

#[derive(Properties, PartialEq)]
pub struct MeanProps {
    pub screen: Screen,
    pub sweep: Sweep,
}

#[function_component]
pub fn MeanPlot(MeanProps { screen, sweep }: &MeanProps) -> Html {
    let mut chart = sweep.frame("Mean return against σ", "mean return");
    add_levels(&mut chart, &screen.step);
    chart.add("mean return", SeriesStyle::Noisy, sweep.line(|point| point.odds.mean));
    chart.marker = Some((sweep.sigma, sweep.odds.iter().map(|odds| (SeriesStyle::Noisy, odds.mean)).collect()));
    chart.summary = sweep.summary("The mean return", |odds| short(odds.mean));
    html! { <Figure chart={Rc::new(chart)} status={sweep.answer.status} /> }
}
