//! Runs the core's long calls off Python's thread, which stays free to show progress and to take Ctrl+C.

use flippoint_core::analysis::Audit;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Context, Poll, Waker};
use std::thread;
use std::time::Duration;

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// What the work and Python's thread tell each other.
#[derive(Default)]
pub struct Watch {
    is_abandoned: AtomicBool,
    share_bits: AtomicU64,
}

impl Watch {
    pub fn report(&self, share: f64) {
        self.share_bits.store(share.to_bits(), Relaxed);
    }

    /// Runs `work` to its end, or gives `None` at its first pause after it was abandoned.
    pub fn finish<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        while !self.is_abandoned.load(Relaxed) {
            if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return Some(result);
            }
        }
        None
    }

    /// The pieces numbered below `count`, in order, made on every core. The threads end with the call, so Python may
    /// fork afterwards, which a pool would not survive.
    pub fn on_every_core<T: Send + Sync>(&self, count: u32, piece: impl Fn(u32) -> Option<T> + Sync) -> Option<Vec<T>> {
        let (next, pieces) = (AtomicU32::new(0), (0..count).map(|_| OnceLock::new()).collect::<Vec<_>>());
        let take_pieces = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
            numbers.map(|number| pieces[number as usize].set(piece(number)?).ok()).all(|made| made.is_some())
        };
        thread::scope(|scope| {
            for _ in 1..cores().min(count) {
                scope.spawn(take_pieces);
            }
            take_pieces();
        });
        pieces.into_iter().map(OnceLock::into_inner).collect()
    }
}

pub fn cores() -> u32 {
    thread::available_parallelism().map_or(1, |cores| cores.get() as u32)
}

/// Gives what `work` gives, and meanwhile calls `progress` with the share that is done.
///
/// # Errors
/// If a signal's handler or `progress` raises. The work is then abandoned.
pub fn run<T: Send + 'static>(
    audit: &Audit,
    progress: &Bound<'_, PyAny>,
    work: impl FnOnce(&Audit, &Watch) -> Option<T> + Send + 'static,
) -> PyResult<T> {
    let (python, watch, (sender, receiver)) = (progress.py(), Arc::new(Watch::default()), channel());
    let (audited, watched, receiver) = (audit.clone(), watch.clone(), Mutex::new(receiver));
    thread::Builder::new().spawn(move || work(&audited, &watched).map(|result| sender.send(result)))?;
    loop {
        match python.detach(|| receiver.lock().expect("only this thread takes it").recv_timeout(BETWEEN_CHECKS)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("Flip Point met a fault of its own. Its message is on stderr."));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let told = f64::from_bits(watch.share_bits.load(Relaxed));
        let share = audit.proof_progress().or(audit.estimator_progress()).unwrap_or(told);
        if let Err(error) = python.check_signals().and_then(|()| progress.call1((share,))) {
            watch.is_abandoned.store(true, Relaxed);
            return Err(error);
        }
    }
}
