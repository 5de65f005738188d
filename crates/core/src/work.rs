//! Long computations are `async` only so that the caller can stop between pieces. Nothing here waits for anything.

use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// Hands control back to whoever is polling, who may carry on at once, later or never.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Runs a computation to its end.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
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
