//! Long computations are `async` only so that the caller can stop between pieces. Nothing here waits for anything.
//!
//! Run one with [`finish`] or on any executor, or poll it for as long as there is time. Dropping it abandons it.

use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// Hands control back to whoever is polling, who may carry on at once, later or never.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|context| {
        if paused {
            return Poll::Ready(());
        }
        paused = true;
        // An executor polls again only once it is woken.
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Runs a computation to its end.
///
/// # Examples
/// ```
/// use flippoint_core::work::{finish, pause};
///
/// let answer = finish(async {
///     pause().await;
///     42
/// });
/// assert_eq!(answer, 42);
/// ```
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Runs a computation to its end, unless that takes more than this many `pieces`.
pub(crate) fn finish_within<T>(pieces: usize, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    (0..pieces).find_map(|_| match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    })
}

/// Is told the result so far, and the share of the work that is done.
pub type Progress<'a, T> = &'a mut dyn FnMut(&T, f64);

/// Where a computation leaves the share of its work that is done, for whoever polls it to read between pieces.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    share_bits: AtomicU64,
}

impl Meter {
    /// Records the `share` done, and [pauses](pause).
    pub async fn pause_at(&self, share: f64) {
        self.share_bits.store(share.to_bits(), Ordering::Relaxed);
        pause().await;
    }

    pub fn share(&self) -> f64 {
        f64::from_bits(self.share_bits.load(Ordering::Relaxed))
    }
}
