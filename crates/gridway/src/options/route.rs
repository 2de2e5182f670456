//! The rule that picks how a query with options is searched.
//!
//! The grid's own engine is far faster than a search over cells, so it is asked first. Obstacles
//! and cost limits only take paths away, so an answer that they leave standing is still the best.
//! The rule looks at nothing that an earlier query could have changed, so neither do the answers.

use std::ops::ControlFlow;

use super::Ground;
use super::cell_search::{CellSearch, Halt, Order};
use super::nearest::{as_near_as, nearest_open, nearest_within, radii};
use super::query::{Ends, Plan};
use super::turns::is_plainly_straightest;
use crate::engine::layers::route_among;
use crate::grid::Id;
use crate::path::{is_in_sight, steps_between};
use crate::{Cell, Grid, Outcome, Path, Setup};

/// About how many cells can be copied and set up in the time that it takes to expand one.
const CELLS_PER_EXPANSION: usize = 128;

/// In steps across open ground.
const SHORT_WAY: usize = 64;

/// Up to this many goals on uniform ground, a fast search for each beats a slow one for all.
const FEW_GOALS: usize = 16;

impl Plan {
    pub fn route(&self, ground: Ground, ends: &Ends) -> Outcome {
        let to_the_end = || {
            CellSearch::lend(|search| {
                self.begin(search, ground, ends);
                self.advance(search, ground, ends, u64::MAX).expect("no slice to use up")
            })
        };
        // The engines cannot stop at a budget, and a tight one is worth more than their speed.
        let (grid, reach) = (ground.grid, self.max_cost / ground.grid.costs.least());
        if self.options.max_work.is_some() || 64.0 * reach * reach < grid.layout().cells() as f64 {
            return to_the_end();
        }
        // The fewest turns need a search over cells in any case.
        if self.options.fewest_turns && self.is_open_ended() {
            return if is_cut_off(grid, ends) { Outcome::Unreachable } else { to_the_end() };
        }
        let mut outcome = match self.blocked.as_ref().map(|_| self.among_obstacles(ground, ends)) {
            None => self.ask_engine(grid, ends),
            Some(ControlFlow::Continue(outcome)) => outcome,
            Some(ControlFlow::Break(outcome)) => return outcome,
        };
        match &mut outcome {
            Outcome::Found(path) | Outcome::Partial(path) if path.cost() > self.max_cost => {
                return if self.options.nearest { to_the_end() } else { Outcome::OutOfBudget };
            }
            Outcome::Found(path) | Outcome::Partial(path) if self.options.fewest_turns => {
                straighten(path, ground, &as_near_as(ground, &ends.goals, path.end()));
            }
            _ => {}
        }
        outcome
    }

    /// Breaks with the final answer of a search over cells, or goes on with an engine's.
    fn among_obstacles(&self, ground: Ground, ends: &Ends) -> ControlFlow<Outcome, Outcome> {
        let grid = ground.grid;
        // Layers can stand in for the search over cells, at twice its speed.
        let is_plain = ends.open_goals.len() == 1 && grid.is_uniform() && self.is_open_ended();
        CellSearch::lend(|search| {
            let mut has_begun = false;
            let mut search_until = |work: usize| {
                if is_plain {
                    let ends = (grid.layout().id(ends.start), grid.layout().id(ends.open_goals[0]));
                    return match route_among(grid, |id| ground.around(id), ends, 2 * work) {
                        Outcome::OutOfBudget => ControlFlow::Continue(()),
                        outcome => ControlFlow::Break(outcome),
                    };
                }
                if !std::mem::replace(&mut has_begun, true) {
                    self.begin(search, ground, ends);
                }
                let outcome = self.advance(search, ground, ends, work as u64);
                outcome.map_or(ControlFlow::Continue(()), ControlFlow::Break)
            };
            // Over a short and easy way, the engine gains less than a second try would lose.
            let steps = ends.open_goals.iter().map(|&goal| steps_between(ends.start, goal)).min();
            if let Some(steps @ ..=SHORT_WAY) = steps.filter(|_| !grid.is_prepared()) {
                search_until(if is_plain { steps + 1 } else { 4 * steps + 1 })?;
            }
            let outcome = self.ask_engine(grid, ends);
            if outcome.path().is_none_or(|path| stands(path, ground)) {
                return ControlFlow::Continue(outcome);
            }
            // A copy of the map lets the engine see the obstacles, but a short search is done sooner.
            search_until(8 * SHORT_WAY + grid.layout().cells() / CELLS_PER_EXPANSION)?;
            let fenced = self.fenced.get_or_init(|| ground.to_grid().into());
            ControlFlow::Continue(self.ask_engine(fenced, ends))
        })
    }

    /// The answer on a grid, without regard to obstacles or budgets.
    fn ask_engine(&self, grid: &Grid, ends: &Ends) -> Outcome {
        match route_to_any(grid, ends.start, &ends.open_goals) {
            Some(path) => Outcome::Found(path),
            None if self.options.nearest => Outcome::Partial(route_near(grid, ends)),
            None => Outcome::Unreachable,
        }
    }
}

/// Whether a live map's labels show that no goal can be reached. That depends on earlier queries,
/// so it may only save a search that is sure to end in [`Outcome::Unreachable`].
pub(super) fn is_cut_off(grid: &Grid, ends: &Ends) -> bool {
    let id = |cell| grid.layout().id(cell);
    let is_apart = |&goal: &Cell| grid.regions().separate(id(ends.start), id(goal));
    grid.setup == Setup::Live && ends.open_goals.iter().all(is_apart)
}

/// Whether every step of a path is still legal among the obstacles.
fn stands(path: &Path, ground: Ground) -> bool {
    path.waypoints().windows(2).all(|leg| is_in_sight(ground, leg[0], leg[1]))
}

/// A shortest path to any of some open cells.
fn route_to_any(grid: &Grid, start: Cell, goals: &[Cell]) -> Option<Path> {
    let id = |cell| grid.layout().id(cell);
    if let &[goal] = goals {
        return grid.route(id(start), id(goal));
    }
    if goals.len() > FEW_GOALS || !grid.is_uniform() {
        return grid.route_to_any(id(start), &goals.iter().copied().map(id).collect::<Vec<_>>());
    }
    let mut goals = goals.to_vec();
    goals.sort_by_key(|&goal| grid.metric.between(start, goal));
    let (mut best, mut least) = (None, u64::MAX);
    for goal in goals {
        if grid.metric.between(start, goal) < least
            && let Some(path) = grid.route(id(start), id(goal))
            && let legs = path.waypoints().windows(2)
            && let length = legs.map(|leg| grid.metric.between(leg[0], leg[1])).sum()
            && length < least
        {
            (best, least) = (Some(path), length);
        }
    }
    best
}

/// The path to the reachable cell that is nearest to goals which cannot be reached.
fn route_near(grid: &Grid, Ends { start, goals, open_goals, .. }: &Ends) -> Path {
    let ground = Ground::bare(grid);
    // The cells beside a blocked goal can mostly be reached, and trying them needs no labels.
    if open_goals.is_empty()
        && let Some(path) = route_to_any(grid, *start, &nearest_open(ground, goals))
    {
        return path;
    }
    let regions = std::cell::LazyCell::new(|| {
        let regions = grid.regions().exact(&grid.mask, grid.movement());
        (regions, regions.label(grid.layout().id(*start)))
    });
    let is_reachable = |id: Id| regions.0.label(id) == regions.1;
    // If the start is shut in, a look round its cell is over long before one round the goals.
    CellSearch::lend(|search| {
        search.begin(ground, *start, &[], Order::Directed);
        radii(ground).find_map(|radius| {
            let work = 8 + (radius as u64).pow(2) / 256;
            if search.run(ground, f64::INFINITY, work) == Halt::Exhausted {
                return search.nearest_closed(goals).map(|end| search.path(ground, end));
            }
            route_to_any(grid, *start, &nearest_within(ground, goals, radius, is_reachable))
        })
    })
    .expect("the start reaches itself")
}

/// Replaces a shortest path to one of `goals` by one with the fewest turns.
fn straighten(path: &mut Path, ground: Ground, goals: &[Cell]) {
    let start = path.waypoints()[0];
    if is_plainly_straightest(path, goals) {
        return;
    }
    CellSearch::lend(|search| {
        search.begin(ground, start, goals, Order::Directed);
        if let Halt::Goal(end) = search.run(ground, f64::INFINITY, u64::MAX) {
            *path = search.straightest_path(ground, end, goals);
        }
    });
}
