//! What a table for this model may look like: the orders and names of its rows and columns.

use super::draft::Draft;
use crate::names::{Finder, Names, order_by, order_by_number};
use flippoint_core::model::{ByPair, ByState, Model, PairId, StateId};
use flippoint_core::readable::{count, counted};
use flippoint_core::scenario::{Grid, Name};
use flippoint_core::{Error, Problem, Result, refusal};

/// For each row, its state, or `None` for a terminal, a wall or a cliff.
pub(super) type RowOrder = Vec<Option<StateId>>;

/// The rows and the columns of the fullest table without names that fits a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableLayout {
    /// Each row's name: a state's, a terminal's, or that of any cell of a grid.
    pub names: Vec<Name>,
    /// Each row's state, if the agent acts there.
    pub states: Vec<Option<StateId>>,
    /// Each column's action.
    pub actions: Vec<Name>,
    /// Each pair's column.
    pub columns: ByPair<usize>,
}

impl TableLayout {
    /// The layout in which [`read_estimates`](crate::read_estimates) takes an array for `problem`.
    ///
    /// # Errors
    /// If the model has more different actions than a table can have.
    pub fn of(problem: &Problem) -> Result<Self> {
        let (layout, model) = (Layout::new(problem)?, problem.model());
        let names = match layout.grid {
            Some(_) => place_names(problem),
            None => order_with_terminals(model).into_iter().map(|name| model.names()[name].clone()).collect(),
        };
        let states = names.iter().map(|name| model.find(name).filter(|&state| !model.is_terminal(state))).collect();
        Ok(Self { names, states, actions: layout.actions, columns: layout.pair_actions })
    }
}

pub(super) struct Layout<'a> {
    pub model: &'a Model,
    pub grid: Option<&'a Grid>,
    pub reachable: ByState<bool>,
    /// The orders that rows without names may follow, shortest first.
    pub orders: Vec<RowOrder>,
    /// The model's names, or those of every cell of a grid.
    places: Finder,
    /// The state of each of those.
    pub place_states: RowOrder,
    /// The actions of all states, in the order of columns without names.
    pub actions: Vec<Name>,
    action_finder: Finder,
    /// Each pair's place among the actions.
    pub pair_actions: ByPair<usize>,
    pub are_actions_numbered: bool,
    /// The order of a table that has only the states that can be reached.
    reachable_order: RowOrder,
}

impl<'a> Layout<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let model = problem.model();
        let state = |name: usize| (name < model.state_count()).then_some(StateId::new(name));
        let grid = problem.scenario().world.grid();
        let places = place_names(problem);
        let known: Vec<Option<usize>> = places.iter().map(|name| model.find(name).map(StateId::index)).collect();
        let place_states: RowOrder = known.iter().map(|name| name.and_then(state)).collect();
        let with_terminals =
            if grid.is_some() { known.into_iter().flatten().collect() } else { order_with_terminals(model) };
        let with_terminals: RowOrder = with_terminals.into_iter().map(state).collect();
        let mut orders: Vec<RowOrder> =
            vec![with_terminals.iter().copied().filter(Option::is_some).collect(), with_terminals];
        orders.extend(grid.map(|_| place_states.clone()));
        orders.dedup_by_key(|order| order.len());
        let reachable = problem.mdp().reachable();
        let reachable_order = orders[0].iter().copied().filter(|row| row.is_some_and(|at| reachable[at])).collect();

        let mut met = Names::default();
        let numbers: Vec<usize> = model.all_pairs().map(|pair| met.add(model.action(pair))).collect::<Result<_>>()?;
        let by_number = order_by_number(&met.list);
        let are_actions_numbered = by_number.is_some();
        let actions: Vec<Name> = match by_number {
            Some(order) => order.iter().map(|&at| met.list[at].clone()).collect(),
            None => met.list.iter().cloned().collect(),
        };
        let action_finder = Finder::new(&actions);
        let columns: Vec<usize> = met.list.iter().filter_map(|action| action_finder.find(action)).collect();
        let pair_actions = numbers.into_iter().map(|number| columns[number]).collect();
        Ok(Self {
            model,
            grid,
            reachable,
            orders,
            places: Finder::new(&places),
            place_states,
            actions,
            action_finder,
            pair_actions,
            are_actions_numbered,
            reachable_order,
        })
    }

    pub fn reachable_states(&self) -> impl Iterator<Item = StateId> {
        self.model.states().filter(|&state| self.reachable[state])
    }

    pub fn reachable_pairs(&self) -> impl Iterator<Item = PairId> {
        self.reachable_states().flat_map(|state| self.model.pairs(state))
    }

    /// The order that has this many rows.
    pub fn order(&self, rows: usize) -> Option<&RowOrder> {
        self.orders.iter().chain([&self.reachable_order]).find(|order| order.len() == rows)
    }

    pub fn fits_rows(&self, rows: usize) -> bool {
        self.order(rows).is_some()
    }

    pub fn fits_columns(&self, columns: usize) -> bool {
        columns == self.actions.len() || columns == self.most_actions()
    }

    /// The place among [`Layout::actions`] of the action with this name.
    pub fn find_action(&self, label: &str) -> Option<usize> {
        self.action_finder.find(label)
    }

    pub fn is_action(&self, label: &str) -> bool {
        self.find_action(label).is_some()
    }

    /// The index in [`Layout::place_states`] of a state, a terminal or a cell. A cell may be given as (row, column).
    pub fn find_place(&self, label: &str) -> Option<usize> {
        self.places.find(label).or_else(|| {
            let (row, column) = label.trim_matches(['(', ')', '[', ']']).split_once(',')?;
            self.grid.and(self.places.find(&format!("r{}c{}", row.trim(), column.trim())))
        })
    }

    pub fn is_place(&self, label: &str) -> bool {
        self.places.find(label).is_some()
    }

    fn most_actions(&self) -> usize {
        self.model.states().map(|state| self.model.pairs(state).len()).max().unwrap_or(0)
    }

    pub fn wrong_shape(&self, draft: &Draft) -> Error {
        let mut rows = counted(self.orders[0].len(), "row");
        for order in &self.orders[1..] {
            let others = if order.len() == self.model.names().len() { "the terminals" } else { "every cell" };
            rows += &format!(" (or {} with {others})", count(order.len()));
        }
        refusal!(
            Shape,
            "The table has {} and {}, but the model needs {rows} and {}: a row for each state and a column for each \
             action.",
            counted(draft.rows.count, "row"),
            counted(draft.columns.count, "column"),
            counted(self.most_actions(), "column")
        )
    }
}

/// The places of the model's names: by number if they are numbers, and otherwise with the terminals last.
fn order_with_terminals(model: &Model) -> Vec<usize> {
    order_by_number(model.names()).unwrap_or_else(|| {
        let states = model.states().indices();
        let in_order = order_by_number(&model.names()[states.clone()]).unwrap_or(states.collect());
        in_order.into_iter().chain(model.terminals().indices()).collect()
    })
}

/// The model's names, or those of every cell of a grid, walls included, as Gymnasium numbers them.
pub(crate) fn place_names(problem: &Problem) -> Vec<Name> {
    match problem.scenario().world.grid() {
        Some(grid) => (0..grid.cells.len()).map(|cell| grid.name(cell)).collect(),
        None => problem.model().names().to_vec(),
    }
}

/// The numbers of labels such as `0, 1, 2` or `a0, a1, a2`.
pub(super) fn label_numbers<'a, S: AsRef<str> + 'a>(labels: impl IntoIterator<Item = &'a S>) -> Option<Vec<usize>> {
    let mut labels = labels.into_iter().map(S::as_ref).peekable();
    let prefix = labels.peek().copied()?.trim_end_matches(|letter: char| letter.is_ascii_digit());
    labels.map(|label| label.strip_prefix(prefix)?.parse().ok()).collect()
}

/// The indices of names such as `s2, s10, s1` in the order of their numbers, unless they are in that order already.
pub(super) fn order_by_suffix(names: &[Name]) -> Option<Vec<usize>> {
    let numbers = label_numbers(names).filter(|numbers| !numbers.is_sorted())?;
    Some(order_by(names.len(), &|a, b| numbers[a].cmp(&numbers[b])))
}
