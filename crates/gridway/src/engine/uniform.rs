//! Routes over uniform ground: the graph of jumps, sweeps, or cells where those are cheaper.

use super::jumps::Sweeper;
use super::stacks;
use crate::grid::Id;
use crate::{AStar, Engine, Grid, Outcome, Path, Setup};

impl Grid {
    pub(super) fn uniform_engine(&self) -> Engine {
        let dense = || self.stops().corner_count > self.layout().cells() / 8;
        if self.labels().is_some() {
            Engine::Labels
        } else if self.setup == Setup::Live && self.graph().is_some() {
            if self.is_prepared() { Engine::Landmarks } else { Engine::JumpGraph }
        } else if stacks::suits(self) && dense() {
            Engine::Stacks
        } else {
            Engine::Jumps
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
        match self.uniform_engine() {
            Engine::Stacks => stacks::route(self, start, goal, usize::MAX).into_path(),
            Engine::Jumps => self.sweeper().route(self, None, None, ends),
            _ if self.derived.edited => {
                self.sweeper().route(self, self.graph(), self.derived.baseline.as_ref(), ends)
            }
            _ => self.graph()?.route(self, self.landmarks(), ends),
        }
    }

    #[inline]
    pub(crate) fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { mask: &self.mask, stops: self.stops(), movement: self.movement() }
    }
}
