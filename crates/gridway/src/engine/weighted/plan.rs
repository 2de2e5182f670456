//! What a search is asked to do.

use super::estimate::OpenGround;
use super::labels::Labels;
use crate::Grid;
use crate::grid::{Costs, Id, Metric};

/// Which way travel runs, seen from the cells where a search begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Outward,
    Inward,
}

/// When a search may stop.
#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    /// Every total up to this one is final.
    Total(f64),
    /// The least total among these cells is final.
    Any(&'a [Id]),
    /// The totals of all these cells are final.
    All(&'a [Id]),
}

impl<'a> Until<'a> {
    #[inline(always)]
    pub(super) fn cells(self) -> &'a [Id] {
        match self {
            Self::Total(_) => &[],
            Self::Any(ids) | Self::All(ids) => ids,
        }
    }

    /// The total from which a way can no longer change the answer.
    #[inline(always)]
    pub(super) fn bound(self, labels: &Labels) -> f64 {
        let totals = self.cells().iter().map(|&id| labels.total(id).to_bits());
        match self {
            Self::Total(limit) => limit.next_up(),
            Self::Any(&[goal]) => labels.total(goal),
            Self::Any(_) => totals.min().map_or(0.0, f64::from_bits),
            Self::All(_) => totals.max().map_or(0.0, f64::from_bits),
        }
    }
}

/// One search to run.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(super) grid: &'a Grid,
    /// Open cells.
    pub(super) sources: &'a [Id],
    pub(super) travel: Travel,
    pub(super) until: Until<'a>,
    /// The lengths of a straight step and of a diagonal one.
    pub(super) lengths: [f64; 2],
    /// The width of a bucket, to begin with.
    pub(super) width: f64,
    /// If many cells may tie for the least key, about how many steps the path has.
    pub(super) dive: Option<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(grid: &'a Grid, sources: &'a [Id], travel: Travel, until: Until<'a>) -> Self {
        let typical = match &grid.costs {
            Costs::Uniform(cost) => *cost,
            Costs::PerCell(table) => table.typical,
        };
        let lengths = [1.0, grid.rules.diagonal_cost];
        Self { grid, sources, travel, until, lengths, width: typical / 2.0, dive: None }
    }

    /// A search from one open cell to the nearest of some others, with the estimate for it.
    pub(super) fn towards(
        grid: &'a Grid,
        start: &'a [Id; 1],
        goals: &'a [Id],
    ) -> (Self, OpenGround) {
        let mut plan = Self::new(grid, start, Travel::Outward, Until::Any(goals));
        if grid.rules.diagonal_cost == std::f64::consts::SQRT_2 {
            // This ratio is √2 to the last bit, and keeps sums of whole costs exact: ties stay ties.
            plan.lengths = [Metric::ROOT_TWO.straight as f64, Metric::ROOT_TWO.diagonal as f64];
        }
        let dearest_end =
            start.iter().chain(goals).map(|&end| grid.costs.get(end)).fold(0.0, f64::max);
        if dearest_end > 0.0 {
            plan.width = plan.width.min(dearest_end / 2.0);
        }
        plan.width *= plan.lengths[0];
        let open_ground = OpenGround::new(grid, goals, plan.lengths);
        if grid.costs.least() > 0.0 {
            plan.dive = Some(open_ground.gaps(start[0]).0 as usize);
        }
        (plan, open_ground)
    }
}
