//! Offers each cell of a batch to its neighbours, without a branch that depends on the map.
//!
//! A step into a wall, or past a corner that the rule forbids, costs infinity or NaN, and so
//! improves nothing. That saves the two or so mispredicted branches a cell that would otherwise
//! take most of the time.

use crate::grid::steps::STEPS;
use crate::grid::{Costs, Id, Movement, Stored, with_values};
use crate::{Charge, Grid, Mask};

/// The most cells in a batch.
pub(super) const BATCH: usize = 256;

/// Cells whose total has just been lowered: an id, and above it the direction of the step there.
pub(super) type Lowered = [u64; 8 * BATCH];

/// Which way travel runs, seen from the cells where a search begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Outward,
    Inward,
}

/// What the costs of the cell expanded and of its neighbour are multiplied by, for a straight step
/// and for a diagonal one.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    here: [f64; 2],
    there: [f64; 2],
}

impl Prices {
    pub fn new(charge: Charge, travel: Travel, lengths: [f64; 2]) -> Self {
        let here = match (charge, travel) {
            (Charge::Mean, _) => 0.5,
            (Charge::Entered, Travel::Outward) => 0.0,
            (Charge::Entered, Travel::Inward) => 1.0,
        };
        Self {
            here: lengths.map(|length| length * here),
            there: lengths.map(|length| length * (1.0 - here)),
        }
    }
}

/// Where the costs come from.
trait Ground: Copy {
    /// The costs of a cell and of those to its left and right; infinite for a wall.
    fn three(self, centre: usize) -> [f64; 3];
}

impl<S: Stored> Ground for &[S] {
    #[inline(always)]
    fn three(self, centre: usize) -> [f64; 3] {
        let three = &self[centre - 1..][..3];
        [three[0].cost(), three[1].cost(), three[2].cost()]
    }
}

/// Walls, and the costs for each pattern of three of them.
impl Ground for (&Mask, &[[f64; 3]; 8]) {
    #[inline(always)]
    fn three(self, centre: usize) -> [f64; 3] {
        self.1[self.0.open.window(centre as Id - 1) as usize % 8]
    }
}

/// Expands batches of cells on one grid.
pub(super) struct Relaxer<'a> {
    grid: &'a Grid,
    prices: Prices,
    movement: Movement,
    patterns: [[f64; 3]; 8],
}

impl<'a> Relaxer<'a> {
    pub fn new(grid: &'a Grid, prices: Prices) -> Self {
        let movement = match (&grid.costs, grid.movement()) {
            // Without walls the corner rules are all alike, and this one needs no test.
            (Costs::PerCell(table), Movement::Strict | Movement::Cut) if !table.may_have_walls => {
                Movement::Squeeze
            }
            (_, movement) => movement,
        };
        let costs = [f64::INFINITY, grid.costs.least()];
        let patterns = std::array::from_fn(|bits| [0, 1, 2].map(|bit| costs[bits >> bit & 1]));
        Self { grid, prices, movement, patterns }
    }

    /// Lowers the totals around each cell of `batch`, and returns those that fell.
    pub fn expand<'l>(
        &self,
        batch: &[Id],
        totals: &mut [f64],
        lowered: &'l mut Lowered,
    ) -> &'l [u64] {
        let count = match &self.grid.costs {
            Costs::Uniform(_) => self.on((&self.grid.mask, &self.patterns), batch, totals, lowered),
            Costs::PerCell(table) => {
                with_values!(&table.values, values => self.on(&values[..], batch, totals, lowered))
            }
        };
        &lowered[..count]
    }

    #[inline]
    fn on<G: Ground>(
        &self,
        ground: G,
        batch: &[Id],
        totals: &mut [f64],
        lowered: &mut Lowered,
    ) -> usize {
        let expand = match self.movement {
            Movement::Four => expand::<G, { Movement::Four as u8 }>,
            Movement::Strict => expand::<G, { Movement::Strict as u8 }>,
            Movement::Cut => expand::<G, { Movement::Cut as u8 }>,
            Movement::Squeeze => expand::<G, { Movement::Squeeze as u8 }>,
        };
        expand(ground, self.grid.layout().stride() as usize, &self.prices, batch, totals, lowered)
    }
}

#[inline(never)]
fn expand<G: Ground, const MOVEMENT: u8>(
    ground: G,
    stride: usize,
    prices: &Prices,
    batch: &[Id],
    totals: &mut [f64],
    lowered: &mut Lowered,
) -> usize {
    let mut count = 0;
    for &id in batch {
        let id = id as usize;
        let costs = [ground.three(id - stride), ground.three(id), ground.three(id + stride)];
        let leaving = prices.here.map(|price| totals[id] + price * costs[1][1]);
        let mut offer = |direction: usize| {
            let (down, right) = STEPS[direction];
            let (row, col, kind) = ((down + 1) as usize, (right + 1) as usize, direction % 2);
            let mut total = leaving[kind] + prices.there[kind] * costs[row][col];
            if kind == 1 && MOVEMENT != Movement::Squeeze as u8 {
                let (one, other) = (costs[row][1], costs[1][col]);
                let strict = MOVEMENT == Movement::Strict as u8;
                // The dearer side decides under the strict rule, and the cheaper one otherwise.
                let side = if if strict { one > other } else { one < other } { one } else { other };
                total += 0.0 * side;
            }
            let next = id + row * stride + col - stride - 1;
            let old = totals[next];
            totals[next] = if total < old { total } else { old };
            lowered[count % (8 * BATCH)] = next as u64 + ((direction as u64) << 32);
            count += usize::from(total < old);
        };
        offer(0);
        offer(2);
        offer(4);
        offer(6);
        if MOVEMENT != Movement::Four as u8 {
            offer(1);
            offer(3);
            offer(5);
            offer(7);
        }
    }
    count
}
