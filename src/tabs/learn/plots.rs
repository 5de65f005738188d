//! The exact learning curve, and below it how often things go wrong.

use super::{Chosen, Runs, status_of};
use crate::controls::{Button, Look};
use crate::figure::{Chart, Figure, Point, Probe, Scale, SeriesStyle, Shape, Stacking};
use crate::hooks::use_dispatch;
use flippoint_core::analysis::learning::{Summary, means, spreads};
use flippoint_core::scenario::{Learn, Number, Panel};
use flippoint_workbench::readable::{percent, short};
use flippoint_workbench::{Edit, Event as Input, LearnSetting, Setting, State};
use std::rc::Rc;
use yew::prelude::*;

/// The plot goes no further below the optimum than this many times the optimum's size, or the late runs' shortfall.
const DEEPEST: f64 = 8.0;

#[derive(Properties, PartialEq)]
pub struct PlotsProps {
    pub state: Rc<State>,
    pub runs: Runs,
    pub rival: Option<Runs>,
    pub optimum: Option<f64>,
    pub chosen: Option<Chosen>,
}

impl Runs {
    fn along(&self, heights: impl IntoIterator<Item = f64>) -> Vec<Point> {
        self.axis.iter().map(|&at| f64::from(at)).zip(heights).collect()
    }

    fn frame(&self, title: &str, y_label: &str) -> Chart {
        let (last, unit) = (self.axis.last().map_or(1.0, |&last| last.into()), format!("{}s", self.unit()));
        Chart { x_scale: Scale::Whole, ..Chart::new(title, &unit, y_label, (0.0, last)) }
    }
}

#[function_component]
pub fn Plots(props: &PlotsProps) -> Html {
    let (dispatch, PlotsProps { state, runs, rival, chosen, .. }) = (use_dispatch(), props);
    let (status, learn) = (status_of(runs, rival.as_ref()), state.scenario.learn.clone());
    let axis = runs.axis.clone();
    // An update is drawn at the checkpoint that it leads to.
    let set = dispatch.callback(move |x: f64| {
        let nearest = axis.windows(2).position(|ends| x < f64::from(ends[0].midpoint(ends[1])));
        let update = nearest.unwrap_or(axis.len() - 1).max(1);
        Input::Adjust(Edit::Set(Setting::Learn(LearnSetting::Update), Number::clamped(update as f64)))
    });
    let probe = chosen.map(|_| Probe { set, reading: None });
    let (has_lower, offers_data) = (state.shows(Panel::Estimates), state.shows(Panel::Tools));
    let mut lower = if learn.first_action { first_actions(props) } else { harms(props) };
    let upper = returns(props);
    (lower.stacking, lower.y_scale) = (Stacking::Lower, Scale::Percent);
    lower.marker = upper.marker.as_ref().map(|(at, _)| (*at, Vec::new()));
    let other = if learn.first_action { "Harmful updates" } else { "First action" };
    let switch = dispatch.editor(move |()| Edit::Learn(Learn { first_action: !learn.first_action, ..learn.clone() }));
    let upper = Chart { stacking: if has_lower { Stacking::Upper } else { Stacking::Alone }, ..upper };
    html! {
        <section class={classes!("card", "plots", state.scenario.learn.first_action.then_some("even"))}>
            <Figure id="learning-curve" chart={Rc::new(upper)} {status} probe={probe.clone()} {offers_data} />
            if has_lower {
                <Figure chart={Rc::new(lower)} {status} {probe} {offers_data}>
                    if offers_data { <Button label={other} name={format!("Plot instead: {other}")} look={Look::Quiet} onclick={switch} /> }
                </Figure>
            }
        </section>
    }
}

/// The runs and their rival, each with its style.
fn styled(props: &PlotsProps) -> impl Iterator<Item = (&Runs, SeriesStyle)> {
    [(&props.runs, SeriesStyle::Noisy)]
        .into_iter()
        .chain(props.rival.iter().map(|rival| (rival, SeriesStyle::Cautious)))
}

fn returns(props: &PlotsProps) -> Chart {
    let &PlotsProps { ref runs, ref rival, optimum, chosen, .. } = props;
    let figure = runs.returns();
    let mut chart = runs.frame(&format!("True return of the {}", runs.policy()), "true return");
    if let Some(optimum) = optimum {
        chart.add("optimal", SeriesStyle::Optimal, Shape::Level(optimum));
    }
    let mut shortfall: f64 = 0.0;
    for (runs, style) in styled(props) {
        let (spreads, is_one) = (spreads(runs.curves(), figure), runs.curves().len() == 1);
        let late = spreads[spreads.len() / 2..].iter().map(|spread| optimum.unwrap_or(0.0) - spread.median);
        shortfall = late.filter(|gap| gap.is_finite()).fold(shortfall, f64::max);
        if !is_one {
            let ribbon = runs.axis.iter().zip(&spreads).map(|(&at, spread)| (at.into(), (spread.low, spread.high)));
            let name =
                if rival.is_some() { format!("middle 80% of {}", runs.name()) } else { "middle 80% of runs".into() };
            chart.add(&name, style, Shape::Ribbon(ribbon.collect()));
        }
        let name = if rival.is_some() || is_one { runs.name() } else { "median" };
        chart.add(name, style, Shape::Line(runs.along(spreads.iter().map(|spread| spread.median))));
        if let Some((first, last)) = spreads.first().zip(spreads.last()) {
            chart.summary +=
                &format!("{}: the median goes from {} to {}. ", runs.name(), short(first.median), short(last.median));
        }
    }
    if rival.is_none() {
        let believed = spreads(runs.curves(), |run| &run.believed);
        chart.add("believed", SeriesStyle::Equal, Shape::Line(runs.along(believed.iter().map(|spread| spread.median))));
    }
    if let Some(Chosen { run, update }) = chosen {
        let curve = &runs.curves()[run];
        let points = runs.along(figure(curve).iter().copied());
        let harmful = points.iter().skip(1).zip(&curve.harms).filter(|(_, harms)| **harms).map(|(point, _)| *point);
        let harmful: Vec<Point> = harmful.collect();
        chart.marker = points.get(update + 1).map(|&(at, height)| (at, vec![(SeriesStyle::Muted, height)]));
        if runs.curves().len() > 1 {
            chart.add(&format!("run {}", run + 1), SeriesStyle::Muted, Shape::Line(points));
        }
        if !harmful.is_empty() {
            chart.add("after a harmful update", SeriesStyle::Worse, Shape::Dots(harmful));
        }
    }
    // An untrained policy at discount 1 can lose millions, which would flatten all the rest.
    let depth = optimum.map(|optimum| (DEEPEST * optimum.abs()).max(2.0 * shortfall)).filter(|&depth| depth > 0.0);
    chart.y_floor = optimum.zip(depth).map(|(optimum, depth)| optimum - depth).filter(|_| optimum != Some(0.0));
    chart
}

fn harms(props: &PlotsProps) -> Chart {
    let mut chart = props.runs.frame("Runs whose update did harm", "share of runs");
    for (runs, style) in styled(props) {
        let shares = Summary::of(runs.curves()).harmful_by_update;
        let most = shares.iter().copied().fold(0.0, f64::max);
        chart.summary += &format!("{}: at most {} in any update. ", runs.name(), percent(most));
        let points = runs.axis.iter().skip(1).map(|&at| f64::from(at)).zip(shares);
        if props.rival.is_some() {
            chart.add(runs.name(), style, Shape::Line(points.collect()));
        } else {
            let width = 0.8 * chart.x_range.1 / runs.axis.len().max(10) as f64;
            let bars =
                points.filter(|point| point.1 > 0.0).map(|(at, share)| (at - width / 2.0, (0.0, share))).collect();
            chart.add("runs harmed", SeriesStyle::Worse, Shape::Bars { bars, width });
        }
    }
    chart
}

fn first_actions(props: &PlotsProps) -> Chart {
    let mut chart = props.runs.frame("Chance that the first action is not optimal", "chance");
    for (runs, style) in styled(props) {
        let chances = means(runs.curves(), |run| &run.wrong_start);
        if let Some(last) = chances.last() {
            let most = chances.iter().copied().fold(0.0, f64::max);
            chart.summary +=
                &format!("{}: at most {}, and {} at the end. ", runs.name(), percent(most), percent(*last));
        }
        chart.add(runs.name(), style, Shape::Line(runs.along(chances)));
    }
    chart
}
