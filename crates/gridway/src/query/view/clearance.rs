//! Each cell's squared distance to the nearest wall: an exact distance transform in linear time.
//!
//! One pass finds the nearest wall in each column. Along a row, those make parabolas, whose lower
//! envelope is the squared distance (Meijster, Roerdink and Hesselink 2000). Distances are cut off
//! at a reach, so that a cell depends on nothing farther away and an edit is repaired locally.

use crate::map::{Layout, Mask, Rectangle};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::memory::zeroed;

#[derive(Clone)]
pub(super) struct Clearance {
    pub reach: usize,
    cols: usize,
    /// Row by row, at most the square of the reach.
    squares: Vec<u32>,
}

/// A reach past which nothing changes, since the edge of the map is nearer to every cell.
pub(super) fn longest_reach(layout: Layout) -> usize {
    layout.rows().min(layout.cols()) / 2 + 2
}

impl Clearance {
    pub fn new(mask: &Mask, reach: usize) -> Fallible<Self> {
        let layout = mask.layout;
        let mut clearance = Self { reach, cols: layout.cols(), squares: zeroed(layout.cells())? };
        for band in Rectangle::bands(layout, reach) {
            Checkpoint::now()?;
            clearance.measure(mask, &band);
        }
        Ok(clearance)
    }

    pub fn row(&self, row: usize) -> &[u32] {
        &self.squares[row * self.cols..][..self.cols]
    }

    pub fn repair(&mut self, mask: &Mask, edited: &Rectangle) {
        self.measure(mask, &edited.grown(self.reach - 1, self.reach - 1, mask.layout));
    }

    fn measure(&mut self, mask: &Mask, area: &Rectangle) {
        // Whatever is outside `seen` counts as wall: it is either off the map or out of reach.
        let seen = area.grown(self.reach - 1, self.reach - 1, mask.layout);
        let (width, reach) = (seen.cols.len(), self.reach as u16);
        let mut heights = vec![0; (seen.rows.len() + 1) * width];
        for (place, row) in seen.rows.clone().enumerate() {
            let (above, here) = heights[place * width..].split_at_mut(width);
            let first = mask.layout.id((row, seen.cols.start));
            for ((height, above), id) in here.iter_mut().zip(above).zip(first..) {
                *height = reach.min(*above + 1) * u16::from(mask.open.get(id));
            }
        }
        let (mut below, mut envelope) = (vec![0; width], Vec::new());
        for (row, heights) in seen.rows.clone().rev().zip(heights.rchunks(width)) {
            for (below, &height) in below.iter_mut().zip(heights) {
                *below = height.min(*below + 1);
            }
            if area.rows.contains(&row) {
                let squares = &mut self.squares[row * self.cols..][area.cols.clone()];
                lower_envelope(&below, reach, &mut envelope);
                let mut lowest = 0;
                for (square, col) in squares.iter_mut().zip((area.cols.start - seen.cols.start)..) {
                    let at = |place: usize| envelope[place].at(col as i64);
                    while lowest + 1 < envelope.len() && at(lowest + 1) <= at(lowest) {
                        lowest += 1;
                    }
                    *square = at(lowest).min(i64::from(reach).pow(2)) as u32;
                }
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.squares[..])
    }
}

/// The squared distance from a row's cells to the nearest wall in one column.
#[derive(Clone, Copy)]
struct Parabola {
    col: i64,
    lift: i64,
}

impl Parabola {
    #[inline]
    fn at(self, col: i64) -> i64 {
        (col - self.col).pow(2) + self.lift
    }

    /// Whether, at every column, one of its neighbours is as low.
    #[inline]
    fn is_hidden(self, left: Self, right: Self) -> bool {
        let (near, far) = (self.col - left.col, right.col - self.col);
        let rise = far * (self.lift - left.lift) + near * (self.lift - right.lift);
        i128::from(rise) >= i128::from(near * far) * i128::from(near + far)
    }
}

/// The parabolas that are lowest somewhere, from left to right, with a wall at each end.
fn lower_envelope(heights: &[u16], reach: u16, envelope: &mut Vec<Parabola>) {
    envelope.clear();
    envelope.push(Parabola { col: -1, lift: 0 });
    for (col, &height) in (0..).zip(heights.iter().chain(&[0])) {
        if height < reach {
            let next = Parabola { col, lift: i64::from(height).pow(2) };
            while matches!(envelope[..], [.., left, last] if last.is_hidden(left, next)) {
                envelope.pop();
            }
            envelope.push(next);
        }
    }
}
