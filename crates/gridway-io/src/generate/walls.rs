//! Maps of walls and open ground: mazes, rooms, random obstacles and awkward patterns.

use fastrand::Rng;
use gridway::{Cell, Grid, Result};

use super::below;
use super::noise::Noise;

/// One axis, cut into chambers `width` wide with a wall between each two. The last one takes what
/// is left, so both ends of the axis are open.
#[derive(Clone, Copy)]
struct Axis {
    width: usize,
    chambers: usize,
}

impl Axis {
    fn new(length: usize, width: usize) -> Self {
        Self { width, chambers: (length + width) / (width + 1) }
    }

    /// The chamber of a position, and its place inside, or `None` on the wall after it.
    fn locate(self, position: usize) -> (usize, Option<usize>) {
        let (chamber, offset) = (position / (self.width + 1), position % (self.width + 1));
        (chamber, (offset < self.width || chamber + 1 == self.chambers).then_some(offset))
    }
}

const EAST: u8 = 1;
const SOUTH: u8 = 2;
const VISITED: u8 = 4;

/// For each chamber, the doors of a random spanning tree, by depth-first search.
fn spanning_tree(rows: usize, cols: usize, rng: &mut Rng) -> Vec<u8> {
    let mut doors = vec![0; rows * cols];
    doors[0] = VISITED;
    let mut trail = vec![0u32];
    while let Some(&here) = trail.last() {
        let here = here as usize;
        let (row, col) = (here / cols, here % cols);
        let sides = [
            (col + 1 < cols, here + 1, EAST),
            (col > 0, here.wrapping_sub(1), EAST),
            (row + 1 < rows, here + cols, SOUTH),
            (row > 0, here.wrapping_sub(cols), SOUTH),
        ];
        let mut unvisited = sides.into_iter().filter(|side| side.0 && doors[side.1] == 0);
        let count = unvisited.clone().count();
        if let Some((_, next, door)) = unvisited.nth(below(rng, count.max(1))) {
            doors[next] = VISITED;
            doors[here.min(next)] |= door;
            trail.push(next as u32);
        } else {
            trail.pop();
        }
    }
    doors
}

/// Chambers whose walls are open where `is_door(chamber, side, in the tree, place along the wall)`.
fn chambers(
    (rows, cols): Cell,
    width: usize,
    rng: &mut Rng,
    is_door: impl Fn(Cell, u8, bool, usize) -> bool,
) -> Result<Grid> {
    let (down, across) = (Axis::new(rows, width), Axis::new(cols, width));
    let tree = spanning_tree(down.chambers, across.chambers, rng);
    Grid::from_fn(rows, cols, |(row, col)| {
        let ((row, in_row), (col, in_col)) = (down.locate(row), across.locate(col));
        let door = |side, place| {
            is_door((row, col), side, tree[row * across.chambers + col] & side != 0, place)
        };
        match (in_row, in_col) {
            (Some(_), Some(_)) => true,
            (Some(place), None) => door(EAST, place),
            (None, Some(place)) => door(SOUTH, place),
            (None, None) => false,
        }
    })
}

pub(super) fn maze(size: Cell, width: usize, rng: &mut Rng) -> Result<Grid> {
    chambers(size, width, rng, |_, _, in_tree, _| in_tree)
}

pub(super) fn rooms(size: Cell, width: usize, rng: &mut Rng) -> Result<Grid> {
    let (extra, position) = (Noise::new(rng), Noise::new(rng));
    chambers(size, width, rng, |(row, col), side, in_tree, place| {
        // The last rooms may be cut short by the map's edge.
        let left =
            if side == EAST { size.0 - row * (width + 1) } else { size.1 - col * (width + 1) };
        let wall = (row, 2 * col + usize::from(side));
        (in_tree || extra.white(wall) < 0.6) && place == position.below(wall, width.min(left))
    })
}

pub(super) fn random((rows, cols): Cell, density: f64, rng: &mut Rng) -> Result<Grid> {
    let noise = Noise::new(rng);
    // Walls shut in a corner about one time in five, so the corners' surroundings stay clear.
    let reach = rows.max(cols).ilog2() as usize / 2;
    Grid::from_fn(rows, cols, |(row, col)| {
        let from_corner = (row + col).min(rows - 1 - row + cols - 1 - col);
        from_corner <= reach || noise.white((row, col)) >= density
    })
}

/// Nested rings, each cut just below its top left corner and joined there to the next.
pub(super) fn spiral((rows, cols): Cell, width: usize) -> Result<Grid> {
    let period = width + 1;
    Grid::from_fn(rows, cols, |(row, col)| {
        // The left side of each turn reaches one period further out, to meet the turn before.
        let depth = row.min(col + period).min(rows - 1 - row).min(cols - 1 - col);
        let depth = if depth == row { row } else { depth.min(col) };
        depth % period < width
    })
}

pub(super) fn checkerboard((rows, cols): Cell, width: usize) -> Result<Grid> {
    Grid::from_fn(rows, cols, |(row, col)| (row / width + col / width).is_multiple_of(2))
}

pub(super) fn stripes((rows, cols): Cell, spacing: usize, rng: &mut Rng) -> Result<Grid> {
    let noise = Noise::new(rng);
    Grid::from_fn(rows, cols, |(row, col)| {
        let (stripe, offset) = ((row + col) / (spacing + 1), (row + col) % (spacing + 1));
        // Each stripe has a gap of two cells in every 64, and at least one.
        let first_row = (row + col).saturating_sub(cols - 1);
        let length = (row + col).min(rows - 1) + 1 - first_row;
        let gap = noise.below((stripe, 0), length.min(64));
        offset < spacing || (row - first_row) % 64 / 2 == gap / 2
    })
}

pub(super) fn pillars((rows, cols): Cell, spacing: usize, rng: &mut Rng) -> Result<Grid> {
    let (down, across) = (Noise::new(rng), Noise::new(rng));
    // Leaving out each square's first and last row and column keeps pillars apart.
    let place = |noise: Noise, square| 1 + noise.below(square, spacing.saturating_sub(2));
    Grid::from_fn(rows, cols, |(row, col)| {
        let square = (row / spacing, col / spacing);
        row % spacing != place(down, square) || col % spacing != place(across, square)
    })
}

pub(super) fn regions((rows, cols): Cell, width: usize) -> Result<Grid> {
    Grid::from_fn(rows, cols, |(row, col)| row % (width + 1) < width && col % (width + 1) < width)
}
