//! Weighted terrain: paths beside the `pathfinding` crate and the textbook A*, prepared maps,
//! fields, and the work that must not grow with the map.
//!
//! The resistance raster is included when `GRIDWAY_DATA` names the folder of public data.

use std::path::Path;

use anyhow::{Result, ensure};
use gridway::{AStar, Cell, Grid, Moves, Rules};
use gridway_io::generate::{self, Kind, Recipe};
use gridway_io::{LoadOptions, load};

use crate::measure::{best, each, header, once, ratio, row, show};

type Query = (Cell, Cell);

pub fn run(_: &[String]) -> Result<()> {
    header(&["Map", "Moves", "Path", "pathfinding", "Ratio", "Field"]);
    for (side, count) in [(64, 100), (512, 10), (2048, 1)] {
        for (name, grid) in terrains(side)? {
            for grid in under_both_moves(&grid)? {
                paths(&format!("{name} {side}²"), &grid, &generate::queries(&grid, count, 1))?;
            }
        }
    }
    header(&["Map", "Moves", "Live", "Prepared", "Ratio", "Build", "MB"]);
    for (name, grid) in terrains(512)? {
        under_both_moves(&grid)?.into_iter().for_each(|grid| prepared(name, grid));
    }
    shapes()?;
    scale()
}

fn made(kind: Kind, side: usize) -> Result<Grid> {
    Ok(Recipe::new(kind, side, side).seed(1).build()?)
}

fn from_cost_fn(side: usize, mut cost: impl FnMut(Cell) -> f64) -> Result<Grid> {
    let costs: Vec<f64> =
        (0..side * side).map(|index| cost((index / side, index % side))).collect();
    Ok(Grid::from_costs(side, side, &costs)?)
}

fn terrains(side: usize) -> Result<Vec<(&'static str, Grid)>> {
    let mut grids = vec![
        ("smooth", made(Kind::Terrain, side)?),
        ("noise", made(Kind::Noise, side)?),
        ("patches", made(Kind::Patches, side)?),
    ];
    if let Some(data) = std::env::var_os("GRIDWAY_DATA") {
        let file = Path::new(&data).join("rasters/resistance_TestArea1.asc");
        let raster = load(&file, &LoadOptions::default())?.grid;
        // Its middle, without the rim that has no data, mirrored as often as it takes.
        let mirrored = |place: usize| 40 + (place % 512).min(511 - place % 512);
        grids.push((
            "raster",
            from_cost_fn(side, |(row, col)| raster.cost((mirrored(row), mirrored(col))))?,
        ));
    }
    Ok(grids)
}

fn under_both_moves(grid: &Grid) -> Result<[Grid; 2]> {
    let four = Rules { moves: Moves::Four, ..Rules::default() };
    let mut grids = [grid.clone().with_rules(four)?, grid.clone()];
    grids.iter_mut().for_each(Grid::set_up);
    Ok(grids)
}

fn time_paths(grid: &Grid, queries: &[Query]) -> f64 {
    each(queries, |(start, goal)| grid.find_path(start, goal))
}

fn paths(name: &str, grid: &Grid, queries: &[Query]) -> Result<()> {
    let peer = Peer::new(grid);
    let (start, goal) = queries[0];
    let (theirs, ours) = (peer.cost(start, goal), grid.path_cost(start, goal)?);
    ensure!(
        theirs.zip(ours).is_some_and(|(theirs, ours)| (theirs - ours).abs() <= 1e-4 * ours),
        "{name}: {theirs:?} against {ours:?}"
    );
    let (ours, theirs) =
        (time_paths(grid, queries), each(queries, |(start, goal)| peer.cost(start, goal)));
    let field = best(|| grid.field_from(&[start]));
    row(&[
        name.into(),
        grid.rules().moves.to_string(),
        show(ours),
        show(theirs),
        ratio(theirs, ours),
        show(field),
    ]);
    Ok(())
}

fn prepared(name: &str, mut grid: Grid) {
    let queries = generate::queries(&grid, 100, 2);
    let live = time_paths(&grid, &queries);
    let (build, ()) = once(|| grid.prepare());
    let (prepared, megabytes) = (time_paths(&grid, &queries), grid.memory_bytes() as f64 / 1e6);
    let (name, moves) = (format!("{name} 512²"), grid.rules().moves.to_string());
    row(&[
        name,
        moves,
        show(live),
        show(prepared),
        ratio(live, prepared),
        show(build),
        format!("{megabytes:.0}"),
    ]);
}

/// Awkward walls and awkward costs, against the textbook A*, as the worse of four and eight moves.
fn shapes() -> Result<()> {
    const SIDE: usize = 256;
    type Costs = (&'static str, fn(Cell, f64) -> f64);
    let costs: [Costs; 5] = [
        ("1 to 9", |_, random| 1.0 + (9.0 * random).floor()),
        ("A few swamps", |(row, col), _| if row % 100 < 16 && col % 90 < 16 { 5.0 } else { 1.0 }),
        ("Roads", |(row, col), _| if row % 100 == 50 || col % 90 == 45 { 0.5 } else { 1.0 }),
        ("A third free", |_, random| (3.0 * random).floor()),
        ("1e-6 to 1e9", |_, random| 10f64.powf(15.0 * random - 6.0)),
    ];
    header(&[&["Walls"][..], &costs.map(|(name, _)| name)].concat());
    for kind in [
        Kind::Empty,
        Kind::Random,
        Kind::Caves,
        Kind::Rooms,
        Kind::Maze,
        Kind::Spiral,
        Kind::Stripes,
    ] {
        let (walls, mut cells) = (made(kind, SIDE)?, vec![format!("{kind:?}")]);
        for (_, cost) in costs {
            let mut random = fastrand::Rng::with_seed(1);
            let grid = from_cost_fn(SIDE, |cell| {
                if walls.is_open(cell) { cost(cell, random.f64()) } else { f64::INFINITY }
            })?;
            let ratios = under_both_moves(&grid)?.map(|grid| {
                let queries = generate::queries(&grid, 12, 3);
                each(&queries, |(start, goal)| AStar::default().find_path(&grid, start, goal))
                    / time_paths(&grid, &queries)
            });
            cells.push(ratio(ratios[0].min(ratios[1]), 1.0));
        }
        row(&cells);
    }
    Ok(())
}

fn scale() -> Result<()> {
    header(&["Map", "Ten-step path", "Range of 300", "Edit"]);
    for side in [64, 4096] {
        let mut grid = made(Kind::Noise, side)?;
        grid.set_up();
        let cells: Vec<Cell> =
            (0..100).map(|turn| (side / 2 - 20 + turn % 31, side / 2 - 20 + turn % 29)).collect();
        let path = each(&cells, |(row, col)| grid.find_path((row, col), (row + 10, col + 4)));
        let range = each(&cells, |cell| grid.range_from(&[cell], 300.0));
        let edit = each(&cells, |cell| grid.set_cost(cell, grid.cost(cell) % 255.0 + 1.0));
        row(&[format!("noise {side}²"), show(path), show(range), show(edit)]);
    }
    Ok(())
}

/// The `pathfinding` crate's A* at its best: flat indices, no allocation for successors, and whole
/// costs, which it needs because floats have no total order.
struct Peer {
    /// Straight and diagonal costs, with a border of walls. A wall is 0.
    costs: Vec<[u32; 2]>,
    stride: usize,
    least: [u64; 2],
    directions: usize,
}

impl Peer {
    const UNIT: f64 = 65536.0;

    fn new(grid: &Grid) -> Self {
        let (stride, is_four) = (grid.cols() + 2, grid.rules().moves == Moves::Four);
        let lengths = [1.0, if is_four { 2.0 } else { grid.rules().diagonal_cost }];
        let whole = |cost: f64| {
            lengths.map(
                |length| if cost.is_finite() { (cost * length * Self::UNIT) as u32 } else { 0 },
            )
        };
        let cell =
            |index: usize| ((index / stride).wrapping_sub(1), (index % stride).wrapping_sub(1));
        let costs: Vec<_> =
            (0..stride * (grid.rows() + 2)).map(|index| whole(grid.cost(cell(index)))).collect();
        let least = costs
            .iter()
            .filter(|cost| cost[0] > 0)
            .min()
            .map_or([0; 2], |cost| cost.map(u64::from));
        Self { costs, stride, least, directions: if is_four { 4 } else { 8 } }
    }

    fn cost(&self, start: Cell, goal: Cell) -> Option<f64> {
        const STEPS: [(isize, isize); 8] =
            [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let index = |(row, col): Cell| ((row + 1) * self.stride + col + 1) as u32;
        let successors = |&from: &u32| {
            STEPS[..self.directions].iter().filter_map(move |&(down, right)| {
                let to = |down: isize, right: isize| {
                    (from as isize + down * self.stride as isize + right) as usize
                };
                let cost = self.costs[to(down, right)][usize::from(down * right != 0)];
                let is_legal =
                    cost > 0 && self.costs[to(down, 0)][0] > 0 && self.costs[to(0, right)][0] > 0;
                is_legal.then(|| (to(down, right) as u32, u64::from(cost)))
            })
        };
        let estimate = |&from: &u32| {
            let rows = (from as usize / self.stride).abs_diff(goal.0 + 1) as u64;
            let cols = (from as usize % self.stride).abs_diff(goal.1 + 1) as u64;
            rows.abs_diff(cols) * self.least[0] + rows.min(cols) * self.least[1]
        };
        let found =
            pathfinding::directed::astar::astar(&index(start), successors, estimate, |&at| {
                at == index(goal)
            });
        found.map(|(_, cost)| cost as f64 / Self::UNIT)
    }
}
