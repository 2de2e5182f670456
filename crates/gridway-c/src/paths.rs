//! Queries for paths: one at a time, many at once, or a slice at a time.

use std::mem::MaybeUninit;
use std::sync::Arc;

use library::{Grid, Outcome, Path, PausedSearch, Shape, Status};

use crate::boundary::{GridwayCell, GridwayCode, array, call, cells_on, give, given, list, make};
use crate::grid::GridwayGrid;
use crate::settings::{GridwaySettings, query};

/// How a query ended. Only the first two come with cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridwayStatus {
    Found = 0,
    /// The path stops short of the goal, because the option `nearest` allowed that.
    Partial = 1,
    Unreachable = 2,
    StartBlocked = 3,
    GoalBlocked = 4,
    OutOfBudget = 5,
}

/// How a query ended, and what its path costs. The cost is INFINITY if there is no path.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GridwayOutcome {
    pub status: GridwayStatus,
    pub cost: f64,
}

impl From<(Status, f64)> for GridwayOutcome {
    fn from((status, cost): (Status, f64)) -> Self {
        let status = match status {
            Status::Found => GridwayStatus::Found,
            Status::Partial => GridwayStatus::Partial,
            Status::Unreachable => GridwayStatus::Unreachable,
            Status::StartBlocked => GridwayStatus::StartBlocked,
            Status::GoalBlocked => GridwayStatus::GoalBlocked,
            Status::OutOfBudget => GridwayStatus::OutOfBudget,
        };
        Self { status, cost }
    }
}

/// The answer to a query. If no path was found, it has no cells.
pub struct GridwayPath(pub Outcome, pub Shape);

/// A search that does a little work at a time. It sees its grid as it was when it began.
pub struct GridwaySearch(PausedSearch<Arc<Grid>>, Shape);

/// Finds a shortest path from `start` to the cheapest of some goals to reach. A missing path is not
/// an error: the path's outcome says why there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_find_path(
    grid: Option<&GridwayGrid>,
    start: GridwayCell,
    goals: *const GridwayCell,
    goal_count: usize,
    options: Option<&GridwaySettings>,
    path: Option<&mut MaybeUninit<Option<Box<GridwayPath>>>>,
) -> GridwayCode {
    make(path, || {
        // SAFETY: the header's rules hold.
        let (grid, goals) =
            (&given("grid", grid)?.0, unsafe { array("goals", goals, goal_count) }?);
        let (shape, query) = (grid.shape(), query(grid.shape(), options)?);
        let answer =
            grid.find_path_with(start.on(shape)?, &cells_on(shape, goals)?, &query.options())?;
        Ok(GridwayPath(answer.outcome, shape))
    })
}

/// Finds the outcome from each start to the goal at the same place, on all cores. All three arrays
/// have `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_path_costs(
    grid: Option<&GridwayGrid>,
    starts: *const GridwayCell,
    goals: *const GridwayCell,
    count: usize,
    options: Option<&GridwaySettings>,
    outcomes: *mut GridwayOutcome,
) -> GridwayCode {
    call(|| {
        let grid = &given("grid", grid)?.0;
        // SAFETY: the header's rules hold.
        let (starts, goals) =
            unsafe { (array("starts", starts, count)?, array("goals", goals, count)?) };
        let pairs: Vec<_> = cells_on(grid.shape(), starts)?
            .into_iter()
            .zip(cells_on(grid.shape(), goals)?)
            .collect();
        let costs = grid.path_costs_with(&pairs, &query(grid.shape(), options)?.options())?;
        // SAFETY: likewise.
        unsafe {
            list(
                costs.into_iter().map(Into::into),
                (outcomes, count),
                Some(&mut MaybeUninit::uninit()),
            )
        }
    })
}

/// Gives how the query ended, and the path's cost.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_path_outcome(
    path: Option<&GridwayPath>,
    outcome: Option<&mut MaybeUninit<GridwayOutcome>>,
) -> GridwayCode {
    give(outcome, || {
        let outcome = &given("path", path)?.0;
        Ok((Status::from(outcome), outcome.path().map_or(f64::INFINITY, Path::cost)).into())
    })
}

/// Lists every cell of a path, with both of its ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_path_cells(
    path: Option<&GridwayPath>,
    cells: *mut GridwayCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GridwayCode {
    call(|| {
        let GridwayPath(outcome, shape) = given("path", path)?;
        match outcome.path().map(|path| path.cells().map(|cell| GridwayCell::of(*shape, cell))) {
            // SAFETY: the header's rules hold.
            Some(found) => unsafe { list(found, (cells, capacity), count) },
            None => given("count", count).map(|count| _ = count.write(0)),
        }
    })
}

/// Lists a path's ends and turning points or, if it was smoothed, the corners of its line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_path_waypoints(
    path: Option<&GridwayPath>,
    waypoints: *mut GridwayCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GridwayCode {
    call(|| {
        let GridwayPath(outcome, shape) = given("path", path)?;
        let found = outcome.path().map_or(&[][..], Path::waypoints).iter();
        // SAFETY: the header's rules hold.
        unsafe {
            list(found.map(|&cell| GridwayCell::of(*shape, cell)), (waypoints, capacity), count)
        }
    })
}

/// Lists the cost of a path up to each of its cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_path_totals(
    path: Option<&GridwayPath>,
    totals: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GridwayCode {
    call(|| {
        let found = given("path", path)?.0.path().map(Path::costs).unwrap_or_default();
        // SAFETY: the header's rules hold.
        unsafe { list(found.into_iter(), (totals, capacity), count) }
    })
}

/// Frees a path.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_path_free(path: Option<Box<GridwayPath>>) {
    drop(path);
}

/// Makes the search of `gridway_find_path`, paused before its first step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_search_begin(
    grid: Option<&GridwayGrid>,
    start: GridwayCell,
    goals: *const GridwayCell,
    goal_count: usize,
    options: Option<&GridwaySettings>,
    search: Option<&mut MaybeUninit<Option<Box<GridwaySearch>>>>,
) -> GridwayCode {
    make(search, || {
        // SAFETY: the header's rules hold.
        let (grid, goals) =
            (&given("grid", grid)?.0, unsafe { array("goals", goals, goal_count) }?);
        let (shape, query) = (grid.shape(), query(grid.shape(), options)?);
        let search = PausedSearch::new(
            Arc::clone(grid),
            start.on(shape)?,
            &cells_on(shape, goals)?,
            &query.options(),
        )?;
        Ok(GridwaySearch(search, shape))
    })
}

/// Does at most `work` more work. It makes a path if the search has ended, and otherwise gives null.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_search_advance(
    search: Option<&mut GridwaySearch>,
    work: u64,
    path: Option<&mut MaybeUninit<Option<Box<GridwayPath>>>>,
) -> GridwayCode {
    call(|| {
        let path = given("the place for the result", path)?.write(None);
        let GridwaySearch(search, shape) = given("search", search)?;
        *path = search.advance(work)?.map(|answer| Box::new(GridwayPath(answer.outcome, *shape)));
        Ok(())
    })
}

/// Frees a search.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_search_free(search: Option<Box<GridwaySearch>>) {
    drop(search);
}
