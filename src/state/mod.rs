//! Everything that the page shows follows from [`State`], and only [`State::apply`] changes it.

mod address;
#[cfg(test)]
mod tests;
mod view;

pub use address::{LONGEST_ADDRESS, read_address};
pub use view::{PANELS, Panel, TABS, THEMES, View};

use crate::lessons::LESSONS;
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Scenario, Tab};
use flippoint_core::{Error, Problem, Result};
use std::rc::Rc;
use std::sync::Arc;

const UNDO_DEPTH: usize = 200;

/// Names a continuous change, such as one drag of one slider. Its edits are one undo step.
pub type Gesture = (&'static str, usize);

type History = Vec<Rc<Scenario>>;

#[derive(Clone)]
pub struct State {
    /// What the reader has written, which may be half-finished.
    pub scenario: Scenario,
    /// The latest valid scenario, which the results are about.
    pub problem: Rc<Problem>,
    /// What keeps `scenario` from being valid.
    pub fault: Option<Error>,
    pub view: View,
    /// Why something could not be opened.
    pub alert: Option<String>,
    /// The address held no readable scenario, so none is shown.
    pub blank: bool,
    /// The state whose sliders come first.
    pub selected: Option<StateId>,
    /// The problem as of the last change that was no drag. Its errors order the lists, which must not move under a finger.
    pub featured: Rc<Problem>,
    /// Narrows the lists of a large model to the states whose names hold this.
    pub search: String,
    /// The plot's range is doubled this many times.
    pub zoom: i32,
    /// The reader's answer to a prediction. Infinite means "never".
    pub guess: Option<f64>,
    pub gesture: Option<Gesture>,
    /// Counts the changes to the scenario.
    pub revision: u32,
    /// Counts the scenarios opened.
    pub openings: u32,
    /// Whether the reader made the latest change, rather than the host or the address.
    pub by_reader: bool,
    opened: Scenario,
    past: History,
    future: History,
}

pub enum Action {
    /// An edit that is refused unless it leaves the scenario valid.
    Edit(Scenario, Option<Gesture>),
    /// An edit of the model, which may leave it half-finished.
    Draft(Scenario, Option<Gesture>),
    EndGesture,
    /// The reader replaces the scenario, and can undo that.
    Open(Scenario),
    /// The host or the address replaces the scenario.
    Load(Rc<Problem>),
    Undo,
    Redo,
    /// Puts the error back as it was when the scenario was opened, and the settings too if the model is the same.
    Reset,
    ShowTab(Tab),
    Select(Option<StateId>),
    Search(String),
    Zoom(i32),
    Guess(Option<f64>),
    SetView(View),
    Alert(Option<String>),
}

impl Default for State {
    /// A blank page, over the first lesson.
    fn default() -> Self {
        let scenario = LESSONS[0].scenario.clone();
        let problem = Rc::new(Problem::new(scenario.clone()).expect("the lessons are tested"));
        Self {
            featured: problem.clone(),
            problem,
            opened: scenario.clone(),
            scenario,
            fault: None,
            view: View::default(),
            alert: None,
            blank: true,
            selected: None,
            search: String::new(),
            zoom: 0,
            guess: None,
            gesture: None,
            revision: 0,
            openings: 0,
            by_reader: false,
            past: Vec::new(),
            future: Vec::new(),
        }
    }
}

impl State {
    /// # Errors
    /// If an edit or an opened scenario is not valid. The state is then as it was.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Edit(scenario, gesture) => {
                let checked = self.problem.revise(scenario.clone())?;
                self.record(scenario, Ok(checked), gesture);
            }
            Action::Draft(scenario, gesture) => self.record(scenario.clone(), self.problem.revise(scenario), gesture),
            Action::EndGesture => self.gesture = None,
            Action::Open(scenario) => {
                self.record(scenario.clone(), Ok(self.problem.revise(scenario)?), None);
                self.begin();
            }
            Action::Load(problem) => {
                // What the reader had changed stays within reach of Undo; what they were only shown does not.
                let worked = !self.past.is_empty();
                self.record(problem.scenario().clone(), Ok((*problem).clone()), None);
                self.past.retain(|_| worked);
                self.begin();
                self.by_reader = false;
            }
            Action::Undo => self.travel(|state| (&mut state.past, &mut state.future)),
            Action::Redo => self.travel(|state| (&mut state.future, &mut state.past)),
            Action::Reset => return self.apply(Action::Edit(self.reset_scenario(), None)),
            Action::ShowTab(tab) => {
                let scenario = Scenario { tab, ..self.scenario.clone() };
                self.set(scenario.clone(), self.problem.revise(scenario), None);
            }
            Action::Select(state) => self.selected = state,
            Action::Search(text) => (self.search, self.selected) = (text, None),
            Action::Zoom(change) => self.zoom = (self.zoom + change).clamp(-30, 30),
            Action::Guess(guess) => self.guess = guess,
            Action::SetView(view) => self.view = view,
            Action::Alert(message) => self.alert = message,
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether a prediction is still to be made, so that the answer must not show.
    pub fn is_concealed(&self) -> bool {
        self.scenario.exercise.predict && self.guess.is_none()
    }

    /// The notes, unless they are a lesson's own, which say where its choice flips, and that is concealed.
    pub fn shown_notes(&self) -> &str {
        let spoils = self.is_concealed() && LESSONS.iter().any(|lesson| lesson.scenario.notes == self.scenario.notes);
        if spoils { "" } else { &self.scenario.notes }
    }

    pub fn tab(&self) -> Tab {
        let offered = self.view.offered_tabs(self.scenario.tab);
        if offered.contains(&self.scenario.tab) { self.scenario.tab } else { offered[0] }
    }

    fn reset_scenario(&self) -> Scenario {
        let Scenario { title, notes, positions, exercise, tab, .. } = self.scenario.clone();
        if self.scenario.world == self.opened.world {
            let (start, runs) = (self.scenario.start.clone(), self.scenario.runs.clone());
            Scenario { title, notes, positions, exercise, tab, start, runs, ..self.opened.clone() }
        } else {
            self.scenario.with_estimator(None)
        }
    }

    fn record(&mut self, scenario: Scenario, checked: Result<Problem>, gesture: Option<Gesture>) {
        if scenario == self.scenario {
            return;
        }
        if !self.blank && (gesture.is_none() || gesture != self.gesture) {
            self.past.drain(..self.past.len().saturating_sub(UNDO_DEPTH - 1));
            self.past.push(Rc::new(self.scenario.clone()));
        }
        self.future.clear();
        self.set(scenario, checked, gesture);
    }

    fn travel(&mut self, stacks: fn(&mut Self) -> (&mut History, &mut History)) {
        let present = Rc::new(self.scenario.clone());
        let (from, to) = stacks(self);
        let Some(scenario) = from.pop() else { return };
        to.push(present);
        let scenario = Scenario { tab: self.scenario.tab, ..(*scenario).clone() };
        self.set(scenario.clone(), self.problem.revise(scenario), None);
    }

    fn set(&mut self, scenario: Scenario, checked: Result<Problem>, gesture: Option<Gesture>) {
        self.fault = checked.as_ref().err().cloned();
        if let Ok(problem) = checked {
            let new_model = !Arc::ptr_eq(&problem.mdp().model, &self.problem.mdp().model);
            if new_model {
                let name = self.selected.map(|state| self.problem.model().name(state));
                self.selected = name.and_then(|name| problem.model().find_state(name).ok());
            }
            self.problem = Rc::new(problem);
            if new_model || gesture.is_none() {
                self.featured = self.problem.clone();
            }
        }
        (self.scenario, self.gesture, self.by_reader) = (scenario, gesture, true);
        self.revision += 1;
    }

    fn begin(&mut self) {
        self.opened = self.scenario.clone();
        (self.alert, self.blank, self.selected, self.zoom, self.guess) = (None, false, None, 0, None);
        self.search.clear();
        self.openings += 1;
    }
}
