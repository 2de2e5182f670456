//! Tests whether one spine and one ray lead from a cell to a fixed target.

use super::Sweeper;
use crate::Cell;
use crate::map::Movement;
use crate::map::place::{EAST, NORTH, Place, SOUTH, WEST};

#[derive(Clone, Copy, Default)]
pub(crate) struct Target {
    pub cell: Cell,
    /// The open cells in a line from it: north, east, south and west.
    open: [u32; 4],
    /// Whether those lines all end within the radius, so that it serves cells at any distance.
    pub is_whole: bool,
}

impl Target {
    /// A target for cells within `radius` of it.
    #[inline]
    pub fn new(sweeper: &Sweeper, cell: Cell, radius: u32) -> Self {
        let place = Place::new(sweeper.mask.layout, cell);
        let (rows, columns) = (&sweeper.mask.open, &sweeper.stops.columns.open);
        let open = [
            place.count_ones(columns, NORTH, radius),
            place.count_ones(rows, EAST, radius),
            place.count_ones(columns, SOUTH, radius),
            place.count_ones(rows, WEST, radius),
        ];
        Self { cell, open, is_whole: open.iter().all(|&count| count < radius) }
    }

    #[inline(always)]
    pub fn is_reached_from(&self, sweeper: &Sweeper, from: Cell) -> bool {
        let Sweeper { mask, stops, movement } = *sweeper;
        let (rows, cols) =
            (from.0.abs_diff(self.cell.0) as u32, from.1.abs_diff(self.cell.1) as u32);
        let (is_above, is_left) = (from.0 < self.cell.0, from.1 < self.cell.1);
        let diagonal = if movement == Movement::Four { 0 } else { rows.min(cols) };
        // The ray is checked first, because that takes one comparison and mostly fails.
        let open_row = self.open[if is_left { WEST } else { EAST } / 2];
        let open_column = self.open[if is_above { NORTH } else { SOUTH } / 2];
        if (cols - diagonal > open_row)
            | ((movement != Movement::Four) & (rows - diagonal > open_column))
        {
            return false;
        }
        let vertical = if is_above { SOUTH } else { NORTH };
        if movement == Movement::Four {
            return Place::new(mask.layout, from).count_ones(&stops.columns.open, vertical, rows)
                >= rows;
        }
        let (across, behind, ahead) = if is_left { (1, 1, 4) } else { (u32::MAX, 4, 1) };
        let (step, mut id) =
            (mask.layout.offset(vertical).wrapping_add(across), mask.layout.id(from));
        // The three cells round a step's end hold one of its sides, and one of the next step's.
        let mut last = mask.open.window(id - 1);
        (0..diagonal).all(|_| {
            id = id.wrapping_add(step);
            let row = mask.open.window(id - 1);
            let side = std::mem::replace(&mut last, row) & ahead != 0;
            (row & 2 != 0) & movement.allows_diagonal(side, row & behind != 0)
        })
    }
}
