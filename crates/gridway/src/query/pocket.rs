//! Finds out that goals are sealed in, in a time that follows the size of their pocket.
//!
//! A search from the start would learn that only by covering all that it can reach. So a flood
//! runs backwards from the goals beside it, at a small share of its pace.

use rustc_hash::FxHashSet;

use crate::Cell;
use crate::lattice::{Lattice, Travel, is_sealed_in, with_lattice};
use crate::map::{Ground, Id};

/// Whether a quick look round the goals shows that they are all sealed in.
pub(super) fn is_plainly_sealed(ground: Ground, start: Cell, goals: &[Cell]) -> bool {
    /// A flood of this many cells takes a few microseconds.
    const QUICK_CELLS: u64 = 96;
    if let (&[goal], true) = (goals, ground.map.is_square()) {
        return is_sealed_in(ground, goal, start);
    }
    let (layout, is_few) = (ground.map.layout(), goals.len() as u64 <= QUICK_CELLS);
    let goals = goals.iter().map(|&goal| layout.id(goal));
    is_few && Pocket::default().grow(ground, goals, layout.id(start), QUICK_CELLS)
}

#[derive(Default)]
pub(super) struct Pocket {
    /// The cells that can reach the goals of this flood or an earlier one.
    cells: FxHashSet<Id>,
    frontier: Vec<Id>,
}

impl Pocket {
    pub fn contains(&self, id: Id) -> bool {
        self.cells.contains(&id)
    }

    /// Floods from this many more cells, beginning at `goals` if no flood is under way. Returns
    /// whether the pocket is now whole, without `start`.
    pub fn grow(
        &mut self,
        ground: Ground,
        goals: impl Iterator<Item = Id>,
        start: Id,
        count: u64,
    ) -> bool {
        let Self { cells, frontier } = self;
        if frontier.is_empty() {
            frontier.extend(goals.filter(|&goal| cells.insert(goal)));
        }
        for _ in 0..count {
            let Some(id) = frontier.pop_if(|_| !cells.contains(&start)) else { break };
            with_lattice!(ground, lattice => lattice.steps(id, Travel::Inward, |step| {
                if step.price.is_finite() && cells.insert(step.neighbour) {
                    frontier.push(step.neighbour);
                }
            }));
        }
        frontier.is_empty() && !cells.contains(&start)
    }
}
