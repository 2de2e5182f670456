//! Swaps the rows and columns of a map of bits, in square blocks.

use super::{Bits, Layout, WINDOW};

impl Bits {
    /// Copies the cells of `layout` into `result`, in the transposed layout. Its padding is kept.
    pub fn transposed_into(&self, mut result: Self, layout: Layout) -> Self {
        let (flipped, side) = (layout.transposed(), WINDOW as usize);
        for top in (0..layout.rows()).step_by(side) {
            let rows = side.min(layout.rows() - top);
            for left in (0..layout.cols()).step_by(side) {
                let mut block = [0; 64];
                for (row, word) in block[..rows].iter_mut().enumerate() {
                    *word = self.window(layout.id((top + row, left)));
                }
                // Swap the two off-diagonal quarters, then the quarters of each quarter, and so on.
                swap_quarters::<32>(&mut block);
                swap_quarters::<16>(&mut block);
                swap_quarters::<8>(&mut block);
                swap_quarters::<4>(&mut block);
                swap_quarters::<2>(&mut block);
                swap_quarters::<1>(&mut block);
                for (col, &word) in block[..side.min(layout.cols() - left)].iter().enumerate() {
                    result.write(flipped.id((left + col, top)), rows as u32, word);
                }
            }
        }
        result
    }
}

#[inline]
fn swap_quarters<const SIDE: usize>(block: &mut [u64; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in block.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let different = (*upper >> SIDE ^ *lower) & low_halves;
            *lower ^= different;
            *upper ^= different << SIDE;
        }
    }
}
