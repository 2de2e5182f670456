//! Many paths in one call, on all cores.

use gridway::{Answer, Cell};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::Raise;
use crate::grid::Grid;
use crate::interrupt::long;
use crate::keywords::QueryOptions;
use crate::path::Path;
use crate::pool::{parallel, thread_count};
use crate::queries::{cost_of, is_quick};

struct Batch {
    map: std::sync::Arc<gridway::Grid>,
    pairs: Vec<(Cell, Cell)>,
    options: QueryOptions,
    threads: Option<usize>,
}

impl Batch {
    fn read(
        grid: &Grid,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        threads: Option<isize>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (py, shape) = (starts.py(), grid.shape);
        let (starts, goals) = (shape.cells("starts", starts)?, shape.cells("goals", goals)?);
        let pairs = match (&starts[..], &goals[..]) {
            (&[start], _) => goals.iter().map(|&goal| (start, goal)).collect(),
            (_, &[goal]) => starts.iter().map(|&start| (start, goal)).collect(),
            _ if starts.len() == goals.len() => starts.into_iter().zip(goals).collect(),
            _ => {
                return Err(PyValueError::new_err(format!(
                    "there are {} starts and {} goals; give as many of each, or just one of either",
                    starts.len(),
                    goals.len()
                )));
            }
        };
        let (options, threads) = (QueryOptions::read(shape, options)?, thread_count(threads)?);
        Ok(Self { map: grid.snapshot(py), pairs, options, threads })
    }

    /// Answers with `all` on the pool, or with `one` on this thread where the pool would not pay.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        one: impl Fn(Cell, Cell) -> gridway::Result<T> + Sync,
        all: impl FnOnce() -> gridway::Result<Vec<T>> + Send,
    ) -> PyResult<Vec<T>> {
        let each = || self.pairs.iter().map(|&(start, goal)| one(start, goal)).collect();
        match self.pairs.len() {
            count if is_quick(&self.map, count, &self.options) => each(),
            ..=1 => long(py, each)?,
            _ => parallel(py, self.threads, all)?,
        }
        .raise()
    }

    fn answers(&self, py: Python<'_>) -> PyResult<Vec<Answer>> {
        let Self { map, pairs, .. } = self;
        let options = &self.options.get();
        let one = |start, goal| map.find_path_with(start, &[goal], options);
        self.run(py, one, || map.find_paths_with(pairs, options))
    }
}

#[pymethods]
impl Grid {
    /// `find_path` from each start to the goal at the same place, as a list. One start, or one
    /// goal, serves for every query. It uses all cores, or at most `threads`.
    ///
    /// >>> grid = gridway.Grid.from_walls([[0, 0, 1, 0]])
    /// >>> grid.find_paths([(0, 0), (0, 0)], [(0, 1), (0, 3)])
    /// [<gridway.Path (0, 0) to (0, 1), 2 cells, cost 1.0>, None]
    #[pyo3(signature = (starts, goals, *, threads=None, **options))]
    fn find_paths<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        threads: Option<isize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let answers = Batch::read(self, starts, goals, threads, options)?.answers(starts.py())?;
        PyList::new(starts.py(), answers.into_iter().map(Path::of))
    }

    /// The costs of the paths that `find_paths` gives, with infinity where there is none.
    ///
    /// >>> gridway.Grid.from_walls([[0, 0, 1, 0]]).path_costs((0, 0), [(0, 1), (0, 3)])
    /// array([ 1., inf])
    #[pyo3(signature = (starts, goals, *, threads=None, **options))]
    fn path_costs<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        threads: Option<isize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, batch) = (starts.py(), Batch::read(self, starts, goals, threads, options)?);
        let Batch { map, pairs, .. } = &batch;
        let costs = if batch.options.is_plain() {
            batch.run(py, |start, goal| map.path_cost(start, goal), || map.path_costs(pairs))?
        } else {
            batch.answers(py)?.iter().map(cost_of).collect()
        };
        Ok(PyArray1::from_iter(py, costs.iter().map(|cost| cost.unwrap_or(f64::INFINITY))))
    }

    /// The cost from every start (a row each) to every goal (a column each), or infinity.
    ///
    /// >>> grid = gridway.Grid.from_costs([[1, 2, 3]])
    /// >>> grid.cost_matrix([(0, 0), (0, 2)], [(0, 0), (0, 1), (0, 2)]).tolist()
    /// [[0.0, 2.0, 5.0], [3.0, 2.0, 0.0]]
    #[pyo3(signature = (starts, goals, *, threads=None))]
    fn cost_matrix<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        threads: Option<isize>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, shape) = (starts.py(), self.shape);
        let (starts, goals) = (shape.cells("starts", starts)?, shape.cells("goals", goals)?);
        // A mistaken pair of long lists must raise an error, where a failed allocation would abort.
        let size = [starts.len(), goals.len()];
        if Vec::<f64>::new().try_reserve(size[0].saturating_mul(size[1])).is_err() {
            return Err(PyMemoryError::new_err(format!("no room for a matrix of shape {size:?}")));
        }
        let map = self.snapshot(py);
        let costs = parallel(py, thread_count(threads)?, || map.cost_matrix(&starts, &goals))?;
        PyArray1::from_vec(py, costs.raise()?).reshape(size)
    }
}
