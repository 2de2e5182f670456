//! The fewest turns by a fast engine, for a query that has no budget to keep.

use super::{Searched, fewest_turns, is_plainly_straightest};
use crate::Cell;
use crate::map::{Ground, Moves};
use crate::path::Outcome;
use crate::planner::Planner;
use crate::search::{Goals, Prices};
use crate::support::Fallible;

/// The outcome from an open cell to the nearest of some open cells, if an engine serves that.
pub(in crate::query) fn straightest(
    planner: &Planner,
    ground: Ground,
    start: Cell,
    goals: &[Cell],
) -> Fallible<Option<Outcome>> {
    let map = ground.map;
    // The layers take a diagonal that costs 2 to be a little cheaper, and so lose some ties.
    let keeps_ties = map.rules.moves == Moves::Four || map.rules.diagonal_cost < 2.0;
    let (&[goal], true) = (goals, map.is_uniform() && map.least_rate() > 0.0 && keeps_ties) else {
        return Ok(None);
    };
    let path = planner.explore(ground, (start, goal), |search, path| {
        if is_plainly_straightest(&path, goals) {
            return Ok(path);
        }
        let [first, last] = [search.ends.0, search.ends.1].map(|id| map.layout().cell(id));
        let (metric, mut aim) = (search.metric, Goals::default());
        aim.sole = Some(last);
        let g = |cell| search.marks.g(map.layout().id(cell));
        let searched = Searched {
            ground,
            prices: Prices::new::<u64>(map, metric),
            aim: &aim,
            start: first,
            total: g(last),
            g: &g,
            goal: Some(last),
        };
        let mut path = fewest_turns(&searched, search.marks.below_last_layer(), &[last])?;
        if first != start {
            path.waypoints.reverse();
        }
        Ok(path)
    })?;
    Ok(Some(Outcome::of(path)))
}
