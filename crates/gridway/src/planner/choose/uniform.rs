//! The part of the rule that picks among the engines for uniform square maps.

use super::Engine;
use crate::Cell;
use crate::engine::jumps::{Graph, Stops};
use crate::engine::layers;
use crate::engine::uniform::Index;
use crate::map::Map;
use crate::map::steps::steps_between;
use crate::path::Outcome;
use crate::planner::{Planner, Setup};
use crate::support::Fallible;

/// With a corner among this few open cells, a jump costs more than the steps that it saves.
const DENSE_CELLS_PER_CORNER: usize = 7;
/// With this many corners for ten cells of wall, the walls are mere specks. Paths run almost straight
/// past them, so a few landmarks would add little.
const SCATTERED_CORNERS_PER_TEN_WALLS: usize = 9;
/// With this many corners, and one among this few open cells, specks make so many paths tie that it
/// is quicker to follow one by cells than all by jumps.
const SPECKLED_CORNERS: usize = 100;
const SPECKLED_CELLS_PER_CORNER: usize = 4096;
/// Nearly every such search closes at most this many cells for each step.
const SPECKLED_CELLS_PER_STEP: usize = 16;
/// With a corner among this few open cells, a greedy walk beats the engines' search for a straighter path.
const WALKED_CELLS_PER_CORNER: usize = 64;
/// Ends this many steps apart are tried cell by cell, before an index with much to read.
const NEAR_STEPS: usize = 12;
const NEAR_CELLS: usize = 48;
/// One call first expands about as many cells as would take as long as finding the corners.
const FIRST_TRY_CELLS: usize = 512;
const MAP_CELLS_PER_TRIED_CELL: usize = 128;

/// A quick try that needs little or no set-up, and may give up.
#[derive(Clone, Copy)]
pub(in crate::planner) enum Shortcut {
    GreedyWalk,
    Layers { most_cells: usize },
}

#[inline]
pub(in crate::planner) fn choose(
    Planner { map, uniform, setup, .. }: &Planner,
) -> Fallible<Engine> {
    match uniform.index.as_deref() {
        Some(Index::Labels(_)) => return Ok(Engine::Labels),
        Some(Index::Landmarks(_)) => return Ok(Engine::Landmarks),
        None => {}
    }
    let sweeper = uniform.sweeper(map)?;
    let (is_dense, is_scattered) = (is_dense(sweeper.stops), is_scattered(map, sweeper.stops));
    Ok(if is_dense && is_scattered {
        Engine::Layers
    } else if *setup == Setup::Live && Graph::suits(&sweeper) {
        Engine::JumpGraph
    } else if is_dense {
        Engine::Layers
    } else {
        Engine::Jumps
    })
}

fn is_dense(stops: &Stops) -> bool {
    stops.corner_count > stops.open_count / DENSE_CELLS_PER_CORNER
}

fn is_scattered(map: &Map, stops: &Stops) -> bool {
    let walls = map.layout().cells() - stops.open_count;
    stops.corner_count > walls / 10 * SCATTERED_CORNERS_PER_TEN_WALLS
}

/// On open ground with thinly scattered walls, how many cells to try in layers before jumping.
#[inline]
pub(in crate::planner) fn cells_among_specks(
    Planner { map, uniform, .. }: &Planner,
    (start, goal): (Cell, Cell),
) -> Fallible<Option<usize>> {
    let stops = uniform.sweeper(map)?.stops;
    let is_speckled = is_scattered(map, stops)
        && !is_dense(stops)
        && stops.corner_count > SPECKLED_CORNERS.max(stops.open_count / SPECKLED_CELLS_PER_CORNER);
    Ok(is_speckled.then(|| SPECKLED_CELLS_PER_STEP * (steps_between(start, goal) + 1)))
}

/// What to try on a uniform map before its engine, in order.
#[inline]
pub(in crate::planner) fn shortcuts(
    planner @ Planner { map, uniform, setup, .. }: &Planner,
    (start, goal): (Cell, Cell),
) -> Fallible<[Option<Shortcut>; 2]> {
    let steps = steps_between(start, goal);
    let nearby = (steps <= NEAR_STEPS).then_some(Shortcut::Layers { most_cells: NEAR_CELLS });
    if let Some(labels) = uniform.labels() {
        return Ok([None, nearby.filter(|_| !labels.is_short_at(start))]);
    }
    let most_cells = FIRST_TRY_CELLS + map.layout().cells() / MAP_CELLS_PER_TRIED_CELL;
    let walks = map.rules.has_cheap_diagonals()
        && match setup {
            Setup::OneCall => steps < most_cells,
            Setup::Live => {
                let stops = uniform.sweeper(map)?.stops;
                stops.corner_count > stops.open_count / WALKED_CELLS_PER_CORNER
            }
        };
    let cells = match setup {
        Setup::OneCall => Some(Shortcut::Layers { most_cells }),
        Setup::Live => cells_among_specks(planner, (start, goal))?
            .map(|most_cells| Shortcut::Layers { most_cells })
            .or(nearby.filter(|_| uniform.index.is_some())),
    };
    Ok([walks.then_some(Shortcut::GreedyWalk), cells])
}

/// Whether a search of cells finds most paths with so little work that landmarks cannot win.
pub(in crate::planner) fn is_easy_in_layers(planner: &Planner) -> Fallible<bool> {
    const SAMPLES: u32 = 64;
    const SAMPLES_PER_HARD_ONE: usize = 4;
    const EASY_CELLS_PER_STEP: usize = 12;
    let (map, layout) = (&planner.map, planner.map.layout());
    if choose(planner)? != Engine::Layers {
        return Ok(false);
    }
    let (cells, mut hard) =
        (Vec::from_iter(layout.scattered(SAMPLES).filter(|&cell| map.is_open(cell))), 0);
    for pair in cells.windows(2) {
        let budget = EASY_CELLS_PER_STEP * steps_between(pair[0], pair[1]);
        let outcome = layers::route(map, (pair[0], pair[1]), [budget])?;
        hard += usize::from(outcome == Outcome::OutOfBudget);
    }
    Ok(SAMPLES_PER_HARD_ONE * hard < cells.len())
}
