//! What each open cell costs.

use super::{Id, Mask};
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) enum Costs {
    /// Every open cell costs this.
    Uniform(f64),
    /// A cost for each id, and a bound that no open cell is below.
    PerCell { values: Vec<f64>, least: f64 },
}

impl Costs {
    /// Reads one cost a cell, row by row, and opens the cells of `mask` that are not walls.
    pub fn read(mask: &mut Mask, costs: &[f64]) -> Result<Self> {
        let layout = mask.layout;
        if let Some(place) = costs.iter().position(|&cost| cost < 0.0) {
            let cell = (place / layout.cols(), place % layout.cols());
            return Err(Error::BadCost { cell, cost: costs[place] });
        }
        let mut values = vec![0.0; layout.id_count()];
        for (row, costs) in costs.chunks(layout.cols()).enumerate() {
            mask.set_row(row, costs, f64::is_finite);
            values[layout.id((row, 0)) as usize..][..costs.len()].copy_from_slice(costs);
        }
        let mut open = costs.iter().copied().filter(|cost| cost.is_finite());
        Ok(match open.clone().reduce(f64::min) {
            Some(least) if open.any(|cost| cost != least) => Self::PerCell { values, least },
            least => Self::Uniform(least.unwrap_or(1.0)),
        })
    }

    /// The cost of an open cell.
    #[inline]
    pub fn get(&self, id: Id) -> f64 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::PerCell { values, .. } => values[id as usize],
        }
    }

    /// No open cell costs less than this.
    pub fn least(&self) -> f64 {
        match *self {
            Self::Uniform(least) | Self::PerCell { least, .. } => least,
        }
    }

    /// Gives a cell a finite cost.
    pub fn set(&mut self, mask: &Mask, id: Id, cost: f64) {
        match self {
            Self::Uniform(all) if *all == cost => {}
            Self::Uniform(all) => {
                *self = Self::PerCell { values: vec![*all; mask.layout.id_count()], least: *all };
                self.set(mask, id, cost);
            }
            Self::PerCell { values, least } => {
                values[id as usize] = cost;
                *least = least.min(cost);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Uniform(_) => 0,
            Self::PerCell { values, .. } => size_of_val(&values[..]),
        }
    }
}
