//! The one rule that picks how a query is answered. Routing, set-up and `engine()` all read it.
//!
//! It depends on the map and its level of set-up, and never on earlier queries or edits.

mod uniform;

pub(super) use uniform::{Shortcut, choose as uniform_engine, is_easy_in_layers, shortcuts};

use super::{Planner, Setup};
use crate::map::Costs;
use crate::support::Fallible;
use crate::support::names::names;

/// The algorithm that answers a grid's queries. It is for reports and tests: the grid picks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A* over cells with no heap, for thickly scattered walls.
    Layers,
    /// Jump point search.
    Jumps,
    /// A* over stored jumps, with landmarks.
    JumpGraph,
    /// On a prepared map: A* with many landmarks, over stored jumps or over weighted cells.
    Landmarks,
    /// Hub labels for each tile of a prepared map.
    Labels,
    /// A* or Dijkstra's search over cells of any cost, with buckets for an open list.
    Buckets,
}
names!(
    Engine,
    "engine",
    Layers = "layers",
    Jumps = "jumps",
    JumpGraph = "jump-graph",
    Landmarks = "landmarks",
    Labels = "labels",
    Buckets = "buckets"
);

pub(super) struct Strategy {
    /// An engine that sees only the walls, and goes first. On a uniform map it is the only one.
    /// Elsewhere its path stands if it keeps to the cheapest ground.
    pub for_walls: Option<Engine>,
    /// The engine that has the last word.
    pub engine: Engine,
}

#[inline]
pub(super) fn choose(planner: &Planner) -> Fallible<Strategy> {
    let map = &planner.map;
    if map.is_uniform() {
        let engine = uniform::choose(planner)?;
        return Ok(Strategy { for_walls: Some(engine), engine });
    }
    // Many paths miss every patch of dearer ground, if there are few.
    let is_patchy = matches!(&map.costs, Costs::PerCell(table)
        if map.is_square() && table.is_mostly_typical && table.typical == map.costs.least());
    Ok(Strategy {
        for_walls: (is_patchy && planner.setup == Setup::Live)
            .then(|| uniform::choose(planner))
            .transpose()?,
        engine: if planner.terrain.is_some() { Engine::Landmarks } else { Engine::Buckets },
    })
}
