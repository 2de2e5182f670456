//! Keeps a short query short on wide open ground, by cutting its sweeps off at a radius.
//!
//! A jump that is longer than the radius is on no path shorter than the radius. So a search that
//! has cut one off is still right until its least F passes the radius, and then starts again wider.

use std::cell::Cell as Shared;
use std::ops::ControlFlow;

use super::{Sweeper, Target, path_through};
use crate::Cell;
use crate::map::{Map, Metric};
use crate::path::Path;
use crate::search::{Entry, Observer};
use crate::support::Fallible;

pub(super) struct Horizon {
    pub radius: u32,
    length: u64,
    has_cut: Shared<bool>,
}

impl Horizon {
    /// Repeats `attempt` with ever wider horizons, until one does not get in its way. The attempts
    /// measure paths by `metric`, and are made only if the path needs a jump point.
    #[inline(always)]
    pub fn widen(
        map: &Map,
        sweeper: &Sweeper,
        metric: Metric,
        (start, goal): (Cell, Cell),
        mut attempt: impl FnMut(&Self, &Target) -> Fallible<Option<Path>>,
    ) -> Fallible<Option<Path>> {
        let mut wanted = (2 * (start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) + 8) as u64;
        loop {
            let (radius, length) =
                (wanted.min(1 << 31) as u32, wanted.saturating_mul(metric.straight));
            let horizon = Self { radius, length, has_cut: Shared::new(false) };
            let target = Target::new(sweeper, goal, radius);
            if target.is_reached_from(sweeper, start) {
                return Ok(Some(path_through(map, (start, goal), std::iter::empty())));
            }
            horizon.note(target.reach());
            let path = attempt(&horizon, &target)?;
            if path.is_some() || !horizon.has_cut.get() {
                return Ok(path);
            }
            wanted *= 8;
        }
    }

    /// Takes note of how far a sweep looked.
    #[inline]
    pub fn note(&self, reach: u32) {
        self.has_cut.set(self.has_cut.get() | (reach > self.radius));
    }
}

impl Observer for &Horizon {
    #[inline]
    fn may_take(&mut self, best: Entry) -> ControlFlow<()> {
        if self.has_cut.get() && best.f::<u64>() > self.length {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
