//! Prepared maps: seconds of set-up, within a memory budget, for the fastest queries.

pub(crate) mod file;
mod labels;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use file::FILE_MAGIC;
pub(crate) use labels::Labels;

use crate::engine::jumps::Landmarks;
use crate::engine::weighted;
use crate::{Error, Grid, Result};

/// How to prepare a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prepare {
    /// The most bytes that the index may hold: 512 MiB by default. Building it can take about
    /// twice as much for a while.
    pub memory_budget: usize,
}

impl Default for Prepare {
    fn default() -> Self {
        Self { memory_budget: 512 << 20 }
    }
}

/// It lives in the grid, and any edit drops it, so it can never meet other cells than its own.
pub(crate) enum Index {
    Labels(Labels),
    Terrain(weighted::Landmarks),
    Landmarks(Box<Landmarks>),
}

impl Index {
    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Labels(labels) => labels.memory_bytes(),
            Self::Landmarks(landmarks) => landmarks.memory_bytes(),
            Self::Terrain(landmarks) => landmarks.memory_bytes(),
        }
    }
}

impl Grid {
    /// Builds an index, on all cores, that answers the same calls far sooner. It takes seconds.
    ///
    /// Uniform ground gets labels, which answer in about a microsecond. Where those would be too
    /// large or too slow to build, and on weighted ground, the map gets a lighter structure, or
    /// stays a live map if none would help. [`engine`](Self::engine) says which. An edit drops
    /// the index.
    ///
    /// ```
    /// let mut grid = gridway::Grid::from_fn(64, 64, |(row, col)| row != 32 || col == 0)?;
    /// let live = grid.path_cost((0, 63), (63, 63))?;
    /// grid.prepare();
    /// assert_eq!(grid.engine(), gridway::Engine::Labels);
    /// assert_eq!(grid.path_cost((0, 63), (63, 63))?, live);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn prepare(&mut self) {
        self.prepare_with(&Prepare::default(), |_| ControlFlow::Continue(()))
            .expect("never cancelled");
    }

    /// [`prepare`](Self::prepare) within a budget, on rayon's current pool. The index is the same
    /// on any number of threads.
    ///
    /// `progress` is told the fraction done, on the calling thread. If it breaks, the result is
    /// [`Error::Cancelled`] and the grid answers as before.
    pub fn prepare_with(
        &mut self,
        settings: &Prepare,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut furthest = 0.0;
        // A method that gives up has used some of the bar, which must not run backwards.
        let report = &mut |done: f64| {
            furthest = done.max(furthest);
            progress(furthest).continue_value().ok_or(Error::Cancelled)
        };
        report(0.0)?;
        // A fresh copy owes nothing to earlier edits, and leaves this grid whole if it is dropped.
        let mut fresh = Self::new(self.mask.clone(), self.costs.clone()).with_rules(self.rules)?;
        fresh.derived.index = fresh.build_index(settings.memory_budget, report)?.map(Arc::new);
        fresh.set_up();
        report(1.0)?;
        *self = fresh;
        Ok(())
    }

    /// Whether the grid holds an index.
    pub fn is_prepared(&self) -> bool {
        self.derived.index.is_some()
    }

    fn build_index(
        &self,
        budget: usize,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Option<Index>> {
        if !self.is_uniform() {
            return Ok(weighted::Landmarks::build(self, budget, report)?.map(Index::Terrain));
        }
        if let Some(labels) = Labels::build(self, budget, report)? {
            return Ok(Some(Index::Labels(labels)));
        }
        if self.is_easy_in_layers() {
            return Ok(None);
        }
        Ok(Landmarks::prepared(self, budget, report)?.map(Box::new).map(Index::Landmarks))
    }
}
