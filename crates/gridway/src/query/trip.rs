//! A search that counts its work, and so can stop at a budget or be spread over frames.
//!
//! A fast engine goes first where one can pause. If it finds no path, and the nearest cell is
//! wanted, a search over cells takes over. Beside either, a flood looks for a pocket round the goals.
//! All of that happens at set counts of work, so the answer does not depend on the slices.

use super::Request;
use super::cell_search::{CellSearch, Ending, Order};
use super::ends::Ends;
use super::line::without_zigzags;
use super::nearest::nearest_open;
use super::ruler::Ruler;
use crate::Cell;
use crate::engine::tiles::Stand;
use crate::lattice::Pocket;
use crate::map::Ground;
use crate::map::steps::steps_between;
use crate::path::{Outcome, Path};
use crate::planner::{Planner, Resumable};
use crate::support::Fallible;

/// A search does this much work for each step to its goal before it looks for a pocket. Most
/// searches among a few obstacles have finished by then.
const PATIENCE: u64 = 16;
/// After that, each time it has done this much more, the pocket's flood takes so many turns.
const FLOOD_EVERY: u64 = 256;
const FLOOD_TURNS: u64 = 48;
/// Among more pockets than this, one search of all that can be reached is quicker.
const MOST_POCKETS: u32 = 8;

enum Searcher {
    /// A search over cells that has not begun.
    Waiting,
    Cells(Box<CellSearch>),
    Engine(Resumable),
}

pub(super) struct Trip {
    searcher: Searcher,
    /// Where the search is heading: the query's targets, or the cells nearest to its goals.
    heading_for: Vec<Cell>,
    is_partial: bool,
    /// The work of the searches that were given up.
    earlier_work: u64,
    pocket: Pocket,
    pockets_left: u32,
    /// The work at which the pocket's flood takes its next turn.
    flood_at: u64,
    ruler: Ruler,
}

impl Trip {
    pub fn new(request: &Request, planner: &Planner, ends: &Ends) -> Fallible<Self> {
        let mut trip = Self {
            searcher: Searcher::Waiting,
            heading_for: ends.targets.clone(),
            is_partial: false,
            earlier_work: 0,
            pocket: Pocket::default(),
            pockets_left: MOST_POCKETS,
            flood_at: 0,
            ruler: Ruler::new(&planner.map, &ends.goals),
        };
        if ends.targets.is_empty() {
            trip.head_nearby(ends.ground(planner), ends)?;
        }
        trip.schedule_flood(request, ends);
        Ok(trip)
    }

    /// Lets a fast engine go first, if one serves the query.
    pub fn try_engine(
        &mut self,
        request: &Request,
        planner: &Planner,
        ends: &Ends,
    ) -> Fallible<()> {
        if !request.options.fewest_turns && !is_wide(request) {
            let (ground, ends) = (ends.ground(planner), (ends.start, &self.heading_for[..]));
            let engine = planner.begin(ground, ends, request.max_cost, request.options.max_work)?;
            self.searcher = engine.map_or(Searcher::Waiting, Searcher::Engine);
        }
        Ok(())
    }

    /// No cell that can be reached is nearer than these, so reaching one saves a look at the rest.
    fn head_nearby(&mut self, ground: Ground, ends: &Ends) -> Fallible<()> {
        self.heading_for =
            nearest_open(ground, &ends.goals, f64::INFINITY, |id| !self.pocket.contains(id))?;
        self.is_partial = true;
        Ok(())
    }

    fn schedule_flood(&mut self, request: &Request, ends: &Ends) {
        let steps = self.heading_for.iter().map(|&goal| steps_between(ends.start, goal)).min();
        self.flood_at = match steps.filter(|_| !is_wide(request) && self.pockets_left > 0) {
            Some(steps) => self.earlier_work + PATIENCE * (steps as u64 + 1),
            None => u64::MAX,
        };
    }

    /// Gives the search up, for one over cells to where the trip is now heading.
    fn start_again(&mut self, request: &Request, ends: &Ends) {
        self.earlier_work = self.work();
        if let Searcher::Engine(_) = self.searcher {
            // How far its flood got can depend on the engine's caches.
            self.pocket = Pocket::default();
        }
        std::mem::replace(&mut self.searcher, Searcher::Waiting).finish();
        self.schedule_flood(request, ends);
    }

    pub fn work(&self) -> u64 {
        self.earlier_work
            + match &self.searcher {
                Searcher::Waiting => 0,
                Searcher::Cells(search) => search.work(),
                Searcher::Engine(search) => search.work(),
            }
    }

    /// Runs until it has done `until` work in all. `None` if that did not settle it.
    pub fn advance(
        &mut self,
        request: &Request,
        planner: &Planner,
        ends: &Ends,
        until: u64,
    ) -> Fallible<Option<Outcome>> {
        let (options, ground, layout) =
            (&request.options, ends.ground(planner), planner.map.layout());
        let max_work = options.max_work.unwrap_or(u64::MAX);
        loop {
            let is_engine = matches!(self.searcher, Searcher::Engine(_));
            let is_spent = match self.search(
                request,
                planner,
                ends,
                until.min(max_work).min(self.flood_at),
            )? {
                Stand::Found(path) => {
                    let path =
                        if options.fewest_turns { path } else { without_zigzags(ground, path) };
                    return Ok(Some(if self.is_partial {
                        Outcome::Partial(path)
                    } else {
                        Outcome::Found(path)
                    }));
                }
                Stand::Unsuited => {
                    self.start_again(request, ends);
                    continue;
                }
                Stand::Unreachable => false,
                Stand::OutOfBudget => true,
                Stand::Paused if self.work() >= max_work => true,
                Stand::Paused if self.work() < self.flood_at => return Ok(None),
                Stand::Paused => {
                    let goals = self.heading_for.iter().map(|&goal| layout.id(goal));
                    if !self.pocket.grow(ground, goals, layout.id(ends.start), FLOOD_TURNS) {
                        self.flood_at += FLOOD_EVERY;
                        continue;
                    } else if options.nearest && !is_engine {
                        self.head_nearby(ground, ends)?;
                        self.pockets_left -= 1;
                        self.start_again(request, ends);
                        continue;
                    }
                    false
                }
            };
            if !options.nearest {
                // Whether an engine meets the cost limit first can depend on its caches.
                let is_limited = is_spent || is_engine && request.max_cost.is_finite();
                return Ok(Some(if is_limited {
                    Outcome::OutOfBudget
                } else {
                    Outcome::Unreachable
                }));
            } else if is_spent || !is_engine {
                return self
                    .nearest(request, planner, ends)
                    .map(|path| Some(Outcome::Partial(path)));
            }
            self.start_again(request, ends);
        }
    }

    /// Runs the present search until the trip has done `until` work.
    fn search(
        &mut self,
        request: &Request,
        planner: &Planner,
        ends: &Ends,
        until: u64,
    ) -> Fallible<Stand> {
        let (ground, until) = (ends.ground(planner), until.saturating_sub(self.earlier_work));
        if let Searcher::Waiting = self.searcher {
            let mut search = CellSearch::take();
            search.begin(
                ground,
                ends.start,
                &self.heading_for,
                if is_wide(request) { Order::ByCost } else { Order::Directed },
            )?;
            self.searcher = Searcher::Cells(search);
        }
        Ok(match &mut self.searcher {
            Searcher::Waiting => unreachable!("it has just begun"),
            Searcher::Engine(search) => {
                search.resume(planner, ground, until.saturating_sub(search.work()))?
            }
            Searcher::Cells(search) => match search.run(ground, request.max_cost, until)? {
                Ending::Goal(end) if request.options.fewest_turns => {
                    Stand::Found(search.straightest_path(ground, end, &self.heading_for)?)
                }
                Ending::Goal(end) => Stand::Found(search.path(ground, end)),
                Ending::Exhausted => Stand::Unreachable,
                Ending::TooDear => Stand::OutOfBudget,
                Ending::Paused => Stand::Paused,
            },
        })
    }

    /// The path to the nearest cell of a search that has ended without a goal.
    fn nearest(&mut self, request: &Request, planner: &Planner, ends: &Ends) -> Fallible<Path> {
        let (map, ground) = (&planner.map, ends.ground(planner));
        if let Searcher::Cells(search) = &mut self.searcher
            && let Some(end) = search.nearest_closed(map, &self.ruler)
            && request.options.fewest_turns
        {
            let ties = search.all_nearest(map, &self.ruler);
            return search.straightest_path(ground, end, &ties);
        }
        Ok(self
            .best_so_far(planner, ends)
            .unwrap_or_else(|| Path::even(map, vec![ends.start], 0.0)))
    }

    /// Looks at the cells closed since the last call, so that `best_so_far` need not.
    pub fn take_stock(&mut self, planner: &Planner) {
        if let Searcher::Cells(search) = &mut self.searcher {
            search.nearest_closed(&planner.map, &self.ruler);
        }
    }

    pub fn best_so_far(&self, planner: &Planner, ends: &Ends) -> Option<Path> {
        let distance = |cell| self.ruler.measure(&planner.map, cell, f64::MAX).unwrap_or(f64::MAX);
        match &self.searcher {
            Searcher::Waiting => None,
            Searcher::Cells(search) => {
                Some(search.path(ends.ground(planner), search.last_nearest()?))
            }
            Searcher::Engine(search) => {
                search.best_so_far(planner, ends.ground(planner), &distance)
            }
        }
    }

    /// Leaves its memory for this thread's next search.
    pub fn finish(self) {
        self.searcher.finish();
    }
}

impl Searcher {
    fn finish(self) {
        match self {
            Self::Waiting => {}
            Self::Cells(search) => search.give_back(),
            Self::Engine(search) => search.finish(),
        }
    }
}

/// The nearest cell within a cost limit can be any of those within it, so all have to be closed.
fn is_wide(request: &Request) -> bool {
    request.options.nearest && request.max_cost.is_finite()
}
