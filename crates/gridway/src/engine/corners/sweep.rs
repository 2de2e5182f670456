//! Finds the corners that a cell sees.
//!
//! A *spine* runs from the cell along a diagonal, or along a column with four moves, and two rays
//! leave each cell of it. A parallelogram is clear only if every earlier ray was at least as long,
//! so each ray is cut off at the shortest so far.

use super::Stops;
use crate::grid::{Bits, Id, Layout, Mask, Metric, Movement, WINDOW};
use crate::path::{Trail, heading};
use crate::{Cell, Grid, Path};

/// A corner, as it is seen from a cell.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub id: Id,
    /// The one or two directions of the steps that lead to it.
    pub steps: u8,
    /// With four moves, a step down and a step across count as one diagonal.
    pub straight: u32,
    pub diagonal: u32,
}

impl Sight {
    #[inline]
    pub fn length(self, metric: Metric) -> u64 {
        metric.length(self.straight.into(), self.diagonal.into())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sweeper<'a> {
    pub mask: &'a Mask,
    pub stops: &'a Stops,
    pub movement: Movement,
}

/// A cell's ids in the layout by rows and in the layout by columns.
#[derive(Clone, Copy)]
struct Place(Id, Id);

const NORTH: usize = 0;
const EAST: usize = 2;
const SOUTH: usize = 4;
const WEST: usize = 6;

impl Sweeper<'_> {
    /// Visits each corner that `cell` sees by steps that are all in `allowed`, in an order that
    /// does not depend on `allowed`. Returns how far it looked, which is past `radius` if that
    /// may have hidden a corner.
    #[inline]
    pub fn sweep(&self, cell: Cell, allowed: u8, radius: u32, mut visit: impl FnMut(Sight)) -> u32 {
        let (place, visit) = (self.place(cell), &mut visit);
        let n = self.first_ray::<NORTH>(place, allowed, radius, visit);
        let e = self.first_ray::<EAST>(place, allowed, radius, visit);
        let s = self.first_ray::<SOUTH>(place, allowed, radius, visit);
        let w = self.first_ray::<WEST>(place, allowed, radius, visit);
        let spine = if self.movement == Movement::Four {
            self.column::<NORTH>(place, n, [e, w], visit);
            self.column::<SOUTH>(place, s, [e, w], visit);
            0
        } else {
            self.diagonal::<1, NORTH, EAST>(place, allowed, radius, [n, e], visit)
                .max(self.diagonal::<3, SOUTH, EAST>(place, allowed, radius, [s, e], visit))
                .max(self.diagonal::<5, SOUTH, WEST>(place, allowed, radius, [s, w], visit))
                .max(self.diagonal::<7, NORTH, WEST>(place, allowed, radius, [n, w], visit))
        };
        spine.max(n).max(e).max(s).max(w) + 1
    }

    #[inline(always)]
    fn first_ray<const RAY: usize>(
        &self,
        from: Place,
        allowed: u8,
        radius: u32,
        visit: &mut impl FnMut(Sight),
    ) -> u32 {
        let mut limit = if allowed & 1 << RAY == 0 { 0 } else { radius };
        self.ray::<RAY>(from, &mut limit, |id, straight| {
            visit(Sight { id, steps: 1 << RAY, straight, diagonal: 0 });
        });
        limit
    }

    #[inline(always)]
    fn column<const SPINE: usize>(
        &self,
        mut place: Place,
        length: u32,
        [mut east, mut west]: [u32; 2],
        visit: &mut impl FnMut(Sight),
    ) {
        for rows in 1..=length {
            if east | west == 0 {
                return;
            }
            place = self.step(place, SPINE);
            let sight = |id, cols: u32, ray: usize| {
                let (straight, diagonal) = (rows.abs_diff(cols), rows.min(cols));
                Sight { id, steps: 1 << SPINE | 1 << ray, straight, diagonal }
            };
            self.ray::<EAST>(place, &mut east, |id, cols| visit(sight(id, cols, EAST)));
            self.ray::<WEST>(place, &mut west, |id, cols| visit(sight(id, cols, WEST)));
        }
    }

    /// Returns how far it got.
    #[inline(always)]
    fn diagonal<const SPINE: usize, const DOWN: usize, const ACROSS: usize>(
        &self,
        mut place: Place,
        allowed: u8,
        radius: u32,
        [mut down, mut across]: [u32; 2],
        visit: &mut impl FnMut(Sight),
    ) -> u32 {
        let (open, mut diagonal, mut reach) = (&self.mask.open, 0, 0);
        while allowed & 1 << SPINE != 0 && diagonal < radius {
            // A ray that got anywhere has shown that its side cell is open.
            if down == 0 || across == 0 {
                let [one, other] = [DOWN, ACROSS].map(|side| open.get(self.step(place, side).0));
                if !self.movement.allows_diagonal(one, other) {
                    break;
                }
            }
            (place, diagonal) = (self.step(place, SPINE), diagonal + 1);
            if self.stops.by_row.get(place.0) {
                if open.get(place.0) {
                    visit(Sight { id: place.0, steps: 1 << SPINE, straight: 0, diagonal });
                }
                break;
            }
            let sight = |id, straight, ray: usize| Sight {
                id,
                steps: 1 << SPINE | 1 << ray,
                straight,
                diagonal,
            };
            self.ray::<DOWN>(place, &mut down, |id, length| visit(sight(id, length, DOWN)));
            self.ray::<ACROSS>(place, &mut across, |id, length| visit(sight(id, length, ACROSS)));
            reach = reach.max(diagonal + down.max(across));
        }
        reach.max(diagonal)
    }

    /// Lowers `limit` to the number of clear cells that way, and reports a corner that lowers it.
    #[inline(always)]
    fn ray<const RAY: usize>(&self, from: Place, limit: &mut u32, found: impl FnOnce(Id, u32)) {
        if *limit == 0 {
            return;
        }
        let clear = self.clear(from, RAY, *limit);
        if clear < *limit {
            *limit = clear;
            let id = from.0.wrapping_add(self.mask.layout.offset(RAY).wrapping_mul(clear + 1));
            if self.mask.open.get(id) {
                found(id, clear + 1);
            }
        }
    }

    /// The number of cells before the first stop, or any number from `limit` up.
    #[inline(always)]
    fn clear(&self, from: Place, ray: usize, limit: u32) -> u32 {
        let (bits, id): (&Bits, Id) = match ray {
            EAST | WEST => (&self.stops.by_row, from.0),
            _ => (&self.stops.by_col, from.1),
        };
        let (forward, mut passed) = (ray == EAST || ray == SOUTH, 0);
        loop {
            let word = if forward {
                bits.window(id + 1 + passed)
            } else {
                bits.window_back(id - 1 - passed)
            };
            if word != 0 {
                return passed + if forward { word.trailing_zeros() } else { word.leading_zeros() };
            }
            passed += WINDOW;
            if passed >= limit {
                return passed;
            }
        }
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> Place {
        Place(self.mask.layout.id(cell), self.mask.layout.transposed().id((cell.1, cell.0)))
    }

    #[inline(always)]
    fn step(&self, from: Place, direction: usize) -> Place {
        let layout: Layout = self.mask.layout;
        let mirrored = (WEST + 8 - direction) % 8;
        Place(
            from.0.wrapping_add(layout.offset(direction)),
            from.1.wrapping_add(layout.transposed().offset(mirrored)),
        )
    }

    /// A path of a spine and one ray that meets no corner. There is one if the ends see each other.
    pub fn direct_path(&self, grid: &Grid, start: Cell, goal: Cell) -> Option<Path> {
        let (rows, cols) = (start.0.abs_diff(goal.0), start.1.abs_diff(goal.1));
        let (down, right) = heading(start, goal);
        let vertical = if down > 0 { SOUTH } else { NORTH };
        let horizontal = if right > 0 { EAST } else { WEST };
        let is_clear = |from: Cell, ray: usize, cells: usize| {
            cells == 0 || self.clear(self.place(from), ray, cells as u32) as usize >= cells
        };
        let turn = if self.movement == Movement::Four {
            // The turn counts as part of the spine, unless it is the goal.
            let spine = if cols == 0 { rows.saturating_sub(1) } else { rows };
            is_clear(start, vertical, spine).then_some((goal.0, start.1))?
        } else {
            let along =
                |from: usize, sign| from.wrapping_add_signed(sign * rows.min(cols) as isize);
            (along(start.0, down), along(start.1, right))
        };
        let (ray, length) = if turn.0 == goal.0 {
            (horizontal, turn.1.abs_diff(goal.1))
        } else {
            (vertical, rows - cols)
        };
        if !is_clear(turn, ray, length.saturating_sub(1)) {
            return None;
        }
        if self.movement != Movement::Four {
            let (mut place, last) = (self.place(start), self.mask.layout.id(goal));
            for _ in 0..rows.min(cols) {
                let sides = [vertical, horizontal].map(|side| self.step(place, side));
                let [one, other] = sides.map(|side| self.mask.open.get(side.0));
                place = self.step(sides[0], horizontal);
                let stopped = self.stops.by_row.get(place.0) && place.0 != last;
                if stopped || !self.movement.allows_diagonal(one, other) {
                    return None;
                }
            }
        }
        let mut trail = Trail::new(start);
        trail.line_to(turn);
        trail.line_to(goal);
        Some(trail.finish(grid))
    }
}
