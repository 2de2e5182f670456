//! Which cells a path can join.

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::planner::Planner;
use crate::support::Fallible;
use crate::support::memory::reserved;

/// Whether a path leads from one open cell to another.
pub(crate) fn is_connected(planner: &Planner, ends: (Cell, Cell)) -> Fallible<bool> {
    let (map, regions) = (&planner.map, planner.regions()?);
    let (start, goal) = (map.layout().id(ends.0), map.layout().id(ends.1));
    if regions.separate(start, goal) || regions.exact(map)?.separate(start, goal) {
        return Ok(false);
    }
    let needs_search = map.geometry.as_ref().is_some_and(|it| it.has_one_way_steps());
    Ok(!needs_search || planner.cost(ends)?.is_some())
}

/// Each cell's region, numbered from 0 in the order met, or −1 for a wall.
pub(crate) fn region_numbers(planner: &Planner) -> Fallible<Vec<i32>> {
    let (map, regions) = (&planner.map, planner.regions()?.exact(&planner.map)?);
    let (mut numbers, mut known) = (reserved(map.shape().cell_count())?, FxHashMap::default());
    numbers.extend(map.shape().cells().map(|cell| map.layout().id(cell)).map(|id| {
        let next = known.len() as i32;
        if map.mask.open.get(id) { *known.entry(regions.label(id)).or_insert(next) } else { -1 }
    }));
    Ok(numbers)
}
