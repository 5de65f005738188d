//! A slider with a typed value beside it.

use super::number_field;
use crate::chart::tick_step;
use crate::state::{Action, State};
use crate::store;
use flippoint_core::Result;
use flippoint_core::readable::{brief, round_up, tidy};
use flippoint_core::scenario::Number;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub struct Slider {
    pub label: String,
    pub id: Option<&'static str>,
    pub class: &'static str,
    /// The thumb's place, and the ends and the step of its track.
    pub place: f64,
    pub range: (f64, f64),
    pub step: f64,
    /// The value at a place, where the two differ.
    pub value_at: fn(f64) -> f64,
    pub text: String,
    pub set: Rc<dyn Fn(Number) -> Result<()>>,
}

impl Slider {
    pub fn new(label: &str, value: f64, range: (f64, f64), set: impl Fn(Number) -> Result<()> + 'static) -> Self {
        let (step, text) = (tick_step(range.1.max(-range.0), 200.0), brief(value));
        Self {
            label: label.into(),
            id: None,
            class: "",
            place: value,
            range,
            step,
            value_at: tidy,
            text,
            set: Rc::new(set),
        }
    }

    pub fn view(self) -> Html {
        let Self { label, id, class, place, range: (low, high), step, value_at, text, set } = self;
        // The ends are whole steps, so that the thumb can rest on 0.
        let [low, high] = [(low / step + 1e-9).floor(), (high / step - 1e-9).ceil()].map(|steps| tidy(steps * step));
        let percent = |at: f64| (100.0 * (at - low) / (high - low)).clamp(0.0, 100.0);
        let filled = format!("--from:{:.1}%;--to:{:.1}%", percent(place.min(0.0)), percent(place.max(0.0)));
        let drag = set.clone();
        let oninput = move |event: InputEvent| {
            let place = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
            if drag(Number::clamped(value_at(place))).is_err() {
                // Drawing again puts the thumb back.
                store::redraw();
            }
        };
        html! {
            <div class="slider">
                <span class="name" title={label.clone()}>{ &label }</span>
                <input type="range" {id} {class} aria-label={label.clone()} aria-valuetext={text.clone()} style={filled}
                    min={low.to_string()} max={high.to_string()} step={step.to_string()} value={place.to_string()}
                    {oninput} onchange={|_| store::apply(Action::EndGesture)} />
                { number_field(&format!("{label}, typed"), text, move |number| set(number)) }
            </div>
        }
    }
}

/// The end of a track: `natural`, or more if `needed`. It never shrinks under a finger.
pub fn steady_range(name: &'static str, state: &State, natural: f64, needed: f64) -> f64 {
    thread_local!(static RANGES: RefCell<Vec<(&'static str, f64)>> = const { RefCell::new(Vec::new()) });
    RANGES.with_borrow_mut(|ranges| {
        let earlier = ranges.iter().position(|range| range.0 == name).map(|index| ranges.swap_remove(index).1);
        let range = earlier.filter(|_| state.gesture.is_some()).unwrap_or(natural).clamp(1e-280, 1e280);
        let range = if needed > range * (1.0 + 1e-9) { round_range(1.1 * needed) } else { range };
        ranges.push((name, range));
        range
    })
}

/// A round end for an axis, a little beyond `value`.
pub fn round_range(value: f64) -> f64 {
    let unit = round_up(value.clamp(1e-280, 1e280) / 8.0);
    tidy((value / unit - 1e-9).ceil().max(1.0) * unit)
}
