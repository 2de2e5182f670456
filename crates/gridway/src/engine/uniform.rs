//! Routes over uniform ground: the corner graph, sweeps, or cells where those are cheaper.

use super::corners::{Horizon, Sweeper};
use super::stacks;
use crate::grid::{Id, Metric};
use crate::{AStar, Engine, Grid, Moves, Outcome, Path, Setup};

impl Grid {
    pub(super) fn uniform_engine(&self) -> Engine {
        let dense = || self.stops().corner_count > self.layout().cells() / 8;
        if self.setup == Setup::Live && self.graph().is_some() {
            Engine::CornerGraph
        } else if stacks::suits(self) && dense() {
            Engine::Stacks
        } else {
            Engine::CornerSweep
        }
    }

    /// A shortest path between two open cells.
    pub(super) fn route_uniform(&self, start: Id, goal: Id) -> Option<Path> {
        let ends = (self.layout().cell(start), self.layout().cell(goal));
        if self.setup == Setup::OneCall {
            // Finding the corners reads the whole map, so first spend about as long without them.
            let budget = 64 + self.layout().cells() / 512;
            let outcome = if stacks::suits(self) {
                stacks::route(self, start, goal, 4 * budget)
            } else {
                AStar::route_within(self, start, ends.1, budget)
            };
            if outcome != Outcome::OutOfBudget {
                return outcome.into_path();
            }
        }
        let sweeper = self.sweeper();
        if let Some(path) = sweeper.direct_path(self, ends.0, ends.1) {
            return Some(path);
        }
        let (metric, engine) = (self.corner_metric(), self.uniform_engine());
        if engine == Engine::Stacks {
            return stacks::route(self, start, goal, usize::MAX).into_path();
        }
        let graph = if engine == Engine::CornerGraph { self.graph() } else { None };
        match graph {
            Some(graph) if !self.derived.edited => {
                let landmarks = self.landmarks(graph);
                Horizon::widen(metric, ends, |horizon| graph.route(self, landmarks, horizon, ends))
            }
            _ => {
                let stored = graph.map(|graph| (graph, &self.derived.changes));
                Horizon::widen(metric, ends, |horizon| sweeper.route(self, stored, horizon, ends))
            }
        }
    }

    #[inline]
    pub(crate) fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { mask: &self.mask, stops: self.stops(), movement: self.movement() }
    }

    /// Step lengths under which every detour is longer, as the argument for corners needs.
    #[inline]
    pub(crate) fn corner_metric(&self) -> Metric {
        match self.rules.moves {
            Moves::Four => self.metric,
            Moves::Eight => self.metric.without_detour_ties(self.layout().cells()),
        }
    }
}
