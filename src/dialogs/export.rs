//! Downloads of a plot, a picture and a table.

use super::download::{Content, Download, Downloads};
use crate::controls::{Checkbox, Hint, Modal};
use crate::data_table::DataTable;
use crate::export::{csv, file_name, latex};
use crate::figure::Chart;
use crate::figure::scene::Scene;
use crate::hooks::use_ruler;
use std::rc::Rc;
use yew::prelude::*;

/// A plot or a picture as it goes into a file.
#[derive(Clone, PartialEq)]
pub struct Illustration {
    pub title: String,
    /// One sentence, for those who cannot see it.
    pub summary: String,
    pub scene: Rc<Scene>,
}

impl Illustration {
    /// The preview, which is drawn into `image`, and the files.
    fn offer(&self, image: &NodeRef) -> (Html, Vec<Download>) {
        let svg = self.scene.file();
        let source = format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg));
        let list = vec![
            Download {
                title: "SVG",
                about: "Sharp at any size.",
                verb: "Download SVG",
                file: file_name(&self.title, ".svg"),
                content: Content::text(move || svg.clone()),
            },
            Download {
                title: "PNG",
                about: "At twice the size, for a slide.",
                verb: "Download PNG",
                file: file_name(&self.title, ".png"),
                content: Content::Png(image.clone()),
            },
        ];
        (html! { <img ref={image} id="plot-preview" src={source} alt={self.summary.clone()} /> }, list)
    }
}

#[derive(Properties, PartialEq)]
pub struct ChartProps {
    pub chart: Rc<Chart>,
}

#[function_component]
pub fn ChartDialog(ChartProps { chart }: &ChartProps) -> Html {
    let (ruler, image, with_marker) = (use_ruler(), use_node_ref(), use_state_eq(|| false));
    let scene = Rc::new(chart.sheet(*with_marker, &ruler));
    let illustration = Illustration { title: chart.title.clone(), summary: chart.summary.clone(), scene };
    let (preview, mut list) = illustration.offer(&image);
    list.extend(table_files(&chart.table()));
    html! {
        <Modal title="Export the plot">
            <div class="stack">
                { preview }
                if chart.marker.is_some() {
                    <Checkbox label="Show the slider’s marker" checked={*with_marker}
                        onchange={with_marker.setter().to_callback()} />
                }
                <Downloads {list} />
            </div>
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
pub struct PictureProps {
    pub illustration: Illustration,
}

#[function_component]
pub fn PictureDialog(PictureProps { illustration }: &PictureProps) -> Html {
    let image = use_node_ref();
    let (preview, list) = illustration.offer(&image);
    html! { <Modal title="Export the picture"><div class="stack">{ preview }<Downloads {list} /></div></Modal> }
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
