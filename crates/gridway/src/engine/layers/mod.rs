//! A* over cells, one layer of F at a time, for uniform ground with walls too thick to jump past.
//!
//! A step raises F by one of six amounts, so the open list needs no heap. The first step that is
//! taken into a cell is a shortest one, so a cell needs no G, only that step's direction. That is
//! what earns this a loop of its own. With eight moves it follows canonical steps only, as
//! [jump point search](super::jumps) does.

mod open_list;
mod rises;

use open_list::{Layers, Step};

use crate::map::steps::{Around, steps_between};
use crate::map::{Id, Map, Metric, Movement, ones};
use crate::path::{Outcome, Trail};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::memory::zeroed;
use crate::support::simd::with_simd;

/// Marks are cleared in blocks of this many.
const BLOCK: usize = 128;
const CLOSED: u8 = 8;

#[derive(Default)]
struct Scratch {
    /// For each id, 0, or `CLOSED` plus the direction of the step into it.
    marks: Vec<u8>,
    block_is_marked: Vec<bool>,
    marked_blocks: Vec<u32>,
    open_list: Layers,
}

/// A shortest path between two open cells, unless it takes more than `budget` cells to find.
pub(crate) fn route(map: &Map, start: Id, goal: Id, budget: usize) -> Fallible<Outcome> {
    route_among(
        map,
        #[inline(always)]
        |id| map.mask.around(id),
        (start, goal),
        budget,
    )
}

/// The same where `around` gives the walls, which may be more than the grid's.
pub(crate) fn route_among(
    map: &Map,
    around: impl Fn(Id) -> Around + Copy,
    (start, goal): (Id, Id),
    budget: usize,
) -> Fallible<Outcome> {
    let layout = map.layout();
    map.scratch.lend(|scratch: &mut Scratch| {
        // A detour near the far end is met only after all that is cheaper has been searched. So a
        // long search begins at the end whose first cells raise F more.
        let probe = (steps_between(layout.cell(start), layout.cell(goal)) / 8).min(64);
        let mut rise = |from, to| {
            scratch.search(map, around, (from, to), probe)?;
            Fallible::Ok(scratch.open_list.rise())
        };
        let is_backwards = probe >= 8 && rise(start, goal)? < rise(goal, start)?;
        let (from, to) = if is_backwards { (goal, start) } else { (start, goal) };
        Ok(scratch.search(map, around, (from, to), budget)?.unwrap_or_else(|| {
            let (offsets, mut trail, mut id) = (layout.offsets(), Trail::new(layout.cell(to)), to);
            while id != from {
                let mark = scratch.marks[id as usize];
                while id != from && scratch.marks[id as usize] == mark {
                    id = id.wrapping_sub(offsets[usize::from(mark % 8)]);
                }
                trail.line_to(layout.cell(id));
            }
            Outcome::Found(if is_backwards {
                trail.finish(map)
            } else {
                trail.finish_reversed(map)
            })
        }))
    })
}

impl Scratch {
    fn begin(&mut self, map: &Map) -> Fallible<()> {
        for block in self.marked_blocks.drain(..) {
            self.marks.as_chunks_mut::<BLOCK>().0[block as usize] = [0; BLOCK];
            self.block_is_marked[block as usize] = false;
        }
        let ids = map.layout().id_count();
        if self.marks.len() < ids {
            self.marks = zeroed(ids.next_multiple_of(BLOCK))?;
            self.block_is_marked = vec![false; ids.div_ceil(BLOCK)];
        }
        // With diagonals at 1, no straight step is ruled out by a tie, so ties can stay as they are.
        let level = Metric { straight: 1, diagonal: 1 };
        self.open_list.begin(rises::lengths(if map.rules.has_cheap_diagonals() {
            level
        } else {
            map.metric
        }));
        Ok(())
    }

    /// `None` once the goal is closed.
    fn search(
        &mut self,
        map: &Map,
        around: impl Fn(Id) -> Around,
        ends: (Id, Id),
        budget: usize,
    ) -> Fallible<Option<Outcome>> {
        self.begin(map)?;
        match map.movement() {
            Movement::Four => with_simd(
                #[inline(always)]
                || self.run::<true>(map, around, ends, budget),
            ),
            _ => with_simd(
                #[inline(always)]
                || self.run::<false>(map, around, ends, budget),
            ),
        }
    }

    #[inline(always)]
    fn run<const FOUR: bool>(
        &mut self,
        map: &Map,
        around: impl Fn(Id) -> Around,
        (start, goal): (Id, Id),
        budget: usize,
    ) -> Fallible<Option<Outcome>> {
        let (layout, offsets, movement) = (map.layout(), map.layout().offsets(), map.movement());
        let (target, marks) = (layout.cell(goal), &mut self.marks[..]);
        let mut step = Step { id: start, direction: 0 };
        for turn in 0..budget {
            Checkpoint::at(turn)?;
            let Step { id, direction } = step;
            marks[id as usize] = CLOSED | direction;
            if !std::mem::replace(&mut self.block_is_marked[id as usize / BLOCK], true) {
                self.marked_blocks.push(id / BLOCK as u32);
            }
            if id == goal {
                return Ok(None);
            }
            let (cell, around) = (layout.cell(id), around(id));
            let plan = rises::plan::<FOUR>(
                target.0 as i32 - cell.0 as i32,
                target.1 as i32 - cell.1 as i32,
            );
            let steps = if FOUR {
                // Free to turn, the search mostly dives straight to the goal in its last layer.
                let is_new =
                    |to: usize| u8::from(marks[id.wrapping_add(offsets[to]) as usize] == 0) << to;
                movement.legal(around) & (is_new(0) | is_new(2) | is_new(4) | is_new(6))
            } else if id == start {
                movement.legal(around)
            } else {
                movement.canonical(around, direction.into())
            };
            // The lead goes on the stack last, to be taken first.
            let first = usize::from(plan.lead) + 1;
            for direction in ones(steps.rotate_right(first as u32)).map(|turn| (first + turn) % 8) {
                let next =
                    Step { id: id.wrapping_add(offsets[direction]), direction: direction as u8 };
                self.open_list.push(plan.rises[direction], next);
            }
            while marks[step.id as usize] != 0 {
                let Some(next) = self.open_list.pop() else {
                    return Ok(Some(Outcome::Unreachable));
                };
                step = next;
            }
        }
        Ok(Some(Outcome::OutOfBudget))
    }
}
