//! Maps made from noise: caves, and ground with costs.

use fastrand::Rng;
use gridway::{Cell, CostRows, Grid, Result};

use super::below;
use super::noise::Noise;

fn from_cost_fn((rows, cols): Cell, cost: impl Fn(Cell) -> f64) -> Result<Grid> {
    let mut costs = CostRows::new(rows, cols, None)?;
    for row in 0..rows {
        costs.push(&(0..cols).map(|col| cost((row, col))).collect::<Vec<_>>())?;
    }
    costs.finish()
}

/// The level that a share of some drawn values lie below.
pub(super) fn level(share: f64, draw: impl FnMut() -> f64) -> f64 {
    const SAMPLES: usize = 4096;
    let mut sample: Vec<_> = std::iter::repeat_with(draw).take(SAMPLES).collect();
    sample.sort_by(f64::total_cmp);
    sample[0] = f64::NEG_INFINITY;
    sample.get((share * SAMPLES as f64) as usize).copied().unwrap_or(f64::INFINITY)
}

pub(super) fn caves((rows, cols): Cell, scale: usize, density: f64, rng: &mut Rng) -> Result<Grid> {
    let noise = Noise::new(rng);
    let height = |cell| noise.fractal(cell, scale, 5);
    let level = level(density, || height((below(rng, rows), below(rng, cols))));
    Grid::from_fn(rows, cols, |cell| height(cell) >= level)
}

pub(super) fn smooth(size: Cell, scale: usize, rng: &mut Rng) -> Result<Grid> {
    let noise = Noise::new(rng);
    from_cost_fn(size, |cell| {
        // Summed layers seldom come near 0 or 1, so their middle is stretched over the range.
        let share = ((noise.fractal(cell, scale, 3) - 0.15) / 0.7).clamp(0.0, 1.0);
        (100.0 + 900.0 * share).round() / 100.0
    })
}

pub(super) fn white_noise(size: Cell, rng: &mut Rng) -> Result<Grid> {
    let noise = Noise::new(rng);
    from_cost_fn(size, |cell| 1.0 + noise.below(cell, 255) as f64)
}

pub(super) fn patches(size: Cell, scale: usize, rng: &mut Rng) -> Result<Grid> {
    let layers = [(f64::INFINITY, 0.76), (5.0, 0.76), (3.0, 0.73), (2.0, 0.7)];
    let layers = layers.map(|(cost, level)| (cost, level, Noise::new(rng)));
    from_cost_fn(size, |cell| {
        let patch = layers.iter().find(|(_, level, noise)| noise.fractal(cell, scale, 3) > *level);
        patch.map_or(1.0, |patch| patch.0)
    })
}
