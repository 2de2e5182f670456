//! Lists the cells that a query expands, for the playground to draw. Without the Cargo feature
//! `watch`, which only the playground turns on, the engines' calls compile to nothing.

use std::cell::RefCell;

use crate::Cell;

thread_local! {
    static EXPANDED: RefCell<Option<Vec<Cell>>> = const { RefCell::new(None) };
}

/// An engine calls this with the cells that it takes from its open list.
#[inline(always)]
pub(crate) fn expanded<Cells: IntoIterator<Item = Cell>>(cells: impl FnOnce() -> Cells) {
    if cfg!(feature = "watch") {
        EXPANDED.with_borrow_mut(|list| list.as_mut().map(|list| list.extend(cells())));
    }
}

/// The result of `query`, and the cells that it expanded on this thread, in order.
#[doc(hidden)]
pub fn watch_expansions<T>(query: impl FnOnce() -> T) -> (T, Vec<Cell>) {
    EXPANDED.set(Some(Vec::new()));
    (query(), EXPANDED.take().unwrap_or_default())
}
