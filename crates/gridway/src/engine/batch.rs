//! Many queries at once. Each is independent, so the answers do not depend on the threads.

use rayon::prelude::*;

use crate::{Cell, Grid, Outcome, Result};

impl Grid {
    /// [`find_path`](Self::find_path) for each `(start, goal)`, in order, on rayon's current pool.
    ///
    /// ```
    /// let grid = gridway::Grid::from_walkable(1, 4, &[true, true, false, true])?;
    /// let outcomes = grid.find_paths(&[((0, 0), (0, 1)), ((0, 0), (0, 3))])?;
    /// assert_eq!([outcomes[0].status(), outcomes[1].status()], ["found", "unreachable"]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn find_paths(&self, queries: &[(Cell, Cell)]) -> Result<Vec<Outcome>> {
        self.answer_each(queries, Self::find_path)
    }

    /// [`path_cost`](Self::path_cost) for each `(start, goal)`, in order, on rayon's current pool.
    pub fn path_costs(&self, queries: &[(Cell, Cell)]) -> Result<Vec<Option<f64>>> {
        self.answer_each(queries, Self::path_cost)
    }

    pub(crate) fn answer_each<T: Send>(
        &self,
        queries: &[(Cell, Cell)],
        answer: impl Fn(&Self, Cell, Cell) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        // Checking first makes the error the first bad cell's, whichever thread would meet one.
        for &(start, goal) in queries {
            self.layout().checked_id(start)?;
            self.layout().checked_id(goal)?;
        }
        // Scenarios often rise in difficulty, so short pieces keep every thread busy to the end.
        let pieces = queries.par_iter().with_max_len(queries.len() / 256 + 1);
        let pieces = pieces.inspect(|_| crate::checkpoint::Checkpoint::now());
        Ok(pieces.map(|&(start, goal)| answer(self, start, goal).expect("checked above")).collect())
    }
}
