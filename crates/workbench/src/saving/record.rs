//! What the storage holds for one piece of work.
//!
//! The storage maps keys to texts. A model can be large and most changes leave it alone, so it is written once, as a
//! scenario file called the base. Everything else is the keys in which it differs from that.

use crate::history::{self, Snapshot};
use flippoint_core::format::{apply_changes, read_scenario, write_changes, write_scenario_compact};
use flippoint_core::scenario::{Scenario, World};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const SUMMARY: &str = "summary/";
/// A scenario of this size has a link as well, so the storage is not its only copy.
const FITS_A_LINK_BYTES: usize = 50_000;
const CHEAP_BYTES: usize = 1 << 20;
const LONGEST_TITLE: usize = 120;

/// Names one piece of saved work.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WorkKey(pub String);

impl WorkKey {
    /// The keys of the base, the changes and the summary.
    fn parts(&self) -> [String; 3] {
        ["base/", "changes/", SUMMARY].map(|part| format!("{part}{}", self.0))
    }
}

/// Names some saved work as of one revision. An entry of the history has the one that its link was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub key: WorkKey,
    pub revision: u32,
}

impl Ticket {
    pub fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub fn write(&self) -> String {
        json(self)
    }
}

pub enum StorageRequest {
    /// Write all of these or none, and answer [`StorageReply::Stored`].
    Store {
        key: WorkKey,
        revision: u32,
        entries: Vec<(String, Rc<String>)>,
    },
    /// Read these, and answer [`StorageReply::Loaded`].
    Load {
        key: WorkKey,
        parts: Vec<String>,
    },
    /// Read all whose keys begin so, and answer [`StorageReply::Listed`].
    List {
        prefix: &'static str,
    },
    Delete {
        parts: Vec<String>,
    },
}

pub enum StorageReply {
    Stored {
        key: WorkKey,
        revision: u32,
        is_kept: bool,
    },
    /// The values that were found, in order.
    Loaded {
        key: WorkKey,
        values: Vec<String>,
    },
    Listed(Vec<String>),
    /// The browser has no storage for this page.
    Unavailable,
}

impl StorageRequest {
    pub(crate) fn load(key: &WorkKey) -> Self {
        Self::Load { key: key.clone(), parts: key.parts()[..2].to_vec() }
    }

    pub(super) fn list() -> Self {
        Self::List { prefix: SUMMARY }
    }

    pub(super) fn delete<'a>(keys: impl Iterator<Item = &'a WorkKey>) -> Self {
        Self::Delete { parts: keys.flat_map(WorkKey::parts).collect() }
    }
}

/// What the list of recent work shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWork {
    pub key: WorkKey,
    pub title: String,
    /// Such as "4 rows", "5 × 4 grid" or "step 2 of 9".
    pub size: String,
    /// In milliseconds since 1970.
    pub saved_at: f64,
    pub is_half_finished: bool,
    /// Whether the reader put anything into it, beyond going to another tab.
    pub(super) is_work: bool,
    /// Whether it may fit in no link. Such work is deleted only by the reader.
    pub(super) is_only_copy: bool,
    pub(super) revision: u32,
    pub(super) continues: Option<Ticket>,
    /// The saved work that this has superseded, which is forgotten with it.
    #[serde(skip)]
    pub(super) earlier: Vec<WorkKey>,
}

impl SavedWork {
    /// Whether this carries on from all that `earlier` holds, which another tab may have added to since.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        self.continues.as_ref().is_some_and(|from| from.key == earlier.key && from.revision >= earlier.revision)
    }
}

#[derive(Serialize, Deserialize)]
struct Changes {
    revision: u32,
    is_work: bool,
    /// From the base to the last valid scenario.
    valid: String,
    /// From there to what the reader has written.
    written: String,
    /// From there to the scenario as it was opened. Any other model that it had is left out.
    opened: Option<String>,
}

/// A base that has been written out.
pub(super) struct Base {
    key: WorkKey,
    scenario: Scenario,
    text: Rc<String>,
    /// Whether the storage has been given it, and has not refused it.
    pub is_stored: bool,
}

impl Base {
    /// `text` is the file of `scenario`.
    pub fn new(key: WorkKey, scenario: &Scenario, text: Rc<String>) -> Self {
        Self { key, scenario: scenario.clone(), text, is_stored: false }
    }

    /// Whether the `valid` scenario of the work with this `key` differs from the base only in small things.
    pub fn serves(&self, key: &WorkKey, valid: &Scenario) -> bool {
        self.key == *key && self.scenario.world == valid.world && self.scenario.runs == valid.runs
    }
}

/// A snapshot, written out.
pub(super) struct Record {
    pub entries: Vec<(String, Rc<String>)>,
    /// Files whose keys, merged in order, are what the reader has written.
    pub layers: Vec<Rc<String>>,
}

impl Record {
    /// `base` is the latest one, if any. It is replaced if it no longer serves.
    pub fn new(snapshot: &Snapshot, revision: u32, now: f64, base: &mut Option<Base>) -> Self {
        let Snapshot { document, scenario, valid, opened, is_work } = snapshot;
        let [base_key, changes_key, summary_key] = document.key.parts();
        let mut entries = Vec::new();
        let kept = base.take().filter(|base| base.serves(&document.key, valid));
        let base = base.insert(
            kept.unwrap_or_else(|| Base::new(document.key.clone(), valid, write_scenario_compact(valid).into())),
        );
        // Another tab may have deleted the work since, so the base goes again whenever that is cheap.
        if !std::mem::replace(&mut base.is_stored, true) || base.text.len() < CHEAP_BYTES {
            entries.push((base_key, base.text.clone()));
        }
        let opened = if opened.world == valid.world {
            Scenario::clone(opened)
        } else {
            opened.with_setup_of(&Scenario::empty())
        };
        let changes = Changes {
            revision,
            is_work: *is_work,
            valid: write_changes(&base.scenario, valid),
            written: write_changes(valid, scenario),
            opened: Some(write_changes(valid, &opened)),
        };
        let summary = SavedWork {
            key: document.key.clone(),
            title: scenario.heading().chars().take(LONGEST_TITLE).collect(),
            size: size(scenario),
            saved_at: now,
            is_half_finished: snapshot.is_half_finished(),
            is_work: *is_work,
            is_only_copy: snapshot.is_half_finished() || history::bytes(scenario) > FITS_A_LINK_BYTES,
            revision,
            continues: document.restored_from.clone(),
            earlier: Vec::new(),
        };
        entries.extend([(changes_key, json(&changes).into()), (summary_key, json(&summary).into())]);
        Self { entries, layers: vec![base.text.clone(), changes.valid.into(), changes.written.into()] }
    }
}

fn size(scenario: &Scenario) -> String {
    if let Some((course, place)) = scenario.course.as_ref().zip(scenario.step_number()) {
        return format!("step {} of {}", place + 1, course.steps.len());
    }
    match &*scenario.world {
        World::Table(table) => flippoint_core::readable::counted(table.transitions.len(), "row"),
        World::Grid(grid) => format!("{} × {} grid", grid.width, grid.height()),
        World::Textbook(_) => "built-in world".into(),
    }
}

fn json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("records are plain data")
}

/// Saved work, read back.
pub(crate) struct Restored {
    pub revision: u32,
    pub is_work: bool,
    pub scenario: Scenario,
    pub valid: Scenario,
    pub opened: Scenario,
}

impl Restored {
    /// Reads the values that [`StorageRequest::load`] asks for. `None` if they are missing or damaged.
    pub fn read(values: &[String]) -> Option<Self> {
        let [base, changes] = values else { return None };
        let changes: Changes = serde_json::from_str(changes).ok()?;
        let valid = apply_changes(&read_scenario(base).ok()?, &changes.valid).ok()?;
        let opened = match &changes.opened {
            Some(opened) => apply_changes(&valid, opened).ok()?,
            None => Scenario::empty(),
        };
        let scenario = apply_changes(&valid, &changes.written).ok()?;
        Some(Self { revision: changes.revision, is_work: changes.is_work, scenario, valid, opened })
    }
}
