//! The cells of a path, from its waypoints.

use crate::Cell;
use crate::map::steps::{heading, steps_between};

/// Every cell along waypoints that are joined by straight or diagonal lines.
#[inline]
pub(crate) fn walk(waypoints: &[Cell]) -> Walk<'_> {
    Walk { cell: waypoints[0], step: (0, 0), left_in_leg: 1, ahead: waypoints, is_list: false }
}

/// The cells of a list, where each leg is one step, however far it goes.
#[inline]
pub(super) fn list(cells: &[Cell]) -> Walk<'_> {
    Walk { is_list: true, ..walk(cells) }
}

#[derive(Clone)]
pub(crate) struct Walk<'a> {
    /// The cell last given. The start counts as a leg of one step that goes nowhere.
    cell: Cell,
    step: (isize, isize),
    left_in_leg: usize,
    /// The waypoints from the end of this leg on.
    ahead: &'a [Cell],
    is_list: bool,
}

impl Walk<'_> {
    #[inline]
    fn next_leg(&mut self) -> Option<()> {
        let [from, to, ..] = *self.ahead else { return None };
        (self.step, self.left_in_leg) = if self.is_list {
            ((to.0.wrapping_sub(from.0) as isize, to.1.wrapping_sub(from.1) as isize), 1)
        } else {
            (heading(from, to), steps_between(from, to))
        };
        self.ahead = &self.ahead[1..];
        Some(())
    }

    #[inline]
    fn advance(&mut self) -> Cell {
        let (row, col) = self.cell;
        self.cell = (row.wrapping_add_signed(self.step.0), col.wrapping_add_signed(self.step.1));
        self.cell
    }
}

impl Iterator for Walk<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.left_in_leg == 0 {
            self.next_leg()?;
        }
        self.left_in_leg -= 1;
        Some(self.advance())
    }

    /// A counted loop for each leg, which is what makes `for_each` faster than `next`.
    #[inline]
    fn fold<B, F: FnMut(B, Cell) -> B>(mut self, mut folded: B, mut visit: F) -> B {
        loop {
            for _ in 0..self.left_in_leg {
                folded = visit(folded, self.advance());
            }
            if self.next_leg().is_none() {
                return folded;
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let legs = self.ahead.windows(2);
        let later = if self.is_list {
            legs.len()
        } else {
            legs.map(|leg| steps_between(leg[0], leg[1])).sum()
        };
        (self.left_in_leg + later, Some(self.left_in_leg + later))
    }
}

impl ExactSizeIterator for Walk<'_> {}
