//! Long computations are `async` only so that the caller can stop between pieces. Nothing here waits for anything.

use std::pin::pin;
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
