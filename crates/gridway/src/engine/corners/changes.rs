//! Where a map has been edited since its graph was stored, as tiles of every size.
//!
//! An edit marks one tile of each size, and stops at the first that is marked already. A corner's
//! stored edges hold as long as the four tiles that cover its sweep are unmarked.

use rustc_hash::FxHashSet;

use crate::Cell;

/// The side of the smallest tile, as a power of two.
const FINEST: u32 = 3;
/// A map that has a graph fits in one tile of this size.
const COARSEST: u32 = 18;

#[derive(Clone, Default)]
pub(crate) struct Changes {
    tiles: FxHashSet<u64>,
}

impl Changes {
    pub fn mark(&mut self, cell: Cell) {
        for level in FINEST..=COARSEST {
            if !self.tiles.insert(tile(level, cell)) {
                break;
            }
        }
    }

    /// Whether an edit may have changed any stop within `reach` of `cell`.
    #[inline]
    pub fn touch(&self, (row, col): Cell, reach: usize) -> bool {
        // An edit changes the corners beside it too.
        let reach = reach + 1;
        let level = (2 * reach).next_power_of_two().ilog2().max(FINEST);
        let [rows, cols] = [row, col].map(|at| [at.saturating_sub(reach), at + reach]);
        !self.tiles.is_empty()
            && rows
                .iter()
                .any(|&row| cols.iter().any(|&col| self.tiles.contains(&tile(level, (row, col)))))
    }

    pub fn memory_bytes(&self) -> usize {
        9 * self.tiles.capacity()
    }
}

#[inline]
fn tile(level: u32, (row, col): Cell) -> u64 {
    u64::from(level) << 40 | (row as u64 >> level) << 20 | col as u64 >> level
}
