//! Lets a program stop a long call, as Python does on Ctrl-C.

use std::cell::Cell;
use std::sync::Arc;

use super::{Fallible, Halt};

type Question = Arc<dyn Fn() -> bool + Send + Sync>;

thread_local! {
    static SHOULD_STOP: Cell<Option<Question>> = const { Cell::new(None) };
}

/// Runs `work`, and asks `should_stop` every millisecond or so during the queries that it makes.
/// A query that is told to stop returns [`Error::Cancelled`](crate::Error::Cancelled), and leaves
/// its grid as it was. Batches ask from each of their threads. Edits are never stopped.
///
/// ```
/// let grid = gridway::Grid::from_fn(999, 999, |_| true)?;
/// let field = gridway::cancellable(|| true, || grid.field_from(&[(0, 0)]));
/// assert!(matches!(field, Err(gridway::Error::Cancelled)));
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn cancellable<R>(
    should_stop: impl Fn() -> bool + Send + Sync + 'static,
    work: impl FnOnce() -> R,
) -> R {
    let _watch = Watch::begin(Some(Arc::new(should_stop)));
    work()
}

/// Runs work that must not be left half done.
pub(crate) fn uncancellable<R>(work: impl FnOnce() -> R) -> R {
    let _watch = Watch::begin(None);
    work()
}

/// Replaces this thread's question until it is dropped.
pub(super) struct Watch(Option<Question>);

impl Watch {
    pub fn begin(question: Option<Question>) -> Self {
        Self(SHOULD_STOP.replace(question))
    }

    /// This thread's question, for the threads that help it.
    #[cfg(feature = "parallel")]
    pub fn current() -> Option<Question> {
        Self::begin(None).0.clone()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        SHOULD_STOP.set(self.0.take());
    }
}

/// Counts the turns of a loop, and asks now and then whether to stop.
#[derive(Default)]
pub(crate) struct Checkpoint(u32);

impl Checkpoint {
    /// About a millisecond of the slowest loop.
    const TURNS: u32 = 1 << 14;

    #[inline(always)]
    pub fn tick(&mut self) -> Fallible<()> {
        self.0 = self.0.wrapping_add(1);
        Self::at(self.0.wrapping_sub(1) as usize)
    }

    /// For a loop that counts its own turns, from 0.
    #[inline(always)]
    pub fn at(turn: usize) -> Fallible<()> {
        if (turn as u32).wrapping_add(1).is_multiple_of(Self::TURNS) { Self::now() } else { Ok(()) }
    }

    /// For a loop whose every turn is long, such as one over rows.
    #[cold]
    pub fn now() -> Fallible<()> {
        // The question may run queries of its own, which must not ask it again.
        let outer = Watch::begin(None);
        if outer.0.as_ref().is_some_and(|should_stop| should_stop()) {
            return Err(Halt::Cancelled);
        }
        Ok(())
    }
}
