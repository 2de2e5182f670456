//! Keeps a short query short on wide open ground, by cutting its sweeps off at a radius.
//!
//! A corner past the radius is on no path shorter than the radius. So a search that has cut a
//! sweep off is still right until its least F passes the radius, and then starts again wider.

use std::cell::Cell as Shared;
use std::ops::ControlFlow;

use super::{Sight, Sweeper};
use crate::grid::Metric;
use crate::search::{Entry, Observer};
use crate::{Cell, Path};

pub(crate) struct Horizon {
    pub radius: u32,
    length: u64,
    has_cut: Shared<bool>,
}

impl Horizon {
    /// Repeats `attempt` with ever wider horizons, until one does not get in its way.
    #[inline]
    pub fn widen(
        metric: Metric,
        (start, goal): (Cell, Cell),
        attempt: impl Fn(&Self) -> Option<Path>,
    ) -> Option<Path> {
        const WIDEST: u32 = 1 << 31;
        let mut radius = (2 * (start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) + 8) as u64;
        loop {
            let length = radius.saturating_mul(metric.straight);
            let horizon = Self {
                radius: radius.min(WIDEST.into()) as u32,
                length,
                has_cut: Shared::new(false),
            };
            let path = attempt(&horizon);
            if path.is_some() || !horizon.has_cut() {
                return path;
            }
            radius *= 8;
        }
    }

    #[inline]
    pub fn has_cut(&self) -> bool {
        self.has_cut.get()
    }

    #[inline]
    pub fn sweep(&self, sweeper: &Sweeper, cell: Cell, allowed: u8, visit: impl FnMut(Sight)) {
        if sweeper.sweep(cell, allowed, self.radius, visit) > self.radius {
            self.has_cut.set(true);
        }
    }
}

impl Observer for &Horizon {
    #[inline]
    fn may_take(&mut self, best: Entry) -> ControlFlow<()> {
        if self.has_cut() && best.f::<u64>() > self.length {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
