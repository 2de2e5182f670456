//! Routes over uniform ground: the graph of jumps, sweeps, or cells where those are cheaper.

use super::jumps::Sweeper;
use super::{Derived, layers};
use crate::grid::Id;
use crate::{Engine, Grid, Outcome, Path, Setup};

impl Grid {
    pub(super) fn uniform_engine(&self) -> Engine {
        if self.is_prepared() {
            return if self.labels().is_some() { Engine::Labels } else { Engine::Landmarks };
        }
        let (open, corners) = (self.stops().open_count, self.stops().corner_count);
        // A jump costs as much as several steps, and here it would hardly go further.
        let is_dense = corners > open / 7;
        // With so few walls, paths run nearly straight, and landmarks would add little.
        let is_scattered = open > self.layout().cells() / 4 * 3;
        if self.setup == Setup::Live && !(is_dense && is_scattered) && self.graph().is_some() {
            Engine::JumpGraph
        } else if is_dense {
            Engine::Layers
        } else {
            Engine::Jumps
        }
    }

    /// A shortest path between two open cells.
    pub(super) fn route_uniform(&self, start: Id, goal: Id) -> Option<Path> {
        let ends = (self.layout().cell(start), self.layout().cell(goal));
        if self.setup == Setup::OneCall {
            // Finding the corners reads the whole map, so first spend about as long without them.
            let outcome = layers::route(self, start, goal, 512 + self.layout().cells() / 128);
            if outcome != Outcome::OutOfBudget {
                return outcome.into_path();
            }
        }
        let Derived { edited, baseline, .. } = &self.derived;
        match (self.uniform_engine(), self.sweeper()) {
            (Engine::Layers, _) => layers::route(self, start, goal, usize::MAX).into_path(),
            (Engine::Jumps, sweeper) => sweeper.route(self, None, None, ends),
            (_, sweeper) if *edited => sweeper.route(self, self.graph(), baseline.as_ref(), ends),
            _ => self.graph()?.route(self, self.landmarks(), ends),
        }
    }

    #[inline]
    pub(crate) fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { mask: &self.mask, stops: self.stops(), movement: self.movement() }
    }
}
