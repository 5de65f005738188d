//! The distribution of returns, as bars stacked by verdict.

use super::odds::{Outcomes, VERDICTS};
use crate::figure::{Chart, Figure, Note, Scale, SeriesStyle, Shape};
use crate::panels::words::verdict_style;
use flippoint_core::analysis::noise::{Bin, Distribution};
use flippoint_workbench::Screen;
use flippoint_workbench::readable::{percent, short};
use std::rc::Rc;
use yew::prelude::*;

/// With no more different returns than this, each is a labelled spike.
const FEW_RETURNS: usize = 12;

#[derive(Properties, PartialEq)]
pub struct DistributionProps {
    pub screen: Screen,
    pub outcomes: Outcomes,
}

#[function_component]
pub fn DistributionPlot(DistributionProps { screen, outcomes }: &DistributionProps) -> Html {
    let Some(distribution) = outcomes.distribution() else { return Html::default() };
    let chart = chart(distribution, screen.step.reference().start.value);
    html! { <Figure chart={Rc::new(chart)} status={outcomes.status()} /> }
}

fn chart(distribution: &Distribution, reference: f64) -> Chart {
    let bins = &distribution.bins;
    let spikes: Option<Vec<f64>> = bins.iter().map(Bin::only_value).collect();
    let (places, width) = match spikes {
        Some(places) if places.len() <= FEW_RETURNS => (places, 0.0),
        _ => (bins.iter().map(|bin| bin.from).collect(), distribution.width),
    };
    let low = places.iter().copied().fold(reference, f64::min);
    let high = places.iter().map(|place| place + width).fold(reference, f64::max);
    let spare = if high > low { (high - low) / 12.0 } else { high.abs().max(1.0) / 2.0 };
    let mut chart = Chart::new(&title(distribution), "true return", "chance", (low - spare, high + spare));
    chart.y_scale = Scale::Percent;

    let mut tops = vec![0.0; bins.len()];
    // A bin's weights are in the order of the verdicts. An undefined return is in no bin.
    for (layer, &(verdict, word)) in VERDICTS[..3].iter().enumerate() {
        let mut bars = Vec::new();
        for (index, bin) in bins.iter().enumerate().filter(|(_, bin)| bin.weights[layer] > 0.0) {
            let bottom = tops[index];
            tops[index] += bin.weights[layer] / distribution.total;
            bars.push((places[index], (bottom, tops[index])));
        }
        if !bars.is_empty() {
            chart.add(word, verdict_style(verdict), Shape::Bars { bars, width });
        }
    }

    // The spaces keep the words clear of the spike.
    let note = |at, text: &str| Note { at, text: format!("  {text}  "), style: SeriesStyle::Text };
    if width == 0.0 {
        for (&place, &top) in places.iter().zip(&tops) {
            chart.notes.push(note((place, top), &format!("{}: {}", short(place), percent(top))));
        }
    }
    let tallest = tops.into_iter().fold(0.0, f64::max);
    chart.notes.push(note((reference, tallest / 2.0), "reference"));
    chart.marker = Some((reference, Vec::new()));
    let [low, high, reference] = [low, high, reference].map(short);
    chart.summary = format!("The finite returns lie between {low} and {high}, and the reference’s is {reference}.");
    chart
}

fn title(&Distribution { minus_infinity, plus_infinity, undefined, total, .. }: &Distribution) -> String {
    let beyond: Vec<String> = [("−∞", minus_infinity), ("∞", plus_infinity), ("undefined", undefined)]
        .into_iter()
        .filter(|&(_, weight)| weight > 0.0)
        .map(|(word, weight)| format!("{word} {}", percent(weight / total)))
        .collect();
    let aside = if beyond.is_empty() { String::new() } else { format!(" (off the scale: {})", beyond.join(", ")) };
    format!("Distribution of returns{aside}")
}
