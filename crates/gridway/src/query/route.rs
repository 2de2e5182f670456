//! The rule that picks how a query with options is searched.
//!
//! The grid's own engine is far faster than a search over cells, so it is asked first. Obstacles
//! and cost limits only take paths away, so an answer that they leave standing is still the best.
//! The rule looks at nothing that an earlier query could have changed, so neither do the answers.

use super::Request;
use super::cell_search::{CellSearch, Ending, Order};
use super::line::is_in_sight;
use super::nearest::{as_near_as, nearest_open, nearest_within, radii};
use super::stages::Ends;
use super::turns::is_plainly_straightest;
use crate::Cell;
use crate::engine::layers::route_among;
use crate::map::steps::steps_between;
use crate::map::{Ground, Id};
use crate::path::{Outcome, Path};
use crate::planner::{Planner, Setup};
use crate::support::Fallible;

/// About how many cells can be copied and set up in the time that it takes to expand one.
const CELLS_PER_EXPANSION: usize = 128;

/// In steps across open ground.
const SHORT_WAY: usize = 64;

impl Request {
    pub(super) fn route(
        &self,
        planner: &Planner,
        ground: Ground,
        ends: &Ends,
    ) -> Fallible<Outcome> {
        let to_the_end = || {
            CellSearch::lend(ground.map, |search| {
                self.begin(search, ground, ends)?;
                Ok(self.advance(search, ground, ends, u64::MAX)?.expect("no slice to use up"))
            })
        };
        // The engines cannot stop at a budget, and a tight one is worth more than their speed.
        let (map, reach) = (ground.map, self.max_cost / ground.map.least_rate());
        if self.options.max_work.is_some() || 64.0 * reach * reach < map.layout().cells() as f64 {
            return to_the_end();
        }
        // The fewest turns need a search over cells in any case.
        if self.options.fewest_turns && self.is_open_ended() {
            return if is_cut_off(planner, ends)? {
                Ok(Outcome::Unreachable)
            } else {
                to_the_end()
            };
        }
        let mut outcome = match self.blocked {
            None => self.ask_planner(planner, ends)?,
            Some(_) if !map.is_square() => return to_the_end(),
            Some(_) => match self.among_obstacles(planner, ground, ends)? {
                (outcome, true) => return Ok(outcome),
                (outcome, false) => outcome,
            },
        };
        match &mut outcome {
            Outcome::Found(path) | Outcome::Partial(path) if path.cost() > self.max_cost => {
                return if self.options.nearest { to_the_end() } else { Ok(Outcome::OutOfBudget) };
            }
            Outcome::Found(path) | Outcome::Partial(path) if self.options.fewest_turns => {
                straighten(path, ground, &as_near_as(ground, &ends.goals, path.end()))?;
            }
            _ => {}
        }
        Ok(outcome)
    }

    /// The outcome, and whether it is the final answer of a search over cells.
    fn among_obstacles(
        &self,
        planner: &Planner,
        ground: Ground,
        ends: &Ends,
    ) -> Fallible<(Outcome, bool)> {
        let map = ground.map;
        // Layers can stand in for the search over cells, at twice its speed.
        let is_plain = ends.open_goals.len() == 1 && map.is_uniform() && self.is_open_ended();
        CellSearch::lend(map, |search| {
            let mut has_begun = false;
            let mut search_until = |work: usize| {
                if is_plain {
                    let ends = (map.layout().id(ends.start), map.layout().id(ends.open_goals[0]));
                    let outcome = route_among(map, |id| ground.around(id), ends, 2 * work)?;
                    return Ok(Some(outcome).filter(|outcome| *outcome != Outcome::OutOfBudget));
                }
                if !std::mem::replace(&mut has_begun, true) {
                    self.begin(search, ground, ends)?;
                }
                self.advance(search, ground, ends, work as u64)
            };
            // Over a short and easy way, the engine gains less than a second try would lose.
            let steps = ends.open_goals.iter().map(|&goal| steps_between(ends.start, goal)).min();
            if let Some(steps @ ..=SHORT_WAY) = steps.filter(|_| !planner.is_prepared())
                && let Some(outcome) =
                    search_until(if is_plain { steps + 1 } else { 4 * steps + 1 })?
            {
                return Ok((outcome, true));
            }
            let outcome = self.ask_planner(planner, ends)?;
            if outcome.path().is_none_or(|path| stands(path, ground)) {
                return Ok((outcome, false));
            }
            // A copy of the map lets the engine see the obstacles, but a short search is done sooner.
            if let Some(outcome) =
                search_until(8 * SHORT_WAY + map.layout().cells() / CELLS_PER_EXPANSION)?
            {
                return Ok((outcome, true));
            }
            let fenced =
                self.fenced.get_or_build(|| Ok(Planner::new(ground.to_map()?, Setup::OneCall)))?;
            Ok((self.ask_planner(fenced, ends)?, false))
        })
    }

    /// The answer on a map, without regard to obstacles or budgets.
    fn ask_planner(&self, planner: &Planner, ends: &Ends) -> Fallible<Outcome> {
        Ok(match planner.route_to_any(ends.start, &ends.open_goals)? {
            None if self.options.nearest => Outcome::Partial(route_near(planner, ends)?),
            path => Outcome::of(path),
        })
    }
}

/// Whether a live map's regions show that no goal can be reached.
pub(super) fn is_cut_off(planner: &Planner, ends: &Ends) -> Fallible<bool> {
    let id = |&cell| planner.map.layout().id(cell);
    let goals: Vec<Id> = ends.open_goals.iter().map(id).collect();
    Ok(planner.maybe_reachable(id(&ends.start), &goals)?.is_empty())
}

/// Whether every step of a path is still legal among the obstacles.
fn stands(path: &Path, ground: Ground) -> bool {
    path.waypoints().windows(2).all(|leg| is_in_sight(ground, leg[0], leg[1]))
}

/// The path to the reachable cell that is nearest to goals which cannot be reached.
fn route_near(planner: &Planner, Ends { start, goals, open_goals, .. }: &Ends) -> Fallible<Path> {
    let (map, ground) = (&planner.map, Ground::bare(&planner.map));
    // The cells beside a blocked goal can mostly be reached, and trying them needs no labels.
    if open_goals.is_empty()
        && let Some(path) = planner.route_to_any(*start, &nearest_open(ground, goals))?
    {
        return Ok(path);
    }
    // If the start is shut in, a look round its cell is over long before one round the goals.
    CellSearch::lend(map, |search| {
        search.begin(ground, *start, &[], Order::Directed)?;
        for radius in radii(ground) {
            if search.run(ground, f64::INFINITY, 8 + (radius as u64).pow(2) / 256)?
                == Ending::Exhausted
            {
                break;
            }
            let regions = planner.regions()?.exact(map)?;
            let label = regions.label(map.layout().id(*start));
            let near = nearest_within(ground, goals, radius, |id| regions.label(id) == label);
            if let Some(path) = planner.route_to_any(*start, &near)? {
                return Ok(path);
            }
        }
        Ok(search.path(ground, search.nearest_closed(goals).expect("the start is closed")))
    })
}

/// Replaces a shortest path to one of `goals` by one with the fewest turns.
fn straighten(path: &mut Path, ground: Ground, goals: &[Cell]) -> Fallible<()> {
    if is_plainly_straightest(path, goals) {
        return Ok(());
    }
    CellSearch::lend(ground.map, |search| {
        search.begin(ground, path.start(), goals, Order::Directed)?;
        if let Ending::Goal(end) = search.run(ground, f64::INFINITY, u64::MAX)? {
            *path = search.straightest_path(ground, end, goals)?;
        }
        Ok(())
    })
}
