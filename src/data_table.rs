//! A table of results, as data: the page draws it, and the exports write it.

use crate::figure::SeriesStyle;
use flippoint_core::Problem;
use flippoint_core::model::{Model, StateId};
use flippoint_core::scenario::Name;
use flippoint_workbench::State;
use flippoint_workbench::readable::{figure, percent, short, signed};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// A state and its name. Choosing it brings up its sliders.
    State(StateId, Name),
    Number(f64),
    /// A figure of the step, with its text, which may be a fraction.
    Figure(f64, String),
    /// A change, shown with its sign.
    Signed(f64),
    /// From 0 to 1, shown in per cent.
    Share(f64),
    /// Words in the colours of what they name.
    Styled(Vec<(SeriesStyle, &'static str)>),
    /// A verdict. On the page it has a mark too, so that it never rests on colour.
    Marked {
        style: SeriesStyle,
        mark: char,
        words: &'static str,
    },
}

/// Rows are made on demand, because a large model has far more than are ever shown.
#[derive(Clone)]
pub struct DataTable {
    pub title: String,
    pub head: Vec<String>,
    pub row_count: usize,
    pub row: Rc<dyn Fn(usize) -> Vec<Cell>>,
    /// The table with every row, if a search hides some of them.
    unsearched: Option<Rc<DataTable>>,
}

impl DataTable {
    pub fn new(title: &str, head: &[&str], row_count: usize, row: impl Fn(usize) -> Vec<Cell> + 'static) -> Self {
        Self {
            title: title.into(),
            head: head.iter().map(|&heading| heading.into()).collect(),
            row_count,
            row: Rc::new(row),
            unsearched: None,
        }
    }

    /// What `build` makes of the states that the search box lets through.
    pub fn of_listed_states(state: &State, build: impl Fn(Vec<StateId>) -> Self) -> Self {
        let listed = state.listed_states();
        let hides_some = listed.len() < state.model().state_count();
        Self { unsearched: hides_some.then(|| Rc::new(build(state.states_matching("")))), ..build(listed) }
    }

    /// With the rows that a search hides.
    pub fn whole(&self) -> &Self {
        self.unsearched.as_deref().unwrap_or(self)
    }
}

impl PartialEq for DataTable {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.row, &other.row)
    }
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn state(model: &Model, state: StateId) -> Self {
        Self::State(state, model.name(state).clone())
    }

    pub fn figure(problem: &Problem, value: f64) -> Self {
        Self::Figure(value, figure(problem, value))
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(value) | Self::Figure(value, _) | Self::Signed(value) | Self::Share(value) => Some(value),
            _ => None,
        }
    }

    /// The cell as the page shows it.
    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::State(_, name) => name.to_string(),
            Self::Number(value) => short(*value),
            Self::Figure(_, shown) => shown.clone(),
            Self::Signed(value) => signed(*value),
            Self::Share(share) => percent(*share),
            Self::Styled(words) => words.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(", "),
            Self::Marked { mark, words, .. } => format!("{mark} {words}"),
        }
    }

    /// As shown, without a verdict's mark.
    pub fn plain(&self) -> String {
        if let Self::Marked { words, .. } = *self { words.into() } else { self.shown() }
    }
}
