//! A grid with one query's obstacles laid over it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::steps::Around;
use crate::grid::{Id, ones};
use crate::{Grid, Setup};

/// A set of ids whose size follows its members, and not the map.
#[derive(Default)]
pub(super) struct IdSet(FxHashMap<u32, u64>);

impl IdSet {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    #[inline]
    pub fn insert(&mut self, Range { mut start, end }: Range<Id>) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            *self.0.entry(start / 64).or_default() |= u64::MAX >> (64 - count) << (start % 64);
            start += count;
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.window(id, 1) & 1 != 0
    }

    /// At least `count` bits from `id` upwards.
    #[inline]
    fn window(&self, id: Id, count: u32) -> u64 {
        let word = |place| self.0.get(&place).copied().unwrap_or(0);
        let low = word(id / 64) >> (id % 64);
        if id % 64 + count <= 64 { low } else { low | word(id / 64 + 1) << (64 - id % 64) }
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        self.0.iter().flat_map(|(&word, &bits)| ones(bits).map(move |bit| 64 * word + bit as Id))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub grid: &'a Grid,
    pub(super) blocked: Option<&'a IdSet>,
}

impl<'a> Ground<'a> {
    pub fn bare(grid: &'a Grid) -> Self {
        Self { grid, blocked: None }
    }

    #[inline]
    pub fn is_open(self, id: Id) -> bool {
        self.grid.mask.open.get(id) && !self.blocked.is_some_and(|blocked| blocked.contains(id))
    }

    /// Which of `count` cells from `id` upwards are open, at most a window's worth.
    #[inline]
    pub fn window(self, id: Id, count: u32) -> u64 {
        let blocked = self.blocked.map_or(0, |blocked| blocked.window(id, count));
        self.grid.mask.open.window(id) & !blocked & ((1 << count) - 1)
    }

    #[inline]
    pub fn around(self, id: Id) -> Around {
        let around = self.grid.mask.around(id);
        let Some(blocked) = self.blocked else { return around };
        let stride = self.grid.layout().stride();
        let three = |centre: Id| (blocked.window(centre - 1, 3) & 7) as u16;
        Around(around.0 & !(three(id - stride) | three(id) << 3 | three(id + stride) << 6))
    }

    /// A copy of the grid, with the obstacles as walls.
    pub(super) fn to_grid(self) -> Grid {
        let Self { grid, blocked } = self;
        let mut copy = grid.bare_copy(Setup::OneCall);
        for id in blocked.into_iter().flat_map(IdSet::ids) {
            copy.set_wall(grid.layout().cell(id)).expect("obstacles are on the map");
        }
        copy
    }
}

impl Grid {
    /// The cells and rules, without anything that was worked out from them.
    pub(super) fn bare_copy(&self, setup: Setup) -> Self {
        // Otherwise each copy would count its costs again, at its first edit.
        self.costs.set_up();
        let (mask, costs) = (self.mask.clone(), self.costs.clone());
        Self { mask, costs, setup, derived: Default::default(), ..*self }
    }
}
