//! The result of one stage of the pipeline, kept once it is computed.

use crate::work::Meter;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::task::Poll;

/// Clones share the result, so every audit whose inputs to the stage are the same can hold one.
pub(super) struct Memo<T>(Arc<Stage<T>>);

struct Stage<T> {
    result: OnceLock<T>,
    /// Each belongs to a computation of the result, and dies with it.
    meters: Mutex<Vec<Weak<Meter>>>,
}

impl<T> Memo<T> {
    pub fn is_done(&self) -> bool {
        self.0.result.get().is_some()
    }

    pub fn get_or_init(&self, compute: impl FnOnce() -> T) -> &T {
        self.0.result.get_or_init(compute)
    }

    /// The result, which `compute` works on until it or another computation has it.
    pub async fn get_or_await(&self, compute: impl Future<Output = T>) -> &T {
        let mut compute = pin!(compute);
        std::future::poll_fn(|context| match self.0.result.get() {
            Some(result) => Poll::Ready(result),
            None => compute.as_mut().poll(context).map(|result| self.get_or_init(|| result)),
        })
        .await
    }

    /// A meter that [`Memo::progress`] reads for as long as the caller keeps it.
    pub fn new_meter(&self) -> Arc<Meter> {
        let meter = Arc::default();
        let mut meters = self.meters();
        meters.retain(|meter| meter.strong_count() > 0);
        meters.push(Arc::downgrade(&meter));
        meter
    }

    /// The share done by the computation that is furthest along, if one is under way.
    pub fn progress(&self) -> Option<f64> {
        if self.is_done() {
            return None;
        }
        self.meters().iter().filter_map(Weak::upgrade).map(|meter| meter.share()).reduce(f64::max)
    }

    fn meters(&self) -> MutexGuard<'_, Vec<Weak<Meter>>> {
        self.0.meters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Arc::new(Stage { result: OnceLock::new(), meters: Mutex::default() }))
    }
}
