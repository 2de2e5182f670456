//! Carries a map's landmarks through its edits, for as long as those have only added walls.
//!
//! They are always those of the map before its first edit, even if they are built after it. So no
//! path depends on whether a query came before an edit.

use rustc_hash::FxHashMap;

use super::{Bearings, Guide, Landmarks};
use crate::Cell;
use crate::engine::jumps::{Graph, Stops, Sweeper};
use crate::lattice::Regions;
use crate::map::{Costs, Id, Map, Mask, Metric, Movement};
use crate::support::Fallible;
use crate::support::lazy::Lazy;
use crate::support::scratch::with_scratch;

#[derive(Clone)]
pub(crate) struct Baseline {
    /// The map before its first edit, if that is not in `landmarks`.
    mask: Option<Mask>,
    landmarks: Lazy<Option<Landmarks>>,
    /// How many of that map's walls are open now.
    opened: usize,
    /// The corners of the new walls, with a region and their distances in it once they are needed.
    new_corners: FxHashMap<Id, Lazy<(u32, Bearings)>>,
}

impl Baseline {
    /// From the landmarks, if they were built, and the map just after the edit at `id`.
    pub fn new(landmarks: Lazy<Option<Landmarks>>, mask: &Mask, id: Id) -> Option<Self> {
        let mask = match landmarks.get() {
            Some(None) => return None,
            Some(Some(_)) => None,
            None => Some(mask.clone()).map(|mut before| {
                before.open.set(id, !mask.open.get(id));
                before
            }),
        };
        Some(Self { mask, landmarks, opened: 0, new_corners: FxHashMap::default() })
    }

    /// Follows a cell that has just been opened or walled.
    pub fn repair(&mut self, mask: &Mask, movement: Movement, id: Id) {
        let built = || self.landmarks.get()?.as_ref().map(|landmarks| &landmarks.mask);
        if !self.mask.as_ref().or_else(built).is_some_and(|before| before.open.get(id)) {
            self.opened = if mask.open.get(id) { self.opened + 1 } else { self.opened - 1 };
        }
        for (first, count) in mask.layout.spans_around(mask.layout.cell(id)) {
            let corners = mask.corners(movement, first);
            for (bit, id) in (first..first + count).enumerate() {
                if corners >> bit & 1 != 0 {
                    self.new_corners.entry(id).or_default();
                } else {
                    self.new_corners.remove(&id);
                }
            }
        }
    }

    /// Whether there are landmarks, and every wall that they knew is still there.
    pub fn holds(&self, map: &Map) -> Fallible<bool> {
        let build = || {
            let Some(mask) = self.mask.clone() else { return Ok(None) };
            let before = &Map {
                mask,
                costs: Costs::Uniform(1.0),
                geometry: None,
                places: None,
                scratch: map.scratch.clone(),
                ..*map
            };
            let stops = &Stops::new(&before.mask, map.movement())?;
            let sweeper = Sweeper { mask: &before.mask, stops, movement: map.movement() };
            Landmarks::live(before, sweeper, Graph::new(sweeper)?.as_ref(), &Regions::new(before)?)
        };
        Ok(self.opened == 0 && self.landmarks.get_or_build(build)?.is_some())
    }

    /// [`Landmarks::guide`], for a baseline that holds.
    pub(in crate::engine::jumps) fn guide(
        &self,
        goal: Cell,
        metric: Metric,
        radius: u32,
    ) -> Option<Guide<'_>> {
        // There is only one group to choose, so any corner can stand for the start.
        self.landmarks.get()?.as_ref()?.guide(0, goal, metric, radius)
    }

    /// [`Guide::bound`] for a corner of the edited map.
    #[inline(always)]
    pub(in crate::engine::jumps) fn bound(&self, guide: &Guide, id: Id) -> u64 {
        let landmarks = guide.landmarks;
        if landmarks.numbers.contains(id) {
            return guide.bound(landmarks.numbers.rank(id));
        }
        let locate = || {
            with_scratch(|jumps| {
                let cell = landmarks.mask.layout.cell(id);
                landmarks.sweeper().sweep_all(cell, u32::MAX, jumps);
                landmarks.bearings(&landmarks.groups[0], guide.region, cell, jumps)
            })
        };
        // A search that is bound to fail can bring the goal's region to another region's corner.
        let &(region, kept) = self.new_corners[&id]
            .get_or_build(|| Ok((guide.region, locate())))
            .expect("it cannot fail");
        guide.bound_from(if region == guide.region { kept } else { locate() })
    }

    pub fn memory_bytes(&self) -> usize {
        self.mask.as_ref().map_or(0, |mask| mask.open.memory_bytes())
            + self.landmarks.get().and_then(Option::as_ref).map_or(0, Landmarks::memory_bytes)
            + self.new_corners.capacity() * size_of::<(Id, Lazy<(u32, Bearings)>)>()
    }
}
