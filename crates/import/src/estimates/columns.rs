//! The ways in which a table's columns can be the model's actions.

use super::draft::Draft;
use super::fit::{Standing, Way};
use super::layout::{Layout, label_numbers, order_by_suffix};
use crate::names::NameSet;
use crate::questions::Interview;
use flippoint_core::model::{PairId, StateId};
use flippoint_core::scenario::Name;
use flippoint_core::{Result, quoted, refusal};

pub(super) enum Columns {
    /// For each column, its place among the layout's actions.
    Shared(Vec<usize>),
    /// For each column, its place among the actions of the row's own state.
    Own(Vec<usize>),
}

/// The usual way first, then its rivals.
pub(super) fn ways(draft: &Draft, layout: &Layout, interview: &Interview) -> Result<Vec<Way<Columns>>> {
    let Some(labels) = draft.columns.labels() else {
        let width = draft.columns.count;
        if !layout.fits_columns(width) {
            return Err(layout.wrong_shape(draft));
        }
        return Ok(in_order((0..width).collect(), width, layout));
    };
    let only = |actions| vec![Way::new("", Standing::Usual, Columns::Shared(actions))];
    let named: Vec<Option<usize>> = labels.iter().map(|label| layout.find_action(label)).collect();
    let Some(unknown) = named.iter().position(Option::is_none) else {
        return Ok(only(named.into_iter().flatten().collect()));
    };
    if let Some(numbers) = label_numbers(labels) {
        let as_names: Option<Vec<usize>> =
            numbers.iter().map(|number| layout.find_action(&number.to_string())).collect();
        if let Some(actions) = as_names {
            return Ok(only(actions));
        }
        // Without a 0, the count could as well begin at 1.
        if numbers.contains(&0) && numbers.iter().all(|&number| number < layout.actions.len()) {
            let width = if layout.fits_columns(labels.len()) { labels.len() } else { layout.actions.len() };
            return Ok(in_order(numbers, width, layout));
        }
    }
    if labels.len() <= layout.actions.len() && labels.iter().all(|label| could_name_a_number(label, layout)) {
        return ask_for_match(labels, layout, interview).map(only);
    }
    let error = refusal!(UnknownName, "The model has no action {}. Correct or remove it.", quoted(&labels[unknown]));
    Err(draft.cite_column(unknown, error))
}

/// Whether a heading such as “left” could stand for one of the model's numbered actions.
pub(super) fn could_name_a_number(label: &str, layout: &Layout) -> bool {
    layout.are_actions_numbered && label.parse::<f64>().is_err() && !layout.is_place(label)
}

fn ask_for_match(labels: &NameSet, layout: &Layout, interview: &Interview) -> Result<Vec<usize>> {
    let headings = labels.iter().map(|label| quoted(label)).collect::<Vec<_>>().join(", ");
    let refusal = refusal!(
        Ambiguous,
        "The model numbers its actions, and nothing says which numbers {headings} stand for. Head each column with \
         its action’s number."
    );
    let ask = |label: &Name| {
        let text = format!("Which of the model’s numbered actions is {}?", quoted(label));
        interview.ask(&text, &layout.actions, Err(refusal.clone()))
    };
    // All are asked before the first without an answer stops the reading.
    let answers: Vec<Result<usize>> = labels.iter().map(ask).collect();
    let actions: Vec<usize> = answers.into_iter().collect::<Result<_>>()?;
    for (column, action) in actions.iter().enumerate() {
        if let Some(earlier) = actions[..column].iter().position(|other| other == action) {
            let (first, second) = (quoted(&labels[earlier]), quoted(&labels[column]));
            return Err(refusal!(Duplicate, "{first} and {second} cannot both be action {}.", layout.actions[*action]));
        }
    }
    Ok(actions)
}

/// Columns that stand at these `positions` of a table that is `width` wide.
fn in_order(positions: Vec<usize>, width: usize, layout: &Layout) -> Vec<Way<Columns>> {
    const OWN: &str = "Each row has its own state’s actions first, in the order in which that state lists them.";
    if width < layout.actions.len() {
        return vec![Way::new(OWN, Standing::Usual, Columns::Own(positions))];
    }
    if layout.are_actions_numbered {
        return vec![Way::new("", Standing::Usual, Columns::Shared(positions))];
    }
    let model = layout.model;
    let crossed = layout.reachable_states().find(|&state| !model.pairs(state).of(&layout.pair_actions).is_sorted());
    let shared = "The columns follow the order in which the model first names its actions";
    let (about, standing) = match crossed {
        Some(state) => (format!("{shared}, even at {}.", quoted(model.name(state))), Standing::Rival),
        None => (format!("{shared}."), Standing::Usual),
    };
    let mut ways = vec![Way::new(&about, standing, Columns::Shared(positions.clone()))];
    if let Some(by_suffix) = order_by_suffix(&layout.actions) {
        let actions = positions.iter().map(|&position| by_suffix[position]).collect();
        let about = "The columns follow the numbers in the actions’ names.";
        ways.push(Way::new(about, Standing::Rival, Columns::Shared(actions)));
    }
    ways.push(Way::new(OWN, Standing::Rival, Columns::Own(positions)));
    ways
}

impl Columns {
    /// The action of `state` that a column holds, if the state has it.
    pub fn pair(&self, state: StateId, column: usize, layout: &Layout) -> Option<PairId> {
        match self {
            Self::Shared(actions) => {
                layout.model.pairs(state).find(|&pair| layout.pair_actions[pair] == actions[column])
            }
            Self::Own(places) => own_pair(state, places[column], layout),
        }
    }
}

/// The pair that is `place`-th among a state's own actions.
pub(super) fn own_pair(state: StateId, place: usize, layout: &Layout) -> Option<PairId> {
    let mut pairs: Vec<PairId> = layout.model.pairs(state).collect();
    if layout.are_actions_numbered {
        pairs.sort_by_cached_key(|&pair| layout.pair_actions[pair]);
    }
    pairs.get(place).copied()
}
