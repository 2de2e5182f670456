//! The ground as a graph to search: a node for each cell, and an edge for each legal step.

use std::marker::PhantomData;

use super::{Node, Numbering, Price, Prices, Space};
use crate::Cell;
use crate::lattice::{General, Lattice, Travel};
use crate::map::steps::{direction, heading};
use crate::map::{Ground, Id, Metric, Movement, ones};

/// What a search over cells is heading for.
pub(crate) trait Aim<C: Price> {
    fn is_goal(&self, id: Id, cell: Cell) -> bool;

    fn estimate(&self, prices: &Prices, cell: Cell) -> C;

    /// See [`Space::remoteness`].
    #[inline(always)]
    fn remoteness(&self, _cell: Cell, h: C) -> f32 {
        h.to_f64() as f32
    }
}

/// Which of a square map's legal steps a search follows. Each choice keeps some shortest path.
#[derive(Clone, Copy)]
enum Followed {
    /// As the textbook does.
    All,
    /// Not those to the three cells behind, which the parent reached by a straight step, or is.
    Onward,
    /// Only canonical ones, as jump search does. That needs every detour to be dearer.
    Canonical,
}

pub(crate) struct Cells<'a, C, N, A> {
    pub ground: Ground<'a>,
    pub numbering: N,
    pub aim: A,
    pub prices: Prices<'a>,
    pub movement: Movement,
    pub offsets: [u32; 8],
    followed: Followed,
    price: PhantomData<C>,
}

impl<'a, C: Price, N, A> Cells<'a, C, N, A> {
    #[inline(always)]
    pub fn new(ground: Ground<'a>, numbering: N, aim: A, metric: Metric) -> Self {
        let map = ground.map;
        let (prices, movement, offsets) =
            (Prices::new::<C>(map, metric), map.movement(), map.layout().offsets());
        Self {
            ground,
            numbering,
            aim,
            prices,
            movement,
            offsets,
            followed: Followed::All,
            price: PhantomData,
        }
    }

    /// The same, without the steps back to cells that the parent has already offered as cheap a way.
    /// A search then makes just the same changes to its lists.
    pub fn without_returns(self) -> Self {
        // With four moves there is only one such step, and telling which costs more than trying it.
        let is_four = self.movement == Movement::Four;
        Self { followed: if is_four { Followed::All } else { Followed::Onward }, ..self }
    }

    /// The same, without the steps that no shortest path needs.
    pub fn pruned(self) -> Self {
        let Metric { straight, diagonal } = self.prices.metric;
        let detours_tie =
            [straight, 2 * straight].contains(&diagonal) && self.movement != Movement::Four;
        let is_canonical = self.ground.map.is_uniform() && !detours_tie;
        Self { followed: if is_canonical { Followed::Canonical } else { Followed::Onward }, ..self }
    }
}

impl<C: Price, N: Numbering, A: Aim<C>> Space for Cells<'_, C, N, A> {
    type Cost = C;

    #[inline(always)]
    fn is_goal(&self, node: Node) -> bool {
        self.aim.is_goal(self.numbering.id(node), self.numbering.cell(node))
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> C {
        self.aim.estimate(&self.prices, self.numbering.cell(node))
    }

    #[inline(always)]
    fn remoteness(&self, node: Node, h: C) -> f32 {
        self.aim.remoteness(self.numbering.cell(node), h)
    }

    #[inline(always)]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, C)) {
        let id = self.numbering.id(node);
        if let Some(lattice) = General::of(self.ground).filter(|_| !C::IS_EXACT) {
            return lattice.steps(id, Travel::Outward, |step| {
                if step.price.is_finite() {
                    visit(self.numbering.node(step.neighbour), C::of_cost(step.price));
                }
            });
        }
        let (around, movement) = (self.ground.around(id), self.movement);
        let last = || {
            let (down, right) = heading(self.numbering.cell(parent), self.numbering.cell(node));
            direction(down, right)
        };
        let directions = match self.followed {
            Followed::Canonical if parent != node => movement.canonical(around, last()),
            Followed::Onward if parent != node => {
                movement.legal(around) & 0b1100_0111_u8.rotate_left(last() as u32)
            }
            _ => movement.legal(around),
        };
        let number = self.numbering.neighbours(node);
        for direction in ones(directions).map(|direction| direction % 8) {
            let to = id.wrapping_add(self.offsets[direction]);
            visit(number(direction, to), C::of_step(&self.prices, id, to, direction % 2 == 1));
        }
    }
}
