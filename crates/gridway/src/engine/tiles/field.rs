//! One landmark: a *potential* at each rim cell and port, which is about its cost to the landmark.
//!
//! Only one thing is required of potentials: no way across a tile, and no link, costs less than
//! the potential falls along it. Then no path does either, which gives a lower bound. Dearer ground
//! keeps that true. After cheaper ground, [`Field::lower`] restores it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::Tiles;
use super::fixed::{COARSE_BITS, FAR, Fixed, ZERO};
use super::ports::far_steps;
use super::prices::{Prices, lanes_in, open_places};
use super::simd::Simd;
use super::sweep::Totals;
use super::tiling::{LANES, RIM, SIDE, Tile, opposite};
use crate::Cell;
use crate::lattice::Travel;
use crate::map::{Ground, Map, ones};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::memory::{filled, reserved};
use crate::support::scratch::with_scratch;

/// The potential of a cell with no known way to the landmark.
pub(super) const UNKNOWN: i32 = i32::MAX;
const LOWEST: i32 = (ZERO >> COARSE_BITS) as i32;
/// An edited map's potentials are lowered by one part in this many. That slack soon absorbs a small
/// saving, which would otherwise spread to every cell behind it.
const SLACK: i32 = 64;
const ALL_SIDES: u8 = 15;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Potentials(pub [i32; SIDE]);

#[derive(Clone)]
pub(super) struct Field {
    pub edges: Vec<Potentials>,
    ports: FxHashMap<(Tile, u8), i32>,
    has_slack: bool,
}

/// The tiles whose potentials may be too high.
pub(super) struct Pending {
    open_list: BinaryHeap<Reverse<(i32, Tile)>>,
    /// For each tile, the sides that have fallen, and the least key that it is listed under.
    tiles: Vec<(u8, i32)>,
}

impl Pending {
    pub fn new(tiles: &Tiles) -> Fallible<Self> {
        Ok(Self { open_list: BinaryHeap::new(), tiles: filled(tiles.tiling.count(), (0, 0))? })
    }

    #[inline]
    fn add(&mut self, tile: Tile, sides: u8, key: i32) {
        let (waiting, listed) = &mut self.tiles[tile as usize];
        if *waiting == 0 || key < *listed {
            *listed = key;
            self.open_list.push(Reverse((key, tile)));
        }
        *waiting |= sides;
    }
}

/// Totals are rounded up, so that a way gains nothing by being cut into more pieces.
#[inline(always)]
pub(super) fn potential(total: Fixed) -> i32 {
    (total.wrapping_add((1 << COARSE_BITS) - 1) >> COARSE_BITS).min(UNKNOWN as u64) as i32
}

#[inline(always)]
fn total(potential: i32) -> Fixed {
    (Fixed::from(potential as u32) << COARSE_BITS).min(FAR)
}

impl Field {
    /// The field of the open rim cell nearest to `spot`. A region that cannot reach that cell gets
    /// a landmark of its own, above all earlier potentials so as not to lower them.
    pub fn new(tiles: &Tiles, map: &Map, spot: Cell) -> Fallible<Self> {
        let (tiling, mut pending) = (tiles.tiling, Pending::new(tiles)?);
        let edges = filled(tiling.edge_count(), Potentials([UNKNOWN; SIDE]))?;
        let mut field = Self { edges, ports: FxHashMap::default(), has_slack: false };
        let distance = |(row, col): Cell| {
            (row.abs_diff(spot.0) as u64).pow(2) + (col.abs_diff(spot.1) as u64).pow(2)
        };
        let mut order = reserved(tiling.count())?;
        order.extend(
            (0..tiling.count() as Tile)
                .map(|tile| (distance(tiling.cell(tile, 8 * SIDE + 8)), tile)),
        );
        order.sort_unstable();
        let mut base = LOWEST;
        for (_, tile) in order {
            let open = tiles.tables.get(tile).map(|table| table.open);
            let open = open
                .unwrap_or_else(|| lanes_in(&open_places(Ground::bare(map), tiling.cell(tile, 0))));
            let edges = tiling.edges(tile);
            while let Some(lane) = ones(open)
                .filter(|&lane| field.edges[edges[lane / SIDE]].0[lane % SIDE] == UNKNOWN)
                .min_by_key(|&lane| distance(tiling.cell(tile, RIM[lane].into())))
            {
                field.edges[edges[lane / SIDE]].0[lane % SIDE] = base;
                pending.add(tile, 1 << (lane / SIDE), base);
                if let Some(beside) = tiling.beside(tile, lane / SIDE) {
                    pending.add(beside, 1 << opposite(lane / SIDE), base);
                }
                base = field.lower(tiles, map, &mut pending)?.clamp(base, UNKNOWN / 2);
            }
        }
        Ok(field)
    }

    /// Follows edits that have made some tiles cheaper.
    pub fn repair(
        &mut self,
        tiles: &Tiles,
        map: &Map,
        cheaper: &[Tile],
        pending: &mut Pending,
    ) -> Fallible<()> {
        if !std::mem::replace(&mut self.has_slack, true) {
            let all =
                self.edges.iter_mut().flat_map(|edge| &mut edge.0).chain(self.ports.values_mut());
            all.for_each(|it| *it -= if *it == UNKNOWN { 0 } else { (*it - LOWEST) / SLACK });
        }
        for &tile in cheaper {
            for &place in tiles.ports.of(tile) {
                self.offer_links(tiles, map, (tile, place), pending);
            }
            pending.add(tile, ALL_SIDES, 0);
        }
        self.lower(tiles, map, pending).map(drop)
    }

    /// Lowers potentials until all are as required, and returns the greatest key that it met.
    fn lower(&mut self, tiles: &Tiles, map: &Map, pending: &mut Pending) -> Fallible<i32> {
        let (mut greatest, mut turns) = (0, 0);
        while let Some(Reverse((key, tile))) = pending.open_list.pop() {
            let sides = std::mem::take(&mut pending.tiles[tile as usize].0);
            if sides != 0 {
                Checkpoint::at(turns * 16 + 15)?;
                (greatest, turns) = (key.max(greatest), turns + 1);
                Simd::with(
                    #[inline(always)]
                    |simd| self.lower_tile(simd, tiles, map, tile, sides, pending),
                );
            }
        }
        Ok(greatest)
    }

    #[inline(always)]
    fn lower_tile(
        &mut self,
        simd: Simd,
        tiles: &Tiles,
        map: &Map,
        tile: Tile,
        sides: u8,
        pending: &mut Pending,
    ) {
        let edges = tiles.tiling.edges(tile);
        let potentials = edges.map(|edge| bytemuck::cast(self.edges[edge].0));
        let lowered = match tiles.tables.get(tile).filter(|_| tiles.ports.of(tile).is_empty()) {
            Some(table) => table.rows().cross_back(simd, &potentials, sides),
            None => self.lower_cells(tiles, map, tile, sides, pending),
        };
        for (side, edge) in edges.into_iter().enumerate() {
            let (edge, mut key) = (&mut self.edges[edge].0, UNKNOWN);
            for (old, new) in edge.iter_mut().zip(&lowered[side * SIDE..][..SIDE]) {
                let new = *new as i32;
                key = key.min(if new < *old { new } else { UNKNOWN });
                *old = new.min(*old);
            }
            if let Some(beside) = tiles.tiling.beside(tile, side).filter(|_| key < UNKNOWN) {
                pending.add(beside, 1 << opposite(side), key);
            }
        }
    }

    /// Crosses a tile backwards cell by cell, and lowers its ports.
    #[inline(never)]
    fn lower_cells(
        &mut self,
        tiles: &Tiles,
        map: &Map,
        tile: Tile,
        sides: u8,
        pending: &mut Pending,
    ) -> [u32; LANES] {
        let (mut totals, mut rows, ports) = (Totals::default(), 0, tiles.ports.of(tile));
        for side in ones(sides) {
            let potentials = self.edges[tiles.tiling.edges(tile)[side]].0;
            for (&place, potential) in RIM[side * SIDE..].iter().zip(potentials) {
                rows |= totals.lower(place.into(), total(potential));
            }
        }
        for &place in ports {
            rows |= totals.lower(place.into(), total(self.at_port((tile, place))));
        }
        with_scratch(|prices: &mut Prices| {
            prices.read(Ground::bare(map), tiles.tiling.cell(tile, 0), tiles.scale);
            totals.settle(prices, Travel::Inward, rows);
        });
        for &place in ports {
            let new = potential(totals.at(place.into()));
            if new < self.at_port((tile, place)) {
                self.ports.insert((tile, place), new);
                self.offer_links(tiles, map, (tile, place), pending);
            }
        }
        RIM.map(|place| potential(totals.at(place.into())) as u32)
    }

    fn at_port(&self, port: (Tile, u8)) -> i32 {
        self.ports.get(&port).copied().unwrap_or(UNKNOWN)
    }

    /// Lowers the ports whose links lead to this one. A link's price is rounded down, as it may be tiny.
    fn offer_links(&mut self, tiles: &Tiles, map: &Map, port: (Tile, u8), pending: &mut Pending) {
        let mut fallen = VecDeque::from([port]);
        while let Some(port) = fallen.pop_front() {
            let (cell, here) = (tiles.tiling.cell(port.0, port.1.into()), self.at_port(port));
            far_steps(Ground::bare(map), tiles.scale, cell, Travel::Inward, &mut |from, price| {
                let ((tile, place), new) =
                    (tiles.tiling.home(from), here.saturating_add((price >> COARSE_BITS) as i32));
                if new < self.at_port((tile, place as u8)) {
                    self.ports.insert((tile, place as u8), new);
                    pending.add(tile, 1, new);
                    fallen.push_back((tile, place as u8));
                }
            });
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + 13 * self.ports.capacity()
    }
}
