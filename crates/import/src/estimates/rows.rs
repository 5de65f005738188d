//! The ways in which a table's rows can be the model's states.

use super::draft::Draft;
use super::fit::{Standing, Way};
use super::layout::{Layout, RowOrder, label_numbers, order_by_suffix};
use crate::names::NameSet;
use flippoint_core::model::StateId;
use flippoint_core::scenario::Name;
use flippoint_core::{Result, quoted, refusal};

/// The usual way first, then its rivals.
pub(super) fn ways(draft: &Draft, layout: &Layout) -> Result<Vec<Way<RowOrder>>> {
    let Some(labels) = draft.rows.labels() else {
        let order = layout.order(draft.rows.count).ok_or_else(|| layout.wrong_shape(draft))?;
        return Ok(in_order(order, &(0..order.len()).collect::<Vec<_>>(), layout));
    };
    let places: Vec<Option<usize>> = labels.iter().map(|label| layout.find_place(label)).collect();
    let Some(unknown) = places.iter().position(Option::is_none) else {
        let states = places.iter().flatten().map(|&place| layout.place_states[place]).collect();
        let mut ways = vec![Way::new("The row labels are the model’s states.", Standing::Usual, states)];
        // pandas counts rows from 0, and those counts may all happen to be names.
        if let Some(numbers) = label_numbers(labels)
            && let Some(order) = counted_order(&numbers, layout)
        {
            ways.push(Way::new(COUNTED, Standing::Rival, pick(order, &numbers)));
        }
        return Ok(ways);
    };
    by_number(labels, layout).ok_or_else(|| {
        let row = label_numbers(labels).and_then(|numbers| past_the_grid(&numbers, layout)).unwrap_or(unknown);
        draft.cite_row(
            row,
            refusal!(UnknownName, "The model has no state {}. Correct or remove its row.", quoted(&labels[row])),
        )
    })
}

const COUNTED: &str = "The row labels only count the rows, which follow the order of the states.";
const CELLS: &str = "The row labels number every cell of the grid, as Gymnasium does.";

/// Labels that are not the model's may be positions, as in pandas's index or a dictionary of visited states.
fn by_number(labels: &NameSet, layout: &Layout) -> Option<Vec<Way<RowOrder>>> {
    let numbers = label_numbers(labels)?;
    let counted = counted_order(&numbers, layout);
    if layout.grid.is_some() {
        if past_the_grid(&numbers, layout).is_some() {
            return None;
        }
        let cells = pick(&layout.place_states, &numbers);
        return Some(match counted {
            Some(order) => {
                vec![Way::new(COUNTED, Standing::Usual, pick(order, &numbers)), Way::new(CELLS, Standing::Rival, cells)]
            }
            None => vec![Way::new(CELLS, Standing::Usual, cells)],
        });
    }
    // With gaps, only a 0 shows where the count begins, and a label that is a name shows that it is no count at all.
    let has_gaps = numbers.contains(&0) && !labels.iter().any(|label| layout.is_place(label));
    let longest = layout.orders.last().filter(|order| has_gaps && numbers.iter().all(|&at| at < order.len()));
    Some(in_order(counted.or(longest)?, &numbers, layout))
}

/// The first row whose number is no cell of the grid.
fn past_the_grid(numbers: &[usize], layout: &Layout) -> Option<usize> {
    let cells = layout.grid?.cells.len();
    numbers.iter().position(|&number| number >= cells)
}

/// The order that has exactly the rows from 0 that `numbers` count.
fn counted_order<'a>(numbers: &[usize], layout: &'a Layout) -> Option<&'a RowOrder> {
    layout.order(numbers.len()).filter(|_| numbers.iter().all(|&number| number < numbers.len()))
}

/// Rows at these `positions` of `order`. An agent would put `s2` before `s10`, wherever the model lists them.
fn in_order(order: &RowOrder, positions: &[usize], layout: &Layout) -> Vec<Way<RowOrder>> {
    let about = "The rows follow the order in which the model lists its states.";
    let mut ways = vec![Way::new(about, Standing::Usual, pick(order, positions))];
    let states: Vec<StateId> = order.iter().flatten().copied().collect();
    let names: Vec<Name> = states.iter().map(|&state| layout.model.name(state).clone()).collect();
    if let Some(by_suffix) = order_by_suffix(&names) {
        let mut sorted: RowOrder = by_suffix.iter().map(|&index| Some(states[index])).collect();
        sorted.resize(order.len(), None);
        let about = "The rows follow the numbers in the states’ names.";
        ways.push(Way::new(about, Standing::Rival, pick(&sorted, positions)));
    }
    ways
}

fn pick(order: &RowOrder, positions: &[usize]) -> RowOrder {
    positions.iter().map(|&position| order[position]).collect()
}
