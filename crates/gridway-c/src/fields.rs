//! The costs between many cells at once: fields and movement ranges.

use std::mem::MaybeUninit;

use library::{Field, Outcome};

use crate::boundary::{GridwayCell, GridwayCode, array, call, cells_on, give, given, list, make};
use crate::grid::GridwayGrid;
use crate::paths::GridwayPath;
use crate::settings::{GridwaySettings, query};

/// For every cell, the cost from the nearest source or to the nearest target, and the way there.
pub struct GridwayField(Field);

/// A cell, and what it costs to reach.
#[repr(C)]
pub struct GridwayReach {
    pub cell: GridwayCell,
    pub cost: f64,
}

/// Makes the field of costs from the nearest of some cells or, if `towards` is true, to the
/// nearest of them. That is a flow field, which any number of units can follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_field_new(
    grid: Option<&GridwayGrid>,
    cells: *const GridwayCell,
    count: usize,
    towards: bool,
    options: Option<&GridwaySettings>,
    field: Option<&mut MaybeUninit<Option<Box<GridwayField>>>>,
) -> GridwayCode {
    make(field, || {
        // SAFETY: the header's rules hold.
        let (grid, cells) = (&given("grid", grid)?.0, unsafe { array("cells", cells, count) }?);
        let (cells, query) = (cells_on(grid.shape(), cells)?, query(grid.shape(), options)?);
        let spread =
            if towards { library::Grid::field_to_with } else { library::Grid::field_from_with };
        Ok(GridwayField(spread(grid, &cells, None, &query.options())?))
    })
}

/// Brings a field up to date with the edits to its grid, repairing only what they changed.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_field_update(
    field: Option<&mut GridwayField>,
    grid: Option<&GridwayGrid>,
) -> GridwayCode {
    call(|| Ok(given("field", field)?.0.update(&given("grid", grid)?.0)?))
}

/// Lists the cost at every cell, which is INFINITY where there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_field_costs(
    field: Option<&GridwayField>,
    costs: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GridwayCode {
    // SAFETY: the header's rules hold.
    call(|| unsafe {
        list(given("field", field)?.0.costs().iter().copied(), (costs, capacity), count)
    })
}

/// Gives the neighbour that is one step closer to the nearest source or target. At one of those,
/// and where there is no way, it gives the cell itself.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_field_next_step(
    field: Option<&GridwayField>,
    cell: GridwayCell,
    next: Option<&mut MaybeUninit<GridwayCell>>,
) -> GridwayCode {
    give(next, || {
        let field = &given("field", field)?.0;
        Ok(field
            .next_step(cell.on(field.shape())?)
            .map_or(cell, |next| GridwayCell::of(field.shape(), next)))
    })
}

/// Makes the path from the nearest source to a cell, or from a cell to the nearest target.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_field_path(
    field: Option<&GridwayField>,
    cell: GridwayCell,
    path: Option<&mut MaybeUninit<Option<Box<GridwayPath>>>>,
) -> GridwayCode {
    make(path, || {
        let field = &given("field", field)?.0;
        let outcome =
            field.path(cell.on(field.shape())?).map_or(Outcome::Unreachable, Outcome::Found);
        Ok(GridwayPath(outcome, field.shape()))
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_field_free(field: Option<Box<GridwayField>>) {
    drop(field);
}

/// Lists the cells that can be reached from `start` for at most `limit`, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_range(
    grid: Option<&GridwayGrid>,
    start: GridwayCell,
    limit: f64,
    options: Option<&GridwaySettings>,
    cells: *mut GridwayReach,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GridwayCode {
    call(|| {
        let grid = &given("grid", grid)?.0;
        let (shape, query) = (grid.shape(), query(grid.shape(), options)?);
        let range = grid.range_from_with(&[start.on(shape)?], limit, &query.options())?.into_iter();
        let range =
            range.map(|(cell, cost)| GridwayReach { cell: GridwayCell::of(shape, cell), cost });
        // SAFETY: the header's rules hold.
        unsafe { list(range, (cells, capacity), count) }
    })
}
