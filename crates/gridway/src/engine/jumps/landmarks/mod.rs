//! Distances to a few far-flung corners, as a heuristic that knows about walls.
//!
//! By the triangle inequality, two cells are at least as far apart as their distances to a
//! landmark differ (Goldberg and Harrelson, 2005). Each region has landmarks of its own. New walls
//! only lengthen paths, so the bound holds until a wall that the landmarks knew is opened.

mod backwards;
mod baseline;
mod choose;
mod stored;

pub(crate) use baseline::Baseline;

use super::{Graph, Stops, Sweeper, Target};
use crate::grid::{Mask, Metric, Movement, Ranked};
use crate::search::{Node, with_scratch};
use crate::wide::wide;
use crate::{Cell, Grid};

/// Distances come in groups that one vector instruction can compare.
const GROUP: usize = 8;
const MOST_GROUPS: usize = 4;
type Group = [i32; GROUP];
/// Longer distances are stored as this, which only weakens the bound.
const LONGEST: u64 = (1 << 30) - 1;

/// A cell's distance to each landmark of its region.
type Bearings = [Group; MOST_GROUPS];

#[derive(Clone)]
pub(crate) struct Landmarks {
    /// The map as it was, which edits leave alone.
    mask: Mask,
    stops: Stops,
    movement: Movement,
    numbers: Ranked,
    /// The step lengths that the distances are in, and whether they order this map's paths exactly.
    units: Metric,
    are_exact: bool,
    groups: usize,
    /// `groups` groups for each corner, filled up with zeros.
    distances: Vec<Group>,
    /// The region of each corner, numbered from 0.
    regions: Vec<u32>,
    /// For each round, a landmark for each region.
    targets: Vec<Vec<Target>>,
}

impl Landmarks {
    /// With no rounds yet.
    fn empty(grid: &Grid, units: Metric, rounds: usize, regions: Vec<u32>) -> Self {
        Self {
            mask: grid.mask.clone(),
            stops: grid.stops().clone(),
            movement: grid.movement(),
            numbers: Ranked::new(grid.stops().corners.words()),
            units,
            are_exact: false,
            groups: rounds.div_ceil(GROUP),
            distances: Vec::new(),
            regions,
            targets: Vec::new(),
        }
    }

    /// Step lengths for searching the unedited map. In the landmarks' own, equal paths still tie.
    pub(super) fn metric(&self, grid: &Grid) -> Metric {
        if self.are_exact { self.units } else { grid.metric }
    }

    #[inline(always)]
    fn of(&self, corner: Node) -> &[Group] {
        &self.distances[corner as usize * self.groups..][..self.groups]
    }

    /// An open cell's region and bearings, unless its sweep meets no corner or passes `radius`.
    fn locate(&self, cell: Cell, mut region: Option<u32>, radius: u32) -> Option<(u32, Bearings)> {
        let sweeper = Sweeper { mask: &self.mask, stops: &self.stops, movement: self.movement };
        let mut bearings = [[LONGEST as i32; GROUP]; MOST_GROUPS];
        let reach = with_scratch(|jumps| {
            let reach = sweeper.sweep_all(cell, radius, jumps);
            wide(
                #[inline(always)]
                || {
                    for jump in jumps.iter() {
                        let (corner, length) = (
                            self.numbers.rank(jump.id),
                            jump.length(self.units).min(LONGEST) as i32,
                        );
                        region.get_or_insert_with(|| self.regions[corner as usize]);
                        for (bearings, distances) in bearings.iter_mut().zip(self.of(corner)) {
                            *bearings = std::array::from_fn(|lane| {
                                bearings[lane].min(distances[lane] + length)
                            });
                        }
                    }
                },
            );
            reach
        });
        let region = region.filter(|_| reach <= radius)?;
        let (used, unused) = bearings.as_flattened_mut().split_at_mut(self.targets.len());
        unused.fill(0);
        for (bearing, targets) in used.iter_mut().zip(&self.targets) {
            let target = &targets[region as usize];
            if target.is_reached_from(&sweeper, cell) {
                *bearing = self.units.between(cell, target.cell).min(LONGEST) as i32;
            }
        }
        Some((region, bearings))
    }

    /// Bounds on the way to a goal, in the step lengths of `metric`.
    pub(super) fn guide(&self, goal: Cell, metric: Metric, radius: u32) -> Option<Guide<'_>> {
        let (region, bearings) = self.locate(goal, None, radius)?;
        // No step may come out longer in the landmarks' units, or the bound could overestimate.
        let scale = match metric == self.units {
            true => 1 << 30,
            false => ((metric.straight << 30) / self.units.straight)
                .min((metric.diagonal << 30) / self.units.diagonal),
        };
        Some(Guide { landmarks: self, region, bearings, scale })
    }

    pub fn memory_bytes(&self) -> usize {
        let map =
            self.mask.open.memory_bytes() + self.stops.memory_bytes() + self.numbers.memory_bytes();
        let targets: usize = self.targets.iter().map(|round| size_of_val(&round[..])).sum();
        map + targets + size_of_val(&self.distances[..]) + size_of_val(&self.regions[..])
    }
}

pub(super) struct Guide<'a> {
    landmarks: &'a Landmarks,
    region: u32,
    bearings: Bearings,
    /// The search's units in one of the landmarks', times 2^30.
    scale: u64,
}

impl Guide<'_> {
    /// A length that no path from this corner of the unedited map to the goal is below.
    #[inline(always)]
    pub fn bound(&self, corner: Node) -> u64 {
        self.bound_from(self.landmarks.of(corner))
    }

    #[inline(always)]
    fn bound_from(&self, distances: &[Group]) -> u64 {
        let mut gaps = [0; GROUP];
        for (distances, bearings) in distances.iter().zip(&self.bearings) {
            gaps = std::array::from_fn(|lane| {
                gaps[lane].max((distances[lane] - bearings[lane]).abs())
            });
        }
        let gap = gaps.into_iter().fold(0, i32::max);
        ((u128::from(gap as u32) * u128::from(self.scale)) >> 30) as u64
    }
}

/// The work for one landmark, in edges.
fn work(graph: &Graph) -> usize {
    (12 * graph.len() + graph.edge_count()).max(1)
}
