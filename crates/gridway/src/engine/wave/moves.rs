//! The steps of one search: where each direction leads, which are legal, and what they cost.

use super::task::Task;
use crate::lattice::{General, Lattice, Step, Travel};
use crate::map::steps::STEPS;
use crate::map::{Delta, Ground, Id, Movement, ones};

/// Every direction is below this, and a set of them is a `u32`.
pub(super) const DIRECTIONS: usize = 32;

pub(super) struct Moves<'a> {
    pub ground: Ground<'a>,
    /// `None` on a square map.
    pub lattice: Option<General<'a>>,
    pub travel: Travel,
    /// The directions that any cell uses.
    pub directions: u32,
    pub offsets: [u32; DIRECTIONS],
    /// Along how many axes each direction moves.
    pub axes: [u8; DIRECTIONS],
    /// The directions that move along three axes, along two, and along one.
    by_axes: [u32; 3],
    /// Whether a diagonal step is as short as a straight one, so that ties need settling.
    pub has_needless_diagonals: bool,
    /// As in the [`Task`].
    pub cheaper_below: f64,
    square_lengths: [f64; 2],
    movement: Movement,
}

impl<'a> Moves<'a> {
    #[inline]
    pub fn new(task: &Task<'a>) -> Self {
        let (map, lattice) = (task.ground.map, General::of(task.ground));
        let square_directions = if map.movement() == Movement::Four { 0x55 } else { 0xff };
        let mut moves = Self {
            ground: task.ground,
            lattice,
            travel: task.travel,
            directions: lattice.map_or(square_directions, |it| it.geometry.stencil.used()),
            offsets: [0; DIRECTIONS],
            axes: [0; DIRECTIONS],
            by_axes: [0; 3],
            has_needless_diagonals: false,
            cheaper_below: task.cheaper_below,
            square_lengths: task.lengths,
            movement: map.movement(),
        };
        for direction in ones(moves.directions) {
            let axes = moves.delta(direction).iter().filter(|&&size| size != 0).count();
            moves.axes[direction] = axes as u8;
            moves.by_axes[3 - axes] |= 1 << direction;
            moves.offsets[direction] = match lattice {
                Some(lattice) => lattice.geometry.stencil.strides[direction].offset,
                None => map.layout().offset(direction),
            };
        }
        moves.has_needless_diagonals =
            map.rules.diagonal_cost == 1.0 && map.rules.hex.is_none() && moves.by_axes[1] != 0;
        moves
    }

    #[inline]
    pub fn delta(&self, direction: usize) -> Delta {
        match self.lattice {
            Some(lattice) => lattice.geometry.stencil.strides[direction].delta,
            None => [0, STEPS[direction].0, STEPS[direction].1],
        }
    }

    #[inline(always)]
    pub fn is_irregular(&self, id: Id) -> bool {
        self.lattice.is_some_and(|lattice| lattice.geometry.is_irregular(id))
    }

    /// Those of some directions in which a regular cell has a legal step.
    #[inline(always)]
    pub fn legal(&self, id: Id, among: u32) -> u32 {
        match self.lattice {
            Some(lattice) => lattice.legal(id, among),
            None => u32::from(self.movement.legal(self.ground.around(id))) & among,
        }
    }

    /// A legal step of a regular cell.
    #[inline(always)]
    pub fn step(&self, id: Id, direction: usize) -> Step {
        if let Some(lattice) = self.lattice {
            return lattice.regular_step(id, direction, self.travel);
        }
        let neighbour = id.wrapping_add(self.offsets[direction % DIRECTIONS]);
        let (from, to) = self.travel.order(id, neighbour);
        let price = self.ground.map.charge(from, to) * self.square_lengths[direction % 2];
        Step { direction: direction as u8, neighbour, price }
    }

    /// Visits the steps of any cell, and says whether it lies in a corridor.
    ///
    /// Straight steps come last. The newest cell is expanded first, so that makes a tidier path.
    #[inline(always)]
    pub fn visit(&self, id: Id, mut visit: impl FnMut(Step)) -> bool {
        if let Some(lattice) = self.lattice.filter(|it| it.geometry.is_irregular(id)) {
            lattice.steps(id, self.travel, visit);
            return false;
        }
        let legal = self.legal(id, self.directions);
        for direction in ones(legal & self.by_axes[0]) {
            visit(self.step(id, direction));
        }
        let [diagonal, straight] = [1, 2].map(|group| u64::from(legal & self.by_axes[group]));
        for bit in ones(diagonal | straight << DIRECTIONS) {
            visit(self.step(id, bit % DIRECTIONS));
        }
        legal.count_ones() <= 2
    }
}
