//! How the sample settles as the trials add up.

use super::odds::{Outcomes, VERDICTS};
use crate::figure::{Chart, Figure, Point, Scale, SeriesStyle, Shape};
use crate::panels::words::verdict_style;
use flippoint_core::analysis::noise::wilson;
use flippoint_workbench::readable::{count, percent};
use std::ops::Range;
use std::rc::Rc;
use yew::prelude::*;

/// A chance outside this range would plot as a flat line.
const IN_DOUBT: Range<f64> = 0.0001..0.9999;

#[derive(Properties, PartialEq)]
pub struct ConvergenceProps {
    pub outcomes: Outcomes,
    /// How many there will be in the end.
    pub trials: u32,
}

/// Follows the first verdict that is in doubt.
#[function_component]
pub fn ConvergencePlot(ConvergenceProps { outcomes, trials }: &ConvergenceProps) -> Html {
    let (Some(tally), Some(odds)) = (&outcomes.sample.value, outcomes.odds()) else { return Html::default() };
    let in_doubt = VERDICTS.into_iter().find(|&(verdict, _)| IN_DOUBT.contains(&odds.of(verdict)));
    let (verdict, word) = in_doubt.unwrap_or(VERDICTS[0]);
    let history = tally.history.iter().copied().chain([(tally.trials, tally.odds())]);
    let shares: Vec<Point> = history.map(|(trials, odds)| (trials.into(), odds.of(verdict))).collect();
    let interval = |&(trials, share): &Point| (trials, wilson((share * trials).round() as u32, trials as u32).into());

    let (title, most) = (format!("P({word}) as the trials add up"), f64::from(*trials).max(10.0));
    let share = percent(tally.odds().of(verdict));
    let mut chart = Chart {
        x_scale: Scale::Log,
        y_scale: Scale::Percent,
        summary: format!("After {} trials, {share} are {word}.", count(tally.trials as usize)),
        ..Chart::new(&title, "trials", "share of trials", (1.0, most))
    };
    chart.add("95% interval", verdict_style(verdict), Shape::Ribbon(shares.iter().map(interval).collect()));
    if let Some(exact) = outcomes.exact() {
        chart.add("exact", SeriesStyle::Text, Shape::Level(exact.odds.of(verdict)));
    }
    chart.add("sampled", verdict_style(verdict), Shape::Line(shares));
    html! { <Figure chart={Rc::new(chart)} status={outcomes.sample.status} /> }
}
