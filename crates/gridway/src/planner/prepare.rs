//! Prepared maps: seconds of set-up, within a memory budget, for the fastest queries.

use std::sync::Arc;

use super::{Planner, Setup};
use crate::support::Fallible;

/// How to prepare a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prepare {
    /// The most bytes that the index may hold: 512 MiB by default. Building it can take about
    /// twice as much for a while. From the default up, a map with terrain may also fill the tables
    /// that it would have if it were live, which have their own limit of 768 MiB.
    pub memory_budget: usize,
}

impl Default for Prepare {
    fn default() -> Self {
        Self { memory_budget: 512 << 20 }
    }
}

impl Planner {
    /// A fresh planner for the same map, with an index if one would help. `report` is told the
    /// fraction done, and can stop the work.
    pub fn prepared(
        &self,
        settings: &Prepare,
        report: &mut dyn FnMut(f64) -> Fallible<()>,
    ) -> Fallible<Self> {
        let mut furthest = 0.0;
        // A method that gives up has used some of the bar, which must not run backwards.
        let report = &mut |done: f64| {
            furthest = done.max(furthest);
            report(furthest)
        };
        report(0.0)?;
        let (mut fresh, budget) =
            (Self::new(self.map.clone(), Setup::Live), settings.memory_budget);
        if fresh.map.is_uniform() {
            fresh.uniform.index = fresh.uniform_index(budget, report)?.map(Arc::new);
        } else {
            fresh.terrain = fresh.prepared_terrain(budget, report)?;
        }
        fresh.set_up_rest()?;
        report(1.0)?;
        Ok(fresh)
    }
}
