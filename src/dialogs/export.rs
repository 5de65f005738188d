//! Downloads of a plot and of a table.

use super::download::{Content, Download, Downloads};
use crate::controls::{Hint, Modal};
use crate::data_table::DataTable;
use crate::export::{csv, file_name, latex};
use crate::figure::Chart;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ChartProps {
    pub chart: Rc<Chart>,
}

#[function_component]
pub fn ChartDialog(ChartProps { chart }: &ChartProps) -> Html {
    let (svg, image) = (chart.standalone_svg(), use_node_ref());
    let source = format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg));
    let mut list = vec![
        Download {
            title: "SVG",
            about: "Sharp at any size.",
            verb: "Download SVG",
            file: file_name(&chart.title, ".svg"),
            content: Content::text(move || svg.clone()),
        },
        Download {
            title: "PNG",
            about: "1600 × 900 pixels, for a slide.",
            verb: "Download PNG",
            file: file_name(&chart.title, ".png"),
            content: Content::Png(image.clone()),
        },
    ];
    list.extend(table_files(&chart.table()));
    html! {
        <Modal title="Export the plot">
            <div class="stack">
                <img ref={image} id="plot-preview" src={source} alt={chart.summary.clone()} />
                <Downloads {list} />
            </div>
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
pub struct TableProps {
    pub table: DataTable,
}

#[function_component]
pub fn TableDialog(TableProps { table }: &TableProps) -> Html {
    html! {
        <Modal title="Export the table">
            <div class="stack"><Hint text={table.title.clone()} /><Downloads list={table_files(table)} /></div>
        </Modal>
    }
}

fn table_files(table: &DataTable) -> Vec<Download> {
    let content = |write: fn(&DataTable) -> String| {
        let table = table.clone();
        Content::text(move || write(&table))
    };
    vec![
        Download {
            title: "CSV",
            about: "The data with every digit, for a spreadsheet.",
            verb: "Download CSV",
            file: file_name(&table.title, ".csv"),
            content: content(csv),
        },
        Download {
            title: "LaTeX",
            about: "The data as a table, rounded as on the page.",
            verb: "Download LaTeX",
            file: file_name(&table.title, ".tex"),
            content: content(latex),
        },
    ]
}
