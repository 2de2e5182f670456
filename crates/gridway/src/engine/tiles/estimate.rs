//! Lower bounds on the cost from the cells of an edge to the nearest goal, in coarse units.

use std::sync::Arc;

use super::Tiles;
use super::field::{Field, UNKNOWN, potential};
use super::fixed::{DEAR_TOTAL, FAR, ZERO};
use super::recent::Recent;
use super::sweep::Totals;
use super::table::Rim;
use super::tiling::{LANES, RIM, SIDE, Tile};
use crate::Cell;
use crate::lattice::{Bound, SEPARATE_GOALS, Travel};
use crate::map::{Ground, Map, Moves, Rectangle};
use crate::support::hints::prefetch;

/// How many landmarks one search reads: those whose potentials fall the most from its start to its goals.
const CHOSEN: usize = 3;
/// Potentials that are too great to hold were cut off, so no greater fall than this is believed.
const MOST_FALL: i32 = UNKNOWN / 3;
/// A bound is lowered by one part in 2 to this power, which outweighs the rounding of any step.
const ROUNDING_BITS: u32 = 9;

/// The bound that needs no set-up: the way over open ground at the least cost. It is consistent.
pub(super) enum OpenGround {
    /// The goals' areas, the cost of each step along the longer side, and what each along the shorter adds.
    Square(Vec<Rectangle>, [i32; 2]),
    General(Bound),
}

impl Default for OpenGround {
    fn default() -> Self {
        Self::Square(Vec::new(), [0; 2])
    }
}

impl OpenGround {
    pub fn new(tiles: &Tiles, map: &Map, goals: &[Cell]) -> Self {
        if let Some(geometry) = map.geometry.as_deref() {
            return Self::General(Bound::new(map, geometry, goals));
        }
        let points = goals.iter().copied().map(Rectangle::of_cell);
        let areas = if goals.len() > SEPARATE_GOALS {
            Vec::from_iter(points.reduce(Rectangle::joined))
        } else {
            points.collect()
        };
        let [straight, diagonal] =
            map.lengths().map(|length| tiles.scale.coarse(length * map.costs.least()) - 2);
        let extra = if map.rules.moves == Moves::Four {
            straight
        } else {
            straight.min(diagonal - straight)
        };
        Self::Square(areas, [straight, extra])
    }

    #[inline(always)]
    fn along(&self, tiles: &Tiles, map: &Map, tile: Tile, side: usize) -> [i32; SIDE] {
        let (row, col) = tiles.tiling.cell(tile, RIM[side * SIDE].into());
        let (down, right) = if side < 2 { (0, 1) } else { (1, 0) };
        let mut bounds = [UNKNOWN; SIDE];
        match (self, map.geometry.as_deref()) {
            (Self::Square(areas, [straight, extra]), _) => {
                let gap = |range: &std::ops::Range<usize>, at: i32| {
                    (range.start as i32 - at).max(at + 1 - range.end as i32).max(0)
                };
                for area in areas {
                    for (lane, bound) in (0..).zip(&mut bounds) {
                        let (rows, cols) = (
                            gap(&area.rows, row as i32 + lane * down),
                            gap(&area.cols, col as i32 + lane * right),
                        );
                        *bound = (rows.max(cols) * straight + rows.min(cols) * extra).min(*bound);
                    }
                }
            }
            (Self::General(bound), Some(geometry)) => {
                for (lane, it) in bounds.iter_mut().enumerate() {
                    let cell = (row + lane * down as usize, col + lane * right as usize);
                    if map.is_open(cell) {
                        *it = lowered(tiles.scale.coarse(bound.at(geometry, cell)));
                    }
                }
            }
            (Self::General(_), None) => unreachable!("the map cannot change under a search"),
        }
        bounds
    }
}

#[inline(always)]
fn lowered(bound: i32) -> i32 {
    (bound - (bound >> ROUNDING_BITS) - 1).max(0)
}

/// The ways from a cell to the rim of its tile.
struct Exits {
    edges: [usize; 4],
    ways: [[i32; SIDE]; 4],
    /// The lane with the cheapest way.
    nearest: usize,
}

impl Exits {
    /// It starts to bring what [`at_nearest`](Self::at_nearest) reads of the `fields` into the cache.
    fn of(
        tiles: &Tiles,
        ground: Ground,
        cell: Cell,
        recent: &mut Recent,
        fields: &[&Arc<Field>],
    ) -> Self {
        let ((tile, place), mut totals) = (tiles.tiling.home(cell), Totals::default());
        let rows = totals.lower(place, ZERO);
        totals.settle(recent.prices(tiles, ground, tile), Travel::Outward, rows);
        let ways = Rim::of(&totals).0.map(|side| {
            side.map(|total| if total < FAR { potential(total - ZERO) } else { UNKNOWN })
        });
        let nearest = (0..LANES).min_by_key(|&lane| ways.as_flattened()[lane]).unwrap_or(0);
        let edges = tiles.tiling.edges(tile);
        fields.iter().for_each(|field| prefetch(&field.edges, edges[nearest / SIDE]));
        Self { edges, ways, nearest }
    }

    /// About the cell's potential, from one cache line.
    fn at_nearest(&self, field: &Field) -> i32 {
        field.edges[self.edges[self.nearest / SIDE]].0[self.nearest % SIDE]
    }

    /// The greatest potential that the cell could have.
    fn potential(&self, field: &Field) -> i32 {
        let sums = self.ways.iter().zip(self.edges).flat_map(|(ways, edge)| {
            ways.iter().zip(field.edges[edge].0).map(|(&way, there)| way.saturating_add(there))
        });
        sums.fold(UNKNOWN, i32::min)
    }
}

/// The landmarks that one search reads, each with a potential that no goal's is above.
#[derive(Default)]
pub(super) struct Guide(Vec<(Arc<Field>, i32)>);

impl Guide {
    pub fn new(
        tiles: &Tiles,
        ground: Ground,
        fields: &[&Arc<Field>],
        (start, goals): (Cell, &[Cell]),
        recent: &mut Recent,
    ) -> Self {
        /// Each goal takes a search of its tile.
        const MOST_GOALS: usize = 16;
        if fields.is_empty() || goals.len() > MOST_GOALS {
            return Self::default();
        }
        let start = Exits::of(tiles, ground, start, recent, fields);
        let goals =
            Vec::from_iter(goals.iter().map(|&it| Exits::of(tiles, ground, it, recent, fields)));
        let rise = |field: &Field| {
            goals.iter().map(|goal| goal.at_nearest(field)).fold(0, i32::max)
                - start.at_nearest(field)
        };
        let mut rises = Vec::from_iter((0..).zip(fields).map(|(at, field)| (rise(field), at)));
        if rises.len() > CHOSEN {
            rises.select_nth_unstable(CHOSEN);
        }
        let guide = |&(_, at): &(i32, usize)| {
            let at_goals = goals.iter().map(|goal| goal.potential(fields[at])).fold(0, i32::max);
            (at_goals < potential(DEAR_TOTAL)).then(|| (Arc::clone(fields[at]), at_goals))
        };
        Self(rises.iter().take(CHOSEN).filter_map(guide).collect())
    }

    /// Away from square maps, the way over open ground is slow to measure and seldom better.
    #[inline(always)]
    pub fn needs_open_ground(&self, map: &Map) -> bool {
        self.0.len() < CHOSEN || map.is_square()
    }

    /// Starts to bring an edge's potentials into the cache.
    #[inline(always)]
    pub fn prefetch(&self, edge: usize) {
        self.0.iter().for_each(|(field, _)| prefetch(&field.edges, edge));
    }

    /// The best bound at each cell of a tile's side.
    #[inline(always)]
    pub fn along(
        &self,
        open_ground: &OpenGround,
        tiles: &Tiles,
        map: &Map,
        tile: Tile,
        side: usize,
    ) -> [i32; SIDE] {
        let is_worthwhile = self.needs_open_ground(map);
        let mut bounds =
            if is_worthwhile { open_ground.along(tiles, map, tile, side) } else { [0; SIDE] };
        let (edge, mut falls) = (tiles.tiling.edges(tile)[side], [0; SIDE]);
        for (field, at_goals) in &self.0 {
            falls
                .iter_mut()
                .zip(field.edges[edge].0)
                .for_each(|(fall, here)| *fall = (here - at_goals).max(*fall));
        }
        bounds
            .iter_mut()
            .zip(falls)
            .for_each(|(bound, fall)| *bound = lowered(fall.min(MOST_FALL)).max(*bound));
        bounds
    }
}
