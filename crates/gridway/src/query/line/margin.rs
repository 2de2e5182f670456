//! Whether a line keeps an agent's radius from the walls all along, and not just at cell centres.

use crate::Cell;
use crate::map::{Mask, WINDOW, ones};

/// The distance that an agent keeps, and from what.
#[derive(Clone, Copy)]
pub(crate) struct Margin<'a> {
    pub walls: &'a Mask,
    pub obstacles: &'a [Cell],
    pub radius: f64,
    /// The side of a square unit.
    pub size: usize,
}

impl Margin<'_> {
    /// Whether the agent keeps its distance along a line whose cells are all open to it.
    pub(super) fn is_kept(&self, from: Cell, to: Cell) -> bool {
        let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        // Such a line is made of the grid's own steps.
        if rows == 0 || cols == 0 || rows == cols {
            return true;
        }
        // A moving square sweeps out the ground between the two corners at its sides.
        let far = self.size - 1;
        let is_falling = (from.0 < to.0) == (from.1 < to.1);
        let corners = if is_falling { [(0, far), (far, 0)] } else { [(0, 0), (far, far)] };
        corners[..self.size.min(2)].iter().all(|(down, right)| {
            let [from, to] = [from, to].map(|(row, col)| (row + down, col + right));
            self.is_clear(from.min(to), from.max(to))
        })
    }

    /// Whether no wall is within the radius of a slanted line, whose ends are known to be clear.
    fn is_clear(&self, top: Cell, bottom: Cell) -> bool {
        let from_top = |(row, col): Cell| (row as f64 - top.0 as f64, col as f64 - top.1 as f64);
        let (down, right) = from_top(bottom);
        let square = down * down + right * right;
        let margin = self.radius * square.sqrt();
        let is_near = |wall: Cell| {
            let (row, col) = from_top(wall);
            (row * right - col * down).abs() <= margin
                && (0.0..=square).contains(&(row * down + col * right))
        };
        // Both ends are clear of the edge of the map, so all that is near the line is on it.
        let (layout, reach) = (self.walls.layout, self.radius as usize);
        let (leftmost, rightmost) = (top.1.min(bottom.1) - reach, top.1.max(bottom.1) + reach);
        let (slope, half) = (right / down, margin / down);
        let has_near_wall = |row: usize| {
            let middle = top.1 as f64 + from_top((row, 0)).0 * slope;
            let end = rightmost.min((middle + half + 1.0) as usize) + 1;
            (leftmost.max((middle - half) as usize)..end).step_by(WINDOW as usize).any(|left| {
                let wanted = (1 << (end - left).min(WINDOW as usize)) - 1;
                let walls = !self.walls.open.window(layout.id((row, left))) & wanted;
                ones(walls).any(|place| is_near((row, left + place)))
            })
        };
        !(top.0 - reach..=bottom.0 + reach).any(has_near_wall)
            && !self.obstacles.iter().copied().any(is_near)
    }
}
