//! A maze's outer wall: the ways in and out, and the margin round it.
//!
//! The outer wall is the rectangle through the outermost rows and columns that are mostly wall,
//! which passes over a margin, a caption and specks. Each run of open cells on it is an opening.

use std::ops::Range;

use gridway::{Cell, Grid, Setup};

use crate::{Error, Map, Margin, Result};

/// A margin is paper, with perhaps a caption. Ground with more walls than this is part of the map.
const MOST_WALLS_IN_MARGIN: f64 = 0.1;

/// Some rows and columns.
type Block = (Range<usize>, Range<usize>);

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
        let outline =
            Outline::of(grid).ok_or_else(|| Error::Request("the map has no outer wall".into()))?;
        let (start, goal) = outline.ends().ok_or_else(|| {
            let count = outline.openings.len();
            Error::Request(format!("the outer wall has {count} openings, not two"))
        })?;
        let fenced = outline.margin(grid).map(|blocks| walled(grid, blocks)).transpose()?;
        Ok(Self { start, goal, fenced })
    }
}

impl Map {
    /// Takes a maze's two openings as its ends unless it marks others, and closes its margin
    /// unless that is to be open. A map that is not plainly a maze is closed only if asked.
    /// `wall_off` does what [`walled`] does.
    pub(crate) fn enclose(
        &mut self,
        outline: &Outline,
        margin: Option<Margin>,
        wall_off: impl FnOnce(&Grid, Vec<Block>) -> Result<Grid>,
    ) -> Result<()> {
        if margin.is_none() && !outline.is_maze {
            return Ok(());
        }
        if let (None, None, Some((start, goal))) = (self.start, self.goal, outline.ends()) {
            (self.start, self.goal) = (Some(start), Some(goal));
        }
        // With fewer than two openings, no path between cells inside can use the margin.
        if !margin.map_or(outline.openings.len() >= 2, |margin| margin == Margin::Wall) {
            return Ok(());
        }
        let keeps_marks = |fenced: &Grid| {
            margin.is_some() || self.start.iter().chain(&self.goal).all(|&end| fenced.is_open(end))
        };
        let fenced = outline.margin(&self.grid).map(|blocks| wall_off(&self.grid, blocks));
        if let Some(fenced) = fenced.transpose()?.filter(keeps_marks) {
            let unfenced = std::mem::replace(&mut self.grid, fenced);
            self.unfenced = margin.is_none().then_some(unfenced);
        }
        Ok(())
    }
}

/// The number of walls in each row and in each column.
pub(crate) struct WallCounts {
    in_row: Vec<u32>,
    in_col: Vec<u32>,
    /// What the latest rows add to `in_col`. Adding bytes is four times as quick as adding words.
    recent: Vec<u8>,
}

impl WallCounts {
    /// A byte can count this many walls, and they fill whole vectors.
    const BATCH: usize = 224;

    pub fn new(cols: usize) -> Self {
        Self { in_row: Vec::new(), in_col: vec![0; cols], recent: vec![0; cols] }
    }

    /// Adds a row in which 1 is open and 0 is a wall.
    pub fn add_row(&mut self, open: &[u8]) {
        self.recent.iter_mut().zip(open).for_each(|(count, open)| *count += open ^ 1);
        let sums = open.chunks(Self::BATCH).map(|batch| u32::from(batch.iter().sum::<u8>()));
        self.in_row.push(open.len() as u32 - sums.sum::<u32>());
        if self.in_row.len().is_multiple_of(Self::BATCH) {
            self.settle();
        }
    }

    fn settle(&mut self) {
        for (count, recent) in self.in_col.iter_mut().zip(&mut self.recent) {
            *count += u32::from(std::mem::take(recent));
        }
    }
}

/// An outer wall.
pub(crate) struct Outline {
    /// The rows and the columns that it encloses, its own included.
    down: Range<usize>,
    across: Range<usize>,
    /// The cells of each run of open cells on it that leads inside.
    openings: Vec<Vec<Cell>>,
    /// Whether all four sides are mostly wall, and the margin is nearly clear, wholly so at its edge.
    is_maze: bool,
}

impl Outline {
    pub fn of(grid: &Grid) -> Option<Self> {
        let (mut counts, mut open) = (WallCounts::new(grid.cols()), Vec::new());
        for row in 0..grid.rows() {
            open.clear();
            open.extend((0..grid.cols()).map(|col| u8::from(grid.is_open((row, col)))));
            counts.add_row(&open);
        }
        Self::new(grid, counts)
    }

    pub fn new(grid: &Grid, mut counts: WallCounts) -> Option<Self> {
        counts.settle();
        let (down, across) = (mostly_wall(&counts.in_row)?, mostly_wall(&counts.in_col)?);
        let sides = sides(&down, &across);
        let is_wall = |side: &Vec<Cell>| {
            2 * side.iter().filter(|&&cell| grid.is_open(cell)).count() <= side.len()
        };
        // A wall in a corner of the margin is counted twice, which is close enough.
        let beyond = |walls: &[u32], inside: &Range<usize>| {
            walls[..inside.start].iter().chain(&walls[inside.end..]).sum::<u32>()
        };
        let margin_walls = beyond(&counts.in_row, &down) + beyond(&counts.in_col, &across);
        let margin_cells = grid.rows() * grid.cols() - down.len() * across.len();
        // Walls that run on to the edge belong to a larger map, such as a grid of rooms.
        let is_clear = |&(row, col): &Cell| {
            grid.is_open((row, col)) || down.contains(&row) && across.contains(&col)
        };
        let is_maze = sides.iter().all(is_wall)
            && self::sides(&(0..grid.rows()), &(0..grid.cols())).iter().flatten().all(is_clear)
            && f64::from(margin_walls) <= MOST_WALLS_IN_MARGIN * margin_cells as f64;
        Some(Self { openings: openings(grid, sides.concat()), down, across, is_maze })
    }

    /// The middles of the openings in reading order, if there are two.
    fn ends(&self) -> Option<(Cell, Cell)> {
        let [first, second] = self.openings.as_slice() else { return None };
        let [first, second] = [first, second].map(|run| run[run.len() / 2]);
        Some((first.min(second), first.max(second)))
    }

    /// The margin, if there is one. It leaves out a lane from each opening to the edge, so that a
    /// path may start or end in front of it.
    fn margin(&self, grid: &Grid) -> Option<Vec<Block>> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let Self { down, across, .. } = self;
        let cells = || self.openings.iter().flatten();
        let mut blocks = Vec::new();
        for (side, beyond) in [(down.start, 0..down.start), (down.end - 1, down.end..rows)] {
            let lanes = cells().filter(|cell| cell.0 == side).map(|cell| cell.1);
            blocks.extend(between(0..cols, lanes).map(|span| (beyond.clone(), span)));
        }
        for (side, beyond) in [(across.start, 0..across.start), (across.end - 1, across.end..cols)]
        {
            let lanes = cells().filter(|cell| cell.1 == side).map(|cell| cell.0);
            blocks.extend(between(down.clone(), lanes).map(|span| (span, beyond.clone())));
        }
        blocks.retain(|(down, across)| !down.is_empty() && !across.is_empty());
        (!blocks.is_empty()).then_some(blocks)
    }
}

/// A copy of a grid in which some blocks are wall.
pub(crate) fn walled(grid: &Grid, blocks: Vec<Block>) -> Result<Grid> {
    // A grid for one call has nothing to repair at each cell, so it is filled ten times as fast.
    let mut grid = grid.clone().with_setup(Setup::OneCall);
    blocks.into_iter().try_for_each(|(down, across)| grid.fill(down, across, f64::INFINITY))?;
    Ok(grid.with_setup(Setup::default()))
}

/// The parts of `span` that lie between the `gaps`. Some may be empty.
fn between(
    span: Range<usize>,
    gaps: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Range<usize>> {
    let mut gaps: Vec<_> = gaps.chain([span.end]).collect();
    gaps.sort_unstable();
    gaps.into_iter().scan(span.start, |start, gap| Some(std::mem::replace(start, gap + 1)..gap))
}

/// From the first to the last line with over half as many walls as the fullest, if they differ.
fn mostly_wall(walls: &[u32]) -> Option<Range<usize>> {
    let half = walls.iter().max()? / 2;
    let first = walls.iter().position(|&count| count > half)?;
    let last = walls.iter().rposition(|&count| count > half)?;
    (first < last).then_some(first..last + 1)
}

/// The cells round a rectangle, side by side and clockwise.
fn sides(down: &Range<usize>, across: &Range<usize>) -> [Vec<Cell>; 4] {
    let (top, bottom, left, right) = (down.start, down.end - 1, across.start, across.end - 1);
    [
        (left..right).map(|col| (top, col)).collect(),
        (top..bottom).map(|row| (row, right)).collect(),
        (left + 1..=right).rev().map(|col| (bottom, col)).collect(),
        (top + 1..=bottom).rev().map(|row| (row, left)).collect(),
    ]
}

/// Each run of open cells that leads inside.
fn openings(grid: &Grid, mut ring: Vec<Cell>) -> Vec<Vec<Cell>> {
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
        .map(<[Cell]>::to_vec)
        .collect()
}
