//! A* over cells with no heap and no G, for rules under which every step costs the same.
//!
//! A step then raises F by 0, 1 or 2, so the open list is three stacks. An entry is a closed cell
//! and the steps from it that raise F by one amount. The first step into a cell is a shortest one,
//! so a cell needs one bit and one direction, which is what lets this beat the shared loop.

use crate::checkpoint::Checkpoint;
use crate::grid::steps::{Around, STEPS};
use crate::grid::{Id, Movement};
use crate::path::Trail;
use crate::search::with_scratch;
use crate::{Grid, Moves, Outcome};

/// Whether this engine can search a uniform grid.
pub(super) fn suits(grid: &Grid) -> bool {
    grid.rules.moves == Moves::Four || grid.rules.diagonal_cost == 1.0
}

/// A shortest path between two open cells, unless it takes more than `budget` cells to find.
pub(super) fn route(grid: &Grid, start: Id, goal: Id, budget: usize) -> Outcome {
    with_scratch(|scratch: &mut Scratch| {
        scratch.begin(grid.layout().id_count());
        let stopped = match grid.movement() {
            Movement::Four => scratch.search::<true>(grid, start, goal, budget),
            _ => scratch.search::<false>(grid, start, goal, budget),
        };
        stopped.unwrap_or_else(|| {
            let (layout, offsets) = (grid.layout(), grid.layout().offsets());
            let (mut trail, mut id) = (Trail::new(layout.cell(goal)), goal);
            while id != start {
                let step = scratch.marks[id as usize] % 8;
                while id != start && scratch.marks[id as usize] % 8 == step {
                    id = id.wrapping_sub(offsets[step as usize]);
                }
                trail.line_to(layout.cell(id));
            }
            Outcome::Found(trail.finish_reversed(grid))
        })
    })
}

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    steps: u8,
    /// The direction to try first.
    lead: u8,
}

/// Marks are cleared in blocks of this many.
const BLOCK: usize = 256;
const CLOSED: u8 = 8;

#[derive(Default)]
struct Scratch {
    /// For each id, 0, or `CLOSED` plus the direction of the step into it.
    marks: Vec<u8>,
    block_is_marked: Vec<bool>,
    marked_blocks: Vec<u32>,
    stacks: [Vec<Entry>; 3],
}

impl Scratch {
    fn begin(&mut self, ids: usize) {
        for block in self.marked_blocks.drain(..) {
            self.marks.as_chunks_mut::<BLOCK>().0[block as usize] = [0; BLOCK];
            self.block_is_marked[block as usize] = false;
        }
        if self.marks.len() < ids {
            self.marks = vec![0; ids.next_multiple_of(BLOCK)];
            self.block_is_marked = vec![false; ids.div_ceil(BLOCK)];
        }
        self.stacks.iter_mut().for_each(Vec::clear);
    }

    /// `None` once the goal is closed.
    fn search<const FOUR: bool>(
        &mut self,
        grid: &Grid,
        start: Id,
        goal: Id,
        budget: usize,
    ) -> Option<Outcome> {
        let (layout, offsets, movement) = (grid.layout(), grid.layout().offsets(), grid.movement());
        let (target, marks) = (layout.cell(goal), &mut self.marks[..]);
        let [now, soon, later] = &mut self.stacks;
        let (mut id, mut step) = (start, 0);
        let mut checkpoint = Checkpoint::default();
        for _ in 0..budget {
            checkpoint.tick();
            marks[id as usize] = CLOSED | step;
            if !std::mem::replace(&mut self.block_is_marked[id as usize / BLOCK], true) {
                self.marked_blocks.push(id / BLOCK as u32);
            }
            if id == goal {
                return None;
            }
            let cell = layout.cell(id);
            let Plan { by_rise, lead } =
                plan::<FOUR>(target.0 as i32 - cell.0 as i32, target.1 as i32 - cell.1 as i32);
            let unseen = Movement::Squeeze.legal(unmarked(marks, id, layout.stride()));
            let steps = movement.legal(grid.mask.around(id)) & unseen;
            let entry = |rise: usize| Entry { id, steps: steps & by_rise[rise], lead };
            push_any(soon, entry(1));
            if !FOUR {
                push_any(later, entry(2));
            }
            let mut top = entry(0);
            loop {
                while top.steps == 0 {
                    if now.is_empty() && soon.is_empty() && later.is_empty() {
                        return Some(Outcome::Unreachable);
                    }
                    match now.pop() {
                        Some(entry) => top = entry,
                        None => {
                            std::mem::swap(now, soon);
                            if !FOUR {
                                std::mem::swap(soon, later);
                            }
                        }
                    }
                }
                step =
                    (top.steps.rotate_right(top.lead.into()).trailing_zeros() as u8 + top.lead) % 8;
                top.steps ^= 1 << step;
                id = top.id.wrapping_add(offsets[step as usize]);
                if marks[id as usize] == 0 {
                    break push_any(now, top);
                }
            }
        }
        Some(Outcome::OutOfBudget)
    }
}

/// Pushes an entry if it has any steps, without a branch on that.
#[inline(always)]
fn push_any(stack: &mut Vec<Entry>, entry: Entry) {
    stack.push(entry);
    stack.truncate(stack.len() - usize::from(entry.steps == 0));
}

#[inline(always)]
fn unmarked(marks: &[u8], id: Id, stride: u32) -> Around {
    let three = |centre: Id| {
        let row = &marks[centre as usize - 1..][..3];
        u16::from(row[0] >> 3 | row[1] >> 3 << 1 | row[2] >> 3 << 2)
    };
    Around(!(three(id - stride) | three(id) << 3 | three(id + stride) << 6))
}

/// The steps from a cell by how much they raise F (halved, with four moves), and the step that
/// heads most nearly for the goal.
#[derive(Clone, Copy)]
struct Plan {
    by_rise: [u8; 3],
    lead: u8,
}

/// The plan for a cell with the goal this far down and to the right.
#[inline(always)]
fn plan<const FOUR: bool>(down: i32, right: i32) -> Plan {
    // Only the signs matter, and small differences between the two distances.
    let shared = down.abs().min(right.abs());
    let reduce =
        |to: i32| (to.signum() * (shared.min(1) + (to.abs() - shared).min(2)) + 3) as usize;
    PLANS[usize::from(FOUR)][reduce(down)][reduce(right)]
}

static PLANS: [[[Plan; 7]; 7]; 2] = {
    const fn estimate(four: bool, down: i32, right: i32) -> i32 {
        let (rows, cols) = (down.abs(), right.abs());
        if four {
            rows + cols
        } else if rows > cols {
            rows
        } else {
            cols
        }
    }
    let mut plans = [[[Plan { by_rise: [0; 3], lead: 0 }; 7]; 7]; 2];
    let mut case = 0;
    while case < 2 * 7 * 7 {
        let (four, down, right) = (case >= 49, (case / 7 % 7) as i32 - 3, (case % 7) as i32 - 3);
        let plan = &mut plans[case / 49][case / 7 % 7][case % 7];
        let (mut step, mut nearest) = (0, i32::MAX);
        while step < 8 {
            let (rows, cols) = (down - STEPS[step].0, right - STEPS[step].1);
            let rise = 1 + estimate(four, rows, cols) - estimate(four, down, right);
            plan.by_rise[(rise >> four as u8) as usize] |= 1 << step;
            if rows * rows + cols * cols < nearest {
                (nearest, plan.lead) = (rows * rows + cols * cols, step as u8);
            }
            step += 1 + four as usize;
        }
        case += 1;
    }
    plans
};
