//! What a grid works out from its cells: built on first use, and repaired or dropped by each edit.

use std::sync::{Arc, OnceLock};

use super::jumps::{Baseline, Graph, Landmarks, Stops};
use crate::grid::{Id, Regions};
use crate::index::{Index, Labels};
use crate::{Engine, Grid, Setup};

#[derive(Clone, Default)]
pub(crate) struct Derived {
    regions: OnceLock<Regions>,
    stops: OnceLock<Stops>,
    graph: OnceLock<Option<Graph>>,
    landmarks: OnceLock<Option<Landmarks>>,
    /// Takes the landmarks over at the first edit.
    pub(super) baseline: Option<Baseline>,
    pub index: Option<Arc<Index>>,
    /// Whether a wall has changed since the grid was made or set up.
    pub edited: bool,
    pub agents: crate::options::Agents,
}

impl Derived {
    /// For a map that is kept in step with another: makes its ties fall the same way whether it
    /// was made before that map's edits or after them.
    pub fn follow(&mut self, other: &Self) {
        (self.edited, self.baseline) = (other.edited, None);
    }

    pub fn memory_bytes(&self) -> usize {
        self.regions.get().map_or(0, Regions::memory_bytes)
            + self.stops.get().map_or(0, Stops::memory_bytes)
            + self.graph.get().and_then(Option::as_ref).map_or(0, Graph::memory_bytes)
            + self.landmarks.get().and_then(Option::as_ref).map_or(0, Landmarks::memory_bytes)
            + self.baseline.as_ref().map_or(0, Baseline::memory_bytes)
            + self.index.as_deref().map_or(0, Index::memory_bytes)
            + self.agents.memory_bytes()
    }
}

impl Grid {
    /// Does a live map's set-up now, so that the first query does not pay for it.
    ///
    /// An edited map stays right without this. But it is searched more slowly, most of all once a
    /// wall has been opened, so call this again when the edits have settled.
    pub fn set_up(&mut self) {
        if self.derived.edited {
            self.derived = Derived::default();
        }
        if self.setup == Setup::OneCall {
            return;
        }
        if self.labels().is_some() {
            self.stops();
            return;
        }
        self.regions();
        self.costs.set_up();
        if self.suits_uniform_engines()
            && matches!(self.uniform_engine(), Engine::JumpGraph | Engine::Landmarks)
        {
            self.graph();
            self.landmarks();
        }
    }

    #[inline]
    pub(crate) fn regions(&self) -> &Regions {
        self.derived.regions.get_or_init(|| Regions::new(&self.mask, self.movement()))
    }

    #[inline]
    pub(crate) fn stops(&self) -> &Stops {
        self.derived.stops.get_or_init(|| Stops::new(&self.mask, self.movement()))
    }

    #[inline]
    pub(crate) fn graph(&self) -> Option<&Graph> {
        self.derived.graph.get_or_init(|| Graph::new(self.sweeper())).as_ref()
    }

    #[inline]
    pub(super) fn landmarks(&self) -> Option<&Landmarks> {
        match self.derived.index.as_deref() {
            Some(Index::Landmarks(landmarks)) => Some(landmarks),
            _ => self.derived.landmarks.get_or_init(|| Landmarks::live(self)).as_ref(),
        }
    }

    #[inline]
    pub(super) fn labels(&self) -> Option<&Labels> {
        match self.derived.index.as_deref() {
            Some(Index::Labels(labels)) => Some(labels),
            _ => None,
        }
    }

    /// Follows the change of one cell, which cost `old_cost` before (infinite for a wall).
    pub(crate) fn repair(&mut self, id: Id, old_cost: f64) {
        self.derived.index = None;
        if old_cost.is_finite() != self.mask.open.get(id) {
            self.repair_walls(id);
        }
    }

    fn repair_walls(&mut self, id: Id) {
        let has_landmarks = self.setup == Setup::Live && self.is_uniform();
        let (movement, derived) = (self.movement(), &mut self.derived);
        if !std::mem::replace(&mut derived.edited, true) {
            // Stored jumps save little without their landmarks, so they are not kept in repair.
            derived.graph.take();
            let landmarks = std::mem::take(&mut derived.landmarks);
            derived.baseline =
                has_landmarks.then(|| Baseline::new(landmarks, &self.mask, id)).flatten();
        }
        if let Some(baseline) = &mut derived.baseline {
            baseline.repair(&self.mask, movement, id);
        }
        if let Some(regions) = derived.regions.get_mut() {
            regions.repair(&self.mask, movement, id);
        }
        if let Some(stops) = derived.stops.get_mut() {
            stops.repair(&self.mask, movement, id);
        }
    }
}
