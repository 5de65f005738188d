//! One state's sliders on a shared axis of value, so that the reader sees one estimate pass another.

use super::sliders::{ReferenceAt, reach_of_gaps};
use crate::controls::{Slider, Track};
use crate::figure::{Axis, Point, Scale, extremes};
use crate::panels::words::{action_name, state_name};
use flippoint_core::model::{PairId, StateId};
use flippoint_workbench::readable::{figure, short, with_digits};
use flippoint_workbench::{Setting, State, queries};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// About how many characters of labels fit along the axis.
const AXIS_CHARACTERS: usize = 22;
/// And how many fit in an error's box, after its sign.
const BOX_CHARACTERS: usize = 6;

#[derive(Properties, PartialEq)]
pub struct StateSlidersProps {
    pub state: Rc<State>,
    pub id: StateId,
    /// The largest magnitude on its slider.
    pub range: f64,
}

/// One action's slider.
struct Row {
    pair: PairId,
    q: f64,
    error: f64,
    is_chosen: bool,
}

/// Each slider sets an error. Its track is shifted by its true value, which puts its knob at the estimate.
#[function_component]
pub fn StateSliders(&StateSlidersProps { ref state, id, range }: &StateSlidersProps) -> Html {
    let (model, sliders, step) = (state.model(), state.sliders(), state.answer(&queries::Step).value);
    let row = |pair: PairId| Row {
        pair,
        q: step.as_ref().map_or(0.0, |step| step.baseline.q[pair].value),
        error: sliders.map(|sliders| sliders.error(pair)).or(step.as_ref().map(|step| step.error(pair))).unwrap_or(0.0),
        is_chosen: step.as_ref().is_some_and(|step| step.noisy.policy[id].takes(pair)),
    };
    let rows: Vec<Row> = model.pairs(id).map(row).collect();
    let (low, high) = use_value_range(state, &rows, range.max(reach_of_gaps(state)));
    let slider = |&Row { pair, q, error, is_chosen }: &Row| {
        let digits = Some(figure(&state.problem, error.abs())).filter(|text| text.len() <= BOX_CHARACTERS);
        let sign = if error < 0.0 {
            "−"
        } else if error > 0.0 {
            "+"
        } else {
            ""
        };
        let text = format!("{sign}{}", digits.unwrap_or_else(|| shortened(error.abs())));
        let meaning = format!("True value {}, estimate {}", short(q), short(q + error));
        html! {
            <div class={classes!("action", is_chosen.then_some("highest"))} title={step.is_some().then_some(meaning)}>
                <Slider class="error-slider" label={format!("{}, {}", model.name(id), model.action(pair))}
                    caption={action_name(model, pair)} target={Setting::ActionError(pair)} value={error} {text}
                    range={(low - q, high - q)} track={Track::Shared} disabled={sliders.is_none()} />
            </div>
        }
    };
    let highest = rows.iter().find(|row| row.is_chosen).map(|row| (row.q + row.error - low) / (high - low));
    let labels = use_memo((low, high), |&ends| axis_labels(ends));
    let is_selected = state.selected == Some(id);
    let node = use_node_ref();
    use_effect_with((node.clone(), id, highest.is_some()), |(node, ..)| {
        scroll_to_highest(node);
    });
    html! {
        <div ref={node} class={classes!("state", is_selected.then_some("chosen"))}>
            <div class="value-axis" style={highest.map(|share| format!("--highest:{share:.4}"))}>
                <span class="place">{ "at " }<b>{ state_name(model, id) }</b></span>
                <span class="ticks" aria-hidden="true">if step.is_some() { { (*labels).clone() } }</span>
                <span class="unit" aria-hidden="true">{ "error" }</span>
                { for rows.iter().map(slider) }
            </div>
            if is_selected && !state.view.lock && !state.is_guided() { <ReferenceAt state={state.clone()} {id} /> }
        </div>
    }
}

/// As many digits of `size` as fit in its box.
fn shortened(size: f64) -> String {
    let fitting =
        [3, 2, 1].map(|digits| with_digits(size, digits)).into_iter().find(|text| text.len() <= BOX_CHARACTERS);
    fitting.unwrap_or_else(|| format!("{size:.0e}").replace('-', "−"))
}

/// Brings the chosen action of a state with many into its list's view. The page itself stays still.
fn scroll_to_highest(node: &NodeRef) -> Option<()> {
    let state = node.cast::<Element>()?;
    let list = state.closest(".actions-list:has(> :only-child)").ok()??;
    let (row, frame) =
        (state.query_selector(".highest input").ok()??.get_bounding_client_rect(), list.get_bounding_client_rect());
    if row.top() < frame.top() || row.bottom() > frame.bottom() {
        list.set_scroll_top(list.scroll_top() + (row.top() - frame.top() - frame.height() / 2.0) as i32);
    }
    Some(())
}

/// The ends of the axis: `reach` beyond the true values. It stays as it was for as long as that will do, and under a
/// finger for as long as it holds every knob.
#[hook]
fn use_value_range(state: &State, rows: &[Row], reach: f64) -> Point {
    let (least, most) = extremes(rows.iter().map(|row| row.q));
    // Beside a huge value, a tiny reach would round to nothing.
    let reach = reach.max(1e-12 * least.abs().max(most.abs()));
    let knobs = extremes(rows.iter().flat_map(|row| [row.q, row.q + row.error]));
    let natural = ((least - reach).min(knobs.0), (most + reach).max(knobs.1));
    let earlier = use_mut_ref(|| natural);
    let (low, high) = *earlier.borrow();
    // A track's ends are rounded outwards to whole steps.
    let slack = (high - low) / 100.0;
    let holds = |(from, to): Point| low - slack <= from && to <= high + slack;
    let will_do = holds(natural) && high - low <= 1.5 * (natural.1 - natural.0);
    if !(will_do || state.is_in_gesture && holds(knobs)) {
        earlier.replace(natural);
    }
    *earlier.borrow()
}

/// As many round values as there is room for, each at its share of the axis.
fn axis_labels((low, high): Point) -> Html {
    let axis = Axis::new(&[low, high], Scale::Linear, (0.0, 100.0), 0.0);
    let fits = |ticks: &Vec<(f64, String)>| {
        ticks.iter().all(|(_, text)| (text.chars().count() + 2) * ticks.len() <= AXIS_CHARACTERS)
    };
    let middle = || axis.ticks(25.0).into_iter().skip(1).take(1).collect();
    let ticks = [16.0, 25.0, 40.0].map(|spacing| axis.ticks(spacing)).into_iter().find(fits).unwrap_or_else(middle);
    ticks
        .into_iter()
        .map(|(percent, text)| html! { <span style={format!("left:{percent:.1}%")}>{ text }</span> })
        .collect()
}
