//! Finds the way in and the way out of a maze that marks neither.
//!
//! The outer wall is the rectangle through the outermost rows and columns that are mostly wall,
//! which passes over a margin, a caption and specks. Each run of open cells on it is an opening.

use std::ops::RangeInclusive;

use gridway::{Cell, Grid};

use crate::{Error, Result};

/// The two openings in a maze's outer wall.
///
/// ```
/// use gridway_io::{LoadOptions, Openings, load_bytes};
///
/// let map = load_bytes("maze", b"#.###\n#...#\n###.#\n", &LoadOptions::default())?;
/// let openings = Openings::find(&map.grid)?;
/// assert_eq!((openings.start, openings.goal), ((0, 1), (2, 3)));
/// # Ok::<(), gridway_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Openings {
    /// The middle of the opening that comes first in reading order.
    pub start: Cell,
    /// The middle of the other one.
    pub goal: Cell,
    /// The grid to search, if the maze has a margin: the same, with the margin walled off.
    pub fenced: Option<Grid>,
}

impl Openings {
    /// Finds the openings, or says how many there are if not two.
    pub fn find(grid: &Grid) -> Result<Self> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let (mut in_row, mut in_col) = (vec![0; rows], vec![0; cols]);
        for (row, row_walls) in in_row.iter_mut().enumerate() {
            for (col, col_walls) in in_col.iter_mut().enumerate() {
                let wall = u32::from(!grid.is_open((row, col)));
                *row_walls += wall;
                *col_walls += wall;
            }
        }
        let (Some(down), Some(across)) = (mostly_wall(&in_row), mostly_wall(&in_col)) else {
            return Err(Error::Request("the map has no outer wall".into()));
        };
        let middles = openings(grid, ring(&down, &across));
        let &[first, second] = middles.as_slice() else {
            let count = middles.len();
            return Err(Error::Request(format!("the outer wall has {count} openings, not two")));
        };
        let (top, bottom) = (*down.start(), down.end() + 1);
        let (left, right) = (*across.start(), across.end() + 1);
        let margins = [
            (0..top, 0..cols),
            (bottom..rows, 0..cols),
            (0..rows, 0..left),
            (0..rows, right..cols),
        ];
        let mut fenced = None;
        for (down, across) in margins.into_iter().filter(|(a, b)| !a.is_empty() && !b.is_empty()) {
            fenced.get_or_insert_with(|| grid.clone()).fill(down, across, f64::INFINITY)?;
        }
        Ok(Self { start: first.min(second), goal: first.max(second), fenced })
    }
}

/// From the first to the last line with over half as many walls as the fullest, if they differ.
fn mostly_wall(walls: &[u32]) -> Option<RangeInclusive<usize>> {
    let half = walls.iter().max()? / 2;
    let first = walls.iter().position(|&count| count > half)?;
    let last = walls.iter().rposition(|&count| count > half)?;
    (first < last).then_some(first..=last)
}

/// The cells round a rectangle, clockwise.
fn ring(down: &RangeInclusive<usize>, across: &RangeInclusive<usize>) -> Vec<Cell> {
    let (top, bottom, left, right) = (*down.start(), *down.end(), *across.start(), *across.end());
    (left..right)
        .map(|col| (top, col))
        .chain((top..bottom).map(|row| (row, right)))
        .chain((left + 1..=right).rev().map(|col| (bottom, col)))
        .chain((top + 1..=bottom).rev().map(|row| (row, left)))
        .collect()
}

/// The middle of each run of open cells that leads inside.
fn openings(grid: &Grid, mut ring: Vec<Cell>) -> Vec<Cell> {
    let (first, last) = (ring[0], ring[ring.len() / 2]);
    // A notch, such as a rounded corner, has only wall behind it.
    let leads_inside = |&(row, col): &Cell| {
        let behind = (row.min(last.0 - 1).max(first.0 + 1), col.min(last.1 - 1).max(first.1 + 1));
        let corner = behind.0 != row && behind.1 != col;
        !corner && grid.is_open(behind)
    };
    // Starting on a wall keeps a run from being cut in two.
    let wall = ring.iter().position(|&cell| !grid.is_open(cell)).unwrap_or(0);
    ring.rotate_left(wall);
    ring.split(|&cell| !grid.is_open(cell))
        .filter(|run| run.iter().any(leads_inside))
        .map(|run| run[run.len() / 2])
        .collect()
}
