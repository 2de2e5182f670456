//! Maps with layers: floors joined by stairs, and volumes.

use fastrand::Rng;
use gridway::{CostRows, Grid, Mask, Result, Shape, Way};

use super::below;
use super::noise::Noise;
use super::terrain::level;

/// What it costs to take the stairs to the next floor.
const STAIRS_COST: f64 = 4.0;
const STAIRS_FOR_EACH_FLOOR: usize = 2;
/// Places are drawn until both floors are open there, but no more often than this.
const TRIES_FOR_STAIRS: usize = 1000;

/// Flat maps of one size, as layers.
pub(super) fn stack(shape: Shape, mut floor: impl FnMut() -> Result<Grid>) -> Result<Grid> {
    let (mut costs, mut values) = (CostRows::with_shape(shape, None)?, Vec::new());
    for _ in 0..shape.layers().unwrap_or(1) {
        let floor = floor()?;
        for row in 0..shape.rows() {
            values.clear();
            values.extend((0..shape.cols()).map(|col| floor.cost((row, col))));
            costs.push(&values)?;
        }
    }
    costs.finish()
}

pub(super) fn add_stairs(grid: &mut Grid, rng: &mut Rng) -> Result<()> {
    let shape = grid.shape();
    for layer in 1..shape.layers().unwrap_or(1) {
        let mut built = 0;
        for _ in 0..TRIES_FOR_STAIRS {
            let (row, col) = (below(rng, shape.rows()), below(rng, shape.cols()));
            let (foot, head) = (shape.cell(layer - 1, row, col)?, shape.cell(layer, row, col)?);
            if built < STAIRS_FOR_EACH_FLOOR && grid.is_open(foot) && grid.is_open(head) {
                grid.add_link(foot, head, STAIRS_COST, Way::Both)?;
                built += 1;
            }
        }
    }
    Ok(())
}

/// Caves that run on from one layer to the next.
pub(super) fn caverns(shape: Shape, scale: usize, density: f64, rng: &mut Rng) -> Result<Grid> {
    let (noise, layers) = (Noise::new(rng), shape.layers().unwrap_or(1));
    let rock = level(density, || {
        noise.solid(below(rng, layers), (below(rng, shape.rows()), below(rng, shape.cols())), scale)
    });
    let (mut mask, mut values) = (Mask::with_shape(shape)?, Vec::new());
    for row in 0..layers * shape.rows() {
        let (layer, in_layer) = (row / shape.rows(), row % shape.rows());
        values.clear();
        values.extend((0..shape.cols()).map(|col| noise.solid(layer, (in_layer, col), scale)));
        mask.set_row(row, &values, |value| value >= rock);
    }
    Ok(Grid::from_mask(mask))
}
