//! A table of results, a page at a time.

use super::{Button, Card, Hint, Look, Pending};
use crate::data_table::{Cell, DataTable};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_core::model::StateId;
use flippoint_workbench::readable::{count, counted};
use flippoint_workbench::{Event as Input, Status};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TableProps {
    pub table: DataTable,
    pub page_length: usize,
}

#[function_component]
pub fn Table(&TableProps { ref table, page_length }: &TableProps) -> Html {
    let (wanted, show_dialog) = (use_state(|| 0), use_show_dialog());
    let select = use_dispatch().callback(|state| Input::Select(Some(state)));
    let page = (*wanted).min(table.row_count.saturating_sub(1) / page_length);
    let shown = page * page_length..table.row_count.min((page + 1) * page_length);
    let rows: Vec<Vec<Cell>> = shown.clone().map(&*table.row).collect();
    let class = |column: usize| rows.iter().any(|row| row[column].number().is_some()).then_some("figure");
    let head =
        table.head.iter().enumerate().map(|(column, heading)| html! { <th class={class(column)}>{ heading }</th> });
    let body = rows.iter().enumerate().map(|(index, row)| {
        let is_continued = index > 0 && matches!(row[0], Cell::State(..)) && rows[index - 1][0] == row[0];
        let cells = row.iter().enumerate().map(|(column, cell)| {
            html! { <td class={class(column)}>{ content(cell, is_continued, &select) }</td> }
        });
        html! { <tr class={is_continued.then_some("continued")}>{ for cells }</tr> }
    });
    let hidden = table.whole().row_count - table.row_count;
    let turn = wanted.setter().to_callback();
    html! {
        <div class="sheet">
            <div class="scrolls" tabindex="0" role="group" aria-label={table.title.clone()}>
                <table><thead><tr>{ for head }</tr></thead><tbody>{ for body }</tbody></table>
            </div>
            <div class="tools">
                if hidden > 0 { <span class="hidden-rows">{ format!("The search hides {}, which Export includes.", counted(hidden, "row")) }</span> }
                if table.row_count > page_length {
                    <Button label="‹" name="Earlier rows" look={Look::Quiet} disabled={page == 0}
                        onclick={turn.reform(move |()| page - 1)} />
                    { format!("{}–{} of {}", count(shown.start + 1), count(shown.end), count(table.row_count)) }
                    <Button label="›" name="Later rows" look={Look::Quiet} disabled={shown.end == table.row_count}
                        onclick={turn.reform(move |()| page + 1)} />
                }
                <Button label="Export" name={format!("Export the table: {}", table.title)} look={Look::Quiet}
                    class="export"
                    onclick={show_dialog.opener(Dialog::ExportTable(table.whole().clone()))} />
            </div>
        </div>
    }
}

fn content(cell: &Cell, is_continued: bool, select: &Callback<StateId>) -> Html {
    match cell {
        Cell::State(..) if is_continued => html! { <span class="unseen">{ cell.shown() }</span> },
        &Cell::State(state, _) => {
            html! { <Button label={cell.shown()} look={Look::Link} onclick={select.reform(move |()| state)} /> }
        }
        Cell::Styled(words) => {
            let words = words.iter().map(|&(style, word)| html! { <span class={style.class()}>{ word }{ " " }</span> });
            html! { <span class="inked">{ for words }</span> }
        }
        Cell::Marked { style, .. } => html! { <span class={classes!("inked", style.class())}>{ cell.shown() }</span> },
        _ => cell.shown().into(),
    }
}

#[derive(Properties, PartialEq)]
pub struct TableCardProps {
    pub table: DataTable,
    /// A line of explanation above the table.
    pub hint: AttrValue,
    pub status: Status,
    #[prop_or(6)]
    pub page_length: usize,
}

#[function_component]
pub fn TableCard(&TableCardProps { ref table, ref hint, status, page_length }: &TableCardProps) -> Html {
    html! {
        <Card title={table.title.clone()}>
            <Pending {status}>
                <Hint text={hint} />
                if table.whole().row_count > 0 { <Table table={table.clone()} {page_length} /> }
            </Pending>
        </Card>
    }
}
