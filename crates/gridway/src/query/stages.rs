//! What comes before and after the search: the ground, and the answer.

use std::sync::Arc;

use super::ends::Ends;
use super::line::{Margin, smooth};
use super::view::{Agent, RADIUS_SLACK};
use super::{Answer, Options, Views};
use crate::map::{Blocked, Ground, Map, within_limit};
use crate::path::Outcome;
use crate::planner::Planner;
use crate::{Cell, Result};

/// Checked options, in the form that searches use. A batch shares one.
pub(crate) struct Request {
    /// Without the obstacles, so that a paused search borrows nothing but its grid.
    pub options: Options<'static>,
    /// Infinite if there is no limit.
    pub max_cost: f64,
    view: Option<Arc<Planner>>,
    agent: Agent,
    /// The places that the obstacles take from the agent.
    blocked: Option<Arc<Blocked>>,
    /// The obstacles themselves, unless each takes just its own cell.
    obstacles: Vec<Cell>,
}

impl Request {
    pub fn new(planner: &Planner, views: &Views, options: &Options) -> Result<Self> {
        let map = &planner.map;
        options.check(map)?;
        let agent = Agent::new(options, map);
        let view = views.seen_by(planner, agent)?;
        let seen = &view.as_deref().unwrap_or(planner).map;
        let casts_shadows = options.radius > 0.0 || options.size > 1;
        Ok(Self {
            options: Options { obstacles: &[], ..*options },
            max_cost: options.max_cost.map_or(f64::INFINITY, within_limit),
            blocked: (!options.obstacles.is_empty())
                .then(|| shadows(seen, agent, options.obstacles).into()),
            obstacles: if casts_shadows { options.obstacles.to_vec() } else { Vec::new() },
            view,
            agent,
        })
    }

    /// The places that the obstacles take from units at these starts. An obstacle under a unit is
    /// the unit itself, and no other takes the place where it stands.
    pub fn blocked_for(&self, planner: &Planner, starts: &[Cell]) -> Option<Arc<Blocked>> {
        let (map, shared) = (&self.planner(planner).map, self.blocked.as_ref()?);
        let is_taken =
            |&cell: &Cell| !Ground::new(map, Some(shared)).is_open(map.layout().id(cell));
        if !starts.iter().any(is_taken) {
            return Some(Arc::clone(shared));
        }
        let mut blocked = match self.obstacles.is_empty() {
            true => Blocked::clone(shared),
            false => shadows(map, self.agent, &self.others(map, starts)),
        };
        starts
            .iter()
            .filter(|&&cell| map.is_open(cell))
            .for_each(|&cell| blocked.remove(map.layout().id(cell)));
        Some(Arc::new(blocked))
    }

    /// The obstacles that are not under a unit at one of these starts.
    fn others(&self, map: &Map, starts: &[Cell]) -> Vec<Cell> {
        let (shape, size) = (map.shape(), self.options.size);
        let is_under = |start: Cell, obstacle: Cell| {
            let ((layer, row, col), there) = (shape.place(start), shape.place(obstacle));
            let covers = |first: usize, place: usize, side: usize, wraps: bool| {
                if wraps {
                    (place + side - first) % side < size
                } else {
                    place.wrapping_sub(first) < size
                }
            };
            let [wraps_rows, wraps_cols] = map.rules.wraps();
            (there.0 == layer || map.rules.is_volume() && covers(layer, there.0, 0, false))
                && covers(row, there.1, shape.rows(), wraps_rows)
                && covers(col, there.2, shape.cols(), wraps_cols)
        };
        self.obstacles
            .iter()
            .copied()
            .filter(|&it| !starts.iter().any(|&start| is_under(start, it)))
            .collect()
    }

    /// The agent's own planner, given the one that the request was made for.
    pub fn planner<'a>(&'a self, planner: &'a Planner) -> &'a Planner {
        self.view.as_deref().unwrap_or(planner)
    }

    /// Whether a search with no way to a goal ends in [`Outcome::Unreachable`], come what may.
    pub fn is_open_ended(&self) -> bool {
        let Options { max_cost, max_work, nearest, .. } = self.options;
        max_cost.is_none() && max_work.is_none() && !nearest
    }

    pub fn answer(&self, planner: &Planner, start: Cell, goals: &[Cell]) -> Result<Answer> {
        let (ends, seen) = (self.ends(planner, start, goals)?, self.planner(planner));
        let outcome = match self.refusal(seen, &ends) {
            Some(outcome) => outcome,
            None => self.route(seen, &ends)?,
        };
        Ok(self.finish(planner, &ends, outcome))
    }

    /// The outcome of a query that needs no search.
    pub(super) fn refusal(&self, seen: &Planner, ends: &Ends) -> Option<Outcome> {
        if !ends.ground(seen).is_open(seen.map.layout().id(ends.start)) {
            Some(Outcome::StartBlocked)
        } else if !ends.goals.is_empty() && (self.options.nearest || !ends.targets.is_empty()) {
            None
        } else if ends.goals.is_empty() || self.options.within > 0 {
            Some(Outcome::Unreachable)
        } else {
            Some(Outcome::GoalBlocked)
        }
    }

    pub fn finish(&self, planner: &Planner, ends: &Ends, mut outcome: Outcome) -> Answer {
        if self.options.smooth
            && let Outcome::Found(path) | Outcome::Partial(path) = &mut outcome
        {
            let Options { radius, size, .. } = self.options;
            let others = self.others(&planner.map, &[path.start()]);
            let margin = (radius > 0.0).then_some(Margin {
                walls: &planner.map.mask,
                obstacles: &others,
                radius: radius / planner.map.unit + RADIUS_SLACK,
                size,
            });
            smooth(path, ends.ground(self.planner(planner)), margin);
        }
        Answer { outcome, moved_start: ends.moved_start, moved_goals: ends.moved_goals.clone() }
    }
}

fn shadows(map: &Map, agent: Agent, obstacles: &[Cell]) -> Blocked {
    let mut blocked = Blocked::new(&map.mask, obstacles.len().saturating_mul(agent.shadow_rows()));
    for &obstacle in obstacles {
        agent.shadow(obstacle, map.layout(), |ids| blocked.insert(ids));
    }
    blocked
}
