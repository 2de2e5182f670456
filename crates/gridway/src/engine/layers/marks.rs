//! For each cell, whether a search has closed it, and by a step in which direction.

use crate::Cell;
use crate::engine::table::Table;
use crate::map::{Id, Layout};
use crate::support::Fallible;
use crate::support::memory::zeroed;

/// Marks are kept, or cleared, in blocks of this many ids.
const BLOCK: usize = 128;

/// A mark is 0 until it is set.
pub(crate) trait Marks: Default {
    /// Whether the search may be paused, and then asked how near to the goal it has come.
    const PAUSES: bool;

    fn clear(&mut self, layout: Layout) -> Fallible<()>;
    fn get(&self, id: Id) -> u8;
    fn set(&mut self, id: Id, mark: u8);

    /// Hears of a cell that has been closed, with its F and its H.
    #[inline(always)]
    fn measure(&mut self, _: Id, _: Cell, _f: u64, _h: u64) {}
}

/// A byte for every cell of the map, which is fastest.
#[derive(Default)]
pub(super) struct Dense {
    marks: Vec<u8>,
    block_is_marked: Vec<bool>,
    marked_blocks: Vec<u32>,
}

impl Marks for Dense {
    const PAUSES: bool = false;

    fn clear(&mut self, layout: Layout) -> Fallible<()> {
        for block in self.marked_blocks.drain(..) {
            self.marks.as_chunks_mut::<BLOCK>().0[block as usize] = [0; BLOCK];
            self.block_is_marked[block as usize] = false;
        }
        let ids = layout.id_count();
        if self.marks.len() < ids {
            self.marks = zeroed(ids.next_multiple_of(BLOCK))?;
            self.block_is_marked = zeroed(ids.div_ceil(BLOCK))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn get(&self, id: Id) -> u8 {
        self.marks[id as usize]
    }

    #[inline(always)]
    fn set(&mut self, id: Id, mark: u8) {
        self.marks[id as usize] = mark;
        if !std::mem::replace(&mut self.block_is_marked[id as usize / BLOCK], true) {
            self.marked_blocks.push(id / BLOCK as u32);
        }
    }
}

/// The same, with the G of each closed cell, from which all the shortest paths can be told.
#[derive(Default)]
pub(crate) struct Measured {
    marks: Dense,
    g: Vec<u64>,
    closed: Vec<(u32, u32)>,
    /// The F of the last layer, and the place in `closed` at which it begins.
    last_layer: (u64, usize),
}

impl Measured {
    #[inline]
    pub fn g(&self, id: Id) -> u64 {
        self.g[id as usize]
    }

    pub fn below_last_layer(&self) -> impl Iterator<Item = Cell> + Clone {
        self.closed[..self.last_layer.1].iter().map(|&(row, col)| (row as usize, col as usize))
    }
}

impl Marks for Measured {
    const PAUSES: bool = false;

    fn clear(&mut self, layout: Layout) -> Fallible<()> {
        if self.g.len() < layout.id_count() {
            self.g = zeroed(layout.id_count())?;
        }
        self.closed.clear();
        self.last_layer = (0, 0);
        self.marks.clear(layout)
    }

    #[inline(always)]
    fn get(&self, id: Id) -> u8 {
        self.marks.get(id)
    }

    #[inline(always)]
    fn set(&mut self, id: Id, mark: u8) {
        self.marks.set(id, mark);
    }

    #[inline(always)]
    fn measure(&mut self, id: Id, (row, col): Cell, f: u64, h: u64) {
        if f > self.last_layer.0 {
            self.last_layer = (f, self.closed.len());
        }
        self.g[id as usize] = f - h;
        self.closed.push((row as u32, col as u32));
    }
}

/// Only the blocks that the search has reached, so that thousands of searches can wait at once.
#[derive(Default)]
pub(crate) struct Sparse {
    table: Table,
    blocks: Vec<[u8; BLOCK]>,
}

impl Marks for Sparse {
    const PAUSES: bool = true;

    fn clear(&mut self, _: Layout) -> Fallible<()> {
        self.table.clear();
        self.blocks.clear();
        Ok(())
    }

    #[inline(always)]
    fn get(&self, id: Id) -> u8 {
        self.table
            .find(id / BLOCK as u32)
            .map_or(0, |block| self.blocks[block as usize][id as usize % BLOCK])
    }

    #[inline(always)]
    fn set(&mut self, id: Id, mark: u8) {
        let block = match self.table.find(id / BLOCK as u32) {
            Ok(block) => block,
            Err(slot) => {
                self.blocks.push([0; BLOCK]);
                self.table.insert(slot, id / BLOCK as u32)
            }
        };
        self.blocks[block as usize][id as usize % BLOCK] = mark;
    }
}
