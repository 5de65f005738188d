//! A plot with its title, legend, summary and data, drawn at the size that it is given.

use super::{Chart, Drawing, Series, SeriesStyle, Shape};
use crate::controls::{Button, Look, Pending, Table};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog, use_size};
use flippoint_workbench::{Event as Input, Status};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// Lets the reader drag the marker, and ask what happens at any x.
#[derive(Clone, PartialEq)]
pub struct Probe {
    pub name: &'static str,
    pub describe: Callback<f64, String>,
    pub set: Callback<f64>,
    /// Where an arrow key takes the marker: given whether it points right.
    pub next: Callback<bool, Option<f64>>,
}

#[derive(Properties, PartialEq)]
pub struct FigureProps {
    pub chart: Rc<Chart>,
    pub status: Status,
    #[prop_or_default]
    pub id: Option<&'static str>,
    #[prop_or_default]
    pub probe: Option<Probe>,
    /// Controls beside the title.
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn Figure(FigureProps { chart, status, id, probe, children }: &FigureProps) -> Html {
    let (node, shows_data, show_dialog) = (use_node_ref(), use_state_eq(|| false), use_show_dialog());
    let size = use_size(&node).map(|(width, height)| (f64::from(width.max(160)), f64::from(height.max(110))));
    let drawing = use_memo((chart.clone(), size), |(chart, size)| size.map(|size| Rc::new(chart.draw(size))));
    let layers = drawing.iter().flat_map(|drawing| &drawing.layers);
    let layers = layers.map(|svg| html! { <div>{ Html::from_html_unchecked(svg.clone().into()) }</div> });
    let overlay = match (probe.clone(), &chart.marker, (*drawing).clone()) {
        (Some(probe), &Some((at, _)), Some(drawing)) => {
            html! { <Overlay {probe} {drawing} {at} most={chart.x_range.1} /> }
        }
        _ => Html::default(),
    };
    let data = if *shows_data { "Hide data" } else { "Data" };
    let toggle_data = {
        let shows_data = shows_data.clone();
        move |()| shows_data.set(!*shows_data)
    };
    html! {
        <figure class="card chart" id={*id} aria-label={chart.title.clone()}>
            <div class="card-head">
                <h2>{ &chart.title }</h2>
                <div class="tools">
                    { children.clone() }
                    <Button label={data} name={format!("{data}: {}", chart.title)} look={Look::Quiet} class="data"
                        onclick={toggle_data} />
                    <Button label="Export" name={format!("Export the plot: {}", chart.title)} look={Look::Quiet}
                        class="export"
                        onclick={show_dialog.opener(Dialog::ExportChart(chart.clone()))} />
                </div>
            </div>
            <Pending status={*status}>
                <div class="plot" ref={node}>
                    <div class="drawing" role="img" aria-label={format!("{}. {}", chart.title, chart.summary)}>
                        { for layers }
                    </div>
                    { overlay }
                </div>
            </Pending>
            <ul class="legend">{ for chart.legend().map(legend_entry) }</ul>
            if *shows_data { <p>{ &chart.summary }</p><Table table={chart.table()} page_length=10 /> }
        </figure>
    }
}

#[derive(Properties)]
struct OverlayProps {
    probe: Probe,
    drawing: Rc<Drawing>,
    /// The marker's x, and the end of the axis.
    at: f64,
    most: f64,
}

impl PartialEq for OverlayProps {
    fn eq(&self, other: &Self) -> bool {
        self.probe == other.probe && Rc::ptr_eq(&self.drawing, &other.drawing)
    }
}

/// Takes the pointer and the keys for a [`Probe`].
#[function_component]
fn Overlay(&OverlayProps { ref probe, ref drawing, at, most }: &OverlayProps) -> Html {
    let (hover, end_gesture) = (use_state_eq(|| None::<f64>), use_dispatch().callback(|()| Input::EndGesture));
    let point = {
        let (drawing, set, hover) = (drawing.clone(), probe.set.clone(), hover.setter());
        Callback::from(move |event: PointerEvent| {
            let surface: Element = event.target_unchecked_into();
            let x = drawing.x_at(f64::from(event.client_x()) - surface.get_bounding_client_rect().left());
            let is_press = event.type_() == "pointerdown";
            if is_press && event.button() == 0 {
                surface.set_pointer_capture(event.pointer_id()).ok();
            }
            // A finger that only lands may be about to scroll.
            if surface.has_pointer_capture(event.pointer_id()) && !(is_press && event.pointer_type() == "touch") {
                set.emit(x);
            }
            hover.set(Some(x));
        })
    };
    let onkeydown = {
        let (probe, end_gesture) = (probe.clone(), end_gesture.clone());
        move |event: KeyboardEvent| {
            let is_right = match &*event.key() {
                "ArrowLeft" | "ArrowDown" => false,
                "ArrowRight" | "ArrowUp" => true,
                _ => return,
            };
            event.prevent_default();
            if let Some(x) = probe.next.emit(is_right) {
                probe.set.emit(x);
                end_gesture.emit(());
            }
        }
    };
    let at_marker = probe.describe.emit(at);
    let details = hover.map_or_else(|| at_marker.clone(), |x| probe.describe.emit(x));
    let is_on_the_right = drawing.pixel_of(hover.unwrap_or(at)) > drawing.pixel_of(most / 2.0);
    html! {
        <>
            <div class="probe" tabindex="0" role="slider" aria-label={probe.name} aria-valuetext={at_marker}
                aria-valuemin="0" aria-valuemax={most.to_string()} aria-valuenow={at.to_string()}
                onpointerdown={&point} onpointermove={&point} onpointerup={&point} {onkeydown}
                onlostpointercapture={end_gesture.reform(|_| ())} onpointerleave={move |_| hover.set(None)} />
            <div class={classes!("details", is_on_the_right.then_some("left"))} aria-hidden="true">{ details }</div>
        </>
    }
}

/// A short line in the colour and the dashes of `style`.
fn swatch(style: SeriesStyle) -> Html {
    html! {
        <svg class={classes!("swatch", style.class())} viewBox="0 0 24 10" aria-hidden="true">
            <path d="M0 5H24" stroke-width={style.width().to_string()} stroke-dasharray={style.dashes(1.0)} />
        </svg>
    }
}

fn legend_entry(Series { name, style, shape }: &Series) -> Html {
    let patch = |class: &'static str| html! { <span class={style.class()}><span {class} /></span> };
    let sample = match shape {
        Shape::Bars { .. } => patch("patch solid"),
        Shape::Dots(_) => patch("patch solid round"),
        _ if shape.is_area() => patch("patch"),
        _ => swatch(*style),
    };
    html! { <li>{ sample }{ name }</li> }
}
