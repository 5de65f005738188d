//! A browser with a clock, a history, storage and workers, all of which a test can hold back.

use flippoint_core::Result;
use flippoint_core::scenario::Scenario;
use flippoint_workbench::jobs::{Engine, WorkerEngine, WorkerId};
use flippoint_workbench::saving::{StorageReply, StorageRequest};
use flippoint_workbench::{Effect, Environment, Event, Location, RequestId, Results, State, Workbench};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

/// What the browser has been asked to do, and has not yet done.
enum Task {
    Storage(StorageRequest),
    Worker(WorkerId, Vec<u8>),
}

/// What outlives a page.
#[derive(Clone, Default)]
pub struct Profile {
    pub storage: Rc<RefCell<BTreeMap<String, Rc<String>>>>,
    pub visits: Rc<Cell<u32>>,
    pub refuses_storage: bool,
    pub is_framed: bool,
    /// The fragment that the page was downloaded with.
    pub own_fragment: String,
}

pub struct Browser {
    pub workbench: Workbench,
    pub profile: Profile,
    engine: Engine,
    pub workers: HashMap<WorkerId, WorkerEngine>,
    tasks: VecDeque<Task>,
    pub entries: Vec<Location>,
    pub entry: usize,
    pub now: f64,
    wake_at: Option<f64>,
    /// When the address was written.
    pub writes: Vec<f64>,
    pub replies: Vec<(RequestId, Result<Rc<String>>)>,
    pub models: Vec<Result<Scenario>>,
    pub announced: Vec<Rc<String>>,
    pub rescue: Vec<Rc<String>>,
}

impl Profile {
    pub fn open(&self, fragment: &str) -> Browser {
        let mut browser = self.visit(vec![Location { fragment: fragment.into(), ticket: None }], 0, 1e12);
        browser.settle();
        browser
    }

    fn visit(&self, entries: Vec<Location>, entry: usize, now: f64) -> Browser {
        let visit = self.visits.replace(self.visits.get() + 1).to_string();
        let environment =
            Environment { visit, is_framed: self.is_framed, cores: 2, own_fragment: self.own_fragment.clone() };
        let mut browser = Browser {
            workbench: Workbench::new(environment),
            profile: self.clone(),
            engine: Engine::default(),
            workers: HashMap::new(),
            tasks: VecDeque::new(),
            entries,
            entry,
            now,
            wake_at: None,
            writes: Vec::new(),
            replies: Vec::new(),
            models: Vec::new(),
            announced: Vec::new(),
            rescue: Vec::new(),
        };
        browser.send(Event::Navigated(browser.entries[entry].clone()));
        if self.refuses_storage {
            browser.send(Event::Storage(StorageReply::Unavailable));
        }
        browser
    }

    /// Every piece of work that a new tab would offer under Open.
    pub fn recent_work(&self) -> Vec<Scenario> {
        let mut tab = self.open("");
        tab.act(Event::ListSaved);
        let keys: Vec<_> = tab.state().recent.iter().map(|work| work.key.clone()).collect();
        let reopen = |key| {
            tab.act(Event::OpenSaved(key));
            tab.state().scenario.clone()
        };
        keys.into_iter().map(reopen).collect()
    }

    fn answer(&self, request: StorageRequest) -> Option<StorageReply> {
        let mut storage = self.storage.borrow_mut();
        match request {
            StorageRequest::Store { key, revision, entries } => {
                storage.extend(entries.into_iter().filter(|_| !self.refuses_storage));
                Some(StorageReply::Stored { key, revision, is_kept: !self.refuses_storage })
            }
            StorageRequest::Load { key, parts } => {
                let values = parts.iter().filter_map(|part| Some(storage.get(part)?.to_string())).collect();
                Some(StorageReply::Loaded { key, values })
            }
            StorageRequest::List { prefix } => {
                let found = storage.iter().filter(|(key, _)| key.starts_with(prefix));
                Some(StorageReply::Listed(found.map(|(_, value)| value.to_string()).collect()))
            }
            StorageRequest::Delete { parts } => {
                storage.retain(|key, _| !parts.contains(key));
                None
            }
        }
    }
}

/// A clock that moves a little each time that it is read, so that every slice comes to an end.
fn ticking() -> impl Fn() -> f64 {
    let time = Cell::new(0.0);
    move || time.replace(time.get() + 0.02)
}

impl Browser {
    pub fn open(fragment: &str) -> Self {
        Profile::default().open(fragment)
    }

    pub fn state(&self) -> Rc<State> {
        self.workbench.state().clone()
    }

    pub fn scenario(&self) -> Scenario {
        self.state().scenario.clone()
    }

    pub fn fragment(&self) -> &str {
        &self.entries[self.entry].fragment
    }

    /// The noisy return, which must be for the present scenario.
    pub fn noisy_return(&self) -> f64 {
        let Results::Revealed(screen) = self.state().results() else { panic!("there is no verdict") };
        assert!(screen.status.current);
        screen.step.noisy.start.value
    }

    /// Sends an event, and lets no time pass.
    pub fn send(&mut self, event: Event) {
        self.try_send(event).ok();
    }

    /// Sends an event, and waits until nothing more happens.
    pub fn act(&mut self, event: Event) {
        self.try_send(event).unwrap();
        self.settle();
    }

    pub fn try_send(&mut self, event: Event) -> Result<()> {
        let outcome = self.workbench.update(event, self.now);
        let mut effects = VecDeque::from(outcome.effects);
        while let Some(effect) = effects.pop_front() {
            match effect {
                Effect::RunOnPage(slice) => {
                    let reply = self.engine.run(slice, &ticking());
                    effects.extend(self.workbench.update(Event::RanOnPage(reply), self.now).effects);
                }
                Effect::ReplaceLocation(location) => {
                    self.entries[self.entry] = location;
                    self.writes.push(self.now);
                }
                Effect::PushLocation(location) => {
                    self.entry += 1;
                    self.entries.truncate(self.entry);
                    self.entries.push(location);
                    self.writes.push(self.now);
                }
                Effect::Storage(request) => self.tasks.push_back(Task::Storage(request)),
                Effect::SendToWorker(worker, request) => {
                    self.workers.entry(worker).or_default();
                    self.tasks.push_back(Task::Worker(worker, request));
                }
                Effect::StopWorker(worker) => drop(self.workers.remove(&worker)),
                Effect::WakeAfter(milliseconds) => self.wake_at = Some(self.now + milliseconds),
                Effect::AnnounceChange(json) => self.announced.push(json),
                Effect::KeepForRescue(layers) => self.rescue = layers,
                Effect::Reply(request, report) => self.replies.push((request, report)),
                Effect::FileRead(_, model) => self.models.push(model.map(|model| model.scenario)),
            }
        }
        outcome.refusal.map_or(Ok(()), Err)
    }

    /// Does the oldest thing that is waiting, or else sleeps until the next timer. Returns false if nothing is left.
    pub fn step(&mut self) -> bool {
        self.now += 1.0;
        match self.tasks.pop_front() {
            Some(Task::Storage(request)) => {
                if let Some(reply) = self.profile.answer(request) {
                    self.send(Event::Storage(reply));
                }
            }
            Some(Task::Worker(id, request)) => {
                if let Some(reply) = self.workers.get_mut(&id).map(|worker| worker.answer(&request, &ticking())) {
                    self.send(Event::WorkerReplied(id, reply));
                }
            }
            None => match self.wake_at {
                Some(wake_at) => self.sleep(wake_at - self.now),
                None => return false,
            },
        }
        true
    }

    /// Lets time pass, in which the timer fires but storage and workers do nothing.
    pub fn sleep(&mut self, milliseconds: f64) {
        self.now += milliseconds.max(0.0);
        if self.wake_at.take_if(|wake_at| *wake_at <= self.now).is_some() {
            self.send(Event::Wake);
        }
    }

    pub fn settle(&mut self) {
        assert!((0..20_000).any(|_| !self.step()), "the page never comes to rest");
    }

    /// Returns false if the page asks first, in which case the reader stays. What was not yet stored is lost.
    pub fn reload(&mut self) -> bool {
        let reloaded = self.entries[self.entry].fragment.clone();
        self.send(Event::Leaving);
        if self.workbench.has_work_at_risk() {
            return false;
        }
        // As in Chromium, a frame's address that changes this late is lost, and takes the entry's ticket with it.
        if self.profile.is_framed && self.entries[self.entry].fragment != reloaded {
            self.entries[self.entry] = Location { fragment: reloaded, ticket: None };
        }
        *self = self.profile.visit(self.entries.clone(), self.entry, self.now);
        self.settle();
        true
    }

    /// Reloads whether or not the page asks. The storage ends the writes that it has begun, and the workers do nothing.
    pub fn reload_anyway(&mut self) {
        self.send(Event::Leaving);
        for task in std::mem::take(&mut self.tasks) {
            if let Task::Storage(request) = task {
                self.profile.answer(request);
            }
        }
        *self = self.profile.visit(self.entries.clone(), self.entry, self.now);
        self.settle();
    }

    /// Goes Back or Forward by `entries`. Returns false if there is no such entry.
    pub fn go(&mut self, entries: isize) -> bool {
        let Some(entry) = self.entry.checked_add_signed(entries).filter(|&entry| entry < self.entries.len()) else {
            return false;
        };
        self.entry = entry;
        self.send(Event::Navigated(self.entries[entry].clone()));
        self.settle();
        true
    }
}
