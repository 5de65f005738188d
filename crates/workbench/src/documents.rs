//! How the scenario on screen changes: by an edit, through the history, or by making way for another.

use crate::address::Target;
use crate::edit::model::describe_lost_start;
use crate::edit::{Context, Control, Edit, Setting, as_an_attempt};
use crate::finder::Search;
use crate::guidance::starting_setup;
use crate::history::{Document, History, Snapshot};
use crate::saving::{Ticket, WorkKey};
use crate::workbench::Workbench;
use flippoint_core::scenario::{Course, Scenario, Tab, worlds};
use flippoint_core::{Error, Problem, Result};
use std::rc::Rc;

impl Workbench {
    pub(crate) fn edit(&mut self, edit: &Edit, control: Option<Control>) -> Result<()> {
        let before = self.history.before_gesture(control).filter(|_| edit.replaces_last_move());
        let present = before.unwrap_or(&self.history.present);
        let context = Context { state: &self.state, draws: self.draws };
        let scenario = edit.apply(&present.scenario, &context)?;
        let revision = self.state.revision;
        match self.state.problem.revise(scenario.clone()) {
            Ok(problem) => self.record(scenario, Rc::new(problem), None, control),
            Err(fault) if edit.is_of_model() => self.record(scenario, self.state.problem.clone(), Some(fault), control),
            Err(error) if self.state.fault.is_none() => return Err(error),
            // The model was half-finished already, so the edit is judged by what it does to the last valid one.
            Err(fault) => {
                let problem = self.state.problem.revise(edit.apply(&present.valid, &context)?)?;
                self.record(scenario, Rc::new(problem), Some(fault), control);
            }
        }
        match edit {
            Edit::RandomError | Edit::NextDraw => self.draws += 1,
            Edit::Model(edit) if self.state.revision != revision => {
                self.state.editor.keep_up(edit);
                // The notice is about the whole undo step, so that it lasts through a drag.
                let before = self.history.previous();
                self.state.alert = before.and_then(|before| edit.notice(&before.scenario, &self.state.scenario));
            }
            Edit::Set(Setting::Parameter(_), _) if self.state.revision != revision => {
                let before = self.history.previous();
                self.state.alert =
                    before.and_then(|before| describe_lost_start(&before.scenario, &self.state.scenario));
            }
            Edit::Tables(_) => {
                self.history.present.opened = Rc::new(self.state.opened.with_setup_of(&self.state.scenario));
                self.state.opened = self.history.present.opened.clone();
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn change_to(&mut self, scenario: Scenario, control: Option<Control>) -> Result<()> {
        let scenario = as_an_attempt(&self.state.scenario, scenario);
        let problem = Rc::new(self.state.problem.revise(scenario.clone())?);
        self.record(scenario, problem, None, control);
        Ok(())
    }

    fn record(&mut self, scenario: Scenario, problem: Rc<Problem>, fault: Option<Error>, control: Option<Control>) {
        if scenario != self.state.scenario {
            let valid = problem.scenario().clone();
            self.history.record(Snapshot { scenario, valid, is_work: true, ..self.history.present.clone() }, control);
            self.show_present(problem, fault, true);
        }
    }

    pub(crate) fn show_tab(&mut self, tab: Tab) {
        let present = &mut self.history.present;
        if present.scenario.tab != tab {
            (present.scenario.tab, present.valid.tab) = (tab, tab);
            self.history.end_gesture();
            self.check_present(true);
            self.arrived_at = Some(self.state.revision);
        }
    }

    pub(crate) fn step_through_history(&mut self, peek: fn(&History) -> Option<&Snapshot>, step: fn(&mut History)) {
        let Some(document) = peek(&self.history).map(|snapshot| snapshot.document.clone()) else { return };
        if document != self.history.present.document {
            self.leave_document();
        }
        self.state.editor.arrow = None;
        self.travel(step);
    }

    /// Moves through the history, and stays on the same tab unless that leads to another step of a course.
    pub(crate) fn travel(&mut self, step: fn(&mut History)) {
        step(&mut self.history);
        let (shown, present) = (&self.state.scenario, &mut self.history.present);
        if present.scenario.progress.step == shown.progress.step {
            (present.scenario.tab, present.valid.tab) = (shown.tab, shown.tab);
        }
        self.check_present(true);
    }

    /// A course that is being written comes along, since its author is looking for the next step's screen.
    pub(crate) fn open(&mut self, opened: Scenario) -> Result<()> {
        let (shown, mut scenario) = (&self.state.scenario, opened.clone());
        let is_writing = shown.progress.exploring && shown.course.as_ref().is_some_and(|course| !course.is_built_in());
        if is_writing && scenario.course.is_none() {
            (scenario.course, scenario.progress) = (shown.course.clone(), shown.progress.clone());
        }
        let problem = Rc::new(self.state.problem.revise(scenario)?);
        let is_work = Target::naming(problem.scenario()).is_none();
        let snapshot = Snapshot::opening(self.new_document(None), problem.scenario(), is_work);
        let opened = Rc::new(opened.with_setup_of(problem.scenario()));
        self.replace(Snapshot { opened, ..snapshot }, problem, true);
        Ok(())
    }

    pub(crate) fn open_course(&mut self) -> Result<()> {
        let mut course = self.state.left_course.as_deref().cloned().unwrap_or_else(|| Course::built_in().opening_at(0));
        course.progress.exploring = false;
        self.open(course)
    }

    /// Its last valid model is not known, so a blank one stands in for that.
    pub(crate) fn open_unfinished(&mut self, scenario: Scenario) {
        let valid = Scenario { title: scenario.title.clone(), tab: Tab::Model, ..worlds::blank_model() };
        let problem = Rc::new(Problem::new(valid.clone()).expect("the blank model is valid"));
        let opening = Snapshot::opening(self.new_document(None), &Scenario { tab: Tab::Model, ..scenario }, true);
        self.replace(Snapshot { valid, ..opening }, problem, true);
    }

    /// Shows what the host or the address gives. The reader's own work stays within reach of Undo, but what they were
    /// only shown does not.
    pub(crate) fn load(&mut self, snapshot: Snapshot, problem: Rc<Problem>) {
        let holds_work = self.history.holds_work();
        self.replace(snapshot, problem, false);
        if !holds_work {
            self.history = History::new(self.history.present.clone());
        }
    }

    /// Puts another document on screen. `problem` is its valid scenario, checked.
    pub(crate) fn replace(&mut self, snapshot: Snapshot, problem: Rc<Problem>, by_reader: bool) {
        self.leave_document();
        if std::mem::take(&mut self.state.is_blank) {
            self.history = History::new(snapshot);
        } else {
            self.history.record(snapshot, None);
        }
        let fault = self.history.present.fault(&problem);
        self.show_present(problem, fault, by_reader);
    }

    /// Saves the present document at once, and forgets where the reader was in it.
    fn leave_document(&mut self) {
        self.awaited = None;
        self.saver.leave(&self.history.present, &self.state, self.now, &mut self.effects);
        if self.history.present.valid.course.is_some() {
            self.state.left_course = Some(Rc::new(self.history.present.valid.clone()));
        }
        self.forget_place();
    }

    fn forget_place(&mut self) {
        let state = &mut self.state;
        (state.selected, state.zoom) = (None, 0);
        state.filter.clear();
        state.editor.reset();
        state.opening += 1;
        self.draws = 0;
    }

    pub(crate) fn new_document(&mut self, restored_from: Option<Ticket>) -> Document {
        self.documents += 1;
        Document { key: WorkKey(format!("{}-{}", self.environment.visit, self.documents)), restored_from }
    }

    pub(crate) fn check_present(&mut self, by_reader: bool) {
        let present = &self.history.present;
        let problem = self.state.problem.revise(present.valid.clone()).expect("it was valid when it was recorded");
        let fault = present.fault(&problem);
        self.show_present(Rc::new(problem), fault, by_reader);
    }

    /// Brings the state into line with the history's present.
    fn show_present(&mut self, problem: Rc<Problem>, fault: Option<Error>, by_reader: bool) {
        if self.history.present.scenario.progress.step != self.state.scenario.progress.step {
            self.forget_place();
        }
        let state = &mut self.state;
        let is_new_model = problem.scenario().world != state.problem.scenario().world;
        if is_new_model {
            let name = state.selected.map(|selected| state.problem.model().name(selected));
            state.selected = name.and_then(|name| problem.model().find_state(name).ok());
        }
        if is_new_model || !self.history.is_in_gesture() {
            (state.featured, state.held_focus) = (problem.clone(), None);
        }
        (state.scenario, state.problem, state.fault) = (self.history.present.scenario.clone(), problem, fault);
        state.opened = self.history.present.opened.clone();
        state.start = Rc::new(starting_setup(&state.scenario, &state.opened));
        (state.alert, state.finder.search) = (None, Search::Idle);
        state.revision += 1;
        self.saver.note_change(state.revision, by_reader, self.now);
        self.show_soon(0.0);
    }
}
