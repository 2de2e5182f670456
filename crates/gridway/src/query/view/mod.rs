//! The map as a large agent sees it: an ordinary grid with more walls and dearer cells.
//!
//! So every engine serves every size. The grids are made on first use, kept, and repaired by each
//! edit with the same function that made them.

mod clearance;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Options, WallCost};
use crate::map::{Id, Layout, Map, Rectangle};
use crate::planner::Planner;
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::{Cell, MAX_COST};
use clearance::{Clearance, longest_reach};

/// How many agents' grids are kept. Each adds to the memory, and to the cost of an edit.
const KEPT: usize = 16;

/// A radius that was converted from other units may fall a hair short of what was meant.
pub(super) const RADIUS_SLACK: f64 = 1e-9;

/// The options that change the map.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Agent {
    /// A cell is blocked if its squared distance from a wall is at most this.
    too_near: u64,
    size: usize,
    /// With the radius that it starts from.
    wall_cost: Option<(WallCost, f64)>,
    /// Walls this far from a cell make no difference to it.
    reach: usize,
}

impl Agent {
    pub fn new(options: &Options, map: &Map) -> Self {
        let (layout, radius) = (map.layout(), options.radius / map.unit);
        let wall_cost = options.wall_cost.filter(|cost| cost.extra > 0.0 && cost.range > 0.0);
        let wall_cost =
            wall_cost.map(|cost| (WallCost { range: cost.range / map.unit, ..cost }, radius));
        let longest = longest_reach(layout) as f64;
        let radius = (radius + RADIUS_SLACK).min(longest - 1.0);
        let faded = radius + wall_cost.map_or(0.0, |(cost, _)| cost.range);
        Self {
            too_near: (radius * radius) as u64,
            size: options.size.min(layout.rows().min(layout.cols()) + 1),
            wall_cost,
            reach: (faded + 1.0).min(longest) as usize,
        }
    }

    /// Whether it sees the map as it is.
    fn is_point(self) -> bool {
        (self.reach, self.size) == (1, 1)
    }

    /// In how many rows a wall takes places from this agent.
    pub fn shadow_rows(self) -> usize {
        2 * self.too_near.isqrt() as usize + self.size
    }

    /// Visits the places that a wall takes from this agent, a row at a time.
    #[inline]
    pub fn shadow(self, wall: Cell, layout: Layout, mut visit: impl FnMut(Range<Id>)) {
        if self.is_point() {
            return visit(layout.id(wall)..layout.id(wall) + 1);
        }
        let touching = Rectangle::of_cell(wall).grown(self.size - 1, 0, layout);
        let radius = self.too_near.isqrt() as usize;
        for row in touching.grown(radius, radius, layout).rows {
            let half = (self.too_near - touching.gap((row, wall.1)).0.pow(2)).isqrt() as usize;
            let cols = touching.grown(half, half, layout).cols;
            visit(layout.id((row, cols.start))..layout.id((row, cols.end)));
        }
    }

    /// Brings an area of the agent's grid, `seen`, into line with the map.
    fn update(
        self,
        seen: &mut Planner,
        area: &Rectangle,
        planner: &Planner,
        clearance: Option<&Clearance>,
    ) -> Fallible<()> {
        let map = &planner.map;
        let covered = area.grown(0, self.size - 1, map.layout());
        let width = area.cols.len() + self.size - 1;
        let mut costs = vec![f64::INFINITY; (area.rows.len() + self.size - 1) * width];
        for (row, costs) in covered.rows.zip(costs.chunks_mut(width)) {
            for (cost, col) in costs.iter_mut().zip(covered.cols.clone()) {
                *cost = map.cost((row, col));
            }
            if let Some(clearance) = clearance.filter(|_| self.reach > 1) {
                for (cost, &square) in
                    costs.iter_mut().zip(&clearance.row(row)[covered.cols.clone()])
                {
                    *cost = self.price(*cost, square);
                }
            }
        }
        // The dearest cell of each square, a wall above all, by doubling the span that is covered.
        let mut span = 1;
        while span < self.size {
            let step = span.min(self.size - span);
            for shift in [step, step * width] {
                for place in shift..costs.len() {
                    costs[place - shift] = costs[place - shift].max(costs[place]);
                }
            }
            span += step;
        }
        for (row, costs) in area.rows.clone().zip(costs.chunks(width)) {
            for (col, &cost) in area.cols.clone().zip(costs) {
                if let Some(edit) = seen.map.set_cost(map.layout().id((row, col)), cost)? {
                    seen.repair(edit);
                }
            }
        }
        Ok(())
    }

    /// The cost of a cell at this squared distance from a wall.
    #[inline]
    fn price(self, cost: f64, square: u32) -> f64 {
        match self.wall_cost {
            _ if u64::from(square) <= self.too_near => f64::INFINITY,
            Some((WallCost { extra, range }, radius)) => {
                let beyond = f64::from(square).sqrt() - radius;
                (cost * (1.0 + extra * (1.0 - beyond / range).max(0.0))).min(MAX_COST)
            }
            None => cost,
        }
    }
}

/// The agents' grids, and the distance transform that they share.
#[derive(Default)]
pub(crate) struct Views(Mutex<Kept>);

#[derive(Clone, Default)]
struct Kept {
    clearance: Option<Arc<Clearance>>,
    /// The one used last is at the end.
    grids: Vec<(Agent, Arc<Planner>)>,
}

impl Kept {
    fn is_empty(&self) -> bool {
        self.grids.is_empty() && self.clearance.is_none()
    }
}

impl Views {
    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn memory_bytes(&self) -> usize {
        let kept = self.lock();
        let grids = kept.grids.iter().map(|(_, map)| map.memory_bytes());
        grids.chain(kept.clearance.as_deref().map(Clearance::memory_bytes)).sum()
    }
}

impl Clone for Views {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl Views {
    /// The map as an agent sees it, unless that is this very map.
    pub(super) fn seen_by(
        &self,
        planner: &Planner,
        agent: Agent,
    ) -> Fallible<Option<Arc<Planner>>> {
        if agent.is_point() {
            return Ok(None);
        }
        let (mut kept, map) = (self.lock(), &planner.map);
        let seen = if let Some(place) = kept.grids.iter().rposition(|(other, _)| *other == agent) {
            kept.grids.remove(place).1
        } else {
            if kept.clearance.as_ref().map_or(1, |clearance| clearance.reach) < agent.reach {
                // Rounding up lets the next sizes share it.
                let reach = agent.reach.next_power_of_two().max(4).min(longest_reach(map.layout()));
                kept.clearance = Some(Arc::new(Clearance::new(&map.mask, reach)?));
            }
            if kept.grids.len() == KEPT {
                kept.grids.remove(0);
            }
            map.costs.set_up();
            let mut seen = Planner::new(map.clone(), planner.setup);
            for band in Rectangle::bands(map.layout(), agent.size) {
                Checkpoint::now()?;
                agent.update(&mut seen, &band, planner, kept.clearance.as_deref())?;
            }
            Arc::new(seen)
        };
        kept.grids.push((agent, Arc::clone(&seen)));
        Ok(Some(seen))
    }

    /// Follows an edit of a rectangle in every agent's map.
    pub fn repair(&mut self, planner: &Planner, edited: &Rectangle) -> Fallible<()> {
        if self.0.get_mut().is_ok_and(|kept| kept.is_empty()) {
            return Ok(());
        }
        let Kept { clearance, grids } = &mut *self.lock();
        if let Some(clearance) = clearance {
            Arc::make_mut(clearance).repair(&planner.map.mask, edited);
        }
        grids.iter_mut().try_for_each(|(agent, seen)| {
            let area =
                edited.grown(agent.reach + agent.size - 2, agent.reach - 1, planner.map.layout());
            agent.update(Arc::make_mut(seen), &area, planner, clearance.as_deref())
        })
    }
}
