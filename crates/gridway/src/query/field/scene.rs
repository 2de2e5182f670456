//! What a query about many cells searches over: the map as its unit sees it, among obstacles.

use std::sync::Arc;

use crate::map::{Blocked, Ground, Id};
use crate::planner::Planner;
use crate::query::{Options, Request, Views};
use crate::{Cell, Error, Result};

/// Checks the options of a query about many cells.
pub(crate) fn request(planner: &Planner, views: &Views, options: &Options) -> Result<Request> {
    for (is_used, name) in [
        (options.within > 0, "ending within some steps of a goal"),
        (options.nearest, "going to the nearest reachable cell"),
        (options.max_work.is_some(), "a limit on work"),
        (options.fewest_turns, "the fewest turns"),
        (options.smooth, "smoothing"),
    ] {
        Error::forbid(is_used, name, "a field, a range or a matrix")?;
    }
    Request::new(planner, views, options)
}

pub(super) struct Scene<'a> {
    request: &'a Request,
    /// The grid's planner, and the unit's own.
    real: &'a Planner,
    pub seen: &'a Planner,
    blocked: Option<Arc<Blocked>>,
    pub max_cost: f64,
}

impl<'a> Scene<'a> {
    /// No obstacle blocks a cell of `spared`, which must be on the map.
    pub fn new(real: &'a Planner, request: &'a Request, spared: &[Cell]) -> Result<Self> {
        spared.iter().try_for_each(|&cell| real.map.layout().checked_id(cell).map(drop))?;
        let (seen, blocked) = (request.planner(real), request.blocked_for(real, spared));
        Ok(Self { request, real, seen, blocked, max_cost: request.max_cost })
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground::new(&self.seen.map, self.blocked.as_deref())
    }

    /// The id of a cell, after any snapping.
    pub fn place(&self, cell: Cell) -> Result<Id> {
        let layout = self.real.map.layout();
        let id = layout.checked_id(cell)?;
        let moved = self.request.snap(self.real, self.ground(), cell, cell)?;
        Ok(moved.map_or(id, |cell| layout.id(cell)))
    }

    pub fn places(&self, cells: &[Cell]) -> Result<Vec<Id>> {
        cells.iter().map(|&cell| self.place(cell)).collect()
    }
}
