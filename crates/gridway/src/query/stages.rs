//! What comes before and after the search: the ground, the ends, and the outcome.

use std::sync::Arc;

use super::cell_search::{CellSearch, Ending, Order};
use super::line::{Margin, smooth};
use super::nearest::nearest_open;
use super::view::{Agent, RADIUS_SLACK};
use super::{Answer, Options, Views};
use crate::map::steps::squared_distance;
use crate::map::{Blocked, Ground, within_limit};
use crate::path::Outcome;
use crate::planner::Planner;
use crate::support::Fallible;
use crate::support::lazy::Lazy;
use crate::{Cell, Result};

/// Checked options, in the form that searches use. A batch shares one.
pub(crate) struct Request {
    /// Without the obstacles, so that a paused search borrows nothing but its grid.
    pub options: Options<'static>,
    /// Infinite if there is no limit.
    pub max_cost: f64,
    view: Option<Arc<Planner>>,
    /// The places that the obstacles take from the agent.
    pub blocked: Option<Blocked>,
    /// The obstacles themselves, if a smoothed line has to keep its distance from them.
    obstacles: Vec<Cell>,
    /// The agent's grid with the obstacles as walls, once a query has needed it.
    pub fenced: Lazy<Planner>,
}

/// A query's ends, after snapping.
pub(crate) struct Ends {
    pub start: Cell,
    /// In reading order, blocked ones included.
    pub goals: Vec<Cell>,
    /// The goals that are open.
    pub open_goals: Vec<Cell>,
    moved_start: Option<Cell>,
    moved_goals: Vec<(Cell, Cell)>,
}

impl Request {
    pub fn new(planner: &Planner, views: &Views, options: &Options) -> Result<Self> {
        let map = &planner.map;
        options.check(map)?;
        let (layout, agent) = (map.layout(), Agent::new(options, map));
        let view = views.seen_by(planner, agent)?;
        let blocked = (!options.obstacles.is_empty()).then(|| {
            let mask = &view.as_deref().unwrap_or(planner).map.mask;
            let mut blocked =
                Blocked::new(mask, options.obstacles.len().saturating_mul(agent.shadow_rows()));
            for &obstacle in options.obstacles {
                agent.shadow(obstacle, layout, |ids| blocked.insert(ids));
            }
            blocked
        });
        let keeps_distance = options.smooth && options.radius > 0.0;
        Ok(Self {
            options: Options { obstacles: &[], ..*options },
            max_cost: options.max_cost.map_or(f64::INFINITY, within_limit),
            view,
            blocked,
            obstacles: if keeps_distance { options.obstacles.to_vec() } else { Vec::new() },
            fenced: Lazy::default(),
        })
    }

    /// The agent's own planner, given the one that the request was made for.
    pub fn planner<'a>(&'a self, planner: &'a Planner) -> &'a Planner {
        self.view.as_deref().unwrap_or(planner)
    }

    /// The ground for searches, likewise.
    pub fn ground<'a>(&'a self, planner: &'a Planner) -> Ground<'a> {
        Ground::new(&self.planner(planner).map, self.blocked.as_ref())
    }

    /// Whether a search with no way to a goal ends in [`Outcome::Unreachable`], come what may.
    pub fn is_open_ended(&self) -> bool {
        let Options { max_cost, max_work, nearest, .. } = self.options;
        max_cost.is_none() && max_work.is_none() && !nearest
    }

    pub fn answer(&self, planner: &Planner, start: Cell, goals: &[Cell]) -> Result<Answer> {
        let ground = self.ground(planner);
        let ends = self.ends(ground, start, goals)?;
        let outcome = match self.refusal(ground, &ends) {
            Some(outcome) => outcome,
            None => self.route(self.planner(planner), ground, &ends)?,
        };
        Ok(self.finish(planner, &ends, outcome))
    }

    pub fn ends(&self, ground: Ground, start: Cell, goals: &[Cell]) -> Result<Ends> {
        let layout = ground.map.layout();
        [start].iter().chain(goals).try_for_each(|&cell| layout.checked_id(cell).map(drop))?;
        let is_open = |cell: &Cell| ground.is_open(layout.id(*cell));
        let snap = |cell: Cell, towards: Cell| {
            if !self.options.snap || is_open(&cell) {
                return None;
            }
            let ties = nearest_open(ground, &[cell]).into_iter();
            ties.min_by_key(|&open| squared_distance(open, towards))
        };
        let moved_start = snap(start, goals.first().copied().unwrap_or(start));
        let (start, mut goals) = (moved_start.unwrap_or(start), goals.to_vec());
        let mut moved_goals = Vec::new();
        // A start that is still blocked means that no cell is open, or that nothing is to move.
        for goal in goals.iter_mut().filter(|_| is_open(&start)) {
            if let Some(open) = snap(*goal, start) {
                moved_goals.push((std::mem::replace(goal, open), open));
            }
        }
        goals.sort_unstable();
        let open_goals = goals.iter().copied().filter(is_open).collect();
        Ok(Ends { start, goals, open_goals, moved_start, moved_goals })
    }

    /// The outcome of a query that needs no search.
    pub fn refusal(&self, ground: Ground, ends: &Ends) -> Option<Outcome> {
        if !ground.is_open(ground.map.layout().id(ends.start)) {
            Some(Outcome::StartBlocked)
        } else if ends.goals.is_empty() {
            Some(Outcome::Unreachable)
        } else if ends.open_goals.is_empty() && !self.options.nearest {
            Some(Outcome::GoalBlocked)
        } else {
            None
        }
    }

    pub(super) fn begin(
        &self,
        search: &mut CellSearch,
        ground: Ground,
        ends: &Ends,
    ) -> Fallible<()> {
        // The nearest cell within a cost limit can be any of those within it.
        let is_wide = self.options.nearest && self.max_cost.is_finite();
        let order = if is_wide { Order::ByCost } else { Order::Directed };
        if ends.open_goals.is_empty() && self.options.nearest {
            // No cell can be nearer than these, so reaching one saves a look at all the others.
            search.begin(ground, ends.start, &nearest_open(ground, &ends.goals), order)
        } else {
            search.begin(ground, ends.start, &ends.open_goals, order)
        }
    }

    /// Runs a search until it has done `until` work in all. `None` if that did not settle it.
    pub(super) fn advance(
        &self,
        search: &mut CellSearch,
        ground: Ground,
        ends: &Ends,
        until: u64,
    ) -> Fallible<Option<Outcome>> {
        let max_work = self.options.max_work.unwrap_or(u64::MAX);
        let ending = search.run(ground, self.max_cost, until.min(max_work))?;
        let end = match ending {
            Ending::Goal(end) => end,
            Ending::Paused if search.work() < max_work => return Ok(None),
            Ending::Exhausted | Ending::TooDear if self.options.nearest => {
                search.nearest_closed(&ends.goals).expect("the start is closed")
            }
            Ending::Exhausted => return Ok(Some(Outcome::Unreachable)),
            Ending::Paused | Ending::TooDear => return Ok(Some(Outcome::OutOfBudget)),
        };
        let path = if self.options.fewest_turns {
            search.straightest_path(ground, end, &ends.goals)?
        } else {
            search.path(ground, end)
        };
        let is_found = ending == Ending::Goal(end) && !ends.open_goals.is_empty();
        Ok(Some(if is_found { Outcome::Found(path) } else { Outcome::Partial(path) }))
    }

    pub fn finish(&self, planner: &Planner, ends: &Ends, mut outcome: Outcome) -> Answer {
        if self.options.smooth
            && let Outcome::Found(path) | Outcome::Partial(path) = &mut outcome
        {
            let Options { radius, size, .. } = self.options;
            let margin = (radius > 0.0).then_some(Margin {
                walls: &planner.map.mask,
                obstacles: &self.obstacles,
                radius: radius / planner.map.unit + RADIUS_SLACK,
                size,
            });
            smooth(path, self.ground(planner), margin);
        }
        Answer { outcome, moved_start: ends.moved_start, moved_goals: ends.moved_goals.clone() }
    }
}
