//! Distances to some far-flung corners, as a heuristic that knows about walls.
//!
//! By the triangle inequality, two cells are at least as far apart as their distances to a
//! landmark differ (Goldberg and Harrelson, 2005). Each region has landmarks of its own. New walls
//! only lengthen paths, so the bound holds until a wall that the landmarks knew is opened.

mod backwards;
mod baseline;
mod choose;
mod guide;
mod stored;

pub(crate) use baseline::Baseline;
pub(super) use guide::Guide;

use super::{Stops, Sweeper, Target};
use crate::map::{Map, Mask, Metric, Movement, Ranked};
use crate::support::Fallible;

/// Landmarks come in groups that one vector instruction can compare.
const GROUP: usize = 8;
const MOST_GROUPS: usize = 16;
/// Longer distances are stored as this, which only weakens the bound.
const LONGEST: u64 = (1 << 30) - 1;

/// A cell's distance to each landmark of a group, filled up with zeros.
type Bearings = [i32; GROUP];

#[derive(Clone)]
struct Group {
    /// For each of its landmarks, where that is in each region.
    targets: Vec<Vec<Target>>,
    /// For each corner.
    bearings: Vec<Bearings>,
}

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
    /// The region of each corner, numbered from 0.
    regions: Vec<u32>,
    groups: Vec<Group>,
}

impl Landmarks {
    /// With no groups yet.
    fn empty(
        Sweeper { mask, stops, movement }: Sweeper,
        units: Metric,
        regions: Vec<u32>,
    ) -> Fallible<Self> {
        Ok(Self {
            mask: mask.clone(),
            stops: stops.clone(),
            movement,
            numbers: Ranked::new(stops.corners.words())?,
            units,
            are_exact: false,
            regions,
            groups: Vec::new(),
        })
    }

    /// Step lengths for searching the unedited map. In the landmarks' own, equal paths still tie.
    pub(super) fn metric(&self, map: &Map) -> Metric {
        if self.are_exact { self.units } else { map.metric }
    }

    #[inline(always)]
    fn sweeper(&self) -> Sweeper<'_> {
        Sweeper { mask: &self.mask, stops: &self.stops, movement: self.movement }
    }

    pub fn memory_bytes(&self) -> usize {
        let map =
            self.mask.open.memory_bytes() + self.stops.memory_bytes() + self.numbers.memory_bytes();
        let groups = self.groups.iter().map(|Group { targets, bearings }| {
            targets.len() * size_of_val(&targets[0][..]) + size_of_val(&bearings[..])
        });
        map + size_of_val(&self.regions[..]) + groups.sum::<usize>()
    }
}
