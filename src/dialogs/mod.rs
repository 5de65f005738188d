//! The dialogs.

use crate::data_table::DataTable;
use crate::figure::Chart;
use flippoint_workbench::State;
use std::rc::Rc;
use yew::prelude::*;

/// The dialog that is open. It is no part of the workbench's state, since it is neither saved nor undone.
#[derive(Clone, PartialEq)]
pub enum Dialog {
    Open,
    Share,
    Embed,
    Export,
    ExportChart(Rc<Chart>),
    ExportTable(DataTable),
    Exercise,
}

#[derive(Properties, PartialEq)]
pub struct DialogsProps {
    pub state: Rc<State>,
    pub dialog: Option<Dialog>,
}

#[function_component]
pub fn Dialogs(_: &DialogsProps) -> Html {
    Html::default()
}
