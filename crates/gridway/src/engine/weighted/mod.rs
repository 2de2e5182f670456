//! Searches over cells that differ in cost.

mod batch;
mod buckets;
mod estimate;
mod far;
mod labels;
mod landmarks;
mod pace;
mod plan;
mod relax;
mod wave;

use estimate::Estimate;
pub(crate) use labels::{Labels, lineage};
pub(crate) use landmarks::Landmarks;
pub(crate) use plan::{Plan, Travel, Until};
pub(crate) use wave::Wave;

use crate::grid::{Costs, Id};
use crate::index::Index;
use crate::path::Trail;
use crate::search::with_scratch;
use crate::{Engine, Grid, Path, Setup};

/// Runs Dijkstra's search in this thread's scratch, and lends its labels to `read`.
pub(crate) fn spread<R>(plan: Plan, read: impl FnOnce(&Labels) -> R) -> R {
    with_scratch(|(wave, labels): &mut (Wave, Labels)| {
        wave.run(plan, &(), labels);
        read(labels)
    })
}

/// A shortest path from an open cell to the nearest of some open cells.
fn route(grid: &Grid, start: Id, goals: &[Id]) -> Option<Path> {
    let sources = [start];
    let (plan, open_ground) = Plan::towards(grid, &sources, goals);
    if grid.costs.least() == 0.0 { search(plan, &()).0 } else { search(plan, &open_ground).0 }
}

/// The path that a plan asks for, and how many cells were expanded to find it.
fn search(plan: Plan, estimate: &impl Estimate) -> (Option<Path>, usize) {
    with_scratch(|(wave, labels): &mut (Wave, Labels)| {
        let (expanded, layout) = (wave.run(plan, estimate, labels), plan.grid.layout());
        let goal = plan.until.cells().iter().min_by_key(|&&goal| labels.total(goal).to_bits());
        let path = goal.filter(|&&goal| labels.total(goal).is_finite()).map(|&goal| {
            let mut trail = Trail::new(layout.cell(goal));
            lineage(&labels.marks, layout, goal).for_each(|id| trail.line_to(layout.cell(id)));
            trail.finish_reversed(plan.grid)
        });
        (path, expanded)
    })
}

impl Grid {
    pub(super) fn weighted_engine(&self) -> Engine {
        if self.is_prepared() { Engine::Landmarks } else { Engine::Buckets }
    }

    /// Whether the grid is uniform, or is a live map of dearer patches that many paths will miss.
    pub(super) fn suits_uniform_engines(&self) -> bool {
        let Costs::PerCell(table) = &self.costs else { return true };
        self.is_uniform()
            || self.setup == Setup::Live
                && table.is_mostly_typical
                && table.typical == self.costs.least()
    }

    /// A shortest path between two open cells of a grid that is not uniform.
    pub(super) fn route_weighted(&self, start: Id, goal: Id) -> Option<Path> {
        if self.suits_uniform_engines() {
            // No path is shorter than this one, so if it keeps to the least cost, none is cheaper.
            let (path, layout) = (self.route_uniform(start, goal)?, self.layout());
            if path.cells().all(|cell| self.costs.get(layout.id(cell)) == self.costs.least()) {
                return Some(path);
            }
        }
        match self.derived.index.as_deref() {
            Some(Index::Terrain(landmarks)) => landmarks.route(self, start, goal),
            _ => route(self, start, &[goal]),
        }
    }

    /// A shortest path from an open cell to the nearest of some open cells, in one search.
    pub(crate) fn route_to_any(&self, start: Id, goals: &[Id]) -> Option<Path> {
        match *goals {
            [goal] => self.route(start, goal),
            // Leaving out some goals could change a tie, and what is known can change with queries.
            _ if self.maybe_reachable(start, goals).is_empty() => None,
            _ => route(self, start, goals),
        }
    }

    /// The open cells among `goals` that are not known to be cut off from the open cell `start`.
    pub(crate) fn maybe_reachable(&self, start: Id, goals: &[Id]) -> Vec<Id> {
        let separate = |goal| self.setup == Setup::Live && self.regions().separate(start, goal);
        goals.iter().copied().filter(|&goal| self.mask.open.get(goal) && !separate(goal)).collect()
    }
}
