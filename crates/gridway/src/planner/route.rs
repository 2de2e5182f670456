//! Finds a shortest path in the way that [`choose`](super::choose) picks.

use super::choose::choose;
use super::lookout::Lookout;
use super::{Planner, Setup};
use crate::Cell;
use crate::engine::layers;
use crate::engine::uniform::Fence;
use crate::map::steps::moved;
use crate::map::{Ground, Id};
use crate::path::{Outcome, Path};
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// Labelling the regions takes about as long as closing one cell for so many of the map's.
const LABELLED_CELLS_PER_CLOSED_CELL: usize = 32;

impl Planner {
    /// A shortest path between two open cells.
    #[inline]
    pub fn route(&self, ends @ (start, goal): (Cell, Cell)) -> Fallible<Option<Path>> {
        let map = &self.map;
        if start == goal {
            return Ok(Some(Path::even(map, vec![start], 0.0)));
        }
        // Labels tell an unreachable goal as quickly as the regions would.
        if let Some(labels) = self.uniform.labels() {
            return Ok(match self.try_shortcuts(ends)? {
                Outcome::OutOfBudget => labels.route(map, self.uniform.sweeper(map)?, ends),
                outcome => outcome.into_path(),
            });
        }
        if self.is_cut_off(map.layout().id(start), map.layout().id(goal))? {
            return Ok(None);
        }
        let goals = [goal];
        let mut lookout = Lookout::new(self, Ground::bare(map), start, &goals);
        let path = match self.try_shortcuts(ends)? {
            Outcome::OutOfBudget => self.search(ends, &mut lookout)?,
            outcome => outcome.into_path(),
        };
        let was_long = lookout.limit >= map.layout().cells() / LABELLED_CELLS_PER_CLOSED_CELL;
        if self.setup == Setup::Live && path.is_none() && was_long {
            // An edit has split a region, and the search has paid for labelling the map again.
            self.regions()?.exact(map)?;
        }
        Ok(path)
    }

    /// The cost of that path, which labels give without it.
    #[inline]
    pub fn cost(&self, ends: (Cell, Cell)) -> Fallible<Option<f64>> {
        let Some(labels) = self.uniform.labels() else {
            return Ok(self.route(ends)?.map(|path| path.cost));
        };
        Ok(match self.try_shortcuts(ends)? {
            Outcome::OutOfBudget => labels.cost(&self.map, self.uniform.sweeper(&self.map)?, ends),
            outcome => outcome.path().map(Path::cost),
        })
    }

    /// A shortest path from an open cell to the nearest of some open cells.
    pub fn route_to_any(&self, start: Cell, goals: &[Cell]) -> Fallible<Option<Path>> {
        self.route_on(Ground::bare(&self.map), &Lazy::default(), start, goals)
    }

    /// The same, round the obstacles of `ground`. Queries on the same ground can share a `fence`.
    pub fn route_on(
        &self,
        ground: Ground,
        fence: &Lazy<Fence>,
        start: Cell,
        goals: &[Cell],
    ) -> Fallible<Option<Path>> {
        /// Up to this many goals on uniform ground, a fast search for each beats a slow one for all.
        const FEW_GOALS: usize = 16;
        if let (&[goal], true) = (goals, ground.is_bare()) {
            return self.route((start, goal));
        }
        if goals.len() > FEW_GOALS || !self.map.is_uniform() {
            // Leaving out just some goals could change a tie, as what is known changes with queries.
            if self.is_cut_off_from_all(start, goals)? {
                return Ok(None);
            }
            let mut lookout = Lookout::new(self, ground, start, goals);
            return self.search_terrain(ground, start, goals, &mut lookout);
        }
        if self.searches_in_layers()?
            && let Some(wall) = wall_between(ground, goals)
            && !self.is_cut_off_from_all(start, goals)?
        {
            let mut lookout = Lookout::new(self, ground, start, goals);
            return Ok(
                layers::route_beside(ground, (start, wall), goals, &mut lookout)?.into_path()
            );
        }
        let layout = self.map.layout();
        self.shortest_of(start, goals, |goal| match ground.is_bare() || goal == start {
            true => self.route((start, goal)),
            false if self.is_cut_off(layout.id(start), layout.id(goal))? => Ok(None),
            false => self.route_fenced(ground, fence, (start, goal)),
        })
    }

    /// The shortest of the paths that `route` finds to each goal of a uniform map.
    fn shortest_of(
        &self,
        start: Cell,
        goals: &[Cell],
        route: impl Fn(Cell) -> Fallible<Option<Path>>,
    ) -> Fallible<Option<Path>> {
        let map = &self.map;
        let mut goals = goals.to_vec();
        goals.sort_by_key(|&goal| map.metric.between(start, goal));
        let (mut best, mut least) = (None, u64::MAX);
        for goal in goals {
            if map.metric.between(start, goal) < least
                && let Some(path) = route(goal)?
                && let legs = path.waypoints().windows(2)
                && let length = legs.map(|leg| map.metric.between(leg[0], leg[1])).sum()
                && length < least
            {
                (best, least) = (Some(path), length);
            }
        }
        Ok(best)
    }

    /// Whether the regions prove that an open cell can reach none of some open cells.
    pub fn is_cut_off_from_all(&self, start: Cell, goals: &[Cell]) -> Fallible<bool> {
        let id = |&cell: &Cell| self.map.layout().id(cell);
        Ok(self.maybe_reachable(id(&start), &Vec::from_iter(goals.iter().map(id)))?.is_empty())
    }

    /// The open cells among `goals` that are not known to be cut off from the open cell `start`.
    pub fn maybe_reachable(&self, start: Id, goals: &[Id]) -> Fallible<Vec<Id>> {
        let mut kept = Vec::with_capacity(goals.len());
        for &goal in goals {
            if self.map.mask.open.get(goal) && !self.is_cut_off(start, goal)? {
                kept.push(goal);
            }
        }
        Ok(kept)
    }

    #[inline]
    fn search(&self, ends: (Cell, Cell), lookout: &mut Lookout) -> Fallible<Option<Path>> {
        let (map, layout, strategy) = (&self.map, self.map.layout(), choose(self)?);
        if let Some(engine) = strategy.for_walls {
            let Some(path) = self.search_walls(engine, ends, lookout)? else { return Ok(None) };
            // No path is shorter than this one, so if it keeps to the least cost, none is cheaper.
            let is_cheapest = |cell| map.costs.get(layout.id(cell)) == map.costs.least();
            if map.is_uniform() || path.cells().all(is_cheapest) {
                return Ok(Some(path));
            }
        }
        self.search_terrain(Ground::bare(map), ends.0, &[ends.1], lookout)
    }
}

/// A wall that has two or more goals beside it, and no other goals, as when the wall was the goal.
fn wall_between(ground: Ground, goals: &[Cell]) -> Option<Cell> {
    let (layout, &[first, _, ..]) = (ground.map.layout(), goals) else { return None };
    let is_beside = |wall: Cell, goal: Cell| wall.0.abs_diff(goal.0) + wall.1.abs_diff(goal.1) == 1;
    (0..8).step_by(2).map(|direction| moved(first, direction, 1)).find(|&wall| {
        layout.contains(wall)
            && !ground.is_open(layout.id(wall))
            && goals.iter().all(|&goal| is_beside(wall, goal))
    })
}
