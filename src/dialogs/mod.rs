//! The dialogs, and the footer.

mod base_address;
mod course;
mod download;
mod exercise;
mod export;
mod footer;
mod licences;
mod open;
mod share;
mod task;
mod text_box;

pub use download::{Content, Download, Downloads};
pub use export::Illustration;

use crate::controls::Modal;
use crate::data_table::DataTable;
use crate::figure::Chart;
use crate::proof::ProofView;
use flippoint_workbench::State;
use std::rc::Rc;
use yew::prelude::*;

/// The dialog that is open. It is no part of the workbench's state, since it is neither saved nor undone.
#[derive(Clone, PartialEq)]
pub enum Dialog {
    Open,
    Share,
    ExportChart(Rc<Chart>),
    ExportPicture(Illustration),
    ExportTable(DataTable),
    Proof,
    Exercise,
    Course,
    Licences,
}

#[derive(Properties, PartialEq)]
pub struct DialogsProps {
    pub state: Rc<State>,
    pub dialog: Option<Dialog>,
}

/// This is always on the page, so it holds whatever outlives one showing of a dialog.
#[function_component]
pub fn Dialogs(DialogsProps { state, dialog }: &DialogsProps) -> Html {
    let base_address = use_state_eq(String::new);
    let options = use_state_eq(share::EmbedOptions::default);
    let form = open::use_form();
    open::use_drop_and_paste(&form, dialog.as_ref());

    let shown = dialog.clone().map(|dialog| {
        let state = state.clone();
        match dialog {
            Dialog::Open => html! { <open::OpenDialog {state} {form} /> },
            Dialog::Share => html! { <share::ShareDialog {state} {base_address} {options} /> },
            Dialog::ExportChart(chart) => html! { <export::ChartDialog {chart} /> },
            Dialog::ExportPicture(illustration) => html! { <export::PictureDialog {illustration} /> },
            Dialog::ExportTable(table) => html! { <export::TableDialog {table} /> },
            Dialog::Proof => html! { <Modal title="The proof"><ProofView {state} /></Modal> },
            Dialog::Exercise => html! { <exercise::ExerciseDialog {state} /> },
            Dialog::Course => html! { <course::CourseDialog {state} /> },
            Dialog::Licences => html! { <licences::LicencesDialog /> },
        }
    });
    let is_sharing = *dialog == Some(Dialog::Share);
    html! { <div><footer::Footer state={state.clone()} {is_sharing} />{ shown }</div> }
}
