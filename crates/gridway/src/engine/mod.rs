//! The ways to answer a query, and the one rule that picks among them.

mod batch;
mod beeline;
mod derived;
pub(crate) mod jumps;
pub(crate) mod layers;
#[cfg(test)]
mod small_grids;
mod uniform;
pub(crate) mod weighted;

pub(crate) use derived::Derived;

use crate::grid::Id;
use crate::names::names;
use crate::{Cell, Grid, Outcome, Path, Result};

/// How much work a grid does ahead of its queries. Both levels give paths of the same cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Setup {
    /// None to speak of: the best choice for a single query.
    OneCall,
    /// Linear work, done by the first query or by [`Grid::set_up`], and repaired after edits.
    #[default]
    Live,
}

/// The algorithm that answers a grid's queries. It is for reports and tests: the grid picks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A* over cells with no heap, for thickly scattered walls.
    Layers,
    /// Jump point search.
    Jumps,
    /// A* over stored jumps, with landmarks.
    JumpGraph,
    /// On a prepared map: A* with many landmarks, over stored jumps or over weighted cells.
    Landmarks,
    /// Hub labels for each tile of a prepared map.
    Labels,
    /// A* or Dijkstra's search over cells that differ in cost, with buckets for an open list.
    Buckets,
}
names!(
    Engine,
    "engine",
    Layers = "layers",
    Jumps = "jumps",
    JumpGraph = "jump-graph",
    Landmarks = "landmarks",
    Labels = "labels",
    Buckets = "buckets"
);

impl Grid {
    /// The same map at another level of set-up. A prepared map keeps its index.
    pub fn with_setup(mut self, setup: Setup) -> Self {
        self.setup = if self.is_prepared() { Setup::Live } else { setup };
        self
    }

    /// The engine that answers [`find_path`](Self::find_path).
    pub fn engine(&self) -> Engine {
        if self.is_uniform() { self.uniform_engine() } else { self.weighted_engine() }
    }

    /// A shortest path, or the reason why there is none. A cell outside the grid is an error.
    ///
    /// ```
    /// use gridway::{Grid, Outcome};
    ///
    /// let grid = Grid::from_walkable(1, 3, &[true, false, true])?;
    /// assert_eq!(grid.find_path((0, 0), (0, 2))?, Outcome::Unreachable);
    /// assert_eq!(grid.find_path((0, 0), (0, 1))?, Outcome::GoalBlocked);
    /// assert!(grid.find_path((0, 0), (0, 3)).is_err());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn find_path(&self, start: Cell, goal: Cell) -> Result<Outcome> {
        Ok(match self.ends(start, goal)? {
            Ok((start, goal)) => {
                self.route(start, goal).map_or(Outcome::Unreachable, Outcome::Found)
            }
            Err(blocked) => blocked,
        })
    }

    /// The cost of a shortest path, or `None` if there is none.
    pub fn path_cost(&self, start: Cell, goal: Cell) -> Result<Option<f64>> {
        Ok(self.ends(start, goal)?.ok().and_then(|ids| match self.labels() {
            Some(labels) => self
                .route_nearby(start, goal)
                .map(|path| path.cost)
                .or_else(|| labels.cost(self, start, goal)),
            None => self.route(ids.0, ids.1).map(|path| path.cost),
        }))
    }

    /// The ids of two open cells, or else the outcome of a query between them.
    #[inline]
    pub(crate) fn ends(
        &self,
        start: Cell,
        goal: Cell,
    ) -> Result<std::result::Result<(Id, Id), Outcome>> {
        let (start, goal) = (self.layout().checked_id(start)?, self.layout().checked_id(goal)?);
        Ok(match (self.mask.open.get(start), self.mask.open.get(goal)) {
            (false, _) => Err(Outcome::StartBlocked),
            (_, false) => Err(Outcome::GoalBlocked),
            _ => Ok((start, goal)),
        })
    }

    /// A shortest path between two open cells.
    pub(crate) fn route(&self, start: Id, goal: Id) -> Option<Path> {
        if start == goal {
            return Some(Path::new(vec![self.layout().cell(start)], 0.0));
        }
        if let Some(labels) = self.labels() {
            let (start, goal) = (self.layout().cell(start), self.layout().cell(goal));
            return self.route_nearby(start, goal).or_else(|| labels.route(self, start, goal));
        }
        let live = self.setup == Setup::Live;
        if live && self.regions().separate(start, goal) {
            return None;
        }
        let path = if self.is_uniform() {
            self.route_uniform(start, goal)
        } else {
            self.route_weighted(start, goal)
        };
        if live && path.is_none() {
            // An edit has split a region. The search has paid for labelling the map again.
            self.regions().exact(&self.mask, self.movement());
        }
        path
    }
}
