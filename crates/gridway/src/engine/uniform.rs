//! What the engines for uniform square maps work out from the walls.

use std::sync::Arc;

use super::jumps::{Aids, Cache, Graph, JumpSearch, Landmarks, Loan, Stops, Sweeper};
use super::labels::Labels;
use crate::Cell;
use crate::engine::Limits;
use crate::map::{Edit, Ground, Map, Mask};
use crate::path::{Outcome, Path};
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// Closing this many cells in layers takes about as long as expanding a corner, a unit of work.
pub(crate) const CLOSED_CELLS_PER_WORK: u64 = 4;

/// What preparing a uniform map gives. Any edit drops it, so it only ever meets its own cells.
pub(crate) enum Index {
    Labels(Labels),
    Landmarks(Box<(Graph, Landmarks)>),
}

impl Index {
    /// Landmarks, with every sweep of the graph that they guide a search over.
    pub fn guided(sweeper: &Sweeper, mut graph: Graph, landmarks: Landmarks) -> Fallible<Self> {
        graph.fill(sweeper)?;
        Ok(Self::Landmarks(Box::new((graph, landmarks))))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Uniform {
    stops: Lazy<Stops>,
    cache: Cache,
    pub index: Option<Arc<Index>>,
    /// Whether a wall has changed since the map was made or set up. No path depends on it.
    pub is_edited: bool,
}

/// A map's walls with one query's obstacles added, in the form that sweeps read.
pub(crate) struct Fence {
    mask: Mask,
    stops: Stops,
}

impl Uniform {
    #[inline]
    pub fn sweeper<'a>(&'a self, map: &'a Map) -> Fallible<Sweeper<'a>> {
        let stops = self.stops.get_or_build(|| Stops::new(&map.mask, map.movement()))?;
        Ok(Sweeper { mask: &map.mask, stops, movement: map.movement() })
    }

    /// Whether [`sweeper`](Self::sweeper) has nothing left to build.
    pub fn has_sweeper(&self) -> bool {
        self.stops.get().is_some()
    }

    #[inline]
    pub fn labels(&self) -> Option<&Labels> {
        match self.index.as_deref() {
            Some(Index::Labels(labels)) => Some(labels),
            _ => None,
        }
    }

    #[inline]
    fn prepared_graph(&self) -> Option<(&Graph, &Landmarks)> {
        match self.index.as_deref() {
            Some(Index::Landmarks(index)) => Some((&index.0, &index.1)),
            _ => None,
        }
    }

    /// The graph and its landmarks, if a live map suits one and it can be had for `most_work`.
    #[inline]
    pub fn borrow_graph(&self, map: &Map, most_work: u64) -> Fallible<Option<Loan>> {
        let sweeper = &self.sweeper(map)?;
        if !Graph::suits(sweeper) || self.prepared_graph().is_some() {
            return Ok(None);
        }
        self.cache.borrow(map, sweeper, most_work)
    }

    /// Ends a search that may have borrowed the graph.
    #[inline]
    pub fn hand_back(&self, map: &Map, loan: Option<Loan>, search: &JumpSearch) -> Fallible<()> {
        if let Some(loan) = loan {
            self.cache.hand_back(loan, &self.sweeper(map)?, search);
        }
        Ok(())
    }

    #[inline]
    pub fn aids<'a>(&'a self, map: &'a Map, loan: Option<&'a Loan>) -> Fallible<Aids<'a>> {
        let (prepared, sweeper) = (self.prepared_graph(), self.sweeper(map)?);
        let graph = prepared.or(loan.map(|loan| (&loan.live.graph, &loan.live.landmarks)));
        Ok(Aids { map, sweeper, graph, is_fixed: prepared.is_some(), has_obstacles: false })
    }

    /// A shortest path between two open cells by jumps, with the graph if it is on `loan`. It gives
    /// up after the last of the `limits`, which are in cells as for [`layers`](super::layers::route).
    #[inline]
    pub fn jump(
        &self,
        map: &Map,
        loan: Option<Loan>,
        fence: Option<&Fence>,
        ends: (Cell, Cell),
        limits: Limits,
    ) -> Fallible<Option<Path>> {
        map.scratch.lend(|search: &mut JumpSearch| {
            let mut aids = self.aids(map, loan.as_ref())?;
            if let Some(Fence { mask, stops }) = fence {
                aids = Aids {
                    sweeper: Sweeper { mask, stops, ..aids.sweeper },
                    has_obstacles: true,
                    ..aids
                };
            }
            search.begin(aids, ends, false);
            let mut runs =
                limits.map(|cells| search.run(aids, cells as u64 / CLOSED_CELLS_PER_WORK));
            let ending = runs.find(|run| !matches!(run, Ok(Outcome::OutOfBudget))).transpose()?;
            self.hand_back(map, loan, search)?;
            Ok(ending.and_then(Outcome::into_path))
        })
    }

    pub fn fence(&self, ground: Ground) -> Fallible<Fence> {
        let Sweeper { mask, stops, movement } = self.sweeper(ground.map)?;
        let (mut mask, mut stops) = (mask.clone(), stops.clone());
        for id in ground.obstacles() {
            mask.open.set(id, false);
            stops.repair(&mask, movement, id);
        }
        Ok(Fence { mask, stops })
    }

    #[inline]
    pub fn repair(&mut self, map: &Map, edit: Edit) {
        self.index = None;
        let Some(id) = edit.toggled() else { return };
        self.is_edited = true;
        self.cache.note(map, id);
        if let Some(stops) = self.stops.get_mut() {
            stops.repair(&map.mask, map.movement(), id);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.stops.get().map_or(0, Stops::memory_bytes)
            + self.cache.memory_bytes()
            + match self.index.as_deref() {
                Some(Index::Labels(labels)) => labels.memory_bytes(),
                Some(Index::Landmarks(index)) => index.0.memory_bytes() + index.1.memory_bytes(),
                None => 0,
            }
    }
}
