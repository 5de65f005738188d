//! Keeps the reader's work in the address where it fits, and in the browser's storage.
//!
//! The address holds the last valid scenario, so that it can be shared. The storage holds all of the work: a
//! half-finished model, one too large for a link, and what Reset goes back to. A ticket in the history's entry leads
//! from the one to the other.

mod pace;
mod recent;
mod record;
mod saver;

pub(crate) use recent::recent_work;
pub(crate) use record::{Restored, Ticket};
pub use record::{SavedWork, StorageReply, StorageRequest, WorkKey};
pub(crate) use saver::Saver;
