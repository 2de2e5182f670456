//! Finds the jump points that canonical paths from a cell come to first.

use super::{Jump, Stops};
use crate::Cell;
use crate::map::place::{EAST, NORTH, Place, SOUTH, WEST};
use crate::map::{Mask, Movement};
use crate::support::simd::with_simd;

/// A spine this long ends at the next corner. Otherwise each corner of a long slanted wall would
/// sweep the whole of it, and the graph would not be linear in the map.
const LONG_SPINE: u32 = 32;

/// How far a sweep went.
#[derive(Default)]
pub(super) struct Swept {
    pub spine_cells: u32,
    /// Whether it stopped at its radius anywhere.
    pub is_cut_off: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Sweeper<'a> {
    pub mask: &'a Mask,
    pub stops: &'a Stops,
    pub movement: Movement,
}

impl Sweeper<'_> {
    #[inline]
    pub fn legal_steps(&self, cell: Cell) -> u8 {
        self.movement.legal(self.mask.around(self.mask.layout.id(cell)))
    }

    /// The steps that a canonical path can take after a jump.
    #[inline(always)]
    pub(super) fn onward(&self, jump: Jump) -> u8 {
        self.movement.canonical(self.mask.around(jump.id), jump.last.into())
    }

    /// Adds the jumps that begin with the legal `steps`, in order of direction. It may leave out
    /// those of more than `radius` steps.
    pub(super) fn sweep(&self, cell: Cell, steps: u8, radius: u32, jumps: &mut Vec<Jump>) -> Swept {
        with_simd(
            #[inline(always)]
            || self.sweep_inline(cell, steps, radius, jumps),
        )
    }

    #[inline(always)]
    fn sweep_inline(&self, cell: Cell, steps: u8, radius: u32, jumps: &mut Vec<Jump>) -> Swept {
        let from = Place::new(self.mask.layout, cell);
        let mut sweep =
            Sweep { sweeper: *self, radius, swept: Swept::default(), jumps: std::mem::take(jumps) };
        let has = |direction: usize| steps & 1 << direction != 0;
        macro_rules! in_each_direction {
            ($($direction:literal => $method:ident $(::<$($rays:ident),+>)?),+) => {
                $(if has($direction) { sweep.$method::<$direction $($(, $rays)+)?>(from); })+
            };
        }
        if self.movement == Movement::Four {
            in_each_direction!(0 => spine::<EAST, WEST>, 2 => straight, 4 => spine::<EAST, WEST>, 6 => straight);
        } else {
            in_each_direction!(
                0 => straight, 1 => spine::<NORTH, EAST>, 2 => straight, 3 => spine::<SOUTH, EAST>,
                4 => straight, 5 => spine::<SOUTH, WEST>, 6 => straight, 7 => spine::<NORTH, WEST>
            );
        }
        *jumps = sweep.jumps;
        sweep.swept
    }
}

struct Sweep<'a> {
    sweeper: Sweeper<'a>,
    radius: u32,
    swept: Swept,
    jumps: Vec<Jump>,
}

impl Sweep<'_> {
    #[inline(always)]
    fn straight<const RAY: usize>(&mut self, from: Place) {
        self.ray::<RAY, RAY>(from, 0);
    }

    #[inline(always)]
    fn spine<const SPINE: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        mut place: Place,
    ) {
        let Sweeper { mask, stops, movement } = self.sweeper;
        let is_diagonal = SPINE % 2 == 1;
        let can_be_forced = matches!(movement, Movement::Cut | Movement::Squeeze);
        let mut length = 0;
        while length < self.radius {
            (place, length) = (place.step(mask.layout, SPINE), length + 1);
            if !mask.open.get(place.id) {
                break;
            }
            if (can_be_forced || length >= LONG_SPINE) && stops.corners.get(place.id) {
                let natural = 1 << SPINE | 1 << ONE | 1 << OTHER;
                let onward = movement.canonical(mask.around(place.id), SPINE);
                if length >= LONG_SPINE || onward & !natural != 0 {
                    self.jumps.push(Jump::new::<SPINE, SPINE>(place.id, length, 0));
                    break;
                }
            }
            let (one, other) =
                (self.ray::<SPINE, ONE>(place, length), self.ray::<SPINE, OTHER>(place, length));
            if is_diagonal && !movement.allows_diagonal(one, other) {
                break;
            }
        }
        self.swept.spine_cells += length;
        self.swept.is_cut_off |= length >= self.radius;
    }

    /// Follows a ray from `along` steps down a spine, and returns whether its first cell is open.
    #[inline(always)]
    fn ray<const SPINE: usize, const RAY: usize>(&mut self, from: Place, along: u32) -> bool {
        let Sweeper { mask, stops, .. } = self.sweeper;
        let (stops, open) = match RAY {
            EAST | WEST => (&stops.along_rows[usize::from(RAY == WEST)], &mask.open),
            _ => (&stops.along_columns[usize::from(RAY == NORTH)], &stops.columns.open),
        };
        let (clear, is_corner) = from.count_to_flag(stops, open, RAY, self.radius);
        if clear >= self.radius {
            self.swept.is_cut_off = true;
            return true;
        } else if !is_corner {
            return clear > 0;
        }
        let id = from.id.wrapping_add(mask.layout.offset(RAY).wrapping_mul(clear + 1));
        self.jumps.push(Jump::new::<SPINE, RAY>(id, along, clear + 1));
        true
    }
}
