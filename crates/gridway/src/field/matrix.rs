//! The costs between two sets of cells, with one search for each cell of the smaller set, or with
//! a query for each pair where the grid answers those quickly enough.

use rayon::prelude::*;

use crate::engine::weighted::{Plan, Travel, Until, spread};
use crate::grid::Id;
use crate::{Cell, Engine, Grid, Result};

impl Grid {
    /// The cost from each of `starts` to each of `goals`, a row for each start, and infinite where
    /// there is no path. It runs on rayon's current pool.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 3, &[1, 2, 4])?;
    /// let ends = [(0, 0), (0, 2)];
    /// assert_eq!(grid.cost_matrix(&ends, &ends)?, [0.0, 6.0, 3.0, 0.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn cost_matrix(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>> {
        let (start_ids, goal_ids) = (self.ids(starts)?, self.ids(goals)?);
        if starts.len().max(goals.len()) <= self.queries_per_search(starts.iter().chain(goals)) {
            let pairs = (0..starts.len() * goals.len()).into_par_iter();
            let cost = |pair| self.path_cost(starts[pair / goals.len()], goals[pair % goals.len()]);
            return pairs.map(|pair| Ok(cost(pair)?.unwrap_or(f64::INFINITY))).collect();
        }
        let (starts, goals) = (start_ids, goal_ids);
        if starts.len() <= goals.len() {
            return Ok(self.costs_between(&starts, &goals, Travel::Outward));
        }
        let columns = &self.costs_between(&goals, &starts, Travel::Inward);
        let count = starts.len();
        Ok((0..count)
            .flat_map(|start| columns.iter().skip(start).step_by(count).copied())
            .collect())
    }

    /// About how many queries among these cells take as long as one search that covers them all.
    fn queries_per_search<'a>(&self, cells: impl Iterator<Item = &'a Cell> + Clone) -> usize {
        let span = |places: &dyn Fn(&Cell) -> usize| {
            let places = cells.clone().map(places);
            places.clone().max().unwrap_or(0) - places.min().unwrap_or(0) + 1
        };
        let side = span(&|cell| cell.0).max(span(&|cell| cell.1));
        let area = (2 * side).min(self.rows()) * (2 * side).min(self.cols());
        let cells_per_query = match self.engine() {
            Engine::Labels => 100,
            Engine::Buckets => area,
            Engine::JumpGraph => 100 + area / 48,
            _ => 100 + area / 10,
        };
        area / cells_per_query
    }

    fn costs_between(&self, few: &[Id], many: &[Id], travel: Travel) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; few.len() * many.len()];
        costs.par_chunks_mut(many.len().max(1)).zip(few).for_each(|(row, &source)| {
            crate::checkpoint::Checkpoint::now();
            if self.mask.open.get(source) {
                let wanted = self.maybe_reachable(source, many);
                spread(Plan::new(self, &[source], travel, Until::All(&wanted)), |labels| {
                    row.iter_mut().zip(many).for_each(|(cost, &id)| *cost = labels.total(id));
                });
            }
        });
        costs
    }
}
