//! The caches and the searches for maps whose cells differ in cost, or that are not square.

use std::sync::Arc;

use super::choose::{suits_tiles, takes_tiles};
use super::{Planner, Prepare};
use crate::Cell;
use crate::engine::tiles::{Stand, Tiles};
use crate::engine::wave;
use crate::map::{Edit, Ground, Id, Map};
use crate::path::Path;
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// What a prepared map holds beyond a live one.
#[derive(Clone)]
pub(crate) enum TerrainIndex {
    /// Every table of its tiles, and more landmarks.
    Tiles,
    /// Landmarks on every cell, for a square map that does not suit tiles or has no room for them.
    Landmarks(Arc<wave::Landmarks>),
}

#[derive(Clone, Default)]
pub(crate) struct Terrain {
    tiles: Lazy<Tiles>,
    pub index: Option<TerrainIndex>,
}

impl Terrain {
    #[inline]
    pub fn tiles(&self, map: &Map) -> Fallible<&Tiles> {
        self.tiles.get_or_build(|| Tiles::new(map))
    }

    pub fn repair(&mut self, map: &Map, edit: Edit) {
        self.index = None;
        if self.tiles.get_mut().is_some_and(|tiles| !tiles.repair(map, edit)) {
            self.tiles = Lazy::default();
        }
    }

    pub fn set_up(&mut self, map: &Map) -> Fallible<()> {
        self.tiles(map)?;
        self.tiles.get_mut().map_or(Ok(()), |tiles| tiles.set_up(map))
    }

    pub fn memory_bytes(&self) -> usize {
        let landmarks = match &self.index {
            Some(TerrainIndex::Landmarks(landmarks)) => landmarks.memory_bytes(),
            _ => 0,
        };
        landmarks + self.tiles.get().map_or(0, Tiles::memory_bytes)
    }
}

impl Planner {
    /// The caches of this map once it is prepared, with no index if none fits in `budget`.
    pub(super) fn prepared_terrain(
        &self,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Fallible<()>,
    ) -> Fallible<Terrain> {
        let mut terrain = Terrain::default();
        // With the default budget, a large map keeps the tiles that it would have if it were live.
        let budget_for_tiles =
            if budget >= Prepare::default().memory_budget { usize::MAX } else { budget };
        if suits_tiles(self)
            && let Some(tiles) = Tiles::prepared(&self.map, budget_for_tiles, report)?
        {
            terrain = Terrain { tiles: Lazy::new(tiles), index: Some(TerrainIndex::Tiles) };
        } else if self.map.is_square() {
            let landmarks = wave::Landmarks::build(&self.map, self.regions()?, budget, report)?;
            terrain.index = landmarks.map(Arc::new).map(TerrainIndex::Landmarks);
        }
        Ok(terrain)
    }

    /// What the tiles make of a query between open cells, if they take it.
    pub(super) fn search_tiles(
        &self,
        ground: Ground,
        start: Cell,
        goals: &[Cell],
        max_cost: f64,
    ) -> Fallible<Stand> {
        if !takes_tiles(self, start, goals, max_cost) {
            return Ok(Stand::Unsuited);
        }
        self.terrain.tiles(&self.map)?.route(ground, start, goals, max_cost)
    }

    /// A shortest path from an open cell to the nearest of some open cells.
    pub(super) fn search_terrain(&self, start: Cell, goals: &[Cell]) -> Fallible<Option<Path>> {
        let (map, id) = (&self.map, |&cell: &Cell| self.map.layout().id(cell));
        match (
            self.search_tiles(Ground::bare(map), start, goals, f64::INFINITY)?,
            goals,
            &self.terrain.index,
        ) {
            (Stand::Found(path), ..) => Ok(Some(path)),
            (Stand::Unreachable, ..) => Ok(None),
            (_, [goal], Some(TerrainIndex::Landmarks(landmarks))) => {
                landmarks.route(map, id(&start), id(goal))
            }
            (_, [goal], _) => wave::route(map, id(&start), &[id(goal)]),
            _ => wave::route(map, id(&start), &goals.iter().map(id).collect::<Vec<Id>>()),
        }
    }
}
