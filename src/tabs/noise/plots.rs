//! The odds against σ, the distribution of returns, and the sample as it settles.

use super::VERDICTS;
use crate::figure::{Chart, SeriesStyle, Note, Scale, Shape};
use crate::components::Screen;
use crate::components::controls::figure;
use crate::components::words::verdict_style;
use crate::jobs::{self, Status};
use flippoint_core::Verdict;
use flippoint_core::analysis::noise::{Distribution, Odds, SigmaPoint, TRIALS_A_POINT, Tally, is_enumerable, wilson};
use flippoint_core::readable::{brief, count, percent, short};
use yew::prelude::*;

/// The chances, and the mean return.
pub fn by_sigma(screen: &Screen, widest: f64, present: Option<Odds>) -> [Html; 2] {
    let (answer, sigma) = (jobs::by_sigma(screen.problem(), widest), screen.scenario().noise.sigma.value());
    let points = answer.value.unwrap_or_default();
    let line = |height: &dyn Fn(&SigmaPoint) -> f64| {
        Shape::Line(points.iter().map(|point| (point.sigma, height(point))).collect())
    };
    let x_label = if is_enumerable(screen.model()) {
        "noise σ".into()
    } else {
        format!("noise σ ({TRIALS_A_POINT} trials a point)")
    };
    let mut shares = Chart {
        y_scale: Scale::Percent,
        ..Chart::new("Chance of each outcome against σ", &x_label, "chance", (0.0, widest))
    };
    let mut dots = Vec::new();
    for (verdict, word) in VERDICTS {
        if verdict != Verdict::Undefined || points.iter().any(|point| point.odds.of(verdict) > 0.0) {
            shares.add(word, verdict_style(verdict), line(&|point| point.odds.of(verdict)));
            dots.extend(present.map(|odds| (verdict_style(verdict), odds.of(verdict))));
        }
    }
    shares.add("any flip", SeriesStyle::Flip, line(&|point| point.flip));
    shares.marker = Some((sigma, dots));
    let mut means = Chart::new("Mean return against σ", &x_label, "mean return", (0.0, widest));
    screen.add_levels(&mut means);
    means.add("mean return", SeriesStyle::Noisy, line(&|point| point.odds.mean));
    means.marker = Some((sigma, present.iter().map(|odds| (SeriesStyle::Noisy, odds.mean)).collect()));
    if let (Some(first), Some(last)) = (points.first(), points.last()) {
        let to =
            |from: String, to: String| format!("goes from {from} without noise to {to} at σ = {}.", brief(last.sigma));
        shares.summary = format!(
            "The chance of a better return {}",
            to(percent(first.odds.of(Verdict::Better)), percent(last.odds.of(Verdict::Better)))
        );
        means.summary = format!("The mean return {}", to(short(first.odds.mean), short(last.odds.mean)));
    }
    [shares, means].map(|chart| figure(chart, answer.status))
}

pub fn distribution(screen: &Screen, distribution: &Distribution, status: Status) -> Html {
    let (bins, reference) = (&distribution.bins, screen.step.reference().start.value);
    let spikes = bins.len() <= 12 && bins.iter().all(|bin| bin.only_value().is_some());
    let width = if spikes { 0.0 } else { distribution.width };
    let places: Vec<f64> = bins.iter().map(|bin| bin.only_value().filter(|_| spikes).unwrap_or(bin.from)).collect();
    let (low, high) =
        places.iter().fold((reference, reference), |(low, high), &place| (low.min(place), high.max(place + width)));
    let spare = if high > low { (high - low) / 12.0 } else { high.abs().max(1.0) / 2.0 };
    let mut chart = Chart {
        y_scale: Scale::Percent,
        ..Chart::new("Distribution of returns", "true return", "chance", (low - spare, high + spare))
    };
    let mut tops = vec![0.0; bins.len()];
    for (index, (verdict, word)) in VERDICTS[..3].iter().enumerate() {
        let mut bars = Vec::new();
        for ((bin, &place), top) in
            bins.iter().zip(&places).zip(&mut tops).filter(|((bin, _), _)| bin.weights[index] > 0.0)
        {
            let above = *top + bin.weights[index] / distribution.total;
            bars.push((place, (std::mem::replace(top, above), above)));
        }
        if !bars.is_empty() {
            chart.add(word, verdict_style(*verdict), Shape::Bars { bars, width });
        }
    }
    let beyond =
        [(distribution.minus_infinity, "−∞"), (distribution.plus_infinity, "∞"), (distribution.undefined, "undefined")];
    let beyond = beyond
        .iter()
        .filter(|entry| entry.0 > 0.0)
        .map(|(weight, word)| format!("{word} {}", percent(weight / distribution.total)));
    let beyond = beyond.collect::<Vec<_>>().join(", ");
    if !beyond.is_empty() {
        chart.title += &format!(" (off the scale: {beyond})");
    }
    let tallest = tops.iter().copied().fold(0.0, f64::max);
    let mut note = |at, text| chart.notes.push(Note { at, text, style: SeriesStyle::Text });
    places
        .iter()
        .zip(&tops)
        .filter(|_| spikes)
        .for_each(|(&place, &top)| note((place, top), format!("  {}: {}  ", short(place), percent(top))));
    note((reference, tallest / 2.0), "  reference  ".into());
    chart.marker = Some((reference, Vec::new()));
    chart.summary = format!(
        "The finite returns lie between {} and {}, and the reference’s is {}.",
        short(low),
        short(high),
        short(reference)
    );
    figure(chart, status)
}

/// The share of trials with the verdict that is least certain, as the trials add up.
pub fn convergence(screen: &Screen, tally: &Tally, exact: Option<Odds>, status: Status) -> Html {
    let odds = exact.unwrap_or(tally.odds());
    let (verdict, word) = VERDICTS
        .into_iter()
        .find(|&(verdict, _)| (1e-4..1.0 - 1e-4).contains(&odds.of(verdict)))
        .unwrap_or(VERDICTS[0]);
    let history = tally.history.iter().copied().chain([(tally.trials, tally.odds())]);
    let shares: Vec<(u32, f64)> = history.map(|(trials, odds)| (trials, odds.of(verdict))).collect();
    let range = (1.0, screen.scenario().noise.trials.max(10).into());
    let mut chart = Chart::new(&format!("P({word}) as the trials add up"), "trials", "share of trials", range);
    (chart.x_scale, chart.y_scale) = (Scale::Log, Scale::Percent);
    let interval = |&(trials, share): &(u32, f64)| {
        (trials.into(), wilson((share * f64::from(trials)).round() as u32, trials).into())
    };
    chart.add("95% interval", verdict_style(verdict), Shape::Ribbon(shares.iter().map(interval).collect()));
    exact.inspect(|exact| chart.add("exact", SeriesStyle::Text, Shape::Level(exact.of(verdict))));
    chart.add(
        "sampled",
        verdict_style(verdict),
        Shape::Line(shares.iter().map(|&(trials, share)| (trials.into(), share)).collect()),
    );
    chart.summary =
        format!("After {} trials, {} are {word}.", count(tally.trials as usize), percent(tally.odds().of(verdict)));
    figure(chart, status)
}
