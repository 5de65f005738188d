//! Brings the address, the storage and the host up to date with the scenario.

use super::pace::Pace;
use super::record::{Base, Record, Restored, SavedWork, StorageRequest, Ticket, WorkKey};
use crate::address::{Address, LONGEST_ADDRESS, Target};
use crate::event::{Effect, Location};
use crate::history::{self, History, Snapshot};
use crate::jobs::{JobId, Scheduler, Update, is_small};
use crate::navigation::Place;
use crate::queries::{self, baseline_of};
use crate::shared::Shared;
use crate::state::State;
use flippoint_core::format::encode_link;
use flippoint_core::scenario::Scenario;
use std::collections::HashMap;
use std::rc::Rc;

/// No scenario of this size has been seen to fit in an address, and finding that out would take seconds.
const HOPELESS_BYTES: usize = 8 << 20;

/// How far the link for the present revision has got.
#[derive(Clone, PartialEq)]
enum Link {
    NotBegun,
    Encoding(JobId),
    Ready(Target),
    TooLong,
}

/// How far the storing of the present revision has got.
#[derive(Clone, Copy, PartialEq)]
enum Stored {
    NotBegun,
    Sent,
    Yes,
    Refused,
}

/// The present entry of the browser's history.
struct Entry {
    location: Location,
    /// The document that it is about. `None` if it is free for any.
    document: Option<WorkKey>,
    /// Whether it leads to anything that a lesson would not bring back.
    is_worth_keeping: bool,
    /// Where in a course it is. Each place gets an entry, so that Back goes to the last.
    place: Option<Place>,
}

/// Work that is off the screen, and that neither the storage nor an address is known to have.
struct Unstored {
    snapshot: Snapshot,
    revision: u32,
}

/// The job that writes the scenario out. That gives the storage its base, where that would hold up the page.
struct Writing {
    job: JobId,
    key: WorkKey,
    /// The part of the scenario that a worker may be solving for. While any job wants that, the worker is not stopped.
    baseline: Scenario,
    is_for_host: bool,
}

pub(crate) struct Saver {
    is_framed: bool,
    has_storage: bool,
    pace: Pace,
    revision: u32,
    by_reader: bool,
    link: Link,
    stored: Stored,
    is_in_address: bool,
    is_unsaved: bool,
    /// `None` from when the reader goes to another entry until that is opened.
    entry: Option<Entry>,
    base: Option<Base>,
    unstored: Vec<Unstored>,
    /// For work that was restored and changed in this visit, its new key.
    successors: HashMap<WorkKey, WorkKey>,
    writing: Option<Writing>,
    /// Jobs that are no longer needed.
    outdated: Vec<JobId>,
    has_tidied: bool,
}

impl Saver {
    pub fn new(is_framed: bool) -> Self {
        Self {
            is_framed,
            has_storage: true,
            pace: Pace::default(),
            revision: 0,
            by_reader: false,
            link: Link::Ready(Target::Default),
            stored: Stored::Yes,
            is_in_address: true,
            is_unsaved: false,
            entry: None,
            base: None,
            unstored: Vec::new(),
            successors: HashMap::new(),
            writing: None,
            outdated: Vec::new(),
            has_tidied: false,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn has_work_at_risk(&self, present: &Snapshot) -> bool {
        !self.unstored.is_empty() || present.is_work && !self.is_safe(present)
    }

    fn is_safe(&self, present: &Snapshot) -> bool {
        self.stored == Stored::Yes || self.is_in_address && self.link_is_enough(present)
    }

    fn link_is_enough(&self, present: &Snapshot) -> bool {
        matches!(self.link, Link::Ready(_)) && !present.is_half_finished()
    }

    pub fn note_change(&mut self, revision: u32, by_reader: bool, now: f64) {
        self.restart();
        (self.revision, self.by_reader, self.pace.changed_at) = (revision, by_reader, now);
    }

    fn restart(&mut self) {
        self.set_link(Link::NotBegun);
        (self.stored, self.is_in_address) = (Stored::NotBegun, false);
    }

    fn set_link(&mut self, link: Link) {
        if let Link::Encoding(job) = std::mem::replace(&mut self.link, link) {
            self.outdated.push(job);
        }
    }

    /// The document on screen has just been opened from `location`, so it needs saving only if it is work that
    /// the storage lacks.
    pub fn adopt_entry(&mut self, location: Location, present: &Snapshot, is_from_storage: bool) {
        let target = Address::read(&location.fragment).target;
        let is_worth_keeping = present.is_work || matches!(target, Target::Link(_) | Target::Saved(_));
        let (document, place) = (Some(present.document.key.clone()), Place::of(&present.scenario));
        self.entry = Some(Entry { location, document, is_worth_keeping, place });
        let was_only_in_memory =
            present.document.restored_from.as_ref().is_some_and(|from| self.forget_unstored(&from.key));
        if !present.is_work || is_from_storage && !was_only_in_memory {
            self.link = if matches!(target, Target::Saved(_)) { Link::TooLong } else { Link::Ready(target) };
            (self.stored, self.is_in_address) = (Stored::Yes, true);
        }
    }

    /// The present entry could not be opened, so it is to be given the document that is still on screen.
    pub fn take_over_entry(&mut self) {
        self.entry =
            Some(Entry { location: Location::default(), document: None, is_worth_keeping: false, place: None });
        self.restart();
    }

    /// The reader has gone to another entry, so the last one can no longer be written.
    pub fn lose_entry(&mut self, present: &Snapshot, state: &State, now: f64, effects: &mut Vec<Effect>) {
        self.entry = None;
        self.leave(present, state, now, effects);
    }

    /// Saves a document that is about to go off the screen.
    pub fn leave(&mut self, present: &Snapshot, state: &State, now: f64, effects: &mut Vec<Effect>) {
        self.flush(present, state, now, effects);
        if present.is_work && !self.is_safe(present) {
            self.forget_unstored(&present.document.key);
            self.unstored.push(Unstored { snapshot: present.clone(), revision: self.revision });
        }
        self.is_unsaved = false;
    }

    /// A page stores its work, and asks the reader to wait for that. A frame has mostly no storage, and should not hold up
    /// its host, so it writes its address. So does large work, whose address is otherwise seconds behind.
    pub fn prepare_to_close(&mut self, present: &Snapshot, state: &State, now: f64, effects: &mut Vec<Effect>) {
        if self.is_framed || self.link == Link::TooLong || !is_quick_to_link(&present.valid) {
            self.flush(present, state, now, effects);
        } else if present.is_work && !state.is_blank && self.stored == Stored::NotBegun {
            self.store(present, now, effects);
        }
    }

    /// Saves at once, whatever that costs.
    pub fn flush(&mut self, present: &Snapshot, state: &State, now: f64, effects: &mut Vec<Effect>) {
        if state.is_blank || !present.is_work {
            return;
        }
        if !self.is_in_address && self.entry.is_some() && matches!(self.link, Link::NotBegun | Link::Encoding(_)) {
            self.set_link(if is_quick_to_link(&present.valid) {
                link_to(&present.valid, &encode_link(&present.valid))
            } else {
                Link::TooLong
            });
            self.pace.pay(now);
        }
        if self.stored == Stored::NotBegun && !(self.is_framed && self.link_is_enough(present)) {
            self.store(present, now, effects);
        }
        self.write_address(present, state, true, effects);
    }

    /// Does whatever is due. Returns when more will be.
    pub fn advance(
        &mut self,
        history: &History,
        state: &State,
        now: f64,
        scheduler: &mut Scheduler,
        effects: &mut Vec<Effect>,
    ) -> Option<f64> {
        let present = &history.present;
        let is_outdated =
            |writing: &mut Writing| !writing.is_for_host && writing.baseline != baseline_of(&present.valid);
        self.outdated.extend(self.writing.take_if(is_outdated).map(|writing| writing.job));
        self.outdated.drain(..).for_each(|job| scheduler.cancel(job));
        if state.is_blank {
            return None;
        }
        if self.link == Link::NotBegun {
            self.tag_entry(present, effects);
            let due = self.pace.due(is_small(&state.problem), history.is_in_gesture());
            if due > now {
                return Some(due);
            }
            self.pace.pay(now);
            self.begin_link(state, scheduler);
        }
        if self.is_framed && state.fault.is_none() && std::mem::take(&mut self.by_reader) {
            self.begin_writing(present, state, true, scheduler);
        }
        if self.stored == Stored::NotBegun && self.needs_storing(present) {
            if is_small(&state.problem) || self.has_base(&present.document.key, &present.valid) {
                self.store(present, now, effects);
            } else if self.writing.is_none() {
                self.begin_writing(present, state, false, scheduler);
            }
        }
        self.write_address(present, state, false, effects);
        if !matches!(self.link, Link::Encoding(_)) && self.stored != Stored::Sent {
            let is_refused = self.stored == Stored::Refused || !self.has_storage;
            self.is_unsaved = is_refused && self.stored != Stored::Yes && !self.link_is_enough(present);
        }
        None
    }

    fn begin_link(&mut self, state: &State, scheduler: &mut Scheduler) {
        let scenario = state.problem.scenario();
        self.link = match Target::naming(scenario) {
            Some(target) => Link::Ready(target),
            None if history::bytes(scenario) > HOPELESS_BYTES => Link::TooLong,
            None => Link::Encoding(scheduler.start(Rc::new(queries::Link(Shared::Everything)), &state.problem)),
        };
    }

    fn begin_writing(&mut self, present: &Snapshot, state: &State, is_for_host: bool, scheduler: &mut Scheduler) {
        let job = scheduler.start(Rc::new(queries::Json), &state.problem);
        let (key, baseline) = (present.document.key.clone(), baseline_of(&present.valid));
        let earlier = self.writing.replace(Writing { job, key, baseline, is_for_host });
        self.outdated.extend(earlier.map(|earlier| earlier.job));
    }

    fn has_base(&self, key: &WorkKey, valid: &Scenario) -> bool {
        self.base.as_ref().is_some_and(|base| base.serves(key, valid))
    }

    /// A figure in somebody's notes leaves the storage alone for as long as its address will do.
    fn needs_storing(&self, present: &Snapshot) -> bool {
        if self.is_framed {
            present.is_work && (self.link == Link::TooLong || present.is_half_finished())
        } else {
            present.is_work || self.link == Link::TooLong || present.document.restored_from.is_some()
        }
    }

    fn store(&mut self, present: &Snapshot, now: f64, effects: &mut Vec<Effect>) {
        let (document, revision) = (&present.document, self.revision);
        let Record { entries, layers } = Record::new(present, revision, now, &mut self.base);
        effects.push(Effect::KeepForRescue(layers));
        effects.push(Effect::Storage(StorageRequest::Store { key: document.key.clone(), revision, entries }));
        self.successors.extend(document.restored_from.clone().map(|from| (from.key, document.key.clone())));
        self.stored = Stored::Sent;
    }

    /// Gives the entry its ticket at the first change. The reader may go Back before the link is ready, and an entry
    /// that has been left cannot be written.
    fn tag_entry(&mut self, present: &Snapshot, effects: &mut Vec<Effect>) {
        let key = &present.document.key;
        let Some(entry) = self.entry.as_mut().filter(|entry| entry.document.as_ref() == Some(key)) else { return };
        if present.is_work && entry.location.ticket.is_none() {
            entry.location.ticket = Some(Ticket { key: key.clone(), revision: 0 }.write());
            entry.is_worth_keeping = true;
            effects.push(Effect::ReplaceLocation(entry.location.clone()));
        }
    }

    /// Unless it `cannot_wait`, an address that leads to the storage waits until the work is there.
    fn write_address(&mut self, present: &Snapshot, state: &State, cannot_wait: bool, effects: &mut Vec<Effect>) {
        let key = &present.document.key;
        let Some(entry) = self.entry.as_mut().filter(|_| !self.is_in_address) else { return };
        let is_own = entry.document.as_ref() == Some(key);
        let target = match (&self.link, self.stored) {
            (Link::NotBegun | Link::Encoding(_), _) => return,
            (Link::Ready(target), _) => target.clone(),
            (Link::TooLong, Stored::NotBegun) if self.writing.is_some() => return,
            (Link::TooLong, Stored::Sent) if !cannot_wait => return,
            (Link::TooLong, Stored::Sent | Stored::Yes) => Target::Saved(key.clone()),
            // An earlier state of this work is better than none.
            (Link::TooLong, _) if is_own => return,
            (Link::TooLong, _) => Target::Default,
        };
        let has_ticket = self.stored != Stored::NotBegun || present.is_work;
        let ticket = has_ticket.then(|| Ticket { key: key.clone(), revision: self.revision }.write());
        let is_worth_keeping = present.is_work || matches!(target, Target::Link(_) | Target::Saved(_));
        let location = Location { fragment: Address { target, view: state.view.clone() }.fragment(), ticket };
        // Work that is replaced stays one Back away. A frame leaves its host's history alone.
        let place = Place::of(&present.scenario);
        let has_moved_on = if is_own {
            place.is_some() && entry.place.is_some() && place != entry.place
        } else {
            entry.is_worth_keeping
        };
        effects.push(if has_moved_on && !self.is_framed {
            Effect::PushLocation(location.clone())
        } else {
            Effect::ReplaceLocation(location.clone())
        });
        *entry = Entry { location, document: Some(key.clone()), is_worth_keeping, place };
        self.is_in_address = true;
    }

    pub fn receive(&mut self, update: &Update, effects: &mut Vec<Effect>) {
        let (Some(output), None) = (update.output.clone(), update.progress) else { return };
        if self.link == Link::Encoding(update.job) {
            self.link = link_to(update.problem.scenario(), &output.of::<queries::Link>());
        } else if let Some(Writing { key, is_for_host, .. }) = self.writing.take_if(|writing| writing.job == update.job)
        {
            let (scenario, json) = (update.problem.scenario(), output.of::<queries::Json>());
            if self.stored == Stored::NotBegun && !self.has_base(&key, scenario) {
                self.base = Some(Base::new(key, scenario, json.clone()));
            }
            if is_for_host {
                effects.push(Effect::AnnounceChange(json));
            }
        }
    }

    pub fn stored(&mut self, key: &WorkKey, revision: u32, is_kept: bool, effects: &mut Vec<Effect>) {
        if revision == self.revision && self.stored == Stored::Sent {
            self.stored = if is_kept { Stored::Yes } else { Stored::Refused };
        }
        if !is_kept {
            // The base may be what was refused, so the next record brings it again.
            if let Some(base) = &mut self.base {
                base.is_stored = false;
            }
            return;
        }
        self.unstored.retain(|work| work.snapshot.document.key != *key || work.revision > revision);
        if !std::mem::replace(&mut self.has_tidied, true) {
            self.list(effects);
        }
    }

    pub fn do_without_storage(&mut self) {
        self.has_storage = false;
    }

    /// The key under which the work that was saved as `key` goes on.
    pub fn latest_key(&self, mut key: WorkKey) -> WorkKey {
        while let Some(successor) = self.successors.get(&key) {
            key = successor.clone();
        }
        key
    }

    /// The work with this `key`, if only the page's memory has it.
    pub fn unstored(&self, key: &WorkKey) -> Option<Restored> {
        let work = self.unstored.iter().find(|work| work.snapshot.document.key == *key)?;
        let Snapshot { scenario, valid, opened, is_work, .. } = work.snapshot.clone();
        Some(Restored { revision: work.revision, is_work, scenario, valid, opened: Rc::unwrap_or_clone(opened) })
    }

    fn forget_unstored(&mut self, key: &WorkKey) -> bool {
        self.unstored.extract_if(.., |work| work.snapshot.document.key == *key).count() > 0
    }

    pub fn list(&self, effects: &mut Vec<Effect>) {
        effects.push(Effect::Storage(StorageRequest::list()));
    }

    pub fn forget(&mut self, work: &SavedWork, present: &Snapshot, effects: &mut Vec<Effect>) {
        let key = &work.key;
        effects.push(Effect::Storage(StorageRequest::delete(work.earlier.iter().chain([key]))));
        self.list(effects);
        if *key == present.document.key || Some(key) == present.document.restored_from.as_ref().map(|from| &from.key) {
            // It is on screen, so it is saved again at its next change.
            (self.base, self.stored) = (None, Stored::Refused);
        }
    }
}

fn is_quick_to_link(scenario: &Scenario) -> bool {
    history::bytes(scenario) < HOPELESS_BYTES / 4
}

/// What to put in the address for `scenario`, whose link is `fragment`.
fn link_to(scenario: &Scenario, fragment: &str) -> Link {
    match Target::naming(scenario) {
        Some(target) => Link::Ready(target),
        None if fragment.len() > LONGEST_ADDRESS => Link::TooLong,
        None => Link::Ready(Target::Link(fragment.trim_start_matches('#').into())),
    }
}
