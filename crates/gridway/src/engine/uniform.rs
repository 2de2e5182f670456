//! Routes over uniform ground: the graph of jumps, sweeps, or cells where those are cheaper.

use super::jumps::{Baseline, Sweeper};
use super::{beeline, layers};
use crate::grid::Id;
use crate::index::Index;
use crate::path::steps_between;
use crate::{Cell, Engine, Grid, Outcome, Path, Setup};

/// Ends this close together are tried cell by cell, before an index with much to read.
const NEAR: usize = 12;

impl Grid {
    /// The one rule that picks an engine for uniform ground. It depends on the map, its level of
    /// set-up and its edits, and never on earlier queries.
    pub(super) fn uniform_engine(&self) -> Engine {
        match self.derived.index.as_deref() {
            Some(Index::Labels(_)) => return Engine::Labels,
            Some(Index::Landmarks(_)) => return Engine::Landmarks,
            Some(Index::Terrain(_)) | None => {}
        }
        let (open, corners) = (self.stops().open_count, self.stops().corner_count);
        // A jump costs as much as several steps, and here it would hardly go further.
        let is_dense = corners > open / 7;
        // Walls with so many corners are mere specks. Paths run nearly straight past them, so a few
        // landmarks would add little.
        let is_scattered = corners > (self.layout().cells() - open) / 10 * 9;
        let is_live = self.setup == Setup::Live;
        if is_dense && is_scattered {
            Engine::Layers
        } else if is_live && !self.derived.edited && self.graph().is_some() {
            Engine::JumpGraph
        } else if is_dense && self.baseline().is_none() {
            Engine::Layers
        } else {
            Engine::Jumps
        }
    }

    /// The landmarks of an edited map, while they still hold.
    fn baseline(&self) -> Option<&Baseline> {
        self.derived.baseline.as_ref().filter(|baseline| baseline.holds(self.rules))
    }

    /// Whether a search of cells finds most paths with so little work that landmarks cannot win.
    pub(crate) fn is_easy_in_layers(&self) -> bool {
        let layout = self.layout();
        let cells: Vec<_> = layout.scattered(64).filter(|&cell| self.is_open(cell)).collect();
        let is_hard = |pair: &&[_]| {
            let budget = 12 * steps_between(pair[0], pair[1]);
            layers::route(self, layout.id(pair[0]), layout.id(pair[1]), budget)
                == Outcome::OutOfBudget
        };
        self.uniform_engine() == Engine::Layers
            && 4 * cells.windows(2).filter(is_hard).count() < cells.len()
    }

    /// A shortest path between near ends of a prepared map, if a few cells settle it sooner than the
    /// index could be read.
    #[inline]
    pub(super) fn route_nearby(&self, start: Cell, goal: Cell) -> Option<Path> {
        if steps_between(start, goal) > NEAR
            || self.labels().is_some_and(|labels| labels.is_short_at(start))
        {
            return None;
        }
        layers::route(self, self.layout().id(start), self.layout().id(goal), 4 * NEAR).into_path()
    }

    /// A shortest path between two open cells.
    pub(super) fn route_uniform(&self, start: Id, goal: Id) -> Option<Path> {
        let ends = (self.layout().cell(start), self.layout().cell(goal));
        // Finding the corners reads the whole map, so one call first spends about as long without them.
        let budget = 512 + self.layout().cells() / 128;
        let may_walk = || match self.setup {
            Setup::OneCall => steps_between(ends.0, ends.1) < budget,
            Setup::Live => self.stops().corner_count > self.stops().open_count / 64,
        };
        if self.rules.has_cheap_diagonals()
            && may_walk()
            && let Some(path) = beeline::route(self, ends)
        {
            return Some(path);
        }
        if self.setup == Setup::OneCall {
            let outcome = layers::route(self, start, goal, budget);
            if outcome != Outcome::OutOfBudget {
                return outcome.into_path();
            }
        } else if self.is_prepared()
            && let Some(path) = self.route_nearby(ends.0, ends.1)
        {
            return Some(path);
        }
        let engine = self.uniform_engine();
        if engine == Engine::Layers {
            layers::route(self, start, goal, usize::MAX).into_path()
        } else if engine != Engine::Jumps
            && let Some(graph) = self.graph()
        {
            graph.route(self, self.landmarks(), ends)
        } else {
            self.sweeper().route(self, self.baseline(), ends)
        }
    }

    #[inline]
    pub(crate) fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { mask: &self.mask, stops: self.stops(), movement: self.movement() }
    }
}
