//! What each open cell costs: one number for them all, or a table.

mod number;
mod rows;
mod tally;
mod values;

use std::collections::BTreeMap;

pub use number::CostValue;
pub use rows::CostRows;
use tally::Tally;
pub(crate) use values::{Stored, Values, with_values};

use super::{Id, Mask};
use crate::MAX_COST;
use crate::support::Fallible;
use crate::support::lazy::Lazy;
use crate::support::simd::with_simd;

/// Whether a number is neither a cost nor a wall.
pub(super) fn is_bad_cost(cost: f64) -> bool {
    cost < 0.0 || cost > MAX_COST && cost.is_finite()
}

#[derive(Clone)]
pub(crate) enum Costs {
    /// Every open cell costs this.
    Uniform(f64),
    /// A table. It is kept when edits make its costs equal again, so that a swamp which comes and
    /// goes does not cost a pass over the map each time.
    PerCell(Box<Table>),
}

#[derive(Clone)]
pub(crate) struct Table {
    /// The cost at each id, with walls and padding marked.
    pub values: Values,
    /// A cost that about a third of the cells are below, which only guides the choice of method.
    pub typical: f64,
    /// Whether nearly all cells seemed to have that cost. It too only guides.
    pub is_mostly_typical: bool,
    /// False only if every cell is open.
    pub may_have_walls: bool,
    /// The least cost when the table was made.
    floor: f64,
    /// How many cells have been edited to each cost below the floor, by the cost's bits.
    lowered: BTreeMap<u64, u32>,
    tally: Lazy<Tally>,
    uniform: Option<f64>,
}

impl Costs {
    fn per_cell(mask: &Mask, values: Values, floor: f64) -> Self {
        let layout = mask.layout;
        let costs = layout.scattered(15).map(|cell| values.get(layout.id(cell)));
        let mut sample: Vec<f64> = costs.filter(|&cost| cost > 0.0 && cost.is_finite()).collect();
        sample.sort_unstable_by_key(|cost| cost.to_bits());
        let typical = sample.get(sample.len() / 3).copied().unwrap_or(floor);
        let is_mostly_typical =
            6 * sample.iter().filter(|&&cost| cost != typical).count() <= sample.len();
        let words = mask.open.words();
        let open: usize = with_simd(
            #[inline(always)]
            || words.map(|word| word.count_ones() as usize).sum(),
        );
        let (lowered, tally, uniform) = Default::default();
        let may_have_walls = open < layout.shape().cell_count();
        Self::PerCell(Box::new(Table {
            values,
            typical,
            is_mostly_typical,
            may_have_walls,
            floor,
            lowered,
            tally,
            uniform,
        }))
    }

    /// The cost of every open cell, if they all have the same.
    #[inline]
    pub fn uniform(&self) -> Option<f64> {
        match self {
            Self::Uniform(cost) => Some(*cost),
            Self::PerCell(table) => table.uniform,
        }
    }

    /// The cost of an open cell.
    #[inline]
    pub fn get(&self, id: Id) -> f64 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::PerCell(table) => table.values.get(id),
        }
    }

    /// No open cell costs less than this, and on a uniform grid they all cost this.
    #[inline]
    pub fn least(&self) -> f64 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::PerCell(table) => table.uniform.unwrap_or_else(|| {
                table.lowered.keys().next().map_or(table.floor, |&bits| f64::from_bits(bits))
            }),
        }
    }

    /// Does the counting that the first edit would otherwise do.
    pub fn set_up(&self) {
        if let Self::PerCell(table) = self {
            _ = table.tally.get_or_build(|| Ok(Tally::new(&table.values)));
        }
    }

    /// Sets the cost of a cell, or infinity for a wall, before `mask` is changed to match.
    pub fn set(&mut self, mask: &Mask, id: Id, cost: f64) -> Fallible<()> {
        // Adding zero turns -0 into 0, so that costs order as their bits do.
        let cost = cost + 0.0;
        if let Self::Uniform(all) = *self {
            if cost == all || cost.is_infinite() {
                return Ok(());
            }
            *self = Self::per_cell(mask, Values::filled(mask, all)?, all);
        }
        self.set_up();
        if let Self::PerCell(table) = self {
            table.set(id, cost)?;
        }
        Ok(())
    }

    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Uniform(_) => 0,
            Self::PerCell(table) => table.values.memory_bytes() + 16 * table.lowered.len(),
        }
    }
}

impl Table {
    fn set(&mut self, id: Id, cost: f64) -> Fallible<()> {
        let old = self.values.get(id);
        self.values.write(id, &[cost], f64::is_finite)?;
        self.may_have_walls |= cost.is_infinite();
        if cost < self.floor {
            *self.lowered.entry(cost.to_bits()).or_default() += 1;
        }
        if let Some(count) = self.lowered.get_mut(&old.to_bits()) {
            *count -= 1;
            if *count == 0 {
                self.lowered.remove(&old.to_bits());
            }
        }
        let tally = self.tally.get_mut().expect("counted before the edit");
        tally.count(old, -1);
        tally.count(cost, 1);
        self.uniform = tally.uniform();
        Ok(())
    }
}
