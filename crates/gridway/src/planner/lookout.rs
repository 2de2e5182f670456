//! Ends a search early, if one of its ends proves to be sealed in.

use crate::Cell;
use crate::lattice::Pocket;
use crate::map::Ground;
use crate::planner::{Planner, Setup};

/// Each time that a search has closed this many cells, or done this much work on tiles, each flood
/// takes so many turns. That is a small share of the search's time.
const SLICE_CELLS: usize = 2048;
const FLOOD_TURNS: u64 = 24;

/// Gives a search ever higher limits on its closed cells, and floods between them. It runs out once
/// there is known to be no path.
pub(crate) struct Lookout<'a> {
    /// Absent if the regions show that there is a path.
    ground: Option<Ground<'a>>,
    start: Cell,
    goals: &'a [Cell],
    goal_pocket: Pocket,
    /// Only if the search may run backwards. One that runs forwards never leaves the start's pocket.
    start_pocket: Option<Pocket>,
    /// The last limit that it gave.
    pub limit: usize,
}

impl<'a> Lookout<'a> {
    /// For an open cell and some open goals, which the regions do not separate from it.
    #[inline]
    pub fn new(planner: &Planner, ground: Ground<'a>, start: Cell, goals: &'a [Cell]) -> Self {
        let map = &planner.map;
        let is_joined = ground.is_bare() && planner.regions.get().is_some_and(|it| it.is_exact());
        // Only the layers do, and on terrain only a live square map tries them.
        let may_run_backwards = goals.len() == 1
            && (map.is_uniform() || map.is_square() && planner.setup == Setup::Live);
        Self {
            ground: (!is_joined).then_some(ground),
            start,
            goals,
            goal_pocket: Pocket::default(),
            start_pocket: may_run_backwards.then(Pocket::default),
            limit: 0,
        }
    }

    fn finds_a_pocket(&mut self, ground: Ground) -> bool {
        let id = |&cell: &Cell| ground.map.layout().id(cell);
        let (start, mut goals) = (id(&self.start), self.goals.iter().map(id));
        self.goal_pocket.grow(ground, goals.clone(), start, FLOOD_TURNS)
            || (self.start_pocket.as_mut().zip(goals.next()))
                .is_some_and(|(pocket, goal)| pocket.grow(ground, [start], goal, FLOOD_TURNS))
    }
}

impl Iterator for Lookout<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.ground.is_some_and(|ground| self.limit > 0 && self.finds_a_pocket(ground)) {
            return None;
        }
        self.limit = if self.ground.is_some() { self.limit + SLICE_CELLS } else { usize::MAX };
        Some(self.limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Blocked;
    use crate::{Grid, Moves, Rules, Shape};

    #[test]
    fn a_sealed_goal_stops_a_search_in_buckets_soon() {
        let shapes = [Shape::flat(700, 700), Shape::flat(700, 700), Shape::layered(4, 700, 700)];
        for (shape, moves) in shapes.into_iter().zip([Moves::Eight, Moves::Sixteen, Moves::Six]) {
            let mut random = fastrand::Rng::with_seed(1);
            let costs = Vec::from_iter((0..shape.cell_count()).map(|_| 4 + random.u8(..3)));
            let rules = Rules { moves, ..Rules::default() };
            let grid = Grid::from_shape(shape, &costs).unwrap().with_rules(rules).unwrap();
            let (planner, layout) = (&grid.planner, grid.planner.map.layout());
            let mut blocked = Blocked::new(&planner.map.mask, 0);
            for cell in shape.cells() {
                let (_, row, col) = shape.place(cell);
                if row.abs_diff(350).max(col.abs_diff(350)) == 8 {
                    blocked.insert(layout.id(cell)..layout.id(cell) + 1);
                }
            }
            let (ground, start) = (Ground::new(&planner.map, Some(&blocked)), (350, 340));
            for (goals, is_sealed) in [
                (&[(350, 350)][..], true),
                (&[(350, 350), (352, 353)], true),
                (&[(350, 350), (350, 600)], false),
            ] {
                let mut lookout = Lookout::new(planner, ground, start, goals);
                let path = planner.search_terrain(ground, start, goals, &mut lookout).unwrap();
                assert_eq!(path.is_none(), is_sealed);
                assert!(!is_sealed || (1..costs.len() / 16).contains(&lookout.limit), "{moves}");
            }
        }
    }
}
