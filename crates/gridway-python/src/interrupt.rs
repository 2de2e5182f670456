//! Long work: it runs without the GIL, and Ctrl-C stops it.
//!
//! The library calls [`checkpoint`] from its long loops. There, a Python thread lets Python run
//! its signal handlers, and a pool thread reads the flag that its waiting caller sets. Either one
//! stops the work by unwinding to [`long`].

use std::cell::{Cell, OnceCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How often long work takes the GIL to look for signals. A busy thread can keep it for 5 ms.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// What a checkpoint on this thread does.
#[derive(Clone, Copy)]
enum Watch {
    /// Nothing, as the work may be an edit.
    Off,
    /// Reads the stop flag of the pool that the thread belongs to.
    Flag,
    /// Starts the clock, which a call that meets no checkpoint never has to read.
    Armed,
    /// Looks for signals once this time has come.
    Until(Instant),
}

thread_local! {
    static WATCH: Cell<Watch> = const { Cell::new(Watch::Off) };
    static STOP_FLAG: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Runs work that only reads shared data. A signal handler's exception abandons it.
pub fn long<R: Send>(py: Python<'_>, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    let outer = WATCH.replace(Watch::Armed);
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    WATCH.set(outer);
    result.map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Calls into Python from inside long work. That code may edit a grid, which must not be unwound.
pub fn call_python<R>(call: impl FnOnce(Python<'_>) -> R) -> Option<R> {
    let watch = WATCH.replace(Watch::Off);
    let result = Python::try_attach(call);
    WATCH.set(watch);
    result
}

/// Lets Python run the handlers of the signals that have come.
pub fn check_signals() -> PyResult<()> {
    call_python(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// Makes this pool thread abandon its work whenever `flag` is set.
pub fn stop_on(flag: Arc<AtomicBool>) {
    STOP_FLAG.with(|slot| drop(slot.set(flag)));
    WATCH.set(Watch::Flag);
}

/// Unwinds if the work on this thread should stop.
pub fn checkpoint() {
    match WATCH.get() {
        Watch::Off => return,
        Watch::Flag => {
            if STOP_FLAG.with(|flag| flag.get().is_some_and(|flag| flag.load(Ordering::Relaxed))) {
                resume_unwind(Box::new(()));
            }
            return;
        }
        Watch::Armed => {}
        Watch::Until(time) if Instant::now() < time => return,
        Watch::Until(_) => check_signals().unwrap_or_else(|error| resume_unwind(Box::new(error))),
    }
    WATCH.set(Watch::Until(Instant::now() + SIGNAL_INTERVAL));
}
