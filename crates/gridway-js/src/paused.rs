//! A search that is spread over frames.

use std::sync::Arc;

use gridway::Shape;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::grid::Grid;
use crate::path::{path_numbers, write_answer};
use crate::settings::query;

#[wasm_bindgen]
pub struct PausedSearch {
    search: gridway::PausedSearch<Arc<gridway::Grid>>,
    shape: Shape,
}

#[wasm_bindgen]
impl Grid {
    /// `ends` is the start, and then the goals.
    #[wasm_bindgen(js_name = beginSearch)]
    pub fn begin_search(&self, ends: &[f64], options: &[f64]) -> Result<PausedSearch> {
        let shape = self.0.shape();
        let (ends, query) = (self.cells(ends)?, query(shape, options)?);
        let search =
            gridway::PausedSearch::new(self.0.clone(), ends[0], &ends[1..], &query.options())?;
        Ok(PausedSearch { search, shape })
    }
}

#[wasm_bindgen]
impl PausedSearch {
    /// The answer, or no numbers while there is more to do.
    pub fn advance(&mut self, work: f64) -> Result<Vec<f64>> {
        let mut out = Vec::new();
        self.search.advance(work as u64)?.inspect(|it| write_answer(&mut out, self.shape, it));
        Ok(out)
    }

    #[wasm_bindgen(js_name = workDone)]
    pub fn work_done(&self) -> f64 {
        self.search.work_done() as f64
    }

    #[wasm_bindgen(js_name = bestSoFar)]
    pub fn best_so_far(&self) -> Vec<f64> {
        path_numbers(self.shape, self.search.best_so_far().as_ref())
    }
}
