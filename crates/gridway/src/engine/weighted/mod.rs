//! Searches over cells that differ in cost.

mod buckets;
mod estimate;
mod labels;
mod relax;
mod wave;

use estimate::OpenGround;
pub(crate) use labels::{Labels, lineage};
pub(crate) use relax::Travel;
pub(crate) use wave::{Plan, Until, Wave};

use crate::grid::{Costs, Id};
use crate::path::Trail;
use crate::search::with_scratch;
use crate::{Grid, Path, Setup};

/// Runs Dijkstra's search in this thread's scratch, and lends its labels to `read`.
pub(crate) fn spread<R>(plan: Plan, read: impl FnOnce(&Labels) -> R) -> R {
    with_scratch(|(wave, labels): &mut (Wave, Labels)| {
        wave.run(plan, &(), labels);
        read(labels)
    })
}

/// A shortest path from an open cell to the nearest of some open cells.
pub(crate) fn route(grid: &Grid, start: Id, goals: &[Id]) -> Option<Path> {
    let sources = [start];
    let mut plan = Plan::new(grid, &sources, Travel::Outward, Until::Any(goals));
    if grid.rules.diagonal_cost == std::f64::consts::SQRT_2 {
        // This ratio is √2 to the last bit, and keeps sums of whole costs exact, so ties stay ties.
        plan.lengths = [93_222_358.0, 131_836_323.0];
    }
    let guided = match &grid.costs {
        Costs::Uniform(_) => true,
        Costs::PerCell(table) => grid.costs.least() * 16.0 > table.typical,
    };
    with_scratch(|(wave, labels): &mut (Wave, Labels)| {
        if guided {
            let estimate = OpenGround::new(grid, goals, plan.lengths);
            plan.dive = Some(estimate.gaps(start).0 as usize);
            wave.run(plan, &estimate, labels);
        } else {
            wave.run(plan, &(), labels);
        }
        let &goal = goals.iter().min_by_key(|&&goal| labels.total(goal).to_bits())?;
        labels.total(goal).is_finite().then(|| {
            let layout = grid.layout();
            let mut trail = Trail::new(layout.cell(goal));
            lineage(&labels.marks, layout, goal).for_each(|id| trail.line_to(layout.cell(id)));
            trail.finish_reversed(grid)
        })
    })
}

impl Grid {
    /// A shortest path from an open cell to the nearest of some open cells, in one search.
    pub(crate) fn route_to_any(&self, start: Id, goals: &[Id]) -> Option<Path> {
        match self.maybe_reachable(start, goals)[..] {
            [] => None,
            [goal] => self.route(start, goal),
            ref goals => route(self, start, goals),
        }
    }

    /// The open cells among `goals` that are not known to be cut off from the open cell `start`.
    pub(crate) fn maybe_reachable(&self, start: Id, goals: &[Id]) -> Vec<Id> {
        let separate = |goal| self.setup == Setup::Live && self.regions().separate(start, goal);
        goals.iter().copied().filter(|&goal| self.mask.open.get(goal) && !separate(goal)).collect()
    }
}
