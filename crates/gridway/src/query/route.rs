//! The rule that picks how a query with options is searched.
//!
//! The grid's own engine is far faster than a search over cells, so it is asked first. Obstacles
//! and cost limits only take paths away, so an answer that they leave standing is still the best.
//! The rule looks at nothing that an earlier query could have changed, so neither do the answers.

use super::Request;
use super::ends::Ends;
use super::line::is_in_sight;
use super::nearest::nearest_open;
use super::trip::Trip;
use crate::map::steps::steps_between;
use crate::map::{Ground, Id};
use crate::path::{Outcome, Path};
use crate::planner::{Planner, Setup};
use crate::support::Fallible;

/// About how many cells can be copied and set up in the time that it takes to expand one.
const CELLS_PER_EXPANSION: usize = 128;

/// In steps across open ground.
const SHORT_WAY: usize = 64;

/// Past this many goals, one look at every cell that can be reached beats a look round each goal.
const MOST_GOALS_TO_LOOK_ROUND: usize = 64;

impl Request {
    pub(super) fn route(&self, planner: &Planner, ends: &Ends) -> Fallible<Outcome> {
        let (map, ground, options) = (&planner.map, ends.ground(planner), &self.options);
        if self.is_open_ended() && is_cut_off(planner, ends)? {
            return Ok(Outcome::Unreachable);
        }
        let mut trip = None;
        let mut search_until = |work: u64| {
            let trip = match &mut trip {
                Some(trip) => trip,
                absent => absent.insert(Trip::new(self, ground, ends)?),
            };
            trip.advance(self, ground, ends, work)
        };
        // The engines cannot stop at a budget, and a tight one is worth more than their speed.
        let reach = self.max_cost / map.least_rate();
        let is_tight =
            options.max_work.is_some() || 64.0 * reach * reach < map.layout().cells() as f64;
        let mut outcome = None;
        if !is_tight && !options.fewest_turns {
            outcome = match ends.blocked {
                None => self.ask_planner(planner, ends)?,
                Some(_) => self.among_obstacles(planner, ends, &mut search_until)?,
            };
        }
        let outcome = match outcome {
            Some(Outcome::Found(path) | Outcome::Partial(path)) if path.cost() > self.max_cost => {
                (!options.nearest).then_some(Outcome::OutOfBudget)
            }
            outcome => outcome,
        };
        let outcome = outcome.map_or_else(|| search_until(u64::MAX), |it| Ok(Some(it)))?;
        trip.into_iter().for_each(Trip::finish);
        Ok(outcome.expect("no slice to use up"))
    }

    fn among_obstacles(
        &self,
        planner: &Planner,
        ends: &Ends,
        search_until: &mut impl FnMut(u64) -> Fallible<Option<Outcome>>,
    ) -> Fallible<Option<Outcome>> {
        let (map, ground) = (&planner.map, ends.ground(planner));
        // Over a short and easy way, the engine gains less than a second try would lose.
        let steps = ends.goals.iter().map(|&goal| steps_between(ends.start, goal)).min();
        if let Some(steps @ ..=SHORT_WAY) = steps.filter(|_| !planner.is_prepared())
            && let Some(outcome) = search_until(4 * steps as u64 + 1)?
        {
            return Ok(Some(outcome));
        }
        if map.is_square()
            && let Some(outcome) = self.ask_planner(planner, ends)?
            && outcome.path().is_none_or(|path| stands(path, ground))
        {
            return Ok(Some(outcome));
        }
        // A copy of the map lets the engine see the obstacles, but a short search is done sooner.
        match search_until((8 * SHORT_WAY + map.layout().cells() / CELLS_PER_EXPANSION) as u64)? {
            None => self.ask_planner(&Planner::new(ground.to_map()?, Setup::OneCall), ends),
            outcome => Ok(outcome),
        }
    }

    /// The answer on a map, without regard to obstacles or budgets, unless only a search over cells
    /// can tell which is nearest.
    fn ask_planner(&self, planner: &Planner, ends: &Ends) -> Fallible<Option<Outcome>> {
        Ok(match planner.route_to_any(ends.start, &ends.targets)? {
            None if self.options.nearest => route_near(planner, ends)?.map(Outcome::Partial),
            path => Some(Outcome::of(path)),
        })
    }
}

/// Whether a live map's regions show that no target can be reached.
pub(super) fn is_cut_off(planner: &Planner, ends: &Ends) -> Fallible<bool> {
    let id = |&cell| planner.map.layout().id(cell);
    let goals: Vec<Id> = ends.targets.iter().map(id).collect();
    Ok(planner.maybe_reachable(id(&ends.start), &goals)?.is_empty())
}

/// Whether every step of a path is still legal among the obstacles.
fn stands(path: &Path, ground: Ground) -> bool {
    path.waypoints().windows(2).all(|leg| is_in_sight(ground, leg[0], leg[1]))
}

/// The path to the reachable cell that is nearest to goals which cannot be reached, if the regions
/// show quickly which that is.
fn route_near(
    planner: &Planner,
    Ends { start, goals, targets, .. }: &Ends,
) -> Fallible<Option<Path>> {
    let (map, ground) = (&planner.map, Ground::bare(&planner.map));
    if goals.len() > MOST_GOALS_TO_LOOK_ROUND {
        return Ok(None);
    }
    // The cells beside a blocked goal can mostly be reached, and trying them needs no regions.
    if targets.is_empty()
        && let Some(path) =
            planner.route_to_any(*start, &nearest_open(ground, goals, f64::INFINITY, |_| true)?)?
    {
        return Ok(Some(path));
    }
    let regions = planner.regions()?.exact(map)?;
    // Only on a square map is looking far round the goals much quicker than a search.
    let reach = map
        .geometry
        .as_ref()
        .map_or(f64::INFINITY, |it| SHORT_WAY as f64 * it.stencil.longest_side());
    let label = regions.label(map.layout().id(*start));
    planner
        .route_to_any(*start, &nearest_open(ground, goals, reach, |id| regions.label(id) == label)?)
}
