//! A query that does a little work at a time.

use super::cell_search::CellSearch;
use super::route::is_cut_off;
use super::stages::Ends;
use super::{Answer, Request};
use crate::path::{Outcome, Path};
use crate::planner::Planner;
use crate::support::Fallible;
use crate::{Cell, Result};

/// It borrows nothing, so every call must be given the planner that it began with.
pub(crate) struct Paused {
    request: Request,
    pub ends: Ends,
    search: Box<CellSearch>,
    /// The outcome, if it was plain before any search.
    settled: Option<Outcome>,
}

impl Paused {
    pub fn new(planner: &Planner, request: Request, start: Cell, goals: &[Cell]) -> Result<Self> {
        let ground = request.ground(planner);
        let ends = request.ends(ground, start, goals)?;
        let mut settled = request.refusal(ground, &ends);
        if settled.is_none()
            && request.is_open_ended()
            && is_cut_off(request.planner(planner), &ends)?
        {
            settled = Some(Outcome::Unreachable);
        }
        let mut search = CellSearch::take();
        request.begin(&mut search, ground, &ends)?;
        Ok(Self { request, ends, search, settled })
    }

    /// Does at most `work` more, and gives the answer if that settles it.
    pub fn resume(&mut self, planner: &Planner, work: u64) -> Fallible<Option<Answer>> {
        let Self { request, ends, search, settled } = self;
        let (ground, until) = (request.ground(planner), search.work().saturating_add(work));
        if settled.is_none() {
            *settled = request.advance(search, ground, ends, until)?;
        }
        Ok(settled.clone().map(|outcome| request.finish(planner, ends, outcome)))
    }

    pub fn work_done(&self) -> u64 {
        self.search.work()
    }

    pub fn best_so_far(&self, planner: &Planner) -> Option<Path> {
        let ground = self.request.ground(planner);
        self.search.nearest_closed(&self.ends.goals).map(|end| self.search.path(ground, end))
    }

    /// Leaves its memory for this thread's next search.
    pub fn finish(self) {
        self.search.give_back();
    }
}
