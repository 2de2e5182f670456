//! A place where the host program can stop a long query, as Python does on Ctrl-C.
//!
//! The hook stops one by unwinding. That is sound because a query only reads its grid, scratch
//! that an unwind passes through is dropped, and set-up is stored only once it is whole.

use std::sync::OnceLock;

static HOOK: OnceLock<fn()> = OnceLock::new();

/// Has every long search call `hook` every millisecond or so, on the thread that it runs on. The
/// hook may unwind to abandon a query, but not an edit. Only the first hook that is set counts.
#[doc(hidden)]
pub fn set_checkpoint(hook: fn()) {
    HOOK.get_or_init(|| hook);
}

/// Counts the turns of a loop, and calls the hook now and then.
#[derive(Default)]
pub(crate) struct Checkpoint(u32);

impl Checkpoint {
    const TURNS: u32 = 1 << 14;

    #[inline(always)]
    pub fn tick(&mut self) {
        Self::at(self.0 as usize);
        self.0 = self.0.wrapping_add(1);
    }

    /// For a loop that counts its own turns, from 0.
    #[inline(always)]
    pub fn at(turn: usize) {
        if (turn as u32).wrapping_add(1).is_multiple_of(Self::TURNS) {
            Self::now();
        }
    }

    /// For a loop whose every turn is long, such as one over rows.
    #[cold]
    pub fn now() {
        if let Some(hook) = HOOK.get() {
            hook();
        }
    }
}
