//! The way along a spine and then a ray to a corner, and a list of such ways.

use crate::map::{Id, Metric};

#[derive(Clone, Copy, Default)]
pub(crate) struct Jump {
    pub id: Id,
    spine_steps: u32,
    ray_steps: u32,
    /// The directions of its first and of its last step.
    pub first: u8,
    pub last: u8,
}

impl Jump {
    /// Its straight and its diagonal steps. With four moves, a step down and a step across count as
    /// one diagonal.
    #[inline(always)]
    pub fn steps(self) -> (u32, u32) {
        let diagonal = if self.first % 2 == 1 {
            self.spine_steps
        } else {
            self.spine_steps.min(self.ray_steps)
        };
        let straight = if self.first % 2 == 1 {
            self.ray_steps
        } else {
            self.spine_steps.abs_diff(self.ray_steps)
        };
        (straight, diagonal)
    }

    #[inline(always)]
    pub fn length(self, metric: Metric) -> u64 {
        let (straight, diagonal) = self.steps();
        metric.length(straight.into(), diagonal.into())
    }

    #[inline(always)]
    pub fn new<const SPINE: usize, const RAY: usize>(
        id: Id,
        spine_steps: u32,
        ray_steps: u32,
    ) -> Self {
        Self { id, spine_steps, ray_steps, first: SPINE as u8, last: RAY as u8 }
    }
}

/// Adds an item if it is wanted. Whether a ray ends at a corner or at a wall is all but random, so
/// this writes the item either way rather than have the processor guess.
#[inline(always)]
pub fn push_if<T>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = items.len();
    items.push(item);
    items.truncate(len + usize::from(is_wanted));
}
