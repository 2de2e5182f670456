//! What a search is asked to do.

use super::estimate::OpenGround;
use super::totals::Totals;
use crate::lattice::Travel;
use crate::map::{Costs, Id, Map, Metric};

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
    pub(super) fn bound(self, labels: &Totals) -> f64 {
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
pub(crate) struct Task<'a> {
    pub(super) map: &'a Map,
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

impl<'a> Task<'a> {
    pub fn new(map: &'a Map, sources: &'a [Id], travel: Travel, until: Until<'a>) -> Self {
        let typical = match &map.costs {
            Costs::Uniform(cost) => *cost,
            Costs::PerCell(table) => table.typical,
        };
        let lengths = map.lengths();
        Self { map, sources, travel, until, lengths, width: typical * map.unit / 2.0, dive: None }
    }

    /// A search from one open cell to the nearest of some others, with the estimate for it.
    pub(super) fn towards(map: &'a Map, start: &'a [Id; 1], goals: &'a [Id]) -> (Self, OpenGround) {
        let mut task = Self::new(map, start, Travel::Outward, Until::Any(goals));
        if map.is_square() && map.rules.diagonal_cost == std::f64::consts::SQRT_2 {
            // This ratio is √2 to the last bit, and keeps sums of whole costs exact: ties stay ties.
            task.lengths = [Metric::ROOT_TWO.straight as f64, Metric::ROOT_TWO.diagonal as f64];
        }
        task.width /= map.unit;
        let dearest_end =
            start.iter().chain(goals).map(|&end| map.costs.get(end)).fold(0.0, f64::max);
        if dearest_end > 0.0 {
            task.width = task.width.min(dearest_end / 2.0);
        }
        task.width *= task.lengths[0];
        let open_ground = OpenGround::new(map, goals, task.lengths);
        if map.costs.least() > 0.0 {
            task.dive = Some(open_ground.gaps(start[0]).0 as usize);
        }
        (task, open_ground)
    }
}
