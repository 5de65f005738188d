//! All that goes into the workbench, and all that it asks of its surroundings.

use crate::answers::WatcherId;
use crate::edit::Edit;
use crate::editor::EditorEvent;
use crate::jobs::{PageReply, PageSlice, WorkerId};
use crate::queries::AnyQuery;
use crate::requests::{HostRequest, RequestId};
use crate::saving::{StorageReply, StorageRequest, WorkKey};
use flippoint_core::Error;
use flippoint_core::format::Part;
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Goal, Scenario, Tab};
use flippoint_import::{File, Imported};
use std::rc::Rc;

/// What stays the same for as long as the page is open.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// Tells this visit's saved work from every other's.
    pub visit: String,
    /// Whether the page is in a frame, whose host owns the history.
    pub is_framed: bool,
    pub cores: usize,
    /// The fragment that a downloaded page was saved with. Empty in the ordinary page.
    pub own_fragment: String,
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub fragment: String,
    /// Kept with the entry, out of sight. It leads to the saved work that the fragment is a part of.
    pub ticket: Option<String>,
}

pub enum Event {
    /// One undo step. A refusal is shown as an alert.
    Edit(Edit),
    /// Part of a gesture, such as a drag or some typing, which is one undo step in all. The control shows any refusal.
    Adjust(Edit),
    EndGesture,
    /// Takes the gesture back, as when what was typed turns out to be refused.
    CancelGesture,
    /// What the reader does in the Model tab, beside plain edits. A refusal is shown as an alert.
    Editor(EditorEvent),
    /// Replaces the scenario. The reader can undo that.
    Open(Box<Scenario>),
    /// Opens a scenario that is not valid in the editor, to be finished there.
    OpenUnfinished(Box<Scenario>),
    /// Opens the lesson at this place in the list.
    OpenLesson(usize),
    /// Goes back to the course that was left, or else opens the built-in one.
    OpenCourse,
    OpenSaved(WorkKey),
    Undo,
    Redo,
    ShowTab(Tab),
    /// Brings up a state's sliders.
    Select(Option<StateId>),
    /// Narrows the lists of states to the names that hold this text.
    Filter(String),
    /// Doubles the plot's range this many times.
    Zoom(i32),
    /// Searches for the smallest error that reaches the goal, and puts it on the sliders.
    Find(Goal),
    /// The same, for the gravest goal that any error can reach.
    FindWorst,
    Alert(Option<String>),
    /// Fills [`State::recent`](crate::State::recent).
    ListSaved,
    ForgetSaved(WorkKey),

    /// Keeps the answer to a query up to date until the watcher leaves.
    Watch(WatcherId, Rc<dyn AnyQuery>),
    Unwatch(WatcherId),
    /// Asks for the report on the present scenario.
    Report(RequestId, Vec<Part>),
    Host(RequestId, Box<HostRequest>),
    Abandon(RequestId),
    /// Asks for the model in a file, and opens nothing.
    ReadFile(RequestId, Rc<File>),

    /// The page has opened, or the reader has gone to another entry of its history.
    Navigated(Location),
    /// The page may be about to close.
    Leaving,
    /// The page is out of sight, where a phone may end it without any warning.
    Hidden,
    Wake,
    Storage(StorageReply),
    RanOnPage(PageReply),
    WorkerReplied(WorkerId, Vec<u8>),
    /// A worker could not start, or has died.
    WorkerFailed,
}

pub enum Effect {
    /// Rewrites the present entry of the history.
    ReplaceLocation(Location),
    PushLocation(Location),
    /// To be answered with [`Event::Storage`].
    Storage(StorageRequest),
    /// Scenario files whose keys, merged in order, are the reader's work. They are offered if the page crashes.
    KeepForRescue(Vec<Rc<String>>),
    /// Send [`Event::Wake`] after this many milliseconds, in place of any earlier request.
    WakeAfter(f64),
    /// To be given to an [`Engine`](crate::jobs::Engine), and answered at once with [`Event::RanOnPage`].
    RunOnPage(PageSlice),
    /// Starts the worker first, if it is new.
    SendToWorker(WorkerId, Vec<u8>),
    StopWorker(WorkerId),
    /// A report as JSON, or why there is none.
    Reply(RequestId, Result<Rc<String>, Error>),
    FileRead(RequestId, Result<Box<Imported>, Error>),
    /// Tells the host of the reader's scenario, as JSON.
    AnnounceChange(Rc<String>),
}

/// What came of one event.
#[derive(Default)]
pub struct Outcome {
    pub effects: Vec<Effect>,
    /// Why the event changed nothing.
    pub refusal: Option<Error>,
}
