//! Decides how many landmarks a map gets, and puts each at the corner farthest from the others.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::backwards::Backwards;
use super::{GROUP, LONGEST, Landmarks, MOST_GROUPS, work};
use crate::engine::jumps::{Graph, Target};
use crate::grid::Metric;
use crate::search::Node;
use crate::{Grid, Result};

/// A prepared map finds the distances to this many at a time.
const BATCH: usize = 4;
/// The first units to try are exact for paths of this many steps, and leave room for far more.
const USUAL_STEPS: usize = 1 << 14;

/// As many as fit in a set-up time that follows the size of the map.
fn live_count(grid: &Grid, graph: &Graph) -> usize {
    GROUP.min((10 * grid.layout().cells()).clamp(1 << 16, 1 << 27) / work(graph))
}

impl Landmarks {
    pub fn live(grid: &Grid) -> Option<Self> {
        let graph = grid.graph().filter(|graph| graph.len() > 0)?;
        let count = Some(live_count(grid, graph)).filter(|&count| count > 1)?;
        Self::choose(grid, graph, count, 1, &mut |_| Ok(())).ok()
    }

    /// As many as fit in `budget` bytes and some seconds, or `None` if a live map has as many.
    pub fn prepared(
        grid: &Grid,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Option<Self>> {
        let Some(graph) = grid.graph().filter(|graph| graph.len() > 0) else { return Ok(None) };
        let groups = MOST_GROUPS.min(budget / ((4 * GROUP + 4) * graph.len()));
        let count = (GROUP * groups).min((1 << 31) / work(graph));
        if count <= live_count(grid, graph) {
            return Ok(None);
        }
        let landmarks = Self::choose(grid, graph, count, BATCH, report)?;
        Ok((landmarks.memory_bytes() <= budget).then_some(landmarks))
    }

    fn choose(
        grid: &Grid,
        graph: &Graph,
        count: usize,
        batch: usize,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Self> {
        let (layout, mut numbers) = (grid.layout(), FxHashMap::default());
        let regions = graph.numbers.ids().map(|id| {
            let next = numbers.len() as u32;
            *numbers.entry(grid.regions().label(id)).or_insert(next)
        });
        let units = Metric::without_ties(&grid.rules, layout.cells().min(USUAL_STEPS));
        let mut this = Self::empty(grid, units, count, regions.collect());
        this.distances = vec![[0; GROUP]; this.groups * graph.len()];
        let (backwards, mut nearest) = (Backwards::new(grid, graph), vec![u64::MAX; graph.len()]);

        // The first landmark shows how long paths can be, and so which units will do.
        this.add_round(grid, graph, numbers.len(), &nearest);
        let mut column = backwards.distances(&this.targets[0], &this.regions, units);
        let farthest = (column.iter().copied().fold(0, u64::max) / units.straight) as usize;
        let longest = 2 * (farthest + layout.rows() + layout.cols());
        this.are_exact = longest.min(layout.cells()) <= USUAL_STEPS;
        if longest as u64 * units.straight > LONGEST && !this.are_exact {
            this.units = Metric::without_ties(&grid.rules, (LONGEST as usize / 2 / longest).max(1));
            column = backwards.distances(&this.targets[0], &this.regions, this.units);
        }
        this.record(0, &column, &mut nearest);

        for first in (1..count).step_by(batch) {
            report(first as f64 / count as f64)?;
            this.add_round(grid, graph, numbers.len(), &nearest);
            if batch > 1 {
                // Within a batch, the distance across open ground stands in for the real one.
                let mut guesses = nearest.clone();
                for round in first..count.min(first + batch) - 1 {
                    for (node, (&region, guess)) in (0..).zip(this.regions.iter().zip(&mut guesses))
                    {
                        let last = this.targets[round][region as usize].cell;
                        *guess = this.units.between(graph.cell(node), last).min(*guess);
                    }
                    this.add_round(grid, graph, numbers.len(), &guesses);
                }
            }
            let column =
                |targets: &Vec<Target>| backwards.distances(targets, &this.regions, this.units);
            // A live map is set up inside a query, which must not wait on other threads.
            let columns = match &this.targets[first..] {
                [targets] => vec![column(targets)],
                rounds => rounds.par_iter().map(column).collect(),
            };
            (first..)
                .zip(columns)
                .for_each(|(round, column)| this.record(round, &column, &mut nearest));
        }
        Ok(this)
    }

    /// Adds the corner of each region whose `nearest` landmark is farthest.
    fn add_round(&mut self, grid: &Grid, graph: &Graph, region_count: usize, nearest: &[u64]) {
        let mut farthest: Vec<(u64, Node)> = vec![(0, 0); region_count];
        for (node, (&region, &distance)) in (0..).zip(self.regions.iter().zip(nearest)) {
            let farthest = &mut farthest[region as usize];
            if distance >= farthest.0 {
                *farthest = (distance, node);
            }
        }
        let target =
            |&(_, node): &(u64, Node)| Target::new(&grid.sweeper(), graph.cell(node), u32::MAX);
        self.targets.push(farthest.iter().map(target).collect());
    }

    fn record(&mut self, round: usize, column: &[u64], nearest: &mut [u64]) {
        let rows = self.distances.chunks_mut(self.groups);
        for ((row, &distance), nearest) in rows.zip(column).zip(nearest) {
            row.as_flattened_mut()[round] = distance.min(LONGEST) as i32;
            *nearest = distance.min(*nearest);
        }
    }
}
