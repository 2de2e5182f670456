//! What the engines for uniform square maps work out from the walls.

use std::sync::Arc;

use super::jumps::{Baseline, Graph, Landmarks, Stops, Sweeper};
use super::labels::Labels;
use crate::lattice::Regions;
use crate::map::{Edit, Map};
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// What preparing a uniform map gives. Any edit drops it, so it only ever meets its own cells.
pub(crate) enum Index {
    Labels(Labels),
    Landmarks(Box<Landmarks>),
}

#[derive(Clone, Default)]
pub(crate) struct Uniform {
    stops: Lazy<Stops>,
    graph: Lazy<Option<Graph>>,
    landmarks: Lazy<Option<Landmarks>>,
    /// Takes the landmarks over at the first edit.
    baseline: Option<Baseline>,
    pub index: Option<Arc<Index>>,
    /// Whether a wall has changed since the map was made or set up.
    pub is_edited: bool,
}

impl Uniform {
    #[inline]
    pub fn sweeper<'a>(&'a self, map: &'a Map) -> Fallible<Sweeper<'a>> {
        let stops = self.stops.get_or_build(|| Stops::new(&map.mask, map.movement()))?;
        Ok(Sweeper { mask: &map.mask, stops, movement: map.movement() })
    }

    #[inline]
    pub fn graph(&self, map: &Map) -> Fallible<Option<&Graph>> {
        Ok(self.graph.get_or_build(|| Graph::new(self.sweeper(map)?))?.as_ref())
    }

    #[inline]
    pub fn landmarks(&self, map: &Map, regions: &Regions) -> Fallible<Option<&Landmarks>> {
        if let Some(Index::Landmarks(landmarks)) = self.index.as_deref() {
            return Ok(Some(landmarks));
        }
        let build = || Landmarks::live(map, self.sweeper(map)?, self.graph(map)?, regions);
        Ok(self.landmarks.get_or_build(build)?.as_ref())
    }

    #[inline]
    pub fn labels(&self) -> Option<&Labels> {
        match self.index.as_deref() {
            Some(Index::Labels(labels)) => Some(labels),
            _ => None,
        }
    }

    /// The landmarks of an edited map, while they still hold.
    pub fn baseline(&self, map: &Map) -> Fallible<Option<&Baseline>> {
        match &self.baseline {
            Some(baseline) if baseline.holds(map)? => Ok(Some(baseline)),
            _ => Ok(None),
        }
    }

    /// For a map that is kept in step with another: makes its ties fall the same way whether it
    /// was made before that map's edits or after them.
    pub fn follow(&mut self, other: &Self) {
        (self.is_edited, self.baseline) = (other.is_edited, None);
    }

    pub fn repair(&mut self, map: &Map, edit: Edit, is_live: bool) {
        self.index = None;
        let Some(id) = edit.toggled() else { return };
        if !std::mem::replace(&mut self.is_edited, true) {
            // Stored jumps save little without their landmarks, so they are not kept in repair.
            self.graph = Lazy::default();
            let landmarks = std::mem::take(&mut self.landmarks);
            self.baseline = (is_live && map.is_uniform())
                .then(|| Baseline::new(landmarks, &map.mask, id))
                .flatten();
        }
        if let Some(baseline) = &mut self.baseline {
            baseline.repair(&map.mask, map.movement(), id);
        }
        if let Some(stops) = self.stops.get_mut() {
            stops.repair(&map.mask, map.movement(), id);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.stops.get().map_or(0, Stops::memory_bytes)
            + self.graph.get().and_then(Option::as_ref).map_or(0, Graph::memory_bytes)
            + self.landmarks.get().and_then(Option::as_ref).map_or(0, Landmarks::memory_bytes)
            + self.baseline.as_ref().map_or(0, Baseline::memory_bytes)
            + match self.index.as_deref() {
                Some(Index::Labels(labels)) => labels.memory_bytes(),
                Some(Index::Landmarks(landmarks)) => landmarks.memory_bytes(),
                None => 0,
            }
    }
}
