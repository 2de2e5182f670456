//! What a grid works out from its cells: built on first use, and repaired by every edit.

use std::sync::{Arc, OnceLock};

use super::jumps::{Graph, Landmarks, Stops};
use crate::grid::{Id, Regions};
use crate::index::{Index, Labels};
use crate::{Grid, Setup};

#[derive(Clone, Default)]
pub(crate) struct Derived {
    regions: OnceLock<Regions>,
    stops: OnceLock<Stops>,
    graph: OnceLock<Option<Graph>>,
    landmarks: OnceLock<Landmarks>,
    pub index: Option<Arc<Index>>,
    /// Whether a wall has changed since the grid was made or set up. It rules landmarks out even
    /// if none were built yet, so that no path depends on whether a query came before the edit.
    pub edited: bool,
    pub agents: crate::options::Agents,
}

impl Derived {
    pub fn memory_bytes(&self) -> usize {
        self.regions.get().map_or(0, Regions::memory_bytes)
            + self.stops.get().map_or(0, Stops::memory_bytes)
            + self.graph.get().and_then(Option::as_ref).map_or(0, Graph::memory_bytes)
            + self.landmarks.get().map_or(0, Landmarks::memory_bytes)
            + self.index.as_deref().map_or(0, Index::memory_bytes)
            + self.agents.memory_bytes()
    }
}

impl Grid {
    /// Does a live map's set-up now, so that the first query does not pay for it.
    ///
    /// An edited map stays right without this, but searches with less guidance. Call it again
    /// once the edits have settled, to get the full speed back.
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
        if self.is_uniform()
            && let Some(graph) = self.graph()
        {
            self.landmarks(graph);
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
    pub(super) fn landmarks(&self, graph: &Graph) -> &Landmarks {
        match self.derived.index.as_deref() {
            Some(Index::Landmarks(landmarks)) => landmarks,
            _ => self.derived.landmarks.get_or_init(|| Landmarks::live(self, graph)),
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
        self.derived.edited |= self.derived.index.take().is_some();
        if old_cost.is_finite() != self.mask.open.get(id) {
            self.repair_walls(id);
        }
    }

    fn repair_walls(&mut self, id: Id) {
        let (movement, derived) = (self.movement(), &mut self.derived);
        derived.edited = true;
        derived.landmarks.take();
        if let Some(regions) = derived.regions.get_mut() {
            regions.repair(&self.mask, movement, id);
        }
        if let Some(stops) = derived.stops.get_mut() {
            stops.repair(&self.mask, movement, id);
        }
        if let Some(Some(graph)) = derived.graph.get_mut() {
            graph.mark_changed(self.mask.layout.cell(id));
        }
    }
}
