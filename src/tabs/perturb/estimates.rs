//! One state's estimates against the magnitude. Each crossing stands over its step in the return.

use super::plot::set_magnitude;
use crate::browser::Dispatch;
use crate::figure::{Chart, Figure, Probe, SeriesStyle, Shape, Stacking};
use crate::panels::words::{action_name, choice, clipped, state_name};
use flippoint_core::Ordered;
use flippoint_core::analysis::Corner;
use flippoint_core::model::{PairId, StateId};
use flippoint_workbench::Screen;
use std::rc::Rc;
use yew::prelude::*;

/// Beyond this many actions, the lowest estimates are left out.
const MOST_LINES: usize = 6;

/// The corners of the highest estimate at `state`, as far as `range`.
pub fn corners(screen: &Screen, state: StateId, range: f64) -> Vec<Corner> {
    let mut corners = screen.step.envelope(screen.problem(), state);
    corners.retain(|corner| corner.magnitude <= range);
    corners
}

pub fn plot(screen: &Screen, range: f64, dispatch: &Dispatch) -> Html {
    let (step, model, state) = (&screen.step, screen.model(), screen.state.focus());
    let corners = corners(screen, state, range);
    let Some(last) = corners.last() else { return Html::default() };
    let title = format!("Estimates at {} against error magnitude", state_name(model, state));
    let heading = (format!("What the agent believes at {}", clipped(&state_name(model, state))), ": its estimates");
    let mut chart = Chart { stacking: Stacking::Upper, ..Chart::new(&title, "magnitude", "estimate", (0.0, range)) };

    // The line that ends highest takes its name from the envelope, which is drawn over it.
    let leader = last.choice.pairs().next();
    for pair in shown_pairs(screen, state, &corners, range) {
        let line = Shape::Line([0.0, range].map(|magnitude| (magnitude, step.estimate_at(pair, magnitude))).to_vec());
        let name = if Some(pair) == leader { String::new() } else { action_name(model, pair) };
        chart.add(&name, SeriesStyle::Rival, line);
    }
    let mut envelope: Vec<_> = corners.iter().map(|corner| (corner.magnitude, corner.estimate)).collect();
    envelope.push((range, step.highest_estimate_at(&last.choice, range)));
    let name = leader.map(|pair| action_name(model, pair)).unwrap_or_default();
    chart.add(&name, SeriesStyle::Noisy, Shape::Line(envelope));
    let crossings = corners[1..].iter().map(|corner| (corner.magnitude, Some(corner.estimate)));
    chart.add("", SeriesStyle::Crossing, Shape::Drops(crossings.collect()));

    let highest = step.highest_estimate_at(&step.noisy.policy[state], step.magnitude());
    chart.marker = Some((step.magnitude(), vec![(SeriesStyle::Noisy, highest)]));
    let leaders: Vec<String> = corners.iter().map(|corner| choice(model, &corner.choice)).collect();
    chart.summary = format!("As the error grows, the highest estimate is that of {}.", leaders.join(", then "));
    let probe = Probe { set: set_magnitude(dispatch), reading: None };
    html! {
        <Figure id="estimates-plot" chart={Rc::new(chart)} status={screen.status} {probe} {heading}
            offers_data=false />
    }
}

/// The actions that ever lead, and then those that end highest.
fn shown_pairs(screen: &Screen, state: StateId, corners: &[Corner], range: f64) -> Vec<PairId> {
    let mut pairs: Vec<PairId> = screen.model().pairs(state).collect();
    let leads = |pair: PairId| corners.iter().any(|corner| corner.choice.takes(pair));
    let end = |pair: PairId| screen.step.estimate_at(pair, range);
    pairs.sort_by_cached_key(|&pair| (!leads(pair), Ordered(-end(pair))));
    pairs.truncate(MOST_LINES);
    pairs
}
