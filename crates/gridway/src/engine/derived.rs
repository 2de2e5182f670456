//! What a grid works out from its cells: built on first use, and repaired by every edit.

use std::sync::OnceLock;

use crate::grid::{Id, Regions};
use crate::{Grid, Setup};

#[derive(Clone, Default)]
pub(crate) struct Derived {
    regions: OnceLock<Regions>,
}

impl Derived {
    pub fn memory_bytes(&self) -> usize {
        self.regions.get().map_or(0, Regions::memory_bytes)
    }
}

impl Grid {
    /// Does a live map's set-up now, so that the first query does not pay for it.
    pub fn set_up(&self) {
        if self.setup == Setup::Live {
            self.regions();
        }
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.derived.regions.get_or_init(|| Regions::new(&self.mask, self.movement()))
    }

    /// Follows the change of one cell, which cost `old_cost` before (infinite for a wall).
    pub(crate) fn repair(&mut self, id: Id, old_cost: f64) {
        let movement = self.movement();
        if old_cost.is_finite() != self.mask.open.get(id)
            && let Some(regions) = self.derived.regions.get_mut()
        {
            regions.repair(&self.mask, movement, id);
        }
    }
}
