//! A query files the start's entries by hub, looks each of the goal's up among them, and copies out
//! the waypoints on both sides of the best hub.

use super::{CORNER_BITS, FAR, Labels, MOST_HUBS, Tile, between, pack, unpack};
use crate::Cell;
use crate::engine::jumps::{Sweeper, Target, path_through};
use crate::map::steps::{heading, steps_between};
use crate::map::{Map, Movement};
use crate::path::Path;
use crate::support::scratch::with_scratch;
use crate::support::simd::with_simd;

const MOST_CORNERS: usize = 1 << CORNER_BITS;

struct Scratch {
    /// The start's best entry for each hub, packed so that a greater number is a better entry. The
    /// query's number has the top 16 bits, which makes older queries lose without any clearing. The
    /// length to the hub has the next 32, inverted. The entry's place in its tile has the last 16.
    by_hub: Box<[u64; MOST_HUBS]>,
    query: u16,
    to_corner: Box<[[u32; MOST_CORNERS]; 2]>,
    ways: [Vec<u32>; 2],
}

impl Default for Scratch {
    fn default() -> Self {
        let (by_hub, to_corner) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        Self { by_hub, query: 0, to_corner, ways: Default::default() }
    }
}

/// Where two cells' ways meet.
struct Meeting {
    length: u32,
    /// The first waypoint from the start, and from the goal.
    routes: [u32; 2],
}

impl Labels {
    /// The cost of a shortest path between two open cells.
    pub fn cost(&self, map: &Map, sweeper: Sweeper, (start, goal): (Cell, Cell)) -> Option<f64> {
        if is_direct(sweeper, start, goal) {
            let (rows, cols) = (start.0.abs_diff(goal.0) as u64, start.1.abs_diff(goal.1) as u64);
            let diagonal = if map.movement() == Movement::Four { 0 } else { rows.min(cols) };
            return Some(map.uniform_cost(rows + cols - 2 * diagonal, diagonal));
        }
        let length = with_scratch(|scratch| {
            with_simd(
                #[inline(always)]
                || self.meet(scratch, start, goal).map(|meeting| meeting.length),
            )
        })?;
        Some(self.cost_of(map, length))
    }

    /// A shortest path between two open cells.
    pub fn route(&self, map: &Map, sweeper: Sweeper, (start, goal): (Cell, Cell)) -> Option<Path> {
        if is_direct(sweeper, start, goal) {
            return Some(path_through(map, (start, goal), std::iter::empty()));
        }
        with_scratch(|scratch| {
            with_simd(
                #[inline(always)]
                || {
                    let Meeting { length, routes } = self.meet(scratch, start, goal)?;
                    let [there, back] = &mut scratch.ways;
                    self.follow(map.movement(), start, routes[0], there);
                    self.follow(map.movement(), goal, routes[1], back);
                    Some(Path::even(map, joined(there, back)?, self.cost_of(map, length)))
                },
            )
        })
    }

    #[inline(always)]
    fn meet(&self, scratch: &mut Scratch, start: Cell, goal: Cell) -> Option<Meeting> {
        if scratch.query == u16::MAX {
            *scratch = Scratch::default();
        }
        scratch.query += 1;
        let (by_hub, query) = (&mut *scratch.by_hub, u64::from(scratch.query));
        let [from_start, from_goal] = &mut *scratch.to_corner;
        let (near, far) = (self.measure(start, from_start), self.measure(goal, from_goal));
        let length = |to_corner: &[u32; MOST_CORNERS], [key, distance]: [u32; 2]| {
            u64::from(to_corner[key as usize % MOST_CORNERS].wrapping_add(distance))
        };
        let zero = query << 32 | u64::from(u32::MAX);
        for (place, &entry) in (0..).zip(near.entries) {
            let slot = &mut by_hub[(entry[0] >> CORNER_BITS) as usize];
            *slot = ((zero - length(from_start, entry)) << 16 | place).max(*slot);
        }
        let mut best = 0;
        for (place, &entry) in (0..).zip(far.entries) {
            let first_half = by_hub[(entry[0] >> CORNER_BITS) as usize] >> 16;
            best = (first_half.saturating_sub(length(from_goal, entry)) << 16 | place).max(best);
        }
        let length = zero - (best >> 16);
        if length >= FAR.into() {
            return None;
        }
        let last = usize::from(best as u16);
        let first = usize::from(by_hub[(far.entries[last][0] >> CORNER_BITS) as usize] as u16);
        Some(Meeting { length: length as u32, routes: [near.routes[first], far.routes[last]] })
    }

    /// A cell's tile, with the cell's length to each corner that it sees.
    #[inline(always)]
    fn measure(&self, cell: Cell, to_corner: &mut [u32; MOST_CORNERS]) -> Tile<'_> {
        let (tile, bit) = self.tiling.locate(cell);
        let (tile, cell, wanted) = (self.tile(tile), pack(cell), 1 << (bit % 32));
        let list = |list: usize| {
            tile.corners[list * tile.count..][..tile.count.next_multiple_of(8)].as_chunks::<8>().0
        };
        for ((seen, corners), lengths) in
            list(bit / 32).iter().zip(list(2)).zip(to_corner.as_chunks_mut::<8>().0)
        {
            *lengths = std::array::from_fn(|lane| {
                let length = between(self.metric, cell, corners[lane]);
                if seen[lane] & wanted == 0 { FAR } else { length }
            });
        }
        tile
    }

    /// Writes the waypoints from a cell to a hub.
    #[inline(always)]
    fn follow(&self, movement: Movement, from: Cell, mut place: u32, way: &mut Vec<u32>) {
        let [corner, next] = self.waypoints[place as usize];
        let after = self.waypoints[next as usize][0];
        // The cell sees the corner, so either order of steps is open. One may save a turn there.
        let turn = movement.canonical_turn(unpack(corner), from);
        let turn = if is_straight(pack(turn), corner, after) {
            turn
        } else {
            movement.canonical_turn(from, unpack(corner))
        };
        way.clear();
        way.push(pack(from));
        for cell in [pack(turn), corner, after] {
            match way[..] {
                [.., last] if last == cell => {}
                [.., before, ref mut last] if is_straight(before, *last, cell) => *last = cell,
                _ => way.push(cell),
            }
        }
        place = next;
        while let next = self.waypoints[place as usize][1]
            && next != place
        {
            place = next;
            way.push(self.waypoints[place as usize][0]);
        }
    }

    /// Splits a length into its steps, so that the cost is exactly what the other engines give.
    #[inline(always)]
    fn cost_of(&self, map: &Map, length: u32) -> f64 {
        let (length, metric) = (u64::from(length), self.metric);
        let diagonal = length * self.inverse % metric.straight;
        map.uniform_cost(
            length.saturating_sub(diagonal * metric.diagonal) / metric.straight,
            diagonal,
        )
    }
}

/// Cells that see each other need no corner, so the labels know nothing of them.
#[inline(always)]
fn is_direct(sweeper: Sweeper, start: Cell, goal: Cell) -> bool {
    let radius = steps_between(start, goal);
    Target::new(&sweeper, goal, radius as u32).is_reached_from(&sweeper, start)
}

#[inline(always)]
fn is_straight(before: u32, cell: u32, after: u32) -> bool {
    heading(unpack(before), unpack(cell)) == heading(unpack(cell), unpack(after))
}

/// One way and then the other in reverse. They end at the same hub, unless a file was forged.
#[inline(always)]
fn joined(there: &[u32], back: &[u32]) -> Option<Vec<Cell>> {
    let (&hub, back) = back.split_last().filter(|&(hub, _)| there.last() == Some(hub))?;
    let there = match (there, back) {
        ([.., before, _], [.., after]) if is_straight(*before, hub, *after) => {
            &there[..there.len() - 1]
        }
        _ => there,
    };
    let mut waypoints = Vec::with_capacity(there.len() + back.len());
    waypoints.extend(there.iter().map(|&cell| unpack(cell)));
    waypoints.extend(back.iter().rev().map(|&cell| unpack(cell)));
    Some(waypoints)
}
