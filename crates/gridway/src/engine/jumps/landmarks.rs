//! Distances to a few far-flung corners, as a heuristic that knows about walls.
//!
//! By the triangle inequality, two cells are at least as far apart as their distances to a
//! landmark differ (Goldberg and Harrelson, 2005). Each region has landmarks of its own.

use std::io::{self, Read};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::backwards::Backwards;
use super::{Graph, Horizon, Target};
use crate::grid::Id;
use crate::index::file::{Reader, Writer, damaged};
use crate::search::Node;
use crate::{Cell, Grid, Result};

const MOST_LIVE: usize = 8;
const MOST: usize = 32;
/// A prepared map finds the distances to this many at a time.
const BATCH: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    count: usize,
    /// `count` distances for each corner.
    distances: Vec<i64>,
    /// The number of each region that has corners, by its label.
    regions: FxHashMap<u32, u32>,
    /// For each of `count` rounds, a landmark for each region.
    targets: Vec<Vec<Target>>,
}

/// A cell's distance to each landmark of its region.
pub(super) type Bearings = [i64; MOST];

/// The work for one landmark, in edges.
fn work(graph: &Graph) -> usize {
    (12 * graph.len() + graph.edge_count()).max(1)
}

/// As many as fit in a set-up time that follows the size of the map.
fn live_count(grid: &Grid, graph: &Graph) -> usize {
    MOST_LIVE.min((10 * grid.layout().cells()).clamp(1 << 16, 1 << 27) / work(graph))
}

impl Landmarks {
    pub fn live(grid: &Grid, graph: &Graph) -> Self {
        Self::new(grid, graph, live_count(grid, graph), 1, &mut |_| Ok(()))
            .expect("never cancelled")
    }

    /// As many as fit in `budget` bytes and some seconds, or `None` if a live map has as many.
    pub fn prepared(
        grid: &Grid,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Option<Self>> {
        let Some(graph) = grid.graph().filter(|graph| graph.len() > 0) else { return Ok(None) };
        let count = MOST.min(budget / (8 * graph.len())).min((1 << 31) / work(graph));
        if count <= live_count(grid, graph) {
            return Ok(None);
        }
        let landmarks = Self::new(grid, graph, count, BATCH, report)?;
        Ok((landmarks.memory_bytes() <= budget).then_some(landmarks))
    }

    /// Puts each landmark at the corner that is farthest from the earlier ones.
    fn new(
        grid: &Grid,
        graph: &Graph,
        count: usize,
        batch: usize,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Self> {
        if count * graph.len() == 0 {
            return Ok(Self::default());
        }
        let mut this = Self { count, distances: vec![0; count * graph.len()], ..Self::default() };
        let regions: Vec<usize> =
            graph.numbers.ids().map(|id| this.number_region(grid, id)).collect();
        let (backwards, mut nearest) = (Backwards::new(grid, graph), vec![i64::MAX; graph.len()]);
        for first in (0..count).step_by(batch) {
            report(first as f64 / count as f64)?;
            // Within a batch, the distance across open ground stands in for the real one.
            let mut guesses = nearest.clone();
            for _ in first..count.min(first + batch) {
                let mut farthest = vec![(-1, 0); this.regions.len()];
                for (node, (&region, guess)) in (0..).zip(regions.iter().zip(&mut guesses)) {
                    if let [.., last] = &this.targets[first..] {
                        *guess = (grid.metric.between(graph.cell(node), last[region].cell) as i64)
                            .min(*guess);
                    }
                    farthest[region] = farthest[region].max((*guess, node));
                }
                let target = |&(_, node): &(i64, Node)| {
                    Target::new(&grid.sweeper(), graph.cell(node), u32::MAX)
                };
                this.targets.push(farthest.iter().map(target).collect());
            }
            // A live map is set up inside a query, which must not wait on other threads.
            let columns = match &this.targets[first..] {
                [targets] => vec![backwards.distances(targets, &regions)],
                rounds => rounds
                    .par_iter()
                    .map(|targets| backwards.distances(targets, &regions))
                    .collect(),
            };
            for (landmark, column) in (first..).zip(columns) {
                for (node, distance) in column.into_iter().enumerate() {
                    this.distances[node * count + landmark] = distance;
                    nearest[node] = nearest[node].min(distance);
                }
            }
        }
        Ok(this)
    }

    fn number_region(&mut self, grid: &Grid, id: Id) -> usize {
        let next = self.regions.len() as u32;
        *self.regions.entry(grid.regions().label(id)).or_insert(next) as usize
    }

    #[inline]
    fn of(&self, node: Node) -> &[i64] {
        &self.distances[node as usize * self.count..][..self.count]
    }

    /// `None` if its region has no landmarks, or the horizon hides some of the ways to them.
    pub(super) fn bearings(
        &self,
        grid: &Grid,
        graph: &Graph,
        horizon: &Horizon,
        cell: Cell,
    ) -> Option<Bearings> {
        let region = *self.regions.get(&grid.regions().label(grid.layout().id(cell)))?;
        let (sweeper, metric) = (grid.sweeper(), grid.metric);
        let mut bearings = [i64::MAX; MOST];
        let reach = sweeper.sweep_all(cell, horizon.radius, |jump| {
            let (distances, length) =
                (self.of(graph.numbers.rank(jump.id)), jump.length(metric) as i64);
            for (bearing, distance) in bearings.iter_mut().zip(distances) {
                *bearing = (distance + length).min(*bearing);
            }
        });
        if reach > horizon.radius {
            return None;
        }
        for (bearing, targets) in bearings.iter_mut().zip(&self.targets) {
            let target = &targets[region as usize];
            if target.is_reached_from(&sweeper, cell) {
                *bearing = metric.between(cell, target.cell) as i64;
            }
        }
        Some(bearings)
    }

    /// A length that no path from a corner to the cell with these bearings is below.
    #[inline]
    pub(super) fn bound(&self, node: Node, bearings: &Bearings) -> u64 {
        let gaps = self.of(node).iter().zip(bearings).map(|(one, other)| (one - other).abs());
        gaps.fold(0, i64::max) as u64
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.distances[..])
            + self.regions.len() * (9 + self.count * size_of::<Target>())
    }

    pub fn write(&self, out: &mut Writer) -> io::Result<()> {
        let cells = self
            .targets
            .iter()
            .flatten()
            .map(|target| [target.cell.0 as u32, target.cell.1 as u32]);
        out.list(&[self.count as u32])?;
        out.list(&cells.collect::<Vec<_>>())?;
        out.list(&self.distances)
    }

    pub fn read(grid: &Grid, file: &mut Reader<impl Read>) -> Result<Self> {
        let [count] = file.array::<u32, 1>()?.map(|count| count as usize);
        let cells =
            file.list::<[u32; 2]>()?.into_iter().map(|[row, col]| (row as usize, col as usize));
        let (cells, distances): (Vec<Cell>, Vec<i64>) = (cells.collect(), file.list()?);
        let is_sound = (1..=MOST.min(cells.len())).contains(&count)
            && cells.len().is_multiple_of(count)
            && cells.iter().all(|&cell| grid.is_open(cell))
            && distances.len() == count * grid.stops().corner_count
            && distances.iter().fold(0, |bits, distance| bits | distance) >> 62 == 0
            && grid.is_uniform();
        if !is_sound {
            return Err(damaged("its landmarks do not suit its grid"));
        }
        let target = |&cell: &Cell| Target::new(&grid.sweeper(), cell, u32::MAX);
        let targets =
            cells.chunks(cells.len() / count).map(|round| round.iter().map(target).collect());
        let mut this = Self { count, distances, targets: targets.collect(), ..Self::default() };
        for &cell in &cells[..cells.len() / count] {
            this.number_region(grid, grid.layout().id(cell));
        }
        Ok(this)
    }
}
