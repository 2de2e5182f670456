//! A search that counts its work, and so can stop at a budget or be spread over frames.
//!
//! All that it does happens at set counts of work, so the answer does not depend on the slices.

use super::cell_search::{CellSearch, Ending, Order};
use super::ends::Ends;
use super::nearest::nearest_open;
use super::pocket::Pocket;
use super::route::is_cut_off;
use super::ruler::Ruler;
use super::{Answer, Request};
use crate::map::Ground;
use crate::map::steps::steps_between;
use crate::path::{Outcome, Path};
use crate::planner::Planner;
use crate::support::Fallible;
use crate::{Cell, Result};

/// A search does this much work for each step to its goal before it looks for a pocket. Most
/// searches among a few obstacles have finished by then.
const PATIENCE: u64 = 16;
/// After that, each time it has done this much more, the pocket's flood takes so many cells.
const FLOOD_EVERY: u64 = 256;
const FLOOD_CELLS: u64 = 48;
/// Among more pockets than this, one search of all that can be reached is quicker.
const MOST_POCKETS: u32 = 8;

pub(super) struct Trip {
    search: Box<CellSearch>,
    /// Where the search is heading: the query's targets, or the cells nearest to its goals.
    heading_for: Vec<Cell>,
    is_partial: bool,
    /// The work of the searches that were given up.
    earlier_work: u64,
    pocket: Pocket,
    pockets_left: u32,
    /// The work at which the pocket's flood takes its next turn, and whether it has had one.
    flood_at: u64,
    is_flooding: bool,
    ruler: Option<Ruler>,
}

impl Trip {
    pub fn new(request: &Request, ground: Ground, ends: &Ends) -> Fallible<Self> {
        let mut trip = Self {
            search: CellSearch::take(),
            heading_for: ends.targets.clone(),
            is_partial: false,
            earlier_work: 0,
            pocket: Pocket::default(),
            pockets_left: MOST_POCKETS,
            flood_at: 0,
            is_flooding: false,
            ruler: None,
        };
        if ends.targets.is_empty() {
            trip.head_nearby(ground, ends)?;
        }
        trip.begin(request, ground, ends)?;
        Ok(trip)
    }

    /// No cell that can be reached is nearer than these, so reaching one saves a look at the rest.
    fn head_nearby(&mut self, ground: Ground, ends: &Ends) -> Fallible<()> {
        self.heading_for =
            nearest_open(ground, &ends.goals, f64::INFINITY, |id| !self.pocket.contains(id))?;
        self.is_partial = true;
        Ok(())
    }

    fn begin(&mut self, request: &Request, ground: Ground, ends: &Ends) -> Fallible<()> {
        // The nearest cell within a cost limit can be any of those within it.
        let is_wide = request.options.nearest && request.max_cost.is_finite();
        let steps = self.heading_for.iter().map(|&goal| steps_between(ends.start, goal)).min();
        self.flood_at = match steps.filter(|_| !is_wide && self.pockets_left > 0) {
            Some(steps) => self.earlier_work + PATIENCE * (steps as u64 + 1),
            None => u64::MAX,
        };
        self.is_flooding = false;
        self.search.begin(
            ground,
            ends.start,
            &self.heading_for,
            if is_wide { Order::ByCost } else { Order::Directed },
        )
    }

    pub fn work(&self) -> u64 {
        self.earlier_work + self.search.work()
    }

    /// Runs until it has done `until` work in all. `None` if that did not settle it.
    pub fn advance(
        &mut self,
        request: &Request,
        ground: Ground,
        ends: &Ends,
        until: u64,
    ) -> Fallible<Option<Outcome>> {
        let (options, layout) = (&request.options, ground.map.layout());
        let max_work = options.max_work.unwrap_or(u64::MAX);
        let failure = loop {
            let stop = until.min(max_work).min(self.flood_at) - self.earlier_work;
            match self.search.run(ground, request.max_cost, stop)? {
                Ending::Goal(end) => {
                    let path = match options.fewest_turns {
                        true => self.search.straightest_path(ground, end, &self.heading_for)?,
                        false => self.search.path(ground, end),
                    };
                    return Ok(Some(if self.is_partial {
                        Outcome::Partial(path)
                    } else {
                        Outcome::Found(path)
                    }));
                }
                Ending::Exhausted => break Outcome::Unreachable,
                Ending::TooDear => break Outcome::OutOfBudget,
                Ending::Paused if self.work() >= max_work => break Outcome::OutOfBudget,
                Ending::Paused if self.work() < self.flood_at => return Ok(None),
                Ending::Paused => {}
            }
            if !std::mem::replace(&mut self.is_flooding, true) {
                self.pocket.flood_from(self.heading_for.iter().map(|&goal| layout.id(goal)));
            }
            if !self.pocket.grow(ground, layout.id(ends.start), FLOOD_CELLS) {
                self.flood_at += FLOOD_EVERY;
            } else if options.nearest {
                self.head_nearby(ground, ends)?;
                (self.earlier_work, self.pockets_left) = (self.work(), self.pockets_left - 1);
                self.begin(request, ground, ends)?;
            } else {
                return Ok(Some(Outcome::Unreachable));
            }
        };
        if !options.nearest {
            return Ok(Some(failure));
        }
        let ruler = self.ruler.get_or_insert_with(|| Ruler::new(ground.map, &ends.goals));
        let path = match self.search.nearest_closed(ground.map, ruler) {
            None => Path::even(ground.map, vec![ends.start], 0.0),
            Some(end) if options.fewest_turns => {
                let ties = self.search.all_nearest(ground.map, ruler);
                self.search.straightest_path(ground, end, &ties)?
            }
            Some(end) => self.search.path(ground, end),
        };
        Ok(Some(Outcome::Partial(path)))
    }

    /// Leaves its memory for this thread's next search.
    pub fn finish(self) {
        self.search.give_back();
    }
}

/// A query that waits between slices. It borrows nothing, so every call must be given the planner
/// that it began with.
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
        let mut outcome = request.refusal(seen, &ends);
        if outcome.is_none() && request.is_open_ended() && is_cut_off(seen, &ends)? {
            outcome = Some(Outcome::Unreachable);
        }
        let trip =
            outcome.is_none().then(|| Trip::new(&request, ends.ground(seen), &ends)).transpose()?;
        Ok(Self { request, ends, trip, outcome })
    }

    /// Does at most `work` more, and gives the answer if that settles it.
    pub fn resume(&mut self, planner: &Planner, work: u64) -> Fallible<Option<Answer>> {
        let Self { request, ends, trip, outcome } = self;
        if let (Some(trip), None) = (trip, &outcome) {
            let ground = ends.ground(request.planner(planner));
            *outcome = trip.advance(request, ground, ends, trip.work().saturating_add(work))?;
            if outcome.is_none() {
                // Keeping this up to date lets `best_so_far` take a time that follows the path.
                let ruler = trip.ruler.get_or_insert_with(|| Ruler::new(ground.map, &ends.goals));
                trip.search.nearest_closed(ground.map, ruler);
            }
        }
        Ok(outcome.clone().map(|outcome| request.finish(planner, ends, outcome)))
    }

    pub fn work_done(&self) -> u64 {
        self.trip.as_ref().map_or(0, Trip::work)
    }

    pub fn best_so_far(&self, planner: &Planner) -> Option<Path> {
        if let Some(outcome) = &self.outcome {
            return outcome.path().cloned();
        }
        let (search, ground) =
            (&self.trip.as_ref()?.search, self.ends.ground(self.request.planner(planner)));
        Some(search.path(ground, search.last_nearest()?))
    }

    pub fn finish(self) {
        self.trip.into_iter().for_each(Trip::finish);
    }
}
