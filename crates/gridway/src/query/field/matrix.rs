//! The costs between two sets of cells, with one search for each cell of the smaller set, or with
//! a query for each pair where the grid answers those quickly enough.

use super::ids;
use crate::engine::wave::{Task, Until, spread};
use crate::lattice::Travel;
use crate::map::Id;
use crate::planner::{Engine, Planner};
use crate::support::memory::{filled, reserved};
use crate::support::{Fallible, parallel};
use crate::{Cell, Result};

pub(crate) fn cost_matrix(planner: &Planner, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>> {
    let map = &planner.map;
    let (start_ids, goal_ids) = (ids(map, starts)?, ids(map, goals)?);
    let mut costs = reserved(starts.len().saturating_mul(goals.len()))?;
    if starts.len().max(goals.len()) <= queries_per_search(planner, starts.iter().chain(goals))? {
        return Ok(parallel::map(starts.len() * goals.len(), |pair| {
            let (start, goal) = (starts[pair / goals.len()], goals[pair % goals.len()]);
            let cost =
                (map.is_open(start) && map.is_open(goal)).then(|| planner.cost((start, goal)));
            Fallible::Ok(cost.transpose()?.flatten().unwrap_or(f64::INFINITY))
        })?);
    }
    if starts.len() <= goals.len() {
        costs.extend(
            costs_between(planner, &start_ids, &goal_ids, Travel::Outward)?.into_iter().flatten(),
        );
    } else {
        let columns = &costs_between(planner, &goal_ids, &start_ids, Travel::Inward)?;
        costs.extend(
            (0..starts.len()).flat_map(|start| columns.iter().map(move |column| column[start])),
        );
    }
    Ok(costs)
}

/// About how many queries among these cells take as long as one search that covers them all.
fn queries_per_search<'a>(
    planner: &Planner,
    cells: impl Iterator<Item = &'a Cell> + Clone,
) -> Fallible<usize> {
    let span = |places: &dyn Fn(&Cell) -> usize| {
        let places = cells.clone().map(places);
        places.clone().max().unwrap_or(0) - places.min().unwrap_or(0) + 1
    };
    let (side, layout) = (span(&|cell| cell.0).max(span(&|cell| cell.1)), planner.map.layout());
    let area = (2 * side).min(layout.rows()) * (2 * side).min(layout.cols());
    let cells_per_query = match planner.engine()? {
        Engine::Labels => 100,
        Engine::Buckets => area,
        Engine::JumpGraph => 100 + area / 48,
        _ => 100 + area / 10,
    };
    Ok(area / cells_per_query)
}

fn costs_between(
    planner: &Planner,
    few: &[Id],
    many: &[Id],
    travel: Travel,
) -> Fallible<Vec<Vec<f64>>> {
    parallel::map(few.len(), |place| {
        let source = few[place];
        if !planner.map.mask.open.get(source) {
            return filled(many.len(), f64::INFINITY);
        }
        let wanted = planner.maybe_reachable(source, many)?;
        spread(Task::new(&planner.map, &[source], travel, Until::All(&wanted)), |totals| {
            many.iter().map(|&id| totals.total(id)).collect()
        })
    })
}
