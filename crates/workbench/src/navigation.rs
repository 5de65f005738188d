//! Opens what an entry of the browser's history, or the list of recent work, leads to.

use crate::address::{Address, Target};
use crate::event::{Effect, Location};
use crate::history::Snapshot;
use crate::lessons::LESSONS;
use crate::saving::{Restored, StorageReply, StorageRequest, Ticket, WorkKey, recent_work};
use crate::workbench::Workbench;
use flippoint_core::scenario::{Name, Scenario};
use flippoint_core::{Problem, Result};
use std::rc::Rc;

/// Why saved work is being fetched.
pub(crate) enum Awaited {
    /// The reader chose it from the list.
    Chosen(WorkKey),
    /// An entry of the history leads to it.
    Entry { location: Location, ticket: Ticket },
}

/// Where a reader is in a course.
#[derive(PartialEq)]
pub(crate) struct Place {
    step: Name,
    exploring: bool,
}

impl Place {
    pub fn of(scenario: &Scenario) -> Option<Self> {
        Some(Self { step: scenario.step()?.id.clone(), exploring: scenario.progress.exploring })
    }
}

/// Saved work is the latest there is, but an entry of the history may be at an earlier place in its course.
/// Returns whether it was.
fn turn_to_place_of(target: &Target, work: &mut Restored) -> bool {
    let Some(course) = work.scenario.course.as_ref().filter(|_| work.scenario == work.valid) else { return false };
    let place = target.scenario().ok().and_then(|linked| Place::of(&linked));
    let Some(place) = place.filter(|place| Some(place) != Place::of(&work.scenario).as_ref()) else { return false };
    let Some(number) = course.find(&place.step) else { return false };
    work.scenario = work.scenario.at_step(number);
    work.scenario.progress.exploring = place.exploring;
    work.valid = work.scenario.clone();
    true
}

impl Awaited {
    fn key(&self) -> &WorkKey {
        match self {
            Self::Chosen(key) | Self::Entry { ticket: Ticket { key, .. }, .. } => key,
        }
    }
}

impl Workbench {
    pub(crate) fn navigate(&mut self, location: Location) {
        self.awaited = None;
        self.history.end_gesture();
        self.saver.lose_entry(&self.history.present, &self.state, self.now, &mut self.effects);
        let ticket = match Address::read(&location.fragment).target {
            Target::Saved(key) => Some(Ticket { key, revision: 0 }),
            _ => location.ticket.as_deref().and_then(Ticket::read),
        };
        match ticket {
            Some(ticket) => {
                let key = self.saver.latest_key(ticket.key.clone());
                let entry =
                    if key == ticket.key { Awaited::Entry { location, ticket } } else { self.lead_to(key, &location) };
                self.fetch(entry);
            }
            None => self.arrive(location, None, None),
        }
    }

    /// Points the present entry at the `key` under which its work has gone on. After a reload nothing else would tell.
    fn lead_to(&mut self, key: WorkKey, location: &Location) -> Awaited {
        let fragment = match Address::read(&location.fragment) {
            Address { target: Target::Saved(_), view } => {
                Address { target: Target::Saved(key.clone()), view }.fragment()
            }
            _ => location.fragment.clone(),
        };
        // Each visit counts its own revisions, and a successor has all that its predecessor had.
        let ticket = Ticket { key, revision: 0 };
        let location = Location { fragment, ticket: Some(ticket.write()) };
        self.effects.push(Effect::ReplaceLocation(location.clone()));
        Awaited::Entry { location, ticket }
    }

    pub(crate) fn fetch(&mut self, awaited: Awaited) {
        match self.saver.unstored(awaited.key()) {
            Some(restored) => self.restore(awaited, Some(restored)),
            None => {
                self.effects.push(Effect::Storage(StorageRequest::load(awaited.key())));
                self.awaited = Some(awaited);
            }
        }
    }

    pub(crate) fn storage_replied(&mut self, reply: StorageReply) {
        match reply {
            StorageReply::Loaded { key, values } => {
                if let Some(awaited) = self.awaited.take_if(|awaited| *awaited.key() == key) {
                    self.restore(awaited, Restored::read(&values));
                }
            }
            StorageReply::Listed(summaries) => {
                self.state.recent = recent_work(&summaries, &mut self.effects).into();
                self.show_soon(0.0);
            }
            StorageReply::Stored { key, revision, is_kept } => {
                self.saver.stored(&key, revision, is_kept, &mut self.effects)
            }
            StorageReply::Unavailable => self.saver.do_without_storage(),
        }
    }

    fn restore(&mut self, awaited: Awaited, restored: Option<Restored>) {
        match awaited {
            Awaited::Entry { location, ticket } => self.arrive(location, Some(ticket), restored),
            Awaited::Chosen(key) => match restored.and_then(|restored| self.resume(key, restored).ok()) {
                Some((snapshot, problem)) => self.replace(snapshot, problem, true),
                None => self.alert("That work is no longer in this browser.".into()),
            },
        }
    }

    fn resume(&mut self, key: WorkKey, restored: Restored) -> Result<(Snapshot, Rc<Problem>)> {
        let Restored { scenario, valid, opened, is_work, revision } = restored;
        let problem = Rc::new(self.state.problem.revise(valid.clone())?);
        let document = Rc::new(self.new_document(Some(Ticket { key, revision })));
        Ok((Snapshot { document, scenario, valid, opened: Rc::new(opened), is_work }, problem))
    }

    /// Opens what the address itself holds. With a `ticket` it is the reader's work, which the storage has fallen behind.
    fn open_target(
        &mut self,
        target: &Target,
        ticket: Option<Ticket>,
        older: Option<Restored>,
    ) -> Result<(Snapshot, Rc<Problem>)> {
        let problem = Rc::new(self.state.problem.revise(target.scenario()?)?);
        let is_work = ticket.is_some();
        let mut snapshot = Snapshot::opening(self.new_document(ticket), problem.scenario(), is_work);
        if let Some(older) = older {
            snapshot.opened = Rc::new(older.opened);
        }
        Ok((snapshot, problem))
    }

    /// Opens an entry: from its saved work, unless that is older than the link in the address.
    fn arrive(&mut self, location: Location, ticket: Option<Ticket>, restored: Option<Restored>) {
        let address = self.address_of(&location);
        let (opened, is_from_storage) = match (ticket, restored) {
            (Some(ticket), Some(mut restored)) if restored.revision >= ticket.revision => {
                let has_turned = turn_to_place_of(&address.target, &mut restored);
                (self.resume(ticket.key, restored), !has_turned)
            }
            (ticket, older) => (self.open_target(&address.target, ticket, older), false),
        };
        match opened {
            Ok((snapshot, problem)) => {
                self.state.view = address.view;
                self.load(snapshot, problem);
                self.saver.adopt_entry(location, &self.history.present, is_from_storage);
            }
            Err(error) if self.state.is_blank => {
                self.state.view = address.view;
                self.alert(error.message);
            }
            Err(error) => {
                // The address goes back to that scenario, or reloading would lose it.
                self.saver.take_over_entry();
                self.alert(format!("{error} Your earlier scenario is still shown below."));
            }
        }
    }

    /// A downloaded page has a scenario of its own, and view options that hold unless others are given.
    /// Elsewhere, view options alone are for a figure, and get the first lesson.
    fn address_of(&self, location: &Location) -> Address {
        let given = Address::read(&location.fragment);
        if given.target != Target::Default {
            return given;
        }
        let own = Address::read(&self.environment.own_fragment);
        match own.target {
            _ if location.fragment.trim_start_matches('#').is_empty() => own,
            Target::Default => Address { target: Target::Lesson(LESSONS[0].id.into()), ..given },
            target => Address { target, ..given },
        }
    }

    fn alert(&mut self, message: String) {
        self.state.alert = Some(message);
        self.show_soon(0.0);
    }
}
