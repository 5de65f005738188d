//! A plot with its title, legend, summary and data, drawn at the size that it is given.

use super::{div, element, named_button, pending, table};
use crate::browser::SizeWatch;
use crate::chart::{Chart, Ink, Series, Shape};
use crate::jobs::Status;
use crate::state::Action;
use crate::store::{self, Dialog};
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
    pub tools: Html,
}

/// A plot with no controls of its own.
pub fn figure(chart: Chart, status: Status) -> Html {
    html! { <Figure chart={Rc::new(chart)} {status} /> }
}

#[function_component]
pub fn Figure(FigureProps { chart, status, id, probe, tools }: &FigureProps) -> Html {
    let (node, size) = (use_node_ref(), use_state_eq(|| (640, 320)));
    let (hover, show_data) = (use_state_eq(|| None::<f64>), use_state_eq(|| false));
    let resize = size.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|plot| {
            let measured = plot.clone();
            let measure = move || resize.set((measured.client_width().max(160), measured.client_height().max(110)));
            measure();
            SizeWatch::new(&plot, Box::new(measure))
        });
        move || drop(watch)
    });
    let drawing = use_memo((chart.clone(), *size), |(chart, (width, height))| {
        chart.draw((f64::from(*width), f64::from(*height)))
    });
    let layers = drawing.layers.iter().map(|svg| div("", vec![Html::from_html_unchecked(svg.clone().into())]));
    let svg = html! { <div class="drawing" role="img" aria-label={format!("{}. {}", chart.title, chart.summary)}>{ for layers }</div> };

    let overlay = probe.clone().zip(chart.marker.as_ref()).map(|(probe, &(at, _))| {
        let (pointed, set, hovered, left) = (drawing.clone(), probe.set.clone(), hover.setter(), hover.setter());
        let point = Callback::from(move |event: PointerEvent| {
            let surface: Element = event.target_unchecked_into();
            let x = pointed.x_at(f64::from(event.client_x()) - surface.get_bounding_client_rect().left());
            if event.type_() == "pointerdown" && event.button() == 0 {
                _ = surface.set_pointer_capture(event.pointer_id());
            }
            // A finger that only lands may be about to scroll.
            let landing = event.pointer_type() == "touch" && event.type_() == "pointerdown";
            if surface.has_pointer_capture(event.pointer_id()) && !landing {
                set.emit(x);
            }
            hovered.set(Some(x));
        });
        let (x, at_marker) = (hover.unwrap_or(at), probe.describe.emit(at));
        let details = hover.map_or_else(|| at_marker.clone(), |x| probe.describe.emit(x));
        let side = if drawing.pixel_of(x) > f64::from(size.0) / 2.0 { "details left" } else { "details" };
        let onkeydown = move |event: KeyboardEvent| {
            if let Some(key) = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"].iter().position(|key| *key == event.key()) {
                event.prevent_default();
                probe.next.emit(key >= 2).into_iter().for_each(|x| probe.set.emit(x));
                store::apply(Action::EndGesture);
            }
        };
        html! {
            <>
                <div class="probe" tabindex="0" role="slider" aria-label={probe.name} aria-valuetext={at_marker}
                    aria-valuemin="0" aria-valuemax={chart.x_range.1.to_string()} aria-valuenow={at.to_string()}
                    onpointerdown={&point} onpointermove={&point} onpointerup={&point} {onkeydown}
                    onlostpointercapture={|_| store::apply(Action::EndGesture)} onpointerleave={move |_| left.set(None)} />
                <div class={side} aria-hidden="true">{ details }</div>
            </>
        }
    });
    let (exported, toggle, shown) = (chart.clone(), show_data.setter(), *show_data);
    let (data, export) = (if shown { "Hide data" } else { "Data" }, move || {
        store::show_dialog(Some(Dialog::ExportChart(exported.clone())))
    });
    let tools = vec![
        tools.clone(),
        named_button(data, &format!("{data}: {}", chart.title), "quiet data", true, move || toggle.set(!shown)),
        named_button("Export", &format!("Export the plot: {}", chart.title), "quiet export", true, export),
    ];
    html! {
        <figure class="card chart" id={*id} aria-label={chart.title.clone()}>
            { div("card-head", vec![element("h2", "", vec![chart.title.clone().into()]), div("tools", tools)]) }
            { pending(*status, vec![html! { <div class="plot" ref={node}>{ svg }{ overlay }</div> }]) }
            { element("ul", "legend", chart.legend().map(legend_entry).collect()) }
            if shown { <p>{ &chart.summary }</p>{ table(chart.sheet(), 10) } }
        </figure>
    }
}

/// A short line in the colour and the style of `ink`.
fn swatch(ink: Ink) -> Html {
    html! {
        <svg class={classes!("swatch", ink.class())} viewBox="0 0 24 10" aria-hidden="true">
            <path d="M0 5H24" stroke-width={ink.width().to_string()} stroke-dasharray={ink.dashes(1.0)} />
        </svg>
    }
}

fn legend_entry(Series { name, ink, shape }: &Series) -> Html {
    let patch = |class| element("span", ink.class(), vec![element("span", class, Vec::new())]);
    let sample = match shape {
        Shape::Bars { .. } => patch("patch solid"),
        Shape::Dots(_) => patch("patch solid round"),
        _ if shape.is_area() => patch("patch"),
        _ => swatch(*ink),
    };
    element("li", "", vec![sample, name.into()])
}
