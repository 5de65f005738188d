//! A slider with a typed value beside it.

use super::{Field, NumberField, Touch, TouchIntent};
use crate::figure::tick_step;
use crate::hooks::use_dispatch;
use flippoint_core::scenario::Number;
use flippoint_workbench::readable::{every_digit, round_to, round_up, short, tidy};
use flippoint_workbench::{Edit, Event as Input, Setting, State, typed};
use std::cell::Cell;
use web_sys::HtmlInputElement;
use yew::html::IntoPropValue;
use yew::prelude::*;

/// What a slider sets.
#[derive(Clone, PartialEq)]
pub enum Target {
    Setting(Setting),
    /// A count that is no part of the scenario.
    Count(Callback<usize>),
}

impl IntoPropValue<Target> for Setting {
    fn into_prop_value(self) -> Target {
        Target::Setting(self)
    }
}

/// How the values lie along the track.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Track {
    #[default]
    Fine,
    /// Finer still, and by the track's whole length, so that tracks of one length line up wherever their 0 is.
    Shared,
    Whole,
    /// Four stops to each power of ten, each a number of one digit.
    Logarithmic,
}

#[derive(Properties, PartialEq)]
pub struct SliderProps {
    pub label: AttrValue,
    /// What stands beside the track, if that is less than the label.
    #[prop_or_default]
    pub caption: Option<AttrValue>,
    pub target: Target,
    pub value: f64,
    pub range: (f64, f64),
    #[prop_or_default]
    pub track: Track,
    /// The value as the box shows it, if not in the usual way.
    #[prop_or_default]
    pub text: Option<AttrValue>,
    #[prop_or_default]
    pub id: Option<&'static str>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub disabled: bool,
}

impl Track {
    fn place_of(self, value: f64) -> f64 {
        if self == Self::Logarithmic { value.log10() } else { value }
    }

    fn value_at(self, place: f64) -> f64 {
        if self == Self::Logarithmic { round_to(10f64.powf(place), 1) } else { tidy(place) }
    }

    fn step(self, (low, high): (f64, f64)) -> f64 {
        match self {
            Self::Fine => tick_step(high.max(-low), 200.0),
            Self::Shared => tick_step(high - low, 500.0),
            Self::Whole => 1.0,
            Self::Logarithmic => 0.25,
        }
    }
}

#[function_component]
pub fn Slider(props: &SliderProps) -> Html {
    let (dispatch, redraw) = (use_dispatch(), use_force_update());
    let &SliderProps { ref label, ref target, value, range, track, id, ref class, disabled, .. } = props;
    let (place, step) = (track.place_of(value), track.step(range));
    // The ends are whole steps, so that the thumb can rest on 0.
    let low = tidy((track.place_of(range.0) / step + 1e-9).floor() * step);
    let high = tidy((track.place_of(range.1) / step - 1e-9).ceil() * step);
    let percent = |at: f64| (100.0 * (at - low) / (high - low)).clamp(0.0, 100.0);
    let [from, to, zero] = [place.min(0.0), place.max(0.0), 0.0].map(percent);
    let filled = format!("--from:{from:.1}%;--to:{to:.1}%;--zero:{:.4}", zero / 100.0);
    let text = props.text.clone().unwrap_or_else(|| short(value).into());

    let end_gesture = dispatch.callback(|()| Input::EndGesture);
    let set = {
        let (target, redraw) = (target.clone(), redraw.clone());
        Callback::from(move |value: f64| match &target {
            Target::Count(set) => set.emit(value as usize),
            Target::Setting(setting) => {
                if dispatch.try_send(Input::Adjust(Edit::Set(*setting, Number::clamped(value)))).is_err() {
                    // Drawing again puts the thumb back.
                    redraw.force_update();
                }
            }
        })
    };
    // The browser moves the thumb to a finger as it lands. That value waits until the finger shows what it wants.
    let (touch, waiting) = (use_memo((), |()| Touch::default()), use_memo((), |()| Cell::new(None)));
    let oninput = {
        let (touch, waiting, set) = (touch.clone(), waiting.clone(), set.clone());
        move |event: InputEvent| {
            let value = track.value_at(event.target_unchecked_into::<HtmlInputElement>().value_as_number());
            if touch.intent() == TouchIntent::Adjust {
                set.emit(value);
            } else {
                waiting.set(Some(value));
                redraw.force_update();
            }
        }
    };
    let follow = {
        let (touch, waiting) = (touch.clone(), waiting.clone());
        Callback::from(move |event: PointerEvent| {
            touch.follow(&event);
            if touch.intent() == TouchIntent::Adjust
                && let Some(value) = waiting.take()
            {
                set.emit(value);
            }
        })
    };
    let onchange = end_gesture.reform(|_| ());
    let lift = end_gesture.reform(move |_: TouchEvent| {
        touch.lift();
        waiting.set(None);
    });
    let box_label = format!("{label}, typed");
    let typed_box = match target.clone() {
        Target::Setting(setting) => html! { <NumberField label={box_label} {setting} value={&text} {disabled} /> },
        Target::Count(set) => {
            let commit = move |text: String| typed::count(&text).map(|count| set.emit(count.value() as usize));
            html! {
                <Field class="number" label={box_label} value={&text} {disabled} commit={Callback::from(commit)} />
            }
        }
    };
    // Chromium reads only the first 18 digits of a decimal, so a tiny range needs an exponent.
    html! {
        <div class="slider">
            <span class="name">{ props.caption.as_ref().unwrap_or(label) }</span>
            <input type="range" {id} class={class.clone()} {disabled} aria-label={label} aria-valuetext={&text} style={filled}
                min={every_digit(low)} max={every_digit(high)} step={every_digit(step)} value={every_digit(place)}
                {oninput} {onchange} onpointerdown={&follow} onpointermove={&follow} onpointerup={&follow}
                onpointercancel={&follow} ontouchend={&lift} ontouchcancel={&lift} />
            { typed_box }
        </div>
    }
}

/// The end of a track: `natural`, or more if that is `needed`. It never shrinks under a finger.
#[hook]
pub fn use_steady_range(state: &State, natural: f64, needed: f64) -> f64 {
    let earlier = use_mut_ref(|| natural);
    let range = if state.is_in_gesture { *earlier.borrow() } else { natural }.clamp(1e-280, 1e280);
    let range = if needed > range * (1.0 + 1e-9) { round_range(1.1 * needed) } else { range };
    earlier.replace(range);
    range
}

/// A round end for an axis, a little beyond `value`.
pub fn round_range(value: f64) -> f64 {
    let unit = round_up(value.clamp(1e-280, 1e280) / 8.0);
    tidy((value / unit - 1e-9).ceil().max(1.0) * unit)
}
