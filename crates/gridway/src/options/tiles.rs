//! Numbers for the cells that a search meets, given out a tile at a time.
//!
//! The search's records then follow the area that it has covered, and not the size of the map, so
//! that thousands of searches can be paused at once.

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::grid::Layout;
use crate::grid::steps::STEPS;
use crate::search::Node;

const TILE_BITS: u32 = 8;
pub(super) const TILE_CELLS: usize = 1 << TILE_BITS;

#[derive(Default)]
pub(super) struct Tiles {
    /// A tile has 2 to this power columns.
    col_bits: u32,
    /// What a step in each direction adds to a number, within a tile.
    offsets: [i16; 8],
    /// The top left cell of each tile, in the order of their numbers.
    corners: Vec<(u32, u32)>,
    first_nodes: FxHashMap<(u32, u32), Node>,
}

impl Tiles {
    pub fn begin(&mut self, layout: Layout) {
        // Tiles are square, unless the map is too thin to fill them.
        let bits = |side: usize| side.next_power_of_two().ilog2();
        let wide = TILE_BITS - bits(layout.rows()).min(TILE_BITS / 2);
        self.col_bits = wide.min(bits(layout.cols()));
        self.offsets = STEPS.map(|(down, right)| ((down << self.col_bits) + right) as i16);
        self.corners.clear();
        self.first_nodes.clear();
        self.first_nodes.shrink_to(1024);
    }

    /// One more than the largest number given out.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.corners.len() * TILE_CELLS
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        let (top, left) = self.corners[node as usize / TILE_CELLS];
        let place = node % TILE_CELLS as u32;
        ((top + (place >> self.col_bits)) as usize, (left + (place & self.col_mask())) as usize)
    }

    pub fn node(&mut self, (row, col): Cell) -> Node {
        let (down, right) = (row as u32 & self.row_mask(), col as u32 & self.col_mask());
        let corner = (row as u32 - down, col as u32 - right);
        let unused = self.node_count() as Node;
        let first = *self.first_nodes.entry(corner).or_insert(unused);
        if first == unused {
            self.corners.push(corner);
        }
        first + (down << self.col_bits) + right
    }

    /// What a step in each direction adds to a number, unless its cell is on the rim of a tile.
    #[inline]
    pub fn offsets_within(&self, node: Node) -> Option<[i16; 8]> {
        let (down, right) = ((node % TILE_CELLS as u32) >> self.col_bits, node & self.col_mask());
        let is_inside = |place: u32, last: u32| (place != 0) & (place != last);
        (is_inside(down, self.row_mask()) & is_inside(right, self.col_mask()))
            .then_some(self.offsets)
    }

    /// The number of the cell one step from `cell`, whose own number is `node`.
    #[inline]
    pub fn beside(&mut self, node: Node, cell: Cell, (down, right): (i32, i32)) -> Node {
        let next = (cell.0.wrapping_add(down as usize), cell.1.wrapping_add(right as usize));
        let changed = ((cell.0 ^ next.0) as u32, (cell.1 ^ next.1) as u32);
        if changed.0 <= self.row_mask() && changed.1 <= self.col_mask() {
            node.wrapping_add_signed((down << self.col_bits) + right)
        } else {
            self.node(next)
        }
    }

    #[inline]
    fn row_mask(&self) -> u32 {
        (TILE_CELLS as u32 - 1) >> self.col_bits
    }

    #[inline]
    fn col_mask(&self) -> u32 {
        (1 << self.col_bits) - 1
    }
}
