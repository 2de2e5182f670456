//! Offers each cell of a batch to its neighbours, with no branch that depends on the map.
//!
//! A step that is not legal costs infinity or NaN, and so improves nothing. That saves the two or
//! so mispredicted branches a cell that would otherwise take most of the time. There is a kernel
//! for each family of lattice, and all add up a step's price in the same way.

mod listed;
mod square;
mod volume;

use super::moves::Moves;
use crate::map::{self, Corners, Costs, Ground, Id, Stored, with_values};
use crate::support::hints::prefetch;

/// How many cells of a batch ahead the memory is asked for.
const LOOK_AHEAD: usize = 16;

/// Where the costs come from. A wall's is infinite.
trait CostSource: Copy {
    /// The same costs, cut to `ids` so that one bounds check serves them and the totals.
    fn cut(self, ids: usize) -> Self;

    /// Starts to bring a cell's cost into the cache.
    #[inline(always)]
    fn prefetch(self, _id: usize) {}

    fn at(self, id: usize) -> f64;

    /// The costs of three cells in a row.
    fn three(self, first: usize) -> [f64; 3];

    /// The costs of four cells in a row, read as one SIMD vector.
    fn four(self, first: usize) -> [f64; 4];
}

impl<S: Stored> CostSource for &[S] {
    #[inline(always)]
    fn cut(self, ids: usize) -> Self {
        &self[..ids]
    }

    #[inline(always)]
    fn prefetch(self, id: usize) {
        prefetch(self, id);
    }

    #[inline(always)]
    fn at(self, id: usize) -> f64 {
        self[id].cost()
    }

    #[inline(always)]
    fn three(self, first: usize) -> [f64; 3] {
        let three = &self[first..first + 3];
        [three[0].cost(), three[1].cost(), three[2].cost()]
    }

    #[inline(always)]
    fn four(self, first: usize) -> [f64; 4] {
        let four = &self[first..first + 4];
        [four[0].cost(), four[1].cost(), four[2].cost(), four[3].cost()]
    }
}

/// Walls and obstacles, and the costs for each pattern of three of them.
impl CostSource for (Ground<'_>, &[[f64; 4]; 8]) {
    #[inline(always)]
    fn cut(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn at(self, id: usize) -> f64 {
        self.four(id)[0]
    }

    #[inline(always)]
    fn three(self, first: usize) -> [f64; 3] {
        let [one, two, three, _] = self.four(first);
        [one, two, three]
    }

    #[inline(always)]
    fn four(self, first: usize) -> [f64; 4] {
        self.1[self.0.window(first as Id, 3) as usize % 8]
    }
}

/// Starts to bring the costs and the totals of a short run of cells into the cache. The run may
/// straddle two lines.
#[inline(always)]
fn prefetch_run(costs: impl CostSource, totals: &[u64], first: Id, length: usize) {
    for id in [first as usize, first as usize + length - 1] {
        prefetch(totals, id);
        costs.prefetch(id);
    }
}

/// A batch of regular cells, the totals, and for each cell the directions in which a total fell.
type Work<'a> = (&'a [Id], &'a mut [u64], &'a mut [u32]);

pub(super) struct Kernel<'a> {
    moves: &'a Moves<'a>,
    /// Whether a step between open cells can be illegal for the walls beside it.
    minds_corners: bool,
    /// Whether there are obstacles that the costs do not show.
    hides_obstacles: bool,
    patterns: [[f64; 4]; 8],
}

impl<'a> Kernel<'a> {
    pub fn new(moves: &'a Moves<'a>) -> Self {
        let map = moves.ground.map;
        let minds_corners = map.rules.corners != Corners::Squeeze
            && !matches!(map.rules.moves, map::Moves::Four | map::Moves::Six)
            && !matches!(&map.costs, Costs::PerCell(table) if !table.may_have_walls);
        let costs = [f64::INFINITY, map.costs.least()];
        let patterns = std::array::from_fn(|bits| [0, 1, 2, 3].map(|bit| costs[bits >> bit & 1]));
        let hides_obstacles = !moves.ground.is_bare() && matches!(map.costs, Costs::PerCell(_));
        Self { moves, minds_corners, hides_obstacles, patterns }
    }

    /// Lowers the totals around each cell, and notes the directions in which they fell.
    #[inline]
    pub fn expand(&self, cells: &[Id], totals: &mut [u64], fell: &mut [u32]) {
        let (map, work) = (self.moves.ground.map, (cells, totals, fell));
        match &map.costs {
            Costs::Uniform(_) => self.expand_over((self.moves.ground, &self.patterns), work),
            Costs::PerCell(table) => {
                with_values!(&table.values, values => self.expand_over(&values[..], work));
            }
        }
    }

    #[inline]
    fn expand_over(&self, costs: impl CostSource, work: Work) {
        let ground = self.moves.ground;
        match ground.map.rules.moves {
            _ if ground.map.is_square() && !self.hides_obstacles => {
                self.expand_squares(costs, work)
            }
            map::Moves::Four | map::Moves::Eight => self.expand_listed::<8>(costs, work),
            map::Moves::Six => self.expand_listed::<6>(costs, work),
            map::Moves::Sixteen => self.expand_listed::<16>(costs, work),
            map::Moves::Eighteen | map::Moves::TwentySix => self.expand_volume(costs, work),
        }
    }

    /// Whether the costs do not show every illegal step, so that the lattice must be asked.
    #[inline(always)]
    fn needs_legal(&self) -> bool {
        self.minds_corners || self.hides_obstacles
    }
}
