//! States along a line: their values above, and below them the choices, with every tied action.

use super::coordinates::number;
use super::keys::{MIDDLE, flag, flip_key};
use super::surface::{Input, pane, surface};
use super::{Drawn, Picture, ShownPolicy};
use crate::figure::scene::{Colour, Paint, Ruler, Scene, TEXT_SIZE};
use crate::figure::{Axis, Chart, Key, Plot, Point, SAMPLE_HEIGHT, Scale, SeriesStyle, Shape, Stacking, extremes};
use crate::panels::words::is_against_optimum;
use flippoint_core::Ordered;
use flippoint_core::Problem;
use flippoint_core::model::{ByPair, ByState, Choice, PairId, StateId};
use std::collections::HashMap;
use std::rc::Rc;
use yew::prelude::*;

/// More numbered actions than this are a scale, and fewer are a list.
const FEW_ACTIONS: usize = 12;
const WIDEST_ACTION: f64 = 80.0;
/// A mixture of more actions than this would fill the plot, so it is left out.
const FEW_IN_A_MIX: usize = 4;
const TIE_PAINT: Paint = Colour::Exact.at(0.3);

/// Where each state and each action is drawn.
#[derive(Debug, PartialEq)]
pub struct Line {
    x_label: &'static str,
    xs: ByState<f64>,
    /// The states from the left.
    order: Vec<StateId>,
    y_label: &'static str,
    ys: ByPair<f64>,
    /// The actions from the bottom, unless they are a scale.
    action_names: Vec<String>,
}

impl Line {
    pub fn new(problem: &Problem, x_label: &'static str, xs: ByState<f64>) -> Self {
        let model = problem.model();
        let noun = model.kind().and_then(|kind| kind.action_noun());
        let (mut places, mut action_names) = (HashMap::new(), Vec::new());
        let mut place = |pair| {
            *places.entry(model.action(pair)).or_insert_with(|| {
                action_names.push(model.action(pair).to_string());
                (action_names.len() - 1) as f64
            })
        };
        let mut ys: ByPair<f64> = model.all_pairs().map(&mut place).collect();
        if (noun.is_some() || action_names.len() > FEW_ACTIONS)
            && let Some(numbers) = model.all_pairs().map(|pair| number(model.action(pair))).collect()
        {
            (ys, action_names) = (numbers, Vec::new());
        }
        let mut order: Vec<StateId> = model.states().collect();
        order.sort_by_cached_key(|&state| Ordered(xs[state]));
        Self { x_label, xs, order, y_label: noun.unwrap_or("action"), ys, action_names }
    }

    /// The plots for a file.
    pub fn drawn(&self, picture: &Picture, width: f64, ruler: &Ruler) -> Drawn {
        let scene = self.plots(picture, None, (width, 480.0), ruler).0;
        Drawn { scene, keys: keys(picture), caption: caption(picture) }
    }

    /// The plots for the page, on which a press or an arrow key selects a state.
    pub fn view(
        self: &Rc<Self>,
        picture: &Picture,
        width: f64,
        ruler: &Ruler,
        select: Callback<Option<StateId>>,
    ) -> Html {
        let (selected, focus) = (picture.selected, picture.focus());
        let cursor = picture.cursor();
        let (scene, x) = self.plots(picture, cursor, (width, (0.7 * width).clamp(300.0, 380.0)), ruler);
        let line = self.clone();
        let locate = Callback::from(move |(pixel, _): Point| {
            let distance = |place: &usize| (x.pixel(line.xs[line.order[*place]]) - pixel).abs();
            (0..line.order.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
        });
        let line = self.clone();
        let oninput = Callback::from(move |input| match input {
            Input::Click(place) => select.emit(Some(line.order[place]).filter(|&state| Some(state) != selected)),
            Input::Confirm => select.emit(Some(focus).filter(|&state| Some(state) != selected)),
            Input::Step(across, down, _) => {
                let place = line.order.iter().position(|&state| state == focus).unwrap_or(0);
                let next = place.saturating_add_signed(if cursor.is_some() { across - down } else { 0 });
                select.emit(Some(line.order[next.min(line.order.len() - 1)]));
            }
            Input::Press(_) | Input::Drag(_) | Input::Release => {}
        });
        let name = picture.summary("The values and the choices") + " The arrow keys choose a state.";
        let words = cursor.map(|state| picture.describe(state)).unwrap_or_default();
        let drawing = surface(name, vec![pane(&scene, locate, &oninput)], words, oninput);
        super::with_legend(drawing, &keys(picture), caption(picture))
    }

    /// The two plots, and the x axis that they share.
    fn plots(
        &self,
        picture: &Picture,
        cursor: Option<StateId>,
        (width, height): Point,
        ruler: &Ruler,
    ) -> (Scene, Axis) {
        let is_whole = |values: &[f64]| values.iter().all(|value| value.fract() == 0.0);
        let scale = |values: &[f64]| if is_whole(values) { Scale::Whole } else { Scale::Linear };
        let (first, last) = extremes(self.xs.iter().copied());
        let spare = (last - first) / 60.0;
        let frame = |y_label: &str| Chart {
            x_scale: scale(&self.xs.raw),
            marker: cursor.map(|state| (self.xs[state], Vec::new())),
            ..Chart::new("", self.x_label, y_label, (first - spare, last + spare))
        };
        let choices = Chart {
            y_scale: scale(&self.ys.raw),
            y_span: Some(extremes(self.ys.iter().copied())),
            y_names: self.action_names.iter().map(|name| ruler.cut(name, TEXT_SIZE, WIDEST_ACTION)).collect(),
            ..frame(self.y_label)
        };
        let mut scene = Scene::new((width, height), ruler);
        let Some(heat) = &picture.heat else {
            let mut plot = choices.plot((width, height), 0.0, ruler);
            self.mark_choices(&mut plot, picture);
            return (plot.scene, plot.x);
        };
        let mut values = Chart { stacking: Stacking::Upper, ..frame(heat.label) };
        let points = self.order.iter().map(|&state| (self.xs[state], heat.values[state]));
        values.add("", SeriesStyle::Text, Shape::Line(points.collect()));
        let split = (0.42 * height).round();
        let [upper, mut lower] =
            Chart::aligned([(&values, (width, split)), (&choices, (width, height - split))], ruler);
        self.mark_choices(&mut lower, picture);
        scene.paste(&upper.scene, (0.0, 0.0));
        scene.paste(&lower.scene, (0.0, split));
        (scene, lower.x)
    }

    fn mark_choices(&self, Plot { scene, x, y }: &mut Plot, picture: &Picture) {
        let model = picture.problem.model();
        let radius = (0.35 * scene.size.0 / self.order.len() as f64).clamp(1.5, 3.0);
        let mut dots = |pairs: &mut dyn Iterator<Item = PairId>, radius: f64, paint: Paint| {
            let mut seen = Seen::default();
            for pair in pairs {
                let centre = (x.pixel(self.xs[model.state_of(pair)]), y.pixel(self.ys[pair]));
                if seen.is_new(centre) {
                    scene.dot(centre, radius, paint);
                }
            }
        };
        if let Some(baseline) = &picture.baseline {
            dots(&mut self.order.iter().flat_map(|&state| baseline.best(model, state)), 1.9 * radius, TIE_PAINT);
        }
        for (index, ShownPolicy { style, choices, .. }) in picture.policies.iter().enumerate() {
            let is_covered =
                |state| picture.policies[index + 1..].iter().any(|later| later.choices[state] == choices[state]);
            let shown = self.order.iter().filter(|&&state| is_shown(&choices[state]) && !is_covered(state));
            dots(&mut shown.flat_map(|&state| choices[state].pairs()), radius, style.colour().opaque());
        }
        let mut seen = Seen::default();
        for at in picture.flipped.iter().map(|&state| (x.pixel(self.xs[state]), 6.0)).filter(|&at| seen.is_new(at)) {
            flag(scene, at, radius + 1.0);
        }
    }
}

/// The marks in the latest column of pixels. Thousands of states share a few hundred, and one mark a place is enough.
#[derive(Default)]
struct Seen(Vec<Point>);

impl Seen {
    fn is_new(&mut self, (x, y): Point) -> bool {
        let at = (x.round(), y);
        self.0.retain(|seen| seen.0 == at.0);
        let is_new = !self.0.contains(&at);
        self.0.extend(is_new.then_some(at));
        is_new
    }
}

fn is_shown(choice: &Choice) -> bool {
    choice.pairs().nth(FEW_IN_A_MIX).is_none()
}

fn keys(picture: &Picture) -> Vec<Key> {
    let dot = |name, radius, paint| Key::new(name, SAMPLE_HEIGHT, &|scene| scene.dot((MIDDLE, MIDDLE), radius, paint));
    let policy = |&ShownPolicy { style, name, .. }| dot(name, 3.0, style.colour().opaque());
    let best = if is_against_optimum(picture.problem.scenario()) { "optimal" } else { "best on the reference’s Q" };
    let ties = picture.baseline.as_ref().map(|_| dot(best, 5.7, TIE_PAINT));
    picture.policies.iter().map(policy).chain(ties).chain(flip_key(picture)).collect()
}

fn caption(picture: &Picture) -> Option<String> {
    let is_mixed = picture.policies.iter().any(|policy| !policy.choices.iter().all(is_shown));
    let agreeing = (picture.policies.len() > 1).then(|| "Where policies agree, the last is drawn.".to_owned());
    let mixed = is_mixed.then(|| format!("A mix of more than {FEW_IN_A_MIX} actions is left out."));
    agreeing.into_iter().chain(mixed).reduce(|first, second| format!("{first} {second}"))
}
