//! The search over cells of any cost, on any lattice. It serves paths, fields, ranges and matrices.

mod batch;
mod estimate;
mod landmarks;
mod pace;
mod radix_heap;
mod relax;
mod ring;
mod search;
mod task;
mod totals;

use estimate::Estimate;
pub(crate) use landmarks::Landmarks;
pub(crate) use search::Wave;
pub(crate) use task::{Task, Until};
pub(crate) use totals::{Parents, Totals};

use crate::lattice::Bound;
use crate::map::{Ground, Id, Map};
use crate::path::{Path, trace};
use crate::support::Fallible;

/// Runs Dijkstra's search in the map's scratch, and lends its totals to `read`.
pub(crate) fn spread<R>(task: Task, read: impl FnOnce(&Totals) -> R) -> Fallible<R> {
    task.map.scratch.lend(|(wave, totals): &mut (Wave, Totals)| {
        wave.run(task, &(), totals)?;
        Ok(read(totals))
    })
}

/// A shortest path from an open cell to the nearest of some open cells.
pub(crate) fn route(map: &Map, start: Id, goals: &[Id]) -> Fallible<Option<Path>> {
    let sources = [start];
    let (task, open_ground) = Task::towards(map, &sources, goals);
    let found = match map.geometry.as_deref() {
        Some(geometry) => {
            let goals: Vec<_> = goals.iter().map(|&goal| map.layout().cell(goal)).collect();
            search(task, &(map, geometry, Bound::new(map, geometry, &goals)))
        }
        None if map.costs.least() == 0.0 => search(task, &()),
        None => search(task, &open_ground),
    };
    Ok(found?.0)
}

/// The path that a task asks for, and how many cells were expanded to find it.
fn search(task: Task, estimate: &impl Estimate) -> Fallible<(Option<Path>, usize)> {
    let (map, layout) = (task.map, task.map.layout());
    map.scratch.lend(|(wave, totals): &mut (Wave, Totals)| {
        let expanded = wave.run(task, estimate, totals)?;
        let goal = task.until.cells().iter().min_by_key(|&&goal| totals.total(goal).to_bits());
        let path = goal.filter(|&&goal| totals.total(goal).is_finite()).map(|&goal| {
            let stencil = map.geometry.as_ref().map(|it| &*it.stencil);
            let parents = Parents { marks: &totals.marks, links: &totals.links, layout, stencil };
            trace(Ground::bare(map), parents.lineage(goal).map(|id| layout.cell(id)))
        });
        Ok((path, expanded))
    })
}
