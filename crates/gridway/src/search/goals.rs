//! Several goals for a search over cells, and the estimate of the cost to the nearest.

use super::{Aim, Price, Prices};
use crate::Cell;
use crate::lattice::{Bound, SEPARATE_GOALS};
use crate::map::{Id, Map, Rectangle};

#[derive(Default)]
pub(crate) struct Goals {
    /// In reading order.
    cells: Vec<Cell>,
    /// On a square map, every goal is in one of these, and H is the distance to the nearest.
    areas: Vec<Rectangle>,
    /// H on any other map.
    bound: Option<Bound>,
    /// The goal, if there is just one on a square map, and H leads to it.
    pub sole: Option<Cell>,
}

impl Goals {
    /// Takes new goals, which must be in reading order. H is zero until they are aimed at.
    pub fn set(&mut self, goals: &[Cell]) {
        goals.clone_into(&mut self.cells);
        self.areas.clear();
        (self.bound, self.sole) = (None, None);
    }

    /// Lets a search run on past them, with the same H.
    pub fn forget(&mut self) {
        self.areas.extend(self.sole.take().map(Rectangle::of_cell));
        self.cells.clear();
    }

    pub fn aim(&mut self, map: &Map) {
        let points = self.cells.iter().copied().map(Rectangle::of_cell);
        match (&map.geometry, &self.cells[..]) {
            (Some(geometry), goals) => self.bound = Some(Bound::new(map, geometry, goals)),
            (None, &[goal]) => self.sole = Some(goal),
            (None, goals) if goals.len() > SEPARATE_GOALS => {
                self.areas.extend(points.reduce(Rectangle::joined))
            }
            (None, _) => self.areas.extend(points),
        }
    }
}

impl<C: Price> Aim<C> for &Goals {
    #[inline]
    fn is_goal(&self, _: Id, cell: Cell) -> bool {
        self.sole.map_or_else(|| self.cells.binary_search(&cell).is_ok(), |goal| goal == cell)
    }

    #[inline(always)]
    fn estimate(&self, prices: &Prices, cell: Cell) -> C {
        let length = |area: &Rectangle| {
            let (rows, cols) = area.gap(cell);
            prices.metric.across(rows, cols)
        };
        match (self.sole, self.bound.as_ref().zip(prices.map.geometry.as_deref())) {
            (Some(goal), _) => C::of_length(prices, prices.metric.between(cell, goal)),
            (None, Some((bound, geometry))) => C::of_cost(bound.at(geometry, cell)),
            (None, None) => C::of_length(prices, self.areas.iter().map(length).min().unwrap_or(0)),
        }
    }
}
