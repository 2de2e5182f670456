//! The fast searches that can pause.

use super::choose::takes_tiles;
use super::{Planner, UniformSearch};
use crate::Cell;
use crate::engine::tiles::{self, Guidance, Stand};
use crate::map::Ground;
use crate::path::{Outcome, Path};
use crate::support::Fallible;

/// A search that borrows nothing. Every call must be given the planner and ground that it began with.
pub(crate) enum Resumable {
    Uniform(UniformSearch),
    Tiles { search: Box<tiles::Search>, max_work: u64 },
}

impl Planner {
    /// A search to the nearest goal, paused before its first step, if a fast engine serves it. Whether
    /// it runs out of work owes nothing to earlier queries, and it hides no set-up.
    pub fn begin(
        &self,
        ground: Ground,
        ends @ (start, goals): (Cell, &[Cell]),
        max_cost: f64,
        max_work: Option<u64>,
    ) -> Fallible<Option<Resumable>> {
        let map = &self.map;
        if let (&[goal], true) = (goals, map.is_uniform() && max_cost.is_infinite()) {
            return Ok(Some(Resumable::Uniform(UniformSearch::new(map, (start, goal), max_work))));
        }
        if !takes_tiles(self, start, goals, max_cost) {
            return Ok(None);
        }
        // A unit for each cell is enough to search all of a map, so such a limit is none.
        let max_work = max_work.filter(|&work| work < map.layout().cells() as u64);
        let guidance = if max_work.is_some() { Guidance::None } else { Guidance::Built };
        let mut search = tiles::Search::take();
        self.terrain.tiles(map)?.begin(&mut search, ground, ends, max_cost, guidance)?;
        Ok(Some(Resumable::Tiles { search, max_work: max_work.unwrap_or(u64::MAX) }))
    }
}

impl Resumable {
    /// Does at most `work` more.
    pub fn resume(&mut self, planner: &Planner, ground: Ground, work: u64) -> Fallible<Stand> {
        Ok(match self {
            Self::Uniform(search) => match search.resume(planner, ground, work)? {
                None => Stand::Paused,
                Some(Outcome::OutOfBudget) => Stand::OutOfBudget,
                Some(outcome) => outcome.into_path().map_or(Stand::Unreachable, Stand::Found),
            },
            Self::Tiles { search, max_work } => {
                let until = search.work().saturating_add(work).min(*max_work);
                match search.resume(planner.terrain.tiles(&planner.map)?, ground, until)? {
                    Stand::Paused if until == *max_work => Stand::OutOfBudget,
                    stand => stand,
                }
            }
        })
    }

    pub fn work(&self) -> u64 {
        match self {
            Self::Uniform(search) => search.work(),
            Self::Tiles { search, .. } => search.work(),
        }
    }

    /// A shortest path to a settled cell that is near a goal by `distance`. `None` before any work.
    pub fn best_so_far(
        &self,
        planner: &Planner,
        ground: Ground,
        distance: &dyn Fn(Cell) -> f64,
    ) -> Option<Path> {
        match self {
            Self::Uniform(search) => search.best_so_far(&planner.map),
            Self::Tiles { search, .. } => {
                let tiles =
                    planner.terrain.tiles(&planner.map).ok().filter(|_| search.work() > 0)?;
                Some(search.best_so_far(tiles, ground, distance))
            }
        }
    }

    /// Leaves its memory for this thread's next search.
    pub fn finish(self) {
        if let Self::Tiles { search, .. } = self {
            search.give_back();
        }
    }
}
