//! A planner whose lengths are those of its map's frame.

use super::Planner;
use crate::Result;

impl Planner {
    pub fn in_world(mut self) -> Result<Self> {
        let was_uniform = self.map.is_uniform();
        self.map.measure_on_ground()?;
        let mut fresh = Self::new(self.map, self.setup);
        // What is known of a uniform map counts steps, whatever their length.
        if was_uniform && fresh.map.is_uniform() {
            (fresh.uniform, fresh.regions) = (self.uniform, self.regions);
        }
        Ok(fresh)
    }
}
