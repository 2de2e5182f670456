//! Running out of memory, as an error like any other.
//!
//! Rust aborts when an allocation fails, and its hook for that is not stable. So this allocator
//! passes every call to the system's, and ends the program itself when the system refuses.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

/// Allocates nothing itself: standard error has no buffer.
fn granted(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() {
        let size = bytes.div_ceil(1 << 20);
        let _ =
            writeln!(std::io::stderr(), "error: too large: out of memory, asking for {size} MiB");
        std::process::exit(2);
    }
    memory
}

// SAFETY: each method gives its arguments to `System`, and returns what that returns or does not
// return. None unwinds.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the system allocator's.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: likewise.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: likewise, and all our memory came from the system allocator.
        granted(unsafe { System.realloc(memory, layout, size) }, size)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: likewise.
        unsafe { System.dealloc(memory, layout) }
    }
}
