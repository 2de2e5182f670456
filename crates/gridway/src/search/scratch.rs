//! Working memory that belongs to one thread, and is reused by its next query.

use std::any::Any;
use std::cell::RefCell;

thread_local! {
    static POOL: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Lends this thread's `T` as its last user left it, or a new one.
///
/// It leaves the pool meanwhile. So a search inside an observer gets its own, and a panic drops it
/// rather than handing it on half-written.
#[inline]
pub(crate) fn with_scratch<T: Default + 'static, R>(work: impl FnOnce(&mut T) -> R) -> R {
    let kept = POOL.with_borrow_mut(|pool| {
        let place = pool.iter().rposition(|scratch| scratch.is::<T>())?;
        pool.swap_remove(place).downcast().ok()
    });
    let mut scratch: Box<T> = kept.unwrap_or_default();
    let result = work(&mut scratch);
    POOL.with_borrow_mut(|pool| pool.push(scratch));
    result
}
