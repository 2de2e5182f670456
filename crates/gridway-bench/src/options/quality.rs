//! How much longer smoothed paths are than the best lines, found on visibility graphs.
//!
//! One graph joins the centres of cells, as waypoints do. The other joins the corners of walls, and
//! gives the best line for a point that may graze them.

use anyhow::Result;
use gridway::{Cell, Grid, Options};
use gridway_io::generate::{Kind, Recipe, queries};

use crate::measure::{header, row};

/// The corner graph is drawn on a map of this many times the size, so its points are a hundredth
/// of a cell from the true corners. An odd number keeps centres at centres.
const ZOOM: usize = 51;

pub fn run() -> Result<()> {
    header(&["Map", "Grid path", "Smoothed, over centres", "Smoothed, over wall corners"]);
    for (kind, scale, side) in [
        (Kind::Caves, 10, 48),
        (Kind::Caves, 16, 64),
        (Kind::Rooms, 12, 48),
        (Kind::Pillars, 8, 48),
    ] {
        let mut ratios = Vec::new();
        for seed in 0..3 {
            let grid = Recipe::new(kind, side, side).scale(scale).seed(seed).build()?;
            let zoomed = Grid::from_fn(side * ZOOM, side * ZOOM, |(row, col)| {
                grid.is_open((row / ZOOM, col / ZOOM))
            })?;
            let cells = (0..side * side).map(|place| (place / side, place % side));
            let centres: Vec<Cell> = cells.filter(|&cell| grid.is_open(cell)).collect();
            let corners: Vec<Cell> =
                centres.iter().flat_map(|&cell| corners(&grid, cell)).collect();
            for (start, goal) in
                queries(&grid, 20, seed).into_iter().filter(|ends| ends.0 != ends.1)
            {
                let cost = |smooth| {
                    let options = Options { smooth, ..Options::default() };
                    let outcome = grid.find_path_with(start, &[goal], &options)?.outcome;
                    anyhow::Ok(outcome.path().map_or(f64::INFINITY, |path| path.cost()))
                };
                let middle = |(row, col): Cell| (row * ZOOM + ZOOM / 2, col * ZOOM + ZOOM / 2);
                let best = best_line(&grid, &centres, start, goal);
                let grazing =
                    best_line(&zoomed, &corners, middle(start), middle(goal)) / ZOOM as f64;
                ratios.push([cost(false)? / best, cost(true)? / best, cost(true)? / grazing]);
            }
        }
        let mean =
            |column: usize| ratios.iter().map(|all| all[column]).sum::<f64>() / ratios.len() as f64;
        let excesses = (0..3).map(|column| format!("+{:.2}%", 100.0 * (mean(column) - 1.0)));
        row(&[format!("{kind} {side}²")].into_iter().chain(excesses).collect::<Vec<_>>());
    }
    Ok(())
}

/// The points of a cell, on the zoomed map, that touch a convex corner of a wall.
fn corners(grid: &Grid, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let diagonals = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
    diagonals.filter_map(move |(down, right)| {
        let wall = ((row + 2 * down).wrapping_sub(1), (col + 2 * right).wrapping_sub(1));
        let is_convex =
            !grid.is_open(wall) && grid.is_open((wall.0, col)) && grid.is_open((row, wall.1));
        is_convex.then_some((row * ZOOM + down * (ZOOM - 1), col * ZOOM + right * (ZOOM - 1)))
    })
}

/// The length of the shortest line that bends only at `points`, by A*.
fn best_line(grid: &Grid, points: &[Cell], start: Cell, goal: Cell) -> f64 {
    let length =
        |a: Cell, b: Cell| ((a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)) as f64).sqrt();
    let mut open: Vec<_> =
        points.iter().chain([&goal]).map(|&point| (point, f64::INFINITY)).collect();
    let (mut point, mut cost) = (start, 0.0);
    while point != goal {
        for (other, known) in &mut open {
            let through = cost + length(point, *other);
            if through < *known && grid.line_of_sight(point, *other).expect("on the map") {
                *known = through;
            }
        }
        let f = |place: usize| open[place].1 + length(open[place].0, goal);
        let next = (0..open.len()).min_by(|&one, &other| f(one).total_cmp(&f(other)));
        (point, cost) = open.swap_remove(next.expect("the goal is open"));
    }
    cost
}
