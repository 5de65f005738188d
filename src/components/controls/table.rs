//! A table of results, a page at a time.

use super::{div, element, named_button};
use crate::sheet::{Cell, Sheet};
use crate::state::Action;
use crate::store::{self, Dialog};
use flippoint_core::readable::count;
use yew::prelude::*;

/// Shows `page_length` rows of `sheet` at once.
pub fn table(sheet: Sheet, page_length: usize) -> Html {
    html! { <Table {sheet} {page_length} /> }
}

#[derive(Properties, PartialEq)]
struct TableProps {
    sheet: Sheet,
    page_length: usize,
}

#[function_component]
fn Table(&TableProps { ref sheet, page_length }: &TableProps) -> Html {
    let wanted = use_state(|| 0);
    let page = (*wanted).min(sheet.row_count.saturating_sub(1) / page_length);
    let shown = page * page_length..sheet.row_count.min((page + 1) * page_length);
    let rows: Vec<Vec<Cell>> = shown.clone().map(&*sheet.row).collect();
    let class = |column: usize| if rows.iter().any(|row| row[column].number().is_some()) { "figure" } else { "" };
    let classes: Vec<&str> = (0..sheet.head.len()).map(class).collect();
    let head = sheet.head.iter().zip(&classes).map(|(heading, class)| element("th", class, vec![heading.into()]));
    let body = rows.iter().enumerate().map(|(index, row)| {
        let continued = index > 0 && matches!(row[0], Cell::State(..)) && rows[index - 1][0] == row[0];
        let cells = row.iter().zip(&classes).map(|(cell, class)| element("td", class, vec![content(cell, continued)]));
        element("tr", if continued { "continued" } else { "" }, cells.collect())
    });
    let mut tools = Vec::new();
    if sheet.row_count > page_length {
        let (back, on) = (wanted.setter(), wanted.setter());
        tools = vec![
            named_button("‹", "Earlier rows", "quiet", page > 0, move || back.set(page - 1)),
            format!("{}–{} of {}", count(shown.start + 1), count(shown.end), count(sheet.row_count)).into(),
            named_button("›", "Later rows", "quiet", shown.end < sheet.row_count, move || on.set(page + 1)),
        ];
    }
    let exported = sheet.clone();
    let export = move || store::show_dialog(Some(Dialog::ExportSheet(exported.clone())));
    tools.push(named_button("Export", &format!("Export the table: {}", sheet.title), "quiet export", true, export));
    html! {
        <div class="sheet">
            <div class="scrolls" tabindex="0" role="group" aria-label={sheet.title.clone()}>
                { element("table", "", vec![element("thead", "", vec![element("tr", "", head.collect())]), element("tbody", "", body.collect())]) }
            </div>
            { div("tools", tools) }
        </div>
    }
}

fn content(cell: &Cell, continued: bool) -> Html {
    match *cell {
        Cell::State(..) if continued => element("span", "unseen", vec![cell.shown().into()]),
        Cell::State(state, ref name) => super::button(name, "link", move || {
            store::apply(Action::Select(Some(flippoint_core::model::StateId::new(state))))
        }),
        Cell::Inked(ref words) => element(
            "span",
            "inked",
            words.iter().map(|&(ink, word)| element("span", ink.class(), vec![word.into(), " ".into()])).collect(),
        ),
        _ => cell.shown().into(),
    }
}
