//! Matches a table's rows to the model's states, and its columns to the actions.

use super::{Axis, Draft};
use crate::names::{Finder, Names, order_by_number};
use crate::text::on_line;
use flippoint_core::model::Model;
use flippoint_core::order::ascending;
use flippoint_core::readable::{count, counted};
use flippoint_core::scenario::{ByAction, Grid, Name, Named, Number, World};
use flippoint_core::{Error, Problem, Result};
use flippoint_core::{quoted, refusal};

/// For each row, its state, or `None` for a terminal, a wall or a cliff.
type RowOrder = Vec<Option<usize>>;

pub(super) struct Layout<'a> {
    model: &'a Model,
    grid: Option<&'a Grid>,
    /// The orders that rows without names may follow, shortest first.
    orders: Vec<RowOrder>,
    /// The model's names, or those of every cell of a grid.
    places: Finder,
    /// The state of each of those.
    place_states: RowOrder,
    /// The actions of all states, in the order of columns without names.
    actions: Vec<Name>,
    action_finder: Finder,
    /// Each pair's place among the actions.
    pair_actions: Vec<usize>,
    are_actions_numbered: bool,
}

/// How columns are matched to actions.
enum Columns {
    /// For each column, its place among the layout's actions.
    Actions(Vec<Option<usize>>),
    /// Each row has its own state's actions first, in order.
    Own,
}

impl<'a> Layout<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let model = problem.model();
        let state = |name: usize| (name < model.state_count()).then_some(name);
        let (grid, places) = match &*problem.scenario().world {
            World::Grid(grid) => (Some(grid), (0..grid.cells.len()).map(|cell| grid.name(cell)).collect()),
            World::Table(_) => (None, model.names().to_vec()),
        };
        let known: Vec<Option<usize>> = places.iter().map(|name| model.find(name)).collect();
        let place_states: RowOrder = known.iter().map(|name| name.and_then(state)).collect();
        let with_terminals: Vec<usize> = match (grid, order_by_number(model.names())) {
            (Some(_), _) => known.into_iter().flatten().collect(),
            (None, Some(order)) => order,
            (None, None) => {
                let states = order_by_number(&model.names()[model.states()]).unwrap_or(model.states().collect());
                states.into_iter().chain(model.state_count()..places.len()).collect()
            }
        };
        let with_terminals: RowOrder = with_terminals.into_iter().map(state).collect();
        let mut orders = vec![with_terminals.iter().copied().filter(Option::is_some).collect(), with_terminals];
        orders.extend(grid.map(|_| place_states.clone()));
        orders.dedup_by_key(|order| order.len());

        let mut met = Names::default();
        (0..model.pair_count()).try_for_each(|pair| met.add(model.action(pair)).map(drop))?;
        let by_number = order_by_number(&met.list);
        let are_actions_numbered = by_number.is_some();
        let actions =
            by_number.map_or(met.list.clone(), |order| order.iter().map(|&at| met.list[at].clone()).collect());
        let action_finder = Finder::new(&actions);
        let pair_actions = (0..model.pair_count()).filter_map(|pair| action_finder.find(model.action(pair))).collect();
        let places = Finder::new(&places);
        Ok(Self {
            model,
            grid,
            orders,
            places,
            place_states,
            actions,
            action_finder,
            pair_actions,
            are_actions_numbered,
        })
    }

    /// How many of an array's last axes make one table: 3 if they are the grid's rows, columns and actions.
    pub fn table_axes(&self, shape: &[usize]) -> usize {
        if self.grid.is_some_and(|grid| shape.ends_with(&[grid.height(), grid.width, 4])) { 3 } else { 2 }
    }

    pub fn fits_rows(&self, rows: usize) -> bool {
        self.order(rows).is_some()
    }

    pub fn fits_columns(&self, columns: usize) -> bool {
        columns == self.actions.len() || columns == self.most_actions()
    }

    pub fn action_count(&self) -> usize {
        self.actions.len()
    }

    pub fn is_action(&self, label: &str) -> bool {
        self.action_finder.find(label).is_some()
    }

    pub fn is_place(&self, label: &str) -> bool {
        self.places.find(label).is_some()
    }

    fn order(&self, rows: usize) -> Option<&RowOrder> {
        self.orders.iter().find(|order| order.len() == rows)
    }

    fn most_actions(&self) -> usize {
        self.model.states().map(|state| self.model.pairs(state).len()).max().unwrap_or(0)
    }

    /// # Errors
    /// If the table does not give one finite value for each action of each state.
    pub fn fit(&self, draft: &Draft, text: Option<&str>) -> Result<ByAction> {
        let model = self.model;
        let cite =
            |offset: u32, error: Error| text.map_or(error.clone(), |text| on_line(text, offset as usize, &error));
        let first_use =
            |is_it: &dyn Fn(&super::Entry) -> bool, error: Error| match draft.entries.iter().find(|entry| is_it(entry))
            {
                Some(entry) => cite(entry.offset, error),
                None => error,
            };
        let rows = self.rows(&draft.rows).map_err(|row| match draft.rows.labels() {
            Some(labels) => {
                let error = refusal!("The model has no state {}. Correct or remove its row.", quoted(&labels[row]));
                first_use(&|entry| entry.row as usize == row, error)
            }
            None => self.wrong_shape(draft),
        })?;
        let columns = match draft.columns.labels() {
            Some(labels) => self.named_columns(labels).map_err(|column| {
                let error = refusal!("The model has no action {}. Correct or remove it.", quoted(&labels[column]));
                first_use(&|entry| entry.column as usize == column, error)
            })?,
            None => self.columns_by_position(draft)?,
        };
        let mut lengths = vec![0; rows.len()];
        draft.entries.iter().for_each(|entry| lengths[entry.row as usize] += 1);
        let mut values: Vec<Option<Number>> = vec![None; model.pair_count()];
        for entry in &draft.entries {
            let Some(state) = rows[entry.row as usize] else { continue };
            // A list that is as long as its state has actions leaves no gaps for the others.
            let is_own = draft.columns.labels().is_none()
                && lengths[entry.row as usize] == model.pairs(state).len()
                && model.pairs(state).len() < draft.columns.count;
            let pair = match &columns {
                Columns::Actions(actions) if !is_own => {
                    model.pairs(state).find(|&pair| Some(self.pair_actions[pair]) == actions[entry.column as usize])
                }
                _ => self.own_pair(state, entry.column as usize),
            };
            let Some(pair) = pair else { continue };
            let refuse = |error: Error| cite(entry.offset, error.within(self.describe(pair)));
            if entry.value.is_nan() {
                return Err(refuse(refusal!("The value is missing. Every action needs a number.")));
            }
            let value = Number::new(entry.value).map_err(refuse)?;
            if *values[pair].get_or_insert_with(|| value.clone()) != value {
                return Err(refuse(refusal!("A second value is given. Keep one, or add a “run” column.")));
            }
        }
        let mut row = |state: usize| -> Result<(Name, Named<Number>)> {
            let missing = |pair| refusal!("{}: The table has no value. Every action needs one.", self.describe(pair));
            let entry =
                |pair: usize| Ok((model.action(pair).clone(), values[pair].take().ok_or_else(|| missing(pair))?));
            Ok((model.name(state).clone(), model.pairs(state).map(entry).collect::<Result<_>>()?))
        };
        model.states().map(&mut row).collect()
    }

    fn describe(&self, pair: usize) -> String {
        let state = self.model.name(self.model.state_of(pair));
        format!("State {}, action {}", quoted(state), quoted(self.model.action(pair)))
    }

    fn wrong_shape(&self, draft: &Draft) -> Error {
        let mut rows = counted(self.orders[0].len(), "row");
        for order in &self.orders[1..] {
            let others = if order.len() == self.model.names().len() { "the terminals" } else { "every cell" };
            rows += &format!(" (or {} with {others})", count(order.len()));
        }
        refusal!(
            "The table has {} and {}, but the model needs {rows} and {}: a row for each state and a column for each \
             action.",
            counted(draft.rows.count, "row"),
            counted(draft.columns.count, "column"),
            counted(self.most_actions(), "column")
        )
    }

    /// The state of each row, or the first row that has none.
    fn rows(&self, axis: &Axis) -> std::result::Result<RowOrder, usize> {
        let Some(labels) = axis.labels() else { return self.order(axis.count).cloned().ok_or(0) };
        let find = |label: &str| {
            // A grid's cell may be given as (row, column).
            let cell = || {
                let (row, column) = label.trim_matches(['(', ')', '[', ']']).split_once(',')?;
                self.places.find(&format!("r{}c{}", row.trim(), column.trim())).filter(|_| self.grid.is_some())
            };
            self.places.find(label).or_else(cell).map(|place| self.place_states[place])
        };
        let by_name = labels.iter().enumerate().map(|(row, label)| find(label).ok_or(row)).collect();
        let Err(unknown) = by_name else { return by_name };
        // Labels that are not the model's may be positions, as in pandas's index or a dictionary of visited cells.
        let positions = positions(labels).ok_or(unknown)?;
        let order = match self.order(labels.len()).filter(|_| positions.iter().all(|&at| at < labels.len())) {
            Some(order) => order,
            None if self.grid.is_some() => &self.place_states,
            None => return Err(unknown),
        };
        positions.iter().enumerate().map(|(row, &at)| order.get(at).copied().ok_or(row)).collect()
    }

    /// The action of each column, or the first column that has none.
    fn named_columns(&self, labels: &[Name]) -> std::result::Result<Columns, usize> {
        let by_name: Vec<_> = labels.iter().map(|label| self.action_finder.find(label)).collect();
        let Some(unknown) = by_name.iter().position(Option::is_none) else { return Ok(Columns::Actions(by_name)) };
        let count = self.actions.len();
        let in_order = || Some((0..count).collect());
        // Numbered actions have no names to match, so headings such as “left” can only go by position.
        let are_words =
            self.are_actions_numbered && labels.iter().all(|label| !label.contains(|c: char| c.is_ascii_digit()));
        let positions = if are_words { in_order() } else { positions(labels) };
        let positions = positions.filter(|positions| labels.len() == count && positions.iter().all(|&at| at < count));
        positions.map(|positions| Columns::Actions(positions.into_iter().map(Some).collect())).ok_or(unknown)
    }

    fn columns_by_position(&self, draft: &Draft) -> Result<Columns> {
        let (model, width) = (self.model, draft.columns.count);
        if !self.fits_columns(width) {
            return Err(self.wrong_shape(draft));
        }
        if width < self.actions.len() {
            return Ok(Columns::Own);
        }
        match model.states().find(|&state| !self.pair_actions[model.pairs(state)].is_sorted()) {
            Some(state) if !self.are_actions_numbered => Err(refusal!(
                "State {} lists its actions in another order than the states before it, so columns without names \
                 could be read in two ways. Head each column with its action’s name.",
                quoted(model.name(state))
            )),
            _ => Ok(Columns::Actions((0..width).map(Some).collect())),
        }
    }

    /// The pair that is `place`-th among a state's own actions.
    fn own_pair(&self, state: usize, place: usize) -> Option<usize> {
        let pairs = self.model.pairs(state);
        if !self.are_actions_numbered {
            return pairs.clone().nth(place);
        }
        let actions = &self.pair_actions[pairs.clone()];
        let order = ascending(&actions.iter().map(|&action| action as f64).collect::<Vec<_>>());
        order.get(place).map(|offset| pairs.start + offset)
    }
}

/// The numbers of labels such as `0, 1, 2` or `a0, a1, a2`.
fn positions(labels: &[Name]) -> Option<Vec<usize>> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let prefix = labels.first()?.trim_end_matches(is_digit);
    labels.iter().map(|label| label.strip_prefix(prefix)?.parse().ok()).collect()
}
