//! One path at a time.

use gridway::{Answer, Engine, Rules, Setup};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::read_either;
use crate::cells::Shape;
use crate::errors::Raise;
use crate::grid::Grid;
use crate::interrupt::long;
use crate::keywords::{OPTIONS, QueryOptions, RULES, each_keyword, take_rule};
use crate::path::{Outcome, Path};
use crate::table::Table;

/// Whether queries to so many goals are sure to take far less time than the 5 ms that getting the
/// GIL back can take, and about as long as waking a pool.
#[inline]
pub fn is_quick(map: &gridway::Grid, goals: usize, options: &QueryOptions) -> bool {
    let has_labels = || map.is_prepared() && map.engine() == Engine::Labels;
    goals <= 32 && options.is_plain() && (Shape::of(map).cell_count() <= 64 * 64 || has_labels())
}

/// Runs a query, without the GIL unless it is quick.
#[inline]
fn run<R: Send>(
    py: Python<'_>,
    is_quick: bool,
    query: impl FnOnce() -> gridway::Result<R> + Send,
) -> PyResult<R> {
    if is_quick { query() } else { long(py, query)? }.raise()
}

#[inline]
fn answer(
    map: &gridway::Grid,
    start: &Bound<'_, PyAny>,
    goal: &Bound<'_, PyAny>,
    options: &QueryOptions,
) -> PyResult<Answer> {
    let (py, shape) = (start.py(), Shape::of(map));
    let (start, goals) = (shape.cell("start", start)?, shape.cells("goal", goal)?);
    run(py, is_quick(map, goals.len(), options), || {
        map.find_path_with(start, &goals, &options.get())
    })
}

/// A shortest path on an array, or None if there is none. For many queries, make a `Grid`.
///
/// An array of bools is true where it is open. An array of numbers holds costs, and is read with
/// `wall` as by `Grid.from_costs`. The other keywords are the rules of a `Grid` and the options of
/// `Grid.find_path`.
///
/// >>> floor = np.array([[True, False, True], [True, True, True]])
/// >>> gridway.find_path(floor, (0, 0), (0, 2), moves=4).cells.tolist()
/// [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
#[pyfunction]
#[pyo3(signature = (array, start, goal, *, wall=None, **options))]
pub fn find_path(
    array: &Bound<'_, PyAny>,
    start: &Bound<'_, PyAny>,
    goal: &Bound<'_, PyAny>,
    wall: Option<f64>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Option<Path>> {
    let (table, keywords) = (Table::new(array)?, options);
    let (mut rules, mut options) = (Rules::default(), QueryOptions::default());
    each_keyword(keywords, &["wall", RULES, OPTIONS], |keyword| {
        Ok(take_rule(&mut rules, keyword)? || options.take(table.shape(), keyword)?)
    })?;
    let map = read_either(&table, wall)?.with_rules(rules).raise()?.with_setup(Setup::OneCall);
    Ok(Path::of(answer(&map, start, goal, &options)?))
}

#[pymethods]
impl Grid {
    /// A shortest path, or None if there is none; `search` says why. `goal` is a cell, or several
    /// cells, of which the cheapest to reach is taken. These options combine:
    ///
    ///     obstacles     cells that are walls for this query only
    ///     nearest       if no goal can be reached, a partial path to the cell nearest to one
    ///     snap          move a blocked start or goal to the nearest open cell
    ///     max_cost      give up on paths that cost more
    ///     max_work      give up after expanding this many cells
    ///     radius        keep farther than this from the centre of every wall, and of every
    ///                   cell off the map
    ///     size          a square unit of size × size cells, named by its top left cell
    ///     wall_cost     (extra, range): cells cost up to 1 + extra times as much near walls,
    ///                   fading to nothing at `range` cells
    ///     fewest_turns  among the shortest paths, one with the fewest turns
    ///     smooth        any-angle waypoints, and their cost
    ///
    /// >>> grid = gridway.Grid.from_walkable(np.ones((3, 5), bool), moves=4)
    /// >>> grid.find_path((1, 0), (1, 4))
    /// <gridway.Path (1, 0) to (1, 4), 5 cells, cost 4.0>
    /// >>> grid.find_path((1, 0), (1, 4), obstacles=[(1, 2)]).cost
    /// 6.0
    /// >>> grid.find_path((1, 0), [(1, 4), (2, 1)]).end
    /// (2, 1)
    #[pyo3(signature = (start, goal, **options))]
    fn find_path(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Option<Path>> {
        let options = QueryOptions::read(self.shape, options)?;
        Ok(Path::of(answer(&self.snapshot(start.py()), start, goal, &options)?))
    }

    /// `find_path`, with the reason when there is no path.
    ///
    /// >>> grid = gridway.Grid.from_walls([[0, 1, 0]])
    /// >>> grid.search((0, 0), (0, 1)).status, grid.search((0, 0), (0, 2)).status
    /// ('goal_blocked', 'unreachable')
    #[pyo3(signature = (start, goal, **options))]
    fn search(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Outcome> {
        let (py, options) = (start.py(), QueryOptions::read(self.shape, options)?);
        Outcome::of(py, answer(&self.snapshot(py), start, goal, &options)?)
    }

    /// The cost of the path that `find_path` gives, or infinity if there is none.
    ///
    /// >>> gridway.Grid.from_walls([[0, 1, 0]]).path_cost((0, 0), (0, 2))
    /// inf
    #[pyo3(signature = (start, goal, **options))]
    fn path_cost(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<f64> {
        let (py, options) = (start.py(), QueryOptions::read(self.shape, options)?);
        let (start, goals) = (self.shape.cell("start", start)?, self.shape.cells("goal", goal)?);
        let map = self.snapshot(py);
        let cost = run(py, is_quick(&map, goals.len(), &options), || match goals[..] {
            [goal] if options.is_plain() => map.path_cost(start, goal),
            _ => map.find_path_with(start, &goals, &options.get()).map(|answer| cost_of(&answer)),
        })?;
        Ok(cost.unwrap_or(f64::INFINITY))
    }

    /// Whether the straight line between two cells' centres meets no wall, and passes no corner
    /// that the rules forbid.
    ///
    /// >>> grid = gridway.Grid.from_walls([[0, 1, 0], [0, 0, 0]])
    /// >>> grid.line_of_sight((0, 0), (0, 2)), grid.line_of_sight((1, 0), (1, 2))
    /// (False, True)
    fn line_of_sight(&self, start: &Bound<'_, PyAny>, end: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (from, to) = (self.shape.cell("start", start)?, self.shape.cell("end", end)?);
        self.snapshot(start.py()).line_of_sight(from, to).raise()
    }
}

pub fn cost_of(answer: &Answer) -> Option<f64> {
    answer.outcome.path().map(gridway::Path::cost)
}
