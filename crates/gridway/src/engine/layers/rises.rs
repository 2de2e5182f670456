//! How much each step raises F = G + H, when H is the distance across open ground.

use crate::map::Metric;
use crate::map::steps::STEPS;

/// Every possible rise, in straight and diagonal steps.
const RISES: [(i32, i32); 6] = [(0, 0), (2, 0), (2, -1), (-2, 2), (0, 1), (0, 2)];
pub(super) const COUNT: usize = RISES.len();

pub(super) fn lengths(metric: Metric) -> [u64; COUNT] {
    let Metric { straight, diagonal } = metric;
    RISES.map(|(a, b)| (i64::from(a) * straight as i64 + i64::from(b) * diagonal as i64) as u64)
}

/// How the steps from a cell stand in relation to the goal.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// For each direction, the place of its step's rise in `RISES`.
    pub rises: [u8; 8],
    /// The step that heads most nearly for the goal.
    pub towards_goal: u8,
}

/// The outlook for a cell with the goal this far down and to the right.
#[inline(always)]
pub(super) fn outlook<const FOUR: bool>(down: i32, right: i32) -> &'static Outlook {
    // Only the signs matter, and small differences between the two distances.
    let sign = |to: i32| usize::from(to >= 0) + usize::from(to > 0);
    let excess = (down.abs() - right.abs() + 2).clamp(0, 4) as usize;
    &OUTLOOKS[usize::from(FOUR)][sign(down)][sign(right)][excess]
}

/// H, in straight and diagonal steps.
const fn estimate(four: bool, down: i32, right: i32) -> (i32, i32) {
    let (rows, cols) = (down.abs(), right.abs());
    let diagonal = if four {
        0
    } else if rows < cols {
        rows
    } else {
        cols
    };
    (rows + cols - 2 * diagonal, diagonal)
}

const fn work_out(four: bool, down: i32, right: i32) -> Outlook {
    let mut outlook = Outlook { rises: [0; 8], towards_goal: 0 };
    let (mut step, mut nearest) = (0, i32::MAX);
    while step < 8 {
        let (rows, cols) = (down - STEPS[step].0, right - STEPS[step].1);
        let (before, after, diagonal) =
            (estimate(four, down, right), estimate(four, rows, cols), step as i32 % 2);
        let rise = (1 - diagonal + after.0 - before.0, diagonal + after.1 - before.1);
        while RISES[outlook.rises[step] as usize].0 != rise.0
            || RISES[outlook.rises[step] as usize].1 != rise.1
        {
            outlook.rises[step] += 1;
        }
        if rows * rows + cols * cols < nearest {
            (nearest, outlook.towards_goal) = (rows * rows + cols * cols, step as u8);
        }
        step += 1 + four as usize;
    }
    outlook
}

static OUTLOOKS: [[[[Outlook; 5]; 3]; 3]; 2] = {
    let mut outlooks = [[[[Outlook { rises: [0; 8], towards_goal: 0 }; 5]; 3]; 3]; 2];
    let mut case = 0;
    while case < 2 * 3 * 3 * 5 {
        let (four, down, right, excess) = (case / 45, case / 15 % 3, case / 5 % 3, case % 5);
        // The nearest goal that has these signs and this excess of rows over columns.
        let (signs, more) = ((down as i32 - 1, right as i32 - 1), excess as i32 - 2);
        let shared = (signs.0 * signs.1).abs();
        let (rows, cols) = if more > 0 { (shared + more, shared) } else { (shared, shared - more) };
        outlooks[four][down][right][excess] = work_out(four == 1, signs.0 * rows, signs.1 * cols);
        case += 1;
    }
    outlooks
};
