//! The crates that games use for terrain and for hexes. Each gives its mean seconds for a path.

use anyhow::{Result, ensure};
use gridway::Grid;
use hexx::Hex;
use hierarchical_pathfinding::prelude::{ManhattanNeighborhood, PathCache, PathCacheConfig};

use super::costs_of;
use crate::maps::Query;
use crate::measure::each;

/// HPA* with 4 moves and chunks of 32, whose paths are not always shortest.
pub fn hierarchical(grid: &Grid, queries: &[Query]) -> f64 {
    let costs = costs_of(grid);
    let whole: Vec<_> =
        costs.cells.iter().map(|&cost| if cost.is_finite() { cost as isize } else { -1 }).collect();
    let cost = |(col, row): (usize, usize)| whole[row * costs.cols + col];
    let neighbours = ManhattanNeighborhood::new(costs.cols, costs.rows);
    let cache = PathCache::new(
        (costs.cols, costs.rows),
        cost,
        neighbours,
        PathCacheConfig::with_chunk_size(32),
    );
    each(queries, |(start, goal)| {
        cache.find_path((start.1, start.0), (goal.1, goal.0), cost).map(|path| path.resolve(cost))
    })
}

/// A* on axial hexes.
pub fn hexx(grid: &Grid, queries: &[Query]) -> Result<f64> {
    let costs = costs_of(grid);
    let cost = |hex: Hex| costs.at((hex.y as usize, hex.x as usize));
    let find = |(start, goal): Query| {
        let [start, goal] = [start, goal].map(|(row, col)| Hex::new(col as i32, row as i32));
        hexx::algorithms::a_star(start, goal, |_, to| cost(to).is_finite().then(|| cost(to) as u32))
    };
    for &(start, goal) in queries {
        let theirs = find((start, goal)).map(|path| path[1..].iter().map(|&hex| cost(hex)).sum());
        ensure!(theirs == grid.path_cost(start, goal)?, "hexx differs from {start:?} to {goal:?}");
    }
    Ok(each(queries, find))
}
