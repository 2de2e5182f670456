//! Ends a search early, if one of its ends proves to be sealed in.

use crate::Cell;
use crate::lattice::Pocket;
use crate::map::{Ground, Id};
use crate::planner::Planner;

/// Each time that a search has closed this many cells, or done this much work on tiles, the flood from each end takes so many turns.
/// That is a small share of the search's time.
const SLICE_CELLS: usize = 2048;
const FLOOD_TURNS: u64 = 24;

/// Gives a search ever higher limits on its closed cells, and floods between them. It runs out once
/// there is known to be no path.
pub(super) struct Lookout<'a> {
    /// Absent if the regions show that there is a path.
    ground: Option<Ground<'a>>,
    ends: [Id; 2],
    pockets: [Pocket; 2],
    /// The last limit that it gave.
    pub limit: usize,
}

impl<'a> Lookout<'a> {
    /// For two open cells that the regions do not separate.
    #[inline]
    pub fn new(planner: &Planner, ground: Ground<'a>, (start, goal): (Cell, Cell)) -> Self {
        let is_joined = ground.is_bare() && planner.regions.get().is_some_and(|it| it.is_exact());
        let ends = [start, goal].map(|end| planner.map.layout().id(end));
        Self { ground: (!is_joined).then_some(ground), ends, pockets: Default::default(), limit: 0 }
    }
}

impl Iterator for Lookout<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let Some(ground) = self.ground else {
            self.limit = usize::MAX;
            return Some(self.limit);
        };
        let Self { ends, pockets, limit, .. } = self;
        let is_sealed =
            |end: usize| pockets[end].grow(ground, [ends[end]], ends[1 - end], FLOOD_TURNS);
        // A flood finds the cells that lead to an end, which with one-way steps says nothing of a start.
        let first = usize::from(!ground.map.is_square());
        if *limit > 0 && (first..2).any(is_sealed) {
            return None;
        }
        *limit += SLICE_CELLS;
        Some(*limit)
    }
}
