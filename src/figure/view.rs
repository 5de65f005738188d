//! A plot with its title, legend, summary and data, drawn at the size that it is given.

use super::probe::Overlay;
use super::{Chart, Probe, legend};
use crate::controls::{Button, Look, Pending, Table};
use crate::dialogs::Dialog;
use crate::hooks::{use_ruler, use_show_dialog, use_size};
use flippoint_workbench::Status;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FigureProps {
    pub chart: Rc<Chart>,
    pub status: Status,
    #[prop_or_default]
    pub id: Option<&'static str>,
    #[prop_or_default]
    pub probe: Option<Probe>,
    /// Stands over the plot in place of its title: a few words, and more for where there is room.
    #[prop_or_default]
    pub heading: Option<(String, &'static str)>,
    /// Whether to offer the plot's data and its export.
    #[prop_or(true)]
    pub offers_data: bool,
    /// Controls beside the title.
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn Figure(FigureProps { chart, status, id, probe, heading, offers_data, children }: &FigureProps) -> Html {
    let (node, shows_data, show_dialog) = (use_node_ref(), use_state_eq(|| false), use_show_dialog());
    let size = use_size(&node).map(|(width, height)| (f64::from(width.max(160)), f64::from(height.max(80))));
    let ruler = use_ruler();
    let drawing = use_memo((chart.clone(), size), |(chart, size)| size.map(|size| Rc::new(chart.draw(size, &ruler))));
    let layers = drawing.iter().flat_map(|drawing| &drawing.layers);
    let layers = layers.map(|scene| html! { <div>{ scene.view() }</div> });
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
                if let Some((words, more)) = heading {
                    <h2>{ words }<span class="gloss">{ more }</span></h2>
                } else {
                    <h2>{ &chart.title }</h2>
                }
                <div class="tools">
                    { children.clone() }
                    if *offers_data {
                        <Button label={data} name={format!("{data}: {}", chart.title)} look={Look::Quiet} class="data"
                            onclick={toggle_data} />
                        <Button label="Export" name={format!("Export the plot: {}", chart.title)} look={Look::Quiet}
                            class="export"
                            onclick={show_dialog.opener(Dialog::ExportChart(chart.clone()))} />
                    }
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
            { legend(drawing.as_deref().map_or(&[], |drawing| &drawing.legend)) }
            if *shows_data && *offers_data { <p>{ &chart.summary }</p><Table table={chart.table()} page_length=10 /> }
        </figure>
    }
}
