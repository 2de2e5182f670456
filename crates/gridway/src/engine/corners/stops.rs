//! The cells that stop a ray, which are the walls and the corners, by rows and by columns.

use crate::grid::{Bits, Id, Mask, Movement, WINDOW, WINDOW_MASK, ones};

#[derive(Clone)]
pub(crate) struct Stops {
    pub by_row: Bits,
    /// The same bits in the transposed layout, so that columns are read a word at a time too.
    pub by_col: Bits,
    pub corner_count: usize,
}

impl Stops {
    pub fn new(mask: &Mask, movement: Movement) -> Self {
        let layout = mask.layout;
        let mut by_row = Bits::ones(layout);
        let mut corner_count = 0;
        let last = layout.id((layout.rows() - 1, layout.cols() - 1));
        for id in (layout.id((0, 0))..=last).step_by(WINDOW as usize - 2) {
            let (open, corners) = open_and_corners(mask, movement, id);
            corner_count += corners.count_ones() as usize;
            by_row.write(id, WINDOW - 2, !open | corners);
        }
        let by_col = by_row.transposed_into(Bits::ones(layout.transposed()), layout);
        Self { by_row, by_col, corner_count }
    }

    /// The corners among the 64 ids of an aligned word.
    #[inline]
    pub fn corners(&self, mask: &Mask, word: usize) -> u64 {
        self.by_row.word(word) & mask.open.word(word)
    }

    /// Follows a cell that has just been opened or walled in `mask`.
    pub fn repair(&mut self, mask: &Mask, movement: Movement, id: Id) {
        let layout = mask.layout;
        let (row, col) = layout.cell(id);
        let first = col.saturating_sub(1);
        let count = (col + 2).min(layout.cols()) - first;
        for near in row.saturating_sub(1)..(row + 2).min(layout.rows()) {
            let id = layout.id((near, first));
            let (open, corners) = open_and_corners(mask, movement, id);
            let (old, new, within) = (self.by_row.window(id), !open | corners, (1 << count) - 1);
            let was_open = open ^ u64::from(near == row) << (col - first);
            self.corner_count += (corners & within).count_ones() as usize;
            self.corner_count -= (old & was_open & within).count_ones() as usize;
            self.by_row.write(id, count as u32, new);
            for bit in ones((old ^ new) & within) {
                self.by_col.set(layout.transposed().id((first + bit, near)), new >> bit & 1 != 0);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.by_row.memory_bytes() + self.by_col.memory_bytes()
    }
}

/// The open cells and the corners among the ids from `id` up, two short of a window.
#[inline]
fn open_and_corners(mask: &Mask, movement: Movement, id: Id) -> (u64, u64) {
    let stride = mask.layout.stride();
    let three = |id: Id| {
        let bits = mask.open.window(id - 1);
        [bits, bits >> 1, bits >> 2]
    };
    let ([nw, n, ne], [w, open, e], [sw, s, se]) =
        (three(id - stride), three(id), three(id + stride));
    let at_each_side = |test: fn([u64; 5]) -> u64| {
        test([w, nw, n, ne, e])
            | test([n, ne, e, se, s])
            | test([e, se, s, sw, w])
            | test([s, sw, w, nw, n])
    };
    let corners = match movement {
        // A wall diagonally ahead, with open cells on both sides of it.
        Movement::Four | Movement::Strict => {
            at_each_side(|[left, wall, ahead, ..]| left & !wall & ahead)
        }
        // A wall straight ahead, which a diagonal step can pass on one side at least.
        Movement::Cut => at_each_side(|[l, dl, wall, dr, r]| !wall & l & r & (dl | dr)),
        Movement::Squeeze => at_each_side(|[l, dl, wall, dr, r]| !wall & (dr & (l | dl) | dl & r)),
    };
    (open, open & corners & WINDOW_MASK >> 2)
}
