//! What a reader sees while a prediction is still to be made.

use super::plot::frame;
use crate::controls::{Hint, TableCard};
use crate::data_table::{Cell, DataTable};
use crate::figure::{Figure, Note, SeriesStyle, Shape};
use crate::panels::picture::{ModelPicture, Picture};
use crate::panels::sliders::reach_of_gaps;
use flippoint_core::model::{PairId, StateId};
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Status, Worksheet};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct WorksheetProps {
    pub worksheet: Worksheet,
}

/// It has no sliders, since a counterexample's magnitude is just beyond its flip point.
#[function_component]
pub fn WorksheetView(WorksheetProps { worksheet }: &WorksheetProps) -> Html {
    let state = worksheet.state();
    let (range, reference) = (reach_of_gaps(state), worksheet.reference().start.value);
    let mut chart = frame(range);
    chart.add("reference", SeriesStyle::Reference, Shape::Level(reference));
    chart.summary = "The curve is hidden until you have made your prediction.".into();
    chart.notes.push(Note {
        at: (range / 20.0, reference),
        text: "hidden until you predict".into(),
        style: SeriesStyle::Muted,
    });
    let table = DataTable::of_listed_states(state, |states| action_values(worksheet.clone(), states));
    let hint = "At any magnitude, an action’s estimate is its true Q plus that many times its error here.";
    html! {
        <div class="stack">
            <TableCard {table} {hint} status={worksheet.status()} page_length=12 />
            if state.shows(Panel::Graph) {
                <div class="stage">
                    <section class="card controls">
                        <div class="card-head">
                            <h2>{ "Model" }</h2><Hint text={format!("γ = {}", state.scenario.gamma)} />
                        </div>
                        <ModelPicture picture={Picture::of_reference(state, worksheet.reference())} />
                    </section>
                    <Figure id="return-plot" chart={Rc::new(chart)} status={Status::DONE} />
                </div>
            }
        </div>
    }
}

fn action_values(worksheet: Worksheet, states: Vec<StateId>) -> DataTable {
    let state = worksheet.state().clone();
    let pairs: Vec<PairId> = states.into_iter().flat_map(|id| state.model().pairs(id)).collect();
    DataTable::new("Action values", &["State", "Action", "True Q", "Error at magnitude 1"], pairs.len(), move |row| {
        let (model, pair) = (state.model(), pairs[row]);
        vec![
            Cell::state(model, model.state_of(pair)),
            Cell::text(model.action(pair)),
            Cell::figure(&state.problem, worksheet.q(pair)),
            Cell::Signed(worksheet.unit_error(pair)),
        ]
    })
}
