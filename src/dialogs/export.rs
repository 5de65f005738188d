//! Downloads of the scenario and its results, of a plot and of a table.

use super::Dialog;
use super::download::{Content, Download, Downloads};
use crate::app::StateProps;
use crate::controls::{Button, Hint, Look, Modal};
use crate::data_table::DataTable;
use crate::export::{csv, file_name, latex, printout, worksheet_printout};
use crate::figure::Chart;
use crate::hooks::use_show_dialog;
use flippoint_core::format::{Part, write_scenario};
use flippoint_core::scenario::Scenario;
use flippoint_workbench::{Results, State};
use std::rc::Rc;
use yew::prelude::*;

#[function_component]
pub fn ExportDialog(StateProps { state }: &StateProps) -> Html {
    let show_licences = use_show_dialog().opener(Dialog::Licences);
    let mut list = scenario_files(state);
    list.extend([results(state), printout_file(state), web_page(state, String::new())]);
    html! {
        <Modal title="Export">
            <div class="stack">
                <HalfFinished state={state.clone()} />
                <Downloads {list} />
                <p class="hint">
                    { "The web page carries the notices of the software in it. " }
                    <Button label="Licences" look={Look::Link} onclick={show_licences} />
                </p>
            </div>
        </Modal>
    }
}

/// Says which model a dialog is about, where that could be either of two.
#[function_component]
pub fn HalfFinished(StateProps { state }: &StateProps) -> Html {
    html! {
        if state.fault.is_some() {
            <p class="caution">
                { "The model is half-finished, so links, pages and results are of the last valid one." }
            </p>
        }
    }
}

/// The scenario as it is written and, if that is half-finished, the last valid one too.
pub fn scenario_files(state: &Rc<State>) -> Vec<Download> {
    let content = |scenario: &Scenario| {
        let (scenario, state) = (scenario.clone(), state.clone());
        Content::text(move || write_scenario(&Scenario { notes: state.shown_notes().into(), ..scenario.clone() }))
    };
    let written = Download {
        title: "Scenario file",
        about: "The model and its settings as JSON, to open here later.",
        verb: "Save scenario file",
        file: file_name(&state.scenario.title, ".json"),
        content: content(&state.scenario),
    };
    if state.fault.is_none() {
        return vec![written];
    }
    let valid = Download {
        title: "Last valid scenario",
        verb: "Save last valid one",
        file: file_name(&state.scenario.title, "-last-valid.json"),
        content: content(state.problem.scenario()),
        ..written
    };
    let about = "All that you have written, as JSON. It opens here again, in the editor.";
    vec![Download { about, ..written }, valid]
}

/// The app, opening on this scenario with the view `options`.
pub fn web_page(state: &Rc<State>, options: String) -> Download {
    Download {
        title: "Web page",
        about: "The app and this scenario in one file, which works offline.",
        verb: "Download as a web page",
        file: file_name(&state.scenario.title, ".html"),
        content: Content::WebPage { state: state.clone(), options },
    }
}

fn results(state: &State) -> Download {
    let (about, content) = if state.is_concealed() {
        ("Withheld until you have made your prediction.", Content::Withheld)
    } else {
        let parts = vec![Part::Curve, Part::Band, Part::Noise, Part::Link];
        ("Returns, values, curve, band and noise as JSON.", Content::Report(parts))
    };
    let file = file_name(&state.scenario.title, "-results.json");
    Download { title: "Results", about, verb: "Download results", file, content }
}

fn printout_file(state: &Rc<State>) -> Download {
    let about = if state.is_concealed() {
        "A worksheet: the model and the perturbation, without the answer."
    } else {
        "Model, perturbation, choices and returns as plain text."
    };
    let content = match state.results() {
        Results::Concealed(sheet) if sheet.status().current => Content::text(move || worksheet_printout(&sheet)),
        Results::Revealed(screen) if screen.status.current => {
            Content::text(move || printout(screen.problem(), &screen.step))
        }
        _ => Content::Withheld,
    };
    let file = file_name(&state.scenario.title, ".txt");
    Download { title: "Printout", about, verb: "Download printout", file, content }
}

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
