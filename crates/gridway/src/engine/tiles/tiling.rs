//! How a map is cut into tiles, and how a tile's cells, rim and edges are numbered.
//!
//! Neighbouring tiles share a row or a column, so every step lies wholly in some tile. A cell's
//! *place* is its number in its tile, in reading order. The *rim* is 64 *lanes*: the top, bottom,
//! left and right sides, each with both of its corners. An *edge* is a side that two tiles share.

use crate::Cell;
use crate::map::Layout;

pub(super) const SIDE: usize = 16;
pub(super) const PLACES: usize = SIDE * SIDE;
pub(super) const LANES: usize = 4 * SIDE;
/// The rows or columns from one tile to the next.
const PITCH: usize = SIDE - 1;

/// A tile's number, in reading order.
pub(super) type Tile = u32;

/// The place of each lane.
pub(super) const RIM: [u8; LANES] = {
    let (mut rim, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        let along = lane % SIDE;
        let places = [along, PITCH * SIDE + along, along * SIDE, along * SIDE + PITCH];
        rim[lane] = places[lane / SIDE] as u8;
        lane += 1;
    }
    rim
};

/// A lane that holds a place, if it is on the rim.
#[inline]
pub(super) fn lane_of(place: usize) -> Option<usize> {
    match (place / SIDE, place % SIDE) {
        (0, col) => Some(col),
        (PITCH, col) => Some(SIDE + col),
        (row, 0) => Some(2 * SIDE + row),
        (row, PITCH) => Some(3 * SIDE + row),
        _ => None,
    }
}

/// The same edge as the tile beyond it numbers it.
#[inline]
pub(super) const fn opposite(side: usize) -> usize {
    side ^ 1
}

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub rows: u32,
    pub cols: u32,
}

impl Tiling {
    pub fn new(layout: Layout) -> Self {
        let count = |cells: usize| (cells - 1).div_ceil(PITCH).max(1) as u32;
        Self { rows: count(layout.rows()), cols: count(layout.cols()) }
    }

    pub fn count(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The cell at a place, which may be off the map in the last row or column of tiles.
    #[inline]
    pub fn cell(self, tile: Tile, place: usize) -> Cell {
        let (row, col) = ((tile / self.cols) as usize, (tile % self.cols) as usize);
        (row * PITCH + place / SIDE, col * PITCH + place % SIDE)
    }

    /// The one to four tiles that hold a cell, with its place in each. The first is its *home*.
    #[inline]
    pub fn holding(self, (row, col): Cell) -> impl Iterator<Item = (Tile, usize)> {
        let span = |at: usize, count: u32| {
            at.saturating_sub(1) / PITCH..(at / PITCH + 1).min(count as usize)
        };
        span(row, self.rows).flat_map(move |down| {
            span(col, self.cols).map(move |right| {
                let place = (row - down * PITCH) * SIDE + col - right * PITCH;
                (down as Tile * self.cols + right as Tile, place)
            })
        })
    }

    #[inline]
    pub fn home(self, cell: Cell) -> (Tile, usize) {
        self.holding(cell).next().expect("every cell is in a tile")
    }

    /// The tile beyond a side.
    #[inline]
    pub fn beside(self, tile: Tile, side: usize) -> Option<Tile> {
        match side {
            0 => tile.checked_sub(self.cols),
            1 => Some(tile + self.cols).filter(|&below| (below as usize) < self.count()),
            2 => (!tile.is_multiple_of(self.cols)).then(|| tile - 1),
            _ => (!(tile + 1).is_multiple_of(self.cols)).then_some(tile + 1),
        }
    }

    pub fn edge_count(self) -> usize {
        2 * self.count() + (self.rows + self.cols) as usize
    }

    /// The number of the edge at each side.
    #[inline]
    pub fn edges(self, tile: Tile) -> [usize; 4] {
        let left = self.count() + (self.cols + tile + tile / self.cols) as usize;
        [tile as usize, (tile + self.cols) as usize, left, left + 1]
    }
}
