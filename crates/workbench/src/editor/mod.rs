//! Where the reader is in the model's editors. None of it is saved or undone, and it outlasts a visit to another tab.

mod listing;
mod painting;

pub use listing::{List, Listing, PAGE_LENGTH};
pub use painting::Stroke;

use crate::edit::model::{action_to_connect, unused_state_name};
use crate::edit::{Edit, ModelEdit};
use crate::workbench::Workbench;
use flippoint_core::scenario::{Cell, Name, Scenario, Tab, Table, World, worlds};
use flippoint_core::{Result, quoted, refusal};

#[derive(Clone, Debug, PartialEq)]
pub struct EditorState {
    pub recipe: Recipe,
    /// `None` chooses cells instead of painting them.
    pub brush: Option<Cell>,
    /// The row and the column of the outlined cell, so that it stays put when the grid is resized.
    cursor: Option<(usize, usize)>,
    /// The state or terminal in the inspector. It may have been deleted.
    pub chosen: Option<Name>,
    /// Changes when another state is chosen, but not when the chosen one is renamed.
    pub choice_count: u32,
    pub arrow: Option<Arrow>,
    /// Narrows the lists to the states and actions whose names hold this.
    pub search: String,
    row_page: usize,
    state_page: usize,
}

/// What a random model is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub states: usize,
    pub actions: usize,
    pub successors: usize,
    pub seed: u64,
}

/// An outcome that waits for the reader to choose its next state.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub state: Name,
    pub action: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditorEvent {
    SetRecipe(Recipe),
    OpenRandomModel,
    SetBrush(Option<Cell>),
    Stroke(Stroke),
    Choose(Option<Name>),
    /// Adds a state or a terminal, and chooses it.
    AddState {
        is_terminal: bool,
    },
    /// Begins the arrow of a new action of this state.
    BeginAction(Name),
    /// Begins the arrow of another outcome.
    BeginOutcome(Arrow),
    /// Leads the arrow to a state, or else to the end of the episode.
    EndArrow(Option<Name>),
    CancelArrow,
    /// Leads the arrow to the state or terminal of this name or, if no arrow waits, chooses it.
    Find(String),
    Search(String),
    /// Turns to the page that holds this place in the list.
    TurnTo(List, usize),
    /// Brings this row of the table onto the page, whatever the search.
    ShowRow(usize),
}

impl Default for EditorState {
    fn default() -> Self {
        Self {
            recipe: Recipe { states: 4, actions: 2, successors: 2, seed: 1 },
            brush: Some(Cell::Wall),
            cursor: None,
            chosen: None,
            choice_count: 0,
            arrow: None,
            search: String::new(),
            row_page: 0,
            state_page: 0,
        }
    }
}

impl EditorState {
    /// Keeps only the recipe, since making a random model opens another scenario.
    pub(crate) fn reset(&mut self) {
        *self = Self { recipe: self.recipe, ..Self::default() };
    }

    /// Keeps the reader's place through an edit that has been made.
    pub(crate) fn keep_up(&mut self, edit: &ModelEdit) {
        match edit {
            ModelEdit::RenameState { old, new } if self.chosen.as_ref() == Some(old) => {
                self.chosen = Some(new.trim().into());
            }
            // The new row may be the first of the next page.
            ModelEdit::AddRow(above) if self.search.is_empty() => self.turn_to(List::Rows, above + 1),
            _ => {}
        }
        // Any other edit may take away the arrow's state or action.
        if !matches!(edit, ModelEdit::Arrange(_)) {
            self.arrow = None;
        }
    }

    fn choose(&mut self, name: Option<Name>) {
        self.choice_count += u32::from(name != self.chosen);
        (self.chosen, self.arrow) = (name, None);
    }

    fn search_for(&mut self, text: String) {
        self.search = text;
        (self.row_page, self.state_page) = (0, 0);
    }
}

impl Workbench {
    pub(crate) fn handle_editor(&mut self, event: EditorEvent) -> Result<()> {
        let editor = &mut self.state.editor;
        match event {
            EditorEvent::SetRecipe(recipe) => editor.recipe = recipe,
            EditorEvent::OpenRandomModel => {
                let Recipe { states, actions, successors, seed } = editor.recipe;
                self.open(Scenario { tab: Tab::Model, ..worlds::random_world(states, actions, successors, seed)? })?;
            }
            EditorEvent::SetBrush(brush) => {
                editor.brush = brush;
                self.history.end_gesture();
            }
            EditorEvent::Stroke(stroke) => self.paint(stroke)?,
            EditorEvent::Choose(name) => editor.choose(name),
            EditorEvent::AddState { is_terminal } => {
                let name = unused_state_name(table_of(&self.state.scenario)?);
                self.edit(&Edit::Model(ModelEdit::SetTerminal { name: name.clone(), is_terminal }), None)?;
                self.state.editor.choose(Some(name));
            }
            EditorEvent::BeginAction(state) => {
                let action = action_to_connect(table_of(&self.state.scenario)?, &state);
                editor.arrow = Some(Arrow { state, action });
            }
            EditorEvent::BeginOutcome(arrow) => editor.arrow = Some(arrow),
            EditorEvent::EndArrow(next) => {
                if let Some(Arrow { state, action }) = editor.arrow.take() {
                    self.edit(&Edit::Model(ModelEdit::Connect { state, action, next }), None)?;
                }
            }
            EditorEvent::CancelArrow => editor.arrow = None,
            EditorEvent::Find(text) => {
                let name = Some(typed_name(table_of(&self.state.scenario)?, &text)?);
                let event =
                    if editor.arrow.is_some() { EditorEvent::EndArrow(name) } else { EditorEvent::Choose(name) };
                self.handle_editor(event)?;
            }
            EditorEvent::Search(text) => editor.search_for(text),
            EditorEvent::TurnTo(list, place) => editor.turn_to(list, place),
            EditorEvent::ShowRow(row) => {
                editor.search_for(String::new());
                editor.turn_to(List::Rows, row);
            }
        }
        Ok(())
    }
}

fn table_of(scenario: &Scenario) -> Result<&Table> {
    match &*scenario.world {
        World::Table(table) => Ok(table),
        World::Grid(_) | World::Textbook(_) => Err(refusal!("This model is not a table.")),
    }
}

fn typed_name(table: &Table, text: &str) -> Result<Name> {
    let names = table.transitions.pairs().map(|(state, _)| state).chain(&table.terminal);
    let found = [text, text.trim()].into_iter().find_map(|text| names.clone().find(|name| ***name == *text));
    found.cloned().ok_or_else(|| refusal!(UnknownName, "There is no state {}.", quoted(text.trim())))
}
