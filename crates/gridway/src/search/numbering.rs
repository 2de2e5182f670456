//! Numbers for the cells that a search meets: their ids, or numbers given out a block at a time.
//!
//! With blocks, the search's records follow the area that it has covered, and not the size of the map, so
//! that thousands of searches can be paused at once.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Node;
use crate::Cell;
use crate::map::steps::STEPS;
use crate::map::{Id, Layout};

pub(crate) trait Numbering {
    fn id(&self, node: Node) -> Id;

    fn cell(&self, node: Node) -> Cell;

    fn node(&self, id: Id) -> Node;

    /// Gives the number of a node's neighbour on a square map, from its direction and its id.
    fn neighbours(&self, node: Node) -> impl Fn(usize, Id) -> Node;
}

/// A cell's number is its id.
pub(super) struct Dense {
    layout: Layout,
    /// 2^64 over the stride, rounded up. Multiplying by it divides any id exactly, and sooner.
    reciprocal: u64,
}

impl Dense {
    pub fn new(layout: Layout) -> Self {
        Self { layout, reciprocal: u64::MAX / u64::from(layout.stride()) + 1 }
    }
}

impl Numbering for Dense {
    #[inline(always)]
    fn id(&self, node: Node) -> Id {
        node
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        let place = node - self.layout.id((0, 0));
        let row = ((u128::from(place) * u128::from(self.reciprocal)) >> 64) as u32;
        (row as usize, (place - row * self.layout.stride()) as usize)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> Node {
        id
    }

    #[inline(always)]
    fn neighbours(&self, _: Node) -> impl Fn(usize, Id) -> Node {
        |_, id| id
    }
}

/// Blocks, while a search is adding to them.
pub(crate) struct Sparse<'a>(pub RefCell<&'a mut Blocks>, pub Layout);

impl Numbering for Sparse<'_> {
    #[inline(always)]
    fn id(&self, node: Node) -> Id {
        self.1.id(self.cell(node))
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        self.0.borrow().cell(node)
    }

    #[inline]
    fn node(&self, id: Id) -> Node {
        self.0.borrow_mut().node(self.1.cell(id))
    }

    #[inline(always)]
    fn neighbours(&self, node: Node) -> impl Fn(usize, Id) -> Node {
        let (nearby, cell) = (self.0.borrow().offsets_within(node), self.cell(node));
        #[inline(always)]
        move |direction, _| match nearby {
            Some(offsets) => node.wrapping_add_signed(offsets[direction].into()),
            None => self.0.borrow_mut().beside(node, cell, STEPS[direction]),
        }
    }
}

const BLOCK_BITS: u32 = 8;
pub(crate) const BLOCK_CELLS: usize = 1 << BLOCK_BITS;

#[derive(Default)]
pub(crate) struct Blocks {
    /// A block has 2 to this power columns.
    col_bits: u32,
    /// What a step in each direction adds to a number, within a block.
    offsets: [i16; 8],
    /// The top left cell of each block, in the order of their numbers.
    corners: Vec<(u32, u32)>,
    first_nodes: FxHashMap<(u32, u32), Node>,
}

impl Blocks {
    pub fn begin(&mut self, layout: Layout) {
        // Blocks are square, unless the map is too thin to fill them.
        let bits = |side: usize| side.next_power_of_two().ilog2();
        let wide = BLOCK_BITS - bits(layout.rows()).min(BLOCK_BITS / 2);
        self.col_bits = wide.min(bits(layout.cols()));
        self.offsets = STEPS.map(|(down, right)| ((down << self.col_bits) + right) as i16);
        self.corners.clear();
        self.first_nodes.clear();
        self.first_nodes.shrink_to(1024);
    }

    /// One more than the largest number given out.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.corners.len() * BLOCK_CELLS
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        let (top, left) = self.corners[node as usize / BLOCK_CELLS];
        let place = node % BLOCK_CELLS as u32;
        ((top + (place >> self.col_bits)) as usize, (left + (place & self.col_mask())) as usize)
    }

    /// The top left cell of a cell's block, and its place there.
    #[inline]
    fn locate(&self, (row, col): Cell) -> ((u32, u32), u32) {
        let (down, right) = (row as u32 & self.row_mask(), col as u32 & self.col_mask());
        ((row as u32 - down, col as u32 - right), (down << self.col_bits) + right)
    }

    /// A cell's number, if it has been given one.
    pub fn known(&self, cell: Cell) -> Option<Node> {
        let (corner, place) = self.locate(cell);
        Some(self.first_nodes.get(&corner)? + place)
    }

    pub fn node(&mut self, cell: Cell) -> Node {
        let (corner, place) = self.locate(cell);
        let unused = self.node_count() as Node;
        let first = *self.first_nodes.entry(corner).or_insert(unused);
        if first == unused {
            self.corners.push(corner);
        }
        first + place
    }

    /// What a step in each direction adds to a number, unless its cell is on the rim of a block.
    #[inline]
    pub fn offsets_within(&self, node: Node) -> Option<[i16; 8]> {
        let (down, right) = ((node % BLOCK_CELLS as u32) >> self.col_bits, node & self.col_mask());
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
        (BLOCK_CELLS as u32 - 1) >> self.col_bits
    }

    #[inline]
    fn col_mask(&self) -> u32 {
        (1 << self.col_bits) - 1
    }
}
