//! The tables of a map. Each is built once searches have spent about as long without it.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use once_cell::race::OnceBox;

use super::prices::{Pattern, Prices};
use super::sweep::Totals;
use super::table::Table;
use super::tiling::{SIDE, Tile};
use crate::support::Fallible;
use crate::support::hints::prefetch;
use crate::support::lazy::Lazy;
use crate::support::memory::reserved;
use crate::support::scratch::with_scratch;

/// A table takes about as long to build as this many searches take to cross its tile cell by cell.
const CROSSINGS_PER_BUILD: u8 = 5;
/// How many kinds of open ground can each share one table.
const PATTERNS: usize = 16;

#[derive(Default)]
struct Slot {
    table: OnceBox<Arc<Table>>,
    crossings: AtomicU8,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), crossings: self.crossings.load(Relaxed).into() }
    }
}

#[derive(Clone)]
pub(super) struct Tables {
    slots: Vec<Slot>,
    shared: [Lazy<(Pattern, Arc<Table>)>; PATTERNS],
}

impl Tables {
    pub fn new(count: usize) -> Fallible<Self> {
        let mut slots = reserved(count)?;
        slots.resize_with(count, Slot::default);
        Ok(Self { slots, shared: Default::default() })
    }

    #[inline(always)]
    pub fn get(&self, tile: Tile) -> Option<&Table> {
        self.slots[tile as usize].table.get().map(Arc::as_ref)
    }

    /// Starts to bring the address of a tile's table into the cache.
    #[inline(always)]
    pub fn prefetch(&self, tile: Tile) {
        if let Some(table) = self.slots[tile as usize].table.get() {
            prefetch(std::slice::from_ref(table), 0);
        }
    }

    /// Counts a search that needs a tile, and gives it a table if one is free or has been earned.
    pub fn earn(&self, tile: Tile, prices: &Prices) -> Fallible<Option<&Table>> {
        let crossings = self.slots[tile as usize].crossings.fetch_add(1, Relaxed);
        if crossings >= CROSSINGS_PER_BUILD || crossings == 0 && prices.pattern().is_some() {
            return self.build(tile, prices).map(Some);
        }
        Ok(None)
    }

    pub fn build(&self, tile: Tile, prices: &Prices) -> Fallible<&Table> {
        let new =
            || with_scratch(|totals: &mut Totals<SIDE>| Table::new(prices, totals)).map(Arc::new);
        let shared_or_new = || {
            if let Some(pattern) = prices.pattern() {
                for shared in &self.shared {
                    let (held, table) = shared.get_or_build(|| Ok((pattern, new()?)))?;
                    if *held == pattern {
                        return Ok(Arc::clone(table));
                    }
                }
            }
            new()
        };
        Ok(self.slots[tile as usize].table.get_or_try_init(|| shared_or_new().map(Box::new))?)
    }

    /// Drops the table of a tile that has changed. One that was in use is soon earned again.
    pub fn forget(&mut self, tile: Tile) {
        let slot = &mut self.slots[tile as usize];
        let crossings = if slot.table.get().is_some() { CROSSINGS_PER_BUILD - 1 } else { 0 };
        *slot = Slot { table: OnceBox::new(), crossings: crossings.into() };
    }

    pub fn memory_bytes(&self) -> usize {
        let shared: Vec<_> =
            self.shared.iter().filter_map(|shared| Some(&shared.get()?.1)).collect();
        let built = self.slots.iter().filter_map(|slot| slot.table.get());
        let own = built.filter(|table| !shared.iter().any(|shared| Arc::ptr_eq(shared, table)));
        size_of_val(&self.slots[..])
            + own.chain(shared.iter().copied()).map(|table| table.memory_bytes()).sum::<usize>()
    }
}
