//! The one place where events change the state.

use crate::answers::WatcherId;
use crate::event::{Effect, Environment, Event, Outcome};
use crate::finder::{Finder, Search};
use crate::history::{Document, History, Snapshot};
use crate::jobs::{Scheduler, Update};
use crate::lessons::LESSONS;
use crate::navigation::Awaited;
use crate::queries::{self, AnyQuery};
use crate::reports::Reports;
use crate::requests::Requests;
use crate::saving::{Saver, WorkKey};
use crate::state::State;
use flippoint_core::analysis::Witness;
use flippoint_core::{Error, Result};
use indexmap::IndexMap;
use std::rc::Rc;

/// News of a job that has not finished is shown no more often than this.
const MS_BETWEEN_PROGRESS: f64 = 100.0;

pub struct Workbench {
    pub(crate) environment: Environment,
    pub(crate) state: State,
    /// The state as it was last given out.
    shown: Rc<State>,
    /// When the state is next to be given out, if it has changed.
    show_at: Option<f64>,
    pub(crate) history: History,
    pub(crate) saver: Saver,
    pub(crate) scheduler: Scheduler,
    /// The saved work that is being fetched, to be opened.
    pub(crate) awaited: Option<Awaited>,
    pub(crate) requests: Requests,
    pub(crate) reports: Reports,
    watchers: IndexMap<WatcherId, Rc<dyn AnyQuery>>,
    pub(crate) documents: u32,
    /// Counts the random errors and draws in this document.
    pub(crate) draws: u32,
    /// The revision at which the reader went to the present tab, until it has been set up for them.
    pub(crate) arrived_at: Option<u32>,
    wake_at: Option<f64>,
    pub(crate) now: f64,
    pub(crate) effects: Vec<Effect>,
}

impl Workbench {
    /// A blank page, which waits for [`Event::Navigated`].
    pub fn new(environment: Environment) -> Self {
        let state = State::blank();
        let document = Document { key: WorkKey(format!("{}-0", environment.visit)), restored_from: None };
        Self {
            history: History::new(Snapshot::opening(document, &state.scenario, false)),
            saver: Saver::new(environment.is_framed),
            scheduler: Scheduler::new(environment.cores),
            shown: Rc::new(state.clone()),
            show_at: None,
            state,
            environment,
            awaited: None,
            requests: Requests::default(),
            reports: Reports::default(),
            watchers: IndexMap::new(),
            documents: 0,
            draws: 0,
            arrived_at: None,
            wake_at: None,
            now: 0.0,
            effects: Vec::new(),
        }
    }

    pub fn state(&self) -> &Rc<State> {
        &self.shown
    }

    /// Whether closing the page now would lose anything that the reader made.
    pub fn has_work_at_risk(&self) -> bool {
        self.saver.has_work_at_risk(&self.history.present)
    }

    /// About how much memory Undo holds.
    pub fn undo_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Handles `event`, which happened at `now`, in milliseconds since 1970.
    pub fn update(&mut self, event: Event, now: f64) -> Outcome {
        self.now = now;
        // The page's own slices, and the watchers of one drawing, belong to the turn that they are part of.
        if !matches!(event, Event::RanOnPage(_) | Event::Watch(..) | Event::Unwatch(_)) {
            self.scheduler.begin_turn();
        }
        let refusal = self.handle(event).err();
        self.follow_up();
        Outcome { effects: std::mem::take(&mut self.effects), refusal }
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Watch(watcher, query) => drop(self.watchers.insert(watcher, query)),
            Event::Unwatch(watcher) => drop(self.watchers.shift_remove(&watcher)),
            Event::Report(request, parts) => {
                let contents = queries::Contents { parts, omit: Vec::new() };
                self.reports.start(request, contents, &self.state.problem, &mut self.scheduler);
            }
            Event::Abandon(request) => self.reports.abandon(request, &mut self.scheduler),
            Event::Host(request, message) => self.take_message(request, message),
            Event::ReadFile(request, file) => self.read_file(request, file),
            Event::Navigated(location) => self.navigate(location),
            Event::Storage(reply) => self.storage_replied(reply),
            Event::Leaving => {
                self.saver.prepare_to_close(&self.history.present, &self.state, self.now, &mut self.effects)
            }
            Event::Hidden => self.saver.flush(&self.history.present, &self.state, self.now, &mut self.effects),
            Event::Wake => self.wake_at = None,
            Event::RanOnPage(reply) => {
                let update = self.scheduler.page_replied(reply);
                self.receive(update);
            }
            Event::WorkerReplied(worker, bytes) => {
                let update = self.scheduler.worker_replied(worker, &bytes);
                self.receive(update);
            }
            Event::WorkerFailed => self.scheduler.do_without_workers(&mut self.effects),
            Event::EndGesture | Event::CancelGesture if !self.history.is_in_gesture() => {}
            from_reader => {
                self.show_soon(0.0);
                return self.handle_reader(from_reader);
            }
        }
        Ok(())
    }

    fn handle_reader(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Edit(edit) => {
                self.state.alert = None;
                return self.edit(&edit, None).map_err(|error| self.alerted(error));
            }
            Event::Editor(event) => return self.handle_editor(event).map_err(|error| self.alerted(error)),
            Event::Adjust(edit) => {
                self.state.held_focus = Some(self.state.focus_held_through(&edit));
                return self.edit(&edit, Some(edit.control()));
            }
            Event::EndGesture => self.history.end_gesture(),
            Event::CancelGesture => self.travel(History::cancel_gesture),
            Event::Open(scenario) => return self.open(*scenario),
            Event::OpenUnfinished(scenario) => self.open_unfinished(*scenario),
            Event::OpenLesson(place) => return self.open(LESSONS[place].scenario.clone()),
            Event::OpenCourse => return self.open_course(),
            Event::OpenSaved(key) => self.fetch(Awaited::Chosen(key)),
            Event::Undo => self.step_through_history(History::previous, History::undo),
            Event::Redo => self.step_through_history(History::next, History::redo),
            Event::ShowTab(tab) => self.show_tab(tab),
            Event::Select(state) => self.state.selected = state,
            Event::Filter(text) => (self.state.filter, self.state.selected) = (text, None),
            Event::Zoom(change) => self.state.zoom = (self.state.zoom + change).clamp(-30, 30),
            Event::Find(goal) => self.state.finder = Finder::aimed_at(goal),
            Event::FindWorst => self.state.finder = Finder::aimed_at_the_worst(),
            Event::Alert(message) => self.state.alert = message,
            Event::ListSaved => self.saver.list(&mut self.effects),
            Event::ForgetSaved(key) => {
                if let Some(work) = self.state.recent.iter().find(|work| work.key == key) {
                    self.saver.forget(work, &self.history.present, &mut self.effects);
                }
            }
            _ => unreachable!("the other events are not the reader's"),
        }
        Ok(())
    }

    fn alerted(&mut self, refusal: Error) -> Error {
        self.state.alert = Some(refusal.message.clone());
        refusal
    }

    /// Starts whatever the new state calls for.
    fn follow_up(&mut self) {
        self.apply_witness();
        self.suit_tab();
        if !self.state.is_blank {
            let mut watched: IndexMap<&str, Rc<dyn AnyQuery>> = IndexMap::new();
            let step: Rc<dyn AnyQuery> = Rc::new(queries::Step);
            let is_searching = self.state.finder.search == Search::Running;
            let witness = is_searching.then(|| Rc::new(queries::Witness(self.state.finder.goal)) as Rc<dyn AnyQuery>);
            let queries = [step].into_iter().chain(witness).chain(self.watchers.values().cloned());
            watched.extend(queries.map(|query| (query.name(), query)));
            self.state.answers.keep_up(watched.values(), &self.state.problem, &mut self.scheduler);
        }
        let save_at = self.saver.advance(&self.history, &self.state, self.now, &mut self.scheduler, &mut self.effects);
        let work_at = self.scheduler.advance(self.now, &mut self.effects);
        if self.state.is_unsaved != self.saver.is_unsaved() {
            self.state.is_unsaved = self.saver.is_unsaved();
            self.show_soon(0.0);
        }
        if self.show_at.take_if(|show_at| *show_at <= self.now).is_some() {
            self.state.is_in_gesture = self.history.is_in_gesture();
            (self.state.can_undo, self.state.can_redo) =
                (self.history.previous().is_some(), self.history.next().is_some());
            self.shown = Rc::new(self.state.clone());
        }
        let next = [save_at, work_at, self.show_at].into_iter().flatten().reduce(f64::min);
        if let Some(next) = next.filter(|&next| self.wake_at.is_none_or(|planned| next < planned)) {
            self.wake_at = Some(next);
            self.effects.push(Effect::WakeAfter(next - self.now));
        }
    }

    /// Has the state given out within this many `milliseconds`.
    pub(crate) fn show_soon(&mut self, milliseconds: f64) {
        self.show_at = Some(self.show_at.unwrap_or(f64::INFINITY).min(self.now + milliseconds));
    }

    fn receive(&mut self, update: Option<Update>) {
        let Some(update) = update else { return };
        if self.requests.awaits(update.job) {
            return self.receive_reading(update);
        }
        if self.state.answers.receive(&update) {
            self.show_soon(if update.progress.is_some() { MS_BETWEEN_PROGRESS } else { 0.0 });
        }
        self.saver.receive(&update, &mut self.effects);
        self.reports.receive(&update, &mut self.scheduler, &mut self.effects);
    }

    /// Puts the error that the finder has found on the sliders.
    fn apply_witness(&mut self) {
        if self.state.finder.search != Search::Running {
            return;
        }
        let answer = self.state.answer(&queries::Witness(self.state.finder.goal));
        let (Some(witness), Some(sliders)) = (answer.finished(), self.state.sliders()) else { return };
        if let Witness::Found { errors, .. } = &**witness {
            let scenario = sliders.with_errors(errors);
            self.state.alert = self.change_to(scenario, None).err().map(|error| error.message);
            self.state.zoom = 0;
        }
        self.state.finder.receive(witness.clone());
        self.show_soon(0.0);
    }
}
