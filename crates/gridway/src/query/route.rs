//! The rule that decides whether a query with options goes to the planner, or has to be a trip.
//!
//! The rule looks at nothing that an earlier query could have changed, so neither do the answers.

use super::Request;
use super::ends::Ends;
use super::line::is_in_sight;
use super::nearest::nearest_open;
use super::trip::Trip;
use super::turns::straightest;
use crate::Cell;
use crate::lattice::is_plainly_sealed;
use crate::map::Ground;
use crate::map::steps::steps_between;
use crate::path::{Outcome, Path};
use crate::planner::{Planner, Setup};
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// A cost limit that keeps a search within this share of the map is worth more than a fast engine.
const TIGHT_SHARE: f64 = 1.0 / 64.0;
/// Within this many steps, a search among obstacles is too quick for a try without them to pay.
const SHORT_WAY: usize = 64;
/// Past this many goals, one look at every cell that can be reached beats a look round each goal.
const MOST_GOALS_TO_LOOK_ROUND: usize = 64;
/// On a map that is not square, that is also so past this many steps from the goals.
const FARTHEST_LOOK: f64 = 64.0;

impl Request {
    pub(super) fn route(&self, planner: &Planner, ends: &Ends) -> Fallible<Outcome> {
        let (map, options) = (&planner.map, &self.options);
        let reach = self.max_cost / map.least_rate();
        let is_tight = reach * reach < TIGHT_SHARE * map.layout().cells() as f64;
        // A unit of work for each cell is enough to search all of a map.
        let has_budget = options.max_work.is_some_and(|work| work < map.layout().cells() as u64);
        if !is_tight && !has_budget {
            if !options.fewest_turns {
                if let Some(outcome) = self.ask_planner(planner, ends)? {
                    return Ok(outcome);
                }
            } else if let Some(outcome) = self.ask_for_straightest(planner, ends)? {
                return Ok(outcome);
            }
        }
        let mut trip = Trip::new(self, planner, ends)?;
        if has_budget {
            trip.try_engine(self, planner, ends)?;
        }
        let outcome = trip.advance(self, planner, ends, u64::MAX)?;
        trip.finish();
        Ok(outcome.expect("no slice to use up"))
    }

    /// The outcome with the fewest turns by a fast engine, unless the path is to be a partial one.
    fn ask_for_straightest(&self, planner: &Planner, ends: &Ends) -> Fallible<Option<Outcome>> {
        let (ground, is_open_ended) = (ends.ground(planner), self.is_open_ended());
        let outcome = match planner.is_cut_off_from_all(ends.start, &ends.targets)? {
            true => Some(Outcome::Unreachable),
            false => straightest(planner, ground, ends.start, &ends.targets)?,
        };
        Ok(outcome
            .filter(|it| it.path().map_or(is_open_ended, |path| path.cost() <= self.max_cost)))
    }

    /// The outcome by the fast engines, unless only a search over cells can tell which is nearest.
    fn ask_planner(&self, planner: &Planner, ends: &Ends) -> Fallible<Option<Outcome>> {
        let (ground, nearest) = (ends.ground(planner), self.options.nearest);
        let own_fence = Lazy::default();
        let fence = self.shared_fence(ends).unwrap_or(&own_fence);
        // A blocked goal's neighbours can mostly be reached, and no cell is nearer than they are.
        let is_partial = ends.targets.is_empty();
        if is_partial && ends.goals.len() > MOST_GOALS_TO_LOOK_ROUND {
            return Ok(None);
        }
        let beside = is_partial
            .then(|| nearest_open(ground, &ends.goals, f64::INFINITY, |_| true))
            .transpose()?;
        let targets = beside.as_ref().unwrap_or(&ends.targets);
        if !ground.is_bare() && is_plainly_sealed(ground, ends.start, targets) {
            return Ok((!nearest).then_some(Outcome::Unreachable));
        }
        let path = match route_past_obstacles(planner, ground, ends.start, targets)? {
            None => planner.route_on(ground, fence, ends.start, targets)?,
            path => path,
        };
        let outcome = match path {
            Some(path) if is_partial => Some(Outcome::Partial(path)),
            None if nearest && ground.is_bare() => route_near(planner, ends.start, &ends.goals)?,
            // Regions know only walls, so the obstacles become walls of a copy.
            None if nearest => route_near(
                &Planner::new(ground.to_map()?, Setup::OneCall),
                ends.start,
                &ends.goals,
            )?,
            path => Some(Outcome::of(path)),
        };
        Ok(match outcome.as_ref().and_then(Outcome::path).map(Path::cost) {
            Some(cost) if cost > self.max_cost => (!nearest).then_some(Outcome::OutOfBudget),
            _ => outcome,
        })
    }
}

/// The map's own shortest path, if no obstacle is in its way. Obstacles only take paths away, so it
/// is then still the best, and the engines for uniform maps are far quicker without them.
fn route_past_obstacles(
    planner: &Planner,
    ground: Ground,
    start: Cell,
    goals: &[Cell],
) -> Fallible<Option<Path>> {
    let is_far = goals.iter().all(|&goal| steps_between(start, goal) > SHORT_WAY);
    let is_worth_a_try = planner.is_prepared() || is_far && planner.setup == Setup::Live;
    if ground.is_bare()
        || !planner.map.is_uniform()
        || !is_worth_a_try
        || planner.searches_in_layers()?
    {
        return Ok(None);
    }
    let is_clear = |leg: &[Cell]| is_in_sight(ground, leg[0], leg[1]);
    Ok(planner.route_to_any(start, goals)?.filter(|path| path.waypoints().windows(2).all(is_clear)))
}

/// The path to the reachable cell that is nearest to goals which cannot be reached, if the regions
/// show quickly which that is.
fn route_near(planner: &Planner, start: Cell, goals: &[Cell]) -> Fallible<Option<Outcome>> {
    if goals.len() > MOST_GOALS_TO_LOOK_ROUND {
        return Ok(None);
    }
    let (map, regions) = (&planner.map, planner.regions()?.exact(&planner.map)?);
    let reach =
        map.geometry.as_ref().map_or(f64::INFINITY, |it| FARTHEST_LOOK * it.stencil.longest_side());
    let label = regions.label(map.layout().id(start));
    let near = nearest_open(Ground::bare(map), goals, reach, |id| regions.label(id) == label)?;
    Ok(planner.route_to_any(start, &near)?.map(Outcome::Partial))
}
