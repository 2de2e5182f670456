//! Decides how many landmarks a map gets, and where they go.

use rustc_hash::FxHashMap;

use super::backwards::Backwards;
use super::{Bearings, GROUP, Group, LONGEST, Landmarks, MOST_GROUPS};
use crate::engine::jumps::{Graph, Sweeper, Target};
use crate::lattice::Regions;
use crate::map::{Map, Metric, sector};
use crate::search::Node;
use crate::support::hints::prefer_large_pages;
use crate::support::{Fallible, parallel};

/// The first units to try are exact for paths of this many steps, and leave room for far more.
const USUAL_STEPS: usize = 1 << 14;

/// The work for one landmark, in edges.
fn work(graph: &Graph) -> usize {
    (12 * graph.len() + graph.edge_count()).max(1)
}

/// As many as fit in a set-up time that follows the size of the map.
fn live_count(map: &Map, graph: &Graph) -> usize {
    GROUP.min((10 * map.layout().cells()).clamp(1 << 16, 1 << 27) / work(graph))
}

impl Landmarks {
    /// One group at most, with each landmark at the corner farthest from the others.
    pub fn live(
        map: &Map,
        sweeper: Sweeper,
        graph: Option<&Graph>,
        regions: &Regions,
    ) -> Fallible<Option<Self>> {
        let Some(graph) = graph.filter(|graph| graph.len() > 0) else { return Ok(None) };
        let count @ 2.. = live_count(map, graph) else { return Ok(None) };
        let (mut survey, first, mut nearest) = Survey::new(map, sweeper, graph, regions)?;
        let mut group = survey.group(vec![first], std::slice::from_ref(&nearest));
        for lane in 1..count {
            let targets = survey.farthest(&nearest);
            let column = survey.distances(&targets)?;
            group.targets.push(targets);
            for ((bearings, nearest), distance) in
                group.bearings.iter_mut().zip(&mut nearest).zip(column)
            {
                (bearings[lane], *nearest) = (distance.min(LONGEST) as i32, distance.min(*nearest));
            }
        }
        survey.landmarks.groups.push(group);
        Ok(Some(survey.landmarks))
    }

    /// As many as fit in `budget` bytes and some seconds, in order round the rim of each region.
    /// `None` if that is no more than a live map may have.
    pub fn prepared(
        map: &Map,
        sweeper: Sweeper,
        graph: Option<&Graph>,
        regions: &Regions,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Fallible<()>,
    ) -> Fallible<Option<Self>> {
        let Some(graph) = graph.filter(|graph| graph.len() > 0) else { return Ok(None) };
        let (mut survey, first, _) = Survey::new(map, sweeper, graph, regions)?;
        let bytes = size_of::<Bearings>() * graph.len() + GROUP * size_of_val(&first[..]);
        let room = budget.saturating_sub(survey.landmarks.memory_bytes()) / bytes;
        let count = MOST_GROUPS.min(room).min((1 << 30) / (GROUP * work(graph)));
        if GROUP * count <= live_count(map, graph).max(GROUP - 1) {
            return Ok(None);
        }
        for (done, targets) in survey.rim(GROUP * count).chunks(GROUP).enumerate() {
            report(done as f64 / count as f64)?;
            let columns: Vec<_> =
                parallel::map(targets.len(), |it| survey.distances(&targets[it]))?;
            survey.landmarks.groups.push(survey.group(targets.to_vec(), &columns));
        }
        Ok(Some(survey.landmarks))
    }
}

/// Landmarks while they are being placed.
struct Survey<'a> {
    map: &'a Map,
    sweeper: Sweeper<'a>,
    graph: &'a Graph,
    backwards: Backwards<'a>,
    region_count: usize,
    landmarks: Landmarks,
}

impl<'a> Survey<'a> {
    /// With a first landmark and its distances, which show what units will do.
    fn new(
        map: &'a Map,
        sweeper: Sweeper<'a>,
        graph: &'a Graph,
        labels: &Regions,
    ) -> Fallible<(Self, Vec<Target>, Vec<u64>)> {
        let (layout, mut numbers) = (map.layout(), FxHashMap::default());
        let regions = graph.numbers.ids().map(|id| {
            let next = numbers.len() as u32;
            *numbers.entry(labels.label(id)).or_insert(next)
        });
        let units = Metric::without_ties(&map.rules, layout.cells().min(USUAL_STEPS));
        let (landmarks, backwards) =
            (Landmarks::empty(sweeper, units, regions.collect())?, Backwards::new(sweeper, graph));
        let mut survey =
            Self { map, sweeper, graph, backwards, region_count: numbers.len(), landmarks };

        let first = survey.farthest(&vec![0; graph.len()]);
        let mut column = survey.distances(&first)?;
        let farthest = (column.iter().copied().fold(0, u64::max) / units.straight) as usize;
        let longest = 2 * (farthest + layout.rows() + layout.cols());
        survey.landmarks.are_exact = longest.min(layout.cells()) <= USUAL_STEPS;
        if longest as u64 * units.straight > LONGEST && !survey.landmarks.are_exact {
            survey.landmarks.units =
                Metric::without_ties(&map.rules, (LONGEST as usize / 2 / longest).max(1));
            column = survey.distances(&first)?;
        }
        Ok((survey, first, column))
    }

    fn distances(&self, targets: &[Target]) -> Fallible<Vec<u64>> {
        self.backwards.distances(self.map, targets, &self.landmarks.regions, self.landmarks.units)
    }

    fn group(&self, targets: Vec<Vec<Target>>, columns: &[Vec<u64>]) -> Group {
        let mut bearings = vec![[0; GROUP]; self.graph.len()];
        prefer_large_pages(&mut bearings);
        for (lane, column) in columns.iter().enumerate() {
            for (bearings, &distance) in bearings.iter_mut().zip(column) {
                bearings[lane] = distance.min(LONGEST) as i32;
            }
        }
        Group { targets, bearings }
    }

    fn target(&self, &(_, node): &(u64, Node)) -> Target {
        Target::new(&self.sweeper, self.graph.cell(node), u32::MAX)
    }

    /// Each corner, with its region.
    fn corners(&self) -> impl Iterator<Item = (Node, usize)> {
        (0..).zip(self.landmarks.regions.iter().map(|&region| region as usize))
    }

    /// The last corner of each region that has the greatest of these distances.
    fn farthest(&self, distances: &[u64]) -> Vec<Target> {
        let mut farthest = vec![(0, 0); self.region_count];
        for ((node, region), &distance) in self.corners().zip(distances) {
            farthest[region] = farthest[region].max((distance, node));
        }
        farthest.iter().map(|best| self.target(best)).collect()
    }

    /// For each of `count` sectors round the middle of each region, its outermost corner, or any
    /// corner of the region if it has none.
    fn rim(&self, count: usize) -> Vec<Vec<Target>> {
        let (mut sums, mut any) =
            (vec![[0.0; 3]; self.region_count], vec![(0, 0); self.region_count]);
        for (node, region) in self.corners() {
            let ((row, col), [rows, cols, corners]) = (self.graph.cell(node), sums[region]);
            (sums[region], any[region].1) =
                ([rows + row as f64, cols + col as f64, corners + 1.0], node);
        }
        let mut rim = vec![any; count];
        for (node, region) in self.corners() {
            let ((row, col), [rows, cols, corners]) = (self.graph.cell(node), sums[region]);
            let (down, right) = (row as f64 - rows / corners, col as f64 - cols / corners);
            let outermost = &mut rim[sector(down, right, count)][region];
            *outermost = ((down * down + right * right) as u64 + 1, node).max(*outermost);
        }
        rim.iter().map(|sector| sector.iter().map(|best| self.target(best)).collect()).collect()
    }
}
