//! One expansion: a tile is crossed from its waiting lanes, by its table or cell by cell.

use super::{Context, Edge, Search, UNLISTED, Visit};
use crate::engine::tiles::fixed::{DEAR_STEP, DEAR_TOTAL, FAR, Fixed, ZERO};
use crate::engine::tiles::ports::far_steps;
use crate::engine::tiles::prices::{Prices, open_places};
use crate::engine::tiles::recent::Recent;
use crate::engine::tiles::simd::Sixteen;
use crate::engine::tiles::table::{Rim, Table};
use crate::engine::tiles::tiling::{RIM, SIDE, opposite};
use crate::lattice::Travel;
use crate::map::{Ground, ones};
use crate::support::{Fallible, watch};

/// Crossing a tile cell by cell takes about as long as crossing this many by table.
const CREDIT_BY_CELLS: usize = 8;

impl Search {
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        context: Context,
        recent: &mut Recent,
        number: usize,
    ) -> Fallible<()> {
        let visit = &mut self.visits[number];
        let lanes = std::mem::take(&mut visit.waiting);
        let key = std::mem::replace(&mut visit.key, UNLISTED);
        let (mut rim, visit) = (Rim::FAR, *visit);
        watch::expanded(|| {
            let cells = (0..SIDE * SIDE).map(|place| context.tiles.tiling.cell(visit.tile, place));
            cells.filter(|&cell| context.ground.map.is_open(cell))
        });
        for (side, edge) in context.tiles.tiling.edges(visit.tile).into_iter().enumerate() {
            rim.0[side] = self.edges[visit.edges[side] as usize].totals;
            if visit.edges[side] == 0 {
                self.guide.prefetch(edge);
            }
        }
        let lowered = match self.table(context, &visit, recent)? {
            Some(table) => {
                let used = table.needed(context.simd, &rim, lanes);
                let lowered = table.rows().cross(context.simd, &rim, used);
                self.visits[number].used |= used;
                self.is_dear |= table.is_dear;
                self.credit += 1;
                lowered
            }
            None => {
                let prices = recent.prices(context.tiles, context.ground, visit.tile);
                self.cross_cells(context, prices, number, (&rim, lanes), key)
            }
        };
        for side in 0..4 {
            let fallen = context.simd.less(lowered.0[side], rim.0[side]);
            if fallen != 0 {
                self.lower_edge(context, number, side, lowered.0[side], fallen);
            }
        }
        Ok(())
    }

    /// The table to cross a tile by, if there is one that holds all that the search needs of it.
    #[inline(always)]
    fn table<'a>(
        &self,
        context: Context<'a>,
        visit: &Visit,
        recent: &mut Recent,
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
        tiles.tables.earn(tile, recent.prices(tiles, ground, tile))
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
            let (total, (totals, missing)) = (self.cells[cells].at(place.into()), &mut self.each);
            if totals.is_empty() {
                self.best = self.best.min((total, goal, tiles.tiling.cell(tile, place.into())));
            } else if std::mem::replace(&mut totals[goal as usize], total) == FAR && total < FAR {
                *missing -= 1;
                if *missing == 0 {
                    self.best.0 = totals.iter().copied().fold(ZERO, Fixed::max);
                }
            }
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
                if let Some(table) = tiles.tables.get(self.visits[beside].tile) {
                    table.prefetch(opposite(side));
                }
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
}
