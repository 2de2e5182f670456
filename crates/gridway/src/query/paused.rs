//! A query that waits between slices of its trip.

use super::ends::Ends;
use super::trip::Trip;
use super::{Answer, Request};
use crate::path::{Outcome, Path};
use crate::planner::Planner;
use crate::support::Fallible;
use crate::{Cell, Result};

/// It borrows nothing, so every call must be given the planner that it began with.
pub(crate) struct Paused {
    request: Request,
    pub ends: Ends,
    /// Absent if the outcome was plain before any search.
    trip: Option<Trip>,
    outcome: Option<Outcome>,
}

impl Paused {
    pub fn new(planner: &Planner, request: Request, start: Cell, goals: &[Cell]) -> Result<Self> {
        let (ends, seen) = (request.ends(planner, start, goals)?, request.planner(planner));
        let (mut trip, mut outcome) = (None, request.refusal(seen, &ends));
        // Labelling the regions is set-up, which no budget would count.
        let may_ask_regions = outcome.is_none() && request.is_open_ended() && seen.has_regions();
        if may_ask_regions && seen.is_cut_off_from_all(ends.start, &ends.targets)? {
            outcome = Some(Outcome::Unreachable);
        } else if outcome.is_none() {
            trip.insert(Trip::new(&request, seen, &ends)?).try_engine(&request, seen, &ends)?;
        }
        Ok(Self { request, ends, trip, outcome })
    }

    /// Does at most `work` more, and gives the answer if that settles it.
    pub fn resume(&mut self, planner: &Planner, work: u64) -> Fallible<Option<Answer>> {
        let Self { request, ends, trip, outcome } = self;
        if let (Some(trip), None) = (trip, &outcome) {
            let seen = request.planner(planner);
            *outcome = trip.advance(request, seen, ends, trip.work().saturating_add(work))?;
            if outcome.is_none() {
                trip.take_stock(seen);
            }
        }
        Ok(outcome.clone().map(|outcome| request.finish(planner, ends, outcome)))
    }

    pub fn work_done(&self) -> u64 {
        self.trip.as_ref().map_or(0, Trip::work)
    }

    pub fn best_so_far(&self, planner: &Planner) -> Option<Path> {
        match &self.outcome {
            Some(outcome) => outcome.path().cloned(),
            None => self.trip.as_ref()?.best_so_far(self.request.planner(planner), &self.ends),
        }
    }

    pub fn finish(self) {
        self.trip.into_iter().for_each(Trip::finish);
    }
}
