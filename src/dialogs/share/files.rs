//! The scenario and its results as files.

use super::Subject;
use crate::browser::boot;
use crate::controls::{Button, Look};
use crate::dialogs::download::{Content, Download, Downloads};
use crate::export::{file_name, printout, worksheet_printout};
use flippoint_core::format::{Part, write_scenario};
use flippoint_core::scenario::{Scenario, Tab};
use flippoint_workbench::{Results, State};
use std::rc::Rc;
use yew::prelude::*;

pub fn section(subject: &Subject, show_licences: Callback<()>) -> Html {
    let mut list = scenario_files(subject);
    list.extend([web_page(subject, ""), results(subject.state), printout_file(subject.state)]);
    html! {
        <div class="stack">
            <Downloads {list} />
            <p class="hint">
                { "The web page carries the notices of the software in it. " }
                <Button label="Licences" look={Look::Link} onclick={show_licences} />
            </p>
        </div>
    }
}

/// The scenario as it is written and, if that is half-finished, the last valid one too.
pub fn scenario_files(&Subject { state, shared, .. }: &Subject) -> Vec<Download> {
    let content = |scenario: &Scenario| {
        let scenario = shared.of(&Scenario { notes: state.notes_to_save(), ..scenario.clone() });
        Content::text(move || write_scenario(&scenario))
    };
    let (part, content_now) = (shared.of(&state.scenario), content(&state.scenario));
    let (title, about, verb) = if part.course.is_some() {
        ("Course file", "Its steps as JSON, to open here later or to edit.", "Save course file")
    } else {
        ("Scenario file", "The model and its settings as JSON, to open here later.", "Save scenario file")
    };
    let written = Download { title, about, verb, file: file_name(part.heading(), ".json"), content: content_now };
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
pub fn web_page(subject: &Subject, options: &str) -> Download {
    let content = subject.link.map_or(Content::Withheld, |link| {
        let fragment = [link, options].concat();
        Content::text(move || boot::page_source(&fragment))
    });
    Download {
        title: "Web page",
        about: "The app and this scenario in one file, which works offline.",
        verb: "Download as a web page",
        file: file_name(subject.shared.of(&subject.state.scenario).heading(), ".html"),
        content,
    }
}

fn results(state: &State) -> Download {
    let (about, content) = if state.is_concealed() {
        ("Withheld until you have made your prediction.", Content::Withheld)
    } else if state.hides_answers() {
        ("Returns, values and marks as JSON. The band waits for the challenge.", Content::Report(vec![Part::Link]))
    } else if state.tab() == Tab::Learn {
        ("Each run’s returns, flips and blame as JSON.", Content::Report(vec![Part::Learning, Part::Link]))
    } else {
        let parts = vec![Part::Curve, Part::Band, Part::Noise, Part::Proof, Part::Link];
        ("Returns, values, curve, band, noise and proof as JSON.", Content::Report(parts))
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
