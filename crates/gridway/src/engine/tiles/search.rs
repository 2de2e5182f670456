//! A* whose open list holds tiles.
//!
//! Totals are kept on the edges. A lane *waits* in a tile when its total has fallen and the tile has
//! not yet been crossed from it. A tile's key is the least total plus estimate of its waiting lanes,
//! and a tile is listed again whenever one falls, so estimates need not be consistent. The search
//! ends when every key is above the best total, so it has then covered every shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Tiles;
use super::estimate::{Guide, OpenGround};
use super::fixed::{COARSE_BITS, DEAR_STEP, DEAR_TOTAL, FAR, Fixed, LEAST_STEP, ZERO};
use super::ports::far_steps;
use super::prices::{Prices, open_places};
use super::simd::{Simd, Sixteen};
use super::sweep::Totals;
use super::table::{Rim, Table};
use super::tiling::{RIM, SIDE, Tile, opposite};
use crate::Cell;
use crate::lattice::Travel;
use crate::map::{Ground, ones, within_limit};
use crate::path::Path;
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::hints::prefetch;
use crate::support::scratch::with_scratch;
use crate::support::watch;

/// The work of one expansion, which makes a unit about as long as in the other engines.
const WORK_PER_TILE: u64 = 16;
/// Crossing a tile cell by cell takes about as long as crossing this many by table.
const CREDIT_BY_CELLS: usize = 8;
/// An expansion takes the lanes whose keys are within one part in 2 to this power of the least.
const REACH_BITS: u32 = 5;
const UNLISTED: u32 = u32::MAX;

/// Where a search stands.
pub(crate) enum Stand {
    Found(Path),
    Unreachable,
    /// The limit on cost or on work was reached first.
    OutOfBudget,
    /// The work that it was given is used up.
    Paused,
    /// The costs span too wide a range for whole numbers. Another engine must answer.
    Unsuited,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Edge {
    pub totals: [Fixed; SIDE],
    pub estimates: [i32; SIDE],
}

impl Edge {
    #[inline(always)]
    pub fn keys(&self, simd: Simd) -> [u32; SIDE] {
        let mut keys = simd.coarse(self.totals);
        keys.iter_mut().zip(self.estimates).for_each(|(key, estimate)| *key += estimate as u32);
        keys
    }

    /// The least key of some lanes, given as bits.
    #[inline(always)]
    fn least_key(&self, simd: Simd, lanes: u16) -> u32 {
        let mut least = UNLISTED;
        for (lane, key) in self.keys(simd).into_iter().enumerate() {
            least = least.min(if u32::from(lanes) & 1 << lane != 0 { key } else { UNLISTED });
        }
        least
    }
}

/// What a search knows of one tile. Edge 0 stands for any that has not been reached.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub tile: Tile,
    key: u32,
    pub edges: [u32; 4],
    /// The visit beyond each edge that has been reached.
    beside: [u32; 4],
    waiting: u64,
    /// The lanes whose rows of the table have been used.
    pub used: u64,
    /// The number of its cells' totals, if it is searched cell by cell.
    pub cells: Option<u32>,
    /// The rows whose totals the start or a link has lowered.
    lowered_rows: u16,
    has_goal: bool,
}

/// One search, which can pause. Its memory follows the area that it has covered.
#[derive(Default)]
pub(crate) struct Search {
    pub(super) numbers: FxHashMap<Tile, u32>,
    pub(super) visits: Vec<Visit>,
    pub(super) edges: Vec<Edge>,
    pub(super) cells: Vec<Totals<1>>,
    /// The total with which each port was last left.
    ports: FxHashMap<(Tile, usize), Fixed>,
    open_list: BinaryHeap<Reverse<u64>>,
    open_ground: OpenGround,
    pub(super) guide: Guide,
    /// Each goal's home tile, its place in the list of goals, and its place in the tile, in order.
    goals: Vec<(Tile, u32, u8)>,
    /// The least total at a goal, and the first goal with that total.
    best: (Fixed, u32, Cell),
    limit: Fixed,
    /// Whether a total may have been too great to hold.
    is_dear: bool,
    pub(super) start: Cell,
    work: u64,
    credit: usize,
}

/// What a search reads.
#[derive(Clone, Copy)]
struct Context<'a> {
    tiles: &'a Tiles,
    ground: Ground<'a>,
    simd: Simd,
}

impl Search {
    /// A search with the memory that this thread's last paused one left.
    pub fn take() -> Box<Self> {
        with_scratch(Option::take).unwrap_or_default()
    }

    pub fn give_back(mut self: Box<Self>) {
        self.guide = Guide::default();
        with_scratch(|kept| *kept = Some(self));
    }

    /// Starts afresh from an open cell, towards the nearest of some open cells.
    pub(super) fn begin(
        &mut self,
        tiles: &Tiles,
        ground: Ground,
        start: Cell,
        goals: &[Cell],
        max_cost: f64,
    ) {
        self.numbers.clear();
        self.visits.clear();
        self.ports.clear();
        self.cells.clear();
        self.open_list.clear();
        self.edges.clear();
        self.edges.push(Edge { totals: [FAR; SIDE], estimates: [0; SIDE] });
        self.goals.clear();
        let homes = goals.iter().map(|&goal| tiles.tiling.home(goal));
        self.goals
            .extend((0..).zip(homes).map(|(number, (tile, place))| (tile, number, place as u8)));
        self.goals.sort_unstable();
        self.open_ground = OpenGround::new(tiles, ground.map, goals);
        self.limit =
            FAR.min(ZERO + tiles.scale.fixed(within_limit(max_cost)) + tiles.ports.cheap_links);
        (self.best, self.start) = ((FAR, 0, start), start);
        (self.is_dear, self.work, self.credit) = (false, 0, 0);
        self.arrive(tiles, start, ZERO, 0);
    }

    /// The work done so far, which is the same on every machine whatever tables have been built.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Searches on, until the work done in all is `until`. It needs the tiles and ground that it began with.
    pub fn resume(&mut self, tiles: &Tiles, ground: Ground, until: u64) -> Fallible<Stand> {
        let has_ended = with_scratch(|prices: &mut Prices| {
            Simd::with(
                #[inline(always)]
                |simd| self.expand_until(Context { tiles, ground, simd }, prices, until),
            )
        })?;
        tiles.landmarks.earn(std::mem::take(&mut self.credit));
        let (total, _, goal) = self.best;
        let is_too_fine = total - ZERO < tiles.ports.cheap_links.saturating_mul(2 * LEAST_STEP);
        Ok(match () {
            () if !has_ended => Stand::Paused,
            () if is_too_fine => Stand::Unsuited,
            () if total < FAR && total <= self.limit => {
                Stand::Found(self.path_to(tiles, ground, goal, total))
            }
            () if self.is_dear && self.limit == FAR => Stand::Unsuited,
            () if self.limit < FAR => Stand::OutOfBudget,
            () => Stand::Unreachable,
        })
    }

    /// No cell whose key is below this can still get a lower total.
    pub(super) fn least_key(&self) -> u32 {
        self.open_list.peek().map_or(UNLISTED, |entry| (entry.0 >> 32) as u32)
    }

    /// Returns whether the search has ended.
    #[inline(always)]
    fn expand_until(
        &mut self,
        context: Context,
        prices: &mut Prices,
        until: u64,
    ) -> Fallible<bool> {
        while let Some(&Reverse(entry)) = self.open_list.peek() {
            let (key, number) = ((entry >> 32) as u32, entry as u32 as usize);
            if key > (self.best.0.min(self.limit) >> COARSE_BITS) as u32 {
                self.is_dear |= self.best.0 == FAR;
                break;
            }
            if self.visits[number].key != key {
                self.open_list.pop();
                continue;
            }
            // An expansion is made once it has been paid for in full, however small the slices are.
            let paid = self.work - self.work % WORK_PER_TILE + WORK_PER_TILE;
            if paid > until {
                self.work = self.work.max(until);
                return Ok(false);
            }
            self.work = paid;
            Checkpoint::at(paid as usize - 1)?;
            self.open_list.pop();
            self.expand(context, prices, number)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn expand(&mut self, context: Context, prices: &mut Prices, number: usize) -> Fallible<()> {
        let visit = &mut self.visits[number];
        let key = std::mem::replace(&mut visit.key, UNLISTED);
        let (mut rim, visit, mut lanes) = (Rim::FAR, *visit, 0);
        watch::expanded(|| {
            let cells = (0..SIDE * SIDE).map(|place| context.tiles.tiling.cell(visit.tile, place));
            cells.filter(|&cell| context.ground.map.is_open(cell))
        });
        // Lanes with much greater keys go on waiting, as the search may end without them.
        let reach =
            key.saturating_add(key.saturating_sub((ZERO >> COARSE_BITS) as u32) >> REACH_BITS);
        for (side, edge) in context.tiles.tiling.edges(visit.tile).into_iter().enumerate() {
            let held = &self.edges[visit.edges[side] as usize];
            rim.0[side] = held.totals;
            if visit.edges[side] == 0 {
                self.guide.prefetch(edge);
            } else {
                lanes |= u64::from(context.simd.at_most(held.keys(context.simd), reach))
                    << (side * SIDE);
            }
        }
        lanes &= visit.waiting;
        let mut waiting = visit.waiting & !lanes;
        self.prefetch_next(context.tiles);
        let mut is_read = false;
        let lowered = match self.table(context, &visit, prices, &mut is_read)? {
            Some(table) => {
                let (lowered, used) = table.cross(context.simd, &rim, lanes);
                self.visits[number].used |= used;
                self.is_dear |= table.is_dear;
                self.credit += 1;
                lowered
            }
            None => {
                if !is_read {
                    prices.read(
                        context.ground,
                        context.tiles.tiling.cell(visit.tile, 0),
                        context.tiles.scale,
                    );
                }
                self.cross_cells(context, prices, number, (&rim, lanes), key)
            }
        };
        let mut least_key = UNLISTED;
        for side in 0..4 {
            let fallen = context.simd.less(lowered.0[side], rim.0[side]);
            if fallen != 0 {
                self.lower_edge(context, number, side, lowered.0[side], fallen);
            }
            waiting &= !(u64::from(fallen) << (side * SIDE));
            if let left @ 1.. = (waiting >> (side * SIDE)) as u16 {
                least_key = least_key
                    .min(self.edges[visit.edges[side] as usize].least_key(context.simd, left));
            }
        }
        self.visits[number].waiting = waiting;
        self.list(number, least_key);
        Ok(())
    }

    /// Starts to bring what the next expansions will probably read into the cache.
    #[inline(always)]
    fn prefetch_next(&self, tiles: &Tiles) {
        for (turn, entry) in self.open_list.as_slice().iter().take(3).enumerate() {
            let visit = &self.visits[entry.0 as u32 as usize];
            match tiles.tables.get(visit.tile) {
                Some(table) if turn == 0 => table.prefetch_rows(visit.waiting, 1),
                Some(table) => prefetch(std::slice::from_ref(table), 0),
                None => {}
            }
        }
    }

    /// The table to cross a tile by, if there is one that holds all that the search needs of it.
    #[inline(always)]
    fn table<'a>(
        &self,
        context: Context<'a>,
        visit: &Visit,
        prices: &mut Prices,
        is_read: &mut bool,
    ) -> Fallible<Option<&'a Table>> {
        let (Context { tiles, ground, .. }, tile) = (context, visit.tile);
        let corner = || tiles.tiling.cell(tile, 0);
        let has_obstacles =
            || open_places(ground, corner()) != open_places(Ground::bare(ground.map), corner());
        if visit.used == 0
            && (visit.cells.is_some()
                || visit.has_goal
                || !tiles.ports.of(tile).is_empty()
                || !ground.is_bare() && has_obstacles())
        {
            return Ok(None);
        }
        if let Some(table) = tiles.tables.get(tile) {
            return Ok(Some(table));
        }
        prices.read(ground, corner(), tiles.scale);
        *is_read = true;
        tiles.tables.earn(tile, prices)
    }

    /// Crosses a tile cell by cell, and so reaches its goals and its ports as well as its rim.
    #[inline(never)]
    fn cross_cells(
        &mut self,
        context: Context,
        prices: &Prices,
        number: usize,
        (rim, lanes): (&Rim, u64),
        key: u32,
    ) -> Rim {
        let (Context { tiles, ground, .. }, cells) = (context, self.cells_of(number));
        let Visit { tile, lowered_rows: mut rows, .. } = self.visits[number];
        self.visits[number].lowered_rows = 0;
        ones(lanes)
            .for_each(|lane| rows |= self.cells[cells].lower(RIM[lane].into(), rim.at(lane)));
        self.cells[cells].settle(prices, Travel::Outward, rows);
        self.is_dear |= prices.is_dear;
        self.credit += CREDIT_BY_CELLS;
        let first = self.goals.partition_point(|goal| goal.0 < tile);
        for &(_, goal, place) in self.goals[first..].iter().take_while(|goal| goal.0 == tile) {
            let place = usize::from(place);
            self.best =
                self.best.min((self.cells[cells].at(place), goal, tiles.tiling.cell(tile, place)));
        }
        let rim = Rim::of(&self.cells[cells]);
        for place in tiles.ports.of(tile).iter().map(|&place| usize::from(place)) {
            let total = self.cells[cells].at(place);
            if total < FAR && self.ports.insert((tile, place), total) != Some(total) {
                far_steps(
                    ground,
                    tiles.scale,
                    tiles.tiling.cell(tile, place),
                    Travel::Outward,
                    &mut |to, price| {
                        self.is_dear |= price >= DEAR_STEP || total >= DEAR_TOTAL;
                        self.arrive(tiles, to, total + price, key);
                    },
                );
            }
        }
        rim
    }

    /// Offers a total to one cell. No way on from there has a key below `key`.
    fn arrive(&mut self, tiles: &Tiles, cell: Cell, total: Fixed, key: u32) {
        let (tile, place) = tiles.tiling.home(cell);
        let number = self.visit(tile);
        let cells = self.cells_of(number);
        let row = self.cells[cells].lower(place, total);
        if row != 0 {
            self.visits[number].lowered_rows |= row;
            self.list(number, key.max((total >> COARSE_BITS) as u32));
        }
    }

    /// Writes the totals that have fallen on one side, and makes them wait in the tile beyond.
    #[inline(always)]
    fn lower_edge(
        &mut self,
        context: Context,
        number: usize,
        side: usize,
        totals: Sixteen,
        fallen: u16,
    ) {
        let (Context { tiles, ground, simd }, tile) = (context, self.visits[number].tile);
        if self.visits[number].edges[side] == 0 {
            let edge = self.edges.len() as u32;
            let estimates = self.guide.along(&self.open_ground, tiles, ground.map, tile, side);
            self.edges.push(Edge { totals: [FAR; SIDE], estimates });
            self.visits[number].edges[side] = edge;
            if let Some(beside) = tiles.tiling.beside(tile, side).map(|tile| self.visit(tile)) {
                tiles.tables.prefetch(self.visits[beside].tile);
                self.visits[number].beside[side] = beside as u32;
                self.visits[beside].edges[opposite(side)] = edge;
                self.visits[beside].beside[opposite(side)] = number as u32;
            }
        }
        let Visit { edges, beside, .. } = self.visits[number];
        let edge = &mut self.edges[edges[side] as usize];
        edge.totals = simd.lesser(totals, edge.totals);
        self.is_dear |= fallen & simd.less(simd.splat(DEAR_TOTAL), totals) != 0;
        let key = edge.least_key(simd, fallen);
        if let Some(visit) = self.visits.get_mut(beside[side] as usize) {
            visit.waiting |= u64::from(fallen) << (opposite(side) * SIDE);
            self.list(beside[side] as usize, key);
        }
    }

    #[inline(always)]
    fn list(&mut self, number: usize, key: u32) {
        if key < self.visits[number].key {
            self.visits[number].key = key;
            self.open_list.push(Reverse(u64::from(key) << 32 | number as u64));
        }
    }

    /// The number of a tile's visit, which is begun if need be.
    #[inline]
    fn visit(&mut self, tile: Tile) -> usize {
        *self.numbers.entry(tile).or_insert_with(|| {
            let has_goal = self.goals.binary_search_by_key(&tile, |goal| goal.0).is_ok();
            let (edges, beside) = ([0; 4], [u32::MAX; 4]);
            self.visits.push(Visit {
                tile,
                key: UNLISTED,
                edges,
                beside,
                waiting: 0,
                used: 0,
                cells: None,
                lowered_rows: 0,
                has_goal,
            });
            self.visits.len() as u32 - 1
        }) as usize
    }

    fn cells_of(&mut self, number: usize) -> usize {
        *self.visits[number].cells.get_or_insert_with(|| {
            self.cells.push(Totals::default());
            self.cells.len() as u32 - 1
        }) as usize
    }
}
