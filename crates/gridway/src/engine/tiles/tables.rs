//! The tables of a map. Each is built once searches have spent about as long without it.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use once_cell::race::OnceBox;

use super::prices::{Pattern, Prices};
use super::table::{Pool, Table};
use super::tiling::Tile;
use crate::support::Fallible;
use crate::support::lazy::Lazy;
use crate::support::memory::reserved;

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
    pool: Pool,
}

impl Tables {
    pub fn new(count: usize) -> Fallible<Self> {
        let mut slots = reserved(count)?;
        slots.resize_with(count, Slot::default);
        Ok(Self { slots, shared: Default::default(), pool: Pool::new(count * Table::MOST_BYTES) })
    }

    #[inline(always)]
    pub fn get(&self, tile: Tile) -> Option<&Table> {
        self.slots[tile as usize].table.get().map(Arc::as_ref)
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
        let new = || Table::new(prices, &self.pool).map(Arc::new);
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
            + self.pool.spare_bytes()
            + own.chain(shared.iter().copied()).map(|table| table.memory_bytes()).sum::<usize>()
    }
}
