//! What a corner sees.
//!
//! Of all shortest paths between two cells, take one that passes the most corners. Between two of
//! them its steps can be swapped freely, and no swap meets a corner. So that part uses two
//! neighbouring directions at most, and the whole parallelogram that they span is open and free of
//! corners. Two cells joined by such a parallelogram *see* each other, and the steps between them
//! can come in any order (Uras, Koenig and Hernández, 2013). Unlike a jump, this is symmetric.

use crate::Cell;
use crate::map::place::{EAST, NORTH, Place, SOUTH, WEST};
use crate::map::steps::moved;
use crate::map::{Bits, Id, Mask, Movement};
use crate::support::Fallible;

/// Is told what a corner sees.
pub(super) trait Viewer {
    /// Another corner, by steps in these one or two directions.
    fn corner(&mut self, id: Id, steps: u8);

    /// A straight line of other cells, between these two.
    fn cells(&mut self, one: Cell, other: Cell);
}

pub(super) struct Sight<'a> {
    mask: &'a Mask,
    movement: Movement,
    /// The walls and the corners, by rows and transposed.
    stops: [Bits; 2],
}

impl<'a> Sight<'a> {
    pub fn new(mask: &'a Mask, movement: Movement) -> Fallible<Self> {
        let layout = mask.layout;
        let by_row = Bits::from_spans(Bits::ones(layout)?, layout, |id| {
            !mask.open.window(id) | mask.corners(movement, id)
        });
        let by_column = by_row.transposed_into(Bits::ones(layout.transposed())?, layout);
        Ok(Self { mask, movement, stops: [by_row, by_column] })
    }

    /// Runs spines from a cell, and two rays from each cell of a spine. A parallelogram is clear
    /// only if every earlier ray was as long, so each ray is cut off at the shortest so far.
    pub fn look(&self, from: Cell, viewer: &mut impl Viewer) {
        let first = [NORTH, EAST, SOUTH, WEST].map(|ray| self.ray(from, 0, ray, u32::MAX, viewer));
        if self.movement == Movement::Four {
            for spine in [NORTH, SOUTH] {
                let (mut east, mut west) = (first[EAST / 2], first[WEST / 2]);
                for length in 1..=first[spine / 2] {
                    let cell = moved(from, spine, length);
                    east = self.ray(cell, 1 << spine, EAST, east, viewer);
                    west = self.ray(cell, 1 << spine, WEST, west, viewer);
                }
            }
            return;
        }
        let layout = self.mask.layout;
        for spine in [1, 3, 5, 7] {
            let (mut cell, mut rays) =
                (from, [spine - 1, (spine + 1) % 8].map(|ray| (ray, first[ray / 2])));
            while self.movement.legal(self.mask.around(layout.id(cell))) & 1 << spine != 0 {
                cell = moved(cell, spine, 1);
                if self.stops[0].get(layout.id(cell)) {
                    viewer.corner(layout.id(cell), 1 << spine);
                    break;
                }
                viewer.cells(cell, cell);
                for (ray, limit) in &mut rays {
                    *limit = self.ray(cell, 1 << spine, *ray, *limit, viewer);
                }
            }
        }
    }

    /// Follows a ray after `earlier` steps, and returns how many cells were clear, up to `limit`.
    #[inline]
    fn ray(
        &self,
        from: Cell,
        earlier: u8,
        ray: usize,
        limit: u32,
        viewer: &mut impl Viewer,
    ) -> u32 {
        if limit == 0 {
            return 0;
        }
        let (layout, stops) = (self.mask.layout, &self.stops[usize::from(ray.is_multiple_of(4))]);
        let clear = Place::new(layout, from).count_zeros(stops, ray, limit).min(limit);
        if clear > 0 {
            viewer.cells(moved(from, ray, 1), moved(from, ray, clear));
        }
        let stop = layout.id(from).wrapping_add(layout.offset(ray).wrapping_mul(clear + 1));
        if clear < limit && self.mask.open.get(stop) {
            viewer.corner(stop, earlier | 1 << ray);
        }
        clear
    }
}
