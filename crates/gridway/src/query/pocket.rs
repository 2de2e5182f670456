//! Finds out that goals are sealed in, in a time that follows the size of their pocket.
//!
//! A search from the start would learn that only by covering all that it can reach. So a flood
//! runs backwards from the goals beside it, at a small share of its pace.

use rustc_hash::FxHashSet;

use crate::lattice::{Lattice, Travel, with_lattice};
use crate::map::{Ground, Id};

#[derive(Default)]
pub(super) struct Pocket {
    /// The cells that can reach the goals of this flood or an earlier one.
    cells: FxHashSet<Id>,
    frontier: Vec<Id>,
}

impl Pocket {
    pub fn flood_from(&mut self, goals: impl Iterator<Item = Id>) {
        self.frontier.extend(goals.filter(|&goal| self.cells.insert(goal)));
    }

    pub fn contains(&self, id: Id) -> bool {
        self.cells.contains(&id)
    }

    /// Floods from this many more cells. Returns whether the pocket is now whole, without `start`.
    pub fn grow(&mut self, ground: Ground, start: Id, count: u64) -> bool {
        let Self { cells, frontier } = self;
        for _ in 0..count {
            let Some(id) = frontier.pop().filter(|_| !cells.contains(&start)) else { break };
            with_lattice!(ground, lattice => lattice.steps(id, Travel::Inward, |step| {
                if step.price.is_finite() && cells.insert(step.neighbour) {
                    frontier.push(step.neighbour);
                }
            }));
        }
        frontier.is_empty() && !cells.contains(&start)
    }
}
