//! Routes, set-up and indexes for square maps, by the engines that see only the walls.

mod resumable;
#[cfg(test)]
mod small_grids;
#[cfg(test)]
mod tests;

use std::slice::from_ref;

pub(crate) use resumable::UniformSearch;

use super::choose::{Shortcut, cells_among_specks, is_easy_in_layers, shortcuts, uniform_engine};
use super::lookout::Lookout;
use super::{Engine, Planner};
use crate::Cell;
use crate::engine::jumps::{Graph, Landmarks};
use crate::engine::labels::Labels;
use crate::engine::layers::{LayerSearch, Measured};
use crate::engine::uniform::{Fence, Index};
use crate::engine::{beeline, layers};
use crate::map::Ground;
use crate::map::steps::steps_between;
use crate::path::{Outcome, Path};
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// Adding obstacles to a copy of the walls takes as long as closing one cell for so many of the map's.
const FENCED_CELLS_PER_CLOSED_CELL: usize = 512;
/// A search over cells ends sooner than that on a way of up to this many steps, if it is an easy one
/// that closes at most so many cells for each step.
const SHORT_WAY: usize = 64;
const CLOSED_CELLS_PER_STEP: usize = 4;

impl Planner {
    /// `OutOfBudget` if none of the quick tries settles the query.
    #[inline]
    pub(super) fn try_shortcuts(&self, ends: (Cell, Cell)) -> Fallible<Outcome> {
        let map = &self.map;
        let shortcuts = if map.is_uniform() { shortcuts(self, ends)? } else { [None; 2] };
        for shortcut in shortcuts.into_iter().flatten() {
            let outcome = match shortcut {
                Shortcut::GreedyWalk => {
                    beeline::route(map, ends).map_or(Outcome::OutOfBudget, Outcome::Found)
                }
                Shortcut::Layers { most_cells } => layers::route(map, ends, [most_cells])?,
            };
            if !matches!(outcome, Outcome::OutOfBudget) {
                return Ok(outcome);
            }
        }
        Ok(Outcome::OutOfBudget)
    }

    /// A path between two open cells that is shortest if every open cell costs the same.
    #[inline]
    pub(super) fn search_walls(
        &self,
        engine: Engine,
        ends: (Cell, Cell),
        lookout: &mut Lookout,
    ) -> Fallible<Option<Path>> {
        let (map, uniform) = (&self.map, &self.uniform);
        if engine == Engine::Layers {
            Ok(layers::route(map, ends, lookout)?.into_path())
        } else if engine == Engine::Jumps {
            uniform.jump(map, None, None, ends, lookout)
        } else {
            uniform.jump(map, uniform.borrow_graph(map, u64::MAX)?, None, ends, lookout)
        }
    }

    /// A shortest path between two open cells of a uniform map, round the obstacles of `ground`.
    /// Queries on the same ground can share a `fence`.
    pub fn route_fenced(
        &self,
        ground: Ground,
        fence: &Lazy<Fence>,
        ends: (Cell, Cell),
    ) -> Fallible<Option<Path>> {
        let (map, layout, engine) = (&self.map, self.map.layout(), uniform_engine(self)?);
        let mut lookout = Lookout::new(self, ground, ends.0, from_ref(&ends.1));
        if engine == Engine::Layers {
            return Ok(layers::route_on(ground, ends, lookout)?.into_path());
        }
        let steps = steps_between(ends.0, ends.1);
        let short_way = if steps <= SHORT_WAY { CLOSED_CELLS_PER_STEP * (steps + 1) } else { 0 };
        let most_cells = cells_among_specks(self, ends)?.unwrap_or(short_way)
            + layout.cells() / FENCED_CELLS_PER_CLOSED_CELL;
        let outcome = layers::route_on(ground, ends, [most_cells])?;
        if outcome != Outcome::OutOfBudget {
            return Ok(outcome.into_path());
        }
        let fence = fence.get_or_build(|| self.uniform.fence(ground))?;
        let loan = if engine == Engine::Jumps {
            None
        } else {
            self.uniform.borrow_graph(map, u64::MAX)?
        };
        self.uniform.jump(map, loan, Some(fence), ends, &mut lookout)
    }

    /// Searches a uniform map in layers, and gives `read` the finished search and its path, if any.
    pub fn explore(
        &self,
        ground: Ground,
        ends: (Cell, Cell),
        read: impl FnOnce(&LayerSearch<Measured>, Path) -> Fallible<Path>,
    ) -> Fallible<Option<Path>> {
        self.map.scratch.lend(|search: &mut LayerSearch<Measured>| {
            let mut lookout = Lookout::new(self, ground, ends.0, from_ref(&ends.1));
            let outcome = search.route(&self.map, ground, ends, &mut lookout)?;
            outcome.into_path().map(|path| read(search, path)).transpose()
        })
    }

    /// Builds what `engine` would at its first query.
    pub(super) fn set_up_walls(&self, engine: Engine) -> Fallible<()> {
        if engine == Engine::JumpGraph {
            self.uniform.borrow_graph(&self.map, u64::MAX)?;
        }
        self.uniform.sweeper(&self.map).map(drop)
    }

    /// The best index for a uniform map that fits in `budget` bytes, if one would help.
    pub(super) fn uniform_index(
        &self,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Fallible<()>,
    ) -> Fallible<Option<Index>> {
        let (map, sweeper, regions) =
            (&self.map, self.uniform.sweeper(&self.map)?, self.regions()?);
        if let Some(labels) = Labels::build(map, sweeper, regions, budget, report)? {
            return Ok(Some(Index::Labels(labels)));
        }
        if is_easy_in_layers(self)? || !Graph::suits(&sweeper) {
            return Ok(None);
        }
        let graph = Graph::new(&sweeper)?;
        let landmarks = Landmarks::prepared(map, &graph, regions, budget, report)?;
        landmarks.map(|landmarks| Index::guided(&sweeper, graph, landmarks)).transpose()
    }
}
