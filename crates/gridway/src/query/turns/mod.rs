//! Among the shortest paths, one with the fewest turns.
//!
//! Straight rays of the steps that shortest paths can take are cast back from the end, then from
//! every cell that they reached, and so on. Each round adds one turn, so the first round to cross a
//! ray from the start is the last. The rays from a strip of cells travel together, as the bits of a word.

mod anywhere;
mod search;
mod shortest_steps;

pub(super) use anywhere::fewest_turns_anywhere;
pub(super) use search::straightest;
pub(super) use shortest_steps::Searched;
use shortest_steps::{ShortestSteps, Strip};

use crate::Cell;
use crate::map::steps::STEPS;
use crate::map::{Bits, Layout, Map, Movement, WINDOW};
use crate::path::{Path, Trail};
use crate::search::Price;
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::simd::with_simd;

/// Whether it takes no search to see that no path to any of `ends` has fewer turns.
pub(super) fn is_plainly_straightest(path: &Path, ends: &[Cell]) -> bool {
    let start = path.waypoints()[0];
    let is_in_line = |end: &Cell| {
        let (rows, cols) = (start.0.abs_diff(end.0), start.1.abs_diff(end.1));
        rows == 0 || cols == 0 || rows == cols
    };
    path.waypoints().len() <= if ends.iter().any(is_in_line) { 2 } else { 3 }
}

/// A path to one of `ends`, at least one of which a shortest path reaches. `closed` has every cell
/// whose F is below the total, and the rest count as plateau. `None` if rounding hides every way.
pub(super) fn fewest_turns<C: Price>(
    searched: &Searched<C>,
    closed: impl Iterator<Item = Cell> + Clone,
    ends: &[Cell],
) -> Fallible<Option<Path>> {
    let Map { mask, scratch, .. } = searched.ground.map;
    scratch.lend(|scratch: &mut Option<(Bits, Rays)>| {
        let (inner, rays) = match scratch {
            Some(kept) if kept.0.memory_bytes() >= mask.open.memory_bytes() => kept,
            _ => scratch.insert((Bits::new(mask.layout)?, Rays::new(mask.layout)?)),
        };
        searched.with_steps(closed, inner, |steps| {
            with_simd(
                #[inline(always)]
                || rays.fewest_turns(steps, ends),
            )
        })
    })
}

/// Scratch for the rays. Both sets are empty between uses.
struct Rays {
    reached: Bits,
    /// The cells that were reached before this round. They cast their own rays, so stop others.
    earlier: Bits,
    /// Where this round has reached new cells.
    marks: Vec<Strip>,
    /// The new cells of each round in turn, and where each round begins.
    strips: Vec<Strip>,
    rounds: Vec<usize>,
}

impl Rays {
    fn new(layout: Layout) -> Fallible<Self> {
        let (marks, strips, rounds) = Default::default();
        Ok(Self { reached: Bits::new(layout)?, earlier: Bits::new(layout)?, marks, strips, rounds })
    }

    #[inline(always)]
    fn fewest_turns<C: Price>(
        &mut self,
        steps: &ShortestSteps<C>,
        ends: &[Cell],
    ) -> Fallible<Option<Path>> {
        let (map, total) = (steps.ground.map, steps.total);
        let (layout, mut checkpoint) = (map.layout(), Checkpoint::default());
        for &end in ends {
            if steps.level(end).is_some_and(|level| level.ties(total, total)) {
                self.mark(Strip::of_cell(end), layout);
            }
        }
        let mut ahead = Vec::with_capacity(WINDOW as usize);
        steps.find_ahead(steps.start, &mut |id| {
            ahead.push(id);
            false
        });
        loop {
            self.end_round(layout);
            let last_round = self.rounds[self.rounds.len() - 1]..self.strips.len();
            if last_round.is_empty() || ahead.iter().any(|&id| self.reached.get(id)) {
                break;
            }
            for place in last_round {
                checkpoint.tick()?;
                let strip = self.strips[place];
                macro_rules! cast {
                    ($($direction:literal),+) => { $(self.cast::<C, $direction>(steps, strip);)+ };
                }
                cast!(0, 2, 4, 6);
                if map.movement() != Movement::Four {
                    cast!(1, 3, 5, 7);
                }
            }
        }

        // Taking the rounds off again leaves the cells from which the last turn can be made.
        let (mut trail, mut cell) = (Trail::new(steps.start), Some(steps.start));
        while let Some(first) = self.rounds.pop() {
            cell = cell.and_then(|cell| steps.find_ahead(cell, &mut |id| self.reached.get(id)));
            cell.inspect(|&turn| trail.line_to(turn));
            for strip in self.strips.drain(first..) {
                for set in [&mut self.reached, &mut self.earlier] {
                    set.write(
                        strip.id(layout),
                        WINDOW,
                        set.window(strip.id(layout)) & !strip.cells,
                    );
                }
            }
        }
        Ok(cell.map(|_| trail.finish(map)))
    }

    #[inline(always)]
    fn cast<C: Price, const DIRECTION: usize>(
        &mut self,
        steps: &ShortestSteps<C>,
        mut strip: Strip,
    ) {
        let layout = steps.ground.map.layout();
        loop {
            strip = steps.before(strip, DIRECTION, &self.earlier);
            if strip.cells == 0 {
                return;
            }
            match STEPS[DIRECTION] {
                // The strip then moves along, to give its rays the most room.
                (0, 1) => {
                    let heads =
                        self.run_along(steps, strip, |bits, by| bits << by, |bits| bits >> 1);
                    let room = heads.trailing_zeros();
                    (strip.left, strip.cells) = (strip.left + room as isize, heads >> room);
                }
                (0, _) => {
                    let heads =
                        self.run_along(steps, strip, |bits, by| bits >> by, |bits| bits << 1);
                    let room = heads.leading_zeros() - (u64::BITS - WINDOW);
                    (strip.left, strip.cells) = (strip.left - room as isize, heads << room);
                }
                _ => self.mark(strip, layout),
            }
        }
    }

    /// Runs the rays that are on the plateau as far along their row as the strip goes. Returns the
    /// cell that each ray has got to.
    #[inline(always)]
    fn run_along<C: Price>(
        &mut self,
        steps: &ShortestSteps<C>,
        strip: Strip,
        on: impl Fn(u64, u32) -> u64,
        back: impl Fn(u64) -> u64,
    ) -> u64 {
        let layout = steps.ground.map.layout();
        let mut plain = steps.plain(strip) & !self.earlier.window(strip.id(layout));
        let (mut rays, others) = (strip.cells & plain, strip.cells & !plain);
        for by in [1, 2, 4, 8, 16, 32] {
            rays |= plain & on(rays, by);
            plain &= on(plain, by);
        }
        self.mark(Strip { cells: rays | others, ..strip }, layout);
        rays & !back(rays) | others
    }

    #[inline(always)]
    fn mark(&mut self, strip: Strip, layout: Layout) {
        let known = self.reached.window(strip.id(layout));
        if strip.cells & !known != 0 {
            self.reached.write(strip.id(layout), WINDOW, known | strip.cells);
            self.marks.push(strip);
        }
    }

    /// Gathers the round's new cells into as few strips as come easily.
    #[inline(always)]
    fn end_round(&mut self, layout: Layout) {
        self.rounds.push(self.strips.len());
        for mark in self.marks.drain(..) {
            let (id, on_map) = (mark.id(layout), mark.within(0..layout.cols() as isize));
            let earlier = self.earlier.window(id);
            let cells = self.reached.window(id) & !earlier & on_map;
            if cells != 0 {
                self.earlier.write(id, WINDOW, earlier | cells);
                self.strips.push(Strip { cells, ..mark });
            }
        }
    }
}
