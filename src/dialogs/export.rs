//! Downloads of the scenario and its results, of a plot and of a table.

use super::offer::{Maker, Offer, at_once, outcome, report_download, row};
use super::{fault_caution, stack};
use crate::browser::{boot, files};
use crate::figure::Chart;
use crate::components::Screen;
use crate::components::controls::{button, modal};
use crate::export::{csv, file_name, latex, printout};
use crate::jobs;
use crate::data_table::DataTable;
use crate::state::State;
use flippoint_core::format::{Part, write_scenario};
use flippoint_core::scenario::Scenario;
use std::rc::Rc;
use yew::prelude::*;

const PREVIEW: &str = "plot-preview";

pub fn scenario_file(state: &State) -> Offer {
    let scenario = Scenario { notes: state.shown_notes().into(), ..state.problem.scenario().clone() };
    Offer {
        title: "Scenario file",
        about: "The model and its settings as JSON, to open here later.",
        verb: "Save scenario file",
        file: file_name(&scenario.title, ".json"),
        make: at_once(Box::new(move || write_scenario(&scenario))),
    }
}

/// The app, opening on this scenario with the view `options`.
pub fn web_page(state: &State, options: String) -> Offer {
    let problem = state.problem.clone();
    Offer {
        title: "Web page",
        about: "The app and this scenario in one file, which works offline.",
        verb: "Download as a web page",
        file: file_name(&problem.scenario().title, ".html"),
        make: Some(Rc::new(move |then| {
            let options = options.clone();
            jobs::link(&problem, Box::new(move |link| then(boot::page_source(&(link + &options)))));
        })),
    }
}

pub fn scenario(state: &State, screen: Option<&Screen>) -> Html {
    let (problem, concealed, title) = (state.problem.clone(), state.is_concealed(), &state.problem.scenario().title);
    let report: Maker =
        Rc::new(move |then| jobs::report(&problem, vec![Part::Curve, Part::Band, Part::Noise, Part::Link], then));
    let results = Offer {
        title: "Results",
        about: if concealed {
            "Withheld until you have made your prediction."
        } else {
            "Returns, values, curve, band and noise as JSON."
        },
        verb: "Download results",
        file: file_name(title, "-results.json"),
        make: (!concealed).then_some(report),
    };
    let screen = screen.filter(|screen| screen.status.current).cloned();
    let text = Offer {
        title: "Printout",
        about: if concealed {
            "A worksheet: the model and the perturbation, without the answer."
        } else {
            "Model, perturbation, choices and returns as plain text."
        },
        verb: "Download printout",
        file: file_name(title, ".txt"),
        make: screen.and_then(|screen| at_once(Box::new(move || printout(screen.problem(), &screen.step, concealed)))),
    };
    let (file, page) = (scenario_file(state).view(""), web_page(state, String::new()).view(""));
    modal("Export", stack(vec![fault_caution(state), file, results.view(""), text.view(""), page, outcome()]))
}

pub fn chart(chart: &Chart) -> Html {
    let svg = chart.standalone_svg();
    let source = format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(&svg)));
    let preview = html! { <img id={PREVIEW} src={source} alt={chart.summary.clone()} /> };
    let vector = Offer {
        title: "SVG",
        about: "Sharp at any size.",
        verb: "Download SVG",
        file: file_name(&chart.title, ".svg"),
        make: at_once(Box::new(move || svg.clone())),
    };
    let file = file_name(&chart.title, ".png");
    let save = button("Download PNG", "", move || report_download(&file, files::save_png(&file, PREVIEW)));
    let pixels = row("PNG", "1600 × 900 pixels, for a slide.", vec![save]);
    modal("Export the plot", stack(vec![preview, vector.view(""), pixels, table_offers(chart.table())]))
}

pub fn sheet(sheet: DataTable) -> Html {
    modal("Export the table", stack(vec![super::hint(&sheet.title), table_offers(sheet)]))
}

fn table_offers(sheet: DataTable) -> Html {
    let offer = |title, about, verb, ending, write: fn(&DataTable) -> String| {
        let (file, sheet) = (file_name(&sheet.title, ending), sheet.clone());
        Offer { title, about, verb, file, make: at_once(Box::new(move || write(&sheet))) }.view("")
    };
    stack(vec![
        offer("CSV", "The data with every digit, for a spreadsheet.", "Download CSV", ".csv", csv),
        offer("LaTeX", "The data as a table, rounded as on the page.", "Download LaTeX", ".tex", latex),
        outcome(),
    ])
}
