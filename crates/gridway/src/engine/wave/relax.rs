//! Offers each cell of a batch to its neighbours, without a branch that depends on the map.
//!
//! A step into a wall, or past a corner that the rule forbids, costs infinity or NaN, and so
//! improves nothing. That saves the two or so mispredicted branches a cell that would otherwise
//! take most of the time.

use super::task::Task;
use super::totals::Totals;
use crate::lattice::Travel;
use crate::map::steps::STEPS;
use crate::map::{Charge, Costs, Id, Map, Mask, Movement, Stored, ones, with_values};
use crate::support::hints::prefetch;

/// How many cells of a batch ahead the memory is asked for.
const LOOK_AHEAD: usize = 16;

/// What the costs of the cell expanded and of its neighbour are multiplied by, for a straight step
/// and for a diagonal one.
#[derive(Clone, Copy)]
struct Shares {
    here: [f64; 2],
    there: [f64; 2],
}

impl Shares {
    fn new(charge: Charge, travel: Travel, lengths: [f64; 2]) -> Self {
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

    /// A cell's total, with its own part of a straight step and of a diagonal one.
    #[inline(always)]
    fn leaving(&self, total: f64, cost: f64) -> [f64; 2] {
        [total + self.here[0] * cost, total + self.here[1] * cost]
    }
}

/// Where the costs come from.
trait CostSource: Copy {
    /// The same ground, cut to `ids` so that one bounds check serves it and the totals.
    fn cut(self, ids: usize) -> Self;

    /// Starts to bring a cell's cost into the cache.
    #[inline(always)]
    fn prefetch(self, _id: usize) {}

    /// The costs of three cells in a row; infinite for a wall.
    fn three(self, first: usize) -> [f64; 3];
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
    fn three(self, first: usize) -> [f64; 3] {
        let three = &self[first..first + 3];
        [three[0].cost(), three[1].cost(), three[2].cost()]
    }
}

/// Walls, and the costs for each pattern of three of them.
impl CostSource for (&Mask, &[[f64; 3]; 8]) {
    #[inline(always)]
    fn cut(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn three(self, first: usize) -> [f64; 3] {
        self.1[self.0.open.window(first as Id) as usize % 8]
    }
}

/// Expands batches of cells on one grid.
pub(super) struct Relaxer<'a> {
    pub map: &'a Map,
    pub offsets: [u32; 8],
    shares: Shares,
    movement: Movement,
    patterns: [[f64; 3]; 8],
}

impl<'a> Relaxer<'a> {
    pub fn new(task: &Task<'a>) -> Self {
        let map = task.map;
        let shares = Shares::new(map.rules.charge, task.travel, task.lengths);
        let movement = match (&map.costs, map.movement()) {
            // Without walls the corner rules are all alike, and this one needs no test.
            (Costs::PerCell(table), Movement::Strict | Movement::Cut) if !table.may_have_walls => {
                Movement::Squeeze
            }
            (_, movement) => movement,
        };
        let costs = [f64::INFINITY, map.costs.least()];
        let patterns = std::array::from_fn(|bits| [0, 1, 2].map(|bit| costs[bits >> bit & 1]));
        Self { map, offsets: map.layout().offsets(), shares, movement, patterns }
    }

    /// The directions of the legal steps from a cell.
    #[inline(always)]
    pub fn legal(&self, id: Id) -> u8 {
        self.movement.legal(self.map.mask.around(id))
    }

    /// Lowers the totals around one cell, and shows each that fell to `fell` with its direction.
    /// For a lone cell, branches are quicker than the passes of a batch.
    #[inline(always)]
    pub fn expand_one(
        &self,
        id: Id,
        legal: u8,
        labels: &mut Totals,
        mut fell: impl FnMut(&mut Totals, Id, u8, f64),
    ) {
        let (costs, shares) = (&self.map.costs, &self.shares);
        let leaving = shares.leaving(labels.totals[id as usize], costs.get(id));
        // Straight steps come last, and so are followed first, which makes a tidier path.
        for bit in ones(u16::from(legal & 0xaa) | u16::from(legal & 0x55) << 8) {
            let next = id.wrapping_add(self.offsets[bit % 8]);
            let total = leaving[bit % 2] + shares.there[bit % 2] * costs.get(next);
            if total < labels.totals[next as usize] {
                labels.totals[next as usize] = total;
                fell(labels, next, bit as u8 % 8, total);
            }
        }
    }

    /// Lowers the totals around each cell of `batch`, and notes the directions where they fell.
    #[inline]
    pub fn expand(&self, batch: &[Id], totals: &mut [f64], fell: &mut [u8]) {
        match &self.map.costs {
            Costs::Uniform(_) => self.on((&self.map.mask, &self.patterns), batch, totals, fell),
            Costs::PerCell(table) => {
                with_values!(&table.values, values => self.on(&values[..], batch, totals, fell));
            }
        }
    }

    #[inline]
    fn on<G: CostSource>(&self, ground: G, batch: &[Id], totals: &mut [f64], fell: &mut [u8]) {
        let expand = match self.movement {
            Movement::Four => Self::expand_as::<G, { Movement::Four as u8 }>,
            Movement::Strict => Self::expand_as::<G, { Movement::Strict as u8 }>,
            Movement::Cut => Self::expand_as::<G, { Movement::Cut as u8 }>,
            Movement::Squeeze => Self::expand_as::<G, { Movement::Squeeze as u8 }>,
        };
        expand(self, ground, batch, totals, fell);
    }

    #[inline(never)]
    fn expand_as<G: CostSource, const MOVEMENT: u8>(
        &self,
        ground: G,
        batch: &[Id],
        totals: &mut [f64],
        fell: &mut [u8],
    ) {
        let (layout, shares) = (self.map.layout(), self.shares);
        let (ground, totals) = (ground.cut(layout.id_count()), &mut totals[..layout.id_count()]);
        for (place, (&id, fell)) in batch.iter().zip(fell).enumerate() {
            if let Some(&later) = batch.get(place + LOOK_AHEAD) {
                for row in [
                    later.wrapping_sub(layout.stride()),
                    later,
                    later.wrapping_add(layout.stride()),
                ] {
                    prefetch(totals, row as usize);
                    ground.prefetch(row as usize);
                }
            }
            let left = id.wrapping_sub(1);
            let firsts = [
                left.wrapping_sub(layout.stride()) as usize,
                left as usize,
                left.wrapping_add(layout.stride()) as usize,
            ];
            let costs = [ground.three(firsts[0]), ground.three(firsts[1]), ground.three(firsts[2])];
            let leaving = shares.leaving(totals[firsts[1]..firsts[1] + 3][1], costs[1][1]);
            let mut directions = 0u32;
            for direction in (0..8).rev() {
                let (down, right) = STEPS[direction];
                let (row, col, kind) = ((down + 1) as usize, (right + 1) as usize, direction % 2);
                let mut total = leaving[kind] + shares.there[kind] * costs[row][col];
                directions *= 2;
                if kind == 1 && MOVEMENT == Movement::Four as u8 {
                    continue;
                }
                if kind == 1 && MOVEMENT != Movement::Squeeze as u8 {
                    // The dearer side decides under the strict rule, and the cheaper under cut.
                    let (one, other) = (costs[row][1], costs[1][col]);
                    let first =
                        if MOVEMENT == Movement::Strict as u8 { one > other } else { one < other };
                    total += 0.0 * if first { one } else { other };
                }
                let old = &mut totals[firsts[row]..firsts[row] + 3][col];
                directions += u32::from(total < *old);
                *old = if total < *old { total } else { *old };
            }
            *fell = directions as u8;
        }
    }
}
