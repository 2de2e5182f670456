//! Random values tied to places, so that a cell can be made without keeping its neighbours.

use fastrand::Rng;
use gridway::Cell;

/// An endless field of random numbers.
#[derive(Clone, Copy)]
pub(super) struct Noise(u64);

impl Noise {
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.u64(..))
    }

    /// From 0 up to 1, and independent of every other place. It mixes as SplitMix64 does.
    pub fn white(self, (row, col): Cell) -> f64 {
        let place = ((row as u64) << 32) | col as u64;
        let mut bits = place.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(self.0);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        f64::from((bits >> 32) as u32) / (1u64 << 32) as f64
    }

    /// A whole number below `limit`.
    pub fn below(self, place: Cell, limit: usize) -> usize {
        (self.white(place) * limit as f64) as usize
    }

    /// From 0 to 1, with hills `scale` wide: white noise on a coarse lattice, eased in between.
    fn smooth(self, (row, col): Cell, scale: usize) -> f64 {
        let split = |index: usize| {
            let share = (index % scale) as f64 / scale as f64;
            (index / scale, share * share * (3.0 - 2.0 * share))
        };
        let ((top, down), (left, across)) = (split(row), split(col));
        let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let along = |row| mix(self.white((row, left)), self.white((row, left + 1)), across);
        mix(along(top), along(top + 1), down)
    }

    /// [`fractal`](Self::fractal) through a volume: unrelated slices `scale` apart, blended between.
    pub fn solid(self, layer: usize, cell: Cell, scale: usize) -> f64 {
        let slice =
            |index: usize| Self(self.white((index, 0)).to_bits() ^ self.0).fractal(cell, scale, 2);
        let share = (layer % scale) as f64 / scale as f64;
        // Without this, a blend of two slices would vary less than either.
        let spread = (share * share + (1.0 - share) * (1.0 - share)).sqrt();
        let blend = slice(layer / scale) * (1.0 - share) + slice(layer / scale + 1) * share;
        0.5 + (blend - 0.5) / spread
    }

    /// From 0 to 1: `octaves` layers of hills, each half as wide and high as the one before.
    pub fn fractal(self, cell: Cell, scale: usize, octaves: u32) -> f64 {
        let layer = |octave: u32| {
            let noise = Self(self.0.rotate_left(7 * octave));
            noise.smooth(cell, (scale >> octave).max(1)) * f64::from(1 << (octaves - 1 - octave))
        };
        (0..octaves).map(layer).sum::<f64>() / f64::from((1 << octaves) - 1)
    }
}
