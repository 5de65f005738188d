//! Runs queries a slice at a time: on the page while they are small, and otherwise in workers.

mod division;
mod engine;
mod scheduler;
mod wire;
mod worker;

pub use engine::{Engine, PageReply, PageSlice};
pub(crate) use scheduler::{JobId, Scheduler, Update, is_small};
pub(crate) use wire::Changes;
pub use worker::{WorkerEngine, WorkerId};
